//! Table keys.
//!
//! A key hashes what is left to play for, not the stones, so positions that differ only in settled parts of the board
//! share an entry.

use mnk_rules::variant::Properties;

use super::node::{Node, Proof, Side};
use crate::support::Bits;

/// 128 bits that stand for a node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Key(pub(crate) u64, pub(crate) u64);

/// The fractional parts of the square roots of the first primes: constants with nothing to hide.
const SALTS: [u64; 6] = [
    0x6a09_e667_f3bc_c909,
    0xbb67_ae85_84ca_a73b,
    0x3c6e_f372_fe94_f82b,
    0xa54f_f53a_5f1d_36f1,
    0x510e_527f_ade6_82d1,
    0x9b05_688c_2b3e_6c1f,
];

impl Key {
    /// The key of `node` with its cells `mapped`.
    pub(crate) fn of<const W: usize>(node: &Node<W>, mapped: impl Fn(Bits<W>) -> Bits<W>) -> Key {
        // Where a pass can be a good move, the number of passes that are left is part of the game.
        let passes = if node.has(Properties::EXTRA_STONE_NEVER_HURTS) {
            0
        } else {
            1 + (node.free - node.live()).len()
        };
        let horizon = node.plies.map_or(0, |plies| plies + 1);
        let mut key = Key::seed(2)
            .absorb(node.mover as u64 | u64::from(horizon) << 1 | u64::from(passes) << 32);
        for side in Side::BOTH {
            let (lines, seed) = (&node.lines[side], Key::seed(side as u64));
            let hashes = lines.needs().iter().map(|&line| seed.absorb_set(mapped(line)));
            key = if lines.flanks().is_empty() {
                hashes.fold(key, Key::plus)
            } else {
                let flanked = hashes.zip(lines.flanks());
                flanked.map(|(hash, &flanks)| hash.absorb_set(mapped(flanks))).fold(key, Key::plus)
            };
        }
        key
    }

    fn seed(role: u64) -> Self {
        Self(SALTS[0].wrapping_mul(2 * role + 1), SALTS[1].wrapping_mul(2 * role + 1))
    }

    fn absorb(self, word: u64) -> Self {
        let fold = |a: u64, b: u64| {
            let product = u128::from(a) * u128::from(b);
            product as u64 ^ (product >> 64) as u64
        };
        let (stirred, carried) = (fold(word ^ self.0, SALTS[2]), word ^ self.1);
        Self(fold(stirred ^ SALTS[3], carried), fold(stirred ^ SALTS[4], carried ^ SALTS[5]))
    }

    fn absorb_set<const W: usize>(self, set: Bits<W>) -> Self {
        set.words().into_iter().fold(self, Self::absorb)
    }

    /// Lines are summed, so that their order does not matter.
    fn plus(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0), self.1.wrapping_add(other.1))
    }
}

/// A node's key, and the symmetry under which it has that key.
#[derive(Clone, Copy)]
pub(crate) struct CanonicalKey<'a, const W: usize> {
    pub(crate) key: Key,
    symmetry: Option<&'a [u16]>,
    /// The moves that are mirror images of a higher cell in this very node.
    pub(crate) mirrored: Bits<W>,
}

impl<'a, const W: usize> CanonicalKey<'a, W> {
    /// Takes the least key of the node and its images under `symmetries`.
    pub(crate) fn of(node: &Node<W>, symmetries: &'a [Vec<u16>]) -> Self {
        let plain = Key::of(node, |cells| cells);
        let mut canonical = Self { key: plain, symmetry: None, mirrored: Bits::EMPTY };
        for images in symmetries {
            let key = Key::of(node, |cells| cells.image(images));
            if key == plain {
                canonical.mirrored |=
                    node.live().iter().filter(|&cell| usize::from(images[cell]) > cell).collect();
            } else if key < canonical.key {
                (canonical.key, canonical.symmetry) = (key, Some(images.as_slice()));
            }
        }
        canonical
    }

    /// A proof of `node`, as the table keeps it.
    pub(crate) fn to_stored(self, node: &Node<W>, proof: Proof<W>) -> Proof<W> {
        let Some(images) = self.symmetry else { return proof };
        let zone = (proof.zone & node.live()).image(images);
        Proof { zone, cell: proof.cell.map(|cell| images[cell].into()), ..proof }
    }

    /// A proof from the table, as it applies to `node`.
    pub(crate) fn to_node(self, node: &Node<W>, mut proof: Proof<W>) -> Proof<W> {
        if let Some(images) = self.symmetry {
            let is_in_zone = |&cell: &usize| proof.zone.contains(images[cell].into());
            proof.zone = node.live().iter().filter(is_in_zone).collect();
            // A pass that was stored under another numbering may be the image of no cell.
            let preimage = |stored| images.iter().position(|&cell| usize::from(cell) == stored);
            let pass = || (node.free - node.live()).first();
            proof.cell = proof.cell.and_then(|stored| preimage(stored).or_else(pass));
        }
        proof
    }
}
