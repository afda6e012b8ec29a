//! The AI's levels and the player's results at them, in lines.

use anyhow::Result;
use mnk_ai::Level;

use super::Plain;
use crate::output::{phrases, print_line as say};
use crate::play::Action;
use crate::play::results::first_level;
use crate::play::session::Setup;

impl Plain {
    /// Plays at the level with this `name`, or else lists the results.
    pub(super) fn level(&mut self, name: &str) -> Result<()> {
        if !name.is_empty() {
            return match name.parse() {
                Ok(level) => self.perform(Action::PlayAt(level)),
                Err(error) => Ok(say(format_args!("Not changed: {error}."))?),
            };
        }
        let Setup { rules, level, .. } = self.controller.state().session.setup();
        let results = self.controller.store.results();
        say(format_args!("The AI's level, from 1 to 10, is {}.", phrases::numbered_level(level)))?;
        Level::ALL
            .iter()
            .copied()
            .filter_map(|level| results.describe(rules, level))
            .try_for_each(say)?;
        suggest(results.suggestion(rules).unwrap_or(first_level()))
    }

    pub(super) fn tell_standing(&self) -> Result<()> {
        let Some((results, next)) = self.controller.standing() else { return Ok(()) };
        say(results)?;
        next.map_or(Ok(()), suggest)
    }
}

fn suggest(level: Level) -> Result<()> {
    Ok(say(format_args!("Try level {0} next: type level {0}.", level.number()))?)
}
