//! The rooms of a server. Each is a task that takes one order at a time, and ends when nobody is there and no clock runs.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use mnk_play::protocol::{Hello, News, Token};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::sync::oneshot;
use tokio::time::timeout_at;

use super::Archive;
use super::keeper::Keeper;
use super::member::{Member, Order};
use super::room::Room;

pub(super) const FAULT: &str = "The server has failed.";

type Doors = HashMap<String, UnboundedSender<Order>>;

pub(super) struct Rooms {
    pub(super) keeper: Arc<Keeper>,
    doors: Mutex<Doors>,
}

impl Rooms {
    pub(super) fn new(archive: Box<dyn Archive>) -> Self {
        Self { keeper: Keeper::new(archive).into(), doors: Mutex::default() }
    }

    fn doors(&self) -> MutexGuard<'_, Doors> {
        self.doors.lock().unwrap_or_else(PoisonError::into_inner)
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
        let mut doors = self.doors();
        let open = doors.remove(game.as_str()).filter(|door| !door.is_closed());
        let door = open.unwrap_or_else(|| {
            let (door, orders) = unbounded_channel();
            tokio::spawn(self.clone().run(game.clone(), door.clone(), orders));
            door
        });
        let _ = door.send(order);
        doors.insert(game.as_str().into(), door);
    }

    async fn run(
        self: Arc<Self>,
        game: Token,
        door: UnboundedSender<Order>,
        mut orders: UnboundedReceiver<Order>,
    ) {
        let mut room: Option<Room> = None;
        loop {
            let order = match room.as_ref().and_then(Room::alarm) {
                Some(alarm) => timeout_at(alarm, orders.recv()).await.ok().flatten(),
                None => orders.recv().await,
            };
            match (&mut room, order) {
                (Some(room), order) => room.take(order, &door).await,
                (None, Some(Order::Join(hello, from, reply))) => {
                    match Room::open(self.keeper.clone(), &hello, from).await {
                        Ok(opened) => {
                            let order = Order::Join(hello, from, reply);
                            room.insert(opened).take(Some(order), &door).await;
                        }
                        Err(news) => drop(reply.send(Err(news))),
                    }
                }
                (None, _) => {}
            }
            if room.as_ref().is_none_or(Room::is_idle) {
                // No new order can come while this is held.
                let mut doors = self.doors();
                if orders.is_empty() {
                    // The match's next room will claim its file.
                    drop(room);
                    return drop(doors.remove(game.as_str()));
                }
            }
        }
    }
}
