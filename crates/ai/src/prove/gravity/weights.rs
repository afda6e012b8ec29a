//! The weights of the [ordering](super::ordering), which `cargo xtask ordering` computes.

use std::array;

use super::best_first::Schedule;

pub(crate) const CLASSES: usize = 4;
pub(crate) const MOVE_FEATURES: usize = 26;
pub(crate) const NODE_FEATURES: usize = 14;
pub(crate) const COLUMN_FEATURES: usize = 15;
pub(crate) const FEATURES: usize = MOVE_FEATURES + NODE_FEATURES + COLUMN_FEATURES;

/// The weights for one kind of node.
#[derive(Clone, Copy)]
pub(crate) struct Class {
    pub(crate) moves: [i32; MOVE_FEATURES],
    /// A peel's merit has one part from the node, and one from each of its columns.
    pub(crate) node: [i32; NODE_FEATURES],
    pub(crate) column: [i32; COLUMN_FEATURES],
}

#[derive(Clone, Copy)]
pub(crate) struct Weights {
    /// By whether the mover owns the top row, and by whether it needs a win.
    pub(crate) classes: [Class; CLASSES],
    /// [Scouts](super::scout) go ahead of a search whose nodes are expected to double this often.
    pub(crate) doublings_worth_a_scout: i32,
    pub(super) schedule: Schedule,
}

impl Weights {
    /// A row has one weight in each class, and the rows are in the order of a class's fields.
    pub(crate) fn from_rows(row: impl Fn(usize) -> [i16; CLASSES]) -> Self {
        let classes = array::from_fn(|class| {
            let weight = |at| row(at)[class].into();
            Class {
                moves: array::from_fn(weight),
                node: array::from_fn(|at| weight(MOVE_FEATURES + at)),
                column: array::from_fn(|at| weight(MOVE_FEATURES + NODE_FEATURES + at)),
            }
        });
        Self { classes, doublings_worth_a_scout: 7, schedule: Schedule::STANDARD }
    }

    /// The file is the rows, in little-endian numbers.
    pub(crate) fn built_in() -> Self {
        let bytes: &[u8; 2 * CLASSES * FEATURES] = include_bytes!("ordering.bin");
        let numbers = bytes.as_chunks().0.as_chunks::<CLASSES>().0;
        Self::from_rows(|at| numbers[at].map(i16::from_le_bytes))
    }
}
