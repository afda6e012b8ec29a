//! The memory of tables, and how much of it the system will really give.
//!
//! A limit such as `ulimit -v` can make that less than was asked for. A collection that cannot grow ends the program, so
//! each table is given a size that is known to be there.

use std::hint::black_box;
use std::sync::atomic::AtomicU64;

/// What is left for everything that is not a table.
const HEADROOM: usize = 48 << 20;

/// Whether the system would give `bytes` more now. Asking touches no page, so it takes microseconds.
pub(crate) fn has_room_for(bytes: usize) -> bool {
    let mut probe = Vec::<u8>::new();
    let has_room = probe.try_reserve_exact(bytes.saturating_add(HEADROOM)).is_ok();
    black_box(probe);
    has_room
}

/// `wanted`, or as much of it as there is room for.
pub(crate) fn available(wanted: usize) -> usize {
    let mut bytes = wanted;
    while bytes > 1 << 20 && !has_room_for(bytes) {
        bytes -= bytes / 4;
    }
    bytes
}

/// Buckets of `WORDS` zeroed words, each aligned to its own size so that it lies in one cache line.
///
/// The system hands over zeroed pages only as they are touched, so making a large table takes no time.
pub(crate) struct Buckets<const WORDS: usize> {
    words: Box<[AtomicU64]>,
    first_word: usize,
    len: usize,
}

impl<const WORDS: usize> Buckets<WORDS> {
    pub(crate) const BYTES: usize = size_of::<[AtomicU64; WORDS]>();

    /// `len` buckets and at least one, or `None` if the system has no memory to give.
    pub(crate) fn new(len: usize) -> Option<Self> {
        let len = len.max(1);
        let words: Box<[AtomicU64]> = bytemuck::try_zeroed_slice_box((len + 1) * WORDS).ok()?;
        ask_for_huge_pages(&words);
        let first_word =
            words.as_ptr().addr().wrapping_neg() % Self::BYTES / size_of::<AtomicU64>();
        Some(Self { words, first_word, len })
    }

    pub(crate) fn bytes(&self) -> usize {
        self.len * Self::BYTES
    }

    /// The bucket that the high bits of `hash` choose.
    #[inline]
    pub(crate) fn of(&self, hash: u64) -> &[AtomicU64; WORDS] {
        let index = ((u128::from(hash) * self.len as u128) >> 64) as usize;
        &self.words[self.first_word..].as_chunks().0[index]
    }

    /// The words of `count` buckets, from the one numbered `first`.
    #[inline]
    pub(crate) fn run(&self, first: usize, count: usize) -> &[AtomicU64] {
        let start = self.first_word + first * WORDS;
        &self.words[start..start + count * WORDS]
    }

    /// Starts to bring the bucket of `hash` into the cache, so that the wait overlaps other work.
    #[inline]
    pub(crate) fn prefetch(&self, hash: u64) {
        prefetch_index::prefetch_index(self.of(hash), 0);
    }
}

/// Look-ups land anywhere, so with small pages nearly each one misses the processor's cache of addresses. And each
/// small page that is read before it is written interrupts the other threads once.
#[cfg(target_os = "linux")]
#[expect(unsafe_code)]
pub(crate) fn ask_for_huge_pages<T>(words: &[T]) {
    const HUGE_PAGE: usize = 2 << 20;
    let lead = words.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
    let whole_pages = size_of_val(words).saturating_sub(lead) / HUGE_PAGE * HUGE_PAGE;
    if whole_pages > 0 {
        let start = words.as_ptr().wrapping_byte_add(lead).cast_mut().cast();
        // SAFETY: the range lies within `words`, and this advice changes none of its bytes. A refusal does no harm.
        unsafe { libc::madvise(start, whole_pages, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn ask_for_huge_pages<T>(_: &[T]) {}
