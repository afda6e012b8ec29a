//! Puzzles and the mistakes of a game, in lines.

use anyhow::Result;
use mnk_play::Action;
use mnk_play::keys::cell_named;
use mnk_play::pictures::drawing;
use mnk_play::view::{PuzzleStage, PuzzleView, Scene, View};
use mnk_rules::Pieces;

use super::game::{draw, side_with_sign, tell_fouls};
use super::{Plain, say};

const HELP: &str = "Type a move, or hint, solution, explore, board, next for another puzzle, or return for the game.";

impl Plain {
    pub(super) fn begin_puzzles(&mut self) -> Result<()> {
        say(HELP)?;
        self.pose()
    }

    fn return_to_game(&mut self) -> Result<()> {
        self.host.leave_studies();
        self.advance()
    }

    /// Takes a command while a puzzle is on show.
    pub(super) fn solve(&mut self, view: &View, puzzle: &PuzzleView, word: &str) -> Result<()> {
        let is_open = puzzle.stage == PuzzleStage::Open;
        match (word, cell_named(&view.board.position, word)) {
            ("", _) => {}
            ("return", _) => self.return_to_game()?,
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
            ("explore", _) => self.study(&[Action::Explore])?,
            (_, Some(cell)) if is_open => {
                self.host.act(Action::Play(cell))?;
                self.tell_answer()?;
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
        let Some(solver) = puzzle.solver else {
            return say(puzzle.message).and_then(|()| self.return_to_game());
        };
        let board = self.host.view().board;
        if !puzzle.teaching.is_empty() && puzzle.reply.is_empty() {
            say(format!("{}. {}", puzzle.about[0], puzzle.teaching))?;
        }
        draw(&board)?;
        tell_fouls(&board.position)?;
        let (rules, task) = (board.position.rules(), puzzle.status);
        match Pieces::of(rules) {
            _ if puzzle.stage != PuzzleStage::Open => Ok(()),
            Pieces::Marks => say(format!("{task}.")),
            _ => say(format!("{task}. You are {}.", side_with_sign(rules, solver))),
        }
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
