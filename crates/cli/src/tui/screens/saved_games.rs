//! The saved games, with a picture of the one in focus.

use mnk_rules::escape::escape;
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;

use crate::output::phrases;
use crate::play::store::Entry;
use crate::tui::command::{Arrow, Command};
use crate::tui::painter::{Painter, centred};
use crate::tui::state::SavedGames;
use crate::tui::theme::Tone;
use crate::tui::widgets::{Board, Page};

const LIST_WIDTH: u16 = 42;
const MIN_PREVIEW_WIDTH: u16 = 29;
const MAX_WIDTH: u16 = 100;
const MAX_HEIGHT: u16 = 24;

pub(super) fn draw(saved_games: &SavedGames, painter: &mut Painter<'_>, body: Rect) -> Page {
    let mut page = Page { title: "Saved games".to_owned(), ..Page::default() };
    page.keys.push(("esc", "back", Command::Back));
    let mut area = centred(body, MAX_WIDTH, MAX_HEIGHT).inner(Margin::new(1, 1));
    let Some(selected) = saved_games.entries.get(saved_games.selected) else {
        painter.flow(&mut area, "Nothing is saved yet. In a game, s saves it by name.");
        return page;
    };
    page.keys.insert(0, ("enter", "open", Command::Confirm));
    page.keys.push(("arrows", "choose", Command::Go(Arrow::Down)));
    page.keys.push(("del", "delete", Command::Delete));

    let list = Rect { width: area.width.min(LIST_WIDTH), ..area };
    let first = (saved_games.selected + 1).saturating_sub(list.height.into());
    for (row, (index, entry)) in list.rows().zip(saved_games.entries.iter().enumerate().skip(first))
    {
        let focused = index == saved_games.selected;
        let pointer = if focused { painter.theme.glyphs().right } else { " " };
        let style = if focused { painter.theme.bar().bold() } else { Style::new() };
        painter.render(row, Line::styled(format!("{pointer} {}", title(entry)), style));
        painter.on_click(row, Command::Choose(index));
    }
    match &selected.session {
        Ok(session) => {
            let game = session.game();
            let standing = match session.outcome() {
                Some(outcome) => outcome.to_string(),
                None => {
                    format!("{} to play move {}", game.position().side(), game.moves().len() + 1)
                }
            };
            page.status = Line::from(format!("{}; {standing}", phrases::rules(game.rules())));
            if area.width >= LIST_WIDTH + MIN_PREVIEW_WIDTH {
                let (position, last_move) = (game.position(), game.moves().last().copied());
                let preview =
                    Rect { x: list.right() + 1, width: area.width - list.width - 1, ..area };
                Board { position, last_move, cursor: None, label: &|_| None, numbered: None }
                    .draw(painter, preview);
            }
        }
        Err(cause) => page.message = painter.span(escape(cause), Tone::Bad).bold().into(),
    }
    page
}

fn title(entry: &Entry) -> String {
    match (&entry.name, &entry.session) {
        (Some(name), Ok(_)) => escape(name),
        (Some(name), Err(_)) => format!("(damaged) {}", escape(name)),
        (None, Ok(session)) => {
            let (game, age) = (session.game(), phrases::age(entry.age));
            let kind = if session.outcome().is_some() { "unsaved" } else { "unfinished" };
            format!("({kind}) {}, {}, {age}", game.rules(), phrases::moves(game.moves().len()))
        }
        (None, Err(_)) => "(damaged) unfinished game".to_owned(),
    }
}
