//! The root search for analysis: exact scores and lines for several moves.

use mnk_rules::Cell;

use super::node::Node;
use super::pruning::{Depth, Initiative};
use super::root::{Root, RootMove};
use super::search::Searcher;
use crate::board::patterns::{Square, SquareSet};
use crate::engine::{Estimate, Selection, score};
use crate::support::{Result, insertion_sort};

/// The policy knows the best move, and may think nothing of a second way to win. No threat lies further behind than this.
const GAP_OF_A_THREAT: f32 = 3.0;

/// Where the table has no next move for a line, a search of this depth finds one.
const FILLING_DEPTH: u32 = 4;

/// A line is filled up to the search's depth, and at least so far. One that seems decided is followed to the second.
const LEAST_LINE: usize = 4;
const LONGEST_LINE: usize = 60;

impl Searcher<'_> {
    /// The root of a search for `selection`, unless none of its moves is worth a search.
    pub(super) fn selected_root(&mut self, selection: Selection) -> Option<Root> {
        let mut moves: SquareSet = selection.moves.iter().copied().map(Square::from).collect();
        if !selection.scores_all {
            let empty = *self.worker.board.empty();
            moves &= self.sensible_moves(&empty, true);
        }
        let mut root = (!moves.is_empty()).then(|| self.root(&moves))?;
        let board = &self.worker.board;
        for threat in root.moves.iter_mut().filter(|it| board.makes_threat(it.square)) {
            threat.logit_gap = threat.logit_gap.min(GAP_OF_A_THREAT);
        }
        Some(root)
    }

    /// Searches one ply deeper, and returns how many of the root's first moves then have exact scores.
    pub(super) fn deepen_selection(
        &mut self,
        root: &mut Root,
        selection: Selection,
    ) -> Result<usize> {
        let moves = root.moves.len();
        let exact = if selection.scores_all { moves } else { selection.lines.min(moves) };
        if selection.scores_all {
            self.score_each(root)?;
        } else {
            self.score_best(root, exact)?;
        }
        insertion_sort(&mut root.moves[..exact], |candidate| -candidate.score);
        root.depth += 1;
        Ok(exact)
    }

    fn score_each(&mut self, root: &mut Root) -> Result<()> {
        let depth = root.depth as Depth;
        let node = Node::root(-score::INFINITE, score::INFINITE, depth);
        // Starting from the other end, a helper meets the leader halfway.
        if self.thread > 0 {
            root.moves.reverse();
        }
        for candidate in &mut root.moves {
            candidate.score = match self.score_of_finishing(candidate.square) {
                Some(score) => score,
                None => self.search_move(candidate.square, node.child(depth, Initiative::Calm))?,
            };
        }
        Ok(())
    }

    /// Multi-PV: each of `count` searches finds the best of the moves that those before it have left.
    fn score_best(&mut self, root: &mut Root, count: usize) -> Result<()> {
        (0..count).try_for_each(|rank| {
            let mut rest = Root { moves: root.moves.split_off(rank), depth: root.depth };
            let result = self.deepen(&mut rest);
            root.moves.append(&mut rest.moves);
            result
        })
    }

    /// The score and line of each of the first `exact` moves. Only the first `lines` are worth filling.
    pub(super) fn estimates(&mut self, root: &Root, exact: usize, lines: usize) -> Vec<Estimate> {
        let estimate = |(rank, &RootMove { square, score, .. }): (usize, &RootMove)| {
            let length = match score::is_decisive(score) {
                _ if rank >= lines => 0,
                true => LONGEST_LINE,
                false => LEAST_LINE.max(root.depth as usize),
            };
            Estimate { score, depth: root.depth, pv: self.filled_line(square, length) }
        };
        root.moves[..exact].iter().enumerate().map(estimate).collect()
    }

    /// The principal variation after `first`, continued by shallow searches while it is shorter than `length`.
    fn filled_line(&mut self, first: Square, length: usize) -> Vec<Cell> {
        let mut has_searched = false;
        let line = self.line_from(first, |searcher, plies| {
            let empty = *searcher.worker.board.empty();
            if plies >= length || empty.is_empty() {
                return None;
            }
            has_searched = true;
            searcher.worker.evaluator.load(&searcher.worker.board, searcher.network);
            let moves = searcher.sensible_moves(&empty, true);
            let mut root = searcher.root(&moves);
            (0..FILLING_DEPTH).try_for_each(|_| searcher.deepen(&mut root)).ok()?;
            Some(root.best().square)
        });
        if has_searched {
            self.worker.evaluator.load(&self.worker.board, self.network);
        }
        line
    }
}
