//! A game's review as an answer.

use std::fmt;

use mnk_ai::{Judgement, Review, ReviewedMove, Source};
use mnk_play::pictures::chart::{self, Chart};
use mnk_play::words::grade;
use mnk_play::words::phrases::value_name;
use mnk_rules::{Cell, Player};
use serde::Serialize;

const CHART_WIDTH: usize = 76;
/// The rows of each player's half of the chart.
const CHART_HEIGHT: usize = 3;

#[derive(Serialize)]
pub(crate) struct ReviewAnswer {
    moves: Vec<JudgedMove>,
    /// The number of the move, from 1.
    turning_point: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<Source>,
    #[serde(skip)]
    review: Review,
    #[serde(skip)]
    charted: bool,
}

#[derive(Serialize)]
struct JudgedMove {
    cell: Cell,
    player: Player,
    before: String,
    after: String,
    better: Option<Cell>,
    judgement: &'static str,
}

impl JudgedMove {
    fn new(reviewed: &ReviewedMove) -> Self {
        Self {
            cell: reviewed.cell(),
            player: reviewed.player(),
            before: value_name(reviewed.before()),
            after: value_name(reviewed.after()),
            better: reviewed.better(),
            judgement: match reviewed.judgement() {
                Judgement::Sound => "sound",
                Judgement::Mistake => "mistake",
                Judgement::Doubtful => "doubtful",
                _ => "unclear",
            },
        }
    }
}

impl ReviewAnswer {
    /// A game that is proved throughout needs no chart: its table says everything.
    pub(crate) fn new(review: Review) -> Self {
        Self {
            moves: review.moves().iter().map(JudgedMove::new).collect(),
            turning_point: review.turning_point().map(|index| index + 1),
            source: review.source(),
            charted: review.moves().iter().any(|reviewed| reviewed.after().is_none()),
            review,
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

impl fmt::Display for ReviewAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (number, reviewed) in (1..).zip(self.review.moves()) {
            let cell = format!("{}{}", reviewed.cell(), grade::annotation(reviewed));
            writeln!(
                f,
                "{number:>3}. {} {cell:<5} {}",
                reviewed.player(),
                grade::judgement(reviewed)
            )?;
        }
        if !self.moves.is_empty() {
            writeln!(f)?;
        }
        if self.charted {
            self.write_chart(f)?;
        }
        f.write_str(&grade::summary(&self.review))
    }
}
