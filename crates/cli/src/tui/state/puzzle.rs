//! The puzzle screen: turns commands into answers, and keeps the cursor.

use mnk_rules::Position;

use super::cursor::{Choice, Cursor};
use super::effect::Effect;
use super::review::GameReview;
use crate::play::practice::{Puzzles, Stage};
use crate::tui::command::Command;

#[derive(Clone, Debug)]
pub(in crate::tui) struct Practice {
    pub(in crate::tui) puzzles: Puzzles,
    pub(in crate::tui) cursor: Cursor,
    /// The review that the puzzles come from, and to which the screen returns.
    pub(super) review: Option<Box<GameReview>>,
}

impl Practice {
    pub(super) fn new(puzzles: Puzzles, review: Option<Box<GameReview>>) -> Self {
        Self { cursor: Cursor::new(puzzles.rules), puzzles, review }
    }

    pub(super) fn update(&mut self, command: Command) -> Option<Effect> {
        let puzzles = &mut self.puzzles;
        // A wrong move stays on show until the next key. Enter and Esc do nothing more than take it back.
        if let Some(attempt) = puzzles.open_attempt()
            && !matches!(command, Command::Point(_) | Command::Lull)
            && attempt.trial.take().is_some()
            && matches!(command, Command::Confirm | Command::Back)
        {
            return None;
        }
        let position = puzzles.position().cloned().unwrap_or_else(|| Position::new(puzzles.rules));
        let is_open = puzzles.open_attempt().is_some();
        match (self.cursor.update(command, &position), command) {
            (Choice::Chosen(cell), _) if is_open => {
                return puzzles.answer(cell).err().map(|error| Effect::Notice(format!("{error}.")));
            }
            (Choice::Refused(reason), _) => return Some(Effect::Notice(reason)),
            (Choice::Other, Command::Hint) => self.cursor.place(puzzles.open_attempt()?.reveal()?),
            (Choice::Chosen(_), Command::Confirm) | (Choice::Other, Command::Puzzles) => {
                if matches!(puzzles.stage, Stage::Finished) {
                    return Some(Effect::Leave);
                }
                puzzles.next();
            }
            (Choice::Other, Command::Plus) => puzzles.lengthen(1),
            (Choice::Other, Command::Minus) => puzzles.lengthen(-1),
            (Choice::Other, Command::Back) => return Some(Effect::Leave),
            _ => {}
        }
        None
    }
}
