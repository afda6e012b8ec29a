//! What the commands that search a position have in common.

use std::fmt::Display;
use std::time::Duration;

use anyhow::Result;
use mnk_ai::Limits;
use mnk_rules::Record;
use serde::Serialize;

use crate::input::PositionArgs;
use crate::output::Output;
use crate::search::{CtrlC, SearchArgs};

#[derive(clap::Args)]
pub(super) struct Query {
    #[command(flatten)]
    pub(super) output: Output,
    #[command(flatten)]
    pub(super) position: PositionArgs,
    #[command(flatten)]
    pub(super) search: SearchArgs,
}

impl Query {
    /// Prints what `search` finds for each game. Ctrl-C cancels the search, and ends the run once
    /// whatever it had found is printed.
    pub(super) fn answer_each<A: Serialize + Display>(
        &self,
        default_time: Option<Duration>,
        mut search: impl FnMut(&Record, &Limits) -> Result<A>,
    ) -> Result<()> {
        let (ctrl_c, limits) = (CtrlC::watch()?, self.search.limits(default_time));
        self.position.answer_each(self.output, Some(&ctrl_c), |record| {
            let answer = ctrl_c.during(&limits, |limits| search(record, limits));
            answer.or_else(|error| ctrl_c.check().and(Err(error)))
        })
    }
}
