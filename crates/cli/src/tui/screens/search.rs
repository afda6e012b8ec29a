//! The search: the board being tried, and beside it the line that leads there, with alpha and beta.

use mnk_play::view::{FrameView, ReplayView, View};
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};

use crate::tui::painter::{Painter, take_rows, wrapped};
use crate::tui::theme::Tone;
use crate::tui::widgets::{Board, BoardLayout, Page, Shortcut, mark};

/// The rows kept for a step's sentence, so that the board stays still.
const SENTENCE_HEIGHT: u16 = 3;

pub(super) fn draw(
    view: &View,
    replay: Option<&ReplayView>,
    painter: &mut Painter,
    body: Rect,
) -> Page {
    let least = BoardLayout::least_height(view.board.position.rules());
    let spare = body.height.saturating_sub(least).min(SENTENCE_HEIGHT - 1);
    let layout = BoardLayout::new(&view.board, Rect { height: body.height - spare, ..body });
    Board { view: &view.board, cursor: None }.draw(painter, layout.board);
    let mut page = Page::of(view, "Searching...".bold().into(), keys(replay));
    let Some(replay) = replay else { return page };
    page.status = replay.status.clone().bold().into();
    if let Some(frame) = replay.stack.last() {
        page.status.spans.splice(..0, [mark(painter, view.board.position.side()), " ".bold()]);
        let bounds = |[alpha, beta]: &[String; 2]| format!("  alpha {alpha}  beta {beta}").into();
        page.status.extend(frame.window.iter().map(bounds));
        layout.panel.into_iter().for_each(|panel| draw_panel(replay, painter, panel));
    }
    page.message = match replay.is_notable {
        true => painter.span(&replay.sentence, Tone::Accent).bold().into(),
        false => replay.sentence.clone().into(),
    };
    let height = wrapped(page.message.clone()).line_count(body.width - 2);
    (height..=spare.into()).for_each(|_| page.message.push_line(""));
    page
}

fn keys(replay: Option<&ReplayView>) -> Vec<Shortcut> {
    let mut keys = vec![("arrows", "step"), ("esc", "back")];
    keys.extend(replay.filter(|it| it.prunes).map(|_| ("n", "cut-off")));
    keys.extend(replay.filter(|it| it.has_pairs).map(|_| ("d", "pairs")));
    keys.extend([("+ -", "depth"), ("a", "algorithm"), ("b", "back up")]);
    keys
}

fn draw_panel(replay: &ReplayView, painter: &mut Painter, mut area: Rect) {
    painter.flow(&mut area, replay.method.as_str().bold());
    painter.flow(&mut area, painter.span(&replay.tally, Tone::Muted));
    take_rows(&mut area, 1);

    let bounds = if replay.prunes { " alpha beta" } else { "" };
    painter.flow(&mut area, painter.span(format!("{:11}best{bounds}", ""), Tone::Muted));
    let shown = &replay.stack[replay.stack.len().saturating_sub(area.height.into())..];
    let rows =
        Text::from_iter((1..).zip(shown).map(|(at, frame)| row(frame, at == shown.len(), painter)));
    painter.render(take_rows(&mut area, shown.len() as u16), rows);

    let height = wrapped(replay.key.as_str()).line_count(area.width) as u16;
    // It lies at the bottom, and gives way to a long line.
    if let Some(gap) = area.height.checked_sub(height + 1).filter(|&gap| gap > 0) {
        take_rows(&mut area, gap);
        painter.flow(&mut area, painter.span(&replay.key, Tone::Muted));
    }
}

/// The move to a node, who chooses there, the best value so far, and alpha and beta.
fn row(frame: &FrameView, is_current: bool, painter: &Painter) -> Line<'static> {
    let FrameView { arrival, role, best, window } = frame;
    let pointer = if is_current { painter.theme.glyphs().right } else { " " };
    let named =
        |(side, cell)| painter.span(format!("{:6}", format!("{side} {cell}")), Tone::Mark(side));
    let arrival = arrival.map_or("start ".into(), named);
    let window = window.as_ref().filter(|_| !role.is_empty());
    let window = window.map(|[alpha, beta]| format!("{alpha:>6}{beta:>5}")).unwrap_or_default();
    let values = format!("{role:3}{best:>5}{window}");
    let line = Line::from(vec![painter.span(pointer, Tone::Accent), arrival, values.into()]);
    if is_current { line.bold() } else { line }
}
