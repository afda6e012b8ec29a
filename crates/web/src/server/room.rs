//! One match that is in use: its table, its file, its clock and who is at it.
//!
//! It writes each change to the disk before it tells anyone.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use mnk_play::protocol::{Hello, News, Presence, Request, Update};
use mnk_play::{Refusal, Seat, Table};
use tokio::sync::mpsc::UnboundedSender;
use tokio::sync::watch;
use tokio::time::Instant;

use super::MatchFile;
use super::keeper::Keeper;
use super::member::{Member, Order};

const MAX_SPECTATORS: usize = 100;
const MAX_AT_A_SEAT: usize = 8;

/// A running clock is read at least this often.
const TICK: Duration = Duration::from_secs(1);
/// So a longer gap shows that the server was stopped, and nobody is charged for it.
const STALL: Duration = Duration::from_secs(3);
/// After that or a restart, the clock waits so long for its player to come back.
const GRACE: Duration = Duration::from_secs(30);
/// A crash gives a player at most so much time back, or a hundredth of what they have.
const CHECKPOINT: Duration = Duration::from_secs(10);

pub(super) struct Room {
    keeper: Arc<Keeper>,
    file: Arc<dyn MatchFile>,
    table: Table,
    updates: watch::Sender<Update>,
    /// The connections at the first seat, at the second, and at neither.
    present: [usize; 3],
    clock: Option<Running>,
    /// While the clock waits for its player.
    rests_until: Option<Instant>,
    /// The time that has come off the clocks since the file was written.
    unsaved: Duration,
    /// Nobody can move then, so the clock stands.
    is_disk_failing: bool,
}

#[derive(Clone, Copy)]
struct Running {
    seat: Seat,
    /// The seat had `left` at this time.
    since: Instant,
    left: Duration,
}

fn place(seat: Option<Seat>) -> usize {
    seat.map_or(2, |seat| seat as usize)
}

fn farewell(refusal: Refusal) -> News {
    News::Farewell(refusal.to_string())
}

impl Room {
    /// Reads the match that `hello` names, or else opens it.
    pub(super) async fn open(
        keeper: Arc<Keeper>,
        hello: &Hello,
        from: Option<IpAddr>,
    ) -> Result<Self, News> {
        let unread = |cause| format!("The server cannot open the game: {cause}.");
        let (game, holder) = (hello.game.clone(), keeper.clone());
        let read = move || holder.archive.claim(&game).and_then(|file| Ok((file.read()?, file)));
        let (kept, file) =
            keeper.on_disk(read).await.map_err(|cause| News::Interruption(unread(cause)))?;
        let table = match &kept {
            Some(text) => Table::from_json(text).map_err(|cause| News::Farewell(unread(cause)))?,
            None => Table::open(hello).map_err(farewell)?,
        };
        let (state, presence) = (table.state().clone(), [Presence::Away; 2]);
        let update = Update { state, seat: None, presence, is_clock_running: false };
        let mut room = Self {
            updates: watch::Sender::new(update),
            file: file.into(),
            present: [0; 3],
            clock: None,
            rests_until: Some(Instant::now() + GRACE),
            unsaved: Duration::ZERO,
            is_disk_failing: false,
            table,
            keeper,
        };
        if kept.is_none() {
            room.keeper.count_new(from).map_err(|reason| News::Farewell(reason.into()))?;
            room.save(room.table.clone()).await.map_err(News::Interruption)?;
        }
        Ok(room)
    }

    pub(super) fn is_idle(&self) -> bool {
        self.present == [0; 3] && self.clock.is_none()
    }

    pub(super) fn alarm(&self) -> Option<Instant> {
        self.clock.map(|clock| clock.since + clock.left.min(TICK)).or(self.rests_until)
    }

    /// Brings the clock up to date, and then carries out `order`, if there is one.
    pub(super) async fn take(&mut self, order: Option<Order>, door: &UnboundedSender<Order>) {
        self.keep_time().await;
        // Whoever no longer waits for an answer has left, or is about to.
        match order {
            Some(Order::Join(hello, _, reply)) => {
                let seat = self.admit(&hello).await;
                self.publish();
                let (door, updates) = (door.clone(), self.updates.subscribe());
                let _ = reply.send(seat.map(|seat| Member { door, seat, updates }));
            }
            Some(Order::Act(seat, request, reply)) => {
                let done = self.act(seat, &request).await;
                self.publish();
                let _ = reply.send(done);
            }
            Some(Order::Leave(seat)) => {
                self.present[place(seat)] -= 1;
                self.publish();
            }
            None => self.publish(),
        }
    }

    async fn admit(&mut self, hello: &Hello) -> Result<Option<Seat>, News> {
        let mut table = self.table.clone();
        let seat = table.admit(hello).map_err(farewell)?;
        let (most, reason) = match seat {
            Some(_) => (MAX_AT_A_SEAT, "You have this game open in too many windows."),
            None => (MAX_SPECTATORS, "The game has all the spectators that it can take."),
        };
        if self.present[place(seat)] >= most {
            return Err(News::Interruption(reason.into()));
        }
        self.commit(table).await.map_err(News::Interruption)?;
        self.present[place(seat)] += 1;
        Ok(seat)
    }

    async fn act(&mut self, seat: Seat, request: &Request) -> Result<(), String> {
        let mut table = self.table.clone();
        table.act(seat, request).map_err(|refusal| refusal.to_string())?;
        self.commit(table).await
    }

    async fn keep_time(&mut self) {
        let Some(clock) = &mut self.clock else { return };
        // A table counts whole milliseconds, and the rest is carried over.
        let passed = Duration::from_millis(clock.since.elapsed().as_millis() as u64);
        if passed > STALL {
            (self.clock, self.rests_until) = (None, Some(Instant::now() + GRACE));
            // The clients have counted on meanwhile.
            return self.updates.send_modify(|_| ());
        }
        (clock.since, self.unsaved) = (clock.since + passed, self.unsaved + passed);
        let (mut table, interval) = (self.table.clone(), CHECKPOINT.max(clock.left / 100));
        table.elapse(passed);
        // A failure stops the clock, and the next request is told of it.
        let _ = match self.unsaved >= interval {
            true => self.save(table).await,
            false => self.commit(table).await,
        };
    }

    /// Goes on with `table`. If it differs in more than the time, that is only once it is on the disk.
    async fn commit(&mut self, table: Table) -> Result<(), String> {
        if table.state().revision() != self.table.state().revision() {
            return self.save(table).await;
        }
        self.table = table;
        Ok(())
    }

    async fn save(&mut self, table: Table) -> Result<(), String> {
        let (file, text) = (self.file.clone(), table.to_json());
        let saved = self.keeper.on_disk(move || file.write(&text)).await;
        self.is_disk_failing = saved.is_err();
        saved.map_err(|cause| format!("The server cannot save the game: {cause}."))?;
        (self.table, self.unsaved) = (table, Duration::ZERO);
        Ok(())
    }

    /// Sets the clock for whoever is to act, and tells everyone of any change but the passing of time.
    fn publish(&mut self) {
        let (now, timed) = (Instant::now(), self.table.timed_seat());
        let is_back = timed.is_none_or(|(seat, _)| self.present[seat as usize] > 0);
        self.rests_until.take_if(|until| is_back || *until <= now);
        let runs = self.rests_until.is_none() && !self.is_disk_failing;
        self.clock = timed.filter(|_| runs).map(|(seat, left)| {
            let since = self.clock.filter(|it| it.seat == seat).map_or(now, |it| it.since);
            Running { seat, since, left }
        });

        let presence = Seat::ALL.map(|seat| match self.present[seat as usize] {
            _ if !self.table.is_taken(seat) => Presence::Awaited,
            0 => Presence::Away,
            _ => Presence::Connected,
        });
        let (state, is_clock_running) = (self.table.state().clone(), self.clock.is_some());
        let gist = |it: &Update| (it.state.revision(), it.presence, it.is_clock_running);
        self.updates.send_if_modified(|update| {
            let before = gist(update);
            *update = Update { state, seat: None, presence, is_clock_running };
            gist(update) != before
        });
    }
}
