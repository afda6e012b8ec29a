//! A client or a server that says what it should not.

use std::net::TcpListener;
use std::thread;

use mnk_play::protocol::{Deed, News, Request};
use serde_json::{Value, json};
use tungstenite::Message;

use super::{Program, Socket, serve};
use crate::homes;

#[test]
fn a_server_says_why_it_ends_a_connection() {
    let [home] = homes();
    let (_server, site) = serve(&home);
    let cases = [
        (json!({ "protocol": 0 }), "Your mnk is too old"),
        (json!({ "protocol": 2, "all": "else" }), "The server's mnk is too old"),
        (json!({ "protocol": 1, "game": "../../../serve.key" }), "a token has 12 to 32"),
        (json!("x".repeat(5000)), "too long"),
    ];
    for (hello, reason) in cases {
        let mut socket = Socket::open(&site);
        socket.send(&hello);
        let news = format!("{:?}", socket.news());
        assert!(news.contains(reason), "{news}");
    }
}

#[test]
fn a_repeated_move_changes_nothing_and_a_flood_costs_only_its_sender() {
    let [home] = homes();
    let (_server, site) = serve(&home);
    let [(mut first, _), (mut second, update)] = [0, 1].map(|it| Socket::seated(&site, 0, it));
    let (revision, play) =
        (update.state.revision(), |cell: &str| Deed::Play(cell.parse().unwrap()));
    first.send(&Request { revision, deed: play("a1") });
    let update = second.update(|it| it.state.revision() > revision).unwrap();
    second.send(&Request { revision: update.state.revision(), deed: play("b1") });
    second.update(|it| it.state.game().moves().len() == 2).unwrap();

    (0..100).for_each(|_| first.send(&Request { revision, deed: play("c1") }).unwrap());
    (0..20_000).for_each(|_| first.0.write(Message::Pong(Default::default())).unwrap());
    first.0.flush().unwrap();
    let end = std::iter::from_fn(|| first.news()).find(|it| !matches!(it, News::Update(_)));
    assert!(format!("{end:?}").contains("Messages came faster"), "{end:?}");
    assert_eq!(Socket::seated(&site, 0, 0).1.state.game().to_string(), "26,26,26 a1 b1");
}

/// The command that joins a server which answers a hello with these `messages`.
fn mock(messages: Vec<Value>) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    thread::spawn(move || {
        let mut socket = tungstenite::accept(listener.accept().unwrap().0).unwrap();
        socket.read().unwrap();
        messages.iter().for_each(|it| socket.send(it.to_string().into()).unwrap());
        while socket.read().is_ok() {}
    });
    format!("join {address}#join-abcdefghijkm-abcdefghijkm")
}

#[test]
fn a_client_takes_no_illegal_move_and_no_control_code_from_its_server() {
    let [club, home] = homes();
    let (_server, site) = serve(&club);
    let honest = serde_json::to_value(News::Update(Socket::seated(&site, 0, 0).1.into())).unwrap();
    let changed = |pointer: &str, value: Value| {
        let mut update = honest.clone();
        *update.pointer_mut(&format!("/update/state/{pointer}")).unwrap() = value;
        update
    };
    let code = "\x1b]0;title\x07\u{9b}2J\n\u{202e}";
    let cases = [
        (vec![honest.clone(), changed("game", json!("26,26,26 a1 a1"))], "cannot accept"),
        (vec![changed("players/1/name", json!(format!("Eve{code}")))], "(o): Eve"),
        (vec![json!({ "farewell": format!("Bye{code}") })], "Bye"),
        (vec![honest.clone(), json!({ "interruption": format!("Wait{code}") })], "Wait"),
        (vec![honest.clone(), json!({ code: 1 })], "upgrade"),
        (vec![honest.clone(), json!("x".repeat(20_000))], "more than any game needs"),
    ];
    for (messages, text) in cases {
        let mut guest = Program::start(&home, &mock(messages));
        guest.says(text);
        assert!(guest.said.replace('\n', "").chars().all(|it| matches!(it, ' '..='~')), "{text}");
        assert!(!guest.said.contains("plays a1"), "{}", guest.said);
    }
}
