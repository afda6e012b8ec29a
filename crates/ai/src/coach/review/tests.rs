//! What follows from a few values, with no search.

use super::*;

/// `moves` has `=` for a move that is known to be best and `?` for any other. `values` has a letter for each position.
fn infer(moves: &str, values: &str) -> String {
    let letters = [('w', Value::Win), ('d', Value::Draw), ('l', Value::Loss)];
    let reviewed = |sign| ReviewedMove {
        is_best: sign == '=',
        ..ReviewedMove::unjudged("a1".parse().unwrap(), Player::X)
    };
    let mut review =
        Review { moves: moves.chars().map(reviewed).collect(), ..Review::new(&Game::default()) };
    for (ply, letter) in values.chars().enumerate() {
        let value = letters.iter().find(|it| it.0 == letter);
        review.learn(ply, value.map_or(Standing::UNKNOWN, |it| Standing::proved(it.1)));
    }
    review.infer();
    let last = review.moves.last().unwrap().after().map(|value| !value);
    let letter = |value| letters.iter().find(|it| Some(it.1) == value).map_or('.', |it| it.0);
    review.moves.iter().map(ReviewedMove::before).chain([last]).map(letter).collect()
}

#[test]
fn values_travel_both_ways_as_far_as_the_moves_are_best() {
    assert_eq!(infer("??=?=?", "......l"), ".wlwlwl");
    assert_eq!(infer("?=??", "l...."), "lwlw.");
    assert_eq!(infer("?==?", "..d.."), ".ddd.");
    assert_eq!(infer("??", ".w."), ".w.");
}

#[test]
fn a_bound_from_each_side_makes_a_draw() {
    assert_eq!(infer("?=?", "d..d"), "dddd");
    assert_eq!(
        infer("??", "d.d"),
        "d.d",
        "the first move may lose, and the second throw the win away"
    );
}

#[test]
fn a_move_is_forced_if_every_other_loses_at_once() {
    for (position, played, expected) in [
        ("3,3,3 a1 b2 a2", "a3", true),
        ("3,3,3 a1 b2 a2", "c3", false),
        ("3,3,3 a1 b2", "a2", false),
        ("3,3,3 a1 b1 a2 b2 c3", "a3", false),
        ("5,1,2+misere x..o. x", "c1", false),
        ("4,1,2+misere x..o x", "c1", true),
        // A stone on c1 would let o complete the second row.
        ("3,3,3+gravity x../oo./xo. x", "b3", true),
        ("5,1,3+renju xx.x. x", "e1", true),
        // Either cell stops the four.
        ("7,1,4+caro oxxx... o", "e1", false),
    ] {
        assert_eq!(
            is_forced(&position.parse().unwrap(), played.parse().unwrap()),
            expected,
            "{position}"
        );
    }
}
