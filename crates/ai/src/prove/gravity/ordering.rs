//! Which move to try first. Nothing here bears on a proof's truth, and everything on its size.
//!
//! A move's merit is a weighted count of what it does to threats and lines. Under the follow-up strategy each side
//! gets every second row, its *own rows*, so threats and lines count apart by whether they lie on those.

use super::bound::Score;
use super::shortcuts::Board;
use crate::board::gravity::{MOVER, Node, WAITER};
use crate::support::Bits;

const FEATURES: usize = 28;

/// By whether the mover owns the top row, and by whether it needs a win. They were fitted by stochastic approximation
/// (SPSA) to the nodes of this prover's own searches, in random Connect Four positions of 10 to 22 stones.
#[rustfmt::skip]
const WEIGHTS: [[i32; FEATURES]; 4] = [
    [214, 120, 11, 4, 176, -305, -107, 286, 142, -21, -96, 120, -24, -11, 36, 31, 10, 29, 24, 22, -33, -7, 10, -7, -53, 11, -5, 48],
    [115, 100, 66, -6, 116, -202, -125, 282, 26, 29, -113, 118, -14, -6, 54, 30, 23, 31, -11, 5, -13, 26, -15, 7, -62, 2, -13, 57],
    [133, 81, 36, 152, 22, -178, -211, 322, 238, 56, -79, 127, -2, -5, 31, 13, 24, 52, 39, 28, -21, -8, 7, -5, -42, -3, -6, 33],
    [96, -30, -8, 165, 202, -368, -152, 266, 53, 32, 54, 150, 4, 7, 36, 23, 15, 43, 23, 11, -19, 16, 20, 6, -46, 20, 16, 50],
];

/// Where a move leads once the forced moves after it are played.
#[derive(Clone, Copy, Default)]
pub(super) struct Sequel {
    pub(super) forced: i32,
    /// The safe moves that there are then.
    pub(super) replies: u32,
    /// Whether the table has proofs at those heights, for the mover and for the other side.
    pub(super) has_proofs: [bool; 2],
}

/// What the moves of one node have in common.
pub(super) struct Ordering<'a, const W: usize, const L: usize> {
    board: &'a Board<W, L>,
    node: &'a Node<W, L>,
    weights: &'static [i32; FEATURES],
    playable: Bits<W>,
    own_rows: Bits<W>,
    /// The cells that the waiting side's threats on its own rows do not cut off.
    reach: Bits<W>,
    /// Each side's open lines across columns, those that it gets by following up, and those with two stones or more.
    open: [Bits<L>; 2],
    on_own_rows: [Bits<L>; 2],
    advanced: [Bits<L>; 2],
    started: Bits<L>,
}

impl<'a, const W: usize, const L: usize> Ordering<'a, W, L> {
    #[inline(always)]
    pub(super) fn new(board: &'a Board<W, L>, node: &'a Node<W, L>, beta: Score) -> Self {
        let (filled, playable, owns_top) =
            (node.filled(), node.playable(board), node.empty_count % 2 == 1);
        let own_rows =
            if owns_top { board.upper_cells() } else { board.cells() - board.upper_cells() };
        let open = node.open.map(|lines| lines & board.across_columns());
        let with = |cells| board.lines_in(filled | playable | cells);
        let with_two = board.lines_with_two(filled);
        Self {
            board,
            node,
            weights: &WEIGHTS[2 * usize::from(owns_top) + usize::from(beta > 0)],
            playable,
            own_rows,
            reach: board.beneath(node.threats[WAITER] - own_rows),
            open,
            on_own_rows: [
                open[MOVER] & with(own_rows),
                open[WAITER] & with(board.cells() - own_rows),
            ],
            advanced: open.map(|lines| lines & with_two),
            started: Bits::ALL - board.lines_in(board.cells() - filled),
        }
    }

    /// Higher is tried first. After the move on `cell` the mover has `threats`.
    #[inline(always)]
    pub(super) fn merit(&self, cell: usize, threats: Bits<W>, sequel: Sequel) -> i32 {
        let Sequel { forced, replies, has_proofs } = sequel;
        let Self { board, node, own_rows, open, on_own_rows, advanced, .. } = *self;
        let (stone, above) = (Bits::single(cell), Bits::single(cell + 1));
        let (lines, lines_above) = (board.through(cell), board.through(cell + 1));
        let playable = (self.playable - stone) | above;
        let made = threats - node.threats[MOVER] - playable;
        let useful = (made & self.reach) - (node.threats[WAITER] << 1);
        let (count, count_lines) =
            (|set: Bits<W>| set.len() as i32, |set: Bits<L>| set.len() as i32);
        let features: [i32; FEATURES] = [
            count(useful & own_rows),
            count(useful - own_rows),
            count(made - useful),
            count(useful & playable << 1),
            count(useful & (threats << 1 | threats >> 1)),
            count(above & node.threats[MOVER] & own_rows),
            count((above & node.threats[MOVER]) - own_rows),
            i32::from(forced == 1),
            i32::from(forced > 1),
            count(stone & own_rows),
            count(above << 1 & node.threats[WAITER]),
            count(above << 1 & threats),
            (2 * board.column_of(cell) + 1).abs_diff(board.width()) as i32 / 2,
            count_lines(lines & open[MOVER]),
            count_lines(lines & open[MOVER] & self.started),
            count_lines(lines & on_own_rows[MOVER]),
            count_lines(lines & open[WAITER]),
            count_lines(lines & advanced[WAITER]),
            count_lines(lines & on_own_rows[WAITER]),
            count_lines(lines_above & (open[MOVER] | open[WAITER])),
            count_lines(lines_above & advanced[MOVER]),
            count_lines(lines_above & advanced[WAITER]),
            count_lines(lines_above & on_own_rows[WAITER]),
            count_lines(lines_above & on_own_rows[MOVER]),
            replies as i32,
            i32::from(has_proofs[0]),
            i32::from(has_proofs[1]),
            count_lines(lines & (node.open[MOVER] - open[MOVER]) & self.started),
        ];
        features.iter().zip(self.weights).map(|(feature, weight)| feature * weight).sum()
    }
}
