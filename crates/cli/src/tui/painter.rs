//! Drawing into one frame, and dividing its area.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};
use ratatui::text::{Span, Text};
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::animation::FallingDisc;
use super::command::Command;
use super::theme::{Theme, Tone};
use super::worker::Activity;

/// The first column and row of the board on show, from the top left.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Scroll {
    pub(super) column: usize,
    pub(super) row: usize,
}

/// One frame being drawn. Whatever falls outside the window is clipped.
pub(super) struct Painter<'a> {
    pub(super) buffer: &'a mut Buffer,
    pub(super) theme: Theme,
    pub(super) activity: Activity,
    pub(super) falling: &'a [FallingDisc],
    pub(super) scroll: &'a mut Scroll,
    pub(super) targets: &'a mut Vec<(Rect, Command)>,
}

impl Painter<'_> {
    pub(super) fn window(&self) -> Rect {
        self.buffer.area
    }

    pub(super) fn span(&self, text: impl Into<String>, tone: Tone) -> Span<'static> {
        Span::styled(text.into(), self.theme.text(tone))
    }

    /// Writes one run of text, and returns the area that it covers.
    pub(super) fn put(&mut self, x: u16, y: u16, text: &str, style: Style) -> Rect {
        if !self.window().contains(Position::new(x, y)) {
            return Rect::new(x, y, 0, 0);
        }
        let (end, _) = self.buffer.set_stringn(x, y, text, usize::MAX, style);
        Rect::new(x, y, end - x, 1)
    }

    pub(super) fn render(&mut self, area: Rect, widget: impl Widget) {
        widget.render(area.intersection(self.window()), self.buffer);
    }

    /// Wraps `text` into the top of `area`, and takes the rows that it used off `area`.
    pub(super) fn flow<'t>(&mut self, area: &mut Rect, text: impl Into<Text<'t>>) -> Rect {
        let paragraph = wrapped(text);
        let height = area.height.min(paragraph.line_count(area.width) as u16);
        let used = take_rows(area, height);
        self.render(used, paragraph);
        used
    }

    /// Replaces one colour by another, in glyphs and behind them.
    pub(super) fn recolor(&mut self, area: Rect, old: Color, new: Color) {
        for spot in area.intersection(self.window()).positions() {
            let character = &mut self.buffer[spot];
            for color in [&mut character.fg, &mut character.bg] {
                *color = if *color == old { new } else { *color };
            }
        }
    }

    pub(super) fn on_click(&mut self, area: Rect, command: Command) {
        self.targets.push((area, command));
    }
}

pub(super) fn wrapped<'t>(text: impl Into<Text<'t>>) -> Paragraph<'t> {
    Paragraph::new(text).wrap(Wrap { trim: false })
}

/// Splits up to `rows` rows off the top of `area`.
pub(super) fn take_rows(area: &mut Rect, rows: u16) -> Rect {
    let taken = Rect { height: rows.min(area.height), ..*area };
    *area = Rect { y: taken.bottom(), height: area.height - taken.height, ..*area };
    taken
}

/// An area of at most `width` by `height` in the middle of `area`.
pub(super) fn centred(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}
