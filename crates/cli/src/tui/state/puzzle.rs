//! A run of puzzles on one board.

use mnk_ai::Puzzle;
use mnk_rules::{Cell, Game, Position, Rules};

use super::cursor::{Choice, Cursor};
use super::effect::Effect;
use crate::play::job::Job;
use crate::play::puzzles::DEFAULT_MOVES;
use crate::tui::command::Command;

#[derive(Clone, Debug)]
pub(in crate::tui) struct Attempt {
    pub(in crate::tui) puzzle: Puzzle,
    pub(in crate::tui) game: Game,
    /// The right move, once the player has asked for it.
    pub(in crate::tui) revealed: Option<Cell>,
    /// Whether there has been no wrong move and no help.
    pub(in crate::tui) clean: bool,
}

impl Attempt {
    pub(in crate::tui) fn is_solved(&self) -> bool {
        self.game.position().outcome().is_some()
    }

    pub(in crate::tui) fn moves_left(&self) -> usize {
        self.puzzle.moves() as usize - self.game.moves().len() / 2
    }

    /// Plays `cell` and the defence to it, if it is right.
    fn answer(&mut self, cell: Cell) -> Result<(), String> {
        self.game.position().after(cell).map_err(|error| format!("{error}."))?;
        if !self.puzzle.continuations(self.game.moves()).any(|right| right == cell) {
            self.clean = false;
            return Err(format!("{cell} does not win in {}. Try again.", self.moves_left()));
        }
        self.revealed = None;
        self.game.play(cell).expect("a solution is legal");
        if let Some(defence) = self.next_move() {
            self.game.play(defence).expect("a solution is legal");
        }
        Ok(())
    }

    fn next_move(&self) -> Option<Cell> {
        self.puzzle.continuations(self.game.moves()).next()
    }
}

#[derive(Clone, Debug)]
pub(in crate::tui) enum Search {
    Running,
    Failed(String),
    Posed(Box<Attempt>),
}

#[derive(Clone, Debug)]
pub(in crate::tui) struct Puzzles {
    pub(in crate::tui) rules: Rules,
    pub(in crate::tui) seed: u64,
    pub(in crate::tui) search: Search,
    pub(in crate::tui) cursor: Cursor,
    /// Puzzles solved at the first try.
    pub(in crate::tui) solved: usize,
    moves: Option<u32>,
}

impl Puzzles {
    pub(super) fn new(rules: Rules, moves: Option<u32>, seed: u64) -> Self {
        Self { rules, seed, search: Search::Running, cursor: Cursor::new(rules), solved: 0, moves }
    }

    pub(super) fn position(&self) -> Option<&Position> {
        match &self.search {
            Search::Posed(attempt) => Some(attempt.game.position()),
            Search::Running | Search::Failed(_) => None,
        }
    }

    pub(super) fn job(&self) -> Option<Job> {
        let Self { rules, moves, seed, .. } = *self;
        matches!(self.search, Search::Running).then_some(Job::Puzzle { rules, moves, seed })
    }

    pub(super) fn receive(&mut self, found: Result<Puzzle, String>) {
        self.search = match found {
            Ok(puzzle) => {
                self.moves = Some(puzzle.moves());
                let game = Game::from_position(puzzle.position().clone());
                Search::Posed(Box::new(Attempt { puzzle, game, revealed: None, clean: true }))
            }
            Err(reason) => Search::Failed(reason),
        };
    }

    pub(super) fn update(&mut self, command: Command) -> Option<Effect> {
        let moves = self.moves.unwrap_or(DEFAULT_MOVES);
        let position = self.position().cloned().unwrap_or_else(|| Position::new(self.rules));
        let open = match &mut self.search {
            Search::Posed(attempt) if !attempt.is_solved() => Some(attempt),
            _ => None,
        };
        match (self.cursor.update(command, &position), command, open) {
            (Choice::Chosen(cell), _, Some(attempt)) => {
                if let Err(reason) = attempt.answer(cell) {
                    return Some(Effect::Notice(reason));
                }
                self.solved += usize::from(attempt.is_solved() && attempt.clean);
            }
            (Choice::Refused(reason), ..) => return Some(Effect::Notice(reason)),
            (Choice::Other, Command::Hint, Some(attempt)) => {
                attempt.clean = false;
                attempt.revealed = attempt.next_move();
                self.cursor.place(attempt.revealed?);
            }
            (Choice::Chosen(_), Command::Confirm, None) | (Choice::Other, Command::Puzzles, _) => {
                self.seed = self.seed.wrapping_add(1);
                self.search = Search::Running;
            }
            (Choice::Other, Command::Plus, _) => self.set_moves(moves + 1),
            (Choice::Other, Command::Minus, _) => self.set_moves(moves - 1),
            (Choice::Other, Command::Back, _) => return Some(Effect::Leave),
            _ => {}
        }
        None
    }

    fn set_moves(&mut self, moves: u32) {
        if (1..=Puzzle::MAX_MOVES).contains(&moves) {
            self.moves = Some(moves);
            self.search = Search::Running;
        }
    }
}
