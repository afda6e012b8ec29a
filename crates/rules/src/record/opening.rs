//! How a game was opened, in a record's tags and in words.

use super::Record;
use crate::{Cell, Choice, Opening, OpeningRule, Player};

/// It holds the text of an [`Opening`]. A record with it has version 3.
pub(super) const OPENING_TAG: &str = "opening-rule";
/// Swap2 has a tag of its own, which versions 1 and 2 have too.
const SWAP2_TAG: &str = "swap2";
/// The attributes of a game of renju.net, as it gives them.
const SWAPS_TAG: &str = "swap";
const OFFERS_TAG: &str = "alt";
/// SGF's own property for the opening, which is free text.
const OPENING: &str = "ON";

impl Record {
    /// The opening rule that the game is played under, with the choices that fit its moves.
    pub fn opening(&self) -> Option<Opening> {
        let swap2 = || {
            let all =
                ["", "x", "o", "add", "add x", "add o"].map(|it| format!("swap2 {it}").parse());
            all.into_iter().flatten().find(|it| self.tag(SWAP2_TAG) == Some(&swap2_tag(it)))
        };
        let mut opening: Opening =
            self.tag(OPENING_TAG).and_then(|it| it.parse().ok()).or_else(swap2)?;
        opening.fit(self.game());
        let is_suited = opening.rule().suits(self.game().rules()) && !self.game().is_set_up();
        (is_suited && opening.is_followed_by(self.game())).then_some(opening)
    }

    /// Notes the opening rule and its choices, or that there is none. The detail `ON` tells other programs of renju's.
    #[must_use]
    pub fn with_opening(mut self, opening: Option<&Opening>) -> Self {
        let (swap2, other) = match opening {
            Some(it) if it.rule() == OpeningRule::Swap2 => (opening, None),
            _ => (None, opening),
        };
        if other.is_some() || self.tag(OPENING_TAG).is_some() {
            let words = |it: &Opening| in_words(it.rule().title(), it.swaps(), it.offers());
            self.set_detail(OPENING, &other.map(words).unwrap_or_default());
        }
        self.set_tag(SWAP2_TAG, &swap2.map(swap2_tag).unwrap_or_default());
        self.set_tag(OPENING_TAG, &other.map(Opening::to_string).unwrap_or_default());
        self
    }

    /// The fifth moves that were offered, under its [`opening`](Self::opening) or as renju.net lists them.
    pub fn offers(&self) -> Vec<Cell> {
        let listed = self.tag(OFFERS_TAG).unwrap_or_default().split([',', ' ', ';']);
        let listed = listed.flat_map(str::parse).filter(|&cell| self.game().rules().contains(cell));
        self.opening().map_or_else(|| listed.collect(), |opening| opening.offers().collect())
    }

    /// Puts into words what the tags of a game of renju.net say, in which `R` is a swap.
    pub(super) fn describe_opening(&mut self, rule_name: &str) {
        let signs = self.tag(SWAPS_TAG).unwrap_or_default();
        // Only Taraguchi has a swap before the third move.
        let first = if signs.len() > 2 { 1 } else { 3 };
        let swaps = (first..).zip(signs.chars()).filter(|&(_, sign)| sign == 'R').map(|it| it.0);
        let words = in_words(rule_name, swaps.take(5), self.offers().into_iter());
        if words != rule_name {
            self.set_detail(OPENING, &words);
        }
    }
}

/// `3 stones`, `5 stones, x taken`.
fn swap2_tag(opening: &Opening) -> String {
    let stones = if opening.choices().contains(&Choice::AddTwo) { 5 } else { 3 };
    let taken =
        Player::ALL.into_iter().find(|&side| opening.choices().contains(&Choice::Take(side)));
    format!("{stones} stones{}", taken.map(|side| format!(", {side} taken")).unwrap_or_default())
}

/// `Taraguchi-10; swap after move 1, 3; offered g7 j9`.
fn in_words(
    rule: &str,
    swaps: impl Iterator<Item = usize>,
    offers: impl Iterator<Item = Cell>,
) -> String {
    let swaps = Vec::from_iter(swaps.map(|ply| ply.to_string())).join(", ");
    let offers = Vec::from_iter(offers.map(|cell| cell.to_string())).join(" ");
    let parts = [("", rule), ("swap after move ", &swaps), ("offered ", &offers)];
    let parts =
        parts.iter().filter(|it| !it.1.is_empty()).map(|(lead, text)| format!("{lead}{text}"));
    Vec::from_iter(parts).join("; ")
}
