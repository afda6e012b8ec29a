#![doc = include_str!("../README.md")]

mod cell;
// These two are shared with the `mnk` program, and are not a stable API.
#[doc(hidden)]
pub mod encoding;
#[doc(hidden)]
pub mod escape;
mod foul;
mod game;
mod notation;
mod player;
mod position;
mod record;
mod rules;
mod tree;
#[doc(hidden)]
pub mod variant;
mod win;

pub use cell::Cell;
pub use foul::Foul;
pub use game::Game;
pub use mnk_grid::{Grid, Pos, Size};
pub use notation::{Hints, ParseError};
pub use player::Player;
pub use position::{PlayError, Position, SetupError};
pub use record::{Format, ReadError, Record, WriteError, Written};
pub use rules::{Rule, Rules, RulesError};
pub use tree::GameTree;
pub use win::{Outcome, judge};
