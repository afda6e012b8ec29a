//! Hints, values and the best lines, in lines.

use anyhow::Result;
use mnk_ai::Analysis;
use mnk_rules::Player;

use super::Plain;
use crate::output::{drawing, lines, phrases, print_line as say};
use crate::play::Action;

/// `values` names up to so many equal moves, and half as many of a larger group.
const MAX_LISTED: usize = 16;

const OVER: &str = "The game is over.";

impl Plain {
    pub(super) fn hint(&mut self) -> Result<()> {
        self.search()?;
        Ok(match &self.controller.state().findings.hint {
            Some(hint) => say(format_args!("Hint: {hint}.")),
            None => say(OVER),
        }?)
    }

    pub(super) fn values(&mut self) -> Result<()> {
        self.search()?;
        let state = self.controller.state();
        let Some(analysis) = &state.findings.analysis else { return Ok(say(OVER)?) };
        let side = state.position().side();
        if !lines::is_large(state.game().rules()) {
            list_groups(analysis, side)?;
        }
        say(format_args!("The best moves for {side}:\n{}", lines::table(analysis)))?;
        if let Some(depth) = analysis.depth() {
            say(format_args!("{} Type deeper to look further.", lines::scale(side, depth)))?;
        }
        Ok(())
    }

    /// Draws the board at the end of the line of this `rank`, or of the best.
    pub(super) fn preview(&mut self, rank: &str) -> Result<()> {
        self.controller.perform(Action::Analyze)?;
        self.search()?;
        let state = self.controller.state();
        let Some(analysis) = &state.findings.analysis else { return Ok(say(OVER)?) };
        let rank = if rank.is_empty() { Some(1) } else { rank.parse::<usize>().ok() };
        let Some(line) = rank.and_then(|rank| analysis.lines().get(rank.checked_sub(1)?)) else {
            let count = analysis.lines().len();
            return Ok(say(format_args!("Type line and a number from 1 to {count}."))?);
        };
        let (position, cells) = (state.position(), drawing::cells(line.pv().iter().copied()));
        say(drawing::with_line(position, line.pv()))?;
        let (side, worth) = (position.side(), phrases::worth(line.first()));
        Ok(say(format_args!("For {side}, {worth}: {cells}. None of these moves is played."))?)
    }
}

/// One line for each group of equal moves, the best first.
fn list_groups(analysis: &Analysis, side: Player) -> Result<()> {
    for group in analysis.moves().chunk_by(|a, b| (a.value(), a.plies()) == (b.value(), b.plies()))
    {
        let verdict = match group[0].value() {
            Some(value) => phrases::proved(side, value, group[0].plies()),
            None => "not proved, the most promising first".to_owned(),
        };
        let listed = if group.len() > MAX_LISTED { MAX_LISTED / 2 } else { group.len() };
        let cells = drawing::cells(group[..listed].iter().map(|entry| entry.cell()));
        match group.len() - listed {
            0 => say(format_args!("{verdict}: {cells}."))?,
            more => say(format_args!("{verdict}: {cells} and {more} more."))?,
        }
    }
    Ok(())
}
