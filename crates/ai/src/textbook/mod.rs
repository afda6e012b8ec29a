//! Minimax as textbooks give it, to teach with. The AI's own searches do not use it.
//!
//! [`tree()`] records a search, and [`measure()`] and [`compare()`] count what each [`Algorithm`] visits.
//!
//! ```
//! use mnk_ai::textbook::{Algorithm, measure};
//!
//! let found = measure(Algorithm::Minimax, &"3,3,3".parse()?);
//! assert_eq!((found.value, found.nodes), (Ok(mnk_ai::Value::Draw), 549_946));
//! # Ok::<(), mnk_rules::ParseError>(())
//! ```

mod bounds;
mod measure;
mod minimax;
#[cfg(test)]
mod tests;
mod tree;

pub use self::bounds::{Bounds, Window};
pub use self::measure::{Comparison, Measurement, compare, measure};
pub use self::minimax::Algorithm;
pub use self::tree::{Kind, Node, Request, TooLarge, Tree, tree};
