//! The positions that games start from.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use mnk_ai::{Ai, Limits};
use mnk_rules::{Game, Position, Rules};

/// The search for one level opening.
const NODES: u64 = 100_000;
/// A small board has few openings, so after this many tries one is repeated.
const TRIES: usize = 4;

/// The first `count` positions of a file. Blank lines and those that start with `#` are skipped.
pub(super) fn read(path: &Path, count: usize) -> Result<Vec<Game>> {
    ensure!(path.is_file(), "{path:?} is not a file");
    let text = fs_err::read_to_string(path)?;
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

/// Random openings of three to eight stones that our engine thinks level, and distinct where the board allows. The seed fixes them.
pub(crate) fn generate(rules: Rules, count: usize, seed: u64) -> Vec<Game> {
    let (mut rng, mut seen) = (Rng::with_seed(seed), HashSet::new());
    let mut ai = Ai::new().with_threads(1).with_seed(seed);
    let (start, limits) = (Position::new(rules), Limits::none().with_nodes(NODES));
    let mut next = || {
        let mut game = Game::new(rules);
        for _ in 0..TRIES {
            game = Game::new(rules);
            for cell in ai.balanced_opening(&start, rng.usize(3..=8), &limits) {
                game.play(cell).expect("the AI's moves are legal");
            }
            if seen.insert(game.position().clone()) {
                break;
            }
        }
        game
    };
    (0..count).map(|_| next()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn generated_openings_are_open_distinct_and_repeatable() {
        let rules = "gomoku".parse().unwrap();
        let openings = generate(rules, 3, 7);
        let is_open = |game: &Game| game.moves().len() >= 3 && game.position().outcome().is_none();
        assert!(openings.iter().all(is_open));
        assert_eq!(openings.iter().map(Game::position).collect::<HashSet<_>>().len(), 3);
        assert_eq!(openings, generate(rules, 3, 7));
    }

    #[test]
    fn a_bad_line_is_named() {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs_err::write(&file, "# openings\n\ngomoku h8\ngomoku h8 h8\n").unwrap();
        assert_eq!(read(file.path(), 1).unwrap(), ["gomoku h8".parse().unwrap()]);
        assert!(read(file.path(), 2).unwrap_err().to_string().starts_with("line 4 of"));
    }
}
