//! The review: the board at one move, what that move did, and the course of the whole game.

use mnk_ai::Review;
use mnk_play::pictures::chart::Chart;
use mnk_play::view::{ReviewView, View};
use mnk_play::words::grade::Grade;
use mnk_rules::Player;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};

use crate::tui::command::Command;
use crate::tui::painter::{Painter, take_rows};
use crate::tui::theme::Tone;
use crate::tui::widgets::{Board, BoardLayout, Page, draw_moves, mark};

/// Rows for the summary, and for each player's half of the chart.
const SUMMARY_HEIGHT: u16 = 5;
const HALF_CHART: u16 = 2;

pub(super) fn draw(view: &View, review: &ReviewView, painter: &mut Painter, body: Rect) -> Page {
    let layout = BoardLayout::new(&view.board, body);
    Board { view: &view.board, cursor: None }.draw(painter, layout.board);
    if let Some(panel) = layout.panel {
        draw_panel(review, painter, panel);
    }
    let played = format!(" Move {} of {}", review.moves.ply, review.moves.cells.len());
    let mover = review.review.moves()[review.moves.ply - 1].player();
    let status = Line::from(vec![mark(painter, mover), played.bold()]);
    let mut keys = vec![("enter", "retry"), ("arrows", "step")];
    keys.extend(
        review.shows_line.map(|shown| ("v", if shown { "hide line" } else { "show line" })),
    );
    keys.extend(review.has_mistakes.then_some(("z", "practise")));
    keys.extend([("esc", "back"), ("s", "save")]);
    let tone = match review.grade {
        None => Tone::Muted,
        Some(Grade::Good | Grade::LooksBest | Grade::LooksGood) => Tone::Good,
        Some(Grade::Mistake | Grade::Blunder | Grade::LooksBad) => Tone::Bad,
        Some(Grade::LooksWeak) => Tone::Accent,
        Some(Grade::TooLate | Grade::LooksTooLate | Grade::Unknown) => Tone::Level,
    };
    let mut message = Text::from(painter.span(&review.verdict, tone));
    message.extend(review.explanation.clone().filter(|_| layout.panel.is_none()));
    Page { message, ..Page::of(view, status, keys) }
}

fn draw_panel(review: &ReviewView, painter: &mut Painter, mut area: Rect) {
    let seconds = painter.activity.elapsed.as_secs_f64();
    let waiting = format!("Reviewing from the last move back, {seconds:.1} s").into();
    let summary = review.summary.as_deref().map_or(waiting, Stylize::bold);
    painter.flow(&mut take_rows(&mut area, SUMMARY_HEIGHT), summary);
    if area.height > 2 * HALF_CHART + 4 {
        draw_chart(&review.review, review.moves.ply - 1, painter, &mut area);
    }
    if let Some(explanation) = &review.explanation {
        painter.flow(&mut area, explanation.as_str());
    }
    draw_moves(&review.moves, painter, area);
}

fn draw_chart(review: &Review, current: usize, painter: &mut Painter, area: &mut Rect) {
    let (theme, left, top) = (painter.theme, area.x + 2, area.y);
    let chart = Chart::new(review, usize::from(area.width - 2));
    for player in Player::ALL {
        let half = take_rows(area, HALF_CHART);
        let outer_row = if player == Player::X { half.y } else { half.bottom() - 1 };
        let letter = theme.pieces.name(player)[..1].to_uppercase();
        painter.put(half.x, outer_row, &letter, theme.text(Tone::Mark(player)).bold());
        for (y, row) in (half.y..).zip(chart.half(player, HALF_CHART.into(), theme.bars())) {
            painter.put(left, y, &row, theme.text(Tone::Mark(player)));
        }
    }
    let pointer = take_rows(area, 1);
    let x = left + chart.column_of(current) as u16;
    painter.put(x, pointer.y, theme.glyphs().up, theme.text(Tone::Accent));
    for column in 0..chart.width() {
        let bar = Rect::new(left + column as u16, top, 1, pointer.bottom() - top);
        painter.on_click(bar, Command::GoTo(chart.move_at(column) + 1));
    }
}
