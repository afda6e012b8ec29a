//! The steps of a proof, as bytes.

use mnk_grid::Symmetry;
use mnk_rules::{Cell, Rules};
use smallvec::{SmallVec, smallvec};

/// Most steps are shorter than a lemma has to be, and so need no allocation.
pub(super) type Bytes = SmallVec<[u8; 48]>;

const NO_LINES: usize = 0;
const EXPAND: usize = 1;
const CITE: usize = 2;
const PAIRS: usize = 3;
const POTENTIAL: usize = 4;
const FOLLOW_UP: usize = 5;
const STEAL: usize = 6;
const EXTEND: usize = 7;
const MIRROR: usize = 8;
const CYCLE: usize = 9;
pub(crate) const FORCE: usize = 10;
pub(crate) const ADAPT: usize = 11;
const PEEL: usize = 12;
pub(crate) const MOVE: usize = 16;

pub(crate) const END: usize = 0;
pub(crate) const PASS: usize = 1;
pub(crate) const REPLY: usize = 2;

/// A cell's number in a certificate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CellNumber(pub(super) u16);

impl CellNumber {
    pub(crate) fn new(cell: Cell, rules: Rules) -> Self {
        Self((cell.column() * rules.height() + cell.row()) as u16)
    }
}

/// A symmetry's number in a certificate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SymmetryNumber(pub(crate) u8);

impl SymmetryNumber {
    pub(crate) const MIRROR: Self = Self(1);

    pub(crate) fn new(symmetry: Symmetry, rules: Rules) -> Self {
        let (last_column, last_row) = (rules.width() - 1, rules.height() - 1);
        let agrees = |number: u8, cell: Cell| {
            let [flips_columns, flips_rows, transposes] = [1, 2, 4].map(|bit| number & bit != 0);
            let (column, row) = (cell.column(), cell.row());
            let (column, row) = if transposes { (row, column) } else { (column, row) };
            let column = if flips_columns { last_column.wrapping_sub(column) } else { column };
            let row = if flips_rows { last_row.wrapping_sub(row) } else { row };
            rules.transform(cell, symmetry) == Cell::new(column, row)
        };
        let number = (0..8).find(|&number| rules.cells().all(|cell| agrees(number, cell)));
        Self(number.expect("a board has no other symmetries"))
    }
}

/// A lemma's number in a certificate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lemma(pub(super) u32);

/// A proof that the prover gets its way. The default is the empty proof after a move that ends the game.
#[derive(Default)]
pub(crate) struct Steps(pub(super) Bytes);

impl Steps {
    pub(crate) fn no_lines() -> Self {
        Self::default().with([NO_LINES])
    }

    pub(crate) fn potential() -> Self {
        Self::default().with([POTENTIAL])
    }

    pub(crate) fn steal() -> Self {
        Self::default().with([STEAL])
    }

    /// The prover answers each move with its image under `symmetry`.
    pub(crate) fn mirror(symmetry: SymmetryNumber) -> Self {
        Self::default().with([MIRROR, symmetry.0.into()])
    }

    /// The state is as good as the lemma's.
    pub(crate) fn cite(lemma: Lemma) -> Self {
        Self::cite_image(lemma, SymmetryNumber::default())
    }

    /// The image of the state under `symmetry` is.
    pub(crate) fn cite_image(lemma: Lemma, symmetry: SymmetryNumber) -> Self {
        Self::default().with([CITE, 8 * lemma.0 as usize + usize::from(symmetry.0)])
    }

    /// The state is the lemma's with harmless stones besides.
    pub(crate) fn extend(lemma: Lemma) -> Self {
        Self::default().with([EXTEND, lemma.0 as usize])
    }

    /// The image of the state under `symmetry` is the lemma's, but for stones of the opponent that make no difference.
    pub(crate) fn adapt(lemma: Lemma, symmetry: SymmetryNumber) -> Self {
        Self::default().with([ADAPT, 8 * lemma.0 as usize + usize::from(symmetry.0)])
    }

    /// `changed` has a bit for each column in which the prover aims at the other rows.
    pub(crate) fn follow_up(changed: usize, pairs: &[[CellNumber; 2]]) -> Self {
        Self::default().with([FOLLOW_UP, changed]).with_pairs(pairs)
    }

    /// `columns` has a bit for each that is peeled off, and `rest` is about the game without them.
    pub(crate) fn peel(columns: usize, rest: &Self) -> Self {
        Self::default().with([PEEL, columns]).then(rest)
    }

    /// The prover only blocks from here on, and `rest` deals with the lines that `pairs` leave.
    pub(crate) fn pairs(pairs: &[[CellNumber; 2]], rest: &Self) -> Self {
        Self::default().with([PAIRS]).with_pairs(pairs).then(rest)
    }

    /// Like [`pairs`](Self::pairs), for the cells of one cycle in order.
    pub(crate) fn cycle(cells: &[CellNumber], rest: &Self) -> Self {
        let numbers = cells.iter().map(|cell| usize::from(cell.0));
        Self::default().with([CYCLE, cells.len()]).with(numbers).then(rest)
    }

    pub(crate) fn play(cell: CellNumber, rest: &Self) -> Self {
        Self::default().with([MOVE + usize::from(cell.0)]).then(rest)
    }

    /// A move that ends the game.
    pub(crate) fn finish(cell: CellNumber) -> Self {
        Self::play(cell, &Self::default())
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    fn with(mut self, numbers: impl IntoIterator<Item = usize>) -> Self {
        numbers.into_iter().for_each(|number| push_number(&mut self.0, number));
        self
    }

    fn with_pairs(self, pairs: &[[CellNumber; 2]]) -> Self {
        self.with([pairs.len()]).with(pairs.as_flattened().iter().map(|cell| cell.0.into()))
    }

    fn then(mut self, rest: &Self) -> Self {
        self.0.extend_from_slice(&rest.0);
        self
    }
}

/// The answers to the opponent's moves, as they come in.
pub(crate) struct Branches(Bytes);

impl Branches {
    pub(crate) fn new() -> Self {
        Self(smallvec![EXPAND as u8])
    }

    /// Those of a win by threats, whose zone holds under every rule.
    pub(crate) fn forcing() -> Self {
        Self(smallvec![FORCE as u8])
    }

    /// The answer to every move outside the zone of `steps`.
    pub(crate) fn pass(&mut self, steps: &Steps) {
        self.push(PASS, steps);
    }

    pub(crate) fn reply(&mut self, cell: CellNumber, steps: &Steps) {
        self.push(REPLY + 2 * usize::from(cell.0), steps);
    }

    /// The answer to `cell`, and to every move outside the zone of `steps`.
    pub(crate) fn reply_with_zone(&mut self, cell: CellNumber, steps: &Steps) {
        self.push(REPLY + 2 * usize::from(cell.0) + 1, steps);
    }

    pub(crate) fn finish(self) -> Steps {
        Steps(self.0).with([END])
    }

    fn push(&mut self, branch: usize, steps: &Steps) {
        push_number(&mut self.0, branch);
        self.0.extend_from_slice(&steps.0);
    }
}

/// LEB128: seven bits to a byte, lowest first, with the top bit set if more follow.
pub(super) fn push_number(bytes: &mut Bytes, mut number: usize) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}
