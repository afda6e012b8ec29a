//! The books of five in a row: winning strategies from the empty board, down to the wins that a search proves in a moment.
//!
//! A *rule* is a position, its winning move and its relevance zone, all taken from a checked certificate. It also holds
//! in the mirror images of its position, without those of the defender's stones that the zone does not keep, and with
//! further ones that it shows to be harmless. That is how a few thousand rules answer every move.
//!
//! A file is a header line and then the rules, compressed by DEFLATE. A cell is one byte, its column times 15 plus its
//! row. A rule is the attacker's stones, the defender's that are kept and its others, each after their number, then the
//! move, and then 1 if a zone follows or else 0. A zone is a bit for each of its cells, and two bits for each window of
//! [`windows`] that say how many further stones it has room for, both lowest first.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use mnk_rules::variant::Properties;
use mnk_rules::{Cell, Player, Position, Rules};

use crate::support::{Bits, DataFile, windows};

pub(crate) const HEADER: &[u8] = b"mnk strategy 1\n";

const SIDE: usize = 15;
pub(crate) const CELL_BYTES: usize = (SIDE * SIDE).div_ceil(8);
pub(crate) const ROOM_BYTES: usize = 572 / 4;

pub(crate) type Cells = Bits<4>;

/// `None` if the game has none, and while its file is not there.
pub(crate) fn book(rules: Rules) -> Option<&'static Book> {
    static BOOKS: [OnceLock<Book>; DataFile::ALL.len()] = [const { OnceLock::new() }; _];
    let file = DataFile::strategy(rules)?;
    let read = |bytes| Book::read(rules, bytes).expect("the book is whole");
    file.contents().map(|bytes| BOOKS[file as usize].get_or_init(|| read(bytes)))
}

/// A winning strategy.
pub struct Book {
    pub(crate) game: Rules,
    /// By the attacker's stones, which few of them share with any one position.
    pub(crate) rules: BTreeMap<Cells, Vec<Rule>>,
    windows: Vec<Cells>,
}

#[derive(PartialEq)]
pub(crate) struct Rule {
    pub(crate) attackers: Cells,
    pub(crate) defenders: Cells,
    pub(crate) kept: Cells,
    pub(crate) cell: Cell,
    /// Empty if no further stone is harmless.
    pub(crate) zone: Box<[u8]>,
}

impl Rule {
    /// Takes a rule off the front of `bytes`.
    fn read(bytes: &mut &[u8]) -> Option<Self> {
        let mut stones = || -> Option<Cells> {
            let len = usize::from(*bytes.split_off_first()?);
            Some(bytes.split_off(..len)?.iter().map(|&stone| usize::from(stone)).collect())
        };
        let (attackers, kept, others) = (stones()?, stones()?, stones()?);
        let (cell, has_zone) =
            (cell((*bytes.split_off_first()?).into()), *bytes.split_off_first()?);
        let zone = bytes.split_off(..usize::from(has_zone) * (CELL_BYTES + ROOM_BYTES))?.into();
        Some(Self { attackers, defenders: kept | others, kept, cell, zone })
    }
}

impl Book {
    pub(crate) fn empty(game: Rules) -> Self {
        let windows = windows(game).map(|window| window.map(number).collect()).collect();
        Self { game, rules: BTreeMap::new(), windows }
    }

    /// The book of `game` in a file; `None` for anything else.
    pub fn read(game: Rules, file: &[u8]) -> Option<Self> {
        let bytes = miniz_oxide::inflate::decompress_to_vec(file.strip_prefix(HEADER)?).ok()?;
        let (mut bytes, mut book) = (&bytes[..], Self::empty(game));
        while let Some(rule) = Rule::read(&mut bytes) {
            book.rules.entry(rule.attackers).or_default().push(rule);
        }
        Some(book)
    }

    /// The moves that the book shows to win, from those of its rules that go furthest.
    pub(crate) fn winning_moves(&self, position: &Position) -> Vec<Cell> {
        let (game, variant, side) = (self.game, self.game.variant(), position.side());
        if side == Player::O && !variant.has(Properties::SAME_FOR_BOTH_SIDES) {
            return vec![];
        }
        let stones = [side, !side]
            .map(|side| Vec::from_iter(game.cells().filter(|&it| position.get(it) == Some(side))));
        let mut found = vec![];
        for symmetry in variant.symmetries() {
            let [own, others]: [Cells; 2] = stones.each_ref().map(|stones| {
                stones.iter().filter_map(|&it| game.transform(it, symmetry)).map(number).collect()
            });
            // Where a stone never hurts, the attacker may have more than the rule's.
            let lists = match variant.has(Properties::EXTRA_STONE_NEVER_HURTS) {
                true => self.rules.range(..),
                false => self.rules.range(own..=own),
            };
            for rule in lists.filter(|it| it.0.is_subset(own)).flat_map(|it| it.1) {
                if self.holds(rule, own, others) {
                    let cell = game.transform(rule.cell, symmetry.inverse());
                    found.extend(cell.map(|cell| (rule.attackers.len(), number(cell))));
                }
            }
        }
        let furthest = found.iter().map(|it| it.0).max();
        let moves: Cells =
            found.iter().filter(|it| Some(it.0) == furthest).map(|it| it.1).collect();
        moves.iter().map(cell).collect()
    }

    /// Whether a rule holds where the side to move has the stones `own`, with the rule's among them.
    fn holds(&self, rule: &Rule, own: Cells, others: Cells) -> bool {
        let extra = (own | others) - rule.attackers - rule.defenders;
        let are_harmless = |(cells, room): (&[u8], &[u8])| {
            let has_room = |(at, &window): (usize, &Cells)| {
                window.meets(own)
                    || (window & extra).len() <= u32::from(room[at / 4] >> (at % 4 * 2) & 3)
            };
            extra.iter().all(|stone| cells[stone / 8] >> (stone % 8) & 1 == 0)
                && self.windows.iter().enumerate().all(has_room)
        };
        rule.kept.is_subset(others)
            && (extra.is_empty()
                || rule.zone.split_at_checked(CELL_BYTES).is_some_and(are_harmless))
    }
}

pub(crate) fn number(cell: Cell) -> usize {
    cell.column() * SIDE + cell.row()
}

pub(crate) fn cell(number: usize) -> Cell {
    Cell::new(number / SIDE, number % SIDE).expect("it is on the board")
}
