//! The review: the board at one move, what that move did, and the course of the whole game.

use mnk_ai::{Judgement, Review, ReviewedMove};
use mnk_rules::Player;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span, Text};

use crate::output::chart::Chart;
use crate::output::phrases;
use crate::tui::command::{Command, Heading};
use crate::tui::state::Walkthrough;
use crate::tui::theme::Tone;
use crate::tui::view::{Painter, take_rows};
use crate::tui::widgets::{Board, Label, MoveList, Page, Stage, mark};

/// Rows for the summary, and for each player's half of the chart.
const SUMMARY_HEIGHT: u16 = 5;
const HALF_CHART: u16 = 2;

pub(super) fn draw(walkthrough: &Walkthrough, painter: &mut Painter<'_>, body: Rect) -> Page {
    let (game, index) = (&walkthrough.game, walkthrough.index());
    let judged = walkthrough.judged().get(index);
    let better = judged.and_then(ReviewedMove::better);
    let stage = Stage::new(game.rules(), body);
    let board = Board {
        position: game.position(),
        last_move: game.moves().last().copied(),
        cursor: None,
        label: &|cell| (Some(cell) == better).then_some(Label::Better),
    };
    board.draw(painter, stage.board);

    let mut message = Text::default();
    match stage.panel {
        Some(panel) => draw_panel(walkthrough, painter, panel),
        None => message = Text::from(verdict(walkthrough, painter)),
    }
    let mover = mark(painter, game.position().side().opponent());
    let mut status = Line::from(vec![mover, format!(" Move {}: ", index + 1).bold()]);
    status.push_span(if stage.panel.is_some() {
        verdict(walkthrough, painter)
    } else {
        game.moves()[index].to_string().into()
    });
    Page {
        title: phrases::rules(game.rules()),
        corner: "review".to_owned(),
        message,
        status,
        keys: vec![
            ("enter", "retry this move", Command::Confirm),
            ("left/right", "step", Command::Go(Heading::Right)),
            ("esc", "back", Command::Back),
            ("up/down", "mistakes", Command::Go(Heading::Down)),
        ],
    }
}

/// The move on show, and what it did.
fn verdict(walkthrough: &Walkthrough, painter: &Painter<'_>) -> Span<'static> {
    let index = walkthrough.index();
    let cell = walkthrough.game.moves()[index];
    match walkthrough.judged().get(index).filter(|_| walkthrough.complete) {
        None => painter.span(format!("{cell} (reviewing...)"), Tone::Muted),
        Some(judged) => {
            let tone =
                if judged.judgement() == Judgement::Mistake { Tone::Bad } else { Tone::Level };
            painter.span(format!("{cell} {}.", phrases::judgement(judged)), tone)
        }
    }
}

fn draw_panel(walkthrough: &Walkthrough, painter: &mut Painter<'_>, mut area: Rect) {
    let mut summary = take_rows(&mut area, SUMMARY_HEIGHT);
    match &walkthrough.review {
        Some(review) if walkthrough.complete => {
            painter.flow(&mut summary, phrases::review(review).bold())
        }
        _ => {
            let seconds = painter.activity.elapsed.as_secs_f64();
            painter.flow(&mut summary, format!("Reviewing from the last move back, {seconds:.1} s"))
        }
    };
    if let Some(review) = walkthrough.review.as_ref().filter(|_| area.height > 2 * HALF_CHART + 4) {
        draw_chart(review, walkthrough.index(), painter, &mut area);
    }
    painter.flow(&mut area, painter.span("Moves", Tone::Muted));
    let annotation = |index: usize| walkthrough.judged().get(index).map_or("", phrases::annotation);
    MoveList { game: &walkthrough.game, annotation: &annotation }.draw(painter, area);
}

fn draw_chart(review: &Review, current: usize, painter: &mut Painter<'_>, area: &mut Rect) {
    let (theme, left, top) = (painter.theme, area.x + 2, area.y);
    let chart = Chart::new(review, usize::from(area.width - 2));
    for player in Player::ALL {
        let half = take_rows(area, HALF_CHART);
        let outer_row = if player == Player::X { half.y } else { half.bottom() - 1 };
        painter.render(Rect::new(half.x, outer_row, 1, 1), mark(painter, player));
        for (y, row) in (half.y..).zip(chart.half(player, HALF_CHART.into(), &theme.glyphs().bars))
        {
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
