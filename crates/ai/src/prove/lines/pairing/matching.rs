//! Groups of lines, each matched with two cells as far as the cells go.

use std::ops::Range;

use arrayvec::ArrayVec;

use crate::support::Bits;

/// A cell that takes more exchanges than this to reach is taken to be out of reach.
const LONGEST_PATH: usize = 24;

/// The lines `start..end`, which are to share one pair.
#[derive(Clone, Copy)]
pub(super) struct Group<const W: usize> {
    /// The free cells on all of its lines.
    pub(super) allowed: Bits<W>,
    /// The cells that it is matched with: two, once it is satisfied.
    pub(super) held: Bits<W>,
    pub(super) start: u16,
    pub(super) end: u16,
}

#[derive(Clone, Default)]
pub(super) struct Matching<const W: usize> {
    /// In the order of their lines.
    pub(super) groups: Vec<Group<W>>,
    free: Bits<W>,
    pub(super) used: Bits<W>,
}

impl<const W: usize> Matching<W> {
    pub(super) fn copy_from(&mut self, other: &Self) {
        self.groups.clone_from(&other.groups);
        (self.free, self.used) = (other.free, other.used);
    }

    /// The free cells on all of the lines `start..end`. Windows of a row overlap in order, so the outermost decide.
    #[inline(always)]
    pub(super) fn common(&self, lines: &[Bits<W>], start: u16, end: u16) -> Bits<W> {
        lines[usize::from(start)] & lines[usize::from(end - 1)] & self.free
    }

    /// Starts afresh, with no cell given out.
    pub(super) fn begin(&mut self, lines: &[Bits<W>], free: Bits<W>) {
        (self.free, self.used) = (free, Bits::EMPTY);
        self.groups.clear();
        self.bundle(0, 0..lines.len(), lines);
    }

    /// Inserts as few groups as can stand for the lines in `range`.
    fn bundle(&mut self, mut at: usize, range: Range<usize>, lines: &[Bits<W>]) {
        let (mut start, last) = (range.start as u16, range.end as u16);
        while start < last {
            let mut end = start + 1;
            while end < last && self.common(lines, start, end + 1).has_two() {
                end += 1;
            }
            let allowed = self.common(lines, start, end);
            self.groups.insert(at, Group { allowed, held: Bits::EMPTY, start, end });
            (at, start) = (at + 1, end);
        }
    }

    pub(super) fn claim(&mut self, stone: Bits<W>, lines: &[Bits<W>]) {
        self.free -= stone;
        self.used -= stone;
        for at in (0..self.groups.len()).rev() {
            let Some(group) = self.groups.get_mut(at).filter(|it| it.allowed.meets(stone)) else {
                continue;
            };
            (group.allowed, group.held) = (group.allowed - stone, group.held - stone);
            if !group.allowed.has_two() {
                self.rebundle(at, lines);
            }
        }
    }

    pub(super) fn block(&mut self, stone: Bits<W>, lines: &[Bits<W>]) {
        self.free -= stone;
        let is_blocked = |line: u16| lines[usize::from(line)].meets(stone);
        for at in (0..self.groups.len()).rev() {
            let Group { mut start, mut end, .. } = self.groups[at];
            if !(is_blocked(start) | is_blocked(end - 1)) {
                continue;
            }
            while start < end && is_blocked(start) {
                start += 1;
            }
            while start < end && is_blocked(end - 1) {
                end -= 1;
            }
            match start == end {
                true => self.used -= self.groups.remove(at).held,
                false => self.reassign(at, lines, start, end),
            }
        }
    }

    /// Groups anew the lines of a group that no pair can serve, together with those of its neighbours in the row.
    fn rebundle(&mut self, at: usize, lines: &[Bits<W>]) {
        let touches = |left: usize| {
            let (Some(left), Some(right)) =
                (self.groups.get(left), self.groups.get(left.wrapping_add(1)))
            else {
                return false;
            };
            left.end == right.start && self.common(lines, left.end - 1, left.end + 1).has_two()
        };
        let (first, last) =
            (at - usize::from(touches(at.wrapping_sub(1))), at + usize::from(touches(at)));
        let range = self.groups[first].start.into()..self.groups[last].end.into();
        self.groups.drain(first..=last).for_each(|group| self.used -= group.held);
        self.bundle(first, range, lines);
    }

    /// Makes a group stand for `lines[start..end]`. It keeps those of its cells that still serve.
    #[inline(always)]
    pub(super) fn reassign(&mut self, at: usize, lines: &[Bits<W>], start: u16, end: u16) {
        let (allowed, held) = (self.common(lines, start, end), self.groups[at].held);
        self.groups[at] = Group { allowed, held: held & allowed, start, end };
        self.used -= held - allowed;
    }

    /// The cells that are unused, or that their group can give up by moving towards an unused one, unless they are `fixed`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn spare(&self, fixed: Bits<W>) -> Bits<W> {
        let mut spare = Bits::ALL - self.used;
        loop {
            let before = spare;
            for group in &self.groups {
                spare |= (group.held - fixed).only_if((group.allowed - group.held).meets(spare));
            }
            if spare == before {
                return spare;
            }
        }
    }

    /// Gives every group two cells if it can. Returns how many cells are missing, and the cells that are fought over.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn fill(&mut self) -> (u32, Bits<W>) {
        let (mut missing, mut crowded) = (0, Bits::EMPTY);
        for at in 0..self.groups.len() {
            while !self.groups[at].held.has_two() {
                if let Err(reached) = self.augment(at, crowded) {
                    missing += if self.groups[at].held.is_empty() { 2 } else { 1 };
                    crowded = reached;
                    break;
                }
            }
        }
        (missing, crowded)
    }

    /// Finds one more cell for a group, moving other groups aside if it must, or else returns the cells that it has
    /// reached. No path leads out of `crowded`, which earlier failures have reached.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn augment(&mut self, first: usize, crowded: Bits<W>) -> Result<(), Bits<W>> {
        // A breadth-first search, of which each layer is the cells that one more exchange brings within reach.
        let mut layers = ArrayVec::<Bits<W>, LONGEST_PATH>::new();
        let Group { allowed, held, .. } = self.groups[first];
        let (mut layer, mut reached) = (allowed - held - crowded, crowded | allowed);
        while (layer - self.used).is_empty() {
            if layer.is_empty() || layers.try_push(layer).is_err() {
                return Err(reached);
            }
            let next = self.groups.iter().map(|it| it.allowed.only_if(it.held.meets(layer)));
            layer = next.fold(Bits::EMPTY, |all, cells| all | cells) - reached;
            reached |= layer;
        }
        let mut cell = Bits::single((layer - self.used).lowest());
        self.used |= cell;
        for &layer in layers.iter().rev() {
            let can_move = |it: &&mut Group<W>| it.allowed.meets(cell) & it.held.meets(layer);
            let group = self.groups.iter_mut().find(can_move).expect("it reached the cell");
            let released = Bits::single((group.held & layer).lowest());
            group.held = (group.held - released) | cell;
            cell = released;
        }
        self.groups[first].held |= cell;
        Ok(())
    }
}
