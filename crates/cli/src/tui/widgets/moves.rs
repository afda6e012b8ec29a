//! The move list: x's moves and o's side by side, scrolled to the move on show.

use mnk_play::view::Moves;
use mnk_rules::Player;
use ratatui::layout::Rect;

use crate::tui::command::Command;
use crate::tui::painter::Painter;
use crate::tui::theme::Tone;

/// Room for "z26??" and a space.
const COLUMN: u16 = 6;
/// Room for "676 ".
const NUMBER: u16 = 4;

pub(in crate::tui) fn draw_moves(moves: &Moves, painter: &mut Painter, mut area: Rect) {
    let (theme, played) = (painter.theme, moves.ply);
    let tone = if moves.is_variation { Tone::Accent } else { Tone::Muted };
    painter.flow(&mut area, painter.span(&moves.heading, tone));
    // A set-up position may start with o, in the second column.
    let skipped = usize::from(moves.first == Player::O);
    let rows = (skipped + moves.cells.len()).div_ceil(2);
    let height = usize::from(area.height);
    let current_row = (skipped + played).saturating_sub(1) / 2;
    let first_row = current_row.saturating_sub(height / 2).min(rows.saturating_sub(height));

    for (index, (cell, sign)) in moves.cells.iter().enumerate() {
        let slot = skipped + index;
        let Some(row) = (slot / 2).checked_sub(first_row).filter(|&row| row < height) else {
            continue;
        };
        let (y, player) = (area.y + row as u16, Player::ALL[slot % 2]);
        let x = area.x + (slot % 2) as u16 * (NUMBER + COLUMN + 1);
        painter.put(x, y, &format!("{:>3}", index + 1), theme.text(Tone::Muted));
        let style = theme.text(if index < played { Tone::Mark(player) } else { Tone::Muted });
        let style = if index + 1 == played { style.bold().reversed() } else { style };
        painter.put(x + NUMBER, y, &format!("{cell}{sign}"), style);
        painter.on_click(Rect::new(x, y, NUMBER + COLUMN, 1), Command::GoTo(index + 1));
    }
}
