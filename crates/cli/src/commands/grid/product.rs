//! The greatest product of neighbours in a line, exact at any size.

use mnk_grid::{Direction, Grid, Line, LineView};
use num_bigint::BigInt;

use crate::output::Answer;

/// Each step costs time in proportion to the length of the product.
pub(super) const MAX_FACTORS: usize = 10_000;

/// The first of the greatest products of `k` numbers, and where it is; `None` if no line is that long.
pub(super) fn greatest(grid: &Grid<i64>, k: usize) -> Option<(BigInt, Line)> {
    let mut best = None;
    let lines = Direction::ALL.into_iter().flat_map(|direction| grid.lines(direction));
    lines.for_each(|line| improve(&mut best, line, k));
    best
}

/// Slides a window along `line`, multiplying by the number that enters and dividing by the one that
/// leaves. Zeros are counted instead, since they cannot be divided out again.
fn improve(best: &mut Option<(BigInt, Line)>, line: LineView<'_, i64>, k: usize) {
    if line.line().len() < k {
        return;
    }
    let (mut nonzero, mut zeros) = (BigInt::from(1), 0);
    let (mut leaving, mut windows) = (line.iter(), line.line().windows(k));
    for (taken, &entering) in (1..).zip(line) {
        match entering {
            0 => zeros += 1,
            _ => nonzero *= entering,
        }
        if taken < k {
            continue;
        }
        let (product, window) = (if zeros > 0 { &BigInt::ZERO } else { &nonzero }, windows.next());
        if best.as_ref().is_none_or(|(greatest, _)| product > greatest) {
            *best = window.map(|window| (product.clone(), window));
        }
        match leaving.next() {
            Some(0) | None => zeros -= 1,
            Some(&number) => nonzero /= number,
        }
    }
}

pub(super) fn answer(grid: &Grid<i64>, (product, window): (BigInt, Line)) -> Answer {
    let cells = Vec::from_iter(window.positions().map(|pos| (pos.row + 1, pos.col + 1)));
    let factors = Vec::from_iter(window.positions().map(|pos| grid[pos]));
    let direction = match window.direction() {
        Direction::Horizontal => "row",
        Direction::Vertical => "column",
        Direction::Falling => "falling diagonal",
        Direction::Rising => "rising diagonal",
    };
    let terms = Vec::from_iter(factors.iter().map(i64::to_string)).join(" * ");
    let places = String::from_iter(cells.iter().map(|(row, column)| format!(" ({row}, {column})")));
    Answer::new(format!("{product} = {terms}\nalong a {direction}, at (row, column){places}"))
        .with("product", product.to_string())
        .with("cells", cells)
        .with("factors", factors)
        .with("direction", direction)
}

#[cfg(test)]
mod tests {
    use mnk_grid::Size;

    use super::*;

    #[test]
    fn sliding_agrees_with_multiplying_every_window() {
        let mut rng = fastrand::Rng::with_seed(11);
        let numbers = [0, 0, 1, -1, 2, -3, 7, -8, i64::MAX, i64::MIN];
        for _ in 0..1000 {
            let size = Size::new(rng.usize(1..7), rng.usize(1..7));
            let grid = Grid::from_fn(size, |_| numbers[rng.usize(..numbers.len())]);
            let k = rng.usize(1..8);
            let expected = grid.windows(k).map(|window| window.iter().product::<BigInt>()).max();
            let (product, window) = greatest(&grid, k).unzip();
            let of_cells = window.map(|it| it.positions().map(|pos| grid[pos]).product::<BigInt>());
            assert_eq!(product, expected, "{grid:?}, k = {k}");
            assert_eq!(of_cells, expected, "{grid:?}, k = {k}");
        }
    }
}
