//! What a saved game holds, whatever its format.

use std::collections::BTreeMap;

use crate::escape::is_control;
use crate::{Game, Player};

/// The detail that holds a declared result.
pub(super) const RESULT: &str = "RE";

/// A [`Game`] with the names, comments and other details that are saved beside it.
///
/// No text in a record holds a control character, but for the line feeds and tabs of comments and
/// tags: any other becomes U+FFFD on the way in, so all of it is safe to print.
///
/// ```
/// use mnk_rules::{Player, Record};
///
/// let record = Record::new("4,4,3 b2 c3".parse()?).with_name(Player::X, "Crosses");
/// let again = Record::read(record.to_sgf().as_bytes())?;
/// assert_eq!(again.game().to_string(), "4,4,3 b2 c3");
/// assert_eq!(again.name(Player::X), Some("Crosses"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    pub(super) game: Game,
    pub(super) names: BTreeMap<Player, String>,
    /// By the number of moves played before them.
    pub(super) comments: BTreeMap<usize, String>,
    pub(super) tags: BTreeMap<String, String>,
    /// Event, date, declared result and the like, by their SGF names.
    pub(super) details: BTreeMap<&'static str, String>,
    /// A rule that the source names and that we do not play.
    pub(super) foreign_rule: Option<&'static str>,
    pub(super) warnings: Vec<String>,
    /// Kinds of content that the source held and that a record cannot.
    pub(super) unread: Vec<&'static str>,
}

impl Record {
    /// The size of the largest input that is read: 32 MiB.
    pub const MAX_BYTES: usize = 32 << 20;
    /// The most games that one input may hold.
    pub const MAX_GAMES: usize = 100_000;

    /// A record of `game` alone.
    pub fn new(game: Game) -> Self {
        Self { game, ..Self::default() }
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Gives up the game.
    pub fn into_game(self) -> Game {
        self.game
    }

    /// The record as it stood after `ply` moves; the later moves become the game's undone ones.
    #[must_use]
    pub fn up_to(mut self, ply: usize) -> Self {
        if ply < self.game.moves().len() {
            self.game.seek(ply);
            self.comments.retain(|&at, _| at <= ply);
            self.details.remove(RESULT);
        }
        self
    }

    /// Who played a side.
    pub fn name(&self, player: Player) -> Option<&str> {
        self.names.get(&player).map(String::as_str)
    }

    /// Names a side. A name is one line, without space at its ends; a blank one is no name.
    #[must_use]
    pub fn with_name(mut self, player: Player, name: &str) -> Self {
        set(&mut self.names, player, one_line(name));
        self
    }

    /// The comment after `ply` moves; that at 0 is on the whole game.
    pub fn comment(&self, ply: usize) -> Option<&str> {
        self.comments.get(&ply).map(String::as_str)
    }

    /// Sets the comment after `ply` moves, or after the last move if there are fewer.
    #[must_use]
    pub fn with_comment(mut self, ply: usize, comment: &str) -> Self {
        set(&mut self.comments, ply.min(self.game.moves().len()), printable(comment.trim()));
        self
    }

    /// A value that a program keeps in the record for its own use.
    pub fn tag(&self, key: &str) -> Option<&str> {
        self.tags.get(key).map(String::as_str)
    }

    /// Keeps `value` under `key`; an empty value removes the tag.
    #[must_use]
    pub fn with_tag(mut self, key: &str, value: &str) -> Self {
        set(&mut self.tags, printable(key), printable(value));
        self
    }

    /// What its reader should be told about the source, such as that it was a renju game.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.warnings.iter().map(String::as_str)
    }

    pub(super) fn note_unread(&mut self, kind: &'static str) {
        if !self.unread.contains(&kind) {
            self.unread.push(kind);
        }
    }
}

impl From<Game> for Record {
    fn from(game: Game) -> Self {
        Self::new(game)
    }
}

pub(super) fn set<K: Ord>(map: &mut BTreeMap<K, String>, key: K, value: String) {
    if value.is_empty() {
        map.remove(&key);
    } else {
        map.insert(key, value);
    }
}

/// `text` with nothing in it that a terminal obeys or that reorders what follows.
pub(super) fn printable(text: &str) -> String {
    let keep = |c: char| match c {
        '\n' | '\t' => c,
        '\r' | '\u{2028}' | '\u{2029}' => '\n',
        _ if is_control(c) => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.replace("\r\n", "\n").chars().map(keep).collect()
}

pub(super) fn one_line(text: &str) -> String {
    printable(text.trim()).replace(['\n', '\t'], " ")
}
