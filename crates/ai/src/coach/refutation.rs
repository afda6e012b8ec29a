//! The answer to a wrong move in a puzzle.

use mnk_rules::Cell;

use super::hint::Hint;
use super::puzzle::Puzzle;
use crate::ai::Ai;
use crate::support::Limits;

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
        Hint::refuting(&position, found.ok()??, puzzle.moves() - played.len() as u32 / 2)
    }
}
