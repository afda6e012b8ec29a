//! What one value of a property means, on any line.

use std::fmt::Display;

use encoding_rs::Encoding;

use super::properties::{GAME, SET_UP, colour};
use super::syntax::Value;
use crate::escape::{printable, quote};
use crate::record::declared;
use crate::tree::nodes::Notes;
use crate::{Outcome, Player, ReadError, Rules, point};

/// Up to this size `tt` is a pass; on larger boards it is a cell.
const LARGEST_WITH_TT_PASS: usize = 19;

impl Value {
    pub(super) fn text(&self) -> &str {
        self.content.trim_ascii()
    }

    /// The value as it stands in the file, for messages.
    pub(super) fn written(&self) -> String {
        format!("{}[{}]", self.name, self.text())
    }

    pub(super) fn error(&self, cause: impl Display) -> ReadError {
        self.place.error(format!("{}: {cause}", quote(&self.written())))
    }

    /// Who moves, if this is a move.
    pub(super) fn mover(&self) -> Option<Player> {
        Player::ALL.into_iter().find(|&player| self.name == colour(player))
    }

    /// The text before and after a `[` that the value does not close itself.
    fn around_open_bracket(&self) -> Option<(&str, &str)> {
        let (before, inside) = self.content.split_at(self.bracket?);
        (!inside.contains(']')).then(|| (before.trim_end(), &inside[1..]))
    }

    /// Whether it seems to end at the `]` of some later property, because its own was misread in
    /// `encoding`: as escaped by half of a character, or as half of one.
    pub(super) fn runs_on(&self, encoding: &'static Encoding) -> bool {
        let Some((before, _)) = self.around_open_bracket() else { return false };
        let hides_bracket = |(at, c): (usize, char)| {
            let (this, rest) = before[at..].split_at(c.len_utf8());
            let (bytes, _, is_unmappable) = encoding.encode(this);
            rest.starts_with(']') || bytes.ends_with(b"]") || is_unmappable
        };
        before.ends_with(|c: char| c.is_ascii_alphabetic())
            && before.char_indices().filter(|(_, c)| !c.is_ascii()).any(hides_bracket)
    }

    /// The move or other property of the game whose `]` ends this value, if it seems to lack its own.
    pub(super) fn swallowed(&self) -> Option<String> {
        let (before, inside) = self.around_open_bracket()?;
        let ends_in = |name: &&str| before.ends_with(name);
        let is_lower_move = |name: &&str| before.ends_with(&format!(";{}", name.to_lowercase()));
        let is_move = inside.is_empty() || point::parse(inside).is_some();
        let setting = [GAME, "SZ", "RU", "PL", "AB", "AW", "AE"].into_iter().find(ends_in);
        let mover =
            ["B", "W"].into_iter().find(|name| is_move && (ends_in(name) || is_lower_move(name)));
        setting.or(mover).map(|name| format!("{name}[{inside}]"))
    }

    pub(super) fn is_pass(&self, rules: Rules) -> bool {
        let tt_is_pass = rules.width().min(rules.height()) <= LARGEST_WITH_TT_PASS;
        let text = self.text();
        self.mover().is_some()
            && (text.is_empty()
                || text.eq_ignore_ascii_case("pass")
                || (tt_is_pass && text == "tt"))
    }

    /// The result, if this is a move that gives the game up, as some servers write one.
    pub(super) fn concession(&self) -> Option<String> {
        let (loser, how) = (self.mover()?, declared::concession(&[self.text().to_lowercase()])?);
        Some(declared::to_sgf(Outcome::Win(!loser), how))
    }

    pub(super) fn places_stone(&self, rules: Rules) -> bool {
        self.mover().is_some() && !self.is_pass(rules) && self.concession().is_none()
    }

    pub(super) fn sets_up(&self) -> bool {
        SET_UP.contains(&self.name.as_str()) && !self.text().is_empty()
    }

    /// Keeps a comment, or any property that means nothing to us.
    pub(super) fn add_to(&self, notes: &mut Notes) {
        let text = printable(&self.content);
        if self.name != "C" {
            match notes.properties.last_mut().filter(|_| self.is_further) {
                Some((_, values)) => values.push(text),
                None => notes.properties.push((self.name.clone(), vec![text])),
            }
        } else if !text.trim().is_empty() {
            notes.comment += if notes.comment.is_empty() { "" } else { "\n" };
            notes.comment += text.trim();
        }
    }
}
