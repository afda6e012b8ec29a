//! `mnk count`.

use anyhow::Result;

use super::query::Query;
use crate::output::Answer;
use crate::search::refusal;

const EXAMPLES: &str = "\
A tree that does not fit in --memory is refused. There is no time limit unless you give one.

Examples:
  mnk count 3,3,3
  mnk count 4,4,4 --json";

/// Count the positions and the games of a game tree
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    query: Query,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let ai = self.query.search.ai();
        self.query.answer_each(None, |record, limits| {
            let game = record.game();
            let size = ai.count(game.position(), limits).map_err(|reason| refusal(game, reason))?;
            let (positions, games) = (size.positions(), size.games());
            let text = format!("positions: {positions}, games: {games}");
            Ok(Answer::new(text).with("positions", positions).with("games", games))
        })
    }
}
