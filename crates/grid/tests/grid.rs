//! The grid against worked examples, and against definitions by coordinates on every small shape.

use std::collections::{BTreeMap, BTreeSet};

use mnk_grid::{Direction, Grid, Line, Pos, ShapeError, Size, Symmetry};

fn nine() -> Grid<u8> {
    Grid::from([[0, 1, 2], [3, 4, 5], [6, 7, 8]])
}

fn lines(grid: &Grid<u8>, direction: Direction) -> Vec<Vec<u8>> {
    grid.lines(direction).map(|line| line.iter().copied().collect()).collect()
}

fn sets(grid: &Grid<u8>, direction: Direction) -> Vec<BTreeSet<u8>> {
    lines(grid, direction).into_iter().map(BTreeSet::from_iter).collect()
}

fn small_sizes() -> impl Iterator<Item = Size> {
    (0..7).flat_map(|width| (0..7).map(move |height| Size::new(width, height)))
}

/// What all the cells of one line have in common, growing in the documented order of lines.
fn invariant(pos: Pos, direction: Direction) -> isize {
    let (row, col) = (pos.row as isize, pos.col as isize);
    match direction {
        Direction::Horizontal => row,
        Direction::Vertical => col,
        Direction::Falling => col - row,
        Direction::Rising => col + row,
    }
}

#[test]
fn lines_of_a_square() {
    let grid = nine();
    assert_eq!(lines(&grid, Direction::Horizontal), [[0, 1, 2], [3, 4, 5], [6, 7, 8]]);
    assert_eq!(lines(&grid, Direction::Vertical), [[0, 3, 6], [1, 4, 7], [2, 5, 8]]);
    assert_eq!(lines(&grid, Direction::Rising), [&[0][..], &[3, 1], &[6, 4, 2], &[7, 5], &[8]]);
    assert_eq!(lines(&grid, Direction::Falling), [&[6][..], &[3, 7], &[0, 4, 8], &[1, 5], &[2]]);
}

#[test]
fn transposing_keeps_the_rising_diagonals_and_turning_does_not() {
    let transposed = nine().transformed(Symmetry::Transpose);
    assert_eq!(sets(&transposed, Direction::Rising), sets(&nine(), Direction::Rising));
    let turned = nine().transformed(Symmetry::Anticlockwise);
    assert_eq!(turned, Grid::from([[2, 5, 8], [1, 4, 7], [0, 3, 6]]));
    assert_eq!(lines(&turned, Direction::Rising), [&[2][..], &[1, 5], &[0, 4, 8], &[3, 7], &[6]]);
}

#[test]
fn each_symmetry_of_an_oblong() {
    let grid = Grid::from([[1, 2, 3], [4, 5, 6]]);
    let expected = [
        (Symmetry::Identity, grid.clone()),
        (Symmetry::Clockwise, [[4, 1], [5, 2], [6, 3]].into()),
        (Symmetry::HalfTurn, [[6, 5, 4], [3, 2, 1]].into()),
        (Symmetry::Anticlockwise, [[3, 6], [2, 5], [1, 4]].into()),
        (Symmetry::FlipLeftRight, [[3, 2, 1], [6, 5, 4]].into()),
        (Symmetry::FlipTopBottom, [[4, 5, 6], [1, 2, 3]].into()),
        (Symmetry::Transpose, [[1, 4], [2, 5], [3, 6]].into()),
        (Symmetry::AntiTranspose, [[6, 3], [5, 2], [4, 1]].into()),
    ];
    for (symmetry, after) in expected {
        assert_eq!(grid.transformed(symmetry), after, "{symmetry:?}");
        assert_eq!(after.transformed(symmetry.inverse()), grid, "{symmetry:?}");
        assert!(grid.iter().all(|(pos, n)| after[symmetry.apply(pos, grid.size())] == *n));
    }
    assert_eq!(grid.size().symmetries().count(), 4);
    assert!(nine().size().symmetries().eq(Symmetry::ALL));
}

#[test]
fn lines_group_the_cells_by_their_coordinates() {
    for (size, direction) in small_sizes().flat_map(|size| Direction::ALL.map(|d| (size, d))) {
        let mut groups = BTreeMap::<isize, Vec<Pos>>::new();
        size.positions()
            .for_each(|pos| groups.entry(invariant(pos, direction)).or_default().push(pos));
        groups.values_mut().for_each(|group| group.sort_by_key(|pos| (pos.col, pos.row)));
        let found: Vec<Vec<Pos>> = size.lines(direction).map(Vec::from_iter).collect();
        assert!(found.iter().eq(groups.values()), "{size} {direction:?}: {found:?}");
        for pos in size.positions() {
            let line = size.line_through(pos, direction).unwrap();
            let group = &groups[&invariant(pos, direction)];
            assert_eq!(&Vec::from_iter(line), group);
            assert!(line.positions().rev().eq(group.iter().rev().copied()));
            let offset = |other| group.iter().position(|&on_line| on_line == other);
            assert!(size.positions().all(|other| line.offset_of(other) == offset(other)));
        }
    }
}

#[test]
fn windows_come_once_each() {
    for (size, k) in small_sizes().flat_map(|size| (0..9).map(move |k| (size, k))) {
        let (across, down) =
            ((size.width() + 1).saturating_sub(k), (size.height() + 1).saturating_sub(k));
        let expected = match k {
            0 => 0,
            1 => size.area(),
            _ => across * size.height() + down * size.width() + 2 * across * down,
        };
        let distinct: BTreeSet<BTreeSet<Pos>> = size.windows(k).map(BTreeSet::from_iter).collect();
        assert_eq!((size.windows(k).count(), distinct.len()), (expected, expected), "{size} {k}");
        assert!(
            distinct
                .iter()
                .all(|cells| cells.len() == k && cells.iter().all(|&p| size.contains(p)))
        );
    }
    assert_eq!(Size::new(15, 15).windows(5).count(), 572);
    assert_eq!(Size::new(15, 15).windows(usize::MAX).count(), 0);
}

#[test]
fn the_outside_is_none() {
    let (grid, outside) = (nine(), Pos::new(0, 3));
    assert_eq!(grid.get(outside), None);
    assert_eq!(grid.lines_through(outside).count(), 0);
    let long: Line = Size::new(4, 4).line_through(outside, Direction::Horizontal).unwrap();
    assert!(grid.view(long).is_none());
    assert!(grid.view(long.part(1..3).unwrap()).unwrap().iter().eq(&[1, 2]));
    assert_eq!((long.part(2..5), long.part(2..2)), (None, None));
}

#[test]
#[should_panic(expected = "outside a 3x3 grid")]
fn indexing_never_wraps_into_the_next_row() {
    let _ = nine()[Pos::new(0, 3)];
}

#[test]
fn shapes_are_checked() {
    let ragged = Grid::from_rows([vec![1, 2], vec![3, 4], vec![5]]);
    assert!(matches!(ragged, Err(ShapeError::Ragged { row: 2, expected: 2, found: 1, .. })));
    let size = Size::new(2, 2);
    assert!(matches!(Grid::from_vec(size, vec![1]), Err(ShapeError::Area { found: 1, .. })));
}

#[test]
fn values_lie_row_by_row() {
    let mut grid = Grid::from_rows([[1, 2], [3, 4]]).unwrap();
    grid.as_mut_slice()[2] = 9;
    assert_eq!(grid[Pos { row: 1, col: 0 }], 9);
    assert_eq!(grid.into_vec(), [1, 2, 9, 4]);
}

#[test]
fn any_type_and_any_size() {
    struct Opaque(usize);
    let grid = Grid::from_fn(Size::new(2, 1), |pos| Opaque(pos.col));
    assert!(grid.columns().flatten().map(|cell| cell.0).eq([0, 1]));
    let vast = Size::new(usize::MAX / 2, 2);
    let last = vast.lines(Direction::Rising).next_back().unwrap();
    assert_eq!((last.start(), last.len()), (Pos::new(1, vast.width() - 1), 1));
}

#[cfg(feature = "serde")]
#[test]
fn serde_keeps_any_shape_and_refuses_one_that_is_impossible() {
    for (width, height) in [(0, 0), (0, 3), (3, 0), (1, 1), (2, 3)] {
        let grid = Grid::from_fn(Size::new(width, height), |pos| pos);
        let text = serde_json::to_string(&grid).unwrap();
        assert_eq!(serde_json::from_str::<Grid<Pos>>(&text).unwrap(), grid);
    }
    let refusal = |width: usize, height: usize| {
        let value =
            serde_json::json!({ "size": { "width": width, "height": height }, "cells": [1, 2] });
        serde_json::from_value::<Grid<u8>>(value).unwrap_err().to_string()
    };
    assert_eq!(refusal(3, 1), "a 3x1 grid needs 3 values, not 2");
    assert!(refusal(usize::MAX, 2).ends_with("grid is too large"));
    let names = serde_json::to_string(&(Direction::Rising, Symmetry::HalfTurn)).unwrap();
    assert_eq!(names, r#"["rising","half_turn"]"#);
}
