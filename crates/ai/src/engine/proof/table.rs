//! The wins that have been proved, shared by all threads.

use super::zone::{Windows, Zone};
use crate::certificate::Lemma;
use crate::engine::square::Square;
use crate::shared_map::SharedMap;

/// A win's zone, and its lemma if a certificate is being written.
pub(super) type Extent = (Zone, Option<Lemma>);

/// Positions that are won for the side to move, by their whole 128-bit keys.
///
/// A move takes a twentieth of the memory of a zone, and leads to the zone again without a search. So moves are kept
/// apart, and for much longer.
pub(in crate::engine) struct ProofTable {
    pub(super) windows: Windows,
    pub(super) moves: SharedMap<[u64; 2], Square>,
    pub(super) zones: SharedMap<[u64; 2], Extent>,
    bytes: usize,
}

impl ProofTable {
    pub(super) fn new(windows: Windows, bytes: usize) -> Self {
        let (moves, zones) = (SharedMap::new(bytes / 4, 0), SharedMap::new(0, 0));
        let mut table = Self { windows, moves, zones, bytes };
        table.forget_zones();
        table
    }

    pub(super) fn forget_zones(&mut self) {
        self.zones = SharedMap::new(self.bytes / 4 * 3, self.windows.bytes() + 16);
    }
}
