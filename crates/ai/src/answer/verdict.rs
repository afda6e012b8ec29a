//! What a search found out about a position.

use std::time::Duration;

use mnk_rules::Cell;

use super::value::{ClaimedValue, Score, Source, Value};

/// What a search found out about a position, for the side to move.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Verdict {
    pub(crate) value: Option<Value>,
    pub(crate) win_ruled_out: bool,
    pub(crate) pv: Vec<Cell>,
    pub(crate) plies: Option<u32>,
    pub(crate) score: Option<i32>,
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: u64,
    pub(crate) elapsed: Duration,
    pub(crate) source: Option<Source>,
}

impl Verdict {
    pub(crate) fn proved(value: Value, pv: Vec<Cell>) -> Self {
        Self { value: Some(value), win_ruled_out: value != Value::Win, pv, ..Self::default() }
    }

    /// The proved value, or `None` if the limits ended the search first.
    pub fn value(&self) -> Option<Value> {
        self.value
    }

    /// Whether the side to move is proved to have no forced win, which a proof that was cut short may have reached.
    pub fn is_win_ruled_out(&self) -> bool {
        self.value.map_or(self.win_ruled_out, |value| value != Value::Win)
    }

    /// What is proved, if anything.
    pub fn claim(&self) -> Option<ClaimedValue> {
        self.value.map(ClaimedValue::Value).or(self.win_ruled_out.then_some(ClaimedValue::NoWin))
    }

    /// The move to play. It keeps the value, where one is proved.
    pub fn best(&self) -> Option<Cell> {
        self.pv.first().copied()
    }

    /// The expected line of play, from [`best`](Self::best) on. It may stop before the game does.
    pub fn pv(&self) -> &[Cell] {
        &self.pv
    }

    /// The exact number of moves by both sides to the end, when the winner hurries and the loser stalls.
    /// A draw has none.
    pub fn plies(&self) -> Option<u32> {
        self.plies
    }

    /// An estimate, if the move was chosen by one.
    pub fn score(&self) -> Option<Score> {
        self.score.map(Score)
    }

    /// How many plies ahead the estimate looked.
    pub fn depth(&self) -> Option<u32> {
        self.depth
    }

    /// What the answer rests on besides its own search, if anything.
    pub fn source(&self) -> Option<Source> {
        self.source
    }

    /// The positions visited.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The time taken.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }
}
