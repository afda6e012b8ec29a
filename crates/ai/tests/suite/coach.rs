//! Hints, reviews and puzzles against a plain minimax.

use std::collections::{HashMap, HashSet};

use mnk_ai::{
    Ai, Cancel, Forcing, Hint, Judgement, Limits, Means, Puzzle, PuzzleError, Reason, Value,
};
use mnk_rules::{Cell, Game, Outcome, Player, Position, Rules};

/// Every position's value for the side to move, and the plies that a decided game lasts.
#[derive(Default)]
struct Oracle(HashMap<Position, (Value, u32)>);

impl Oracle {
    fn of(&mut self, position: &Position) -> (Value, u32) {
        if let Some(&known) = self.0.get(position) {
            return known;
        }
        let found = match position.outcome() {
            Some(Outcome::Draw) => (Value::Draw, 0),
            Some(Outcome::Win(winner)) if winner == position.side() => (Value::Win, 0),
            Some(Outcome::Win(_)) => (Value::Loss, 0),
            None => {
                let merit = |&(value, plies): &(Value, u32)| {
                    (value, if value == Value::Win { -i64::from(plies) } else { plies.into() })
                };
                position
                    .legal_moves()
                    .map(|cell| self.after(position, cell))
                    .max_by_key(merit)
                    .unwrap()
            }
        };
        self.0.insert(position.clone(), found);
        found
    }

    fn after(&mut self, position: &Position, cell: Cell) -> (Value, u32) {
        let (value, plies) = self.of(&position.after(cell).unwrap());
        (!value, plies + 1)
    }

    fn moves_with(
        &mut self,
        position: &Position,
        wanted: impl Fn((Value, u32)) -> bool,
    ) -> Vec<Cell> {
        position.legal_moves().filter(|&cell| wanted(self.after(position, cell))).collect()
    }
}

const GAMES: [&str; 8] = [
    "3,3,3",
    "3,3,3+misere",
    "4,2,2+exact",
    "5,2,3+exact",
    "4,4,3+gravity",
    "3,4,3+gravity",
    "5,3,3+gravity+exact",
    "4,3,3+gravity+misere",
];

fn random_games(rules: &str, count: u64) -> impl Iterator<Item = Game> {
    let start: Game = rules.parse().unwrap();
    (0..count).map(move |seed| {
        let (mut game, mut rng) = (start.clone(), fastrand::Rng::with_seed(seed));
        while let Some(cell) = rng.choice(game.position().legal_moves().collect::<Vec<_>>()) {
            game.play(cell).unwrap();
        }
        game
    })
}

fn hint(position: &str) -> String {
    let limits = Limits::none().with_nodes(20_000);
    Ai::new().with_threads(1).hint(&position.parse().unwrap(), &limits).unwrap().to_string()
}

#[test]
fn hints_say_why_in_plain_words() {
    assert_eq!(hint("3,3,3 xx./oo./..."), "c3 (wins now)");
    assert_eq!(
        hint("3,3,3 xx./.o./..."),
        "c3 (blocks c3; threatens a1; the only move that holds the draw)"
    );
    assert_eq!(hint("5,1,4 .xx.x o"), "d1 (blocks d1; the only move that holds the draw)");
    assert_eq!(
        hint("6,1,4 .xx... x"),
        "d1 (makes two threats: a1 and e1; the only move that wins; wins in 2)"
    );
    assert!(hint("gomoku h8 g8 i8 a1 j8 a15 k8").starts_with("l8 (blocks l8"));
    assert!(hint("gomoku h8").ends_with("looks best, but is not proved)"));
}

#[test]
fn hints_follow_the_rule() {
    // c1 would make four, which wins nothing here, so it needs no block.
    assert!(!hint("5,1,3+exact xx.x. o").contains("blocks"));
    assert!(hint("5,1,3 xx.x. o").contains("blocks c1"));
    assert_eq!(
        hint("5,1,2+misere x.o.o x"),
        "d1 (every reply makes a line; the only move that wins; wins in 1)"
    );
}

#[test]
fn hints_under_gravity_speak_of_columns_and_rows() {
    let hints = [
        ("connect4 ......./......./......./......./oo.o.../xo.xx.x x", "f1 (wins now)"),
        (
            "connect4 ......./......./......./......./oo.o.../xo.xx.. x",
            "playing c lets o win on c2",
        ),
        ("4,3,3+gravity ..../x.../oo.x x", "c1 (blocks c1"),
    ];
    for (position, words) in hints {
        assert!(hint(position).contains(words), "{position}: {}", hint(position));
    }
    let [e3, e4] = ["e3", "e4"].map(|cell| cell.parse().unwrap());
    assert_eq!(Reason::ThreatensLater(e3).to_string(), "makes a threat on e3, in an odd row");
    assert_eq!(Reason::ThreatensLater(e4).to_string(), "makes a threat on e4, in an even row");
    assert_eq!(Reason::StacksThreats(e3, e4).to_string(), "stacks two threats: e3 and e4");
}

/// Each move that `player` could make if it were its turn, with the position after it.
fn moves_of(position: &Position, player: Player) -> Vec<(Cell, Position)> {
    let turn = Position::from_marks(position.rules(), position.marks().clone(), player).unwrap();
    turn.legal_moves().map(|cell| (cell, turn.after(cell).unwrap())).collect()
}

fn wins_at_once(position: &Position, player: Player) -> Vec<Cell> {
    let wins = |(_, next): &(Cell, Position)| next.outcome() == Some(Outcome::Win(player));
    moves_of(position, player).into_iter().filter(wins).map(|(cell, _)| cell).collect()
}

/// Whether `player` would win on `cell` if a stone could float there.
fn is_threat(position: &Position, player: Player, cell: Cell) -> bool {
    let rules = position.rules().with_gravity(false).unwrap();
    let weightless = Position::from_marks(rules, position.marks().clone(), player).unwrap();
    wins_at_once(&weightless, player).contains(&cell)
}

fn can_fork(position: &Position, player: Player) -> bool {
    let forks = |(cell, next): &(Cell, Position)| {
        let above = |cell: Cell| {
            Cell::new(cell.column(), cell.row() + 1).filter(|_| next.rules().has_gravity())
        };
        let threatens_above =
            |player, cell| above(cell).is_some_and(|it| is_threat(next, player, it));
        let threats = wins_at_once(next, player);
        !threatens_above(!player, *cell)
            && (threats.len() > 1 || threats.iter().any(|&it| threatens_above(player, it)))
    };
    wins_at_once(position, player).is_empty() && moves_of(position, player).iter().any(forks)
}

#[test]
fn every_claim_of_a_hint_is_true() {
    let (mut ai, mut oracle) = (Ai::new().with_threads(1).with_seed(1), Oracle::default());
    let mut kinds = HashSet::new();
    for mut game in GAMES
        .into_iter()
        .chain(["5,2,3", "4,4,4+gravity"])
        .flat_map(|rules| random_games(rules, 30))
    {
        assert_eq!(ai.hint(game.position(), &Limits::none()), None);
        while game.undo().is_some() {
            let position = game.position();
            let analysis = ai.analyze(position, &Limits::none().with_lines(2));
            let hints =
                [ai.hint(position, &Limits::none()), Hint::from_analysis(position, &analysis)];
            for hint in hints.map(Option::unwrap) {
                let (value, plies) = oracle.after(position, hint.cell());
                assert_eq!(value, oracle.of(position).0, "{position}: {hint}");
                let alone = oracle.moves_with(position, |(other, _)| other == value).len() == 1;
                let (mover, next) = (position.side(), position.after(hint.cell()).unwrap());
                assert!(!hint.reasons().is_empty());
                for reason in hint.reasons() {
                    let holds = match *reason {
                        Reason::WinsNow => (value, plies) == (Value::Win, 1),
                        Reason::OnlyMove(claimed) => claimed == value && alone,
                        Reason::Keeps(claimed) => claimed == value,
                        Reason::WinsIn(moves) => value == Value::Win && plies.div_ceil(2) == moves,
                        Reason::Stalls => (Value::Loss, plies) == oracle.of(position),
                        Reason::LeavesNoSafeMove => (value, plies) == (Value::Win, 2),
                        Reason::Estimate => false,
                        Reason::Blocks(cell) => {
                            cell == hint.cell() && wins_at_once(position, !mover).contains(&cell)
                        }
                        Reason::Threatens(ref cells) => {
                            let threats = wins_at_once(&next, mover);
                            threats.len() == cells.len()
                                && cells.iter().all(|it| threats.contains(it))
                        }
                        Reason::PreparesFork => {
                            !can_fork(position, mover) && can_fork(&next, mover)
                        }
                        Reason::PreventsFork => {
                            can_fork(position, !mover) && !can_fork(&next, !mover)
                        }
                        Reason::OnlySafeMove => {
                            oracle.moves_with(position, |it| it != (Value::Loss, 1))
                                == [hint.cell()]
                                && position.legal_moves().count() > 1
                        }
                        Reason::ThreatensLater(cell) => {
                            is_threat(&next, mover, cell)
                                && !is_threat(position, mover, cell)
                                && next.after(cell).is_err()
                        }
                        Reason::StacksThreats(lower, upper) => {
                            let has_both =
                                |it| is_threat(it, mover, lower) && is_threat(it, mover, upper);
                            Cell::new(lower.column(), lower.row() + 1) == Some(upper)
                                && has_both(&next)
                                && !has_both(position)
                        }
                        Reason::Avoids(winner, cell) => {
                            let blunder = position.landing(cell.column()).unwrap();
                            let end = position.after(blunder).unwrap().after(cell).unwrap();
                            blunder != hint.cell() && end.outcome() == Some(Outcome::Win(winner))
                        }
                        Reason::Allows(winner, cell, ref threats) => {
                            let wins_now = wins_at_once(&next, winner).contains(&cell);
                            (winner, value) == (!mover, Value::Loss)
                                && oracle.after(&next, cell).0 == Value::Win
                                && wins_now == (*threats == [Reason::WinsNow])
                        }
                        Reason::Centre => position.empty_count() == position.rules().size().area(),
                        _ => panic!("{reason:?} is not checked"),
                    };
                    assert!(holds, "{position}: {hint}");
                    kinds.insert(std::mem::discriminant(reason));
                }
            }
        }
    }
    assert_eq!(kinds.len(), 15, "every reason but `Estimate` and `Centre` is given somewhere");
}

#[test]
fn a_review_agrees_with_minimax_on_every_move() {
    let (mut ai, mut oracle) = (Ai::new().with_threads(1).with_seed(1), Oracle::default());
    for game in GAMES.into_iter().flat_map(|rules| random_games(rules, 12)) {
        let review = ai.review(&game, &Limits::none());
        let (mut position, mut last_mistake) = (game.start().clone(), None);
        assert_eq!(review.moves().len(), game.moves().len());
        for (index, reviewed) in review.moves().iter().enumerate() {
            let (before, after) =
                (oracle.of(&position).0, oracle.after(&position, reviewed.cell()).0);
            assert_eq!(
                (reviewed.before(), reviewed.after()),
                (Some(before), Some(after)),
                "{game}"
            );
            assert_eq!(reviewed.judgement() == Judgement::Mistake, after < before);
            let better = reviewed.better().map(|cell| oracle.after(&position, cell).0);
            assert_eq!(better, (after < before).then_some(before), "{game}");
            last_mistake = (after < before).then_some(index).or(last_mistake);
            position.play(reviewed.cell()).unwrap();
        }
        assert_eq!(review.turning_point(), last_mistake, "{game}");
    }
}

#[test]
fn what_a_starved_review_infers_agrees_with_minimax() {
    let (mut oracle, mut known, mut unknown) = (Oracle::default(), 0, 0);
    for rules in ["5,5,4", "5,5,4+misere", "6,5,4+gravity", "5,5,4+renju", "5,5,4+caro"] {
        for (game, nodes) in random_games(rules, 30).zip([1, 30, 300].into_iter().cycle()) {
            let mut ai = Ai::new().with_threads(1).with_seed(1).with_memory(1 << 20);
            let review = ai.review(&game, &Limits::none().with_nodes(nodes));
            let mut position = game.start().clone();
            for reviewed in review.moves() {
                if position.empty_count() <= 10 {
                    let (before, after) =
                        (oracle.of(&position).0, oracle.after(&position, reviewed.cell()).0);
                    assert!(reviewed.before().is_none_or(|it| it == before), "{game}");
                    assert!(reviewed.after().is_none_or(|it| it == after), "{game}");
                    if let (Some(better), Some(_)) = (reviewed.better(), reviewed.before()) {
                        assert_eq!(oracle.after(&position, better).0, before, "{game}");
                    }
                    *if reviewed.before().is_some() { &mut known } else { &mut unknown } += 1;
                }
                position.play(reviewed.cell()).unwrap();
            }
        }
    }
    assert!(known > 100 && unknown > 0, "{known} {unknown}");
}

/// One node for each position does not prove all of these, so some have to follow from their neighbours.
#[test]
fn a_review_fills_the_gaps_between_its_proofs() {
    let mut game: Game =
        "5,5,3+misere a4 d5 b1 c2 e2 a2 a3 d3 b3 c3 e3 b4 c5 a1 e5 b2".parse().unwrap();
    let review =
        Ai::new().with_threads(1).with_seed(1).review(&game, &Limits::none().with_nodes(1));
    let mut oracle = Oracle::default();
    for ply in (12..16).rev() {
        game.truncate(ply);
        assert_eq!(review.moves()[ply].before(), Some(oracle.of(game.position()).0), "{ply}");
    }
}

#[test]
fn a_review_knows_both_ends_of_a_move_from_the_book() {
    let review = Ai::new()
        .with_threads(1)
        .review(&"gomoku h8 a1".parse().unwrap(), &Limits::none().with_nodes(1));
    let values = Vec::from_iter(review.moves().iter().map(|it| (it.before(), it.after())));
    assert_eq!(values, [Value::Win, Value::Loss].map(|it| (Some(it), Some(it))));
    assert_eq!(review.source(), Some(mnk_ai::Source::Book));
}

#[test]
fn a_review_of_a_large_board_claims_only_what_it_proves() {
    let game = "16,16,5 h8 h9 i8 i9 j8 a1 k8 g8 l8".parse().unwrap();
    let review = Ai::new().with_threads(1).review(&game, &Limits::none().with_nodes(4_000));
    assert_eq!(review.moves()[0].before(), None);
    assert_eq!(review.moves()[5].after(), Some(Value::Loss), "a1 ignores an open three");
    assert_eq!(review.turning_point(), Some(5));
}

#[test]
fn a_puzzle_has_one_first_move_and_every_answer_after_it() {
    let mut oracle = Oracle::default();
    for (rules, moves) in [
        ("3,3,3", 1),
        ("3,3,3", 2),
        ("4,3,3", 3),
        ("3,3,3+misere", 2),
        ("4,3,3+exact", 2),
        ("4,4,3+gravity", 1),
        ("4,4,3+gravity", 3),
        ("5,3,3+gravity+exact", 2),
        ("4,4,3+gravity+misere", 2),
    ] {
        for seed in 0..4 {
            let puzzle =
                Puzzle::generate(rules.parse().unwrap(), moves, seed, &Limits::none()).unwrap();
            let mut position = puzzle.position().clone();
            let (value, plies) = oracle.of(&position);
            assert_eq!((value, plies.div_ceil(2)), (Value::Win, moves), "{position}");
            assert_eq!(puzzle.continuations(&[]).count(), 1);
            assert_eq!(puzzle.solution().len(), plies as usize);
            for (ply, &cell) in puzzle.solution().iter().enumerate() {
                let best = oracle.of(&position);
                let perfect = oracle.moves_with(&position, |result| result == best);
                assert!(perfect.contains(&cell), "{position}");
                if ply % 2 == 0 {
                    assert!(
                        puzzle.continuations(&puzzle.solution()[..ply]).eq(perfect),
                        "{position}"
                    );
                }
                position.play(cell).unwrap();
            }
        }
    }
}

#[test]
fn every_wrong_move_of_a_puzzle_is_refuted() {
    let (mut ai, mut oracle) = (Ai::new().with_threads(1), Oracle::default());
    let kinds = [("3,3,3", 1), ("4,3,3", 3), ("3,3,3+misere", 2), ("4,4,3+gravity", 3)];
    for ((rules, moves), seed) in kinds.into_iter().cycle().zip(0..12) {
        let puzzle =
            Puzzle::generate(rules.parse().unwrap(), moves, seed, &Limits::none()).unwrap();
        let mut position = puzzle.position().clone();
        for (ply, &next) in puzzle.solution().iter().enumerate() {
            let (right, left) = (&puzzle.solution()[..ply], (puzzle.solution().len() - ply) as u32);
            for cell in position.legal_moves().filter(|_| ply % 2 == 0) {
                let tried = position.after(cell).unwrap();
                let reply = ai.refute(&puzzle, &[right, &[cell]].concat(), &Limits::none());
                let is_wrong = puzzle.continuations(right).all(|it| it != cell);
                assert_eq!(reply.is_some(), is_wrong && tried.outcome().is_none(), "{tried}");
                if let Some((value, plies)) = reply.map(|reply| oracle.after(&tried, reply.cell()))
                {
                    assert!(value != Value::Loss || plies >= left, "{tried}");
                }
            }
            position.play(next).unwrap();
        }
    }
}

#[test]
fn connect_four_has_puzzles_of_every_length_for_little_search() {
    for moves in 1..=Puzzle::MAX_MOVES {
        let limits = Limits::none().with_nodes(2_000_000);
        let puzzle = Puzzle::generate(Rules::CONNECT_FOUR, moves, 1, &limits).unwrap();
        let play = |position: Position, &cell| position.after(cell).unwrap();
        let end = puzzle.solution().iter().fold(puzzle.position().clone(), play);
        assert_eq!(end.outcome(), Some(Outcome::Win(puzzle.position().side())));
        assert_eq!(puzzle.solution().len() as u32, 2 * moves - 1);
    }
}

#[test]
fn a_puzzle_that_cannot_be_made_says_why() {
    let rules: Rules = "2,2,3".parse().unwrap();
    assert_eq!(Puzzle::generate(rules, 0, 1, &Limits::none()), Err(PuzzleError::Length(0)));
    assert!(matches!(
        Puzzle::generate(rules, 1, 1, &Limits::none()),
        Err(PuzzleError::NotFound { moves: 1, .. })
    ));
    let cancel = Cancel::new();
    cancel.cancel();
    let stopped = Puzzle::generate(Rules::default(), 2, 1, &Limits::none().with_cancel(cancel));
    assert_eq!(stopped, Err(PuzzleError::Stopped));
}

#[test]
fn fours_that_leave_x_nothing_but_fouls_do_not_win() {
    let (mut ai, limits) = (Ai::new().with_threads(1), Limits::none().with_nodes(20_000));
    // After c1 the last cell is an overline for x.
    let position: Position = "5,4,4+renju xx.xx/oxoxo/xooox/ox.ox o".parse().unwrap();
    assert_eq!(Oracle::default().of(&position).0, Value::Draw);
    assert_eq!(ai.forcing_win(&position, Player::O, Means::Fours, &limits), Forcing::NoWin);
    assert_eq!(ai.forcing_win(&position, Player::O, Means::Threats, &limits), Forcing::Unknown);
}
