//! The server behind `mnk serve`: the page over HTTP, and a [`Visit`](crate::Visit) for each of its WebSockets.

mod engine;
mod guard;
mod http;
mod socket;

use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::TcpStream;
use tokio::sync::Semaphore;

use self::engine::Engine;
use self::guard::{Connections, Peer};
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
    /// The host names that it answers to, besides `localhost` and addresses in numbers.
    pub names: Vec<String>,
    /// The secret that makes a page on this machine the owner's.
    pub key: String,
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
    visits: Arc<Semaphore>,
    /// One certificate is checked at a time.
    checks: Arc<Semaphore>,
}

/// Serves the page on `listener` for as long as the process lives.
///
/// # Errors
///
/// If the system gives no threads, or cannot watch the listener.
pub fn serve(listener: TcpListener, config: Config) -> io::Result<()> {
    let engine = Engine::start(config.threads, config.memory)?;
    let (visits, checks) = (Semaphore::new(MAX_VISITS).into(), Semaphore::new(1).into());
    let server = Arc::new(Server { config, engine, visits, checks });
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .thread_stack_size(STACK_BYTES)
        .enable_all()
        .build()?;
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
