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
use ratatui::buffer::Buffer;

use super::{Headless, Start};
use crate::play::Controller;
use crate::play::session::{Session, Setup, Side};
use crate::play::store::Store;

/// Enough to solve 3x3 many times over.
const NODES: u64 = 100_000;

fn playing(game: &str) -> Headless {
    Headless::playing(game.parse().unwrap(), NODES)
}

/// A game that is too large to prove, and in which the AI hardly tries.
fn weak_game(game: &str, side: Side) -> Headless {
    let session = Session::new(game.parse().unwrap(), side, Level::Max);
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
        Self::with_controller(start, Controller::new(session, store), nodes)
    }

    fn key(&mut self, code: KeyCode) {
        self.input(&Event::Key(code.into()));
    }

    fn session(&self) -> &Session {
        &self.app.play.state().session
    }

    fn game(&self) -> String {
        self.app.play.state().game().to_string()
    }

    #[track_caller]
    fn assert_shows(&mut self, text: &str) {
        let screen = rows(&self.draw(100, 30)).join("\n");
        assert!(screen.contains(text), "no {text:?} in\n{screen}");
    }
}
