//! What can be said of a node without searching it.

use mnk_rules::Rule;

use super::bits::{Bits, PerCell};
use super::lines::{Survey, weight};
use super::node::{Node, Proof, Side};
use super::pairing;
use super::shortcuts::Shortcuts;

pub(crate) enum Glance<const W: usize> {
    Settled(Proof<W>),
    /// Only this move needs searching.
    Forced(usize),
    Open,
}

impl<const W: usize> Node<W> {
    pub(crate) fn survey(&self) -> [Survey<W>; 2] {
        Side::BOTH.map(|side| self.lines[side].survey())
    }

    /// Looks for the end of the game, and for threats that decide it or force a move.
    pub(crate) fn glance(&self, surveys: &[Survey<W>; 2]) -> Glance<W> {
        let misere = self.terms.rule == Rule::Misere;
        let deciding_lines = &self.lines[if misere { Side::Defender } else { Side::Attacker }];
        if deciding_lines.is_empty() || self.plies == Some(0) {
            return Glance::Settled(Proof::new(Side::Defender, Bits::EMPTY));
        }
        let (mover, own, other) = (self.mover, &surveys[self.mover], &surveys[!self.mover]);
        if misere {
            let must_complete_a_line = self.free.is_subset(own.finishers);
            return if must_complete_a_line {
                Glance::Settled(Proof::new(!mover, Bits::ALL))
            } else {
                Glance::Open
            };
        }
        if let Some(cell) = own.finishers.first() {
            return Glance::Settled(Proof::new(mover, Bits::EMPTY).by(cell));
        }
        // Sound under freestyle and `+exact`, now that the mover has no win of its own: only a stone on a finisher
        // stops it, and no stone gives the other side a finisher. The horizon must leave time to use the threats.
        if self.may(Shortcuts::FORCED_MOVES)
            && (self.plies.is_none() || self.may(Shortcuts::HORIZON))
        {
            if other.finishers.has_two() {
                return Glance::Settled(Proof::new(
                    !mover,
                    other.finishers.first_two() | own.threats,
                ));
            }
            if let Some(cell) = other.finishers.first() {
                return Glance::Forced(cell);
            }
            if let Some(cell) = own.forks.first() {
                return Glance::Settled(
                    Proof::new(mover, self.fork_cells(cell) | other.threats).by(cell),
                );
            }
        }
        self.free_threat(own).map_or(Glance::Open, Glance::Forced)
    }

    fn fork_cells(&self, fork: usize) -> Bits<W> {
        let prongs = self.lines[self.mover]
            .needs()
            .iter()
            .filter(|line| line.contains(fork) && line.len() == 2);
        prongs.fold(Bits::EMPTY, |cells, &line| if cells.len() < 3 { cells | line } else { cells })
    }

    /// A threat whose forced answer lies on no other line.
    ///
    /// Sound in the blocking game without a horizon: the attacker gains a stone and keeps the move, and gives up only
    /// a line that the defender could have paired.
    fn free_threat(&self, own: &Survey<W>) -> Option<usize> {
        let applies =
            self.mover == Side::Attacker && self.plies.is_none() && self.is_blocking_game();
        let answer = (own.threats - own.shared)
            .first()
            .filter(|_| applies && self.may(Shortcuts::FREE_THREATS))?;
        let line = self.attack().needs().iter().find(|line| line.contains(answer))?;
        (*line - Bits::single(answer)).first()
    }

    /// Looks for a whole strategy that stops an attacker who is to move.
    pub(crate) fn standing_defence(&self) -> Option<Proof<W>> {
        if self.mover != Side::Attacker {
            return None;
        }
        let paired =
            self.may(Shortcuts::PAIRING).then(|| pairing::find(self.attack()).ok()).flatten();
        let zone = paired.or_else(|| self.potential_is_too_low().then(|| self.attack().cells()))?;
        Some(Proof::new(Side::Defender, zone))
    }

    /// Erdős and Selfridge: let a line that needs n cells weigh 2^-n. A defender who always takes the heaviest cell
    /// never lets the total grow, so if it is below 1 after the attacker's best move, no line is ever completed.
    /// Sound under freestyle and `+exact`.
    fn potential_is_too_low(&self) -> bool {
        let potential = self.attack().potential();
        if !self.may(Shortcuts::POTENTIAL) || potential >= 1.0 {
            return false;
        }
        let mut gain = PerCell::<f64, W>::filled(0.0);
        self.attack().needs().iter().for_each(|&line| gain.add(line, weight(line)));
        self.attack().cells().iter().all(|cell| potential + gain[cell] < 1.0)
    }
}
