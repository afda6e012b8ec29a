//! Seeded matches over a network that drops, repeats and delays messages, with a server that restarts.

use std::time::Duration;

use fastrand::Rng;
use mnk_play::protocol::{Deed, News, Terms};
use mnk_play::{Seat, Table};

use super::random::{GAMES, random_action};
use super::seats::{follower, full_table, terms, update};
use super::*;

#[derive(Clone)]
enum Packet {
    /// With the number of the player's action that it stands for.
    Up(usize, usize, Request),
    Down(usize, News),
}

struct Network {
    rng: Rng,
    table: Table,
    hosts: [Host; 3],
    packets: Vec<Packet>,
    /// Each player's latest request and its number, and the numbers of those that have changed the match.
    latest: [(usize, Option<Request>); 2],
    done: Vec<(usize, usize)>,
    moves: usize,
    repeats: usize,
}

impl Network {
    fn act(&mut self, client: usize) {
        let host = &mut self.hosts[client];
        let position = host.controller.session().position();
        let legal = self.rng.choice(Vec::from_iter(position.legal_moves())).map(Action::Play);
        let any = random_action(&mut self.rng, position.rules());
        let action = legal.filter(|_| self.rng.bool()).unwrap_or(any);
        let stays = !matches!(action, Action::RetryFrom(_) | Action::Paste(_) | Action::Pick(_))
            && (action != Action::Explore || host.controller.study_count() == 0);
        if stays && host.act(action).is_ok() && !host.requests.is_empty() {
            self.latest[client] = (self.latest[client].0 + 1, host.requests.last().cloned());
        }
        self.collect(client);
    }

    fn collect(&mut self, client: usize) {
        for request in self.hosts[client].requests.drain(..) {
            assert_eq!(Some(&request), self.latest[client].1.as_ref(), "nobody asked for this");
            self.packets.push(Packet::Up(client, self.latest[client].0, request));
        }
    }

    fn publish(&mut self) {
        self.packets.extend((0..3).map(|client| Packet::Down(client, update(&self.table, client))));
    }

    fn reconnect(&mut self, client: usize) {
        self.hosts[client].hear(&News::Interruption("Lost.".into()));
        self.packets.push(Packet::Down(client, update(&self.table, client)));
    }

    fn deliver(&mut self, packet: Packet) {
        match packet {
            Packet::Down(client, news) => {
                self.hosts[client].hear(&news);
                self.collect(client);
            }
            Packet::Up(client, number, request) => {
                let (before, is_repeat) =
                    (self.table.clone(), self.done.contains(&(client, number)));
                if let Err(refusal) = self.table.act(Seat::ALL[client], &request) {
                    assert_eq!(self.table, before);
                    let (revision, reason) = (request.revision, refusal.to_string());
                    self.packets.push(Packet::Down(client, News::Refusal { revision, reason }));
                }
                self.repeats += usize::from(is_repeat);
                if self.table != before {
                    assert!(!is_repeat, "{request:?} is done twice");
                    self.done.push((client, number));
                    self.moves += usize::from(matches!(request.deed, Deed::Play(_)));
                    self.publish();
                }
            }
        }
    }

    fn step(&mut self) {
        let client = self.rng.usize(..3);
        match self.rng.u8(..100) {
            ..25 => self.act(client),
            25..28 => self.reconnect(client),
            28 => self.table = Table::from_json(self.table.to_json().as_bytes()).unwrap(),
            29..32 if self.table.timed_seat().is_some() => {
                self.table.elapse(Duration::from_millis(self.rng.u64(..2000)));
                self.publish();
            }
            32..38 => {
                let _ = [Action::Leave, Action::ReturnToGame].map(|it| self.hosts[client].act(it));
            }
            _ if self.packets.is_empty() => {}
            chance => {
                let packet = self.packets.swap_remove(self.rng.usize(..self.packets.len()));
                let (is_dropped, is_repeated) = (chance < 44, chance > 84);
                self.packets.extend(is_repeated.then(|| packet.clone()));
                (!is_dropped).then(|| self.deliver(packet));
            }
        }
    }

    /// The network mends: everyone connects again, and every message that is left arrives.
    fn settle(&mut self) {
        for _ in 0..2 {
            (0..3).for_each(|client| self.reconnect(client));
            while let Some(packet) = self.packets.pop() {
                self.deliver(packet);
            }
        }
    }
}

#[test]
fn both_sides_end_with_the_same_game_whatever_the_network_does() {
    let (mut moves, mut repeats, mut results) = (0, 0, 0);
    for seed in 0..120 {
        let (mut rng, terms) = (Rng::with_seed(seed), terms(GAMES[seed as usize % GAMES.len()]));
        let opening = rng.choice(mnk_play::menu::openings(terms.game.rules())).unwrap();
        let terms = Terms { opening, clock: "5s+1s".parse().ok().filter(|_| rng.bool()), ..terms };
        let (table, hosts) = (full_table(terms), [(); 3].map(|()| follower()));
        let (packets, latest, done) = Default::default();
        let mut network = Network { rng, table, hosts, packets, latest, done, moves, repeats };
        network.publish();
        (0..800).for_each(|_| network.step());
        network.settle();

        // Someone who has only just come sees the server's game, with no history of their own.
        let mut fresh = follower();
        fresh.hear(&update(&network.table, 2));
        assert_eq!(fresh.controller.session().main_line(), network.table.state().game());
        let standing = |host: &mut Host| {
            let _ = [Action::Leave, Action::Leave, Action::ReturnToGame].map(|it| host.act(it));
            let (session, game) = (host.controller.session(), host.game());
            let players = game.players.map(|it| (it.wins, it.is_to_act, it.clock));
            let seats =
                mnk_rules::Player::ALL.map(|it| (session.seat_of(it), session.given_name(it)));
            format!("{} {:?} {players:?} {seats:?}", session.main_line(), session.outcome())
        };
        for host in &mut network.hosts {
            assert_eq!(standing(host), standing(&mut fresh), "seed {seed}");
            assert!(!host.controller.is_sending(), "seed {seed}");
        }
        (moves, repeats) = (network.moves, network.repeats);
        results += usize::from(fresh.game().players.iter().any(|it| it.wins > 0));
    }
    assert!(moves > 500 && repeats > 200 && results > 40, "{moves} {repeats} {results}");
}
