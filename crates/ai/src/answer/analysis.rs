//! What a search found out about the moves of a position.

use std::time::Duration;

use mnk_rules::Cell;

use super::value::{Score, Source, Value};

/// What is known of one move, for the side that makes it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct MoveValue {
    pub(crate) cell: Cell,
    pub(crate) value: Option<Value>,
    pub(crate) plies: Option<u32>,
    pub(crate) score: Option<i32>,
}

impl MoveValue {
    /// The move.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// The proved value of the move, if there is one.
    pub fn value(&self) -> Option<Value> {
        self.value
    }

    /// The exact length of a won or lost game from here, this move included.
    pub fn plies(&self) -> Option<u32> {
        self.plies
    }

    /// An estimate, for a move with no proved value.
    pub fn score(&self) -> Option<Score> {
        self.score.filter(|_| self.value.is_none()).map(Score)
    }

    /// Higher is better: quick wins, slow wins, draws among the estimates, slow losses, quick losses. The score that a
    /// move had before its proof breaks ties.
    pub(crate) fn merit(&self) -> impl Ord + use<> {
        let plies = i64::from(self.plies.unwrap_or(u32::MAX));
        let class = match self.value {
            Some(Value::Win) => (Value::Win, -plies, true),
            Some(Value::Draw) => (Value::Draw, 0, true),
            Some(Value::Loss) => (Value::Loss, plies, true),
            None => (Value::Draw, self.score.unwrap_or(i32::MIN).into(), false),
        };
        (class, self.score.filter(|_| self.plies.is_none()))
    }
}

/// One of the best moves of a position, with the play that is expected to follow.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct BestLine {
    pub(crate) move_value: MoveValue,
    pub(crate) pv: Vec<Cell>,
}

impl BestLine {
    /// The move, and what is known of it.
    pub fn move_value(&self) -> &MoveValue {
        &self.move_value
    }

    /// The line, from that move on. It may stop before the game does.
    pub fn pv(&self) -> &[Cell] {
        &self.pv
    }
}

/// What is known of every legal move of a position.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Analysis {
    pub(crate) moves: Vec<MoveValue>,
    pub(crate) lines: Vec<BestLine>,
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: u64,
    pub(crate) elapsed: Duration,
    pub(crate) source: Option<Source>,
}

impl Analysis {
    /// Up to this many legal moves, an analysis of [a few lines](crate::Limits::with_lines) still gives every move a
    /// value or a score. With more, it gives them only to the moves of those lines.
    pub const FEW_MOVES: usize = 49;

    /// Every legal move, the best first.
    pub fn moves(&self) -> &[MoveValue] {
        &self.moves
    }

    /// What is known of the move at `cell`, if it is legal.
    pub fn get(&self, cell: Cell) -> Option<&MoveValue> {
        self.moves.iter().find(|entry| entry.cell == cell)
    }

    /// The position's value for the side to move, once the moves' values prove it. A finished game has none.
    pub fn value(&self) -> Option<Value> {
        let best = self.moves.iter().filter_map(MoveValue::value).max()?;
        (best == Value::Win || self.moves.iter().all(|entry| entry.value.is_some())).then_some(best)
    }

    /// The expected line of play, from the best move on.
    pub fn pv(&self) -> &[Cell] {
        self.lines.first().map_or(&[], BestLine::pv)
    }

    /// The first of [`moves`](Self::moves), each with its line. There is one at least, unless the game is over.
    pub fn lines(&self) -> &[BestLine] {
        &self.lines
    }

    /// How many plies ahead the estimates have looked, if there are any.
    pub fn depth(&self) -> Option<u32> {
        self.depth.filter(|_| self.moves.iter().any(|entry| entry.score().is_some()))
    }

    /// The positions visited.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The time taken.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// What any of the values rests on besides this search, if anything.
    pub fn source(&self) -> Option<Source> {
        self.source
    }
}
