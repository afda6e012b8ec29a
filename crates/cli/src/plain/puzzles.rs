//! Puzzles and the mistakes of a game, in lines.

use anyhow::Result;
use mnk_play::Action;
use mnk_play::keys::cell_named;
use mnk_play::pictures::drawing;
use mnk_play::view::{PuzzleStage, PuzzleView, Scene, View};

use super::{Plain, say};

const HELP: &str = "Type a move, or hint, board, next for another puzzle, or return for the game.";

impl Plain {
    /// Starts made-up puzzles, of this `length` if one is given.
    pub(super) fn start_puzzles(&mut self, length: &str) -> Result<()> {
        let moves = (!length.is_empty()).then(|| length.parse().unwrap_or(0));
        self.start(Action::Puzzles { rules: self.rules(), moves })
    }

    pub(super) fn start_mistakes(&mut self) -> Result<()> {
        if self.attempt(|host| host.act(Action::Review))? {
            self.search()?;
            self.start(Action::PractiseMistakes)?;
        }
        Ok(())
    }

    fn start(&mut self, action: Action) -> Result<()> {
        if !self.attempt(|host| host.act(action))? {
            return self.leave_studies();
        }
        say(HELP)?;
        self.pose()
    }

    pub(super) fn leave_studies(&mut self) -> Result<()> {
        while self.host.view().game().is_none() {
            self.host.act(Action::Leave)?;
        }
        Ok(())
    }

    /// Takes a command while a puzzle is on show.
    pub(super) fn solve(&mut self, view: &View, puzzle: &PuzzleView, word: &str) -> Result<()> {
        let is_open = puzzle.stage == PuzzleStage::Open;
        match (word, cell_named(&view.board.position, word)) {
            ("", _) => {}
            ("return", _) => self.leave_studies().and_then(|()| self.advance())?,
            ("board", _) => self.pose()?,
            ("next", _) => {
                self.host.act(Action::Next)?;
                self.pose()?;
            }
            ("hint", _) if is_open => {
                self.host.act(Action::Hint)?;
                self.puzzle()?.hint.iter().try_for_each(|cell| say(format!("Play {cell}.")))?;
            }
            (_, Some(cell)) if is_open => {
                if self.attempt(|host| host.act(Action::Play(cell)))? {
                    self.tell_answer()?;
                }
            }
            _ => say(HELP)?,
        }
        Ok(())
    }

    /// The puzzle on show, once its search is done.
    fn puzzle(&mut self) -> Result<PuzzleView> {
        self.search()?;
        let Scene::Puzzle(puzzle) = self.host.view().scene else {
            unreachable!("a puzzle is on show")
        };
        Ok(puzzle)
    }

    /// Shows the puzzle in hand, or goes back to the game if there is none.
    fn pose(&mut self) -> Result<()> {
        let puzzle = self.puzzle()?;
        let Some(solver) = puzzle.solver else {
            say(puzzle.message)?;
            return self.leave_studies().and_then(|()| self.advance());
        };
        say(drawing::board(&self.host.view().board.position))?;
        if puzzle.stage == PuzzleStage::Open {
            say(format!("{solver} {}.", puzzle.status))?;
        }
        Ok(())
    }

    fn tell_answer(&mut self) -> Result<()> {
        let PuzzleView { stage, status, reply, message, .. } = self.puzzle()?;
        if !message.is_empty() {
            say(message)?;
        }
        match stage {
            PuzzleStage::Solved => say(format!("{status} Type next or return.")),
            _ if reply.is_empty() => say("Try again."),
            _ => say(reply + ".").and_then(|()| self.pose()),
        }
    }
}
