//! What is asked of a node of the search, and how results answer it.

use super::evaluator::Evaluation;
use super::pruning::{self, Adjustment, Depth, Initiative, NodeType};
use crate::board::patterns::Square;
use crate::engine::{Bound, Entry, Score, score};

/// The question put to one node: where does its score lie, against `alpha` and `beta`?
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) alpha: Score,
    pub(super) beta: Score,
    pub(super) depth: Depth,
    pub(super) ply: usize,
    pub(super) kind: NodeType,
    pub(super) initiative: Initiative,
    /// The latest evaluation on the way here, unless a forced move has followed it.
    pub(super) last_eval: Option<Score>,
}

impl Node {
    pub(super) fn root(alpha: Score, beta: Score, depth: Depth) -> Self {
        let (kind, initiative) = (NodeType::Pv, Initiative::Calm);
        Self { alpha, beta, depth, ply: 0, kind, initiative, last_eval: None }
    }

    /// The same question after a move, for the other side.
    pub(super) fn child(self, depth: Depth, initiative: Initiative) -> Self {
        let (ply, kind) = (self.ply + 1, self.kind.of_first_child());
        Self { alpha: -self.beta, beta: -self.alpha, depth, ply, kind, initiative, ..self }
    }

    /// The same after a move that stops a five.
    pub(super) fn after_block(self, depth: Depth) -> Self {
        Self { last_eval: None, ..self.child(depth, Initiative::Attacking) }
    }

    /// The same question about a score that is greater `by` so much.
    pub(super) fn shifted(self, by: Score) -> Self {
        Self { alpha: score::shift(self.alpha, by), beta: score::shift(self.beta, by), ..self }
    }

    /// Whether `guess` lies so far outside the window that no search is expected to bring it in.
    pub(super) fn is_futile(self, guess: Score, margin_scale: f32) -> bool {
        let scaled = |margin: Score| (margin as f32 * margin_scale) as Score;
        let is_ahead = guess - scaled(pruning::futility_margin(self.depth, self.initiative))
            >= self.beta
            && !score::is_loss(self.beta);
        let is_behind = guess + scaled(pruning::razor_margin(self.depth, self.initiative))
            <= self.alpha
            && !score::is_win(self.alpha);
        self.kind != NodeType::Pv && (is_ahead || is_behind)
    }

    /// How a search that adapts departs from the usual here, where the network says `eval` and the best guess is `guess`.
    pub(super) fn adjustment(self, eval: &Evaluation, guess: Score) -> Adjustment {
        let adjustment = Adjustment::for_uncertainty(eval.uncertainty);
        if self.kind == NodeType::Pv || score::is_decisive(guess) || score::is_decisive(self.beta) {
            return adjustment;
        }
        adjustment.reduced(self.beta - guess, self.last_eval.map_or(0, |last| last + eval.score))
    }

    /// The cheaper question after a move: does it beat `alpha` at all?
    pub(super) fn null_window(self, depth: Depth, initiative: Initiative) -> Self {
        Self { alpha: -self.alpha - 1, kind: NodeType::Cut, ..self.child(depth, initiative) }
    }
}

impl Entry {
    pub(super) fn before_any_move(node: Node, score: Score) -> Self {
        Self { best: None, score, bound: Bound::Upper, depth: node.depth }
    }

    /// Adds the score of one move, and raises the node's `alpha` to it.
    pub(super) fn update(&mut self, square: Square, score: Score, node: &mut Node) {
        self.score = self.score.max(score);
        if score > node.alpha {
            (node.alpha, self.best) = (score, Some(square));
            self.bound = if score >= node.beta { Bound::Lower } else { Bound::Exact };
        }
    }

    /// Whether this stored result, though too shallow, leaves no doubt about a node.
    pub(super) fn is_futile(&self, node: Node) -> bool {
        self.decides(node.beta) && node.is_futile(self.score, 1.0)
    }

    /// Whether this stored result settles a node. A win or a loss holds at any depth.
    pub(super) fn cuts_off(&self, node: Node) -> bool {
        let is_final = score::is_decisive(self.score) && self.decides(score::DRAW);
        node.kind != NodeType::Pv && (self.reaches(node) || is_final) && self.decides(node.beta)
    }

    /// Whether this stored result is all that a search would tell, even on the principal variation.
    pub(super) fn cuts_off_pv(&self, node: Node) -> bool {
        self.reaches(node)
            && match self.bound {
                Bound::Upper => self.score <= node.alpha,
                Bound::Lower => self.score >= node.beta,
                Bound::Exact => true,
            }
    }

    /// Depths are stored in quarters, rounded down.
    fn reaches(&self, node: Node) -> bool {
        self.depth + 0.25 > node.depth
    }
}
