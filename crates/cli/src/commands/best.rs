//! `mnk best`.

use anyhow::Result;
use mnk_ai::Verdict;
use mnk_play::words::phrases::{self, source_line, value_name};
use mnk_rules::{Pieces, Position};

use super::query::Query;
use crate::output::Answer;
use crate::search::{ONE_SECOND, PlayerArgs};

const EXAMPLES: &str = "\
The AI has one second unless you give it another limit.

Examples:
  mnk best 3,3,3 b2
  mnk best gomoku h8 i9 --time 5s
  mnk best 4,4,3 --level easy --seed 7";

/// Show the move that the AI plays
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
        let mut ai = self.player.ai(&self.query.search);
        self.query.answer_each(ONE_SECOND, |record, limits| {
            let position = record.game().position();
            let verdict = ai.best(position, limits);
            Ok(Answer::new(text(position, &verdict) + &source_line(verdict.source()))
                .with("best", verdict.best())
                .with("value", value_name(verdict.value()))
                .with("plies", verdict.plies())
                .with("score", verdict.score())
                .with("depth", verdict.depth())
                .with("nodes", verdict.nodes())
                .with("seconds", verdict.elapsed().as_secs_f64())
                .with_optional("source", verdict.source()))
        })
    }
}

fn text(position: &Position, verdict: &Verdict) -> String {
    let Some(best) = verdict.best() else {
        return format!("the game is over: {}", phrases::status(position, Pieces::Marks));
    };
    let (mover, estimate) = (position.side(), verdict.score().map(phrases::estimate));
    match (verdict.value(), estimate.zip(verdict.depth())) {
        (Some(value), _) => {
            format!("{best} ({})", phrases::proved(mover, value, verdict.plies(), Pieces::Marks))
        }
        (None, Some((estimate, depth))) => {
            format!("{best} (not proved; {mover} may score {estimate}, at depth {depth})")
        }
        (None, None) => format!("{best} (not proved)"),
    }
}
