//! The engine for games with gravity. It looks one move ahead, and otherwise plays near the middle.

use mnk_rules::{Cell, Position};

use super::interface::{Engine, Estimate, OnDepth, Request};
use crate::budget::Budget;

pub(crate) struct GravityEngine;

fn score(position: &Position, cell: Cell) -> i32 {
    let winner = position.after(cell).ok().and_then(|next| next.outcome()?.winner());
    let off_centre = (2 * cell.column() + 1).abs_diff(position.rules().width()) as i32;
    winner.map_or(-off_centre, |winner| if winner == position.side() { 1000 } else { -1000 })
}

impl Engine for GravityEngine {
    fn set_threads(&mut self, _: usize) {}

    fn search(&mut self, position: &Position, _: &Request, _: &Budget) -> Estimate {
        let best = position.legal_moves().max_by_key(|&cell| score(position, cell));
        Estimate { score: 0, depth: 0, pv: best.into_iter().collect() }
    }

    fn score_moves(&mut self, position: &Position, _: &Budget, on_depth: &mut OnDepth) {
        on_depth(&Vec::from_iter(position.legal_moves().map(|cell| (cell, score(position, cell)))));
    }
}
