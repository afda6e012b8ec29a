use std::fmt::Debug;

use mnk_ai::textbook::{self, Algorithm, Request};
use mnk_ai::{Analysis, Level, Limits, Pairing, Puzzle, Review, Verdict};
use mnk_rules::{Game, Player};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{from_value, json};

use crate::{ai, position};

#[test]
fn every_kind_of_answer_comes_back_the_same() {
    let games = [
        "3,3,3",
        "3,3,3 b2 b1",
        "3,3,3 a1 b1 a2 b2 a3",
        "4,4,3+misere",
        "5,5,4 a1",
        "connect4",
        "connect4 4444413",
        "gomoku h8 h9",
        "gomoku h8",
        "renju h8 i9",
    ];
    for (game, nodes) in games.into_iter().flat_map(|game| [1, 300, 20_000].map(|it| (game, it))) {
        let (position, limits, mut ai) = (position(game), Limits::none().with_nodes(nodes), ai(1));
        let win_only = ai.solve_win(&position, &limits);
        for verdict in
            [win_only, ai.best(&position, &limits), ai.solve_distance(&position, &limits)]
        {
            let read: Verdict = from_value(json!(verdict)).unwrap();
            assert_eq!(
                (read.claim(), read.pv(), json!(read)),
                (verdict.claim(), verdict.pv(), json!(verdict))
            );
        }
        for analysis in
            [ai.analyze(&position, &limits), ai.analyze(&position, &limits.clone().with_lines(3))]
        {
            let read: Analysis = from_value(json!(analysis)).unwrap();
            assert_eq!(
                (read.moves(), read.lines()),
                (analysis.moves(), analysis.lines()),
                "{game}"
            );
        }
    }
}

#[test]
fn a_saved_answer_is_read_unless_it_contradicts_itself() {
    let elapsed = json!({ "secs": 1, "nanos": 0 });
    let verdict = json!({
        "value": "win", "win_ruled_out": false, "pv": ["a1", "b1"], "plies": 3, "score": null, "depth": null,
        "nodes": 5, "elapsed": elapsed, "source": "book",
    });
    assert_eq!(json!(from_value::<Verdict>(verdict.clone()).unwrap()), verdict);
    for (field, value, reason) in [
        ("win_ruled_out", json!(true), "contradicts"),
        ("value", json!(null), "only a win or a loss"),
        ("pv", json!(["a1", "a1"]), "twice"),
        ("pv", json!(["a0"]), "a0"),
    ] {
        let mut changed = verdict.clone();
        changed[field] = value;
        let error = from_value::<Verdict>(changed).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }

    let entry = |cell| json!({ "cell": cell, "value": "draw", "plies": null, "score": null });
    let analysis = |moves: [&'static str; 2], first, pv| {
        let lines = [json!({ "move_value": entry(first), "pv": [pv] })];
        let value =
            json!({ "moves": moves.map(entry), "lines": lines, "nodes": 5, "elapsed": elapsed });
        from_value::<Analysis>(value).map(drop).map_err(|error| error.to_string())
    };
    assert_eq!(analysis(["a1", "b1"], "a1", "a1"), Ok(()));
    assert!(analysis(["a1", "a1"], "a1", "a1").unwrap_err().contains("twice"));
    assert!(analysis(["a1", "b1"], "b1", "b1").unwrap_err().contains("first"));
    assert!(analysis(["a1", "b1"], "a1", "b1").unwrap_err().contains("does not start"));
}

#[test]
fn a_level_is_read_from_its_name_and_from_its_number() {
    assert_eq!(json!((Level::Hard, Level::Seven)), json!(["hard", 7]));
    let read: [Level; 4] = from_value(json!(["easy", "max", 1, 10])).unwrap();
    assert_eq!(read, [Level::Easy, Level::Max, Level::One, Level::Max]);
    for wrong in [json!(0), json!(11), json!(-1), json!("best"), json!(null)] {
        assert!(from_value::<Level>(wrong).is_err());
    }
}

fn read_back<T: Serialize + DeserializeOwned + PartialEq + Debug>(saved: &T) -> T {
    let read = from_value(json!(saved)).unwrap();
    assert_eq!(&read, saved);
    read
}

/// Each change is a JSON pointer and what to put there.
fn assert_refused<T: Serialize + DeserializeOwned>(saved: &T, changes: serde_json::Value) {
    for (pointer, value) in changes.as_object().unwrap() {
        let mut changed = json!(saved);
        *changed.pointer_mut(pointer).unwrap() = value.clone();
        assert!(from_value::<T>(changed).is_err(), "{pointer}");
    }
}

#[test]
fn a_review_goes_on_where_it_was_saved() {
    for game in
        ["3,3,3 a1 c3 a3", "3,3,3", "renju h8 i9 j8", "connect4 4453", "3,3,3 x../.o./... x b1"]
    {
        let (game, limits): (Game, _) = (game.parse().unwrap(), Limits::none().with_nodes(500));
        let (mut review, mut resumed) = (Review::new(&game), ai(1));
        while !review.is_complete() {
            review = read_back(&review);
            review.advance(&mut resumed, &limits);
        }
        assert_eq!(review, ai(1).review(&game, &limits));
    }
    let review = ai(1).review(&"3,3,3 a1 c3 a3".parse().unwrap(), &Limits::none());
    let changes = json!({
        "/positions_left": 5, "/game": "3,3,3 a1", "/moves/1/player": "x", "/moves/1/choice": "a1",
        "/moves/1/pv": ["b2", "b2"], "/moves/1/reply": "c3",
    });
    assert_refused(&review, changes);
}

#[test]
fn puzzles_hints_and_pairings_are_read_unless_they_are_impossible() {
    let none = Limits::none();
    for (game, moves) in [("4,4,3+misere", 2), ("connect4", 3), ("renju", 2), ("3,3,3", 0)] {
        _ = read_back(&Puzzle::generate(game.parse().unwrap(), moves, 1, &none));
    }
    let puzzle = Puzzle::generate("3,3,3".parse().unwrap(), 2, 7, &none).unwrap();
    let changes = json!({ "/moves": 1, "/lines": [], "/lines/0/0": "z9", "/position": "3,3,3" });
    assert_refused(&puzzle, changes);

    let hint = ai(1).hint(&position("gomoku g8 a1 h8 o1 i8 a15"), &none.with_nodes(9_000)).unwrap();
    assert_refused(&read_back(&hint), json!({ "/reasons": [] }));
    read_back(&Pairing::against(&position("5,5,5"), Player::X).unwrap());
}

#[test]
fn a_tree_is_read_only_if_its_search_makes_it() {
    for (algorithm, game) in
        Algorithm::ALL.into_iter().zip(["connect4", "7,7,4", "3,3,3 a1"].iter().cycle())
    {
        for most_nodes in [5, 5_000] {
            let request = Request { algorithm, depth: Some(2), usual_nodes: 50, most_nodes };
            let limits = Limits::none().with_nodes(3_000);
            let found = textbook::tree(&mut ai(1), &position(game), read_back(&request), &limits);
            let Ok(tree) = read_back(&found) else { continue };
            let changes = json!({
                "/nodes": [], "/depth": 1, "/nodes/0/children/0": 0, "/nodes/1/edge/0": 9,
                "/nodes/2/value/lower": 7, "/nodes/1/kind": { "transposed": 99_999 },
            });
            assert_refused(&tree, changes);
        }
    }
}
