//! Setting up a position on the board.

use mnk_rules::{Cell, Position};

use crate::action::{Action, Refusal, refuse};

/// What `action` makes of `position`.
pub(super) fn edit(position: &Position, action: Action) -> Result<Position, Refusal> {
    let (rules, side) = (position.rules(), position.side());
    let mut stones = rules.cells().filter(|&cell| position.get(cell).is_some());
    let (cells, mark): (Vec<Cell>, _) = match action {
        Action::Play(cell) => (vec![cell], Some(side).filter(|_| position.get(cell) != Some(side))),
        Action::Remove(cell) if rules.has_gravity() => {
            (Vec::from_iter(stones.find(|top| top.column() == cell.column())), None)
        }
        Action::Remove(cell) => (vec![cell], None),
        Action::Delete => (stones.collect(), None),
        Action::Pass => (vec![], None),
        _ => return Err(Refusal::NotHere),
    };
    let mut marks = position.marks().clone();
    for cell in cells {
        marks[rules.pos(cell).ok_or(Refusal::NotHere)?] = mark;
    }
    Position::from_marks(rules, marks, if action == Action::Pass { !side } else { side })
        .or_else(|error| refuse(format!("Not placed: {error}.")))
}
