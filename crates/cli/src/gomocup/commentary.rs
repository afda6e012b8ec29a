//! What Yixin-Board is told of a search: its depth, value and line.

use std::sync::{Arc, Mutex, PoisonError};

use mnk_ai::{Ai, Analysis, Limits, Score, Value};
use mnk_grid::Pos;
use mnk_play::words::phrases;
use mnk_rules::{Cell, Position, Rules};

use super::command::coordinates;

/// The score of a win at once. Each ply that it takes costs one.
const WIN: i32 = 30_000;

/// Writes a line to the manager, from any thread.
pub(super) type Say = Arc<dyn Fn(&str) + Send + Sync>;

/// One of the best moves, with the play that follows it.
struct Line<'a> {
    value: Option<Value>,
    plies: Option<u32>,
    score: Option<Score>,
    pv: &'a [Cell],
}

struct Commentary {
    rules: Rules,
    say: Say,
    /// The last report, which is not repeated.
    last: Mutex<Vec<String>>,
}

/// The line of the move that the AI chooses, perhaps as the best of some `lines`. It is reported as it changes.
pub(super) fn search(
    ai: &mut Ai,
    position: &Position,
    limits: Limits,
    lines: Option<usize>,
    say: Say,
) -> Vec<Cell> {
    say("MESSAGE REALTIME REFRESH");
    let commentary = Arc::new(Commentary { rules: position.rules(), say, last: Mutex::default() });
    let live = Arc::clone(&commentary);
    if let Some(lines) = lines {
        let limits = limits.with_lines(lines).with_progress(move |progress| {
            progress.analysis().inspect(|analysis| live.report_analysis(analysis));
        });
        let analysis = ai.analyze(position, &limits);
        commentary.report_analysis(&analysis);
        return analysis.pv().to_vec();
    }
    let limits = limits.with_progress(move |progress| {
        let line = Line { value: None, plies: None, score: progress.score(), pv: progress.pv() };
        live.report(progress.depth(), &[line]);
    });
    let verdict = ai.best(position, &limits);
    let (value, plies, score) = (verdict.value(), verdict.plies(), verdict.score());
    commentary.report(verdict.depth(), &[Line { value, plies, score, pv: verdict.pv() }]);
    verdict.pv().to_vec()
}

impl Commentary {
    fn report_analysis(&self, analysis: &Analysis) {
        let lines = analysis.lines().iter().map(|line| {
            let first = line.move_value();
            Line { value: first.value(), plies: first.plies(), score: first.score(), pv: line.pv() }
        });
        self.report(analysis.depth(), &Vec::from_iter(lines));
    }

    /// Shows the first line on the board, and logs them all.
    fn report(&self, depth: Option<u32>, lines: &[Line]) {
        let (mut messages, depth) = (vec![], depth.map(|depth| format!("depth {depth}, ")));
        for (rank, line) in (1..).zip(lines) {
            let (Some(number), Some(&first)) = (line.number(), line.pv.first()) else { continue };
            let first = coordinates(self.pos(first));
            let pv = phrases::cells(line.pv.iter().map(|&cell| self.as_shown(cell)));
            if rank == 1 {
                let live = [format!("BEST {first}"), format!("VAL {number}"), format!("PV {pv}")];
                messages.extend(live.map(|message| format!("REALTIME {message}")));
            }
            if line.value == Some(Value::Loss) {
                messages.push(format!("REALTIME LOSE {first}"));
            }
            let worth = match line.value {
                Some(_) => phrases::describe(line.value, line.plies),
                None => format!("{}score {number}", depth.as_deref().unwrap_or_default()),
            };
            messages.push(format!("({rank}) {worth}: {pv}"));
        }
        let mut last = self.last.lock().unwrap_or_else(PoisonError::into_inner);
        if *last != messages {
            messages.iter().for_each(|message| (self.say)(&format!("MESSAGE {message}")));
            *last = messages;
        }
    }

    fn pos(&self, cell: Cell) -> Pos {
        self.rules.pos(cell).expect("a line is on the board")
    }

    /// Yixin-Board puts a cell's row first, so its board is ours transposed.
    fn as_shown(&self, cell: Cell) -> Cell {
        let Pos { row, col } = self.pos(cell);
        Cell::new(row, self.rules.width() - 1 - col).expect("a board's sides are short enough")
    }
}

impl Line<'_> {
    fn number(&self) -> Option<i32> {
        // A win of unknown length counts as a long one.
        let win = WIN - self.plies.map_or(Rules::MAX.pow(2) as i32, |plies| plies as i32);
        match self.value {
            Some(Value::Win) => Some(win),
            Some(Value::Draw) => Some(0),
            Some(Value::Loss) => Some(-win),
            None => self.score.map(Score::get),
        }
    }
}
