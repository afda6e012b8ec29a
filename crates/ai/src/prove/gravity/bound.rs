//! A bound on a node's score, with the lines that its proof relies on.
//!
//! Once the heights of the columns are given, the rest of a game depends only on which lines are open to each side.
//! Where a line wins, a side is no worse off with more open lines of its own and fewer of the opponent's: it can play
//! as before. So a proof that one side, its *winner*, reaches a score also holds in every position of the same heights
//! in which the lines that the winner used are open, and the lines that would have beaten it are closed. Those two
//! sets are the proof's *relevance zone*. This is partition search, as in double-dummy bridge.

use super::board::Board;
use super::shortcuts::Shortcuts;
use crate::board::gravity::{MOVER, Node, WAITER};
use crate::support::Bits;

/// For the side to move: 0 is a draw, and a win counts 1 on the board's last two cells and 1 more for every two cells
/// sooner. A loss is the negative of the winner's score. A score does not depend on where the search began.
pub(super) type Score = i32;

/// The score of a win that leaves `empty` cells empty. Less than none means that the board is full first.
#[inline(always)]
pub(super) fn win_leaving(empty: i32) -> Score {
    ((empty + 2) >> 1).max(0)
}

impl<const W: usize, const L: usize> Node<W, L> {
    /// The mover's score if it has no safe move, which is 0 on a full board.
    #[inline(always)]
    pub(super) fn worst_score(&self, board: &Board<W, L>) -> Score {
        -win_leaving(self.empty_count - if board.line_wins() { 2 } else { 1 })
    }

    /// The most that the mover can score if it has no winning move.
    #[inline(always)]
    pub(super) fn best_score(&self, board: &Board<W, L>) -> Score {
        match board.line_wins() {
            true => win_leaving(self.empty_count - 3),
            // It wins only by a line of the other side.
            false if self.open[WAITER].is_empty() => 0,
            false => win_leaving(self.empty_count - 2),
        }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Zone<const L: usize> {
    /// Lines that have to be open to the winner.
    pub(super) open: Bits<L>,
    /// Lines that have to be closed to the loser.
    pub(super) closed: Bits<L>,
}

impl<const L: usize> Zone<L> {
    #[inline(always)]
    pub(super) fn union(self, other: Self) -> Self {
        Self { open: self.open | other.open, closed: self.closed | other.closed }
    }
}

impl<const W: usize, const L: usize> Board<W, L> {
    /// The zone that fits any proof of `node`: all lines that are open to `winner`, and all that are closed to the
    /// other side. A node lies in a stored zone if its own whole zone contains that one.
    #[inline(always)]
    pub(super) fn whole_zone(&self, node: &Node<W, L>, winner: usize) -> Zone<L> {
        // Where a line loses, open lines are a burden, and the two sides change places.
        let favoured = if self.line_wins() { winner } else { 1 - winner };
        Zone { open: node.open[favoured], closed: Bits::ALL - node.open[1 - favoured] }
    }

    /// A bound of `node` as it is stored: with the score of its winner, and a zone that can be relied on.
    #[inline(always)]
    pub(super) fn to_store(&self, bound: Bound<L>, node: &Node<W, L>, beta: Score) -> Bound<L> {
        let winner = bound.winner(beta);
        let zone =
            if self.may(Shortcuts::ZONES) { bound.zone } else { self.whole_zone(node, winner) };
        Bound { score: if winner == MOVER { bound.score } else { -bound.score }, zone, ..bound }
    }

    /// The `stored` bound of `winner`, if it settles `beta` at a node of the same heights with this `whole` zone.
    #[inline(always)]
    pub(super) fn apply_stored(
        &self,
        stored: Bound<L>,
        whole: Zone<L>,
        beta: Score,
        winner: usize,
    ) -> Option<Bound<L>> {
        let Bound { score, zone, .. } = stored;
        let outside = (zone.open - whole.open) | (zone.closed - whole.closed);
        let is_same = || (zone.open, zone.closed) == (whole.open, whole.closed);
        let applies = outside.is_empty()
            && score >= if winner == MOVER { beta } else { 1 - beta }
            && (self.may(Shortcuts::DOMINANCE) || is_same());
        applies.then_some(Bound { score: if winner == MOVER { score } else { -score }, ..stored })
    }

    /// Why the mover does not win at once: the lines that lack only a playable cell are closed.
    #[inline(always)]
    pub(super) fn zone_of_no_win(&self, node: &Node<W, L>) -> Zone<L> {
        let playable = node.playable(self);
        let closed = self.lines_in(node.filled() | playable) - self.lines_with_two(playable);
        Zone { open: Bits::EMPTY, closed }
    }

    /// Why the mover neither wins at once nor can make a move that is not [safe](Node::safe_moves).
    #[inline(always)]
    pub(super) fn zone_of_unsafe_moves(&self, node: &Node<W, L>) -> Zone<L> {
        let (playable, threats) = (node.playable(self), node.threats[WAITER]);
        let blocks = playable & threats;
        let moves = if blocks.is_empty() { playable } else { blocks };
        let open = self.threat_lines(node, blocks | moves << 1 & threats);
        Zone { open, ..self.zone_of_no_win(node) }
    }

    /// For each of some threats of the waiting side, one line that it completes.
    #[inline(always)]
    pub(super) fn threat_lines(&self, node: &Node<W, L>, threats: Bits<W>) -> Bits<L> {
        let mut lines = Bits::EMPTY;
        for cell in threats.only_if(self.may(Shortcuts::ZONES)).iter() {
            let others = self.touching(self.cells() - node.filled() - Bits::single(cell));
            lines |= Bits::single(((node.open[WAITER] & self.through(cell)) - others).lowest());
        }
        lines
    }
}

/// The answer to "does the mover score `beta` or more?". A score of at least `beta` is a lower bound, and its winner is
/// the mover. Any other is an upper bound, and its winner is the waiting side.
#[derive(Clone, Copy)]
pub(super) struct Bound<const L: usize> {
    pub(super) score: Score,
    /// Without [`Shortcuts::ZONES`] this means nothing.
    pub(super) zone: Zone<L>,
    /// Whether a [scout](super::scout) has left moves out, so that this proves nothing.
    pub(super) is_guess: bool,
}

impl<const L: usize> Bound<L> {
    #[inline(always)]
    pub(super) fn proved(score: Score, zone: Zone<L>) -> Self {
        Self { score, zone, is_guess: false }
    }

    /// The winner, as an index of a node's pairs.
    #[inline(always)]
    pub(super) fn winner(&self, beta: Score) -> usize {
        if self.score >= beta { MOVER } else { WAITER }
    }

    /// The bound before the move on `cell`, where `beta` was asked for. A winner's move closes lines by itself.
    #[inline(always)]
    pub(super) fn before<const W: usize>(
        self,
        board: &Board<W, L>,
        cell: usize,
        beta: Score,
    ) -> Self {
        let closed = self.zone.closed - board.through(cell).only_if(-self.score >= beta);
        Self { score: -self.score, zone: Zone { closed, ..self.zone }, ..self }
    }

    /// The upper bound of a mover that fails both ways.
    #[inline(always)]
    pub(super) fn or(self, other: Self) -> Self {
        Self {
            score: self.score.max(other.score),
            zone: self.zone.union(other.zone),
            is_guess: self.is_guess | other.is_guess,
        }
    }
}
