//! Makes the book of gomoku from a certificate, and replays it against every reply.

mod distil;
#[cfg(test)]
mod tests;

use mnk_rules::{Player, Position};

pub use self::distil::distil;
use crate::book::gomoku::{Cells, RULES, Rule, book, cell};
use crate::prove::Context;
use crate::prove::threats::ThreatProver;
use crate::support::{Budget, Limits, after};

const MEMORY: usize = 64 << 20;

/// How many rules the built-in book has.
pub fn rule_count() -> usize {
    rules().count()
}

/// Each after the attacker's stones.
pub(super) fn rules() -> impl Iterator<Item = (Cells, &'static Rule)> {
    let book = book().expect("training has the books built in");
    book.rules.iter().flat_map(|(attackers, rules)| rules.iter().map(|rule| (*attackers, rule)))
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
    let (moved, mut prover) = (after(&start, rule.cell), ThreatProver::new(RULES, MEMORY));
    for next in moved.legal_moves().map(|reply| after(&moved, reply)) {
        let budget = Budget::new(&Limits::none().with_nodes(nodes));
        if crate::book::look_up(&next).is_some() {
            replay.in_book += 1;
        } else if prover.prove(&next, Player::X, Context::new(&budget)).is_some() {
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
