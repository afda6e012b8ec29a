//! How a controller stands with the authority of the match that it follows.

use mnk_rules::Player;

use crate::protocol::{Presence, Request};
use crate::session::{Holder, Session};

#[derive(Clone, Debug)]
pub(crate) struct Contact {
    /// The last update's revision, and that at which its game began.
    pub(crate) heard: Option<(u64, u64)>,
    /// At the first seat and the second, if a server says so.
    pub(crate) presence: Option<[Presence; 2]>,
    pub(crate) is_clock_running: bool,
    /// The request that is still to be answered. There is never more than one.
    pub(crate) pending: Option<Request>,
    /// Why the match is out of reach, while it is.
    pub(crate) trouble: Option<String>,
}

impl Contact {
    pub(crate) fn new(has_server: bool) -> Self {
        Self {
            heard: None,
            presence: has_server.then_some([Presence::Away; 2]),
            is_clock_running: false,
            pending: None,
            trouble: Some("Connecting to the server.".into()),
        }
    }

    /// Whether the person elsewhere who plays `player` is connected, as far as that is known.
    pub(crate) fn presence_of(&self, player: Player, session: &Session) -> Option<Presence> {
        let is_known = self.trouble.is_none() && session.holder(player) == Holder::Elsewhere;
        Some(self.presence.filter(|_| is_known)?[session.seat_of(player) as usize])
    }

    /// Who or what is missing, if anything is.
    pub(crate) fn note(&self, session: &Session) -> Option<String> {
        let missing = |player| match self.presence_of(player, session)? {
            Presence::Awaited => Some(format!(
                "Waiting for someone to open the link and play {}.",
                session.side(player)
            )),
            Presence::Away => Some(format!("{} is not connected.", session.name(player))),
            Presence::Connected => None,
        };
        self.trouble.clone().or_else(|| Player::ALL.into_iter().find_map(missing))
    }
}
