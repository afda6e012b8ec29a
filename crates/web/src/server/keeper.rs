//! What all rooms share: the way to the disk, and the limits on how many matches are kept and for how long.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::Semaphore;
use tokio::task::spawn_blocking;

use super::Archive;

const MAX_KEPT: usize = 10_000;
/// From one address between two sweeps.
const MAX_OPENED: u32 = 100;
const SWEEP_INTERVAL: Duration = Duration::from_secs(60 * 60);
/// A match that has not changed for so long is deleted.
pub const EXPIRY: Duration = Duration::from_secs(14 * 24 * 60 * 60);
/// A disk gets through more writes when it has several at once.
const DISK_THREADS: usize = 32;

pub(super) struct Keeper {
    pub(super) archive: Box<dyn Archive>,
    disk: Semaphore,
    counts: Mutex<Counts>,
}

struct Counts {
    kept: usize,
    opened: HashMap<IpAddr, u32>,
}

impl Keeper {
    pub(super) fn new(archive: Box<dyn Archive>) -> Self {
        let counts = Counts { kept: archive.sweep(EXPIRY), opened: HashMap::new() }.into();
        Self { archive, disk: Semaphore::new(DISK_THREADS), counts }
    }

    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.counts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) async fn sweep_for_ever(self: Arc<Self>) {
        loop {
            tokio::time::sleep(SWEEP_INTERVAL).await;
            let keeper = self.clone();
            if let Ok(kept) = self.on_disk(move || Ok(keeper.archive.sweep(EXPIRY))).await {
                *self.counts() = Counts { kept, opened: HashMap::new() };
            }
        }
    }

    /// Counts a new match, or says why there is no room for it.
    pub(super) fn count_new(&self, from: Option<IpAddr>) -> Result<(), &'static str> {
        let Counts { kept, opened } = &mut *self.counts();
        if *kept >= MAX_KEPT {
            return Err("The server has all the games that it can keep.");
        }
        match from.map(|address| opened.entry(address).or_default()) {
            Some(&mut MAX_OPENED) => {
                return Err("Too many games have been opened from your address. Wait an hour.");
            }
            count => count.into_iter().for_each(|count| *count += 1),
        }
        *kept += 1;
        Ok(())
    }

    /// Does `work` on a thread that may wait.
    pub(super) async fn on_disk<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T, String> + Send + 'static,
    ) -> Result<T, String> {
        let _turn = self.disk.acquire().await;
        spawn_blocking(work).await.unwrap_or_else(|_| Err("an internal error".into()))
    }
}
