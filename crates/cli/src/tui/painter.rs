//! Drawing a frame, dividing its area, and remembering what a click on each spot means.

use crossterm::event::{Event, MouseButton, MouseEventKind};
use mnk_grid::Pos;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};
use ratatui::text::{Span, Text};
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::animation::FallingDisc;
use super::command::{Arrow, Command, Keymap};
use super::theme::{Theme, Tone};
use super::worker::Activity;

/// Whatever falls outside the window is clipped.
pub(super) struct Painter {
    /// The frame being drawn.
    pub(super) buffer: Buffer,
    pub(super) theme: Theme,
    pub(super) activity: Activity,
    pub(super) falling: Vec<FallingDisc>,
    /// The board's top left cell on show.
    pub(super) scroll: Pos,
    /// Recorded while drawing, so a click cannot disagree with the picture. Later ones lie on top.
    targets: Vec<(Rect, Command)>,
}

impl Painter {
    pub(super) fn new(theme: Theme) -> Self {
        let (buffer, activity, falling, scroll, targets) = Default::default();
        Self { buffer, theme, activity, falling, scroll, targets }
    }

    /// The frame that `draw` makes.
    pub(super) fn frame(&mut self, window: Rect, draw: impl FnOnce(&mut Self)) -> Buffer {
        (self.buffer, self.targets) = (Buffer::empty(window), Vec::new());
        draw(self);
        std::mem::take(&mut self.buffer)
    }

    pub(super) fn interpret(&self, input: &Event, keymap: Keymap) -> Option<Command> {
        let mouse = match input {
            Event::Key(key) => return Command::from_key(*key, keymap),
            Event::Mouse(mouse) => mouse,
            _ => return None,
        };
        let spot = Position::new(mouse.column, mouse.row);
        let target = self.targets.iter().rfind(|(area, _)| area.contains(spot));
        match (mouse.kind, target.map(|&(_, command)| command)) {
            (MouseEventKind::Down(MouseButton::Left), command) => command,
            (MouseEventKind::Moved, Some(Command::Pick(cell))) => Some(Command::Point(cell)),
            (MouseEventKind::ScrollUp, _) => Some(Command::Go(Arrow::Up)),
            (MouseEventKind::ScrollDown, _) => Some(Command::Go(Arrow::Down)),
            (MouseEventKind::ScrollLeft, _) => Some(Command::Go(Arrow::Left)),
            (MouseEventKind::ScrollRight, _) => Some(Command::Go(Arrow::Right)),
            _ => None,
        }
    }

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
        widget.render(area.intersection(self.window()), &mut self.buffer);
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
