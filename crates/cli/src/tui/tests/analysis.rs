//! The best lines, their preview, the hint that goes with them, and the stones that they are drawn on.

use mnk_rules::Cell;

use super::*;
use crate::tui::painter::Painter;
use crate::tui::theme::{Colors, Theme};

const OPENING: &str = "gomoku h8 i9 i7 g9 h9 h10";

/// What the gomoku board shows on `cell` at 80x24.
fn shown_on(headless: &mut Headless, cell: Cell) -> String {
    let screen = rows(&headless.draw(80, 24));
    let bottom = screen.iter().position(|row| row.replace(' ', "").starts_with("abcd")).unwrap();
    let left = screen[bottom].find(cell.letter()).unwrap();
    let row = screen[bottom - 1 - cell.row()].chars();
    row.skip(left).take(2).filter(|it| !"─[]() ".contains(*it)).collect()
}

#[test]
fn a_large_board_ranks_five_moves_and_the_hint_is_the_first() {
    let mut headless = playing(OPENING);
    headless.press("tv");
    let lines = headless.shown().lines.clone();
    assert_eq!(lines.len(), 5);
    for (rank, line) in (1..).zip(&lines) {
        assert_eq!(shown_on(&mut headless, line.pv[0]), rank.to_string());
        headless.assert_shows(&format!("{} {} {}", line.pv[0], line.pv[1], line.pv[2]));
    }
    headless.assert_shows(&format!("Hint: {} (", lines[0].pv[0]));
}

#[test]
fn the_values_are_searched_without_a_clock_until_they_are_put_away() {
    let mut headless = playing(OPENING);
    let mut job_after = |key| {
        headless.input(&Event::Key(crossterm::event::KeyCode::Char(key).into()));
        headless.app.host.task().map(|task| serde_json::to_string(task).unwrap())
    };
    assert!(job_after('v').unwrap().contains(r#""turns":null"#));
    assert_eq!(job_after('v'), None);
}

#[test]
fn a_line_is_previewed_by_its_number_or_by_tab_and_nothing_is_played() {
    let mut headless = playing(OPENING);
    let game = headless.game();
    headless.press("v");
    let lines = headless.shown().lines.clone();
    for (keys, line) in [("2", &lines[1]), ("\t", &lines[2])] {
        headless.press(keys);
        for (number, &cell) in (1..).zip(&line.pv).take(9) {
            assert_eq!(shown_on(&mut headless, cell), number.to_string());
        }
    }
    let length = headless.app.preview.moves(headless.shown()).unwrap().len();
    headless.press(",,.");
    assert_eq!(headless.app.preview.moves(headless.shown()), Some(&lines[2].pv[..length - 1]));
    headless.press("\x1b");
    assert_eq!(
        (headless.app.preview.index(headless.shown()), headless.game()),
        (None, game.clone())
    );
    headless.press("4\n");
    assert!(headless.game().starts_with(&format!("{game} {} ", lines[3].pv[0])));
}

#[test]
fn a_digit_after_a_letter_is_still_a_row() {
    let mut headless = weak_game(OPENING, Seating::BOTH);
    headless.press("va1\nh2\n");
    assert!(headless.game().ends_with("h10 a1 h2"));
}

#[test]
fn stones_show_their_numbers_on_request() {
    let mut headless = weak_game(OPENING, Seating::BOTH);
    let moves = headless.session().game().moves().to_vec();
    let mut shown = |keys| {
        headless.press(keys);
        Vec::from_iter(moves.iter().map(|&cell| shown_on(&mut headless, cell))).join(" ")
    };
    assert_eq!([shown(""), shown("#"), shown("#")], ["◉ ● ◉ ● ◉ ●", "1 2 3 4 5 6", "◉ ● ◉ ● ◉ ●"]);
}

#[test]
fn the_two_sides_differ_in_shape_in_every_theme() {
    for (theme, expected) in [
        (Theme::new(Colors::Rich, false), ["◉", "●"]),
        (Theme::new(Colors::Basic, false), ["●", "○"]),
        (Theme::new(Colors::None, false), ["●", "○"]),
        (Theme::new(Colors::Rich, true), ["X", "O"]),
    ] {
        let mut headless = weak_game(OPENING, Seating::BOTH);
        headless.painter = Painter::new(theme);
        assert_eq!(
            ["h8", "i9"].map(|cell| shown_on(&mut headless, cell.parse().unwrap())),
            expected
        );
    }
}
