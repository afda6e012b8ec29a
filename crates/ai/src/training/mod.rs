//! Every tuner and builder of books, for `cargo xtask`. Not part of the stable interface.

pub mod connect4_book;
pub mod gravity;
mod optimizer;
pub mod ordering;
pub mod patterns;
pub mod proof_sizes;
pub mod strategy_book;
