//! A threat proof's use of a [`Journal`](crate::Journal).
//!
//! A win is written as two facts, about the positions before and after its move, so that a later run finds the move.

use super::draft::Draft;
use super::search::{Proof, ThreatSearch};
use super::zone::Zone;
use crate::answer::Source;
use crate::board::patterns::Square;
use crate::journal::Fact;
use crate::support::after;

/// A proof of fewer nodes is found again about as fast as it is read. Far from the root there are many more of them.
const NODES_WORTH_KEEPING: u64 = 500;
const NODES_WORTH_KEEPING_FAR_OFF: u64 = 50_000;
const NEAR_PLIES: usize = 4;

impl ThreatSearch<'_> {
    pub(super) fn record(&self, square: Square, nodes: u64) {
        let Some(journal) = self.job.context.journal else { return };
        let is_near = self.path.len() <= NEAR_PLIES;
        if nodes >= if is_near { NODES_WORTH_KEEPING } else { NODES_WORTH_KEEPING_FAR_OFF } {
            let position = self.position();
            for won in [&after(&position, square.cell()), &position] {
                journal.record(won, self.job.attacker, Fact::Wins);
            }
        }
    }

    /// The move that the journal says to win.
    pub(super) fn recall(&mut self) -> Option<Square> {
        let (journal, attacker) = (self.job.context.journal?, self.job.attacker);
        let may_know = journal.has_facts_with(self.board().empty().len() as usize);
        let wins = |position: &_| journal.fact(position, attacker) == Some(Fact::Wins);
        let position = may_know.then(|| self.position()).filter(wins)?;
        let cell =
            position.legal_moves().find(|&cell| position.after(cell).is_ok_and(|it| wins(&it)));
        cell.map(Square::from)
    }

    /// The move after which the journal has most replies refuted, as it does when parts were solved elsewhere.
    pub(super) fn begun_move(&self) -> Option<Square> {
        let is_near = self.path.len() <= NEAR_PLIES && self.is_main_line();
        let journal = self.job.context.journal.filter(|_| is_near)?;
        journal.most_proved_move(&self.position()).map(Square::from)
    }

    /// A fact has no zone, and a pass needs one. So below a pass the journal only suggests moves.
    pub(super) fn believes_journal(&self) -> bool {
        !self.job.context.is_certifying && self.is_main_line()
    }

    pub(super) fn believed(&self) -> Proof {
        self.thread.budget.note_source(Source::Journal);
        let mut zone = Zone::of_won_game(&self.needs);
        zone.cover_all();
        Proof { zone, draft: Draft::default() }
    }
}
