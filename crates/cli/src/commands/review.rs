//! `mnk review`.

use std::fmt;

use anyhow::Result;
use mnk_ai::{Judgement, Review, ReviewedMove};
use mnk_rules::{Cell, Player};
use serde::Serialize;

use crate::chart::{self, Chart};
use crate::exit::Exit;
use crate::input::PositionArgs;
use crate::output::{Answer, Output, Shown};
use crate::phrases;
use crate::search::{CtrlC, ONE_SECOND, SearchArgs, value_name};

const EXAMPLES: &str = "\
Each position of the game has one second unless you give it another limit.

Examples:
  mnk review 3,3,3 a1 c3 a3 a2 c1
  mnk review --file game.sgf --time 200ms
  mnk review 4,4,3 a1 b2 --json";

const CHART_WIDTH: usize = 76;
/// The rows of each player's half of the chart.
const CHART_HEIGHT: usize = 3;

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
            Ok(Judged { exit: ctrl_c.exit(), ..Judged::new(review) })
        })
    }
}

#[derive(Serialize)]
pub(crate) struct Judged {
    moves: Vec<JudgedMove>,
    /// The number of the move, from 1.
    turning_point: Option<usize>,
    #[serde(skip)]
    review: Review,
    #[serde(skip)]
    charted: bool,
    #[serde(skip)]
    exit: Option<Exit>,
}

#[derive(Serialize)]
struct JudgedMove {
    cell: Shown<Cell>,
    player: Shown<Player>,
    before: String,
    after: String,
    better: Option<Shown<Cell>>,
    judgement: &'static str,
}

impl JudgedMove {
    fn new(reviewed: &ReviewedMove) -> Self {
        Self {
            cell: Shown(reviewed.cell()),
            player: Shown(reviewed.player()),
            before: value_name(reviewed.before()),
            after: value_name(reviewed.after()),
            better: reviewed.better().map(Shown),
            judgement: match reviewed.judgement() {
                Judgement::Sound => "sound",
                Judgement::Mistake => "mistake",
                Judgement::Doubtful => "doubtful",
                _ => "unclear",
            },
        }
    }
}

impl Judged {
    /// A game that is proved throughout needs no chart: its table says everything.
    pub(crate) fn new(review: Review) -> Self {
        Self {
            moves: review.moves().iter().map(JudgedMove::new).collect(),
            turning_point: review.turning_point().map(|index| index + 1),
            charted: review.moves().iter().any(|reviewed| reviewed.after().is_none()),
            review,
            exit: None,
        }
    }

    /// For a screen reader, to which a chart is noise.
    pub(crate) fn without_chart(self) -> Self {
        Self { charted: false, ..self }
    }

    fn write_chart(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Who leads after each move (an estimate):")?;
        let chart = Chart::new(&self.review, CHART_WIDTH);
        for player in Player::ALL {
            for row in chart.half(player, CHART_HEIGHT, &chart::ASCII) {
                writeln!(f, "{player} |{}", row.trim_end())?;
            }
        }
        if let Some(index) = self.review.turning_point() {
            writeln!(f, "   {:1$}^ move {2}", "", chart.column_of(index), index + 1)?;
        }
        writeln!(f)
    }
}

impl Answer for Judged {
    fn exit(&self) -> Option<Exit> {
        self.exit
    }
}

impl fmt::Display for Judged {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (number, reviewed) in (1..).zip(self.review.moves()) {
            let cell = format!("{}{}", reviewed.cell(), phrases::annotation(reviewed));
            writeln!(
                f,
                "{number:>3}. {} {cell:<5} {}",
                reviewed.player(),
                phrases::judgement(reviewed)
            )?;
        }
        if !self.moves.is_empty() {
            writeln!(f)?;
        }
        if self.charted {
            self.write_chart(f)?;
        }
        f.write_str(&phrases::review(&self.review))
    }
}
