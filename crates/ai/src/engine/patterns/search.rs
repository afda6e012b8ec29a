//! The alpha-beta search below the root, for games in which a line wins.
//!
//! Each node goes through [`Searcher::search`], [`Searcher::expand`] and [`Searcher::search_moves`], as far as it needs.

use super::abdada::{Deferred, Team};
use super::correction::Slots;
use super::cost;
use super::evaluator::Evaluation;
use super::network::Network;
use super::node::Node;
use super::picker::Picker;
use super::pruning::{self, Adjustment, Initiative, MoveContext, NodeType, Pick};
use super::worker::Worker;
use crate::board::patterns::{Forced, Square, SquareSet};
use crate::engine::{Bound, Entry, Score, Skill, Table, score};
use crate::support::{Budget, Interrupted, Result};

/// No line is followed further than this.
pub(super) const MAX_PLY: usize = 120;
/// The nodes between two looks at the budget.
const BATCH: u64 = 256;

/// One thread's part in one search.
pub(crate) struct Searcher<'a> {
    pub(super) worker: &'a mut Worker,
    pub(super) network: &'a Network,
    pub(super) table: &'a Table,
    pub(crate) team: &'a Team,
    pub(super) budget: &'a Budget,
    /// This thread's number, from 0.
    pub(crate) thread: usize,
    pub(crate) threads: usize,
    /// The longest VCF (victory by continuous fours) that is seen without search.
    pub(super) vcf_depth: u32,
    /// Whether the search corrects the network, heeds its uncertainty and learns counter moves. The lower levels are not
    /// meant to see more, and the proof network's scores are costs.
    pub(crate) adapts: bool,
    pub(crate) nodes: u64,
    /// This thread stops here, whatever the budget allows.
    pub(crate) last_node: u64,
}

impl Drop for Searcher<'_> {
    fn drop(&mut self) {
        // The last, unfinished batch counts too.
        let _ = self.budget.spend(self.nodes % BATCH);
    }
}

impl<'a> Searcher<'a> {
    /// A search at full skill, with no other thread beside it.
    pub(crate) fn new(
        worker: &'a mut Worker,
        network: &'a Network,
        table: &'a Table,
        budget: &'a Budget,
    ) -> Self {
        static ALONE: Team = Team::new(1);
        Self {
            worker,
            network,
            table,
            team: &ALONE,
            budget,
            thread: 0,
            threads: 1,
            vcf_depth: Skill::FULL.vcf_depth,
            adapts: network.attacker.is_none(),
            nodes: 0,
            last_node: u64::MAX,
        }
    }

    /// The score of a move for the side that makes it. `child` is the question put to the opponent.
    pub(super) fn search_move(&mut self, square: Square, child: Node) -> Result<Score> {
        self.table.prefetch(self.worker.board.key_after(square));
        self.worker.board.play(square);
        let line_loses = self.worker.board.line_loses;
        let score = if line_loses { self.search_misere(child) } else { self.search(child) };
        self.worker.board.undo();
        score.map(|score| -score)
    }

    /// The score of one of a node's moves. With the proof network, that includes the [`cost`] of the move itself.
    pub(super) fn pvs(&mut self, pick: Pick, node: Node, context: MoveContext) -> Result<Score> {
        let gain = self.network.attacker.map_or(0, |attacker| {
            cost::gain(&self.worker.board, attacker, pick.square, context.threatened)
        });
        Ok(score::shift(self.search_pick(pick, node.shifted(-gain), context)?, gain))
    }

    /// Searches the first move in full. Any other must first beat `alpha` in a shallower search, then in a full one.
    #[inline(always)]
    fn search_pick(&mut self, pick: Pick, node: Node, context: MoveContext) -> Result<Score> {
        let _busy = self.team.busy.mark(&self.worker.board, node, pick);
        let (depth, is_threat) =
            (context.full_depth(), self.worker.board.makes_threat(pick.square));
        let initiative = match (is_threat, context.threatened) {
            (true, _) => Initiative::Defending,
            (false, true) => Initiative::Attacking,
            (false, false) => Initiative::Calm,
        };
        if pick.number == 0 {
            return self.search_move(pick.square, node.child(depth, initiative));
        }
        let reduced = context.reduced_depth(pick, is_threat, node.initiative);
        let mut score = self.search_move(pick.square, node.null_window(reduced, initiative))?;
        if score > node.alpha && reduced < depth {
            let kind = if node.kind == NodeType::Cut { NodeType::All } else { NodeType::Cut };
            score = self
                .search_move(pick.square, Node { kind, ..node.null_window(depth, initiative) })?;
        }
        if score > node.alpha && score < node.beta {
            score = self.search_move(pick.square, node.child(depth, initiative))?;
        }
        Ok(score)
    }

    pub(super) fn count_node(&mut self) -> Result<()> {
        self.worker.board.poll_fouls(self.budget)?;
        self.nodes += 1;
        if !self.nodes.is_multiple_of(BATCH) {
            return Ok(());
        }
        self.budget.spend(BATCH)?;
        let must_stop = self.team.is_done() || self.nodes >= self.last_node;
        if must_stop { Err(Interrupted) } else { Ok(()) }
    }

    /// Settles what needs no evaluation: fives, known positions and wins by fours.
    fn search(&mut self, node: Node) -> Result<Score> {
        self.count_node()?;
        match self.worker.board.forced() {
            Forced::Finish(_) => return Ok(score::win_in(node.ply + 1)),
            Forced::Lost(_) => return Ok(score::loss_in(node.ply + 2)),
            Forced::Block(block) if node.ply < MAX_PLY => {
                return self.with_evaluator(|searcher| {
                    let depth = pruning::depth_after_block(node.depth);
                    searcher.search_move(block, node.after_block(depth))
                });
            }
            Forced::BlockEither(blocks) if node.ply < MAX_PLY => {
                return self.with_evaluator(|searcher| searcher.search_blocks(blocks, node));
            }
            Forced::Block(_) | Forced::BlockEither(_) => return Ok(score::DRAW),
            Forced::Free => {}
        }
        // No win from here is quicker than a fork.
        if node.alpha >= score::win_in(node.ply + 3) {
            return Ok(score::win_in(node.ply + 3));
        }
        let known = self.table.get(self.worker.board.key(), node.ply);
        // Threads that each searched the principal variation would drift apart in score, and so in their windows.
        let is_enough = |entry: &Entry| {
            entry.cuts_off(node)
                || entry.is_futile(node)
                || self.threads > 1 && entry.cuts_off_pv(node)
        };
        if let Some(entry) = known.filter(is_enough) {
            return Ok(entry.score);
        }
        // A position that has an entry has no win by fours.
        if known.is_none()
            && let Some(win) = self.worker.board.find_vcf(self.vcf_depth)
        {
            return Ok(score::win_in(node.ply + win.plies as usize));
        }
        self.with_evaluator(|searcher| searcher.expand(node, known))
    }

    fn search_blocks(&mut self, [one, other]: [Square; 2], node: Node) -> Result<Score> {
        let child = |node: Node| node.after_block(node.depth);
        let score = self.search_move(one, child(node))?;
        if score >= node.beta {
            return Ok(score);
        }
        let raised = Node { alpha: node.alpha.max(score), ..node };
        Ok(self.search_move(other, child(raised))?.max(score))
    }

    /// Runs `work` with the evaluator brought up to the latest move, which most settled nodes can do without.
    fn with_evaluator<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.worker.evaluator.push(&self.worker.board, self.network);
        let result = work(self);
        self.worker.evaluator.pop(self.network);
        result
    }

    /// Evaluates the position, and searches its moves unless the evaluation is thought to answer the question.
    fn expand(&mut self, mut node: Node, known: Option<Entry>) -> Result<Score> {
        if self.worker.evaluator.active().is_empty() {
            return Ok(score::DRAW);
        }
        let eval = self.worker.evaluator.evaluate(&self.worker.board, self.network);
        let slots = self.adapts.then(|| Slots::of(&self.worker.board, &self.worker.evaluator));
        let corrected = eval.score + slots.map_or(0, |slots| self.worker.corrections.get(slots));
        let guess = known.filter(|entry| entry.decides(corrected)).map_or(corrected, |it| it.score);
        let adjustment = if self.adapts { node.adjustment(&eval, guess) } else { Adjustment::NONE };
        let extension = if node.depth > -0.5 { adjustment.extension } else { 0.0 };
        node = Node { depth: node.depth + extension, last_eval: Some(eval.score), ..node };
        if node.depth <= 0.0
            || node.ply >= MAX_PLY
            || node.is_futile(guess, adjustment.margin_scale)
        {
            if known.is_none() {
                let leaf = Entry { best: None, score: guess, bound: Bound::Exact, depth: 0.0 };
                self.table.put(self.worker.board.key(), node.ply, leaf);
            }
            return Ok(guess);
        }
        let defences = self.worker.board.defences(self.vcf_depth);
        let mut context = MoveContext {
            depth: node.depth,
            kind: node.kind,
            threatened: defences.is_some(),
            extra_gap: adjustment.extra_gap,
        };
        let tt_move = known.and_then(|entry| entry.best);
        if tt_move.is_none() {
            context.depth = context.depth_without_tt_move();
            node.depth = context.depth;
        }
        let moves = defences.unwrap_or(*self.worker.evaluator.active());
        let for_first_move = match self.singularity(node, context, known, &moves, &eval)? {
            Singularity::Singular => context.singular(),
            Singularity::NotSingular => context,
            Singularity::MultiCut(score) => return Ok(score),
        };
        let entry = self.search_moves(node, for_first_move, Picker::new(moves, tt_move), &eval)?;
        slots.inspect(|&slots| self.worker.learn(slots, eval.score, entry));
        // The same question would get the same extension again.
        let stored = Entry { depth: entry.depth - extension, ..entry };
        self.table.put(self.worker.board.key(), node.ply, stored);
        Ok(entry.score)
    }

    /// Asks, in a shallower search, whether any other move comes close to the table's move.
    fn singularity(
        &mut self,
        node: Node,
        context: MoveContext,
        known: Option<Entry>,
        moves: &SquareSet,
        eval: &Evaluation,
    ) -> Result<Singularity> {
        let is_trusted = |entry: &Entry| {
            entry.bound != Bound::Upper
                && entry.depth >= node.depth - 3.0
                && !score::is_decisive(entry.score)
        };
        let (Some(margin), Some(Entry { best: Some(best), score, .. })) =
            (context.singular_margin(), known.filter(is_trusted))
        else {
            return Ok(Singularity::NotSingular);
        };
        let mut others = *moves;
        others.set(best, false);
        let (beta, depth, kind) = (score - margin, node.depth / 2.0, NodeType::All);
        let test = Node { alpha: beta - 1, beta, depth, kind, ..node };
        let context = MoveContext { depth, kind, ..context };
        let rival = self.search_moves(test, context, Picker::new(others, None), eval)?;
        Ok(match rival.score >= beta {
            false => Singularity::Singular,
            true if beta >= node.beta => Singularity::MultiCut(beta),
            true => Singularity::NotSingular,
        })
    }

    /// The alpha-beta loop. `context` are the first move's, which may have more depth than the node.
    fn search_moves(
        &mut self,
        mut node: Node,
        mut context: MoveContext,
        mut picker: Picker,
        eval: &Evaluation,
    ) -> Result<Entry> {
        let ordinary = MoveContext { depth: node.depth, ..context };
        // With no move to try, the opponent forks and wins.
        let mut result = Entry::before_any_move(node, score::loss_in(node.ply + 4));
        let mut deferred = Deferred::default();
        while result.bound != Bound::Lower {
            let is_wanted = |&pick: &Pick| score::is_loss(result.score) || !context.skips(pick);
            let fresh = || {
                let pick = picker.next(self.worker, eval, self.network).filter(is_wanted)?;
                Some((pick, self.team.busy.defers(&self.worker.board, node, pick)))
            };
            let Some(pick) = deferred.next(fresh) else { break };
            let score = self.pvs(pick, node, context)?;
            result.update(pick.square, score, &mut node);
            let is_best = result.best == Some(pick.square);
            self.worker.history.note(&self.worker.board, pick.square, is_best, node.depth);
            context = if result.best.is_some() { ordinary.once_raised() } else { ordinary };
        }
        picker.finish(self.worker);
        Ok(result)
    }
}

/// How the table's move compares with the others.
enum Singularity {
    /// No other comes close, so it deserves more depth.
    Singular,
    NotSingular,
    /// Another also beats `beta`, so the node is taken to reach this score.
    MultiCut(Score),
}
