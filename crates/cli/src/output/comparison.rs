//! The searches of one position side by side, and what each idea saves.

use std::fmt;

use mnk_ai::Unfinished;
use mnk_ai::textbook::{Algorithm, Comparison, Measurement};
use mnk_play::words::phrases;
use mnk_play::words::phrases::value_name;
use mnk_rules::Player;
use serde::Serialize;

#[derive(Serialize)]
pub(crate) struct ComparisonAnswer {
    searches: Vec<Row>,
    #[serde(skip)]
    mover: Player,
}

#[derive(Serialize)]
struct Row {
    search: &'static str,
    nodes: u64,
    seconds: f64,
    finished: bool,
    value: String,
    #[serde(skip)]
    stop: Option<Unfinished>,
    #[serde(skip)]
    idea: &'static str,
    /// The search that it improves on.
    #[serde(skip)]
    baseline: Option<Algorithm>,
}

impl ComparisonAnswer {
    pub(crate) fn new(comparison: Comparison, mover: Player) -> Self {
        let row = |search, (idea, baseline), found: Measurement| Row {
            search,
            nodes: found.nodes,
            seconds: found.elapsed.as_secs_f64(),
            finished: found.value.is_ok(),
            value: value_name(found.value.ok()),
            stop: found.value.err(),
            idea,
            baseline,
        };
        let textbook =
            comparison.textbook.into_iter().map(|(it, found)| row(it.name(), idea(it), found));
        let knowledge = "orders moves, and settles threats and blocked lines unsearched";
        let solver = row("solver", (knowledge, Some(Algorithm::Combined)), comparison.solver);
        Self { searches: textbook.chain([solver]).collect(), mover }
    }

    /// How `row` compares with the search that it improves on. Only a finished search has a count.
    fn saving(&self, row: &Row) -> Option<String> {
        let baseline =
            self.searches.iter().find(|it| Some(it.search) == row.baseline.map(Algorithm::name))?;
        let (name, ratio) = (baseline.search, baseline.nodes as f64 / row.nodes.max(1) as f64);
        let times = match ratio {
            ..10.0 => format!("{:.1}", (10.0 * ratio).floor() / 10.0),
            _ => phrases::count(ratio as u64).to_string(),
        };
        match (row.finished, baseline.finished) {
            (false, _) => None,
            (true, true) if ratio < 1.1 => Some(format!("little or no gain on {name}")),
            (true, true) => Some(format!("{times}x fewer than {name}")),
            (true, false) => (ratio >= 1.1).then(|| format!("over {times}x fewer than {name}")),
        }
    }
}

fn idea(algorithm: Algorithm) -> (&'static str, Option<Algorithm>) {
    match algorithm {
        Algorithm::Minimax => ("plays every game to its end", None),
        Algorithm::AlphaBeta => {
            ("skips the moves that cannot change a choice higher up", Some(Algorithm::Minimax))
        }
        Algorithm::Table => {
            ("searches a position once, in whatever order its moves came", Some(Algorithm::Minimax))
        }
        Algorithm::Symmetry => {
            ("also treats turned and flipped boards as one position", Some(Algorithm::Table))
        }
        Algorithm::Combined => {
            ("is alpha-beta with the table and symmetry", Some(Algorithm::Symmetry))
        }
    }
}

impl fmt::Display for ComparisonAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:10} {:>13} {:>11}  for {}", "search", "nodes", "time", self.mover)?;
        for row in &self.searches {
            let nodes =
                format!("{}{}", if row.finished { "" } else { ">" }, phrases::count(row.nodes));
            let remark = match row.stop {
                None => self.saving(row).unwrap_or_default(),
                Some(Unfinished::TooLarge) => "not finished: out of memory".into(),
                Some(_) => "not finished within the limits".into(),
            };
            let (name, time, value) = (row.search, 1000.0 * row.seconds, &row.value);
            let line = format!("{name:10} {nodes:>13} {time:>8.1} ms  {value:7}  {remark}");
            write!(f, "\n{}", line.trim_end())?;
        }
        writeln!(f)?;
        self.searches.iter().try_for_each(|row| write!(f, "\n{:10} {}", row.search, row.idea))?;
        if self.searches.iter().any(|row| !row.finished) {
            f.write_str(
                "\n\nThe searches share --time and --nodes, and each table may take --memory.",
            )?;
        }
        Ok(())
    }
}
