//! Made-up puzzles, and the mistakes of a game as puzzles.

use mnk_ai::{Ai, Limits, Puzzle, Value};
use mnk_play::view::{PuzzleStage, PuzzleView};

use super::*;

fn attempt(headless: &Headless) -> &PuzzleView {
    let Scene::Puzzle(puzzle) = &headless.app.view.scene else { panic!("not the puzzle screen") };
    puzzle
}

#[test]
fn every_wrong_move_is_refuted_and_the_right_ones_win() {
    let start = Start::Menu(Some(mnk_play::Action::Puzzles {
        rules: "4,3,3".parse().unwrap(),
        moves: Some(2),
        theme: mnk_ai::Theme::Mixed,
    }));
    let mut headless = Headless::new(start, Store::default(), NODES);
    let puzzle = Puzzle::generate("4,3,3".parse().unwrap(), 2, 1, &Limits::none()).unwrap();
    let (position, right) = (puzzle.position(), puzzle.solution()[0]);
    for wrong in position.legal_moves().filter(|&cell| cell != right) {
        headless.press(&format!("{wrong}\n"));
        let reply = attempt(&headless).trial[1];
        let defender = !position.side();
        headless.assert_shows(&format!("{wrong} does not win in 2: {defender} answers {reply} ("));
        let refuted = position.after(wrong).unwrap().after(reply).unwrap();
        assert!(refuted.legal_moves().all(|cell| {
            refuted.after(cell).unwrap().outcome().and_then(|it| it.winner()) != Some(!defender)
        }));
    }
    headless.press("\n");
    assert!(attempt(&headless).trial.is_empty(), "Enter takes the wrong move back");
    headless.press(&format!("{right}\ntt\n"));
    headless.assert_shows("Solved!");
    headless.assert_shows("Solved unaided: 0 of 1");
}

#[test]
fn a_review_poses_only_the_players_own_mistakes_and_takes_any_move_that_mends_them() {
    // o's a2 loses, and x's c2 then lets the win slip.
    const GAME: &str = "3,3,3 b2 a2 c2";
    let before = "3,3,3 b2".parse().unwrap();
    for entry in Ai::new().analyze(&before, &Limits::none()).moves() {
        let mut headless = playing(GAME);
        headless.press("wz");
        headless.assert_shows("Mistake 1 of 1");
        headless.assert_shows("do better than a2");
        headless.press(&format!("{}\n", entry.cell()));
        let is_right = entry.value() == Some(Value::Draw);
        assert_eq!(attempt(&headless).stage == PuzzleStage::Solved, is_right, "{}", entry.cell());
        headless.assert_shows(if is_right { "Solved unaided: 1" } else { "; x then " });
        headless.press("z");
        headless.assert_shows("That was the last.");
        headless.press("\n");
        assert!(matches!(headless.app.view.scene, Scene::Review(_)));
        assert_eq!(headless.game(), GAME);
    }
    let mut two_people =
        Headless::in_session(Session::new(GAME.parse().unwrap(), Seating::BOTH, Level::Max), NODES);
    two_people.press("wz");
    two_people.assert_shows("Mistake 1 of 2");
}
