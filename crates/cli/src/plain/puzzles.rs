//! Puzzles and the mistakes of a game, in lines.

use anyhow::Result;
use mnk_ai::Theme;
use mnk_play::Action;
use mnk_play::keys::cell_named;
use mnk_play::pictures::drawing;
use mnk_play::view::{PuzzleStage, PuzzleView, Scene, View};
use mnk_play::words::phrases;
use mnk_rules::Pieces;

use super::game::{draw, side_with_sign};
use super::{Plain, say};

const HELP: &str = "Type a move, or hint, solution, explore, board, next for another puzzle, or return for the game.";

impl Plain {
    /// Starts made-up puzzles, of this `length` if one is given.
    pub(super) fn start_puzzles(&mut self, length: &str) -> Result<()> {
        let moves = (!length.is_empty()).then(|| length.parse().unwrap_or(0));
        self.start(Action::Puzzles { rules: self.rules(), moves, theme: Theme::Mixed })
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
        self.begin_puzzles()
    }

    pub(super) fn begin_puzzles(&mut self) -> Result<()> {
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
                self.puzzle()?.hint.iter().try_for_each(|(_, hint)| say(hint))?;
            }
            ("solution", _) if is_open => {
                self.host.act(Action::ShowLine)?;
                let PuzzleView { trial, message, .. } = self.puzzle()?;
                say(format!("{}\n{message}", drawing::with_line(&view.board.position, &trial)))?;
            }
            ("explore", _) => self.begin(|host| host.act(Action::Explore))?,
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
        Ok(*puzzle)
    }

    /// Shows the puzzle in hand, or goes back to the game if there is none.
    fn pose(&mut self) -> Result<()> {
        let puzzle = self.puzzle()?;
        if puzzle.solver.is_none() {
            say(puzzle.message)?;
            return self.leave_studies().and_then(|()| self.advance());
        }
        let board = self.host.view().board;
        if !puzzle.teaching.is_empty() && puzzle.reply.is_empty() {
            say(format!("{}. {}", puzzle.about[0], puzzle.teaching))?;
        }
        draw(&board)?;
        let (rules, pieces) = (board.position.rules(), Pieces::of(board.position.rules()));
        phrases::forbidden(&board.position, pieces)
            .into_iter()
            .try_for_each(|cells| say(format!("Cells {cells}.")))?;
        if puzzle.stage == PuzzleStage::Open {
            let key = puzzle
                .solver
                .filter(|_| pieces != Pieces::Marks)
                .map(|solver| format!(" You are {}.", side_with_sign(rules, solver)));
            say(format!("{}.{}", puzzle.status, key.unwrap_or_default()))?;
        }
        Ok(())
    }

    fn tell_answer(&mut self) -> Result<()> {
        let PuzzleView { stage, status, reply, message, trial, .. } = self.puzzle()?;
        if trial.len() > 1 {
            say(drawing::with_line(&self.host.view().board.position, &trial))?;
        }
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
