//! Puzzles and the mistakes of a game, in lines.

use anyhow::Result;
use mnk_ai::Puzzle;
use mnk_rules::Position;

use super::{Plain, cell_named};
use crate::output::{drawing, print_line as say};
use crate::play::practice::{NO_MISTAKES, Puzzles};

const HELP: &str = "Type a move, or hint, board, next for another puzzle, or return for the game.";

impl Plain {
    /// Starts made-up puzzles, of this `length` if one is given.
    pub(super) fn start_puzzles(&mut self, length: &str) -> Result<()> {
        let moves = length.parse().ok().filter(|moves| (1..=Puzzle::MAX_MOVES).contains(moves));
        if moves.is_none() && !length.is_empty() {
            return Ok(say(format_args!("A puzzle takes 1 to {} moves.", Puzzle::MAX_MOVES))?);
        }
        let rules = self.controller.state().game().rules();
        say(HELP)?;
        self.pose(Puzzles::seeded(rules, moves, self.puzzle_seed))
    }

    pub(super) fn start_mistakes(&mut self) -> Result<()> {
        let review = self.reviewed();
        let session = &self.controller.state().session;
        let Some(puzzles) =
            Puzzles::of_mistakes(&session.whole_line(), &review, session.lone_human())
        else {
            return Ok(say(NO_MISTAKES)?);
        };
        say(HELP)?;
        self.pose(puzzles)
    }

    /// Takes a command while `puzzles` are being solved.
    pub(super) fn solve(&mut self, mut puzzles: Puzzles, word: &str) -> Result<()> {
        let cell = puzzles.position().and_then(|position| cell_named(position, word));
        match (word, cell, puzzles.open_attempt()) {
            ("return", ..) => {
                self.puzzle_seed = puzzles.next_seed().unwrap_or(self.puzzle_seed);
                return self.advance();
            }
            ("board", ..) => return self.pose(puzzles),
            ("next", ..) => {
                puzzles.next();
                return self.pose(puzzles);
            }
            ("hint", _, Some(attempt)) => {
                attempt
                    .reveal()
                    .into_iter()
                    .try_for_each(|cell| say(format_args!("Play {cell}.")))?;
            }
            (_, Some(cell), Some(_)) => match puzzles.answer(cell) {
                Ok(()) => self.tell_answer(&mut puzzles)?,
                Err(error) => say(format_args!("{error}."))?,
            },
            ("", ..) => {}
            _ => say(HELP)?,
        }
        self.puzzles = Some(puzzles);
        Ok(())
    }

    fn search_for(&mut self, puzzles: &mut Puzzles) {
        if let Some(job) = puzzles.job() {
            puzzles.receive(job.run(&mut self.searcher, |_| {}));
        }
    }

    /// Shows the puzzle in hand, or goes back to the game if there is none.
    fn pose(&mut self, mut puzzles: Puzzles) -> Result<()> {
        self.search_for(&mut puzzles);
        let Some(attempt) = puzzles.attempt() else {
            puzzles.ending().into_iter().try_for_each(say)?;
            return self.advance();
        };
        show(attempt.game.position(), (!attempt.is_solved).then(|| attempt.goal()))?;
        self.puzzles = Some(puzzles);
        Ok(())
    }

    fn tell_answer(&mut self, puzzles: &mut Puzzles) -> Result<()> {
        self.search_for(puzzles);
        let Some(attempt) = puzzles.attempt() else { return Ok(()) };
        let verdict = attempt.trial.as_ref().and_then(|trial| trial.verdict.as_ref());
        verdict.into_iter().try_for_each(say)?;
        match attempt.game.moves() {
            _ if attempt.is_solved => say("Solved! Type next or return.")?,
            [.., right, reply] if verdict.is_none() => {
                say(format_args!("{right} is right; the reply is {reply}."))?;
                show(attempt.game.position(), Some(attempt.goal()))?;
            }
            _ => say("Try again.")?,
        }
        Ok(())
    }
}

fn show(position: &Position, goal: Option<String>) -> Result<()> {
    say(drawing::board(position))?;
    Ok(goal.into_iter().try_for_each(|goal| say(format_args!("{} {goal}.", position.side())))?)
}
