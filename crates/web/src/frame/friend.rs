//! The links of a match with a friend elsewhere.

use mnk_play::Letter;
use mnk_play::pictures::qr;
use mnk_play::protocol::{Link, Site};
use serde::Serialize;

const LOOPBACK: &str = "It opens only on the machine that runs mnk. To let others in, start mnk again with \
    --listen 0.0.0.0.";

#[derive(Debug, Serialize)]
pub(crate) struct Friend {
    /// What brings the page back to the match.
    pub(super) address: String,
    is_under_way: bool,
    /// The link that the friend is waiting for, if they are.
    to_send: Option<ToSend>,
    /// The one for spectators.
    to_watch: Option<String>,
}

#[derive(Debug, Serialize)]
struct ToSend {
    link: String,
    advice: &'static str,
    /// For a phone that is near: each row, with `true` for a dark square.
    qr_code: Vec<Vec<bool>>,
}

impl Friend {
    pub(crate) fn served(link: &Link, is_due: bool, is_under_way: bool) -> Self {
        let (advice, qr_code) = match link.site.is_loopback() {
            true => (LOOPBACK, vec![]),
            false if is_due => ("Whoever opens it first is your opponent.", qr::squares(link)),
            false => Default::default(),
        };
        let to_send = is_due.then(|| ToSend { link: link.to_string(), advice, qr_code });
        let to_watch = Some(link.for_spectators().to_string());
        Self { address: link.fragment(), is_under_way, to_send, to_watch }
    }

    pub(crate) fn by_mail(letter: &Letter, site: &Site, is_due: bool, is_under_way: bool) -> Self {
        let to_send = is_due.then(|| ToSend {
            link: format!("{site}#{}", letter.text_to_send()),
            advice: "It holds the whole game. Your friend opens it, and sends you a link back.",
            qr_code: vec![],
        });
        Self { address: letter.own_text(), is_under_way, to_send, to_watch: None }
    }
}
