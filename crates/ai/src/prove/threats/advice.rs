//! What the timed search thinks of a position. It guides a proof, and nothing that it says is believed.

use super::search::{Job, ThreatSearch};
use crate::board::patterns::{Square, SquareSet};
use crate::engine::patterns::{Depth, Network, Root, Searcher, Team};
use crate::engine::{Bound, Entry, MAX_DEPTH, Score, score};
use crate::prove::root_minimax::Worker;
use crate::support::{Result, Task, in_parallel};

/// The nodes of the first round of thought.
const FIRST_NODES: u64 = 50;

/// No round of the search is cut off sooner than this.
const LEAST_ROUND: u64 = 1_000;

/// Idle threads join in a round of so many nodes.
const SHARED_ROUND: u64 = if cfg!(test) { 100 } else { 10_000 };

/// From this depth on the best move may be half proved, and another has to beat it by `LOYALTY`.
const DEPTH_OF_A_TRY: u32 = 8;
const LOYALTY: Score = 120;
const LOYALTY_TO_THE_JOURNAL: Score = 400;

/// The timed search finds a smaller win for itself.
const NODES_WORTH_TEACHING: u64 = 50;

/// A search for the attacker's move, which can be resumed.
#[derive(Default)]
pub(super) struct Advice {
    pub(super) best: Option<Square>,
    pub(super) score: Score,
    /// The nodes spent on it so far.
    pub(super) nodes: u64,
    /// Whether more thought would not change it.
    pub(super) is_final: bool,
    pub(super) is_only_move: bool,
    root: Option<Root>,
    /// The move that earlier runs have worked on.
    begun: Option<Square>,
}

impl Advice {
    /// Takes the best move off the list, since its proof has failed.
    pub(super) fn reject(&mut self) {
        self.best = None;
        self.score = score::DRAW;
        if let Some(root) = &mut self.root {
            root.moves.remove(0);
            root.depth = 0;
        }
    }
}

impl ThreatSearch<'_> {
    /// A win that an earlier search has left in its table.
    pub(super) fn first_advice(&mut self) -> Advice {
        let (table, key) = (self.job.table, self.board().key());
        let mut known = table.get(key, 0).into_iter().chain(table.get_from_play(key));
        let win = known.find(|entry| score::is_win(entry.score) && entry.bound != Bound::Upper);
        let best = win.and_then(|entry| entry.best).filter(|&it| self.board().is_legal(it));
        Advice { best, score: win.map_or(0, |entry| entry.score), ..Advice::default() }
    }

    /// Deepens the search until it has taken twice the nodes, sees the game decided, or reaches `deadline`.
    pub(super) fn think(&mut self, advice: &mut Advice, deadline: u64) -> Result<()> {
        let more = advice.nodes.max(FIRST_NODES).min(deadline.saturating_sub(self.thread.nodes));
        let (deepest, first_node) =
            (MAX_DEPTH.min(2 * self.board().empty().len()), self.thread.nodes);
        let root = advice.root.get_or_insert_with(|| {
            advice.begun = self.begun_move();
            let distinct = self.distinct_moves();
            self.with_searcher(|searcher| {
                let moves = searcher.sensible_moves(&distinct, true);
                searcher.root(&moves)
            })
        });
        let tried = root.moves.first().filter(|_| root.depth >= DEPTH_OF_A_TRY).map(|it| it.square);
        for candidate in &mut root.moves {
            let bonus = |square, bonus| if square == Some(candidate.square) { bonus } else { 0 };
            candidate.noise = bonus(tried, LOYALTY) + bonus(advice.begun, LOYALTY_TO_THE_JOURNAL);
        }
        let is_over = |root: &Root| root.moves.is_empty() || root.depth >= deepest;
        let deepen = |searcher: &mut Searcher, root: &mut Root| {
            // One round can take a thousand times as long as the last.
            searcher.last_node = more.saturating_mul(3).max(LEAST_ROUND);
            while !is_over(root)
                && searcher.deepen(root).is_ok()
                && searcher.nodes < more
                && !score::is_decisive(root.best().score)
            {}
        };
        match self.job.context.threads {
            threads @ 2.. if more >= SHARED_ROUND => self.search_together(threads, root, &deepen),
            _ => self.with_searcher(|searcher| deepen(searcher, root)),
        }
        advice.best = root.moves.first().map(|it| it.square);
        advice.score = root.moves.first().map_or(score::DRAW, |it| it.score);
        advice.is_final = is_over(root) || score::is_loss(advice.score);
        advice.is_only_move = root.moves.len() == 1;
        advice.nodes += self.thread.nodes - first_node;
        if !advice.is_final {
            // The searches of earlier positions then know of this deeper one.
            let (best, score, depth) = (advice.best, advice.score, root.depth as Depth);
            let entry = Entry { best, score, bound: Bound::Exact, depth };
            self.job.table.put(self.board().key(), 0, entry);
        }
        self.thread.poll()
    }

    /// Does `work` on `root`, while any idle threads do it on copies and fill the table.
    fn search_together(
        &mut self,
        threads: usize,
        root: &mut Root,
        work: &(dyn Fn(&mut Searcher, &mut Root) + Sync),
    ) {
        let (network, team) = (self.job.network, &Team::new(threads));
        let fork = |_| {
            let thread = self.thread.lend();
            self.fork(thread)
        };
        let mut helpers = Vec::from_iter((1..threads).map(fork));
        let tasks = helpers.iter_mut().map(|helper| {
            let mut root = root.clone();
            let help = move || {
                helper.search_with(network, Some(team), |searcher| work(searcher, &mut root))
            };
            Box::new(move || _ = (!team.is_done()).then(help)) as Task
        });
        in_parallel(tasks.collect(), || {
            self.search_with(network, Some(team), |searcher| work(searcher, root));
            team.finish();
        });
        self.thread.nodes += helpers.iter().map(|helper| helper.thread.nodes).sum::<u64>();
    }

    /// One of each set of moves that mirror each other, and on an empty board only one in the very middle.
    fn distinct_moves(&mut self) -> SquareSet {
        let rules = self.job.root.rules();
        if self.board().has_no_stones() {
            return SquareSet::single(Square::new(rules.width() / 2, rules.height() / 2));
        }
        let mut moves = *self.board().empty();
        for (_, symmetry) in self.symmetries() {
            moves =
                moves.iter().filter(|it| it.index() <= it.image(symmetry, rules).index()).collect();
        }
        moves
    }

    /// The defender's `replies`, with the one that is likeliest to hold first.
    pub(super) fn ranked(&mut self, replies: &SquareSet) -> Vec<Square> {
        self.with_searcher(|searcher| {
            searcher.root(replies).moves.iter().map(|it| it.square).collect()
        })
    }

    /// Tells the timed search of a proved win, so that it builds on what is done.
    pub(super) fn teach(&mut self, square: Square, nodes: u64) {
        if nodes < NODES_WORTH_TEACHING {
            return;
        }
        // The length is not known, and the longer proofs are mostly of longer wins.
        let score = score::win_in((3 * nodes.max(2).ilog2() as usize) | 1);
        let entry =
            Entry { best: Some(square), score, bound: Bound::Exact, depth: MAX_DEPTH as Depth };
        self.job.table.put(self.board().key(), 0, entry);
    }

    /// The moves that do not lose at once, or else all.
    pub(super) fn sensible_moves(&mut self) -> SquareSet {
        let empty = *self.board().empty();
        self.with_searcher(|searcher| searcher.sensible_moves(&empty, true))
    }

    /// The move that an earlier search has found best.
    pub(super) fn expected_move(&mut self) -> Option<Square> {
        self.job.table.get(self.board().key(), 0)?.best
    }

    pub(super) fn with_searcher<T>(&mut self, work: impl FnOnce(&mut Searcher) -> T) -> T {
        self.search_with(self.job.network, None, work)
    }

    pub(super) fn search_with<T>(
        &mut self,
        network: &Network,
        team: Option<&Team>,
        work: impl FnOnce(&mut Searcher) -> T,
    ) -> T {
        let Job { table, context, .. } = *self.job;
        let worker = self.worker();
        worker.evaluator.load(&worker.board, network);
        let mut searcher = Searcher::new(worker, network, table, context.budget);
        // As a helper it reports no line, and takes the table at its word on the principal variation too.
        (searcher.thread, searcher.threads, searcher.adapts) = (1, 2, false);
        searcher.team = team.unwrap_or(searcher.team);
        let (result, nodes) = (work(&mut searcher), searcher.nodes);
        drop(searcher);
        self.thread.nodes += nodes;
        result
    }
}
