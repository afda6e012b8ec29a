//! The searches that prove.
//!
//! [`lines`], [`gravity`] and [`exhaustive`] are exact: each is a [`Prover`], which answers a [`Question`] and resumes
//! through [`checkpoint`]. [`threats`] proves only wins, with an engine as its guide. All run on [`root_minimax`].
//!
//! The hot loops are compiled a second time for newer processors, with their steps inlined so that those gain too. A debug
//! build does without that copy and inlines only the small steps, which saves a quarter of its time.

pub(crate) mod checkpoint;
pub(crate) mod exhaustive;
pub(crate) mod gravity;
pub(crate) mod lines;
#[cfg(test)]
pub(crate) mod oracle;
pub(crate) mod plain_count;
pub(crate) mod root_minimax;
pub(crate) mod threats;

use mnk_rules::variant::Properties;
use mnk_rules::{Cell, Player, Position};

pub(crate) use self::checkpoint::Checkpoint;
pub(crate) use self::root_minimax::{MoveList, Thread};
use crate::certificate::{Steps, Subproof};
use crate::journal::Journal;
use crate::support::{Budget, Result};

/// A page makes no long proofs, and would have to download the code that is only for them, such as a prover's copy for each
/// size of board.
const HAS_LONG_PROOFS: bool = !cfg!(target_family = "wasm");

/// Can `attacker` force a win, within `plies` moves by both sides?
#[derive(Clone, Copy, Debug)]
pub(crate) struct Question {
    pub(crate) attacker: Player,
    pub(crate) plies: Option<u32>,
}

impl Question {
    pub(crate) fn can_win(attacker: Player) -> Self {
        Self { attacker, plies: None }
    }

    pub(crate) fn within(self, plies: u32) -> Self {
        Self { plies: Some(plies), ..self }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Answer {
    pub(crate) wins: bool,
    /// A move with which the side to move gets its way, or else its most natural try.
    pub(crate) cell: Cell,
}

/// What a prover has to work with on one question.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub(crate) budget: &'a Budget,
    /// With more than one, the search has to run inside a rayon pool of this size.
    pub(crate) threads: usize,
    pub(crate) journal: Option<&'a Journal>,
    /// Whether a certificate is wanted. The journal is then added to, and not believed.
    pub(crate) is_certifying: bool,
}

impl<'a> Context<'a> {
    /// One thread and no journal.
    pub(crate) fn new(budget: &'a Budget) -> Self {
        Self { budget, threads: 1, journal: None, is_certifying: false }
    }

    /// The thread at the root of a search.
    fn thread(self) -> Thread {
        Thread::new(self.budget, self.threads)
    }
}

/// A prover's guess at how hard a position is for it, by which the budget is shared with the engine.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Difficulty {
    Low,
    Medium,
    /// Only threats are likely to prove anything.
    High,
}

/// An exact search for one game, which keeps what it has proved. A game given to it is not over.
pub(crate) trait Prover: Send + Sync {
    fn ask(&self, position: &Position, question: Question, context: Context) -> Result<Answer>;

    /// Like [`ask`](Self::ask) without the move, so the game may be over.
    fn wins(&self, position: &Position, question: Question, context: Context) -> Result<bool> {
        match position.outcome() {
            Some(outcome) => Ok(outcome.winner() == Some(question.attacker)),
            None => Ok(self.ask(position, question, context)?.wins),
        }
    }

    /// Writes out the proof of a goal that is known to hold. It is soonest done just after it was asked.
    fn certify(&self, subproof: &Subproof, context: Context) -> Result<Steps>;

    /// The moves that a proof has to consider, in the order that it would try them.
    fn candidates(&self, position: &Position, question: Question) -> Vec<Cell>;

    fn difficulty(&self, position: &Position) -> Difficulty;

    /// The plies to the end of a game that `winner` is known to win, when it hurries and the loser stalls.
    ///
    /// `on_move` hears of each better move for the side to move, so that an interrupted loser has its longest defence
    /// so far. Only every other length is tried, since `LINE_WINS` or `LINE_LOSES` says who moves last.
    fn distance(
        &self,
        position: &Position,
        winner: Player,
        context: Context,
        on_move: &mut dyn FnMut(Cell),
    ) -> Result<u32> {
        let mover_wins = winner == position.side();
        let mover_ends_it = if mover_wins { Properties::LINE_WINS } else { Properties::LINE_LOSES };
        let mut plies = if position.rules().variant().has(mover_ends_it) { 1 } else { 2 };
        loop {
            let answer = self.ask(position, Question::can_win(winner).within(plies), context)?;
            if answer.wins == mover_wins {
                on_move(answer.cell);
            }
            if answer.wins {
                return Ok(plies);
            }
            plies += 2;
        }
    }

    /// For each of `moves`, the exact odds of beating a random player without risking the value, if they are cheap.
    fn odds_against_random(&self, _position: &Position, _moves: &[Cell]) -> Option<Vec<f32>> {
        None
    }
}
