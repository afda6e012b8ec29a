use std::fmt;

use crate::{Cell, PlayError, Player, Position, Rules};

/// A starting position and the moves played from it. For moves that are taken back and replayed, see
/// [`GameTree`](crate::GameTree).
///
/// A game displays in canonical notation and parses from it.
///
/// ```
/// use mnk_rules::Game;
///
/// let mut game: Game = "Gomoku 1. H8 I9 2. J10".parse()?;
/// assert_eq!(game.undo(), Some("j10".parse()?));
/// assert_eq!(game.to_string(), "15,15,5 h8 i9");
/// # Ok::<(), mnk_rules::ParseError>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Game {
    start: Position,
    position: Position,
    moves: Vec<Cell>,
}

impl Game {
    /// A game from the empty board.
    pub fn new(rules: Rules) -> Self {
        Self::from_position(Position::new(rules))
    }

    /// A game from a set-up position. The notation shows a start that ends in a foul as the position before it and a move.
    pub fn from_position(start: Position) -> Self {
        Self { position: start.clone(), start, moves: Vec::new() }
    }

    /// The game being played.
    pub fn rules(&self) -> Rules {
        self.start.rules()
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// Whether the start is anything but the empty board with x to move.
    pub fn is_set_up(&self) -> bool {
        self.start.mark_count() > 0 || self.start.side() != Player::X
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The moves that led from the start to the position now.
    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }

    /// Marks `cell` for the side to move.
    ///
    /// # Errors
    ///
    /// If the cell is off the board or taken, or the game is over. The game is then unchanged.
    pub fn play(&mut self, cell: Cell) -> Result<(), PlayError> {
        self.position.play(cell)?;
        self.moves.push(cell);
        Ok(())
    }

    /// Makes the last move of a game that is one move `ahead` of this, without judging it again.
    pub(crate) fn catch_up(&mut self, ahead: &Self) {
        let cell = ahead.moves[self.moves.len()];
        self.position.catch_up(cell, &ahead.position);
        self.moves.push(cell);
    }

    /// Takes back the last move and returns it; `None` at the start.
    pub fn undo(&mut self) -> Option<Cell> {
        let cell = self.moves.pop()?;
        self.position.take_back(cell);
        Some(cell)
    }

    /// Takes back every move after the first `ply`.
    pub fn truncate(&mut self, ply: usize) {
        while self.moves.len() > ply {
            self.undo();
        }
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_set_up() {
            write!(f, "{}", self.start)?;
        } else {
            write!(f, "{}", self.rules())?;
        }
        self.moves().iter().try_for_each(|cell| write!(f, " {cell}"))
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Game({self})")
    }
}
