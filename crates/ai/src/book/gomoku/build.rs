//! What `cargo xtask book` needs to make this book and to replay it. Not part of the stable interface.
#![cfg_attr(not(feature = "training"), expect(unreachable_pub))]

use mnk_rules::{Cell, Player, Position};

use super::{BOOK, Cells, HEADER, PLAYED_BYTES, ROOM_BYTES, RULES, Rule, cell, number};
use crate::Limits;
use crate::budget::Budget;
use crate::engine::distil::{self, HardWin};
use crate::prove::Context;
use crate::searches::Searches;

const MEMORY: usize = 64 << 20;

/// The file of a book with a rule for each position whose proof holds more than `size` turns of the defender.
///
/// `certificate` has to have been checked. `None` unless it is the threat prover's proof that x wins gomoku.
pub fn distil(certificate: &[u8], size: usize) -> Option<Vec<u8>> {
    let records = certificate.strip_prefix(b"mnk-proof 1 win 15,15,5\n")?;
    Some(write(&distil::hard_wins(&Position::new(RULES), records, size)?))
}

fn write(wins: &[HardWin]) -> Vec<u8> {
    let mut rules: Vec<Vec<u8>> = wins.iter().map(bytes_of).collect();
    // Rules that are alike compress better side by side.
    rules.sort_unstable();
    rules.dedup();
    [HEADER, &miniz_oxide::deflate::compress_to_vec(&rules.concat(), 10)].concat()
}

fn bytes_of(win: &HardWin) -> Vec<u8> {
    let mut bytes = vec![];
    for stones in &win.stones {
        bytes.push(stones.len() as u8);
        let start = bytes.len();
        bytes.extend(stones.iter().map(|&stone| number(stone) as u8));
        bytes[start..].sort_unstable();
    }
    bytes.extend([number(win.cell) as u8, win.zone.is_some().into()]);
    if let Some(zone) = &win.zone {
        let (mut played, mut rooms) = ([0; PLAYED_BYTES], [0; ROOM_BYTES]);
        zone.played.iter().map(|&it| number(it)).for_each(|it| played[it / 8] |= 1 << (it % 8));
        for (at, room) in zone.windows.iter().enumerate() {
            rooms[at / 4] |= room.unwrap_or(0).min(3) << (at % 4 * 2);
        }
        bytes.extend(played.into_iter().chain(rooms));
    }
    bytes
}

/// How many rules the built-in book has.
pub fn rule_count() -> usize {
    rules().count()
}

/// Each after the attacker's stones.
pub(super) fn rules() -> impl Iterator<Item = (Cells, &'static Rule)> {
    BOOK.rules.iter().flat_map(|(attackers, rules)| rules.iter().map(|rule| (*attackers, rule)))
}

/// How a rule has fared against every reply to its move.
#[derive(Debug, Default)]
pub struct Replay {
    /// The replies that the book answers.
    pub in_book: usize,
    /// For each reply that a search has refuted, the nodes that it took.
    pub nodes: Vec<u64>,
    /// The positions after the other replies.
    pub unproved: Vec<Position>,
}

/// Plays the move of a rule of the built-in book, and has each reply answered by the book or else refuted within `nodes`.
/// The searches share their tables, which start empty.
pub fn replay(index: usize, nodes: u64) -> Replay {
    let (attackers, rule) = rules().nth(index).expect("the book has so many rules");
    let (start, mut replay) = (position_of(attackers, rule), Replay::default());
    let after = |position: &Position, cell: Cell| position.after(cell).expect("the move is legal");
    let (moved, mut engine) =
        (after(&start, rule.cell), (Searches::of(RULES).engine)(RULES, MEMORY));
    for next in moved.legal_moves().map(|reply| after(&moved, reply)) {
        let budget = Budget::new(&Limits::none().with_nodes(nodes));
        if crate::book::look_up(&next).is_some() {
            replay.in_book += 1;
        } else if engine.prove(&next, Player::X, Context::new(&budget)).is_some() {
            replay.nodes.push(budget.nodes());
        } else {
            replay.unproved.push(next);
        }
    }
    replay
}

pub(super) fn position_of(attackers: Cells, rule: &Rule) -> Position {
    let mut marks = Position::new(RULES).marks().clone();
    for (stones, owner) in [(attackers, Player::X), (rule.defenders, Player::O)] {
        stones.iter().filter_map(|it| RULES.pos(cell(it))).for_each(|pos| marks[pos] = Some(owner));
    }
    Position::from_marks(RULES, marks, Player::X).expect("nobody has a line yet")
}
