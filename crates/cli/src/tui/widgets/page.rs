//! What surrounds every screen: the title bar above, and a message, the status and the keys below.

use mnk_play::view::View;
use mnk_play::words::phrases;
use mnk_rules::Player;
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Clear;

use crate::tui::command::Command;
use crate::tui::painter::{Painter, wrapped};
use crate::tui::state::Cursor;
use crate::tui::theme::{Pieces, Tone};

const BRAND: &str = " mnk ";
const KEY_GAP: u16 = 2;

/// The name of a key, and what it does. A click on it presses the key.
pub(in crate::tui) type Shortcut = (&'static str, &'static str);

const LAST_KEYS: [Shortcut; 2] = [("?", "keys"), ("q", "quit")];

/// A player's mark, or their piece and its colour's name.
pub(in crate::tui) fn mark(painter: &Painter, player: Player) -> Span<'static> {
    let theme = painter.theme;
    let text = match theme.pieces {
        Pieces::Marks => player.symbol().to_ascii_uppercase().to_string(),
        pieces => format!("{} {}", theme.piece(player), phrases::capitalized(pieces.name(player))),
    };
    if theme.has_wood() {
        return Span::styled(format!(" {text} "), theme.on_wood(Tone::Mark(player))).bold();
    }
    painter.span(text, Tone::Mark(player)).bold()
}

/// The name of a cell, as far as it is typed.
pub(in crate::tui) fn typed(painter: &Painter, cursor: &Cursor) -> Option<Span<'static>> {
    Some(painter.span(format!("  cell: {}_", cursor.typed()?), Tone::Accent).bold())
}

#[derive(Default)]
pub(in crate::tui) struct Page {
    pub(in crate::tui) title: String,
    /// The right end of the title bar, shown if there is room.
    pub(in crate::tui) corner: String,
    /// Takes one row, and covers the bottom of the body if it needs more.
    pub(in crate::tui) message: Text<'static>,
    pub(in crate::tui) status: Line<'static>,
    /// The most needed first: those that do not fit are left out.
    pub(in crate::tui) keys: Vec<Shortcut>,
}

impl Page {
    pub(in crate::tui) fn of(view: &View, status: Line<'static>, keys: Vec<Shortcut>) -> Self {
        let (title, corner) = (view.title.clone(), view.mode.clone());
        Self { title, corner, message: Text::default(), status, keys }
    }

    /// The part of the window that a screen may draw in.
    pub(in crate::tui) fn body(window: Rect) -> Rect {
        Rect { y: window.y + 1, height: window.height.saturating_sub(4), ..window }
    }

    pub(in crate::tui) fn draw(self, painter: &mut Painter) {
        let window = painter.window();
        self.draw_title(painter, Rect { height: 1, ..window });
        let inner = window.inner(Margin::new(1, 0));
        let row = |from_bottom| Rect { y: window.bottom() - from_bottom, height: 1, ..inner };
        self.draw_keys(painter, row(1));
        painter.render(row(2), self.status);

        let message = wrapped(self.message);
        let height = (message.line_count(inner.width) as u16).min(window.height - 3);
        let area = Rect { height, ..row(2 + height) };
        painter.render(Rect { x: window.x, width: window.width, ..area }, Clear);
        painter.render(area, message);
    }

    fn draw_title(&self, painter: &mut Painter, bar: Rect) {
        let theme = painter.theme;
        painter.buffer.set_style(bar, theme.bar());
        let mut x = bar.x;
        if BRAND.len() + 1 + self.title.len() <= bar.width.into() {
            let style = if theme.paints_board() { theme.ink(Tone::Accent) } else { Style::new() };
            x = painter.put(x, bar.y, BRAND, style.bold()).right();
        }
        x = painter.put(x + 1, bar.y, &self.title, Style::new()).right();
        let corner = bar.right().saturating_sub(self.corner.len() as u16 + 1);
        if corner > x + 1 {
            painter.put(corner, bar.y, &self.corner, Style::new());
        }
    }

    fn draw_keys(&self, painter: &mut Painter, row: Rect) {
        let width = |(key, action): &Shortcut| (key.len() + 1 + action.len()) as u16 + KEY_GAP;
        let mut room = (row.width + KEY_GAP).saturating_sub(LAST_KEYS.iter().map(width).sum());
        let fits = |key: &&Shortcut| room.checked_sub(width(key)).map(|rest| room = rest).is_some();
        let mut x = row.x;
        for entry @ (key, action) in self.keys.iter().filter(fits).chain(&LAST_KEYS) {
            let end = painter.put(x, row.y, key, painter.theme.text(Tone::Accent).bold()).right();
            painter.put(end + 1, row.y, action, Style::new());
            let area = Rect { x, width: width(entry) - KEY_GAP, ..row };
            painter.on_click(area, Command::of_shortcut(key, action));
            x += width(entry);
        }
    }
}
