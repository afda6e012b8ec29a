//! How the AI chooses among moves.

use std::collections::BTreeSet;

use mnk_ai::{Ai, Level, Limits, Value};
use mnk_rules::{Outcome, Player, Position};

use crate::{ai, position};

/// The moves chosen over many seeds, as one sorted line.
fn choices(game: &str) -> String {
    let choose = |seed| ai(seed).best(&position(game), &Limits::none()).best().unwrap().to_string();
    Vec::from_iter((0..80).map(choose).collect::<BTreeSet<_>>()).join(" ")
}

/// The chance that the AI, as `side`, beats a player who moves at random.
fn odds_against_random(ai: &mut Ai, side: Player, position: &Position) -> f64 {
    match position.outcome() {
        Some(Outcome::Win(winner)) if winner == side => 1.0,
        Some(outcome) => {
            assert_eq!(outcome, Outcome::Draw, "{position}");
            0.0
        }
        None if position.side() == side => {
            let best = ai.best(position, &Limits::none()).best().unwrap();
            odds_against_random(ai, side, &position.after(best).unwrap())
        }
        None => {
            let odds = position
                .legal_moves()
                .map(|cell| odds_against_random(ai, side, &position.after(cell).unwrap()));
            odds.sum::<f64>() / position.empty_count() as f64
        }
    }
}

#[test]
fn it_opens_anywhere_that_keeps_the_value() {
    assert_eq!(choices("3,3,3"), "a1 a2 a3 b1 b2 b3 c1 c2 c3");
    assert_eq!(choices("4,3,3"), "a1 a3 b1 b2 b3 c1 c2 c3 d1 d3");
    assert_eq!(choices("3,3,3+misere"), "b2");
}

#[test]
fn it_wins_soonest_and_stalls_longest() {
    assert_eq!(choices("3,3,3 x.x/o.o/... x"), "b3");
    assert_eq!(choices("3,3,3 b2 b1 a1"), "c3");
    assert_eq!(choices("gomoku h8 a1 i8 a3 j8 a5 k8 g8"), "l8");
    assert!(["g8", "l8"].contains(&&*choices("gomoku h8 h9 i8 i9 j8 a1 k8")));
}

#[test]
fn it_sets_the_best_traps_in_tic_tac_toe() {
    let empty = position("3,3,3");
    for seed in 0..12 {
        assert!(odds_against_random(&mut ai(seed), Player::X, &empty) >= 0.985, "seed {seed}");
        assert!(odds_against_random(&mut ai(seed), Player::O, &empty) >= 0.916, "seed {seed}");
    }
}

#[test]
fn it_keeps_the_draw_through_whole_games_on_larger_boards() {
    for (game, seed) in [("5,5,4", 1), ("6,6,5", 2), ("7,7,5", 3), ("4,4,4+exact", 4)] {
        let (mut ai, mut position) = (ai(seed), position(game));
        while position.outcome().is_none() {
            let verdict = ai.best(&position, &Limits::none());
            assert_eq!(verdict.value(), Some(Value::Draw), "{position}");
            position.play(verdict.best().unwrap()).unwrap();
        }
        assert_eq!(position.outcome(), Some(Outcome::Draw), "{game}");
    }
}

#[test]
fn one_thread_with_a_seed_and_a_node_limit_is_deterministic() {
    for game in ["5,5,4 c3", "8,8,5 d4", "gomoku h8 i9"] {
        let run = || {
            let verdict = ai(7).best(&position(game), &Limits::none().with_nodes(5_000));
            (verdict.pv().to_vec(), verdict.value(), verdict.score(), verdict.nodes())
        };
        assert_eq!(run(), run(), "{game}");
    }
}

#[test]
fn every_level_takes_a_win_in_one_and_knows_it() {
    let wins = [
        ("3,3,3 xx./oo./...", "c3"),
        ("connect4 a d a d a d", "a4"),
        ("12,12,5+gravity+exact a l b l c l e l", "d1"),
    ];
    for ((game, cell), seed) in wins.into_iter().cycle().zip(0..24) {
        for level in Level::ALL.iter().copied() {
            let verdict = ai(seed).best_at(level, &position(game), &Limits::none());
            let best = verdict.best().unwrap().to_string();
            assert_eq!(
                (&*best, verdict.value(), verdict.plies()),
                (cell, Some(Value::Win), Some(1)),
                "{level}"
            );
        }
    }
}

#[test]
fn a_limit_on_the_depth_is_enough_to_end_the_search_for_a_move() {
    for game in ["gomoku h8 i9", "8,8,5 d4", "9,9,4+gravity e"] {
        for depth in [1, 4] {
            let verdict = ai(1).best(&position(game), &Limits::none().with_depth(depth));
            assert_eq!((verdict.depth(), verdict.value()), (Some(depth), None), "{game}");
        }
    }
}

/// Plays each level against the one below it, with each colour in turn, and expects three quarters of the points.
fn assert_levels_are_in_order(game: &str, games: u64, nodes: u64) {
    for levels in [Level::Easy, Level::Medium, Level::Hard, Level::Max].windows(2) {
        let points = |seed: u64| {
            let stronger = Player::ALL[seed as usize % 2];
            let mut players = [0, 1].map(|it| ai(2 * seed + it as u64).with_level(levels[it]));
            let mut position = position(game);
            while let Some(mover) = position.to_move() {
                let player = &mut players[usize::from(mover == stronger)];
                position
                    .play(player.best(&position, &Limits::none().with_nodes(nodes)).best().unwrap())
                    .unwrap();
            }
            position
                .outcome()
                .and_then(Outcome::winner)
                .map_or(0.5, |winner| f64::from(winner == stronger))
        };
        let points: f64 = (0..games).map(points).sum();
        assert!(points >= 0.75 * games as f64, "{game}: {levels:?}");
    }
}

#[test]
fn under_gravity_each_level_beats_the_one_below() {
    assert_levels_are_in_order("8,8,4+gravity", 20, 10_000);
}

#[test]
fn every_level_answers_a_lone_stone_beside_it_only_in_the_middle() {
    for (level, seed) in Level::ALL
        .iter()
        .filter(|level| level.name().is_some())
        .flat_map(|&it| (0..4).map(move |seed| (it, seed)))
    {
        let reply = |game| {
            let limits = Limits::none().with_nodes(500);
            ai(seed).with_level(level).best(&position(game), &limits).best().unwrap().to_string()
        };
        assert!("g7 g8 g9 h7 h9 i7 i8 i9".contains(&reply("gomoku h8")), "{level:?}");
        if level == Level::Max {
            assert!(!["a2", "b1", "b2"].contains(&reply("gomoku a1").as_str()));
        }
    }
}

#[test]
fn a_level_is_read_from_its_name_or_its_number() {
    let words = Vec::from_iter(Level::ALL.iter().map(Level::to_string));
    assert_eq!(words.join(" "), "1 easy 3 medium 5 hard 7 8 9 max");
    for ((&level, word), number) in Level::ALL.iter().zip(words).zip(1..) {
        assert_eq!((word.to_uppercase().parse(), level.number()), (Ok(level), number));
        assert_eq!(format!(" {number} ").parse(), Ok(level));
    }
    for word in ["0", "11", "257", "-1", "", "2.5", "best"] {
        assert!(word.parse::<Level>().is_err(), "{word}");
    }
}
