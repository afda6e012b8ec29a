//! Walks over whole game trees.

use std::collections::HashMap;

use mnk_ai::{Level, Limits, Unfinished};
use mnk_rules::Position;

use crate::{ai, position};

/// The games that follow `position`, noting every position on the way.
fn naive_games(position: &Position, seen: &mut HashMap<Position, u128>) -> u128 {
    if let Some(&games) = seen.get(position) {
        return games;
    }
    let games = position
        .legal_moves()
        .map(|cell| naive_games(&position.after(cell).unwrap(), seen))
        .sum::<u128>()
        .max(1);
    seen.insert(position.clone(), games);
    games
}

fn count(game: &str) -> Result<(u64, u128), Unfinished> {
    ai(0).count(&position(game), &Limits::none()).map(|size| (size.positions(), size.games()))
}

/// The games of 3,3,3 and 4,4,4 are in OEIS A061526; an independent search gave the rest.
#[test]
fn counts_are_the_known_ones() {
    let known = [
        ("1,1,1", 2, 1),
        ("3,3,2", 1_234, 5_528),
        ("3,3,3", 5_478, 255_168),
        ("5,2,3", 15_983, 2_748_168),
        ("4,3,3", 111_973, 151_188_768),
        ("3,4,3", 111_973, 151_188_768),
        ("4,4,3", 6_036_001, 1_281_016_086_768),
        ("4,4,4", 9_722_011, 15_038_733_958_272),
    ];
    for (game, positions, games) in known {
        assert_eq!(count(game), Ok((positions, games)), "{game}");
    }
}

/// John Tromp published these, for four in a row.
#[test]
fn counts_under_gravity_are_the_published_ones() {
    for (board, positions) in
        [("2,8", 13_343), ("3,5", 38_310), ("4,4", 161_029), ("5,3", 158_911), ("7,2", 189_648)]
    {
        assert_eq!(count(&format!("{board},4+gravity")).unwrap().0, positions, "{board}");
    }
}

#[test]
fn hopeless_trees_are_refused_before_they_are_walked() {
    for game in [
        "gomoku",
        "5,5,4",
        "26,26,26",
        "connect4",
        "connect4 4453",
        "8,8,4+gravity+misere",
        "26,26,5+gravity",
    ] {
        let refusal = ai(0).count(&position(game), &Limits::none().with_nodes(1));
        assert_eq!(refusal, Err(Unfinished::TooLarge), "{game}");
    }
}

#[test]
fn counts_match_a_naive_walk_under_every_rule_and_from_any_start() {
    for game in [
        "8,1,2+exact",
        "3,3,2+exact",
        "3,3,1+exact",
        "3,3,3+misere",
        "26,26,1",
        "2,2,3",
        "4,3,3 b2 a1 d3",
        "3,3,3 b2",
        "4,3,3+gravity",
        "5,2,3+gravity+exact",
        "3,4,2+gravity+exact",
        "3,4,3+gravity+misere",
        "4,3,3+gravity b1 b2 a1",
        "1,26,2+gravity",
        "3,3,3+renju",
        "8,1,2+caro",
    ] {
        let mut seen = HashMap::new();
        let games = naive_games(&position(game), &mut seen);
        assert_eq!(count(game), Ok((seen.len() as u64, games)), "{game}");
    }
}

#[test]
fn trees_too_large_are_refused() {
    assert_eq!(
        ai(0).with_memory(1 << 16).count(&position("4,4,3"), &Limits::none()),
        Err(Unfinished::TooLarge)
    );
    assert_eq!(
        ai(0).count(&position("4,4,3"), &Limits::none().with_nodes(9)),
        Err(Unfinished::Interrupted)
    );
    assert_eq!(
        ai(0).verify(&position("gomoku"), &Limits::none()).err(),
        Some(Unfinished::TooManyCells)
    );
}

#[test]
fn verify_finds_no_mistake_at_the_top_level_and_some_at_the_lowest() {
    for game in [
        "3,3,3",
        "4,3,3",
        "3,3,3+misere",
        "4,3,3+exact",
        "4,4,4+gravity",
        "5,3,3+gravity+exact",
        "4,4,3+gravity+misere",
    ] {
        let report = ai(1).verify(&position(game), &Limits::none()).unwrap();
        assert!(report.games() > 100 && report.mistakes() == 0, "{game}: {report:?}");
    }
    let report = ai(1).with_level(Level::Easy).verify(&position("3,3,3"), &Limits::none()).unwrap();
    assert!(report.mistakes() > 0 && report.first_mistake().is_some());
}
