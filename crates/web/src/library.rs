//! The saved games of a server's owner.

use mnk_play::protocol::{Link, Token};
use mnk_play::{Objection, Results, Save, Setup, Snapshot, Summary};
use mnk_rules::Record;
use serde::Serialize;

/// Where a [`Visit`](crate::Visit) keeps its games, if that is not in the browser. Each visit has one of its own.
///
/// A *place* names a kept game. It goes to the page and comes back, so it is not to be trusted. An error is a sentence
/// for the player.
pub trait Library: Send {
    /// The choices to start with.
    fn setup(&mut self) -> Setup;
    /// The results against the AI.
    fn results(&self) -> Results;
    /// Carries out a save.
    fn keep(&mut self, save: Save);
    /// Where the game in hand is kept, and the name that it was opened or last saved under.
    fn current(&self) -> (Option<String>, Option<String>);
    /// What is not saved and why, for as long as that is so.
    fn failure(&self) -> Option<String>;
    /// What else has gone wrong since the last call.
    fn take_warnings(&mut self) -> Vec<String>;
    /// `count` of the games from the one with the index `from`, and the number of them all.
    fn list(&self, from: usize, count: usize) -> (Vec<Entry>, usize);
    /// The place and the file of every game.
    fn files(&self) -> Vec<(String, Vec<u8>)>;
    /// The latest game that was left unfinished and is not being played.
    fn latest_unfinished(&mut self) -> Option<Entry>;
    /// Reads a game, and says whether it is an autosave. After the next [`Save::NextGame`], it is the game in hand.
    fn open(&mut self, place: &str) -> Result<(Record, bool), String>;
    /// Notes the match that the game in hand is a copy of from now on, and the secret of its seat, or that there is none.
    fn note_match(&mut self, seat: Option<(Link, Token)>);
    /// Whether a game is the copy of a match that may still be going on.
    fn is_in_match(&self, place: &str) -> bool;
    /// Saves the game in hand by name, and says where it went.
    fn save_as(&mut self, name: &str, game: Snapshot, replaces: bool) -> Result<String, Objection>;
    /// Deletes a game for good.
    fn delete(&mut self, place: &str) -> Result<(), String>;
}

/// A game in a list.
#[derive(Clone, Debug, Serialize)]
pub struct Entry {
    /// What opens it.
    pub place: String,
    /// The name that it was saved under, if any.
    pub name: Option<String>,
    /// Who played, and how it ended.
    pub summary: Summary,
}
