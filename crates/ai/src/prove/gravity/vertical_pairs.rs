//! Upper bounds from pairing cells with the ones beneath them, which needs no control of the zugzwang.
//!
//! The waiting side picks a *guard* cell on each of the mover's lines across columns. It never plays just beneath a
//! guard, and takes the guard as soon as the mover does so. It answers any other move on top if it can, which keeps
//! the mover to two new stones in a row there, and otherwise makes a spare move. So the mover makes no line until the spare moves run out,
//! which is when every column is filled up to the cell beneath its lowest guard.
//!
//! That bounds how soon the mover wins, and with no guards it shows that the mover never does. The argument needs a
//! line to win and only a stone on it to block it.

use super::bound::{Bound, Score, Zone, win_leaving};
use super::shortcuts::Board;
use crate::board::gravity::{MOVER, Node};
use crate::support::Bits;

/// With more lines to guard, a bound is seldom found.
const MOST_LINES: u32 = 8;

/// A bound below `beta`, if guards give one. The mover may not have a playable threat.
#[inline(always)]
pub(super) fn bound<const W: usize, const L: usize>(
    board: &Board<W, L>,
    node: &Node<W, L>,
    beta: Score,
) -> Option<Bound<L>> {
    let lines = node.open[MOVER] & board.across_columns();
    let mut guards = node.threats[MOVER];
    if beta <= 0 || board.k() < 3 || lines.len() > MOST_LINES || guards.meets(guards << 1) {
        return None;
    }
    // With these cells left and its turn to move, the waiting side has to play beneath a guard.
    let score = |guards: Bits<W>| {
        let left = (board.cells() - board.beneath(guards >> 1)).len() as i32;
        win_leaving(left - 2 - (node.empty_count + left + 1) % 2)
    };
    let (mut bound, taken) = (score(guards), node.filled() | node.playable(board));
    for line in lines.iter().map(|number| board.line(number).cells) {
        if bound >= beta {
            return None;
        }
        if !line.meets(guards) {
            let choices = line - taken - (guards << 1) - (guards >> 1);
            // No guard is cheaper than the highest, unless a column has a guard beneath it already.
            let free = choices - board.beneath(guards);
            let cell = if free.is_empty() { board.highest(choices)? } else { free.lowest() };
            guards |= Bits::single(cell);
            bound = score(guards);
        }
    }
    // A move two cells beneath a guard is not answered on top, so the mover can add two stones to those beneath.
    let unanswered = node.playable(board) & guards >> 2;
    let vertical = board.lines_in(taken | unanswered << 1) - board.across_columns();
    (bound < beta && !vertical.meets(node.open[MOVER])).then(|| {
        let unguarded = board.lines_in(board.cells() - guards) & board.across_columns();
        Bound { score: bound, zone: Zone { open: Bits::EMPTY, closed: unguarded | vertical } }
    })
}
