//! `mnk count`.

use std::fmt;

use anyhow::Result;
use serde::Serialize;

use crate::input::PositionArgs;
use crate::output::{Answer, Output};
use crate::search::{CtrlC, SearchArgs, refusal};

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
    output: Output,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    search: SearchArgs,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let (ctrl_c, limits, ai) = (CtrlC::watch()?, self.search.limits(None), self.search.ai());
        self.position.answer_each(self.output, |game| {
            let size = ctrl_c.during(&limits, |limits| ai.count(game.position(), limits));
            let size = size.map_err(|reason| refusal(game, reason, ctrl_c.exit()))?;
            Ok(Count { positions: size.positions(), games: size.games() })
        })
    }
}

#[derive(Serialize)]
struct Count {
    positions: u64,
    games: u128,
}

impl Answer for Count {}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "positions: {}, games: {}", self.positions, self.games)
    }
}
