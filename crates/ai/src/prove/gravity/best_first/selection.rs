//! Which leaf to work on.

use super::vertex::{Leaf, Step, Vertex, costs_of_moves, settled_for};
use crate::board::gravity::{MOVER, WAITER};
use crate::prove::gravity::worker::Search;

/// A thread stays with a child until another is so many times cheaper, since the table knows most about where it has been.
const LOYALTY: f64 = 1.5;

/// Where all moves are expected to fail, each needs its proof anyway, and loyalty grows by this power of how sure that is.
const POWER_OF_CERTAINTY: f64 = 0.3;

/// A peel that fails soon has cost little, and one that succeeds saves most of the node. So the logarithm of its cost is
/// taken this share of the way from that of its success to that of its failure.
const GAMBLE: f64 = 0.7;

/// A move whose refutation lacks less than this share of the nodes that it has had is finished first. Only a whole
/// proof serves other nodes and the journal, and frees its vertices.
const NEARLY_DONE: f64 = 1.0 / 64.0;

/// The places of the children on the way from the root to a leaf.
pub(super) type Route = Vec<usize>;

impl<const W: usize, const L: usize> Vertex<W, L> {
    /// `None` if a proof from elsewhere has changed the costs, so that the choice has to be made again.
    pub(super) fn take_leaf(
        &mut self,
        search: &Search<W, L>,
        route: &mut Route,
        depth: usize,
    ) -> Option<Leaf<W, L>> {
        if self.children.is_empty() {
            route.truncate(depth);
            let [success, failure] = self.costs;
            self.costs = settled_for(if success < failure { MOVER } else { WAITER });
            return Some(self.leaf.clone());
        }
        let last = route.get(depth).copied();
        let place = best_child(self, last);
        if last != Some(place) {
            let mut open = self.children.iter_mut().filter(|(_, child)| child.is_open());
            if open.any(|(_, child)| child.look_up(search)) {
                self.update(search);
                return None;
            }
            route.splice(depth.., [place]);
        }
        let leaf = self.children[place].1.take_leaf(search, route, depth + 1);
        self.update(search);
        leaf
    }
}

/// The place of the move that is cheapest to prove good, or of a peel if that is the cheapest way to any proof. The
/// `vertex` is open, and the thread went to its `last` child before.
fn best_child<const W: usize, const L: usize>(vertex: &Vertex<W, L>, last: Option<usize>) -> usize {
    let certainty = (vertex.costs[MOVER] / vertex.costs[WAITER]).max(1.0);
    let (mut best_move, mut best_peel) = ((f64::INFINITY, None), (f64::INFINITY, None));
    let mut without_peel = costs_of_moves(&vertex.children);
    for (place, (step, child)) in vertex.children.iter().enumerate() {
        let ([failure, success], is_last) = (child.costs, last == Some(place));
        let (best, cost, loyalty) = match step {
            Step::Move(_) if child.is_open() && failure < NEARLY_DONE * child.nodes as f64 => {
                return place;
            }
            Step::Move(_) => {
                (&mut best_move, success, LOYALTY * certainty.powf(POWER_OF_CERTAINTY))
            }
            Step::Peel(_) => {
                (&mut best_peel, success * (failure / success).min(1.0).powf(GAMBLE), LOYALTY)
            }
        };
        let cost = if is_last { cost / loyalty } else { cost };
        if child.is_open() && cost < best.0 {
            *best = (cost, Some(place));
        }
        if is_last && matches!(step, Step::Move(_)) {
            without_peel[WAITER] /= LOYALTY;
        }
    }
    let peel = best_peel.1.filter(|_| without_peel.iter().all(|&cost| best_peel.0 < cost));
    peel.or(best_move.1).expect("an open node has an open move")
}
