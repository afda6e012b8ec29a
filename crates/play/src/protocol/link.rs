//! The links that people send each other.

use std::fmt;
use std::net::IpAddr;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Token;

/// What a message may have put around a link.
const WRAPPING: &[char] = &['<', '>', '"', '\'', '`', '(', ')', '.', ',', '“', '”', '\u{feff}'];

/// Why a text is not a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LinkError {
    /// It names no server.
    #[error("a server's address is such as https://club.example/mnk/ or http://192.168.1.5:7604/")]
    NoSite,
    /// It names no match.
    #[error("a game's link ends in #join-... or #watch-..., and this one does not")]
    NoGame,
    /// It starts as a link does.
    #[error("the link is cut short or changed, so ask for it again")]
    Damaged,
    /// It is a [`Letter`](crate::Letter).
    #[error("this game is played by correspondence, so open its link in a browser")]
    ByMail,
}

/// Where a server has its page, such as `https://club.example/mnk/`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Site(String);

impl Site {
    /// The name or the number of its machine.
    pub fn host(&self) -> &str {
        split_port(self.0.split('/').nth(2).unwrap_or_default()).0
    }

    /// Whether it leads each machine only to itself.
    pub fn is_loopback(&self) -> bool {
        let number = self.host().trim_matches(['[', ']']).parse::<IpAddr>();
        number.map_or(self.host().eq_ignore_ascii_case("localhost"), |it| it.is_loopback())
    }

    /// The address of its WebSocket for matches.
    pub fn socket(&self) -> String {
        format!("ws{}match", &self.0["http".len()..])
    }
}

/// The host and any port.
fn split_port(authority: &str) -> (&str, Option<&str>) {
    let parts = authority.rsplit_once(':').filter(|(_, port)| !port.ends_with(']'));
    parts.map_or((authority, None), |(host, port)| (host, Some(port)))
}

/// Without a scheme it is `https`, so that no seat's secret goes out in the clear. But one that names a port is `http`, as
/// mnk's own server is. A query is dropped, since that of a server's owner holds their key.
impl FromStr for Site {
    type Err = LinkError;

    fn from_str(text: &str) -> Result<Self, LinkError> {
        let text = unwrapped(text).split(['?', '#']).next().unwrap_or_default();
        let (scheme, rest) = text.split_once("://").unzip();
        let rest = rest.unwrap_or(text).trim_end_matches("/index.html").trim_end_matches('/');
        let (host, port) = split_port(rest.split('/').next().unwrap_or_default());
        let scheme = scheme.unwrap_or(port.map_or("https", |_| "http")).to_ascii_lowercase();
        let is_sound = ["http", "https"].contains(&&*scheme)
            && rest.bytes().all(|it| it.is_ascii_graphic())
            && !host.is_empty()
            && !host.contains('@')
            && port.is_none_or(|port| port.parse::<u16>().is_ok());
        if is_sound { Ok(Self(format!("{scheme}://{rest}/"))) } else { Err(LinkError::NoSite) }
    }
}

impl TryFrom<String> for Site {
    type Error = LinkError;

    fn try_from(text: String) -> Result<Self, LinkError> {
        text.parse()
    }
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The way to a match. Its tokens follow the `#`, which is never sent to a proxy, and so is in no log.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Link {
    /// The server.
    pub site: Site,
    /// The match. Whoever knows this may watch.
    pub game: Token,
    /// What its free seat is taken with. A spectator's link has none.
    pub invite: Option<Token>,
}

impl Link {
    /// The link whose part after the `#` is `fragment`.
    ///
    /// # Errors
    ///
    /// If that names no match.
    pub fn on(site: Site, fragment: &str) -> Result<Self, LinkError> {
        let token = |text: &str| text.parse().or(Err(LinkError::Damaged));
        let fragment = fragment.to_ascii_lowercase();
        let (game, invite) = match Vec::from_iter(fragment.splitn(4, '-'))[..] {
            ["join", game, invite] => (token(game)?, Some(token(invite)?)),
            ["watch", game] => (token(game)?, None),
            ["join" | "watch", ..] => return Err(LinkError::Damaged),
            ["mail", ..] => return Err(LinkError::ByMail),
            _ => return Err(LinkError::NoGame),
        };
        Ok(Self { site, game, invite })
    }

    /// Its part after the `#`.
    pub fn fragment(&self) -> String {
        match &self.invite {
            Some(invite) => format!("join-{}-{}", self.game.as_str(), invite.as_str()),
            None => format!("watch-{}", self.game.as_str()),
        }
    }

    /// The same match's link for spectators.
    #[must_use]
    pub fn for_spectators(&self) -> Self {
        Self { invite: None, ..self.clone() }
    }
}

impl FromStr for Link {
    type Err = LinkError;

    fn from_str(text: &str) -> Result<Self, LinkError> {
        let (site, fragment) = unwrapped(text).split_once('#').ok_or(LinkError::NoGame)?;
        Self::on(site.parse()?, fragment)
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}#{}", self.site, self.fragment())
    }
}

fn unwrapped(text: &str) -> &str {
    text.trim_matches(|it: char| it.is_whitespace() || WRAPPING.contains(&it))
}

#[cfg(test)]
mod tests {
    use super::*;

    const LINK: &str = "http://club.example:8080/mnk/#join-abcdefghijkm-23456789abcd";

    #[test]
    fn a_link_is_read_as_people_paste_it() {
        let pasted = [
            format!(" <{LINK}>.\r\n"),
            format!("“{LINK}”"),
            LINK.replace("http://", ""),
            LINK.replace("http", "HTTP").replace("join-abc", "JOIN-ABC"),
            LINK.replace("/#", "#"),
            LINK.replace("#", "?key=0123#"),
            LINK.replace("#", "index.html#"),
        ];
        for text in pasted {
            assert_eq!(text.parse::<Link>().unwrap().to_string(), LINK, "{text}");
        }
    }

    #[test]
    fn any_other_text_is_refused_with_the_cause() {
        let cases = [
            (&LINK[..LINK.len() - 1], LinkError::Damaged),
            ("http://a/#join-abcdefghijkm", LinkError::Damaged),
            ("http://a/#watch-../../../../etc", LinkError::Damaged),
            ("http://a/#gomoku_h8", LinkError::NoGame),
            ("http://a/", LinkError::NoGame),
            ("http://a/#mail-abcdefghijkm-1-2-free-3,3,3-end", LinkError::ByMail),
            ("ftp://a/#watch-abcdefghijkm", LinkError::NoSite),
            ("http://a\x1b/#watch-abcdefghijkm", LinkError::NoSite),
            ("#watch-abcdefghijkm", LinkError::NoSite),
            ("ann:word@club.example/#watch-abcdefghijkm", LinkError::NoSite),
            ("club.example:76040/#watch-abcdefghijkm", LinkError::NoSite),
            ("https:/club.example/#watch-abcdefghijkm", LinkError::NoSite),
        ];
        for (text, error) in cases {
            assert_eq!(text.parse::<Link>(), Err(error), "{text}");
        }
    }

    #[test]
    fn a_site_has_a_host_and_a_socket() {
        let cases = [
            ("https://club.example/mnk", "club.example", "wss://club.example/mnk/match", false),
            ("club.example/a:b", "club.example", "wss://club.example/a:b/match", false),
            ("[::1]:7604", "[::1]", "ws://[::1]:7604/match", true),
            ("http://[fe80::1]", "[fe80::1]", "ws://[fe80::1]/match", false),
            ("localhost:1/?key=a", "localhost", "ws://localhost:1/match", true),
        ];
        for (text, host, socket, is_loopback) in cases {
            let site: Site = text.parse().unwrap();
            assert_eq!(
                (site.host(), &*site.socket(), site.is_loopback()),
                (host, socket, is_loopback)
            );
        }
    }
}
