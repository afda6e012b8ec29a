//! The marks, drawn large.
//!
//! The half blocks and the full block have ambiguous widths. The shapes need no upper or lower
//! half, and `#` and `[` stand for a full and a left half block, which reverse video provides.

use mnk_play::words::lines;
use mnk_rules::{Player, Rules};
use ratatui::style::Style;

use crate::tui::theme::Pieces;

/// A size at which cells can be drawn.
#[derive(Debug)]
pub(super) struct Scale {
    pub(super) width: u16,
    pub(super) height: u16,
    /// The rows of x's mark and of o's, to be centred in the cell. There are none at the smallest scale.
    pub(super) x: &'static [&'static str],
    pub(super) o: &'static [&'static str],
}

/// The glyph and style that show one character of a sprite.
pub(super) fn pixel(code: char, player: Player, ascii: bool) -> (char, Style) {
    let glyph = match (code, ascii) {
        ('#', false) => return (' ', Style::new().reversed()),
        ('[', false) => return ('▐', Style::new().reversed()),
        (' ', _) | (_, false) => code,
        ('▗' | '▖', true) => '.',
        ('▝' | '▘', true) => '\'',
        (_, true) => player.symbol().to_ascii_uppercase(),
    };
    (glyph, Style::new())
}

/// Two braille patterns as one, so that a mark leaves the line under it whole.
pub(super) fn overprint(under: &str, over: char) -> char {
    let dots = |glyph: char| ('\u{2800}'..='\u{28ff}').contains(&glyph).then_some(u32::from(glyph));
    let both = under.chars().next().and_then(dots).zip(dots(over));
    both.and_then(|(under, over)| char::from_u32(under | over)).unwrap_or(over)
}

/// The sizes at which a game's cells can be drawn, from the largest down.
pub(super) fn scales(rules: Rules, is_numbered: bool) -> &'static [Scale] {
    match Pieces::of(rules) {
        Pieces::Marks => MARK_SCALES,
        Pieces::Discs => DISC_SCALES,
        Pieces::Stones if lines::is_large(rules) && !is_numbered => STONE_SCALES,
        Pieces::Stones => WRITTEN_STONE_SCALES,
    }
}

/// A stone's middle must be a character's, where the lines cross, so most heights are odd.
const STONE_SCALES: &[Scale] = &[round(10, 5), round(6, 3), round(5, 2), round(4, 2), round(2, 1)];

/// Where every crossing may have a value or a number, neighbours are better with a space between them.
const WRITTEN_STONE_SCALES: &[Scale] =
    &[round(10, 5), round(6, 3), round(5, 2), round(4, 2), round(3, 1), round(2, 1)];

const DISC_SCALES: &[Scale] =
    &[round(16, 8), round(12, 6), round(10, 5), round(8, 4), round(6, 3), round(4, 2), round(3, 1)];

/// Discs and stones need no sprites.
const fn round(width: u16, height: u16) -> Scale {
    Scale { width, height, x: &[], o: &[] }
}

#[rustfmt::skip]
const MARK_SCALES: &[Scale] = &[
    Scale { width: 20, height: 10,
        x: &["▜##▙▖      ▗▟##▛",
             " ▝▜##▙▖  ▗▟##▛▘ ",
             "   ▝▜##▙▟##▛▘   ",
             "     ▝▜##▛▘     ",
             "     ▗▟##▙▖     ",
             "   ▗▟##▛▜##▙▖   ",
             " ▗▟##▛▘  ▝▜##▙▖ ",
             "▟##▛▘      ▝▜##▙"],
        o: &["  ▗▟########▙▖  ",
             "▗▟##▛▘    ▝▜##▙▖",
             "##▛          ▜##",
             "##[          ▐##",
             "##[          ▐##",
             "##▙          ▟##",
             "▝▜##▙▖    ▗▟##▛▘",
             "  ▝▜########▛▘  "] },
    Scale { width: 16, height: 8,
        x: &["▜#▙▖    ▗▟#▛",
             " ▝▜#▙▖▗▟#▛▘ ",
             "   ▝▜##▛▘   ",
             "   ▗▟##▙▖   ",
             " ▗▟#▛▘▝▜#▙▖ ",
             "▟#▛▘    ▝▜#▙"],
        o: &[" ▗▟######▙▖ ",
             "▟#▛▘    ▝▜#▙",
             "##        ##",
             "##        ##",
             "▜#▙▖    ▗▟#▛",
             " ▝▜######▛▘ "] },
    Scale { width: 14, height: 7,
        x: &["▜#▙▖  ▗▟#▛",
             " ▝▜#▙▟#▛▘ ",
             "   ▐##[   ",
             " ▗▟#▛▜#▙▖ ",
             "▟#▛▘  ▝▜#▙"],
        o: &[" ▗▟####▙▖ ",
             "▟#▛▘  ▝▜#▙",
             "##      ##",
             "▜#▙▖  ▗▟#▛",
             " ▝▜####▛▘ "] },
    Scale { width: 12, height: 6,
        x: &["▜#▙▖▗▟#▛",
             " ▝▜##▛▘ ",
             " ▗▟##▙▖ ",
             "▟#▛▘▝▜#▙"],
        o: &["▗▟####▙▖",
             "##▘  ▝##",
             "##▖  ▗##",
             "▝▜####▛▘"] },
    Scale { width: 10, height: 5,
        x: &["▜▙▖▗▟▛",
             " ▐##[ ",
             "▟▛▘▝▜▙"],
        o: &["▗▟##▙▖",
             "#[  ▐#",
             "▝▜##▛▘"] },
    Scale { width: 8, height: 4,
        x: &["⣤⡀  ⢀⣤",
             "⠈⠻⣦⣴⠟⠁",
             "⢀⣴⠟⠻⣦⡀",
             "⠛⠁  ⠈⠛"],
        o: &[" ⣠⣤⣤⣄ ",
             "⣾⠋  ⠙⣷",
             "⢿⣄  ⣠⡿",
             " ⠙⠛⠛⠋ "] },
    Scale { width: 6, height: 3,
        x: &["⣤⡀⢀⣤",
             "⢈⣿⣿⡁",
             "⠛⠁⠈⠛"],
        o: &["⢀⣤⣤⡀",
             "⣿⡁⢈⣿",
             "⠈⠛⠛⠁"] },
    Scale { width: 5, height: 2,
        x: &["⠢⣀⠔",
             "⠔⠉⠢"],
        o: &["⡴⠒⢦",
             "⠳⠤⠞"] },
    Scale { width: 3, height: 1, x: &[], o: &[] },
];
