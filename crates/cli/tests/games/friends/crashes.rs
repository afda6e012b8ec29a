//! What outlasts a killed program, and what does not.

use std::fs::File;
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::{Duration, SystemTime};

use fastrand::Rng;
use mnk_play::Seat;
use mnk_play::protocol::{Deed, Request, Update};
use mnk_rules::Cell;

use super::{Program, Socket, files, serve};
use crate::homes;

/// Moves for both sides as fast as the server answers, until it dies. Returns the moves that either side has been told of.
fn play_on(
    mut sockets: [Socket; 2],
    mut update: Update,
    begun: Sender<()>,
    mut rng: Rng,
) -> Vec<Cell> {
    loop {
        let (game, revision) = (update.state.game(), update.state.revision());
        let (ply, cells) = (game.moves().len(), game.rules().cells());
        let free = Vec::from_iter(cells.filter(|&cell| game.position().get(cell).is_none()));
        let request = rng.choice(free).map(|cell| Request { revision, deed: Deed::Play(cell) });
        let socket = &mut sockets[ply % 2];
        let has_move = |update: &Update| update.state.game().moves().len() > ply;
        match request.and_then(|it| socket.send(&it)).and_then(|()| socket.update(has_move)) {
            Some(next) => update = next,
            None => {
                let other = sockets[1 - ply % 2].update(has_move);
                return other.unwrap_or(update).state.game().moves().to_vec();
            }
        }
        let _ = begun.send(());
    }
}

#[test]
fn a_server_that_is_killed_a_hundred_times_loses_no_acknowledged_move() {
    let ([home], mut rng) = (homes(), Rng::with_seed(1));
    let (mut acknowledged, mut unacknowledged) = (vec![Vec::new(); 20], 0);
    for kill in 0..=100 {
        let ((server, site), game) = (serve(&home), kill % acknowledged.len());
        let [(first, _), (second, update)] = [0, 1].map(|it| Socket::seated(&site, game, it));
        assert_eq!(update.seat, Some(Seat::Second));
        let kept = update.state.game().moves();
        assert!(kept.starts_with(&acknowledged[game]), "after kill {kill}");
        unacknowledged += kept.len() - acknowledged[game].len();
        if kill == 100 {
            for (game, moves) in acknowledged.iter().enumerate() {
                assert!(Socket::seated(&site, game, 2).1.state.game().moves().starts_with(moves));
            }
            break;
        }
        let ((begun, has_begun), fork) = (mpsc::channel(), rng.fork());
        let players = thread::spawn(|| play_on([first, second], update, begun, fork));
        has_begun.recv().unwrap();
        thread::sleep(Duration::from_micros(rng.u64(..20_000)));
        drop(server);
        acknowledged[game] = players.join().unwrap();
    }
    let moves: usize = acknowledged.iter().map(Vec::len).sum();
    println!("{moves} moves are kept. {unacknowledged} kills came between a write and its answer.");
}

#[test]
fn either_player_comes_back_after_a_kill_and_a_stranger_cannot_move() {
    let [ann, bob, eve] = homes();
    let mut host = Program::start(&ann, "host 3,3,3");
    let join = format!("join {}", host.link());
    let mut guest = Program::start(&bob, &join);
    host.says("is connected");
    host.answers("a1", "x plays a1.");
    guest.says("Your move.");
    drop(guest);
    host.says("Your friend is not connected.");

    let mut stranger = Program::start(&eve, &join);
    stranger.says("You are watching.");
    stranger.answers("b2", "You are only watching");
    let mut guest = Program::start(&bob, &join);
    guest.answers("b1", "o plays b1.");
    host.says("o plays b1.");
    drop(host);
    guest.says("Trying again.");

    let elsewhere = join.replace("#join-", "#join-a");
    assert_eq!(Program::start(&ann, &elsewhere).status(), 1);
    let mut host = Program::start(&ann, "join");
    host.answers("a2", "x plays a2.");
    guest.says("x plays a2.");
    drop(guest);
    // The game is among the unfinished ones, and leads back to its match.
    let mut guest = Program::start(&bob, "play --plain");
    guest.answers("continue", "x: Your friend. o: You.");
    guest.answers("b2", "o plays b2.");
    host.says("o plays b2.");
    host.answers("a3", "You win!");
    guest.says("Your friend wins.");
    stranger.says("Player 1 wins");

    let counts = |home| ["unfinished", "finished"].map(|it| files(home, it, "sgf").len());
    assert_eq!([&ann, &bob, &eve].map(counts), [[0, 1], [0, 1], [0, 0]]);
    assert!(files(&eve, "seats", "toml").is_empty());
}

#[test]
fn a_game_expires_after_two_weeks_without_a_change() {
    let [home, guest] = homes();
    let (server, site) = serve(&home);
    (0..2).for_each(|game| drop(Socket::seated(&site, game, 0)));
    drop(server);
    let mut kept = files(&home, "hosted", "jsonl");
    kept.sort();
    for (path, days) in kept.iter().zip([15, 13]) {
        let time = SystemTime::now() - Duration::from_secs(days * 24 * 60 * 60);
        File::options().append(true).open(path).unwrap().set_modified(time).unwrap();
    }
    let (_server, site) = serve(&home);
    let mut late = Program::start(&guest, &format!("join {site}#join-000000000000-abcdefghijkm"));
    late.says("It may have expired");
    assert_eq!(late.status(), 1);
    assert_eq!(files(&home, "hosted", "jsonl"), kept[1..]);
    assert!(files(&guest, "seats", "toml").is_empty());
}
