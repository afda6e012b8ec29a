//! A small WebAssembly module that plays and proves. Its script is the host, and its messages are JSON.
#![cfg(target_family = "wasm")]

use std::time::Duration;

use mnk_play::mnk_ai::{Ai, Limits};
use mnk_play::{Actor, Controller, Effort, Search, Session, Setup};
use serde_json::{from_str, to_string};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

/// A game, and the AI that searches for it.
#[wasm_bindgen]
pub struct Game(Controller, Ai, Option<Search>);

#[wasm_bindgen]
impl Game {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self(Controller::new(Session::from_setup(Setup::default()), 1), ai(), None)
    }

    pub fn act(&mut self, action: &str) -> Result<(), JsError> {
        Ok(self.0.act(Actor::Here, from_str(action)?)?)
    }

    /// The view and the effects.
    pub fn poll(&mut self) -> Result<String, JsError> {
        Ok(to_string(&(self.0.view(), self.0.effects()))?)
    }

    pub fn start(&mut self, task: &str, move_ms: u32, slice_ms: u32) -> Result<(), JsError> {
        let effort = |ms: u32| Effort::of_time(Duration::from_millis(ms.into()));
        self.2 = from_str::<Option<_>>(task)?
            .map(|task| Search::new(task, effort(move_ms), effort(slice_ms)));
        Ok(())
    }

    /// Runs one slice of the search, and says whether there was one.
    pub fn work(&mut self) -> bool {
        let report = self.2.as_mut().map(|search| search.run(&mut self.1, &Limits::none()));
        report.map(|report| self.0.receive(report)).is_some()
    }
}

/// Proves a game's value, and returns the claim that the checker accepts.
#[wasm_bindgen]
pub fn prove(game: &str) -> Result<String, JsError> {
    let mut certificate = vec![];
    ai().certify(&game.parse()?, &[], &Limits::none(), &mut certificate)?;
    Ok(mnk_check::check(&certificate[..])?.to_string())
}

/// A module's memory is cleared as it is allocated, which for the default would take longer than the move.
fn ai() -> Ai {
    Ai::new().with_memory(32 << 20)
}
