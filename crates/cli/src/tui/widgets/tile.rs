//! One square of a board of marks, at any scale.

use mnk_rules::{Player, Rules};
use ratatui::layout::Rect;

use super::spot::{Spot, label_style};
use super::sprites::{self, Scale};
use crate::tui::painter::Painter;
use crate::tui::theme::{Emphasis, Tone};

pub(super) fn draw(painter: &mut Painter, rules: Rules, spot: &Spot, scale: &Scale) {
    let (theme, area) = (painter.theme, spot.area);
    painter.buffer.set_style(area, theme.square(spot.emphasis, spot.is_odd()));
    let is_ruled = !theme.paints_board() && scale.height > 2;
    if is_ruled {
        draw_rulings(painter, rules, spot);
    }
    if let Some(player) = spot.piece {
        draw_mark(painter, area, scale, player);
    } else if let Some(label) = spot.label {
        let margins = if area.width > 3 { 2 } else { 0 };
        let text = label.text(usize::from(area.width - margins));
        let x = area.x + (area.width - text.len() as u16) / 2;
        painter.put(x, middle(area), &text, label_style(label, |tone| theme.ink(tone)));
    } else if !is_ruled && !theme.paints_board() {
        let style = theme.ink(Tone::Muted);
        painter.put(area.x + area.width / 2, middle(area), theme.glyphs().dot, style);
    }
    flank(painter, area, spot.emphasis);
    if spot.has_cursor {
        draw_cursor(painter, spot);
    }
    if let Some((player, number)) = spot.piece.zip(spot.number) {
        // A small mark keeps its letter, and a large one has a free corner.
        let text = match area.height {
            1 => format!("{}{number}", player.symbol().to_ascii_uppercase()),
            _ => number.to_string(),
        };
        painter.put(area.x, area.y, &text, theme.ink(Tone::Level).bold().not_reversed());
    }
}

fn middle(area: Rect) -> u16 {
    area.y + (area.height - 1) / 2
}

/// The lines between a square and those to its right and below.
fn draw_rulings(painter: &mut Painter, rules: Rules, &Spot { cell, area, .. }: &Spot) {
    let [bottom, right, both] = painter.theme.glyphs().rulings;
    for point in area.positions() {
        let on_right = cell.column() + 1 < rules.width() && point.x == area.right() - 1;
        let glyph = match (on_right, cell.row() > 0 && point.y == area.bottom() - 1) {
            (true, true) => both,
            (true, false) => right,
            (false, true) => bottom,
            (false, false) => continue,
        };
        painter.put(point.x, point.y, glyph, painter.theme.ink(Tone::Muted));
    }
}

fn draw_cursor(painter: &mut Painter, &Spot { area, piece, label, .. }: &Spot) {
    let style = painter.theme.ink(Tone::Accent).not_dim().not_italic();
    let (left, right, top, bottom) = (area.x, area.right() - 1, area.y, area.bottom() - 1);
    if area.height > 1 {
        let points = [(left, top), (right, top), (left, bottom), (right, bottom)];
        for ((x, y), corner) in points.into_iter().zip(painter.theme.glyphs().corners) {
            painter.put(x, y, corner, style);
        }
    } else if piece.is_none() && label.is_some_and(|label| label.text(3).len() > 1) {
        // Brackets would hide the label.
        painter.buffer.set_style(area, style.reversed());
    } else {
        flank(painter, area, Emphasis::Cursor);
    }
}

/// Puts a sign on each side of the square's middle row.
fn flank(painter: &mut Painter, area: Rect, emphasis: Emphasis) {
    let Some((mut signs, tone)) = emphasis.signs() else { return };
    if emphasis == Emphasis::LastMove && area.height > 1 {
        signs = [painter.theme.glyphs().right, painter.theme.glyphs().left];
    }
    let style = painter.theme.ink(tone).bold().not_dim().not_reversed();
    painter.put(area.x, middle(area), signs[0], style);
    painter.put(area.right() - 1, middle(area), signs[1], style);
}

fn draw_mark(painter: &mut Painter, area: Rect, scale: &Scale, player: Player) {
    let theme = painter.theme;
    let ink = theme.ink(Tone::Mark(player)).not_dim();
    let sprite = if player == Player::X { scale.x } else { scale.o };
    let letter = player.symbol().to_ascii_uppercase();
    // Letters cannot draw the smaller shapes.
    if sprite.is_empty() || (theme.ascii && scale.height < 6) {
        painter.put(area.x + (area.width - 1) / 2, middle(area), &letter.to_string(), ink.bold());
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
