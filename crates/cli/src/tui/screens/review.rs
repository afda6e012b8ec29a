//! The review: the board at one move, what that move did, and the course of the whole game.

use mnk_ai::Review;
use mnk_rules::Player;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span, Text};

use crate::output::chart::Chart;
use crate::output::grade::{self, Grade};
use crate::output::phrases;
use crate::tui::command::{Arrow, Command};
use crate::tui::painter::{Painter, take_rows};
use crate::tui::state::GameReview;
use crate::tui::theme::Tone;
use crate::tui::widgets::{Board, BoardLayout, Key, Label, MoveList, Page, mark};

/// Rows for the summary, and for each player's half of the chart.
const SUMMARY_HEIGHT: u16 = 5;
const HALF_CHART: u16 = 2;

pub(super) fn draw(
    game_review: &GameReview,
    shows_numbers: bool,
    painter: &mut Painter<'_>,
    body: Rect,
) -> Page {
    let (game, index) = (game_review.tree.cursor(), game_review.index());
    let judged = game_review.judged().get(index);
    let better = judged.and_then(grade::better);
    let layout = BoardLayout::with_numbers(game.rules(), shows_numbers, body);
    let board = Board {
        numbered: shows_numbers.then_some(game.moves()),
        position: game.position(),
        last_move: game.moves().last().copied(),
        cursor: None,
        label: &|cell| (Some(cell) == better).then_some(Label::Better),
    };
    board.draw(painter, layout.board);

    if let Some(panel) = layout.panel {
        draw_panel(game_review, painter, panel);
    }
    let mover = mark(painter, game.position().side().opponent());
    let played = format!(" Move {} of {}", index + 1, index + 1 + game_review.tree.ahead().len());
    let status = Line::from(vec![mover, played.bold()]);
    Page {
        title: phrases::rules(game.rules()),
        corner: "review".to_owned(),
        message: Text::from(verdict(game_review, painter)),
        status,
        keys: keys(game_review),
    }
}

fn keys(game_review: &GameReview) -> Vec<Key> {
    let practise = game_review.mistakes().map(|_| ("z", "practise mistakes", Command::Puzzles));
    let keys = [
        Some(("enter", "retry", Command::Confirm)),
        Some(("arrows", "step", Command::Go(Arrow::Right))),
        practise,
        Some(("esc", "back", Command::Back)),
        Some(("s", "save", Command::Save)),
    ];
    keys.into_iter().flatten().collect()
}

/// The move on show, and what it did.
fn verdict(game_review: &GameReview, painter: &Painter<'_>) -> Span<'static> {
    let index = game_review.index();
    let cell = game_review.tree.cursor().moves()[index];
    match game_review.judged().get(index).filter(|_| game_review.complete) {
        None => painter.span(format!("{cell} (reviewing...)"), Tone::Muted),
        Some(judged) => {
            let tone = match Grade::of(judged) {
                Grade::Good | Grade::LooksBest | Grade::LooksGood => Tone::Good,
                Grade::Mistake | Grade::LooksBad => Tone::Bad,
                Grade::LooksWeak => Tone::Accent,
                Grade::TooLate | Grade::LooksTooLate | Grade::Unknown => Tone::Level,
            };
            painter.span(format!("{cell} {}.", grade::judgement(judged)), tone)
        }
    }
}

fn draw_panel(game_review: &GameReview, painter: &mut Painter<'_>, mut area: Rect) {
    let mut summary = take_rows(&mut area, SUMMARY_HEIGHT);
    match &game_review.review {
        Some(review) if game_review.complete => {
            painter.flow(&mut summary, grade::summary(review).bold())
        }
        _ => {
            let seconds = painter.activity.elapsed.as_secs_f64();
            painter.flow(&mut summary, format!("Reviewing from the last move back, {seconds:.1} s"))
        }
    };
    if let Some(review) = game_review.review.as_ref().filter(|_| area.height > 2 * HALF_CHART + 4) {
        draw_chart(review, game_review.index(), painter, &mut area);
    }
    painter.flow(&mut area, painter.span("Moves", Tone::Muted));
    let annotation = |index: usize| game_review.judged().get(index).map_or("", grade::annotation);
    MoveList { tree: &game_review.tree, annotation: &annotation }.draw(painter, area);
}

fn draw_chart(review: &Review, current: usize, painter: &mut Painter<'_>, area: &mut Rect) {
    let (theme, left, top) = (painter.theme, area.x + 2, area.y);
    let chart = Chart::new(review, usize::from(area.width - 2));
    for player in Player::ALL {
        let half = take_rows(area, HALF_CHART);
        let outer_row = if player == Player::X { half.y } else { half.bottom() - 1 };
        let letter = player.symbol().to_ascii_uppercase().to_string();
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
