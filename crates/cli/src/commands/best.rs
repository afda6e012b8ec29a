//! `mnk best`.

use std::fmt;

use anyhow::Result;
use mnk_ai::{Score, Source, Verdict};
use mnk_play::words::phrases::{self, source_line, value_name};
use mnk_rules::{Cell, Position};
use serde::Serialize;

use super::query::Query;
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
        self.query.answer_each(ONE_SECOND, |game, limits| {
            Ok(Choice::new(game.position(), &ai.best(game.position(), limits)))
        })
    }
}

#[derive(Serialize)]
struct Choice {
    best: Option<Cell>,
    value: String,
    plies: Option<u32>,
    score: Option<Score>,
    depth: Option<u32>,
    nodes: u64,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<Source>,
    #[serde(skip)]
    text: String,
}

impl Choice {
    fn new(position: &Position, verdict: &Verdict) -> Self {
        let mover = position.side();
        let text = match (verdict.best(), verdict.value(), verdict.score().zip(verdict.depth())) {
            (None, ..) => format!("the game is over: {}", phrases::status(position)),
            (Some(best), None, Some((score, depth))) => {
                let estimate = phrases::estimate(score);
                format!("{best} (not proved; {mover} may score {estimate}, at depth {depth})")
            }
            (Some(best), None, None) => format!("{best} (not proved)"),
            (Some(best), Some(value), _) => {
                format!("{best} ({})", phrases::proved(mover, value, verdict.plies()))
            }
        };
        Self {
            best: verdict.best(),
            value: value_name(verdict.value()),
            plies: verdict.plies(),
            score: verdict.score(),
            depth: verdict.depth(),
            nodes: verdict.nodes(),
            seconds: verdict.elapsed().as_secs_f64(),
            source: verdict.source(),
            text: text + &source_line(verdict.source()),
        }
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
