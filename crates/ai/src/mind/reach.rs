//! A guess at whether the solver can finish, to share the budget between it and the engine.

use mnk_rules::Position;

use crate::solver;

/// The empty 8,8,5 has a potential of 3, and the empty 9,9,5, which nobody has solved, 4.4.
const NEAR_POTENTIAL: f64 = 4.5;

/// Up to this many empty cells, the solver's sets are one word wide and its nodes are cheap.
const MIDDLING_CELLS: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    /// Few lines are open, so a draw is likely and the solver is the one to ask.
    Near,
    /// A small board with many open lines.
    Middling,
    /// A large board with many open lines, where only threats prove anything.
    Far,
}

impl Reach {
    pub(super) fn of(position: &Position) -> Self {
        if super::is_tiny(position) || solver::potential(position) < NEAR_POTENTIAL {
            Self::Near
        } else if position.empty_count() <= MIDDLING_CELLS {
            Self::Middling
        } else {
            Self::Far
        }
    }
}
