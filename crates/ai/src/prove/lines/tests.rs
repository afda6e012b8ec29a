//! Every shortcut, on and off, against a naive search that knows only the rules.

use std::collections::HashMap;

use fastrand::Rng;
use mnk_rules::{Grid, Rule};

use super::*;
use crate::prove::oracle::{
    Oracle, all_positions, by_open_lines, check_own_certificate, context, samples,
};
use crate::support::{Bits, Limits};

fn solver(shortcuts: Shortcuts, memory: usize) -> LinesProver {
    LinesProver { shortcuts, ..LinesProver::new(Rules::default(), memory) }
}

/// All shortcuts, none, each alone, and all but each.
fn shortcut_sets() -> Vec<Shortcuts> {
    let each = Shortcuts::all().iter().flat_map(|shortcut| [shortcut, Shortcuts::all() - shortcut]);
    [Shortcuts::all(), Shortcuts::empty()].into_iter().chain(each).collect()
}

/// A position with `empty` empty cells, reached by random moves that do not end the game. It leaves a patch of the
/// board to the last, and leaves no line one move short, so that there is something to think about.
fn random_position(rules: Rules, empty: usize, rng: &mut Rng) -> Position {
    loop {
        let (mut position, centre) = (Position::new(rules), rng.choice(rules.cells()).unwrap());
        let distance = |cell: Cell| {
            cell.row().abs_diff(centre.row()).max(cell.column().abs_diff(centre.column()))
        };
        let mut cells: Vec<Cell> = rules.cells().collect();
        cells.sort_by_cached_key(|&cell| distance(cell) * 10 + rng.usize(..25));
        while position.empty_count() > empty {
            let goes_on = |&cell: &Cell| position.after(cell).unwrap().outcome().is_none();
            let Some(index) = cells.iter().rposition(goes_on) else { break };
            position.play(cells.remove(index)).unwrap();
        }
        let ends_at_once =
            position.legal_moves().any(|cell| position.after(cell).unwrap().outcome().is_some());
        if position.empty_count() == empty && (!ends_at_once || rng.u8(..4) == 0) {
            return position;
        }
    }
}

#[test]
fn every_position_of_small_boards() {
    for rules in by_open_lines(&["3,3,3", "4,3,3", "3,2,1", "3,3,2", "7,1,2", "2,2,3"]).0 {
        let (mut oracle, sets) = (Oracle::default(), shortcut_sets());
        let solvers: Vec<LinesProver> =
            sets.iter().map(|&shortcuts| solver(shortcuts, 1 << 22)).collect();
        let positions = all_positions(rules, &mut oracle);
        positions.iter().for_each(|position| oracle.check(&solvers[0], position));
        // The other sets of shortcuts take turns, on some thousands of the positions.
        let sample = positions.iter().step_by(positions.len().div_ceil(samples(5_000)));
        sample
            .zip(solvers[1..].iter().cycle())
            .for_each(|(position, solver)| oracle.check(solver, position));
    }
}

#[test]
fn each_shortcut_on_and_off_in_samples_of_larger_boards() {
    let mut rng = Rng::with_seed(1);
    for rules in by_open_lines(&[
        "4,4,3", "4,4,4", "5,5,4", "7,4,4", "6,6,5", "8,8,5", "13,2,3", "9,9,5", "16,8,6",
        "13,11,6",
    ])
    .0
    {
        let solvers: Vec<LinesProver> =
            shortcut_sets().into_iter().map(|shortcuts| solver(shortcuts, 1 << 20)).collect();
        for _ in 0..samples(3) {
            let (position, mut oracle) = (random_position(rules, 9, &mut rng), Oracle::default());
            solvers.iter().for_each(|solver| oracle.check(solver, &position));
        }
    }
}

/// Too open for the oracle, so the judge is the solver with only forced moves, which the tests above vouch for.
#[test]
fn deep_shortcuts_agree_with_forced_moves_alone_in_open_positions() {
    let mut rng = Rng::with_seed(2);
    let budget = Budget::new(&Limits::none());
    for rules in by_open_lines(&["5,5,4", "7,4,4", "6,6,4", "6,6,5", "8,8,5"]).0 {
        let plain = solver(Shortcuts::FORCED_MOVES | Shortcuts::DEAD_CELLS, 1 << 24);
        let fast = [Shortcuts::all(), Shortcuts::all() - Shortcuts::RELAXATION]
            .map(|set| solver(set, 1 << 22));
        let (empty, count) = if rules.rule() == Rule::Freestyle { (17, 40) } else { (12, 8) };
        for _ in 0..samples(count) {
            let position = random_position(rules, empty, &mut rng);
            fast.iter().for_each(|solver| check_own_certificate(solver, &position));
            for (attacker, plies) in
                [(Player::X, None), (Player::O, None), (position.side(), Some(7))]
            {
                let wins = |solver: &LinesProver| {
                    solver
                        .ask(&position, Question { attacker, plies }, context(&budget))
                        .unwrap()
                        .wins
                };
                assert_eq!(
                    fast.each_ref().map(wins),
                    [wins(&plain); 2],
                    "{position}, {attacker} within {plies:?}"
                );
            }
        }
    }
}

/// The same position is asked with its cells numbered in one word and spread over several.
#[test]
fn wide_sets_agree_with_the_oracle() {
    let mut rng = Rng::with_seed(3);
    let budget = Budget::new(&Limits::none());
    for rules in by_open_lines(&["13,5,4", "16,8,5", "13,10,5", "20,20,7"]).0 {
        for _ in 0..samples(3) {
            let (position, mut oracle) = (random_position(rules, 9, &mut rng), Oracle::default());
            let (solver, layout) =
                (solver(Shortcuts::all(), 1 << 20), Layout::new(&Position::new(rules)));
            for attacker in [Player::X, Player::O] {
                let question = Question::can_win(attacker);
                let answer = with_words!(layout, W => solver.answer::<W>(&layout, &position, question, context(&budget))).unwrap();
                assert_eq!(
                    answer.wins,
                    oracle.wins(&position, attacker, None),
                    "{position}, {attacker}"
                );
            }
        }
    }
}

/// Too open for the oracle, so the judge is the solver in one word, with only the simplest shortcuts.
#[test]
fn wide_sets_agree_with_one_word_in_open_positions() {
    let (mut rng, mut answers) = (Rng::with_seed(5), [0; 2]);
    let budget = Budget::new(&Limits::none());
    for rules in by_open_lines(&["13,5,4", "16,8,5", "13,10,5", "18,15,6"]).0 {
        let (empty, count) = if rules.rule() == Rule::Freestyle { (20, 8) } else { (13, 3) };
        for _ in 0..samples(count) {
            let position = random_position(rules, empty, &mut rng);
            let plain = solver(Shortcuts::FORCED_MOVES | Shortcuts::DEAD_CELLS, 1 << 24);
            let (wide, layout) =
                (solver(Shortcuts::all(), 1 << 22), Layout::new(&Position::new(rules)));
            for question in Player::ALL.map(Question::can_win) {
                let answer = with_words!(layout, W => wide.answer::<W>(&layout, &position, question, context(&budget))).unwrap();
                let expected = plain.ask(&position, question, context(&budget)).unwrap().wins;
                assert_eq!(answer.wins, expected, "{position}, {question:?}");
                answers[usize::from(expected)] += 1;
            }
        }
    }
    assert!(answers.iter().all(|&count| count > 15), "{answers:?}");
}

/// With 78 to 676 empty cells. Three in a row takes x three moves, since its second makes an open two. From nine in a
/// row on, Hales and Jewett's pairing draws on any board, and so do dominoes where a line fits only along a row.
#[test]
fn wide_sets_give_known_values_on_empty_boards() {
    for (game, plies, wins) in [
        ("9,9,3", Some(5), true),
        ("9,9,3", Some(4), false),
        ("15,15,3+exact", Some(5), true),
        ("26,26,3", Some(5), true),
        ("26,26,3", Some(4), false),
        ("26,3,5", None, false),
        ("26,4,6+exact", None, false),
        ("10,10,9", None, false),
        ("13,13,11", None, false),
        ("18,18,16", None, false),
    ] {
        let (position, budget) = (game.parse().unwrap(), Budget::new(&Limits::none()));
        let question = Question { attacker: Player::X, plies };
        let answer = solver(Shortcuts::all(), 1 << 22).ask(&position, question, context(&budget));
        assert_eq!(answer.unwrap().wins, wins, "{game} within {plies:?}");
    }
}

/// Whether each of `lines` can be given a pair of its cells, with no cell in two pairs, by trying every way.
fn has_pairing(lines: &[u128], used: u128) -> bool {
    let Some(tightest) = lines.iter().map(|line| line & !used).min_by_key(|free| free.count_ones())
    else {
        return true;
    };
    let cells = || (0..128).map(|cell| 1 << cell).filter(|cell| tightest & cell != 0);
    let mut pairs = cells().flat_map(|a| cells().filter(move |&b| a < b).map(move |b| a | b));
    pairs.any(|pair: u128| {
        let rest: Vec<u128> = lines.iter().copied().filter(|line| line & pair != pair).collect();
        has_pairing(&rest, used | pair)
    })
}

#[test]
fn each_pairing_and_its_zone_agree_with_brute_force() {
    let mut rng = Rng::with_seed(6);
    let (mut found, mut missed, mut impossible, mut spare_cells) = (0, 0, 0, 0);
    for game in ["4,4,4", "5,5,4", "7,4,4", "6,6,5", "13,2,4", "9,9,5", "11,11,6"] {
        let rules: Rules = game.parse().unwrap();
        let layout = Layout::new(&Position::new(rules));
        for _ in 0..samples(300) {
            let share = rng.f64() * 0.6;
            let mark = |_| {
                (rng.f64() < share).then(|| if rng.u8(..6) == 0 { Player::X } else { Player::O })
            };
            let marks = Grid::from_fn(rules.size(), mark);
            let Ok(position) = Position::from_marks(rules, marks, Player::X) else { continue };
            let lines = layout.open_lines::<2>(&position, Player::X);
            // Brute force would take too long on more.
            if lines.needs().len() > 14 {
                continue;
            }
            let without = |taken: u128| -> Vec<u128> {
                let mask = |line: &Bits<2>| line.iter().map(|cell| 1 << cell).sum::<u128>();
                lines.needs().iter().map(|line| mask(line) & !taken).collect()
            };
            match (pairing::Pairing::of(&lines).zone().ok_or(()), has_pairing(&without(0), 0)) {
                (Ok(zone), exists) => {
                    assert!(exists, "{position}");
                    for cell in (lines.cells() - zone).iter() {
                        assert!(has_pairing(&without(1 << cell), 0), "{position} less {cell}");
                        spare_cells += 1;
                    }
                    found += 1;
                }
                (Err(_), true) => missed += 1,
                (Err(_), false) => impossible += 1,
            }
        }
    }
    let counts = format!("{found} {missed} {impossible} {spare_cells}");
    assert!(found > 300 && impossible > 100 && spare_cells > 1000, "{counts}");
    assert!(missed * 20 < found, "{counts}");
}

/// Whether an attacker who is to move completes one of `lines` against a defender who only blocks, by trying every way.
fn maker_wins(lines: &[u128], known: &mut HashMap<Vec<u128>, bool>) -> bool {
    if let Some(&wins) = known.get(lines) {
        return wins;
    }
    let cells = |lines: &[u128]| {
        let live = lines.iter().fold(0, |all, line| all | line);
        (0..128).map(|cell| 1 << cell).filter(move |cell| live & cell != 0)
    };
    let wins = cells(lines).any(|taken: u128| {
        let lines = Vec::from_iter(lines.iter().map(|line| line & !taken));
        let left = |blocked| Vec::from_iter(lines.iter().copied().filter(|it| it & blocked == 0));
        lines.contains(&0) || cells(&lines).all(|blocked| maker_wins(&left(blocked), known))
    });
    known.insert(lines.to_vec(), wins);
    wins
}

#[test]
fn each_pairing_with_cycles_and_its_zone_hold_against_every_attack() {
    let (mut rng, mut with_cycles, mut known) = (Rng::with_seed(8), 0, HashMap::new());
    for game in
        ["3,3,3", "4,4,3", "4,4,4", "5,5,4", "5,4,3"].into_iter().cycle().take(samples(30_000))
    {
        let rules: Rules = game.parse().unwrap();
        let mark =
            |_| [Some(Player::X), Some(Player::O), None][[0, 1, 1, 2, 2, 2, 2][rng.usize(..7)]];
        let marks = Grid::from_fn(rules.size(), mark);
        let Ok(position) = Position::from_marks(rules, marks, Player::X) else { continue };
        let lines = Layout::new(&position).open_lines::<1>(&position, Player::X);
        let mut pairing = pairing::Pairing::default();
        pairing.improve(&lines, true);
        let Some(strategy) = pairing.strategy(&lines) else { continue };
        if strategy.cycles.is_empty() || lines.cells().len() > 13 {
            continue;
        }
        let spare = lines.cells() - (strategy.zone & pairing.zone().unwrap());
        for given in spare.iter().map(Bits::single).chain([Bits::EMPTY]) {
            let left = lines.needs().iter().map(|&line| u128::from((line - given).words()[0]));
            assert!(!maker_wins(&Vec::from_iter(left), &mut known), "{position} less {given:?}");
        }
        with_cycles += 1;
    }
    assert!(with_cycles > 100, "{with_cycles}");
}

/// The nodes of some proofs on one thread. A refactor must leave these numbers alone. A change that is meant to alter
/// the search updates them, once `cargo xtask bench` has shown the change to be good.
#[test]
fn fingerprint() {
    let nodes = |(game, attacker, plies): (&str, Player, Option<u32>)| {
        let (position, budget) = (game.parse::<Position>().unwrap(), Budget::new(&Limits::none()));
        let solver = LinesProver::new(position.rules(), 16 << 20);
        solver.ask(&position, Question { attacker, plies }, context(&budget)).unwrap();
        budget.nodes()
    };
    let questions = [
        ("5,5,4", Player::X, None),
        ("6,5,4", Player::X, None),
        ("7,7,5", Player::X, None),
        ("6,5,4", Player::X, Some(9)),
        ("5,5,4+exact", Player::X, None),
        ("7,7,5+exact", Player::X, None),
        ("4,4,3+misere", Player::O, None),
        ("4,4,3+misere", Player::O, Some(13)),
        ("9,9,6", Player::X, None),
        ("12,12,4 f6 g7", Player::X, Some(7)),
        ("17,17,4+exact i9 a1", Player::X, Some(7)),
    ];
    assert_eq!(questions.map(nodes), [1122, 278, 358, 625, 3647, 358, 32656, 8149, 17, 498, 117]);
}

#[test]
fn a_tiny_table_and_more_threads_than_cores_change_nothing() {
    let mut rng = Rng::with_seed(4);
    let pool = rayon_core::ThreadPoolBuilder::new().num_threads(8).build().unwrap();
    for rules in by_open_lines(&["4,4,3", "5,5,4", "6,6,5"]).0 {
        let solvers = [solver(Shortcuts::all(), 0), solver(Shortcuts::all(), 1 << 20)];
        for _ in 0..samples(3) {
            let (position, mut oracle) = (random_position(rules, 10, &mut rng), Oracle::default());
            pool.install(|| solvers.iter().for_each(|solver| oracle.check(solver, &position)));
        }
    }
}

#[test]
fn an_interrupted_search_poisons_nothing() {
    let pool = rayon_core::ThreadPoolBuilder::new().num_threads(4).build().unwrap();
    for (game, wins) in [("5,5,4", false), ("6,5,4", true), ("7,7,5", false)] {
        let (position, solver) =
            (game.parse::<Position>().unwrap(), solver(Shortcuts::all(), 1 << 22));
        let attempt = |nodes| {
            let budget = Budget::new(&Limits::none().with_nodes(nodes));
            pool.install(|| solver.ask(&position, Question::can_win(Player::X), context(&budget)))
        };
        assert!(attempt(1).is_err(), "{game}");
        let answer = (1..).find_map(|round| attempt(20 * round).ok()).unwrap();
        assert_eq!(answer.wins, wins, "{game}");
    }
}

#[test]
#[ignore = "takes minutes"]
fn every_position_of_4_4_4() {
    let (mut oracle, solver) = (Oracle::default(), solver(Shortcuts::all(), 1 << 28));
    for position in all_positions("4,4,4".parse().unwrap(), &mut oracle) {
        oracle.check(&solver, &position);
    }
}

#[test]
fn a_pairing_that_follows_a_game_stays_true_to_its_lines() {
    let (mut rng, mut whole) = (Rng::with_seed(7), 0);
    for game in
        ["8,8,5", "10,6,5", "7,7,5", "10,10,6", "11,11,7"].into_iter().cycle().take(samples(40))
    {
        let mut position: Position = game.parse().unwrap();
        let layout = Layout::new(&position);
        let mut node: Node<2> =
            layout.root(&position, Question::can_win(Player::X), Shortcuts::PAIRING).simplified();
        while let Some(cell) = rng.choice(Vec::from_iter(node.free.iter())) {
            position.play(layout.cell(cell)).unwrap();
            if position.outcome().is_some() {
                break;
            }
            let parent = std::mem::take(&mut node);
            node.set_to_child(&parent, cell);
            node.pairing.polish();
            let lines = layout.open_lines::<2>(&position, Player::X);
            let Some(pairing::Strategy { pairs, .. }) = node.pairing.strategy(&lines) else {
                continue;
            };
            let cells = pairs.iter().fold(Bits::EMPTY, |cells, &pair| cells | pair);
            assert!(pairs.iter().all(|pair| pair.len() == 2), "{position}");
            assert!(
                cells.len() as usize == 2 * pairs.len() && cells.is_subset(node.free),
                "{position}"
            );
            let is_paired = |&line: &Bits<2>| pairs.iter().any(|pair| pair.is_subset(line));
            assert!(lines.needs().iter().all(is_paired), "{position}");
            whole += 1;
        }
    }
    assert!(whole > 200, "{whole}");
}

/// The boards are too open for any search without pairings, so the checker is the judge.
#[test]
fn draws_are_certified_and_take_more_nodes_without_paired_replies_or_cycles() {
    for game in ["7,7,5", "8,6,5", "9,9,6", "7,7,5+exact"] {
        assert_holds_sooner_with(Shortcuts::PAIRED_REPLIES, game, Player::X);
        assert_holds_sooner_with(Shortcuts::CYCLES, game, Player::X);
    }
}

/// By mirroring, the second player does not lose on an even board, nor the first on an odd one if k is even.
#[test]
fn misere_draws_are_certified_and_take_more_nodes_without_their_shortcuts() {
    for (game, attacker, shortcut) in [
        ("4,4,3+misere", Player::X, Shortcuts::MIRRORING),
        ("5,3,4+misere", Player::O, Shortcuts::MIRRORING),
        ("5,3,4+misere", Player::X, Shortcuts::POTENTIAL),
    ] {
        assert_holds_sooner_with(shortcut, game, attacker);
    }
}

#[track_caller]
fn assert_holds_sooner_with(shortcut: Shortcuts, game: &str, attacker: Player) {
    let position: Position = game.parse().unwrap();
    let nodes = [Shortcuts::all(), Shortcuts::all() - shortcut].map(|set| {
        let (solver, budget) = (solver(set, 1 << 22), Budget::new(&Limits::none()));
        let answer = solver.ask(&position, Question::can_win(attacker), context(&budget));
        assert!(!answer.unwrap().wins, "{game}");
        check_own_certificate(&solver, &position);
        budget.nodes()
    });
    assert!(nodes[0] < nodes[1], "{game}, {shortcut:?}: {nodes:?}");
}
