//! `mnk threats`.

use anyhow::Result;
use mnk_ai::{Forcing, Means};
use mnk_play::words::forcing;
use mnk_rules::Player;

use super::query::Query;
use crate::exit::refuse;
use crate::output::Answer;
use crate::search::ONE_SECOND;

const EXAMPLES: &str = "\
The side that is not to move is asked about as if it were. Each of the four questions has one
second unless you give it another limit.

Examples:
  mnk threats gomoku g8 a1 h8 a3 i8
  mnk threats --file game.sgf --ply 20 --time 10s";

/// Look for each side's wins by fours and by threats, and for the moves that stop them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    query: Query,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let mut ai = self.query.search.ai();
        self.query.answer_each(ONE_SECOND, |record, limits| {
            let (game, position) = (record.game(), record.game().position());
            if !Means::apply_to(game.rules()) {
                refuse!("{game}: wins by fours need a game without gravity that a line wins");
            } else if position.outcome().is_some() {
                refuse!("{game}: the game is over");
            }
            let (mut lines, mut answers) = (Vec::new(), Vec::new());
            for (attacker, means) in forcing::questions(position) {
                let found = ai.forcing_win(position, attacker, means, limits);
                let (claim, detail) = forcing::answer(position, attacker, means, &found);
                lines.push(format!("{claim}. {detail}").trim_end().to_owned());
                answers.push(fields(attacker, means, found));
            }
            Ok(Answer::new(lines.join("\n")).with("wins", answers))
        })
    }
}

fn fields(attacker: Player, means: Means, found: Forcing) -> Answer {
    let answer = Answer::default().with("side", attacker).with("means", means);
    match found {
        Forcing::Win { line, defences, are_proved } => answer
            .with("found", "win")
            .with("line", line)
            .with("defences", defences)
            .with("defences_proved", are_proved),
        Forcing::NoWin => answer.with("found", "none"),
        Forcing::Unknown => answer.with("found", "unknown"),
    }
}
