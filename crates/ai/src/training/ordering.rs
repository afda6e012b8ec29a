//! Fits the gravity prover's weights to the nodes of its own searches.
//!
//! The method is stochastic approximation (SPSA): a random position is solved with all weights nudged at random, and
//! again with the opposite nudges, and the weights move towards the cheaper search. It learns slowly, but it counts what
//! no label of a single move shows: that a good order leads its proofs through the same positions.

use std::array;

use fastrand::Rng;
use mnk_rules::{Player, Position, Rules};
use rayon::prelude::*;

use crate::board::gravity::{Bitboard, MOVER, Node, WAITER};
use crate::prove::gravity::weights::{CLASSES, FEATURES, Weights};
use crate::prove::{Context, Question, gravity};
use crate::support::{Budget, Limits};

/// Width and height. Connect Four comes first, and its positions are solved for the distance too.
#[rustfmt::skip]
const BOARDS: [[usize; 2]; 16] = [
    [7, 6], [7, 6], [7, 6], [7, 6], [7, 7], [7, 7], [6, 8], [8, 5], [9, 5], [10, 5], [10, 4], [11, 4], [8, 6], [8, 6], [9, 6], [8, 7],
];

/// The first of the boards have searches this many times smaller, since play asks many quick questions.
const QUICK_BOARDS: usize = 2;
const QUICK_DIVISOR: u64 = 8;

/// Rough guesses to start from, which are the same in every class: for moves, for nodes and for columns.
#[rustfmt::skip]
const START: [i16; FEATURES] = [
    130, 80, 80, 130, -270, -200, 230, 100, 20, 130, 20, 50, 270,
    0, -110, 170, 90, 50, 160, 60, 50, -70, -30, 120, 40, 60,
    30, -150, 50, -30, 60, 40, -40, 60, 30, 190, 50, 50, 0, 0,
    60, -20, 110, 150, -90, -110, -20, -120, -240, -40, -60, -50, -120, -80, -40,
];

/// The size of a nudge.
const SPREAD: f32 = 40.0;

/// The positions of each board from which one step is taken.
const POSITIONS: usize = 4;

/// Part of a run, with searches of about one size.
pub struct Stage {
    /// A search is given up after this many nodes.
    pub nodes: u64,
    /// The steps that are taken.
    pub steps: usize,
    /// How far a weight moves, in nudges, for a search that is e times as cheap. This halves in the course of the stage.
    pub rate: f32,
}

/// The stages that give the built-in weights. Small searches teach most for their time, and large ones have the last word.
pub const STAGES: [Stage; 3] = [
    Stage { nodes: 12_000, steps: 1_500, rate: 0.012 },
    Stage { nodes: 40_000, steps: 1_500, rate: 0.008 },
    Stage { nodes: 120_000, steps: 600, rate: 0.006 },
];

/// Weights on their way.
pub struct Tuner {
    weights: [[f32; CLASSES]; FEATURES],
    /// By board, the stones with which one position in twenty is past the limit.
    stones: [f32; BOARDS.len()],
    rng: Rng,
}

/// One position, solved with the weights nudged and with the opposite nudges.
struct Trial {
    board: usize,
    nudges: [[f32; CLASSES]; FEATURES],
    /// The shares of the limit that the two searches took.
    costs: [f32; 2],
}

impl Tuner {
    /// Starts from rough guesses.
    pub fn new(seed: u64) -> Self {
        let weights = START.map(|weight| [weight.into(); CLASSES]);
        let stones = BOARDS.map(|[width, height]| (width * height / 2 - 6) as f32);
        Self { weights, stones, rng: Rng::with_seed(seed) }
    }

    /// The file of the weights as they stand.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.weights
            .as_flattened()
            .iter()
            .flat_map(|it| (it.round() as i16).to_le_bytes())
            .collect()
    }

    /// Takes the steps of `stage`. The result does not depend on the number of threads.
    pub fn learn(&mut self, stage: &Stage) {
        for step in 0..stage.steps {
            let rate = stage.rate * (1.0 - 0.5 * step as f32 / stage.steps as f32);
            let seeds = Vec::from_iter((0..POSITIONS * BOARDS.len()).map(|_| self.rng.u64(..)));
            let trial =
                |(at, seed)| self.trial(at % BOARDS.len(), stage.nodes, &mut Rng::with_seed(seed));
            let trials: Vec<_> =
                seeds.into_par_iter().enumerate().with_max_len(1).map(trial).collect();
            for Trial { board, nudges, costs } in trials {
                // A difference between searches that are far below the limit counts for less.
                let [with, against] = costs.map(|cost| (cost + 1.0 / 32.0).ln());
                let gain = rate * (against - with).clamp(-1.0, 1.0);
                let pairs = self.weights.as_flattened_mut().iter_mut().zip(nudges.as_flattened());
                pairs.for_each(|(weight, nudge)| *weight += gain * nudge);
                let more = if costs[0] >= 1.0 { 0.095 } else { -0.005 };
                self.stones[board] = (self.stones[board] + more).max(2.0);
            }
        }
    }

    fn trial(&self, board: usize, nodes: u64, rng: &mut Rng) -> Trial {
        let stones = (self.stones[board] + 4.0 * rng.f32() - 2.0).round() as usize;
        let position = loop {
            if let Some(position) = random_position(BOARDS[board], stones, rng) {
                break position;
            }
        };
        // The classes have much in common, so half of the time they are nudged alike.
        let (are_alike, mut nudge) = (rng.bool(), || if rng.bool() { SPREAD } else { -SPREAD });
        let nudges = self
            .weights
            .map(|row| if are_alike { [nudge(); CLASSES] } else { row.map(|_| nudge()) });
        let attacker = Player::ALL[rng.usize(..2)];
        let limit = if board < QUICK_BOARDS { nodes / QUICK_DIVISOR } else { nodes };
        let cost = |sign: f32| {
            let weight =
                |at: usize, class: usize| self.weights[at][class] + sign * nudges[at][class];
            let weights =
                Weights::from_rows(|at| array::from_fn(|class| weight(at, class).round() as i16));
            nodes_to_solve(&position, attacker, weights, limit) as f32 / limit as f32
        };
        Trial { board, nudges, costs: [1.0, -1.0].map(cost) }
    }
}

/// The nodes that it takes to tell whether `attacker` wins, and in Connect Four how soon, up to `limit`.
fn nodes_to_solve(position: &Position, attacker: Player, weights: Weights, limit: u64) -> u64 {
    let budget = Budget::new(&Limits::none().with_nodes(limit));
    let (context, rules) = (Context::new(&budget), position.rules());
    let prover = gravity::with_weights(rules, 64 * limit as usize, weights);
    let wins = prover.wins(position, Question::can_win(attacker), context);
    if wins == Ok(true) && rules == Rules::CONNECT_FOUR {
        let _ = prover.distance(position, attacker, context, &mut |_| {});
    }
    budget.nodes().min(limit)
}

/// A game of so many moves that lose nothing at once and lean towards cells with many open lines. `None` at a dead end.
fn random_position([width, height]: [usize; 2], stones: usize, rng: &mut Rng) -> Option<Position> {
    let rules = Rules::new(width, height, 4).ok()?.with_gravity(true).ok()?;
    let (board, mut position) = (Bitboard::<1, 2>::new(rules), Position::new(rules));
    let (mut node, noise) = (Node::new(&board, &position), rng.u32(8..40));
    for _ in 0..stones {
        let lines =
            |cell| [MOVER, WAITER].map(|side| (node.open[side] & board.through(cell)).len());
        let appeal = |&cell: &usize| lines(cell).iter().sum::<u32>() + rng.u32(..noise);
        let cell = node.safe_moves(&board).iter().max_by_key(appeal)?;
        position.play(board.cell(cell)).ok()?;
        node = node.after(&board, cell);
    }
    Some(position)
}
