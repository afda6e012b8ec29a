//! The answers to HTTP requests. Every file is built in, so no path leads to the disk.

use std::sync::Arc;

use http_body_util::Full;
use hyper::body::{Bytes, Incoming};
use hyper::header;
use hyper::{Method, Request, Response, StatusCode};
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;

use super::guard::{self, Peer};
use super::{Server, player, visitor};
use crate::page;

pub(super) fn respond(
    server: &Arc<Server>,
    peer: &Arc<Peer>,
    request: Request<Incoming>,
) -> Response<Full<Bytes>> {
    if let Err(reason) = guard::check_site(request.headers(), &server.config.sites) {
        return refusal(StatusCode::FORBIDDEN, reason);
    }
    if ![Method::GET, Method::HEAD].contains(request.method()) {
        return refusal(StatusCode::METHOD_NOT_ALLOWED, "This server only gives out its page.");
    }
    let in_app = request.uri().path().strip_prefix("/app/");
    match (request.uri().path(), page::FILES.iter().find(|file| Some(file.0) == in_app)) {
        ("/", _) => {
            file("index.html", page::index("app", r#"<meta name="engine" content="server">"#))
        }
        ("/socket" | "/match", _) => upgrade(server, peer, request),
        (_, Some(&(path, contents))) => file(path, contents),
        _ => refusal(StatusCode::NOT_FOUND, "There is no such page."),
    }
}

fn upgrade(
    server: &Arc<Server>,
    peer: &Arc<Peer>,
    request: Request<Incoming>,
) -> Response<Full<Bytes>> {
    let Ok(response) = create_response_with_body(&request, Full::default) else {
        return refusal(StatusCode::BAD_REQUEST, "This is a WebSocket.");
    };
    let key = request.uri().query().and_then(|query| query.strip_prefix("key="));
    let key = key.and_then(|key| key.parse().ok());
    let from = peer.remote_address(request.headers());
    let is_owner = from.is_none() && key.is_some() && key == server.config.key;
    let (server, peer, is_page) = (server.clone(), peer.clone(), request.uri().path() == "/socket");
    tokio::spawn(async move {
        match hyper::upgrade::on(request).await {
            // A visit is large, and a program's connection should not pay for it.
            Ok(stream) if is_page => {
                Box::pin(visitor::attend(&server, stream, is_owner, from)).await
            }
            Ok(stream) => player::attend(&server, stream, from).await,
            Err(_) => {}
        }
        drop(peer);
    });
    response
}

fn refusal(status: StatusCode, reason: &'static str) -> Response<Full<Bytes>> {
    let mut response = file("reason.txt", reason);
    *response.status_mut() = status;
    response
}

fn file(path: &str, contents: impl Into<Bytes>) -> Response<Full<Bytes>> {
    let kind = match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        Some("png") => "image/png",
        _ => "text/plain; charset=utf-8",
    };
    Response::builder()
        .header(header::CONTENT_TYPE, kind)
        .header(
            header::CONTENT_SECURITY_POLICY,
            format!("{}; frame-ancestors 'none'", page::POLICY),
        )
        .header(header::X_CONTENT_TYPE_OPTIONS, "nosniff")
        .header(header::REFERRER_POLICY, "no-referrer")
        .header(header::CACHE_CONTROL, "no-cache")
        .header("cross-origin-resource-policy", "same-origin")
        .body(Full::new(contents.into()))
        .expect("these are headers")
}
