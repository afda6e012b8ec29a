//! `mnk review`.

use anyhow::Result;
use mnk_ai::Review;
use mnk_play::annotate;
use mnk_rules::{Format, Record};

use super::query::Query;
use crate::exit::{bad_input, warn};
use crate::output::review::ReviewAnswer;
use crate::search::ONE_SECOND;

const EXAMPLES: &str = "\
Each position of the game has one second unless you give it another limit.

Examples:
  mnk review 3,3,3 a1 c3 a3 a2 c1
  mnk review --file game.sgf --time 200ms
  mnk review --file game.sgf --sgf > reviewed.sgf
  mnk review 4,4,3 a1 b2 --json";

/// Judge each move of a game, and name the one that changed the result
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Write the game as SGF, with the judgements as comments and the better lines as variations
    #[arg(long, conflicts_with = "json")]
    sgf: bool,
    #[command(flatten)]
    query: Query,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let mut ai = self.query.search.ai();
        if self.sgf {
            return self.query.answer_each_record(ONE_SECOND, |record, limits| {
                reviewed_sgf(record, &ai.review(record.game(), limits))
            });
        }
        self.query
            .answer_each(ONE_SECOND, |game, limits| Ok(ReviewAnswer::new(ai.review(game, limits))))
    }
}

fn reviewed_sgf(record: &Record, review: &Review) -> Result<String> {
    let mut tree = record.tree().clone();
    annotate(&mut tree, review);
    let written = Format::Sgf.write(&[record.clone().with_tree(tree)]).map_err(bad_input)?;
    written.dropped().for_each(|kind| warn(format_args!("dropped {kind}")));
    Ok(written.text().trim_end().to_owned())
}
