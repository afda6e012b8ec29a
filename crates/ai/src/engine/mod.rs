//! The timed search, for positions that cannot be proved in time.
#![allow(dead_code)]

use mnk_rules::{Cell, Position, Rules};

use crate::Level;
use crate::budget::Budget;

pub(crate) struct Request<'a> {
    pub(crate) moves: Option<&'a [Cell]>,
    pub(crate) depth: Option<u32>,
    pub(crate) level: Level,
    pub(crate) seed: u64,
}

pub(crate) struct Estimate {
    pub(crate) score: i32,
    pub(crate) depth: u32,
    /// Starts with the best move.
    pub(crate) pv: Vec<Cell>,
}

pub(crate) struct Engine;

impl Engine {
    pub(crate) fn new(_rules: Rules, _memory: usize) -> Self {
        Self
    }

    pub(crate) fn search(
        &mut self,
        position: &Position,
        request: &Request,
        _budget: &Budget,
    ) -> Estimate {
        let moves =
            request.moves.map_or_else(|| position.legal_moves().collect(), <[Cell]>::to_vec);
        Estimate {
            score: 0,
            depth: 0,
            pv: fastrand::Rng::with_seed(request.seed).choice(moves).into_iter().collect(),
        }
    }

    pub(crate) fn score_moves(
        &mut self,
        _position: &Position,
        _budget: &Budget,
        _on_depth: impl FnMut(&[(Cell, i32)]),
    ) {
    }

    pub(crate) fn prove_win(
        &mut self,
        _position: &Position,
        _budget: &Budget,
    ) -> Option<Vec<Cell>> {
        None
    }

    pub(crate) fn prove_loss(
        &mut self,
        _position: &Position,
        _budget: &Budget,
    ) -> Option<Vec<Cell>> {
        None
    }
}
