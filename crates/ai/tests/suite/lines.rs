//! The best few lines of a position, and the hint that goes with them.

use std::collections::HashSet;
use std::sync::mpsc;

use mnk_ai::{Ai, Analysis, Cancel, Hint, Limits, Value};
use mnk_rules::{Outcome, Position};

fn ai() -> Ai {
    Ai::new().with_threads(1).with_seed(1).with_memory(64 << 20)
}

/// Checks what holds of every analysis, and returns the position at the end of each line.
fn ends(position: &Position, analysis: &Analysis) -> Vec<Position> {
    assert_eq!(analysis.moves().len(), position.legal_moves().count());
    let firsts: HashSet<_> = analysis.lines().iter().map(|line| line.pv()[0]).collect();
    assert_eq!(firsts.len(), analysis.lines().len(), "{position}");
    assert_eq!(analysis.pv(), analysis.lines()[0].pv());
    let end = |(line, entry): (&mnk_ai::BestLine, _)| {
        assert_eq!((line.move_value(), line.pv()[0]), (entry, line.move_value().cell()));
        line.pv().iter().fold(position.clone(), |end, &cell| end.after(cell).unwrap())
    };
    analysis.lines().iter().zip(analysis.moves()).map(end).collect()
}

#[test]
fn an_open_board_gets_ranked_lines_that_deepen() {
    let (position, (tell, told)) = ("gomoku h8 i9 j8".parse().unwrap(), mpsc::channel());
    let limits = Limits::none().with_nodes(150_000).with_lines(4).with_progress(move |progress| {
        progress.analysis().inspect(|&so_far| tell.send(so_far.clone()).unwrap());
    });
    let analysis = ai().analyze(&position, &limits);
    let reports = told.try_iter().inspect(|so_far| _ = ends(&position, so_far));
    let depths = Vec::from_iter(reports.map(|so_far| so_far.depth().unwrap()));
    assert!(depths.is_sorted() && depths[0] == 1 && analysis.depth() >= Some(8), "{depths:?}");
    assert_eq!(analysis.lines().len(), 4);
    assert!(analysis.lines().iter().all(|line| line.pv().len() >= 6), "{:?}", analysis.lines());
    assert!(
        analysis.lines().iter().rev().map(|line| line.move_value().score().unwrap()).is_sorted()
    );
    assert_eq!(Hint::from_analysis(&position, &analysis).unwrap().cell(), analysis.pv()[0]);
}

#[test]
fn it_ends_by_itself_once_the_lines_are_proved() {
    // x has an open three. With x to move both ends win in two, and after x's open four o is lost.
    let cases = [
        ("gomoku g8 a1 h8 o1 i8 a15", 2, Value::Win, Some(3)),
        ("gomoku g8 a1 h8 o1 i8 a15 j8", 2, Value::Loss, Some(2)),
        ("gomoku g8 a1 h8 o1 i8 a15 h9 o15 h10 a8 h11 a10 c3", 3, Value::Loss, None),
    ];
    for (text, count, value, plies) in cases {
        let position: Position = text.parse().unwrap();
        let analysis = ai().analyze(&position, &Limits::none().with_lines(count));
        let winner = if value == Value::Win { position.side() } else { !position.side() };
        assert_eq!(analysis.value(), Some(value), "{text}");
        for (line, end) in analysis.lines().iter().zip(ends(&position, &analysis)) {
            assert_eq!(line.move_value().value(), Some(value), "{text}");
            assert!(plies.is_none() || line.move_value().plies() == plies, "{text}");
            assert_eq!(end.outcome(), Some(Outcome::Win(winner)), "{text}");
        }
    }
}

#[test]
fn moves_that_ignore_a_threat_get_no_line() {
    let position = "gomoku g8 g7 h8 h9 i8".parse().unwrap();
    let analysis = ai().analyze(&position, &Limits::none().with_nodes(20_000).with_lines(5));
    let mut cells = Vec::from_iter(analysis.lines().iter().map(|line| line.pv()[0].to_string()));
    cells.sort();
    assert_eq!(cells, ["f8", "j8"]);
}

#[test]
fn small_boards_have_every_value_and_whole_lines() {
    for text in ["3,3,3 a1", "4,4,3 b2", "3,3,3+misere", "4,4,4+gravity", "4,3,3+gravity+misere a"]
    {
        let position: Position = text.parse().unwrap();
        let analysis = ai().analyze(&position, &Limits::none().with_lines(3));
        assert!(analysis.moves().iter().all(|entry| entry.value().is_some()), "{text}");
        assert_eq!(analysis.lines().len(), 3);
        for (line, end) in analysis.lines().iter().zip(ends(&position, &analysis)) {
            let value = match end.outcome().unwrap().winner() {
                None => Value::Draw,
                Some(winner) if winner == position.side() => Value::Win,
                Some(_) => Value::Loss,
            };
            assert_eq!(line.move_value().value(), Some(value), "{text}");
            assert!(
                line.move_value().plies().is_none_or(|plies| plies as usize == line.pv().len())
            );
        }
    }
}

#[test]
fn any_game_has_a_legal_line_however_tight_the_limits() {
    let cancelled = Cancel::new();
    cancelled.cancel();
    let limits = [
        Limits::none().with_cancel(cancelled),
        Limits::none().with_nodes(1),
        Limits::none().with_nodes(5_000),
        Limits::none().with_depth(2),
    ];
    for text in
        ["gomoku", "26,26,1", "26,26,26", "9,9,3+misere e5", "26,2,3+exact", "12,9,5+gravity f"]
    {
        let position: Position = text.parse().unwrap();
        for (limits, (count, threads)) in limits.iter().zip([(0, 1), (1, 1), (999, 2), (3, 2)]) {
            let analysis =
                ai().with_threads(threads).analyze(&position, &limits.clone().with_lines(count));
            assert!((1..=count.max(1)).contains(&ends(&position, &analysis).len()), "{text}");
        }
    }
    let over = "3,3,3 a1 b1 a2 b2 a3".parse().unwrap();
    assert!(ai().analyze(&over, &Limits::none().with_lines(3)).lines().is_empty());
}

#[test]
fn a_limit_on_the_depth_ends_an_analysis_of_every_move() {
    let analysis = ai().analyze(&"9,9,5 e5".parse().unwrap(), &Limits::none().with_depth(2));
    assert_eq!(analysis.depth(), Some(2));
    assert!(analysis.moves().iter().all(|entry| entry.score().is_some()));
}
