//! Pairing strategies, found as bipartite matchings.
//!
//! If disjoint pairs of cells can be chosen so that each of the attacker's lines holds a whole pair, the defender
//! answers each paired cell with its partner and the attacker never completes a line, whoever moves first. The
//! defender's extra stones only block more. Finding none proves nothing.
//!
//! Neighbouring windows of a row share a pair, so lines are put in groups, and each group is matched with two of the
//! cells common to its lines. Where the matching falls short, Hall's theorem names the crowded cells, and a group
//! inside them is split or regrouped to reach cells that are to spare. A move changes little, so each position starts
//! from the best attempt of the one before it. [`cycles`] make up for some of the cells that are still missing.

mod cycles;
mod matching;
mod regroup;

use std::sync::Arc;

use self::cycles::Cycle;
use self::matching::Matching;
use super::Lines;
use crate::support::Bits;

/// With this many groups, [`Pairing::polish`] takes one step that gains nothing. The steps grow with the cube, since a
/// larger board has both more ways to regroup and more moves that each missed pairing leaves to search.
const GROUPS_FOR_A_STEP: usize = 20;

/// What a whole pairing consists of.
pub(crate) struct Strategy<const W: usize> {
    pub(crate) cycles: Vec<Cycle<W>>,
    pub(crate) pairs: Vec<Bits<W>>,
    /// In this relevance zone, each line counts on a cycle or else on the first pair that it holds.
    pub(crate) zone: Bits<W>,
}

/// An attempt at a pairing, which follows the moves of a game.
#[derive(Default)]
pub(crate) struct Pairing<const W: usize> {
    /// The lines as they were when the attempt began. `None` if there is no attempt.
    lines: Option<Arc<[Bits<W>]>>,
    matching: Matching<W>,
    allows_cycles: bool,
    /// The cells of each cycle.
    cycles: Vec<Bits<W>>,
    /// The cells that it lacks. `None` from a move until [`improve`](Self::improve).
    shortfall: Option<u32>,
}

impl<const W: usize> Pairing<W> {
    /// The best attempt for `lines`, with pairs alone.
    pub(crate) fn of(lines: &Lines<W>) -> Self {
        let mut pairing = Self::default();
        pairing.improve(lines, false);
        pairing.polish();
        pairing
    }

    pub(crate) fn copy_from(&mut self, other: &Self) {
        // Threads would slow each other down by counting references at every move.
        if self.lines.as_ref().map(Arc::as_ptr) != other.lines.as_ref().map(Arc::as_ptr) {
            self.lines.clone_from(&other.lines);
        }
        self.matching.copy_from(&other.matching);
        self.cycles.clone_from(&other.cycles);
        (self.allows_cycles, self.shortfall) = (other.allows_cycles, other.shortfall);
    }

    pub(crate) fn forget(&mut self) {
        (self.lines, self.shortfall) = (None, None);
        self.matching.groups.clear();
    }

    /// The attacker takes `cell`.
    pub(crate) fn claim(&mut self, cell: usize) {
        self.lines.iter().for_each(|lines| self.matching.claim(Bits::single(cell), lines));
        self.shortfall = None;
    }

    /// The defender takes `cell`.
    pub(crate) fn block(&mut self, cell: usize) {
        self.lines.iter().for_each(|lines| self.matching.block(Bits::single(cell), lines));
        self.shortfall = None;
    }

    /// Regroups for as long as that brings a pairing nearer. If there is no attempt yet, one begins with the `open` lines,
    /// unless they have too few cells to go round.
    pub(crate) fn improve(&mut self, open: &Lines<W>, allows_cycles: bool) {
        self.allows_cycles = allows_cycles;
        if self.lines.is_none() {
            let (mut wanted, mut live) = (0, Bits::EMPTY);
            open.for_each_bundle(|bundle| (wanted, live) = (wanted + 2, live | bundle.cells));
            if wanted > live.len() {
                return self.shortfall = Some(wanted - live.len());
            }
            self.matching.begin(open.needs(), live);
            self.lines = Some(open.needs().into());
        }
        self.regroup(0);
    }

    /// Tries harder than [`improve`](Self::improve), which pays where many positions will start from this one.
    pub(crate) fn polish(&mut self) {
        let steps = self.matching.groups.len().pow(3) / GROUPS_FOR_A_STEP.pow(3);
        if steps > 0 && self.shortfall > Some(0) {
            self.regroup(steps);
        }
    }

    /// Does nothing if there is no attempt.
    pub(crate) fn regroup(&mut self, sideways_moves: usize) {
        if let Some(lines) = &self.lines {
            self.cycles.clear();
            let cycles = self.allows_cycles.then_some(&mut self.cycles);
            self.shortfall =
                Some(regroup::descend(&mut self.matching, lines, sideways_moves, cycles));
        }
    }

    /// How many cells are missing.
    pub(crate) fn shortfall(&self) -> u32 {
        self.shortfall.unwrap_or(u32::MAX)
    }

    /// The cells that the attempt can do without, one at a time.
    pub(crate) fn spare(&self) -> Bits<W> {
        self.matching.spare(self.cycle_cells()).only_if(self.lines.is_some())
    }

    fn cycle_cells(&self) -> Bits<W> {
        self.cycles.iter().fold(Bits::EMPTY, |all, &cells| all | cells)
    }

    /// If the pairing is whole, its relevance zone: whichever other cell the attacker is given, a pairing remains.
    pub(crate) fn zone(&self) -> Option<Bits<W>> {
        (self.shortfall() == 0).then(|| Bits::ALL - self.spare())
    }

    /// If the pairing is whole, as much of it as `open` need.
    pub(crate) fn strategy(&self, open: &Lines<W>) -> Option<Strategy<W>> {
        let mut matching = Some(&self.matching).filter(|_| self.shortfall() == 0)?.clone();
        let cycles = Vec::from_iter(self.cycles.iter().map(|&cells| Cycle::of(&matching, cells)));
        let fixed = self.cycle_cells();
        matching.groups.retain(|group| !group.held.meets(fixed));
        matching.groups.iter_mut().for_each(|group| group.allowed = Bits::ALL);
        for &line in open.needs().iter().filter(|&&line| !cycles.iter().any(|it| it.blocks(line))) {
            let first = matching.groups.iter_mut().find(|group| group.held.is_subset(line));
            first.expect("each line holds a pair").allowed &= line;
        }
        matching.groups.retain(|group| group.allowed != Bits::ALL);
        let pairs = Vec::from_iter(matching.groups.iter().map(|group| group.held));
        matching.used = pairs.iter().fold(fixed, |used, &pair| used | pair);
        Some(Strategy { cycles, pairs, zone: Bits::ALL - matching.spare(fixed) })
    }
}
