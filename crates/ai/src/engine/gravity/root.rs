//! Iterative deepening at the root, where a level's errors are made.

use std::cmp::Reverse;

use fastrand::Rng;
use mnk_rules::Cell;

use super::search::{Searcher, Window};
use crate::board::gravity::{MOVER, Node};
use crate::engine::{Estimate, Score, Skill, score};
use crate::support::{Result, insertion_sort};

/// To a level that does not search, each open line through a cell makes it look this much better.
const LOOKS_OF_A_LINE: Score = 150;

/// The rounds that are searched for the sake of the score, when there is only one move.
const ROUNDS_WITHOUT_CHOICE: u32 = 8;

#[derive(Clone, Copy)]
struct RootMove {
    cell: usize,
    /// Added to the score when moves are compared.
    noise: Score,
}

pub(super) struct Root<const W: usize, const L: usize> {
    node: Node<W, L>,
    /// The best first.
    moves: Vec<RootMove>,
    /// The score of the best move.
    score: Score,
    /// The deepest finished iteration.
    pub(super) depth: u32,
}

impl<const W: usize, const L: usize> Root<W, L> {
    /// The moves that a player of `skill` considers, in the order of their looks.
    pub(super) fn new(
        searcher: &Searcher<W, L>,
        node: Node<W, L>,
        skill: Skill,
        seed: u64,
    ) -> Self {
        let (board, mut rng) = (searcher.board, Rng::with_seed(seed));
        let overlooks = !skill.blocks && board.line_wins() && node.winning_moves(board).is_empty();
        let cells = if overlooks { node.playable(board) } else { node.sensible_moves(board) };
        let root_move = |cell| RootMove { cell, noise: rng.i32(0..=skill.noise) };
        let mut moves: Vec<RootMove> = cells.iter().map(root_move).collect();
        insertion_sort(&mut moves, |it| {
            Reverse(LOOKS_OF_A_LINE * searcher.looks(&node, it.cell) + it.noise)
        });
        Self { node, moves, score: score::DRAW, depth: 0 }
    }

    /// Whether more depth would not change the move. A win or a loss is trusted once reductions can no longer hide a
    /// better one.
    pub(super) fn is_settled(&self) -> bool {
        self.score.abs() >= score::win_in(self.depth as usize / 2)
            || self.moves.len() == 1 && self.depth >= ROUNDS_WITHOUT_CHOICE
    }

    /// Searches one ply deeper. When interrupted, it still has the best move found so far in front.
    pub(super) fn deepen(&mut self, searcher: &mut Searcher<W, L>) -> Result<()> {
        let mut best = -score::INFINITE;
        for place in 0..self.moves.len() {
            let RootMove { cell, noise } = self.moves[place];
            let window = Window { alpha: score::shift(best, -noise), ..Window::WHOLE };
            let score = searcher.root_move(&self.node, cell, window, self.depth + 1)?;
            if score > window.alpha {
                (best, self.score) = (score::shift(score, noise), score);
                self.moves[..=place].rotate_right(1);
            }
        }
        self.depth += 1;
        Ok(())
    }

    /// The best move, and the line that the search expects after it.
    pub(super) fn estimate(&self, searcher: &Searcher<W, L>) -> Estimate {
        let pv = searcher.principal_variation(self.node, self.moves[0].cell);
        Estimate { score: self.score, depth: self.depth, pv }
    }
}

impl<const W: usize, const L: usize> Searcher<'_, W, L> {
    /// The exact score and the line of each of `moves`, `depth` plies deep.
    pub(super) fn score_each(
        &mut self,
        node: &Node<W, L>,
        moves: &[Cell],
        depth: u32,
    ) -> Result<Vec<Estimate>> {
        let board = self.board;
        let estimate = |cell| {
            let score = self.root_move(node, cell, Window::WHOLE, depth)?;
            Ok(Estimate { score, depth, pv: self.principal_variation(*node, cell) })
        };
        let selected = node.playable(board).iter().filter(|&it| moves.contains(&board.cell(it)));
        selected.map(estimate).collect()
    }

    fn principal_variation(&self, mut node: Node<W, L>, first: usize) -> Vec<Cell> {
        let (mut next, mut pv) = (Some(first), Vec::new());
        while let Some(cell) = next {
            pv.push(self.board.cell(cell));
            if node.threats[MOVER].contains(cell) {
                break;
            }
            node = node.after(self.board, cell);
            next = self.expected_move(&node);
        }
        pv
    }
}
