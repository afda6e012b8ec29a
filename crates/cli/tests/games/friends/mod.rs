//! Games between programs, on loopback.

mod crashes;
mod messages;
mod playing;

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use mnk_play::protocol::{Hello, Link, News, Site, Terms, Token, Update};
use serde::Serialize;
use tempfile::TempDir;
use tungstenite::stream::MaybeTlsStream;
use tungstenite::{Message, WebSocket};

use crate::{PATIENCE, command};

/// A running `mnk`, which is killed when this is dropped.
struct Program {
    child: Child,
    lines: Receiver<String>,
    said: String,
}

impl Program {
    fn start(home: &TempDir, arguments: &str) -> Self {
        let (reader, writer) = std::io::pipe().unwrap();
        let mut command = command(arguments, home);
        command.stdin(Stdio::piped());
        let child = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|it| sender.send(it))
        });
        Self { child, lines, said: String::new() }
    }

    /// The next line that has `text`.
    #[track_caller]
    fn says(&mut self, text: &str) -> String {
        loop {
            let Ok(line) = self.lines.recv_timeout(PATIENCE) else {
                panic!("no {text:?} in\n{}", self.said)
            };
            self.said += &format!("{line}\n");
            if line.contains(text) {
                return line;
            }
        }
    }

    /// Types `line`, and returns the answer that has `text`.
    #[track_caller]
    fn answers(&mut self, line: &str, text: &str) -> String {
        writeln!(self.child.stdin.as_ref().unwrap(), "{line}").unwrap();
        self.says(text)
    }

    #[track_caller]
    fn link(&mut self) -> String {
        let line = self.says("http");
        line[line.find("http").unwrap()..].to_owned()
    }

    fn status(&mut self) -> i32 {
        self.child.wait().unwrap().code().unwrap()
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        let _ = self.child.kill();
        self.child.wait().unwrap();
    }
}

fn serve(home: &TempDir) -> (Program, Site) {
    let mut server = Program::start(home, "serve --listen 0 --threads 1");
    let site = server.link().parse().unwrap();
    (server, site)
}

/// The files with this extension in one of a home's folders.
fn files(home: &TempDir, folder: &str, extension: &str) -> Vec<PathBuf> {
    let all = fs::read_dir(home.path().join("mnk").join(folder)).into_iter().flatten();
    let has_extension = |path: &PathBuf| path.extension() == Some(extension.as_ref());
    all.map(|file| file.unwrap().path()).filter(has_extension).collect()
}

fn text(path: &Path) -> String {
    fs::read_to_string(path).unwrap()
}

/// A client that says only what it is told to.
struct Socket(WebSocket<MaybeTlsStream<TcpStream>>);

impl Socket {
    fn open(site: &Site) -> Self {
        let (socket, _) = tungstenite::connect(site.socket()).unwrap();
        if let MaybeTlsStream::Plain(stream) = socket.get_ref() {
            stream.set_read_timeout(Some(PATIENCE)).unwrap();
        }
        Self(socket)
    }

    /// Takes the seat of the `player` with this number in the match with that one, which the first opens.
    fn seated(site: &Site, game: usize, player: u8) -> (Self, Update) {
        let link = Link::on(site.clone(), &format!("join-{game:012}-abcdefghijkm")).unwrap();
        let (game, clock) = ("26,26,26".parse().unwrap(), "1h".parse().ok());
        let terms = Some(Terms { game, clock, opening: None, seat: mnk_play::Seat::First });
        let mut socket = Self::open(site);
        socket.send(&Hello { terms, ..Hello::new(&link, Some(Token::new([player; 12]))) }).unwrap();
        let update = socket.update(|_| true).unwrap();
        (socket, update)
    }

    fn send(&mut self, message: &impl Serialize) -> Option<()> {
        self.0.send(serde_json::to_string(message).unwrap().into()).ok()
    }

    /// The next, with the reason that the server closes with as an interruption.
    fn news(&mut self) -> Option<News> {
        loop {
            match self.0.read().ok()? {
                Message::Text(text) => return Some(News::read(&text)),
                Message::Close(frame) => {
                    return Some(News::Interruption(frame?.reason.to_string()));
                }
                _ => {}
            }
        }
    }

    fn update(&mut self, is_wanted: impl Fn(&Update) -> bool) -> Option<Update> {
        loop {
            match self.news()? {
                News::Update(update) if is_wanted(&update) => return Some(*update),
                News::Update(_) => {}
                other => panic!("{other:?}"),
            }
        }
    }
}
