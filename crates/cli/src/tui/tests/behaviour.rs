use tempfile::TempDir;

use super::*;
use crate::tui::command::{Command, Keymap};

fn menu(home: &TempDir) -> Headless {
    Headless::new(
        Start::Menu(None),
        Store::in_folders(home.path(), home.path(), home.path()),
        NODES,
    )
}

#[test]
fn two_keys_make_a_newcomers_first_move() {
    let mut headless = Headless::new(Start::Menu(None), Store::default(), NODES);
    headless.press("\n\n");
    assert!(headless.game().starts_with("3,3,3 b2 "), "{}", headless.game());
}

#[test]
fn the_move_is_on_the_board_before_the_ai_is_asked() {
    let mut headless = playing("3,3,3");
    headless.input(&Event::Key(KeyCode::Char('7').into()));
    assert_eq!(headless.game(), "3,3,3 a1");
    headless.assert_shows("AI is thinking");
    assert!(headless.app.host.task().is_some_and(|task| !task.is_background()));
    headless.app.update(Command::Lull);
    headless.app.update(Command::Confirm);
    assert!(headless.app.host.is_hurried);

    headless.press("9u");
    assert_eq!(headless.game(), "3,3,3", "9 came out of turn, so undo takes back a1 and the reply");
}

#[test]
fn undo_while_the_ai_thinks_withdraws_its_job() {
    let mut headless = playing("3,3,3");
    headless.input(&Event::Key(KeyCode::Char('7').into()));
    headless.app.update(Command::Key('u'));
    assert!(headless.app.host.task().is_none());
    headless.press("7");
    assert_eq!(headless.game(), "3,3,3 a1 b2", "the same move again is answered too");
}

#[test]
fn stepping_back_keeps_the_later_moves() {
    let mut headless = playing("3,3,3 a1 b2 c3 a2");
    headless.press(",,,");
    assert_eq!(headless.game(), "3,3,3 a1");
    headless.assert_shows("looking back");
    headless.press("...");
    assert_eq!(headless.game(), "3,3,3 a1 b2 c3 a2");
}

#[test]
fn exploring_moves_both_sides_and_leaves_the_game_alone() {
    let mut headless = playing("3,3,3 b2");
    headless.press("x21v");
    assert_eq!(headless.game(), "3,3,3 b2 b3 a3");
    headless.assert_shows("x wins in 2");
    headless.press("uu");
    assert_eq!(headless.game(), "3,3,3 b2");
    headless.press("9x");
    assert_eq!(headless.game(), "3,3,3 b2");
}

#[test]
fn a_rematch_swaps_sides_and_keeps_the_score() {
    let mut headless = playing("3,3,3 a1 b1 a2 b2");
    headless.press("1");
    headless.assert_shows("You win!");
    headless.press("\n");
    headless.assert_shows("O You              1");
    assert_eq!(headless.session().game().moves().len(), 1, "the AI has opened");
}

#[test]
fn ai_against_ai_pauses_and_steps() {
    let session = Session::new("3,3,3".parse().unwrap(), Seating::NONE, Level::Max);
    let mut headless = Headless::in_session(session, NODES);
    headless.assert_shows("A draw.");
    headless.app.update(Command::Confirm);
    headless.press("p");
    assert_eq!(headless.game(), "3,3,3");
    headless.press("\n\n");
    assert_eq!(headless.session().game().moves().len(), 2);
    headless.press("p");
    headless.assert_shows("Draws            2");
}

#[test]
fn a_review_lets_the_loser_retry_the_losing_move() {
    let mut headless = playing("3,3,3 a1 c3 a3 a2 c1 b2 b1");
    headless.press("w");
    headless.assert_shows("c3 is a mistake: it turns a draw into a loss; b2 holds the draw");
    headless.press("\n");
    assert_eq!(headless.game(), "3,3,3 a1");
    headless.press("t");
    headless.assert_shows("Hint: b2 (the only move that holds the draw)");
}

#[test]
fn the_next_start_has_the_last_choices_and_offers_the_game() {
    let home = TempDir::new().unwrap();
    let mut first = menu(&home);
    first.press("j4jj2jjjll\nd1\n");
    assert_eq!(first.game(), "4,3,2 d1");
    drop(first);

    let mut store = Store::in_folders(home.path(), home.path(), home.path());
    assert_eq!(
        (store.load_settings().rules.to_string(), store.load_settings().seating),
        ("4,3,2".into(), Seating::BOTH)
    );
    let mut second = menu(&home);
    second.assert_shows("Continue your game");
    second.press("c");
    assert_eq!(second.game(), "4,3,2 d1");
}

#[test]
fn a_game_is_saved_and_opened_by_name() {
    let home = TempDir::new().unwrap();
    let mut headless = menu(&home);
    headless.press("\n7squiet hour\n");
    headless.assert_shows("quiet hour.sgf");
    headless.press("usquiet hour\n");
    headless.assert_shows("exists already");
    headless.press("\x1b\x1bo\n");
    assert_eq!(headless.game(), "3,3,3 a1 b2");
}

/// Reads the coordinates off the picture, as a player does, and clicks where they meet.
#[test]
fn a_click_lands_on_the_cell_that_the_coordinates_name() {
    let heights = [8, 12, 15, 18, 21, 24, 27, 30, 40];
    let every_scale = heights.map(|height| ("3,3,3", "", 120, height));
    let scrolled =
        [("26,26,5", "Z26\x1b", 80, 24), ("26,26,5", "a1\x1b", 40, 12), ("gomoku", "", 80, 24)];
    for (game, keys, width, height) in every_scale.into_iter().chain(scrolled) {
        let mut headless = weak_game(game, Seating::BOTH);
        headless.press(keys);
        let screen = rows(&headless.draw(width, height));
        let letters = |row: &str| -> Vec<(usize, char)> {
            let row = row.replace(['◂', '▸'], " ");
            let chars: Vec<char> = format!(" {row} ").chars().collect();
            let alone = |(x, around): (usize, &[char])| match *around {
                [' ', letter @ ('a'..='o' | 'P'..='Z'), ' '] => Some((x, letter)),
                _ => None,
            };
            chars.windows(3).enumerate().filter_map(alone).collect()
        };
        let body = &screen[..usize::from(height) - 3];
        let bottom = body.iter().rposition(|row| letters(row).len() >= 3).unwrap();
        let columns = letters(&screen[bottom]);
        let mut clicks = 0;
        for (y, row) in screen[..bottom].iter().enumerate().skip(1) {
            let gutter: String = row.chars().take(columns[0].0).collect();
            let Some(number) =
                gutter.split_whitespace().next().filter(|word| word.parse::<u8>().is_ok())
            else {
                continue;
            };
            for &(x, letter) in &columns {
                let command = headless.painter.interpret(&click(x as u16, y as u16), Keymap::Board);
                assert_eq!(
                    command,
                    Some(Command::Pick(format!("{letter}{number}").parse().unwrap()))
                );
                clicks += 1;
            }
        }
        assert!(clicks >= 9, "{game} at {width}x{height}:\n{}", screen.join("\n"));
    }
}

#[test]
fn a_command_letter_before_a_digit_is_a_column() {
    let mut headless = weak_game("26,26,5", Seating::BOTH);
    headless.press("p4\nr3\ns10\nt1\nu2\nv5\nw6\nx7\ny8\n");
    assert_eq!(headless.game(), "26,26,5 p4 r3 s10 t1 u2 v5 w6 x7 y8");
    assert!(headless.shown().values.is_none() && headless.shown().is_at_game);
}

#[test]
fn a_stray_digit_swallows_the_next_enter() {
    let mut headless = weak_game("19,19,5", Seating::BOTH);
    headless.press("12\n");
    assert_eq!(headless.game(), "19,19,5");
    headless.assert_shows("then the row: S1.");
}

#[test]
fn a_game_that_is_opened_finished_scores_nothing() {
    let mut headless = playing("3,3,3 a1 b1 a2 b2 a3");
    headless.assert_shows("x wins.");
    headless.press("ur\n");
    headless.assert_shows("AI (max)         0");
}

#[test]
fn a_rematch_can_be_taken_back_until_a_person_moves() {
    let mut headless = playing("3,3,3 a1 b1 a2 b2");
    headless.press("1");
    headless.press("\nu");
    headless.assert_shows("You win!");
    headless.press("\nw");
    assert!(matches!(headless.app.view.scene, Scene::Review(_)));
    assert_eq!(headless.game(), "3,3,3 a1 b1 a2 b2 a3");
}

#[test]
fn save_offers_the_last_name_and_the_list_tells_games_apart() {
    let home = TempDir::new().unwrap();
    let mut headless = menu(&home);
    headless.press("\n7sfriday\ns");
    headless.assert_shows("Name: friday_");
    headless.press("\x1b\x1b\n\x1bo");
    headless.assert_shows("Tic-tac-toe, 2 moves");
}
