//! The exact prover for renju and caro, in which a stone does more than open and close lines.
//!
//! It is an alpha-beta search with a table, on the pattern board. Its only shortcuts are the symmetries, those of
//! `Worker::choices`, which hold for any rule without gravity under which a line wins, and `Worker::pairing`.

mod certify;
mod search;
#[cfg(test)]
mod tests;

use mnk_rules::{Cell, Player, Position, Rules};

use self::search::{Bounds, natural_moves};
use super::{Answer, Context, Difficulty, Prover, Question, lines};
use crate::board::patterns::{Board, SQUARES, Square};
use crate::certificate::{Steps, Subproof};
use crate::support::{Result, SharedMap};

pub(crate) struct ExhaustiveProver {
    /// By a 128-bit key, which is the same for a position's mirror images.
    table: SharedMap<[u64; 2], Bounds>,
    /// For each symmetry, where it takes each square.
    images: Vec<[Square; SQUARES]>,
}

impl ExhaustiveProver {
    pub(crate) fn new(rules: Rules, memory: usize) -> Self {
        let images = rules.variant().symmetries().map(|it| Square::images(it, rules)).collect();
        Self { table: SharedMap::new(memory, 0), images }
    }
}

impl Prover for ExhaustiveProver {
    fn ask(&self, root: &Position, question: Question, context: Context) -> Result<Answer> {
        self.with_worker(root, question, context, |worker| {
            let (wins, square) = worker.decide(question.plies.unwrap_or(u32::MAX), true)?;
            let square = square.unwrap_or_else(|| natural_moves(&worker.board)[0]);
            Ok(Answer { wins, cell: square.cell() })
        })
    }

    fn certify(&self, subproof: &Subproof, context: Context) -> Result<Steps> {
        let (root, question) = (subproof.position, Question::can_win(subproof.goal.attacker()));
        let context = Context { journal: None, ..context };
        self.with_worker(root, question, context, |worker| certify::write(worker, subproof))
    }

    fn candidates(&self, position: &Position, _: Question) -> Vec<Cell> {
        natural_moves(&Board::new(position)).into_iter().map(Square::cell).collect()
    }

    fn difficulty(&self, position: &Position) -> Difficulty {
        let can_be_paired = |attacker: Player| {
            !position.rules().variant().has_fouls(!attacker)
                && lines::has_low_potential(position, attacker)
        };
        match position.empty_count() {
            ..=20 => Difficulty::Low,
            21..=36 => Difficulty::Medium,
            _ if Player::ALL.into_iter().all(can_be_paired) => Difficulty::Medium,
            _ => Difficulty::High,
        }
    }
}
