//! The stones next to each square, which say more about a cell than its patterns do.

use mnk_rules::{Player, Rules};

use crate::board::patterns::{Board, DIRECTIONS, SQUARES, STRIDE, Square};

/// The values of one direction's byte.
pub(crate) const NEIGHBOURHOODS: usize = 256;
/// The steps to the four neighbours, in the order of their bits.
const STEPS: [isize; 4] = [-2, -1, 1, 2];
const STRIDES: [isize; DIRECTIONS] = [1, STRIDE as isize, STRIDE as isize + 1, 1 - STRIDE as isize];

/// What stands on the two squares to either side of a square.
///
/// For each square, a byte for each direction. It has two bits for each neighbour: one for x and one for o. The edge has both.
#[derive(Clone)]
pub(crate) struct Neighbours([u32; SQUARES]);

impl Neighbours {
    /// Those of the empty board.
    pub(crate) fn new(rules: Rules) -> Box<Self> {
        let mut neighbours = Box::new(Self([0; SQUARES]));
        let is_beyond = |it: &Square| it.column() >= rules.width() || it.row() >= rules.height();
        for square in (0..SQUARES).map(Square::from_index).filter(is_beyond) {
            Player::ALL.into_iter().for_each(|side| neighbours.toggle(square, side));
        }
        neighbours
    }

    /// Adds all the stones of a position.
    pub(crate) fn add_stones(&mut self, board: &Board) {
        for side in Player::ALL {
            board.stones(side).for_each(|square| self.toggle(square, side));
        }
    }

    /// Adds a stone, or takes it away.
    #[inline(always)]
    pub(crate) fn toggle(&mut self, square: Square, side: Player) {
        for (direction, stride) in STRIDES.into_iter().enumerate() {
            for (place, step) in STEPS.into_iter().enumerate() {
                // The squares beyond the largest board are a margin on all sides, since the indices wrap around.
                let viewer = Square::from_index(square.index().wrapping_add_signed(-step * stride));
                self.0[viewer.index()] ^= 1 << (8 * direction + 2 * place + side as usize);
            }
        }
    }

    #[inline(always)]
    pub(crate) fn at(&self, square: Square) -> [u8; DIRECTIONS] {
        self.0[square.index()].to_le_bytes()
    }
}

/// A neighbourhood as the other side sees it.
pub(crate) fn exchanged(neighbourhood: u8) -> u8 {
    (neighbourhood & 0x55) << 1 | (neighbourhood & 0xaa) >> 1
}

/// A neighbourhood or its mirror image, so that a line reads the same from either end.
pub(crate) fn canonical(neighbourhood: u8) -> u8 {
    neighbourhood.min(exchanged(neighbourhood.reverse_bits()))
}
