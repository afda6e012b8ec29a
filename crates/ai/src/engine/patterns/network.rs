//! The small neural network that judges positions and moves.
//!
//! Each empty cell near the stones gets *features*: the sum of two embeddings for each of its four directions, cut off
//! at zero. One depends on both sides' patterns there, and one on the nearest four cells. Each feature's sum over all
//! cells and its greatest value over the [hot](is_hot) ones, from each side's view, pass through two dense layers to a
//! score, its uncertainty and a *query*. A move's logit is the product of the query with its cell's features, plus a term
//! for its distance from each of the last two moves.

use std::sync::OnceLock;

use mnk_rules::{Player, Rules};

use crate::board::patterns::{Board, DIRECTIONS, Pattern, SQUARES, STRIDE, Square};
use crate::support::DataFile;
use crate::support::{Dense, neural};

/// The features of one cell from one side's view.
pub(crate) const FEATURES: usize = 32;
/// The features' sums for the mover and for its opponent, and then their greatest values.
pub(crate) const POOLED: usize = 4 * FEATURES;
pub(super) const WIDE: usize = 64;
pub(crate) const HIDDEN: usize = 32;
/// The pairs of a pattern for the viewer, in the low four bits, and one for its opponent.
pub(super) const SHAPES: usize = Pattern::COUNT * Pattern::COUNT;
/// The classes of distance between two squares.
pub(super) const DISTANCES: usize = 64;
/// Scales the summed features to about one.
pub(crate) const POOLING: f32 = 1.0 / 8.0;
/// One, for features in fixed point.
pub(super) const FEATURE_ONE: f32 = 128.0;
/// One, for logits in fixed point.
pub(super) const LOGIT_ONE: f32 = 256.0;

/// Whether a cell shares a window with a stone. Other cells have no features, so the board's size does not count.
#[inline(always)]
pub(crate) fn is_active(shapes: [u8; 4]) -> bool {
    const _: () = assert!(Pattern::Faint as u8 == 4);
    u32::from_ne_bytes(shapes) & 0xcccc_cccc != 0
}

/// Whether a stone of either side on a cell would make a three or more.
#[inline(always)]
pub(crate) fn is_hot(shapes: [u8; 4]) -> bool {
    const _: () = assert!(Pattern::Three as u8 == 9);
    // A pattern is that strong if its top bit is set, and another.
    let patterns = u32::from_ne_bytes(shapes);
    ((patterns & 0x7777_7777) + 0x7777_7777) & patterns & 0x8888_8888 != 0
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

/// Which of [`SideWeights::cell_bias`] serves a line length: under five, five, or more.
pub(crate) fn length_class(k: usize) -> usize {
    k.clamp(4, 6) - 4
}

/// The layers after the features are pooled.
#[derive(Clone)]
pub(crate) struct Head {
    pub(crate) first: Dense<POOLED, WIDE>,
    pub(crate) second: Dense<WIDE, HIDDEN>,
    pub(crate) query: Dense<HIDDEN, FEATURES>,
    pub(crate) value: [f32; HIDDEN],
    pub(crate) uncertainty: [f32; HIDDEN],
}

/// Everything that the network learns: one part for both sides, or one for x and one for o. In the weights for proofs, x is the attacker.
#[derive(Clone)]
pub struct Weights(pub(crate) Vec<SideWeights>);

/// A side's view of the cells, and its judgement when it is to move.
#[derive(Clone)]
#[repr(C)]
pub(crate) struct SideWeights {
    pub(crate) embeddings: [[f32; FEATURES]; SHAPES],
    /// By the cells on either side, [as the side sees them](as_seen_by).
    pub(crate) surroundings: [[f32; FEATURES]; NEIGHBOURHOODS],
    pub(crate) cell_bias: [[f32; FEATURES]; 3],
    pub(crate) head: Head,
    /// Logits by distance from the latest move and from the one before.
    pub(crate) nearness: [[f32; DISTANCES]; 2],
}

impl Weights {
    pub(crate) const MAGIC: &[u8] = b"mnk weights 3\n";

    /// The weights that the engine plays a game with.
    pub fn built_in(rules: Rules) -> &'static Self {
        Self::in_file(DataFile::weights(rules)).expect("the game's weights are there")
    }

    /// The weights that guide a game's proofs by threats, if it has any besides those that play it.
    pub(crate) fn built_in_for_proofs(rules: Rules, attacker: Player) -> Option<&'static Self> {
        Self::in_file(DataFile::proof_weights(rules, attacker)?)
    }

    /// They are read when they are first needed.
    fn in_file(file: DataFile) -> Option<&'static Self> {
        static READ: [OnceLock<Weights>; DataFile::ALL.len()] = [const { OnceLock::new() }; _];
        let read = |bytes| Self::from_bytes(bytes).expect("the weights fit the network");
        file.contents().map(|bytes| READ[file as usize].get_or_init(|| read(bytes)))
    }

    /// Reads a version line, then every weight as a little-endian `f32`; `None` for anything else.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (mut sides, mut numbers) = (vec![], bytes.strip_prefix(Self::MAGIC)?);
        while !numbers.is_empty() && sides.len() < Player::ALL.len() {
            let mut side = SideWeights::ZERO;
            neural::read(side.parts(), &mut numbers)?;
            sides.push(side);
        }
        (!sides.is_empty() && numbers.is_empty()).then_some(Self(sides))
    }

    /// Which part is that of `side`.
    #[inline(always)]
    pub(crate) fn place_of(&self, side: Player) -> usize {
        (side as usize).min(self.0.len() - 1)
    }
}

impl SideWeights {
    pub(crate) const ZERO: Self = Self {
        embeddings: [[0.0; FEATURES]; SHAPES],
        surroundings: [[0.0; FEATURES]; NEIGHBOURHOODS],
        cell_bias: [[0.0; FEATURES]; 3],
        head: Head {
            first: Dense::ZERO,
            second: Dense::ZERO,
            query: Dense::ZERO,
            value: [0.0; HIDDEN],
            uncertainty: [0.0; HIDDEN],
        },
        nearness: [[0.0; DISTANCES]; 2],
    };

    /// All the weights, in the order in which they are saved.
    pub(crate) fn parts(&mut self) -> [&mut [f32]; 12] {
        let Head { first, second, query, value, uncertainty } = &mut self.head;
        [
            self.embeddings.as_flattened_mut(),
            self.surroundings.as_flattened_mut(),
            self.cell_bias.as_flattened_mut(),
            first.weights.as_flattened_mut(),
            &mut first.bias,
            second.weights.as_flattened_mut(),
            &mut second.bias,
            query.weights.as_flattened_mut(),
            &mut query.bias,
            value,
            self.nearness.as_flattened_mut(),
            uncertainty,
        ]
    }
}

/// One cell's features in fixed point: x's view, then o's.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct Features(pub(super) [i16; 2 * FEATURES]);

impl Features {
    pub(super) const ZERO: Self = Self([0; 2 * FEATURES]);

    fn set(&mut self, side: Player, feature: impl Fn(usize) -> f32) {
        self.0.as_chunks_mut::<FEATURES>().0[side as usize] =
            std::array::from_fn(|at| to_fixed(feature(at) * FEATURE_ONE));
    }
}

/// [`Weights`] in the form that one game is played with.
pub(crate) struct Network {
    /// By x's pattern in the low four bits and o's in the high four, each with a quarter of the cell's bias.
    pub(crate) embeddings: [Features; SHAPES],
    pub(crate) surroundings: [Features; NEIGHBOURHOODS],
    pub(super) empty_board: Box<Neighbours>,
    /// For the [proof network](super::cost), whose proof it judges.
    pub(super) attacker: Option<Player>,
    /// One for each part of the weights.
    judges: Vec<Judge>,
}

/// What the side to move makes of the features.
pub(super) struct Judge {
    pub(crate) head: Head,
    /// For each of the last two moves, logits by the step from it, on a grid with that move at [`Nearness::CENTRE`].
    pub(crate) nearness: [[i16; Nearness::GRID]; 2],
}

/// Logits by the distance from one move.
#[derive(Clone, Copy)]
pub(super) struct Nearness<'a>(&'a [i16; 2 * SQUARES]);

impl Nearness<'_> {
    const GRID: usize = 4 * SQUARES;
    const CENTRE: usize = 31 * 64 + 31;
    const NONE: Self = Self(&[0; 2 * SQUARES]);

    /// A square's index on a grid twice as wide as any board.
    #[inline(always)]
    fn widened(square: Square) -> usize {
        square.row() * 64 + square.column()
    }

    #[inline(always)]
    pub(super) fn at(self, square: Square) -> i16 {
        self.0[Self::widened(square)]
    }
}

impl Network {
    pub(crate) fn new(weights: &Weights, rules: Rules) -> Box<Self> {
        let judges = weights.0.iter().map(|weights| Judge::new(weights, rules)).collect();
        let mut network = Box::new(Self {
            embeddings: [Features::ZERO; SHAPES],
            surroundings: [Features::ZERO; NEIGHBOURHOODS],
            empty_board: Neighbours::new(rules),
            attacker: None,
            judges,
        });
        for side in Player::ALL {
            let weights = &weights.0[weights.place_of(side)];
            let bias = &weights.cell_bias[length_class(rules.k())];
            for (byte, at) in (0..=u8::MAX).zip(0..) {
                let shape = if side == Player::X { byte } else { mirrored(byte) };
                let row = &weights.embeddings[usize::from(shape)];
                network.embeddings[at].set(side, |feature| row[feature] + bias[feature] / 4.0);
                let row = &weights.surroundings[usize::from(as_seen_by(side, byte))];
                network.surroundings[at].set(side, |feature| row[feature]);
            }
        }
        network
    }

    /// The [proof network](super::cost), from weights that have the attacker's part first.
    pub(crate) fn for_proofs(weights: &Weights, rules: Rules, attacker: Player) -> Box<Self> {
        let mut weights = weights.clone();
        if attacker == Player::O {
            weights.0.reverse();
        }
        let mut network = Self::new(&weights, rules);
        network.attacker = Some(attacker);
        network
    }

    #[inline(always)]
    pub(super) fn judge(&self, side: Player) -> &Judge {
        &self.judges[(side as usize).min(self.judges.len() - 1)]
    }
}

impl Judge {
    fn new(weights: &SideWeights, rules: Rules) -> Self {
        let mut judge = Self { head: weights.head.clone(), nearness: [[0; Nearness::GRID]; 2] };
        let (right, top) = (rules.width() - 1, rules.height() - 1);
        for corner in [(0, 0), (right, 0), (0, top), (right, top)]
            .map(|(column, row)| Square::new(column, row))
        {
            for square in rules.cells().map(Square::from) {
                let step = Nearness::CENTRE + Nearness::widened(square) - Nearness::widened(corner);
                for (logits, learnt) in judge.nearness.iter_mut().zip(&weights.nearness) {
                    logits[step] = to_fixed(learnt[distance_class(square, corner)] * LOGIT_ONE);
                }
            }
        }
        judge
    }

    /// The logits for being near `from`, the move made `ago` moves before the latest.
    #[inline(always)]
    pub(super) fn nearness(&self, ago: usize, from: Option<Square>) -> Nearness<'_> {
        let logits = from.and_then(|from| {
            self.nearness[ago][Nearness::CENTRE - Nearness::widened(from)..].first_chunk()
        });
        logits.map_or(Nearness::NONE, Nearness)
    }
}

/// Rounds to the nearest integer, without the library call that `f32::round` needs on older processors.
#[inline(always)]
pub(super) fn to_fixed(value: f32) -> i16 {
    (value + 0.5_f32.copysign(value)) as i16
}

/// The values of one direction's byte.
pub(super) const NEIGHBOURHOODS: usize = 256;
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
    pub(super) fn add_stones(&mut self, board: &Board) {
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

/// A neighbourhood with `viewer` in the place of x, and the same from either end.
pub(crate) fn as_seen_by(viewer: Player, neighbourhood: u8) -> u8 {
    let exchange_sides = |bits: u8| (bits & 0x55) << 1 | (bits & 0xaa) >> 1;
    let seen = if viewer == Player::X { neighbourhood } else { exchange_sides(neighbourhood) };
    seen.min(exchange_sides(seen.reverse_bits()))
}
