//! A hash map that threads share, which forgets its cheapest entries to stay within its memory.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash};
use std::sync::{Mutex, MutexGuard};

use foldhash::fast::FixedState;

use super::sort::median;
use super::threads::lock;

/// Threads seldom want the same one of these at once.
const SHARDS: usize = 64;

/// Each value has the logarithm of the work that it took.
type Shard<K, V> = HashMap<K, (V, u8), FixedState>;

pub(crate) struct SharedMap<K, V> {
    shards: Box<[Mutex<Shard<K, V>>]>,
    shard_capacity: usize,
}

impl<K: Hash + Eq, V> SharedMap<K, V> {
    /// A map of `bytes` at most, whose values each own `heap_bytes` besides.
    pub(crate) fn new(bytes: usize, heap_bytes: usize) -> Self {
        // A table has a power of two of slots, and fills seven eighths of them.
        let slot_bytes = size_of::<(K, (V, u8))>() + 1;
        let fitting = |slots: usize| {
            let left = (bytes / SHARDS).saturating_sub(slots.saturating_mul(slot_bytes));
            (slots / 8 * 7).min(left.checked_div(heap_bytes).unwrap_or(left))
        };
        let shard_capacity = (3..32).map(|power| fitting(1 << power)).fold(4, usize::max);
        Self { shards: (0..SHARDS).map(|_| Mutex::default()).collect(), shard_capacity }
    }

    pub(crate) fn get<T>(&self, key: &K, read: impl FnOnce(&V) -> T) -> Option<T> {
        self.shard(key).get(key).map(|(value, _)| read(value))
    }

    pub(crate) fn insert(&self, key: K, value: V, work: u64) {
        self.update(key, work, |_| value);
    }

    /// Stores what `change` makes of the value that was there.
    pub(crate) fn update(&self, key: K, work: u64, change: impl FnOnce(Option<V>) -> V) {
        let mut shard = self.shard(&key);
        let (old, old_work) = shard.remove(&key).unzip();
        if shard.len() >= self.shard_capacity {
            let median = median(shard.values().map(|&(_, work)| work.into()).collect()) as u8;
            // A new table has none of the tombstones that would make the old one grow.
            *shard = shard.drain().filter(|(_, (_, work))| *work > median).collect();
        }
        let work = work.max(1).ilog2() as u8;
        shard.insert(key, (change(old), work.max(old_work.unwrap_or(0))));
    }

    /// About the share of the allowed memory that is filled.
    pub(crate) fn usage(&self) -> f64 {
        lock(&self.shards[0]).len() as f64 / self.shard_capacity as f64
    }

    fn shard(&self, key: &K) -> MutexGuard<'_, Shard<K, V>> {
        // The tables use the lowest and the highest bits.
        lock(&self.shards[(FixedState::default().hash_one(key) >> 40) as usize % SHARDS])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_map_keeps_its_dear_entries_and_its_size() {
        let map = SharedMap::<u64, u64>::new(1 << 16, 0);
        (0..100_000).for_each(|key| map.insert(key, key, if key < 100 { 1_000 } else { 1 }));
        assert!((0..100).chain([99_999]).all(|key| map.get(&key, |&it| it) == Some(key)));
        let slots: usize = map.shards.iter().map(|shard| lock(shard).capacity()).sum();
        assert!(slots * size_of::<(u64, (u64, u8))>() <= 1 << 16, "{slots}");
    }
}
