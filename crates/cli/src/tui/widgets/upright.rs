//! The upright board of a game with gravity: discs in a frame, with a label above each column.

use std::ops::Range;

use mnk_play::view::Label;
use mnk_rules::{Cell, Player};
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use super::Board;
use super::disc::{Emphasis, Hole, middle};
use super::label;
use super::sprites::Scale;
use crate::tui::command::{Command, column_key};
use crate::tui::painter::Painter;
use crate::tui::theme::{Part, Tone};

/// Narrower columns abbreviate their values.
pub(super) const SPELT_OUT_WIDTH: u16 = 10;

pub(super) struct Upright<'a> {
    pub(super) board: &'a Board<'a>,
    pub(super) scale: &'a Scale,
    /// Where the holes on show go. The labels take the row above, and the base the row below.
    pub(super) holes: Rect,
    /// The free rows above the holes.
    pub(super) headroom: u16,
    /// The rows on show, from the top.
    pub(super) rows: Range<usize>,
}

impl Upright<'_> {
    pub(super) fn draw(&self, painter: &mut Painter<'_>, columns: Range<usize>) {
        let Self { scale, holes, .. } = *self;
        self.draw_frame(painter);
        for (x, column) in (holes.x..).step_by(scale.width.into()).zip(columns) {
            self.draw_column(painter, Rect { x, width: scale.width, ..holes }, column);
        }
    }

    /// The colour of a part of the frame. The smallest discs would be lost in a painted one.
    fn paint(&self, painter: &Painter<'_>, part: Part) -> Option<Color> {
        painter.theme.paint(part).filter(|_| self.scale.height > 1)
    }

    /// The sides and the base.
    fn draw_frame(&self, painter: &mut Painter<'_>) {
        let (holes, theme) = (self.holes, painter.theme);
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

    fn draw_column(&self, painter: &mut Painter<'_>, area: Rect, column: usize) {
        let (position, theme, height) =
            (&self.board.view.position, painter.theme, self.scale.height);
        let has_cursor = self.board.cursor.is_some_and(|cursor| cursor.column() == column)
            && position.outcome().is_none();
        // The line is shown once its last disc has landed.
        let line = if painter.falling.is_empty() { &self.board.view.winning_line[..] } else { &[] };
        let cells = self
            .rows
            .clone()
            .filter_map(|row| Cell::new(column, position.rules().height() - 1 - row));
        for (y, cell) in (area.y..).step_by(height.into()).zip(cells) {
            let disc = self.disc_at(painter, cell);
            let number = self.board.number(cell).filter(|_| disc == position.get(cell));
            let emphasis = match disc {
                Some(_) if line.contains(&cell) => Emphasis::Line,
                Some(_) if !line.is_empty() && number.is_none() => Emphasis::Faded,
                Some(_) if self.board.view.last_move == Some(cell) => Emphasis::LastMove,
                None if has_cursor && position.landing(column) == Some(cell) => Emphasis::Cursor,
                _ => Emphasis::None,
            };
            let spot = Rect { y, height, ..area };
            let frame = self.paint(painter, Part::Frame);
            Hole { disc, number, emphasis, frame }.draw(painter, spot);
            if self.board.cursor.is_some() {
                painter.on_click(spot, Command::Pick(cell));
            }
        }
        let letter = column_key(char::from(b'a' + column as u8));
        let style = match self.paint(painter, Part::Label) {
            Some(color) => Style::new().fg(color).bold(),
            None if has_cursor => Style::reset().patch(theme.text(Tone::Accent)).bold().reversed(),
            None => Style::reset(),
        };
        painter.put(middle(area) - 1, area.bottom(), &format!(" {letter} "), style);
        if has_cursor {
            self.highlight(
                painter,
                Rect { width: area.width - 1, height: area.height + 1, ..area },
            );
        }
        self.draw_head(painter, area, column, has_cursor);
    }

    fn highlight(&self, painter: &mut Painter<'_>, area: Rect) {
        let colors = [Part::Frame, Part::Cursor].map(|part| self.paint(painter, part));
        if let [Some(frame), Some(tint)] = colors {
            painter.recolor(area, frame, tint);
        }
    }

    fn disc_at(&self, painter: &Painter<'_>, cell: Cell) -> Option<Player> {
        match painter.falling.iter().find(|disc| disc.at == Some(cell)) {
            Some(passing) => self.board.view.position.get(passing.target),
            None if painter.falling.iter().any(|disc| disc.target == cell) => None,
            None => self.board.view.position.get(cell),
        }
    }

    /// The column's label and, at the cursor, the next disc or a tab in its colour.
    fn draw_head(&self, painter: &mut Painter<'_>, area: Rect, column: usize, has_cursor: bool) {
        let (theme, height, y) = (painter.theme, self.scale.height, area.y - 1);
        let mover = self.board.view.position.side();
        let label =
            self.board.view.position.landing(column).and_then(|cell| self.board.view.label(cell));
        let has_room = self.headroom > height;
        if has_cursor && has_room {
            let hole =
                Hole { disc: Some(mover), number: None, emphasis: Emphasis::None, frame: None };
            hole.draw(painter, Rect { y: y - height, height, ..area });
        }
        let text = match label {
            Some(label @ (Label::Advice | Label::Better)) => label.text(area.width.into()),
            Some(label) if area.width >= SPELT_OUT_WIDTH => label.text("loss 21".len()),
            Some(label) => label.text(usize::from(area.width - 1).clamp(3, 4)),
            None => String::new(),
        };
        let is_spare = matches!(label, None | Some(Label::Key(_)));
        let (text, style) = match label.map(|label| label::style(label, |tone| theme.text(tone))) {
            _ if has_cursor && !has_room && is_spare => {
                let ink = theme.paint(Part::Disc(mover)).zip(theme.paint(Part::Highlight(mover)));
                let ink = ink.map(|(disc, letter)| Style::new().fg(letter).bg(disc));
                let tab = format!(" {} ", theme.glyphs().down);
                (tab, ink.unwrap_or(theme.text(Tone::Mark(mover)).reversed()).bold())
            }
            Some(style) if has_cursor && !has_room => (text, style.reversed()),
            style => (text, style.unwrap_or_default()),
        };
        let x = middle(area) - (text.chars().count() as u16).saturating_sub(1) / 2;
        painter.put(x, y, &text, style);
        if let Some(cursor) = self.board.cursor.and_then(|cursor| Cell::new(column, cursor.row())) {
            let above = self.headroom.min(height + 1);
            painter
                .on_click(Rect { y: area.y - above, height: above, ..area }, Command::Pick(cursor));
            painter.on_click(Rect { y: area.bottom(), height: 1, ..area }, Command::Pick(cursor));
        }
    }
}
