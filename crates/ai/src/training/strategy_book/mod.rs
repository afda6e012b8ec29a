//! Makes a book of five in a row from certificates, and replays it against every reply.

mod distil;
#[cfg(test)]
mod tests;

use mnk_rules::{Game, Player, Position, Rules};

use self::distil::distil;
pub use crate::book::strategy::Book;
use crate::book::strategy::{HEADER, Rule, cell, number};
use crate::prove::Context;
use crate::prove::threats::ThreatProver;
use crate::support::{Budget, DataFile, Limits, after};

const MEMORY: usize = 64 << 20;

/// A tenth of what one thread searches in the default second.
pub const NODES_FOR_A_REPLY: u64 = 60_000;

/// The games that have a book, each with its file.
pub fn games() -> impl Iterator<Item = (Rules, DataFile)> {
    let games = mnk_rules::Rule::ALL.iter().filter_map(|&rule| Rules::GOMOKU.with_rule(rule).ok());
    games.filter_map(|game| Some((game, DataFile::strategy(game)?)))
}

/// How a book has fared against every reply in some turns.
#[derive(Debug, Default)]
pub struct Replay {
    /// The replies that the book answers.
    pub in_book: usize,
    /// For each reply that a search has refuted, the nodes that it took.
    pub nodes: Vec<u64>,
    /// The positions after the other replies.
    pub unproved: Vec<Position>,
}

impl Book {
    /// A book with a rule for the position of a certificate, and for each later one whose proof holds more than `size`
    /// turns of the defender.
    ///
    /// `certificate` has to have been checked. `None` unless it proves by threats that x, who is to move, wins a game
    /// that has a book.
    pub fn distil(certificate: &[u8], size: usize) -> Option<Self> {
        let mut parts = certificate.strip_prefix(b"mnk-proof 2 win ")?.splitn(2, |&it| it == b'\n');
        let game: Game = str::from_utf8(parts.next()?).ok()?.parse().ok()?;
        let (root, mut book) = (game.position(), Self::empty(game.position().rules()));
        DataFile::strategy(root.rules()).filter(|_| root.side() == Player::X)?;
        book.extend(distil(root, parts.next()?, size)?);
        Some(book)
    }

    /// The game that it is about.
    pub fn game(&self) -> Rules {
        self.game
    }

    /// Adds the rules of another book of the same game.
    pub fn merge(&mut self, other: Self) {
        self.extend(other.rules.into_values().flatten());
    }

    fn extend(&mut self, rules: impl IntoIterator<Item = Rule>) {
        for rule in rules {
            let list = self.rules.entry(rule.attackers).or_default();
            list.extend(Some(rule).filter(|rule| !list.contains(rule)));
        }
    }

    /// What [`read`](Self::read) reads.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut rules = Vec::from_iter(self.rules.values().flatten().map(Rule::to_bytes));
        // Rules that are alike compress better side by side.
        rules.sort_unstable();
        [HEADER, &miniz_oxide::deflate::compress_to_vec(&rules.concat(), 10)].concat()
    }

    /// For each rule, the position after its move.
    pub fn turns(&self) -> Vec<Position> {
        let turn = |rule: &Rule| after(&rule.position(self.game), rule.cell);
        self.rules.values().flatten().map(turn).collect()
    }

    /// Has each reply answered by the book or else refuted within `nodes`. The searches share their tables, which start
    /// empty.
    pub fn replay(&self, turn: &Position, nodes: u64) -> Replay {
        let (mut prover, mut replay) = (ThreatProver::new(self.game, MEMORY), Replay::default());
        for next in turn.legal_moves().map(|reply| after(turn, reply)) {
            let budget = Budget::new(&Limits::none().with_nodes(nodes));
            if !self.winning_moves(&next).is_empty() {
                replay.in_book += 1;
            } else if prover.wins(&next, Context::new(&budget)) && budget.nodes() <= nodes {
                replay.nodes.push(budget.nodes());
            } else {
                replay.unproved.push(next);
            }
        }
        replay
    }
}

impl Rule {
    fn position(&self, game: Rules) -> Position {
        let mut marks = Position::new(game).marks().clone();
        for (stones, owner) in [(self.attackers, Player::X), (self.defenders, Player::O)] {
            stones
                .iter()
                .filter_map(|it| game.pos(cell(it)))
                .for_each(|pos| marks[pos] = Some(owner));
        }
        Position::from_marks(game, marks, Player::X).expect("nobody has a line yet")
    }

    fn to_bytes(&self) -> Vec<u8> {
        let lists = [self.attackers, self.kept, self.defenders - self.kept].into_iter();
        let stones = lists.flat_map(|it| [it.len() as usize].into_iter().chain(it.iter()));
        let head = stones.chain([number(self.cell), usize::from(!self.zone.is_empty())]);
        head.map(|it| it as u8).chain(self.zone.iter().copied()).collect()
    }
}
