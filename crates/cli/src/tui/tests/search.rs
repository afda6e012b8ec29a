//! Stepping through a search.

use mnk_play::view::ReplayView;

use super::*;

/// x wins at once with a2, which is the first move tried.
const ENDING: &str = "3,3,3 xoo/.../xxo x";

impl Headless {
    fn replay(&self) -> &ReplayView {
        let Scene::Replay(Some(replay)) = &self.app.view.scene else { panic!("not at the search") };
        replay
    }
}

#[test]
fn every_step_has_its_sentence() {
    let mut headless = playing(ENDING);
    headless.press("*");
    let expected = [
        "x tries a2. The game is over: x wins. That is worth +1.",
        "The value of a2 is +1, the best for x so far. Alpha rises to +1.",
        "x tries b2. Now o looks for the lowest value.",
        "o tries a2. Now x looks for the highest value.",
        "x tries c2. The game is over: draw. That is worth 0.",
        "The value of c2 is 0, the best for x so far. No move is left, so the value of this position is 0.",
        "The value of a2 is 0, the best for o so far. Beta falls to 0.",
        "Cut-off: o holds x to 0 here, but higher up x gets at least +1 with a2. \
         So x gains nothing by coming here, and o never tries c2.",
        "The value of b2 is at most 0, no better for x than +1.",
    ];
    for sentence in expected {
        headless.key(KeyCode::Right);
        assert_eq!(headless.replay().sentence, sentence);
    }
    headless.key(KeyCode::End);
    headless.assert_shows("The search is over. The value is +1: x wins. The best line is a2.");
}

#[test]
fn the_keys_go_forwards_and_back() {
    let mut headless = playing(ENDING);
    headless.press("*");
    let keys = [
        (KeyCode::Left, 0),
        (KeyCode::Right, 1),
        (KeyCode::Char('b'), 2),
        (KeyCode::Down, 9),
        (KeyCode::Up, 2),
        (KeyCode::Char('n'), 8),
        (KeyCode::Left, 7),
        (KeyCode::Home, 0),
    ];
    for (key, index) in keys {
        headless.key(key);
        assert_eq!(headless.replay().index, index, "{key}");
    }
    headless.press("n");
    headless.assert_shows("pruned");
    headless.assert_shows("alpha +1  beta 0");
}

#[test]
fn the_whole_of_tic_tac_toe_can_be_stepped_through_where_it_fits() {
    let mut headless = playing("3,3,3");
    headless.press("*++++++");
    headless.key(KeyCode::End);
    headless.assert_shows("Alpha-beta to the end");
    headless.assert_shows("18297 searched");
    headless.press("a");
    headless.key(KeyCode::End);
    headless.assert_shows("5478 searched");
    headless.press("aaa");
    headless.assert_shows("Past depth 5, this search is too long");
    headless.assert_shows("Minimax to depth 5");
}

#[test]
fn the_game_and_the_review_are_as_they_were_afterwards() {
    let mut headless = playing("3,3,3 b2 a1");
    headless.press("*\n\n\n\x1b");
    assert!(headless.app.view.game().is_some());
    assert_eq!(headless.game(), "3,3,3 b2 a1");
    headless.press("w,*");
    assert_eq!(headless.app.view.board.position.empty_count(), 8);
    headless.press("\x1b");
    headless.assert_shows("Move 1 of 2");
}

#[test]
fn a_finished_game_has_no_search() {
    let mut headless = playing("3,3,3 a1 b1 a2 b2 a3");
    headless.press("*");
    headless.assert_shows("The game is over here.");
}

#[test]
fn pairs_are_drawn_if_there_are_any() {
    let mut headless = playing("5,5,5");
    headless.press("*d");
    headless.assert_shows("o stops x with 12 pairs");
    assert_eq!(rows(&headless.draw(100, 30)).concat().matches(" 11 ").count(), 2);
    headless.press("\x1b");
    headless.assert_shows("Step 1 of");
    let mut headless = playing("4,3,3");
    headless.press("*d");
    headless.assert_shows("No pairing was found.");
}
