//! What a search has lately seen, from which the [ordering](super::ordering) guesses how the next tries will do.

use super::board::Board;
use super::bound::Zone;
use crate::board::gravity::Node;

/// A proof of fewer nodes says little about the lines that matter.
const NODES_OF_A_TELLING_PROOF: u64 = 8;

const SLOTS: usize = 4096;

/// The entry of a try that has always succeeded.
const BEST: i32 = 1024;

/// What twice the nodes add to a size.
const DOUBLING: i16 = 256;

/// Nodes with more empty cells count as having these.
const MOST_EMPTY: usize = 63;

#[derive(Clone)]
pub(super) struct History<const L: usize> {
    /// How the tries with each key have lately done: the history heuristic. Keys may share a slot.
    tries: Box<[i16; SLOTS]>,
    /// The zone of the latest proof that took some work, by whether its winner moves with an odd number of empty cells.
    zones: [Zone<L>; 2],
    /// By empty cells, the mean [`size`] of the latest searches.
    sizes: [i16; MOST_EMPTY + 1],
}

/// The logarithm of a number of nodes, in [steps](DOUBLING).
#[inline(always)]
fn size(nodes: u64) -> i16 {
    DOUBLING * (nodes | 1).ilog2() as i16
}

/// What a try is known by.
#[derive(Clone, Copy)]
pub(super) struct Key {
    hash: u64,
    /// How soon its entry follows what happens. A key that is seldom seen has to learn from a few tries.
    rate: i32,
}

impl Key {
    /// A move is known by its side and its cell.
    #[inline(always)]
    pub(super) fn of_move<const W: usize, const L: usize>(node: &Node<W, L>, cell: usize) -> Self {
        Self { hash: node.empty_count as u64 % 2, rate: 1 }.with(4 * cell as u64)
    }

    /// A column that is peeled off is known likewise, and also by its open lines.
    #[inline(always)]
    pub(super) fn of_peel<const W: usize, const L: usize>(
        board: &Board<W, L>,
        node: &Node<W, L>,
        cell: usize,
    ) -> [Self; 2] {
        let by_cell = Self::of_move(node, cell).with(1);
        let [own, others] = node.open.map(|open| (open & board.rest_of_column(cell).lines).words());
        let by_lines =
            (0..L).fold(by_cell, |key, at| key.with(own[at] ^ others[at].rotate_left(29)));
        [by_cell, Self { rate: 6, ..by_lines }]
    }

    #[inline(always)]
    fn with(self, word: u64) -> Self {
        Self { hash: (self.hash ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15), ..self }
    }

    #[inline(always)]
    fn slot(self) -> usize {
        (self.hash >> (64 - SLOTS.ilog2())) as usize
    }
}

impl<const L: usize> History<L> {
    pub(super) fn new() -> Self {
        // Until a search knows better, five more empty cells take eight times the nodes.
        let sizes = std::array::from_fn(|empty| (empty as i16 - 16) * DOUBLING / 5 * 3);
        Self { tries: Box::new([0; SLOTS]), zones: Default::default(), sizes }
    }

    /// Notes the `nodes` of a full search.
    #[inline(always)]
    pub(super) fn note_size(&mut self, empty_count: i32, nodes: u64) {
        let mean = &mut self.sizes[MOST_EMPTY.min(empty_count as usize)];
        *mean += (size(nodes) - *mean) / 16;
    }

    /// How often the nodes of a search with so many empty cells are expected to double.
    #[inline(always)]
    pub(super) fn doublings(&self, empty_count: i32) -> i32 {
        (self.sizes[MOST_EMPTY.min(empty_count as usize)] / DOUBLING).into()
    }

    /// Notes a proof for the `winner` of a node with so many empty cells.
    #[inline(always)]
    pub(super) fn note_proof(
        &mut self,
        empty_count: i32,
        winner: usize,
        zone: Zone<L>,
        nodes: u64,
    ) {
        if nodes >= NODES_OF_A_TELLING_PROOF {
            self.zones[(empty_count as usize + winner) % 2] = zone;
        }
    }

    /// Notes a try. The more `nodes` it took, the more it counts.
    #[inline(always)]
    pub(super) fn note(&mut self, key: Key, succeeded: bool, nodes: u64) {
        let (entry, goal) = (&mut self.tries[key.slot()], if succeeded { BEST } else { -BEST });
        let rate = (key.rate << ((nodes | 1).ilog2() / 2).min(5)).min(64);
        *entry += ((goal - i32::from(*entry)) * rate / 128) as i16;
    }

    /// How the tries with `key` have done, from `-best` to `best`.
    #[inline(always)]
    pub(super) fn of(&self, key: Key, best: i32) -> i32 {
        i32::from(self.tries[key.slot()]) * best / BEST
    }

    /// The zone of the latest proof for one `side` of a node with so many empty cells.
    #[inline(always)]
    pub(super) fn zone(&self, empty_count: i32, side: usize) -> Zone<L> {
        self.zones[(empty_count as usize + side) % 2]
    }
}

/// How a node was reached.
#[derive(Clone, Copy, Default)]
pub(super) struct Approach {
    /// The cell above the last move.
    pub(super) uncovered: usize,
    /// How much worse the other side's latest moves were than the mover's, judged by how late each was tried.
    pub(super) edge: i32,
}

impl Approach {
    /// What one place in the order of the moves adds to the edge.
    const STEP: i32 = 4;

    /// That of the node after the move on `cell`, before which so many others were `tried`.
    #[inline(always)]
    pub(super) fn after(self, cell: usize, tried: usize) -> Self {
        Self { uncovered: cell + 1, edge: tried.min(4) as i32 * Self::STEP - self.edge * 7 / 8 }
    }

    /// That of the node that is left once a column is peeled off.
    pub(super) fn peeled(self) -> Self {
        Self { edge: self.edge / 2 + Self::STEP, ..self }
    }
}
