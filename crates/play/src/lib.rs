#![doc = include_str!("../README.md")]

mod action;
mod annotate;
mod authority;
mod contact;
mod controller;
mod effect;
mod games;
pub mod keys;
pub mod menu;
pub mod pictures;
mod progress;
pub mod protocol;
mod results;
mod search;
mod session;
mod sgf;
mod state;
mod study;
pub mod view;
pub mod words;

pub use action::{Action, Refusal, Stride, Topic};
pub use annotate::annotate;
pub use authority::{Letter, Table};
pub use controller::{Bookmark, Controller};
pub use effect::{Effect, Objection, Save};
pub use results::{Achievement, Results, Tally};
pub use search::{Effort, Report, Search, Task};
pub use session::{
    Holder, Seat, Seating, Session, Setup, Snapshot, Summary, TimeControl, clock_face,
};
pub use {mnk_ai, mnk_rules};
