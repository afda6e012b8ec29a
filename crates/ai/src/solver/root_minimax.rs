//! The rayon-parallel root minimax.
//!
//! A plain parallel loop over the root's moves would lose the move order, the cutoffs and the relevance zones. So a
//! node's first move is searched alone, and only then are its siblings handed out, in order, to whichever threads are
//! idle. The threads share the table and the list of moves, and a move that succeeds stops its siblings.
//!
//! An empty board has few distinct moves, so the nodes below the root share theirs in the same way. Rayon gives an idle
//! thread the oldest offer, which is the one nearest the root.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Mutex, PoisonError};

use super::bits::Bits;
use super::layout::Layout;
use super::logbook::Logbook;
use super::minimax::Worker;
use super::moves::Moves;
use super::node::{Node, Proof, Side};
use super::span::Span;
use super::table::Table;
use crate::budget::{Budget, Interrupted};

/// A node offers its moves to other threads once those already searched have taken this many nodes.
const NODES_BEFORE_SHARING: u64 = if cfg!(test) { 4 } else { 200 };

/// What the threads of one search have in common.
pub(crate) struct RootMinimax<'a> {
    pub(crate) layout: &'a Layout,
    pub(crate) table: &'a Table,
    pub(crate) budget: &'a Budget,
    pub(crate) logbook: Option<Logbook<'a>>,
    pub(crate) threads: usize,
    /// The longest line of play whose nodes a thread has the memory for. A longer one interrupts the search.
    pub(crate) deepest: usize,
}

impl RootMinimax<'_> {
    /// Settles `root`. With more than one thread, this has to run inside a rayon pool of that size.
    pub(crate) fn run<const W: usize>(&self, root: &Node<W>) -> Result<Proof<W>, Interrupted> {
        let mut worker = Worker::new(self, None, vec![]);
        let proof = worker.search(root, Span::WHOLE);
        // A finished proof stands, even if its last nodes overdrew the budget.
        let _ = worker.settle_bill();
        proof
    }

    pub(crate) fn is_worth_sharing<const W: usize>(&self, nodes: u64, moves: &Moves<W>) -> bool {
        self.threads > 1 && nodes >= NODES_BEFORE_SHARING && moves.left.has_two()
    }

    pub(crate) fn report(&self, span: Span) {
        self.budget.report_proof(|| (span.start.into(), self.table.usage()));
    }

    pub(crate) fn recall<const W: usize>(
        &self,
        node: &Node<W>,
        path: &[usize],
    ) -> Option<Proof<W>> {
        self.logbook.as_ref()?.recall(node, path)
    }

    pub(crate) fn record<const W: usize>(
        &self,
        node: &Node<W>,
        path: &[usize],
        winner: Side,
        nodes: u64,
    ) {
        if let Some(logbook) = &self.logbook {
            logbook.record(node, path, winner, nodes);
        }
    }
}

/// A node whose moves several threads search.
pub(crate) struct Split<'a> {
    cut_off: AtomicBool,
    outer: Option<&'a Split<'a>>,
}

impl Split<'_> {
    /// Whether a move has succeeded here or further out, so that work below is of no more use.
    pub(crate) fn is_cut_off(&self) -> bool {
        self.cut_off.load(Relaxed) || self.outer.is_some_and(Split::is_cut_off)
    }
}

/// The work left at a split, and what has come of it.
struct Pile<const W: usize> {
    moves: Moves<W>,
    span: Span,
    /// A move that succeeds, or else an interruption. With neither, every move so far has failed.
    ending: Option<Result<Proof<W>, Interrupted>>,
}

impl<const W: usize> Pile<W> {
    fn deal(&mut self, mover: Side) -> Option<(usize, Span)> {
        let cell = self.moves.next()?;
        Some((cell, self.span.take(mover, self.moves.left.len())))
    }

    /// Takes in one move's result. Says whether that settles the node.
    fn collect(&mut self, node: &Node<W>, result: Result<Proof<W>, Interrupted>) -> bool {
        match result {
            _ if matches!(self.ending, Some(Ok(_))) => {}
            Ok(proof) if proof.winner != node.mover => self.moves.refute(node, proof.zone),
            _ => (self.ending, self.moves.left) = (Some(result), Bits::EMPTY),
        }
        matches!(self.ending, Some(Ok(_)))
    }
}

impl<const W: usize> Worker<'_, W> {
    /// Searches the remaining moves of `node` together with any idle threads.
    pub(crate) fn share_moves(
        &mut self,
        node: &Node<W>,
        moves: Moves<W>,
        span: Span,
    ) -> Result<Proof<W>, Interrupted> {
        let helpers = self.root.threads.min(moves.left.len() as usize) - 1;
        let split = Split { cut_off: AtomicBool::new(false), outer: self.split };
        let pile = Mutex::new(Pile { moves, span, ending: None });
        let pile = || pile.lock().unwrap_or_else(PoisonError::into_inner);
        let nodes = AtomicU64::new(0);
        let take_part = || {
            let mut worker = Worker::new(self.root, Some(&split), self.path.clone());
            for (cell, span) in std::iter::from_fn(|| pile().deal(node.mover)) {
                let result = worker.search_move(node, cell, span);
                if pile().collect(node, result) {
                    split.cut_off.store(true, Relaxed);
                }
            }
            let _ = worker.settle_bill();
            nodes.fetch_add(worker.nodes, Relaxed);
        };
        rayon::in_place_scope(|scope| {
            (0..helpers).for_each(|_| scope.spawn(|_| take_part()));
            take_part();
        });
        self.nodes += nodes.into_inner();
        let pile = pile();
        pile.ending.unwrap_or(Ok(pile.moves.failure(node)))
    }
}
