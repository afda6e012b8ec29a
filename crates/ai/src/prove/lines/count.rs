//! Counts a game tree, one ply at a time and one position for each set of mirror images.
//!
//! It uses the symmetries that the variant lists.

use foldhash::HashMap;
use mnk_rules::Position;
use mnk_rules::variant::Placement;

use super::layout::Layout;
use crate::Unfinished;
use crate::bits::Bits;
use crate::budget::Budget;

/// Two plies are held at once, in tables that are at least 7/16 full and are copied as they grow.
const BYTES_PER_ENTRY_BYTE: usize = 5;

/// The size of a game tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TreeSize {
    pub(crate) positions: u64,
    pub(crate) games: u128,
}

impl TreeSize {
    /// The different positions that play can reach, the first included.
    pub fn positions(&self) -> u64 {
        self.positions
    }

    /// The different sequences of moves that end the game.
    pub fn games(&self) -> u128 {
        self.games
    }
}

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
    let capacity = memory / (BYTES_PER_ENTRY_BYTE * size_of::<(Stones<W>, u128)>());
    let shortest_line = lines.iter().flat_map(|lines| lines.needs()).map(|line| line.len()).min();
    // For each cell, those that have to be filled before it; and how many cells can be filled in any order.
    let is_beneath = |cell, other| {
        let [cell, other] = [cell, other].map(|number| layout.cell(number));
        match start.rules().variant().placement {
            Placement::Anywhere => false,
            Placement::Gravity => other.column() == cell.column() && other.row() < cell.row(),
        }
    };
    let beneath = |cell| cells.iter().filter(|&other| is_beneath(cell, other)).collect();
    let supports: Vec<Bits<W>> = (0..layout.len()).map(beneath).collect();
    let unordered = start.legal_moves().count() as u32;
    if widest_quiet_ply(unordered, shortest_line) / symmetries.len() as f64 > capacity as f64 {
        return Err(Unfinished::TooLarge);
    }
    let mut size = TreeSize { positions: 0, games: 0 };
    // Each entry stands for all its images, and counts the sequences of moves that reach any of them.
    let mut ply: HashMap<Stones<W>, u128> = [([Bits::EMPTY; 2], 1)].into_iter().collect();
    let mut images = vec![];
    for last_mover in [1, 0].into_iter().cycle().take(cells.len() as usize + 1) {
        let mut next_ply = HashMap::default();
        for (stones @ [mover, other], sequences) in ply {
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
                let total: &mut u128 = next_ply.entry(sequels.min().unwrap_or(stones)).or_default();
                *total = total.checked_add(sequences).ok_or(Unfinished::TooLarge)?;
            }
            if next_ply.len() > capacity {
                return Err(Unfinished::TooLarge);
            }
        }
        ply = next_ply;
    }
    Ok(size)
}

/// The most positions in one ply before any line can be complete, so that a hopeless count is refused at once.
fn widest_quiet_ply(cells: u32, shortest_line: Option<u32>) -> f64 {
    let quiet_plies = shortest_line.map_or(cells, |length| cells.min(2 * length - 1));
    let widths = (0..quiet_plies).scan(1.0, |width, ply| {
        *width *= f64::from(cells - ply) / f64::from(ply / 2 + 1);
        Some(*width)
    });
    widths.fold(1.0, f64::max)
}
