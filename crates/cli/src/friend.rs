//! A window's part in a match with a friend elsewhere: its ticket, its line to the server, and perhaps the server.

use std::net::TcpListener;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, OnceLock};
use std::time::Duration;
use std::{io, thread};

use mnk_play::protocol::{Hello, Link, News, Request, Terms};
use mnk_web::Client;
use mnk_web::server::Config;

use crate::serving::{self, Listening};
use crate::store::{Ticket, WebLibrary};

/// The line waits while so much is unread, so no server can fill the memory.
const MOST_UNREAD: usize = 64;
/// For the reviews and the other games of a friend in a browser.
const GUEST_MEMORY: usize = 256 << 20;
const GUEST_MOVE_TIME: Duration = Duration::from_secs(1);
/// The server ends with the process, and may still be telling the friend of the last move.
const LINGER: Duration = Duration::from_millis(200);

/// What wakes an interface when there is news. That may start later than the line.
pub(crate) type Bell = Arc<OnceLock<Box<dyn Fn() + Send + Sync>>>;

pub(crate) struct Friend {
    pub(crate) ticket: Ticket,
    /// How often in a row the line has failed.
    pub(crate) failures: u32,
    client: Client,
    news: Receiver<News>,
}

/// What a player says as they take a seat.
#[derive(Default)]
pub(crate) struct Greeting {
    pub(crate) name: Option<String>,
    /// If they open the match, and where they are listening already if they serve it too.
    pub(crate) terms: Option<Terms>,
    pub(crate) listener: Option<TcpListener>,
}

impl Friend {
    pub(crate) fn connect(ticket: Ticket, greeting: Greeting, bell: Bell) -> io::Result<Self> {
        let (Greeting { name, terms, listener }, mut site) = (greeting, ticket.link.site.clone());
        if let Some(mut listening) = ticket.hosting.clone() {
            // If the port is taken, that may well be by a server that has the match.
            if let Some(listener) = listener.or_else(|| listening.bind().ok()) {
                start_server(listener, &listening)?;
            }
            site = listening.own_site();
        }
        let hello = Hello { name, terms, ..Hello::new(&ticket.link, Some(ticket.secret.clone())) };
        let (sender, news) = mpsc::sync_channel(MOST_UNREAD);
        let client = Client::connect(site, hello, move |news| {
            sender.send(news).ok().and(bell.get()).into_iter().for_each(|ring| ring());
        })?;
        Ok(Self { ticket, failures: 0, client, news })
    }

    pub(crate) fn send(&self, request: Request) {
        self.client.send(request);
    }

    /// What has come by now.
    pub(crate) fn unread(&self) -> Vec<News> {
        self.news.try_iter().take(MOST_UNREAD).collect()
    }

    /// Waits for the next, for at most `patience`.
    pub(crate) fn next(&self, patience: Duration) -> News {
        let silence = |_| News::Interruption("The server does not answer.".into());
        self.news.recv_timeout(patience).unwrap_or_else(silence)
    }

    pub(crate) fn link(&self) -> &Link {
        &self.ticket.link
    }

    /// Sentences on who can open the link, and how.
    pub(crate) fn advice(&self) -> String {
        let how = "Your friend opens it in a browser, or gives it to mnk join.\n\
            If you leave, mnk join alone brings you back.";
        match self.ticket.hosting.as_ref().filter(|_| self.link().site.is_loopback()) {
            Some(listening) => format!(
                "{how}\n{}\nOr give --via the address of a server that both of you can reach.",
                listening.advice()
            ),
            None => how.into(),
        }
    }
}

impl Drop for Friend {
    fn drop(&mut self) {
        if self.ticket.hosting.is_some() {
            thread::sleep(LINGER);
        }
    }
}

fn start_server(listener: TcpListener, listening: &Listening) -> io::Result<()> {
    let config = Config {
        sites: listening.sites(),
        key: None,
        library: Box::new(WebLibrary::locate),
        per_move: GUEST_MOVE_TIME,
        threads: None,
        memory: GUEST_MEMORY,
    };
    // If it stops, this window's own line tells of that.
    thread::Builder::new().spawn(move || serving::serve(listener, config)).map(drop)
}
