//! The server behind `mnk serve` and `mnk host`: the page over HTTP, a [`Visit`](crate::Visit) for each page that is
//! open, and the matches between people.

mod archive;
mod engine;
mod guard;
mod http;
mod keeper;
mod member;
mod player;
mod room;
mod rooms;
#[cfg(test)]
mod tests;
mod visitor;
mod wire;

use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use mnk_play::protocol::{Site, Token};
use tokio::net::TcpStream;
use tokio::sync::Semaphore;

pub use self::archive::{Archive, MatchFile};
use self::engine::Engine;
use self::guard::{Connections, Peer};
pub use self::keeper::EXPIRY;
use self::rooms::Rooms;
use crate::library::Library;

/// The pages that visitors may have open at once. The owner's are not counted.
const MAX_VISITS: usize = 100;
/// The time for a request to arrive or a message to be taken, and for a connection to serve files.
const PATIENCE: Duration = Duration::from_secs(10);
const LONGEST_FETCH: Duration = Duration::from_secs(120);
const MAX_REQUEST_BYTES: usize = 16 << 10;
/// As much as a main thread has, for deep records and proofs.
const STACK_BYTES: usize = 8 << 20;

/// How a server runs.
pub struct Config {
    /// Its addresses for other machines, the first of which goes into links. It answers to their names, besides
    /// `localhost` and addresses in numbers.
    pub sites: Vec<Site>,
    /// The secret that makes a page on this machine the owner's, if any can be.
    pub key: Option<Token>,
    /// Gives each page of the owner its saved games.
    pub library: Box<dyn Fn() -> Box<dyn Library> + Send + Sync>,
    /// The AI's time for a move.
    pub per_move: Duration,
    /// The threads that search, or else all cores.
    pub threads: Option<usize>,
    /// The bytes that all searches share.
    pub memory: usize,
}

struct Server {
    config: Config,
    engine: Engine,
    rooms: Arc<Rooms>,
    visits: Semaphore,
    /// One certificate is checked at a time.
    checks: Arc<Semaphore>,
}

/// Serves the page and the matches of `archive` on `listener` for as long as the process lives.
///
/// # Errors
///
/// If the system gives no threads, or cannot watch the listener.
pub fn serve(listener: TcpListener, config: Config, archive: Box<dyn Archive>) -> io::Result<()> {
    let engine = Engine::start(config.threads, config.memory)?;
    let (visits, checks) = (Semaphore::new(MAX_VISITS), Semaphore::new(1).into());
    let rooms = Arc::new(Rooms::new(archive));
    let server = Arc::new(Server { config, engine, rooms, visits, checks });
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .thread_stack_size(STACK_BYTES)
        .enable_all()
        .build()?;
    runtime.spawn(server.rooms.keeper.clone().sweep_for_ever());
    listener.set_nonblocking(true)?;
    runtime.block_on(async {
        let (listener, connections) =
            (tokio::net::TcpListener::from_std(listener)?, Connections::default());
        loop {
            match listener.accept().await {
                Ok((stream, _)) => match connections.admit(&stream) {
                    Some(peer) => drop(tokio::spawn(converse(server.clone(), stream, peer))),
                    None => refuse(stream),
                },
                // The system is out of files for now, or the peer has left already.
                Err(_) => tokio::time::sleep(Duration::from_millis(50)).await,
            }
        }
    })
}

fn refuse(stream: TcpStream) {
    const BUSY: &[u8] =
        b"HTTP/1.1 503 Service Unavailable\r\nconnection: close\r\ncontent-length: 22\r\n\r\n\
        Too many connections.\n";
    // The refusal fits any buffer, and nobody waits for it to be read.
    let _ = stream.into_std().and_then(|mut stream| io::Write::write(&mut stream, BUSY));
}

async fn converse(server: Arc<Server>, stream: TcpStream, peer: Peer) {
    // A move is a small message that nothing follows.
    let _ = stream.set_nodelay(true);
    let peer = Arc::new(peer);
    let service = service_fn(|request| {
        std::future::ready(Ok::<_, io::Error>(http::respond(&server, &peer, request)))
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(PATIENCE)
        .max_buf_size(MAX_REQUEST_BYTES)
        .serve_connection(TokioIo::new(stream), service)
        .with_upgrades();
    // However it ends, the peer is gone or has a WebSocket.
    let _ = tokio::time::timeout(LONGEST_FETCH, connection).await;
}
