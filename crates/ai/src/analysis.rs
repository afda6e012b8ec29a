//! What a search found out about every move of a position.

use std::cmp::Reverse;

use mnk_rules::Cell;

use crate::{Source, Value};

/// What is known of one move, for the side that makes it.
#[derive(Clone, Debug, PartialEq, Eq)]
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

    /// An estimate on the scale of [`Verdict::score`](crate::Verdict::score), for a move with no proved value.
    pub fn score(&self) -> Option<i32> {
        self.score.filter(|_| self.value.is_none())
    }

    /// Higher is better: quick wins, slow wins, draws among the estimates, slow losses, quick losses.
    fn merit(&self) -> (Value, i64, bool) {
        let plies = i64::from(self.plies.unwrap_or(u32::MAX));
        match self.value {
            Some(Value::Win) => (Value::Win, -plies, true),
            Some(Value::Draw) => (Value::Draw, 0, true),
            Some(Value::Loss) => (Value::Loss, plies, true),
            None => (Value::Draw, self.score.unwrap_or(i32::MIN).into(), false),
        }
    }
}

/// What is known of every legal move of a position.
#[derive(Clone, Debug, Default)]
pub struct Analysis {
    pub(crate) moves: Vec<MoveValue>,
    pub(crate) pv: Vec<Cell>,
    pub(crate) source: Option<Source>,
}

impl Analysis {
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
        &self.pv
    }

    /// What any of the values rests on besides this search, if anything.
    pub fn source(&self) -> Option<Source> {
        self.source
    }

    /// Puts the best move first, and drops a line that no longer starts with it.
    pub(crate) fn rank(&mut self) {
        self.moves.sort_by_key(|entry| Reverse(entry.merit()));
        let best = self.moves.first().map(MoveValue::cell);
        if self.pv.first().copied() != best {
            self.pv = best.into_iter().collect();
        }
    }
}
