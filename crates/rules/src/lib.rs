#![doc = include_str!("../README.md")]

mod cell;
pub mod database;
pub mod escape;
mod foul;
mod game;
mod notation;
mod opening;
mod pieces;
mod player;
mod point;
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
pub use opening::{Choice, NamedOpening, Opening, OpeningError, OpeningRule, Step};
pub use pieces::Pieces;
pub use player::Player;
pub use position::{PlayError, Position, SetupError, UndoError};
pub use record::{
    Collection, Format, ReadError, Record, UnknownDetail, WriteError, Writer, Written,
};
pub use rules::{Rule, Rules, RulesError};
pub use tree::{GameTree, Markup};
pub use win::{Outcome, judge};
