//! Values, distances and lines, against tables that other programs computed.

use std::sync::{Arc, Mutex};

use mnk_ai::{Ai, Cancel, Limits, Value};
use mnk_rules::{Outcome, Position};

use crate::{ai, position, rows};

fn name(value: Option<Value>) -> String {
    value.map_or("unknown".into(), |value| value.to_string())
}

fn exact_rows() -> impl Iterator<Item = Vec<&'static str>> {
    rows(include_str!("exact.tsv")).chain(rows(include_str!("gravity.tsv")))
}

#[test]
fn values_distances_and_best_moves_are_exact() {
    let mut ai = ai(0);
    for row in exact_rows() {
        let (start, value, plies, keeping) =
            (position(row[0]), row[1], row[2].parse().ok(), row[3]);
        let verdict = ai.solve_distance(&start, &Limits::none());
        assert_eq!(
            (&*name(verdict.value()), verdict.plies().filter(|_| row[2] != "-")),
            (value, plies),
            "{}",
            row[0]
        );
        for best in [verdict.best(), ai.best(&start, &Limits::none()).best()] {
            assert!(
                keeping == "*" || keeping.split(' ').any(|cell| cell == best.unwrap().to_string()),
                "{}",
                row[0]
            );
        }
    }
}

#[test]
fn analysis_names_exactly_the_moves_that_keep_the_value() {
    let mut ai = ai(0);
    for row in exact_rows().filter(|row| row[3] != "*" && position(row[0]).empty_count() <= 14) {
        let analysis = ai.analyze(&position(row[0]), &Limits::none());
        let keeping = analysis.moves().iter().filter(|entry| name(entry.value()) == row[1]);
        let mut found: Vec<String> = keeping.map(|entry| entry.cell().to_string()).collect();
        let mut expected: Vec<&str> = row[3].split(' ').collect();
        found.sort();
        expected.sort();
        assert_eq!(found, expected, "{}", row[0]);
        assert_eq!(name(analysis.value()), row[1], "{}", row[0]);
    }
}

#[test]
fn open_positions_have_their_known_values_on_any_number_of_threads() {
    for threads in [1, 5] {
        let mut ai = Ai::new().with_threads(threads);
        for row in rows(include_str!("open.tsv")) {
            let start = position(row[0]);
            let verdict = ai.solve(&start, &Limits::none());
            assert_eq!(name(verdict.value()), row[1], "{} on {threads} threads", row[0]);
            let reply = ai.solve(&start.after(verdict.best().unwrap()).unwrap(), &Limits::none());
            assert_eq!(reply.value(), verdict.value().map(|value| !value), "{}", row[0]);
        }
    }
}

#[test]
fn a_measured_line_is_played_out_to_the_end() {
    for (game, plies, winner) in
        [("3,3,3 b2 b1", 5, "x"), ("3,3,3 b2 b1 a1", 4, "x"), ("2,2,2+misere", 3, "o")]
    {
        let verdict = ai(0).solve_distance(&position(game), &Limits::none());
        let end = verdict
            .pv()
            .iter()
            .fold(position(game), |position, &cell| position.after(cell).unwrap());
        assert_eq!((verdict.plies(), verdict.pv().len()), (Some(plies), plies as usize), "{game}");
        assert!(
            matches!(end.outcome(), Some(Outcome::Win(player)) if player.to_string() == winner),
            "{game}"
        );
    }
}

#[test]
fn a_finished_game_has_a_value_and_no_move() {
    let cases = [
        ("3,3,3 a1 a2 b1 b2 c1", Value::Loss, Some(0)),
        ("3,3,3+misere a1 a2 b1 b2 c1", Value::Win, Some(0)),
        ("3,3,3 xxo/oox/xxo", Value::Draw, None),
    ];
    for (game, value, plies) in cases {
        let (mut ai, end) = (ai(0), position(game));
        for verdict in [ai.solve(&end, &Limits::none()), ai.best(&end, &Limits::none())] {
            assert_eq!(
                (verdict.value(), verdict.plies(), verdict.best()),
                (Some(value), plies, None),
                "{game}"
            );
        }
        assert!(ai.analyze(&end, &Limits::none()).moves().is_empty());
    }
}

#[test]
fn the_edges_of_the_rules_are_solved() {
    let cases = [
        ("26,26,1", Value::Win),
        ("26,26,1+misere", Value::Loss),
        ("1,1,1+exact", Value::Win),
        ("26,26,2", Value::Win),
        ("26,26,3", Value::Win),
        ("26,26,26", Value::Draw),
        ("1,26,3", Value::Draw),
        ("5,5,6+misere", Value::Draw),
        ("12,12,13+gravity", Value::Draw),
        ("12,12,13+gravity+misere", Value::Draw),
        ("8,8,8", Value::Draw),
        ("16,8,9", Value::Draw),
    ];
    for (game, value) in cases {
        assert_eq!(ai(0).solve(&position(game), &Limits::none()).value(), Some(value), "{game}");
    }
}

#[test]
fn a_search_that_is_cut_short_says_unknown_and_still_moves() {
    let cancel = Cancel::new();
    cancel.cancel();
    for limits in [Limits::none().with_nodes(100), Limits::none().with_cancel(cancel)] {
        for game in ["8,8,5", "gomoku h8", "7,7,4+misere a1", "9,9,4+gravity"] {
            let verdict = ai(0).solve(&position(game), &limits);
            assert_eq!(
                (verdict.value(), verdict.best(), verdict.is_win_ruled_out()),
                (None, None, false),
                "{game}"
            );
            let choice = ai(0).best(&position(game), &limits);
            assert!(
                choice.value().is_none() && position(game).after(choice.best().unwrap()).is_ok(),
                "{game}"
            );
        }
    }
}

#[test]
fn progress_is_reported_and_can_cancel() {
    let (cancel, heard) = (Cancel::new(), Arc::new(Mutex::new(None)));
    let (switch, ear) = (cancel.clone(), Arc::clone(&heard));
    let limits = Limits::none().with_cancel(cancel).with_progress(move |progress| {
        if let Some(settled) = progress.settled() {
            *ear.lock().unwrap() = Some((progress.nodes(), settled, progress.table_use()));
            switch.cancel();
        }
    });
    assert_eq!(ai(0).solve(&Position::new("9,9,5".parse().unwrap()), &limits).value(), None);
    let (nodes, settled, table_use) = heard.lock().unwrap().unwrap();
    assert!(nodes > 0 && (0.0..0.5).contains(&settled) && table_use > 0.0 && table_use < 0.5);
}

/// Their lines of play are hundreds of plies long, and each ply's node takes kilobytes of stack.
#[test]
fn the_largest_boards_with_gravity_are_searched_to_the_end() {
    let mut ai = Ai::new().with_threads(2);
    ai.solve(&position("5,5,4"), &Limits::none());
    for game in ["26,26,8+gravity", "26,26,20+gravity+exact", "26,26,20+gravity+misere"] {
        assert!(
            ai.solve(&position(game), &Limits::none().with_nodes(3_000)).nodes() >= 600,
            "{game}"
        );
    }
}
