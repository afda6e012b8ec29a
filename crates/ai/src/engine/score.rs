//! Scores, always for the side to move. The expected result is 1 / (1 + exp(-score / [`SCALE`])).

pub(crate) type Score = i32;

pub(crate) const SCALE: f32 = 200.0;
pub(crate) const DRAW: Score = 0;
/// The limit of a static evaluation.
pub(super) const MOST_LIKELY: Score = 4_000;
/// Scores at least this far from zero count the plies to a win that the search believes in.
pub(super) const DECISIVE: Score = 29_000;
const WIN: Score = 30_000;
pub(super) const INFINITE: Score = 31_000;

/// A win `plies` moves after the root.
pub(crate) fn win_in(plies: usize) -> Score {
    WIN - plies as Score
}

pub(super) fn loss_in(plies: usize) -> Score {
    -win_in(plies)
}

pub(crate) fn is_win(score: Score) -> bool {
    score >= DECISIVE
}

pub(crate) fn is_loss(score: Score) -> bool {
    score <= -DECISIVE
}

pub(crate) fn is_decisive(score: Score) -> bool {
    score.abs() >= DECISIVE
}

/// The same result, counted from a root `plies` later in the game.
pub(super) fn rebase(score: Score, plies: Score) -> Score {
    if is_decisive(score) { score + score.signum() * plies } else { score }
}

/// Adds to an estimate. A win or a loss stays as it is.
pub(super) fn shift(score: Score, by: Score) -> Score {
    if is_decisive(score) { score } else { score + by }
}
