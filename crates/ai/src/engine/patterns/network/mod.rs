//! The neural network that judges positions and moves, for every size and rule.
//!
//! 1. Each [active](is_active) cell gets *features* from each side's view. They are the sum of two embeddings for each of
//!    its four directions, clipped: one for both sides' patterns there, and one for the nearest four cells. A move changes
//!    few of them, so they are kept up to date.
//! 2. The mixing layer adds up the features of the cells within [`REACH`] along each direction, and multiplies each sum by
//!    a *gate* for the cell's own patterns in that direction. So a cell learns what its threat would lead on to. Only the
//!    [hot](is_hot) cells and the likeliest moves are mixed.
//! 3. The sum of all features, and the sum and the greatest of the hot cells' mixed ones, pass through two dense layers to
//!    a score, its uncertainty and two *queries*.
//! 4. A move's logit is the product of the first query with its cell's features, plus a term for its distance from each of
//!    the last two moves. The moves within [`SHORTLIST`] of the best add the product of the second with the mixed features.
//!
//! [`Weights`] are what is learnt, and a [`Network`] is their integer form for one game.

pub(crate) mod grid;
mod inputs;
pub(crate) mod neighbours;
pub(super) mod quantized;
pub(super) mod simd;
pub(crate) mod weights;

pub(crate) use self::inputs::Inputs;
pub(crate) use self::quantized::Network;
pub use self::weights::Weights;
use crate::board::patterns::{Board, DIRECTIONS, Pattern, Square, SquareSet};

/// The features of one cell from one side's view.
pub(crate) const FEATURES: usize = 32;
/// No feature is greater, so that sums of them fit 16 bits.
pub(crate) const CEILING: f32 = 4.0;
/// How many cells to either side are mixed into a cell.
pub(crate) const REACH: usize = 3;
/// The sum of the features, the sum of the mixed ones and the greatest of those, each for the mover and its opponent.
pub(crate) const POOLED: usize = 6 * FEATURES;
/// The sums are divided by this, which brings them to about one.
pub(crate) const POOLING: i32 = 8;
pub(crate) const HIDDEN: usize = 32;
/// In logits.
pub(crate) const SHORTLIST: f32 = 4.0;
/// The pairs of a pattern for the viewer, in the low four bits, and one for its opponent.
pub(crate) const SHAPES: usize = Pattern::COUNT * Pattern::COUNT;
/// The classes of distance between two squares.
pub(crate) const DISTANCES: usize = 64;

/// Whether a cell shares a window with a stone. Other cells have no features, so the board's size does not count.
#[inline(always)]
pub(crate) fn is_active(shapes: [u8; DIRECTIONS]) -> bool {
    const _: () = assert!(Pattern::Faint as u8 == 4);
    u32::from_ne_bytes(shapes) & 0xcccc_cccc != 0
}

/// The empty squares that are [active](is_active).
pub(crate) fn active_squares(board: &Board) -> SquareSet {
    board.empty().iter().filter(|&square| is_active(board.shapes(square))).collect()
}

/// Whether a stone of either side on a cell would make an open three or more, or several lesser patterns at once.
#[inline(always)]
pub(crate) fn is_hot(shapes: [u8; DIRECTIONS]) -> bool {
    const HOT: u16 = 5;
    const BY_PATTERN: [u16; Pattern::COUNT] = [0, 0, 0, 0, 0, 1, 2, 2, 2, 4, 4, 5, 5, 5, 5, 5];
    /// A byte for each side.
    static BY_SHAPE: [u16; SHAPES] = {
        let (mut heats, mut shape) = ([0; SHAPES], 0);
        while shape < SHAPES {
            heats[shape] =
                BY_PATTERN[shape % Pattern::COUNT] | BY_PATTERN[shape / Pattern::COUNT] << 8;
            shape += 1;
        }
        heats
    };
    let heat: u16 = shapes.iter().map(|&shape| BY_SHAPE[usize::from(shape)]).sum();
    (heat + 0x0101 * (0x80 - HOT)) & 0x8080 != 0
}

/// A shape as the other side sees it.
#[inline(always)]
pub(crate) fn mirrored(shape: u8) -> u8 {
    shape.rotate_left(4)
}

/// The class of the distance between two squares, the same under every symmetry. Class 0 is for no square.
pub(crate) fn distance_class(square: Square, other: Square) -> usize {
    let [across, along] =
        [square.column().abs_diff(other.column()), square.row().abs_diff(other.row())];
    across.max(along).min(7) * 8 + across.min(along).min(7)
}
