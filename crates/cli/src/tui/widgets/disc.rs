//! Round pieces at any scale, and the holes of the upright board.

use mnk_rules::Player;
use ratatui::style::{Color, Style};

use super::blocks;
use super::spot::Spot;
use crate::tui::painter::Painter;
use crate::tui::theme::{Emphasis, Part, Tone};

/// The thickness of a ring, in columns.
const RING: f32 = 1.0;

/// The discs in ASCII, x and then o, for cells of two rows and of more.
const SMALL_ASCII: [&[&str]; 2] = [&[".#.", "#X#"], &[".-.", "(O)"]];
const LARGE_ASCII: [&[&str]; 2] = [&[".###.", "##X##", "'###'"], &[".---.", "( O )", "'---'"]];

/// Draws a disc or an empty hole, in a `frame` of some colour or in none.
pub(super) fn draw(painter: &mut Painter, spot: &Spot, frame: Option<Color>) {
    let (theme, (x, y)) = (painter.theme, spot.centre());
    let part = if spot.emphasis == Emphasis::Faded { Part::Faded } else { Part::Disc };
    let paint = spot.piece.and_then(|player| theme.paint(part(player)));
    let ink = theme.on_wood(spot.piece.map_or(Tone::Muted, Tone::Mark));
    match spot.piece {
        _ if spot.area.height == 1 => return draw_smallest(painter, spot, ink),
        Some(player) if !theme.has_round_discs() => {
            let sprites = if spot.area.height == 2 { SMALL_ASCII } else { LARGE_ASCII };
            for (y, row) in (y - 1..).zip(sprites[usize::from(player == Player::O)]) {
                painter.put(x - row.len() as u16 / 2, y, row, ink);
            }
        }
        None if frame.is_none() => {}
        _ => draw_circle(painter, spot, paint, frame),
    }
    let (text, style) = match (spot.piece, paint) {
        (None, _) if spot.has_cursor => {
            (theme.glyphs().down.to_owned(), theme.text(Tone::Accent).bold())
        }
        (None, _) if frame.is_some() => return,
        (None, _) => (theme.glyphs().dot.to_owned(), ink),
        (Some(player), Some(disc)) => {
            let is_plain = spot.foremost().signs().is_none() && spot.number.is_none();
            let part = if is_plain { Part::Letter } else { Part::Highlight };
            let letter = theme.paint(part(player)).unwrap_or_default();
            (lettering(spot, player), Style::new().fg(letter).bg(disc).bold())
        }
        (Some(Player::X), None) if theme.has_round_discs() => {
            (lettering(spot, Player::X), ink.bold().reversed())
        }
        (Some(player), None) => (lettering(spot, player), ink.bold()),
    };
    painter.put(x - text.chars().count() as u16 / 2, y, &text, Style::reset().patch(style));
}

/// A move's number takes the place of the disc's letter.
fn lettering(spot: &Spot, player: Player) -> String {
    let [left, right] = spot.foremost().signs().map_or(["", ""], |(signs, _)| signs);
    match spot.number {
        Some(number @ 10..) => number.to_string(),
        Some(number) => format!("{left}{number}{right}"),
        None => format!("{left}{}{right}", player.symbol().to_ascii_uppercase()),
    }
}

fn draw_smallest(painter: &mut Painter, spot: &Spot, ink: Style) {
    let (theme, area) = (painter.theme, spot.area);
    if let Some((player, number)) = spot.piece.zip(spot.number) {
        let style = if player == Player::X { ink.reversed() } else { ink };
        painter.put(area.x, area.y, &format!("{:>2}", number % 100), style.bold());
        return;
    }
    let glyph = spot.piece.map_or(theme.glyphs().dot, |player| theme.piece(player));
    let [left, right] = spot.foremost().signs().map_or([" ", " "], |(signs, _)| signs);
    let sign = theme.text(if spot.piece.is_some() { Tone::Level } else { Tone::Accent }).bold();
    for (x, (glyph, style)) in (area.x..).zip([(left, sign), (glyph, ink), (right, sign)]) {
        painter.put(x, area.y, glyph, style);
    }
}

/// Fills a cell of two rows or more, but for a gap, and leaves the characters outside as they are.
/// `paint` and the colour `around` it are `None` where they are the terminal's own.
pub(super) fn draw_circle(
    painter: &mut Painter,
    spot: &Spot,
    paint: Option<Color>,
    around: Option<Color>,
) {
    let (area, middle) = (spot.area, f32::from(spot.centre().0));
    // Without colour, x is solid and o is a ring.
    let is_ring = paint.is_none() && spot.piece == Some(Player::O);
    // A row is as tall as two columns are wide, and lengths are in columns.
    let radius = f32::from(area.height) - 0.5;
    let stretch = f32::from(area.width - 1) / (2.0 * radius);
    // A disc of two rows sits low, so that its letter fits inside it.
    let centre = f32::from(area.height).max(2.5);
    for point in area.positions() {
        let distance = |across: f32, down: f32| {
            let across = (f32::from(point.x) - middle + across - 0.5) / stretch;
            let down = 2.0 * (f32::from(point.y - area.y) + down) - centre;
            (across * across + down * down).sqrt()
        };
        let mut block = blocks::closest(|across, down| distance(across, down) < radius);
        match (block.glyph, block.is_negative) {
            (" ", false) => continue,
            // A character can show one edge of a ring, and the outer one matters more.
            (" ", true) if is_ring => {
                block = blocks::closest(|across, down| distance(across, down) > radius - RING);
            }
            _ => {}
        }
        // The terminal's own background can only be a background, or its reverse.
        let paint = paint.unwrap_or_default();
        let (ink, paper, is_reversed) = match around {
            Some(around) => (around, paint, !block.is_negative),
            None => (paint, Color::Reset, block.is_negative),
        };
        let style = Style::reset().fg(ink).bg(paper);
        let style = if is_reversed { style.reversed() } else { style };
        painter.put(point.x, point.y, block.glyph, style);
    }
}
