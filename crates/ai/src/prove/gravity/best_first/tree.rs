//! The tree of a proof-number search, which the threads share and which stays within its memory.

use super::network::Network;
use super::selection::Route;
use super::self_play::Start;
use super::vertex::{Finding, Leaf, Step, Vertex};
use crate::prove::gravity::bound::Score;
use crate::prove::gravity::worker::{Outcome, Search};

pub(super) struct Tree<'a, const W: usize, const L: usize> {
    search: &'a Search<'a, W, L>,
    root: Vertex<W, L>,
    capacity: usize,
    /// The vertices that may still be added before the next [shrinking](Self::shrink).
    room: usize,
}

impl<'a, const W: usize, const L: usize> Tree<'a, W, L> {
    pub(super) fn new(
        search: &'a Search<'a, W, L>,
        beta: Score,
        network: &Network,
        bytes: usize,
    ) -> Self {
        let capacity = (bytes / size_of::<(Step<W>, Vertex<W, L>)>()).max(2);
        Self { search, root: Vertex::root(search, beta, network), capacity, room: capacity }
    }

    pub(super) fn outcome(&self) -> Option<Outcome<L>> {
        self.root.outcome
    }

    /// The leaf that does most to settle the root, if one is needed and there is room. `route` led to the thread's last
    /// leaf, and then leads to this one.
    pub(super) fn take_leaf(&mut self, route: &mut Route) -> Option<Leaf<W, L>> {
        while self.root.is_open() && self.room > 0 {
            if let Some(leaf) = self.root.take_leaf(self.search, route, 0) {
                return Some(leaf);
            }
        }
        None
    }

    /// Takes in what was found at the end of `route` in so many `nodes`.
    pub(super) fn hand_in(&mut self, route: &[usize], finding: Finding<W, L>, nodes: u64) {
        if let Finding::Children(children) = &finding {
            self.room = self.room.saturating_sub(children.len());
        }
        self.root.hand_in(self.search, route, finding, nodes);
    }

    /// The root and the nodes with a choice on `route`, as far as they are not settled.
    pub(super) fn line(&self, route: &[usize]) -> Vec<Start<W, L>> {
        let mut places = route.iter();
        let vertices = std::iter::successors(Some(&self.root), |vertex| {
            vertex.children.get(*places.next()?).map(|(_, child)| child)
        });
        let has_choice =
            |it: &&Vertex<W, L>| it.children.len() > 1 || std::ptr::eq(*it, &self.root);
        vertices.filter(has_choice).map(|it| (it.leaf.node, it.leaf.beta)).collect()
    }

    /// Forgets the subtrees that took least work, until half of the room is free. Their proofs stay in the archive.
    pub(super) fn shrink(&mut self) {
        let mut sizes = (0..u64::BITS).map(|power| self.root.forget((1 << power) - 1));
        let size = sizes.find(|&size| size <= self.capacity / 2);
        self.room = self.capacity - size.unwrap_or(self.capacity / 2);
    }
}
