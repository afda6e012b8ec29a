//! `mnk count`.

use std::fmt;

use anyhow::Result;
use serde::Serialize;

use super::query::Query;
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
        self.query.answer_each(None, |game, limits| {
            let size = ai.count(game.position(), limits).map_err(|reason| refusal(game, reason))?;
            Ok(Count { positions: size.positions(), games: size.games() })
        })
    }
}

#[derive(Serialize)]
struct Count {
    positions: u64,
    games: u128,
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "positions: {}, games: {}", self.positions, self.games)
    }
}
