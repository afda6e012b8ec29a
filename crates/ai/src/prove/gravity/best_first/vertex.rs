//! One node in the tree of a proof-number search, and what follows from what was found beneath it.
//!
//! A node's children are its moves and a few peels. Its mover gets its way if one move succeeds. The waiting side does
//! if all moves fail, or one peel succeeds. A peel that fails shows nothing.

use super::estimate::{self, Sequel};
use super::network::Network;
use crate::board::gravity::{MOVER, Node, WAITER};
use crate::prove::checkpoint;
use crate::prove::gravity::bound::{Bound, Score};
use crate::prove::gravity::worker::{Outcome, Search};
use crate::support::Bits;

/// A node gets so many peels, unless it looks this many times cheaper to prove a move good than to refute them all.
const PEELS: usize = 4;
const HOPELESS: f64 = 64.0;

#[derive(Clone, Copy)]
pub(super) enum Step<const W: usize> {
    Move(usize),
    Peel(Bits<W>),
}

/// A node, and the moves that lead to it if the journal could name it.
#[derive(Clone)]
pub(super) struct Leaf<const W: usize, const L: usize> {
    pub(super) node: Node<W, L>,
    pub(super) beta: Score,
    path: Option<Box<[usize]>>,
    /// The nodes that it was first expected to take.
    pub(super) cost: f64,
}

pub(super) struct Vertex<const W: usize, const L: usize> {
    pub(super) leaf: Leaf<W, L>,
    /// By winner, the nodes that a proof may still take. While a thread has a leaf, it counts as settled in the likelier
    /// way, which leads other threads to what would be needed next.
    pub(super) costs: [f64; 2],
    /// The nodes that its subtree has taken.
    pub(super) nodes: u64,
    pub(super) outcome: Option<Outcome<L>>,
    /// Only a node with a choice is without children and without an outcome.
    pub(super) children: Children<W, L>,
}

type Children<const W: usize, const L: usize> = Vec<(Step<W>, Vertex<W, L>)>;

/// What the work on a leaf came to.
pub(super) enum Finding<const W: usize, const L: usize> {
    Proof(Outcome<L>),
    Children(Children<W, L>),
}

impl<const W: usize, const L: usize> Leaf<W, L> {
    pub(super) fn children(&self, search: &Search<W, L>, network: &Network) -> Children<W, L> {
        let (node, beta, board) = (&self.node, self.beta, search.board);
        let child = |step, leaf| (step, Vertex::new(leaf, search, network));
        let after = |cell| {
            let path = self.path.as_deref().filter(|path| path.len() < checkpoint::PLIES);
            let path = path.map(|path| [path, &[cell]].concat().into());
            let node = node.after(board, cell);
            child(Step::Move(cell), Self { node, beta: 1 - beta, path, ..*self })
        };
        let moves = search.distinct_moves(node, node.safe_moves(board)).0;
        let mut children = Vec::from_iter(moves.iter().map(after));
        let [success, failure] = costs_of_moves(&children);
        if node.safe_moves(board).has_two() && failure < HOPELESS * success {
            let peel = |cells| {
                let node = board.peel(node, cells, beta)?.node;
                Some((Sequel::of(board, network, node, beta).forecast.risky_size(), cells, node))
            };
            let is_distinct = |cells: &Bits<W>| {
                !search.is_symmetric(node)
                    || *cells <= cells.iter().map(|it| board.mirrored(it)).collect()
            };
            let mut peels =
                Vec::from_iter(board.peels(node, beta).filter(is_distinct).filter_map(peel));
            for _ in 0..PEELS.min(peels.len()) {
                let least = (0..peels.len()).min_by(|&a, &b| peels[a].0.total_cmp(&peels[b].0));
                let (_, cells, node) = peels.remove(least.unwrap_or(0));
                children.push(child(Step::Peel(cells), Self { node, path: None, ..*self }));
            }
        }
        children.shrink_to_fit();
        children
    }
}

/// The costs of a node's proofs without any peel.
pub(super) fn costs_of_moves<const W: usize, const L: usize>(
    children: &Children<W, L>,
) -> [f64; 2] {
    let moves = children.iter().filter(|(step, _)| matches!(step, Step::Move(_)));
    moves.fold([f64::INFINITY, 0.0], |[one, all], (_, child)| {
        [one.min(child.costs[WAITER]), all + child.costs[MOVER]]
    })
}

pub(super) fn settled_for(winner: usize) -> [f64; 2] {
    [MOVER, WAITER].map(|side| if side == winner { 0.0 } else { f64::INFINITY })
}

impl<const W: usize, const L: usize> Vertex<W, L> {
    pub(super) fn root(search: &Search<W, L>, beta: Score, network: &Network) -> Self {
        let path = search.checkpoint.as_ref().map(|_| Box::default());
        let mut root = Self::of(Leaf { node: *search.root, beta, path, cost: f64::MAX });
        root.children = root.leaf.children(search, network);
        root.update(search);
        root
    }

    fn of(leaf: Leaf<W, L>) -> Self {
        Self { costs: [leaf.cost; 2], leaf, nodes: 0, outcome: None, children: vec![] }
    }

    fn new(leaf: Leaf<W, L>, search: &Search<W, L>, network: &Network) -> Self {
        let (node, beta, board) = (leaf.node, leaf.beta, search.board);
        let (moves, mut vertex) = (node.safe_moves(board), Self::of(leaf));
        // A forced move gets a vertex of its own.
        let (quiet, by_rule) = board.settle(node, beta);
        let by_rule = by_rule.filter(|_| quiet.node.empty_count == node.empty_count);
        let recalled = || search.recall(vertex.leaf.path.as_deref()?, &node, beta);
        if let Some(outcome) = by_rule.map(|bound| (None, bound)).or_else(recalled) {
            vertex.settle(outcome);
        } else if !moves.has_two() {
            vertex.children = vertex.leaf.children(search, network);
            vertex.update(search);
        } else if !vertex.look_up(search) {
            vertex.costs = estimate::costs(board, network, &node, beta);
            vertex.leaf.cost = vertex.costs[MOVER].min(vertex.costs[WAITER]);
        }
        vertex
    }

    /// Whether it is neither settled nor waiting for other threads.
    pub(super) fn is_open(&self) -> bool {
        self.costs.iter().all(|&cost| cost > 0.0)
    }

    fn settle(&mut self, outcome: Outcome<L>) {
        self.costs = settled_for(outcome.1.winner(self.leaf.beta));
        (self.outcome, self.children) = (Some(outcome), vec![]);
    }

    /// Settles it, and stores the proof where no cheap one displaces it.
    fn prove(&mut self, search: &Search<W, L>, outcome @ (_, bound): Outcome<L>) {
        let (&Leaf { ref node, beta, ref path, cost }, board) = (&self.leaf, search.board);
        let work = self.nodes.max(cost as u64);
        if node.safe_moves(board).has_two() {
            search.table.put(board, node, beta, bound, work);
            search.table.archive.put(board, node, beta, bound, work);
        }
        if let Some(path) = path {
            search.record(path, beta, bound, work);
        }
        self.settle(outcome);
    }

    /// Settles it if a proof from elsewhere applies. A certificate passes through forced moves, so they are not looked up.
    pub(super) fn look_up(&mut self, search: &Search<W, L>) -> bool {
        let (&Leaf { ref node, beta, .. }, Search { board, table, .. }) = (&self.leaf, search);
        let has_choice = node.safe_moves(board).has_two();
        let proof = |winner| has_choice.then(|| table.proof(board, node, beta, winner))?;
        if let Some(bound) = [MOVER, WAITER].into_iter().find_map(proof) {
            self.prove(search, (None, bound));
        }
        self.outcome.is_some()
    }

    /// Takes in what has changed among the children.
    pub(super) fn update(&mut self, search: &Search<W, L>) {
        if let Some(outcome) = self.outcome_of_children(search) {
            return self.prove(search, outcome);
        }
        let [success, failure] = costs_of_moves(&self.children);
        let peels = self.children.iter().filter(|(step, _)| matches!(step, Step::Peel(_)));
        let failure = peels.map(|(_, child)| child.costs[WAITER]).fold(failure, f64::min);
        self.costs = match () {
            () if success == 0.0 => settled_for(MOVER),
            () if failure == 0.0 => settled_for(WAITER),
            () => [success, failure],
        };
    }

    fn outcome_of_children(&self, search: &Search<W, L>) -> Option<Outcome<L>> {
        let (&Leaf { ref node, beta, .. }, board) = (&self.leaf, search.board);
        let left_out = search.distinct_moves(node, Bits::EMPTY).1;
        let mut failure = Some(left_out.or(board.unsafe_moves(node)));
        for (step, child) in &self.children {
            match (*step, child.outcome) {
                (Step::Move(_), None) => failure = None,
                (Step::Move(cell), Some((_, bound))) => {
                    let bound = bound.before(board, cell, beta);
                    if bound.score >= beta {
                        return Some((Some(cell), bound));
                    }
                    failure = failure.map(|others| others.or(bound));
                }
                (Step::Peel(cells), Some((_, bound))) if bound.score < beta => {
                    let zone = board.peel(node, cells, beta)?.zone(board, bound.zone);
                    return Some((None, Bound { zone, ..bound }));
                }
                (Step::Peel(_), _) => {}
            }
        }
        Some((None, failure?))
    }

    pub(super) fn hand_in(
        &mut self,
        search: &Search<W, L>,
        route: &[usize],
        found: Finding<W, L>,
        nodes: u64,
    ) {
        self.nodes += nodes;
        match (route, found) {
            // Another thread has settled it meanwhile.
            _ if self.outcome.is_some() => return,
            ([], Finding::Proof(outcome)) => return self.prove(search, outcome),
            ([], Finding::Children(children)) => self.children = children,
            ([place, rest @ ..], found) => {
                self.children[*place].1.hand_in(search, rest, found, nodes)
            }
        }
        self.update(search);
    }

    /// Makes leaves of the descendants with a choice that took fewer nodes than this, and counts the vertices that are left.
    pub(super) fn forget(&mut self, least_nodes: u64) -> usize {
        let left = self.children.iter_mut().map(|(_, child)| {
            if child.nodes < least_nodes && child.children.len() > 1 {
                child.children = vec![];
            }
            child.forget(least_nodes)
        });
        1 + left.sum::<usize>()
    }
}
