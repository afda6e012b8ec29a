//! A search for the forced wins that alpha-beta overlooks, by depth-first proof numbers.
//!
//! A composed problem starts with a move that looks bad, and leads through positions that do. Alpha-beta prunes those. This
//! search takes no notice of how good a position looks: it always works on the attack that has the fewest defences left
//! to refute. The policy only tilts the counts. Its defences are [a guess](Board::defences), so its wins are too.

use std::collections::HashMap;
use std::ops::Range;

use foldhash::fast::FixedState;

use super::evaluator::Ranked;
use super::search::{MAX_PLY, Searcher};
use crate::board::patterns::{Board, Forced, Pattern, Square, SquareSet};
use crate::support::{Interrupted, Result};

/// About how many positions the attacker still has to win.
type ProofNumber = f32;

const WON: ProofNumber = 0.0;
const LOST: ProofNumber = f32::INFINITY;

/// What a position starts with after a threat, after a three that is none, and after any other move of the attacker.
const AFTER_A_THREAT: ProofNumber = 2.0;
const AFTER_A_THREE: ProofNumber = 4.0;
const AFTER_LESS: ProofNumber = 20.0;

/// What the defender's turn is thought to cost before its moves are listed: for each defence, and if it is free.
const UNLISTED_DEFENCE: ProofNumber = 0.5;
const UNLISTED_FREE_TURN: ProofNumber = 50.0;

/// Most of the defender's fours only delay the end.
const AFTER_A_FOUR: ProofNumber = 0.3;

/// Each move of the attacker weighs this much, so that no line of idle threats goes on for ever.
const MOVE_WEIGHT: f32 = 1.3;

/// By how much a move counts as worse for each logit that it lies below the best, up to so many.
const TILT: f32 = 0.15;
const GREATEST_GAP: f32 = 12.0;

/// A move is followed until it is worse than the next by this factor, which saves going back and forth.
const OVERSHOOT: f32 = 1.3;

/// A move, with the proof number of the position after it.
#[derive(Clone, Copy)]
struct Edge {
    square: Square,
    /// For the attacker, by how much the move is thought worse than its number says.
    weight: f32,
    number: ProofNumber,
}

/// The positions that have been searched from one root.
pub(crate) struct ProofGraph {
    root: u128,
    nodes: HashMap<u64, Range<u32>, FixedState>,
    edges: Vec<Edge>,
    bytes: usize,
}

impl ProofGraph {
    /// The search ends once it has filled `bytes`.
    pub(crate) fn new(bytes: usize) -> Self {
        Self { root: 0, nodes: HashMap::default(), edges: vec![], bytes }
    }

    /// The move that seems to win the position with this key, where the attacker is to move.
    pub(crate) fn winning_move(&self, key: u128) -> Option<Square> {
        Some(self.edges[self.winning_edge(key)?].square)
    }

    /// Takes back the root's win, if it has a move for one.
    pub(crate) fn reject(&mut self) -> bool {
        self.winning_edge(self.root).map(|at| self.edges[at].number = LOST).is_some()
    }

    fn winning_edge(&self, key: u128) -> Option<usize> {
        self.nodes
            .get(&(key as u64))?
            .clone()
            .map(|at| at as usize)
            .find(|&at| self.edges[at].number == WON)
    }

    /// A map that grows is there twice for a moment. The end of a list takes no memory until it is written.
    fn is_full(&self) -> bool {
        size_of_val(&self.edges[..]) + 3 * self.nodes.capacity() * size_of::<(u64, Range<u32>)>()
            > self.bytes
    }
}

impl Searcher<'_> {
    /// Whether the side to move seems to win by force. The search goes on from the last one of the same position.
    pub(crate) fn wins_by_force(&mut self, graph: &mut ProofGraph) -> bool {
        if std::mem::replace(&mut graph.root, self.worker.board.key()) != graph.root {
            graph.nodes.clear();
            graph.edges.clear();
        }
        ProofSearch { searcher: self, graph }.visit(0, f32::MAX) == Ok(WON)
    }
}

struct ProofSearch<'a, 's> {
    searcher: &'a mut Searcher<'s>,
    graph: &'a mut ProofGraph,
}

impl ProofSearch<'_, '_> {
    fn board(&mut self) -> &mut Board {
        &mut self.searcher.worker.board
    }

    /// Searches until the position is won, or its number has passed `limit`. The attacker moves at the even plies.
    fn visit(&mut self, ply: usize, limit: ProofNumber) -> Result<ProofNumber> {
        self.searcher.count_node()?;
        let (key, attacks, depth) =
            (self.board().key() as u64, ply.is_multiple_of(2), self.searcher.vcf_depth);
        let (good, bad) = if attacks { (WON, LOST) } else { (LOST, WON) };
        let known = self.graph.nodes.get(&key).cloned();
        let board = self.board();
        let forced = match board.forced() {
            _ if known.is_some() => None,
            Forced::Finish(_) => return Ok(good),
            Forced::Lost(_) => return Ok(bad),
            _ if ply >= MAX_PLY => return Ok(LOST),
            Forced::Block(_) | Forced::BlockEither(_) => board.blocks(),
            Forced::Free if board.find_vcf(depth).is_some() => return Ok(good),
            Forced::Free => board.defences(depth),
        };
        // Most attacks are given up at once, and need no evaluation.
        let least = forced
            .map_or(UNLISTED_FREE_TURN * freedom(ply), |it| it.len() as f32 * UNLISTED_DEFENCE);
        if known.is_none() && !attacks && least > limit {
            return Ok(least);
        }
        if self.graph.is_full() {
            return Err(Interrupted);
        }
        let Searcher { worker, network, .. } = self.searcher;
        if ply > 0 {
            worker.evaluator.push(&worker.board, network);
        }
        let edges = known.unwrap_or_else(|| self.add_node(key, ply, forced));
        let number = self.search_edges(edges.start as usize..edges.end as usize, ply, limit);
        if ply > 0 {
            self.searcher.worker.evaluator.pop(self.searcher.network);
        }
        number
    }

    fn search_edges(
        &mut self,
        edges: Range<usize>,
        ply: usize,
        limit: ProofNumber,
    ) -> Result<ProofNumber> {
        let attacks = ply.is_multiple_of(2);
        loop {
            let list = &self.graph.edges[edges.clone()];
            let (number, at, next_limit) =
                if attacks { easiest(list, limit) } else { hardest(list, limit) };
            if number == WON || number > limit {
                return Ok(number);
            }
            let (Edge { square, number, .. }, board) = (list[at], self.board());
            self.graph.edges[edges.start + at].number = if board.is_foul(square, board.side()) {
                if attacks { LOST } else { WON }
            } else {
                board.play(square);
                let number = self.visit(ply + 1, next_limit.max(number));
                self.board().undo();
                number?
            };
        }
    }

    /// Lists the `forced` moves, or else those that may matter.
    fn add_node(&mut self, key: u64, ply: usize, forced: Option<SquareSet>) -> Range<u32> {
        let Searcher { worker, network, .. } = self.searcher;
        let (edges, moves) = (&mut self.graph.edges, forced.unwrap_or(*worker.evaluator.active()));
        let start = edges.len() as u32;
        worker.ranked.clear();
        if moves.len() == 1 {
            edges.push(Edge { square: moves.lowest(), weight: 1.0, number: 1.0 });
        } else {
            worker.rank(&moves, &worker.evaluator.evaluate(&worker.board, network), network);
        }
        let top = worker.ranked.iter().copied().max().map_or(0.0, Ranked::logit);
        for ranked in worker.ranked.drain(..) {
            let (square, tilt) =
                (ranked.square(), 1.0 + TILT * (top - ranked.logit()).min(GREATEST_GAP));
            let pattern = worker.board.strongest_pattern(square, worker.board.side());
            let (weight, number) = if !ply.is_multiple_of(2) {
                let number = if pattern >= Pattern::Four { AFTER_A_FOUR } else { 1.0 };
                (1.0, number * forced.map_or(freedom(ply), |_| 1.0) / tilt)
            } else {
                let number = match pattern {
                    _ if pattern >= Pattern::OpenThree => AFTER_A_THREAT,
                    _ if pattern >= Pattern::Three || forced.is_some() => AFTER_A_THREE,
                    _ if pattern >= Pattern::Two || ply == 0 => AFTER_LESS,
                    _ => continue,
                };
                (MOVE_WEIGHT * if ply == 0 { 1.0 } else { tilt }, number)
            };
            edges.push(Edge { square, weight, number });
        }
        self.graph.nodes.insert(key, start..edges.len() as u32);
        start..edges.len() as u32
    }
}

/// By how much a free reply counts for more, the later it comes.
fn freedom(ply: usize) -> f32 {
    1.0 + (ply / 2) as f32 / 2.0
}

/// The attacker's number, the place of the move that has it, and how far that move's may rise before another is better.
fn easiest(edges: &[Edge], limit: ProofNumber) -> (ProofNumber, usize, ProofNumber) {
    let (mut least, mut second, mut place) = (LOST, LOST, 0);
    for (at, number) in edges.iter().map(|it| it.number * it.weight).enumerate() {
        (least, second, place) =
            if number < least { (number, least, at) } else { (least, second.min(number), place) };
    }
    (least, place, limit.min(second * OVERSHOOT) / edges.get(place).map_or(1.0, |it| it.weight))
}

/// The same for the defender, whose most stubborn move is the likeliest to refute the attack.
fn hardest(edges: &[Edge], limit: ProofNumber) -> (ProofNumber, usize, ProofNumber) {
    let (mut sum, mut greatest, mut place) = (WON, WON, 0);
    for (at, edge) in edges.iter().enumerate() {
        sum += edge.number;
        (greatest, place) =
            if edge.number > greatest { (edge.number, at) } else { (greatest, place) };
    }
    (sum, place, limit - (sum - greatest))
}
