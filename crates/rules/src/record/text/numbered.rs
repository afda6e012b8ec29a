//! A board whose empty cells show their own numbers: `x | o | 3`.

use mnk_grid::Grid;

use crate::Player;
use crate::notation::mark;

#[derive(Clone, Copy)]
pub(super) enum Shown {
    Mark(Player),
    Number(usize),
}

/// The cells of `row`, if it is three or more marks and numbers.
pub(super) fn cells(row: &str) -> Option<Vec<Shown>> {
    let shown = |word: &str| {
        let player = word.parse().ok().and_then(mark).flatten();
        player.map(Shown::Mark).or_else(|| word.parse().ok().map(Shown::Number))
    };
    // Numbers alone between commas name a game.
    let has_commas = row.contains([',', ';']) && row.contains(['x', 'o']);
    let parts = |c: char| {
        if has_commas { ",;".contains(c) } else { c.is_whitespace() || "|[]".contains(c) }
    };
    let words = row.split(parts).map(str::trim);
    let cells: Vec<Shown> =
        words.filter(|word| !word.is_empty()).map(shown).collect::<Option<_>>()?;
    (cells.len() > 2).then_some(cells)
}

/// Numbers must run from the top left or, as on a keypad, from the bottom left.
pub(super) fn marks(rows: &[Vec<Shown>]) -> Option<Grid<Option<Player>>> {
    let counts_up = |order: Vec<&Vec<Shown>>| {
        let mut cells = (1..).zip(order.into_iter().flatten());
        cells.all(|(due, &cell)| !matches!(cell, Shown::Number(number) if number != due))
    };
    let fits = counts_up(rows.iter().collect()) || counts_up(rows.iter().rev().collect());
    let player = |&cell: &Shown| if let Shown::Mark(player) = cell { Some(player) } else { None };
    let marks = Grid::from_rows(rows.iter().map(|row| row.iter().map(player))).ok()?;
    (fits && rows.len() > 1).then_some(marks)
}
