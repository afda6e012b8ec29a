//! The players beside the board: their names, clocks and score.

use std::time::Duration;

use mnk_play::clock_face;
use mnk_play::protocol::Presence;
use mnk_play::view::{GameView, PlayerView};
use mnk_rules::Player;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use crate::tui::painter::{Painter, take_rows};
use crate::tui::theme::Tone;
use crate::tui::widgets::mark;

/// The width of a row, unless a name or a clock needs more.
const ROW_WIDTH: usize = 22;
/// A clock with less than this is shown as a warning.
const SHORT_OF_TIME: Duration = Duration::from_secs(10);

pub(super) fn draw(game: &GameView, painter: &mut Painter, area: &mut Rect) {
    let score = |games: usize| Span::raw(format!(" {games:>2}"));
    let mark_width =
        Player::ALL.map(|side| mark(painter, side).width()).into_iter().max().unwrap_or(0);
    let mut rows =
        Vec::from_iter(Player::ALL.into_iter().zip(&game.players).map(|(side, player)| {
            let pointer = if player.is_to_act { painter.theme.glyphs().right } else { " " };
            let gap = 1 + mark_width - mark(painter, side).width();
            let name = Span::raw(format!("{:gap$}{}", "", player.name));
            let name = if player.is_to_act { name.bold() } else { name };
            let figures =
                clock(player, painter).into_iter().chain(game.draws.map(|_| score(player.wins)));
            let left =
                vec![painter.span(pointer, Tone::Accent), " ".into(), mark(painter, side), name];
            let presence = match player.presence {
                Some(Presence::Awaited) => Some(painter.span(" invited", Tone::Muted)),
                Some(Presence::Away) => Some(painter.span(" away", Tone::Bad)),
                Some(Presence::Connected) => Some(painter.span(" online", Tone::Good)),
                None => None,
            };
            let figures = presence.into_iter().chain(figures);
            (Line::from(left), Line::from_iter(figures))
        }));
    if let Some(draws) = game.draws {
        let indent = " ".repeat(mark_width + 3);
        rows.push((painter.span(indent + "Draws", Tone::Muted).into(), score(draws).into()));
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
pub(super) fn clocks(game: &GameView, painter: &Painter) -> Vec<Span<'static>> {
    let labelled =
        |(side, player)| Some([mark(painter, side), clock(player, painter)?, " ".into()]);
    Player::ALL.into_iter().zip(&game.players).filter_map(labelled).flatten().collect()
}

fn clock(player: &PlayerView, painter: &Painter) -> Option<Span<'static>> {
    let (left, is_running) = player.clock?;
    let tone = match is_running {
        _ if left < SHORT_OF_TIME => Tone::Bad,
        true => Tone::Accent,
        false => Tone::Muted,
    };
    let face = painter.span(format!(" {}", clock_face(left)), tone);
    Some(if is_running { face.bold() } else { face })
}
