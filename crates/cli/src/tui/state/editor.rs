//! Setting up a position on the board.

use mnk_rules::{Cell, Game, Player, Position};

use super::cursor::{Choice, Cursor};
use super::effect::Effect;
use crate::tui::command::Command;

#[derive(Clone, Debug)]
pub(in crate::tui) struct Editor {
    /// Its side is the one whose stones are placed, and the one that will move first.
    pub(in crate::tui) position: Position,
    pub(in crate::tui) cursor: Cursor,
}

impl Editor {
    pub(super) fn new(position: Position, cursor: Cursor) -> Self {
        Self { position, cursor }
    }

    pub(super) fn update(&mut self, command: Command) -> Option<Effect> {
        let (rules, side) = (self.position.rules(), self.position.side());
        let mut marks = self.position.marks().clone();
        let mut set = |cell: Cell, mark: Option<Player>| {
            marks[rules.pos(cell).expect("the cursor is on the board")] = mark;
        };
        let mut to_move = side;
        match (self.cursor.update(command, &self.position), command) {
            (Choice::Chosen(cell), _) => {
                set(cell, (self.position.get(cell) != Some(side)).then_some(side));
            }
            (Choice::Refused(reason), _) => return Some(Effect::Notice(reason)),
            (Choice::Other, Command::Erase) => set(self.removable()?, None),
            (Choice::Other, Command::Delete) => rules.cells().for_each(|cell| set(cell, None)),
            (Choice::Other, Command::Hint) => to_move = !side,
            (Choice::Other, Command::Save) => {
                let game = Game::from_position(self.position.clone());
                return Some(Effect::StartFrom(Box::new(game)));
            }
            (Choice::Other, Command::Back) => return Some(Effect::Leave),
            _ => return None,
        }
        match Position::from_marks(rules, marks, to_move) {
            Ok(position) => self.position = position,
            Err(error) => return Some(Effect::Notice(format!("Not placed: {error}."))),
        }
        None
    }

    /// The cursor's cell or, under gravity, the top disc of its column.
    fn removable(&self) -> Option<Cell> {
        let (rules, cursor) = (self.position.rules(), self.cursor.cell());
        if !rules.has_gravity() {
            return Some(cursor);
        }
        let mut column = rules.cells().filter(|cell| cell.column() == cursor.column());
        column.find(|&cell| self.position.get(cell).is_some())
    }
}
