//! What was played in a position.
//!
//! It needs no index. A game reaches the position if each of its first stones is one of the position's under one and
//! the same symmetry, and most games fail that within a few moves.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Database, Line};
use crate::{Cell, Outcome, Player, Position, Rules};

/// Some games, by their results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Tally {
    /// All of them, with those that have no result.
    pub games: usize,
    /// Those that x won.
    pub x: usize,
    /// Those that were drawn.
    pub draws: usize,
    /// Those that o won.
    pub o: usize,
}

impl Tally {
    fn add(&mut self, result: Option<Outcome>) {
        self.games += 1;
        match result {
            Some(Outcome::Win(Player::X)) => self.x += 1,
            Some(Outcome::Win(Player::O)) => self.o += 1,
            Some(Outcome::Draw) => self.draws += 1,
            None => {}
        }
    }
}

/// A move, and the games in which it was played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Continuation {
    /// The move. Of several that mirror each other it is the highest, and then the furthest to the right.
    pub cell: Cell,
    /// The games.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub tally: Tally,
}

impl Database {
    /// What the `games` with these indices played in `position`, whatever their order of moves and their orientation.
    /// The most frequent move comes first.
    pub fn continuations(&self, position: &Position, games: &[usize]) -> Vec<Continuation> {
        let (images, mut tallies) = (Images::of(position), BTreeMap::<Cell, Tally>::new());
        for line in games.iter().filter_map(|&index| self.lines.get(index)) {
            if let Some(cell) = images.continuation(line, &self.moves[line.moves.clone()]) {
                tallies.entry(cell).or_default().add(line.result);
            }
        }
        let mut moves =
            Vec::from_iter(tallies.into_iter().map(|(cell, tally)| Continuation { cell, tally }));
        moves.sort_by_key(|it| Reverse(it.tally.games));
        moves
    }
}

/// A position under each symmetry of its game. A set of symmetries has one bit for each.
struct Images<'a> {
    position: &'a Position,
    stones: usize,
    /// For each cell of a game, where each symmetry takes it.
    cells: Vec<Vec<Cell>>,
    /// For each cell of a game and each side, the symmetries that take it to a stone of that side.
    matches: Vec<[u8; 2]>,
}

fn index(cell: Cell) -> usize {
    cell.row() * Rules::MAX + cell.column()
}

impl<'a> Images<'a> {
    fn of(position: &'a Position) -> Self {
        let (rules, area) = (position.rules(), Rules::MAX * Rules::MAX);
        let (mut cells, mut matches) = (vec![vec![]; area], vec![[0; 2]; area]);
        for cell in rules.cells() {
            let images = rules.variant().symmetries().filter_map(|it| rules.transform(cell, it));
            for (bit, image) in images.enumerate() {
                cells[index(cell)].push(image);
                position
                    .get(image)
                    .into_iter()
                    .for_each(|it| matches[index(cell)][it as usize] |= 1 << bit);
            }
        }
        Self { position, stones: position.mark_count(), cells, matches }
    }

    /// The move with which a game went on from the position, if it got there.
    fn continuation(&self, line: &Line, moves: &[Cell]) -> Option<Cell> {
        (line.rules == self.position.rules()).then_some(())?;
        let (mut side, mut fitting, mut ply) = (Player::X, u8::MAX, self.stones);
        if let Some(start) = &line.start {
            for (cell, owner) in line.rules.cells().filter_map(|it| Some((it, start.get(it)?))) {
                (fitting, ply) =
                    (fitting & self.matches[index(cell)][owner as usize], ply.checked_sub(1)?);
            }
            side = start.side();
        }
        let &next = moves.get(ply)?;
        for &cell in &moves[..ply] {
            (fitting, side) = (fitting & self.matches[index(cell)][side as usize], !side);
            if fitting == 0 {
                return None;
            }
        }
        let images =
            self.cells[index(next)].iter().enumerate().filter(|(bit, _)| fitting >> bit & 1 == 1);
        images
            .map(|(_, &cell)| cell)
            .max_by_key(|&cell| index(cell))
            .filter(|_| side == self.position.side())
    }
}
