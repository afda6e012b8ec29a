//! What a running search tells its listener.

use std::time::Duration;

use mnk_rules::Cell;

use super::analysis::Analysis;
use super::value::Score;

/// How far a running search has come.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    pub(crate) nodes: u64,
    pub(crate) elapsed: Duration,
    pub(crate) depth: Option<u32>,
    pub(crate) score: Option<i32>,
    pub(crate) pv: Vec<Cell>,
    pub(crate) settled: Option<f64>,
    pub(crate) table_use: f64,
    pub(crate) is_writing: bool,
    pub(crate) replied_to: Option<Cell>,
    pub(crate) open_replies: Vec<Cell>,
    pub(crate) refuted_replies: Vec<Cell>,
    pub(crate) analysis: Option<Analysis>,
}

impl Progress {
    /// The positions visited so far.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The time since the search began.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// The last depth that a timed search finished, in plies.
    pub fn depth(&self) -> Option<u32> {
        self.depth
    }

    /// While a move is being chosen, the score at that depth.
    pub fn score(&self) -> Option<Score> {
        self.score.map(Score)
    }

    /// The line that has that score.
    pub fn pv(&self) -> &[Cell] {
        &self.pv
    }

    /// What an [analysis](crate::Ai::analyze) has found so far. Only a report that brings a new depth or proof has it.
    pub fn analysis(&self) -> Option<&Analysis> {
        self.analysis.as_ref()
    }

    /// The share of the current proof's root that is settled, from 0 to 1, with siblings weighted equally.
    pub fn settled(&self) -> Option<f64> {
        self.settled
    }

    /// While a win is being proved by threats, the defender's first replies that are still to be answered, those being
    /// searched first. Of replies that mirror each other, one stands for the rest once it is being searched.
    pub fn open_replies(&self) -> &[Cell] {
        &self.open_replies
    }

    /// Those of the first replies that have been answered, in that order, and again one for its mirror images.
    pub fn refuted_replies(&self) -> &[Cell] {
        &self.refuted_replies
    }

    /// The attacker's move that they are replies to, unless the defender moves first.
    pub fn replied_to(&self) -> Option<Cell> {
        self.replied_to
    }

    /// Whether the value is known, and its certificate is being written.
    pub fn is_writing_certificate(&self) -> bool {
        self.is_writing
    }

    /// The share of the proof table's allowed memory that is filled, from 0 to 1.
    pub fn table_use(&self) -> f64 {
        self.table_use
    }
}
