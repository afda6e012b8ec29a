//! The weights of the gravity engine, from self-play, and what its knowledge of odd and even rows is worth.

use std::iter::successors;

use fastrand::Rng;
use mnk_rules::{Outcome, Player, Position, Rule, Rules};

use crate::board::gravity::{Bitboard, MOVER, Node};
use crate::engine::Request;
use crate::engine::gravity::evaluation::{Terms, Weights, role_of, term};
use crate::engine::gravity::with_weights;
use crate::engine::gravity::zugzwang::{FOLLOWER, LEADER};
use crate::engine::score::SCALE;
use crate::support::{Budget, Limits, after};

/// Both parities of the width and of the height, and a longer line.
const BOARDS: [(usize, usize, usize); 4] = [(7, 6, 4), (8, 8, 4), (9, 7, 4), (9, 6, 5)];
const SELF_PLAY_NODES: u64 = 1_000;

/// How strongly the weights are drawn to zero, which matters to the terms that are rare.
const PENALTY: f32 = 30.0;
const SWEEPS: usize = 60;

/// A position's terms, and the leader's result from 0 to 1.
type Sample = (Terms, f32);

/// Terms that share one weight, each as a role and a place.
type Group = Vec<(usize, usize)>;

fn games(rule: Rule) -> [Rules; 4] {
    let game =
        |(width, height, k)| Rules::new(width, height, k)?.with_gravity(true)?.with_rule(rule);
    BOARDS.map(|board| game(board).expect("the rule goes with gravity"))
}

/// A few random moves.
fn opening(rules: Rules, rng: &mut Rng) -> Position {
    let mut position = Position::new(rules);
    for _ in 0..rng.usize(2..=6) {
        let cell = rng.choice(Vec::from_iter(position.legal_moves()));
        position = after(&position, cell.expect("six stones make no line"));
    }
    position
}

/// The positions of a game in which x and o have these weights.
fn play(start: &Position, weights: [Weights; 2], nodes: u64, rng: &mut Rng) -> Vec<Position> {
    let mut engines = weights.map(|weights| with_weights(start.rules(), 1 << 20, weights));
    let next = |position: &Position| {
        let request = Request { seed: rng.u64(..), ..Request::default() };
        let budget = Budget::new(&Limits::none().with_nodes(nodes));
        let estimate = engines[position.to_move()? as usize].search(position, &request, &budget);
        position.after(estimate.pv[0]).ok()
    };
    successors(Some(start.clone()), next).collect()
}

fn result(game: &[Position], player: Player) -> f32 {
    let winner = game.last().and_then(Position::outcome).and_then(Outcome::winner);
    winner.map_or(0.5, |winner| f32::from(winner == player))
}

/// The positions without a forced move, from `count` games of self-play on each board.
fn samples(rule: Rule, weights: Weights, count: usize, rng: &mut Rng) -> Vec<Sample> {
    let mut samples = Vec::new();
    for rules in games(rule) {
        let board = Bitboard::<2, 4>::new(rules);
        for _ in 0..count {
            let game = play(&opening(rules, rng), [weights; 2], SELF_PLAY_NODES, rng);
            for position in &game[..game.len() - 1] {
                let (node, mover) = (Node::new(&board, position), position.side());
                if node.winning_moves(&board).is_empty() && node.safe_moves(&board).has_two() {
                    let leader = if role_of(MOVER, &node) == LEADER { mover } else { !mover };
                    samples.push((board.terms(&node), result(&game, leader)));
                }
            }
        }
    }
    samples
}

/// Logistic regression, by Newton's method on one weight at a time. Terms outside `groups` weigh nothing.
fn fit(samples: &[Sample], groups: &[Group]) -> Weights {
    let signed = |terms: &Terms, (role, place): (usize, usize)| {
        terms[role][place] as f32 * if role == LEADER { 1.0 } else { -1.0 }
    };
    let input = |group: &Group, terms| group.iter().map(|&it| signed(terms, it)).sum::<f32>();
    let (mut fitted, mut logits) = (vec![0.0_f32; groups.len()], vec![0.0_f32; samples.len()]);
    for _ in 0..SWEEPS {
        for (group, weight) in groups.iter().zip(&mut fitted) {
            let inputs: Vec<f32> = samples.iter().map(|(terms, _)| input(group, terms)).collect();
            let (mut slope, mut curvature) = (-PENALTY * *weight, PENALTY);
            for ((input, logit), (_, result)) in inputs.iter().zip(&logits).zip(samples) {
                let expected = 1.0 / (1.0 + (-logit).exp());
                slope += (result - expected) * input;
                curvature += expected * (1.0 - expected) * input * input;
            }
            let step = slope / curvature;
            *weight += step;
            logits.iter_mut().zip(inputs).for_each(|(logit, input)| *logit += step * input);
        }
    }
    let mut weights = Weights::default();
    for (group, weight) in groups.iter().zip(fitted) {
        let rounded = (weight * SCALE).round() as i32;
        group.iter().for_each(|&(role, place)| weights.0[role][place] = rounded);
    }
    weights
}

/// Weights from nothing, in rounds of self-play and fitting.
fn train(rule: Rule, groups: &[Group]) -> Weights {
    let mut rng = Rng::with_seed(1);
    let round = |weights, games| fit(&samples(rule, weights, games, &mut rng), groups);
    [50, 150, 500].into_iter().fold(Weights::default(), round)
}

/// The weights that training from nothing gives under `rule`, and the built-in ones.
pub fn trained_and_built_in(rule: Rule) -> [Terms; 2] {
    let alone = |role| (0..term::COUNT).map(move |place| vec![(role, place)]);
    let groups = Vec::from_iter([LEADER, FOLLOWER].into_iter().flat_map(alone));
    [train(rule, &groups).0, Weights::built_in(games(rule)[0]).0]
}

/// On each board, the points of the built-in weights in so many `pairs` of games, with `nodes` for each move.
///
/// The rival is trained in the same way, but tells neither the rows nor the two roles apart.
pub fn points_against_blind(pairs: u64, nodes: u64) -> [(Rules, f32); 4] {
    let starts = [term::THREAT, term::TWO_SHORT, term::THREE_SHORT];
    let starts = Vec::from_iter(starts.into_iter().chain(term::FAINT..=term::OWN_ROWS_LINE));
    let both_roles = |place| [(LEADER, place), (FOLLOWER, place)];
    let merged = starts.windows(2).map(|ends| (ends[0]..ends[1]).flat_map(both_roles).collect());
    let blind = train(Rule::Freestyle, &Vec::from_iter(merged));
    games(Rule::Freestyle).map(|rules| {
        let pair = |seed| {
            let (rng, own) = (&mut Rng::with_seed(seed), Weights::built_in(rules));
            let start = opening(rules, rng);
            result(&play(&start, [own, blind], nodes, rng), Player::X)
                + result(&play(&start, [blind, own], nodes, rng), Player::O)
        };
        (rules, (0..pairs).map(pair).sum())
    })
}
