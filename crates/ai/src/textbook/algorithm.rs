//! Which ideas are added to minimax.

use mnk_rules::{Player, Position};

/// Minimax, and the ideas that are added to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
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
        let (marks, size) = (position.marks(), position.rules().size());
        match self {
            Self::Minimax | Self::AlphaBeta => None,
            Self::Table => Some(marks.as_slice().to_vec()),
            Self::Symmetry | Self::Combined => (position.rules().variant().symmetries())
                .map(|image| size.positions().map(|pos| marks[image.apply(pos, size)]).collect())
                .min(),
        }
    }
}
