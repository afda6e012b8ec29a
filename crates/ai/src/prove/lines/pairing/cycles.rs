//! Cycles of groups, which do with one cell less than a pairing. Uiterwijk's triangles and squares are the shortest.
//!
//! The groups are the sides of a polygon, and neighbours share a corner. Each side has one more cell between its corners,
//! except the *short side*. The defender answers the attacker's first stone in the cycle with a corner of the short side.
//! That blocks two sides and leaves a chain with one cell to spare, so its sides can be paired away from the attacker's
//! stone. Cycles share no cell with each other or with a pair, so each is a game of its own. This holds wherever a
//! pairing does.
//!
//! In a matching, the short side is a group that holds one cell. It wants a cell that another group holds, which wants
//! one of a third, and so on until a group wants the short side's own.

use arrayvec::ArrayVec;
use fastrand::Rng;

use super::matching::{Group, Matching};
use crate::support::Bits;

/// Limits that keep the search cheap on the largest boards.
const MOST_GROUPS: usize = 64;
const MOST_SIDES: usize = 12;
const MOST_SHIFTS: u32 = 32;

/// How often, for each missing cell, a group that is on no cycle may take a cell and leave another group short.
const SHIFTS: u32 = 4;

/// The cells of a cycle in order: a corner of the short side, and then each other side's middle cell and far corner.
pub(crate) struct Cycle<const W: usize>(ArrayVec<Bits<W>, { 2 * MOST_SIDES + 1 }>);

impl<const W: usize> Cycle<W> {
    /// The cycle whose groups hold `cells`.
    pub(super) fn of(matching: &Matching<W>, cells: Bits<W>) -> Self {
        let sides =
            Vec::from_iter(matching.groups.iter().copied().filter(|it| it.held.meets(cells)));
        let short = sides.iter().find(|it| !it.held.has_two()).expect("a cycle has a short side");
        let mut cycle = ArrayVec::from_iter([short.held]);
        shortest_cycle(&sides, short, |side, corner| cycle.extend([side.held - corner, corner]));
        Self(cycle)
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = usize> {
        self.0.iter().map(|cell| cell.lowest())
    }

    /// Whether `line` holds a whole side.
    pub(crate) fn blocks(&self, line: Bits<W>) -> bool {
        let long = self.0.windows(3).step_by(2).map(|side| side[0] | side[1] | side[2]);
        long.chain([self.0[0] | self.0[self.0.len() - 1]]).any(|side| side.is_subset(line))
    }
}

/// Adds the cells of some disjoint cycles to `cycles`, each of which makes up for one of the `missing` cells.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn find<const W: usize>(
    matching: &mut Matching<W>,
    crowded: Bits<W>,
    missing: u32,
    rng: &mut Rng,
    cycles: &mut Vec<Bits<W>>,
) {
    let groups = matching.groups.iter().copied().filter(|it| it.allowed.is_subset(crowded));
    // Filled in place, since moving the list would copy all of its capacity.
    let mut packing = Packing { groups: ArrayVec::new(), open: 0, cycles };
    packing.groups.extend(groups.take(MOST_GROUPS));
    packing.open = packing.groups.len();
    let mut at = 0;
    while at < packing.open {
        at = if packing.close(at) { 0 } else { at + 1 };
    }
    let mut shifted = Bits::EMPTY;
    for _ in 0..(SHIFTS * missing).min(MOST_SHIFTS) {
        if packing.cycles.len() == missing as usize {
            break;
        }
        // Taking back the last shift is the last resort.
        match packing.shift(shifted, rng) {
            None if shifted.is_empty() => break,
            cell => shifted = cell.unwrap_or_default(),
        }
    }
    for group in &packing.groups {
        let at = matching.groups.partition_point(|it| it.start < group.start);
        matching.groups[at].held = group.held;
    }
}

/// The crowded groups, of which the first `open` are on no cycle yet.
struct Packing<'a, const W: usize> {
    groups: ArrayVec<Group<W>, MOST_GROUPS>,
    open: usize,
    cycles: &'a mut Vec<Bits<W>>,
}

impl<const W: usize> Packing<'_, W> {
    /// Makes a group the short side of a cycle, if it can be one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn close(&mut self, at: usize) -> bool {
        let (short, mut cells) = (&self.groups[at], self.groups[at].held);
        let is_closed = cells.len() == 1
            && shortest_cycle(&self.groups[..self.open], short, |side, _| cells |= side.held);
        if is_closed {
            self.cycles.push(cells);
            for at in (0..self.open).rev() {
                if self.groups[at].held.meets(cells) {
                    self.open -= 1;
                    self.groups.swap(at, self.open);
                }
            }
        }
        is_closed
    }

    /// Lets some group that is short take a cell other than `kept` from one that is not, and returns the cell.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn shift(&mut self, kept: Bits<W>, rng: &mut Rng) -> Option<Bits<W>> {
        let open = &mut self.groups[..self.open];
        let pairs = open.iter().map(|it| it.held.only_if(it.held.has_two()));
        let offered = pairs.fold(Bits::EMPTY, |all, pair| all | pair) - kept;
        let can_take = |&at: &usize| !open[at].held.has_two() && open[at].allowed.meets(offered);
        let takers: Bits<{ MOST_GROUPS / 64 }> = (0..open.len()).filter(can_take).collect();
        // A `usize` would be drawn differently on a 32-bit machine.
        let mut below = |count: u64| (count > 0).then(|| rng.u64(..count) as usize);
        let taker = takers.iter().nth(below(takers.len().into())?)?;
        let choices = open[taker].allowed & offered;
        let cell = Bits::single(choices.iter().nth(below(choices.len().into())?)?);
        let giver = open.iter().position(|it| it.held.meets(cell))?;
        open[giver].held -= cell;
        open[taker].held |= cell;
        _ = self.close(giver) || self.close(taker);
        Some(cell)
    }
}

/// Searches breadth first for a cycle through `short`. If there is one, `visit` hears of each other side in order, with
/// the corner that it holds.
#[cfg_attr(not(debug_assertions), inline(always))]
fn shortest_cycle<const W: usize>(
    groups: &[Group<W>],
    short: &Group<W>,
    mut visit: impl FnMut(&Group<W>, Bits<W>),
) -> bool {
    let wanted = |group: &Group<W>, layer: Bits<W>| {
        (group.allowed - group.held).only_if(group.held.meets(layer) & group.held.has_two())
    };
    let mut layers = ArrayVec::<Bits<W>, MOST_SIDES>::new();
    let mut layer = short.allowed - short.held;
    let mut reached = layer;
    while !layer.meets(short.held) {
        if layer.is_empty() || layers.try_push(layer).is_err() {
            return false;
        }
        layer = groups.iter().fold(Bits::EMPTY, |all, it| all | wanted(it, layer)) - reached;
        reached |= layer;
    }
    let mut corner = short.held;
    for &layer in layers.iter().rev() {
        let side = groups.iter().find(|it| wanted(it, layer).meets(corner)).expect("it got there");
        corner = Bits::single((side.held & layer).lowest());
        visit(side, corner);
    }
    true
}
