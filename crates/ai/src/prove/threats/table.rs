//! The wins that have been proved, shared by all threads.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};

use foldhash::fast::FixedState;
use mnk_rules::Position;

use super::draft::DraftLemma;
use super::windows::Windows;
use super::zone::Zone;
use crate::board::patterns::{Square, SquareSet};
use crate::support::{SharedMap, lock, median};

/// Threads seldom want the same one of these at once.
const SHARDS: usize = 64;

/// A look-up may have to read a whole list.
const LONGEST_LIST: usize = 256;

/// A position that the attacker wins, with the move.
pub(super) struct Win {
    pub(super) square: Square,
    pub(super) defenders: SquareSet,
    /// The place of a mirror that takes the attacker's stones to those of the key.
    pub(super) frame: u8,
    pub(super) zone: Zone,
    /// If a certificate is wanted.
    pub(super) lemma: Option<Arc<DraftLemma>>,
    /// The nodes that proving it took.
    pub(super) work: u64,
}

/// Lists of wins by the key of the attacker's stones, the latest last.
#[derive(Default)]
struct Shard {
    lists: HashMap<[u64; 2], Vec<Win>, FixedState>,
    wins: usize,
}

/// Positions that are won for the side to move. All keys have 128 bits.
///
/// A win is filed under the least image of the attacker's stones alone, since it also holds against many other stones of
/// the defender. Its move takes a small part of the memory, and leads to the win again with little search. So moves are
/// also kept apart, by the whole position and for much longer.
pub(super) struct ProofTable {
    pub(super) windows: Windows,
    pub(super) moves: SharedMap<[u64; 2], Square>,
    /// Moves that are [planned](super::plan) to win, and may not.
    pub(super) plans: SharedMap<[u64; 2], Square>,
    /// Positions without a win by fours.
    pub(super) dead_ends: SharedMap<[u64; 2], ()>,
    shards: Box<[Mutex<Shard>]>,
    shard_capacity: usize,
    /// The root of the search that gave every win its lemma, if they have them.
    drafted_from: Option<Position>,
}

impl ProofTable {
    pub(super) fn new(windows: Windows, bytes: usize) -> Self {
        // A list has room to spare, and a place in the map.
        let win_bytes = windows.bytes() + 2 * size_of::<Win>();
        Self {
            windows,
            moves: SharedMap::new(bytes / 8, 0),
            plans: SharedMap::new(bytes / 16, 0),
            dead_ends: SharedMap::new(bytes / 16, 0),
            shards: (0..SHARDS).map(|_| Mutex::default()).collect(),
            shard_capacity: (bytes / 8 * 6 / SHARDS / win_bytes).max(4),
            drafted_from: None,
        }
    }

    /// Readies the table for a search that drafts its certificate from this root, or for one that drafts none.
    pub(super) fn draft_from(&mut self, root: Option<&Position>) {
        if self.drafted_from.as_ref() != root {
            self.shards.fill_with(Mutex::default);
            self.drafted_from = root.cloned();
        }
    }

    /// Lets `read` see and reorder the wins in which the attacker's stones have this key.
    pub(super) fn with_wins<T>(&self, key: [u64; 2], read: impl FnOnce(&mut [Win]) -> T) -> T {
        read(self.shard(key).lists.get_mut(&key).map_or(&mut [], |list| list))
    }

    pub(super) fn insert(&self, key: [u64; 2], win: Win) {
        let shard = &mut *self.shard(key);
        if shard.wins >= self.shard_capacity {
            shard.forget_cheaper_half();
        }
        let list = shard.lists.entry(key).or_insert_with(|| Vec::with_capacity(1));
        if list.len() >= LONGEST_LIST {
            let older = list[..list.len() / 2].iter().enumerate();
            list.remove(older.min_by_key(|(_, win)| win.work).map_or(0, |(at, _)| at));
            shard.wins -= 1;
        }
        list.push(win);
        shard.wins += 1;
    }

    fn shard(&self, key: [u64; 2]) -> MutexGuard<'_, Shard> {
        lock(&self.shards[key[1] as usize % SHARDS])
    }
}

impl Shard {
    fn forget_cheaper_half(&mut self) {
        let median = median(self.lists.values().flatten().map(|win| win.work).collect());
        self.lists.retain(|_, list| {
            list.retain(|win| win.work > median);
            list.shrink_to_fit();
            !list.is_empty()
        });
        self.wins = self.lists.values().map(Vec::len).sum();
    }
}
