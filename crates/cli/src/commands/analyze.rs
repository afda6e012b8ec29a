//! `mnk analyze`.

use std::fmt;

use anyhow::Result;
use mnk_ai::{Analysis, MoveValue, Source, Value};
use mnk_rules::{Cell, Position};
use serde::Serialize;

use super::query::Query;
use crate::output::phrases::{describe, moves_in, source_line, value_name};
use crate::output::{AsString, drawing};
use crate::search::ONE_SECOND;

const EXAMPLES: &str = "\
All the moves share one second unless you give another limit.

Examples:
  mnk analyze 3,3,3 b2
  mnk analyze connect4 4453
  mnk analyze 4,3,3 --json
  mnk analyze gomoku h8 i9 --time 10s";

/// Give the value of every legal move
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    query: Query,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let mut ai = self.query.search.ai();
        self.query.answer_each(ONE_SECOND, |game, limits| {
            let analysis = ai.analyze(game.position(), limits);
            let moves = analysis.moves().iter().map(Move::new).collect();
            let source = analysis.source().map(AsString);
            Ok(Report { moves, source, analysis, position: game.position().clone() })
        })
    }
}

#[derive(Serialize)]
struct Move {
    cell: AsString<Cell>,
    value: String,
    plies: Option<u32>,
    score: Option<i32>,
}

impl Move {
    fn new(entry: &MoveValue) -> Self {
        Self {
            cell: AsString(entry.cell()),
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
    source: Option<AsString<Source>>,
    #[serde(skip)]
    analysis: Analysis,
    #[serde(skip)]
    position: Position,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (position, analysis) = (&self.position, &self.analysis);
        let Some(best) = analysis.moves().first() else {
            return write!(f, "the game is over: {}", drawing::status(position));
        };
        let board = drawing::with_moves(position, |cell| analysis.get(cell).map(label));
        writeln!(f, "{board}\n")?;
        writeln!(
            f,
            "{} to move. W3 wins in three moves, L3 loses in three, and D draws.",
            position.side()
        )?;
        if analysis.moves().iter().any(|entry| entry.value().is_none()) {
            writeln!(f, "A signed number is an estimate, and ? is unknown.")?;
        }
        write!(f, "best move: {} ({})", best.cell(), describe(best.value(), best.plies()))?;
        if analysis.pv().len() > 1 {
            write!(f, "\nline: {}", drawing::cells(analysis.pv().iter().copied()))?;
        }
        f.write_str(&source_line(analysis.source()))
    }
}

fn label(entry: &MoveValue) -> String {
    let plies = entry.plies().map(|plies| moves_in(plies).to_string()).unwrap_or_default();
    match (entry.value(), entry.score()) {
        (Some(Value::Win), _) => format!("W{plies}"),
        (Some(Value::Draw), _) => "D".into(),
        (Some(Value::Loss), _) => format!("L{plies}"),
        (None, Some(score)) => format!("{:+}", score.clamp(-999, 999)),
        (None, None) => "?".into(),
    }
}
