//! `mnk split`.

use std::path::PathBuf;

use anyhow::Result;

use super::query::Query;
use crate::exit::refuse;
use crate::output::Answer;
use crate::search::{CtrlC, journal, refusal};

const EXAMPLES: &str = "\
Solve each printed line anywhere, with `--win-only` and a journal of its own, and join the journals.
When nothing is printed any more, `mnk solve` finishes the proof from the journal.

Examples:
  mnk split 8,7,5 | parallel mnk solve {} --win-only --threads 1 --journal part{#}.journal
  cat part*.journal > all.journal
  mnk split 8,7,5 --journal all.journal
  mnk solve 8,7,5 --journal all.journal";

/// Print the positions that a proof still needs, for other processes to solve
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Go 1 to 3 moves of the attacking side deep; each gives about as many times more positions as there are cells
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=3))]
    depth: u32,

    /// Leave out what FILE has proved, and add to it what a short look proves
    #[arg(long, value_name = "FILE")]
    journal: Option<PathBuf>,

    #[command(flatten)]
    query: Query,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let record = self.query.position.record()?;
        let (game, mut ai) = (record.game(), self.query.search.ai());
        let mut opened = None;
        if let Some(path) = &self.journal {
            if !path.exists() {
                refuse!("{}: there is no such journal", path.display());
            }
            ai = ai.with_journal(opened.insert(journal::open(path, game.rules())?).clone());
        }
        let (ctrl_c, limits) = (CtrlC::watch()?, self.query.search.limits(None));
        let open =
            ctrl_c.during(&limits, |limits| ai.open_positions(game.position(), self.depth, limits));
        for moves in open.or_else(|reason| ctrl_c.check().and(Err(refusal(game, reason))))? {
            let mut part = game.clone();
            moves.into_iter().try_for_each(|cell| part.play(cell))?;
            self.query.output.print_for(&part, &Answer::new(part.to_string()))?;
        }
        opened.zip(self.journal).map_or(Ok(()), |(opened, path)| journal::close(&opened, &path))
    }
}
