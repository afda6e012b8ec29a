//! New weights against old ones.

use std::cmp::Ordering;

use fastrand::Rng;
use mnk_rules::{Player, Position, Rules};

use super::self_play::SelfPlay;
use super::{Purpose, Weights};
use crate::engine::patterns::{Network, PatternEngine};
use crate::engine::{Engine, Request};
use crate::prove::Context;
use crate::prove::threats::ThreatProver;
use crate::support::{Budget, Limits};

const MEMORY: usize = 64 << 20;
/// For each move in making a position to start from, for each move of a game, and for a whole proof.
const NODES_FOR_THE_START: u64 = 2_000;
const NODES_FOR_A_MOVE: u64 = 10_000;
const NODES_FOR_A_PROOF: u64 = 500_000;

/// How the `challenger` does in two contests with the `champion`, which deals the positions.
///
/// Weights for play meet in a level opening, once with each colour. Those for proofs guide the proofs of two wins, and
/// fewer nodes are better.
pub fn duel(
    purpose: Purpose,
    [challenger, champion]: [&Weights; 2],
    rules: Rules,
    seed: u64,
) -> [Ordering; 2] {
    let mut dealer = SelfPlay::new(purpose, champion, rules, NODES_FOR_THE_START, seed);
    match purpose {
        Purpose::Play => {
            let (opening, _) = dealer.level_opening();
            let [as_x, as_o] = [[challenger, champion], [champion, challenger]];
            [result_for_x(&opening, as_x, seed), result_for_x(&opening, as_o, seed).reverse()]
        }
        Purpose::Proofs => [(); 2].map(|()| {
            let position = dealer.likely_win();
            nodes_to_prove(&position, champion).cmp(&nodes_to_prove(&position, challenger))
        }),
    }
}

/// How the game from `opening` ends, with x's weights and o's.
fn result_for_x(opening: &Position, weights: [&Weights; 2], seed: u64) -> Ordering {
    let (mut position, mut rng) = (opening.clone(), Rng::with_seed(seed));
    let mut engines = weights.map(|weights| {
        PatternEngine::with_network(Network::new(weights, opening.rules(), None), MEMORY)
    });
    loop {
        if let Some(outcome) = position.outcome() {
            let [x, o] = Player::ALL.map(|side| outcome.winner() == Some(side));
            return x.cmp(&o);
        }
        let request = Request { seed: rng.u64(..), ..Request::default() };
        let budget = Budget::new(&Limits::none().with_nodes(NODES_FOR_A_MOVE));
        let estimate = engines[position.side() as usize].search(&position, &request, &budget);
        position.play(estimate.pv[0]).expect("the engine's moves are legal");
    }
}

/// For x, who is to move. A proof that fails counts as endless.
fn nodes_to_prove(position: &Position, weights: &Weights) -> u64 {
    let mut prover = ThreatProver::new(position.rules(), MEMORY);
    prover.networks[Player::X as usize] =
        Some(Network::new(weights, position.rules(), Some(Player::X)));
    let budget = Budget::new(&Limits::none().with_nodes(NODES_FOR_A_PROOF));
    if prover.wins(position, Context::new(&budget)) { budget.nodes() } else { u64::MAX }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn untrained_weights_lose() {
        let untrained = Weights::untrained(1);
        let duel =
            |purpose: Purpose| duel(purpose, [&untrained, purpose.built_in()], Rules::GOMOKU, 1);
        assert_eq!(duel(Purpose::Play), [Ordering::Less; 2]);
        // Neither may manage one of the two proofs.
        let proofs = duel(Purpose::Proofs);
        assert!(
            proofs.contains(&Ordering::Less) && !proofs.contains(&Ordering::Greater),
            "{proofs:?}"
        );
    }
}
