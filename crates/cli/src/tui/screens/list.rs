//! A list: one page of its rows, beside the board of the row in focus.

use mnk_play::view::{self, ListView};
use mnk_rules::escape::{escape, truncate};
use ratatui::layout::{Margin, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};

use crate::tui::command::Command;
use crate::tui::painter::{Painter, centred, take_rows, wrapped};
use crate::tui::theme::Tone;
use crate::tui::widgets::{Board, Page};

const MAX_WIDTH: u16 = 120;
const MAX_HEIGHT: u16 = 26;
/// Gomoku's board at its smallest, and the least that the rows need beside it.
const BOARD_WIDTH: u16 = 36;
const ROWS_WIDTH: u16 = 36;

pub(super) fn draw(
    list: &ListView,
    board: Option<&view::Board>,
    painter: &mut Painter,
    body: Rect,
) -> Page {
    let mut area = centred(body, MAX_WIDTH, MAX_HEIGHT).inner(Margin::new(1, 0));
    if area.width >= BOARD_WIDTH + ROWS_WIDTH {
        let width = BOARD_WIDTH.max(area.width * 2 / 5);
        area.width -= width + 1;
        let beside = Rect { x: area.right() + 1, width, ..area };
        board.into_iter().for_each(|view| Board { view, cursor: None }.draw(painter, beside));
    }
    let margin = u16::from(area.height > 2 * list.rows.len() as u16);
    take_rows(&mut area, margin);
    draw_rows(list, painter, area);

    let mut status = Line::from(escape(&list.note));
    let filter = list.filter.iter().filter(|filter| !filter.is_empty());
    status.extend(filter.map(|filter| painter.span(format!("  {filter}"), Tone::Accent).bold()));
    if list.is_busy {
        status.push_span(format!("Searching, {:.1} s", painter.activity.elapsed.as_secs_f64()));
    }
    let mut page = Page { title: list.heading.clone(), status, ..Page::default() };
    if list.total > 0 {
        page.corner = format!("{} of {}", list.selected + 1, list.total);
    }
    page.keys.extend(list.verb.as_ref().map(|_| ("enter", "open")));
    page.keys.push(("esc", "back"));
    page.keys.extend(list.filter.as_ref().map(|_| ("/", "filter")));
    page.keys.push(("arrows", "choose"));
    page.keys.extend((list.total > list.rows.len()).then_some(("pgdn", "next ten")));
    page
}

/// The row in focus is whole. Where room is short, any other is cut to one line of each of its parts.
fn draw_rows(list: &ListView, painter: &mut Painter, mut area: Rect) {
    let (focus, width) = (list.selected - list.first, area.width - 4);
    let lines =
        |text: &str| if text.is_empty() { 0 } else { wrapped(text).line_count(width) as u16 };
    let has_room = list.rows.iter().map(|row| lines(&row.text) + lines(&row.detail)).sum::<u16>()
        <= area.height;
    let fitted = |index: usize, text: &String| match has_room || index == focus || lines(text) < 2 {
        true => text.clone(),
        false => truncate(text, usize::from(width) - 3),
    };
    let rows = list.rows.iter().enumerate();
    let rows =
        Vec::from_iter(rows.map(|(at, row)| [&row.text, &row.detail].map(|it| fitted(at, it))));
    let fits = |&first: &usize| {
        rows[first..=focus].iter().flatten().map(|it| lines(it)).sum::<u16>() <= area.height
    };
    let first = (0..focus).find(fits).unwrap_or(focus);
    for (index, [text, detail]) in rows.iter().enumerate().skip(first) {
        let (top, rest) = (take_rows(&mut area, lines(text)), take_rows(&mut area, lines(detail)));
        painter.on_click(top.union(rest), Command::Choose(list.first + index));
        if index == focus {
            let theme = painter.theme;
            painter.render(top, Text::styled(theme.glyphs().right, theme.bar().bold()));
        }
        painter.render(Rect { x: top.x + 2, width, ..top }, wrapped(text.as_str()));
        let detail = wrapped(painter.span(detail, Tone::Muted));
        painter.render(Rect { x: rest.x + 4, width, ..rest }, detail);
    }
}
