//! Rooms on a disk and a clock that the tests control.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use mnk_play::protocol::{Deed, Hello, Link, News, Presence, Request, Terms, Token, Update};
use mnk_play::{Seat, Table};
use tokio::time::{advance, sleep};

use super::member::Member;
use super::rooms::Rooms;
use super::{Archive, MatchFile};

#[derive(Clone, Default)]
struct Disk(Arc<Mutex<Contents>>);

#[derive(Clone, Default)]
struct Contents {
    files: HashMap<String, String>,
    claims: usize,
    others: usize,
    is_full: bool,
}

struct File(Disk, String);

impl Disk {
    fn contents(&self) -> std::sync::MutexGuard<'_, Contents> {
        self.0.lock().unwrap()
    }

    fn serve(&self) -> Arc<Rooms> {
        Rooms::new(Box::new(self.clone())).into()
    }

    /// What a crash would leave.
    fn copy(&self) -> Self {
        Self(Arc::new(self.contents().clone().into()))
    }

    fn table(&self) -> Table {
        Table::from_json(self.contents().files.values().next().unwrap().as_bytes()).unwrap()
    }
}

impl Archive for Disk {
    fn claim(&self, game: &Token) -> Result<Box<dyn MatchFile>, String> {
        self.contents().claims += 1;
        Ok(Box::new(File(self.clone(), game.as_str().into())))
    }

    fn sweep(&self, _: Duration) -> usize {
        self.contents().others
    }
}

impl MatchFile for File {
    fn read(&self) -> Result<Option<Vec<u8>>, String> {
        Ok(self.0.contents().files.get(&self.1).cloned().map(String::into_bytes))
    }

    fn write(&self, text: &str) -> Result<(), String> {
        let contents = &mut *self.0.contents();
        if contents.is_full {
            return Err("no space".into());
        }
        contents.files.insert(self.1.clone(), text.into());
        Ok(())
    }
}

impl Drop for File {
    fn drop(&mut self) {
        self.0.contents().claims -= 1;
    }
}

/// That of the host, the guest, or with any other `secret` a latecomer.
fn hello(game: usize, secret: u8) -> Box<Hello> {
    let link: Link = format!("a/#join-{game:012}-abcdefghijkm").parse().unwrap();
    let (game, clock) = ("gomoku".parse().unwrap(), "1m".parse().ok());
    let terms = (secret == 0).then_some(Terms { game, clock, opening: None, seat: Seat::First });
    Hello { terms, ..Hello::new(&link, Some(Token::new([secret; 12]))) }.into()
}

async fn join(rooms: &Arc<Rooms>, secret: u8) -> Member {
    rooms.join(hello(0, secret), None).await.unwrap()
}

fn latest(member: &Member) -> Update {
    member.updates.borrow().clone()
}

async fn play(member: &mut Member, cell: &str) -> News {
    let (revision, deed) = (latest(member).state.revision(), Deed::Play(cell.parse().unwrap()));
    member.ask(Request { revision, deed }).await.unwrap()
}

/// The seconds that x and o have, and how the game has ended.
fn clocks(member: &Member) -> (Vec<u64>, String) {
    let state = serde_json::to_value(latest(member).state).unwrap();
    let seconds = |index: usize| state["players"][index]["milliseconds"].as_u64().unwrap() / 1000;
    (vec![seconds(0), seconds(1)], state["ending"].to_string())
}

fn refusal(joined: Result<Member, News>) -> String {
    format!("{:?}", joined.err().unwrap())
}

const MOMENT: Duration = Duration::from_millis(1);

fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

#[tokio::test(start_paused = true)]
async fn a_move_that_cannot_be_saved_is_not_made_and_costs_no_time() {
    let disk = Disk::default();
    let rooms = disk.serve();
    let (mut host, mut guest) = (join(&rooms, 0).await, join(&rooms, 1).await);
    play(&mut host, "h8").await;
    assert_eq!(disk.table().state().game().to_string(), "15,15,5 h8");

    disk.contents().is_full = true;
    let News::Refusal { reason, .. } = play(&mut guest, "h9").await else { panic!("it is made") };
    assert_eq!(reason, "The server cannot save the game: no space.");
    sleep(seconds(600)).await;
    assert_eq!(latest(&host).state.game().moves().len(), 1);

    disk.contents().is_full = false;
    play(&mut guest, "h9").await;
    assert_eq!(disk.table().state().game().to_string(), "15,15,5 h8 h9");
    assert_eq!(clocks(&host), (vec![60, 60], "null".into()));
}

#[tokio::test(start_paused = true)]
async fn a_clock_starts_with_the_guest_and_runs_out_with_nobody_there() {
    let disk = Disk::default();
    let rooms = disk.serve();
    let mut host = join(&rooms, 0).await;
    play(&mut host, "h8").await;
    sleep(seconds(600)).await;
    let mut guest = join(&rooms, 1).await;
    sleep(seconds(7)).await;
    play(&mut guest, "h9").await;
    assert_eq!(clocks(&host).0, [60, 53]);
    drop((host, guest));
    sleep(seconds(61)).await;
    assert_eq!(disk.contents().claims, 0, "the room is closed");
    assert_eq!(clocks(&join(&rooms, 0).await), (vec![0, 53], r#"{"timeout":"x"}"#.into()));
}

#[tokio::test(start_paused = true)]
async fn a_restart_charges_nobody_and_waits_half_a_minute_for_the_mover() {
    let disk = Disk::default();
    let rooms = disk.serve();
    let (mut host, _guest) = (join(&rooms, 0).await, join(&rooms, 1).await);
    play(&mut host, "h8").await;
    sleep(seconds(25)).await;
    let disk = disk.copy();
    sleep(seconds(3600)).await;

    let host = join(&disk.serve(), 0).await;
    sleep(seconds(29)).await;
    assert_eq!(clocks(&host).0, [60, 40], "as at the last checkpoint");
    assert!(!latest(&host).is_clock_running);
    sleep(seconds(6) + MOMENT).await;
    assert_eq!(clocks(&host).0, [60, 35]);
}

#[tokio::test(start_paused = true)]
async fn a_server_that_was_stopped_charges_nobody_for_that() {
    let rooms = Disk::default().serve();
    let (mut host, mut guest) = (join(&rooms, 0).await, join(&rooms, 1).await);
    play(&mut host, "h8").await;
    advance(seconds(3600)).await;
    play(&mut guest, "h9").await;
    assert_eq!(clocks(&host), (vec![60, 60], "null".into()));
    assert_eq!(latest(&host).state.game().moves().len(), 2);
}

#[tokio::test(start_paused = true)]
async fn a_player_is_present_while_any_of_their_windows_is() {
    let rooms = Disk::default().serve();
    let host = join(&rooms, 0).await;
    assert_eq!(latest(&host).presence, [Presence::Connected, Presence::Awaited]);
    let mut windows = vec![join(&rooms, 1).await, join(&rooms, 1).await];
    let mut latecomer = join(&rooms, 2).await;
    assert!(matches!(play(&mut latecomer, "h8").await, News::Refusal { .. }));
    for presence in [Presence::Connected, Presence::Away] {
        windows.pop();
        sleep(MOMENT).await;
        assert_eq!(latest(&host).presence, [Presence::Connected, presence]);
    }
}

#[tokio::test(start_paused = true)]
async fn spectators_who_never_read_neither_delay_a_player_nor_keep_one_out() {
    let rooms = Disk::default().serve();
    let mut host = join(&rooms, 0).await;
    let mut crowd = vec![join(&rooms, 1).await];
    for secret in [[1; 7].as_slice(), &[2; 100]].concat() {
        crowd.push(join(&rooms, secret).await);
    }
    assert!(refusal(rooms.join(hello(0, 1), None).await).contains("too many windows"));
    assert!(refusal(rooms.join(hello(0, 2), None).await).contains("all the spectators"));
    assert_eq!(join(&rooms, 0).await.seat, Some(Seat::First));
    assert!(matches!(play(&mut host, "h8").await, News::Update(_)));
}

#[tokio::test(start_paused = true)]
async fn new_games_are_limited_for_an_address_and_in_all_until_a_sweep() {
    let disk = Disk::default();
    disk.contents().others = 9_899;
    let (rooms, address) = (disk.serve(), "192.0.2.2".parse::<IpAddr>().ok());
    tokio::spawn(rooms.keeper.clone().sweep_for_ever());
    for game in 0..100 {
        rooms.join(hello(game, 0), address).await.unwrap();
    }
    assert!(refusal(rooms.join(hello(100, 0), address).await).contains("from your address"));
    rooms.join(hello(100, 0), None).await.unwrap();
    assert!(refusal(rooms.join(hello(101, 0), None).await).contains("all the games"));
    assert!(refusal(rooms.join(hello(101, 1), None).await).contains("no such game"));
    rooms.join(hello(0, 1), address).await.unwrap();
    sleep(seconds(3601)).await;
    rooms.join(hello(101, 0), address).await.unwrap();
}
