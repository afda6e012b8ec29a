//! `mnk show`.

use std::fmt;

use anyhow::Result;
use mnk_play::pictures::Diagram;
use mnk_play::pictures::drawing;
use mnk_play::pictures::pairs::Pairings;
use mnk_play::words::phrases;
use mnk_rules::{Cell, Outcome, Player, Record};
use serde::Serialize;

use crate::input::PositionArgs;
use crate::output::{self, Output};

const EXAMPLES: &str = "\
Examples:
  mnk show 3,3,3 b2 a1 c3
  mnk show connect4 4453
  mnk show renju g8 a1 i8 a3 h7 a5 h9 a7
  mnk show 3,3,3 xo./.x./..o --json
  mnk show --file games.sgf --index 2 --ply 10
  mnk show gomoku h8 i9 j10 --svg --numbers > game.svg
  mnk show 5,5,5 --pairs";

/// Draw a position and say how the game stands
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Write the position as an SVG picture
    #[arg(long, conflicts_with = "json")]
    svg: bool,
    /// Put each move's number on its piece
    #[arg(long, conflicts_with = "json")]
    numbers: bool,
    /// Draw pairs of cells that block every line of a side, if any are found
    #[arg(long)]
    pairs: bool,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    position: PositionArgs,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        if !self.svg {
            return self.position.answer_each(
                self.output,
                None,
                |record| Ok(self.standing(record)),
            );
        }
        let Standing { record, pairings, .. } = &self.standing(&self.position.record()?);
        let diagram = Diagram { record, shows_numbers: self.numbers, pairings: pairings.as_ref() };
        Ok(output::print(diagram.to_svg())?)
    }

    fn standing(&self, record: &Record) -> Standing {
        let position = record.game().position();
        Standing {
            to_move: position.to_move(),
            result: position.outcome().map(result_name),
            declared: record.declared().map(result_name),
            line: position.winning_line().collect(),
            forbidden: phrases::fouls(position).map(|(cell, _)| cell).collect(),
            x_name: record.name(Player::X).map(String::from),
            o_name: record.name(Player::O).map(String::from),
            pairings: self.pairs.then(|| Pairings::of(position)),
            record: record.clone(),
            shows_numbers: self.numbers,
        }
    }
}

fn result_name(outcome: Outcome) -> String {
    outcome.winner().map_or(outcome.to_string(), |winner| winner.to_string())
}

#[derive(Serialize)]
struct Standing {
    to_move: Option<Player>,
    result: Option<String>,
    declared: Option<String>,
    line: Vec<Cell>,
    forbidden: Vec<Cell>,
    #[serde(skip_serializing_if = "Option::is_none")]
    x_name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    o_name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pairings: Option<Pairings>,
    #[serde(skip)]
    record: Record,
    #[serde(skip)]
    shows_numbers: bool,
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let game = self.record.game();
        // As comments, the names cannot be taken for part of the position when this is read back.
        for player in Player::ALL {
            if let Some(name) = self.record.name(player) {
                writeln!(f, "# {player}: {name}")?;
            }
        }
        let board = match self.shows_numbers {
            true => drawing::with_line(game.start(), game.moves()),
            false => drawing::board(game.position()),
        };
        write!(f, "{game}\n\n{board}\n\n{}", phrases::status(game.position()))?;
        if let Some(declared) = self.record.declared().filter(|_| self.declared != self.result) {
            write!(f, "\n# declared: {declared}")?;
        }
        phrases::forbidden(game.position())
            .iter()
            .try_for_each(|cells| write!(f, "\n# {cells}"))?;
        self.pairings.iter().try_for_each(|pairings| write!(f, "\n\n{}", pairings.to_text()))
    }
}
