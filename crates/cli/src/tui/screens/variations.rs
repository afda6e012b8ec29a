//! The tree of moves beside the board: the comment, the choice at the nearest fork, and the line.

use mnk_play::view::{Fork, GameView};
use mnk_rules::escape::truncate;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};

use crate::tui::command::Command;
use crate::tui::painter::{Painter, take_rows, wrapped};
use crate::tui::theme::Tone;
use crate::tui::widgets::draw_moves;

/// More of a comment than any panel has room for.
const MAX_COMMENT: usize = 2000;
/// The rows that a comment leaves to the moves.
const MOVE_ROWS: u16 = 7;
/// Room for "z26" and a space.
const BRANCH_WIDTH: u16 = 4;

pub(super) fn draw(game: &GameView, painter: &mut Painter, mut area: Rect) {
    if let Some(comment) = &game.comment {
        draw_comment(comment, painter, &mut area);
    }
    if let Some(fork) = &game.fork {
        draw_fork(fork, painter, take_rows(&mut area, 1));
        let gap = u16::from(area.height > MOVE_ROWS);
        take_rows(&mut area, gap);
    }
    draw_moves(&game.moves, painter, area);
}

/// The start of the comment on show, for a window without a panel.
pub(super) fn comment_line(game: &GameView, width: u16) -> Option<Line<'static>> {
    let words = truncate(game.comment.as_ref()?, width.saturating_sub(3).into());
    Some(Line::from(words.replace(['\n', '\t'], " ").italic()))
}

fn draw_comment(comment: &str, painter: &mut Painter, area: &mut Rect) {
    let text = wrapped(Text::from(truncate(comment, MAX_COMMENT).replace('\t', " ")).italic());
    let (needed, room) =
        (text.line_count(area.width), area.height.saturating_sub(MOVE_ROWS).max(1));
    let rows = take_rows(area, needed.min(room.into()) as u16);
    painter.render(rows, text);
    let below = take_rows(area, 1);
    if needed > room.into() {
        painter.render(below, painter.span("(; reads on)", Tone::Muted));
    }
    painter.on_click(rows.union(below), Command::Key(';'));
}

fn draw_fork(&Fork { ply, ref cells, taken }: &Fork, painter: &mut Painter, row: Rect) {
    if row.is_empty() {
        return;
    }
    let theme = painter.theme;
    let label = painter.put(row.x, row.y, &format!("Move {}: ", ply + 1), theme.text(Tone::Muted));
    let room = usize::from(row.right().saturating_sub(label.right() + 1) / BRANCH_WIDTH).max(1);
    let first = (taken + 1).saturating_sub(room);
    let mut x = label.right();
    for (index, cell) in cells.iter().enumerate().skip(first).take(room) {
        let style = theme.text(Tone::Accent);
        let style = if index == taken { style.bold().reversed() } else { style };
        let name = painter.put(x, row.y, &cell.to_string(), style);
        painter.on_click(name, Command::Branch(ply, index));
        x = name.right() + 1;
    }
    if first + room < cells.len() {
        painter.put(x, row.y, theme.glyphs().right, theme.text(Tone::Muted));
    }
}
