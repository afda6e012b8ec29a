//! What can be said of a node without searching it.

use mnk_rules::variant::Properties;

use super::node::{Node, Proof, Side};
use super::open_lines::Summary;
use super::shortcuts::Shortcuts;
use crate::support::Bits;

pub(crate) enum StaticResult<const W: usize> {
    Settled(Proof<W>),
    /// Only this move needs searching.
    Forced(usize),
    Open,
}

impl<const W: usize> Node<W> {
    pub(crate) fn summary(&self) -> [Summary<W>; 2] {
        Side::BOTH.map(|side| self.lines[side].summary())
    }

    /// Whether the attacker has no line left to win by, or no time.
    pub(crate) fn is_beyond_winning(&self) -> bool {
        let owner = if self.has(Properties::LINE_LOSES) { Side::Defender } else { Side::Attacker };
        self.lines[owner].is_empty() || self.plies == Some(0)
    }

    /// Whether nothing settles the game or forces a move.
    pub(crate) fn is_open(&self) -> bool {
        matches!(self.static_result(&self.summary()), StaticResult::Open)
    }

    /// Looks for the end of the game, and for threats that decide it or force a move.
    pub(crate) fn static_result(&self, summaries: &[Summary<W>; 2]) -> StaticResult<W> {
        use StaticResult::{Forced, Open, Settled};
        if self.is_beyond_winning() {
            return Settled(Proof::new(Side::Defender, Bits::EMPTY));
        }
        let (mover, own, other) = (self.mover, &summaries[self.mover], &summaries[!self.mover]);
        if self.has(Properties::LINE_LOSES) {
            let must_make_line = self.free.is_subset(own.wins);
            return if must_make_line { Settled(Proof::new(!mover, Bits::ALL)) } else { Open };
        }
        if let Some(cell) = own.wins.first() {
            return Settled(Proof::new(mover, Bits::EMPTY).by(cell));
        }
        // The mover has no win of its own. Only a stone on a winning cell stops it, and no stone gives the other side
        // one. The horizon must leave time to use the threats.
        let has_time = self.plies.is_none() || self.allows(Shortcuts::HORIZON);
        if self.allows(Shortcuts::FORCED_MOVES) && has_time {
            if other.wins.has_two() {
                return Settled(Proof::new(!mover, other.wins.first_two() | own.threats));
            }
            if let Some(cell) = other.wins.first() {
                return Forced(cell);
            }
            if let Some(cell) = own.forks.first() {
                return Settled(Proof::new(mover, self.fork_cells(cell) | other.threats).by(cell));
            }
        }
        self.free_threat(own).map_or(Open, Forced)
    }

    fn fork_cells(&self, fork: usize) -> Bits<W> {
        let lines = self.lines[self.mover].needs().iter();
        let threats = lines.filter(|line| line.contains(fork) && line.len() == 2);
        threats.fold(Bits::EMPTY, |cells, &line| if cells.len() < 3 { cells | line } else { cells })
    }

    /// A threat whose forced answer lies on no other line.
    ///
    /// Sound in the blocking game without a horizon: the attacker gains a stone and keeps the move, and gives up only
    /// a line that the defender could have paired.
    fn free_threat(&self, own: &Summary<W>) -> Option<usize> {
        let applies =
            self.mover == Side::Attacker && self.plies.is_none() && self.is_blocking_game();
        let answer = (own.threats - own.shared)
            .only_if(applies && self.allows(Shortcuts::FREE_THREATS))
            .first()?;
        let line = self.attack().needs().iter().find(|line| line.contains(answer))?;
        (*line - Bits::single(answer)).first()
    }

    /// Looks for a whole strategy that stops an attacker who is to move.
    pub(crate) fn static_defence(&self) -> Option<Proof<W>> {
        if self.mover != Side::Attacker {
            return None;
        }
        let paired = self.allows(Shortcuts::PAIRING).then(|| self.pairing.zone()).flatten();
        let zone = paired.or_else(|| self.potential_is_too_low().then(|| self.attack().cells()))?;
        Some(Proof::new(Side::Defender, zone))
    }

    /// Erdős and Selfridge: let a line that needs n cells weigh 2^-n. A defender who always takes the heaviest cell
    /// never lets the total grow, so if it is below 1 after the attacker's best move, no line is ever completed.
    pub(crate) fn potential_is_too_low(&self) -> bool {
        if !self.allows(Shortcuts::POTENTIAL) {
            return false;
        }
        if self.has(Properties::LINE_LOSES) {
            return self.misere_potential_is_too_low();
        }
        let potential = self.attack().potential();
        potential < 1.0 && {
            let weights = self.attack().cell_weights();
            self.attack().cells().iter().all(|cell| potential + weights[cell] < 1.0)
        }
    }
}

/// The shortcuts of a game in which a line loses, and the defender only has to keep off its own lines.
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
