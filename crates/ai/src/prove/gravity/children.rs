//! Where a move leads, and what the rules and whole strategies say of it without a search.

use super::board::Board;
use super::bound::{Bound, Score, Zone, win_leaving};
use super::shortcuts::Shortcuts;
use crate::board::gravity::{Node, WAITER};
use crate::support::Bits;

/// The node that is reached once all forced moves are played.
pub(super) struct Quiet<const W: usize, const L: usize> {
    pub(super) node: Node<W, L>,
    /// The score that its mover needs.
    pub(super) beta: Score,
    /// The side that made the first move, as an index of the node's pairs.
    pub(super) owner: usize,
    /// The safe ones: two or more, unless the game is settled.
    pub(super) moves: Bits<W>,
}

impl<const W: usize, const L: usize> Board<W, L> {
    /// Where the move on `cell` leads. Gives a bound too if the game ends on the way.
    #[inline(always)]
    pub(super) fn quiet(
        &self,
        node: &Node<W, L>,
        cell: usize,
        beta: Score,
    ) -> (Quiet<W, L>, Option<Bound<L>>) {
        self.quiet_from(node.after(self, cell), 1 - beta)
    }

    /// Where the forced moves from `node` lead, whose waiting side is the owner.
    #[inline(always)]
    fn quiet_from(&self, mut node: Node<W, L>, mut beta: Score) -> (Quiet<W, L>, Option<Bound<L>>) {
        let mut owner = WAITER;
        loop {
            let moves = node.safe_moves(self);
            let ending = self.end_of_game(&node, moves, beta);
            if ending.is_some() || moves.has_two() {
                return (Quiet { node, beta, owner, moves }, ending);
            }
            (node, beta, owner) = (node.after(self, moves.lowest()), 1 - beta, 1 - owner);
        }
    }

    /// Like [`quiet_from`](Self::quiet_from), with the bound of a whole strategy too. Outside the depth-first search, a call
    /// costs less than compiling all this again.
    #[inline(never)]
    pub(super) fn settle(&self, node: Node<W, L>, beta: Score) -> (Quiet<W, L>, Option<Bound<L>>) {
        let (quiet, ending) = self.quiet_from(node, beta);
        let bound = ending.or_else(|| self.strategy(&quiet.node, quiet.beta));
        (quiet, bound)
    }

    /// The bound of a node whose game ends with the next moves, or too late for the mover to score `beta`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn end_of_game(
        &self,
        node: &Node<W, L>,
        safe_moves: Bits<W>,
        beta: Score,
    ) -> Option<Bound<L>> {
        // With forced moves, no move that is searched leaves the other side a win.
        if !self.may(Shortcuts::FORCED_MOVES) && !node.winning_moves(self).is_empty() {
            Some(Bound::proved(win_leaving(node.empty_count - 1), Zone::default()))
        } else if safe_moves.is_empty() {
            Some(self.unsafe_moves(node))
        } else if node.best_score(self) < beta {
            Some(Bound::proved(node.best_score(self), self.zone_of_no_win(node)))
        } else {
            None
        }
    }

    /// The bound from the moves that are not safe.
    #[inline(always)]
    pub(super) fn unsafe_moves(&self, node: &Node<W, L>) -> Bound<L> {
        Bound::proved(node.worst_score(self), self.zone_of_unsafe_moves(node))
    }

    /// A bound below `beta` from a whole strategy of the waiting side, where the mover has a choice of safe moves.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn strategy(&self, node: &Node<W, L>, beta: Score) -> Option<Bound<L>> {
        if self.may(Shortcuts::FOLLOW_UP)
            && let Some(bound) = self.follow_up_bound(node, beta)
        {
            return Some(bound);
        }
        if self.may(Shortcuts::VERTICAL_PAIRS) {
            self.vertical_pairs_bound(node, beta)
        } else {
            None
        }
    }

    /// The bound of a node whose only safe move, on `cell`, leads to `next`.
    #[inline(always)]
    pub(super) fn before_forced_move(
        &self,
        node: &Node<W, L>,
        cell: usize,
        beta: Score,
        next: Bound<L>,
    ) -> Bound<L> {
        let bound = next.before(self, cell, beta);
        if bound.score >= beta { bound } else { bound.or(self.unsafe_moves(node)) }
    }

    /// The bound for the move on `cell`, if forced moves then lead to a node with this many empty cells and this bound.
    pub(super) fn before_forced_line(
        &self,
        node: &Node<W, L>,
        cell: usize,
        beta: Score,
        end @ (empty_count, bound): (i32, Bound<L>),
    ) -> Bound<L> {
        if node.empty_count - 1 == empty_count {
            return bound.before(self, cell, beta);
        }
        let next = node.after(self, cell);
        let reply = self.before_forced_line(&next, next.safe_moves(self).lowest(), 1 - beta, end);
        let reply = if reply.score > -beta { reply } else { reply.or(self.unsafe_moves(&next)) };
        reply.before(self, cell, beta)
    }
}
