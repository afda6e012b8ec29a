//! `mnk review`.

use anyhow::Result;
use mnk_ai::{Judgement, Review, ReviewedMove};
use mnk_play::annotate;
use mnk_play::words::grade;
use mnk_play::words::phrases::value_name;
use mnk_rules::{Format, Pieces, Record};

use super::query::Query;
use crate::exit::{bad_input, warn};
use crate::output::Answer;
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
        self.query.answer_each(ONE_SECOND, |record, limits| {
            let review = ai.review(record.game(), limits);
            if self.sgf {
                return reviewed_sgf(record, &review).map(Answer::new);
            }
            Ok(Answer::new(ReviewAnswer::new(review.clone()).to_string())
                .with("moves", Vec::from_iter(review.moves().iter().map(fields)))
                .with("turning_point", review.turning_point().map(|index| index + 1))
                .with_optional("source", review.source()))
        })
    }
}

fn fields(reviewed: &ReviewedMove) -> Answer {
    let judgement = match reviewed.judgement() {
        Judgement::Sound => "sound",
        Judgement::Mistake => "mistake",
        Judgement::Doubtful => "doubtful",
        _ => "unclear",
    };
    Answer::default()
        .with("cell", reviewed.cell())
        .with("player", reviewed.player())
        .with("before", value_name(reviewed.before()))
        .with("after", value_name(reviewed.after()))
        .with("better", reviewed.better())
        .with("judgement", judgement)
        .with("blunder", reviewed.overlooked().is_some())
        .with("line", grade::punishment(reviewed))
        .with("why", grade::explanation(reviewed, Pieces::Marks))
}

fn reviewed_sgf(record: &Record, review: &Review) -> Result<String> {
    let mut tree = record.tree().clone();
    annotate(&mut tree, review);
    let written = Format::Sgf.write(&[record.clone().with_tree(tree)]).map_err(bad_input)?;
    written.dropped().for_each(|kind| warn(format_args!("dropped {kind}")));
    Ok(written.text().trim_end().to_owned())
}
