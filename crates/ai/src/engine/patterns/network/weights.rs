//! What the network learns, and its file.

use std::sync::OnceLock;

use mnk_rules::{Player, Rules};

use super::neighbours::{self, NEIGHBOURHOODS};
use super::{DISTANCES, FEATURES, HIDDEN, Inputs, POOLED, SHAPES, mirrored};
use crate::board::patterns::Pattern;
use crate::support::{DataFile, Dense};

/// One number for each feature.
pub(crate) type Row = [f32; FEATURES];

/// Everything that the network learns.
#[derive(Clone)]
pub struct Weights {
    pub(crate) shared: Box<Shared>,
    /// One for each of the [`Inputs`].
    pub(crate) by_input: Vec<Specific>,
}

/// The weights that are the same in every game.
#[derive(Clone)]
pub(crate) struct Shared {
    pub(crate) embeddings: [Row; SHAPES],
    pub(crate) gates: [Row; SHAPES],
    /// By the [canonical](neighbours::canonical) neighbourhood, with the viewer in the place of x.
    pub(crate) surroundings: [Row; NEIGHBOURHOODS],
    pub(crate) first: Dense<POOLED, HIDDEN>,
}

/// What one input adds, or the sum of that over a side's inputs.
#[derive(Clone)]
pub(crate) struct Specific {
    /// Added to the shared ones, by the viewer's pattern and by its opponent's. So a rare shape learns from its like.
    pub(crate) embeddings: [[Row; Pattern::COUNT]; 2],
    pub(crate) gates: [[Row; Pattern::COUNT]; 2],
    /// The mixing layer's gate for the cell itself.
    pub(crate) own_gate: Row,
    pub(crate) mixing_bias: Row,
    pub(crate) head: Head,
    /// Logits by distance from the latest move and from the one before.
    pub(crate) nearness: [[f32; DISTANCES]; 2],
}

/// What the side to move makes of the first dense layer.
#[derive(Clone)]
pub(crate) struct Head {
    /// Added to that of the shared layer.
    pub(crate) first_bias: [f32; HIDDEN],
    pub(crate) second: Dense<HIDDEN, HIDDEN>,
    pub(crate) value: [f32; HIDDEN],
    pub(crate) uncertainty: [f32; HIDDEN],
    /// For a move's features, and for its mixed ones.
    pub(crate) queries: [Dense<HIDDEN, FEATURES>; 2],
}

impl Weights {
    pub(crate) const MAGIC: &[u8] = b"mnk weights 4\n";
    /// One, in the file.
    pub(crate) const ONE: f32 = 4096.0;

    pub(crate) fn zero() -> Self {
        let shared = Box::new(Shared {
            embeddings: [[0.0; _]; _],
            gates: [[0.0; _]; _],
            surroundings: [[0.0; _]; _],
            first: Dense::ZERO,
        });
        Self { shared, by_input: vec![Specific::ZERO; Inputs::COUNT] }
    }

    /// The weights that the engine plays with.
    pub fn built_in() -> &'static Self {
        Self::in_file(DataFile::Weights).expect("the weights are there")
    }

    /// The weights that guide a game's proofs by threats, if it has any besides those that play.
    pub(crate) fn built_in_for_proofs(rules: Rules, attacker: Player) -> Option<&'static Self> {
        Self::in_file(DataFile::proof_weights(rules, attacker)?)
    }

    /// They are read when they are first needed.
    pub(crate) fn in_file(file: DataFile) -> Option<&'static Self> {
        static READ: [OnceLock<Weights>; DataFile::ALL.len()] = [const { OnceLock::new() }; _];
        let read = |bytes| Self::from_bytes(bytes).expect("the weights fit the network");
        file.contents().map(|bytes| READ[file as usize].get_or_init(|| read(bytes)))
    }

    /// Reads a version line, then every weight as a little-endian `i16`; `None` for anything else.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (mut weights, mut numbers) = (Self::zero(), bytes.strip_prefix(Self::MAGIC)?);
        for part in weights.parts() {
            let bytes = numbers.split_off(..2 * part.len())?.as_chunks().0;
            for (weight, &bytes) in part.iter_mut().zip(bytes) {
                *weight = f32::from(i16::from_le_bytes(bytes)) / Self::ONE;
            }
        }
        numbers.is_empty().then_some(weights)
    }

    /// All the weights, in the order in which they are saved.
    pub(crate) fn parts(&mut self) -> impl Iterator<Item = &mut [f32]> {
        let Shared { embeddings, gates, surroundings, first } = &mut *self.shared;
        let tables = [embeddings, gates, surroundings].map(|table| table.as_flattened_mut());
        let by_input = self.by_input.iter_mut().flat_map(Specific::parts);
        tables.into_iter().chain(first.parts()).chain(by_input)
    }

    /// The weights of a side that has these `inputs`.
    pub(crate) fn side(&self, inputs: Inputs) -> Side<'_> {
        let mut specific = Specific::ZERO;
        inputs.places().for_each(|place| specific.add(self.by_input[place].clone()));
        Side { shared: &self.shared, specific }
    }
}

impl Specific {
    pub(crate) const ZERO: Self = Self {
        embeddings: [[[0.0; _]; _]; _],
        gates: [[[0.0; _]; _]; _],
        own_gate: [0.0; _],
        mixing_bias: [0.0; _],
        head: Head {
            first_bias: [0.0; _],
            second: Dense::ZERO,
            value: [0.0; _],
            uncertainty: [0.0; _],
            queries: [Dense::ZERO; _],
        },
        nearness: [[0.0; _]; _],
    };

    fn parts(&mut self) -> impl Iterator<Item = &mut [f32]> {
        let Head { first_bias, second, value, uncertainty, queries: [plain, mixed] } =
            &mut self.head;
        let vectors = [
            self.embeddings.as_flattened_mut().as_flattened_mut(),
            self.gates.as_flattened_mut().as_flattened_mut(),
            &mut self.own_gate,
            &mut self.mixing_bias,
            first_bias,
            value,
            uncertainty,
            self.nearness.as_flattened_mut(),
        ];
        vectors
            .into_iter()
            .chain([second.parts(), plain.parts(), mixed.parts()].into_iter().flatten())
    }

    pub(crate) fn add(&mut self, mut other: Self) {
        for (sums, terms) in self.parts().zip(other.parts()) {
            sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += *term);
        }
    }
}

/// The weights of one side of one game. Shapes and neighbourhoods are given with that side in the place of x.
pub(crate) struct Side<'a> {
    shared: &'a Shared,
    pub(crate) specific: Specific,
}

/// The embedding of a shape, in the view of the side that has the place of x and in the other's.
pub(crate) fn embeddings([x, o]: &[Side; 2], shape: u8) -> [Row; 2] {
    let row =
        |side: &Side, shape| by_shape(&side.shared.embeddings, &side.specific.embeddings, shape);
    [row(x, shape), row(o, mirrored(shape))]
}

/// The same for its gate.
pub(crate) fn gates([x, o]: &[Side; 2], shape: u8) -> [Row; 2] {
    let row = |side: &Side, shape| by_shape(&side.shared.gates, &side.specific.gates, shape);
    [row(x, shape), row(o, mirrored(shape))]
}

/// The same for the embedding of a neighbourhood.
pub(crate) fn surroundings([x, _]: &[Side; 2], neighbourhood: u8) -> [Row; 2] {
    [neighbourhood, neighbours::exchanged(neighbourhood)]
        .map(|it| x.shared.surroundings[usize::from(neighbours::canonical(it))])
}

/// The viewer's pattern in a shape, and its opponent's.
pub(crate) fn patterns_in(shape: u8) -> [usize; 2] {
    [shape, mirrored(shape)].map(|shape| usize::from(shape) % Pattern::COUNT)
}

fn by_shape(shared: &[Row; SHAPES], specific: &[[Row; Pattern::COUNT]; 2], shape: u8) -> Row {
    let (joint, [own, other]) = (&shared[usize::from(shape)], patterns_in(shape));
    std::array::from_fn(|at| joint[at] + specific[0][own][at] + specific[1][other][at])
}
