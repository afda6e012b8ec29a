//! `mnk review`.

use anyhow::Result;

use super::query::Query;
use crate::output::review::ReviewAnswer;
use crate::search::ONE_SECOND;

const EXAMPLES: &str = "\
Each position of the game has one second unless you give it another limit.

Examples:
  mnk review 3,3,3 a1 c3 a3 a2 c1
  mnk review --file game.sgf --time 200ms
  mnk review 4,4,3 a1 b2 --json";

/// Judge each move of a game, and name the one that changed the result
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    query: Query,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let mut ai = self.query.search.ai();
        self.query
            .answer_each(ONE_SECOND, |game, limits| Ok(ReviewAnswer::new(ai.review(game, limits))))
    }
}
