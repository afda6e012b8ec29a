//! Minimax as textbooks give it, for `mnk tree` and the benchmark. Not part of the stable interface.
//!
//! `minimax.rs` is the search. [`measure()`] counts what it visits, and [`tree()`] records it.

mod algorithm;
mod bounds;
mod measure;
mod minimax;
mod tree;

pub use self::algorithm::Algorithm;
pub use self::bounds::{Bounds, Window};
pub use self::measure::{Comparison, Measurement, compare, measure};
pub use self::tree::{Kind, Node, Request, TooLarge, Tree, tree};

#[cfg(test)]
mod tests;
