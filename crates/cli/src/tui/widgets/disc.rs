//! Round pieces at any scale, and the holes of the upright board.

use mnk_rules::Player;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use super::blocks;
use crate::tui::painter::Painter;
use crate::tui::theme::{Part, Tone};

/// The thickness of a ring, in columns.
const RING: f32 = 1.0;

/// The discs in ASCII, x and then o, for cells of two rows and of more.
const SMALL_ASCII: [&[&str]; 2] = [&[".#.", "#X#"], &[".-.", "(O)"]];
const LARGE_ASCII: [&[&str]; 2] = [&[".###.", "##X##", "'###'"], &[".---.", "( O )", "'---'"]];

/// How a cell stands out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Emphasis {
    None,
    /// The cursor is here or, under gravity, the next disc would land here.
    Cursor,
    LastMove,
    Line,
    /// Other discs made a line.
    Faded,
}

pub(super) struct Hole {
    pub(super) disc: Option<Player>,
    /// The disc's move number, which takes the place of its letter.
    pub(super) number: Option<usize>,
    pub(super) emphasis: Emphasis,
    /// The colour around the hole. There is none for a disc above the board.
    pub(super) frame: Option<Color>,
}

/// The column of a cell on which its disc is centred. The gap between discs is on the right.
pub(super) fn middle(area: Rect) -> u16 {
    area.x + (area.width - 1) / 2
}

impl Hole {
    pub(super) fn draw(&self, painter: &mut Painter<'_>, area: Rect) {
        let theme = painter.theme;
        let part = if self.emphasis == Emphasis::Faded { Part::Faded } else { Part::Disc };
        let paint = self.disc.and_then(|player| theme.paint(part(player)));
        let ink = theme.on_wood(self.disc.map_or(Tone::Muted, Tone::Mark));
        if area.height == 1 {
            return self.draw_smallest(painter, area, ink);
        }
        let centre = match self.disc {
            Some(player) if !theme.has_round_discs() => draw_ascii(painter, area, player, ink),
            _ => {
                if self.frame.is_some() || self.disc.is_some() {
                    // Without colour, x is solid and o is a ring.
                    let is_ring = paint.is_none() && self.disc == Some(Player::O);
                    Circle { paint, around: self.frame, is_ring }.draw(painter, area);
                }
                area.y + area.height / 2
            }
        };
        let (text, style) = match (self.disc, paint) {
            (None, _) if self.emphasis == Emphasis::Cursor => {
                (theme.glyphs().down.to_owned(), theme.text(Tone::Accent).bold())
            }
            (None, _) if self.frame.is_some() => return,
            (None, _) => (theme.glyphs().dot.to_owned(), ink),
            (Some(player), Some(disc)) => {
                let is_plain = self.signs().is_none() && self.number.is_none();
                let part = if is_plain { Part::Letter } else { Part::Highlight };
                let letter = theme.paint(part(player)).unwrap_or_default();
                (self.lettering(player), Style::new().fg(letter).bg(disc).bold())
            }
            (Some(Player::X), None) if theme.has_round_discs() => {
                (self.lettering(Player::X), ink.bold().reversed())
            }
            (Some(player), None) => (self.lettering(player), ink.bold()),
        };
        let x = middle(area) - text.chars().count() as u16 / 2;
        painter.put(x, centre, &text, Style::reset().patch(style));
    }

    fn signs(&self) -> Option<[&'static str; 2]> {
        match self.emphasis {
            Emphasis::None | Emphasis::Faded => None,
            Emphasis::Cursor => Some(["[", "]"]),
            Emphasis::LastMove => Some(["(", ")"]),
            Emphasis::Line => Some(["*", "*"]),
        }
    }

    fn lettering(&self, player: Player) -> String {
        let [left, right] = self.signs().unwrap_or_default();
        match self.number {
            Some(number @ 10..) => number.to_string(),
            Some(number) => format!("{left}{number}{right}"),
            None => format!("{left}{}{right}", player.symbol().to_ascii_uppercase()),
        }
    }

    fn draw_smallest(&self, painter: &mut Painter<'_>, area: Rect, ink: Style) {
        let theme = painter.theme;
        if let Some((player, number)) = self.disc.zip(self.number) {
            let style = if player == Player::X { ink.reversed() } else { ink };
            painter.put(area.x, area.y, &format!("{:>2}", number % 100), style.bold());
            return;
        }
        let glyph = self.disc.map_or(theme.glyphs().dot, |player| theme.piece(player));
        let [left, right] = self.signs().unwrap_or([" ", " "]);
        let sign = theme.text(if self.disc.is_some() { Tone::Level } else { Tone::Accent }).bold();
        for (x, (glyph, style)) in (area.x..).zip([(left, sign), (glyph, ink), (right, sign)]) {
            painter.put(x, area.y, glyph, style);
        }
    }
}

/// A disc or a ring that fills a cell of two rows or more, but for a gap.
pub(super) struct Circle {
    /// Its colour and the colour around it, where those are not the terminal's own.
    pub(super) paint: Option<Color>,
    pub(super) around: Option<Color>,
    pub(super) is_ring: bool,
}

impl Circle {
    /// Leaves the characters that lie outside it as they are.
    pub(super) fn draw(&self, painter: &mut Painter<'_>, area: Rect) {
        // A row is as tall as two columns are wide, and lengths are in columns.
        let radius = f32::from(area.height) - 0.5;
        let stretch = f32::from(area.width - 1) / (2.0 * radius);
        // A disc of two rows sits low, so that its letter fits inside it.
        let centre = f32::from(area.height).max(2.5);
        for spot in area.positions() {
            let distance = |across: f32, down: f32| {
                let across = (f32::from(spot.x) - f32::from(middle(area)) + across - 0.5) / stretch;
                let down = 2.0 * (f32::from(spot.y - area.y) + down) - centre;
                (across * across + down * down).sqrt()
            };
            let mut block = blocks::closest(|across, down| distance(across, down) < radius);
            match (block.glyph, block.is_negative) {
                (" ", false) => continue,
                // A character can show one edge of a ring, and the outer one matters more.
                (" ", true) if self.is_ring => {
                    block = blocks::closest(|across, down| distance(across, down) > radius - RING);
                }
                _ => {}
            }
            // The terminal's own background can only be a background, or its reverse.
            let paint = self.paint.unwrap_or_default();
            let (ink, paper, is_reversed) = match self.around {
                Some(around) => (around, paint, !block.is_negative),
                None => (paint, Color::Reset, block.is_negative),
            };
            let style = Style::reset().fg(ink).bg(paper);
            let style = if is_reversed { style.reversed() } else { style };
            painter.put(spot.x, spot.y, block.glyph, style);
        }
    }
}

/// Returns the row of the disc's letter.
fn draw_ascii(painter: &mut Painter<'_>, area: Rect, player: Player, ink: Style) -> u16 {
    let sprites = if area.height == 2 { SMALL_ASCII } else { LARGE_ASCII };
    let (sprite, centre) = (sprites[usize::from(player == Player::O)], area.y + area.height / 2);
    for (y, row) in (centre - 1..).zip(sprite) {
        painter.put(middle(area) - row.len() as u16 / 2, y, row, ink);
    }
    centre
}
