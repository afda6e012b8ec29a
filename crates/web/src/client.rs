//! A program's line to a match on a server, which is opened again whenever it is lost.

use std::convert::Infallible;
use std::time::{Duration, Instant};
use std::{io, thread};

use futures_util::{SinkExt, StreamExt};
use mnk_play::protocol::{Hello, News, Request, Site};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::sync::oneshot;
use tokio::time::{sleep, timeout};
use tokio_tungstenite::connect_async_with_config;
use tokio_tungstenite::tungstenite::{Error, Message};

use crate::socket::{PING_INTERVAL, json, limits};

/// An update with a full board of the largest game is a quarter of this.
const MAX_MESSAGE: usize = 16 << 10;
const LONGEST_CONNECTING: Duration = Duration::from_secs(10);
const LONGEST_SILENCE: Duration = PING_INTERVAL.saturating_mul(3);
const FIRST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_secs(3);

const LOST: &str = "The connection to the server is lost.";

/// The line, which has a thread of its own until it is dropped.
pub struct Client {
    requests: UnboundedSender<Request>,
    _hold: oneshot::Sender<Infallible>,
}

impl Client {
    /// Says `hello` to `site`, and gives all that comes of it to `hear`, until a [`News::Farewell`].
    ///
    /// # Errors
    ///
    /// If the system gives no thread.
    pub fn connect(
        site: Site,
        hello: Hello,
        hear: impl FnMut(News) + Send + 'static,
    ) -> io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let ((requests, queue), (_hold, dropped)) = (unbounded_channel(), oneshot::channel());
        let line = Line { site, hello, queue, hear };
        thread::Builder::new().spawn(move || {
            runtime.block_on(async {
                tokio::select! {
                    _ = dropped => {}
                    () = line.keep_open() => {}
                }
            });
        })?;
        Ok(Self { requests, _hold })
    }

    /// Sends `request`. It may be lost with the connection, which the next update shows.
    pub fn send(&self, request: Request) {
        let _ = self.requests.send(request);
    }
}

struct Line<F> {
    site: Site,
    hello: Hello,
    queue: UnboundedReceiver<Request>,
    hear: F,
}

impl<F: FnMut(News)> Line<F> {
    async fn keep_open(mut self) {
        let mut pause = FIRST_PAUSE;
        loop {
            let opened = Instant::now();
            let Err(end) = self.converse().await;
            let is_last = matches!(end, News::Farewell(_));
            (self.hear)(end);
            if is_last {
                return;
            }
            let has_lasted = opened.elapsed() > LONGEST_PAUSE;
            pause = if has_lasted { FIRST_PAUSE } else { LONGEST_PAUSE.min(2 * pause) };
            sleep(pause).await;
        }
    }

    /// Goes on for as long as one connection does, and returns the news of its end.
    async fn converse(&mut self) -> Result<Infallible, News> {
        let (address, limits) = (self.site.socket(), Some(limits(MAX_MESSAGE)));
        if address.starts_with("wss:") {
            prepare_tls()?;
        }
        let silence = |_| interruption("The server does not answer.");
        let connecting = connect_async_with_config(address, limits, true);
        let connected = timeout(LONGEST_CONNECTING, connecting).await.map_err(silence)?;
        let (mut socket, _) = connected.map_err(|error| self.not_connected(error))?;
        let mut outgoing = Some(json(&self.hello));
        loop {
            if let Some(message) = outgoing.take() {
                let sent = timeout(LONGEST_SILENCE, socket.send(message)).await.map_err(silence)?;
                sent.map_err(|_| interruption(LOST))?;
            }
            tokio::select! {
                Some(request) = self.queue.recv() => outgoing = Some(json(&request)),
                message = timeout(LONGEST_SILENCE, socket.next()) => {
                    self.read(message.map_err(silence)?)?;
                }
            }
        }
    }

    fn read(&mut self, message: Option<Result<Message, Error>>) -> Result<(), News> {
        let news = match message {
            Some(Ok(Message::Text(text))) => News::read(&text),
            Some(Ok(Message::Close(Some(frame)))) if !frame.reason.is_empty() => {
                interruption(&frame.reason)
            }
            Some(Err(Error::Capacity(_))) => {
                News::Farewell("The server has sent more than any game needs.".into())
            }
            Some(Ok(Message::Close(_)) | Err(_)) | None => interruption(LOST),
            Some(Ok(_)) => return Ok(()),
        };
        if matches!(news, News::Interruption(_) | News::Farewell(_)) {
            return Err(news);
        }
        // The match is open. If it ever expires, it must not be opened again.
        self.hello.terms = None;
        (self.hear)(news);
        Ok(())
    }

    fn not_connected(&self, error: Error) -> News {
        let cause = match &error {
            Error::Http(response) => match response.status().as_u16() {
                403 => "it refuses that name, which its owner can allow with --url".into(),
                404 => "no mnk is there, or one that is too old and has to be upgraded".into(),
                300..400 => "it sends visitors elsewhere, perhaps to https".into(),
                _ => format!("it answers {}", response.status()),
            },
            Error::Io(error) => error.to_string(),
            _ => error.to_string(),
        };
        News::Interruption(format!("The server at {} cannot be reached: {cause}.", self.site))
    }
}

fn interruption(reason: &str) -> News {
    News::Interruption(reason.into())
}

/// Gives rustls its ciphers. Graviola needs no C compiler, but it panics on a processor from before about 2015.
fn prepare_tls() -> Result<(), News> {
    #[cfg(target_arch = "x86_64")]
    let is_able = is_x86_feature_detected!("adx")
        && is_x86_feature_detected!("aes")
        && is_x86_feature_detected!("avx2");
    #[cfg(target_arch = "aarch64")]
    let is_able = std::arch::is_aarch64_feature_detected!("aes")
        && std::arch::is_aarch64_feature_detected!("sha2");
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    let provider = is_able.then(rustls_graviola::default_provider);
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let provider = Some(rustls::crypto::ring::default_provider());

    let unable = "This processor lacks what mnk needs for https, so open the link in a browser.";
    // It fails only if a provider is there already.
    let _ = provider.ok_or(News::Farewell(unable.into()))?.install_default();
    Ok(())
}
