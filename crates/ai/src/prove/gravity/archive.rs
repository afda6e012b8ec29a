//! The proofs of the [best-first search](super::best_first), which the table would soon overwrite.
//!
//! A certificate asks again for every move of a proof, and a depth-first search would not find those near the root again.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{PoisonError, RwLock};

use foldhash::fast::FixedState;

use super::board::Board;
use super::bound::{Bound, Score};
use crate::board::gravity::Node;
use crate::support::{Bits, median};

/// By filled cells and winner, [stored](Board::to_store) bounds with the logarithm of the nodes that each took.
type Proofs<const W: usize, const L: usize> =
    HashMap<(Bits<W>, usize), Vec<(Bound<L>, u32)>, FixedState>;

pub(super) struct Archive<const W: usize, const L: usize> {
    /// With their number.
    proofs: RwLock<(Proofs<W, L>, usize)>,
    capacity: usize,
    /// Most searches never archive anything, and need not take the lock.
    is_used: AtomicBool,
}

impl<const W: usize, const L: usize> Archive<W, L> {
    pub(super) fn new(bytes: usize) -> Self {
        // A vector and the map may each be half empty.
        let proof_bytes = 2 * size_of::<(Bound<L>, u32, Bits<W>, usize, Vec<()>)>();
        Self { proofs: RwLock::default(), capacity: bytes / proof_bytes, is_used: false.into() }
    }

    #[inline(always)]
    pub(super) fn is_used(&self) -> bool {
        self.is_used.load(Relaxed)
    }

    /// A bound that settles `beta` in favour of `winner`.
    #[inline(never)]
    pub(super) fn get(
        &self,
        board: &Board<W, L>,
        node: &Node<W, L>,
        beta: Score,
        winner: usize,
    ) -> Option<Bound<L>> {
        let proofs = self.is_used().then(|| self.proofs.read())?;
        let proofs = proofs.unwrap_or_else(PoisonError::into_inner);
        let whole = board.whole_zone(node, winner);
        let mut stored = proofs.0.get(&(node.filled(), winner))?.iter();
        stored.find_map(|&(bound, _)| board.apply_stored(bound, whole, beta, winner))
    }

    /// Stores a bound that took `nodes`, unless another covers it. When the archive is full, the cheaper half goes.
    pub(super) fn put(
        &self,
        board: &Board<W, L>,
        node: &Node<W, L>,
        beta: Score,
        bound: Bound<L>,
        nodes: u64,
    ) {
        if self.get(board, node, beta, bound.winner(beta)).is_some() {
            return;
        }
        let (proofs, count) = &mut *self.proofs.write().unwrap_or_else(PoisonError::into_inner);
        if *count > self.capacity {
            let works = proofs.values().flatten().map(|&(_, work)| work.into());
            let median = median(works.collect()) as u32;
            proofs.retain(|_, stored| {
                stored.retain(|&(_, work)| work > median);
                stored.shrink_to_fit();
                !stored.is_empty()
            });
            *count = proofs.values().map(Vec::len).sum();
        }
        let stored = proofs.entry((node.filled(), bound.winner(beta)));
        let stored = stored.or_insert_with(|| Vec::with_capacity(1));
        stored.push((board.to_store(bound, node, beta), nodes.max(1).ilog2()));
        *count += 1;
        self.is_used.store(true, Relaxed);
    }
}
