#![doc = include_str!("../README.md")]

mod cell;
pub mod escape;
mod foul;
mod game;
mod notation;
mod player;
mod position;
mod record;
mod rules;
mod tree;
pub mod variant;
mod win;

pub use cell::Cell;
pub use encoding_rs::Encoding;
pub use foul::{Foul, UndecidedFoul};
pub use game::Game;
pub use mnk_grid::{Grid, Pos, Size, Symmetry};
pub use notation::{Hints, ParseError};
pub use player::Player;
pub use position::{PlayError, Position, SetupError, UndoError};
pub use record::{
    Collection, Format, ReadError, Record, UnknownDetail, WriteError, Writer, Written,
};
pub use rules::{Rule, Rules, RulesError};
pub use tree::GameTree;
pub use win::{Outcome, judge};
