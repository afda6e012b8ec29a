//! Who may connect, under what name, from what page, and how often they may speak.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv4Addr};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use hyper::header::{HOST, ORIGIN};
use hyper::http::uri::Authority;
use hyper::{HeaderMap, Uri};
use mnk_play::protocol::Site;
use tokio::net::TcpStream;

const MAX_CONNECTIONS: usize = 4000;
/// A class behind one router has one address, and each browser opens six at first.
const MAX_FROM_ONE_ADDRESS: usize = 300;

const MESSAGES_A_SECOND: f64 = 100.0;
const MOST_AT_ONCE: f64 = 600.0;
/// A long message counts as one more for each so many bytes.
const BYTES_A_MESSAGE: usize = 16 << 10;

type Counts = Arc<Mutex<HashMap<IpAddr, usize>>>;

#[derive(Default)]
pub(super) struct Connections(Counts);

/// The other end of a connection, which is counted for as long as this lives.
pub(super) struct Peer {
    address: IpAddr,
    /// Whether it is on this machine, as a proxy is.
    is_local: bool,
    counts: Counts,
}

impl Connections {
    /// `None` if there are too many.
    pub(super) fn admit(&self, stream: &TcpStream) -> Option<Peer> {
        let [address, own] =
            [stream.peer_addr().ok()?, stream.local_addr().ok()?].map(|it| it.ip());
        self.count(address.to_canonical(), own.to_canonical())
    }

    fn count(&self, address: IpAddr, own: IpAddr) -> Option<Peer> {
        let is_local = address.is_loopback() || address == own;
        let mut counts = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let from_there = counts.get(&address).copied().unwrap_or(0);
        let has_room = counts.values().sum::<usize>() < MAX_CONNECTIONS
            && (is_local || from_there < MAX_FROM_ONE_ADDRESS);
        has_room.then(|| {
            counts.insert(address, from_there + 1);
            Peer { address, is_local, counts: self.0.clone() }
        })
    }
}

impl Peer {
    /// Where a request comes from, unless that is this machine. A proxy here puts its client last in `X-Forwarded-For`.
    /// Not every proxy does, which is why the owner needs a key as well.
    pub(super) fn remote_address(&self, headers: &HeaderMap) -> Option<IpAddr> {
        if !self.is_local {
            return Some(self.address);
        }
        let clients = headers.get_all("x-forwarded-for").iter().next_back()?.to_str().ok()?;
        let client = clients.rsplit(',').next()?.trim().parse::<IpAddr>().ok()?.to_canonical();
        (!client.is_loopback()).then_some(client)
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        let mut counts = self.counts.lock().unwrap_or_else(PoisonError::into_inner);
        counts.entry(self.address).and_modify(|count| *count -= 1);
        counts.retain(|_, count| *count > 0);
    }
}

/// Refuses a request that another site has made, with the reason.
///
/// A site can point a name of its own at this machine, but it cannot be served from an address in numbers that is ours.
/// So any such address will do as the host. A browser says which site opens a WebSocket, and a program need not.
pub(super) fn check_site(headers: &HeaderMap, sites: &[Site]) -> Result<(), &'static str> {
    let is_named =
        |it: &Authority| sites.iter().any(|site| site.host().eq_ignore_ascii_case(it.host()));
    let is_ours = |it: &Authority| {
        let is_number = it.host().starts_with('[') || it.host().parse::<Ipv4Addr>().is_ok();
        is_number || it.host().eq_ignore_ascii_case("localhost") || is_named(it)
    };
    let host = headers.get(HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    let host = host.filter(is_ours).ok_or(
        "This server does not answer to that name. Its owner can allow the name with --url.",
    )?;
    let Some(origin) = headers.get(ORIGIN) else { return Ok(()) };
    let origin = Uri::try_from(origin.as_bytes()).ok().and_then(|it| it.authority().cloned());
    // A proxy may put our address in the place of the name.
    let is_own_page = origin.is_some_and(|origin| origin == host || is_named(&origin));
    if is_own_page { Ok(()) } else { Err("This server takes no requests from other sites.") }
}

/// A bucket of messages that refills with time.
pub(super) struct Allowance {
    left: f64,
    at: Duration,
}

impl Allowance {
    pub(super) const FULL: Self = Self { left: MOST_AT_ONCE, at: Duration::ZERO };

    /// Whether there is room for a message of so many `bytes`.
    pub(super) fn spend(&mut self, bytes: usize, now: Duration) -> bool {
        let refill = MESSAGES_A_SECOND * (now - self.at).as_secs_f64();
        self.left = (self.left + refill).min(MOST_AT_ONCE) - (1 + bytes / BYTES_A_MESSAGE) as f64;
        self.at = now;
        self.left >= 0.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_our_own_names_and_pages_are_served() {
        let cases = [
            ("127.0.0.1:7604", None, true),
            ("LocalHost:7604", Some("http://localhost:7604"), true),
            ("[::1]:7604", Some("http://[::1]:7604"), true),
            ("192.0.2.7:7604", Some("http://192.0.2.7:7604"), true),
            ("club.example", Some("https://club.example"), true),
            ("127.0.0.1:7604", Some("https://club.example"), true),
            ("evil.example", None, false),
            ("localhost.evil.example", None, false),
            ("127.0.0.1.evil.example:7604", None, false),
            ("127.0.0.1:7604", Some("http://evil.example"), false),
            ("127.0.0.1:7604", Some("http://127.0.0.1:8000"), false),
            ("127.0.0.1:7604", Some("null"), false),
            ("", None, false),
        ];
        for (host, origin, is_served) in cases {
            let headers = [(HOST, Some(host)), (ORIGIN, origin)].into_iter();
            let headers = headers.filter_map(|(name, value)| Some((name, value?.parse().unwrap())));
            let verdict =
                check_site(&headers.collect(), &["https://club.example/mnk".parse().unwrap()]);
            assert_eq!(verdict.is_ok(), is_served, "{host} from {origin:?}");
        }
    }

    #[test]
    fn only_a_proxy_on_this_machine_speaks_for_another() {
        let cases = [
            ("127.0.0.1", None, None),
            ("127.0.0.1", Some("::1"), None),
            ("127.0.0.1", Some("127.0.0.1, 192.0.2.3"), Some("192.0.2.3")),
            ("192.0.2.2", Some("127.0.0.1"), Some("192.0.2.2")),
        ];
        let (connections, own) = (Connections::default(), "192.0.2.1".parse().unwrap());
        for (peer, clients, expected) in cases {
            let peer = connections.count(peer.parse().unwrap(), own).unwrap();
            let header =
                clients.map(|it| ("x-forwarded-for".parse().unwrap(), it.parse().unwrap()));
            let found = peer.remote_address(&HeaderMap::from_iter(header));
            assert_eq!(found, expected.map(|it| it.parse().unwrap()), "{clients:?}");
        }
    }

    #[test]
    fn one_address_cannot_take_every_connection() {
        let [own, one, other] =
            ["192.0.2.1", "192.0.2.2", "192.0.2.3"].map(|it| it.parse().unwrap());
        let connections = Connections::default();
        let mut held = Vec::from_iter(std::iter::from_fn(|| connections.count(one, own)));
        assert_eq!(held.len(), 300);
        assert!(!connections.count(other, own).unwrap().is_local);
        held.extend(std::iter::from_fn(|| connections.count(own, own)));
        assert!(held.len() == 4000 && held[3999].is_local);
        held.swap_remove(0);
        assert!(connections.count(one, own).is_some());
    }
}
