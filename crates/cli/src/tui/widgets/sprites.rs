//! The marks, drawn large.
//!
//! The half blocks and the full block have ambiguous widths. The shapes need no upper or lower
//! half, and `#` and `[` stand for a full and a left half block, which reverse video provides.

use mnk_rules::Player;
use ratatui::style::Style;

/// A size at which cells can be drawn.
#[derive(Debug)]
pub(super) struct Scale {
    pub(super) width: u16,
    pub(super) height: u16,
    x: &'static [&'static str],
    o: &'static [&'static str],
}

impl Scale {
    /// The rows of a mark, to be centred in the cell. There are none at the smallest scale.
    pub(super) fn sprite(&self, player: Player) -> &'static [&'static str] {
        match player {
            Player::X => self.x,
            Player::O => self.o,
        }
    }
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

/// The cells of an upright board, from the largest down. Its discs need no sprites.
pub(super) const UPRIGHT_SCALES: &[Scale] = &[
    upright(16, 8),
    upright(12, 6),
    upright(10, 5),
    upright(8, 4),
    upright(6, 3),
    upright(4, 2),
    upright(3, 1),
];

const fn upright(width: u16, height: u16) -> Scale {
    Scale { width, height, x: &[], o: &[] }
}

pub(super) const SMALLEST: &Scale = &SCALES[SCALES.len() - 1];

/// From the largest down.
#[rustfmt::skip]
pub(super) const SCALES: &[Scale] = &[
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
