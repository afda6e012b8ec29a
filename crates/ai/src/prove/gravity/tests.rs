//! Every shortcut, on and off and under every rule, against a naive search.

use fastrand::Rng;
use mnk_rules::Rule;

use super::bound::Bound;
use super::*;
use crate::board::gravity::WAITER;
use crate::prove::oracle::{
    Oracle, all_positions, by_open_lines, check_own_certificate, context, samples,
};
use crate::support::{Budget, Limits};

const MEMORY: usize = 1 << 21;

pub(super) fn with_gravity(games: &[&str]) -> impl Iterator<Item = Rules> {
    by_open_lines(games).0.into_iter().map(|rules| rules.with_gravity(true).unwrap())
}

/// Weights that try every peel and scout every node, so that the tests do not depend on what the built-in ones like.
fn eager() -> Weights {
    let row = |at| [(at == weights::MOVE_FEATURES).into(); weights::CLASSES];
    Weights { doublings_worth_a_scout: i32::MIN, ..Weights::from_rows(row) }
}

/// No shortcut, each and the few that it needs, and all but each.
pub(super) fn sets_of_shortcuts() -> impl Iterator<Item = Shortcuts> {
    let needed = |shortcut| match shortcut {
        Shortcuts::BASE_PAIRS | Shortcuts::OWN_LINES | Shortcuts::ODD_THREATS => {
            Shortcuts::FORCED_MOVES | Shortcuts::FOLLOW_UP
        }
        Shortcuts::FOLLOW_UP | Shortcuts::VERTICAL_PAIRS | Shortcuts::PEELING => {
            Shortcuts::FORCED_MOVES
        }
        Shortcuts::ZONES => Shortcuts::FORCED_MOVES | Shortcuts::DOMINANCE,
        _ => Shortcuts::empty(),
    };
    let sets = move |one| [one | needed(one), Shortcuts::all() - one];
    Shortcuts::all().iter().flat_map(sets).chain([Shortcuts::empty()])
}

/// The prover that users get, and then one for each set of shortcuts. Each keeps its table from one position to the
/// next, which is what tests the zones.
fn provers(rules: Rules) -> Vec<Box<dyn Prover>> {
    let others = sets_of_shortcuts().map(|set| general_prover(rules, MEMORY, set, eager()));
    [prover(rules, MEMORY)].into_iter().chain(others).collect()
}

/// Random moves that end nothing and lose nothing at once, until `empty` cells are left. `None` at a dead end.
fn play_down_to(start: &Position, empty: usize, rng: &mut Rng) -> Option<Position> {
    let mut position = start.clone();
    while position.empty_count() > empty {
        let goes_on = |next: &Position| next.outcome().is_none();
        let is_calm = |next: &Position| {
            next.rules().rule() == Rule::Misere
                || next.legal_moves().all(|cell| goes_on(&next.after(cell).unwrap()))
        };
        let mut moves: Vec<Cell> = position.legal_moves().collect();
        rng.shuffle(&mut moves);
        let mut sequels = moves.into_iter().map(|cell| position.after(cell).unwrap());
        position = sequels.find(|next| goes_on(next) && is_calm(next))?;
    }
    Some(position)
}

/// Positions with `empty` empty cells that share all but their last few moves, and so often their heights.
pub(super) fn relatives(rules: Rules, empty: usize, count: usize, rng: &mut Rng) -> Vec<Position> {
    loop {
        let Some(stem) = play_down_to(&Position::new(rules), empty + 5, rng) else { continue };
        let tries = (0..4 * count).filter_map(|_| play_down_to(&stem, empty - rng.usize(..2), rng));
        let positions: Vec<Position> = tries.take(count).collect();
        if positions.len() == count {
            return positions;
        }
    }
}

fn check(oracle: &mut Oracle, prover: &dyn Prover, position: &Position) {
    oracle.check(prover, position);
    oracle.check_distance(prover, position);
}

#[test]
fn every_position_of_small_boards() {
    let games = ["4,3,3", "3,4,3", "3,3,2", "9,1,3", "8,1,2", "1,6,2", "2,5,3", "3,2,1", "2,2,3"];
    for rules in with_gravity(&games) {
        let (mut oracle, provers) = (Oracle::default(), provers(rules));
        let positions = all_positions(rules, &mut oracle);
        for (position, other) in positions.iter().zip(provers[1..].iter().cycle()) {
            check(&mut oracle, &*provers[0], position);
            check(&mut oracle, &**other, position);
        }
    }
}

#[test]
fn each_shortcut_on_and_off_in_samples_of_larger_boards() {
    let mut rng = Rng::with_seed(1);
    for rules in with_gravity(&["7,6,4", "5,5,4", "6,4,4", "4,7,4", "3,6,3", "8,7,5"]) {
        let provers = provers(rules);
        for _ in 0..samples(3) {
            let mut oracle = Oracle::default();
            for position in relatives(rules, 11, 5, &mut rng) {
                provers.iter().for_each(|prover| check(&mut oracle, &**prover, &position));
            }
        }
    }
}

/// These boards take 64 bits, 65 with a spare one that is left out, 66, 81, 128, 132 and the most there can be.
#[test]
fn boards_of_several_words_agree_with_the_oracle() {
    let mut rng = Rng::with_seed(2);
    for rules in
        with_gravity(&["8,7,5", "13,4,4", "11,5,5", "9,8,4", "16,7,6", "11,11,6", "26,26,12"])
    {
        let prover = with_weights(rules, MEMORY, eager());
        for _ in 0..samples(1) {
            let mut oracle = Oracle::default();
            for position in relatives(rules, 10, 3, &mut rng) {
                check(&mut oracle, &*prover, &position);
            }
        }
    }
}

/// The winner and the length of the game.
fn solve(prover: &dyn Prover, position: &Position) -> Option<(Player, u32)> {
    let budget = Budget::new(&Limits::none());
    let wins = |&player: &Player| {
        prover.wins(position, Question::can_win(player), context(&budget)).unwrap()
    };
    let winner = Player::ALL.into_iter().find(wins)?;
    Some((winner, prover.distance(position, winner, context(&budget), &mut |_| {}).unwrap()))
}

/// Too open for the oracle, so the judge is the prover with only forced moves, which the tests above vouch for.
#[test]
fn all_shortcuts_agree_with_forced_moves_alone_in_open_positions() {
    let mut rng = Rng::with_seed(3);
    for rules in with_gravity(&["7,6,4", "6,5,4", "5,7,4", "8,4,4", "9,7,5", "4,7,3"]) {
        let fast = [prover(rules, MEMORY), with_weights(rules, MEMORY, eager())];
        let plain = general_prover(rules, 1 << 24, Shortcuts::FORCED_MOVES, Weights::built_in());
        let families = if rules.rule() == Rule::Freestyle { 12 } else { 2 };
        for _ in 0..samples(families) {
            for position in relatives(rules, 18, 8, &mut rng) {
                let expected = solve(&*plain, &position);
                fast.iter()
                    .for_each(|it| assert_eq!(solve(&**it, &position), expected, "{position}"));
            }
        }
    }
}

/// Values and lengths as John Tromp and Christophe Steininger publish them.
#[test]
fn empty_boards_have_their_published_values_with_any_table_and_threads() {
    let pool = rayon_core::ThreadPoolBuilder::new().num_threads(8).build().unwrap();
    let second = |plies| Some((Player::O, plies));
    for (width, height, result) in [
        (4, 4, None),
        (5, 5, None),
        (4, 7, None),
        (6, 4, second(24)),
        (8, 4, second(32)),
        (6, 6, second(36)),
    ] {
        let start =
            Position::new(Rules::new(width, height, 4).unwrap().with_gravity(true).unwrap());
        let memory = if width * height <= 24 { 0 } else { 1 << 26 };
        assert_eq!(solve(&*prover(start.rules(), memory), &start), result, "{start}");
        let shared = prover(start.rules(), memory);
        assert_eq!(pool.install(|| solve(&*shared, &start)), result, "{start}");
    }
}

#[test]
fn an_interrupted_search_poisons_nothing() {
    let pool = rayon_core::ThreadPoolBuilder::new().num_threads(4).build().unwrap();
    for (width, height, attacker, wins) in [(5, 5, Player::X, false), (6, 4, Player::O, true)] {
        let start =
            Position::new(Rules::new(width, height, 4).unwrap().with_gravity(true).unwrap());
        let prover = prover(start.rules(), MEMORY);
        let attempt = |nodes| {
            let budget = Budget::new(&Limits::none().with_nodes(nodes));
            pool.install(|| prover.wins(&start, Question::can_win(attacker), context(&budget)))
        };
        assert!(attempt(1).is_err());
        assert_eq!((1..).find_map(|round| attempt(20 * round).ok()), Some(wins));
    }
}

/// x has c1 and c2. If o guarded c5 and so left c3 unanswered, x would win on c4.
#[test]
fn a_guard_does_not_leave_a_vertical_line_unanswered() {
    let rules = Rules::CONNECT_FOUR;
    let board = Board::<1, 2>::new(rules, Shortcuts::all());
    let cell =
        |name: &str| board.cells().iter().find(|&it| board.cell(it).to_string() == name).unwrap();
    let mut node = Node::new(&board, &Position::new(rules));
    for name in ["c1", "a1", "c2", "g1"] {
        node = node.after(&board, cell(name));
    }
    let vertical = node.open[0] - board.across_columns();
    (node.threats[0], node.open[0]) = (Bits::single(cell("c5")), Bits::EMPTY);
    assert!(board.vertical_pairs_bound(&node, 20).is_some());
    node.open[0] = vertical;
    assert!(board.vertical_pairs_bound(&node, 20).is_none());
}

/// x needs c2, which o gets by following up, unless x has a spare move on d2 and o has to go first.
#[test]
fn a_peel_counts_on_an_answer_only_while_the_waiting_side_has_the_last_move() {
    for (diagram, holds) in [("xx.o/ox.o", true), ("xx../ox.o", false)] {
        let position: Position = format!("4,2,3+gravity {diagram} x").parse().unwrap();
        let board = Board::<1, 3>::new(position.rules(), Shortcuts::all());
        let peeled = board.peel(&Node::new(&board, &position), Bits::single(6), 1);
        assert_eq!(peeled.is_some(), holds, "{diagram}");
    }
}

#[test]
fn only_a_scout_finds_a_guess_in_the_table() {
    let board = Board::<1, 2>::new(Rules::CONNECT_FOUR, Shortcuts::all());
    let (table, node) =
        (Table::new(&board, MEMORY), Node::new(&board, &Position::new(Rules::CONNECT_FOUR)));
    let proof = Bound::proved(-3, board.whole_zone(&node, WAITER));
    let found = |beta, may_guess| {
        let bound = table.get(&board, &node, beta, WAITER, table.index(&node, WAITER), may_guess);
        bound.map(|it| (it.score, it.is_guess))
    };
    table.put(&board, &node, -4, Bound { score: -5, is_guess: true, ..proof }, 1);
    assert_eq!([found(0, true), found(0, false)], [Some((-5, true)), None]);
    table.put(&board, &node, 0, proof, 1);
    assert_eq!([found(0, false), found(-4, false)], [Some((-3, false)), None]);
}

/// The nodes of some proofs on one thread. A refactor must leave these numbers alone. A change that is meant to alter
/// the search updates them, once `cargo xtask bench` has shown the change to be good.
#[test]
fn fingerprint() {
    let nodes = |game: &str| {
        let (position, budget) = (game.parse::<Position>().unwrap(), Budget::new(&Limits::none()));
        let question = Question::can_win(Player::X);
        prover(position.rules(), 64 << 20).ask(&position, question, context(&budget)).unwrap();
        budget.nodes()
    };
    let games = [
        "connect4 44444333",
        "6,5,4+gravity",
        "5,4,4+gravity+misere",
        "6,4,3+gravity+exact",
        "13,4,3+gravity",
    ];
    assert_eq!(games.map(nodes), [39_556, 65_694, 21_169, 11, 77]);
}

/// Too open for the oracle, so the judge is the checker.
#[test]
fn open_positions_have_certificates() {
    let mut rng = Rng::with_seed(9);
    for rules in with_gravity(&["7,6,4", "6,5,4", "5,7,4", "9,7,5"]) {
        let prover = prover(rules, MEMORY);
        let (empty, count) = if rules.rule() == Rule::Freestyle { (24, 12) } else { (17, 3) };
        for position in relatives(rules, empty, samples(count), &mut rng) {
            check_own_certificate(&*prover, &position);
        }
    }
}
