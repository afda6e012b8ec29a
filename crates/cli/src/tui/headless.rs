//! The real game without a terminal or a clock, for pictures and tests.

use crossterm::event::{Event, KeyCode};
use mnk_ai::Level;
use mnk_play::{Seating, Session};
use mnk_rules::Game;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::command::Command;
use super::painter::Painter;
use super::screens;
use super::state::{App, Start};
use super::theme::{Colors, Theme};
use crate::host::Host;
use crate::search::{SearchArgs, Searcher};
use crate::store::Store;

const SEED: u64 = 1;

/// A game that saves nothing, and finishes each search before it takes the next key.
pub struct Headless {
    pub(super) app: App,
    pub(super) painter: Painter,
    searcher: Searcher,
}

impl Headless {
    /// Starts as `mnk play GAME` does, with `nodes` for each search.
    pub fn playing(game: Game, nodes: u64) -> Self {
        let side = Seating::of(game.position().side());
        Self::in_session(Session::new(game, side, Level::Max), nodes)
    }

    pub(super) fn in_session(session: Session, nodes: u64) -> Self {
        Self::hosting(Start::Game, session, Store::default(), nodes)
    }

    pub(super) fn hosting(start: Start, session: Session, store: Store, nodes: u64) -> Self {
        let search = SearchArgs { nodes: Some(nodes), threads: Some(1), ..SearchArgs::default() };
        let mut headless = Self {
            app: App::new(start, Host::new(session, store, SEED)),
            painter: Painter::new(Theme::new(Colors::Rich, false)),
            searcher: Searcher::new(search, Some(SEED)),
        };
        headless.finish_jobs();
        headless
    }

    /// Types `keys`, in which a line feed is Enter, a tab is Tab and an escape is Esc, and then pauses.
    pub fn press(&mut self, keys: &str) {
        for key in keys.chars() {
            let code = match key {
                '\n' => KeyCode::Enter,
                '\t' => KeyCode::Tab,
                '\x1b' => KeyCode::Esc,
                _ => KeyCode::Char(key),
            };
            self.input(&Event::Key(code.into()));
            self.finish_jobs();
        }
        self.app.update(Command::Lull);
        self.finish_jobs();
    }

    /// The screen in a window of this size.
    pub fn draw(&mut self, width: u16, height: u16) -> Buffer {
        self.painter.frame(Rect::new(0, 0, width, height), |it| screens::draw(&self.app, it))
    }

    pub(super) fn input(&mut self, event: &Event) {
        if let Some(command) = self.painter.interpret(event, self.app.keymap()) {
            self.app.update(command);
        }
    }

    /// Does the search that the game wants, and says whether there was one.
    pub(super) fn work(&mut self) -> bool {
        let Some(task) = self.app.host.task().cloned() else { return false };
        self.searcher.reports(task).for_each(|report| self.app.receive(report));
        true
    }

    fn finish_jobs(&mut self) {
        while self.work() {}
    }
}
