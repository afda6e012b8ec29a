//! Where the evaluation's weights come from, and what its knowledge of odd and even rows is worth.

use std::iter::successors;

use fastrand::Rng;
use mnk_rules::{Outcome, Player, Position, Rules};

use super::evaluation::{self, Terms, Weights, role_of, term};
use super::with_weights;
use super::zugzwang::{FOLLOWER, LEADER};
use crate::budget::Budget;
use crate::engine::interface::Request;
use crate::engine::score::SCALE;
use crate::prove::gravity::board::Board;
use crate::prove::gravity::node::{MOVER, Node};
use crate::prove::gravity::shortcuts::Shortcuts;
use crate::{Level, Limits};

/// Both parities of the width and of the height, and a longer line.
const BOARDS: [&str; 4] = ["7,6,4", "8,8,4", "9,7,4", "9,6,5"];
const SELF_PLAY_NODES: u64 = 1_000;

/// How strongly the weights are drawn to zero, which matters to the terms that are rare.
const PENALTY: f32 = 30.0;
const SWEEPS: usize = 60;

/// A position's terms, and the leader's result from 0 to 1.
type Sample = (Terms, f32);

/// Terms that share one weight, each as a role and a place.
type Group = Vec<(usize, usize)>;

fn game(board: &str, rule: &str) -> Rules {
    format!("{board}+gravity{rule}").parse().unwrap()
}

/// A few random moves.
fn opening(rules: Rules, rng: &mut Rng) -> Position {
    let mut position = Position::new(rules);
    for _ in 0..rng.usize(2..=6) {
        position.play(rng.choice(Vec::from_iter(position.legal_moves())).unwrap()).unwrap();
    }
    position
}

/// The positions of a game in which x and o have these weights.
fn play(start: &Position, weights: [Weights; 2], nodes: u64, rng: &mut Rng) -> Vec<Position> {
    let mut engines = weights.map(|weights| with_weights(start.rules(), 1 << 20, weights));
    let next = |position: &Position| {
        let request = Request { depth: None, level: Level::Max, seed: rng.u64(..) };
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

/// The positions without a forced move, from `games` of self-play on each board.
fn samples(rule: &str, weights: Weights, games: usize, rng: &mut Rng) -> Vec<Sample> {
    let mut samples = Vec::new();
    for rules in BOARDS.map(|board| game(board, rule)) {
        let board = Board::<2, 8>::new(rules, Shortcuts::all());
        for _ in 0..games {
            let game = play(&opening(rules, rng), [weights; 2], SELF_PLAY_NODES, rng);
            for position in &game[..game.len() - 1] {
                let (node, mover) = (Node::new(&board, position), position.side());
                if node.winning_moves(&board).is_empty() && node.safe_moves(&board).has_two() {
                    let leader = if role_of(MOVER, &node) == LEADER { mover } else { !mover };
                    samples.push((evaluation::terms(&board, &node), result(&game, leader)));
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
        group
            .iter()
            .for_each(|&(role, place)| weights.0[role][place] = (weight * SCALE).round() as i32);
    }
    weights
}

/// Weights from nothing, in rounds of self-play and fitting.
fn train(rule: &str, groups: &[Group]) -> Weights {
    let mut rng = Rng::with_seed(1);
    let round = |weights, games| fit(&samples(rule, weights, games, &mut rng), groups);
    [50, 150, 500].into_iter().fold(Weights::default(), round)
}

#[test]
#[ignore = "takes minutes"]
fn training_gives_the_built_in_weights() {
    let alone = |role| (0..term::COUNT).map(move |place| vec![(role, place)]);
    let groups = Vec::from_iter([LEADER, FOLLOWER].into_iter().flat_map(alone));
    let rules = ["", "+misere"];
    let built_in = rules.map(|rule| Weights::built_in(game(BOARDS[0], rule)).0);
    assert_eq!(rules.map(|rule| train(rule, &groups).0), built_in);
}

/// The rival is trained in the same way, but tells neither the rows nor the two roles apart.
#[test]
#[ignore = "takes minutes"]
fn knowing_odd_and_even_rows_wins_matches() {
    const PAIRS: u64 = 50;
    const NODES: u64 = 10_000;
    let starts = [term::THREAT, term::TWO_SHORT, term::THREE_SHORT];
    let starts = Vec::from_iter(starts.into_iter().chain(term::FAINT..=term::OWN_ROWS_LINE));
    let both_roles = |place| [(LEADER, place), (FOLLOWER, place)];
    let merged = starts.windows(2).map(|ends| (ends[0]..ends[1]).flat_map(both_roles).collect());
    let blind = train("", &Vec::from_iter(merged));
    for rules in BOARDS.map(|board| game(board, "")) {
        let pair = |seed| {
            let (rng, own) = (&mut Rng::with_seed(seed), Weights::built_in(rules));
            let start = opening(rules, rng);
            result(&play(&start, [own, blind], NODES, rng), Player::X)
                + result(&play(&start, [blind, own], NODES, rng), Player::O)
        };
        let points: f32 = (0..PAIRS).map(pair).sum();
        println!("{rules}: {points} of {}", 2 * PAIRS);
        assert!(points > PAIRS as f32);
    }
}
