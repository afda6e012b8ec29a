//! Setting up a position: the board, and whose stones are placed.

use mnk_rules::Player;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use crate::tui::painter::{Painter, take_rows};
use crate::tui::state::App;
use crate::tui::theme::Tone;
use crate::tui::widgets::{Board, BoardLayout, Page, mark, typed};

pub(super) fn draw(app: &App, painter: &mut Painter, body: Rect) -> Page {
    let (layout, position) = (BoardLayout::new(&app.view.board, body), &app.view.board.position);
    Board { view: &app.view.board, cursor: Some(app.study_cursor.cell()) }
        .draw(painter, layout.board);
    if let Some(mut panel) = layout.panel {
        painter.flow(&mut panel, "Set up a position".bold());
        let counts = Line::from_iter(Player::ALL.into_iter().flat_map(|player| {
            let stones =
                position.rules().cells().filter(|&cell| position.get(cell) == Some(player));
            [mark(painter, player), format!(" {}   ", stones.count()).into()]
        }));
        painter.flow(&mut panel, counts);
        take_rows(&mut panel, 1);
        let steps = "Place one side's stones, press t, and place the other's. \
                     The side that has the turn when you press s moves first.";
        painter.flow(&mut panel, painter.span(steps, Tone::Muted));
    }
    let mut status =
        Line::from(vec![mark(painter, position.side()), " is placed, and moves first".bold()]);
    status.extend(typed(painter, &app.study_cursor));
    let keys = vec![
        ("s", "start"),
        ("t", "turn"),
        ("enter", "place"),
        ("bksp", "remove"),
        ("del", "clear"),
        ("esc", "back"),
    ];
    Page::of(&app.view, status, keys)
}
