//! Search: proofs and moves, each from an empty table on one thread.

use criterion::{BatchSize, Criterion};
use mnk_ai::{Ai, Limits, Verdict};
use mnk_rules::Position;

type Search = fn(&mut Ai, &Position, &Limits) -> Verdict;

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    let (none, nodes) = (Limits::none(), Limits::none().with_nodes(20_000));
    for game in [
        "3,3,3",
        "5,5,4",
        "6,6,4",
        "7,7,5",
        "4,3,3+misere",
        "5,4,3+exact",
        "6,5,4+gravity",
        "5,4,4+gravity+misere",
    ] {
        time(&mut criterion, "solve", Ai::solve, game, &none);
    }
    time(&mut criterion, "distance", Ai::solve_distance, "6,5,4", &none);
    time(&mut criterion, "distance", Ai::solve_distance, "connect4 444443333525", &none);
    time(&mut criterion, "best", Ai::best, "3,3,3", &none);
    time(&mut criterion, "best", Ai::best, "3,3,3 a1", &none);
    time(&mut criterion, "best", Ai::best, "3,3,3 b2", &none);
    time(&mut criterion, "best in 20,000 nodes", Ai::best, "gomoku h8 i9 j7 g9", &nodes);
    criterion.final_summary();
}

fn time(criterion: &mut Criterion, name: &str, search: Search, position: &str, limits: &Limits) {
    let start: Position = position.parse().expect("the position is valid");
    criterion.bench_function(&format!("{name}/{position}"), |bencher| {
        let fresh = || Ai::new().with_threads(1).with_seed(1);
        bencher.iter_batched_ref(fresh, |ai| search(ai, &start, limits), BatchSize::PerIteration);
    });
}
