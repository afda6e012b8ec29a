//! The 26 openings of renju.

use std::fmt;
use std::sync::LazyLock;

use crate::{Cell, Game, Rules};

const PER_KIND: usize = 13;

/// The third move and the name: after h8 h9 for the direct openings, and then after h8 i9 for the indirect.
#[rustfmt::skip]
const TABLE: [(&str, &str); 2 * PER_KIND] = [
    ("h10", "Kansei"), ("i10", "Keigetsu"), ("j10", "Sosei"), ("i9", "Kagetsu"), ("j9", "Zangetsu"),
    ("i8", "Ugetsu"), ("j8", "Kinsei"), ("h7", "Shogetsu"), ("i7", "Kyugetsu"), ("j7", "Shingetsu"),
    ("h6", "Zuisei"), ("i6", "Sangetsu"), ("j6", "Yusei"),
    ("j10", "Chosei"), ("j9", "Kyogetsu"), ("j8", "Kosei"), ("j7", "Suigetsu"), ("j6", "Ryusei"),
    ("i8", "Ungetsu"), ("i7", "Hogetsu"), ("i6", "Rangetsu"), ("h7", "Gingetsu"), ("h6", "Myojo"),
    ("g7", "Shagetsu"), ("g6", "Meigetsu"), ("f6", "Suisei"),
];

static MOVES: LazyLock<Vec<[Cell; 3]>> =
    LazyLock::new(|| NamedOpening::all().map(NamedOpening::moves).collect());

/// One of the 26 ways in which renju opens: h8, a move that touches it, and one in the central 5x5. It displays as
/// `D4 Kagetsu`.
///
/// ```
/// use mnk_rules::NamedOpening;
///
/// let opening = NamedOpening::of(&"renju h8 g8 g7 a1".parse()?).unwrap();
/// assert_eq!((opening.code().as_str(), opening.name()), ("D4", "Kagetsu"));
/// # Ok::<(), mnk_rules::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NamedOpening(u8);

impl NamedOpening {
    /// D1 to D13, and then I1 to I13.
    pub fn all() -> impl ExactSizeIterator<Item = Self> {
        (0..TABLE.len() as u8).map(Self)
    }

    /// The one that a game of renju starts with, in any orientation.
    pub fn of(game: &Game) -> Option<Self> {
        let (rules, first) = (game.rules(), game.moves().first_chunk::<3>()?);
        (rules == Rules::RENJU && !game.is_set_up()).then_some(())?;
        rules.variant().symmetries().find_map(|symmetry| {
            let image = first.map(|cell| rules.transform(cell, symmetry).unwrap_or(cell));
            MOVES.iter().position(|&moves| moves == image).map(|index| Self(index as u8))
        })
    }

    fn is_direct(self) -> bool {
        usize::from(self.0) < PER_KIND
    }

    /// `D1` to `D13` where the second stone is beside the first, and `I1` to `I13` where it is on a diagonal.
    pub fn code(self) -> String {
        format!(
            "{}{}",
            if self.is_direct() { 'D' } else { 'I' },
            usize::from(self.0) % PER_KIND + 1
        )
    }

    /// Its Japanese name, such as `Kagetsu`.
    pub fn name(self) -> &'static str {
        TABLE[usize::from(self.0)].1
    }

    /// Its three moves, in the orientation of the books.
    pub fn moves(self) -> [Cell; 3] {
        let names =
            ["h8", if self.is_direct() { "h9" } else { "i9" }, TABLE[usize::from(self.0)].0];
        names.map(|name| name.parse().expect("the table holds cells"))
    }
}

impl fmt::Display for NamedOpening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.code(), self.name())
    }
}
