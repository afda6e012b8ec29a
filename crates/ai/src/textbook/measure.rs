//! What each search visits on its way to the end of every game.

use std::time::Duration;

use mnk_rules::Position;

use super::minimax::{self, Algorithm, Entry, Key, Observer};
use crate::ai::Ai;
use crate::answer::{Unfinished, Value};
use crate::support::{Budget, Limits, memory};

/// The nodes between two looks at the clock.
const BATCH: u64 = 64;

/// What one search found, and what that took.
#[derive(Clone, Copy, Debug)]
pub struct Measurement {
    /// For the side to move.
    pub value: Result<Value, Unfinished>,
    /// The positions searched, the root included. One that the table answers is not counted again.
    pub nodes: u64,
    /// The time taken.
    pub elapsed: Duration,
}

/// Every search of one position.
#[derive(Clone, Debug)]
pub struct Comparison {
    /// In the order of [`Algorithm::ALL`].
    pub textbook: Vec<(Algorithm, Measurement)>,
    /// What [`Ai::solve`] does.
    pub solver: Measurement,
}

/// Runs one search to its end, however long that takes.
pub fn measure(algorithm: Algorithm, position: &Position) -> Measurement {
    run(algorithm, position, Ai::DEFAULT_MEMORY, &Budget::new(&Limits::none()))
}

/// Runs the solver of `ai`, and then each algorithm with a table of up to `memory` bytes.
///
/// The searches share `limits`. The cheapest go first, and leave what they do not need to the rest.
pub fn compare(ai: &mut Ai, position: &Position, memory: usize, limits: &Limits) -> Comparison {
    ai.run(position, limits, |driver, budget| {
        let share = |waiting: usize| budget.share(1.0 / (waiting + 1) as f64);
        let allowed = share(Algorithm::ALL.len());
        let value = driver.solve(position, None, &allowed).value().ok_or(Unfinished::Interrupted);
        let solver = Measurement { value, nodes: allowed.nodes(), elapsed: allowed.elapsed() };
        let cheapest_first = Algorithm::ALL.into_iter().enumerate().rev();
        let mut textbook: Vec<_> = cheapest_first
            .map(|(waiting, it)| (it, run(it, position, memory, &share(waiting))))
            .collect();
        textbook.reverse();
        Comparison { textbook, solver }
    })
}

fn run(algorithm: Algorithm, position: &Position, memory: usize, budget: &Budget) -> Measurement {
    // While a hash table grows, it holds more than three slots for each entry.
    let entry_bytes = |key: Key| 4 * size_of::<(Key, Entry)>() + size_of::<Key>() + key.len();
    let room = algorithm.key(position).map(|key| memory::available(memory) / entry_bytes(key));
    let most_nodes = room.map_or(u64::MAX, |entries| entries as u64);
    let mut counter = Counter { nodes: 0, most_nodes, budget: budget.share(1.0) };
    let value = minimax::search(algorithm, position, &mut counter).map(|bounds| {
        bounds.value(position.side()).expect("a whole window and no horizon give an exact value")
    });
    Measurement { value, nodes: counter.nodes, elapsed: counter.budget.elapsed() }
}

struct Counter {
    nodes: u64,
    /// Each node may take an entry of the table.
    most_nodes: u64,
    budget: Budget,
}

impl Observer for Counter {
    fn visit(&mut self, _: &Position) -> Result<(), Unfinished> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(BATCH) {
            self.budget.spend(BATCH)?;
        }
        if self.nodes > self.most_nodes { Err(Unfinished::TooLarge) } else { Ok(()) }
    }
}
