//! The matches of a server, and a connection's place at one. Each match that is in use has a [room](super::room).

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use mnk_play::Seat;
use mnk_play::protocol::{Hello, News, Request, Token, Update};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use tokio::sync::{Semaphore, oneshot, watch};
use tokio::task::spawn_blocking;

use super::{Archive, room};

const MAX_KEPT: usize = 10_000;
/// From one address between two sweeps.
const MAX_OPENED: u32 = 100;
const SWEEP_INTERVAL: Duration = Duration::from_secs(60 * 60);
/// A match that has not changed for so long is deleted.
pub const EXPIRY: Duration = Duration::from_secs(14 * 24 * 60 * 60);
/// A disk gets through more writes when it has several at once.
const DISK_THREADS: usize = 32;

pub(super) const FAULT: &str = "The server has failed.";

/// What a room is asked for. A connection waits for each answer, so it never has two in the queue.
pub(super) enum Order {
    /// With the address that it comes from, unless that is this machine's.
    Join(Box<Hello>, Option<IpAddr>, oneshot::Sender<Result<Member, News>>),
    Act(Seat, Request, oneshot::Sender<Result<(), String>>),
    Leave(Option<Seat>),
}

pub(super) struct Rooms {
    pub(super) archive: Box<dyn Archive>,
    disk: Semaphore,
    register: Mutex<Register>,
}

#[derive(Default)]
struct Register {
    doors: HashMap<String, UnboundedSender<Order>>,
    kept: usize,
    opened: HashMap<IpAddr, u32>,
}

impl Rooms {
    pub(super) fn new(archive: Box<dyn Archive>) -> Self {
        let register = Register { kept: archive.sweep(EXPIRY), ..Register::default() }.into();
        Self { archive, disk: Semaphore::new(DISK_THREADS), register }
    }

    fn register(&self) -> MutexGuard<'_, Register> {
        self.register.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) async fn sweep_for_ever(self: Arc<Self>) {
        loop {
            tokio::time::sleep(SWEEP_INTERVAL).await;
            let rooms = self.clone();
            if let Ok(kept) = self.on_disk(move || Ok(rooms.archive.sweep(EXPIRY))).await {
                let mut register = self.register();
                (register.kept, register.opened) = (kept, HashMap::new());
            }
        }
    }

    /// Gives the sender of `hello` their seat or a place to watch from, or else the news of why not.
    pub(super) async fn join(
        self: &Arc<Self>,
        hello: Box<Hello>,
        from: Option<IpAddr>,
    ) -> Result<Member, News> {
        let (game, (reply, answer)) = (hello.game.clone(), oneshot::channel());
        self.deliver(game, Order::Join(hello, from, reply));
        answer.await.unwrap_or_else(|_| Err(News::Interruption(FAULT.into())))
    }

    fn deliver(self: &Arc<Self>, game: Token, order: Order) {
        let mut register = self.register();
        let open = register.doors.remove(game.as_str()).filter(|door| !door.is_closed());
        let door = open.unwrap_or_else(|| {
            let (door, orders) = unbounded_channel();
            tokio::spawn(room::run(self.clone(), game.clone(), door.clone(), orders));
            door
        });
        let _ = door.send(order);
        register.doors.insert(game.as_str().into(), door);
    }

    /// Forgets a room if `may_close` says so, while no new order can reach it.
    pub(super) fn close(&self, game: &Token, may_close: impl FnOnce() -> bool) -> bool {
        let mut register = self.register();
        may_close() && register.doors.remove(game.as_str()).is_some()
    }

    /// Counts a new match, or says why there is no room for it.
    pub(super) fn count_new(&self, from: Option<IpAddr>) -> Result<(), &'static str> {
        let Register { kept, opened, .. } = &mut *self.register();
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

/// A connection's place at a match. It holds only the latest update, so a slow reader costs the room nothing.
pub(super) struct Member {
    pub(super) door: UnboundedSender<Order>,
    pub(super) seat: Option<Seat>,
    pub(super) updates: watch::Receiver<Update>,
}

impl Member {
    /// The match as it now stands.
    pub(super) fn latest(&mut self) -> News {
        News::Update(Update { seat: self.seat, ..self.updates.borrow_and_update().clone() }.into())
    }

    /// Waits for it to change. `None` if the room has failed.
    pub(super) async fn news(&mut self) -> Option<News> {
        self.updates.changed().await.ok().map(|()| self.latest())
    }

    /// The answer to `request`, once whatever it has changed is on the disk.
    pub(super) async fn ask(&mut self, request: Request) -> Option<News> {
        let (revision, (reply, answer)) = (request.revision, oneshot::channel());
        let refusal = |reason| News::Refusal { revision, reason };
        let Some(seat) = self.seat else { return Some(refusal("You are only watching.".into())) };
        self.door.send(Order::Act(seat, request, reply)).ok()?;
        Some(answer.await.ok()?.map_or_else(refusal, |()| self.latest()))
    }
}

impl Drop for Member {
    fn drop(&mut self) {
        let _ = self.door.send(Order::Leave(self.seat));
    }
}
