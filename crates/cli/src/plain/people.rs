//! Names, sides, clocks, resigning and draws, in lines.

use anyhow::Result;
use mnk_rules::Player;

use super::Plain;
use crate::output::print_line as say;
use crate::play::Action;
use crate::play::session::{Choice, TimeControl, clock_face};

impl Plain {
    pub(super) fn name_player(&mut self, words: &str) -> Result<()> {
        let (mark, name) = words.split_once(' ').unwrap_or((words, ""));
        match player_named(mark) {
            Some(player) => self.perform(Action::Name(player, name)),
            None => Ok(say("Type name, then x or o, then the name.")?),
        }
    }

    pub(super) fn take_side(&mut self, mark: &str) -> Result<()> {
        match player_named(mark) {
            Some(player) => self.perform(Action::Choose(Choice::Take(player))),
            None => Ok(say("Type take, then x or o.")?),
        }
    }

    /// Sets the clocks, or reads them if no `setting` is given.
    pub(super) fn clock(&mut self, setting: &str) -> Result<()> {
        match TimeControl::parse_optional(setting) {
            _ if setting.is_empty() => self.read_clocks(),
            Ok(clock) => self.perform(Action::SetClock(clock)),
            Err(cause) => Ok(say(format_args!("Not set: {cause}."))?),
        }
    }

    pub(super) fn read_clocks(&self) -> Result<()> {
        let state = self.controller.state();
        let face = |player| {
            let left = clock_face(state.session.time_left(player)?);
            Some(format!("{} {left}", state.session.name(player)))
        };
        let faces = Vec::from_iter(Player::ALL.into_iter().filter_map(face)).join(", ");
        let paused = if state.paused { " Paused." } else { "" };
        Ok(match faces.as_str() {
            "" => say("There is no clock."),
            _ => say(format_args!("Time left: {faces}.{paused}")),
        }?)
    }
}

fn player_named(mark: &str) -> Option<Player> {
    Player::ALL.into_iter().find(|player| mark.eq_ignore_ascii_case(&player.to_string()))
}
