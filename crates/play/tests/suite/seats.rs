//! A match between machines, whose messages all arrive at once.

use std::time::Duration;

use mnk_ai::Level;
use mnk_play::protocol::{Deed, Hello, Link, News, Presence, Terms, Update};
use mnk_play::view::Phase;
use mnk_play::{Seat, Stride, Table};
use mnk_rules::{Choice, Outcome, Player};
use serde_json::json;

use super::*;

const LINK: &str = "http://localhost/#join-gamegamegame-inviteinvite";
const SPECTATOR: usize = 2;

pub(crate) fn hello(secret: &str) -> Hello {
    Hello::new(&LINK.parse().unwrap(), Some(secret.repeat(12).parse().unwrap()))
}

pub(crate) fn terms(game: &str) -> Terms {
    Terms { game: game.parse().unwrap(), clock: None, opening: None, seat: Seat::First }
}

pub(crate) fn full_table(terms: Terms) -> Table {
    let mut table = Table::open(&sent(Hello { terms: Some(terms), ..hello("a") })).unwrap();
    assert_eq!(table.admit(&hello("b")).unwrap(), Some(Seat::Second));
    table
}

/// What the server tells the first seat, the second or a spectator.
pub(crate) fn update(table: &Table, client: usize) -> News {
    let (state, seat) = (table.state().clone(), Seat::ALL.get(client).copied());
    let (presence, is_clock_running) = ([Presence::Connected; 2], table.timed_seat().is_some());
    News::Update(Update { state, seat, presence, is_clock_running }.into())
}

pub(crate) fn follower() -> Host {
    let mut host = Host::new("3,3,3", Seating::BOTH);
    host.controller.follow(true);
    host
}

impl Host {
    pub(crate) fn hear(&mut self, news: &News) {
        self.controller.hear(News::read(&serde_json::to_string(news).unwrap()));
        self.carry_out();
    }
}

struct Match {
    table: Table,
    hosts: [Host; 3],
}

impl Match {
    fn new(terms: Terms) -> Self {
        let mut new = Self { table: full_table(terms), hosts: [(); 3].map(|()| follower()) };
        new.tell();
        new
    }

    fn after(moves: &str) -> Self {
        let mut new = Self::new(terms("3,3,3"));
        for (cell, client) in moves.split_whitespace().zip([0, 1].into_iter().cycle()) {
            new.act(client, play(cell)).unwrap();
        }
        new
    }

    fn tell(&mut self) {
        (0..3).for_each(|client| self.hosts[client].hear(&update(&self.table, client)));
    }

    fn act(&mut self, client: usize, action: Action) -> Result<(), String> {
        self.hosts[client].act(action).map_err(|it| it.to_string())?;
        let Some(request) = self.hosts[client].requests.pop() else { return Ok(()) };
        let done = self.table.act(Seat::ALL[client], &request).map_err(|it| it.to_string());
        if let Err(reason) = done.clone() {
            self.hosts[client].hear(&News::Refusal { revision: request.revision, reason });
        }
        self.tell();
        done
    }

    fn statuses(&self) -> [String; 3] {
        self.hosts.each_ref().map(|host| host.game().status)
    }
}

#[test]
fn a_seat_belongs_to_the_secret_of_its_first_taker() {
    let terms = Some(Terms { seat: Seat::Second, ..terms("3,3,3") });
    let mut table = Table::open(&Hello { terms, ..hello("a") }).unwrap();
    let link: Link = LINK.parse().unwrap();
    let watcher = Hello::new(&link.for_spectators(), hello("w").secret);
    assert_eq!(table.admit(&watcher).unwrap(), None);
    assert!(table.admit(&Hello { invite: Some(link.game), ..hello("g") }).is_err());

    let seats = ["b", "c", "a", "b"].map(|secret| table.admit(&hello(secret)).unwrap());
    assert_eq!(seats, [Some(Seat::First), None, Some(Seat::Second), Some(Seat::First)]);
    assert!(Table::open(&hello("a")).unwrap_err().to_string().contains("no such game"));

    let public = serde_json::to_string(&update(&table, SPECTATOR)).unwrap() + &format!("{table:?}");
    assert!(["aaaa", "bbbb", "invitei"].iter().all(|secret| !public.contains(secret)), "{public}");
}

#[test]
fn a_seat_moves_only_in_its_turn() {
    let mut it = Match::after("");
    assert_eq!(it.act(1, play("a1")).unwrap_err(), "It is not your turn.");
    it.act(0, play("b2")).unwrap();
    assert_eq!(it.statuses(), ["Your friend to move", "Your move", "Player 2 to move"]);
    assert_eq!(it.act(SPECTATOR, play("a1")).unwrap_err(), "You are only watching this game.");

    // A client that checks nothing gets no further.
    let (before, revision) = (it.table.clone(), it.table.state().revision());
    for (seat, cell) in [(Seat::First, "a1"), (Seat::Second, "b2"), (Seat::Second, "z26")] {
        let deed = Deed::Play(cell.parse().unwrap());
        assert!(it.table.act(seat, &Request { revision, deed }).is_err());
    }
    assert_eq!(it.table, before);
}

#[test]
fn a_move_that_is_repeated_after_it_was_taken_back_changes_nothing() {
    let mut it = Match::after("");
    it.hosts[0].here(play("b2"));
    let request = it.hosts[0].requests.pop().unwrap();
    it.table.act(Seat::First, &request).unwrap();
    it.tell();
    it.act(0, Action::Undo).unwrap();
    it.act(1, Action::Answer(true)).unwrap();
    it.table.act(Seat::First, &request).unwrap();
    assert_eq!(it.table.state().game().to_string(), "3,3,3");
}

#[test]
fn a_move_survives_crossing_an_offer_but_an_acceptance_does_not_survive_a_move() {
    let mut it = Match::after("b2");
    it.hosts[1].here(play("a1"));
    let crossing = it.hosts[1].requests.pop().unwrap();
    it.act(0, Action::OfferDraw).unwrap();
    it.table.act(Seat::Second, &crossing).unwrap();
    it.tell();
    assert_eq!(it.hosts[0].moves(), "b2 a1");

    it.act(0, Action::OfferDraw).unwrap();
    it.hosts[1].here(Action::Answer(true));
    let late = it.hosts[1].requests.pop().unwrap();
    it.act(0, play("c3")).unwrap();
    it.table.act(Seat::Second, &late).unwrap();
    it.tell();
    assert_eq!(it.statuses()[1], "Your move");
    assert_eq!(it.hosts[1].notices, ["That was not done, because the game changed first."]);
}

#[test]
fn whoever_resigns_loses_whoever_is_to_move() {
    for (client, winner) in [(0, Player::O), (1, Player::X)] {
        let mut it = Match::after("b2");
        it.act(client, Action::Resign).unwrap();
        assert_eq!(it.hosts[SPECTATOR].controller.session().outcome(), Some(Outcome::Win(winner)));
        assert_eq!(it.statuses()[client], "Your friend wins by resignation.");
        assert_eq!(it.statuses()[1 - client], "You win by resignation!");
        assert!(it.act(1 - client, Action::Resign).is_err());
    }
}

#[test]
fn an_offer_waits_for_the_other_side_and_is_made_once_a_turn() {
    let mut it = Match::after("b2");
    it.act(0, Action::Name(Player::X, "Ann".into())).unwrap();
    it.act(0, Action::OfferDraw).unwrap();
    assert_eq!(it.hosts[0].game().note.unwrap(), "You offer a draw.");
    assert_eq!(it.hosts[1].game().question.unwrap(), "Ann offers a draw. Do you accept?");
    assert!(it.act(0, Action::Answer(true)).is_err(), "nobody accepts their own offer");
    it.act(1, Action::Answer(false)).unwrap();
    assert_eq!(it.act(0, Action::Undo).unwrap_err(), "You have made your one offer of this turn.");

    it.act(1, play("a1")).unwrap();
    it.act(0, Action::OfferDraw).unwrap();
    it.act(1, Action::OfferDraw).unwrap();
    assert_eq!(it.statuses()[0], "A draw by agreement.");
}

#[test]
fn a_take_back_returns_the_move_to_whoever_asked() {
    for (moves, asker, left) in [("b2 a1 c3", 0, "b2 a1"), ("b2 a1 c3", 1, "b2"), ("b2", 0, "")] {
        let mut it = Match::after(moves);
        it.act(asker, Action::Undo).unwrap();
        assert_eq!(it.hosts[asker].moves(), moves);
        it.act(1 - asker, Action::Answer(true)).unwrap();
        assert!(it.hosts.iter().all(|host| host.moves() == left));
    }
    assert!(Match::after("b2").act(1, Action::Undo).is_err());
}

#[test]
fn both_keep_a_finished_game_and_a_rematch_needs_both() {
    let mut it = Match::after("a1 b1 a2 b2");
    assert!(it.act(1, Action::Rematch).is_err());
    it.act(0, play("a3")).unwrap();
    let kept = it.hosts.each_ref().map(|host| match host.saves.last() {
        Some(Save::Game(Some(game))) => game.is_finished && game.record.to_sgf().contains("RE[B+"),
        _ => false,
    });
    assert_eq!(kept, [true, true, false]);

    it.act(0, Action::ShowValues(true)).unwrap();
    it.act(0, Action::Rematch).unwrap();
    it.act(0, Action::Review).unwrap();
    assert!(it.hosts[0].task.is_some());
    it.act(1, Action::Answer(true)).unwrap();
    let players = it.hosts[0].game().players.map(|it| (it.name, it.wins));
    assert_eq!(players, [("Your friend".into(), 0), ("You".into(), 1)]);
    assert!(it.hosts[0].task.is_none(), "neither the review nor the values go on");
    assert!(it.act(0, Action::Undo).is_err(), "there is no way back to the last game");
    it.act(1, play("c3")).unwrap();
}

#[test]
fn nobody_changes_a_shared_game_alone_or_has_help_in_it() {
    let unfair = [
        Action::Redo,
        Action::Promote,
        Action::Delete,
        Action::RetryFrom(0),
        Action::LetAiMove,
        Action::PlayAt(Level::Easy),
        Action::SetClock(None),
        Action::TogglePause,
        Action::StartFrom(Box::new("3,3,3 c1".parse().unwrap())),
        Action::Paste("c1".into()),
        Action::Hint,
        Action::Analyze,
        Action::Deepen,
        Action::ShowValues(true),
        Action::ToggleVerdicts,
        Action::Review,
        Action::Replay,
    ];
    let mut it = Match::after("b2 a1");
    for (action, client) in unfair.iter().flat_map(|action| (0..3).map(move |it| (action, it))) {
        assert!(it.act(client, action.clone()).is_err(), "{action:?}");
    }
    assert!(it.act(1, Action::Name(Player::X, "Eve".into())).is_err());
    assert!(it.hosts.iter().all(|host| host.moves() == "b2 a1" && host.task.is_none()));
}

#[test]
fn a_player_who_looks_around_stays_there_and_keeps_what_they_wrote() {
    let mut it = Match::after("b2 a1 c3");
    for action in [Action::Comment("A plan.".into()), Action::Step(Stride::Back), play("c1")] {
        it.hosts[0].here(action);
    }
    assert!(it.hosts[0].requests.is_empty());
    it.act(1, play("c1")).unwrap();
    let session = it.hosts[0].controller.session();
    assert_eq!(session.game().to_string(), "3,3,3 b2 a1 c1");
    assert_eq!(it.hosts[0].moves(), "b2 a1 c3 c1");

    // The same player comes back with their saved copy, after another move.
    let record = session.snapshot().record;
    it.act(0, Action::ReturnToGame).unwrap();
    it.act(0, play("b1")).unwrap();
    it.hosts[0] = follower();
    it.hosts[0].here(Action::Open { record: record.into(), is_autosave: true });
    it.hosts[0].controller.follow(true);
    it.hosts[0].saves.clear();
    it.tell();
    let [Save::Game(Some(game))] = &it.hosts[0].saves[..] else { panic!("it has a new place") };
    assert!(game.record.to_sgf().contains("C[A plan.]") && game.record.game().moves().len() == 5);
}

#[test]
fn only_the_server_ends_a_game_on_time() {
    let terms = Terms { clock: "1m+2s".parse().ok(), ..terms("3,3,3 b2") };
    let alone = Table::open(&Hello { terms: Some(terms.clone()), ..hello("a") }).unwrap();
    assert_eq!(alone.timed_seat(), None, "no clock runs until the friend has come");

    let mut it = Match::new(terms);
    it.table.elapse(Duration::from_secs(10));
    it.act(1, play("a1")).unwrap();
    let left = it.hosts[0].game().players.map(|it| it.clock.unwrap().0.as_secs());
    assert_eq!(left, [60, 52]);
    assert!(!it.hosts[0].controller.elapse(Duration::from_secs(99)));
    assert_eq!(it.hosts[0].game().phase, Phase::Moving);
    it.table.elapse(Duration::from_secs(60));
    it.tell();
    assert_eq!(it.statuses()[1], "You win on time!");
}

#[test]
fn under_swap2_a_seat_follows_its_choice() {
    let mut it =
        Match::new(Terms { opening: Some(mnk_rules::OpeningRule::Swap2), ..terms("renju") });
    for cell in ["h8", "i9", "j10"] {
        assert!(it.act(1, play(cell)).is_err());
        it.act(0, play(cell)).unwrap();
    }
    assert!(it.act(0, Action::Choose(Choice::Take(Player::X))).is_err());
    it.act(1, Action::Choose(Choice::Take(Player::X))).unwrap();
    assert_eq!(it.hosts[0].game().note.unwrap(), "Swap2: your friend chose black. You play white.");
    assert!(it.act(1, play("a1")).is_err());
    it.act(0, play("a1")).unwrap();
    assert_eq!(it.hosts[SPECTATOR].controller.session().player_in(Seat::Second), Player::X);
}

#[test]
fn a_client_believes_no_illegal_move_and_prints_no_control_character() {
    let honest = serde_json::to_string(&update(&Match::after("b2 a1").table, 0)).unwrap();
    for moves in ["b2 b2", "b2 d4", "a1 b1 a2 b2 a3 b3"] {
        let mut host = follower();
        host.controller.hear(News::read(&honest.replace("b2 a1", moves)));
        assert_eq!(host.moves(), "");
        assert!(host.game().absence.unwrap().starts_with("The client cannot accept a message"));
    }
    let mut host = follower();
    let name = format!(r#""name":"\u001b[2J{}""#, "x".repeat(999));
    host.controller.hear(News::read(&honest.replace(r#""name":null"#, &name)));
    host.hear(&News::Farewell("\x1b]0;title\x07".into()));
    let game = host.game();
    assert!(game.players[1].name.starts_with(r"\u{1b}[2Jxxx") && game.players[1].name.len() < 99);
    assert_eq!(game.absence.unwrap(), r"\u{1b}]0;title\u{7}");
}

#[test]
fn another_version_is_told_who_has_to_upgrade() {
    let refusal =
        |version| Hello::read(&format!(r#"{{"protocol":{version},"new":[]}}"#)).unwrap_err();
    assert!(refusal(0).starts_with("Your mnk is too old"));
    assert!(refusal(2).starts_with("The server's mnk is too old"));
    assert!(Hello::read(r#"{"protocol":1,"game":"gamegamegame","new":[]}"#).is_ok());
}

#[test]
fn the_messages_of_version_1_are_read_and_written() {
    let all: serde_json::Value = serde_json::from_str(include_str!("protocol-1.json")).unwrap();
    assert_eq!(json!(Hello::read(&all["hello"].to_string()).unwrap()), all["hello"]);
    for request in all["requests"].as_array().unwrap() {
        assert_eq!(json!(Request::read(&request.to_string()).unwrap()), *request);
    }
    for news in all["news"].as_array().unwrap() {
        assert_eq!(json!(News::read(&news.to_string())), *news);
    }
}

#[test]
fn a_table_of_version_1_is_read() {
    let text = include_str!("table-1.json");
    let mut table = Table::from_json(text.as_bytes()).unwrap();
    assert_eq!(table.admit(&hello("b")).unwrap(), Some(Seat::Second));
    assert_eq!(table.timed_seat(), Some((Seat::First, Duration::from_secs(281))));
    let mut host = follower();
    host.hear(&update(&table, 0));
    let game = host.game();
    assert_eq!(host.moves(), "h8 i9 j10");
    assert_eq!(game.question.unwrap(), "Bob offers a draw. Do you accept?");
    assert_eq!(game.players.map(|it| (it.name, it.wins)), [("Bob".into(), 2), ("You".into(), 1)]);

    let newer = text.replace(r#""version": 1"#, r#""version": 2"#);
    assert!(Table::from_json(newer.as_bytes()).unwrap_err().contains("version 2"));
}

#[test]
fn under_soosyrv_each_seat_makes_its_own_choices() {
    let mut it =
        Match::new(Terms { opening: Some(mnk_rules::OpeningRule::Soosyrv), ..terms("renju") });
    let choose = |choice: &str| Action::Choose(choice.parse().unwrap());
    let steps = [
        (0, play("h8")),
        (0, play("h9")),
        (0, play("i9")),
        (1, choose("x")),
        (0, play("g7")),
        (0, choose("2")),
        (1, choose("x")),
        (1, play("j10")),
        (1, play("i7")),
        (0, play("i7")),
        (0, play("j6")),
    ];
    for (seat, action) in steps {
        assert!(it.act(1 - seat, action.clone()).is_err(), "{action:?}");
        it.act(seat, action).unwrap();
    }
    for host in &it.hosts {
        let record = host.controller.session().snapshot().record;
        assert_eq!(record.opening().unwrap().to_string(), "soosyrv-8 x 2 x j10 i7");
    }
}
