//! What a saved game holds, whatever its format.

use std::collections::BTreeMap;

use super::declared::RESULT;
use super::{UnknownDetail, sgf};
use crate::escape::printable;
use crate::tree::nodes::{Notes, ROOT};
use crate::{Game, GameTree, Player};

/// SGF's game information, which is carried along unread.
pub(super) const DETAILS: [&str; 18] = [
    "GN", "EV", "RO", "DT", "PC", "BR", "WR", "BT", "WT", "TM", "OT", "ON", "GC", "AN", "SO", "US",
    "CP", RESULT,
];

/// A [`Game`] with the names, comments, variations and other details that are saved beside it.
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
    /// Its cursor is at the end of the main line.
    pub(super) tree: GameTree,
    /// Empty for a side that has none.
    pub(super) names: [String; 2],
    pub(super) tags: BTreeMap<String, String>,
    /// Event, date, declared result and the like, by their SGF names.
    pub(super) details: BTreeMap<String, String>,
    /// What the source calls the rule, if we would call it something else.
    pub(super) rule_name: Option<String>,
    /// Whether nothing said what the rule is, and the declared result speaks against the usual one.
    pub(super) is_rule_in_doubt: bool,
    pub(super) encoding_warning: Option<String>,
    pub(super) warnings: Vec<String>,
    /// Kinds of content that the source held and that a record cannot.
    pub(super) unread: Vec<&'static str>,
}

impl Record {
    /// The size of the largest input that is read: 192 MiB.
    pub const MAX_BYTES: usize = 192 << 20;
    /// The most games that one input may hold.
    pub const MAX_GAMES: usize = 400_000;

    /// A record of `game` alone.
    pub fn new(game: Game) -> Self {
        Self { tree: game.into(), ..Self::default() }
    }

    /// The game: the main line of the [`tree`](Self::tree).
    pub fn game(&self) -> &Game {
        self.tree.main_line()
    }

    /// The game with its variations and comments. The cursor is at the end of the main line.
    pub fn tree(&self) -> &GameTree {
        &self.tree
    }

    /// Replaces the moves and comments, and keeps the names, details and tags. A declared result
    /// stays only if the main line does.
    #[must_use]
    pub fn with_tree(mut self, mut tree: GameTree) -> Self {
        if tree.main_line() != self.game() {
            self.set_detail(RESULT, "");
        }
        self.rule_name.take_if(|_| tree.main_line().rules() != self.tree.main_line().rules());
        tree.seek_main_line();
        Self { tree, ..self }
    }

    /// Gives up the game.
    pub fn into_game(self) -> Game {
        self.game().clone()
    }

    /// The record as it stood after `ply` moves, without anything that follows them.
    #[must_use]
    pub fn up_to(mut self, ply: usize) -> Self {
        if ply < self.game().moves().len() {
            self.tree.truncate(ply);
            self.set_detail(RESULT, "");
        }
        self
    }

    /// Who played a side.
    pub fn name(&self, player: Player) -> Option<&str> {
        Some(&*self.names[player as usize]).filter(|name| !name.is_empty())
    }

    /// Names a side. A name is one line, without space at its ends; a blank one is no name.
    #[must_use]
    pub fn with_name(mut self, player: Player, name: &str) -> Self {
        self.set_name(player, name);
        self
    }

    pub(super) fn set_name(&mut self, player: Player, name: &str) {
        self.names[player as usize] = one_line(name);
    }

    pub(super) fn has_names(&self) -> bool {
        self.names.iter().any(|name| !name.is_empty())
    }

    /// The comment after `ply` moves of the main line; that at 0 is on the whole game.
    pub fn comment(&self, ply: usize) -> Option<&str> {
        self.tree.comment(ply).filter(|_| ply <= self.game().moves().len())
    }

    /// A detail of the game by its SGF name, such as `EV` for the event, `TM` for the time limit or
    /// `RE` for the [declared](Self::declared) result.
    pub fn detail(&self, name: &str) -> Option<&str> {
        self.details.get(name).map(String::as_str)
    }

    /// Sets a [`detail`](Self::detail); a blank value removes it.
    ///
    /// # Errors
    ///
    /// If `name` is none of `AN`, `BR`, `BT`, `CP`, `DT`, `EV`, `GC`, `GN`, `ON`, `OT`, `PC`, `RE`,
    /// `RO`, `SO`, `TM`, `US`, `WR` and `WT`.
    pub fn with_detail(mut self, name: &str, value: &str) -> Result<Self, UnknownDetail> {
        if !DETAILS.contains(&name) {
            return Err(UnknownDetail(name.into()));
        }
        self.set_detail(name, value);
        Ok(self)
    }

    pub(super) fn set_detail(&mut self, name: &str, value: &str) {
        set(&mut self.details, name.into(), printable(value.trim()));
    }

    /// A value that a program keeps in the record for its own use.
    pub fn tag(&self, key: &str) -> Option<&str> {
        self.tags.get(key).map(String::as_str)
    }

    /// Keeps `value` under `key`; an empty value removes the tag.
    #[must_use]
    pub fn with_tag(mut self, key: &str, value: &str) -> Self {
        self.set_tag(key, value);
        self
    }

    pub(super) fn set_tag(&mut self, key: &str, value: &str) {
        set(&mut self.tags, printable(key), printable(value));
    }

    /// What its reader should be told about the source, such as that its rule is unknown.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.encoding_warning().into_iter().chain(self.warnings.iter().map(String::as_str))
    }

    /// The one among the [`warnings`](Self::warnings) that says why the text may be wrong: some bytes
    /// did not decode, or the file's own label named an encoding other than UTF-8. The games of a
    /// file that share a cause have the same words for it.
    pub fn encoding_warning(&self) -> Option<&str> {
        self.encoding_warning.as_deref()
    }

    pub(super) fn set_rule_name(&mut self, name: &str) {
        let ours = sgf::rule_name(self.game().rules());
        self.rule_name = Some(one_line(name)).filter(|name| !name.is_empty() && *name != ours);
    }

    /// Whether the notes on any position are of this kind.
    pub(super) fn has_notes(&self, is_of_kind: impl Fn(&Notes) -> bool) -> bool {
        self.tree.nodes.subtree(ROOT).any(|node| is_of_kind(self.tree.nodes.notes(node)))
    }

    pub(super) fn has_variations(&self) -> bool {
        self.tree.move_count() > self.game().moves().len()
            || self.has_notes(|notes| !notes.unplayable.is_empty())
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

fn set(map: &mut BTreeMap<String, String>, key: String, value: String) {
    if value.is_empty() {
        map.remove(&key);
    } else {
        map.insert(key, value);
    }
}

pub(super) fn one_line(text: &str) -> String {
    printable(text.trim()).replace(['\n', '\t'], " ")
}
