//! Colours and glyphs for the terminal at hand.
//!
//! Text keeps the terminal's own background and takes only mid-tones, so it reads on dark and on
//! light. Colour only repeats what a letter or a shape says. Every glyph is one column wide in East
//! Asian terminals too, which rules out most box-drawing and block characters. Round discs and
//! the stones' grid need some of those, so under an East Asian locale they are drawn in ASCII.

use clap::ValueEnum;
use mnk_ai::Value;
use mnk_play::pictures::chart::{self, Bars};
pub(super) use mnk_rules::Pieces;
use mnk_rules::Player;
use ratatui::style::{Color, Style};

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
    /// Draw with ASCII characters only [default: unless the locale is UTF-8]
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
}

const UNICODE: Glyphs = Glyphs {
    left: "◂",
    right: "▸",
    up: "▴",
    down: "▾",
    dot: "∙",
    corners: ["▛", "▜", "▙", "▟"],
    rulings: ["⣀", "⢸", "⣸"],
};

const ASCII: Glyphs = Glyphs {
    left: "<",
    right: ">",
    up: "^",
    down: "v",
    dot: ".",
    corners: ["+", "+", "+", "+"],
    rulings: ["_", "|", "|"],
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

/// How a cell stands out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Emphasis {
    None,
    Cursor,
    LastMove,
    Line,
    /// Other discs made a line.
    Faded,
}

impl Emphasis {
    /// What stands on either side of the piece.
    pub(super) fn signs(self) -> Option<([&'static str; 2], Tone)> {
        match self {
            Self::None | Self::Faded => None,
            Self::Cursor => Some((["[", "]"], Tone::Accent)),
            Self::LastMove => Some((["(", ")"], Tone::Level)),
            Self::Line => Some((["*", "*"], Tone::Good)),
        }
    }
}

/// A part of a board of discs or stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    /// What surrounds the pieces.
    Frame,
    Cursor,
    /// Around the stones that ended the game.
    Line,
    /// The place of the best move, and of the others that are ranked.
    Best,
    Ranked,
    /// A column's letter.
    Label,
    Disc(Player),
    /// A disc outside the line that ended the game, or a stone's second shade.
    Faded(Player),
    /// The letter on a disc, and the same on one that is pointed out.
    Letter(Player),
    Highlight(Player),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Theme {
    pub(super) colors: Colors,
    pub(super) ascii: bool,
    /// Whether a character of ambiguous width may take two columns.
    pub(super) east_asian: bool,
    pub(super) pieces: Pieces,
}

impl Theme {
    pub(super) const fn new(colors: Colors, ascii: bool) -> Self {
        Self { colors, ascii, east_asian: false, pieces: Pieces::Marks }
    }

    /// The theme that the flags and the environment's `variable`s ask for.
    pub(super) fn detect(args: &ThemeArgs, variable: impl Fn(&str) -> String) -> Self {
        let term = variable("TERM");
        let is_vt =
            term.strip_prefix("vt").is_some_and(|model| model.starts_with(char::is_numeric));
        let colors = args.colors.unwrap_or_else(|| {
            let rich = ["256color", "direct", "kitty", "alacritty", "foot"];
            if !variable("NO_COLOR").is_empty() || is_vt {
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
        let mut locales = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().map(variable);
        let locale = locales.find(|name| !name.is_empty()).unwrap_or_default().to_lowercase();
        let has_unicode = cfg!(windows) || locale.replace('-', "").contains("utf8");
        // The fonts of the Linux console lack braille and quadrants.
        let ascii = args.ascii || !has_unicode || is_vt || term == "linux";
        let east_asian =
            ["ja", "ko", "zh"].contains(&locale.split(['_', '.']).next().unwrap_or_default());
        Self { east_asian, ..Self::new(colors, ascii) }
    }

    /// Whether discs can be drawn with blocks and circles.
    pub(super) fn has_round_discs(self) -> bool {
        !self.ascii && !self.east_asian
    }

    /// Whether the stones are black and white on wood. Sixteen colours have no wood.
    pub(super) fn has_wood(self) -> bool {
        self.pieces == Pieces::Stones && self.paints_board()
    }

    /// The colour of a part of the board; `None` if that is drawn without colours.
    pub(super) fn paint(self, part: Part) -> Option<Color> {
        if self.has_wood() {
            return Some(Color::Indexed(match part {
                Part::Frame => 179,
                Part::Cursor => 110,
                Part::Line => 71,
                Part::Best => 28,
                Part::Ranked => 25,
                Part::Disc(Player::X) | Part::Letter(Player::O) => 16,
                Part::Disc(Player::O) | Part::Letter(Player::X) | Part::Label => 231,
                Part::Faded(Player::X) => 238,
                Part::Faded(Player::O) => 252,
                Part::Highlight(Player::X) => 210,
                Part::Highlight(Player::O) => 160,
            }));
        }
        let (rich, basic) = match part {
            Part::Frame if self.pieces == Pieces::Stones => return None,
            Part::Disc(Player::O) if self.pieces == Pieces::Stones => (32, Color::LightBlue),
            Part::Frame => (26, Color::Blue),
            Part::Cursor => (33, Color::LightBlue),
            Part::Line | Part::Best | Part::Ranked => return None,
            Part::Disc(Player::X) => (196, Color::LightRed),
            Part::Disc(Player::O) => (220, Color::LightYellow),
            Part::Faded(Player::X) => (124, Color::Red),
            Part::Faded(Player::O) => (136, Color::Yellow),
            Part::Letter(Player::X) => (52, Color::Black),
            Part::Letter(Player::O) => (58, Color::Black),
            Part::Highlight(Player::X) | Part::Label => (231, Color::White),
            Part::Highlight(Player::O) => (16, Color::Black),
        };
        self.color(rich, basic).filter(|_| self.has_round_discs())
    }

    /// Whichever the terminal has.
    fn color(self, rich: u8, basic: Color) -> Option<Color> {
        match self.colors {
            Colors::Rich => Some(Color::Indexed(rich)),
            Colors::Basic => Some(basic),
            Colors::None => None,
        }
    }

    pub(super) fn glyphs(self) -> &'static Glyphs {
        if self.ascii { &ASCII } else { &UNICODE }
    }

    pub(super) fn bars(self) -> &'static Bars {
        match (self.ascii, self.east_asian) {
            (true, _) => &chart::ASCII,
            (false, true) => &chart::BRAILLE,
            (false, false) => &chart::BLOCKS,
        }
    }

    /// Whether cells have backgrounds of their own. If not, they need lines or dots.
    pub(super) fn paints_board(self) -> bool {
        self.colors == Colors::Rich
    }

    /// A tone on the terminal's own background.
    pub(super) fn text(self, tone: Tone) -> Style {
        let (rich, basic) = match tone {
            // Neither black nor white reads on every terminal.
            Tone::Mark(Player::X) if self.has_wood() => (67, Color::Reset),
            Tone::Mark(Player::O) if self.has_wood() => (137, Color::Reset),
            Tone::Mark(Player::X) => (167, Color::LightRed),
            Tone::Mark(Player::O) if self.pieces == Pieces::Discs => (136, Color::Yellow),
            Tone::Mark(Player::O) => (32, Color::LightBlue),
            Tone::Good => (35, Color::Green),
            Tone::Bad => (167, Color::LightRed),
            Tone::Level => return Style::new(),
            Tone::Accent => (172, Color::Magenta),
            Tone::Muted if self.colors != Colors::Rich => return Style::new().dim(),
            Tone::Muted => (244, Color::Reset),
        };
        Style { fg: self.color(rich, basic), ..Style::new() }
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

    /// A tone on the wood or, where there is none, on the terminal's own background.
    pub(super) fn on_wood(self, tone: Tone) -> Style {
        let Some(wood) = self.paint(Part::Frame).filter(|_| self.has_wood()) else {
            return self.text(tone);
        };
        Style::new().bg(wood).fg(Color::Indexed(match tone {
            Tone::Mark(Player::X) | Tone::Level => 16,
            Tone::Mark(Player::O) => 231,
            Tone::Good => 22,
            Tone::Bad => 88,
            Tone::Accent => 124,
            Tone::Muted => 238,
        }))
    }

    /// The lines of a board of stones.
    pub(super) fn grid(self) -> Style {
        let muted = self.on_wood(Tone::Muted);
        if self.has_wood() { muted.fg(Color::Indexed(137)) } else { muted }
    }

    /// One player's piece in a single character.
    pub(super) fn piece(self, player: Player) -> &'static str {
        match (player, self.has_round_discs()) {
            (Player::O, true) if !self.has_wood() => "○",
            // Copied as text, two solid stones must still differ.
            (Player::X, true) if self.has_wood() => "◉",
            (_, true) => "●",
            (Player::X, false) => "X",
            (Player::O, false) => "O",
        }
    }

    /// The background of a square.
    pub(super) fn square(self, emphasis: Emphasis, is_light: bool) -> Style {
        let index = match emphasis {
            _ if !self.paints_board() => return Style::new(),
            Emphasis::LastMove => 60,
            Emphasis::Line => 29,
            _ => 236 + u8::from(is_light),
        };
        Style::new().bg(Color::Indexed(index))
    }

    /// For [a QR code](mnk_play::pictures::qr::in_blocks), if half blocks can be drawn.
    pub(super) fn qr_code(self) -> Option<Style> {
        let (fg, bg) = (self.color(231, Color::White), self.color(16, Color::Black));
        self.has_round_discs().then_some(Style { fg, bg, ..Style::new() })
    }

    /// The title bar and dialogs.
    pub(super) fn bar(self) -> Style {
        if self.paints_board() {
            self.square(Emphasis::None, true).patch(self.ink(Tone::Level))
        } else {
            Style::new().reversed()
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn the_terminal_and_the_locale_choose_the_look() {
        let cases = [
            ("TERM=xterm-256color LANG=en_GB.UTF-8", Colors::Rich, false),
            ("TERM=xterm LANG=C LC_CTYPE=C.utf8", Colors::Basic, false),
            ("TERM=xterm LANG=C.UTF-8 LC_ALL=C", Colors::Basic, true),
            ("TERM=xterm LANG=de_DE.ISO-8859-1", Colors::Basic, true),
            ("TERM=xterm", Colors::Basic, true),
            ("TERM=linux LANG=C.UTF-8", Colors::Basic, true),
            ("TERM=vt100 LANG=C.UTF-8", Colors::None, true),
            ("TERM=vte-256color LANG=ja_JP.UTF-8", Colors::Rich, false),
        ];
        for (environment, colors, ascii) in cases {
            let theme = Theme::detect(&ThemeArgs::default(), |name| {
                let mut settings =
                    environment.split(' ').filter_map(|setting| setting.split_once('='));
                settings.find(|&(key, _)| key == name).unwrap_or_default().1.to_owned()
            });
            assert_eq!((theme.colors, theme.ascii), (colors, ascii), "{environment}");
            assert_eq!(theme.east_asian, environment.contains("ja_JP"));
        }
    }
}
