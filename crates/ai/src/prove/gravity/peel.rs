//! Peeling: the waiting side sets a column aside, by resolving to answer each move there on top of it.
//!
//! The column needs an even number of empty cells, which pair off. Two odd columns will do as well: a move on the
//! playable cell of one is answered on that of the other. What is left is a game without those columns, in which the mover
//! has all their cells already but the answers on top, and those count for neither side. If the waiting side gets its way
//! there, it does here, by meeting any other move as it would there. Its own lines are then real, and the mover never
//! has a stone that it was not given.
//!
//! That leaves one danger. If the smaller game can end in a draw on the mover's move, the waiting side has to go first
//! in the columns, and gets the lower cells instead. So where a draw is enough and the mover has the last move, the mover
//! is given both cells of each pair, and loses only the lines that hold a whole pair.
//!
//! The smaller game need not tell apart the heights of those columns, so its proof is several times smaller, and on a wide
//! board this compounds. But the waiting side may lose it and still win the real one, so a peel is tried only where the
//! [ordering](super::ordering) expects it to pay. The argument needs a line to win and an overline to count.

use super::board::{Board, RestOfColumn};
use super::bound::{Score, Zone};
use super::shortcuts::Shortcuts;
use crate::board::gravity::{MOVER, Node, WAITER};
use crate::support::Bits;

impl<const W: usize, const L: usize> RestOfColumn<W, L> {
    /// The cells that the mover is given if these are peeled off.
    #[inline(always)]
    pub(super) fn given(&self, node: &Node<W, L>, beta: Score) -> Bits<W> {
        self.cells - self.answers.only_if(!may_go_first(node, beta))
    }

    /// The mover's lines that are closed then.
    #[inline(always)]
    pub(super) fn blocked(&self, node: &Node<W, L>, beta: Score) -> Bits<L> {
        if may_go_first(node, beta) { self.paired } else { self.answered }
    }
}

/// Whether the waiting side may be left with nothing to answer, and has to go first in the columns.
#[inline(always)]
fn may_go_first<const W: usize, const L: usize>(node: &Node<W, L>, beta: Score) -> bool {
    beta > 0 && node.empty_count % 2 == 1
}

/// The game that is left when columns are peeled off. The same side is to move.
pub(super) struct Peeled<const W: usize, const L: usize> {
    pub(super) node: Node<W, L>,
    /// The mover's lines that the answers in those columns block.
    blocked: Bits<L>,
}

impl<const W: usize, const L: usize> Board<W, L> {
    /// Only who wins is asked, and not how soon. A quick win in the real game can be a slow one in the smaller game.
    #[inline(always)]
    pub(super) fn may_peel(&self, beta: Score) -> bool {
        self.may(Shortcuts::PEELING) && (0..=1).contains(&beta)
    }

    /// The playable cells of each even column and each two odd ones, if peeling is of use for `beta`.
    pub(super) fn peels(&self, node: &Node<W, L>, beta: Score) -> impl Iterator<Item = Bits<W>> {
        let playable = node.playable(self).only_if(self.may_peel(beta));
        let odd = playable & self.upper_cells();
        let pairs = odd.iter().flat_map(move |one| {
            let earlier = odd.iter().take_while(move |&it| it < one);
            earlier.map(move |other| Bits::from_iter([one, other]))
        });
        (playable - odd).iter().map(Bits::single).chain(pairs)
    }

    /// Peels off the columns of some `playable` cells: one even column, or two odd ones. That fails if the mover then has
    /// a line, or makes one at once.
    #[inline(never)]
    pub(super) fn peel(
        &self,
        node: &Node<W, L>,
        playable: Bits<W>,
        beta: Score,
    ) -> Option<Peeled<W, L>> {
        self.peel_inline(node, playable, beta)
    }

    /// The same for the depth-first search, which is compiled for the processor.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn peel_inline(
        &self,
        node: &Node<W, L>,
        playable: Bits<W>,
        beta: Score,
    ) -> Option<Peeled<W, L>> {
        let (mut columns, mut given, mut closed) = (Bits::EMPTY, Bits::EMPTY, [Bits::EMPTY; 2]);
        for rest in playable.iter().map(|cell| self.rest_of_column(cell)) {
            columns |= rest.cells;
            given |= rest.given(node, beta);
            closed = [closed[MOVER] | rest.blocked(node, beta), closed[WAITER] | rest.lines];
        }
        let rest = node.without_columns(self, columns, given, closed);
        let has_line = rest.open[MOVER].meets(self.lines_in(rest.filled()));
        let peeled = Peeled { node: rest, blocked: closed[MOVER] };
        (!has_line && rest.winning_moves(self).is_empty()).then_some(peeled)
    }
}

impl<const W: usize, const L: usize> Peeled<W, L> {
    /// The zone in the whole game of a proof of this one, in which the mover must not have a line from the start.
    pub(super) fn zone(&self, board: &Board<W, L>, zone: Zone<L>) -> Zone<L> {
        Zone { closed: (zone.closed | board.lines_in(self.node.filled())) - self.blocked, ..zone }
    }
}
