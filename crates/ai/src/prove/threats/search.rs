//! One thread's part in a threat proof: where it stands, and what it shares with the others.

use std::sync::{Arc, Mutex};

use mnk_rules::{Player, Position};

use super::draft::{Draft, DraftLemma, stones_of};
use super::table::ProofTable;
use super::windows::Needs;
use super::zone::Zone;
use crate::board::patterns::{Board, Square, SquareSet, stone_key};
use crate::engine::Table;
use crate::engine::patterns::{Network, Worker};
use crate::prove::{Context, Thread, root_minimax};
use crate::support::{Ones, Result, lock};

const NODES_BETWEEN_POLLS: u64 = 256;

/// A square board has so many symmetries.
pub(super) const MIRRORS: usize = 8;

/// A key of some stones for each of the board's mirrors.
pub(super) type Keys = [u128; MIRRORS];

/// What the threads of one proof have in common.
pub(super) struct Job<'a> {
    pub(super) root: &'a Position,
    pub(super) attacker: Player,
    pub(super) context: Context<'a>,
    /// The one that guides the proof, and the one that plays.
    pub(super) network: &'a Network,
    pub(super) play_network: &'a Network,
    pub(super) table: &'a Table,
    pub(super) proofs: &'a ProofTable,
    /// What the search for one plan may fill. Each position on the way to a node has one, beyond the engine's memory.
    pub(super) graph_bytes: usize,
    /// A thread takes one of these while it works, and gives it back while it waits for others.
    pub(super) idle_workers: &'a Mutex<Vec<Worker>>,
}

impl Job<'_> {
    /// `keys` with a stone of the attacker added, or taken away.
    pub(super) fn toggled(&self, mut keys: Keys, square: Square) -> Keys {
        for (key, mirror) in keys.iter_mut().zip(&self.proofs.windows.mirrors) {
            *key ^= stone_key(self.attacker, mirror.square(square));
        }
        keys
    }
}

/// A proved win for the attacker.
pub(super) struct Proof {
    pub(super) zone: Zone,
    /// Empty unless a certificate is wanted.
    pub(super) draft: Draft,
}

/// A winning move, and its proof. `None` means unknown.
pub(super) type Attack = Option<(Square, Proof)>;

pub(super) struct ThreatSearch<'a> {
    pub(super) job: &'a Job<'a>,
    pub(super) thread: Thread,
    worker: Option<Worker>,
    /// The moves from the root; `None` is a pass.
    pub(super) path: Vec<Option<Square>>,
    pub(super) attackers: Keys,
    pub(super) defenders: SquareSet,
    /// The attacker's stones on the path that the defender's fours have forced.
    pub(super) blocks: Vec<Square>,
    pub(super) needs: Needs<'a>,
}

impl root_minimax::Worker for ThreatSearch<'_> {
    const NODES_BEFORE_SPLIT: u64 = if cfg!(test) { 4 } else { 4_000 };

    fn thread(&mut self) -> &mut Thread {
        &mut self.thread
    }

    fn fork(&mut self, thread: Thread) -> Self {
        self.release_worker();
        let (path, blocks, needs) = (self.path.clone(), self.blocks.clone(), self.needs.clone());
        Self { thread, worker: None, path, blocks, needs, ..*self }
    }
}

impl Drop for ThreatSearch<'_> {
    fn drop(&mut self) {
        self.release_worker();
    }
}

impl<'a> ThreatSearch<'a> {
    pub(super) fn new(job: &'a Job<'a>) -> Self {
        let thread = job.context.thread();
        let needs = Needs::new(&job.proofs.windows, job.root, job.attacker);
        let stones = |owner| {
            let own = job.root.rules().cells().filter(move |&it| job.root.get(it) == Some(owner));
            own.map(Square::from)
        };
        let attackers =
            stones(job.attacker).fold([job.attacker as u128; _], |keys, it| job.toggled(keys, it));
        let defenders = stones(!job.attacker).collect();
        let (path, blocks) = (vec![], vec![]);
        Self { job, thread, worker: None, path, attackers, defenders, blocks, needs }
    }

    /// The key that all mirror images of some stones share, and the places of the mirrors that give it.
    pub(super) fn least(&self, keys: &Keys) -> (u128, impl Iterator<Item = usize> + Clone + use<>) {
        let (keys, count) = (*keys, self.job.proofs.windows.mirrors.len());
        let least = keys[..count].iter().copied().fold(u128::MAX, u128::min);
        (least, Ones((0..count).fold(0, |bits, at| bits | u64::from(keys[at] == least) << at)))
    }

    /// An engine worker whose board stands at the end of the path.
    #[inline]
    pub(super) fn worker(&mut self) -> &mut Worker {
        let Self { job, path, worker, .. } = self;
        worker.get_or_insert_with(|| {
            let idle = lock(job.idle_workers).pop();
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
        let mut idle = lock(self.job.idle_workers);
        idle.extend(self.worker.take());
    }

    pub(super) fn poll_fouls(&mut self) -> Result<()> {
        let budget = self.job.context.budget;
        self.board().poll_fouls(budget)
    }

    pub(super) fn count_node(&mut self) -> Result<()> {
        self.poll_fouls()?;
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
        let (blocks, defender) = (self.blocks.len(), !self.job.attacker);
        let is_block = is_attackers && self.board().has_five(defender);
        self.board().play_or_pass(square);
        self.path.push(square);
        self.blocks.extend(square.filter(|_| is_block));
        square.inspect(|&square| self.change(square, is_attackers, 1));
        let result = step(self);
        square.inspect(|&square| self.change(square, is_attackers, -1));
        self.blocks.truncate(blocks);
        self.board().undo();
        self.path.pop();
        result
    }

    /// Adds a stone if `by` is 1, and takes it away if it is -1.
    fn change(&mut self, square: Square, is_attackers: bool, by: i8) {
        self.needs.change(square, is_attackers, by);
        if is_attackers {
            self.attackers = self.job.toggled(self.attackers, square);
        } else {
            self.defenders.set(square, by > 0);
        }
    }

    /// Whether play can reach this position: nobody has passed.
    pub(super) fn is_main_line(&self) -> bool {
        !self.path.contains(&None)
    }

    pub(super) fn position(&self) -> Position {
        let (root, mut marks) = (self.job.root, self.job.root.marks().clone());
        for (square, player) in stones_of(&self.path, root) {
            marks[root.rules().pos(square.cell()).expect("moves are on the board")] = Some(player);
        }
        let side = if self.path.len().is_multiple_of(2) { root.side() } else { !root.side() };
        Position::from_marks(root.rules(), marks, side).expect("nobody has a line yet")
    }

    /// Does `work` on a draft, if a certificate is wanted.
    pub(super) fn drafting<T>(&self, work: impl FnOnce() -> T) -> Option<T> {
        self.job.context.is_certifying.then(work)
    }

    /// Makes a lemma of a proof in which the attacker is to move.
    pub(super) fn make_lemma(&self, proof: &mut Proof) -> Option<Arc<DraftLemma>> {
        self.drafting(|| DraftLemma::new(&self.path, &mut proof.draft))
    }
}
