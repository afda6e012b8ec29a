//! The search below the root: minimax on a yes-or-no question, which is alpha-beta with a null window.

use super::bits::Bits;
use super::glance::Glance;
use super::key::Identity;
use super::lines::Survey;
use super::moves::Moves;
use super::node::{Node, Proof, Side};
use super::root_minimax::{RootMinimax, Split};
use super::shortcuts::Shortcuts;
use super::span::Span;
use super::{ordering, pairing};
use crate::budget::Interrupted;

/// Mirror images meet only near the root, and looking for them costs up to eight keys a node.
const SYMMETRY_PLIES: usize = 4;

/// One thread's part of a search.
pub(crate) struct Worker<'a, const W: usize> {
    pub(crate) root: &'a RootMinimax<'a>,
    /// The innermost node whose moves this thread shares with others.
    pub(crate) split: Option<&'a Split<'a>>,
    /// The moves from the root to the node being searched.
    pub(crate) path: Vec<usize>,
    pub(crate) nodes: u64,
    unbilled_nodes: u64,
    unbilled_proofs: usize,
    /// Nodes that are done with, kept for their buffers.
    spare: Vec<Box<Node<W>>>,
}

impl<'a, const W: usize> Worker<'a, W> {
    /// Wider nodes take longer, and the clock has to be read about as often.
    const NODES_A_BILL: u64 = 64u64.div_ceil((W * W) as u64);

    pub(crate) fn new(
        root: &'a RootMinimax<'a>,
        split: Option<&'a Split<'a>>,
        path: Vec<usize>,
    ) -> Self {
        Self { root, split, path, nodes: 0, unbilled_nodes: 0, unbilled_proofs: 0, spare: vec![] }
    }

    /// Who gets its way from `node`?
    pub(crate) fn search(&mut self, node: &Node<W>, span: Span) -> Result<Proof<W>, Interrupted> {
        self.count_node(span)?;
        if self.path.len() > self.root.deepest {
            return Err(Interrupted);
        }
        let (first_node, surveys) = (self.nodes, node.survey());
        let proof = match node.glance(&surveys) {
            Glance::Settled(proof) => proof,
            Glance::Forced(cell) => {
                let mut proof = self.search_move(node, cell, span)?;
                // One more stone on a line that needs two would let the mover win instead of answering.
                proof.zone |= surveys[node.mover].threats.only_if(proof.winner != node.mover);
                proof
            }
            Glance::Open => self.recall_or_prove(node, &surveys, span)?,
        };
        self.root.record(node, &self.path, proof.winner, self.nodes - first_node);
        Ok(node.unsimplified(proof))
    }

    /// Who gets its way from `node`, if the mover plays `cell`?
    pub(crate) fn search_move(
        &mut self,
        node: &Node<W>,
        cell: usize,
        span: Span,
    ) -> Result<Proof<W>, Interrupted> {
        let proof =
            self.with_child(node, cell, |worker, child| worker.search(child, span))?.by(cell);
        Ok(if proof.winner == node.mover { proof } else { Proof { cell: None, ..proof } })
    }

    fn recall_or_prove(
        &mut self,
        node: &Node<W>,
        surveys: &[Survey<W>; 2],
        span: Span,
    ) -> Result<Proof<W>, Interrupted> {
        let identity = self.identify(node);
        if let Some(proof) =
            self.look_up(node, identity).or_else(|| self.root.recall(node, &self.path))
        {
            return Ok(proof);
        }
        let first_node = self.nodes;
        let proof = self.prove(node, surveys, identity.mirrored, span)?;
        let work = self.nodes - first_node;
        // Without a search, a proof is found again sooner than a far-off bucket is fetched.
        if work > 0 {
            let stored = identity.to_stored(node, proof);
            self.root.table.put(identity.key, stored, work);
            self.unbilled_proofs += 1;
        }
        Ok(proof)
    }

    fn prove(
        &mut self,
        node: &Node<W>,
        surveys: &[Survey<W>; 2],
        mirrored: Bits<W>,
        span: Span,
    ) -> Result<Proof<W>, Interrupted> {
        let mut blocking_win = None;
        if node.may(Shortcuts::RELAXATION) && !node.is_blocking_game() {
            let proof = self.search_relaxed(node, span)?;
            if proof.winner == Side::Defender {
                return Ok(proof);
            }
            blocking_win = proof.cell;
        } else if let Some(proof) = node.standing_defence() {
            return Ok(proof);
        }
        let mut moves = node.moves(surveys);
        moves.drop_mirrored(mirrored);
        blocking_win.into_iter().for_each(|cell| moves.merit[cell] = f32::INFINITY);
        match self.look_ahead(node, &mut moves) {
            Some(proof) => Ok(proof),
            None => self.search_moves(node, moves, span),
        }
    }

    fn search_relaxed(&mut self, node: &Node<W>, span: Span) -> Result<Proof<W>, Interrupted> {
        let mut relaxed = self.spare.pop().unwrap_or_default();
        relaxed.relax(node);
        let proof = self.search(&relaxed, span);
        self.spare.push(relaxed);
        proof
    }

    /// Looks for a blocking move that needs no search, and learns from each failure how good that move is.
    fn look_ahead(&mut self, node: &Node<W>, moves: &mut Moves<W>) -> Option<Proof<W>> {
        if node.mover != Side::Defender || !node.is_blocking_game() || !node.may(Shortcuts::PAIRING)
        {
            return None;
        }
        let all = moves.left;
        for _ in 0..ordering::MOVES_LOOKED_AHEAD {
            let Some(cell) = moves.next() else { break };
            match self.with_child(node, cell, Self::defence_in_hand) {
                Ok(proof) => return Some(proof.by(cell)),
                Err(merit) => moves.merit[cell] = merit,
            }
        }
        moves.left = all;
        None
    }

    /// A pairing or a stored proof for the defender, or else the merit of the move that led to `node`.
    fn defence_in_hand(&mut self, node: &Node<W>) -> Result<Proof<W>, f32> {
        self.nodes += 1;
        self.unbilled_nodes += 1;
        let proof = match pairing::find(node.attack()) {
            Ok(zone) => Proof::new(Side::Defender, zone),
            Err(shortfall) => match self.look_up(node, self.identify(node)) {
                Some(proof) if proof.winner == Side::Defender => proof,
                Some(_) => return Err(f32::MIN),
                None => return Err(ordering::merit_of_leaving(node.attack(), shortfall)),
            },
        };
        Ok(node.unsimplified(proof))
    }

    /// Tries the moves in order until one succeeds. Once they prove to be real work, other threads may join in.
    fn search_moves(
        &mut self,
        node: &Node<W>,
        mut moves: Moves<W>,
        mut span: Span,
    ) -> Result<Proof<W>, Interrupted> {
        let (first_node, mut is_first) = (self.nodes, true);
        while let Some(cell) = moves.next() {
            let proof = self.search_move(node, cell, span.take(node.mover, moves.left.len()))?;
            if proof.winner == node.mover {
                return Ok(proof);
            }
            moves.refute(node, proof.zone);
            // The first move mostly succeeds, so this waits until it has not.
            if std::mem::take(&mut is_first) && !moves.left.is_empty() {
                moves.left -= node.dominated(moves.left);
            }
            if self.root.is_worth_sharing(self.nodes - first_node, &moves) {
                self.spare.clear();
                return self.share_moves(node, moves, span);
            }
        }
        Ok(moves.failure(node))
    }

    fn with_child<T>(
        &mut self,
        node: &Node<W>,
        cell: usize,
        visit: impl FnOnce(&mut Self, &Node<W>) -> T,
    ) -> T {
        let mut child = self.spare.pop().unwrap_or_default();
        child.follow(node, cell);
        self.path.push(cell);
        let result = visit(self, &child);
        self.path.pop();
        self.spare.push(child);
        result
    }

    fn identify(&self, node: &Node<W>) -> Identity<'a, W> {
        let use_symmetry = self.path.len() <= SYMMETRY_PLIES && node.may(Shortcuts::SYMMETRY);
        Identity::of(node, if use_symmetry { &self.root.layout.symmetries } else { &[] })
    }

    fn look_up(&self, node: &Node<W>, identity: Identity<W>) -> Option<Proof<W>> {
        self.root.table.get(identity.key).map(|stored| identity.to_node(node, stored))
    }

    fn count_node(&mut self, span: Span) -> Result<(), Interrupted> {
        self.nodes += 1;
        self.unbilled_nodes += 1;
        if self.unbilled_nodes < Self::NODES_A_BILL {
            return Ok(());
        }
        self.root.report(span);
        self.settle_bill()?;
        if self.split.is_some_and(Split::is_cut_off) { Err(Interrupted) } else { Ok(()) }
    }

    /// Tells the budget and the table what this thread has used since it last did.
    pub(crate) fn settle_bill(&mut self) -> Result<(), Interrupted> {
        self.root.table.note_stored(std::mem::take(&mut self.unbilled_proofs));
        self.root.budget.spend(std::mem::take(&mut self.unbilled_nodes))
    }
}
