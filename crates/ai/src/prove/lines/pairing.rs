//! Pairing strategies, found as bipartite matchings.
//!
//! If disjoint pairs of cells can be chosen so that each of the attacker's lines holds a whole pair, the defender
//! answers each paired cell with its partner and the attacker never completes a line, whoever moves first. The
//! defender's extra stones only block more. Finding none proves nothing.
//!
//! Neighbouring windows of a row share a pair, so lines are put in groups, and each group is matched with two of the
//! cells common to its lines. Where the matching falls short, Hall's theorem names the crowded cells, and a group
//! inside them is split or regrouped to reach cells that are to spare.

use super::open_lines::Lines;
use crate::bits::{Bits, PerCell};

/// How many regroupings one search tries in all, and how many at each step.
const EFFORT: u32 = 36;
const BRANCHES: usize = 4;

/// Marks the lack of a neighbouring group.
const NONE: u16 = u16::MAX;

/// No pairing was found. The best attempt lacked this many cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shortfall(pub(crate) u32);

/// Looks for a pairing of `lines`. Returns its relevance zone: whichever other cell the attacker is given, a pairing
/// remains.
pub(crate) fn find<const W: usize>(lines: &Lines<W>) -> Result<Bits<W>, Shortfall> {
    search(lines, &|matching| Bits::ALL - matching.spare())
}

/// Like [`find`], and also returns the pairs. In this zone each line counts on the first pair that it holds.
pub(crate) fn find_pairs<const W: usize>(lines: &Lines<W>) -> Option<(Vec<Bits<W>>, Bits<W>)> {
    let regroup = |matching: &Matching<W>| {
        let mut matching = matching.clone();
        (0..matching.len).for_each(|index| matching.group(index).allowed = Bits::ALL);
        for &line in lines.needs() {
            let first = line.iter().filter(|&cell| matching.used.contains(cell));
            let owners = first.map(|cell| usize::from(matching.owner[cell]));
            let first = owners.filter(|&it| matching.groups()[it].held.is_subset(line)).min();
            matching.group(first.expect("each line holds a pair")).allowed &= line;
        }
        let useful = matching.groups().iter().filter(|group| group.allowed != Bits::ALL);
        (useful.map(|group| group.held).collect(), Bits::ALL - matching.spare())
    };
    search(lines, &regroup).ok()
}

/// What `read` makes of a complete matching.
#[inline(never)] // Its scratch space must not be part of every frame of the recursion.
fn search<const W: usize, T>(
    lines: &Lines<W>,
    read: &impl Fn(&Matching<W>) -> T,
) -> Result<T, Shortfall> {
    let (mut matching, mut wanted, mut live) = (Matching::new(), 0, Bits::EMPTY);
    lines.for_each_bundle(|bundle| {
        matching.append(bundle.common, bundle.start, bundle.end);
        wanted += 2;
        live |= bundle.cells;
    });
    if wanted > live.len() {
        return Err(Shortfall(wanted - live.len()));
    }
    let mut search =
        Regrouping { lines: lines.needs(), live, effort: EFFORT, least_missing: u32::MAX };
    search.complete(&mut matching, u32::MAX, read).ok_or(Shortfall(search.least_missing))
}

/// The lines `start..end`, which are to share one pair.
#[derive(Clone, Copy, Default)]
struct Group<const W: usize> {
    /// The cells on all of its lines.
    allowed: Bits<W>,
    /// The cells that it is matched with: two, once it is satisfied.
    held: Bits<W>,
    start: u16,
    end: u16,
    previous: u16,
    next: u16,
}

#[derive(Clone)]
struct Matching<const W: usize> {
    /// Each group takes two cells, so there is room for any matching that can be completed.
    groups: [[Group<W>; 32]; W],
    len: usize,
    owner: PerCell<u16, W>,
    used: Bits<W>,
}

impl<const W: usize> Matching<W> {
    fn new() -> Self {
        let groups = [[Group::default(); 32]; W];
        Self { groups, len: 0, owner: PerCell::filled(NONE), used: Bits::EMPTY }
    }

    fn groups(&self) -> &[Group<W>] {
        &self.groups.as_flattened()[..self.len]
    }

    fn group(&mut self, index: usize) -> &mut Group<W> {
        &mut self.groups.as_flattened_mut()[index]
    }

    /// Adds a group after the last, if there is room.
    fn append(&mut self, allowed: Bits<W>, start: usize, end: usize) {
        if self.len < 32 * W {
            let (index, start, end) = (self.len as u16, start as u16, end as u16);
            let (previous, held) = (index.wrapping_sub(1), Bits::EMPTY);
            *self.group(self.len) = Group { allowed, held, start, end, previous, next: NONE };
            if previous != NONE {
                self.group(previous.into()).next = index;
            }
            self.len += 1;
        }
    }

    /// Gives every group two cells if it can. Returns how many cells are missing, and the cells that are fought over.
    fn fill(&mut self) -> (u32, Bits<W>) {
        let (mut missing, mut crowded) = (0, Bits::EMPTY);
        for index in 0..self.len {
            while !self.group(index).held.has_two() {
                // No path leads out of the cells that an earlier failure has reached.
                let (mut tried, mut reached) = (crowded, crowded);
                if !self.augment(index, &mut tried, &mut reached) {
                    missing += if self.group(index).held.is_empty() { 2 } else { 1 };
                    crowded = reached;
                    break;
                }
            }
        }
        (missing, crowded)
    }

    /// Finds one more cell for a group, moving other groups aside if it must.
    fn augment(&mut self, index: usize, tried: &mut Bits<W>, reached: &mut Bits<W>) -> bool {
        let Group { allowed, held, .. } = *self.group(index);
        if let Some(cell) = (allowed - self.used).first() {
            self.give(cell, index);
            return true;
        }
        let contested = allowed - held - *tried;
        *tried |= contested;
        *reached |= allowed;
        for cell in contested.iter() {
            let rival = self.owner[cell].into();
            if self.augment(rival, tried, reached) {
                self.group(rival).held -= Bits::single(cell);
                self.give(cell, index);
                return true;
            }
        }
        false
    }

    fn give(&mut self, cell: usize, index: usize) {
        self.owner[cell] = index as u16;
        self.group(index).held |= Bits::single(cell);
        self.used |= Bits::single(cell);
    }

    /// The cells that are unused, or that their group can give up by moving towards an unused one.
    fn spare(&self) -> Bits<W> {
        let mut spare = Bits::ALL - self.used;
        loop {
            let before = spare;
            for group in self.groups() {
                spare |= group.held.only_if((group.allowed - group.held).meets(spare));
            }
            if spare == before {
                return spare;
            }
        }
    }

    /// Makes a group stand for `lines[start..end]`. It keeps those of its cells that still serve.
    fn reassign(&mut self, index: usize, lines: &[Bits<W>], start: u16, end: u16) {
        let allowed = common(lines, start, end);
        let group = self.group(index);
        let released = group.held - allowed;
        *group = Group { allowed, held: group.held & allowed, start, end, ..*group };
        self.used -= released;
    }

    fn apply(&mut self, change: Change, lines: &[Bits<W>]) {
        let (index, cut) = (usize::from(change.group), change.cut);
        let Group { start, end, previous, next, .. } = *self.group(index);
        match change.kind {
            Kind::TailToNext => {
                let next_end = self.group(next.into()).end;
                self.reassign(index, lines, start, cut);
                self.reassign(next.into(), lines, cut, next_end);
            }
            Kind::HeadToPrevious => {
                let previous_start = self.group(previous.into()).start;
                self.reassign(index, lines, cut, end);
                self.reassign(previous.into(), lines, previous_start, cut);
            }
            Kind::Split => {
                let tail = self.len;
                self.len += 1;
                *self.group(tail) = Group { previous: change.group, next, ..Group::default() };
                self.group(index).next = tail as u16;
                if next != NONE {
                    self.group(next.into()).previous = tail as u16;
                }
                self.reassign(index, lines, start, cut);
                self.reassign(tail, lines, cut, end);
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Split,
    TailToNext,
    HeadToPrevious,
}

/// Cuts a group before the line `cut`.
#[derive(Clone, Copy)]
struct Change {
    promise: u32,
    kind: Kind,
    group: u16,
    cut: u16,
}

/// A bounded search over ways to group the lines.
struct Regrouping<'a, const W: usize> {
    lines: &'a [Bits<W>],
    live: Bits<W>,
    effort: u32,
    least_missing: u32,
}

impl<const W: usize> Regrouping<'_, W> {
    /// Goes on only while each change leaves fewer cells missing.
    fn complete<T>(
        &mut self,
        matching: &mut Matching<W>,
        missing_before: u32,
        read: &impl Fn(&Matching<W>) -> T,
    ) -> Option<T> {
        let (missing, crowded) = matching.fill();
        if missing == 0 {
            return Some(read(matching));
        }
        self.least_missing = self.least_missing.min(missing);
        if missing >= missing_before || self.effort == 0 {
            return None;
        }
        for change in self.promising_changes(matching, missing, crowded).into_iter().flatten() {
            self.effort = self.effort.checked_sub(1)?;
            let mut changed = matching.clone();
            changed.apply(change, self.lines);
            if let Some(found) = self.complete(&mut changed, missing, read) {
                return Some(found);
            }
        }
        None
    }

    /// The best few changes that take pressure off the crowded cells, best first.
    fn promising_changes(
        &self,
        matching: &Matching<W>,
        missing: u32,
        crowded: Bits<W>,
    ) -> [Option<Change>; BRANCHES] {
        let (groups, spare) = (matching.groups(), matching.spare());
        let slack = self.live.len() - 2 * groups.len() as u32;
        let spare_in =
            |cells: Bits<W>| u32::from(cells.meets(spare)) + u32::from((cells & spare).has_two());
        let joined = |cells: Bits<W>, neighbour: u16| {
            Some(groups.get(usize::from(neighbour))?.allowed & cells).filter(|both| both.has_two())
        };
        let (mut best, mut handovers) = ([None; BRANCHES], 0);
        for (group, index) in
            groups.iter().zip(0..).filter(|(group, _)| group.allowed.is_subset(crowded))
        {
            for cut in group.start + 1..group.end {
                let (head, tail) =
                    (common(self.lines, group.start, cut), common(self.lines, cut, group.end));
                // A handover takes no more cells than before, so it comes before any split.
                let handover = |kept, both, kind| {
                    (spare_in(kept) > 0).then(|| (100 + spare_in(kept) + spare_in(both), kind))
                };
                let offer = if let Some(both) = joined(tail, group.next) {
                    handover(head, both, Kind::TailToNext)
                } else if let Some(both) = joined(head, group.previous) {
                    handover(tail, both, Kind::HeadToPrevious)
                } else {
                    let outside = spare_in(head) + spare_in(tail);
                    let unused = (head | tail) - matching.used;
                    (outside > 2 && slack >= 2).then(|| (8 * outside + unused.len(), Kind::Split))
                };
                if let Some((promise, kind)) = offer {
                    handovers += u32::from(kind != Kind::Split);
                    keep_best(&mut best, Change { promise, kind, group: index, cut });
                }
            }
        }
        // A split spends two more cells and gains one, seldom two.
        if missing > handovers + slack * 3 / 4 { [None; BRANCHES] } else { best }
    }
}

fn keep_best(best: &mut [Option<Change>], mut change: Change) {
    for slot in best {
        match slot {
            Some(kept) if kept.promise > change.promise => {}
            Some(kept) => std::mem::swap(kept, &mut change),
            None => return *slot = Some(change),
        }
    }
}

fn common<const W: usize>(lines: &[Bits<W>], start: u16, end: u16) -> Bits<W> {
    lines[start.into()..end.into()].iter().fold(Bits::ALL, |common, &line| common & line)
}
