//! The search's use of a [`Journal`]: what to write down, and which facts apply to a node.

use mnk_rules::{Player, Position, Rule};

use super::bits::Bits;
use super::layout::Layout;
use super::node::{Node, Proof, Side};
use crate::journal::{Fact, Journal};

/// Facts are kept this many plies from the root at most.
const PLIES: usize = 6;

/// A proof of fewer nodes is found again about as fast as it is read.
const NODES_WORTH_KEEPING: u64 = 2_000;

pub(crate) struct Logbook<'a> {
    pub(crate) journal: &'a Journal,
    pub(crate) layout: &'a Layout,
    pub(crate) root: &'a Position,
    pub(crate) attacker: Player,
}

impl Logbook<'_> {
    /// What the journal proves of the node at the end of `path`: that the mover fails, or which move succeeds.
    pub(crate) fn recall<const W: usize>(
        &self,
        node: &Node<W>,
        path: &[usize],
    ) -> Option<Proof<W>> {
        let empty_cells = self.root.empty_count() - path.len();
        let [knows_node, knows_moves] =
            [empty_cells, empty_cells - 1].map(|cells| self.journal.has_facts_with(cells));
        // The blocking game of `+exact` keeps lines that play has spoilt, so facts about positions do not fit it.
        if !(knows_node || knows_moves)
            || (node.terms.relaxed && self.root.rules().rule() == Rule::Exact)
        {
            return None;
        }
        let position = self.position(path)?;
        let winner = |position: &Position| match self.journal.fact(position, self.attacker)? {
            Fact::Wins => Some(Side::Attacker),
            Fact::CannotWin => (!node.terms.relaxed).then_some(Side::Defender),
            Fact::Blocked => Some(Side::Defender),
        };
        // The root has to name the move that succeeds.
        if let Some(winner) =
            winner(&position).filter(|&winner| winner != node.mover || !path.is_empty())
        {
            return Some(Proof::new(winner, Bits::ALL));
        }
        let succeeds = |&cell: &usize| {
            position
                .after(self.layout.cell(cell))
                .is_ok_and(|next| winner(&next) == Some(node.mover))
        };
        // Only moves of the node itself will do: it no longer knows of a threat on a line that was peeled off.
        let cell = knows_moves.then(|| node.sensible_moves().find(succeeds))??;
        Some(Proof::new(node.mover, Bits::ALL).by(cell))
    }

    /// Writes down a proof that took `nodes`, if it is worth keeping.
    pub(crate) fn record<const W: usize>(
        &self,
        node: &Node<W>,
        path: &[usize],
        winner: Side,
        nodes: u64,
    ) {
        let fact = match (winner, node.terms.relaxed) {
            (Side::Attacker, true) => return,
            (Side::Attacker, false) => Fact::Wins,
            (Side::Defender, true) => Fact::Blocked,
            (Side::Defender, false) => Fact::CannotWin,
        };
        let is_worth_keeping = path.is_empty() || nodes >= NODES_WORTH_KEEPING;
        if let Some(position) = is_worth_keeping.then(|| self.position(path)).flatten() {
            self.journal.record(&position, self.attacker, fact);
        }
    }

    /// `None` far from the root, and where the blocking game has gone on past the end of the real one.
    fn position(&self, path: &[usize]) -> Option<Position> {
        let start = (path.len() <= PLIES).then(|| self.root.clone())?;
        let end = path
            .iter()
            .try_fold(start, |position, &cell| position.after(self.layout.cell(cell)).ok())?;
        end.outcome().is_none().then_some(end)
    }
}
