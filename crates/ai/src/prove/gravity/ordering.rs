//! What to try at a node, and in which order. Nothing here bears on a proof's truth, and everything on its size.
//!
//! A move's merit is a weighted count of what it does to threats and lines, and so is that of [peeling](super::peel) a
//! column off. Under the follow-up strategy each side gets every second row, its *own rows*, so threats and lines count
//! apart by whether they lie on those.

use super::board::Board;
use super::bound::Score;
use super::children::Quiet;
use super::history::{Approach, History, Key};
use super::plan::{Plan, Ranking};
use super::weights::{COLUMN_FEATURES, Class, MOVE_FEATURES, NODE_FEATURES, Weights};
use crate::board::gravity::{MOVER, Node, WAITER};
use crate::support::Bits;

/// Features are scaled so that a step in any weight matters about as much. These are for a line, and for a rarer thing.
const LINE: i32 = 4;
const RARE: i32 = 16;

/// What the tries of one node have in common.
pub(super) struct Ordering<'a, const W: usize, const L: usize> {
    board: &'a Board<W, L>,
    node: &'a Node<W, L>,
    beta: Score,
    weights: &'a Class,
    history: &'a History<L>,
    approach: Approach,
    playable: Bits<W>,
    own_rows: Bits<W>,
    /// The cells that the waiting side's threats on its own rows do not cut off.
    reach: Bits<W>,
    /// Each side's open lines across columns, those that it gets by following up, and those with two stones or more.
    open: [Bits<L>; 2],
    on_own_rows: [Bits<L>; 2],
    advanced: [Bits<L>; 2],
    started: Bits<L>,
    /// Each side's open lines that it has lately won by.
    winning: [Bits<L>; 2],
    /// The mover's open lines that the waiting side has lately had to close.
    feared: Bits<L>,
}

impl<'a, const W: usize, const L: usize> Ordering<'a, W, L> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn new(
        board: &'a Board<W, L>,
        node: &'a Node<W, L>,
        beta: Score,
        weights: &'a Weights,
        history: &'a History<L>,
        approach: Approach,
    ) -> Self {
        let (filled, playable, owns_top) =
            (node.filled(), node.playable(board), node.empty_count % 2 == 1);
        let own_rows =
            if owns_top { board.upper_cells() } else { board.cells() - board.upper_cells() };
        let open = node.open.map(|lines| lines & board.across_columns());
        let (later, with_two) = (board.cells() - filled - playable, board.lines_with_two(filled));
        let zone = |side| history.zone(node.empty_count, side);
        Self {
            board,
            node,
            beta,
            weights: &weights.classes[2 * usize::from(owns_top) + usize::from(beta > 0)],
            history,
            approach,
            playable,
            own_rows,
            reach: board.beneath(node.threats[WAITER] - own_rows),
            open,
            on_own_rows: [
                open[MOVER] - board.touching(later - own_rows),
                open[WAITER] - board.touching(later & own_rows),
            ],
            advanced: open.map(|lines| lines & with_two),
            started: board.touching(filled),
            winning: [MOVER, WAITER].map(|side| node.open[side] & zone(side).open),
            feared: node.open[MOVER] & zone(WAITER).closed,
        }
    }

    /// Higher is tried first. `has_proofs` tells whether the table has any for the mover at the heights that the move leads to.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn merit(&self, cell: usize, quiet: &Quiet<W, L>, has_proofs: bool) -> i32 {
        let Self { board, node, own_rows, open, on_own_rows, advanced, .. } = *self;
        let stone = Bits::single(cell);
        let (above, forced) = (stone << 1, node.empty_count - 1 - quiet.node.empty_count);
        let (lines, lines_above) = (board.through(cell), board.through(cell + 1));
        let (playable, threats) =
            ((self.playable - stone) | above, quiet.node.threats[quiet.owner]);
        let made = threats - node.threats[MOVER] - playable;
        let useful = (made & self.reach) - (node.threats[WAITER] << 1);
        let features: [i32; MOVE_FEATURES] = [
            count(useful & own_rows),
            count(useful - own_rows),
            count(useful & playable << 1),
            count(useful & (threats << 1 | threats >> 1)),
            count(above & node.threats[MOVER] & own_rows),
            count((above & node.threats[MOVER]) - own_rows),
            RARE * i32::from(forced == 1),
            RARE * i32::from(forced > 1),
            count(stone & own_rows),
            count(above << 1 & threats),
            RARE * i32::from(cell == self.approach.uncovered),
            RARE * i32::from(has_proofs) / 2,
            self.history.of(Key::of_move(node, cell), RARE),
            LINE * self.distance_from_middle(cell),
            2 * LINE * quiet.moves.len() as i32,
            count_lines(lines & open[MOVER] & self.started),
            count_lines(lines & on_own_rows[MOVER]),
            count_lines(lines & open[WAITER]),
            count_lines(lines & advanced[WAITER]),
            count_lines(lines & on_own_rows[WAITER]),
            count_lines(lines_above & (open[MOVER] | open[WAITER])),
            count_lines(lines_above & advanced[MOVER]),
            count_lines(lines_above & advanced[WAITER]),
            2 * count_lines(lines & (node.open[MOVER] - open[MOVER]) & self.started),
            2 * count_lines(lines & self.winning[MOVER]),
            2 * count_lines(lines & self.winning[WAITER]),
        ];
        weigh(features, &self.weights.moves)
    }

    /// Ranks the peels that are expected to pay.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn rank_peels(&self, plan: &mut Plan<W>, is_scout: bool) {
        let Self { node, own_rows, on_own_rows, advanced, .. } = *self;
        let features: [i32; NODE_FEATURES] = [
            2 * RARE,
            self.approach.edge,
            RARE * i32::from(plan.has_forcing_move),
            count(node.threats[MOVER] - own_rows),
            count(node.threats[WAITER] - own_rows),
            count(node.threats[WAITER] & own_rows),
            count_lines(on_own_rows[MOVER]) / 2,
            count_lines(on_own_rows[WAITER]) / 2,
            count_lines(advanced[MOVER]) / 2,
            count_lines(advanced[WAITER]) / 2,
            2 * RARE * i32::from(plan.failure_nodes > 0),
            2 * LINE * (plan.failure_nodes / 32).max(1).ilog2().min(8) as i32,
            LINE * self.history.doublings(node.empty_count).clamp(0, 12),
            RARE * i32::from(is_scout),
        ];
        let margin = weigh(features, &self.weights.node);
        // A column is seldom a gain in itself, and weighing them all takes time.
        if margin <= 0 {
            return;
        }
        // The best two odd columns, as merits and cells.
        let mut odd = [(Ranking::LAST, 0); 2];
        for cell in (self.playable - plan.peeled).iter() {
            let merit = self.merit_of_column(cell);
            if self.board.upper_cells().contains(cell) {
                odd = [odd[0].max((merit, cell)), odd[1].max(odd[0].min((merit, cell)))];
            } else if margin + merit > 0 {
                plan.peels.push(cell, margin + merit);
            }
        }
        if odd[1].0 != Ranking::LAST && margin + odd[0].0 + odd[1].0 > 0 {
            plan.partner = odd[0].1;
            plan.peels.push(odd[1].1, margin + odd[0].0 + odd[1].0);
        }
    }

    /// How little the waiting side would miss the column of `cell`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn merit_of_column(&self, cell: usize) -> i32 {
        let Self { board, node, own_rows, open, on_own_rows, advanced, .. } = *self;
        let (rest, threats) = (board.rest_of_column(cell), node.threats[WAITER]);
        let given = rest.lines - rest.blocked(node, self.beta);
        let [by_cell, by_lines] = Key::of_peel(board, node, cell);
        let features: [i32; COLUMN_FEATURES] = [
            count(Bits::single(cell) & board.upper_cells()),
            LINE * self.distance_from_middle(cell),
            self.history.of(by_cell, RARE),
            self.history.of(by_lines, RARE),
            count((rest.cells & threats) - own_rows),
            count(rest.cells & threats & own_rows),
            count(rest.cells & node.threats[MOVER]),
            count_lines(rest.lines & on_own_rows[WAITER]),
            count_lines(rest.lines & advanced[WAITER]),
            count_lines(given & open[MOVER]),
            count_lines(given & on_own_rows[MOVER]),
            count_lines(given & advanced[MOVER]),
            2 * count_lines(rest.lines & self.winning[WAITER]),
            2 * count_lines(given & self.winning[MOVER]),
            2 * count_lines(given & self.feared),
        ];
        weigh(features, &self.weights.column)
    }

    #[inline(always)]
    fn distance_from_middle(&self, cell: usize) -> i32 {
        (2 * self.board.column_of(cell) + 1).abs_diff(self.board.width()) as i32 / 2
    }
}

#[inline(always)]
fn count<const W: usize>(cells: Bits<W>) -> i32 {
    RARE * cells.len() as i32
}

#[inline(always)]
fn count_lines<const L: usize>(lines: Bits<L>) -> i32 {
    LINE * lines.len() as i32
}

#[inline(always)]
fn weigh<const N: usize>(features: [i32; N], weights: &[i32; N]) -> i32 {
    features.iter().zip(weights).map(|(feature, weight)| feature * weight).sum()
}
