//! Counts a game tree by playing its moves, for games in which open lines do not tell which moves are legal or win.

use foldhash::HashMap;
use mnk_rules::Position;

use crate::answer::{TreeSize, Unfinished};
use crate::support::Budget;

/// With more empty cells, a tree has billions of positions unless it ends at once.
const MOST_EMPTY_CELLS: usize = 36;

pub(crate) fn count(
    start: &Position,
    memory: usize,
    budget: &Budget,
) -> Result<TreeSize, Unfinished> {
    if start.empty_count() > MOST_EMPTY_CELLS && start.rules().k() > 2 && start.outcome().is_none()
    {
        return Err(Unfinished::TooLarge);
    }
    // Two plies are held at once, in tables that may be half empty.
    let room = memory / 2 / (2 * size_of::<(Position, u128)>() + start.rules().size().area());
    let mut size = TreeSize { positions: 0, games: 0 };
    // Each position of a ply, with the sequences of moves that reach it.
    let mut ply = HashMap::from_iter([(start.clone(), 1_u128)]);
    while !ply.is_empty() {
        for (position, sequences) in std::mem::take(&mut ply) {
            budget.spend(1)?;
            size.positions += 1;
            let add = |total: &mut u128| total.checked_add(sequences).map(|sum| *total = sum);
            if position.outcome().is_some() {
                add(&mut size.games).ok_or(Unfinished::TooLarge)?;
            }
            for next in position.legal_moves().flat_map(|cell| position.after(cell)) {
                add(ply.entry(next).or_default()).ok_or(Unfinished::TooLarge)?;
            }
            if ply.len() > room {
                return Err(Unfinished::TooLarge);
            }
        }
    }
    Ok(size)
}
