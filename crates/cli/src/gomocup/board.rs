//! The stones as a manager describes them, by owner, and the colours and the turn that follow from that.

use anyhow::{Context, Result};
use mnk_grid::{Grid, Pos, Size};
use mnk_rules::{Player, Position, Rules};

use super::command::{Owner, Stone, coordinates};

pub(super) struct Board {
    stones: Grid<Option<Owner>>,
    /// The engine's colour. The counts of the stones tell it only at the engine's turn, so it is kept.
    engine: Player,
    to_move: Player,
}

impl Board {
    /// A board with the engine to move.
    pub(super) fn new(size: Size, stones: impl IntoIterator<Item = Stone>) -> Result<Self> {
        let mut board =
            Self { stones: Grid::new(size, None), engine: Player::X, to_move: Player::X };
        stones.into_iter().try_for_each(|stone| board.place(stone))?;
        board.give_engine_the_turn();
        Ok(board)
    }

    /// The board after `moves`, of which x made the first.
    pub(super) fn after(size: Size, moves: &[Pos], engine: Player) -> Result<Self> {
        let mut board = Self { engine, ..Self::new(size, [])? };
        for &pos in moves {
            let owner = if board.to_move == engine { Owner::Engine } else { Owner::Opponent };
            board.place((pos, owner))?;
            board.to_move = !board.to_move;
        }
        Ok(board)
    }

    pub(super) fn size(&self) -> Size {
        self.stones.size()
    }

    pub(super) fn to_move(&self) -> Player {
        self.to_move
    }

    pub(super) fn position(&self, rules: Rules, side: Player) -> Result<Position> {
        let colour = |owner| if owner == Owner::Engine { self.engine } else { !self.engine };
        Ok(Position::from_marks(rules, self.stones.map(|stone| stone.map(colour)), side)?)
    }

    /// Places a stone that the manager gives, whoever's turn it seemed to be.
    pub(super) fn add(&mut self, (pos, owner): Stone) -> Result<()> {
        self.vacancy(pos)?;
        if owner == Owner::Engine {
            self.give_engine_the_turn();
            return self.play(pos);
        }
        self.place((pos, owner)).map(|()| self.give_engine_the_turn())
    }

    /// Plays the engine's move for the side to move. If that was the opponent's side, the two change places.
    pub(super) fn play(&mut self, pos: Pos) -> Result<()> {
        if self.engine != self.to_move {
            let other =
                |owner| if owner == Owner::Engine { Owner::Opponent } else { Owner::Engine };
            (self.stones, self.engine) = (self.stones.map(|it| it.map(other)), self.to_move);
        }
        self.place((pos, Owner::Engine)).map(|()| self.to_move = !self.engine)
    }

    pub(super) fn take_back(&mut self, pos: Pos) -> Result<()> {
        self.cell(pos)?.take().with_context(|| format!("{} is empty", coordinates(pos)))?;
        self.to_move = !self.to_move;
        if self.stones.as_slice().iter().all(Option::is_none) {
            self.give_engine_the_turn();
        }
        Ok(())
    }

    /// The side to move is x unless the other has more stones.
    fn give_engine_the_turn(&mut self) {
        let count = |owner| self.stones.as_slice().iter().filter(|&&it| it == Some(owner)).count();
        let is_behind = count(Owner::Opponent) > count(Owner::Engine);
        self.engine = if is_behind { Player::O } else { Player::X };
        self.to_move = self.engine;
    }

    fn place(&mut self, (pos, owner): Stone) -> Result<()> {
        self.vacancy(pos).map(|cell| *cell = Some(owner))
    }

    fn vacancy(&mut self, pos: Pos) -> Result<&mut Option<Owner>> {
        let cell = Some(self.cell(pos)?).filter(|cell| cell.is_none());
        cell.with_context(|| format!("{} is taken", coordinates(pos)))
    }

    fn cell(&mut self, pos: Pos) -> Result<&mut Option<Owner>> {
        self.stones.get_mut(pos).with_context(|| format!("{} is off the board", coordinates(pos)))
    }
}
