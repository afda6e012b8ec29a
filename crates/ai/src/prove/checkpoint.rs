//! A search's use of a [`Journal`]: what to write down, and which facts apply to a node.
//!
//! A node is named by its *path*: the moves that lead to it from the root, in the prover's own numbers.

use mnk_rules::variant::Properties;
use mnk_rules::{Cell, Player, Position};

use super::{Context, Question};
use crate::answer::Source;
use crate::journal::{Fact, Journal};
use crate::support::Budget;

/// Facts are kept this many plies from the root at most. Where every empty cell is legal, half as many plies reach
/// as many positions.
pub(crate) const PLIES: usize = 12;

/// A proof of fewer nodes is found again about as fast as it is read.
const NODES_WORTH_KEEPING: u64 = 2_000;

pub(crate) struct Checkpoint<'a> {
    journal: &'a Journal,
    is_believed: bool,
    budget: &'a Budget,
    root: &'a Position,
    attacker: Player,
    /// The cell that a number stands for.
    cell: &'a (dyn Fn(usize) -> Cell + Sync),
}

impl<'a> Checkpoint<'a> {
    /// `None` without a journal, and for a question of distance, which a journal does not hold.
    pub(crate) fn new(
        root: &'a Position,
        question: Question,
        context: Context<'a>,
        cell: &'a (dyn Fn(usize) -> Cell + Sync),
    ) -> Option<Self> {
        let journal = context.journal.filter(|_| question.plies.is_none())?;
        let (budget, is_believed) = (context.budget, !context.is_certifying);
        Some(Self { journal, is_believed, budget, root, attacker: question.attacker, cell })
    }

    /// Whether the attacker wins at the end of `path`, and which of `moves` shows it, if the journal knows.
    /// `wins` says what a fact proves there.
    pub(crate) fn recall<I: Iterator<Item = usize>>(
        &self,
        path: &[usize],
        wins: impl Fn(Fact) -> Option<bool>,
        moves: impl FnOnce() -> I,
    ) -> Option<(bool, Option<usize>)> {
        let empty_cells = self.root.empty_count() - path.len();
        let [knows_node, knows_moves] = [empty_cells, empty_cells - 1]
            .map(|cells| self.is_believed && self.journal.has_facts_with(cells));
        let position = (knows_node || knows_moves).then(|| self.position(path))??;
        let wins = |position: &Position| self.journal.fact(position, self.attacker).and_then(&wins);
        let attacks = position.side() == self.attacker;
        // The root has to name the move that succeeds.
        if let Some(wins) = wins(&position).filter(|&wins| wins != attacks || !path.is_empty()) {
            self.budget.note_source(Source::Journal);
            return Some((wins, None));
        }
        let succeeds = |&number: &usize| {
            position.after((self.cell)(number)).is_ok_and(|next| wins(&next) == Some(attacks))
        };
        let number = knows_moves.then(|| moves().find(succeeds))??;
        self.budget.note_source(Source::Journal);
        Some((attacks, Some(number)))
    }

    /// Writes down a proof that took `nodes`, if it is worth keeping.
    pub(crate) fn record(&self, path: &[usize], fact: Fact, nodes: u64) {
        let is_worth_keeping = path.is_empty() || nodes >= NODES_WORTH_KEEPING;
        if let Some(position) = is_worth_keeping.then(|| self.position(path)).flatten() {
            self.journal.record(&position, self.attacker, fact);
        }
    }

    /// `None` far from the root, and where a relaxed game has gone on past the end of the real one.
    fn position(&self, path: &[usize]) -> Option<Position> {
        let is_wide = self.root.rules().variant().has(Properties::EVERY_EMPTY_CELL_IS_LEGAL);
        let plies = if is_wide { PLIES / 2 } else { PLIES };
        let mut end = (path.len() <= plies).then(|| self.root.clone())?;
        path.iter().try_for_each(|&number| end.play((self.cell)(number))).ok()?;
        end.outcome().is_none().then_some(end)
    }
}
