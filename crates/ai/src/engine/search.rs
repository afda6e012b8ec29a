//! The alpha-beta search below the root, for games in which a line wins.
//!
//! Each node goes through [`Searcher::search`], [`Searcher::weigh`] and [`Searcher::search_moves`], as far as it needs.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use mnk_rules::Position;

use super::board::Board;
use super::claims::{Agenda, Claims};
use super::evaluator::{Evaluator, Judgement, Ranked};
use super::history::History;
use super::network::Network;
use super::node::Node;
use super::picker::{Pick, Picker};
use super::pruning::{self, Expect, Prospects, Tempo};
use super::score::{self, Score};
use super::square::{Square, SquareSet};
use super::table::{Bound, Entry, Table};
use super::threats::Urgency;
use crate::budget::{Budget, Interrupted};

/// No line is followed further than this.
pub(super) const MAX_PLY: usize = 120;
/// The nodes between two looks at the budget.
const BATCH: u64 = 256;

/// What one thread keeps between searches, on cache lines of its own.
#[repr(align(128))]
pub(super) struct Worker {
    pub(super) board: Board,
    pub(super) evaluator: Evaluator,
    /// The moves not yet tried, of every node from the root down.
    pub(super) ranked: Vec<Ranked>,
    pub(super) history: History,
}

impl Worker {
    pub(super) fn new(position: &Position) -> Self {
        Self {
            board: Board::new(position),
            evaluator: Evaluator::new(),
            ranked: Vec::new(),
            history: History::new(),
        }
    }

    pub(super) fn load(&mut self, position: &Position, network: &Network) {
        self.board.load(position);
        self.evaluator.load(&self.board, network);
        self.ranked.clear();
    }
}

/// One thread's part in one search.
pub(super) struct Searcher<'a> {
    pub(super) worker: &'a mut Worker,
    pub(super) network: &'a Network,
    pub(super) table: &'a Table,
    pub(super) claims: &'a Claims,
    pub(super) budget: &'a Budget,
    /// Set when another thread has finished the job.
    pub(super) done: &'a AtomicBool,
    /// This thread's number, from 0.
    pub(super) thread: usize,
    pub(super) threads: usize,
    /// How many fours in a row are seen without search.
    pub(super) foresight: u32,
    pub(super) nodes: u64,
}

impl Drop for Searcher<'_> {
    fn drop(&mut self) {
        // The last, unfinished batch counts too.
        let _ = self.budget.spend(self.nodes % BATCH);
    }
}

impl Searcher<'_> {
    /// The score of a move for the side that makes it. `child` is the question put to the opponent.
    pub(super) fn try_move(&mut self, square: Square, child: Node) -> Result<Score, Interrupted> {
        self.table.prefetch(self.worker.board.key_after(square));
        self.worker.board.play(square);
        let score = if self.worker.board.line_loses {
            self.search_misere(child)
        } else {
            self.search(child)
        };
        self.worker.board.undo();
        score.map(|score| -score)
    }

    /// Searches the first move in full. Any other must first beat `alpha` in a shallower search, then in a full one.
    pub(super) fn try_pick(
        &mut self,
        pick: Pick,
        node: Node,
        prospects: Prospects,
    ) -> Result<Score, Interrupted> {
        let _claim = self.claim(pick.square, node.depth);
        let (depth, is_threat) =
            (prospects.full_depth(), self.worker.board.makes_threat(pick.square));
        let tempo = match (is_threat, prospects.threatened) {
            (true, _) => Tempo::Defending,
            (false, true) => Tempo::Attacking,
            (false, false) => Tempo::Calm,
        };
        if pick.number == 0 {
            return self.try_move(pick.square, node.child(depth, tempo));
        }
        let reduced = prospects.reduced_depth(pick, is_threat, node.tempo);
        let mut score = self.try_move(pick.square, node.scout(reduced, tempo))?;
        if score > node.alpha && reduced < depth {
            let expect =
                if node.expect == Expect::Cutoff { Expect::Failure } else { Expect::Cutoff };
            score = self.try_move(pick.square, Node { expect, ..node.scout(depth, tempo) })?;
        }
        if score > node.alpha && score < node.beta {
            score = self.try_move(pick.square, node.child(depth, tempo))?;
        }
        Ok(score)
    }

    pub(super) fn count_node(&mut self) -> Result<(), Interrupted> {
        self.nodes += 1;
        if !self.nodes.is_multiple_of(BATCH) {
            return Ok(());
        }
        self.budget.spend(BATCH)?;
        if self.done.load(Relaxed) { Err(Interrupted) } else { Ok(()) }
    }

    /// Settles what needs no judgement: fives, known positions and wins by fours.
    fn search(&mut self, node: Node) -> Result<Score, Interrupted> {
        self.count_node()?;
        match self.worker.board.urgency() {
            Urgency::Finish(_) => return Ok(score::win_in(node.ply + 1)),
            Urgency::Lost(_) => return Ok(score::loss_in(node.ply + 2)),
            Urgency::Block(block) if node.ply < MAX_PLY => {
                return self.in_step(|searcher| {
                    let depth = pruning::depth_after_block(node.depth);
                    searcher.try_move(block, node.child(depth, Tempo::Attacking))
                });
            }
            Urgency::Block(_) => return Ok(score::DRAW),
            Urgency::Free => {}
        }
        // No win from here is quicker than a fork.
        if node.alpha >= score::win_in(node.ply + 3) {
            return Ok(score::win_in(node.ply + 3));
        }
        let known = self.table.get(self.worker.board.key(), node.ply);
        // Threads that each searched the principal variation would drift apart in score, and so in their windows.
        let is_enough = |entry: &Entry| {
            entry.answers(node) || entry.foretells(node) || self.threads > 1 && entry.spares(node)
        };
        if let Some(entry) = known.filter(is_enough) {
            return Ok(entry.score);
        }
        // A position that has an entry has no win by fours.
        if known.is_none()
            && let Some(win) = self.worker.board.win_by_fours(self.foresight)
        {
            return Ok(score::win_in(node.ply + win.plies as usize));
        }
        self.in_step(|searcher| searcher.weigh(node, known))
    }

    /// Runs `work` with the evaluator brought up to the latest move, which most settled nodes can do without.
    fn in_step<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.worker.evaluator.advance(&self.worker.board, self.network);
        let result = work(self);
        self.worker.evaluator.retreat();
        result
    }

    /// Evaluates the position, and searches its moves unless the evaluation is thought to answer the question.
    fn weigh(&mut self, mut node: Node, known: Option<Entry>) -> Result<Score, Interrupted> {
        if self.worker.evaluator.active().is_empty() {
            return Ok(score::DRAW);
        }
        let judgement = self.worker.evaluator.judge(&self.worker.board, self.network);
        let guess = known
            .filter(|entry| entry.decides(judgement.score))
            .map_or(judgement.score, |entry| entry.score);
        if node.depth <= 0.0 || node.ply >= MAX_PLY || node.is_foregone(guess) {
            if known.is_none() {
                let glance = Entry { best: None, score: guess, bound: Bound::Exact, depth: 0.0 };
                self.table.put(self.worker.board.key(), node.ply, glance);
            }
            return Ok(guess);
        }
        let defences = self.worker.board.defences(self.foresight);
        let mut prospects =
            Prospects { depth: node.depth, expect: node.expect, threatened: defences.is_some() };
        let remembered = known.and_then(|entry| entry.best);
        if remembered.is_none() {
            prospects.depth = prospects.depth_when_unknown();
            node.depth = prospects.depth;
        }
        let moves = defences.unwrap_or(*self.worker.evaluator.active());
        let for_first_move = match self.singularity(node, prospects, known, &moves, &judgement)? {
            Singularity::Alone => prospects.singular(),
            Singularity::Unremarkable => prospects,
            Singularity::OneOfMany(score) => return Ok(score),
        };
        let entry =
            self.search_moves(node, for_first_move, Picker::new(moves, remembered), &judgement)?;
        self.table.put(self.worker.board.key(), node.ply, entry);
        Ok(entry.score)
    }

    /// Asks, in a shallower search, whether any other move comes close to the remembered one.
    fn singularity(
        &mut self,
        node: Node,
        prospects: Prospects,
        known: Option<Entry>,
        moves: &SquareSet,
        judgement: &Judgement,
    ) -> Result<Singularity, Interrupted> {
        let is_trusted = |entry: &Entry| {
            entry.bound != Bound::AtMost
                && entry.depth >= node.depth - 3.0
                && !score::is_decisive(entry.score)
        };
        let (Some(margin), Some(Entry { best: Some(best), score, .. })) =
            (prospects.singular_margin(), known.filter(is_trusted))
        else {
            return Ok(Singularity::Unremarkable);
        };
        let mut others = *moves;
        others.remove(best);
        let (beta, depth, expect) = (score - margin, node.depth / 2.0, Expect::Failure);
        let test = Node { alpha: beta - 1, beta, depth, expect, ..node };
        let rival = self.search_moves(
            test,
            Prospects { depth, expect, ..prospects },
            Picker::new(others, None),
            judgement,
        )?;
        Ok(match rival.score >= beta {
            false => Singularity::Alone,
            true if beta >= node.beta => Singularity::OneOfMany(beta),
            true => Singularity::Unremarkable,
        })
    }

    /// The alpha-beta loop. `prospects` are the first move's, which may have more depth than the node.
    fn search_moves(
        &mut self,
        mut node: Node,
        mut prospects: Prospects,
        mut picker: Picker,
        judgement: &Judgement,
    ) -> Result<Entry, Interrupted> {
        let ordinary = Prospects { depth: node.depth, ..prospects };
        // With no move to try, the opponent forks and wins.
        let mut result = Entry::before_any_move(node, score::loss_in(node.ply + 4));
        let mut agenda = Agenda::default();
        while result.bound != Bound::AtLeast {
            let is_wanted = |&pick: &Pick| score::is_loss(result.score) || !prospects.skips(pick);
            let fresh =
                |searcher: &mut Searcher| picker.next(searcher, judgement).filter(is_wanted);
            let Some(pick) = agenda.next(self, node, fresh) else { break };
            let score = self.try_pick(pick, node, prospects)?;
            result.take_in(pick.square, score, &mut node);
            self.worker.history.note(
                self.worker.board.side(),
                pick.square,
                result.best == Some(pick.square),
                node.depth,
            );
            prospects = if result.best.is_some() { ordinary.once_raised() } else { ordinary };
        }
        picker.finish(self);
        Ok(result)
    }
}

/// How a remembered move compares with the others.
enum Singularity {
    /// No other comes close, so it deserves more depth.
    Alone,
    Unremarkable,
    /// Another also beats `beta`, so the node is taken to reach this score.
    OneOfMany(Score),
}
