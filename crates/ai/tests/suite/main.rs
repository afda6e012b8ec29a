//! The solver, the player and the coach, through the public API.

mod certificates;
mod coach;
mod journal;
mod lines;
mod pairing;
mod play;
#[cfg(feature = "serde")]
mod serde;
mod threat_names;
mod trees;
mod values;

use mnk_ai::Ai;
use mnk_rules::Position;

fn position(text: &str) -> Position {
    text.parse().unwrap()
}

/// An AI whose every choice is reproducible.
fn ai(seed: u64) -> Ai {
    Ai::new().with_threads(1).with_seed(seed)
}

/// The tab-separated fields of each line that is not a comment.
fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().filter(|line| !line.starts_with('#')).map(|line| line.split('\t').collect())
}
