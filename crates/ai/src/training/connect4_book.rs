//! Solves the positions of the book of Connect Four, and writes it.

use mnk_rules::{Position, Rules};

use crate::ai::Ai;
pub use crate::book::connect4::MOST_STONES;
use crate::book::connect4::{HEADER, LENGTH_BITS, key};
use crate::prove::{Context, Prover, Question, gravity};
use crate::support::{Budget, Limits};

/// The Connect Four prover on one thread, which keeps its table from one position to the next.
pub struct Solver(Box<dyn Prover>);

impl Default for Solver {
    fn default() -> Self {
        Self(gravity::prover(Rules::CONNECT_FOUR, Ai::DEFAULT_MEMORY))
    }
}

impl Solver {
    /// The plies to the end of a game that is not over, or 0 for a draw, and the nodes that proving it took.
    pub fn solve(&self, position: &Position) -> (u32, u64) {
        let budget = Budget::new(&Limits::none());
        let context = Context::new(&budget);
        let wins =
            |&player: &_| self.0.wins(position, Question::can_win(player), context) == Ok(true);
        let plies = [position.side(), !position.side()].into_iter().find(wins).map(|winner| {
            self.0.distance(position, winner, context, &mut |_| {}).expect("there is no limit")
        });
        (plies.unwrap_or(0), budget.nodes())
    }
}

/// The file of a book of these positions, each with its plies as [`Solver::solve`] gives them.
pub fn write(results: impl IntoIterator<Item = (Position, u32)>) -> Vec<u8> {
    let entry = |(position, plies)| Some(key(&position)? << LENGTH_BITS | plies);
    let mut entries: Vec<u32> = results.into_iter().filter_map(entry).collect();
    entries.sort_unstable();
    HEADER.iter().copied().chain(entries.into_iter().flat_map(u32::to_le_bytes)).collect()
}
