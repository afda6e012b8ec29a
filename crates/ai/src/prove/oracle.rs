//! The naive search that every prover is tested against. It knows only the rules.

use foldhash::HashMap;
use mnk_rules::variant::Properties;
use mnk_rules::{Game, Outcome, Player, Position, Rule, Rules};

use super::{Context, Prover, Question};
use crate::answer::{ClaimedValue, Value};
use crate::certificate::{Certificate, Goal, Subproof};
use crate::support::{Budget, Limits};

/// A plain minimax over whole positions.
#[derive(Default)]
pub(crate) struct Oracle {
    results: HashMap<Position, Option<(Player, u32)>>,
    checks: usize,
}

impl Oracle {
    /// The winner and the length of the game.
    pub(crate) fn result(&mut self, position: &Position) -> Option<(Player, u32)> {
        match (position.outcome(), self.results.get(position)) {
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
        self.results.insert(position.clone(), best);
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
    pub(crate) fn check(&mut self, solver: &dyn Prover, position: &Position) {
        // Certificates take far longer, so a long run of positions has only a sample of them checked.
        self.checks += 1;
        if self.checks < 150 || self.checks.is_multiple_of(97) {
            let winner = self.result(position).map(|(winner, _)| winner == position.side());
            let value =
                winner.map_or(Value::Draw, |wins| if wins { Value::Win } else { Value::Loss });
            check_certificate(solver, position, value);
        }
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

/// Has `solver` write out its proof of `value`, and the independent checker follow it.
pub(super) fn check_certificate(solver: &dyn Prover, position: &Position, value: Value) {
    let (game, budget) = (Game::from_position(position.clone()), Budget::new(&Limits::none()));
    let mut bytes = vec![];
    let certificate =
        Certificate::begin(&game, ClaimedValue::Value(value), 1 << 20, &mut bytes).unwrap();
    let prove =
        |goal| solver.certify(&Subproof::new(&certificate, position, goal), context(&budget));
    let proofs =
        Goal::all_for(ClaimedValue::Value(value), position.side()).into_iter().map(prove).collect();
    assert!(certificate.conclude(proofs).is_ok_and(|is_whole| is_whole), "{position}");
    mnk_check::check(&bytes[..]).unwrap_or_else(|error| panic!("{position}: {error}"));
}

/// Checks the certificate of whatever value `solver` finds, in a position that is too open for the oracle.
pub(crate) fn check_own_certificate(solver: &dyn Prover, position: &Position) {
    let budget = Budget::new(&Limits::none());
    let wins = |player| solver.wins(position, Question::can_win(player), context(&budget)).unwrap();
    let value = match position.side() {
        mover if wins(mover) => Value::Win,
        mover if wins(!mover) => Value::Loss,
        _ => Value::Draw,
    };
    check_certificate(solver, position, value);
}

/// As many threads as the pool that the test runs in has, and otherwise one.
pub(super) fn context(budget: &Budget) -> Context<'_> {
    let threads =
        rayon_core::current_thread_index().map_or(1, |_| rayon_core::current_num_threads());
    Context { threads, ..Context::new(budget) }
}

pub(crate) fn under_every_rule(games: &[&str]) -> Vec<Rules> {
    let games = games.iter().map(|game| game.parse::<Rules>().unwrap());
    games.flat_map(|rules| Rule::ALL.iter().flat_map(move |&rule| rules.with_rule(rule))).collect()
}

/// The games that their open lines decide, which the provers of this module are for, and the others.
pub(crate) fn by_open_lines(games: &[&str]) -> (Vec<Rules>, Vec<Rules>) {
    let needs = Properties::BLOCKS_ARE_DIRECT | Properties::SAME_FOR_BOTH_SIDES;
    under_every_rule(games).into_iter().partition(|rules| rules.variant().has(needs))
}

/// Every position of `rules` that is not over, in a fixed order.
pub(crate) fn all_positions(rules: Rules, oracle: &mut Oracle) -> Vec<Position> {
    oracle.result(&Position::new(rules));
    let mut positions: Vec<Position> = oracle.results.keys().cloned().collect();
    positions.sort_by_cached_key(Position::to_string);
    positions
}

/// `MNK_SAMPLES=50` tests fifty times as many positions.
pub(crate) fn samples(count: usize) -> usize {
    count * std::env::var("MNK_SAMPLES").map_or(1, |factor| factor.parse().unwrap())
}
