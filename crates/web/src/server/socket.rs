//! One page's WebSocket: its messages, its search and its clock, carried to its [`Visit`] and back.

use std::future::pending;
use std::sync::Arc;
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use hyper::upgrade::Upgraded;
use hyper_util::rt::TokioIo;
use mnk_rules::Record;
use tokio::io::{self, AsyncWriteExt};
use tokio::sync::oneshot;
use tokio::task::{block_in_place, spawn_blocking};
use tokio::time::{Instant, interval, sleep, timeout};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Error, Message};

use super::engine::Client;
use super::guard::Allowance;
use super::{PATIENCE, Server};
use crate::{Output, Visit, Work};

/// A visitor's limits. The owner's are those of the command line.
const MAX_GAME: usize = 1 << 20;
const MAX_MESSAGE: usize = 4 << 20;
const LONGEST_CHECK: Duration = Duration::from_secs(30);

/// A page that has not answered one ping by the second after it is gone.
const PING_INTERVAL: Duration = Duration::from_secs(30);

type Socket = WebSocketStream<TokioIo<Upgraded>>;

/// Why a connection ends, as a sentence for the page. There is none if nobody would hear it.
type Farewell = Option<&'static str>;

pub(super) async fn attend(server: &Server, stream: Upgraded, is_owner: bool) {
    let (max_game, max_message) =
        if is_owner { (Record::MAX_BYTES, Record::MAX_BYTES) } else { (MAX_GAME, MAX_MESSAGE) };
    let limits = WebSocketConfig::default()
        .read_buffer_size(4 << 10)
        .max_message_size(Some(max_message))
        .max_frame_size(Some(max_message));
    let mut socket =
        Socket::from_raw_socket(TokioIo::new(stream), Role::Server, Some(limits)).await;
    let seat = (!is_owner).then(|| server.visits.try_acquire());
    let farewell = match seat {
        Some(Err(_)) => Some("The server has all the visitors that it can take."),
        _seat => {
            let library = is_owner.then(|| block_in_place(&server.config.library));
            let mut page = Page {
                server,
                socket: &mut socket,
                visit: Visit::new(library, max_game, max_message),
                engine: server.engine.client(),
                check: None,
                allowance: (!is_owner).then_some(Allowance::FULL),
                started: Instant::now(),
            };
            let Err(farewell) = page.run().await;
            block_in_place(|| drop(page));
            farewell
        }
    };
    let frame =
        farewell.map(|reason| CloseFrame { code: CloseCode::Policy, reason: reason.into() });
    let _ = timeout(PATIENCE, async {
        socket.close(frame).await.ok()?;
        // Closing with input unread would reset the connection, and the reason might be lost.
        let mut stream = socket.into_inner();
        stream.shutdown().await.ok()?;
        io::copy(&mut stream, &mut io::sink()).await.ok()
    })
    .await;
}

struct Page<'a> {
    server: &'a Server,
    socket: &'a mut Socket,
    visit: Visit,
    engine: Client,
    /// The reply to the certificate that is being checked.
    check: Option<oneshot::Receiver<String>>,
    /// The owner has no need of one.
    allowance: Option<Allowance>,
    started: Instant,
}

impl Page<'_> {
    async fn run(&mut self) -> Result<std::convert::Infallible, Farewell> {
        let (mut pings, mut unanswered) = (interval(PING_INTERVAL), 0);
        loop {
            let (alarm, check) = (self.visit.alarm(), self.check.as_mut());
            let outputs = tokio::select! {
                message = self.socket.next() => {
                    unanswered = 0;
                    self.read(message.ok_or(None)?)?
                }
                reports = self.engine.reports() => {
                    let reports = reports.ok_or("The server's search has failed.")?;
                    self.change(|visit| reports.into_iter().for_each(|it| visit.receive(it)))
                }
                () = or_never(alarm.map(sleep)) => self.change(|_| ()),
                reply = or_never(check) => {
                    self.check = None;
                    vec![Output::Reply(reply.map_err(|_| "The server's checker has failed.")?)]
                }
                _ = pings.tick() => {
                    unanswered += 1;
                    if unanswered > 2 {
                        return Err(None);
                    }
                    self.send(vec![Message::Ping(Default::default())]).await?;
                    continue;
                }
            };
            let replies = outputs.into_iter().filter_map(|output| self.carry_out(output));
            let replies = replies.map(Message::text).collect();
            self.send(replies).await?;
        }
    }

    fn read(&mut self, message: Result<Message, Error>) -> Result<Vec<Output>, Farewell> {
        let message = message.map_err(|error| {
            matches!(error, Error::Capacity(_)).then_some("A message was too long for the server.")
        })?;
        let now = self.started.elapsed();
        if self.allowance.as_mut().is_some_and(|it| !it.spend(message.len(), now)) {
            return Err(Some("Messages came faster than the server takes them."));
        }
        Ok(match message {
            Message::Text(text) => self.change(|visit| visit.read(&text)),
            Message::Binary(file) => self.change(|visit| visit.read_file(file.into())),
            Message::Close(_) => return Err(None),
            _ => vec![],
        })
    }

    /// A change may wait for the disk or read a long file, and other pages go on meanwhile.
    fn change(&mut self, change: impl FnOnce(&mut Visit)) -> Vec<Output> {
        block_in_place(|| {
            self.visit.set_time(self.started.elapsed());
            change(&mut self.visit);
            self.visit.outputs()
        })
    }

    /// Returns it if it is for the page.
    fn carry_out(&mut self, output: Output) -> Option<String> {
        match output {
            Output::Reply(reply) => return Some(reply),
            Output::Search(task) => {
                self.engine.start(task.map(|task| Work::new(*task, self.server.config.per_move)));
            }
            Output::Hurry => self.engine.hurry(),
            Output::Load(_) => {}
            Output::Check(certificate) => self.start_check(certificate),
        }
        None
    }

    fn start_check(&mut self, certificate: Vec<u8>) {
        let (sender, receiver) = oneshot::channel();
        self.check = Some(receiver);
        let is_visitor = self.allowance.is_some();
        let turn = is_visitor.then(|| Arc::clone(&self.server.checks).try_acquire_owned());
        let deadline = Instant::now() + LONGEST_CHECK;
        spawn_blocking(move || {
            let reply = crate::check(&certificate, || match turn {
                _ if sender.is_closed() => Some("nobody waits for it"),
                Some(Err(_)) => {
                    Some("the server is checking another certificate, so try again soon")
                }
                Some(Ok(_)) if Instant::now() > deadline => Some("it takes more than 30 seconds"),
                _ => None,
            });
            let _ = sender.send(reply);
        });
    }

    async fn send(&mut self, messages: Vec<Message>) -> Result<(), Farewell> {
        let mut messages = futures_util::stream::iter(messages).map(Ok);
        timeout(PATIENCE, self.socket.send_all(&mut messages))
            .await
            .ok()
            .and_then(Result::ok)
            .ok_or(None)
    }
}

async fn or_never<F: Future>(future: Option<F>) -> F::Output {
    match future {
        Some(future) => future.await,
        None => pending().await,
    }
}
