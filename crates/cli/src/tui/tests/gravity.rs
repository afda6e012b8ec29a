use ratatui::style::Color;
use tempfile::TempDir;

use super::*;
use crate::tui::animation::FallingDisc;

/// Where `text` first stands on an 80x24 screen, as a column and a row.
fn find(headless: &mut Headless, text: &str) -> (u16, u16) {
    let rows = rows(&headless.draw(80, 24));
    let spot = (0..)
        .zip(&rows)
        .find_map(|(y, row)| Some((row[..row.find(text)?].chars().count() as u16, y)));
    spot.unwrap_or_else(|| panic!("no {text:?} in\n{}", rows.join("\n")))
}

#[test]
fn a_digit_a_letter_or_enter_drops_a_disc() {
    let mut headless = weak_game("connect4", Seating::BOTH);
    headless.press("\n4eh\n");
    assert_eq!(headless.game(), "7,6,4+gravity d1 d2 e1 d3");
    headless.press("4444");
    headless.assert_shows("column d is full.");
    headless.press("u1");
    assert!(headless.game().ends_with("d5 a1"), "{}", headless.game());
}

#[test]
fn on_a_wide_board_a_row_or_a_capital_makes_a_command_a_column() {
    let mut headless = weak_game("26,6,4+gravity a b", Seating::BOTH);
    headless.press("uu1\nU");
    assert_eq!(headless.game(), "26,6,4+gravity a1 u1 u2");
}

#[test]
fn a_click_anywhere_in_a_column_plays_it() {
    let mut headless = weak_game("connect4", Seating::BOTH);
    let (x, base) = find(&mut headless, " b ");
    for y in [1, 2, base - 1, base] {
        headless.draw(80, 24);
        headless.input(&click(x, y));
    }
    assert_eq!(headless.game(), "7,6,4+gravity b1 b2 b3 b4");
}

#[test]
fn values_and_hints_stand_above_their_columns() {
    let mut headless = playing("connect4 121212");
    let x = find(&mut headless, " b ").0 - 6;
    headless.press("t");
    assert_eq!(find(&mut headless, "hint"), (x, 1));
    headless.press("v");
    assert_eq!(find(&mut headless, "W1"), (x + 1, 1));
}

#[test]
fn a_falling_disc_is_only_in_the_picture() {
    let mut headless = weak_game("connect4 1", Seating::BOTH);
    let (x, landed) = find(&mut headless, "(X)");
    let red =
        |headless: &mut Headless, y| headless.draw(80, 24)[(x + 1, y)].bg == Color::Indexed(196);
    let [target, at] = ["a1", "a3"].map(|cell| cell.parse().unwrap());
    headless.painter.falling = vec![FallingDisc { target, at: Some(at) }];
    assert!(red(&mut headless, landed - 6) && !red(&mut headless, landed));
    headless.press("1");
    assert_eq!(headless.game(), "7,6,4+gravity a1 a2");
}

#[test]
fn the_set_up_screen_offers_connect_four_and_gravity_on_any_board() {
    let home = TempDir::new().unwrap();
    let store = || Store::in_folders(home.path(), home.path(), home.path());
    let mut headless = Headless::new(Start::Menu(None), store(), 50);
    headless.press("l");
    headless.assert_shows("Connect Four");
    headless.press("j5");
    headless.assert_shows("5x6 with gravity");
    headless.press("jjjjl");
    headless.assert_shows("5x6, 4 in a row wins");
    headless.press("l\n2");
    let game = headless.game();
    assert!(game.starts_with("5,6,4+gravity b1 "), "{game}");
    drop(headless);

    let mut headless = Headless::new(Start::Menu(None), store(), 50);
    headless.press("c");
    assert_eq!(headless.game(), game);
}
