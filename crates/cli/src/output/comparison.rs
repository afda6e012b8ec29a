//! The searches of one position side by side, and what each idea saves.

use mnk_ai::Unfinished;
use mnk_ai::textbook::Algorithm::{self, AlphaBeta, Combined, Minimax, Symmetry, Table};
use mnk_ai::textbook::{Comparison, Measurement};
use mnk_play::words::phrases::{self, value_name};
use mnk_rules::Player;

use super::Answer;

pub(crate) fn answer(comparison: &Comparison, mover: Player) -> Answer {
    let mut table = format!("{:10} {:>13} {:>11}  for {mover}\n", "search", "nodes", "time");
    let (mut ideas, mut searches, mut advice) = (String::new(), Vec::new(), "");
    let textbook = comparison.textbook.iter().map(|(it, found)| (Some(*it), found));
    for (algorithm, found) in textbook.chain([(None, &comparison.solver)]) {
        let (name, (idea, baseline)) =
            (algorithm.map_or("solver", Algorithm::name), idea(algorithm));
        let baseline = comparison.textbook.iter().find(|(it, _)| Some(*it) == baseline);
        let remark = match found.value {
            Ok(_) => baseline.and_then(|it| saving(found, it)).unwrap_or_default(),
            Err(Unfinished::TooLarge) => "not finished: out of memory".into(),
            Err(_) => "not finished within the limits".into(),
        };
        let mut nodes = phrases::count(found.nodes);
        if found.value.is_err() {
            nodes.insert(0, '>');
            advice = "\n\nThe searches share --time and --nodes, and each table may take --memory.";
        }
        let (seconds, value) = (found.elapsed.as_secs_f64(), value_name(found.value.ok()));
        let row = format!("{name:10} {nodes:>13} {:>8.1} ms  {value:7}  {remark}", 1e3 * seconds);
        table += &format!("{}\n", row.trim_end());
        ideas += &format!("\n{name:10} {idea}");
        searches.push(
            Answer::default()
                .with("search", name)
                .with("nodes", found.nodes)
                .with("seconds", seconds)
                .with("finished", found.value.is_ok())
                .with("value", value),
        );
    }
    Answer::new(table + &ideas + advice).with("searches", searches)
}

/// How a finished search compares with the one that it improves on.
fn saving(found: &Measurement, (algorithm, baseline): &(Algorithm, Measurement)) -> Option<String> {
    let (name, ratio) = (algorithm.name(), baseline.nodes as f64 / found.nodes.max(1) as f64);
    let times = match ratio {
        ..1.1 => return baseline.value.is_ok().then(|| format!("little or no gain on {name}")),
        ..10.0 => format!("{:.1}", (10.0 * ratio).floor() / 10.0),
        _ => phrases::count(ratio as u64),
    };
    Some(format!("{}{times}x fewer than {name}", if baseline.value.is_ok() { "" } else { "over " }))
}

/// What a search adds, and to which other. `None` is the solver.
fn idea(algorithm: Option<Algorithm>) -> (&'static str, Option<Algorithm>) {
    match algorithm {
        Some(Minimax) => ("plays every game to its end", None),
        Some(AlphaBeta) => ("skips the moves that cannot change a choice higher up", Some(Minimax)),
        Some(Table) => {
            ("searches a position once, in whatever order its moves came", Some(Minimax))
        }
        Some(Symmetry) => ("also treats turned and flipped boards as one position", Some(Table)),
        Some(Combined) => ("is alpha-beta with the table and symmetry", Some(Symmetry)),
        None => ("orders moves, and settles threats and blocked lines unsearched", Some(Combined)),
    }
}
