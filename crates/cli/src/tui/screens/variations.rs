//! The tree of moves beside the board: the comment, the choice at the nearest fork, and the line.

use mnk_rules::Cell;
use mnk_rules::escape::truncate;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};

use crate::play::session::Session;
use crate::tui::command::Command;
use crate::tui::painter::{Painter, take_rows, wrapped};
use crate::tui::theme::Tone;
use crate::tui::widgets::MoveList;

/// More of a comment than any panel has room for.
const MAX_COMMENT: usize = 2000;
/// The rows that a comment leaves to the moves.
const MOVE_ROWS: u16 = 7;
/// Room for "z26" and a space.
const BRANCH_WIDTH: u16 = 4;

/// Whether the players are looking at the tree, and not simply playing.
pub(super) fn is_studying(session: &Session) -> bool {
    session.is_record() || !session.is_at_game()
}

/// Whether `cell` is one of several moves that the tree has in the position on show.
pub(super) fn is_branch(session: &Session, cell: Cell) -> bool {
    let mut branches = session.tree().branches(session.ply());
    is_studying(session) && branches.len() > 1 && branches.any(|branch| branch == cell)
}

pub(super) fn draw(session: &Session, painter: &mut Painter<'_>, mut area: Rect) {
    let tree = session.tree();
    if let Some(comment) = tree.comment(session.ply()) {
        draw_comment(comment, painter, &mut area);
    }
    if let Some(ply) = session.fork().filter(|_| is_studying(session)) {
        draw_fork(session, ply, painter, take_rows(&mut area, 1));
        let gap = u16::from(area.height > MOVE_ROWS);
        take_rows(&mut area, gap);
    }
    let leaves_game = tree.shared_moves() < session.main_line().moves().len();
    let heading = if session.is_in_variation() || leaves_game {
        painter.span(format!("Variation from move {}", tree.shared_moves() + 1), Tone::Accent)
    } else {
        painter.span("Moves", Tone::Muted)
    };
    painter.flow(&mut area, heading);
    let annotation = |ply| match (tree.branches(ply).len() > 1, tree.comment(ply + 1).is_some()) {
        (true, true) => "+;",
        (true, false) => "+",
        (false, true) => ";",
        (false, false) => "",
    };
    MoveList { tree, annotation: &annotation }.draw(painter, area);
}

/// The start of the comment on show, for a window without a panel.
pub(super) fn comment_line(session: &Session, width: u16) -> Option<Line<'static>> {
    let words = truncate(session.tree().comment(session.ply())?, width.saturating_sub(3).into());
    Some(Line::from(words.replace(['\n', '\t'], " ").italic()))
}

fn draw_comment(comment: &str, painter: &mut Painter<'_>, area: &mut Rect) {
    let text = wrapped(Text::from(truncate(comment, MAX_COMMENT).replace('\t', " ")).italic());
    let (needed, room) =
        (text.line_count(area.width), area.height.saturating_sub(MOVE_ROWS).max(1));
    let rows = take_rows(area, needed.min(room.into()) as u16);
    painter.render(rows, text);
    let below = take_rows(area, 1);
    if needed > room.into() {
        painter.render(below, painter.span("(; reads on)", Tone::Muted));
    }
    painter.on_click(rows.union(below), Command::Comment);
}

fn draw_fork(session: &Session, ply: usize, painter: &mut Painter<'_>, row: Rect) {
    if row.is_empty() {
        return;
    }
    let (theme, tree) = (painter.theme, session.tree());
    let label = painter.put(row.x, row.y, &format!("Move {}: ", ply + 1), theme.text(Tone::Muted));
    let room = usize::from(row.right().saturating_sub(label.right() + 1) / BRANCH_WIDTH).max(1);
    let (taken, count) = (tree.branch_taken(ply).unwrap_or(0), tree.branches(ply).len());
    let first = (taken + 1).saturating_sub(room);
    let mut x = label.right();
    for (index, cell) in tree.branches(ply).enumerate().skip(first).take(room) {
        let style = theme.text(Tone::Accent);
        let style = if index == taken { style.bold().reversed() } else { style };
        let name = painter.put(x, row.y, &cell.to_string(), style);
        painter.on_click(name, Command::Branch { ply, index });
        x = name.right() + 1;
    }
    if first + room < count {
        painter.put(x, row.y, theme.glyphs().right, theme.text(Tone::Muted));
    }
}
