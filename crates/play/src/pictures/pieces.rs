//! What a game is played with, on the screen and in pictures.

use mnk_rules::Rules;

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
}
