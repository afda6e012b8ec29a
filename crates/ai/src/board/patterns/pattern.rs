//! What a stone would make along one line, worked out from k and the rule.
//!
//! The names are gomoku's, and count down from k: a *five* is a finished line, a *four* lacks one stone, a *three*
//! two and a *two* three. A *window* is k cells in a row that one side could still fill to win. An *open span* is two
//! overlapping windows whose outer cells are both empty, so that filling what lies between threatens to win twice.

use mnk_rules::{Player, Rules};

use crate::support::Ones;

/// What one side would make along one line by playing on an empty cell, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub(crate) enum Pattern {
    /// The cell is taken, or lies in no window.
    Dead,
    /// A first stone, in no open span.
    Cramped,
    /// A first stone, in one or two open spans.
    Lone,
    /// A first stone, in three or more open spans.
    Spacious,
    /// A stone with company, but far from k.
    Faint,
    Two,
    OpenTwo,
    WideTwo,
    WidestTwo,
    Three,
    /// A three in several windows but in no open span.
    SplitThree,
    OpenThree,
    WideThree,
    /// One cell would then finish a line.
    Four,
    /// Two or more cells would then finish a line.
    OpenFour,
    Five,
}

impl Pattern {
    pub(crate) const COUNT: usize = 16;

    #[rustfmt::skip]
    const ALL: [Self; Self::COUNT] = [
        Self::Dead, Self::Cramped, Self::Lone, Self::Spacious, Self::Faint, Self::Two, Self::OpenTwo, Self::WideTwo,
        Self::WidestTwo, Self::Three, Self::SplitThree, Self::OpenThree, Self::WideThree, Self::Four, Self::OpenFour,
        Self::Five,
    ];

    /// One side's half of a byte of [`Line::cells`].
    #[inline]
    pub(crate) fn of(both: u8, side: Player) -> Self {
        Self::ALL[usize::from(both >> (4 * side as u8)) % Self::COUNT]
    }
}

/// The stones of one line: x's in the low half and o's in the high half. Cells off the board are set in both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stones(u64);

impl Stones {
    /// An empty line whose cells are the set bits of `cells`.
    pub(crate) fn empty(cells: u32) -> Self {
        Self(u64::from(!cells) << 32 | u64::from(!cells))
    }

    #[inline]
    pub(crate) fn with(self, side: Player, offset: usize) -> Self {
        Self(self.0 | 1 << (32 * side as usize + offset))
    }

    /// The line without the stones of `side`.
    pub(crate) fn without(self, side: Player) -> Self {
        Self(self.0 & !(self.held_by(side) << (32 * side as usize)))
    }

    #[inline(always)]
    pub(crate) fn vacant(self) -> u32 {
        !(self.0 | self.0 >> 32) as u32
    }

    /// The cells on which `side` has a stone.
    pub(crate) fn held_by(self, side: Player) -> u64 {
        self.of(side) & !self.of(!side)
    }

    /// The length of the run that a stone of `side` at `offset` would be in, and the cells on the board just beyond it.
    #[inline]
    pub(crate) fn run(self, side: Player, offset: usize) -> (usize, u64) {
        let own = self.held_by(side) | 1 << offset;
        let (above, below) =
            ((own >> offset).trailing_ones(), (own << (63 - offset)).leading_ones());
        let flanks = 1 << offset << above | 1 << offset >> below;
        ((above + below - 1) as usize, flanks & !(self.of(side) & self.of(!side)))
    }

    /// What decides the fours and threes of a stone of `side` at `offset`. Of each window that would lack at most two
    /// stones, that is the stones that block it, or else its cells and those just beyond it.
    pub(crate) fn support(self, side: Player, offset: usize, k: usize) -> u64 {
        let (own, others) = (self.held_by(side) | 1 << offset, self.held_by(!side));
        let board = own | others | u64::from(self.vacant());
        let windows = (offset.saturating_sub(k - 1)..=offset).map(|start| ((1 << k) - 1) << start);
        let is_strong = |&it: &u64| it & !board == 0 && (it & !own).count_ones() <= 2;
        let cells = |it: u64| if it & others == 0 { it << 1 | it | it >> 1 } else { it & others };
        windows.filter(is_strong).map(cells).fold(0, |all, cells| all | cells) & board
    }

    fn of(self, side: Player) -> u64 {
        self.0 >> (32 * side as usize) & u64::from(u32::MAX)
    }
}

/// A row, column or diagonal with its patterns, in one cache line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(64))]
pub(crate) struct Line {
    /// For each cell, x's pattern in the low four bits and o's in the high four.
    pub(crate) cells: [u8; 32],
    pub(crate) stones: Stones,
    /// For each side, the cells that finish a line.
    pub(crate) fives: [u32; 2],
    /// For each side, the cells that make a four or an open four.
    pub(crate) fours: [u32; 2],
}

impl Line {
    #[cold]
    fn new(stones: Stones, rules: Rules) -> Self {
        let mut line = Self { stones, ..Self::default() };
        for side in [Player::X, Player::O] {
            let windows = Windows::new(stones, side, rules);
            let mut unnamed = !(stones.of(side) | stones.of(side.opponent()));
            line.fives[side as usize] = (unnamed & windows.lacking[0].once) as u32;
            line.fours[side as usize] = (unnamed & windows.lacking[1].once) as u32;
            for (pattern, cells) in windows.patterns() {
                Ones(cells & unnamed)
                    .for_each(|offset| line.cells[offset] |= (pattern as u8) << (4 * side as u8));
                unnamed &= !cells;
            }
        }
        line
    }

    /// The cells whose patterns differ between two states of a line.
    #[inline(always)]
    pub(crate) fn changes(&self, other: &Self) -> u32 {
        // Gathers one bit from each byte of a word, eight cells at a time.
        const LOW_SEVEN: u64 = 0x7f7f_7f7f_7f7f_7f7f;
        const GATHER: u64 = 0x0002_0408_1020_4081;
        let words = self.cells.as_chunks().0.iter().zip(other.cells.as_chunks().0);
        words.enumerate().fold(0, |changes, (index, (&ours, &theirs))| {
            let difference = u64::from_le_bytes(ours) ^ u64::from_le_bytes(theirs);
            let non_zero = (((difference & LOW_SEVEN) + LOW_SEVEN) | difference) & !LOW_SEVEN;
            changes | ((non_zero.wrapping_mul(GATHER) >> 56) as u32) << (8 * index)
        })
    }
}

/// Counts up to three, for each cell of a line at once.
#[derive(Clone, Copy, Default)]
struct Tally {
    once: u64,
    twice: u64,
    thrice: u64,
}

impl Tally {
    fn add(&mut self, cells: u64) {
        self.thrice |= self.twice & cells;
        self.twice |= self.once & cells;
        self.once |= cells;
    }
}

/// One side's windows and open spans on a line, by rank: those that lack one, two, three and four stones, then
/// (for a greater k) five, then more, and last those that lack four or more and hold none.
#[derive(Default)]
struct Windows {
    lacking: [Tally; 7],
    open: [Tally; 7],
    /// Cells that share a window lacking two stones with each of two other cells.
    open_fours: u64,
}

impl Windows {
    fn new(stones: Stones, side: Player, rules: Rules) -> Self {
        let (k, blocked) = (rules.k(), stones.of(side.opponent()));
        let (own, enemies) = (stones.held_by(side), stones.held_by(!side));
        let mut windows = Self::default();
        let (mut previous_gaps, mut previous_pair) = (0, 0);
        let mut paired = Tally::default();
        for start in 0..32 - k {
            let window = ((1 << k) - 1) << start;
            let flanks = (window << 1 | window >> 1) & !window;
            let (len, is_enclosed) =
                (k + usize::from(own & flanks != 0), (enemies & flanks).count_ones() == 2);
            let is_open = window & blocked == 0 && rules.variant().is_line(side, len, is_enclosed);
            let gaps = if is_open { window & !own } else { 0 };
            if gaps != 0 {
                let lacking = gaps.count_ones() as usize;
                let rank = if lacking == k && k >= 4 { 6 } else { lacking.min(6) - 1 };
                windows.lacking[rank].add(gaps);
                if previous_gaps & !window != 0 && gaps >> (start + k - 1) != 0 {
                    windows.open[rank].add(gaps & previous_gaps);
                }
                // Windows with the same two gaps are neighbours, and threaten the same cell.
                if lacking == 2 && gaps != previous_pair {
                    paired.add(gaps);
                    previous_pair = gaps;
                }
            }
            previous_gaps = gaps;
        }
        Self { open_fours: paired.twice, ..windows }
    }

    /// The cells that reach each pattern, strongest first. A cell has the first pattern that lists it.
    fn patterns(&self) -> [(Pattern, u64); 15] {
        let [five, four, three, two, one, far, bare] = self.lacking;
        let [_, _, open_three, open_two, open_one, _, open_bare] = self.open;
        [
            (Pattern::Five, five.once),
            (Pattern::OpenFour, self.open_fours),
            (Pattern::Four, four.once),
            (Pattern::WideThree, open_three.twice),
            (Pattern::OpenThree, open_three.once),
            (Pattern::SplitThree, three.twice),
            (Pattern::Three, three.once),
            (Pattern::WidestTwo, open_two.thrice),
            (Pattern::WideTwo, open_two.twice),
            (Pattern::OpenTwo, open_two.once),
            (Pattern::Two, two.once | open_one.once),
            (Pattern::Faint, one.once | far.once),
            (Pattern::Spacious, open_bare.thrice),
            (Pattern::Lone, open_bare.once),
            (Pattern::Cramped, bare.once),
        ]
    }
}

/// Remembers classified lines. A search meets few distinct ones, so this stands in for a table of every line, which
/// could not be built for a large k, and costs nothing before the first move.
pub(crate) struct LineCache {
    rules: Rules,
    lines: Box<[Line]>,
    shift: u32,
}

impl LineCache {
    pub(crate) fn new(rules: Rules) -> Self {
        let bits = (rules.width().max(rules.height()) as u32 + 4).min(14);
        Self { rules, lines: vec![Line::default(); 1 << bits].into(), shift: 64 - bits }
    }

    #[inline]
    pub(crate) fn get(&mut self, stones: Stones) -> &Line {
        let mixed = (stones.0 ^ stones.0 >> 19).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let line = &mut self.lines[(mixed >> self.shift) as usize];
        if line.stones != stones {
            *line = Line::new(stones, self.rules);
        }
        line
    }
}
