//! Taking a move back.

use super::{Position, key};
use crate::{Cell, Player, win};

impl Position {
    /// Takes the last mover's stone off `cell`, and gives that side the turn. After
    /// [`play`](Self::play) on the same cell, this restores the position without looking at the whole
    /// board. Any other stone of that side may go too, and the result is then as if set up from its marks.
    ///
    /// # Errors
    ///
    /// If the stone cannot have been the last move. The position is then unchanged.
    pub fn undo(&mut self, cell: Cell) -> Result<(), UndoError> {
        let (rules, mover, ending) = (self.rules, !self.side, self.ending);
        let pos = rules.pos(cell).filter(|&pos| self.marks[pos] == Some(mover));
        let pos = pos.ok_or(UndoError::NoStone(cell, mover))?;
        let above = Cell::new(cell.column(), cell.row() + 1);
        if rules.has_gravity() && above.is_some_and(|above| self.get(above).is_some()) {
            return Err(UndoError::Covered(cell));
        }
        if let Some((foul, _)) = self.foul().filter(|&(foul, _)| foul != cell) {
            return Err(UndoError::AfterFoul(foul));
        }
        self.take_back(cell);
        // No line stood before the move that ended a game.
        let keeps_line = ending.is_some_and(|it| it.run.is_some() && it.last_move != Some(cell));
        if keeps_line || win::ends_beside(&self.marks, pos, rules) {
            let Ok(scanned) = win::scan(&self.marks, rules.k(), rules.rule()) else {
                self.place(cell, pos);
                self.ending = ending;
                return Err(UndoError::TwoLines(cell));
            };
            self.ending = scanned;
        }
        self.draw_if_all_moves_are_fouls();
        Ok(())
    }

    /// Takes back `cell`, which must be the last move played.
    pub(crate) fn take_back(&mut self, cell: Cell) {
        self.marks[self.rules.pos(cell).expect("the move was played")] = None;
        self.side = self.side.opponent();
        self.stones_key ^= key::of_stone(self.side, cell);
        self.empty_cells += 1;
        self.ending = None;
    }
}

/// A stone that cannot be taken back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum UndoError {
    /// The cell is off the board, or holds no stone of this side, which moved last.
    #[error("{0} does not hold a stone of {1}, who moved last")]
    NoStone(Cell, Player),
    /// Under gravity, another stone rests on it.
    #[error("{0} is not the top of its column")]
    Covered(Cell),
    /// A foul on this other cell ended the game.
    #[error("the last move was the foul on {0}")]
    AfterFoul(Cell),
    /// Both sides would have a line, since the stone encloses a run or makes it too long.
    #[error("without {0} both sides have a line")]
    TwoLines(Cell),
}
