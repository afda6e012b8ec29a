//! The book of gomoku: a winning strategy from the empty board, down to the wins that a search proves in a moment.
//!
//! A *rule* is a position, its winning move and its relevance zone, all taken from a checked certificate. It also holds
//! in the mirror images of its position, without any of the defender's stones, and with further stones that its zone
//! shows to be harmless. That is how a few thousand rules answer every move.
//!
//! The file is a header line and then the rules, compressed by DEFLATE. A cell is one byte, its column times 15 plus its
//! row. A rule is the attacker's stones and the defender's, each after their number, then the move, and then 1 if a zone
//! follows or else 0. A zone is a bit for each cell that the attacker may play, and two bits for each
//! window of [`windows`] that say how many further stones it has room for, both lowest first.

use std::sync::OnceLock;

use mnk_rules::{Cell, Position, Rules};

use crate::support::{Bits, DataFile, windows};

pub(crate) const HEADER: &[u8] = b"mnk gomoku book 1\n";

pub(crate) const RULES: Rules = Rules::GOMOKU;
const SIDE: usize = 15;
pub(crate) const PLAYED_BYTES: usize = (SIDE * SIDE).div_ceil(8);
pub(crate) const ROOM_BYTES: usize = 572 / 4;

pub(crate) type Cells = Bits<4>;

/// `None` while its file is not there.
pub(crate) fn book() -> Option<&'static Book> {
    static BOOK: OnceLock<Book> = OnceLock::new();
    DataFile::GomokuBook.contents().map(|file| BOOK.get_or_init(|| Book::new(file)))
}

pub(crate) struct Book {
    /// By the attacker's stones, which few of them share with any one position.
    pub(crate) rules: Vec<(Cells, Vec<Rule>)>,
    pub(crate) windows: Vec<Cells>,
}

pub(crate) struct Rule {
    pub(crate) defenders: Cells,
    pub(crate) cell: Cell,
    /// Empty if no further stone is harmless.
    pub(crate) zone: Box<[u8]>,
}

impl Rule {
    /// Takes a rule off the front of `bytes`, and returns it after the attacker's stones.
    fn read(bytes: &mut &[u8]) -> Option<(Cells, Self)> {
        let mut stones = || {
            let len = usize::from(*bytes.split_off_first()?);
            Some(bytes.split_off(..len)?.iter().map(|&stone| usize::from(stone)).collect())
        };
        let (attackers, defenders) = (stones()?, stones()?);
        let (cell, has_zone) =
            (cell((*bytes.split_off_first()?).into()), *bytes.split_off_first()?);
        let zone = bytes.split_off(..usize::from(has_zone) * (PLAYED_BYTES + ROOM_BYTES))?.into();
        Some((attackers, Self { defenders, cell, zone }))
    }
}

impl Book {
    fn new(file: &[u8]) -> Self {
        let bytes = miniz_oxide::inflate::decompress_to_vec(&file[HEADER.len()..]);
        let (mut bytes, mut rules) = (&bytes.expect("the book is whole")[..], Vec::new());
        while let Some((attackers, rule)) = Rule::read(&mut bytes) {
            match rules.last_mut() {
                Some((same, list)) if *same == attackers => Vec::push(list, rule),
                _ => rules.push((attackers, vec![rule])),
            }
        }
        Self { rules, windows: windows(RULES).map(|window| window.map(number).collect()).collect() }
    }

    /// The moves that the book shows to win, from those of its rules that go furthest.
    pub(crate) fn winning_moves(&self, position: &Position) -> Vec<Cell> {
        let stones = [position.side(), !position.side()]
            .map(|side| Vec::from_iter(RULES.cells().filter(|&it| position.get(it) == Some(side))));
        let mut found = vec![];
        for symmetry in RULES.variant().symmetries() {
            let [own, others] = stones.each_ref().map(|stones| {
                stones
                    .iter()
                    .filter_map(|&it| RULES.transform(it, symmetry))
                    .map(number)
                    .collect::<Cells>()
            });
            for (attackers, rules) in self.rules.iter().filter(|it| it.0.is_subset(own)) {
                let rules = rules.iter().filter(|rule| self.holds(rule, *attackers, own, others));
                let moves = rules.filter_map(|rule| RULES.transform(rule.cell, symmetry.inverse()));
                found.extend(moves.map(|cell| (attackers.len(), number(cell))));
            }
        }
        let furthest = found.iter().map(|it| it.0).max();
        let moves: Cells =
            found.iter().filter(|it| Some(it.0) == furthest).map(|it| it.1).collect();
        moves.iter().map(cell).collect()
    }

    /// Whether a rule holds where the side to move has the stones `own`, with the rule's `attackers` among them.
    fn holds(&self, rule: &Rule, attackers: Cells, own: Cells, others: Cells) -> bool {
        let extra = (own | others) - attackers - rule.defenders;
        let Some((played, room)) = rule.zone.split_at_checked(PLAYED_BYTES) else {
            return extra.is_empty();
        };
        let has_room = |(at, &window): (usize, &Cells)| {
            window.meets(own)
                || (window & extra).len() <= u32::from(room[at / 4] >> (at % 4 * 2) & 3)
        };
        extra.iter().all(|stone| played[stone / 8] >> (stone % 8) & 1 == 0)
            && self.windows.iter().enumerate().all(has_room)
    }
}

pub(crate) fn number(cell: Cell) -> usize {
    cell.column() * SIDE + cell.row()
}

pub(crate) fn cell(number: usize) -> Cell {
    Cell::new(number / SIDE, number % SIDE).expect("it is on the board")
}
