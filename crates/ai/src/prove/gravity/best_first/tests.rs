//! The best-first search with a schedule so short that small positions reach it.

use fastrand::Rng;
use mnk_rules::{Player, Position, Rule, Rules};

use super::*;
use crate::board::gravity::Node;
use crate::journal::{Fact, Journal};
use crate::prove::Question;
use crate::prove::gravity::board::Board;
use crate::prove::gravity::shortcuts::Shortcuts;
use crate::prove::gravity::tests::{relatives, sets_of_shortcuts, with_gravity};
use crate::prove::gravity::weights::{Schedule, Weights};
use crate::prove::gravity::{general_prover, prover, with_weights};
use crate::prove::oracle::{Oracle, check_own_certificate, context, samples};
use crate::support::Limits;

const MEMORY: usize = 1 << 21;

/// With no nodes for a `job`, the tree goes on until rules settle its leaves.
fn hasty(job: u64) -> Weights {
    let schedule =
        Schedule { head_start: 0, least_memory: 0, trial: 10, round: 2_000, revision: 10, job };
    Weights { schedule, ..Weights::built_in() }
}

/// For whole games, which take long with a network that knows nothing.
fn taught(job: u64) -> Weights {
    let schedule = Schedule { trial: 10_000, round: 20_000, revision: 500, ..hasty(job).schedule };
    Weights { schedule, ..Weights::built_in() }
}

fn unlimited() -> Budget {
    Budget::new(&Limits::none())
}

fn empty_board(width: usize, height: usize) -> Position {
    Position::new(Rules::new(width, height, 4).unwrap().with_gravity(true).unwrap())
}

#[test]
fn agrees_with_the_oracle_with_each_shortcut_on_and_off() {
    let mut rng = Rng::with_seed(1);
    for rules in with_gravity(&["7,6,4", "6,4,4", "5,5,4", "3,6,3"]) {
        let new = |set| general_prover(rules, MEMORY, set, hasty(0));
        let provers = Vec::from_iter(sets_of_shortcuts().map(new));
        for _ in 0..samples(1) {
            let mut oracle = Oracle::default();
            for position in relatives(rules, 12, 3, &mut rng) {
                provers.iter().for_each(|prover| oracle.check(&**prover, &position));
            }
        }
    }
}

/// Too open for the oracle, so the judges are the depth-first search and the checker.
#[test]
fn open_positions_agree_with_depth_first_search_and_have_certificates() {
    let mut rng = Rng::with_seed(2);
    for rules in with_gravity(&["7,6,4", "9,4,4", "9,8,4", "9,7,5"]) {
        let plain = prover(rules, MEMORY);
        let provers = [20, 500].map(|job| with_weights(rules, 1 << 25, hasty(job)));
        let (empty, count) = if rules.rule() == Rule::Freestyle { (22, 8) } else { (13, 2) };
        for position in relatives(rules, empty, samples(count), &mut rng) {
            for (prover, attacker) in provers.iter().flat_map(|it| Player::ALL.map(|a| (it, a))) {
                let [wins, expected] = [prover, &plain].map(|prover| {
                    prover.wins(&position, Question::can_win(attacker), context(&unlimited()))
                });
                assert_eq!(wins, expected, "{position} {attacker}");
            }
            provers.iter().for_each(|prover| check_own_certificate(&**prover, &position));
        }
    }
}

/// Values as John Tromp publishes them. The small memory makes the tree shrink and the archive overflow.
#[test]
fn empty_boards_have_their_published_values_and_certificates_on_several_threads() {
    let pool = rayon_core::ThreadPoolBuilder::new().num_threads(4).build().unwrap();
    for (width, height, winner) in [(5, 5, None), (6, 4, Some(Player::O)), (6, 6, Some(Player::O))]
    {
        let start = empty_board(width, height);
        let prover = with_weights(start.rules(), 1 << 23, taught(2_000));
        let wins = |&player: &Player| {
            prover.wins(&start, Question::can_win(player), context(&unlimited())).unwrap()
        };
        assert_eq!(pool.install(|| Player::ALL.into_iter().find(wins)), winner, "{start}");
        pool.install(|| check_own_certificate(&*prover, &start));
    }
}

/// 6x5 is a draw. Most of its proof would lie within a peel, of which a journal hears nothing.
#[test]
fn an_interrupted_search_leaves_true_facts_in_its_journal_and_goes_on_from_them() {
    let (start, directory) = (empty_board(6, 5), tempfile::tempdir().unwrap());
    let (rules, question) = (start.rules(), Question::can_win(Player::X));
    let open = || Journal::open(directory.path().join("journal"), rules).unwrap();
    let attempt = |journal: Option<&Journal>, limits| {
        let budget = Budget::new(&limits);
        let context = Context { journal, ..Context::new(&budget) };
        let prover =
            general_prover(rules, 1 << 26, Shortcuts::all() - Shortcuts::PEELING, taught(4_000));
        let wins = prover.wins(&start, question, context);
        (wins.ok(), budget.nodes())
    };
    let (_, whole) = attempt(None, Limits::none());
    assert_eq!(attempt(Some(&open()), Limits::none().with_nodes(whole - 2_000)).0, None);

    let journal = open();
    let (plain, mut level, mut facts) = (prover(rules, 1 << 24), vec![start.clone()], 0);
    for _ in 0..4 {
        let sequels = |it: &Position| Vec::from_iter(it.legal_moves().flat_map(|to| it.after(to)));
        level = level.iter().flat_map(sequels).collect();
        for (position, fact) in level.iter().flat_map(|it| Some((it, journal.fact(it, Player::X)?)))
        {
            let wins = plain.wins(position, question, context(&unlimited()));
            assert_eq!(wins.map(Fact::of), Ok(fact), "{position}");
            facts += 1;
        }
    }
    assert!(facts > 0);
    let (wins, nodes) = attempt(Some(&journal), Limits::none());
    assert!(wins == Some(false) && nodes < whole, "{wins:?} in {nodes} of {whole} nodes");
}

#[test]
fn self_play_learns_who_wins() {
    let (start, budget, mut rng) = (empty_board(6, 5), unlimited(), Rng::with_seed(3));
    let (rules, board) = (start.rules(), Board::<1, 2>::new(start.rules(), Shortcuts::all()));
    let solver = prover(rules, MEMORY);
    let cases = Vec::from_iter((0..300).map(|_| {
        let position = relatives(rules, 18, 1, &mut rng).remove(0);
        let x_wins = solver.wins(&position, Question::can_win(Player::X), context(&budget));
        (Node::new(&board, &position), x_wins == Ok(position.side() == Player::X))
    }));
    let mut trainer = Trainer::new(&board, 1 << 22, context(&budget));
    trainer.begin((Node::new(&board, &start), 1), 100_000).unwrap();
    let expects_success = |node| network::forecast(trainer.network(), &board, node).logit > 0.0;
    let right = cases.iter().filter(|(node, succeeds)| expects_success(node) == *succeeds).count();
    let successes = cases.iter().filter(|(_, succeeds)| *succeeds).count();
    assert!(right >= 30 + successes.max(300 - successes), "{right} right, {successes} successes");
}
