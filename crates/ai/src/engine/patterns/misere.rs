//! The search under misère, where a line loses. The game is a race to keep cells that are safe to play.

use mnk_rules::Player;

use super::node::Node;
use super::pruning::{Initiative, NodeType};
use super::search::{MAX_PLY, Searcher};
use crate::board::patterns::{Board, Pattern, Square, SquareSet};
use crate::engine::{Bound, Entry, Score, score};
use crate::support::Result;

/// The moves tried at a node, once one has been found that does not lose.
const BREADTH: usize = 10;

impl Board {
    /// The moves that do not finish a line.
    pub(super) fn safe_moves(&self) -> SquareSet {
        let mut safe = *self.empty();
        self.fives(self.side()).for_each(|five| safe.set(five, false));
        safe
    }

    /// How near a square is to being closed to `side`, from 0 to about 100.
    #[inline(always)]
    fn danger(&self, square: Square, side: Player) -> Score {
        let danger = |pattern| match pattern {
            Pattern::Five => 64,
            Pattern::OpenFour => 24,
            Pattern::Four => 16,
            _ if pattern >= Pattern::Three => 6,
            _ if pattern >= Pattern::Faint => 2,
            _ => Score::from(pattern != Pattern::Dead),
        };
        self.patterns(square, side).map(danger).iter().sum::<Score>().min(96)
    }

    /// What a move costs: it closes the mover's cells nearby, and takes away one that was a danger to the opponent.
    pub(super) fn move_cost(&self, square: Square) -> Score {
        self.danger(square, self.side()) + self.danger(square, self.side().opponent())
    }

    fn evaluate_misere(&self) -> Score {
        let lead =
            |square| self.danger(square, self.side().opponent()) - self.danger(square, self.side());
        self.empty().iter().map(lead).sum::<Score>().clamp(-score::MOST_LIKELY, score::MOST_LIKELY)
    }
}

impl Searcher<'_> {
    pub(super) fn search_misere(&mut self, mut node: Node) -> Result<Score> {
        self.count_node()?;
        let board = &self.worker.board;
        let (safe, key) = (board.safe_moves(), board.key());
        if safe.is_empty() {
            let is_full = board.empty().is_empty();
            return Ok(if is_full { score::DRAW } else { score::loss_in(node.ply + 1) });
        }
        if node.depth <= 0.0 || node.ply >= MAX_PLY {
            return Ok(board.evaluate_misere());
        }
        let known = self.table.get(key, node.ply);
        if let Some(entry) = known.filter(|entry| {
            entry.cuts_off(node) && (entry.score >= node.beta || entry.score <= node.alpha)
        }) {
            return Ok(entry.score);
        }
        let tt_move = known.and_then(|entry| entry.best);
        let mut moves: Vec<Square> = safe.iter().collect();
        moves.sort_by_cached_key(|&square| (Some(square) != tt_move, board.move_cost(square)));
        let mut result = Entry::before_any_move(node, -score::INFINITE);
        for (number, square) in moves.into_iter().enumerate() {
            if result.bound == Bound::Lower || number >= BREADTH && !score::is_loss(result.score) {
                break;
            }
            let child = node.child(node.depth - 1.0, Initiative::Calm);
            let score = self.search_move(square, Node { kind: NodeType::Cut, ..child })?;
            result.update(square, score, &mut node);
        }
        self.table.put(key, node.ply, result);
        Ok(result.score)
    }
}
