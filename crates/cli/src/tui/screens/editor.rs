//! Setting up a position: the board, and whose stones are placed.

use mnk_rules::Player;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use crate::output::phrases;
use crate::tui::command::Command;
use crate::tui::painter::{Painter, take_rows};
use crate::tui::state::Editor;
use crate::tui::theme::Tone;
use crate::tui::widgets::{Board, BoardLayout, Label, Page, mark};

pub(super) fn draw(editor: &Editor, painter: &mut Painter<'_>, body: Rect) -> Page {
    let (position, rules) = (&editor.position, editor.position.rules());
    let layout = BoardLayout::new(rules, body);
    let cursor = Some(editor.cursor.cell());
    Board {
        numbered: None,
        position,
        last_move: None,
        cursor,
        label: &|cell| Label::key(rules, cell),
    }
    .draw(painter, layout.board);
    if let Some(mut panel) = layout.panel {
        painter.flow(&mut panel, "Set up a position".bold());
        let counts = Player::ALL.into_iter().flat_map(|player| {
            let stones = rules.cells().filter(|&cell| position.get(cell) == Some(player));
            [mark(painter, player), format!(" {}   ", stones.count()).into()]
        });
        let counts = Line::from_iter(counts);
        painter.flow(&mut panel, counts);
        take_rows(&mut panel, 1);
        let steps = "Place one side's stones, press t, and place the other's. \
                     The side that has the turn when you press s moves first.";
        painter.flow(&mut panel, painter.span(steps, Tone::Muted));
    }
    let mut status =
        Line::from(vec![mark(painter, position.side()), " is placed, and moves first".bold()]);
    if let Some(typed) = editor.cursor.typed() {
        status.push_span(painter.span(format!("  cell: {typed}_"), Tone::Accent).bold());
    }
    Page {
        title: phrases::rules(rules),
        corner: "setting up".to_owned(),
        status,
        keys: vec![
            ("s", "start", Command::Save),
            ("t", "turn", Command::Hint),
            ("enter", "place", Command::Confirm),
            ("bksp", "remove", Command::Erase),
            ("del", "clear", Command::Delete),
            ("esc", "back", Command::Back),
        ],
        ..Page::default()
    }
}
