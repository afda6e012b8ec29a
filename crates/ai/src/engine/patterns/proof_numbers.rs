//! A search for forced wins, by depth-first proof numbers.
//!
//! It always works on the attack that has the fewest defences left to refute, and the network only tilts the counts. So it
//! finds a win by threes in fewer nodes than alpha-beta does, and also one whose moves look bad, as those of a composed
//! problem do. Its defences are [a guess](Board::defences), so its wins are too.

use std::collections::HashMap;
use std::ops::Range;

use foldhash::fast::FixedState;

use super::cost::SCORE_OF_NO_COST;
use super::evaluator::Ranked;
use super::network::Network;
use super::search::{MAX_PLY, Searcher};
use crate::board::patterns::{Board, Forced, Pattern, Square, SquareSet, stone_key};
use crate::engine::Score;
use crate::support::{Interrupted, Result};

/// About how many positions the attacker still has to win.
type ProofNumber = f32;

const WON: ProofNumber = 0.0;
const LOST: ProofNumber = f32::INFINITY;

/// What a position starts with after a threat, after a three that is none, and after any other move of the attacker.
const AFTER_A_THREAT: ProofNumber = 2.0;
const AFTER_A_THREE: ProofNumber = 4.0;
const AFTER_LESS: ProofNumber = 7.0;

/// What the defender's turn is thought to cost before its moves are listed: for each defence, and if it is free.
const UNLISTED_DEFENCE: ProofNumber = 0.25;
const UNLISTED_FREE_TURN: ProofNumber = 50.0;

/// Most of the defender's fours only delay the end.
const AFTER_A_FOUR: ProofNumber = 0.1;

/// A move that has won against other defences to the same attack will probably win again.
const AFTER_A_KILLER: ProofNumber = 0.5;
const KILLERS: usize = 1 << 11;

/// Each move of the attacker weighs this much, so that no line of idle threats goes on for ever.
const MOVE_WEIGHT: f32 = 1.32;

/// By how much a defence counts as worse for each logit that it lies below the best. No move lies further below than this.
const DEFENCE_TILT: f32 = 0.4;
const GREATEST_GAP: f32 = 8.0;

/// A move is followed until it is worse than the next by this factor, which saves going back and forth.
const OVERSHOOT: f32 = 1.8;

/// How far the search trusts the policy.
#[derive(Clone, Copy)]
pub(crate) struct Breadth {
    /// Like [`DEFENCE_TILT`].
    attack_tilt: f32,
    /// A move that lies further below the best is left out, unless it answers a threat.
    widest_gap: f32,
}

impl Breadth {
    /// For the wins that occur in games.
    pub(crate) const NARROW: Self = Self { attack_tilt: 0.25, widest_gap: 5.5 };
    /// For those that are composed.
    pub(crate) const WIDE: Self = Self { attack_tilt: 0.08, widest_gap: f32::INFINITY };
}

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
    /// The latest winning move, by the key of the attack that led to it.
    killers: Vec<Option<Square>>,
    breadth: Breadth,
    bytes: usize,
}

impl ProofGraph {
    /// The search ends once it has filled `bytes`.
    pub(crate) fn new(breadth: Breadth, bytes: usize) -> Self {
        Self { root: 0, nodes: HashMap::default(), edges: vec![], killers: vec![], breadth, bytes }
    }

    /// Takes back the root's win.
    pub(crate) fn reject(&mut self) {
        self.winning_edge().inspect(|&at| self.edges[at].number = LOST);
    }

    fn winning_edge(&self) -> Option<usize> {
        let edges = self.nodes.get(&(self.root as u64))?.clone();
        edges.map(|at| at as usize).find(|&at| self.edges[at].number == WON)
    }

    /// A map that grows is there twice for a moment. The end of a list takes no memory until it is written.
    fn is_full(&self) -> bool {
        size_of_val(&self.edges[..]) + 3 * self.nodes.capacity() * size_of::<(u64, Range<u32>)>()
            > self.bytes
    }
}

/// Hears the key of each later position that seems to be won, and its move.
pub(crate) type OnWin<'a> = &'a dyn Fn(u128, Square);

impl Searcher<'_> {
    /// A move with which the side to move seems to win by force, unless it has a five or a short win by fours. The search
    /// goes on from the last one of the same position.
    pub(crate) fn forced_win(&mut self, graph: &mut ProofGraph, on_win: OnWin) -> Option<Square> {
        if std::mem::replace(&mut graph.root, self.worker.board.key()) != graph.root {
            graph.nodes.clear();
            graph.edges.clear();
            graph.killers.clear();
        }
        graph.killers.resize(KILLERS, None);
        ProofSearch { searcher: self, graph, on_win, attack: 0 }.visit(0, f32::MAX).ok()?;
        Some(graph.edges[graph.winning_edge()?].square)
    }
}

struct ProofSearch<'a, 's> {
    searcher: &'a mut Searcher<'s>,
    on_win: OnWin<'a>,
    graph: &'a mut ProofGraph,
    /// The key of the moves that the attacker has chosen on the way here. Its blocks do not count.
    attack: usize,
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
        let least = forced.map_or(UNLISTED_FREE_TURN, |it| it.len() as f32 * UNLISTED_DEFENCE);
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
        let (attack, is_choice) = (self.attack, attacks && edges.len() > 1);
        loop {
            let list = &self.graph.edges[edges.clone()];
            let (number, at, next_limit) =
                if attacks { easiest(list, limit) } else { hardest(list, limit) };
            if number == WON && is_choice && ply > 0 {
                self.graph.killers[attack % KILLERS] = Some(list[at].square);
                (self.on_win)(self.searcher.worker.board.key(), list[at].square);
            }
            if number == WON || number > limit {
                return Ok(number);
            }
            let (Edge { square, number, .. }, board) = (list[at], self.board());
            self.graph.edges[edges.start + at].number = if board.is_foul(square, board.side()) {
                if attacks { LOST } else { WON }
            } else {
                let stone = if is_choice { stone_key(board.side(), square) as usize } else { 0 };
                board.play(square);
                self.attack = attack ^ stone;
                let number = self.visit(ply + 1, next_limit.max(number));
                self.board().undo();
                number?
            };
        }
    }

    /// Lists the `forced` moves, or else those that may matter.
    fn add_node(&mut self, key: u64, ply: usize, forced: Option<SquareSet>) -> Range<u32> {
        let start = self.graph.edges.len() as u32;
        match forced.unwrap_or(*self.searcher.worker.evaluator.active()) {
            only if only.len() == 1 => {
                self.graph.edges.push(Edge { square: only.lowest(), weight: 1.0, number: 1.0 });
            }
            moves => self.add_edges(&moves, ply, forced.is_some()),
        }
        let edges = start..self.graph.edges.len() as u32;
        self.graph.nodes.insert(key, edges.clone());
        edges
    }

    fn add_edges(&mut self, moves: &SquareSet, ply: usize, are_forced: bool) {
        let Searcher { worker, network, .. } = self.searcher;
        let eval = worker.evaluator.evaluate(&worker.board, network);
        worker.ranked.clear();
        worker.rank(moves, &eval, network);
        let top = worker.ranked.iter().copied().max().map_or(0.0, Ranked::logit);
        let Breadth { attack_tilt, widest_gap } = self.graph.breadth;
        let is_listed = |ranked: &Ranked| are_forced || top - ranked.logit() < widest_gap;
        let moves = worker.ranked.drain(..).filter(is_listed).map(|ranked| {
            let pattern = worker.board.strongest_pattern(ranked.square(), worker.board.side());
            (ranked.square(), pattern, (top - ranked.logit()).min(GREATEST_GAP))
        });
        if !ply.is_multiple_of(2) {
            let difficulty = difficulty(-eval.score, network);
            return self.graph.edges.extend(moves.map(|(square, pattern, gap)| {
                let number = if pattern >= Pattern::Four { AFTER_A_FOUR } else { 1.0 };
                Edge {
                    square,
                    weight: 1.0,
                    number: number * difficulty / (1.0 + DEFENCE_TILT * gap),
                }
            }));
        }
        let (difficulty, killer) =
            (difficulty(eval.score, network), self.graph.killers[self.attack % KILLERS]);
        self.graph.edges.extend(moves.filter_map(|(square, pattern, gap)| {
            let number = match pattern {
                _ if Some(square) == killer => {
                    return Some(Edge { square, weight: 1.0, number: AFTER_A_KILLER });
                }
                _ if pattern >= Pattern::OpenThree => AFTER_A_THREAT,
                _ if pattern >= Pattern::Three || are_forced => AFTER_A_THREE,
                _ if pattern >= Pattern::Two || ply == 0 => AFTER_LESS,
                _ => return None,
            };
            let tilt = 1.0 + attack_tilt * gap;
            Some(Edge { square, weight: MOVE_WEIGHT * tilt, number: number * difficulty * tilt })
        }));
    }
}

/// The factor on the numbers of a position in which the attacker has this score. It doubles for each step below the usual one.
fn difficulty(score: Score, network: &Network) -> f32 {
    let (worst, usual, best, step) = match network.attacker {
        Some(_) => (0, 2_000, SCORE_OF_NO_COST, 800.0),
        None => (-700, 200, 400, 420.0),
    };
    let doublings = (usual - score.clamp(worst, best)) as f32 / step;
    // This is linear between powers of two, and so the same on every platform.
    f32::from_bits(((doublings + 127.0) * (1 << 23) as f32) as u32)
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
