//! Among moves of equal value, the one that gives the other side most ways to go wrong.

use mnk_rules::{Cell, Position};

use super::Driver;
use crate::prove::Question;
use crate::support::{Budget, Result, after};

/// A reply falls into a trap if it loses within this many plies.
const TRAP_PLIES: u32 = 7;

/// Odds that differ by less than this differ only by rounding.
const SAME_ODDS: f32 = 1e-5;

impl Driver {
    /// The first of the best among `moves`, which are all of one value.
    pub(super) fn best_trap(
        &self,
        position: &Position,
        moves: &[Cell],
        budget: &Budget,
    ) -> Option<Cell> {
        if let [only] = moves {
            return Some(*only);
        }
        let odds = self.prover.odds_against_random(position, moves).unwrap_or_else(|| {
            let share = |&cell| self.share_of_losing_replies(position, cell, budget).ok();
            moves.iter().map_while(share).collect()
        });
        let better = |best: (_, f32), other: (_, f32)| {
            if other.1 > best.1 + SAME_ODDS { other } else { best }
        };
        moves.iter().copied().zip(odds).reduce(better).map(|(cell, _)| cell)
    }

    fn share_of_losing_replies(
        &self,
        position: &Position,
        cell: Cell,
        budget: &Budget,
    ) -> Result<f32> {
        let (mover, next) = (position.side(), after(position, cell));
        let (mut share, replies, context) = (0.0, next.legal_moves().count(), self.context(budget));
        for reply in next.legal_moves() {
            budget.check()?;
            let later = after(&next, reply);
            let loses_within =
                |plies| self.prover.wins(&later, Question::can_win(mover).within(plies), context);
            // Few people overlook a bare threat, so it is half a trap.
            let weight =
                if loses_within(1)? { 0.5 } else { f32::from(u8::from(loses_within(TRAP_PLIES)?)) };
            share += weight / replies as f32;
        }
        Ok(share)
    }
}
