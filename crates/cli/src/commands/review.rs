//! `mnk review`.

use anyhow::Result;

use crate::input::PositionArgs;
use crate::output::Output;
use crate::output::review::Judged;
use crate::search::{CtrlC, ONE_SECOND, SearchArgs};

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
    output: Output,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    search: SearchArgs,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let (ctrl_c, limits) = (CtrlC::watch()?, self.search.limits(ONE_SECOND));
        let mut ai = self.search.ai();
        self.position.answer_each(self.output, |game| {
            let review = ctrl_c.during(&limits, |limits| ai.review(game, limits));
            Ok(Judged::new(review, ctrl_c.exit()))
        })
    }
}
