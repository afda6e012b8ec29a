//! Opening a collection of made-up renju games in renju.net's XML, and asking what was played in a position.

use std::hint::black_box;

use criterion::Criterion;
use mnk_rules::database::{Database, Filter};
use mnk_rules::{Cell, Collection, Game, Hints, Rules};

/// About what a real game has.
const MOVES: usize = 47;

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let mut rng = fastrand::Rng::with_seed(1);
    let games = Vec::from_iter((0..4_000).map(|_| made_up_game(&mut rng)));
    for copies in [4, 40] {
        let file =
            format!("<games>{}</games>", String::from_iter(games.iter().map(xml)).repeat(copies));
        let open = || {
            let mut database = Database::default();
            let games = Collection::new(file.clone().into(), None, Hints::new());
            database.add("games.xml", games.expect("it is XML"));
            database
        };
        let mut group = criterion.benchmark_group(format!("database/{}", copies * games.len()));
        group.bench_function("open", |bencher| bencher.iter(open));
        let database = open();
        let all = database.select(&Filter::default());
        for ply in [1, 3, 20] {
            let mut game = games[0].clone();
            game.truncate(ply);
            group.bench_function(format!("after {ply} moves"), |bencher| {
                bencher.iter(|| database.continuations(black_box(game.position()), &all));
            });
        }
        group.finish();
    }
    criterion.final_summary();
}

/// Each move is near one of the last few, and none ends the game.
fn made_up_game(rng: &mut fastrand::Rng) -> Game {
    let mut game: Game = "renju h8".parse().expect("it is a game");
    while game.moves().len() < MOVES {
        let played = game.moves().len();
        let near = game.moves()[rng.usize(played.saturating_sub(6)..played)];
        let mut shift = |index: usize| index.saturating_add_signed(rng.isize(-2..=2));
        let cell = Cell::new(shift(near.column()), shift(near.row()))
            .filter(|&it| Rules::RENJU.contains(it));
        if cell.is_some_and(|cell| game.play(cell).is_ok()) && game.position().outcome().is_some() {
            game.undo();
        }
    }
    game
}

fn xml(game: &Game) -> String {
    let moves = Vec::from_iter(game.moves().iter().map(Cell::to_string)).join(" ");
    format!(
        r#"<game rule="1" black="Ann" white="Bob" bresult="1" swap="R-" alt="g8,j9"><move>{moves}</move></game>"#
    )
}
