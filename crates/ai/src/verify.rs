//! Plays the AI against every line of play, and checks each of its moves.

use std::collections::HashMap;

use mnk_rules::{Cell, Game, Player, Position};

use crate::ai::Ai;
use crate::answer::{Unfinished, Value};
use crate::support::{Limits, memory};

/// With more empty cells the opponent has billions of lines, whatever the AI plays.
const MOST_EMPTY_CELLS: usize = 25;

/// What remembering one position costs, beyond a byte for each cell.
const BYTES_A_POSITION: usize = 320;

/// How the AI did against every line of play, on both sides.
#[derive(Clone, Debug, Default)]
pub struct Verification {
    games: u128,
    mistakes: u64,
    first_mistake: Option<Game>,
}

impl Verification {
    /// The games played to their end.
    pub fn games(&self) -> u128 {
        self.games
    }

    /// The different positions in which the AI's move gave up the value.
    pub fn mistakes(&self) -> u64 {
        self.mistakes
    }

    /// A game whose last move is such a mistake.
    pub fn first_mistake(&self) -> Option<&Game> {
        self.first_mistake.as_ref()
    }
}

struct Walk<'a> {
    player: &'a mut Ai,
    /// The referee has a table of its own, and all the time it needs.
    referee: Ai,
    limits: &'a Limits,
    side: Player,
    /// The games that follow each position seen.
    seen: HashMap<Position, u128>,
    capacity: usize,
    report: Verification,
}

impl Ai {
    /// Plays [`best`](Self::best) against every line from `start`, as x and as o, with `limits` for each move.
    ///
    /// # Errors
    ///
    /// If there are more than 25 empty cells or too many lines for the memory, or if `limits` is cancelled.
    pub fn verify(
        &mut self,
        start: &Position,
        limits: &Limits,
    ) -> Result<Verification, Unfinished> {
        if start.empty_count() > MOST_EMPTY_CELLS {
            return Err(Unfinished::TooManyCells);
        }
        // The walk and its referee get half of the memory.
        let (whole, half) = (self.memory, memory::available(self.memory) / 2);
        (self.memory, self.driver) = (half, None);
        let referee = Ai::new().with_threads(1).with_memory(half / 8);
        let capacity = half / 4 * 3 / (BYTES_A_POSITION + start.rules().size().area());
        let (seen, report) = (HashMap::new(), Verification::default());
        let mut walk =
            Walk { player: self, referee, limits, side: Player::X, seen, capacity, report };
        let walked = Player::ALL.into_iter().try_for_each(|side| {
            (walk.side, walk.seen) = (side, HashMap::new());
            walk.report.games += walk.games_from(&mut Game::from_position(start.clone()))?;
            Ok(())
        });
        let report = walked.map(|()| walk.report);
        (self.memory, self.driver) = (whole, None);
        report
    }
}

impl Walk<'_> {
    fn games_from(&mut self, game: &mut Game) -> Result<u128, Unfinished> {
        let position = game.position().clone();
        if position.outcome().is_some() {
            return Ok(1);
        }
        if let Some(&games) = self.seen.get(&position) {
            return Ok(games);
        }
        if self.seen.len() >= self.capacity {
            return Err(Unfinished::TooLarge);
        }
        let is_players_turn = position.side() == self.side;
        let moves: Vec<Cell> = if is_players_turn {
            self.player.best(&position, self.limits).best().into_iter().collect()
        } else {
            position.legal_moves().collect()
        };
        let mut games = 0;
        for cell in moves {
            game.play(cell).expect("the move is legal");
            if is_players_turn && !self.value(game.position())? < self.value(&position)? {
                self.report.mistakes += 1;
                self.report.first_mistake.get_or_insert_with(|| game.clone());
            }
            games += self.games_from(game)?;
            game.undo();
        }
        self.seen.insert(position, games);
        Ok(games)
    }

    fn value(&mut self, position: &Position) -> Result<Value, Unfinished> {
        let limits = Limits { cancel: self.limits.cancel.clone(), ..Limits::none() };
        let value = self.referee.solve(position, &limits).value();
        value.filter(|_| !limits.is_cancelled()).ok_or(Unfinished::Interrupted)
    }
}
