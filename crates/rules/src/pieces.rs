//! What a game is played with, and so what its sides are called.

use crate::{Player, Rules};

/// What a game is played with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pieces {
    /// Noughts and crosses, in squares.
    Marks,
    /// Black and white stones, on the crossings of a grid.
    Stones,
    /// Red and yellow discs, in an upright frame.
    Discs,
}

impl Pieces {
    /// On a longer side than this, marks are too small to be told apart at a glance.
    const MOST_MARKS: usize = 6;

    /// The pieces that suit a board.
    pub fn of(rules: Rules) -> Self {
        match rules.width().max(rules.height()) {
            _ if rules.has_gravity() => Self::Discs,
            ..=Self::MOST_MARKS => Self::Marks,
            _ => Self::Stones,
        }
    }

    /// What a side is called: `x` or `o`, `black` or `white`, `red` or `yellow`.
    pub const fn name(self, player: Player) -> &'static str {
        let names = match self {
            Self::Marks => ["x", "o"],
            Self::Stones => ["black", "white"],
            Self::Discs => ["red", "yellow"],
        };
        names[player as usize]
    }
}

impl Player {
    /// The side that `word` is [a name](Pieces::name) of, in either case.
    pub fn named(word: &str) -> Option<Self> {
        let is_named = |&player: &Self| {
            let names = [Pieces::Marks, Pieces::Stones, Pieces::Discs].map(|it| it.name(player));
            names.iter().any(|name| name.eq_ignore_ascii_case(word))
        };
        Self::ALL.into_iter().find(is_named)
    }
}
