//! What the board and the evaluator keep, against what the rules say and what a fresh start gives.

use fastrand::Rng;
use mnk_grid::Grid;
use mnk_rules::{Cell, Player, Position, Rule, Rules};

use super::{position, quiet_move, random_position};
use crate::board::patterns::{Board, Pattern, Square, SquareSet};
use crate::engine::patterns::network::simd::Simd;
use crate::engine::patterns::{Network, Weights, Worker};

/// The position with `side` to move, and then its stone on `cell`.
fn with_stone(position: &Position, side: Player, cell: Cell) -> Position {
    Position::from_marks(position.rules(), position.marks().clone(), side)
        .unwrap()
        .after(cell)
        .unwrap()
}

fn finishing_cells(position: &Position, side: Player) -> Vec<Cell> {
    let turn = Position::from_marks(position.rules(), position.marks().clone(), side).unwrap();
    let finishes =
        |&cell: &Cell| turn.after(cell).is_ok_and(|it| it.winning_line().next().is_some());
    let empty = position.rules().cells().filter(|&cell| position.get(cell).is_none());
    empty.filter(|_| position.outcome().is_none()).filter(finishes).collect()
}

#[test]
fn fives_are_the_moves_that_finish_a_line() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..300 {
        let rules = Rules::new(rng.usize(1..=26), rng.usize(1..=6), rng.usize(1..=7)).unwrap();
        let rules = if rng.bool() {
            rules
        } else {
            Rules::new(rules.height(), rules.width(), rules.k()).unwrap()
        };
        let rules = rules.with_rule(*rng.choice(Rule::ALL).unwrap()).unwrap();
        let position = random_position(rules, rng.usize(..rules.size().area()), &mut rng);
        for side in [Player::X, Player::O] {
            let expected: SquareSet =
                finishing_cells(&position, side).into_iter().map(Square::from).collect();
            assert_eq!(
                Board::new(&position).fives(side).collect::<SquareSet>(),
                expected,
                "{position}"
            );
        }
    }
}

#[test]
fn fours_and_open_fours_leave_one_five_and_several() {
    let (mut rng, mut open_fours) = (Rng::with_seed(2), 0);
    for _ in 0..3000 {
        let width = rng.usize(3..=26);
        let rule = if rng.bool() { Rule::Freestyle } else { Rule::Exact };
        let rules = Rules::new(width, 1, rng.usize(2..=width)).unwrap().with_rule(rule).unwrap();
        let gaps = 2.5 / rules.k() as f64;
        let mark = |_| {
            (rng.f64() > gaps).then(|| if rng.f64() < gaps / 4.0 { Player::O } else { Player::X })
        };
        let Ok(position) =
            Position::from_marks(rules, Grid::from_fn(rules.size(), mark), Player::X)
        else {
            continue;
        };
        if !finishing_cells(&position, Player::X).is_empty() {
            continue;
        }
        let board = Board::new(&position);
        for cell in position.legal_moves() {
            let fives = finishing_cells(&with_stone(&position, Player::X, cell), Player::X).len();
            let pattern = board.patterns(cell.into(), Player::X)[0];
            let expected = [None, Some(Pattern::Four), Some(Pattern::OpenFour)][fives.min(2)];
            assert_eq!(
                (pattern >= Pattern::Four).then_some(pattern),
                expected,
                "{position} {cell}"
            );
            open_fours += usize::from(fives > 1);
        }
    }
    assert!(open_fours > 100, "{open_fours}");
}

#[test]
fn patterns_count_down_from_k() {
    for (row, cell, expected) in [
        ("9,1,5 ...xx.... x", "f1", Pattern::WideThree),
        ("9,1,5 ..x.x.o.. x", "d1", Pattern::OpenThree),
        ("9,1,5 oxx...... x", "d1", Pattern::Three),
        ("9,1,6 ..xxx.... x", "f1", Pattern::WideThree),
        ("9,1,4 ...x..... x", "e1", Pattern::WideThree),
        ("9,1,5 o.x..o... x", "b1", Pattern::Dead),
        ("9,1,5+exact xxx.xx... x", "d1", Pattern::Dead),
    ] {
        let square = cell.parse::<Cell>().unwrap().into();
        assert_eq!(Board::new(&position(row)).patterns(square, Player::X)[0], expected, "{row}");
    }
}

/// Everything that a search can read from a worker, apart from the recent moves.
fn view(worker: &Worker, network: &Network) -> impl PartialEq + use<> {
    let Worker { board, evaluator, .. } = worker;
    let shapes: Vec<_> = board.rules().cells().map(|cell| board.shapes(cell.into())).collect();
    let threats = [Player::X, Player::O]
        .map(|side| board.fives(side).chain(board.fours(side)).collect::<Vec<_>>());
    (
        board.key(),
        *board.empty(),
        shapes,
        threats,
        *evaluator.active(),
        evaluator.evaluate(board, network).score,
    )
}

#[test]
fn playing_and_taking_back_agree_with_loading_under_any_instructions() {
    let mut rng = Rng::with_seed(3);
    for game in ["15,15,5", "26,26,6", "9,12,4+exact", "26,2,3", "1,9,4", "renju", "caro"] {
        let mut history = vec![position(game)];
        let [network, mut other] =
            [(); 2].map(|()| Network::new(Weights::built_in(), history[0].rules(), None));
        let [mut played, mut loaded] = [(); 2].map(|()| Worker::new(&history[0]));
        played.load(&history[0], &network);
        for _ in 0..200 {
            let current = &history[history.len() - 1];
            match quiet_move(current, &mut rng).filter(|_| history.len() == 1 || rng.f64() < 0.7) {
                Some(cell) => {
                    history.push(current.after(cell).unwrap());
                    played.board.play(cell.into());
                    played.evaluator.push(&played.board, &network);
                }
                None => {
                    history.pop();
                    played.evaluator.pop(&network);
                    played.board.undo();
                }
            }
            other.simd = rng.choice(Vec::from_iter(Simd::available())).unwrap();
            loaded.load(&history[history.len() - 1], &other);
            assert!(
                view(&played, &network) == view(&loaded, &other),
                "{}",
                history[history.len() - 1]
            );
        }
    }
}

#[test]
fn weights_survive_saving_and_damage_is_refused() {
    let bytes = include_bytes!("../weights/play.bin");
    #[cfg(feature = "training")]
    assert!(Weights::built_in().to_bytes() == bytes);
    assert!(Weights::from_bytes(&bytes[..bytes.len() - 4]).is_none());
    assert!(Weights::from_bytes(&[&bytes[..], &[0; 4]].concat()).is_none());
    assert!(Weights::from_bytes(&bytes[1..]).is_none());
}
