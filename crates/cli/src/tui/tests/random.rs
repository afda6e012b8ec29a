//! Seeded random keys, clicks and window sizes, with searches that finish at random moments.

use fastrand::Rng;
use ratatui::style::Color;
use unicode_width::UnicodeWidthStr;

use super::*;
use crate::tui::painter::Painter;
use crate::tui::theme::{Colors, Theme};

const GAMES: [&str; 14] = [
    "3,3,3",
    "1,1,1",
    "3,3,3+misere",
    "7,6,4+exact",
    "26,1,3",
    "1,26,26",
    "gomoku h8",
    "9,9,5 a1 i9 a9 i1",
    "26,26,5 z26",
    "connect4 4453",
    "26,26,5+gravity z",
    "1,26,3+gravity+misere",
    "26,1,1+gravity",
    "3,3,3+gravity",
];
const STEPS: usize = 120;

fn random_input(rng: &mut Rng, (width, height): (u16, u16)) -> Event {
    use KeyCode::{Backspace, Delete, Down, End, Enter, Esc, Home, Left, Right, Tab, Up};

    let (x, y) = (rng.u16(..=width), rng.u16(..=height));
    let special =
        [Enter, Enter, Enter, Esc, Up, Down, Left, Right, Home, End, Backspace, Delete, Tab];
    match rng.u8(..10) {
        0..=3 => Event::Key(
            KeyCode::Char(
                rng.choice(b"abchjkloprstuvwxyyzZ1259,.:+-?/!;deg=#mn* ")
                    .map_or(' ', |&key| key.into()),
            )
            .into(),
        ),
        4..=6 => Event::Key(special[rng.usize(..special.len())].into()),
        7..=8 => click(x, y),
        _ => mouse(rng.choice([MouseEventKind::Moved, MouseEventKind::ScrollDown]).unwrap(), x, y),
    }
}

fn check(buffer: &Buffer, theme: Theme) {
    for cell in buffer.content() {
        let glyph = cell.symbol();
        if !glyph.is_ascii() {
            assert!(!theme.ascii, "{glyph} under --ascii");
            let width = if theme.east_asian { glyph.width_cjk() } else { glyph.width() };
            assert_eq!(width, 1, "the width of {glyph}");
        }
        for color in [cell.fg, cell.bg] {
            match theme.colors {
                Colors::Rich => {}
                Colors::Basic => assert!(!matches!(color, Color::Indexed(_) | Color::Rgb(..))),
                Colors::None => assert_eq!(color, Color::Reset),
            }
        }
    }
}

fn themes() -> impl Iterator<Item = Theme> + Clone {
    let colors = [Colors::Rich, Colors::Basic, Colors::None];
    colors.into_iter().flat_map(|colors| {
        let mut east_asian = Theme::new(colors, false);
        east_asian.east_asian = true;
        [Theme::new(colors, false), Theme::new(colors, true), east_asian]
    })
}

#[test]
fn no_input_breaks_the_game_or_its_picture() {
    let games = GAMES.into_iter().cycle();
    for (seed, (game, theme)) in (0..28).zip(games.zip(themes().cycle())) {
        let mut rng = Rng::with_seed(seed);
        let mut headless =
            weak_game(game, rng.choice([Seating::X, Seating::O, Seating::BOTH]).unwrap());
        headless.painter = Painter::new(theme);
        let mut size = (80, 24);
        for _ in 0..STEPS {
            if rng.u8(..6) == 0 {
                size = (rng.u16(..110), rng.u16(..36));
            }
            check(&headless.draw(size.0, size.1), theme);
            headless.input(&random_input(&mut rng, size));
            if rng.bool() {
                headless.work();
            }
            let (rules, cursor) = (headless.session().game().rules(), &headless.app.game_cursor);
            assert!(rules.contains(cursor.cell()), "seed {seed}");
        }
    }
}

#[test]
fn every_scale_and_sign_has_one_width_everywhere() {
    for theme in themes() {
        let mut small = playing("3,3,3 a1 c3 a3 a2 c1");
        let mut large = weak_game("26,26,5 m13 n14", Seating::X);
        let mut upright = weak_game("connect4 445566", Seating::BOTH);
        upright.painter = Painter::new(theme);
        for (height, keys) in [(8, ""), (14, ""), (20, "v"), (24, ""), (36, "7"), (64, "")] {
            upright.press(keys);
            check(&upright.draw(160, height), theme);
        }
        small.painter = Painter::new(theme);
        large.painter = Painter::new(theme);
        for height in [8, 12, 15, 18, 21, 24, 27, 30, 36] {
            check(&small.draw(100, height), theme);
        }
        small.press("w");
        check(&small.draw(80, 24), theme);
        check(&large.draw(40, 12), theme);
        let mut stones = weak_game("9,9,5 a1 i9 a9 i1", Seating::BOTH);
        stones.painter = Painter::new(theme);
        for keys in ["", "v#", "\t"] {
            stones.press(keys);
            for (width, height) in [(50, 14), (70, 24), (80, 24), (100, 32), (130, 50)] {
                check(&stones.draw(width, height), theme);
            }
        }
    }
}
