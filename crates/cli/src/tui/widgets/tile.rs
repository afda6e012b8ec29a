//! One square of a board of marks, at any scale.

use mnk_play::view::Label;
use mnk_rules::Player;
use ratatui::layout::Rect;

use super::label;
use super::sprites::{self, Scale};
use crate::tui::painter::Painter;
use crate::tui::theme::{Background, Tone};

pub(super) struct Tile {
    pub(super) mark: Option<Player>,
    /// The mark's move number, if that is shown.
    pub(super) number: Option<usize>,
    pub(super) label: Option<Label>,
    pub(super) background: Background,
    pub(super) has_cursor: bool,
    /// Whether a cell lies to the right, and below.
    pub(super) neighbours: (bool, bool),
}

impl Tile {
    pub(super) fn draw(&self, painter: &mut Painter<'_>, area: Rect, scale: &Scale) {
        let (theme, glyphs) = (painter.theme, painter.theme.glyphs());
        painter.buffer.set_style(area, theme.background(self.background));
        let is_ruled = !theme.paints_board() && scale.height > 2;
        if is_ruled {
            self.draw_rulings(painter, area);
        }
        let middle = area.y + (area.height - 1) / 2;
        if let Some(player) = self.mark {
            draw_mark(painter, area, scale, player);
        } else if let Some(label) = self.label {
            let margins = if area.width > 3 { 2 } else { 0 };
            let text = label.text(usize::from(area.width - margins));
            painter.put(
                area.x + (area.width - text.len() as u16) / 2,
                middle,
                &text,
                label::style(label, |tone| theme.ink(tone)),
            );
        } else if !is_ruled && !theme.paints_board() {
            painter.put(area.x + area.width / 2, middle, glyphs.dot, theme.ink(Tone::Muted));
        }
        match self.background {
            Background::LastMove if area.height == 1 => {
                flank(painter, area, ["(", ")"], Tone::Level)
            }
            Background::LastMove => flank(painter, area, [glyphs.right, glyphs.left], Tone::Level),
            Background::Line => flank(painter, area, ["*", "*"], Tone::Good),
            Background::Dark | Background::Light => {}
        }
        if self.has_cursor {
            self.draw_cursor(painter, area);
        }
        if let Some((player, number)) = self.mark.zip(self.number) {
            // A small mark keeps its letter, and a large one has a free corner.
            let text = match area.height {
                1 => format!("{}{number}", player.symbol().to_ascii_uppercase()),
                _ => number.to_string(),
            };
            painter.put(area.x, area.y, &text, theme.ink(Tone::Level).bold().not_reversed());
        }
    }

    fn draw_rulings(&self, painter: &mut Painter<'_>, area: Rect) {
        let [bottom, right, both] = painter.theme.glyphs().rulings;
        let style = painter.theme.ink(Tone::Muted);
        for spot in area.positions() {
            let on_right = self.neighbours.0 && spot.x == area.right() - 1;
            let on_bottom = self.neighbours.1 && spot.y == area.bottom() - 1;
            match (on_right, on_bottom) {
                (true, true) => painter.put(spot.x, spot.y, both, style),
                (true, false) => painter.put(spot.x, spot.y, right, style),
                (false, true) => painter.put(spot.x, spot.y, bottom, style),
                (false, false) => continue,
            };
        }
    }

    fn draw_cursor(&self, painter: &mut Painter<'_>, area: Rect) {
        let style = painter.theme.ink(Tone::Accent).not_dim().not_italic();
        let (left, right, top, bottom) = (area.x, area.right() - 1, area.y, area.bottom() - 1);
        if area.height > 1 {
            let spots = [(left, top), (right, top), (left, bottom), (right, bottom)];
            for ((x, y), corner) in spots.into_iter().zip(painter.theme.glyphs().corners) {
                painter.put(x, y, corner, style);
            }
        } else if self.mark.is_none() && self.label.is_some_and(|label| label.text(3).len() > 1) {
            // Brackets would hide the label.
            painter.buffer.set_style(area, style.reversed());
        } else {
            flank(painter, area, ["[", "]"], Tone::Accent);
        }
    }
}

/// Puts a sign on each side of the cell's middle row.
fn flank(painter: &mut Painter<'_>, area: Rect, [left, right]: [&str; 2], tone: Tone) {
    let style = painter.theme.ink(tone).bold().not_dim().not_reversed();
    let y = area.y + (area.height - 1) / 2;
    painter.put(area.x, y, left, style);
    painter.put(area.right() - 1, y, right, style);
}

fn draw_mark(painter: &mut Painter<'_>, area: Rect, scale: &Scale, player: Player) {
    let theme = painter.theme;
    let ink = theme.ink(Tone::Mark(player)).not_dim();
    let sprite = scale.sprite(player);
    let letter = player.symbol().to_ascii_uppercase();
    let middle = area.y + (area.height - 1) / 2;
    // Letters cannot draw the smaller shapes.
    if sprite.is_empty() || (theme.ascii && scale.height < 6) {
        painter.put(area.x + (area.width - 1) / 2, middle, &letter.to_string(), ink.bold());
        return;
    }
    let top = area.y + (area.height - sprite.len() as u16) / 2;
    for (y, row) in (top..).zip(sprite) {
        let left = area.x + (area.width - row.chars().count() as u16) / 2;
        for (x, code) in (left..).zip(row.chars()).filter(|&(_, code)| code != ' ') {
            let (glyph, style) = sprites::pixel(code, player, theme.ascii);
            let glyph = sprites::overprint(painter.buffer[(x, y)].symbol(), glyph);
            painter.put(x, y, glyph.encode_utf8(&mut [0; 4]), ink.patch(style));
        }
    }
}
