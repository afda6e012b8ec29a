//! The prover against the naive search and the checker of certificates.

use fastrand::Rng;
use mnk_rules::{Player, Position};

use super::ExhaustiveProver;
use crate::engine::patterns::tests::{nodes, position, random_position};
use crate::prove::oracle::{Oracle, all_positions, by_open_lines, check_own_certificate, samples};
use crate::prove::{Context, Prover, Question};

#[test]
fn every_position_of_small_boards() {
    for rules in by_open_lines(&["3,3,3", "3,2,1", "3,3,2", "7,1,2", "8,1,3", "2,2,3"]).1 {
        let (mut oracle, prover) = (Oracle::default(), ExhaustiveProver::new(rules, 1 << 20));
        for position in all_positions(rules, &mut oracle) {
            oracle.check(&prover, &position);
        }
    }
}

#[test]
fn endings_on_larger_boards_with_several_threads() {
    let pool = rayon_core::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let mut rng = Rng::with_seed(1);
    for rules in by_open_lines(&["4,4,3", "5,5,3", "6,5,4", "7,7,4", "7,7,5", "13,2,3"]).1 {
        let prover = ExhaustiveProver::new(rules, 1 << 14);
        let is_small = |position: &Position| position.empty_count() <= 8;
        let endings =
            (0..samples(12)).map(|_| random_position(rules, rules.size().area() - 8, &mut rng));
        for position in endings.filter(is_small) {
            pool.install(|| Oracle::default().check(&prover, &position));
        }
    }
}

#[test]
fn open_positions_are_certified() {
    for game in [
        "4,4,3+renju",
        "4,4,4+renju",
        "5,4,3+caro",
        "4,4,4+freecaro",
        "5,5,5+caro",
        "6,6,6+freecaro",
        "9,9,9+caro",
        "6,4,4+caro b2 c2 d3 c3 c1 e3",
    ] {
        let start = position(game);
        check_own_certificate(&ExhaustiveProver::new(start.rules(), 1 << 22), &start);
    }
}

/// The nodes of some proofs on one thread. A refactor must leave these numbers alone.
#[test]
fn fingerprint() {
    let ask = |(game, attacker, plies): (&str, Player, Option<u32>)| {
        let (start, budget) = (position(game), nodes(300_000));
        let prover = ExhaustiveProver::new(start.rules(), 16 << 20);
        let answer = prover.ask(&start, Question { attacker, plies }, Context::new(&budget));
        (answer.unwrap().wins, budget.nodes())
    };
    let questions = [
        ("4,4,3+renju", Player::X, None),
        ("5,4,4+renju", Player::X, None),
        ("4,4,4+renju b2", Player::O, None),
        ("5,4,3+caro", Player::X, None),
        ("6,5,4+freecaro c3 a1", Player::X, Some(9)),
        ("5,5,5+caro", Player::X, None),
        ("6,4,4+caro b2 c2 d3 c3 c1 e3", Player::X, Some(9)),
        ("renju h8 a1 h9 o1 h10 a15", Player::X, Some(3)),
        ("9,9,5+caro e5 a1 e6 i1 f6 a9", Player::X, Some(7)),
    ];
    let (wins, totals): (Vec<_>, Vec<_>) = questions.map(ask).into_iter().unzip();
    assert_eq!(wins, [true, false, false, true, true, false, false, true, false]);
    assert_eq!(totals, [26, 135, 5_931, 32, 2_376, 26, 2_616, 2, 4_560]);
}
