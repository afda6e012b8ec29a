//! Threats that anyone can see on the board. They are found by playing moves, so they follow
//! whichever rule is in force: an overline is no threat under `+exact`, and misère has none.

use mnk_rules::{Cell, Outcome, Player, Position};

/// `position` with `player` to move, whoever's turn it really is.
fn turn_of(player: Player, position: &Position) -> Position {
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

/// How many moves of `player` would not lose on the spot: under misère, those that make no line.
pub(super) fn safe_moves(player: Player, position: &Position) -> usize {
    let position = turn_of(player, position);
    position.legal_moves().filter(|&cell| !ends_in_win_for(!player, &position, cell)).count()
}

/// Whether `player`, who threatens nothing yet, has a move that makes two threats at once.
pub(super) fn can_fork(player: Player, position: &Position) -> bool {
    let position = turn_of(player, position);
    let forks = |cell: Cell| {
        let Ok(next) = position.after(cell) else { return false };
        let next = turn_of(player, &next);
        let mut wins = next.legal_moves().filter(|&other| {
            shares_a_window(cell, other, next.rules().k()) && ends_in_win_for(player, &next, other)
        });
        wins.nth(1).is_some()
    };
    threats(player, &position).is_empty() && position.legal_moves().any(forks)
}

/// A move can only make threats on cells that lie in a row of `k` with it.
fn shares_a_window(a: Cell, b: Cell, k: usize) -> bool {
    let (columns, rows) = (a.column().abs_diff(b.column()), a.row().abs_diff(b.row()));
    columns.max(rows) < k && (columns == 0 || rows == 0 || columns == rows)
}
