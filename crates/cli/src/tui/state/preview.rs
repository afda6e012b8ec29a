//! Looking at one of the best lines on the board, without playing it.

use mnk_play::view::GameView;
use mnk_play::words::lines;
use mnk_rules::Cell;

use super::Cursor;
use crate::tui::command::Command;

#[derive(Default)]
pub(in crate::tui) struct Preview {
    /// The first move of the line, which keeps its place as the ranks change.
    first: Option<Cell>,
    /// How many of its moves the board shows, once the player has stepped through them.
    length: Option<usize>,
}

impl Preview {
    /// The index of the line that the board shows.
    pub(in crate::tui) fn index(&self, game: &GameView) -> Option<usize> {
        game.lines.iter().position(|line| Some(line.pv[0]) == self.first)
    }

    /// The moves of that line that the board shows.
    pub(in crate::tui) fn moves<'a>(&self, game: &'a GameView) -> Option<&'a [Cell]> {
        Some(game.lines[self.index(game)?].preview(self.length))
    }

    /// Says whether `command` was for the preview. Any other ends it.
    pub(super) fn take(&mut self, command: Command, game: &GameView, cursor: &mut Cursor) -> bool {
        let (shown, count) = (self.index(game), game.lines.len());
        let has_ranks = lines::is_large(game.setup.rules) && !cursor.expects_row();
        let picked = match command {
            Command::Earlier | Command::Later if shown.is_some() => {
                let step = if command == Command::Later { 1 } else { -1 };
                self.length = self.moves(game).map(|it| it.len().saturating_add_signed(step));
                return true;
            }
            Command::NextLine => Some(shown.map_or(0, |index| index + 1)),
            Command::PreviousLine => shown.unwrap_or(count).checked_sub(1),
            Command::Line(index) => Some(index).filter(|_| shown != Some(index)),
            Command::Type(digit @ '1'..='9')
                if has_ranks && digit as usize - '0' as usize <= count =>
            {
                return self.take(Command::Line(digit as usize - '1' as usize), game, cursor);
            }
            Command::Back if shown.is_some() => None,
            _ => {
                self.first = None;
                return false;
            }
        };
        self.first = picked.and_then(|index| Some(game.lines.get(index)?.pv[0]));
        self.length = None;
        self.first.into_iter().for_each(|cell| cursor.jump(cell));
        true
    }
}
