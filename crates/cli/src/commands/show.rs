//! `mnk show`.

use std::fmt;

use anyhow::Result;
use mnk_rules::{Cell, Outcome, Player, Record};
use serde::Serialize;

use crate::input::PositionArgs;
use crate::output::{AsString, Output, drawing};

const EXAMPLES: &str = "\
Examples:
  mnk show 3,3,3 b2 a1 c3
  mnk show connect4 4453
  mnk show 3,3,3 xo./.x./..o --json
  mnk show --file games.sgf --index 2 --ply 10";

/// Draw a position and say how the game stands
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    position: PositionArgs,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        self.position.answer_each(self.output, None, |record| Ok(Standing::new(record)))
    }
}

#[derive(Serialize)]
struct Standing {
    to_move: Option<AsString<Player>>,
    result: Option<String>,
    line: Vec<AsString<Cell>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    x_name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    o_name: Option<String>,
    #[serde(skip)]
    record: Record,
}

impl Standing {
    fn new(record: &Record) -> Self {
        let position = record.game().position();
        Self {
            to_move: position.to_move().map(AsString),
            result: position.outcome().map(|outcome| match outcome {
                Outcome::Win(winner) => winner.to_string(),
                Outcome::Draw => outcome.to_string(),
            }),
            line: position.winning_line().map(AsString).collect(),
            x_name: record.name(Player::X).map(String::from),
            o_name: record.name(Player::O).map(String::from),
            record: record.clone(),
        }
    }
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
        let position = game.position();
        write!(f, "{game}\n\n{}\n\n{}", drawing::board(position), drawing::status(position))
    }
}
