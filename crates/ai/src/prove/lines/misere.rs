//! The shortcuts of a game in which a line loses, and the defender only has to keep off its own lines.

use super::node::{Node, Side};
use super::shortcuts::Shortcuts;
use crate::support::Bits;

impl<const W: usize> Node<W> {
    /// Lu's counterpart of the Erdős–Selfridge bound, with the attacker to move.
    ///
    /// A defender who takes the lightest cell adds no more weight to its lines than the attacker's next move has to take
    /// away. A complete line would weigh 1, and one that needs only the last cell of the board 1/2.
    pub(crate) fn misere_potential_is_too_low(&self) -> bool {
        let (lines, moves_last) = (&self.lines[Side::Defender], self.free.len().is_multiple_of(2));
        let (potential, weights) = (lines.potential(), lines.cell_weights());
        self.free.iter().all(|cell| potential - weights[cell] < if moves_last { 0.5 } else { 1.0 })
    }

    /// Whether the defender can answer each of the attacker's moves with its image under a symmetry.
    ///
    /// The symmetry has to pair off all the free cells. A line that holds a pair is never the defender's, and before it
    /// completes any other, the attacker has taken all of that line's image, which has to hold a line of its own.
    pub(crate) fn can_mirror(&self, images: &[u16]) -> bool {
        let is_safe = |&line: &Bits<W>| {
            let image = line.image(images);
            image.meets(line) || self.attack().needs().iter().any(|other| other.is_subset(image))
        };
        self.allows(Shortcuts::MIRRORING)
            && self.mover == Side::Attacker
            && self.unpaired(images).is_empty()
            && self.lines[Side::Defender].needs().iter().all(is_safe)
    }

    /// The free cells that a symmetry does not exchange with another free cell.
    pub(crate) fn unpaired(&self, images: &[u16]) -> Bits<W> {
        let is_unpaired = |&cell: &usize| {
            let image = usize::from(images[cell]);
            image == cell || !self.free.contains(image) || usize::from(images[image]) != cell
        };
        self.free.iter().filter(is_unpaired).collect()
    }
}
