//! Minimax, with alpha-beta pruning and a transposition table if they are asked for.
//!
//! Moves are tried in reading order, and nothing is known of the game but its rules.

use foldhash::HashMap;
use mnk_rules::{Cell, Player, Position};

use super::bounds::{Bounds, Window};
use crate::answer::{Unfinished, Value};
use crate::support::least_marks;

/// The value of `position`.
pub(super) fn search(
    algorithm: Algorithm,
    position: &Position,
    observer: &mut impl Observer,
) -> Result<Bounds, Unfinished> {
    Search { algorithm, table: HashMap::default(), observer }.look_up(position, Window::WHOLE)
}

struct Search<'a, O> {
    algorithm: Algorithm,
    table: HashMap<Key, Entry>,
    observer: &'a mut O,
}

impl<O: Observer> Search<'_, O> {
    fn minimax(&mut self, position: &Position, mut window: Window) -> Result<Bounds, Unfinished> {
        self.observer.visit(position)?;
        if let Some(outcome) = position.outcome() {
            return Ok(Bounds::of(outcome));
        }
        if let Some(value) = self.observer.horizon(position) {
            return Ok(value);
        }
        let mover = position.side();
        let mut best = Bounds::exactly(Value::Loss, mover);
        for cell in position.legal_moves() {
            if window.is_closed() {
                self.observer.cut_off(cell);
                return Ok(best.better(Bounds::UNKNOWN, mover));
            }
            let next = position.after(cell).expect("the move is legal");
            self.observer.descend(cell, &next, window);
            let value = self.look_up(&next, window)?;
            self.observer.back_up(value);
            best = best.better(value, mover);
            if self.algorithm.prunes() {
                window = window.narrowed(value, mover);
            }
        }
        Ok(best)
    }

    /// Searches `position`, unless the table has its answer.
    fn look_up(&mut self, position: &Position, window: Window) -> Result<Bounds, Unfinished> {
        let Some(key) = self.algorithm.key(position) else { return self.minimax(position, window) };
        if let Some(entry) = self.table.get(&key)
            && window.is_answered_by(entry.value, entry.window)
        {
            self.observer.repeat(entry.node);
            return Ok(entry.value);
        }
        let node = self.observer.node();
        let value = self.minimax(position, window)?;
        self.table.insert(key, Entry { value, window, node });
        Ok(value)
    }
}

/// What the search of one position found.
pub(super) struct Entry {
    value: Bounds,
    window: Window,
    node: usize,
}

/// Counts or records a search, and may stop it.
pub(super) trait Observer {
    /// A position is searched, and not taken from the table.
    fn visit(&mut self, position: &Position) -> Result<(), Unfinished>;

    /// The value of a position at which the search is to stop short of the game's end.
    fn horizon(&mut self, _position: &Position) -> Option<Bounds> {
        None
    }

    /// A move is tried.
    fn descend(&mut self, _cell: Cell, _position: &Position, _window: Window) {}

    /// The move that was tried has its value.
    fn back_up(&mut self, _value: Bounds) {}

    /// This move and those after it are never tried.
    fn cut_off(&mut self, _cell: Cell) {}

    /// The number by which `repeat` is to name the current node.
    fn node(&self) -> usize {
        0
    }

    /// The current node takes its value from an earlier one.
    fn repeat(&mut self, _node: usize) {}
}

/// Minimax, and the ideas that are added to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Algorithm {
    /// Every line of play.
    Minimax,
    /// Minimax with cut-offs.
    AlphaBeta,
    /// Minimax with a transposition table.
    Table,
    /// The same, with one entry for a position and its mirror images.
    Symmetry,
    /// Cut-offs, the table and symmetry.
    Combined,
}

/// A board's marks, in reading order. They tell whose turn it is, since all descend from one root.
pub(super) type Key = Vec<Option<Player>>;

impl Algorithm {
    /// In the order in which they are taught.
    pub const ALL: [Self; 5] =
        [Self::Minimax, Self::AlphaBeta, Self::Table, Self::Symmetry, Self::Combined];

    /// Its name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Minimax => "minimax",
            Self::AlphaBeta => "alpha-beta",
            Self::Table => "table",
            Self::Symmetry => "symmetry",
            Self::Combined => "combined",
        }
    }

    /// Whether it keeps alpha and beta, and cuts off when they meet.
    pub const fn prunes(self) -> bool {
        matches!(self, Self::AlphaBeta | Self::Combined)
    }

    /// What the table knows `position` by, if there is a table.
    pub(super) fn key(self, position: &Position) -> Option<Key> {
        match self {
            Self::Minimax | Self::AlphaBeta => None,
            Self::Table => Some(position.marks().as_slice().to_vec()),
            Self::Symmetry | Self::Combined => Some(least_marks(position)),
        }
    }
}
