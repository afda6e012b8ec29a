//! The WebSocket of a program that plays or watches one match, in the words of [`mnk_play::protocol`].

use std::convert::Infallible;
use std::net::IpAddr;

use hyper::upgrade::Upgraded;
use mnk_play::protocol::{Hello, News, Request};
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::Message;

use super::member::Member;
use super::rooms::FAULT;
use super::wire::{Farewell, Wire};
use super::{PATIENCE, Server};
use crate::socket::json;

/// A hello with a full board of the largest game is the longest.
const MAX_MESSAGE: usize = 4 << 10;

pub(super) async fn attend(server: &Server, stream: Upgraded, from: Option<IpAddr>) {
    let mut wire = Wire::new(stream, MAX_MESSAGE, false).await;
    let Err(farewell) = converse(server, &mut wire, from).await;
    wire.close(farewell).await;
}

async fn converse(
    server: &Server,
    wire: &mut Wire,
    from: Option<IpAddr>,
) -> Result<Infallible, Farewell> {
    let first = timeout(PATIENCE, wire.next()).await.or(Err(None))??;
    let joined = match Hello::read(text(&first)) {
        Ok(hello) => server.rooms.join(hello.into(), from).await,
        Err(reason) => Err(News::Farewell(reason)),
    };
    let mut member = match joined {
        Ok(member) => member,
        Err(news) => return wire.send([json(&news)]).await.and(Err(None)),
    };
    let mut news = member.latest();
    loop {
        wire.send([json(&news)]).await?;
        if matches!(news, News::Farewell(_)) {
            return Err(None);
        }
        let next = tokio::select! {
            news = member.news() => news,
            message = wire.next() => answer(&mut member, text(&message?)).await,
        };
        news = next.ok_or(FAULT)?;
    }
}

async fn answer(member: &mut Member, message: &str) -> Option<News> {
    match Request::read(message) {
        Ok(request) => member.ask(request).await,
        Err(_) if Hello::read(message).is_ok() => Some(member.latest()),
        Err(reason) => Some(News::Farewell(reason)),
    }
}

fn text(message: &Message) -> &str {
    message.to_text().unwrap_or_default()
}
