//! Colours and glyphs for the terminal at hand.
//!
//! Text keeps the terminal's own background and takes only mid-tones, so it reads on dark and on
//! light. Colour only repeats what a letter or a shape says. Every glyph is one column wide in East
//! Asian terminals too, which rules out most box-drawing and block characters.

use std::env;

use clap::ValueEnum;
use mnk_ai::Value;
use mnk_rules::Player;
use ratatui::style::{Color, Style};

use crate::output::chart::{self, Bars};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum Colors {
    #[value(name = "256")]
    Rich,
    #[value(name = "16")]
    Basic,
    None,
}

/// The flags that set how the game looks.
#[derive(Debug, Default, clap::Args)]
pub(crate) struct ThemeArgs {
    /// Draw with ASCII characters only
    #[arg(long)]
    pub(crate) ascii: bool,
    /// How many colours to use [default: told from TERM, COLORTERM and NO_COLOR]
    #[arg(long, value_name = "COUNT")]
    colors: Option<Colors>,
}

pub(super) struct Glyphs {
    pub(super) left: &'static str,
    pub(super) right: &'static str,
    pub(super) up: &'static str,
    pub(super) down: &'static str,
    pub(super) dot: &'static str,
    /// The cursor: top left, top right, bottom left, bottom right.
    pub(super) corners: [&'static str; 4],
    /// The lines between cells: a cell's bottom edge, its right edge, and both.
    pub(super) rulings: [&'static str; 3],
    pub(super) bars: Bars,
}

const UNICODE: Glyphs = Glyphs {
    left: "◂",
    right: "▸",
    up: "▴",
    down: "▾",
    dot: "∙",
    corners: ["▛", "▜", "▙", "▟"],
    rulings: ["⣀", "⢸", "⣸"],
    bars: chart::BRAILLE,
};

const ASCII: Glyphs = Glyphs {
    left: "<",
    right: ">",
    up: "^",
    down: "v",
    dot: ".",
    corners: ["+", "+", "+", "+"],
    rulings: ["_", "|", "|"],
    bars: chart::ASCII,
};

/// What something means, which decides its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tone {
    Mark(Player),
    Good,
    Bad,
    Level,
    Accent,
    Muted,
}

impl From<Value> for Tone {
    fn from(value: Value) -> Self {
        match value {
            Value::Win => Self::Good,
            Value::Draw => Self::Level,
            Value::Loss => Self::Bad,
        }
    }
}

/// The background of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Background {
    Dark,
    Light,
    LastMove,
    Line,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Theme {
    pub(super) colors: Colors,
    pub(super) ascii: bool,
}

impl Theme {
    pub(super) fn detect(args: &ThemeArgs) -> Self {
        let variable = |name| env::var(name).unwrap_or_default();
        let colors = args.colors.unwrap_or_else(|| {
            let term = variable("TERM");
            let rich = ["256color", "direct", "kitty", "alacritty", "foot"];
            if !variable("NO_COLOR").is_empty() {
                Colors::None
            } else if cfg!(windows)
                || !variable("COLORTERM").is_empty()
                || rich.iter().any(|name| term.contains(name))
            {
                Colors::Rich
            } else {
                Colors::Basic
            }
        });
        // The fonts of the Linux console lack braille and quadrants.
        Self { colors, ascii: args.ascii || variable("TERM") == "linux" }
    }

    pub(super) fn glyphs(self) -> &'static Glyphs {
        if self.ascii { &ASCII } else { &UNICODE }
    }

    /// Whether cells have backgrounds of their own. If not, they need lines or dots.
    pub(super) fn paints_board(self) -> bool {
        self.colors == Colors::Rich
    }

    /// A tone on the terminal's own background.
    pub(super) fn text(self, tone: Tone) -> Style {
        let (rich, basic) = match tone {
            Tone::Mark(Player::X) => (167, Color::LightRed),
            Tone::Mark(Player::O) => (32, Color::LightBlue),
            Tone::Good => (35, Color::Green),
            Tone::Bad => (167, Color::LightRed),
            Tone::Level => return Style::new(),
            Tone::Accent => (172, Color::Magenta),
            Tone::Muted if self.colors != Colors::Rich => return Style::new().dim(),
            Tone::Muted => (244, Color::Reset),
        };
        match self.colors {
            Colors::Rich => Style::new().fg(Color::Indexed(rich)),
            Colors::Basic => Style::new().fg(basic),
            Colors::None => Style::new(),
        }
    }

    /// A tone on the board.
    pub(super) fn ink(self, tone: Tone) -> Style {
        if !self.paints_board() {
            return self.text(tone);
        }
        Style::new().fg(Color::Indexed(match tone {
            Tone::Mark(Player::X) => 210,
            Tone::Mark(Player::O) => 117,
            Tone::Good => 120,
            Tone::Bad => 174,
            Tone::Level => 254,
            Tone::Accent => 221,
            Tone::Muted => 246,
        }))
    }

    pub(super) fn background(self, background: Background) -> Style {
        if !self.paints_board() {
            return Style::new();
        }
        Style::new().bg(Color::Indexed(match background {
            Background::Dark => 236,
            Background::Light => 237,
            Background::LastMove => 60,
            Background::Line => 29,
        }))
    }

    /// The title bar and dialogs.
    pub(super) fn bar(self) -> Style {
        if self.paints_board() {
            self.background(Background::Light).patch(self.ink(Tone::Level))
        } else {
            Style::new().reversed()
        }
    }
}
