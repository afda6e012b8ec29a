//! Puzzles: positions with exactly one move that wins in a given number of moves.

use mnk_rules::{Cell, Position, Rules};

use super::hint::Hint;
use super::reason::Reason;
use crate::ai::Ai;
use crate::support::Limits;

/// A position in which the side to move wins in [`moves`](Self::moves) moves. No move wins faster,
/// and in one that is [generated](Self::generate) only one first move wins as fast.
///
/// ```
/// use mnk_ai::{Limits, Puzzle};
///
/// let puzzle = Puzzle::generate("3,3,3".parse()?, 2, 7, &Limits::none())?;
/// assert_eq!(puzzle.continuations(&[]).count(), 1);
/// assert_eq!(puzzle.solution().len(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Puzzle {
    pub(super) position: Position,
    pub(super) moves: u32,
    /// Every way to win in time against the one defence that the puzzle plays.
    pub(super) lines: Vec<Vec<Cell>>,
}

/// Why there is no puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum PuzzleError {
    /// The number of moves is 0 or above [`Puzzle::MAX_MOVES`].
    #[error("a puzzle takes 1 to {max} moves, not {0}", max = Puzzle::MAX_MOVES)]
    Length(u32),
    /// The search for one ran its course. There may be none on this board.
    #[error("no win in {moves} with one right first move was found on {rules}")]
    #[non_exhaustive]
    NotFound {
        /// The game.
        rules: Rules,
        /// The length asked for.
        moves: u32,
    },
    /// The caller's limits ended the search first.
    #[error("the search for a puzzle was stopped")]
    Stopped,
}

impl Puzzle {
    /// The length of the longest puzzles.
    pub const MAX_MOVES: u32 = 6;
    /// The length that a [`PuzzleSearch`](crate::PuzzleSearch) tries first if it is given none.
    pub const DEFAULT_MOVES: u32 = 3;

    /// The position to solve.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// How many moves the winner makes.
    pub fn moves(&self) -> u32 {
        self.moves
    }

    /// One whole solution, with the longest defence.
    pub fn solution(&self) -> &[Cell] {
        &self.lines[0]
    }

    /// What may follow the moves `played` from the puzzle's position: on the winner's turn every
    /// move that still wins in time, and on the loser's the defence. Nothing follows a wrong move.
    pub fn continuations(&self, played: &[Cell]) -> impl Iterator<Item = Cell> + use<> {
        let next = |line: &Vec<Cell>| line.strip_prefix(played)?.first().copied();
        let mut cells: Vec<Cell> = self.lines.iter().filter_map(next).collect();
        cells.dedup();
        cells.into_iter()
    }
}

impl Ai {
    /// The defender's answer to `played`: moves from the puzzle's position, of which the solver's last is wrong.
    ///
    /// It is proved to leave no win in the moves that remain. There is none if the move was right or illegal or ended
    /// the game, or if the limits end the search.
    ///
    /// ```
    /// use mnk_ai::{Ai, Limits, Puzzle};
    ///
    /// let puzzle = Puzzle::generate("3,3,3".parse()?, 2, 7, &Limits::none())?;
    /// let wrong = puzzle.position().legal_moves().find(|&cell| cell != puzzle.solution()[0]).unwrap();
    /// assert!(Ai::new().refute(&puzzle, &[wrong], &Limits::none()).is_some());
    /// assert!(Ai::new().refute(&puzzle, &puzzle.solution()[..1], &Limits::none()).is_none());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn refute(&mut self, puzzle: &Puzzle, played: &[Cell], limits: &Limits) -> Option<Hint> {
        let start = puzzle.position().clone();
        let position =
            played.iter().try_fold(start, |position, &cell| position.after(cell)).ok()?;
        position.to_move().filter(|&side| side != puzzle.position().side())?;
        let plies = puzzle.solution().len().checked_sub(played.len())? as u32;
        let found =
            self.run(&position, limits, |driver, budget| driver.refute(&position, plies, budget));
        let moves = puzzle.moves() - played.len() as u32 / 2;
        Hint::of_move(&position, found.ok()??, Reason::Refutes(moves))
    }
}
