//! The list of saved games.

use mnk_play::{Action, Topic};

use super::App;
use crate::store::Entry;
use crate::tui::command::{Arrow, Command};

/// Page Up and Page Down pass so many games.
const PAGE: usize = 10;

pub(in crate::tui) struct SavedGames {
    pub(in crate::tui) entries: Vec<Entry>,
    pub(in crate::tui) selected: usize,
    /// Whether Delete was the last key, and a second one goes ahead.
    deleting: bool,
}

impl App {
    pub(super) fn list_saved_games(&mut self) {
        let entries = self.host.store.list();
        self.saved_games = Some(SavedGames { entries, selected: 0, deleting: false });
    }

    pub(super) fn update_saved_games(&mut self, command: Command) {
        let Some(list) = &mut self.saved_games else { return };
        let (deleting, entry) =
            (std::mem::take(&mut list.deleting), list.entries.get(list.selected).cloned());
        match (command, entry) {
            (Command::Back | Command::Key('o'), _) => return self.saved_games = None,
            (Command::Key('/'), _) => return self.act(Action::List(Topic::Games)),
            (Command::Go(Arrow::Up), _) => list.selected = list.selected.saturating_sub(1),
            (Command::Go(Arrow::Down), _) => list.selected += 1,
            (Command::Earlier, _) => list.selected = list.selected.saturating_sub(PAGE),
            (Command::Later, _) => list.selected += PAGE,
            (Command::GoTo(row) | Command::Choose(row), _) if row != list.selected => {
                list.selected = row
            }
            (Command::Choose(_) | Command::Confirm, Some(entry)) => {
                return self.begin(|host| host.open(&entry));
            }
            (Command::Delete | Command::Erase, Some(_)) if !deleting => {
                list.deleting = true;
                self.notices.push("Press Delete again to delete this game for good.".into());
            }
            (Command::Delete | Command::Erase, Some(entry)) => match self.host.delete(&entry) {
                Ok(()) => {
                    self.offer.take_if(|offer| offer.path == entry.path);
                    list.entries.remove(list.selected);
                }
                Err(why) => self.notices.push(why.to_string()),
            },
            _ => {}
        }
        list.selected = list.selected.min(list.entries.len().saturating_sub(1));
    }
}
