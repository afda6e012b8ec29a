//! The memory of a hash table that threads share.

use std::sync::atomic::AtomicU64;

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
}
