//! The transposition table of proofs, shared by all threads.
//!
//! It grows by adding tiers, each eight times the last, so a small game allocates and clears next to nothing, and a
//! large one never stops to move entries. New entries go to the newest tier; older tiers are only read.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, AtomicUsize, fence};

use super::key::Key;
use super::node::{Proof, Side};
use crate::support::{Bits, Buckets};

const BUCKET_WORDS: usize = 8;
const SLOTS: usize = 2;
const FIRST_TIER_BUCKETS: usize = 1 << 8;
const GROWTH: usize = 8;

/// A table that fits the processor's cache grows once it is half full. A larger one is overwritten a few times first:
/// most proofs are cheap and soon useless, and finding some again costs less than fresh memory does.
const CACHED_SLOTS: usize = 1 << 13;
const PROOFS_A_SLOT: usize = 4;

/// One cache line: a version, which is odd while a thread writes, and then the entries.
type Bucket = [AtomicU64; BUCKET_WORDS];

/// The first word of the key; 48 more bits of it above the result; the first word of the zone.
#[derive(Clone, Copy)]
struct Entry([u64; 3]);

impl Entry {
    const CELL_BITS: u64 = 0x3ff;
    const DEFENDER_BIT: u64 = 1 << 10;
    const WORK_SHIFT: u32 = 11;
    const KEY_BITS: u64 = !0xffff;

    fn new<const W: usize>(key: Key, proof: Proof<W>, nodes: u64) -> Self {
        let cell = proof.cell.map_or(Self::CELL_BITS, |cell| cell as u64);
        let winner = if proof.winner == Side::Defender { Self::DEFENDER_BIT } else { 0 };
        let work = u64::from((nodes + 2).ilog2().min(31));
        let result = work << Self::WORK_SHIFT | winner | cell;
        Self([key.0, key.1 & Self::KEY_BITS | result, proof.zone.words()[0]])
    }

    fn is_for(self, key: Key) -> bool {
        self.0[0] == key.0 && (self.0[1] ^ key.1) & Self::KEY_BITS == 0
    }

    /// The logarithm of the nodes that the proof took, which is 0 only in an empty slot.
    fn work(self) -> u64 {
        (self.0[1] & !Self::KEY_BITS) >> Self::WORK_SHIFT
    }

    fn proof<const W: usize>(self) -> Proof<W> {
        let winner =
            if self.0[1] & Self::DEFENDER_BIT == 0 { Side::Attacker } else { Side::Defender };
        let cell = Some(self.0[1] & Self::CELL_BITS).filter(|&cell| cell != Self::CELL_BITS);
        Proof { winner, zone: Bits::widened(self.0[2]), cell: cell.map(|cell| cell as usize) }
    }

    fn load(bucket: &Bucket, slot: usize) -> Self {
        Self(std::array::from_fn(|word| bucket[1 + 3 * slot + word].load(Relaxed)))
    }
}

struct Tier(Buckets<BUCKET_WORDS>);

impl Tier {
    /// An entry that was being written meanwhile is a miss, so a torn one is never believed.
    fn get(&self, key: Key) -> Option<Entry> {
        let bucket = self.0.of(key.0);
        let version = bucket[0].load(Acquire);
        let entry =
            (0..SLOTS).map(|slot| Entry::load(bucket, slot)).find(|entry| entry.is_for(key))?;
        fence(Acquire);
        (version.is_multiple_of(2) && bucket[0].load(Relaxed) == version).then_some(entry)
    }

    /// Replaces the cheaper entry of the bucket, unless another thread is writing there.
    fn put(&self, key: Key, entry: Entry) {
        let bucket = self.0.of(key.0);
        let version = bucket[0].load(Relaxed) & !1;
        if bucket[0].compare_exchange(version, version + 1, Acquire, Relaxed).is_err() {
            return;
        }
        fence(Release);
        let work = [0, 1].map(|slot| Entry::load(bucket, slot).work());
        let slot = usize::from(work[1] < work[0]);
        (0..3).for_each(|word| bucket[1 + 3 * slot + word].store(entry.0[word], Relaxed));
        bucket[0].store(version + 2, Release);
    }
}

pub(crate) struct Table {
    /// The buckets that each tier has or will have, and the tier once it is needed.
    tiers: Vec<(usize, OnceLock<Option<Tier>>)>,
    in_use: AtomicUsize,
    stored: AtomicUsize,
}

impl Table {
    /// A table that may grow to `bytes`, and has one bucket at the least.
    pub(crate) fn new(bytes: usize) -> Self {
        let (mut tiers, mut left, mut buckets) =
            (vec![], (bytes / size_of::<Bucket>()).max(1), FIRST_TIER_BUCKETS);
        while left > 0 {
            // A last tier that was smaller than the one before it would be a step back.
            let size = if left / 3 < buckets { left } else { buckets };
            tiers.push((size, OnceLock::new()));
            left -= size;
            buckets = buckets.saturating_mul(GROWTH);
        }
        let table = Self { tiers, in_use: AtomicUsize::new(0), stored: AtomicUsize::new(0) };
        table.grow(0);
        table
    }

    pub(crate) fn get<const W: usize>(&self, key: Key) -> Option<Proof<W>> {
        self.tiers_in_use().find_map(|tier| tier.get(key)).map(Entry::proof)
    }

    /// Stores a proof that took `nodes`. The caller reports it to [`note_stored`](Self::note_stored) in time.
    pub(crate) fn put<const W: usize>(&self, key: Key, proof: Proof<W>, nodes: u64) {
        if let Some(tier) = self.tiers_in_use().next() {
            tier.put(key, Entry::new(key, proof, nodes));
        }
    }

    /// Counts newly stored proofs, and adds a tier once there have been enough for the slots so far.
    ///
    /// If they are `wanted_again`, as for a certificate, the table grows before it overwrites many.
    pub(crate) fn note_stored(&self, proofs: usize, wanted_again: bool) {
        let stored = self.stored.fetch_add(proofs, Relaxed) + proofs;
        let in_use = self.in_use.load(Acquire);
        let slots = slots_of(&self.tiers[..in_use]);
        if stored
            >= if slots < CACHED_SLOTS || wanted_again { slots / 2 } else { slots * PROOFS_A_SLOT }
        {
            self.grow(in_use);
        }
    }

    /// About the share of all allowed slots that is filled.
    pub(crate) fn usage(&self) -> f64 {
        let slots = slots_of(&self.tiers[..self.in_use.load(Acquire)]);
        self.stored.load(Relaxed).min(slots) as f64 / slots_of(&self.tiers) as f64
    }

    fn grow(&self, index: usize) {
        let Some((buckets, tier)) = self.tiers.get(index) else { return };
        if tier.get_or_init(|| Buckets::new(*buckets).map(Tier)).is_some() {
            self.in_use.fetch_max(index + 1, Release);
        }
    }

    /// The newest first.
    fn tiers_in_use(&self) -> impl Iterator<Item = &Tier> {
        let in_use = &self.tiers[..self.in_use.load(Acquire)];
        in_use.iter().rev().filter_map(|(_, tier)| tier.get()?.as_ref())
    }
}

fn slots_of<T>(tiers: &[(usize, T)]) -> usize {
    tiers.iter().map(|(buckets, _)| buckets * SLOTS).sum()
}
