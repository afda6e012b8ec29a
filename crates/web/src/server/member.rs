//! A connection's place at a match, and what it asks of the match's room.

use std::net::IpAddr;

use mnk_play::Seat;
use mnk_play::protocol::{Hello, News, Request, Update};
use tokio::sync::mpsc::UnboundedSender;
use tokio::sync::{oneshot, watch};

/// What a room is asked for. A connection waits for each answer, so it never has two in the queue.
pub(super) enum Order {
    /// With the address that it comes from, unless that is this machine's.
    Join(Box<Hello>, Option<IpAddr>, oneshot::Sender<Result<Member, News>>),
    Act(Seat, Request, oneshot::Sender<Result<(), String>>),
    Leave(Option<Seat>),
}

/// It holds only the latest update, so a slow reader costs the room nothing.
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
