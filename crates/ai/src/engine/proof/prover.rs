//! One thread's part in a threat proof: where it stands, and what it shares with the others.

use std::sync::{Mutex, PoisonError};

use mnk_rules::{Player, Position};

use super::table::ProofTable;
use super::zone::{Needs, Zone};
use crate::budget::Result;
use crate::certificate::{CellNumber, Lemma, Steps, Subproof};
use crate::engine::board::Board;
use crate::engine::network::Network;
use crate::engine::square::Square;
use crate::engine::table::Table;
use crate::engine::worker::Worker;
use crate::prove::Context;
use crate::prove::root_minimax::{self, Thread};

const NODES_BETWEEN_POLLS: u64 = 256;

/// What the threads of one proof have in common.
pub(super) struct Job<'a, 'w> {
    pub(super) root: &'a Position,
    pub(super) attacker: Player,
    pub(super) context: Context<'a>,
    pub(super) network: &'a Network,
    pub(super) table: &'a Table,
    pub(super) proofs: &'a ProofTable,
    /// Where the proof is written, if it is.
    pub(super) subproof: Option<&'a Subproof<'a, 'w>>,
    /// A thread takes one of these while it works, and gives it back while it waits for others.
    pub(super) idle_workers: &'a Mutex<Vec<Worker>>,
}

/// A proved win for the attacker.
pub(super) struct Proof {
    pub(super) zone: Zone,
    /// Empty unless a certificate is being written.
    pub(super) steps: Steps,
}

/// Stones without which the attacker may already have won much the same position: a quiet reply, or a four of the
/// defender and its block.
#[derive(Clone, Copy)]
pub(super) struct Aside {
    pub(super) key: u128,
    pub(super) reply: Square,
    pub(super) block: Option<Square>,
}

pub(super) struct ThreatProver<'a, 'w> {
    pub(super) job: &'a Job<'a, 'w>,
    pub(super) thread: Thread,
    worker: Option<Worker>,
    /// The moves from the root; `None` is a pass.
    pub(super) path: Vec<Option<Square>>,
    pub(super) asides: Vec<Aside>,
    pub(super) needs: Needs<'a>,
}

impl root_minimax::Worker for ThreatProver<'_, '_> {
    const NODES_BEFORE_SPLIT: u64 = if cfg!(test) { 4 } else { 4_000 };

    fn thread(&mut self) -> &mut Thread {
        &mut self.thread
    }

    fn fork(&mut self, thread: Thread) -> Self {
        self.release_worker();
        let (path, asides, needs) = (self.path.clone(), self.asides.clone(), self.needs.clone());
        Self { job: self.job, thread, worker: None, path, asides, needs }
    }
}

impl Drop for ThreatProver<'_, '_> {
    fn drop(&mut self) {
        self.release_worker();
    }
}

impl<'a, 'w> ThreatProver<'a, 'w> {
    pub(super) fn new(job: &'a Job<'a, 'w>) -> Self {
        let thread = Thread::new(job.context.budget, job.context.threads);
        let needs = Needs::new(&job.proofs.windows, job.root, job.attacker);
        Self { job, thread, worker: None, path: vec![], asides: vec![], needs }
    }

    /// An engine worker whose board stands at the end of the path.
    #[inline]
    pub(super) fn worker(&mut self) -> &mut Worker {
        let Self { job, path, worker, .. } = self;
        worker.get_or_insert_with(|| {
            let idle = job.idle_workers.lock().unwrap_or_else(PoisonError::into_inner).pop();
            let mut worker = idle.unwrap_or_else(|| Worker::new(job.root));
            worker.board.load(job.root);
            path.iter().for_each(|&square| worker.board.play_or_pass(square));
            worker
        })
    }

    #[inline]
    pub(super) fn board(&mut self) -> &mut Board {
        &mut self.worker().board
    }

    fn release_worker(&mut self) {
        let mut idle = self.job.idle_workers.lock().unwrap_or_else(PoisonError::into_inner);
        idle.extend(self.worker.take());
    }

    pub(super) fn count_node(&mut self) -> Result<()> {
        self.thread.count_node();
        if self.thread.unreported < NODES_BETWEEN_POLLS {
            return Ok(());
        }
        self.thread.budget.report_proof(|| (None, self.job.proofs.moves.usage()));
        self.thread.poll()
    }

    /// Runs `step` after a move, or after a pass.
    pub(super) fn after<T>(
        &mut self,
        square: Option<Square>,
        step: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let is_attackers = self.board().side() == self.job.attacker;
        self.board().play_or_pass(square);
        self.path.push(square);
        square.inspect(|&square| self.needs.change(square, is_attackers, 1));
        let result = step(self);
        square.inspect(|&square| self.needs.change(square, is_attackers, -1));
        self.board().undo();
        self.path.pop();
        result
    }

    /// Whether play can reach this position: nobody has passed.
    pub(super) fn is_main_line(&self) -> bool {
        !self.path.contains(&None)
    }

    pub(super) fn position(&self) -> Position {
        let (root, mut marks) = (self.job.root, self.job.root.marks().clone());
        for (square, player) in self.stones() {
            marks[root.rules().pos(square.cell()).expect("moves are on the board")] = Some(player);
        }
        let side = if self.path.len().is_multiple_of(2) { root.side() } else { !root.side() };
        Position::from_marks(root.rules(), marks, side).expect("nobody has a line yet")
    }

    fn stones(&self) -> impl Iterator<Item = (Square, Player)> {
        let players = [self.job.root.side(), !self.job.root.side()].into_iter().cycle();
        self.path.iter().zip(players).filter_map(|(&square, player)| Some((square?, player)))
    }

    pub(super) fn number(&self, square: Square) -> CellNumber {
        CellNumber::new(square.cell(), self.job.root.rules())
    }

    /// The steps that `write` makes, if a certificate is being written.
    pub(super) fn steps(&self, write: impl FnOnce() -> Steps) -> Steps {
        self.job.subproof.map(|_| write()).unwrap_or_default()
    }

    /// Makes a lemma of a proof in which the attacker is to move, and leaves its citation in the proof.
    pub(super) fn make_lemma(&self, proof: &mut Proof) -> Result<Option<Lemma>> {
        let Some(subproof) = self.job.subproof else { return Ok(None) };
        let stones = [self.job.attacker, !self.job.attacker].map(|owner| {
            let own = self.stones().filter(|&(_, player)| player == owner);
            own.map(|(square, _)| self.number(square)).collect::<Vec<_>>()
        });
        let lemma =
            subproof.lemma(self.job.attacker, [&stones[0], &stones[1]], None, &proof.steps)?;
        proof.steps = Steps::extend(lemma);
        Ok(Some(lemma))
    }
}
