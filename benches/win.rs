//! Win detection: one move's own lines, against a scan of the whole board.

use std::hint::black_box;

use criterion::Criterion;
use mnk_rules::{Game, Rules, judge};

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    for rules in ["3,3,3", "15,15,5", "15,15,5+exact", "26,26,6"] {
        detect(&mut criterion, rules.parse().expect("the game is valid"));
    }
    criterion.final_summary();
}

fn detect(criterion: &mut Criterion, rules: Rules) {
    let mut game = finished_game(rules);
    let mut group = criterion.benchmark_group(format!("win/{rules}"));
    group.bench_function("full scan", |bencher| {
        bencher.iter(|| judge(black_box(game.position().marks()), rules.k(), rules.rule()));
    });
    group.bench_function("last move, undone and replayed", |bencher| {
        bencher.iter(|| {
            let game = black_box(&mut game);
            let last = game.undo().expect("the game has a move");
            game.play(last).expect("the move was legal");
            game.position().outcome()
        });
    });
    group.finish();
}

/// The same random game in every run.
fn finished_game(rules: Rules) -> Game {
    let (mut game, mut rng) = (Game::new(rules), fastrand::Rng::with_seed(1));
    while let Some(cell) = rng.choice(game.position().legal_moves().collect::<Vec<_>>()) {
        game.play(cell).expect("the move is legal");
    }
    game
}
