//! The players beside the board: their names, clocks and score.

use std::time::Duration;

use mnk_rules::{Outcome, Player};
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use crate::play::GameState;
use crate::play::session::clock_face;
use crate::tui::painter::{Painter, take_rows};
use crate::tui::theme::Tone;
use crate::tui::widgets::mark;

/// The width of a row, unless a name or a clock needs more.
const ROW_WIDTH: usize = 22;
/// A clock with less than this is shown as a warning.
const SHORT_OF_TIME: Duration = Duration::from_secs(10);

pub(super) fn draw(state: &GameState, painter: &mut Painter<'_>, area: &mut Rect) {
    let session = &state.session;
    let score = |outcome| {
        Span::raw(if session.is_record() {
            String::new()
        } else {
            format!(" {:>2}", session.tally(outcome))
        })
    };
    let mut rows = Vec::from_iter(Player::ALL.map(|player| {
        let mover =
            if session.is_live() { Some(session.actor()) } else { state.position().to_move() };
        let moving = mover == Some(player) && session.result_on_show().is_none();
        let pointer =
            painter.span(if moving { painter.theme.glyphs().right } else { " " }, Tone::Accent);
        let name = Span::raw(format!(" {}", session.name(player)));
        let name = if moving { name.bold() } else { name };
        let figures =
            clock(state, player, painter).into_iter().chain([score(Outcome::Win(player))]);
        (
            Line::from(vec![pointer, " ".into(), mark(painter, player), name]),
            Line::from_iter(figures),
        )
    }));
    if !session.is_record() {
        let indent = " ".repeat(mark(painter, Player::X).width() + 3);
        rows.push((
            painter.span(indent + "Draws", Tone::Muted).into(),
            score(Outcome::Draw).into(),
        ));
    }
    let widths = rows.iter().map(|(name, figures)| name.width() + figures.width());
    let width = widths.fold(ROW_WIDTH, usize::max).min(area.width.into()) as u16;
    for (name, figures) in rows {
        let row = Rect { width, ..take_rows(area, 1) };
        painter.render(Rect { width: width.saturating_sub(figures.width() as u16), ..row }, name);
        painter.render(row, figures.right_aligned());
    }
}

/// Both clocks in one line, for a window without a panel.
pub(super) fn clocks(state: &GameState, painter: &Painter<'_>) -> Vec<Span<'static>> {
    let labelled =
        |player| Some([mark(painter, player), clock(state, player, painter)?, " ".into()]);
    Player::ALL.into_iter().filter_map(labelled).flatten().collect()
}

fn clock(state: &GameState, player: Player, painter: &Painter<'_>) -> Option<Span<'static>> {
    let left = state.session.time_left(player)?;
    let is_running = state.session.timed_player() == Some(player) && !state.paused;
    let tone = match is_running {
        _ if left < SHORT_OF_TIME => Tone::Bad,
        true => Tone::Accent,
        false => Tone::Muted,
    };
    let face = painter.span(format!(" {}", clock_face(left)), tone);
    Some(if is_running { face.bold() } else { face })
}
