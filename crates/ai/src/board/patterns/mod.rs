//! A position as classified lines. A move replaces the four lines through its cell and touches nothing else.
//!
//! [`pattern`] classifies a line, [`threats`] reads what the lines force, and [`fouls`] what renju forbids.

mod fouls;
mod pattern;
mod square;
mod threats;

use std::sync::atomic::AtomicU32;

use arrayvec::ArrayVec;
use mnk_rules::variant::Properties;
use mnk_rules::{Player, Position, Rules};

pub(crate) use self::pattern::Pattern;
use self::pattern::{Line, LineCache, Stones};
pub(crate) use self::square::{SQUARES, STRIDE, Square, SquareSet};
pub(crate) use self::threats::Forced;
use crate::support::Ones;

/// Rows, columns, rising diagonals and falling diagonals.
pub(crate) const DIRECTIONS: usize = 4;
/// Room for the lines of one direction.
const LINES: usize = 64;

/// The line through `square` in a direction, and the square's offset along it.
#[inline(always)]
fn locate(square: Square, direction: usize) -> (usize, usize) {
    let (column, row) = (square.column(), square.row());
    match direction {
        0 => (row, column),
        1 => (column, row),
        2 => (row + 31 - column, column),
        _ => (row + column, column),
    }
}

/// The inverse of [`locate`], without a branch.
#[inline(always)]
fn square_at(direction: usize, line: usize, offset: usize) -> Square {
    const ORIGIN: [usize; DIRECTIONS] = [0, 0, SQUARES - 31 * 32, 0];
    const ACROSS: [usize; DIRECTIONS] = [32, 1, 32, 32];
    const ALONG: [usize; DIRECTIONS] = [1, 32, 33, SQUARES - 31];
    Square::from_index(ORIGIN[direction] + line * ACROSS[direction] + offset * ALONG[direction])
}

/// Zobrist keys for each side's stones, from SplitMix64.
static STONE_KEYS: [[u128; SQUARES]; 2] = {
    const fn mix(index: usize) -> u128 {
        let mut bits = (index as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (bits ^ bits >> 31) as u128
    }
    let (mut keys, mut index) = ([[0; SQUARES]; 2], 0);
    while index < 2 * SQUARES {
        keys[index / SQUARES][index % SQUARES] = mix(2 * index) << 64 | mix(2 * index + 1);
        index += 1;
    }
    keys
};

/// The key for o being the side to move. No board reaches the square that it borrows.
const TURN_KEY: u128 = STONE_KEYS[0][SQUARES - 1];

/// What a stone adds to a position's [key](Board::key).
pub(crate) fn stone_key(side: Player, square: Square) -> u128 {
    STONE_KEYS[side as usize][square.index()]
}

/// In halves, a key is not padded to its own size.
pub(crate) fn halves(key: u128) -> [u64; 2] {
    [key as u64, (key >> 64) as u64]
}

/// For each side and direction, one bit for each line.
type LineFlags = [[u64; DIRECTIONS]; 2];

/// What a move overwrote.
#[derive(Default)]
struct Undo {
    lines: [Line; DIRECTIONS],
    with_five: LineFlags,
    with_four: LineFlags,
}

/// A game in progress. The caller never plays a move that finishes a line.
pub(crate) struct Board {
    rules: Rules,
    pub(crate) line_loses: bool,
    /// Whether stones at both ends of a line spoil it.
    pub(crate) lines_can_be_enclosed: bool,
    /// For each side.
    pub(crate) has_fouls: [bool; 2],
    /// The stones tried in judging fouls since [`Board::poll_fouls`] last looked at the clock.
    pub(crate) foul_tries: AtomicU32,
    cache: LineCache,
    lines: Box<[[Line; LINES]; DIRECTIONS]>,
    with_five: LineFlags,
    with_four: LineFlags,
    empty: SquareSet,
    side: Player,
    key: u128,
    /// The moves since [`Board::load`]; `None` is a pass.
    moves: Vec<Option<Square>>,
    /// For each of them. Those beyond are kept, because a record is much sooner written in place than pushed.
    undo: Vec<Undo>,
}

impl Board {
    pub(crate) fn new(position: &Position) -> Self {
        let variant = position.rules().variant();
        let mut board = Self {
            rules: position.rules(),
            line_loses: variant.has(Properties::LINE_LOSES),
            lines_can_be_enclosed: !variant.has(Properties::BLOCKS_ARE_DIRECT),
            has_fouls: Player::ALL.map(|side| variant.has_fouls(side)),
            foul_tries: 0.into(),
            cache: LineCache::new(position.rules()),
            lines: Box::new([[Line::default(); LINES]; DIRECTIONS]),
            with_five: LineFlags::default(),
            with_four: LineFlags::default(),
            empty: SquareSet::EMPTY,
            side: Player::X,
            key: 0,
            moves: Vec::new(),
            undo: Vec::new(),
        };
        board.load(position);
        board
    }

    /// Sets up another position of the same game.
    pub(crate) fn load(&mut self, position: &Position) {
        debug_assert_eq!(position.rules(), self.rules);
        self.empty = self.rules.cells().map(Square::from).collect();
        self.side = position.side();
        self.key = if self.side == Player::O { TURN_KEY } else { 0 };
        self.foul_tries = 0.into();
        self.moves.clear();
        for direction in 0..DIRECTIONS {
            let mut cells = [0; LINES];
            for (line, offset) in self.empty.iter().map(|square| locate(square, direction)) {
                cells[line] |= 1 << offset;
            }
            (0..LINES).for_each(|line| self.set_line(direction, line, Stones::empty(cells[line])));
        }
        for cell in self.rules.cells() {
            position.get(cell).into_iter().for_each(|side| self.place(cell.into(), side));
        }
    }

    #[inline(always)]
    fn place(&mut self, square: Square, side: Player) {
        for direction in 0..DIRECTIONS {
            let (line, offset) = locate(square, direction);
            self.set_line(direction, line, self.lines[direction][line].stones.with(side, offset));
        }
        self.empty.set(square, false);
        self.key ^= STONE_KEYS[side as usize][square.index()];
    }

    pub(crate) fn rules(&self) -> Rules {
        self.rules
    }

    /// The side to move.
    pub(crate) fn side(&self) -> Player {
        self.side
    }

    /// A hash of the stones and the side to move.
    pub(crate) fn key(&self) -> u128 {
        self.key
    }

    pub(crate) fn key_after(&self, square: Square) -> u128 {
        self.key ^ TURN_KEY ^ STONE_KEYS[self.side as usize][square.index()]
    }

    pub(crate) fn empty(&self) -> &SquareSet {
        &self.empty
    }

    pub(crate) fn has_no_stones(&self) -> bool {
        self.empty.len() as usize == self.rules.size().area()
    }

    /// The move made `ago` moves before the latest, if there was one and it was not a pass.
    pub(crate) fn recent_move(&self, ago: usize) -> Option<Square> {
        *self.moves.iter().nth_back(ago)?
    }

    /// Places a stone of the side to move on an empty square.
    pub(crate) fn play(&mut self, square: Square) {
        debug_assert!(self.empty.contains(square));
        if self.undo.len() <= self.moves.len() {
            self.undo.resize_with(self.moves.len() + 1, Undo::default);
        }
        let undo = &mut self.undo[self.moves.len()];
        for direction in 0..DIRECTIONS {
            undo.lines[direction] = self.lines[direction][locate(square, direction).0];
        }
        (undo.with_five, undo.with_four) = (self.with_five, self.with_four);
        self.place(square, self.side);
        self.moves.push(Some(square));
        self.switch_sides();
    }

    pub(crate) fn pass(&mut self) {
        self.moves.push(None);
        self.switch_sides();
    }

    pub(crate) fn play_or_pass(&mut self, square: Option<Square>) {
        match square {
            Some(square) => self.play(square),
            None => self.pass(),
        }
    }

    /// Takes back the latest move or pass.
    pub(crate) fn undo(&mut self) {
        self.switch_sides();
        let Some(square) = self.moves.pop().expect("a move to take back") else { return };
        let undo = &self.undo[self.moves.len()];
        for direction in 0..DIRECTIONS {
            self.lines[direction][locate(square, direction).0] = undo.lines[direction];
        }
        (self.with_five, self.with_four) = (undo.with_five, undo.with_four);
        self.empty.set(square, true);
        self.key ^= STONE_KEYS[self.side as usize][square.index()];
    }

    fn switch_sides(&mut self) {
        self.side = self.side.opponent();
        self.key ^= TURN_KEY;
    }

    #[inline(always)]
    fn set_line(&mut self, direction: usize, index: usize, stones: Stones) {
        let line = self.cache.get(stones);
        let flag = |lines: &mut u64, cells: u32| {
            *lines = *lines & !(1 << index) | u64::from(cells != 0) << index
        };
        for side in 0..2 {
            flag(&mut self.with_five[side][direction], line.fives[side]);
            flag(&mut self.with_four[side][direction], line.fours[side]);
        }
        self.lines[direction][index] = *line;
    }

    /// Both sides' patterns at a square in each direction, packed as in [`Line::cells`].
    #[inline(always)]
    pub(crate) fn shapes(&self, square: Square) -> [u8; DIRECTIONS] {
        let shape = |direction: usize| {
            let (line, offset) = locate(square, direction);
            self.lines[direction][line].cells[offset]
        };
        [shape(0), shape(1), shape(2), shape(3)]
    }

    /// What `side` would make at a square in each direction.
    #[inline(always)]
    pub(crate) fn patterns(&self, square: Square, side: Player) -> [Pattern; DIRECTIONS] {
        let shapes = self.shapes(square);
        let pattern = |direction: usize| Pattern::of(shapes[direction], side);
        [pattern(0), pattern(1), pattern(2), pattern(3)]
    }

    pub(crate) fn stones(&self, side: Player) -> impl Iterator<Item = Square> {
        let rows = self.lines[0][..self.rules.height()].iter().enumerate();
        rows.flat_map(move |(row, line)| {
            Ones(line.stones.held_by(side)).map(move |column| Square::new(column, row))
        })
    }

    pub(crate) fn owner(&self, square: Square) -> Option<Player> {
        let (stones, column) = (self.lines[0][square.row()].stones, square.column());
        Player::ALL.into_iter().find(|&side| stones.held_by(side) >> column & 1 != 0)
    }

    /// The length of the run that a stone of `side` on `square` would be in, and the squares just beyond its ends.
    #[inline]
    pub(crate) fn run(
        &self,
        square: Square,
        side: Player,
        direction: usize,
    ) -> (usize, impl Iterator<Item = Square> + Clone + use<>) {
        let (line, offset) = locate(square, direction);
        let (len, flanks) = self.lines[direction][line].stones.run(side, offset);
        (len, Ones(flanks).map(move |offset| square_at(direction, line, offset)))
    }

    /// Appends the latest move, and the empty squares whose patterns or neighbours it changed, each once.
    #[inline(always)]
    pub(crate) fn list_changes(&self, changed: &mut ArrayVec<Square, { 32 * DIRECTIONS }>) {
        let Some(played) = self.recent_move(0) else { return };
        let undo = &self.undo[self.moves.len() - 1];
        let places = [0, 1, 2, 3].map(|direction| locate(played, direction));
        let mut offsets = 0_u128;
        for (direction, (line, offset)) in places.into_iter().enumerate() {
            let line = &self.lines[direction][line];
            let neighbours = (0b11011 << offset >> 2) & line.stones.vacant();
            let others = (line.changes(&undo.lines[direction]) | neighbours) & !(1 << offset);
            offsets |= u128::from(others) << (32 * direction);
        }
        // One loop for all directions, because the end of each loop is a mispredicted branch.
        changed.push(played);
        while offsets != 0 {
            let bit = offsets.trailing_zeros() as usize;
            changed.push(square_at(bit / 32, places[bit / 32].0, bit % 32));
            offsets &= offsets - 1;
        }
    }

    /// Whether `side` could finish a line with one move.
    #[inline]
    pub(crate) fn has_five(&self, side: Player) -> bool {
        self.with_five[side as usize] != [0; DIRECTIONS]
    }

    /// The squares where `side` would finish a line, once for each direction in which it would.
    #[inline]
    pub(crate) fn fives(&self, side: Player) -> impl Iterator<Item = Square> {
        self.marked(self.with_five[side as usize], move |line| line.fives[side as usize])
    }

    /// The squares where `side` would make a four, once for each direction in which it would.
    #[inline]
    pub(crate) fn fours(&self, side: Player) -> impl Iterator<Item = Square> {
        self.marked(self.with_four[side as usize], move |line| line.fours[side as usize])
    }

    /// Those of [`Board::fours`] that lie along the lines through `square`.
    #[inline]
    pub(crate) fn fours_at(&self, square: Square, side: Player) -> impl Iterator<Item = Square> {
        let lines =
            [0, 1, 2, 3].map(|way| self.with_four[side as usize][way] & 1 << locate(square, way).0);
        self.marked(lines, move |line| line.fours[side as usize])
    }

    /// The squares on the lines through the empty `square` where `side`, having played there, would finish a line.
    pub(crate) fn fives_after(
        &mut self,
        square: Square,
        side: Player,
    ) -> impl Iterator<Item = Square> + use<> {
        let fives = [0, 1, 2, 3].map(|direction| {
            let (index, offset) = locate(square, direction);
            let line = &self.lines[direction][index];
            let makes_four = line.fours[side as usize] >> offset & 1 != 0;
            let cells = if makes_four {
                self.cache.get(line.stones.with(side, offset)).fives[side as usize]
            } else {
                0
            };
            Ones(cells.into()).map(move |offset| square_at(direction, index, offset))
        });
        fives.into_iter().flatten()
    }

    /// The squares that `mask` marks on each of `lines`.
    #[inline]
    fn marked(
        &self,
        lines: [u64; DIRECTIONS],
        mask: impl Fn(&Line) -> u32,
    ) -> impl Iterator<Item = Square> {
        // Two directions to a word, and no nested loop, because the end of each loop is a mispredicted branch.
        let mut left = [0, 2].map(|at| u128::from(lines[at]) | u128::from(lines[at + 1]) << LINES);
        let (mut direction, mut line, mut offsets) = (0, 0, Ones(0));
        std::iter::from_fn(move || {
            if offsets.0 == 0 {
                let half = left.iter().position(|&lines| lines != 0)?;
                let bit = left[half].trailing_zeros() as usize;
                left[half] &= left[half] - 1;
                (direction, line) = ((2 * half + bit / LINES) % DIRECTIONS, bit % LINES);
                offsets = Ones(mask(&self.lines[direction][line]).into());
            }
            Some(square_at(direction, line, offsets.next()?))
        })
    }
}
