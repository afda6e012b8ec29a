//! The table of proved bounds, shared by all threads.
//!
//! A bucket belongs to one set of column heights and one winner, and holds the [zones](super::bound) of the latest
//! proofs there. Its key is the whole set of filled cells, so nothing rests on a hash. Buckets are handed out in order
//! and found through a directory, so that a search touches little memory, and what it uses together lies together.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize, fence};

use super::archive::Archive;
use super::board::Board;
use super::bound::{Bound, Score, Zone};
use crate::board::gravity::{MOVER, Node, SPARE_LINES};
use crate::support::memory::ask_for_huge_pages;
use crate::support::{Bits, Buckets};

const CACHE_LINE_WORDS: usize = 8;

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
    /// By the number of a node's heights and then by winner, a bucket. Bucket 0 stays empty, and stands for none.
    directory: Box<[AtomicU32]>,
    memory: Buckets<CACHE_LINE_WORDS>,
    capacity: usize,
    handed_out: AtomicUsize,
    pub(super) archive: Archive<W, L>,
}

impl<const W: usize, const L: usize> Table<W, L> {
    /// An entry is a zone, with its winner's score in the spare bits of the open lines, and beneath that whether it is a guess.
    const ENTRY_WORDS: usize = 2 * L;
    const CACHE_LINES: usize = (1 + W + 3 * Self::ENTRY_WORDS).div_ceil(CACHE_LINE_WORDS);
    const ENTRIES: usize = (Self::CACHE_LINES * CACHE_LINE_WORDS - 1 - W) / Self::ENTRY_WORDS;
    const GUESS_SHIFT: usize = 64 - SPARE_LINES;
    const SCORE_SHIFT: usize = Self::GUESS_SHIFT + 1;

    /// A table of `bytes` at most, or as much of that as the system gives. It has one bucket at the least.
    pub(super) fn new(board: &Board<W, L>, bytes: usize) -> Self {
        let bucket_bytes =
            Self::CACHE_LINES * Buckets::<CACHE_LINE_WORDS>::BYTES + 8 * size_of::<AtomicU32>();
        let archive_bytes = bytes / 32;
        let slots = board.height_numbers().saturating_mul(2);
        let with_capacity = |capacity: usize| {
            let directory: Box<[_]> =
                bytemuck::try_zeroed_slice_box(slots.min(4 * capacity).next_power_of_two()).ok()?;
            ask_for_huge_pages(&directory);
            let memory = Buckets::new((1 + capacity) * Self::CACHE_LINES)?;
            Some(Self {
                directory,
                memory,
                capacity,
                handed_out: AtomicUsize::new(0),
                archive: Archive::new(archive_bytes),
            })
        };
        let wanted = ((bytes - archive_bytes) / bucket_bytes).clamp(1, slots.min(1 << 30));
        let capacities =
            std::iter::successors(Some(wanted), |&more| (more > 1).then_some(more / 2));
        capacities.into_iter().find_map(with_capacity).expect("there is memory for one bucket")
    }

    /// The bucket that may hold the proofs of `winner` at the heights of `node`.
    #[inline(always)]
    pub(super) fn index(&self, node: &Node<W, L>, winner: usize) -> usize {
        self.slot(node.heights, winner).load(Relaxed) as usize
    }

    #[inline(always)]
    pub(super) fn prefetch_index(&self, heights: u32) {
        prefetch_index::prefetch_index(std::slice::from_ref(self.slot(heights, MOVER)), 0);
    }

    #[inline(always)]
    fn slot(&self, heights: u32, winner: usize) -> &AtomicU32 {
        &self.directory[(heights.wrapping_mul(2) as usize + winner) & (self.directory.len() - 1)]
    }

    /// A bucket for a slot that has none. Once all are handed out, it shares one with another slot.
    #[cold]
    fn hand_out(&self, slot: &AtomicU32) -> usize {
        let index = 1 + self.handed_out.fetch_add(1, Relaxed) % self.capacity;
        slot.store(index as u32, Relaxed);
        index
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, index: usize) {
        for line in 0..Self::CACHE_LINES.min(4) {
            prefetch_index::prefetch_index(self.bucket(index), line * CACHE_LINE_WORDS);
        }
    }

    /// A stored bound that settles `beta` in favour of `winner`, from the bucket at its `index`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn get(
        &self,
        board: &Board<W, L>,
        node: &Node<W, L>,
        beta: Score,
        winner: usize,
        index: usize,
        may_guess: bool,
    ) -> Option<Bound<L>> {
        let bucket = self.bucket(index);
        let header = Header(bucket[0].load(Acquire));
        if load(&bucket[1..]) != Self::key(board, node, winner) {
            return None;
        }
        let whole = board.whole_zone(node, winner);
        for entry in bucket[1 + W..].chunks_exact(Self::ENTRY_WORDS).take(header.written()) {
            if let Some(bound) = board.apply_stored(Self::read(entry), whole, beta, winner)
                && (may_guess || !bound.is_guess)
            {
                // An entry that was being written meanwhile is a miss, so a torn one is never believed.
                fence(Acquire);
                let is_whole = !header.is_locked() && bucket[0].load(Relaxed) == header.0;
                return is_whole.then_some(bound);
            }
        }
        None
    }

    /// A proved bound that settles `beta` in favour of `winner`, from here or from the archive.
    #[inline(never)]
    pub(super) fn proof(
        &self,
        board: &Board<W, L>,
        node: &Node<W, L>,
        beta: Score,
        winner: usize,
    ) -> Option<Bound<L>> {
        let stored = self.get(board, node, beta, winner, self.index(node, winner), false);
        stored.or_else(|| self.archive.get(board, node, beta, winner))
    }

    /// Stores a bound that took `nodes`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn put(
        &self,
        board: &Board<W, L>,
        node: &Node<W, L>,
        beta: Score,
        bound: Bound<L>,
        nodes: u64,
    ) {
        let winner = bound.winner(beta);
        let bucket = self.bucket(match self.index(node, winner) {
            0 => self.hand_out(self.slot(node.heights, winner)),
            index => index,
        });
        let Some(header) = Self::lock(bucket) else { return };
        let key = Self::key(board, node, winner);
        let (work, is_new) = (nodes.max(1).ilog2() as u8, load(&bucket[1..]) != key);
        let next = if is_new && work < header.work() {
            // Dear proofs give way to cheap ones only after resisting several.
            header.next(header.written(), header.work() - 1)
        } else {
            let written = if is_new { 0 } else { header.written() };
            let entry = &bucket[1 + W + written % Self::ENTRIES * Self::ENTRY_WORDS..];
            store(&bucket[1..], key.words());
            Self::write(entry, board.to_store(bound, node, beta));
            let written =
                if written + 1 == 2 * Self::ENTRIES { Self::ENTRIES } else { written + 1 };
            header.next(written, work.max(header.work()))
        };
        bucket[0].store(next.0, Release);
    }

    /// The share of the buckets that is in use.
    pub(super) fn usage(&self) -> f64 {
        self.handed_out.load(Relaxed).min(self.capacity) as f64 / self.capacity as f64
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

    /// The filled cells, with the winner in the spare bit of the first column.
    #[inline(always)]
    fn key(board: &Board<W, L>, node: &Node<W, L>, winner: usize) -> Bits<W> {
        node.filled() | Bits::single(board.height()).only_if(winner != MOVER)
    }

    #[inline(always)]
    fn read(entry: &[AtomicU64]) -> Bound<L> {
        let mut open = load::<L>(entry).words();
        let score = (open[L - 1] as i64 >> Self::SCORE_SHIFT) as Score;
        let is_guess = open[L - 1] >> Self::GUESS_SHIFT & 1 == 1;
        open[L - 1] %= 1 << Self::GUESS_SHIFT;
        let zone = Zone { open: Bits::from_words(open), closed: load(&entry[L..]) };
        Bound { score, zone, is_guess }
    }

    #[inline(always)]
    fn write(entry: &[AtomicU64], Bound { score, zone, is_guess }: Bound<L>) {
        let mut open = zone.open.words();
        open[L - 1] |=
            (score as u64) << Self::SCORE_SHIFT | u64::from(is_guess) << Self::GUESS_SHIFT;
        store(entry, open);
        store(&entry[L..], zone.closed.words());
    }
}

#[inline(always)]
fn load<const N: usize>(words: &[AtomicU64]) -> Bits<N> {
    Bits::from_fn(|index| words[index].load(Relaxed))
}

#[inline(always)]
fn store<const N: usize>(words: &[AtomicU64], values: [u64; N]) {
    (0..N).for_each(|index| words[index].store(values[index], Relaxed));
}
