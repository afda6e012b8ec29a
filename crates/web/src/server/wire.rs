//! The server's end of a WebSocket, which holds its peer to a size, a rate and a sign of life.

use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use hyper::upgrade::Upgraded;
use hyper_util::rt::TokioIo;
use tokio::io::{self, AsyncWriteExt};
use tokio::time::{Instant, Interval, MissedTickBehavior, interval_at, timeout};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, Role};
use tokio_tungstenite::tungstenite::{Error, Message};

use super::PATIENCE;
use super::guard::Allowance;
use crate::socket::{PING_INTERVAL, limits};

/// Why a connection ends, as a sentence for the peer. There is none if nobody would hear it.
pub(super) type Farewell = Option<&'static str>;

pub(super) struct Wire {
    socket: WebSocketStream<TokioIo<Upgraded>>,
    /// The owner has no need of one.
    allowance: Option<Allowance>,
    opened: Instant,
    pings: Interval,
    unanswered: u8,
}

impl Wire {
    pub(super) async fn new(stream: Upgraded, max_message: usize, is_owner: bool) -> Self {
        let (stream, limits) = (TokioIo::new(stream), Some(limits(max_message)));
        let socket = WebSocketStream::from_raw_socket(stream, Role::Server, limits).await;
        let (opened, allowance) = (Instant::now(), (!is_owner).then_some(Allowance::FULL));
        let mut pings = interval_at(opened + PING_INTERVAL, PING_INTERVAL);
        // Pings that a stopped server has not sent are not unanswered.
        pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
        Self { socket, allowance, opened, pings, unanswered: 0 }
    }

    pub(super) fn age(&self) -> Duration {
        self.opened.elapsed()
    }

    /// The next text or file. Nothing is lost if this is dropped while it waits.
    pub(super) async fn next(&mut self) -> Result<Message, Farewell> {
        loop {
            let message = tokio::select! {
                message = self.socket.next() => message.ok_or(None)?,
                _ = self.pings.tick() => {
                    self.unanswered += 1;
                    if self.unanswered > 2 {
                        return Err(None);
                    }
                    self.send([Message::Ping(Default::default())]).await?;
                    continue;
                }
            };
            let message = message.map_err(|error| {
                let is_long = matches!(error, Error::Capacity(_));
                is_long.then_some("A message was too long for the server.")
            })?;
            let now = self.age();
            if self.allowance.as_mut().is_some_and(|it| !it.spend(message.len(), now)) {
                return Err(Some("Messages came faster than the server takes them."));
            }
            self.unanswered = 0;
            match message {
                Message::Text(_) | Message::Binary(_) => return Ok(message),
                Message::Close(_) => return Err(None),
                _ => {}
            }
        }
    }

    pub(super) async fn send(
        &mut self,
        messages: impl IntoIterator<Item = Message>,
    ) -> Result<(), Farewell> {
        let mut messages = futures_util::stream::iter(messages.into_iter().map(Ok));
        let sent = timeout(PATIENCE, self.socket.send_all(&mut messages)).await;
        sent.ok().and_then(Result::ok).ok_or(None)
    }

    pub(super) async fn close(mut self, farewell: Farewell) {
        let frame =
            farewell.map(|reason| CloseFrame { code: CloseCode::Policy, reason: reason.into() });
        let _ = timeout(PATIENCE, async {
            self.socket.close(frame).await.ok()?;
            // Closing with input unread would reset the connection, and the reason might be lost.
            let mut stream = self.socket.into_inner();
            stream.shutdown().await.ok()?;
            io::copy(&mut stream, &mut io::sink()).await.ok()
        })
        .await;
    }
}
