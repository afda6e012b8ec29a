//! What Yixin-Board is told of a search: its depth, value and line.

use std::sync::{Arc, Mutex, PoisonError};

use mnk_ai::{Analysis, Score, Value};
use mnk_grid::Pos;
use mnk_play::words::phrases;
use mnk_rules::{Cell, Rules};

use super::command::coordinates;

/// The score of a win at once. Each ply that it takes costs one.
const WIN: i32 = 30_000;

/// Writes a line to the manager, from any thread.
pub(super) type Say = Arc<dyn Fn(&str) + Send + Sync>;

/// One of the best moves, with the play that follows it.
pub(super) struct Line<'a> {
    pub(super) value: Option<Value>,
    pub(super) plies: Option<u32>,
    pub(super) score: Option<Score>,
    pub(super) pv: &'a [Cell],
}

pub(super) struct Commentary {
    rules: Rules,
    say: Say,
    /// The last report, which is not repeated.
    last: Mutex<Vec<String>>,
}

impl Commentary {
    pub(super) fn begin(rules: Rules, say: Say) -> Self {
        say("MESSAGE REALTIME REFRESH");
        Self { rules, say, last: Mutex::default() }
    }

    pub(super) fn report_analysis(&self, analysis: &Analysis) {
        let lines = analysis.lines().iter().map(|line| {
            let first = line.move_value();
            Line { value: first.value(), plies: first.plies(), score: first.score(), pv: line.pv() }
        });
        self.report(analysis.depth(), &Vec::from_iter(lines));
    }

    /// Shows the first line on the board, and logs them all.
    pub(super) fn report(&self, depth: Option<u32>, lines: &[Line]) {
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
