//! Finds words in a letter square, forwards and backwards along every line.
//!
//! `cargo run -p mnk-grid --example word_search -- grid wind`

use mnk_grid::{Grid, Pos, ShapeError};

const PUZZLE: &str = "\
gaenilw
trbucoo
usiedpr
rfmdhta
nknvlex
pilfcys";

fn main() -> Result<(), ShapeError> {
    let puzzle = Grid::from_rows(PUZZLE.lines().map(str::chars))?;
    let mut words: Vec<String> = std::env::args().skip(1).collect();
    if words.is_empty() {
        words = ["grid", "line", "row", "turn", "flip"].map(String::from).into();
    }
    println!("{PUZZLE}\n");
    for word in words {
        match find(&puzzle, &word) {
            Some([from, to]) => println!("{word}: {} to {}", name(from), name(to)),
            None => println!("{word}: not there"),
        }
    }
    Ok(())
}

/// Where the first and the last letter of `word` are.
fn find(puzzle: &Grid<char>, word: &str) -> Option<[Pos; 2]> {
    puzzle.windows(word.chars().count()).find_map(|window| {
        let (letters, line) = (window.iter().copied(), window.line());
        let forwards = letters.clone().eq(word.chars()).then(|| [line.start(), line.end()]);
        forwards.or(letters.rev().eq(word.chars()).then(|| [line.end(), line.start()]))
    })
}

fn name(pos: Pos) -> String {
    format!("row {}, column {}", pos.row + 1, pos.col + 1)
}
