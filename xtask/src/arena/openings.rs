//! The positions that games start from.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use mnk_ai::{Ai, Limits};
use mnk_rules::{Cell, Game, Rules};

/// The search that judges an opening, and the score that still counts as level.
const NODES: u64 = 10_000;
const LEVEL: i32 = 90;
/// Some games have no level opening, so after this many deals the fairest is taken.
const DEALS: usize = 40;

/// The first `count` positions of a file. Blank lines and those that start with `#` are skipped.
pub(super) fn read(path: &Path, count: usize) -> Result<Vec<Game>> {
    ensure!(path.is_file(), "{path:?} is not a file");
    let text = fs::read_to_string(path).with_context(|| format!("cannot read {path:?}"))?;
    let parse = |(number, line): (usize, &str)| {
        let game: Game = line.parse().with_context(|| format!("line {number} of {path:?}"))?;
        ensure!(game.position().outcome().is_none(), "line {number} of {path:?}: the game is over");
        Ok(game)
    };
    let lines = (1..)
        .zip(text.lines().map(str::trim))
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let openings = lines.take(count).map(parse).collect::<Result<Vec<_>>>()?;
    ensure!(!openings.is_empty(), "{path:?} has no openings");
    Ok(openings)
}

/// Random openings that our engine thinks level, and distinct where the board allows. The seed fixes them.
pub(crate) fn generate(rules: Rules, count: usize, seed: u64) -> Vec<Game> {
    let (mut rng, mut seen) = (Rng::with_seed(seed), HashSet::new());
    let mut ai = Ai::new().with_threads(1).with_seed(seed);
    let mut next = || {
        let mut fairest = (i32::MAX, Game::new(rules));
        for _ in 0..DEALS {
            let game = deal(rules, &mut rng);
            if seen.insert(game.position().clone()) {
                let score = ai.best(game.position(), &Limits::none().with_nodes(NODES)).score();
                let lead = score.map_or(i32::MAX - 1, i32::abs);
                fairest = std::cmp::min_by_key(fairest, (lead, game), |(lead, _)| *lead);
            }
            if fairest.0 <= LEVEL {
                break;
            }
        }
        fairest.1
    };
    (0..count).map(|_| next()).collect()
}

/// Up to eight stones close together, anywhere on the board.
fn deal(rules: Rules, rng: &mut Rng) -> Game {
    let (column, row, reach) =
        (rng.usize(..rules.width()), rng.usize(..rules.height()), rng.usize(2..=4));
    let is_near =
        |cell: &Cell| cell.column().abs_diff(column).max(cell.row().abs_diff(row)) <= reach;
    let mut cells: Vec<Cell> = rules.cells().filter(is_near).collect();
    rng.shuffle(&mut cells);
    let mut game = Game::new(rules);
    for cell in cells.into_iter().take(rng.usize(3..=8)) {
        if game.position().after(cell).is_ok_and(|next| next.outcome().is_none()) {
            game.play(cell).expect("the move has just been tried");
        }
    }
    game
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn generated_openings_are_open_distinct_and_repeatable() {
        let rules = "gomoku".parse().unwrap();
        let openings = generate(rules, 3, 7);
        assert!(
            openings
                .iter()
                .all(|game| game.moves().len() >= 3 && game.position().outcome().is_none())
        );
        assert_eq!(openings.iter().map(Game::position).collect::<HashSet<_>>().len(), 3);
        assert_eq!(openings, generate(rules, 3, 7));
    }

    #[test]
    fn a_bad_line_is_named() {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, "# openings\n\ngomoku h8\ngomoku h8 h8\n").unwrap();
        assert_eq!(read(file.path(), 1).unwrap(), ["gomoku h8".parse().unwrap()]);
        assert!(read(file.path(), 2).unwrap_err().to_string().starts_with("line 4 of"));
    }
}
