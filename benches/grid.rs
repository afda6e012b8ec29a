//! Grid traversal.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use mnk_grid::{Direction, Grid, Size, Symmetry};

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    for side in [20, 1000] {
        traverse(&mut criterion, Size::new(side, side));
    }
    criterion.final_summary();
}

fn traverse(criterion: &mut Criterion, size: Size) {
    let grid = Grid::from_fn(size, |pos| (size.index(pos) % 100) as u64);
    let mut group = criterion.benchmark_group(format!("grid/{size}"));
    group.throughput(Throughput::Elements(size.area() as u64));
    for direction in Direction::ALL {
        group.bench_function(format!("lines/{direction:?}"), |bencher| {
            bencher.iter(|| {
                black_box(&grid).lines(direction).map(|line| line.iter().sum::<u64>()).max()
            });
        });
    }
    group.bench_function("windows of 4", |bencher| {
        bencher.iter(|| {
            black_box(&grid).windows(4).map(|window| window.iter().product::<u64>()).max()
        });
    });
    group.bench_function("quarter turn", |bencher| {
        bencher.iter(|| black_box(&grid).transformed(Symmetry::Clockwise));
    });
    group.finish();
}
