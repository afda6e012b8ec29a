//! The benchmark's table.

use mnk_ai::Value;
use serde::{Deserialize, Serialize};

use super::measure::Run;

/// A shorter search says little about how well threads share it.
const SECONDS_WORTH_THREADS: f64 = 0.5;

const COLUMNS: [(&str, usize); 13] = [
    ("game", 14),
    ("value", 6),
    ("nodes", 11),
    ("1 thread", 10),
    ("threads", 8),
    ("on all", 10),
    ("gain", 6),
    ("peak", 8),
    ("crate nodes", 12),
    ("crate", 10),
    ("vs crate", 9),
    ("vs plain", 9),
    ("vs saved", 9),
];

/// Everything measured on one game. A rival that did not finish has no run.
#[derive(Serialize, Deserialize)]
pub(super) struct Row {
    pub(super) game: String,
    pub(super) threads: usize,
    pub(super) one_thread: Run,
    pub(super) all_threads: Run,
    pub(super) adapter: Option<Run>,
    pub(super) plain: Option<Run>,
}

pub(super) fn heading(has_earlier: bool) -> String {
    let shown = &COLUMNS[..COLUMNS.len() - usize::from(!has_earlier)];
    aligned(shown.iter().map(|(name, _)| name.to_string()))
}

pub(super) fn line(row: &Row, earlier: Option<&[Row]>) -> String {
    let blank = || "-".to_owned();
    let versus =
        |rival: Option<&Run>| rival.map_or_else(blank, |rival| times(speed_up(row, rival)));
    let peak = row.one_thread.peak_bytes.max(row.all_threads.peak_bytes);
    let cells = [
        row.game.clone(),
        row.one_thread.value.clone(),
        row.one_thread.nodes.to_string(),
        time(&row.one_thread),
        row.threads.to_string(),
        time(&row.all_threads),
        times(gain(row)),
        peak.map_or_else(blank, |bytes| format!("{} MiB", bytes.div_ceil(1 << 20))),
        row.adapter.as_ref().map_or_else(blank, |run| run.nodes.to_string()),
        row.adapter.as_ref().map_or_else(blank, time),
        versus(row.adapter.as_ref()),
        versus(row.plain.as_ref()),
    ];
    aligned(cells.into_iter().chain(earlier.map(|earlier| versus(earlier_run(row, earlier)))))
}

/// The geometric means of the ratios.
pub(super) fn summary(rows: &[Row], earlier: Option<&[Row]>) -> String {
    let long = rows.iter().filter(|row| row.one_thread.seconds > SECONDS_WORTH_THREADS);
    let saved = rows.iter().filter_map(|row| Some(speed_up(row, earlier_run(row, earlier?)?)));
    // Wins and draws are proved by different means, and one mean of both would describe neither.
    let against_crate = |value: Value| {
        let rows = rows.iter().filter(move |row| row.one_thread.value == value.to_string());
        rows.filter_map(|row| Some(speed_up(row, row.adapter.as_ref()?)))
    };
    let means = [
        mean("against the minimax crate, on wins", against_crate(Value::Win)),
        mean("against the minimax crate, on draws", against_crate(Value::Draw)),
        mean("all threads against one, over half a second", long.map(gain)),
        mean("against the saved run", saved),
    ];
    let note =
        "\"vs\" is how many times faster one thread is; - is not run or not finished.".to_owned();
    means.into_iter().flatten().chain([note]).collect::<Vec<_>>().join("\n")
}

fn mean(what: &str, ratios: impl Iterator<Item = f64>) -> Option<String> {
    let logs: Vec<f64> = ratios.map(f64::ln).collect();
    let mean = (logs.iter().sum::<f64>() / logs.len() as f64).exp();
    (!logs.is_empty())
        .then(|| format!("{what}: {} (geometric mean of {})", times(mean), logs.len()))
}

fn earlier_run<'a>(row: &Row, earlier: &'a [Row]) -> Option<&'a Run> {
    earlier.iter().find(|saved| saved.game == row.game).map(|saved| &saved.one_thread)
}

fn speed_up(row: &Row, rival: &Run) -> f64 {
    rival.seconds / row.one_thread.seconds
}

fn gain(row: &Row) -> f64 {
    row.one_thread.seconds / row.all_threads.seconds
}

fn aligned(cells: impl Iterator<Item = String>) -> String {
    cells.zip(COLUMNS).map(|(cell, (_, width))| format!("{cell:>width$}")).collect()
}

fn times(ratio: f64) -> String {
    format!("{ratio:.*}x", if ratio < 10.0 { 2 } else { 0 })
}

fn time(run: &Run) -> String {
    match run.seconds {
        seconds @ 1.0.. => format!("{seconds:.2} s"),
        seconds => format!("{:.2} ms", 1000.0 * seconds),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wins_and_draws_have_a_mean_each() {
        let row = |value: &str, rival_seconds: Option<f64>| {
            let run = |seconds| Run { value: value.into(), nodes: 1, seconds, peak_bytes: None };
            let (one_thread, all_threads, adapter) = (run(1.0), run(1.0), rival_seconds.map(run));
            Row { game: String::new(), threads: 1, one_thread, all_threads, adapter, plain: None }
        };
        let rows = [("win", Some(2.0)), ("draw", Some(50.0)), ("win", Some(8.0)), ("draw", None)];
        let summary = summary(&rows.map(|(value, seconds)| row(value, seconds)), None);
        assert!(summary.contains("on wins: 4.00x (geometric mean of 2)"), "{summary}");
        assert!(summary.contains("on draws: 50x (geometric mean of 1)"), "{summary}");
    }
}
