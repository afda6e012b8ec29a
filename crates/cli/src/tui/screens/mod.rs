//! Draws the game's view, one file a screen. Nothing here searches, judges a move or changes the state.

mod analysis;
mod dialog;
mod editor;
mod invitation;
mod ladder;
mod list;
mod menu;
mod play;
mod players;
mod puzzle;
mod review;
mod rules;
mod saved_games;
mod search;
mod variations;

use mnk_play::view::Scene;
use mnk_rules::escape::escape;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::painter::{Painter, take_rows, wrapped};
use super::state::App;
use super::theme::{Pieces, Tone};
use super::widgets::Page;

const MIN_WIDTH: u16 = 32;
const MIN_HEIGHT: u16 = 8;

pub(super) fn draw(app: &App, painter: &mut Painter) {
    let window = painter.window();
    painter.theme.pieces = app.position().map_or(Pieces::Marks, |it| Pieces::of(it.rules()));
    if window.width < MIN_WIDTH || window.height < MIN_HEIGHT {
        let plea = format!("Window too small: mnk needs {MIN_WIDTH}x{MIN_HEIGHT}. Ctrl-C quits.");
        return painter.render(window, wrapped(plea));
    }
    let mut body = Page::body(window);
    if let Some(failure) = app.host.store.failure() {
        draw_failure(&failure, painter, &mut body);
    }
    let mut page = match (&app.view.scene, &app.saved_games) {
        (Scene::Setup(_), Some(saved_games)) => saved_games::draw(saved_games, painter, body),
        (Scene::Setup(value), None) => menu::draw(app, value.as_ref(), painter, body),
        (Scene::Game(game), _) => play::draw(app, game, painter, body),
        (Scene::Review(review), _) => review::draw(&app.view, review, painter, body),
        (Scene::Replay(replay), _) => search::draw(&app.view, replay.as_ref(), painter, body),
        (Scene::List(list), _) => list::draw(list, Some(&app.view.board), painter, body),
        (Scene::Rules(rules), _) => rules::draw(&app.view, rules, painter, body),
        (Scene::Editor, _) => editor::draw(app, painter, body),
        (Scene::Puzzle(puzzle), _) => puzzle::draw(app, puzzle, painter, body),
    };
    if !app.notices.is_empty() {
        let line = |notice: &String| Line::from(painter.span(escape(notice), Tone::Accent).bold());
        page.message = app.notices.iter().map(line).collect();
    }
    page.draw(painter);
    if let Some(dialog) = &app.dialog {
        dialog::draw(dialog, app, painter);
    }
}

/// Takes the top of `body` on every screen, where no notice or hint can cover it.
fn draw_failure(failure: &str, painter: &mut Painter, body: &mut Rect) {
    let text = wrapped(painter.span(escape(failure), Tone::Bad).bold());
    let rows = (text.line_count(body.width - 2) as u16).min(body.height.div_ceil(10));
    painter.render(take_rows(body, rows).inner(Margin::new(1, 0)), text);
}
