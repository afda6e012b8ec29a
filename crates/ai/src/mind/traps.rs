//! Among moves of equal value, the one that gives the other side most ways to go wrong.

use mnk_rules::{Cell, Position};

use super::endgame::Endgame;
use super::{Mind, after, is_tiny};
use crate::Value;
use crate::budget::{Budget, Interrupted};
use crate::solver::Question;

/// A reply falls into a trap if it loses within this many plies.
const TRAP_PLIES: u32 = 7;

/// Odds that differ by less than this differ only by rounding.
const SAME_ODDS: f32 = 1e-5;

impl Mind {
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
        let mut endgame = is_tiny(position).then(|| Endgame::new(position));
        let odds = |&cell: &Cell| match &mut endgame {
            Some(endgame) => Some((cell, endgame.odds_after(cell))),
            None => {
                self.share_of_losing_replies(position, cell, budget).ok().map(|share| (cell, share))
            }
        };
        let best = moves
            .iter()
            .map_while(odds)
            .reduce(|best, other| if other.1 > best.1 + SAME_ODDS { other } else { best });
        best.map(|(cell, _)| cell)
    }

    fn share_of_losing_replies(
        &self,
        position: &Position,
        cell: Cell,
        budget: &Budget,
    ) -> Result<f32, Interrupted> {
        let (mover, next) = (position.side(), after(position, cell));
        let mut share = 0.0;
        for reply in next.legal_moves() {
            budget.check()?;
            let sequel = after(&next, reply);
            let loses_within = |plies| match sequel.outcome() {
                Some(outcome) => Ok(Value::of(outcome, mover) == Value::Win),
                None => Ok(self
                    .solver
                    .ask(&sequel, Question::can_win(mover).within(plies), budget)?
                    .wins),
            };
            // Few people overlook a bare threat, so it is half a trap.
            let weight =
                if loses_within(1)? { 0.5 } else { f32::from(u8::from(loses_within(TRAP_PLIES)?)) };
            share += weight / next.empty_count() as f32;
        }
        Ok(share)
    }
}
