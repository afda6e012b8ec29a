//! `mnk analyze`.

use anyhow::Result;
use mnk_ai::{Analysis, BestLine, Limits, MoveValue};
use mnk_play::pictures::drawing;
use mnk_play::view::Label;
use mnk_play::words::lines::{self, BEST_LINES};
use mnk_play::words::phrases::{self, source_line, value_name};
use mnk_rules::{Pieces, Position};

use super::query::Query;
use crate::flag_values::up_to;
use crate::output::Answer;
use crate::search::ONE_SECOND;

const EXAMPLES: &str = "\
All the moves share one second unless you give another limit. On a board of more than 49
cells without gravity, the text shows only the best five moves; the JSON has them all.

Examples:
  mnk analyze 3,3,3 b2
  mnk analyze connect4 4453
  mnk analyze 4,3,3 --json
  mnk analyze gomoku h8 i9 --time 10s --lines 3";

/// Give the value of every legal move, or the best few with their lines
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Show the best N moves, each with its line
    #[arg(long, value_name = "N", value_parser = up_to(676))]
    lines: Option<usize>,
    /// Show every move's value on the board, however large it is
    #[arg(long, conflicts_with = "lines")]
    all: bool,
    #[command(flatten)]
    query: Query,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let mut ai = self.query.search.ai();
        self.query.answer_each(ONE_SECOND, |record, limits| {
            let position = record.game().position();
            let wants_all =
                self.all || self.query.output.json || !lines::is_large(position.rules());
            let count = self.lines.or((!wants_all).then_some(BEST_LINES));
            let limits = count.into_iter().fold(limits.clone(), Limits::with_lines);
            let analysis = ai.analyze(position, &limits);
            let lines = count.map(|_| Vec::from_iter(analysis.lines().iter().map(BestLine::pv)));
            Ok(Answer::new(text(position, &analysis, count.is_some()))
                .with("moves", Vec::from_iter(analysis.moves().iter().map(fields)))
                .with_optional("lines", lines)
                .with_optional("source", analysis.source()))
        })
    }
}

fn fields(entry: &MoveValue) -> Answer {
    Answer::default()
        .with("cell", entry.cell())
        .with("value", value_name(entry.value()))
        .with("plies", entry.plies())
        .with("score", entry.score())
}

fn text(position: &Position, analysis: &Analysis, shows_lines: bool) -> String {
    let Some(best) = analysis.moves().first() else {
        return format!("the game is over: {}", phrases::status(position, Pieces::Marks));
    };
    let (board, key) = if shows_lines && lines::is_large(position.rules()) {
        let rank = |cell| lines::rank(analysis, cell).map(|rank| rank.to_string());
        (drawing::with_moves(position, rank), "The best moves are numbered.")
    } else {
        let board = drawing::with_moves(position, |cell| analysis.get(cell).map(label));
        (board, "W3 wins in three moves, L3 loses in three, and D draws.")
    };
    let mut text = vec![format!("{board}\n\n{} to move. {key}", position.side())];
    text.extend(
        analysis.depth().map(|depth| lines::scale(Pieces::Marks.name(position.side()), depth)),
    );
    if shows_lines {
        text.push(lines::table(analysis));
    } else {
        text.push(format!("best move: {} ({})", best.cell(), phrases::worth(best)));
        if analysis.pv().len() > 1 {
            text.push(format!("line: {}", phrases::cells(analysis.pv().iter().copied())));
        }
    }
    text.join("\n") + &source_line(analysis.source())
}

fn label(entry: &MoveValue) -> String {
    match Label::of(entry) {
        Some(Label::Proved(value, Some(moves))) => format!("{}{moves}", phrases::initial(value)),
        Some(Label::Proved(value, None)) => phrases::initial(value).into(),
        label => label.map_or("?".into(), |estimate| estimate.text(usize::MAX)),
    }
}
