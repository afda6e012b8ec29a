//! The link of a match, over the whole window. The mouse is left to the terminal meanwhile, so that it can be copied.

use mnk_play::pictures::qr;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};
use ratatui::widgets::Clear;

use crate::tui::painter::{Painter, take_rows, wrapped};
use crate::tui::state::App;
use crate::tui::theme::Tone;

/// Beside the QR code, the advice needs this many columns.
const MIN_TEXT_WIDTH: u16 = 24;

pub(super) fn draw(app: &App, painter: &mut Painter) {
    let Some((friend, link)) = app.host.friend().zip(app.host.link_to_share()) else { return };
    let (mut area, bar) = (painter.window(), painter.theme.bar());
    painter.render(area, Clear);
    let (title, advice) = match link.invite {
        Some(_) => ("Send your friend this link", friend.advice()),
        None => ("The link for spectators", "Whoever has it can watch, and cannot move.".into()),
    };
    let top = take_rows(&mut area, 1);
    painter.buffer.set_style(top, bar);
    painter.put(top.x + 1, top.y, title, bar.bold());
    let mut area = area.inner(Margin::new(1, 0));
    take_rows(&mut area, 1);
    let address = painter.span(link.to_string(), Tone::Accent).bold();
    painter.flow(&mut area, address);
    take_rows(&mut area, 1);

    let code = Text::from_iter(qr::in_blocks(&link));
    let (width, height) = (code.width() as u16, code.height() as u16);
    let style = painter.theme.qr_code().filter(|_| !link.site.is_loopback());
    let has_room = width + MIN_TEXT_WIDTH <= area.width && height <= area.height;
    if let Some(style) = style.filter(|_| has_room) {
        painter.render(Rect { width, height, ..area }, code.style(style));
        (area.x, area.width) = (area.x + width + 2, area.width - width - 2);
    }
    let wish = style.filter(|_| !has_room).map(|_| "A larger window shows a QR code for a phone.");
    let keys = "Any key shows the board, and @ brings this back.";
    let sentences = advice.lines().chain(wish).chain([keys]);
    let lines = sentences.flat_map(|sentence| [Line::from(sentence.to_owned()), Line::default()]);
    painter.render(area, wrapped(Text::from_iter(lines)));
}
