//! `mnk verify`.

use anyhow::Result;

use super::query::Query;
use crate::exit::Exit;
use crate::output::Answer;
use crate::search::{ONE_SECOND, PlayerArgs, refusal};

const EXAMPLES: &str = "\
The exit status is 1 if the AI ever gives up a value. The search limits apply to each of its moves.
A position with more than 25 empty cells is refused.

Examples:
  mnk verify 3,3,3
  mnk verify 4,4,3+gravity
  mnk verify 4,3,3 --level easy --seed 1";

/// Play the AI against every line of play, on both sides, and count its mistakes
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    player: PlayerArgs,
    #[command(flatten)]
    query: Query,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let (mut ai, mut has_erred) = (self.player.ai(&self.query.search), false);
        self.query.answer_each(ONE_SECOND, |record, limits| {
            let game = record.game();
            let report =
                ai.verify(game.position(), limits).map_err(|reason| refusal(game, reason))?;
            let (games, mistakes) = (report.games(), report.mistakes());
            has_erred |= mistakes > 0;
            let mut text = format!("games: {games}, mistakes: {mistakes}");
            text.extend(
                report.first_mistake().map(|it| format!("\none is the last move of: {it}")),
            );
            let answer = Answer::new(text).with("games", games).with("mistakes", mistakes);
            Ok(answer.with("first_mistake", report.first_mistake()))
        })?;
        if has_erred { Err(Exit::Failed.into()) } else { Ok(()) }
    }
}
