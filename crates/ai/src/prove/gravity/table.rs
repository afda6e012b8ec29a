//! The table of proved bounds, shared by all threads.
//!
//! A bucket belongs to one set of column heights and one winner, and holds the [zones](super::bound) of the latest
//! proofs there. Its key is the whole set of filled cells, so nothing rests on a hash. Only the start of the memory is
//! used at first, so that a short search touches little of it.

use std::array;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, AtomicUsize, fence};

use super::board::Board;
use super::bound::{Bound, Zone};
use super::node::{MOVER, Node, Score};
use super::shortcuts::Shortcuts;
use crate::bits::Bits;
use crate::buckets::Buckets;

const CACHE_LINE_WORDS: usize = 8;
const FIRST_BUCKETS: usize = 1 << 13;
const GROWTH: usize = 4;

/// A bucket's first word. From the lowest bit: how many entries were written (8), the logarithm of the most nodes that
/// one took (8), and a version, which is odd while a thread writes.
#[derive(Clone, Copy)]
struct Header(u64);

impl Header {
    const VERSION: u64 = 1 << 16;

    fn written(self) -> usize {
        usize::from(self.0 as u8)
    }

    fn work(self) -> u8 {
        (self.0 >> 8) as u8
    }

    fn is_locked(self) -> bool {
        self.0 & Self::VERSION != 0
    }

    fn next(self, written: usize, work: u8) -> Self {
        Self(
            (self.0 & !0xffff).wrapping_add(2 * Self::VERSION)
                | u64::from(work) << 8
                | written as u64,
        )
    }
}

pub(super) struct Table<const W: usize, const L: usize> {
    memory: Buckets<CACHE_LINE_WORDS>,
    /// The buckets that the memory holds and those in use. Both are powers of two.
    capacity: usize,
    in_use: AtomicUsize,
    /// How often a bucket has been given a new key.
    claims: AtomicUsize,
}

impl<const W: usize, const L: usize> Table<W, L> {
    /// An entry is a zone and its winner's score. On 7x6 one word holds the score and both sets of vertical lines.
    const ENTRY_WORDS: usize = if Board::<W, L>::IS_STANDARD { 3 } else { 2 * L + 1 };
    const CACHE_LINES: usize = (1 + W + 4 * Self::ENTRY_WORDS).div_ceil(CACHE_LINE_WORDS);
    const ENTRIES: usize = (Self::CACHE_LINES * CACHE_LINE_WORDS - 1 - W) / Self::ENTRY_WORDS;
    const SCORE_SHIFT: u32 = 52;

    /// A table that may grow to `bytes`, or to as much of that as the system gives. It has two buckets at the least.
    pub(super) fn new(bytes: usize) -> Self {
        let wanted = (bytes / Buckets::<CACHE_LINE_WORDS>::BYTES / Self::CACHE_LINES).max(2);
        let (capacity, memory) = (1..=wanted.ilog2())
            .rev()
            .find_map(|bits| Some((1 << bits, Buckets::new(Self::CACHE_LINES << bits)?)))
            .expect("there is memory for two buckets");
        let in_use = AtomicUsize::new(FIRST_BUCKETS.min(capacity));
        Self { memory, capacity, in_use, claims: AtomicUsize::new(0) }
    }

    /// The bucket for the proofs of `winner` where `filled` is filled. The two sides' buckets are neighbours.
    #[inline(always)]
    pub(super) fn index(&self, filled: Bits<W>, winner: usize) -> usize {
        let mix = |hash: u64, word: u64| {
            let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
            product as u64 ^ (product >> 64) as u64
        };
        let hash = mix(0, filled.words().into_iter().fold(0, mix));
        ((hash as usize) << 1 | winner) & (self.in_use.load(Relaxed) - 1)
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, index: usize) {
        prefetch_index::prefetch_index(self.bucket(index), 0);
        prefetch_index::prefetch_index(self.bucket(index), CACHE_LINE_WORDS);
    }

    /// A stored bound that settles `beta` in favour of `winner`, from the bucket at its `index`.
    #[inline(always)]
    pub(super) fn get(
        &self,
        board: &Board<W, L>,
        node: &Node<W, L>,
        beta: Score,
        winner: usize,
        index: usize,
    ) -> Option<Bound<L>> {
        let bucket = self.bucket(index);
        let header = Header(bucket[0].load(Acquire));
        if Self::key(bucket) != node.filled() {
            return None;
        }
        let (whole, least) =
            (Zone::whole(board, node, winner), if winner == MOVER { beta } else { 1 - beta });
        let entries = bucket[1 + W..].chunks_exact(Self::ENTRY_WORDS).take(header.written());
        let (score, zone) = entries.map(Self::read).find(|&(score, zone)| {
            let outside = (zone.open - whole.open) | (zone.closed - whole.closed);
            let is_same = || (zone.open, zone.closed) == (whole.open, whole.closed);
            (score >= least) & outside.is_empty() && (board.may(Shortcuts::DOMINANCE) || is_same())
        })?;
        // An entry that was being written meanwhile is a miss, so a torn one is never believed.
        fence(Acquire);
        let is_whole = !header.is_locked() && bucket[0].load(Relaxed) == header.0;
        is_whole.then_some(Bound { score: if winner == MOVER { score } else { -score }, zone })
    }

    /// Stores a bound that took `nodes`. Says whether it claimed a bucket, which is for [`Self::note_claims`].
    #[inline(always)]
    pub(super) fn put(
        &self,
        board: &Board<W, L>,
        node: &Node<W, L>,
        beta: Score,
        bound: Bound<L>,
        nodes: u64,
    ) -> bool {
        let winner = bound.winner(beta);
        let bucket = self.bucket(self.index(node.filled(), winner));
        let Some(header) = Self::lock(bucket) else { return false };
        let (work, is_new) = (nodes.max(1).ilog2() as u8, Self::key(bucket) != node.filled());
        let next = if is_new && work < header.work() {
            // Dear proofs give way to cheap ones only after resisting several.
            header.next(header.written(), header.work() - 1)
        } else {
            let written = if is_new { 0 } else { header.written() };
            let zone = if board.may(Shortcuts::ZONES) {
                bound.zone
            } else {
                Zone::whole(board, node, winner)
            };
            let entry = &bucket[1 + W + written % Self::ENTRIES * Self::ENTRY_WORDS..];
            store(&bucket[1..], node.filled().words());
            Self::write(entry, if winner == MOVER { bound.score } else { -bound.score }, zone);
            let written =
                if written + 1 == 2 * Self::ENTRIES { Self::ENTRIES } else { written + 1 };
            header.next(written, work.max(header.work()))
        };
        bucket[0].store(next.0, Release);
        is_new
    }

    /// Counts claimed buckets, and takes more memory into use once there have been enough.
    pub(super) fn note_claims(&self, claims: usize) {
        let (claims, in_use) = (self.claims.fetch_add(claims, Relaxed), self.in_use.load(Relaxed));
        let grown = (in_use * GROWTH).min(self.capacity);
        if claims < in_use / 3 || grown == in_use {
            return;
        }
        if self.in_use.compare_exchange(in_use, grown, Relaxed, Relaxed).is_ok() {
            (0..in_use).for_each(|index| self.relocate(index));
        }
    }

    /// About the share of all allowed buckets that is filled.
    pub(super) fn usage(&self) -> f64 {
        self.claims.load(Relaxed).min(self.in_use.load(Relaxed)) as f64 / self.capacity as f64
    }

    /// Moves a bucket to where its key now belongs.
    fn relocate(&self, index: usize) {
        let old = self.bucket(index);
        let Some(header) = Self::lock(old) else { return };
        let new = self.bucket(self.index(Self::key(old), index % 2));
        // The lock also fails on a bucket that stays where it is.
        let moved = (header.written() > 0).then(|| Self::lock(new)).flatten().inspect(|replaced| {
            store(&new[1..], old[1..].iter().map(|word| word.load(Relaxed)));
            new[0].store(replaced.next(header.written(), header.work()).0, Release);
        });
        let left =
            moved.map_or(header.next(header.written(), header.work()), |_| header.next(0, 0));
        old[0].store(left.0, Release);
    }

    #[inline(always)]
    fn bucket(&self, index: usize) -> &[AtomicU64] {
        self.memory.run(index * Self::CACHE_LINES, Self::CACHE_LINES)
    }

    /// Fails if another thread is writing there. Storing the [next](Header::next) header unlocks the bucket.
    #[inline(always)]
    fn lock(bucket: &[AtomicU64]) -> Option<Header> {
        let header = Header(bucket[0].fetch_or(Header::VERSION, Acquire));
        fence(Release);
        (!header.is_locked()).then_some(header)
    }

    #[inline(always)]
    fn key(bucket: &[AtomicU64]) -> Bits<W> {
        load(&bucket[1..])
    }

    #[inline(always)]
    fn read(entry: &[AtomicU64]) -> (Score, Zone<L>) {
        let last = entry[Self::ENTRY_WORDS - 1].load(Relaxed);
        let zone = if Board::<W, L>::IS_STANDARD {
            let set = |across: &AtomicU64, vertical: u64| {
                let words = [across.load(Relaxed), vertical & STANDARD_VERTICALS];
                Bits::from_words(array::from_fn(|index| words[index]))
            };
            Zone { open: set(&entry[0], last), closed: set(&entry[1], last >> 3) }
        } else {
            Zone { open: load(entry), closed: load(&entry[L..]) }
        };
        ((last as i64 >> Self::SCORE_SHIFT) as Score, zone)
    }

    #[inline(always)]
    fn write(entry: &[AtomicU64], score: Score, zone: Zone<L>) {
        let (open, closed) = (zone.open.words(), zone.closed.words());
        let score = (score as u64) << Self::SCORE_SHIFT;
        if Board::<W, L>::IS_STANDARD {
            let verticals = open[1] | (closed[1] & STANDARD_VERTICALS) << 3;
            store(entry, [open[0], closed[0], score | verticals]);
        } else {
            store(entry, open.into_iter().chain(closed).chain([score]));
        }
    }
}

/// The vertical lines of 7x6 start in the lowest three rows.
const STANDARD_VERTICALS: u64 = 0x0408_1020_4081 * 0b111;

#[inline(always)]
fn load<const N: usize>(words: &[AtomicU64]) -> Bits<N> {
    Bits::from_words(array::from_fn(|index| words[index].load(Relaxed)))
}

#[inline(always)]
fn store(words: &[AtomicU64], values: impl IntoIterator<Item = u64>) {
    words.iter().zip(values).for_each(|(word, value)| word.store(value, Relaxed));
}
