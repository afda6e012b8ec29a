//! The bitboard layout: which bit stands for which cell and which line.
//!
//! Cells are numbered up each column in turn. One spare bit tops every column, so that no shift carries a line from
//! one column into the next. A *line* is k cells in a row, and is numbered by its direction and its lowest cell.

mod node;

use std::array;

use mnk_rules::variant::Properties;
use mnk_rules::{Cell, Rules};

pub(crate) use self::node::{MOVER, Node, WAITER};
use crate::support::{Bits, PerCell};

/// The words that hold the largest board, with a spare bit for each column.
pub(crate) const MOST_WORDS: usize = (Rules::MAX * (Rules::MAX + 1)).div_ceil(64);

/// Rows, falling diagonals, rising diagonals and columns.
const DIRECTIONS: usize = 4;
const VERTICAL: usize = 3;

/// The bottom row of 7x6.
const STANDARD_BOTTOM: u64 = 0x0408_1020_4081;

/// The cells of one line.
#[derive(Clone, Copy, Default)]
pub(crate) struct Line<const W: usize> {
    pub(crate) cells: Bits<W>,
    /// These cells and all beneath them: what is filled once the line is.
    pub(crate) support: Bits<W>,
}

/// One game's geometry, with sets of cells in `W` words and sets of lines in `L`.
///
/// `L` is `4 * W`, for any game. The one exception is `Bitboard<1, 2>`, which is Connect Four with every shortcut: all
/// that it is asked is then a constant, so that the standard game pays nothing for the others.
pub(crate) struct Bitboard<const W: usize, const L: usize> {
    rules: Rules,
    properties: Properties,
    /// Whether [safe moves](Node::safe_moves) heed the other side's threats.
    pub(crate) has_forced_moves: bool,
    bottom: Bits<W>,
    cells: Bits<W>,
    upper_cells: Bits<W>,
    /// By cell, the lines that hold it.
    through: Box<PerCell<Bits<L>, W>>,
    lines: Box<[Line<W>]>,
    /// By cell, what a stone there adds to the number of the heights.
    place_values: PerCell<u32, W>,
}

impl<const W: usize, const L: usize> Bitboard<W, L> {
    pub(crate) const IS_STANDARD: bool = L != DIRECTIONS * W;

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
            through: Box::new(PerCell::filled(Bits::EMPTY)),
            lines: vec![Line::default(); 64 * L].into(),
            place_values: PerCell::filled(0),
        };
        for cell in board.cells.iter() {
            board.place_values[cell] = (stride as u32 | 1).wrapping_pow((cell / stride) as u32);
        }
        for (direction, step) in board.steps().into_iter().enumerate() {
            for start in board.starts(board.cells, step).iter() {
                let line = Self::line_number(direction, start);
                let cells = (0..rules.k()).map(|index| start + index * step);
                let support = cells.clone().flat_map(|cell| cell - cell % stride..=cell).collect();
                cells.clone().for_each(|cell| board.through[cell].set(line, true));
                board.lines[line] = Line { cells: cells.collect(), support };
            }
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
        if Self::IS_STANDARD { 7 } else { self.rules.width() }
    }

    #[inline(always)]
    pub(crate) fn height(&self) -> usize {
        if Self::IS_STANDARD { 6 } else { self.rules.height() }
    }

    #[inline(always)]
    pub(crate) fn k(&self) -> usize {
        if Self::IS_STANDARD { 4 } else { self.rules.k() }
    }

    /// The bottom row.
    #[inline(always)]
    pub(crate) fn bottom(&self) -> Bits<W> {
        self.repeated(0b00_0001, self.bottom)
    }

    #[inline(always)]
    pub(crate) fn cells(&self) -> Bits<W> {
        self.repeated(0b11_1111, self.cells)
    }

    /// The top row and every second row below it: the even rows of Connect Four.
    #[inline(always)]
    pub(crate) fn upper_cells(&self) -> Bits<W> {
        self.repeated(0b10_1010, self.upper_cells)
    }

    #[inline(always)]
    fn repeated(&self, standard_column: u64, otherwise: Bits<W>) -> Bits<W> {
        let standard = Bits::from_words([STANDARD_BOTTOM * standard_column; W]);
        if Self::IS_STANDARD { standard } else { otherwise }
    }

    pub(crate) fn cell(&self, number: usize) -> Cell {
        Cell::new(self.column_of(number), number % (self.height() + 1))
            .expect("numbered cells are on the board")
    }

    #[inline(always)]
    pub(crate) fn column_of(&self, cell: usize) -> usize {
        cell / (self.height() + 1)
    }

    /// The cells of the column that holds `cell`.
    #[inline(always)]
    pub(crate) fn column(&self, cell: usize) -> Bits<W> {
        let foot = Bits::single(cell - cell % (self.height() + 1));
        (foot << self.height()).wrapping_sub(foot)
    }

    /// `cell` with left and right exchanged.
    pub(crate) fn mirrored(&self, cell: usize) -> usize {
        let stride = self.height() + 1;
        (self.width() - 1 - cell / stride) * stride + cell % stride
    }

    /// One of `cells` in the highest row that has any.
    #[inline(always)]
    pub(crate) fn highest(&self, cells: Bits<W>) -> Option<usize> {
        let mut row = self.bottom() << self.height();
        for _ in 0..self.height() {
            row = row >> 1;
            if row.meets(cells) {
                return Some((row & cells).lowest());
            }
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
        self.through[cell]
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
        self.lines[number]
    }

    /// The numbers of all lines in a certificate's order: by direction, by the first cell of their row, and along it.
    pub(crate) fn lines_by_row(&self) -> Vec<usize> {
        let mut numbers = vec![];
        for direction in [0, VERTICAL, 2, 1] {
            let step = self.steps()[direction];
            let starts = self.starts(self.cells, step);
            let is_first = |&start: &usize| start < step || !starts.contains(start - step);
            for first in starts.iter().filter(is_first) {
                let row = (first..64 * W).step_by(step).take_while(|&it| starts.contains(it));
                numbers.extend(row.map(|start| Self::line_number(direction, start)));
            }
        }
        numbers
    }

    fn line_number(direction: usize, start: usize) -> usize {
        Self::pack(array::from_fn(|other| Bits::single(start).only_if(other == direction))).lowest()
    }

    /// The lines that lie wholly in `cells`.
    #[inline(always)]
    pub(crate) fn lines_in(&self, cells: Bits<W>) -> Bits<L> {
        self.by_direction(|step| self.starts(cells, step))
    }

    /// The lines that hold two or more of `cells`, and perhaps some that run off the board.
    #[inline(always)]
    pub(crate) fn lines_with_two(&self, cells: Bits<W>) -> Bits<L> {
        self.by_direction(|step| self.starts_with_two(cells, step))
    }

    /// Every line that is not vertical, and more.
    #[inline(always)]
    pub(crate) fn across_columns(&self) -> Bits<L> {
        let any = |direction| Bits::ALL.only_if(direction != VERTICAL);
        Self::pack(array::from_fn(any))
    }

    /// The lines that the owner of `own` can still make.
    #[inline(never)]
    pub(crate) fn open_lines(&self, own: Bits<W>, empty: Bits<W>) -> Bits<L> {
        self.by_direction(|step| self.unspoilt(self.starts(own | empty, step), own, step))
    }

    /// The cells of `empty` on which the owner of `own` would make a line.
    #[inline(always)]
    pub(crate) fn threats(&self, own: Bits<W>, empty: Bits<W>) -> Bits<W> {
        if W > 2 || self.k() != 4 || !self.overline_counts() {
            return self.threats_of_any_rule(own, empty);
        }
        let mut threats = own << 1 & own << 2 & own << 3;
        for &step in &self.steps()[..VERTICAL] {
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

    #[inline(always)]
    fn steps(&self) -> [usize; DIRECTIONS] {
        [self.height() + 1, self.height(), self.height() + 2, 1]
    }

    /// The lowest cells of the lines in one direction that lie wholly in `cells`.
    #[inline(always)]
    fn starts(&self, cells: Bits<W>, step: usize) -> Bits<W> {
        if self.k() == 4 {
            let pairs = cells & cells >> step;
            return pairs & pairs >> (2 * step);
        }
        (1..self.k()).fold(cells, |starts, _| cells & starts >> step)
    }

    #[inline(always)]
    fn starts_with_two(&self, cells: Bits<W>, step: usize) -> Bits<W> {
        if self.k() == 4 {
            let (both, either) = (cells & cells >> step, cells | cells >> step);
            let twice = both | both >> (2 * step) | either & either >> (2 * step);
            return twice & self.starts(self.cells(), step);
        }
        let (mut once, mut twice) = (cells, Bits::EMPTY);
        for _ in 1..self.k() {
            twice = twice >> step | once >> step & cells;
            once = once >> step | cells;
        }
        twice
    }

    /// Those of the lines at `starts` that a stone of `own` does not make an overline that counts for nothing.
    #[inline(always)]
    fn unspoilt(&self, starts: Bits<W>, own: Bits<W>, step: usize) -> Bits<W> {
        if self.overline_counts() {
            return starts;
        }
        starts - (own << step) - (0..self.k()).fold(own, |beyond, _| beyond >> step)
    }

    #[inline(always)]
    fn by_direction(&self, starts: impl Fn(usize) -> Bits<W>) -> Bits<L> {
        if W > 2 {
            return self.by_direction_out_of_line(&starts);
        }
        let [row, falling, rising, column] = self.steps();
        Self::pack([starts(row), starts(falling), starts(rising), starts(column)])
    }

    /// This keeps the code for the largest boards small.
    #[inline(never)]
    fn by_direction_out_of_line(&self, starts: &dyn Fn(usize) -> Bits<W>) -> Bits<L> {
        let [row, falling, rising, column] = self.steps();
        Self::pack([starts(row), starts(falling), starts(rising), starts(column)])
    }

    /// On 7x6, lines across columns start in the first four columns, and the two kinds of diagonal in different rows.
    #[inline(always)]
    fn pack([row, falling, rising, column]: [Bits<W>; DIRECTIONS]) -> Bits<L> {
        let words = [row.words(), falling.words(), rising.words(), column.words()];
        let words = words.as_flattened();
        let standard = [words[0] | (words[1] | words[2]) << 28, words[VERTICAL]];
        let words = if Self::IS_STANDARD { &standard } else { words };
        Bits::from_words(words.try_into().expect("a set of lines has `L` words"))
    }
}
