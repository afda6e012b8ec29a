//! Which move to try first. Nothing here bears on a proof's truth, and everything on its size.
//!
//! A move's merit is a weighted count of what it does to threats and lines. Under the follow-up strategy each side
//! gets every second row, its *own rows*, so threats and lines count apart by whether they lie on those.

use super::board::Board;
use super::node::{MOVER, Node, Score, WAITER};
use crate::bits::Bits;

pub(super) const FEATURES: usize = 24;

/// By whether the mover owns the top row, and by whether it needs a win.
pub(super) type Weights = [[i32; FEATURES]; 4];

#[rustfmt::skip]
pub(super) const WEIGHTS: Weights = [
    [178, 123, 50, 15, 44, -120, 91, 215, 107, -24, -136, 38, -9, -16, 23, 31, 9, 17, 23, 16, -53, 4, 6, -9],
    [159, 53, 75, 146, 77, -74, -19, 269, -23, 16, 6, 46, -6, 7, 17, 39, 15, 24, -3, 7, -9, 1, -21, 13],
    [66, 73, -70, 62, 60, -219, -134, 230, 122, 65, -100, 146, -17, 16, 6, -10, 2, 38, 26, 16, 13, -6, -7, 0],
    [151, 18, -43, 83, 222, -341, -285, 206, 114, 28, 14, 230, 3, 19, 32, 24, 10, 26, -21, 14, -20, 21, -26, 4],
];

/// What the moves of one node have in common.
pub(super) struct Ordering<'a, const W: usize, const L: usize> {
    board: &'a Board<W, L>,
    node: &'a Node<W, L>,
    weights: &'a [i32; FEATURES],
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
    pub(super) fn new(
        board: &'a Board<W, L>,
        node: &'a Node<W, L>,
        beta: Score,
        weights: &'a Weights,
    ) -> Self {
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
            weights: &weights[2 * usize::from(owns_top) + usize::from(beta > 0)],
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

    /// Higher is tried first. After the move on `cell` the mover has `threats`, and `forced` moves follow by force.
    #[inline(always)]
    pub(super) fn merit(&self, cell: usize, threats: Bits<W>, forced: i32) -> i32 {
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
        ];
        features.iter().zip(self.weights).map(|(feature, weight)| feature * weight).sum()
    }
}
