//! What one side has proposed to the other.

use mnk_rules::Player;

use super::Session;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Offer {
    Draw,
    TakeBack,
    Rematch,
}

impl Session {
    /// The offer that waits for an answer, and the side that made it. Any change to the game ends it.
    pub(crate) fn offer(&self) -> Option<(Player, Offer)> {
        self.offer
    }

    pub(crate) fn set_offer(&mut self, offer: Option<(Player, Offer)>) {
        self.offer = offer;
    }

    /// "Ann offers a draw."
    pub(crate) fn offer_note(&self) -> Option<String> {
        let (by, offer) = self.offer?;
        let words = match offer {
            Offer::Draw => "offers a draw",
            Offer::TakeBack => "asks to take a move back",
            Offer::Rematch => "offers a rematch",
        };
        Some(format!("{} {words}.", self.name(by)))
    }
}
