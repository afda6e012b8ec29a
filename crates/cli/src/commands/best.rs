//! `mnk best`.

use std::fmt;

use anyhow::Result;
use mnk_ai::Verdict;
use mnk_rules::{Cell, Position};
use serde::Serialize;

use crate::exit::Exit;
use crate::input::PositionArgs;
use crate::output::drawing;
use crate::output::phrases::{describe, value_name};
use crate::output::{Answer, Output, Shown};
use crate::search::{CtrlC, ONE_SECOND, PlayerArgs, SearchArgs};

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
    output: Output,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    search: SearchArgs,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let (ctrl_c, limits) = (CtrlC::watch()?, self.search.limits(ONE_SECOND));
        let mut ai = self.player.ai(&self.search);
        self.position.answer_each(self.output, |game| {
            let verdict = ctrl_c.during(&limits, |limits| ai.best(game.position(), limits));
            Ok(Choice::new(game.position(), &verdict, ctrl_c.exit()))
        })
    }
}

#[derive(Serialize)]
struct Choice {
    best: Option<Shown<Cell>>,
    value: String,
    plies: Option<u32>,
    score: Option<i32>,
    depth: Option<u32>,
    nodes: u64,
    seconds: f64,
    #[serde(skip)]
    text: String,
    #[serde(skip)]
    exit: Option<Exit>,
}

impl Choice {
    fn new(position: &Position, verdict: &Verdict, exit: Option<Exit>) -> Self {
        let value = describe(verdict.value(), verdict.plies());
        let text = match (verdict.best(), verdict.value(), verdict.score().zip(verdict.depth())) {
            (None, ..) => format!("the game is over: {}", drawing::status(position)),
            (Some(best), None, Some((score, depth))) => {
                format!("{best} (value unknown; estimate {score:+} at depth {depth})")
            }
            (Some(best), None, None) => format!("{best} (value unknown)"),
            (Some(best), ..) => format!("{best} ({value} for {})", position.side()),
        };
        Self {
            best: verdict.best().map(Shown),
            value: value_name(verdict.value()),
            plies: verdict.plies(),
            score: verdict.score(),
            depth: verdict.depth(),
            nodes: verdict.nodes(),
            seconds: verdict.elapsed().as_secs_f64(),
            text,
            exit,
        }
    }
}

impl Answer for Choice {
    fn exit(&self) -> Option<Exit> {
        self.exit
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
