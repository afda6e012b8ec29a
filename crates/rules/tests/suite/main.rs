//! Tests of the public API, in one binary so that they link once.

mod caro;
mod database;
mod encodings;
mod endings;
mod explorer;
mod fouls;
mod gravity;
mod notation;
mod openings;
mod play;
mod properties;
mod psq;
mod renju;
mod renlib;
mod results;
mod search;
#[cfg(feature = "serde")]
mod serde;
mod sgf;
mod text;
mod tree;

use mnk_rules::{Game, Hints, Record, Rule, Rules};

/// Each game of a file in canonical notation, or `error: ` and the message.
fn read_with(bytes: impl AsRef<[u8]>, hints: Hints) -> Vec<String> {
    let describe = |record: Result<Record, _>| match record {
        Ok(record) => record.game().to_string(),
        Err(error) => format!("error: {error}"),
    };
    Record::read_all(bytes.as_ref(), hints).map(describe).collect()
}

fn read(bytes: impl AsRef<[u8]>) -> Vec<String> {
    read_with(bytes, Hints::new())
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, expected: &str) {
    let found = read(bytes).join("\n");
    assert!(found.contains("error: ") && found.contains(expected), "no {expected:?} in {found:?}");
}

fn record(game: &str) -> Record {
    Record::new(game.parse().unwrap())
}

fn assume(rules: &str) -> Hints {
    Hints::new().with_rules(rules.parse().unwrap())
}

/// Mostly small boards, where edge cases are dense, and now and then any size.
fn random_rules(rng: &mut fastrand::Rng) -> Rules {
    let most = if rng.u8(..8) == 0 { Rules::MAX } else { 7 };
    let k = if rng.u8(..8) == 0 { rng.usize(1..=most) } else { rng.usize(1..=6) };
    let rules = Rules::new(rng.usize(1..=most), rng.usize(1..=most), k).unwrap();
    let rules = rules.with_rule(*rng.choice(Rule::ALL).unwrap()).unwrap();
    rules.with_gravity(rng.u8(..3) == 0).unwrap_or(rules)
}

/// `record` with a comment after `ply` moves.
fn commented(record: Record, ply: usize, comment: &str) -> Record {
    let mut tree = record.tree().clone();
    tree.seek(ply);
    tree.set_comment(comment);
    record.with_tree(tree)
}

/// Plays random moves until there are `moves` of them or the game ends.
fn play_randomly(game: &mut Game, moves: usize, rng: &mut fastrand::Rng) {
    for _ in 0..moves {
        let Some(cell) = rng.choice(Vec::from_iter(game.position().legal_moves())) else { return };
        game.play(cell).unwrap();
    }
}

fn warnings(file: &str) -> String {
    Record::read(file.as_bytes()).unwrap().warnings().collect::<Vec<_>>().join("\n")
}
