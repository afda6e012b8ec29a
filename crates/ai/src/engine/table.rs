//! The timed search's transposition table. Its short tags suit play; no proof rests on it.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use mnk_rules::{Player, Position};

use super::score::{self, Score};
use crate::board::patterns::{SQUARES, Square};
use crate::support::{Buckets, Budget};

/// What a stored score says about the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    Upper = 1,
    Lower = 2,
    Exact = 3,
}

/// The result of searching one position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Entry {
    pub(crate) best: Option<Square>,
    pub(crate) score: Score,
    pub(crate) bound: Bound,
    pub(crate) depth: f32,
}

impl Entry {
    /// Whether the score is a bound on the side of `threshold` where it lies.
    pub(super) fn decides(&self, threshold: Score) -> bool {
        self.bound != if self.score >= threshold { Bound::Upper } else { Bound::Lower }
    }
}

/// An entry in one word, so that threads cannot tear it. From the lowest bit: the score (16), the depth in quarters
/// (8), the move (10), the bound (2), the age (4) and the tag (24).
#[derive(Clone, Copy)]
struct Packed(u64);

impl Packed {
    const NO_MOVE: usize = SQUARES - 1;
    const AGES: u64 = 16;

    fn new(entry: Entry, age: u64, tag: u64) -> Self {
        let (score, depth) = (u64::from(entry.score as u16), u64::from((entry.depth * 4.0) as u8));
        let best = entry.best.map_or(Self::NO_MOVE, Square::index) as u64;
        Self(score | depth << 16 | best << 24 | (entry.bound as u64) << 34 | age << 36 | tag << 40)
    }

    fn quarter_plies(self) -> i32 {
        i32::from((self.0 >> 16) as u8)
    }

    fn age(self) -> u64 {
        (self.0 >> 36) % Self::AGES
    }

    fn tag(self) -> u64 {
        self.0 >> 40
    }

    fn entry(self) -> Option<Entry> {
        let bound = [None, Some(Bound::Upper), Some(Bound::Lower), Some(Bound::Exact)]
            [(self.0 >> 34) as usize % 4]?;
        let best = Some(Square::from_index((self.0 >> 24) as usize))
            .filter(|best| best.index() != Self::NO_MOVE);
        let (score, depth) = (Score::from(self.0 as i16), self.quarter_plies() as f32 / 4.0);
        Some(Entry { best, score, bound, depth })
    }
}

const SLOTS: usize = 4;

/// Results by position, shared by all threads.
pub(crate) struct Table {
    buckets: Buckets<SLOTS>,
    age: u64,
    /// Keeps apart the scores of different networks.
    salt: u128,
}

impl Table {
    pub(super) fn new(bytes: usize) -> Self {
        let buckets = Buckets::new(bytes / Buckets::<SLOTS>::BYTES).or_else(|| Buckets::new(1));
        Self { buckets: buckets.expect("there is memory for one bucket"), age: 0, salt: 0 }
    }

    /// Makes what is stored so far give way to the results of a new search, which can fill `bytes`.
    pub(super) fn new_search(&mut self, bytes: usize) {
        if bytes > 2 * self.buckets.bytes() {
            // The old table goes first, so that the two are never held at once.
            *self = Self::new(0);
            *self = Self::new(bytes);
        }
        self.age = (self.age + 1) % Packed::AGES;
        self.salt = 0;
    }

    /// Has the rest of this search read and write only the scores of the proof network, for one attacker.
    pub(crate) fn turn_to_proofs(&mut self, attacker: Player) {
        self.salt = (attacker as u128 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835);
    }

    /// What a search for a move has left, whichever network this search has.
    pub(crate) fn get_from_play(&self, key: u128) -> Option<Entry> {
        self.get(key ^ self.salt, 0)
    }

    fn find(&self, key: u128) -> (&[AtomicU64; SLOTS], u64) {
        let key = key ^ self.salt;
        (self.buckets.of(key as u64), (key >> 104) as u64)
    }

    #[inline]
    pub(super) fn prefetch(&self, key: u128) {
        self.buckets.prefetch((key ^ self.salt) as u64);
    }

    /// What is known of a position `ply` moves after the root.
    #[inline]
    pub(crate) fn get(&self, key: u128, ply: usize) -> Option<Entry> {
        let (bucket, tag) = self.find(key);
        let mut slots = bucket.iter().map(|slot| Packed(slot.load(Relaxed)));
        let entry = slots.find(|old| old.tag() == tag)?.entry()?;
        Some(Entry { score: score::rebase(entry.score, -(ply as Score)), ..entry })
    }

    pub(crate) fn put(&self, key: u128, ply: usize, mut entry: Entry) {
        let (bucket, tag) = self.find(key);
        let worth = |old: Packed| match old.tag() == tag {
            true => i32::MIN,
            false => {
                old.quarter_plies() - 16 * (self.age.wrapping_sub(old.age()) % Packed::AGES) as i32
            }
        };
        let slots = bucket.iter().map(|slot| (slot, Packed(slot.load(Relaxed))));
        let Some((slot, old)) = slots.min_by_key(|&(_, old)| worth(old)) else { return };
        if let Some(known) = old.entry().filter(|_| old.tag() == tag) {
            let is_weighty = entry.bound == Bound::Exact || score::is_decisive(entry.score);
            if !is_weighty && old.age() == self.age && known.depth > entry.depth + 3.0 {
                return;
            }
            entry.best = entry.best.or(known.best);
        }
        entry.score = score::rebase(entry.score, ply as Score);
        slot.store(Packed::new(entry, self.age, tag).0, Relaxed);
    }
}

/// The size of table that a search can fill, by its limits and by the size of its tree.
pub(super) fn useful_bytes(
    position: &Position,
    budget: &Budget,
    depth: u32,
    threads: usize,
) -> usize {
    const BYTES_PER_NODE: f64 = 32.0;
    const NODES_PER_SECOND: f64 = 1e6;
    /// A search of minutes gains little from more.
    const MOST_BYTES: usize = 256 << 20;

    let by_time = budget.time().map(|time| time.as_secs_f64() * NODES_PER_SECOND * threads as f64);
    let by_nodes = budget.node_limit().map(|nodes| nodes as f64);
    let by_tree = 2_f64.powi(position.empty_count().min(3 * depth as usize) as i32);
    let nodes = [by_time, by_nodes].into_iter().flatten().fold(by_tree, f64::min);
    ((nodes * BYTES_PER_NODE) as usize).min(MOST_BYTES)
}
