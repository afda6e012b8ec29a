//! The saved games, with a picture of the one in focus.

use mnk_play::Summary;
use mnk_play::view;
use mnk_play::words::phrases;
use mnk_rules::Pieces;
use mnk_rules::escape::escape;
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;

use crate::store::Entry;
use crate::tui::command::{Arrow, Command};
use crate::tui::painter::{Painter, centred, take_rows, wrapped};
use crate::tui::state::SavedGames;
use crate::tui::theme::Tone;
use crate::tui::widgets::{Board, Page};

const LIST_WIDTH: u16 = 42;
/// The rows that one game takes.
const ROWS: u16 = 3;
const MIN_PREVIEW_WIDTH: u16 = 29;
const MAX_WIDTH: u16 = 100;
const MAX_HEIGHT: u16 = 24;

pub(super) fn draw(saved_games: &SavedGames, painter: &mut Painter, body: Rect) -> Page {
    let mut page = Page { title: "Saved games".to_owned(), ..Page::default() };
    page.keys.push(("esc", "back", Command::Back));
    let mut area = centred(body, MAX_WIDTH, MAX_HEIGHT).inner(Margin::new(1, 1));
    let Some(selected) = saved_games.entries.get(saved_games.selected) else {
        painter.flow(&mut area, "Nothing is saved yet. Every game that you play will be here.");
        return page;
    };
    page.keys.insert(0, ("enter", "open", Command::Confirm));
    page.keys.push(("arrows", "choose", Command::Go(Arrow::Down)));
    page.keys.push(("/", "search", Command::Key('/')));
    page.keys.push(("del", "delete", Command::Delete));

    let list = Rect { width: area.width.min(LIST_WIDTH), ..area };
    page.corner = format!("{} of {}", saved_games.selected + 1, saved_games.entries.len());
    let first = (saved_games.selected + 1).saturating_sub((list.height / ROWS).max(1).into());
    let rows =
        list.rows().step_by(ROWS.into()).map(|row| Rect { height: ROWS, ..row }.intersection(list));
    for (rows, (index, entry)) in rows.zip(saved_games.entries.iter().enumerate().skip(first)) {
        draw_entry(entry, index == saved_games.selected, painter, rows);
        painter.on_click(rows, Command::Choose(index));
    }
    match selected.session() {
        Ok(session) => {
            let (game, ply) = (session.game(), session.ply());
            let standing = match session.outcome() {
                Some(outcome) => format!(
                    "{} after {}",
                    phrases::outcome(outcome, Pieces::of(game.rules())),
                    phrases::moves(ply)
                ),
                None => {
                    format!("{} to play move {}", session.side(game.position().side()), ply + 1)
                }
            };
            page.status = Line::from(format!("{}; {standing}", phrases::game(game.rules())));
            if area.width >= LIST_WIDTH + MIN_PREVIEW_WIDTH {
                let view = &view::Board::new(game.position(), game.moves().last().copied());
                let preview =
                    Rect { x: list.right() + 1, width: area.width - list.width - 1, ..area };
                Board { view, cursor: None }.draw(painter, preview);
            }
        }
        Err(cause) => page.message = painter.span(escape(cause), Tone::Bad).bold().into(),
    }
    page
}

/// The name or the players, and below them the game, the date and the result.
fn draw_entry(entry: &Entry, is_focused: bool, painter: &mut Painter, mut area: Rect) {
    let Summary { players, result, date, game } = entry.summary();
    let title =
        entry.name.as_ref().map_or(players.clone(), |name| format!("{}: {players}", escape(name)));
    let pointer = if is_focused { painter.theme.glyphs().right } else { " " };
    let style = if is_focused { painter.theme.bar().bold() } else { Style::new() };
    painter.render(take_rows(&mut area, 1), Line::styled(format!("{pointer} {title}"), style));
    let details = wrapped(painter.span(format!("{game}; {result}; {date}"), Tone::Muted));
    painter.render(Rect { x: area.x + 2, width: area.width.saturating_sub(2), ..area }, details);
}
