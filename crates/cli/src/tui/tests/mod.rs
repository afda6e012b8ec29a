//! The whole game, from key to picture, without a terminal.

mod analysis;
mod behaviour;
mod clubs;
mod gravity;
mod keeping;
mod levels;
mod people;
mod puzzles;
mod random;
mod screens;
mod search;
mod variations;

use crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use mnk_ai::Level;
use mnk_play::view::{GameView, Phase, Scene};
use mnk_play::{Seating, Session, Setup};
use ratatui::buffer::Buffer;

use super::{Headless, Start};
use crate::store::Store;

/// Enough to solve 3x3 many times over.
const NODES: u64 = 100_000;

fn playing(game: &str) -> Headless {
    Headless::playing(game.parse().unwrap(), NODES)
}

/// A game that is too large to prove, and in which the AI hardly tries.
fn weak_game(game: &str, seating: Seating) -> Headless {
    let session = Session::new(game.parse().unwrap(), seating, Level::Max);
    Headless::in_session(session, 50)
}

fn rows(buffer: &Buffer) -> Vec<String> {
    let row = |cells: &[ratatui::buffer::Cell]| cells.iter().map(|cell| cell.symbol()).collect();
    buffer.content().chunks(buffer.area.width.into()).map(row).collect()
}

fn mouse(kind: MouseEventKind, column: u16, row: u16) -> Event {
    Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE })
}

fn click(column: u16, row: u16) -> Event {
    mouse(MouseEventKind::Down(MouseButton::Left), column, row)
}

impl Headless {
    fn new(start: Start, store: Store, nodes: u64) -> Self {
        let session = Session::from_setup(Setup::default());
        Self::hosting(start, session, store, nodes)
    }

    fn key(&mut self, code: KeyCode) {
        self.input(&Event::Key(code.into()));
    }

    fn session(&self) -> &Session {
        self.app.host.controller().session()
    }

    fn shown(&self) -> &GameView {
        self.app.view.game().expect("the game is on show")
    }

    fn game(&self) -> String {
        self.session().game().to_string()
    }

    #[track_caller]
    fn assert_shows(&mut self, text: &str) {
        let screen = rows(&self.draw(100, 30)).join("\n");
        assert!(screen.contains(text), "no {text:?} in\n{screen}");
    }
}
