//! Upper bounds from pairing cells with the ones beneath them, which needs no control of the zugzwang.
//!
//! The waiting side picks a *guard* cell on each of the mover's lines across columns. It never plays just beneath a
//! guard, and takes the guard as soon as the mover does so. It answers any other move on top if it can, which keeps
//! the mover to two new stones in a row there, and otherwise makes a spare move. So the mover makes no line until the spare moves run out,
//! which is when every column is filled up to the cell beneath its lowest guard.
//!
//! That bounds how soon the mover wins, and with no guards it shows that the mover never does. The argument needs a
//! line to win and only a stone on it to block it.

use super::board::Board;
use super::bound::{Bound, Score, Zone, win_leaving};
use crate::board::gravity::{MOVER, Node};
use crate::support::Bits;

/// With more lines to guard, a bound is seldom found.
const MOST_LINES: u32 = 8;

impl<const W: usize, const L: usize> Board<W, L> {
    /// A bound below `beta`, if guards give one. The mover may not have a playable threat.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn vertical_pairs_bound(&self, node: &Node<W, L>, beta: Score) -> Option<Bound<L>> {
        let lines = node.open[MOVER] & self.across_columns();
        let mut guards = node.threats[MOVER];
        if beta <= 0 || self.k() < 3 || lines.len() > MOST_LINES || guards.meets(guards << 1) {
            return None;
        }
        // With these cells left and its turn to move, the waiting side has to play beneath a guard.
        let score = |guards: Bits<W>| {
            let left = (self.cells() - self.beneath(guards >> 1)).len() as i32;
            win_leaving(left - 2 - (node.empty_count + left + 1) % 2)
        };
        let (mut bound, taken) = (score(guards), node.filled() | node.playable(self));
        for line in lines.iter().map(|number| self.line(number).cells) {
            if bound >= beta {
                return None;
            }
            if !line.meets(guards) {
                let choices = line - taken - (guards << 1) - (guards >> 1);
                // No guard is cheaper than the highest, unless a column has a guard beneath it already.
                let free = choices - self.beneath(guards);
                let cell = if free.is_empty() { self.highest(choices)? } else { free.lowest() };
                guards |= Bits::single(cell);
                bound = score(guards);
            }
        }
        // A move two cells beneath a guard is not answered on top, so the mover can add two stones to those beneath.
        let unanswered = node.playable(self) & guards >> 2;
        let vertical = self.lines_in(taken | unanswered << 1) - self.across_columns();
        (bound < beta && !vertical.meets(node.open[MOVER])).then(|| {
            let unguarded = self.lines_in(self.cells() - guards) & self.across_columns();
            Bound::proved(bound, Zone { open: Bits::EMPTY, closed: unguarded | vertical })
        })
    }
}
