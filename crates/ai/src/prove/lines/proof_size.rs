//! A small neural network that estimates how large the defender's proof is in the blocking game. It only orders moves.
//!
//! Each cell gets *features*: the sum of an embedding for each [bundle](super::Lines::for_each_bundle) of lines through it and
//! one for whether the pairing can spare it, cut off at zero. Each feature's sum and greatest value pass through one dense
//! layer, together with the pairing's shortfall. Nothing in it depends on the board's size or on k.

use std::sync::LazyLock;

use super::node::Node;
use crate::support::{Bits, Dense, PerCell, dot, rectify};

pub(crate) const FEATURES: usize = 16;
/// By the shortest line through the cell, the number of lines, and how many cells all the lines share if it is one.
const BUNDLE_KINDS: usize = 5 * 3 * 4;
const KINDS: usize = BUNDLE_KINDS + 2;
/// The features' sums and greatest values, and four numbers for the shortfall.
pub(crate) const POOLED: usize = 2 * FEATURES + 4;
pub(crate) const HIDDEN: usize = 32;
/// Scales the summed features to about one.
pub(crate) const POOLING: f32 = 1.0 / 16.0;

pub(crate) const MAGIC: &[u8] = b"mnk proof sizes 1\n";

pub(crate) type Features = [f32; FEATURES];

#[derive(Clone)]
pub(crate) struct SizeNetwork {
    pub(crate) embeddings: [Features; KINDS],
    pub(crate) hidden: Dense<POOLED, HIDDEN>,
    pub(crate) output: [f32; HIDDEN],
}

impl SizeNetwork {
    pub(crate) const ZERO: Self =
        Self { embeddings: [[0.0; FEATURES]; KINDS], hidden: Dense::ZERO, output: [0.0; HIDDEN] };

    pub(super) fn built_in() -> &'static Self {
        static NETWORK: LazyLock<SizeNetwork> = LazyLock::new(|| {
            let (mut network, file) = (SizeNetwork::ZERO, include_bytes!("proof-sizes.bin"));
            let weights = Vec::from_iter(network.parts().into_iter().flatten());
            assert_eq!(file.len(), MAGIC.len() + 4 * weights.len(), "the weights fit the network");
            for (weight, &bytes) in weights.into_iter().zip(file[MAGIC.len()..].as_chunks().0) {
                *weight = f32::from_le_bytes(bytes);
            }
            network
        });
        &NETWORK
    }

    /// All the weights, in the order in which they are saved.
    pub(crate) fn parts(&mut self) -> [&mut [f32]; 4] {
        let Self { embeddings, hidden, output } = self;
        [embeddings.as_flattened_mut(), hidden.weights.as_flattened_mut(), &mut hidden.bias, output]
    }

    /// The natural logarithm of the nodes that it takes to hold `node`, where the attacker is to move.
    #[inline(never)] // Its scratch space must not be part of every frame of the recursion.
    pub(crate) fn estimate<const W: usize>(&self, node: &Node<W>) -> f32 {
        estimate(self, node)
    }
}

#[cfg_attr(
    not(debug_assertions),
    multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))
)]
fn estimate<const W: usize>(network: &SizeNetwork, node: &Node<W>) -> f32 {
    // As a constant it is cleared in place, where the call would fill one word's worth and copy it.
    let mut sums = const { PerCell::<Features, W>::filled([0.0; FEATURES]) };
    let live = describe(
        node,
        #[inline(always)]
        |cell, kind| {
            let (sum, embedding) = (&mut sums[cell], network.embeddings[kind]);
            (0..FEATURES).for_each(|at| sum[at] += embedding[at]);
        },
    );
    let pooled = pool(live.iter().map(|cell| rectify(sums[cell])), node.pairing.shortfall());
    dot(&rectify(network.hidden.apply(&pooled)), &network.output)
}

/// Tells `add` of each embedding of each cell, and returns the cells.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn describe<const W: usize>(
    node: &Node<W>,
    mut add: impl FnMut(usize, usize),
) -> Bits<W> {
    let (lines, mut live) = (node.attack(), Bits::EMPTY);
    lines.for_each_bundle(
        #[inline(always)]
        |bundle| {
            // The cells on a line that needs at most two cells, three, four and five, and those on several lines.
            let (mut short, [mut once, mut twice, mut thrice]) =
                ([Bits::EMPTY; 4], [Bits::EMPTY; 3]);
            for &line in &lines.needs()[bundle.start..bundle.end] {
                let len = line.len() as usize;
                (0..4).for_each(|at| short[at] |= line.only_if(len <= at + 2));
                (thrice, twice, once) = (thrice | twice & line, twice | once & line, once | line);
            }
            let choice = bundle.common.len().clamp(2, 4) as usize - 1;
            for cell in bundle.cells.iter() {
                let is_in = |cells: &Bits<W>| usize::from(cells.contains(cell));
                let (length, count) =
                    (short.iter().map(is_in).sum::<usize>(), is_in(&twice) + is_in(&thrice));
                add(cell, (length * 3 + count) * 4 + choice * is_in(&bundle.common));
            }
            live |= bundle.cells;
        },
    );
    let spare = node.pairing.spare();
    live.iter().for_each(|cell| add(cell, BUNDLE_KINDS + usize::from(spare.contains(cell))));
    live
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn pool(cells: impl Iterator<Item = Features>, shortfall: u32) -> [f32; POOLED] {
    let (mut sums, mut greatest) = ([0.0; FEATURES], [0.0; FEATURES]);
    for features in cells {
        for at in 0..FEATURES {
            sums[at] += features[at];
            greatest[at] = if features[at] > greatest[at] { features[at] } else { greatest[at] };
        }
    }
    let mut pooled = [0.0; POOLED];
    pooled[..FEATURES].copy_from_slice(&sums.map(|sum| sum * POOLING));
    pooled[FEATURES..2 * FEATURES].copy_from_slice(&greatest);
    pooled[2 * FEATURES..]
        .copy_from_slice(&[2, 4, 8, 32].map(|most| shortfall.min(most) as f32 / most as f32));
    pooled
}
