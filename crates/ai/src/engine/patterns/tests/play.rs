//! The timed search as a player.

use std::collections::HashSet;
use std::ops::ControlFlow;

use fastrand::Rng;
use mnk_rules::{Cell, Outcome, Player, Position, Rule, Rules};

use super::{assert_line_is_won, engine, nodes, position, quiet_move, random_position};
use crate::answer::Level;
use crate::engine::patterns::PatternEngine;
use crate::engine::{Engine, Request, Selection, Skill};
use crate::prove::Context;
use crate::prove::threats::ThreatProver;

fn request(seed: u64) -> Request {
    Request { seed, ..Request::default() }
}

fn request_at(level: Level, rules: Rules, rng: &mut Rng) -> Request {
    Request { skill: Skill::of(level, rules, rng), ..request(rng.u64(..)) }
}

fn best(text: &str) -> String {
    let position = position(text);
    engine(position.rules()).search(&position, &request(1), &nodes(5_000)).pv[0].to_string()
}

/// Of `games` games with alternating sides, how many `first` wins less how many it loses. `None` plays at random.
fn margin(game: &str, first: Level, second: Option<Level>, games: u64) -> i32 {
    let play = |seed: u64| {
        let (mut position, mut rng) = (position(game), Rng::with_seed(seed));
        let first_plays = if seed.is_multiple_of(2) { Player::X } else { Player::O };
        let mut engines = [(); 2].map(|()| engine(position.rules()));
        while let Some(side) = position.to_move() {
            let cell = match if side == first_plays { Some(first) } else { second } {
                Some(level) => {
                    engines[side as usize]
                        .search(
                            &position,
                            &request_at(level, position.rules(), &mut rng),
                            &nodes(4_000),
                        )
                        .pv[0]
                }
                None => quiet_move(&position, &mut rng).or(position.legal_moves().next()).unwrap(),
            };
            position.play(cell).unwrap();
        }
        let won_by = |player| i32::from(position.outcome() == Some(Outcome::Win(player)));
        won_by(first_plays) - won_by(first_plays.opponent())
    };
    (0..games).map(play).sum()
}

#[test]
fn every_game_gets_a_legal_line_and_a_score_for_each_move() {
    let (mut rng, mut wins) = (Rng::with_seed(1), 0);
    let edges = [
        (1, 1, 1),
        (1, 1, 2),
        (26, 26, 1),
        (26, 26, 2),
        (26, 26, 3),
        (26, 26, 26),
        (1, 26, 26),
        (26, 1, 5),
        (3, 3, 9),
    ];
    let random = (0..60).map(|_| (rng.usize(1..=26), rng.usize(1..=12), rng.usize(1..=9)));
    for (width, height, k) in edges.into_iter().chain(random).collect::<Vec<_>>() {
        for &rule in Rule::ALL {
            let rules = Rules::new(width, height, k).unwrap().with_rule(rule).unwrap();
            let stones = if k < 3 || rng.bool() {
                rng.usize(..4)
            } else {
                rng.usize(..=rules.size().area())
            };
            let (position, mut engine) = (random_position(rules, stones, &mut rng), engine(rules));
            let request = request_at(*rng.choice(Level::ALL).unwrap(), rules, &mut rng);
            let line = engine.search(&position, &request, &nodes(rng.u64(..600))).pv;
            assert!(!line.is_empty(), "{position}");
            let end =
                line.iter().try_fold(position.clone(), |position, &cell| position.after(cell));
            assert_eq!(end.unwrap().foul(), None, "{position}");
            // The first round always finishes with this many nodes for each move.
            let (budget, mut rounds) = (nodes(600 + 8 * position.empty_count() as u64), 0);
            let moves = &Vec::from_iter(position.legal_moves());
            let all = Selection { moves, lines: 1, scores_all: true };
            engine.score_moves(&position, all, &budget, &mut |scores| {
                rounds += 1;
                let cells: HashSet<Cell> = scores.iter().map(|it| it.pv[0]).collect();
                assert_eq!(cells, position.legal_moves().collect(), "{position}");
                ControlFlow::Continue(())
            });
            assert!(rounds > 0, "{position}");
            if let Some(line) = ThreatProver::new(rules, 16 << 20).prove(
                &position,
                position.side(),
                Context::new(&nodes(300)),
            ) {
                assert_line_is_won(&position, &line, position.side());
                wins += 1;
            }
        }
    }
    assert!(wins > 20, "{wins}");
}

#[test]
fn it_wins_before_it_blocks_and_minds_the_rule() {
    assert_eq!(best("15,15,5 a1 a3 b1 b3 c1 c3 d1 d3"), "e1");
    assert_eq!(best("15,15,5 a1 a3 b1 b3 c1 c3 o15 d3"), "e3");
    let overline = "a1 a3 b1 b3 c1 c3 d1 o15 f1 d3";
    assert_eq!(best(&format!("15,15,5 {overline}")), "e1");
    assert_eq!(best(&format!("15,15,5+exact {overline}")), "e3");
    assert_eq!(best("5,1,3+misere xx.o. x"), "e1");
}

#[test]
fn it_answers_an_open_three_of_any_length() {
    assert!(["f8", "j8"].contains(&&*best("15,15,5 g8 a1 h8 o1 i8")));
    assert!(["d8", "j8"].contains(&&*best("15,15,7 e8 a1 f8 o1 g8 a15 h8 o15 i8")));
}

#[test]
fn it_opens_near_the_centre_and_not_always_alike() {
    let empty = position("15,15,5");
    let open = |seed| engine(empty.rules()).search(&empty, &request(seed), &nodes(3_000)).pv[0];
    let openings: HashSet<Cell> = (0..12).map(open).collect();
    assert!(openings.len() > 1);
    assert!(
        openings.iter().all(|cell| cell.column().abs_diff(7).max(cell.row().abs_diff(7)) <= 2),
        "{openings:?}"
    );
}

#[test]
fn each_level_beats_the_one_below() {
    let mut below = None;
    for level in [Level::Easy, Level::Medium, Level::Hard, Level::Max] {
        let margin = margin("13,13,5 b2 c4 k10 l12", level, below, 20);
        assert!(margin >= 8, "{level}: {margin}");
        below = Some(level);
    }
}

#[test]
fn other_games_are_played_well_too() {
    for game in ["6,5,4", "11,11,5+exact", "19,19,6", "7,7,3+misere", "renju", "caro"] {
        let margin = margin(game, Level::Max, Some(Level::Easy), 6);
        assert!(margin >= 3, "{game}: {margin}");
    }
}

#[test]
fn several_threads_find_a_win() {
    let position: Position = position("15,15,5 h8 a1 i8 a15 j9 o1 j10 o15");
    let pool = rayon_core::ThreadPoolBuilder::new().num_threads(4).build().unwrap();
    let mut engine = PatternEngine { threads: 4, ..PatternEngine::new(position.rules(), 1 << 20) };
    let estimate = pool.install(|| engine.search(&position, &request(1), &nodes(2_000_000)));
    assert!(crate::engine::score::is_win(estimate.score), "{}", estimate.score);
}

/// The nodes of some searches to a fixed depth. A refactor must leave this number alone. A change that is meant to
/// alter the search or the weights updates it, once `cargo xtask arena` has shown the change to be good.
#[test]
fn fingerprint() {
    let search = |text: &str| {
        let (position, budget) = (position(text), nodes(10_000_000));
        engine(position.rules()).search(
            &position,
            &Request { depth: Some(9), ..request(1) },
            &budget,
        );
        budget.nodes()
    };
    let games = [
        "15,15,5 h8 i9 j8 i7",
        "15,15,5+exact c3 d5 f4 e2 b6",
        "20,20,5 j10 k11",
        "13,13,6 g7 h8 f8",
        "7,5,4",
        "4,4,3+misere",
    ];
    assert_eq!(games.map(search).iter().sum::<u64>(), 113_564);
}
