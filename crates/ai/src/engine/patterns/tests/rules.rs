//! What renju and caro change: fouls, blocks and wins by fours.

use fastrand::Rng;
use mnk_grid::Grid;
use mnk_rules::{Cell, Game, Outcome, Player, Position, Rule, Rules};

use super::{assert_line_is_won, engine, nodes, position};
use crate::board::patterns::{Board, Forced, Square, SquareSet};
use crate::engine::{Engine, Request, score};
use crate::prove::Context;
use crate::prove::threats::ThreatProver;

/// Open positions in which most stones are those of `favoured`, so that threats abound.
fn crowded(
    rule: Rule,
    favoured: Player,
    to_move: Player,
    seed: u64,
) -> impl Iterator<Item = Position> {
    let mut rng = Rng::with_seed(seed);
    std::iter::repeat_with(move || {
        let k = rng.choice([2, 3, 4, 4, 5, 5, 5, 5, 6]).unwrap();
        let rules =
            Rules::new(rng.usize(k..=10), rng.usize(k..=10), k).unwrap().with_rule(rule).unwrap();
        let (own, other) = (rng.f64() * 0.08 * k as f64, rng.f64() * 0.2);
        let mark =
            |_| (rng.f64() < own).then_some(favoured).or((rng.f64() < other).then_some(!favoured));
        Position::from_marks(rules, Grid::from_fn(rules.size(), mark), to_move).ok()
    })
    .flatten()
    .filter(|position| position.outcome().is_none())
}

/// The checker has a judge of its own. It takes an empty proof of o's win only if the game has ended so.
#[test]
fn the_rules_the_engine_and_the_checker_agree_on_fouls() {
    let (mut fouls, mut false_alarms) = (0, 0);
    for position in crowded(Rule::Renju, Player::X, Player::X, 1).take(400) {
        let board = Board::new(&position);
        for square in board.empty().iter() {
            let is_foul = position.foul_at(square.cell()).is_some();
            assert_eq!(board.is_foul(square, Player::X), is_foul, "{position} {}", square.cell());
            if board.may_be_foul(square, Player::X) {
                let mut game = Game::from_position(position.clone());
                game.play(square.cell()).unwrap();
                let file = format!("mnk-proof 1 win {game}\n\0");
                assert_eq!(mnk_check::check(file.as_bytes()).is_ok(), is_foul, "{game}");
                *if is_foul { &mut fouls } else { &mut false_alarms } += 1;
            }
        }
    }
    assert!(fouls > 300 && false_alarms > 100, "{fouls} {false_alarms}");
}

#[test]
fn the_blocks_are_the_legal_moves_that_leave_no_five() {
    let can_finish = |position: &Position| {
        let wins = Some(Outcome::Win(position.side()));
        position.legal_moves().any(|cell| position.after(cell).unwrap().outcome() == wins)
    };
    let mut choices = 0;
    for rule in [Rule::Renju, Rule::Caro, Rule::FreeCaro] {
        for position in crowded(rule, Player::O, Player::X, 2).take(3_000) {
            let board = Board::new(&position);
            if !matches!(board.forced(), Forced::Free | Forced::Finish(_)) {
                let holds = |&cell: &Cell| !can_finish(&position.after(cell).unwrap());
                let expected: SquareSet =
                    position.legal_moves().filter(holds).map(Square::from).collect();
                assert_eq!(board.blocks().unwrap_or(SquareSet::EMPTY), expected, "{position}");
                choices += usize::from(expected.len() == 2);
            }
        }
    }
    assert!(choices > 5, "{choices}");
}

#[test]
fn every_win_by_fours_is_proved() {
    let mut wins = 0;
    for (rule, side) in
        [(Rule::Renju, Player::X), (Rule::Renju, Player::O), (Rule::Caro, Player::X)]
    {
        for position in crowded(rule, side, side, 3).take(150) {
            let mut board = Board::new(&position);
            if board.forced() == Forced::Free && board.find_vcf(20).is_some() {
                let line = ThreatProver::new(position.rules(), 16 << 20).prove(
                    &position,
                    side,
                    Context::new(&nodes(2_000)),
                );
                assert_line_is_won(&position, &line.unwrap_or_else(|| panic!("{position}")), side);
                wins += 1;
            }
        }
    }
    assert!(wins > 60, "{wins}");
}

fn search(game: &str) -> (String, i32) {
    let (start, request) = (position(game), Request { seed: 1, ..Request::default() });
    let estimate = engine(start.rules()).search(&start, &request, &nodes(5_000));
    (estimate.pv[0].to_string(), estimate.score)
}

#[test]
fn o_wins_with_a_four_whose_gap_is_forbidden() {
    let moves = "g8 d4 i8 e5 h7 f6 h9 a15 c3";
    assert_eq!(search(&format!("renju {moves}")), ("g7".into(), score::win_in(3)));
    assert!(!score::is_win(search(&format!("gomoku {moves}")).1));
}

#[test]
fn under_caro_the_far_end_of_a_four_is_a_defence() {
    // The gap on f8 would do too, but g8 also makes an open four.
    let (best, score) = search("caro b8 a8 c8 g9 d8 g10 o1 g11 e8");
    assert_eq!((best.as_str(), score::is_win(score)), ("g8", true));
    // With one end two steps from an enemy, an open four is stopped at the other.
    assert_eq!(search("caro b8 g8 c8 o1 d8 o15 e8").0, "a8");
}

/// In these tests the engine has too few tries for the middle of this lattice.
#[test]
fn a_foul_that_cannot_be_judged_ends_a_proof() {
    let rules: Rules = "20,20,4+renju".parse().unwrap();
    let stone = |pos: mnk_grid::Pos| (pos.col + 2 * pos.row).is_multiple_of(5).then_some(Player::X);
    let marks = Grid::from_fn(rules.size(), stone);
    let lattice = Position::from_marks(rules, marks, Player::X).unwrap();
    let (mut ai, limits) = (crate::Ai::new().with_threads(1), crate::Limits::none());
    assert_eq!(ai.solve(&lattice, &limits).claim(), None);
    let played = ai.best(&lattice, &limits).best().unwrap();
    assert!(lattice.legal_moves().any(|cell| cell == played));
}
