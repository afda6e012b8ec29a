//! Counts a game tree, one ply at a time and one position for each set of mirror images.
//!
//! It uses the symmetries that the variant lists.

use std::hash::BuildHasher;

use fastrand::Rng;
use foldhash::HashMap;
use foldhash::fast::FixedState;
use mnk_rules::Position;
use mnk_rules::variant::Placement;

use super::layout::Layout;
use super::open_lines::Lines;
use crate::answer::{TreeSize, Unfinished};
use crate::support::{Bits, Budget};

/// A ply is gathered in this many hash tables, so that a table that grows copies little.
const SHARDS: usize = 64;

/// The positions of each ply from which a tree's width is estimated, and by how much the estimate may be too high.
const SAMPLE: usize = 1_000;
const SAMPLING_ERROR: f64 = 3.0;

/// The stones added by the side to move and by the other side.
type Stones<const W: usize> = [Bits<W>; 2];

pub(super) fn count<const W: usize>(
    layout: &Layout,
    start: &Position,
    memory: usize,
    budget: &Budget,
) -> Result<TreeSize, Unfinished> {
    if start.outcome().is_some() {
        return Ok(TreeSize { positions: 1, games: 1 });
    }
    let lines =
        [start.side(), start.side().opponent()].map(|player| layout.open_lines::<W>(start, player));
    let (cells, symmetries) = (layout.empty_cells::<W>(start), layout.symmetries_of(start));
    // Two plies are held at once: one in lists, and one in tables, which have spare room.
    let mut room = memory / size_of::<(Stones<W>, u128)>() * 5 / 6;
    // For each cell, those that have to be filled before it.
    let is_beneath = |cell, other| {
        let [cell, other] = [cell, other].map(|number| layout.cell(number));
        match start.rules().variant().placement {
            Placement::Anywhere => false,
            Placement::Gravity => other.column() == cell.column() && other.row() < cell.row(),
        }
    };
    let beneath = |cell| cells.iter().filter(|&other| is_beneath(cell, other)).collect();
    let supports: Vec<Bits<W>> = (0..layout.len()).map(beneath).collect();
    let hopeless = SAMPLING_ERROR * (room / 2) as f64 * symmetries.len() as f64;
    if sampled_widths(cells, &supports, &lines).any(|width| width > hopeless) {
        return Err(Unfinished::TooLarge);
    }
    let mut size = TreeSize { positions: 0, games: 0 };
    // Each entry stands for all its images, and counts the sequences of moves that reach any of them.
    let mut ply: Vec<Vec<(Stones<W>, u128)>> = vec![vec![([Bits::EMPTY; 2], 1)]];
    let (mut images, hasher) = (vec![], FixedState::default());
    for last_mover in [1, 0].into_iter().cycle().take(cells.len() as usize + 1) {
        let mut shards = vec![HashMap::default(); SHARDS];
        let listed = ply.iter().map(Vec::len).sum::<usize>();
        room = room.checked_sub(listed).ok_or(Unfinished::TooLarge)?;
        for (stones @ [mover, other], sequences) in ply.into_iter().flatten() {
            budget.spend(1)?;
            images.clear();
            images.extend(symmetries.iter().map(|images| stones.map(|set| set.image(images))));
            size.positions +=
                (images.len() / images.iter().filter(|&&image| image == stones).count()) as u64;
            let free = cells - mover - other;
            if free.is_empty() || lines[last_mover].is_completed_by(other) {
                size.games = size.games.checked_add(sequences).ok_or(Unfinished::TooLarge)?;
                continue;
            }
            for cell in free.iter().filter(|&cell| !supports[cell].meets(free)) {
                let sequels = images.iter().zip(&symmetries).map(|(&[mover, other], images)| {
                    [other, mover | Bits::single(images[cell].into())]
                });
                let sequel = sequels.min().unwrap_or(stones);
                let shard = &mut shards[hasher.hash_one(sequel) as usize % SHARDS];
                let held = shard.capacity();
                let total: &mut u128 = shard.entry(sequel).or_default();
                *total = total.checked_add(sequences).ok_or(Unfinished::TooLarge)?;
                room = room.checked_sub(shard.capacity() - held).ok_or(Unfinished::TooLarge)?;
            }
        }
        room += listed + shards.iter().map(HashMap::capacity).sum::<usize>();
        ply = shards.into_iter().map(Vec::from_iter).collect();
    }
    Ok(size)
}

/// Estimates from below the positions in each ply, from a sample, so that a hopeless count is refused at once.
///
/// Each position is given one parent: the one without the last mover's lowest-numbered stone on which no other rests.
/// The positions that descend from the start in this way form a tree, so none is met twice.
fn sampled_widths<const W: usize>(
    cells: Bits<W>,
    supports: &[Bits<W>],
    lines: &[Lines<W>; 2],
) -> impl Iterator<Item = f64> {
    let (mut sample, mut width, mut rng) = (vec![[Bits::EMPTY; 2]], 1.0, Rng::with_seed(0));
    let children = move |&[mover, other]: &Stones<W>| {
        let free = cells - mover - other;
        let uncovered = (mover | other).iter().fold(mover, |own, stone| own - supports[stone]);
        let is_last = move |cell: usize| {
            (uncovered - supports[cell]).first().is_none_or(|stone| cell < stone)
        };
        let moves = free.iter().filter(move |&cell| !supports[cell].meets(free) && is_last(cell));
        moves.map(move |cell| [other, mover | Bits::single(cell)])
    };
    [1, 0].into_iter().cycle().map_while(move |last_mover| {
        let open = sample.iter().filter(|&&[_, other]| !lines[last_mover].is_completed_by(other));
        let mut found = 0;
        let next = rng.choose_multiple(open.flat_map(children).inspect(|_| found += 1), SAMPLE);
        width *= f64::from(found) / sample.len() as f64;
        sample = next;
        (found > 0).then_some(width)
    })
}
