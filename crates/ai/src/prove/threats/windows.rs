//! A game's windows and symmetries, and how many squares the defender still needs in each window.

use mnk_rules::{Player, Position, Rules};

use crate::board::patterns::{SQUARES, Square, SquareSet};
use crate::certificate::SymmetryNumber;
use crate::support::windows;

/// Windows are compared this many at a time, which the compiler turns into vector instructions.
pub(super) const LANES: usize = 32;

/// Far more than any margin.
pub(super) const CLOSED: u8 = 128;

/// A *window* is k squares in a row.
pub(crate) struct Windows {
    pub(super) squares: Vec<SquareSet>,
    /// By square.
    through: Vec<Vec<u16>>,
    /// The identity comes first.
    pub(crate) mirrors: Vec<Mirror>,
}

/// Where a symmetry of the board takes each square and each window.
pub(crate) struct Mirror {
    pub(crate) number: SymmetryNumber,
    squares: [Square; SQUARES],
    pub(super) windows: Vec<u16>,
    /// For each mirror, the place of the one that is this one followed by the inverse of that.
    pub(crate) relative_to: Vec<usize>,
}

impl Mirror {
    #[inline]
    pub(crate) fn square(&self, square: Square) -> Square {
        self.squares[square.index()]
    }

    pub(crate) fn set(&self, squares: &SquareSet) -> SquareSet {
        match *squares == SquareSet::ALL {
            true => SquareSet::ALL,
            false => squares.iter().map(|square| self.square(square)).collect(),
        }
    }
}

impl Windows {
    pub(crate) fn new(rules: Rules) -> Self {
        let mut all = Self { squares: vec![], through: vec![vec![]; SQUARES], mirrors: vec![] };
        for window in windows(rules) {
            let squares: SquareSet = window.map(Square::from).collect();
            let number = all.squares.len() as u16;
            squares.iter().for_each(|square| all.through[square.index()].push(number));
            all.squares.push(squares);
        }
        let board = || rules.cells().map(Square::from);
        for symmetry in rules.variant().symmetries() {
            let squares = Square::images(symmetry, rules);
            let number = SymmetryNumber::new(symmetry, rules);
            let mut mirror = Mirror { number, squares, windows: vec![], relative_to: vec![] };
            mirror.windows = all.squares.iter().map(|it| all.number(&mirror.set(it))).collect();
            all.mirrors.push(mirror);
        }
        for own in 0..all.mirrors.len() {
            let relative = |other: &Mirror| {
                let agrees = |it: &Mirror| {
                    board().all(|at| other.square(it.square(at)) == all.mirrors[own].square(at))
                };
                all.mirrors.iter().position(agrees).expect("the symmetries are a group")
            };
            all.mirrors[own].relative_to = all.mirrors.iter().map(relative).collect();
        }
        all
    }

    /// The mirror that undoes the one at `place`.
    pub(crate) fn inverse(&self, place: usize) -> &Mirror {
        &self.mirrors[self.mirrors[0].relative_to[place]]
    }

    /// The bytes of a number for each window.
    pub(super) fn bytes(&self) -> usize {
        self.squares.len().next_multiple_of(LANES)
    }

    pub(super) fn through(&self, square: Square) -> impl Iterator<Item = usize> {
        self.through[square.index()].iter().map(|&window| window.into())
    }

    fn number(&self, squares: &SquareSet) -> u16 {
        let found = self.through(squares.lowest()).find(|&it| self.squares[it] == *squares);
        found.expect("the image of a window is one") as u16
    }
}

/// For each window, how many squares the defender still needs. Its own stones never close one, whatever the rule says
/// of overlines, so that a zone does not depend on them.
#[derive(Clone)]
pub(crate) struct Needs<'a> {
    pub(crate) windows: &'a Windows,
    /// With [`CLOSED`] added while the attacker has a stone in it.
    pub(super) needs: Vec<u8>,
    attacking_stones: Vec<u8>,
}

impl<'a> Needs<'a> {
    pub(crate) fn new(windows: &'a Windows, position: &Position, attacker: Player) -> Self {
        let mut needs = vec![position.rules().k() as u8; windows.squares.len()];
        needs.resize(windows.bytes(), CLOSED);
        let mut needs = Self { windows, needs, attacking_stones: vec![0; windows.bytes()] };
        for cell in position.rules().cells() {
            position.get(cell).inspect(|&owner| needs.change(cell.into(), owner == attacker, 1));
        }
        needs
    }

    /// Whether the defender has filled a window, and so made an overline or an enclosed line.
    #[cfg(feature = "training")]
    pub(crate) fn has_full_window(&self) -> bool {
        self.needs.contains(&0)
    }

    /// Adds a stone if `by` is 1, and takes it away if it is -1.
    pub(crate) fn change(&mut self, square: Square, is_attackers: bool, by: i8) {
        for window in self.windows.through(square) {
            let (needs, stones) = (&mut self.needs[window], &mut self.attacking_stones[window]);
            if is_attackers {
                *stones = stones.wrapping_add_signed(by);
                *needs = (*needs % CLOSED) | if *stones > 0 { CLOSED } else { 0 };
            } else {
                *needs = needs.wrapping_add_signed(-by);
            }
        }
    }
}
