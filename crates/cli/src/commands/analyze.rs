//! `mnk analyze`.

use std::fmt;

use anyhow::Result;
use clap::builder::RangedU64ValueParser;
use mnk_ai::{Analysis, BestLine, Limits, MoveValue, Score, Source};
use mnk_play::pictures::drawing;
use mnk_play::view::Label;
use mnk_play::words::lines::{self, BEST_LINES};
use mnk_play::words::phrases::{self, source_line, value_name};
use mnk_rules::{Cell, Position};
use serde::Serialize;

use super::query::Query;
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
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=676))]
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
        self.query.answer_each(ONE_SECOND, |game, limits| {
            let position = game.position().clone();
            let wants_all =
                self.all || self.query.output.json || !lines::is_large(position.rules());
            let count = self.lines.or((!wants_all).then_some(BEST_LINES));
            let limits = count.into_iter().fold(limits.clone(), Limits::with_lines);
            let analysis = ai.analyze(&position, &limits);
            let moves = analysis.moves().iter().map(Move::new).collect();
            let line = |line: &BestLine| line.pv().to_vec();
            let lines = count.map(|_| analysis.lines().iter().map(line).collect());
            let source = analysis.source();
            Ok(Report { moves, lines, source, analysis, position })
        })
    }
}

#[derive(Serialize)]
struct Move {
    cell: Cell,
    value: String,
    plies: Option<u32>,
    score: Option<Score>,
}

impl Move {
    fn new(entry: &MoveValue) -> Self {
        Self {
            cell: entry.cell(),
            value: value_name(entry.value()),
            plies: entry.plies(),
            score: entry.score(),
        }
    }
}

#[derive(Serialize)]
struct Report {
    moves: Vec<Move>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lines: Option<Vec<Vec<Cell>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<Source>,
    #[serde(skip)]
    analysis: Analysis,
    #[serde(skip)]
    position: Position,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (position, analysis) = (&self.position, &self.analysis);
        let Some(best) = analysis.moves().first() else {
            return write!(f, "the game is over: {}", phrases::status(position));
        };
        let (mover, shows_ranks) =
            (position.side(), self.lines.is_some() && lines::is_large(position.rules()));
        let label = |cell| match shows_ranks {
            true => lines::rank(analysis, cell).map(|rank| rank.to_string()),
            false => analysis.get(cell).map(label),
        };
        writeln!(f, "{}\n", drawing::with_moves(position, label))?;
        if shows_ranks {
            writeln!(f, "{mover} to move. The best moves are numbered.")?;
        } else {
            writeln!(
                f,
                "{mover} to move. W3 wins in three moves, L3 loses in three, and D draws."
            )?;
        }
        if let Some(depth) = analysis.depth() {
            writeln!(f, "{}", lines::scale(mover, depth))?;
        }
        if self.lines.is_some() {
            f.write_str(&lines::table(analysis))?;
        } else {
            write!(f, "best move: {} ({})", best.cell(), phrases::worth(best))?;
            if analysis.pv().len() > 1 {
                write!(f, "\nline: {}", phrases::cells(analysis.pv().iter().copied()))?;
            }
        }
        f.write_str(&source_line(analysis.source()))
    }
}

fn label(entry: &MoveValue) -> String {
    match Label::of(entry) {
        Some(Label::Proved(value, moves)) => {
            format!(
                "{}{}",
                phrases::initial(value),
                moves.map(|it| it.to_string()).unwrap_or_default()
            )
        }
        label => label.map_or("?".into(), |estimate| estimate.text(usize::MAX)),
    }
}
