//! Which moves of a node need searching.

use mnk_rules::variant::Properties;

use super::node::{Node, Proof, Side};
use super::open_lines::Summary;
use super::ordering;
use super::proof_size::SizeNetwork;
use super::shortcuts::Shortcuts;
use crate::support::{Bits, PerCell};

/// The moves of a node that are still to be searched.
pub(crate) struct Moves<const W: usize> {
    pub(crate) left: Bits<W>,
    pub(crate) priority: PerCell<f32, W>,
    /// The relevance zone of the mover's failure, if every move fails.
    failure_zone: Bits<W>,
}

impl<const W: usize> Moves<W> {
    pub(crate) fn new(left: Bits<W>, priority: PerCell<f32, W>) -> Self {
        Self { left, priority, failure_zone: Bits::ALL }
    }

    /// Drops the moves that fail for the same reason as one whose refutation has this relevance zone.
    ///
    /// The refutation stands even if the mover has the failed move and one more cell outside
    /// the zone, so it stands against that cell alone.
    pub(crate) fn refute(&mut self, node: &Node<W>, zone: Bits<W>) {
        if node.allows(Shortcuts::ZONES) {
            self.left &= zone;
        }
        self.failure_zone |= zone;
    }

    /// Drops moves that are mirror images of others. The zones of their refutations would be mirrored too.
    pub(crate) fn drop_mirrored(&mut self, mirrored: Bits<W>) {
        self.left -= mirrored;
        self.failure_zone |= Bits::ALL.only_if(!mirrored.is_empty());
    }

    /// The proof that the mover fails, once no move is left.
    pub(crate) fn failure(&self, node: &Node<W>) -> Proof<W> {
        Proof::new(!node.mover, self.failure_zone)
    }
}

impl<const W: usize> Iterator for Moves<W> {
    type Item = usize;

    /// The move of highest priority, and the highest cell among equals.
    fn next(&mut self) -> Option<usize> {
        let priorities = self.left.iter().map(|cell| (cell, self.priority[cell]));
        let (best, _) =
            priorities.reduce(|best, other| if other.1 >= best.1 { other } else { best })?;
        self.left -= Bits::single(best);
        Some(best)
    }
}

impl<const W: usize> Node<W> {
    /// The moves of a node that has no static result. None of them ends the game with a line.
    pub(crate) fn moves(&self, summaries: &[Summary<W>; 2]) -> Moves<W> {
        let left = if self.allows(Shortcuts::DEAD_CELLS) {
            // A stone on no line is a pass, and any other stone is at least as good.
            summaries[Side::Attacker].live | summaries[Side::Defender].live
        } else if self.allows(Shortcuts::IDLE_CELLS) {
            // Cells that bear on no line differ in nothing, though passing may be best.
            self.free - (self.free - self.live()).without_first()
        } else {
            self.free
        };
        let losing = summaries[self.mover].wins.only_if(self.has(Properties::LINE_LOSES));
        // A win in the blocking game needs only the cells of its zone, however many others the defender is given, so
        // the zones of the defender's failures add up. Any other zone allows for one stone, and the move has used it.
        let zones_add_up = self.mover == Side::Defender && self.is_blocking_game();
        let failure_zone = Bits::ALL.only_if(!zones_add_up);
        Moves { left: left - losing, priority: ordering::priorities(self, summaries), failure_zone }
    }

    /// The moves of any node whose game is not over: the block if there is a threat, and otherwise as [`Self::moves`].
    pub(crate) fn sensible_moves(&self) -> Moves<W> {
        let summaries = self.summary();
        let block =
            summaries[!self.mover].wins.first().filter(|_| self.allows(Shortcuts::FORCED_MOVES));
        let moves = self.moves(&summaries);
        Moves { left: block.map_or(moves.left, Bits::single), ..moves }
    }

    /// The move of a proof, or else the most natural one.
    pub(crate) fn move_of(&self, proof: Proof<W>) -> usize {
        // A stored move may come from another position with the same lines, whose idle cells lie elsewhere.
        let (live, idle) = (self.live(), self.free - self.live());
        let proved =
            proof.cell.and_then(|cell| if live.contains(cell) { Some(cell) } else { idle.first() });
        let natural = || self.sensible_moves().next().or(self.free.first());
        proved.or_else(natural).expect("a game that is not over has an empty cell")
    }

    /// The moves that a proof has to consider, in about the order that the search would try them.
    pub(crate) fn candidates(&self) -> Vec<usize> {
        let mut moves = self.sensible_moves();
        moves.left -= self.dominated(self.live());
        if self.mover == Side::Defender && self.allows(Shortcuts::RELAXATION) {
            let (mut relaxed, mut child) = (Self::default(), Self::default());
            relaxed.relax(self);
            for cell in relaxed.sensible_moves().take(ordering::MOVES_LOOKED_AHEAD) {
                child.set_to_child(&relaxed, cell);
                moves.priority[cell] = match child.pairing.shortfall() {
                    0 => f32::MAX,
                    _ => ordering::priority_of_leaving(&child, SizeNetwork::built_in()),
                };
            }
        }
        moves.collect()
    }

    /// Those of `cells` for which another cell lies on all their lines, of both sides.
    ///
    /// For either mover, swapping the two cells in any play that follows turns each line that
    /// the mover completes into one completed no later, and gives the other side none. Of twins, the higher cell stays.
    #[inline(never)] // Its scratch space must not be part of every frame of the recursion.
    pub(crate) fn dominated(&self, cells: Bits<W>) -> Bits<W> {
        if !self.allows(Shortcuts::DOMINATION) {
            return Bits::EMPTY;
        }
        let mut companions = PerCell::<Bits<W>, W>::filled(Bits::ALL);
        for &line in self.lines.iter().flat_map(|lines| lines.needs()) {
            line.iter().for_each(|cell| companions[cell] &= line);
        }
        let is_dominated = |&cell: &usize| {
            let others = (companions[cell] & self.free) - Bits::single(cell);
            others.iter().any(|other| other > cell || !companions[other].contains(cell))
        };
        cells.iter().filter(is_dominated).collect()
    }
}
