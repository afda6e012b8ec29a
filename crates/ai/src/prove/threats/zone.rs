//! Relevance zones: where further stones could spoil a proved win.
//!
//! A *window* is k squares in a row. Its *margin* is how many of them the defender may come to take in the course of
//! the proof. Extra stones are *harmless* if none lies on a square that the attacker plays, and each of the defender's
//! open windows through one of them still needs more squares than its margin. The win then stands with them. This
//! holds where the game has [`NEEDS`], so that a defending stone can do just two things: take a square, or help to
//! fill a window. Under renju and caro it can do more, so every zone is the whole board.

use mnk_rules::variant::Properties;
use mnk_rules::{Player, Position, Rules};

use crate::board::patterns::{SQUARES, Square, SquareSet};
use crate::support::windows;

/// What zones assume of a game.
const NEEDS: Properties = Properties::LINE_WINS
    .union(Properties::EVERY_EMPTY_CELL_IS_LEGAL)
    .union(Properties::BLOCKS_ARE_DIRECT);

/// Windows are compared this many at a time, which the compiler turns into vector instructions.
const LANES: usize = 32;

/// Far more than any margin.
const CLOSED: u8 = 128;

/// A game's windows.
pub(crate) struct Windows {
    squares: Vec<SquareSet>,
    /// By square.
    through: Vec<Vec<u16>>,
    /// If not, no window is listed.
    pub(super) allow_zones: bool,
}

impl Windows {
    pub(crate) fn new(rules: Rules) -> Self {
        let allow_zones = rules.variant().has(NEEDS);
        let mut all = Self { squares: vec![], through: vec![vec![]; SQUARES], allow_zones };
        for window in windows(rules).filter(|_| allow_zones) {
            let squares: SquareSet = window.map(Square::from).collect();
            let number = all.squares.len() as u16;
            squares.iter().for_each(|square| all.through[square.index()].push(number));
            all.squares.push(squares);
        }
        all
    }

    /// The bytes of a number for each window.
    pub(super) fn bytes(&self) -> usize {
        self.squares.len().next_multiple_of(LANES)
    }

    fn through(&self, square: Square) -> impl Iterator<Item = usize> {
        self.through[square.index()].iter().map(|&window| window.into())
    }
}

/// For each window, how many squares the defender still needs.
#[derive(Clone)]
pub(crate) struct Needs<'a> {
    windows: &'a Windows,
    /// With [`CLOSED`] added while the attacker has a stone in it.
    needs: Vec<u8>,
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

#[derive(Clone)]
pub(crate) struct Zone {
    /// The squares that the attacker plays.
    squares: SquareSet,
    margins: Box<[u8]>,
}

impl Zone {
    /// The zone once the attacker has won.
    pub(crate) fn of_won_game(needs: &Needs) -> Self {
        let squares = if needs.windows.allow_zones { SquareSet::EMPTY } else { SquareSet::ALL };
        Self { squares, margins: vec![0; needs.needs.len()].into() }
    }

    /// Gives up on any extra stone being harmless.
    pub(crate) fn cover_all(&mut self) {
        self.squares = SquareSet::ALL;
    }

    /// The squares where a single stone is not harmless, and perhaps some that are taken.
    pub(crate) fn critical(&self, needs: &Needs) -> SquareSet {
        let is_tight = |(&needs, &margin): (&u8, &u8)| needs <= margin + 1;
        let chunks = needs.needs.as_chunks::<LANES>().0.iter();
        let mut critical = self.squares;
        for (chunk, (lacking, margins)) in
            chunks.zip(self.margins.as_chunks::<LANES>().0).enumerate()
        {
            if lacking.iter().zip(margins).fold(false, |any, window| any | is_tight(window)) {
                for (lane, _) in lacking.iter().zip(margins).enumerate().filter(|it| is_tight(it.1))
                {
                    critical |= needs.windows.squares[chunk * LANES + lane];
                }
            }
        }
        critical
    }

    pub(crate) fn plays(&self, square: Square) -> bool {
        self.squares.contains(square)
    }

    /// Whether the `extra` stones, which `needs` counts, are harmless beside the `missing` ones, which it does not.
    pub(super) fn admits(&self, needs: &Needs, extra: &[Square], missing: &[Square]) -> bool {
        let has_room = |window: usize| {
            let squares = &needs.windows.squares[window];
            let taken = missing.iter().filter(|&&stone| squares.contains(stone)).count();
            needs.needs[window] > self.margins[window] + taken as u8
        };
        !extra.iter().any(|&stone| self.plays(stone))
            && extra.iter().all(|&stone| needs.windows.through(stone).all(has_room))
    }

    /// Becomes the zone before the attacker's move, which needs its square and closes the windows through it.
    pub(crate) fn take_back_attack(&mut self, square: Square, needs: &Needs) {
        self.squares.set(square, true);
        needs.windows.through(square).for_each(|window| self.margins[window] = 0);
    }

    pub(crate) fn take_back_reply(&mut self, square: Square, needs: &Needs) {
        needs.windows.through(square).for_each(|window| self.margins[window] += 1);
    }

    /// Becomes the zone before a pass, which stands for a stone on any square that is not critical.
    pub(crate) fn take_back_pass(&mut self, needs: &Needs) {
        for (margin, &needs) in self.margins.iter_mut().zip(&needs.needs) {
            *margin = (*margin + 1).min((needs % CLOSED).saturating_sub(1));
        }
    }

    pub(crate) fn include(&mut self, other: &Self) {
        self.squares |= other.squares;
        self.margins
            .iter_mut()
            .zip(&other.margins)
            .for_each(|(own, &other)| *own = other.max(*own));
    }
}

#[cfg(feature = "training")]
impl Needs<'_> {
    /// Whether the attacker has `k` stones in a window through `square`.
    pub(crate) fn has_line_through(&self, square: Square, k: usize) -> bool {
        self.windows.through(square).any(|window| usize::from(self.attacking_stones[window]) == k)
    }
}

#[cfg(feature = "training")]
impl Zone {
    /// For each window, how many harmless stones it has room for. A closed one counts as having none.
    pub(crate) fn room(&self, needs: &Needs) -> impl Iterator<Item = u8> {
        let windows = needs.needs.iter().zip(&self.margins).take(needs.windows.squares.len());
        windows.map(
            |(&needs, &margin)| if needs < CLOSED { needs.saturating_sub(margin + 1) } else { 0 },
        )
    }
}
