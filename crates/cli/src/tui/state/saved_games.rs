//! The list of saved games.

use super::effect::Effect;
use crate::play::store::Entry;
use crate::tui::command::{Arrow, Command};

/// Page Up and Page Down pass so many games.
const PAGE: usize = 10;

#[derive(Clone, Debug)]
pub(in crate::tui) struct SavedGames {
    pub(in crate::tui) entries: Vec<Entry>,
    pub(in crate::tui) selected: usize,
    /// Whether Delete was the last key, and a second one goes ahead.
    deleting: bool,
}

impl SavedGames {
    pub(super) fn new(entries: Vec<Entry>) -> Self {
        Self { entries, selected: 0, deleting: false }
    }

    /// Takes a deleted game off the list, which otherwise stays where it is.
    pub(super) fn forget(&mut self, deleted: &Entry) {
        self.entries.retain(|entry| entry.path != deleted.path);
        self.selected = self.selected.min(self.entries.len().saturating_sub(1));
    }

    pub(super) fn update(&mut self, command: Command) -> Option<Effect> {
        let deleting = std::mem::take(&mut self.deleting);
        let last = self.entries.len().saturating_sub(1);
        match command {
            Command::Go(Arrow::Up) => self.selected = self.selected.saturating_sub(1),
            Command::Go(Arrow::Down) => self.selected = last.min(self.selected + 1),
            Command::Earlier => self.selected = self.selected.saturating_sub(PAGE),
            Command::Later => self.selected = last.min(self.selected + PAGE),
            Command::GoTo(row) => self.selected = last.min(row),
            Command::Choose(row) if row != self.selected => self.selected = last.min(row),
            Command::Choose(_) | Command::Confirm => {
                return self.entries.get(self.selected).cloned().map(Effect::Open);
            }
            Command::Delete | Command::Erase if !self.entries.is_empty() => {
                if !deleting {
                    self.deleting = true;
                    let warning = "Press Delete again to delete this game for good.";
                    return Some(Effect::Notice(warning.into()));
                }
                return Some(Effect::Delete(self.entries[self.selected].clone()));
            }
            Command::Back | Command::Open => return Some(Effect::Leave),
            _ => {}
        }
        None
    }
}
