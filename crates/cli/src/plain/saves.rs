//! Saving, listing and removing games, in lines.

use anyhow::Result;
use mnk_play::{Objection, Refusal, Summary};
use mnk_rules::escape::escape;

use super::{Plain, Question, refusal, say};
use crate::exit::warn;
use crate::store::{Entry, Existing};

/// How many of the games without a name `games` lists at once.
const PAGE: usize = 10;

impl Plain {
    pub(super) fn save(&mut self, name: &str, existing: Existing) -> Result<()> {
        let last = self.host.store.name().filter(|_| name.is_empty());
        let name = last.unwrap_or(name).to_owned();
        say(escape(match self.host.save(&name, existing) {
            Ok(said) | Err(Objection::Failed(said)) => said,
            Err(Objection::Taken(why)) => format!("{why}Type replace {name}."),
        }))
    }

    /// Lists the names, and one `page` of the other games.
    pub(super) fn list_games(&mut self, page: &str) -> Result<()> {
        let Ok(page @ 1..) = (if page.is_empty() { Ok(1) } else { page.parse::<usize>() }) else {
            return say("Type games, and perhaps the number of a page.");
        };
        let (named, others): (Vec<_>, _) =
            self.host.store.list().into_iter().partition(|entry| entry.name.is_some());
        self.listed = others;
        let names = Vec::from_iter(named.into_iter().filter_map(|entry| entry.name));
        let names = if names.is_empty() { "none".to_owned() } else { escape(names.join(", ")) };
        say(format!("Saved games: {names}."))?;
        let numbered = (1..).zip(&self.listed);
        for (number, entry) in numbered.skip((page - 1).saturating_mul(PAGE)).take(PAGE) {
            let Summary { players, result, date, game } = entry.summary();
            say(format!("#{number}: {date}, {players}, {result}; {game}."))?;
        }
        match self.listed.len().div_ceil(PAGE) {
            0 => Ok(()),
            pages if pages <= page => say("Type open #1 for the latest."),
            _ => say(format!("Type open #1 for the latest, or games {} for older ones.", page + 1)),
        }
    }

    /// The game with this name or, after `#`, this number in the last list.
    fn find(&mut self, name: &str) -> Result<Entry, Refusal> {
        let all = || self.host.store.list().into_iter();
        let found = match name.strip_prefix('#').map(str::parse::<usize>) {
            Some(number) => {
                if self.listed.is_empty() {
                    self.listed = all().filter(|entry| entry.name.is_none()).collect();
                }
                number.ok().and_then(|number| self.listed.get(number.checked_sub(1)?)).cloned()
            }
            None => all().find(|entry| entry.name.as_deref() == Some(name)),
        };
        found.ok_or(refusal(format!("There is no game \"{name}\". Type games for the list.")))
    }

    pub(super) fn open(&mut self, name: &str) -> Result<()> {
        if name.starts_with('#') {
            let entry = self.find(name)?;
            self.host.open(&entry)?;
        } else {
            self.host.open_named(name)?;
        }
        self.begin()
    }

    pub(super) fn ask_to_remove(&mut self, name: &str) -> Result<()> {
        let entry = self.find(name)?;
        let Summary { players, result, date, .. } = entry.summary();
        let question = format!("Remove the game of {date}, {players}, {result}, for good?");
        self.ask(&question, Question::Remove(entry))
    }

    /// Whether the player may go. If that would lose a game, they are first offered another place for it.
    pub(super) fn may_quit(&mut self) -> Result<bool> {
        if matches!(self.question, Some(Question::Quit)) || self.host.save_before_leaving() {
            return Ok(true);
        }
        self.question = Some(Question::Quit);
        self.host.store.failure().into_iter().try_for_each(|failure| say(escape(failure)))?;
        say("Type export and the path of a new file to save it there, or quit again to lose it.")?;
        Ok(false)
    }

    /// At the end of the input nobody can be asked, so the output gets what no file has.
    pub(super) fn print_unsaved(&mut self) -> Result<()> {
        if !self.host.save_before_leaving() {
            self.host.store.failure().into_iter().for_each(warn);
            let games = self.host.store.unsaved_games();
            say(format!("This could not be saved:\n{}", games.trim_end()))?;
        }
        Ok(())
    }
}
