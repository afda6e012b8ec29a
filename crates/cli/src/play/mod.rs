//! A game, whichever interface shows it.
//!
//! An interface turns its input into an [`Action`] for the [`Controller`], runs the [`job`] that the
//! [`GameState`] then asks for, hands the report back, and shows the state.

mod action;
pub(crate) mod annotate;
mod controller;
pub(crate) mod job;
pub(crate) mod pasted;
pub(crate) mod practice;
pub(crate) mod puzzles;
pub(crate) mod results;
pub(crate) mod searcher;
pub(crate) mod session;
mod state;
pub(crate) mod store;

pub(crate) use self::action::{Action, Refusal};
pub(crate) use self::controller::Controller;
pub(crate) use self::state::GameState;
