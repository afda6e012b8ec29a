//! The saved games, as a list with a picture of the one in focus.

use mnk_play::Summary;
use mnk_play::view::{Board, ListView, Row};
use mnk_rules::escape::escape;
use ratatui::layout::Rect;
use ratatui::style::Stylize;

use super::list;
use crate::store::Entry;
use crate::tui::painter::Painter;
use crate::tui::state::SavedGames;
use crate::tui::theme::Tone;
use crate::tui::widgets::Page;

/// So many fit whole in a window of 80 by 24.
const ON_SHOW: usize = 6;

pub(super) fn draw(games: &SavedGames, painter: &mut Painter, body: Rect) -> Page {
    let (entries, selected) = (&games.entries, games.selected);
    let first = selected - selected % ON_SHOW;
    let list = ListView {
        heading: "Saved games".into(),
        note: String::new(),
        filter: None,
        rows: entries[first..].iter().take(ON_SHOW).map(row).collect(),
        first,
        selected,
        total: entries.len(),
        is_busy: false,
        has_previews: true,
        verb: entries.first().map(|_| "Open".into()),
    };
    let session = entries.get(selected).map(Entry::session);
    let game = session.and_then(Result::ok).map(|session| session.game());
    let board = game.map(|game| Board::new(game.position(), game.moves().last().copied()));
    let mut page = list::draw(&list, board.as_ref(), painter, body);
    if session.is_some() {
        page.keys.splice(2..2, [("/", "search"), ("del", "delete")]);
    }
    page.message = match session {
        None => "Nothing is saved yet. Every game that you play will be here.".into(),
        Some(read) => painter.span(escape(read.err().unwrap_or_default()), Tone::Bad).bold().into(),
    };
    page
}

fn row(entry: &Entry) -> Row {
    let Summary { players, result, date, game } = entry.summary();
    let name = entry.name.as_ref().map(|name| escape(name) + ": ").unwrap_or_default();
    Row { text: name + &players, detail: format!("{game}; {result}; {date}") }
}
