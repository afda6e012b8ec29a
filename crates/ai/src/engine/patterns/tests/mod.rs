//! The engine against the rules crate and a naive search.

mod play;
mod rules;
mod state;

use fastrand::Rng;
use mnk_rules::{Cell, Outcome, Player, Position, Rules};

use super::PatternEngine;
use crate::support::{Budget, Limits};

pub(crate) fn engine(rules: Rules) -> PatternEngine {
    PatternEngine::new(rules, 16 << 20)
}

pub(crate) fn nodes(nodes: u64) -> Budget {
    Budget::new(&Limits::none().with_nodes(nodes))
}

pub(crate) fn position(text: &str) -> Position {
    text.parse().unwrap()
}

pub(crate) fn assert_line_is_won(start: &Position, line: &[Cell], winner: Player) {
    let end = line.iter().fold(start.clone(), |position, &cell| position.after(cell).unwrap());
    assert_eq!(end.outcome(), Some(Outcome::Win(winner)), "{start} {line:?}");
}

/// A random move after which the game goes on.
pub(crate) fn quiet_move(position: &Position, rng: &mut Rng) -> Option<Cell> {
    let mut moves: Vec<Cell> = position.legal_moves().collect();
    rng.shuffle(&mut moves);
    moves.into_iter().find(|&cell| position.after(cell).unwrap().outcome().is_none())
}

/// An unfinished game of up to `stones` random moves.
pub(crate) fn random_position(rules: Rules, stones: usize, rng: &mut Rng) -> Position {
    let mut position = Position::new(rules);
    for _ in 0..stones {
        let Some(cell) = quiet_move(&position, rng) else { break };
        position.play(cell).unwrap();
    }
    position
}
