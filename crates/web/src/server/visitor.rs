//! One page's WebSocket: its messages, its search, its clock and its match, carried to its [`Visit`] and back.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::future::pending;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use hyper::upgrade::Upgraded;
use mnk_play::protocol::{Hello, News};
use mnk_rules::Record;
use tokio::sync::oneshot;
use tokio::task::{block_in_place, spawn_blocking};
use tokio::time::{Instant, sleep, sleep_until};
use tokio_tungstenite::tungstenite::Message;

use super::Server;
use super::engine::Client;
use super::member::Member;
use super::rooms::FAULT;
use super::wire::{Farewell, Wire};
use crate::{Output, Visit, Work};

/// A visitor's limits. The owner's are those of the command line.
const MAX_GAME: usize = 1 << 20;
const MAX_MESSAGE: usize = 4 << 20;
const LONGEST_CHECK: Duration = Duration::from_secs(30);

/// Before a page asks again for a match that has had no room for it.
const REJOIN_PAUSE: Duration = Duration::from_secs(3);

pub(super) async fn attend(
    server: &Server,
    stream: Upgraded,
    is_owner: bool,
    from: Option<IpAddr>,
) {
    let (max_game, max_message) =
        if is_owner { (Record::MAX_BYTES, Record::MAX_BYTES) } else { (MAX_GAME, MAX_MESSAGE) };
    let mut wire = Wire::new(stream, max_message, is_owner).await;
    let farewell = match (!is_owner).then(|| server.visits.try_acquire()) {
        Some(Err(_)) => Some("The server has all the visitors that it can take."),
        _permit => {
            let library = is_owner.then(|| block_in_place(&server.config.library));
            let public = server.config.sites.first().cloned();
            let mut page = Page {
                server,
                wire: &mut wire,
                visit: Visit::new(library, max_game, max_message).on_server(public),
                engine: server.engine.client(),
                check: None,
                member: None,
                rejoin: None,
                is_owner,
                from,
            };
            let Err(farewell) = page.run().await;
            block_in_place(|| drop(page));
            farewell
        }
    };
    wire.close(farewell).await;
}

struct Page<'a> {
    server: &'a Server,
    wire: &'a mut Wire,
    visit: Visit,
    engine: Client,
    /// The reply to the certificate that is being checked.
    check: Option<oneshot::Receiver<String>>,
    member: Option<Member>,
    /// When to try again for a match, and with what.
    rejoin: Option<(Instant, Box<Hello>)>,
    is_owner: bool,
    from: Option<IpAddr>,
}

impl Page<'_> {
    async fn run(&mut self) -> Result<Infallible, Farewell> {
        loop {
            let (alarm, check) = (self.visit.alarm(), self.check.as_mut());
            let rejoin = self.rejoin.as_ref().map(|it| sleep_until(it.0));
            let outputs = tokio::select! {
                message = self.wire.next() => match message? {
                    Message::Text(text) => self.change(|visit| visit.read(&text)),
                    file => self.change(|visit| visit.read_file(file.into_data().into())),
                },
                reports = self.engine.reports() => {
                    let reports = reports.ok_or("The server's search has failed.")?;
                    self.change(|visit| reports.into_iter().for_each(|it| visit.receive(it)))
                }
                news = or_never(self.member.as_mut().map(Member::news)) => {
                    let news = news.ok_or(FAULT)?;
                    self.change(|visit| visit.hear(news))
                }
                () = or_never(rejoin) => vec![Output::Join(self.rejoin.take().map(|it| it.1))],
                () = or_never(alarm.map(sleep)) => self.change(|_| ()),
                reply = or_never(check) => {
                    self.check = None;
                    vec![Output::Reply(reply.map_err(|_| "The server's checker has failed.")?)]
                }
            };
            self.carry_out(outputs.into()).await?;
        }
    }

    /// A change may wait for the disk or read a long file, and other pages go on meanwhile.
    fn change(&mut self, change: impl FnOnce(&mut Visit)) -> Vec<Output> {
        block_in_place(|| {
            self.visit.set_time(self.wire.age());
            change(&mut self.visit);
            self.visit.outputs()
        })
    }

    async fn carry_out(&mut self, mut outputs: VecDeque<Output>) -> Result<(), Farewell> {
        let mut replies = Vec::new();
        while let Some(output) = outputs.pop_front() {
            let mut news = None;
            match output {
                Output::Reply(reply) => replies.push(Message::text(reply)),
                Output::Search(task) => {
                    self.engine.start(task.map(|it| Work::new(*it, self.server.config.per_move)));
                }
                Output::Hurry => self.engine.hurry(),
                Output::Load(_) => {}
                Output::Check(certificate) => self.start_check(certificate),
                Output::Join(hello) => news = self.join(hello).await,
                Output::Send(request) => {
                    let member = self.member.as_mut().ok_or(FAULT)?;
                    news = Some(member.ask(request).await.ok_or(FAULT)?);
                }
            }
            if let Some(news) = news {
                outputs.extend(self.change(|visit| visit.hear(news)));
            }
        }
        self.wire.send(replies).await
    }

    async fn join(&mut self, hello: Option<Box<Hello>>) -> Option<News> {
        (self.member, self.rejoin) = (None, None);
        Some(match self.server.rooms.join(hello.clone()?, self.from).await {
            Ok(member) => self.member.insert(member).latest(),
            Err(news) => {
                let again = hello.filter(|_| matches!(news, News::Interruption(_)));
                self.rejoin = again.map(|hello| (Instant::now() + REJOIN_PAUSE, hello));
                news
            }
        })
    }

    fn start_check(&mut self, certificate: Vec<u8>) {
        let (sender, receiver) = oneshot::channel();
        self.check = Some(receiver);
        let turn = (!self.is_owner).then(|| Arc::clone(&self.server.checks).try_acquire_owned());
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
}

async fn or_never<F: Future>(future: Option<F>) -> F::Output {
    match future {
        Some(future) => future.await,
        None => pending().await,
    }
}
