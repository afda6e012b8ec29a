//! What every search is built from: sets, tables, budgets and the layers of networks.

mod bits;
mod budget;
mod limits;
pub(crate) mod memory;
pub(crate) mod neural;
pub(crate) mod positions;
mod shared_map;

pub(crate) use self::bits::{Bits, Ones, PerCell};
pub(crate) use self::budget::{Budget, Interrupted, Result};
pub use self::limits::{Cancel, Limits};
pub(crate) use self::memory::Buckets;
pub(crate) use self::neural::{Dense, dot, rectify};
pub(crate) use self::positions::{after, distance, end_of, is_empty_board, is_tiny, windows};
pub(crate) use self::shared_map::SharedMap;
