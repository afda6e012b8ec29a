//! Threats that anyone can see on the board. They are found by playing moves, so they follow
//! whichever rule is in force: an overline is no threat under `+exact`, and misère has none.
//!
//! Under gravity a threat counts only once its cell is playable. Until then it is *latent*.

use mnk_rules::{Cell, Outcome, Player, Position};

use crate::support::{are_in_line, insertion_sort};

/// `position` with `player` to move, whoever's turn it really is.
pub(super) fn turn_of(player: Player, position: &Position) -> Position {
    Position::from_marks(position.rules(), position.marks().clone(), player)
        .expect("the marks of a position make a position")
}

fn ends_in_win_for(player: Player, position: &Position, cell: Cell) -> bool {
    position.after(cell).is_ok_and(|next| next.outcome() == Some(Outcome::Win(player)))
}

/// The cells on which `player` would win at once.
pub(super) fn threats(player: Player, position: &Position) -> Vec<Cell> {
    let position = turn_of(player, position);
    position.legal_moves().filter(|&cell| ends_in_win_for(player, &position, cell)).collect()
}

/// Tells whether a move loses at once or to the very next move.
pub(super) fn loses_at_once(position: &Position) -> impl Fn(Cell) -> bool {
    let opponent = !position.side();
    let threats = threats(opponent, position);
    move |cell| {
        position.after(cell).is_ok_and(|next| {
            let above = next.landing(cell.column()).filter(|_| next.rules().has_gravity());
            next.outcome() == Some(Outcome::Win(opponent))
                || threats.iter().chain(&above).any(|&it| ends_in_win_for(opponent, &next, it))
        })
    }
}

/// Whether every legal move but `played` does.
pub(super) fn is_forced(position: &Position, played: Cell) -> bool {
    position.legal_moves().filter(|&cell| cell != played).all(loses_at_once(position))
        && position.check_fouls().is_ok()
}

/// The cells, not yet playable, on which a stone of `player` would win; from the left, and upwards.
pub(super) fn latent_threats(player: Player, position: &Position) -> Vec<Cell> {
    if !position.rules().has_gravity() {
        return Vec::new();
    }
    let rules = position.rules().with_gravity(false).expect("any rule can do without gravity");
    let weightless = Position::from_marks(rules, position.marks().clone(), player);
    let mut cells = threats(player, &weightless.expect("the marks of a position make a position"));
    cells.retain(|&cell| position.landing(cell.column()) != Some(cell));
    insertion_sort(&mut cells, |cell| (cell.column(), cell.row()));
    cells
}

/// The cell that a stone on `cell` rests on, unless that is the floor.
pub(super) fn beneath(cell: Cell) -> Option<Cell> {
    Cell::new(cell.column(), cell.row().checked_sub(1)?)
}

/// The upper cell of each two threats of `player` that lie on top of each other. A block of the lower opens it.
pub(super) fn stacked_threats(player: Player, position: &Position) -> Vec<Cell> {
    let (latent, playable) = (latent_threats(player, position), threats(player, position));
    let is_threat = |cell| latent.contains(&cell) || playable.contains(&cell);
    latent.iter().copied().filter(|&cell| beneath(cell).is_some_and(is_threat)).collect()
}

/// The latent threats of `player` that one more stone in their column makes playable.
pub(super) fn imminent_threats(player: Player, position: &Position) -> Vec<Cell> {
    let mut cells = latent_threats(player, position);
    cells.retain(|&cell| beneath(cell) == position.landing(cell.column()));
    cells
}

/// How many moves of `player` would not lose on the spot: under misère, those that make no line.
pub(super) fn safe_moves(player: Player, position: &Position) -> usize {
    let position = turn_of(player, position);
    position.legal_moves().filter(|&cell| !ends_in_win_for(!player, &position, cell)).count()
}

/// Whether `player`, who threatens nothing yet, has a move that makes two threats at once.
///
/// Under gravity the second may lie on top of the first, and a move that lets the opponent win above it is no fork.
pub(super) fn can_fork(player: Player, position: &Position) -> bool {
    let position = turn_of(player, position);
    let losing: Vec<Cell> =
        imminent_threats(!player, &position).into_iter().filter_map(beneath).collect();
    let forks = |cell: Cell| {
        let Ok(next) = position.after(cell) else { return false };
        let next = turn_of(player, &next);
        // A move makes threats only in its own windows. The one cell that it makes playable lies in them too.
        let near = next.rules().cells().filter(|&it| are_in_line(cell, it, next.rules().k() - 1));
        let mut wins = near.filter(|&other| ends_in_win_for(player, &next, other));
        let is_stacked = |lower| {
            imminent_threats(player, &next).into_iter().any(|it| beneath(it) == Some(lower))
        };
        wins.next().is_some_and(|first| wins.next().is_some() || is_stacked(first))
    };
    threats(player, &position).is_empty()
        && position.legal_moves().filter(|cell| !losing.contains(cell)).any(forks)
}
