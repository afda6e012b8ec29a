#![doc = include_str!("../README.md")]

mod frame;
mod library;
pub mod page;
mod reply;
mod request;
#[cfg(feature = "server")]
pub mod server;
mod visit;
mod work;

pub use library::{Entry, Library};
pub use visit::{Output, Visit};
pub use work::{Work, check};
