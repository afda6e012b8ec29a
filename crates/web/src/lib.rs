#![doc = include_str!("../README.md")]

#[cfg(feature = "client")]
mod client;
mod frame;
mod library;
pub mod page;
mod reply;
mod request;
#[cfg(feature = "server")]
pub mod server;
#[cfg(any(feature = "client", feature = "server"))]
mod socket;
mod visit;
mod work;

#[cfg(feature = "client")]
pub use client::Client;
pub use library::{Entry, Library};
pub use visit::{Output, Visit};
pub use work::{Work, check};
