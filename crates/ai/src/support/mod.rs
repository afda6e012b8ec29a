//! What every search is built from: sets, tables, budgets and the layers of networks.

mod bits;
mod budget;
mod data_file;
mod limits;
pub(crate) mod memory;
mod neural;
mod positions;
mod shared_map;
mod sort;
mod threads;

pub(crate) use self::bits::{Bits, Ones, PerCell};
pub(crate) use self::budget::{Budget, Interrupted, Result};
pub use self::data_file::DataFile;
pub use self::limits::{Cancel, Limits};
pub(crate) use self::memory::Buckets;
pub(crate) use self::neural::{Dense, dot, rectify};
pub(crate) use self::positions::{
    after, are_in_line, distance, end_of, is_empty_board, is_tiny, least_marks, symmetries_of,
    windows,
};
pub(crate) use self::shared_map::SharedMap;
pub(crate) use self::sort::{insertion_sort, median};
pub(crate) use self::threads::{Task, in_parallel, lock};
