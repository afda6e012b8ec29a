//! The bitboard layout: which bit stands for which cell and which line.
//!
//! Cells are numbered up each column in turn. One spare bit tops every column, so that no shift carries a line from
//! one column into the next.

mod lines;
mod node;

use mnk_rules::variant::Properties;
use mnk_rules::{Cell, Rules};

use self::lines::{Line, Lines};
pub(crate) use self::node::{MOVER, Node, WAITER};
use crate::support::{Bits, PerCell, windows};

/// The words that hold the cells of the largest board, and its lines.
pub(crate) const MOST_WORDS: usize = (Rules::MAX * (Rules::MAX + 1)).div_ceil(64);
pub(crate) const MOST_LINE_WORDS: usize = (4 * Rules::MAX * Rules::MAX + SPARE_LINES).div_ceil(64);

/// The highest numbers in a set of lines are never a line's, so that a table can keep something else there.
pub(crate) const SPARE_LINES: usize = 16;

/// One game's geometry, with sets of cells in `W` words and sets of lines in `L`.
///
/// `Bitboard<1, 2>` and `Bitboard<2, 3>` are only for the rules of Connect Four with every shortcut, on any board that
/// fits. Those are then constants, so that the standard game pays nothing for the others.
pub(crate) struct Bitboard<const W: usize, const L: usize> {
    rules: Rules,
    properties: Properties,
    /// Whether [safe moves](Node::safe_moves) heed the other side's threats.
    pub(crate) has_forced_moves: bool,
    bottom: Bits<W>,
    cells: Bits<W>,
    upper_cells: Bits<W>,
    lines: Lines<W, L>,
    /// By cell, its column and its row.
    places: PerCell<[u8; 2], W>,
    /// By cell, what a stone there adds to the number of the heights.
    place_values: PerCell<u32, W>,
}

impl<const W: usize, const L: usize> Bitboard<W, L> {
    pub(crate) const IS_STANDARD: bool = L == W + 1;

    /// Whether the sets have room for a game. The last column can do without its spare bit.
    pub(crate) fn holds(rules: Rules) -> bool {
        rules.width() * (rules.height() + 1) <= 64 * W + 1
            && windows(rules).count() + SPARE_LINES <= 64 * L
    }

    pub(crate) fn new(rules: Rules) -> Self {
        let (height, stride) = (rules.height(), rules.height() + 1);
        let rows = |wanted: &dyn Fn(usize) -> bool| {
            (0..rules.width() * stride).filter(|cell| wanted(cell % stride)).collect()
        };
        let mut board = Self {
            rules,
            properties: rules.variant().properties(),
            has_forced_moves: rules
                .variant()
                .has(Properties::LINE_WINS | Properties::BLOCKS_ARE_DIRECT),
            bottom: rows(&|row| row == 0),
            cells: rows(&|row| row < height),
            upper_cells: rows(&|row| row < height && (height - row) % 2 == 1),
            lines: Lines::new(rules),
            places: PerCell::filled([0; 2]),
            place_values: PerCell::filled(0),
        };
        for cell in board.cells.iter() {
            board.places[cell] = [(cell / stride) as u8, (cell % stride) as u8];
            board.place_values[cell] = (stride as u32 | 1).wrapping_pow((cell / stride) as u32);
        }
        board
    }

    #[inline(always)]
    pub(crate) fn line_wins(&self) -> bool {
        Self::IS_STANDARD || self.properties.contains(Properties::LINE_WINS)
    }

    #[inline(always)]
    pub(crate) fn overline_counts(&self) -> bool {
        Self::IS_STANDARD || self.properties.contains(Properties::OVERLINE_COUNTS)
    }

    #[inline(always)]
    pub(crate) fn width(&self) -> usize {
        self.rules.width()
    }

    #[inline(always)]
    pub(crate) fn height(&self) -> usize {
        self.rules.height()
    }

    #[inline(always)]
    pub(crate) fn k(&self) -> usize {
        if Self::IS_STANDARD { 4 } else { self.rules.k() }
    }

    /// The bottom row.
    #[inline(always)]
    pub(crate) fn bottom(&self) -> Bits<W> {
        self.bottom
    }

    #[inline(always)]
    pub(crate) fn cells(&self) -> Bits<W> {
        self.cells
    }

    /// The top row and every second row below it: the even rows of Connect Four.
    #[inline(always)]
    pub(crate) fn upper_cells(&self) -> Bits<W> {
        self.upper_cells
    }

    pub(crate) fn cell(&self, number: usize) -> Cell {
        Cell::new(self.column_of(number), self.row_of(number))
            .expect("numbered cells are on the board")
    }

    #[inline(always)]
    pub(crate) fn column_of(&self, cell: usize) -> usize {
        self.places[cell][0].into()
    }

    #[inline(always)]
    pub(crate) fn row_of(&self, cell: usize) -> usize {
        self.places[cell][1].into()
    }

    /// The cells of the column that holds `cell`.
    #[inline(always)]
    pub(crate) fn column(&self, cell: usize) -> Bits<W> {
        let foot = Bits::single(cell - self.row_of(cell));
        (foot << self.height()).wrapping_sub(foot)
    }

    /// `cell` with left and right exchanged.
    pub(crate) fn mirrored(&self, cell: usize) -> usize {
        (self.width() - 1 - self.column_of(cell)) * (self.height() + 1) + self.row_of(cell)
    }

    /// One of `cells` in the highest row that has any.
    #[inline(always)]
    pub(crate) fn highest(&self, cells: Bits<W>) -> Option<usize> {
        let mut row = self.cells() - (self.cells() >> 1);
        for _ in 0..self.height() {
            if row.meets(cells) {
                return Some((row & cells).lowest());
            }
            row = row >> 1;
        }
        None
    }

    /// In each column, the cells beneath the lowest of `marks`, or all of them if it has none.
    #[inline(always)]
    pub(crate) fn beneath(&self, marks: Bits<W>) -> Bits<W> {
        let ceilings = marks | self.bottom() << self.height();
        ceilings.wrapping_sub(self.bottom()) - ceilings
    }

    /// The cells that rest on `filled` or on the floor.
    #[inline(always)]
    pub(crate) fn resting_on(&self, filled: Bits<W>) -> Bits<W> {
        ((filled << 1 | self.bottom()) - filled) & self.cells()
    }

    #[inline(always)]
    pub(crate) fn through(&self, cell: usize) -> Bits<L> {
        self.lines.through[cell]
    }

    /// The heights of the columns are the digits of a number. Its base is odd, so that every column counts in the low
    /// bits too.
    #[inline(always)]
    pub(crate) fn place_value(&self, cell: usize) -> u32 {
        self.place_values[cell]
    }

    /// How many such numbers there are.
    pub(crate) fn height_numbers(&self) -> usize {
        ((self.height() + 1) | 1).saturating_pow(self.width() as u32)
    }

    #[inline(always)]
    pub(crate) fn line(&self, number: usize) -> Line<W> {
        self.lines.list[number]
    }

    #[inline(always)]
    pub(crate) fn all_lines(&self) -> Bits<L> {
        self.lines.all
    }

    /// The lines that hold any of `cells`.
    #[inline(always)]
    pub(crate) fn touching(&self, cells: Bits<W>) -> Bits<L> {
        self.lines.touching(cells)
    }

    /// The lines that lie wholly in `cells`.
    #[inline(always)]
    pub(crate) fn lines_in(&self, cells: Bits<W>) -> Bits<L> {
        self.all_lines() - self.touching(self.cells() - cells)
    }

    /// The lines that hold two or more of `cells`.
    #[inline(always)]
    pub(crate) fn lines_with_two(&self, cells: Bits<W>) -> Bits<L> {
        self.lines.touching_twice(cells)
    }

    /// Every line that is not vertical.
    #[inline(always)]
    pub(crate) fn across_columns(&self) -> Bits<L> {
        self.lines.across_columns
    }

    /// The lines that a side's own stone on `cell` closes, since it would make them overlines that count for nothing.
    #[inline(always)]
    fn spoilt_by(&self, cell: usize) -> Bits<L> {
        if self.overline_counts() { Bits::EMPTY } else { self.lines.beside[cell] }
    }

    /// The cells of `empty` on which the owner of `own` would make a line.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn threats(&self, own: Bits<W>, empty: Bits<W>) -> Bits<W> {
        if W > 2 || self.k() != 4 || !self.overline_counts() {
            return self.threats_of_any_rule(own, empty);
        }
        let mut threats = own << 1 & own << 2 & own << 3;
        for &step in &self.steps()[..3] {
            let (before, after) = (own << step, own >> step);
            let (two_before, two_after) = (before & before << step, after & after >> step);
            threats |= two_before & (two_before << step | after);
            threats |= two_after & (two_after >> step | before);
        }
        threats & empty
    }

    #[inline(never)]
    fn threats_of_any_rule(&self, own: Bits<W>, empty: Bits<W>) -> Bits<W> {
        let along = |step| {
            // Runs of stones alone, and runs with one empty cell, grow a cell at a time.
            let (mut whole, mut gapped) = (own, empty);
            for _ in 1..self.k() {
                let rest = whole >> step;
                (whole, gapped) = (rest & own, rest & empty | gapped >> step & own);
            }
            let starts = self.unspoilt(gapped, own, step);
            (1..self.k()).fold(starts, |cells, _| cells | cells << step)
        };
        self.steps().into_iter().fold(Bits::EMPTY, |threats, step| threats | along(step)) & empty
    }

    /// From a cell to the next in a row, a falling diagonal, a rising one and a column.
    #[inline(always)]
    fn steps(&self) -> [usize; 4] {
        [self.height() + 1, self.height(), self.height() + 2, 1]
    }

    /// Those of the lines whose lowest cells are `starts` that a stone of `own` does not make an overline that counts for nothing.
    #[inline(always)]
    fn unspoilt(&self, starts: Bits<W>, own: Bits<W>, step: usize) -> Bits<W> {
        if self.overline_counts() {
            return starts;
        }
        starts - (own << step) - (0..self.k()).fold(own, |beyond, _| beyond >> step)
    }
}
