//! Minimax on a yes-or-no question, which is alpha-beta with a null window.

use mnk_rules::variant::Properties;

use super::key::CanonicalKey;
use super::layout::Layout;
use super::moves::Moves;
use super::node::{Node, Proof, Side};
use super::open_lines::Summary;
use super::ordering;
use super::proof_size::SizeNetwork;
use super::shortcuts::Shortcuts;
use super::static_proof::StaticResult;
use super::table::Table;
use crate::journal::Fact;
use crate::prove::{Checkpoint, MoveList, Thread, root_minimax};
use crate::support::{Bits, Interrupted, Result};

/// Mirror images meet only near the root, and looking for them costs up to eight keys a node.
pub(super) const SYMMETRY_PLIES: usize = 4;

/// What the threads of one search have in common.
pub(crate) struct Search<'a> {
    pub(super) layout: &'a Layout,
    pub(super) table: &'a Table,
    /// In place of the built-in one, which the smallest games then need not load.
    pub(crate) network: Option<&'a SizeNetwork>,
    pub(super) checkpoint: Option<Checkpoint<'a>>,
    /// The longest line of play whose nodes a thread has the memory for. A longer one interrupts the search.
    pub(super) deepest: usize,
    pub(super) is_certifying: bool,
}

/// One thread's part of a search.
pub(crate) struct Worker<'a, const W: usize> {
    root: &'a Search<'a>,
    thread: Thread,
    /// The moves from the root to the node being searched.
    path: Vec<usize>,
    /// The stored proofs that the table has not counted yet.
    unreported_proofs: usize,
    /// Nodes that are done with, kept for their buffers.
    spare: Vec<Box<Node<W>>>,
}

impl<const W: usize> root_minimax::Worker for Worker<'_, W> {
    const NODES_BEFORE_SPLIT: u64 = if cfg!(test) { 4 } else { 200 };

    fn thread(&mut self) -> &mut Thread {
        &mut self.thread
    }

    fn fork(&mut self, thread: Thread) -> Self {
        self.spare.clear();
        Self::new(self.root, thread, self.path.clone())
    }
}

impl<const W: usize> Drop for Worker<'_, W> {
    fn drop(&mut self) {
        self.root.table.note_stored(self.unreported_proofs, self.root.is_certifying);
    }
}

impl<'a, const W: usize> Worker<'a, W> {
    /// Wider nodes take longer, and the clock has to be read about as often.
    const NODES_PER_POLL: u64 = 64u64.div_ceil((W * W) as u64);

    pub(crate) fn new(root: &'a Search<'a>, thread: Thread, path: Vec<usize>) -> Self {
        Self { root, thread, path, unreported_proofs: 0, spare: vec![] }
    }

    /// Who succeeds from `node`?
    pub(crate) fn search(&mut self, node: &Node<W>, span: Span) -> Result<Proof<W>> {
        self.count_node(span)?;
        if self.path.len() > self.root.deepest {
            return Err(Interrupted);
        }
        let (first_node, summaries) = (self.thread.nodes, node.summary());
        let proof = match node.static_result(&summaries) {
            StaticResult::Settled(proof) => proof,
            StaticResult::Forced(cell) => {
                let mut proof = self.search_move(node, cell, span)?;
                // One more stone on a line that needs two would let the mover win instead of answering.
                proof.zone |= summaries[node.mover].threats.only_if(proof.winner != node.mover);
                proof
            }
            StaticResult::Open => self.recall_or_prove(node, &summaries, span)?,
        };
        self.record(node, proof.winner, self.thread.nodes - first_node);
        Ok(node.unsimplified(proof))
    }

    /// Who succeeds from `node`, if the mover plays `cell`?
    fn search_move(&mut self, node: &Node<W>, cell: usize, span: Span) -> Result<Proof<W>> {
        let search = |worker: &mut Self, child: &mut Node<W>| {
            child.pairing.polish();
            worker.search(child, span)
        };
        let proof = self.with_child(node, cell, search)?.by(cell);
        Ok(if proof.winner == node.mover { proof } else { Proof { cell: None, ..proof } })
    }

    pub(super) fn recall_or_prove(
        &mut self,
        node: &Node<W>,
        summaries: &[Summary<W>; 2],
        span: Span,
    ) -> Result<Proof<W>> {
        let canonical = self.canonical_key(node);
        if let Some(proof) = self.look_up(node, canonical).or_else(|| self.recall(node)) {
            return Ok(proof);
        }
        let first_node = self.thread.nodes;
        let proof = self.prove(node, summaries, canonical.mirrored, span)?;
        let work = self.thread.nodes - first_node;
        // Without a search, a proof is found again sooner than a far-off bucket is fetched.
        if work > 0 {
            let stored = canonical.to_stored(node, proof);
            self.root.table.put(canonical.key, stored, work);
            self.unreported_proofs += 1;
        }
        Ok(proof)
    }

    fn prove(
        &mut self,
        node: &Node<W>,
        summaries: &[Summary<W>; 2],
        mirrored: Bits<W>,
        span: Span,
    ) -> Result<Proof<W>> {
        let mut blocking_win = None;
        if self.relaxes(node, summaries) {
            let proof = self.search_relaxed(node, span)?;
            if proof.winner == Side::Defender {
                return Ok(proof);
            }
            blocking_win = proof.cell;
        } else if let Some(proof) = node.static_defence().or_else(|| self.mirror(node)) {
            return Ok(proof);
        }
        let mut moves = node.moves(summaries);
        moves.drop_mirrored(mirrored);
        blocking_win.into_iter().for_each(|cell| moves.priority[cell] = f32::INFINITY);
        if let Some(proof) = self.look_ahead(node, &mut moves, span)? {
            return Ok(proof);
        }
        moves.left = node.without_paired_replies(moves.left, summaries, |answer| {
            self.thread.count_node();
            answer.pairing.zone().unwrap_or(Bits::ALL)
        });
        let mut siblings = Siblings { node, moves: &mut moves, span, is_first: true };
        let search = |worker: &mut Self, (cell, span)| worker.search_move(node, cell, span);
        let cutoff = root_minimax::search_moves(self, &mut siblings, search)?;
        Ok(cutoff.unwrap_or_else(|| moves.failure(node)))
    }

    /// Whether the blocking game is tried first. Below the root, the attacker has its turn in the real game mostly
    /// because it has just been shown to win the blocking game, and a defender who faces a fork has little choice.
    pub(super) fn relaxes(&self, node: &Node<W>, summaries: &[Summary<W>; 2]) -> bool {
        let is_free = node.mover == Side::Defender && summaries[Side::Attacker].forks.is_empty();
        let may_hold = is_free || self.path.is_empty();
        may_hold && node.allows(Shortcuts::RELAXATION) && !node.is_blocking_game()
    }

    pub(super) fn search_relaxed(&mut self, node: &Node<W>, span: Span) -> Result<Proof<W>> {
        let mut relaxed = self.spare.pop().unwrap_or_default();
        relaxed.relax(node);
        let proof = self.search(&relaxed, span);
        self.spare.push(relaxed);
        proof
    }

    /// The defender's proof by mirroring, which on its own turn starts with the one cell that has no partner.
    fn mirror(&mut self, node: &Node<W>) -> Option<Proof<W>> {
        if !node.allows(Shortcuts::MIRRORING) || self.path.len() > SYMMETRY_PLIES {
            return None;
        }
        let proof = Proof::new(Side::Defender, Bits::ALL);
        self.root.layout.symmetries.iter().find_map(|images| match node.mover {
            Side::Attacker => node.can_mirror(images).then_some(proof),
            Side::Defender => {
                // If that move completes a line, the line is empty now, and no mirror makes it safe.
                let cell = node.unpaired(images).first()?;
                self.with_child(node, cell, |_, it| it.can_mirror(images)).then(|| proof.by(cell))
            }
        })
    }

    /// Looks for a blocking move that needs no search, and learns from each failure how good that move is.
    fn look_ahead(
        &mut self,
        node: &Node<W>,
        moves: &mut Moves<W>,
        span: Span,
    ) -> Result<Option<Proof<W>>> {
        let blocks = node.mover == Side::Defender && node.is_blocking_game();
        if !blocks || !node.allows(Shortcuts::PAIRING) {
            return Ok(None);
        }
        let all = moves.left;
        for _ in 0..ordering::MOVES_LOOKED_AHEAD {
            let Some(cell) = moves.next() else { break };
            self.count_node(span)?;
            match self.with_child(node, cell, |worker, child| worker.quick_defence(child)) {
                Ok(proof) => return Ok(Some(proof.by(cell))),
                Err(priority) => moves.priority[cell] = priority,
            }
        }
        moves.left = all;
        Ok(None)
    }

    /// A pairing or a stored proof for the defender, or else the priority of the move that led to `node`.
    fn quick_defence(&mut self, node: &Node<W>) -> Result<Proof<W>, f32> {
        let proof = match node.pairing.zone() {
            Some(zone) => Proof::new(Side::Defender, zone),
            None => match self.look_up(node, self.canonical_key(node)) {
                Some(proof) if proof.winner == Side::Defender => proof,
                Some(_) => return Err(f32::MIN),
                None => {
                    let network = self.root.network.unwrap_or_else(|| SizeNetwork::built_in());
                    return Err(ordering::priority_of_leaving(node, network));
                }
            },
        };
        Ok(node.unsimplified(proof))
    }

    fn with_child<T>(
        &mut self,
        node: &Node<W>,
        cell: usize,
        visit: impl FnOnce(&mut Self, &mut Node<W>) -> T,
    ) -> T {
        let mut child = self.enter(node, cell);
        child.simplify(&[node.mover]);
        let result = visit(self, &mut child);
        self.leave(child);
        result
    }

    /// The node after the move on `cell`, not simplified yet. It goes back through [`leave`](Self::leave).
    pub(super) fn enter(&mut self, node: &Node<W>, cell: usize) -> Box<Node<W>> {
        let mut child = self.spare.pop().unwrap_or_default();
        child.set_to_unsimplified_child(node, cell);
        self.path.push(cell);
        child
    }

    pub(super) fn leave(&mut self, child: Box<Node<W>>) {
        self.path.pop();
        self.spare.push(child);
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.thread.nodes
    }

    pub(super) fn canonical_key(&self, node: &Node<W>) -> CanonicalKey<'a, W> {
        let use_symmetry = self.path.len() <= SYMMETRY_PLIES && node.allows(Shortcuts::SYMMETRY);
        CanonicalKey::of(node, if use_symmetry { &self.root.layout.symmetries } else { &[] })
    }

    fn look_up(&self, node: &Node<W>, canonical: CanonicalKey<W>) -> Option<Proof<W>> {
        self.root.table.get(canonical.key).map(|stored| canonical.to_node(node, stored))
    }

    /// What the journal proves of `node`: that the mover fails, or which move succeeds.
    fn recall(&self, node: &Node<W>) -> Option<Proof<W>> {
        let (checkpoint, relaxed) = (self.root.checkpoint.as_ref()?, node.mode.relaxed);
        // The relaxed game keeps lines that play has made overlines, and facts about positions do not.
        if relaxed && !self.root.layout.rules.variant().has(Properties::OVERLINE_COUNTS) {
            return None;
        }
        let wins = |fact| (fact != Fact::CannotWin || !relaxed).then_some(fact == Fact::Wins);
        // Only moves of the node itself will do: it no longer knows of a threat on a line that was peeled off.
        let (wins, cell) = checkpoint.recall(&self.path, wins, || node.sensible_moves())?;
        let winner = if wins { Side::Attacker } else { Side::Defender };
        Some(Proof { winner, zone: Bits::ALL, cell })
    }

    fn record(&self, node: &Node<W>, winner: Side, nodes: u64) {
        let Some(checkpoint) = &self.root.checkpoint else { return };
        let fact = match (winner, node.mode.relaxed) {
            (Side::Attacker, true) => return,
            (Side::Attacker, false) => Fact::Wins,
            (Side::Defender, true) => Fact::Blocked,
            (Side::Defender, false) => Fact::CannotWin,
        };
        checkpoint.record(&self.path, fact, nodes);
    }

    pub(super) fn count_node(&mut self, span: Span) -> Result<()> {
        self.thread.count_node();
        if self.thread.unreported < Self::NODES_PER_POLL {
            return Ok(());
        }
        let Search { table, is_certifying, .. } = *self.root;
        self.thread.budget.report_proof(|| (Some(span.start.into()), table.usage()));
        table.note_stored(std::mem::take(&mut self.unreported_proofs), is_certifying);
        self.thread.poll()
    }
}

/// The moves of a node, as the root minimax deals them out.
struct Siblings<'a, const W: usize> {
    node: &'a Node<W>,
    moves: &'a mut Moves<W>,
    span: Span,
    is_first: bool,
}

impl<const W: usize> MoveList for Siblings<'_, W> {
    type Move = (usize, Span);
    type Result = Proof<W>;

    fn len(&self) -> usize {
        self.moves.left.len() as usize
    }

    fn pop(&mut self) -> Option<(usize, Span)> {
        Some((self.moves.next()?, self.span.take(self.node.mover, self.moves.left.len())))
    }

    fn collect(&mut self, proof: Proof<W>) -> Option<Proof<W>> {
        if proof.winner == self.node.mover {
            return Some(proof);
        }
        self.moves.refute(self.node, proof.zone);
        // The first move mostly succeeds, so this waits until it has not.
        if std::mem::take(&mut self.is_first) && !self.moves.left.is_empty() {
            self.moves.left -= self.node.dominated(self.moves.left);
        }
        None
    }
}

/// Where a node lies in its root's work, for progress reports: a part of the interval from 0 to 1.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub(crate) start: f32,
    width: f32,
}

impl Span {
    pub(crate) const WHOLE: Self = Self { start: 0.0, width: 1.0 };

    /// The part for the next move, with `moves_after` still to come.
    ///
    /// Long proofs are mostly of draws, where all the attacker's moves are searched and the defender's first one holds.
    pub(crate) fn take(&mut self, mover: Side, moves_after: u32) -> Self {
        if mover == Side::Defender {
            return *self;
        }
        let part = Self { start: self.start, width: self.width / (moves_after + 1) as f32 };
        *self = Self { start: self.start + part.width, width: self.width - part.width };
        part
    }
}
