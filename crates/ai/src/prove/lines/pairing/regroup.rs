//! A local search for the grouping of lines that leaves the matching fewest cells short.

use fastrand::Rng;

use super::cycles;
use super::matching::{Group, Matching};
use crate::support::Bits;

/// How many changes are tried at each step.
const TRIES: usize = 12;

/// A limit on the changes tried, times the cost of each, so that the largest boards read the clock in time.
const MOST_WORK: usize = 300_000;

/// A handover takes no more cells than before, so its promise is this much greater than a split's.
const HANDOVER: u32 = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// The lines from the cut on become a group of their own.
    Split,
    /// The border between the group and the next moves to the cut.
    Handover,
    /// The group takes in the next.
    Merge,
}

#[derive(Clone, Copy)]
struct Change {
    promise: u32,
    kind: Kind,
    group: u16,
    cut: u16,
}

/// Regroups for as long as some change leaves fewer cells missing, and returns how many still are. To get away from a
/// dead end, it may also make `sideways_moves` changes that gain nothing, in an order that is shaken up. Given a list for
/// `cycles`, it ends by looking for some.
#[cfg_attr(
    not(debug_assertions),
    multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))
)]
pub(super) fn descend<const W: usize>(
    matching: &mut Matching<W>,
    lines: &[Bits<W>],
    mut sideways_moves: usize,
    cycles: Option<&mut Vec<Bits<W>>>,
) -> u32 {
    let (mut missing, mut crowded) = matching.fill();
    let (mut changed, mut changes) = (Matching::default(), vec![]);
    let mut rng = Rng::with_seed(matching.used.words()[0]);
    let mut tries_left = MOST_WORK / (W * W * matching.groups.len() / 4 + 1);
    'descent: while missing > 0 && tries_left > 0 {
        list_changes(matching, lines, crowded, sideways_moves > 0, &mut changes);
        if sideways_moves > 0 {
            changes.iter_mut().for_each(|change| change.promise += rng.u32(..HANDOVER));
        }
        let mut sideways = None;
        for _ in 0..TRIES {
            let Some(at) = (0..changes.len()).max_by_key(|&at| changes[at].promise) else { break };
            let change = changes.swap_remove(at);
            tries_left = tries_left.saturating_sub(1);
            changed.copy_from(matching);
            apply(&mut changed, change, lines);
            let (still_missing, reached) = changed.fill();
            if still_missing < missing {
                std::mem::swap(matching, &mut changed);
                (missing, crowded) = (still_missing, reached);
                continue 'descent;
            }
            sideways = sideways.or((still_missing == missing).then_some(change));
        }
        let Some(change) = sideways.filter(|_| sideways_moves > 0) else { break };
        sideways_moves -= 1;
        apply(matching, change, lines);
        (missing, crowded) = matching.fill();
    }
    if let Some(cycles) = cycles.filter(|_| missing > 0) {
        cycles::find(matching, crowded, missing, &mut rng, cycles);
        missing -= cycles.len() as u32;
    }
    missing
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn apply<const W: usize>(matching: &mut Matching<W>, change: Change, lines: &[Bits<W>]) {
    let at = usize::from(change.group);
    let group = matching.groups[at];
    if change.kind == Kind::Split {
        matching.groups.insert(at + 1, Group { held: Bits::EMPTY, ..group });
    }
    let next = matching.groups[at + 1];
    if change.kind == Kind::Merge {
        matching.used -= matching.groups.remove(at + 1).held;
        matching.reassign(at, lines, group.start, next.end);
    } else {
        matching.reassign(at, lines, group.start, change.cut);
        matching.reassign(at + 1, lines, change.cut, next.end);
    }
}

/// The changes that may take pressure off the `crowded` cells. With `is_bold`, also those that can only pave the way.
#[cfg_attr(not(debug_assertions), inline(always))]
fn list_changes<const W: usize>(
    matching: &Matching<W>,
    lines: &[Bits<W>],
    crowded: Bits<W>,
    is_bold: bool,
    changes: &mut Vec<Change>,
) {
    let (groups, spare) = (&matching.groups, matching.spare(Bits::EMPTY));
    let spare_in =
        |cells: Bits<W>| u32::from(cells.meets(spare)) + u32::from((cells & spare).has_two());
    changes.clear();
    let mut offer = |promise, kind, group: usize, cut| {
        changes.push(Change { promise, kind, group: group as u16, cut })
    };
    // The cells that a neighbour would have in common with more lines, and those that it holds.
    let joined = |cells: Bits<W>, neighbour: Option<&Group<W>>| {
        neighbour.map(|it| (it.allowed & cells, it.held)).filter(|(both, _)| both.has_two())
    };
    for (at, group) in groups.iter().enumerate() {
        let previous = groups.get(at.wrapping_sub(1)).filter(|it| it.end == group.start);
        let next = groups.get(at + 1).filter(|it| it.start == group.end);
        let is_crowded = group.allowed.is_subset(crowded);
        if let Some((both, held)) = joined(group.allowed, next) {
            let may_gain = is_crowded && held.is_subset(crowded) && both.meets(group.held | held);
            if is_bold || may_gain {
                offer(both.len(), Kind::Merge, at, 0);
            }
        }
        for cut in (group.start + 1..group.end).filter(|_| is_crowded) {
            let head = matching.common(lines, group.start, cut);
            let tail = matching.common(lines, cut, group.end);
            let to_next = joined(tail, next).map(|joint| (head, joint, at));
            let handover = to_next.or_else(|| joined(head, previous).map(|it| (tail, it, at - 1)));
            if let Some((kept, (both, held), left)) = handover {
                if kept.meets(spare) && (is_bold || both.meets(spare) || held.is_subset(both)) {
                    offer(HANDOVER + spare_in(kept) + spare_in(both), Kind::Handover, left, cut);
                }
                continue;
            }
            // A split takes two more cells, so it gains only if it reaches three.
            let reached = spare_in(head) + spare_in(tail);
            if reached + u32::from(is_bold) > 2 {
                offer(8 * reached + ((head | tail) - matching.used).len(), Kind::Split, at, cut);
            }
        }
    }
}
