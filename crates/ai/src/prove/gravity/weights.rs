//! The weights of the [ordering](super::ordering), which `cargo xtask ordering` computes, and all else that bears only on the
//! size of a proof.

use std::array;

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

/// How the work of a [long proof](super::best_first) is dealt out.
#[derive(Clone, Copy)]
pub(super) struct Schedule {
    /// The nodes that the depth-first search gets by itself, and the bytes without which it gets all.
    pub(super) head_start: u64,
    pub(super) least_memory: usize,
    /// The plies of self-play that show how many more are worth it.
    pub(super) trial: u64,
    /// The nodes of a round for each thread, and the plies of self-play that follow them.
    pub(super) round: u64,
    pub(super) revision: u64,
    /// The nodes after which a job is given up.
    pub(super) job: u64,
}

impl Schedule {
    /// The head start takes about a minute, and the revisions an eighth of the time.
    const STANDARD: Self = Self {
        head_start: 1 << 27,
        least_memory: 16 << 20,
        trial: 3_000_000,
        round: 4_000_000,
        revision: 60_000,
        job: 16_000,
    };
}
