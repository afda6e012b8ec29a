//! A position as the solver sees it: two sets of open lines, and whose turn it is.

use std::ops::{Index, IndexMut, Not};

use mnk_rules::variant::Properties;

use super::open_lines::Lines;
use super::pairing::Pairing;
use super::shortcuts::{MAKER_BREAKER, Shortcuts};
use crate::support::Bits;

/// The attacker tries to win. The defender is content with anything else.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Side {
    #[default]
    Attacker,
    Defender,
}

impl Side {
    pub(crate) const BOTH: [Side; 2] = [Side::Attacker, Side::Defender];
}

impl Not for Side {
    type Output = Side;

    fn not(self) -> Side {
        if self == Side::Attacker { Side::Defender } else { Side::Attacker }
    }
}

impl<T> Index<Side> for [T; 2] {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<Side> for [T; 2] {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}

/// Who succeeds from a node, and how.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Proof<const W: usize> {
    pub(crate) winner: Side,
    /// The relevance zone: the proof still holds if the other side is given any one cell outside it.
    pub(crate) zone: Bits<W>,
    /// The move that does it, if the winner is to move and not every move will do.
    pub(crate) cell: Option<usize>,
}

impl<const W: usize> Proof<W> {
    pub(crate) fn new(winner: Side, zone: Bits<W>) -> Self {
        Self { winner, zone, cell: None }
    }

    /// The winner is to move, and plays `cell`.
    pub(crate) fn by(self, cell: usize) -> Self {
        Self { zone: self.zone | Bits::single(cell), cell: Some(cell), ..self }
    }
}

/// The game that a node belongs to, and the shortcuts that it is searched with.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mode {
    properties: Properties,
    /// The shortcuts asked for, and those of them that are sound with `properties`.
    wanted: Shortcuts,
    sound: Shortcuts,
    /// Whether this is the blocking game that stands in for a real one.
    pub(crate) relaxed: bool,
}

impl Mode {
    pub(crate) fn new(properties: Properties, wanted: Shortcuts) -> Self {
        let sound = wanted & Shortcuts::sound_for(properties);
        Self { properties, wanted, sound, relaxed: false }
    }
}

#[derive(Default)]
pub(crate) struct Node<const W: usize> {
    pub(crate) mode: Mode,
    pub(crate) lines: [Lines<W>; 2],
    pub(crate) free: Bits<W>,
    pub(crate) mover: Side,
    /// The moves by both sides within which the attacker has to win.
    pub(crate) plies: Option<u32>,
    /// For each side, the cells that the last simplification counted on it not having.
    pub(crate) set_aside: [Bits<W>; 2],
    /// For the attacker's lines. It is up to date once a node with the attacker to move is simplified.
    pub(crate) pairing: Pairing<W>,
}

impl<const W: usize> Node<W> {
    pub(crate) fn allows(&self, shortcut: Shortcuts) -> bool {
        self.mode.sound.contains(shortcut)
    }

    pub(crate) fn has(&self, properties: Properties) -> bool {
        self.mode.properties.contains(properties)
    }

    pub(crate) fn attack(&self) -> &Lines<W> {
        &self.lines[Side::Attacker]
    }

    /// The cells that bear on a line of either side.
    pub(crate) fn live(&self) -> Bits<W> {
        self.lines[Side::Attacker].cells() | self.lines[Side::Defender].cells()
    }

    /// About what this node and each one below it take.
    pub(crate) fn bytes(&self) -> usize {
        let lists =
            self.lines.iter().map(|lines| size_of_val(lines.needs()) + size_of_val(lines.flanks()));
        size_of::<Self>() + lists.sum::<usize>()
    }

    /// Whether the defender can only block: the Maker–Breaker game.
    pub(crate) fn is_blocking_game(&self) -> bool {
        self.has(MAKER_BREAKER) && self.lines[Side::Defender].is_empty()
    }

    /// Becomes `parent` after its mover has played `cell`.
    pub(crate) fn set_to_child(&mut self, parent: &Self, cell: usize) {
        self.set_to_unsimplified_child(parent, cell);
        self.simplify(&[parent.mover]);
    }

    pub(crate) fn set_to_unsimplified_child(&mut self, parent: &Self, cell: usize) {
        let (mover, stone) = (parent.mover, Bits::single(cell));
        self.copy_from(parent);
        self.lines[mover].claim(stone);
        self.lines[!mover].block(stone);
        match mover {
            // The attempt would keep the lines that a horizon or an overline takes away.
            _ if parent.plies.is_some() || !parent.has(MAKER_BREAKER) => self.pairing.forget(),
            Side::Attacker => self.pairing.claim(cell),
            Side::Defender => self.pairing.block(cell),
        }
        self.free -= stone;
        self.mover = !mover;
        self.plies = parent.plies.map(|plies| plies - 1);
    }

    /// Becomes the blocking game of `real`, in which the defender's lines count for nothing and any run of k wins.
    ///
    /// Sound one way only: both changes favour the attacker, so a defender who holds here
    /// holds in the real game. An attacker who wins here has proved nothing.
    pub(crate) fn relax(&mut self, real: &Self) {
        self.set_to_blocking_game(real);
        self.simplify(&[Side::Attacker]);
    }

    pub(crate) fn set_to_blocking_game(&mut self, real: &Self) {
        self.copy_from(real);
        self.mode = Mode { relaxed: true, ..Mode::new(MAKER_BREAKER, real.mode.wanted) };
        self.lines[Side::Defender].clear();
        self.lines[Side::Attacker].forget_flanks();
    }

    pub(crate) fn simplified(mut self) -> Self {
        self.simplify(&Side::BOTH);
        self
    }

    /// Drops the lines that cannot bear on the result, after the sides in `gained` have gained stones.
    pub(crate) fn simplify(&mut self, gained: &[Side]) {
        self.simplify_with(gained, |_| {});
    }

    /// `on_pair` hears of each pair of cells with which lines are peeled off.
    pub(crate) fn simplify_with(&mut self, gained: &[Side], on_pair: impl FnMut(Bits<W>)) {
        self.set_aside = [Bits::EMPTY; 2];
        if self.allows(Shortcuts::SUBSUMPTION) {
            gained.iter().for_each(|&side| self.lines[side].drop_supersets());
        }
        if let Some(plies) = self.plies.filter(|_| self.allows(Shortcuts::HORIZON)) {
            for side in Side::BOTH {
                let moves = (plies + u32::from(side == self.mover)) / 2;
                self.set_aside[side] = self.lines[side].drop_longer_than(moves);
            }
        }
        // While the defender has lines, few cells are private, and looking for them costs more than it saves.
        if self.allows(Shortcuts::PEELING) && self.is_blocking_game() {
            self.set_aside[Side::Attacker] |= self.lines[Side::Attacker].peel(on_pair);
        }
        // In a race, threats settle so many nodes that it pays to look for those first.
        let may_pair = self.mover == Side::Attacker && self.allows(Shortcuts::PAIRING);
        if may_pair && (self.is_blocking_game() || self.is_open()) {
            self.pairing.improve(&self.lines[Side::Attacker], self.allows(Shortcuts::CYCLES));
        }
    }

    /// A proof of this node as it was before it was simplified.
    pub(crate) fn unsimplified(&self, proof: Proof<W>) -> Proof<W> {
        Proof { zone: proof.zone | self.set_aside[!proof.winner], ..proof }
    }

    fn copy_from(&mut self, other: &Self) {
        (self.mode, self.free, self.mover, self.plies) =
            (other.mode, other.free, other.mover, other.plies);
        Side::BOTH.into_iter().for_each(|side| self.lines[side].copy_from(&other.lines[side]));
        self.pairing.copy_from(&other.pairing);
    }
}
