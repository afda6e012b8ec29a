//! The analysis beside the board: the best moves with their lines, and what the labels mean.

use mnk_play::view::GameView;
use mnk_play::words::lines::{self, BEST_LINES};
use mnk_rules::Cell;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};

use crate::tui::command::Command;
use crate::tui::painter::{Painter, take_rows};
use crate::tui::state::App;
use crate::tui::theme::Tone;

/// Where every move has its value on the board, fewer lines leave room for the legend.
const SMALL_BOARD_LINES: usize = 3;

const FULL_HEADING_WIDTH: u16 = 36;

pub(super) fn draw(
    app: &App,
    game: &GameView,
    painter: &mut Painter,
    area: &mut Rect,
    terse: bool,
) {
    let side = painter.theme.pieces.name(app.view.board.position.side());
    let is_large = lines::is_large(game.setup.rules);
    let has_estimates = game.analysis.as_ref().is_some_and(|it| it.depth().is_some());
    let gloss = if has_estimates { " (%: a guess)" } else { "" };
    // In a narrow panel, the gloss takes the place of the first words.
    let heading =
        if area.width < FULL_HEADING_WIDTH && has_estimates { "Best" } else { "Best moves" };
    painter.flow(area, painter.span(format!("{heading} for {side}{gloss}"), Tone::Muted));
    let count = if is_large { BEST_LINES } else { SMALL_BOARD_LINES };
    let first = app.preview.index(game).map_or(0, |index| (index + 1).saturating_sub(count));
    // The rows are taken even if there are fewer lines, so that the list below stays still.
    for (rect, index) in take_rows(area, count as u16).rows().zip(first..game.lines.len()) {
        painter.render(rect, row(app, game, index, painter, rect.width));
        painter.on_click(rect, Command::Line(index));
    }
    if terse && !is_large {
        painter.flow(area, legend(painter));
    }
    take_rows(area, 1);
}

/// The line with this index, as far as it fits: its rank, its worth and its moves.
pub(super) fn row(
    app: &App,
    game: &GameView,
    index: usize,
    painter: &Painter,
    width: u16,
) -> Line<'static> {
    let column = game.lines.iter().map(|line| line.worth.len()).max().unwrap_or(0);
    let (line, side) = (&game.lines[index], app.view.board.position.side());
    let is_picked = app.preview.index(game) == Some(index);
    let on_board = app.preview.moves(game).filter(|_| is_picked).map_or(usize::MAX, <[Cell]>::len);
    let rank = painter.span((index + 1).to_string(), Tone::Accent);
    let rank = if is_picked { rank.reversed() } else { rank };
    let tone = line.value.map_or(Tone::Level, Tone::from);
    let worth = painter.span(format!(" {:>column$} ", line.worth), tone).bold();
    let mut row = Line::from(vec![rank.bold(), worth]);
    for (ply, (cell, player)) in line.pv.iter().zip([side, !side].into_iter().cycle()).enumerate() {
        let tone = if ply < on_board { Tone::Mark(player) } else { Tone::Muted };
        let name = painter.span(format!(" {cell}"), tone);
        if row.width() + name.width() > width.into() {
            break;
        }
        row.push_span(if ply == 0 { name.bold() } else { name });
    }
    row
}

/// What the short values on the board mean.
fn legend(painter: &Painter) -> Text<'static> {
    let muted = |text: &str| painter.span(text, Tone::Muted);
    let sign = |text, tone| painter.span(text, tone).bold();
    let first =
        [sign("W3", Tone::Good), muted(" wins in 3  "), sign("D", Tone::Level), muted(" draws")];
    let second = [sign("L2", Tone::Bad), muted(" loses in 2, all proved")];
    Text::from(vec![Line::from_iter(first), Line::from_iter(second)])
}
