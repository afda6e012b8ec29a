//! The naive search that every prover is tested against. It knows only the rules.

use std::collections::HashMap;

use mnk_rules::{Outcome, Player, Position, Rule, Rules};

use super::{Context, Prover, Question};
use crate::Limits;
use crate::budget::Budget;

/// A plain minimax over whole positions.
#[derive(Default)]
pub(super) struct Oracle(HashMap<Position, Option<(Player, u32)>>);

impl Oracle {
    /// The winner and the length of the game.
    pub(super) fn result(&mut self, position: &Position) -> Option<(Player, u32)> {
        match (position.outcome(), self.0.get(position)) {
            (Some(Outcome::Win(winner)), _) => return Some((winner, 0)),
            (Some(Outcome::Draw), _) => return None,
            (None, Some(&known)) => return known,
            (None, None) => {}
        }
        let results =
            position.legal_moves().map(|cell| self.result(&position.after(cell).unwrap()));
        let priority = |result: &Option<(Player, u32)>| match *result {
            Some((winner, plies)) if winner == position.side() => 1000 - plies as i32,
            Some((_, plies)) => plies as i32 - 1000,
            None => 0,
        };
        let best = results.max_by_key(priority).unwrap().map(|(winner, plies)| (winner, plies + 1));
        self.0.insert(position.clone(), best);
        best
    }

    pub(super) fn wins(
        &mut self,
        position: &Position,
        attacker: Player,
        plies: Option<u32>,
    ) -> bool {
        self.result(position).is_some_and(|(winner, length)| {
            winner == attacker && plies.is_none_or(|plies| length <= plies)
        })
    }

    /// Checks the answers for both players, with no horizon and with the two that bracket the true length.
    pub(super) fn check(&mut self, solver: &dyn Prover, position: &Position) {
        let length = self.result(position).map_or(3, |(_, length)| length);
        for attacker in [Player::X, Player::O] {
            for plies in [None, Some(length), Some(length - 1)] {
                let answer = solver
                    .ask(
                        position,
                        Question { attacker, plies },
                        context(&Budget::new(&Limits::none())),
                    )
                    .unwrap();
                let case = || format!("{position}, {attacker} within {plies:?}");
                assert_eq!(answer.wins, self.wins(position, attacker, plies), "{}", case());
                if answer.wins == (position.side() == attacker) && plies != Some(0) {
                    let next = position.after(answer.cell).unwrap();
                    let kept = self.wins(&next, attacker, plies.map(|plies| plies - 1));
                    assert_eq!(kept, answer.wins, "after {}: {}", answer.cell, case());
                }
            }
        }
    }

    /// Checks the length of a decided game, and that the last move heard of keeps to it.
    pub(super) fn check_distance(&mut self, solver: &dyn Prover, position: &Position) {
        let Some((winner, length)) = self.result(position) else { return };
        let (budget, mut best) = (Budget::new(&Limits::none()), None);
        let plies =
            solver.distance(position, winner, context(&budget), &mut |cell| best = Some(cell));
        assert_eq!(plies, Ok(length), "{position}");
        let next = position.after(best.unwrap()).unwrap();
        assert_eq!(self.result(&next), Some((winner, length - 1)), "{position} {best:?}");
    }
}

/// As many threads as the pool that the test runs in has, and otherwise one.
pub(super) fn context(budget: &Budget) -> Context<'_> {
    let threads = rayon::current_thread_index().map_or(1, |_| rayon::current_num_threads());
    Context { threads, ..Context::new(budget) }
}

pub(super) fn under_every_rule(games: &[&str]) -> Vec<Rules> {
    let games = games.iter().map(|game| game.parse::<Rules>().unwrap());
    games.flat_map(|rules| Rule::ALL.iter().map(move |&rule| rules.with_rule(rule))).collect()
}

/// Every position of `rules` that is not over, in a fixed order.
pub(super) fn all_positions(rules: Rules, oracle: &mut Oracle) -> Vec<Position> {
    oracle.result(&Position::new(rules));
    let mut positions: Vec<Position> = oracle.0.keys().cloned().collect();
    positions.sort_by_cached_key(Position::to_string);
    positions
}

/// `MNK_SAMPLES=50` tests fifty times as many positions.
pub(crate) fn samples(count: usize) -> usize {
    count * std::env::var("MNK_SAMPLES").map_or(1, |factor| factor.parse().unwrap())
}
