use std::io::{Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::thread;
use std::time::Duration;

use mnk_play::protocol::Token;
use mnk_web::server::{Archive, Config, MatchFile, serve};
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

struct NoDisk;

impl Archive for NoDisk {
    fn claim(&self, _: &Token) -> Result<Box<dyn MatchFile>, String> {
        Err("it has no disk".into())
    }

    fn sweep(&self, _: Duration) -> usize {
        0
    }
}

/// A server on loopback, for visitors alone.
fn start() -> SocketAddr {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let config = Config {
        sites: vec![],
        key: "averylongsecret".parse().ok(),
        library: Box::new(|| panic!("a visitor has reached the library")),
        per_move: Duration::from_millis(50),
        threads: Some(1),
        memory: 32 << 20,
    };
    let address = listener.local_addr().unwrap();
    thread::spawn(|| serve(listener, config, Box::new(NoDisk)));
    address
}

fn connect(address: SocketAddr) -> TcpStream {
    let stream = TcpStream::connect(address).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    stream
}

fn ask(address: SocketAddr, line: &str, headers: &str) -> String {
    let (mut stream, mut response) = (connect(address), Vec::new());
    write!(stream, "{line} HTTP/1.1\r\n{headers}\r\nConnection: close\r\n\r\n").unwrap();
    stream.read_to_end(&mut response).unwrap();
    String::from_utf8_lossy(&response).into()
}

struct Visitor(WebSocket<TcpStream>);

impl Visitor {
    fn new(address: SocketAddr, query: &str) -> Self {
        let link = format!("ws://{address}/socket{query}");
        Self(tungstenite::client(link, connect(address)).unwrap().0)
    }

    fn send(&mut self, request: Value) {
        self.0.send(request.to_string().into()).unwrap();
    }

    /// The first reply that has something at `pointer`, or else the reason that the server closes with.
    fn wait_for(&mut self, pointer: &str) -> Result<Value, String> {
        loop {
            match self.0.read().unwrap() {
                Message::Close(frame) => return Err(frame.unwrap().reason.to_string()),
                Message::Text(text) => {
                    let reply: Value = serde_json::from_str(&text).unwrap();
                    if let Some(found) = reply.pointer(pointer) {
                        return Ok(found.clone());
                    }
                }
                _ => {}
            }
        }
    }
}

#[test]
fn only_the_page_is_served_and_only_to_itself() {
    let (address, host) = (start(), "Host: localhost");
    let upgrade = "Host: localhost\r\nOrigin: http://other.example\r\nUpgrade: websocket\r\n\
        Connection: upgrade\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==";
    let cases = [
        ("GET /", host, 200),
        ("GET /app/main.js", host, 200),
        ("GET /app/../Cargo.toml", host, 404),
        ("GET /app/", host, 404),
        ("POST /", host, 405),
        ("GET /socket", host, 400),
        ("GET /", "Host: other.example", 403),
        ("GET /socket", upgrade, 403),
    ];
    for (line, headers, status) in cases {
        let response = ask(address, line, headers);
        assert!(response.starts_with(&format!("HTTP/1.1 {status} ")), "{line}: {response}");
        assert!(response.contains("content-security-policy: default-src 'none';"), "{line}");
    }
}

#[test]
fn a_wrong_key_opens_no_library() {
    let address = start();
    for query in
        ["", "?key=", "?key=averylongsecre", "?key=averylongsecrets", "?key=Averylongsecret"]
    {
        let mut visitor = Visitor::new(address, query);
        assert_eq!(visitor.wait_for("/welcome/has_library"), Ok(json!(false)));
        visitor.send(json!({ "list": 0 }));
        assert_eq!(visitor.wait_for("/list/total"), Ok(json!(0)));
    }
}

#[test]
fn thirty_visitors_who_analyse_at_once_are_all_answered() {
    let (address, games) = (start(), ["gomoku", "renju", "caro", "9,9,5", "9,7,5+gravity"]);
    let mut visitors = Vec::from_iter((0..30).map(|_| Visitor::new(address, "")));
    for (visitor, game) in visitors.iter_mut().zip(games.iter().cycle()) {
        visitor.send(json!({ "arrive": { "address": format!("{game}_a1") } }));
        visitor.send(json!({ "act": { "show_values": true } }));
    }
    for visitor in &mut visitors {
        visitor.wait_for("/frame/scene/game/lines/0").unwrap();
    }
    let mut player = Visitor::new(address, "");
    player.send(json!({ "act": { "play": "b2" } }));
    player.wait_for("/frame/scene/game/moves/cells/1").unwrap();
}

#[test]
fn a_page_whose_match_cannot_be_opened_says_why_and_plays_on() {
    let mut visitor = Visitor::new(start(), "");
    visitor.send(json!({ "arrive": { "address": "watch-abcdefghijkm", "site": "localhost" } }));
    let reason = "The server cannot open the game: it has no disk. Trying again.";
    assert_eq!(visitor.wait_for("/frame/notes/0"), Ok(json!(reason)));
    visitor.send(json!({ "arrive": { "address": "3,3,3_b2" } }));
    assert_eq!(visitor.wait_for("/frame/scene/game/moves/cells/0/0"), Ok(json!("b2")));
}

#[test]
fn past_each_limit_comes_a_refusal_with_its_reason() {
    let address = start();
    let mut long = Visitor::new(address, "");
    // The header of a masked text frame of 4 MiB and one byte. The server need not wait for the rest.
    long.0.get_mut().write_all(&[0x81, 0xff, 0, 0, 0, 0, 0, 0x40, 0, 1, 0, 0, 0, 0]).unwrap();
    assert_eq!(long.wait_for("/nothing").unwrap_err(), "A message was too long for the server.");

    let mut hasty = Visitor::new(address, "");
    (0..5000).for_each(|_| hasty.0.write(Message::Pong(Default::default())).unwrap());
    hasty.0.flush().unwrap();
    assert!(hasty.wait_for("/nothing").unwrap_err().starts_with("Messages came faster"));

    let mut visitors = Vec::from_iter((0..100).map(|_| Visitor::new(address, "")));
    visitors.iter_mut().for_each(|visitor| drop(visitor.wait_for("/welcome").unwrap()));
    let refusal = Visitor::new(address, "").wait_for("/welcome").unwrap_err();
    assert_eq!(refusal, "The server has all the visitors that it can take.");
}
