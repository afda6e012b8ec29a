//! A match as its authority has it, and which requests still apply to it.

use mnk_rules::Game;
use serde::{Deserialize, Serialize};

use super::{Deed, Request};
use crate::session::{Seat, Shared};

/// The game, the players, the clocks and any offer, with the count of their changes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchState {
    #[serde(flatten)]
    pub(crate) shared: Shared,
    pub(crate) revision: u64,
    /// The revisions with which this game of the match began, and with which it last went on, went back or ended.
    pub(crate) started_at: u64,
    pub(crate) moved_at: u64,
    /// Those of each seat's last deed, and of its last offer.
    pub(crate) acted_at: [u64; 2],
    pub(crate) offered_at: [u64; 2],
}

impl MatchState {
    /// How often the match has changed, in anything but the time on a running clock.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The game that is being played.
    pub fn game(&self) -> &Game {
        &self.shared.game
    }

    /// Whether `seat` knew, when it made `request`, of every change that bears on it.
    ///
    /// Those include its own last deed, so nothing is done twice. They do not include the other seat's name or offer,
    /// so a move that crosses one of those is not lost.
    pub(crate) fn admits(&self, seat: Seat, request: &Request) -> bool {
        let relevant = match request.deed {
            Deed::Resign | Deed::Name(_) => self.started_at,
            Deed::Play(_) | Deed::Choose(_) | Deed::Offer(_) => self.moved_at,
            Deed::Decline => self.offered_at[seat.other() as usize],
        };
        (relevant.max(self.acted_at[seat as usize])..=self.revision).contains(&request.revision)
    }
}
