//! A game's review as text.

use std::fmt;

use mnk_ai::Review;
use mnk_play::pictures::chart::{self, Chart};
use mnk_play::words::grade;
use mnk_rules::{Pieces, Player};

const CHART_WIDTH: usize = 76;
/// The rows of each player's half of the chart.
const CHART_HEIGHT: usize = 3;

pub(crate) struct ReviewAnswer {
    review: Review,
    charted: bool,
}

impl ReviewAnswer {
    /// A game that is proved throughout needs no chart: its table says everything.
    pub(crate) fn new(review: Review) -> Self {
        Self { charted: review.moves().iter().any(|reviewed| reviewed.after().is_none()), review }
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
        let pieces = Pieces::of(self.review.game().rules());
        let width =
            Player::ALL.map(|player| pieces.name(player).len()).into_iter().max().unwrap_or(0);
        for (number, reviewed) in (1..).zip(self.review.moves()) {
            let cell = format!("{}{}", reviewed.cell(), grade::annotation(reviewed));
            let (player, judgement) =
                (pieces.name(reviewed.player()), grade::judgement(reviewed, pieces));
            writeln!(f, "{number:>3}. {player:width$} {cell:<5} {judgement}")?;
            if let Some(explanation) = grade::explanation(reviewed, pieces) {
                writeln!(f, "{:1$}{explanation}", "", width + 12)?;
            }
        }
        if !self.review.moves().is_empty() {
            writeln!(f)?;
        }
        if self.charted {
            self.write_chart(f)?;
        }
        f.write_str(&grade::summary(&self.review))
    }
}
