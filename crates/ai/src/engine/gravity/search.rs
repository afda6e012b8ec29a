//! Principal variation search, with a table, late move reductions, and forced moves for free.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use arrayvec::ArrayVec;
use mnk_rules::Rules;

use super::evaluation::Weights;
use crate::board::gravity::{Bitboard, MOVER, Node, WAITER};
use crate::board::patterns::Square;
use crate::engine::{Bound, Entry, Score, Table, score};
use crate::support::{Bits, Budget, Interrupted, PerCell, Result};

const NODES_BETWEEN_POLLS: u64 = 256;

/// A move's history stays within this, and an open line through its cell counts as much as the second.
const MOST_HISTORY: i32 = 4096;
const HISTORY_OF_A_LINE: i32 = 64;

/// The scores that matter to a node: more than `alpha`, and less than `beta`.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub(super) alpha: Score,
    pub(super) beta: Score,
}

impl Window {
    pub(super) const WHOLE: Self = Self { alpha: -score::INFINITE, beta: score::INFINITE };

    fn for_opponent(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }

    /// The window that asks only whether `alpha` is beaten.
    fn null(self) -> Self {
        Self { beta: self.alpha + 1, ..self }
    }
}

/// One thread's search.
pub(super) struct Searcher<'a, const W: usize, const L: usize> {
    pub(super) board: &'a Bitboard<W, L>,
    weights: &'a Weights,
    table: &'a Table,
    budget: &'a Budget,
    /// Set when the leading thread has finished.
    done: &'a AtomicBool,
    /// How each move has fared elsewhere, for the side to move at the root and for the other.
    history: [PerCell<i32, W>; 2],
    unreported_nodes: u64,
}

impl<'a, const W: usize, const L: usize> Searcher<'a, W, L> {
    pub(super) fn new(
        board: &'a Bitboard<W, L>,
        weights: &'a Weights,
        table: &'a Table,
        budget: &'a Budget,
        done: &'a AtomicBool,
    ) -> Self {
        let history = [PerCell::filled(0), PerCell::filled(0)];
        Self { board, weights, table, budget, done, history, unreported_nodes: 0 }
    }

    /// The score of any legal move at the root, even one that ends the game or lets the opponent end it.
    pub(super) fn root_move(
        &mut self,
        node: &Node<W, L>,
        cell: usize,
        window: Window,
        depth: u32,
    ) -> Result<Score> {
        if node.threats[MOVER].contains(cell) {
            return Ok(if self.board.line_wins() { score::win_in(1) } else { score::loss_in(1) });
        }
        let next = node.after(self.board, cell);
        if !next.winning_moves(self.board).is_empty() {
            return Ok(score::loss_in(2));
        }
        let scouting = (window.alpha > -score::INFINITE).then_some(0);
        self.search_move(&next, window, depth as i32 - 1, 1, scouting)
    }

    /// The score of the move that led to `next`. With a `reduction`, a shallower search in a null window goes first,
    /// and most moves go no further.
    fn search_move(
        &mut self,
        next: &Node<W, L>,
        window: Window,
        depth: i32,
        ply: usize,
        reduction: Option<i32>,
    ) -> Result<Score> {
        if let Some(reduction) = reduction {
            let null = window.null().for_opponent();
            let mut score = -self.search(next, null, depth - reduction, ply)?;
            if score > window.alpha && reduction > 0 {
                score = -self.search(next, null, depth, ply)?;
            }
            if score <= window.alpha || score >= window.beta {
                return Ok(score);
            }
        }
        Ok(-self.search(next, window.for_opponent(), depth, ply)?)
    }

    /// The score of a node whose mover has no winning move, `ply` moves after the root.
    fn search(
        &mut self,
        node: &Node<W, L>,
        window: Window,
        depth: i32,
        ply: usize,
    ) -> Result<Score> {
        self.count_node()?;
        let (board, moves) = (self.board, node.safe_moves(self.board));
        if node.open.iter().all(Bits::is_empty) {
            return Ok(score::DRAW);
        }
        if moves.is_empty() {
            return Ok(score::loss_in(ply + 1 + usize::from(board.line_wins())));
        }
        if !moves.has_two() {
            let next = node.after(board, moves.lowest());
            return self.search_move(&next, window, depth, ply + 1, None);
        }
        if depth <= 0 {
            return Ok(self.weights.evaluate(board, node));
        }
        let (key, is_null) = (key(node), window.beta == window.alpha + 1);
        let known = self.table.get(key, ply);
        let is_enough = |it: &Entry| is_null && it.depth >= depth as f32 && it.decides(window.beta);
        if let Some(entry) = known.filter(is_enough) {
            return Ok(entry.score);
        }
        let moves = self.ordered(node, moves, known.and_then(|entry| entry.best), ply);
        let (best, score) = self.search_moves(node, &moves, window, depth, ply)?;
        let bound = match best {
            None => Bound::Upper,
            Some(_) if score >= window.beta => Bound::Lower,
            Some(_) => Bound::Exact,
        };
        let best = best.map(Square::from_index);
        self.table.put(key, ply, Entry { best, score, bound, depth: depth as f32 });
        Ok(score)
    }

    /// The best score among `moves`, with its move if it is above the window's `alpha`.
    fn search_moves(
        &mut self,
        node: &Node<W, L>,
        moves: &[usize],
        mut window: Window,
        depth: i32,
        ply: usize,
    ) -> Result<(Option<usize>, Score)> {
        let (mut best, mut best_score) = (None, -score::INFINITE);
        for (place, &cell) in moves.iter().enumerate() {
            let next = node.after(self.board, cell);
            let is_quiet = next.threats[WAITER].is_subset(node.threats[MOVER]);
            let reduction = if is_quiet { reduction(depth, place) } else { 0 };
            let reduction = (place > 0).then_some(reduction);
            let score = self.search_move(&next, window, depth - 1, ply + 1, reduction)?;
            best_score = best_score.max(score);
            if score > window.alpha {
                (best, window.alpha) = (Some(cell), score);
            }
            if score >= window.beta {
                self.note_cutoff(&moves[..=place], depth, ply);
                break;
            }
        }
        Ok((best, best_score))
    }

    /// The table's move first, and the rest by their history and their looks.
    fn ordered(
        &self,
        node: &Node<W, L>,
        moves: Bits<W>,
        first: Option<Square>,
        ply: usize,
    ) -> ArrayVec<usize, { Rules::MAX }> {
        let rank = |cell| {
            let merit = self.history[ply % 2][cell] + HISTORY_OF_A_LINE * self.looks(node, cell);
            Reverse((first == Some(Square::from_index(cell)), merit, cell))
        };
        let mut ranked: ArrayVec<_, { Rules::MAX }> = moves.iter().map(rank).collect();
        ranked.sort_unstable();
        ranked.into_iter().map(|Reverse((.., cell))| cell).collect()
    }

    /// The open lines through `cell`, which are many in the middle. Where a line loses, they are best left alone.
    pub(super) fn looks(&self, node: &Node<W, L>, cell: usize) -> i32 {
        let lines = node.open.iter().map(|&open| (open & self.board.through(cell)).len() as i32);
        if self.board.line_wins() { lines.sum() } else { -lines.sum::<i32>() }
    }

    /// The history heuristic: the last of `tried` was a cutoff, and the others were tried in vain.
    fn note_cutoff(&mut self, tried: &[usize], depth: i32, ply: usize) {
        let step = (16 * depth * depth).min(MOST_HISTORY / 4);
        for (place, &cell) in tried.iter().rev().enumerate() {
            let history = &mut self.history[ply % 2][cell];
            *history += if place == 0 { step } else { -step } - *history * step / MOST_HISTORY;
        }
    }

    /// The move that was best when `node` was searched, or any sensible one where the choice makes no difference.
    pub(super) fn expected_move(&self, node: &Node<W, L>) -> Option<usize> {
        let moves = node.sensible_moves(self.board);
        if !node.winning_moves(self.board).is_empty() || !node.safe_moves(self.board).has_two() {
            return moves.first();
        }
        let stored = self.table.get(key(node), 0)?.best?.index();
        moves.iter().find(|&cell| cell == stored)
    }

    fn count_node(&mut self) -> Result<()> {
        self.unreported_nodes += 1;
        if self.unreported_nodes < NODES_BETWEEN_POLLS / W as u64 {
            return Ok(());
        }
        self.budget.spend(std::mem::take(&mut self.unreported_nodes))?;
        if self.done.load(Relaxed) { Err(Interrupted) } else { Ok(()) }
    }
}

impl<const W: usize, const L: usize> Drop for Searcher<'_, W, L> {
    fn drop(&mut self) {
        // A finished search stands, even if its last nodes overdrew the budget.
        let _ = self.budget.spend(self.unreported_nodes);
    }
}

/// The plies taken off a quiet move that has `place` others before it. The lower levels search too little to have any.
fn reduction(depth: i32, place: usize) -> i32 {
    if depth < 3 { 0 } else { (depth.ilog2() * (place + 1).ilog2()) as i32 / 2 }
}

/// A hash of the stones, in which every bit depends on all of them.
fn key<const W: usize, const L: usize>(node: &Node<W, L>) -> u128 {
    const GOLDEN_RATIO: u128 = 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835;
    let mix = |key: u128, word| (key.rotate_left(64) ^ u128::from(word)).wrapping_mul(GOLDEN_RATIO);
    node.stones.iter().flat_map(|stones| stones.words()).chain([0_u64]).fold(1, mix)
}
