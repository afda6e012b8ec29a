//! Searches, one slice at a time.

use mnk_ai::{Puzzle, Value};
use mnk_play::view::{Label, Phase, Scene};

use super::*;

fn at(position: &str) -> Host {
    let mut host = Host::new("3,3,3", Seating::BOTH);
    host.here(Action::StartFrom(Box::new(position.parse().unwrap())));
    host
}

#[test]
fn a_move_takes_its_whole_effort_in_slices_unless_it_is_hurried() {
    let mut host = at("gomoku+exact h8 i9 a1");
    host.here(Action::LetAiMove);
    assert_eq!(host.finish(), 10);
    host.here(Action::LetAiMove);
    host.work();
    assert_eq!(host.game().phase, Phase::Thinking);
    host.here(Action::MoveNow);
    assert_eq!((host.finish(), host.game().moves.ply), (1, 5));
}

#[test]
fn a_search_ends_when_more_would_not_help() {
    let mut host = at("3,3,3 a1 b2 a2");
    host.here(Action::LetAiMove);
    assert_eq!((host.finish(), host.moves()), (1, "a1 b2 a2 a3".into()));
}

#[test]
fn a_proof_goes_on_from_slice_to_slice() {
    // Four in a row on 6x5 is a published win.
    let mut host = Host::new("3,3,3", Seating::BOTH);
    (host.per_move, host.slice) = (Effort::of_nodes(2_000_000), Effort::of_nodes(500));
    host.here(Action::Consider("6,5,4".parse().unwrap()));
    assert!(host.finish() > 1);
    let Scene::Setup(Some(found)) = host.controller.view().scene else { panic!() };
    assert_eq!((found.value, &*found.ground), (Some(Value::Win), "proved just now"));
}

#[test]
fn a_value_comes_from_any_book_that_has_it_and_says_so() {
    for (game, claim) in [("gomoku", "black wins"), ("connect4", "red wins")] {
        let mut host = at("3,3,3");
        host.here(Action::Consider(game.parse().unwrap()));
        host.finish();
        let Scene::Setup(Some(found)) = host.controller.view().scene else { panic!() };
        assert_eq!((&*found.claim, &*found.ground), (claim, "from the opening book"));
    }
    for (position, text) in
        [("gomoku h8", "Proved: black wins"), ("connect4 d1", "Proved: red wins in 20")]
    {
        let mut host = at(position);
        host.here(Action::ToggleVerdicts);
        host.finish();
        let verdict = host.game().verdict.unwrap();
        assert_eq!((&*verdict.text, &*verdict.gloss), (text, " (book)"));
    }
}

#[test]
fn values_fill_in_while_they_are_watched_and_a_hint_waits_for_the_end() {
    let mut host = at("9,9,5 e5 d4");
    host.here(Action::Hint);
    host.work();
    assert!(host.game().awaits_hint);
    host.finish();
    assert!(host.game().hint.is_some());
    host.here(play("a1"));
    host.here(Action::ShowValues(true));
    host.work();
    assert_eq!(host.game().values, Some(true));
    assert!(host.controller.view().board.labels.iter().any(|&(_, label)| label == Label::Rank(1)));
}

#[test]
fn a_review_judges_one_position_a_slice() {
    let mut host = at("3,3,3 a1 c3 a3");
    host.here(Action::Review);
    assert!(host.act(Action::Annotate).is_err());
    assert_eq!(host.finish(), 4);
    let Scene::Review(review) = sent(host.controller.view()).scene else { panic!() };
    assert!(review.summary.unwrap().starts_with("The game turned on move 2"));
}

#[test]
fn a_puzzle_is_the_same_however_little_a_slice_may_spend() {
    for (game, moves) in [("4,2,3", 2), ("4,4,3", 3), ("connect4", 3)] {
        let rules = game.parse().unwrap();
        let mut host = Host::new("3,3,3", Seating::BOTH);
        (host.per_move, host.slice) = (Effort::of_nodes(10), Effort::of_nodes(1));
        host.here(Action::Puzzles { rules, moves: Some(moves), theme: mnk_ai::Theme::Mixed });
        assert!(host.finish() > 1 || moves == 3, "{game}");
        let whole = Puzzle::generate(rules, moves, 1, &Limits::none()).unwrap();
        assert_eq!(&host.controller.view().board.position, whole.position(), "{game}");
    }
}

#[test]
fn a_late_report_is_dropped_even_if_the_position_has_come_back() {
    let mut host = Host::new("3,3,3", Seating::X);
    host.here(play("b2"));
    let report = host.search.as_mut().unwrap().run(&mut host.ai, &Limits::none());
    host.here(Action::Undo);
    assert_eq!(host.controller.receive(report.clone()), None);
    host.here(play("b2"));
    assert_eq!((host.controller.receive(report), host.moves()), (None, "b2".into()));
}
