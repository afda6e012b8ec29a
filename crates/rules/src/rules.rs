use std::fmt;

use mnk_grid::{Pos, Size};

use crate::Cell;

/// The word for gravity in the notation and in files.
pub(crate) const GRAVITY: &str = "gravity";

/// What a line of marks does to the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// k or more in a row wins.
    #[default]
    Freestyle,
    /// Exactly k in a row wins; a longer run is legal and does nothing.
    Exact,
    /// k or more in a row loses.
    Misere,
    /// x wins with exactly k in a row, and o with k or more. Any other move of x that is a
    /// [`Foul`](crate::Foul) is forbidden, and loses if it is played. The game is drawn when x has no
    /// other move.
    Renju,
    /// Exactly k in a row wins, unless the other side's stones touch both ends.
    Caro,
    /// As [`Caro`](Self::Caro), but more than k in a row always wins.
    FreeCaro,
}

impl Rule {
    /// Every rule, freestyle first.
    pub const ALL: &[Self] =
        &[Self::Freestyle, Self::Exact, Self::Misere, Self::Renju, Self::Caro, Self::FreeCaro];

    /// `freestyle`, `exact`, `misere`, `renju`, `caro` or `freecaro`, which is also how the rule displays.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Freestyle => "freestyle",
            Self::Exact => "exact",
            Self::Misere => "misere",
            Self::Renju => "renju",
            Self::Caro => "caro",
            Self::FreeCaro => "freecaro",
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Which game is played: the board, the length of a line, the [`Rule`], and whether stones fall.
///
/// ```
/// use mnk_rules::{Rule, Rules};
///
/// let standard = Rules::new(15, 15, 5)?.with_rule(Rule::Exact)?;
/// assert_eq!(standard.to_string(), "15,15,5+exact");
/// assert_eq!("gomoku+exact".parse(), Ok(standard));
/// assert!(Rules::CONNECT_FOUR.with_rule(Rule::Renju).is_err());
/// # Ok::<(), mnk_rules::RulesError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rules {
    width: u8,
    height: u8,
    k: u8,
    rule: Rule,
    gravity: bool,
}

impl Rules {
    /// The greatest width, height and k: one column for each letter.
    pub const MAX: usize = 26;
    /// `3,3,3`, the default.
    pub const TIC_TAC_TOE: Self =
        Self { width: 3, height: 3, k: 3, rule: Rule::Freestyle, gravity: false };
    /// `15,15,5`.
    pub const GOMOKU: Self = Self { width: 15, height: 15, k: 5, ..Self::TIC_TAC_TOE };
    /// `15,15,5+renju`.
    pub const RENJU: Self = Self { rule: Rule::Renju, ..Self::GOMOKU };
    /// `15,15,5+caro`.
    pub const CARO: Self = Self { rule: Rule::Caro, ..Self::GOMOKU };
    /// `7,6,4+gravity`.
    pub const CONNECT_FOUR: Self =
        Self { width: 7, height: 6, k: 4, gravity: true, ..Self::TIC_TAC_TOE };

    /// Freestyle `k` in a row on a `width` x `height` board. A `k` that fits nowhere is allowed.
    ///
    /// # Errors
    ///
    /// If any of the three is 0 or above [`MAX`](Self::MAX).
    pub fn new(width: usize, height: usize, k: usize) -> Result<Self, RulesError> {
        let check = |value: usize, error| match value {
            1..=Self::MAX => Ok(value as u8),
            _ => Err(error),
        };
        Ok(Self {
            width: check(width, RulesError::Width)?,
            height: check(height, RulesError::Height)?,
            k: check(k, RulesError::K)?,
            ..Self::TIC_TAC_TOE
        })
    }

    /// The same game under another rule.
    ///
    /// # Errors
    ///
    /// If stones fall, and `rule` is renju or a caro, which have no gravity.
    pub const fn with_rule(self, rule: Rule) -> Result<Self, RulesError> {
        Self { rule, ..self }.with_gravity(self.gravity)
    }

    /// The same game with or without gravity, under which a stone may rest only on the bottom row
    /// or on another stone.
    ///
    /// # Errors
    ///
    /// If gravity is asked of renju or a caro, which have none.
    pub const fn with_gravity(self, gravity: bool) -> Result<Self, RulesError> {
        if gravity && !self.rule.allows_gravity() {
            return Err(RulesError::NoGravity(self.rule));
        }
        Ok(Self { gravity, ..self })
    }

    /// Whether stones fall to the lowest empty cell of their column.
    pub const fn has_gravity(self) -> bool {
        self.gravity
    }

    /// The number of columns.
    pub const fn width(self) -> usize {
        self.width as usize
    }

    /// The number of rows.
    pub const fn height(self) -> usize {
        self.height as usize
    }

    /// How many marks make a line.
    pub const fn k(self) -> usize {
        self.k as usize
    }

    /// What a line does.
    pub const fn rule(self) -> Rule {
        self.rule
    }

    /// The shape of the board.
    pub const fn size(self) -> Size {
        Size::new(self.width(), self.height())
    }

    /// Whether `cell` is on the board.
    pub const fn contains(self, cell: Cell) -> bool {
        cell.column() < self.width() && cell.row() < self.height()
    }

    /// Every cell, in reading order from the top left.
    pub fn cells(self) -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator + Clone {
        self.size().positions().map(move |pos| self.cell(pos).expect("the position is inside"))
    }

    /// Where `cell` is in a grid of marks, whose rows count from the top; `None` off the board.
    #[inline]
    pub fn pos(self, cell: Cell) -> Option<Pos> {
        self.contains(cell).then(|| Pos::new(self.height() - 1 - cell.row(), cell.column()))
    }

    /// The name of the cell at `pos`; `None` off the board.
    #[inline]
    pub fn cell(self, pos: Pos) -> Option<Cell> {
        self.size().contains(pos).then(|| Cell::new(pos.col, self.height() - 1 - pos.row))?
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::TIC_TAC_TOE
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { width, height, k, rule, gravity } = self;
        let gravity = if *gravity { format!("+{GRAVITY}") } else { String::new() };
        f.pad(&match rule {
            Rule::Freestyle => format!("{width},{height},{k}{gravity}"),
            _ => format!("{width},{height},{k}{gravity}+{rule}"),
        })
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Why there are no such [`Rules`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// The width is out of range.
    #[error("the width must be from 1 to {}", Rules::MAX)]
    Width,
    /// The height is out of range.
    #[error("the height must be from 1 to {}", Rules::MAX)]
    Height,
    /// The length of a line is out of range.
    #[error("k must be from 1 to {}", Rules::MAX)]
    K,
    /// The rule is not played with gravity.
    #[error("{0} has no gravity")]
    NoGravity(Rule),
}
