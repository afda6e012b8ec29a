//! Each screen at a few sizes. The positions are such that any sound AI gives the same picture.

use ratatui::style::Modifier;
use tempfile::TempDir;

use super::*;
use crate::tui::painter::Painter;
use crate::tui::theme::{Colors, Theme};

/// The screen in each of `sizes`, with the blocks that reverse video makes on the board filled in.
fn pictures(headless: &mut Headless, sizes: &[(u16, u16)]) -> String {
    let mut text = String::new();
    for &(width, height) in sizes {
        let mut buffer = headless.draw(width, height);
        for cell in &mut buffer.content[width.into()..] {
            match (cell.symbol(), cell.modifier.contains(Modifier::REVERSED)) {
                (" ", true) => cell.set_char('█'),
                ("▐", true) => cell.set_char('▌'),
                _ => cell,
            };
        }
        text += &format!("{width}x{height}\n");
        text.extend(rows(&buffer).iter().map(|row| format!("|{}\n", row.trim_end())));
    }
    text
}

const USUAL: &[(u16, u16)] = &[(80, 24), (40, 12)];

macro_rules! snapshot {
    ($name:literal, $headless:expr, $keys:expr, $sizes:expr) => {{
        let mut headless = $headless;
        headless.press($keys);
        insta::assert_snapshot!($name, pictures(&mut headless, $sizes), "");
    }};
}

#[test]
fn menu() {
    snapshot!("menu", Headless::new(Start::Menu(None), Store::default(), NODES), "", USUAL);
}

#[test]
fn play() {
    snapshot!("play", playing("3,3,3 a1"), "t", &[(120, 40), (80, 24), (40, 12), (20, 6)]);
    snapshot!("won", playing("3,3,3 a1 b1 a2 b2"), "1", USUAL);
    snapshot!("values", playing("3,3,3 xox/oox/..."), "v", USUAL);
    snapshot!("gomoku", weak_game("gomoku h8 i9 j8", Seating::O), "k", USUAL);
    snapshot!("scrolled", weak_game("26,26,5 m13 n14", Seating::X), "Z26", USUAL);
}

#[test]
fn ascii_without_colour() {
    let mut headless = playing("3,3,3 a1 b2");
    headless.painter = Painter::new(Theme::new(Colors::None, true));
    snapshot!("ascii", headless, "k", USUAL);
}

#[test]
fn connect_four() {
    for (name, theme) in [
        ("connect4_mono", Theme::new(Colors::None, false)),
        ("connect4_ascii", Theme::new(Colors::None, true)),
    ] {
        let mut headless = playing("connect4 44556");
        headless.painter = Painter::new(theme);
        insta::assert_snapshot!(name, pictures(&mut headless, &[(80, 24), (70, 19), (40, 12)]), "");
    }
}

#[test]
fn review() {
    snapshot!("review", playing("3,3,3 a1 c3 a3 a2 c1 b2 b1"), "w", USUAL);
}

#[test]
fn puzzle() {
    snapshot!("puzzle", playing("3,3,3"), "zj\n", USUAL);
}

#[test]
fn dialogs() {
    snapshot!("help", playing("3,3,3"), "?", USUAL);
    snapshot!("more", playing("3,3,3 b2"), "y", USUAL);
    snapshot!("name", playing("3,3,3"), "sfriday", USUAL);
}

#[test]
fn variations() {
    snapshot!("variation", super::variations::studying(), ",,,/", USUAL);
}

#[test]
fn saved_games() {
    let home = TempDir::new().unwrap();
    for (file, details) in [
        ("games/friday", "DT[2026-03-06]PB[Ann]PW[Bob];B[ac];W[bb]"),
        ("finished/1", "DT[2026-03-07]RE[W+R]MNKT[side:x][level:easy];B[bb]"),
    ] {
        let path = home.path().join(format!("mnk/{file}.sgf"));
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, format!("(;SZ[3]MNK[1:3:freestyle]{details})")).unwrap();
    }
    let store = Store::in_folders(home.path(), home.path(), home.path());
    snapshot!("saved_games", Headless::new(Start::Menu(None), store, NODES), "o", USUAL);
}

#[test]
fn learning() {
    let menu = || Headless::new(Start::Menu(None), Store::default(), NODES);
    snapshot!("lessons", menu(), "tjj", USUAL);
    snapshot!("lesson", menu(), "tjj\nt", USUAL);
    snapshot!("rules", weak_game("renju", Seating::X), "yh", USUAL);
    snapshot!("wins", weak_game("gomoku g8 a1 h8 a3 i8", Seating::BOTH), "yfj", USUAL);
    snapshot!("markup", weak_game("gomoku h8 i9", Seating::BOTH), "ymcircle\nhhhymA\n", USUAL);
}
