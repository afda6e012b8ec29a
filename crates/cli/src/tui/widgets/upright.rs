//! The upright board of a game with gravity: discs in a frame, with a label above each column.

use mnk_play::view::{Board, Label};
use mnk_rules::Cell;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use super::disc;
use super::spot::{Spot, label_style};
use super::sprites::Scale;
use crate::tui::command::{Command, column_key};
use crate::tui::painter::Painter;
use crate::tui::theme::{Emphasis, Part, Tone};

/// Narrower columns abbreviate their values.
pub(super) const SPELT_OUT_WIDTH: u16 = 10;

pub(super) struct Upright<'a> {
    pub(super) view: &'a Board,
    pub(super) cursor: Option<Cell>,
    pub(super) scale: &'a Scale,
    /// Where the holes on show go. The labels take the row above, and the base the row below.
    pub(super) cells: Rect,
    /// The free rows above the holes.
    pub(super) headroom: u16,
}

impl Upright<'_> {
    pub(super) fn draw(&self, painter: &mut Painter, spots: &[Spot]) {
        self.draw_frame(painter);
        for spot in spots {
            disc::draw(painter, &self.hole(painter, spot), self.paint(painter, Part::Frame));
        }
        for top in spots.iter().take_while(|spot| spot.area.y == self.cells.y) {
            self.draw_foot(painter, top);
            self.draw_head(painter, top);
        }
    }

    fn has_cursor(&self, spot: &Spot) -> bool {
        self.cursor.is_some_and(|cursor| cursor.column() == spot.cell.column())
            && self.view.position.outcome().is_none()
    }

    /// The colour of a part of the frame. The smallest discs would be lost in a painted one.
    fn paint(&self, painter: &Painter, part: Part) -> Option<Color> {
        painter.theme.paint(part).filter(|_| self.scale.height > 1)
    }

    /// The sides and the base.
    fn draw_frame(&self, painter: &mut Painter) {
        let (holes, theme) = (self.cells, painter.theme);
        let (left, right) = (holes.x - 1, holes.right());
        let Some(color) = self.paint(painter, Part::Frame) else {
            let style = theme.text(Tone::Muted);
            let [wall, corner] = if theme.has_round_discs() { ["│", "┴"] } else { ["|", "+"] };
            let right = right - u16::from(self.scale.height > 1);
            for y in holes.y..=holes.bottom() {
                let glyph = if y < holes.bottom() { wall } else { corner };
                painter.put(left, y, glyph, style);
                painter.put(right, y, glyph, style);
            }
            let floor = if theme.has_round_discs() { "─" } else { "-" };
            painter.put(holes.x, holes.bottom(), &floor.repeat((right - holes.x).into()), style);
            return;
        };
        // The gap on the right of the last column is that side.
        let frame = Rect::new(left, holes.y, right - left, holes.height + 1);
        painter.buffer.set_style(frame, Style::new().bg(color));
    }

    /// What a cell holds while discs may be falling.
    fn hole(&self, painter: &Painter, spot: &Spot) -> Spot {
        let (view, cell) = (self.view, spot.cell);
        let piece = match painter.falling.iter().find(|disc| disc.at == Some(cell)) {
            Some(passing) => view.position.get(passing.target),
            None => spot.piece.filter(|_| painter.falling.iter().all(|disc| disc.target != cell)),
        };
        let number = spot.number.filter(|_| piece == spot.piece);
        // The line is shown once its last disc has landed.
        let has_line = painter.falling.is_empty() && !view.winning_line.is_empty();
        let emphasis = match piece {
            Some(_) if has_line && spot.emphasis == Emphasis::Line => Emphasis::Line,
            Some(_) if has_line && number.is_none() => Emphasis::Faded,
            Some(_) if view.last_move == Some(cell) => Emphasis::LastMove,
            _ => Emphasis::None,
        };
        let is_next = piece.is_none() && view.position.landing(cell.column()) == Some(cell);
        Spot { piece, number, emphasis, has_cursor: is_next && self.has_cursor(spot), ..*spot }
    }

    /// The letter of the column below `top`, and the cursor's tint.
    fn draw_foot(&self, painter: &mut Painter, top: &Spot) {
        let (accent, has_cursor) = (painter.theme.text(Tone::Accent), self.has_cursor(top));
        let style = match self.paint(painter, Part::Label) {
            Some(color) => Style::new().fg(color).bold(),
            None if has_cursor => Style::reset().patch(accent).bold().reversed(),
            None => Style::reset(),
        };
        let letter = format!(" {} ", column_key(top.cell.letter()));
        painter.put(top.centre().0 - 1, self.cells.bottom(), &letter, style);
        let colors = self.paint(painter, Part::Frame).zip(self.paint(painter, Part::Cursor));
        if let Some((frame, tint)) = colors.filter(|_| has_cursor) {
            let (width, height) = (top.area.width - 1, self.cells.height + 1);
            painter.recolor(Rect { width, height, ..top.area }, frame, tint);
        }
    }

    /// The column's label and, at the cursor, the next disc or a tab in its colour.
    fn draw_head(&self, painter: &mut Painter, top: &Spot) {
        let (view, area, column) = (self.view, top.area, top.cell.column());
        let (theme, height, y) = (painter.theme, self.scale.height, area.y - 1);
        let (mover, has_cursor) = (view.position.side(), self.has_cursor(top));
        let label = view.position.landing(column).and_then(|cell| view.label(cell));
        let has_room = self.headroom > height;
        if has_cursor && has_room {
            let (area, piece, emphasis) =
                (Rect { y: y - height, ..area }, Some(mover), Emphasis::None);
            let next = Spot { area, piece, number: None, emphasis, has_cursor: false, ..*top };
            disc::draw(painter, &next, None);
        }
        let text = match label {
            Some(label @ (Label::Advice | Label::Better)) => label.text(area.width.into()),
            Some(label) if area.width >= SPELT_OUT_WIDTH => label.text("loss 21".len()),
            Some(label) => label.text(usize::from(area.width - 1).clamp(3, 4)),
            None => String::new(),
        };
        let is_spare = matches!(label, None | Some(Label::Key(_)));
        let (text, style) = match label.map(|label| label_style(label, |tone| theme.text(tone))) {
            _ if has_cursor && !has_room && is_spare => {
                let ink = theme.paint(Part::Disc(mover)).zip(theme.paint(Part::Highlight(mover)));
                let ink = ink.map(|(disc, letter)| Style::new().fg(letter).bg(disc));
                let tab = format!(" {} ", theme.glyphs().down);
                (tab, ink.unwrap_or(theme.text(Tone::Mark(mover)).reversed()).bold())
            }
            Some(style) if has_cursor && !has_room => (text, style.reversed()),
            style => (text, style.unwrap_or_default()),
        };
        let x = top.centre().0 - (text.chars().count() as u16).saturating_sub(1) / 2;
        painter.put(x, y, &text, style);
        if let Some(cursor) = self.cursor.and_then(|cursor| Cell::new(column, cursor.row())) {
            let above = self.headroom.min(height + 1);
            for (y, height) in [(area.y - above, above), (self.cells.bottom(), 1)] {
                painter.on_click(Rect { y, height, ..area }, Command::Pick(cursor));
            }
        }
    }
}
