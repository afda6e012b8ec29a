//! The prover for games with gravity, such as Connect Four.
//!
//! [`minimax`] searches [bitboards](crate::board::gravity) for bounds on a score. It stops wherever a whole strategy gives
//! one ([`follow_up`], [`vertical_pairs`]), and its [`table`] applies each proof to every position that has the lines
//! which the proof used ([`bound`]). Where the [`ordering`] expects it to pay, it first tries a smaller game ([`peel`]),
//! and a [`scout`] goes ahead of every large search. A proof that takes more than a minute or so goes on [`best_first`].

mod archive;
mod best_first;
mod board;
mod bound;
mod certify;
mod children;
mod follow_up;
mod history;
mod look_ahead;
mod minimax;
mod ordering;
mod peel;
mod plan;
mod scout;
mod shortcuts;
mod table;
#[cfg(test)]
mod tests;
mod vertical_pairs;
pub(crate) mod weights;
mod worker;

use mnk_rules::{Cell, Player, Position, Rule, Rules};

use self::board::Board;
use self::bound::{Score, win_leaving};
use self::history::{Approach, History};
use self::ordering::Ordering;
use self::plan::Ranking;
use self::shortcuts::Shortcuts;
use self::table::Table;
use self::weights::Weights;
use self::worker::{Outcome, Search};
use super::{Answer, Checkpoint, Context, Difficulty, HAS_LONG_PROOFS, Prover, Question};
use crate::board::gravity::{Bitboard, MOST_LINE_WORDS, MOST_WORDS, Node};
use crate::certificate::{Steps, Subproof};
use crate::journal::Fact;
use crate::support::{Bits, Interrupted, Result};

/// A copy for the sizes in between is only faster, and takes seconds to compile. Of the debug builds, the unit tests have them.
const HAS_EVERY_SIZE: bool = HAS_LONG_PROOFS && (cfg!(test) || !cfg!(debug_assertions));

/// The prover with the fewest words that hold the board.
pub(crate) fn prover(rules: Rules, memory: usize) -> Box<dyn Prover> {
    with_weights(rules, memory, Weights::built_in())
}

pub(crate) fn with_weights(rules: Rules, memory: usize, weights: Weights) -> Box<dyn Prover> {
    let is_standard = rules.k() == 4 && rules.rule() == Rule::Freestyle;
    let new = match () {
        () if is_standard && Bitboard::<1, 2>::holds(rules) => GravityProver::<1, 2>::boxed,
        () if HAS_EVERY_SIZE && is_standard && Bitboard::<2, 3>::holds(rules) => {
            GravityProver::<2, 3>::boxed
        }
        () => general_prover,
    };
    new(rules, memory, Shortcuts::all(), weights)
}

fn general_prover(
    rules: Rules,
    memory: usize,
    wanted: Shortcuts,
    weights: Weights,
) -> Box<dyn Prover> {
    let new = match () {
        () if HAS_EVERY_SIZE && Bitboard::<1, 3>::holds(rules) => GravityProver::<1, 3>::boxed,
        () if Bitboard::<2, 4>::holds(rules) => GravityProver::<2, 4>::boxed,
        () => GravityProver::<MOST_WORDS, MOST_LINE_WORDS>::boxed,
    };
    new(rules, memory, wanted, weights)
}

struct GravityProver<const W: usize, const L: usize> {
    board: Board<W, L>,
    table: Table<W, L>,
    weights: Weights,
    /// The bytes that the table leaves to a best-first search.
    spare_memory: usize,
}

impl<const W: usize, const L: usize> GravityProver<W, L> {
    fn boxed(
        rules: Rules,
        memory: usize,
        shortcuts: Shortcuts,
        weights: Weights,
    ) -> Box<dyn Prover> {
        let (board, spare_memory) = (Board::new(rules, shortcuts), memory / 16);
        Box::new(Self {
            table: Table::new(&board, memory - spare_memory),
            board,
            weights,
            spare_memory,
        })
    }

    /// A bound on the score of `root`, and a move that reaches it if the search has found one.
    fn probe(
        &self,
        root: &Node<W, L>,
        beta: Score,
        context: Context,
        checkpoint: Option<Checkpoint>,
    ) -> Result<(Score, Option<usize>)> {
        let Self { board, table, weights, .. } = self;
        let (cell, score) = if let Some(cell) = root.winning_moves(board).first() {
            (Some(cell), win_leaving(root.empty_count - 1))
        } else if let Some(bound) = board.end_of_game(root, root.safe_moves(board), beta) {
            (None, bound.score)
        } else {
            let symmetric_cells = self.symmetric_cells(root);
            let search = Search { board, table, weights, root, symmetric_cells, checkpoint };
            let (cell, bound) = self.search(&search, beta, context)?;
            (cell, bound.score)
        };
        Ok((score, cell))
    }

    /// Depth first, and if that takes too long to tell who wins, best first.
    fn search(&self, search: &Search<W, L>, beta: Score, context: Context) -> Result<Outcome<L>> {
        let schedule = self.weights.schedule;
        let has_memory = self.spare_memory >= schedule.least_memory;
        if !(HAS_LONG_PROOFS && has_memory && (0..=1).contains(&beta)) {
            return search.run(beta, context.thread()).0;
        }
        let budget = &context.budget.at_most(schedule.head_start);
        search.run(beta, Context { budget, ..context }.thread()).0.or_else(|Interrupted| {
            context.budget.check()?;
            best_first::solve(search, beta, self.spare_memory, context)
        })
    }

    /// The move that a probe has found, or else the most natural one.
    fn cell(&self, root: &Node<W, L>, found: Option<usize>) -> Cell {
        self.board.cell(found.unwrap_or_else(|| self.natural_moves(root, 0)[0]))
    }

    /// See [`Search::symmetric_cells`]. Moves in the middle column keep the symmetry.
    fn symmetric_cells(&self, root: &Node<W, L>) -> Bits<W> {
        let board = &self.board;
        let is_symmetric =
            |&stones: &Bits<W>| stones.iter().all(|cell| stones.contains(board.mirrored(cell)));
        if !root.stones.iter().all(is_symmetric) {
            return Bits::EMPTY;
        }
        let middle = board.cells().iter().filter(|&cell| board.mirrored(cell) == cell);
        root.filled() | middle.collect()
    }

    /// The moves that are worth a search, the most promising first.
    fn natural_moves(&self, node: &Node<W, L>, beta: Score) -> Vec<usize> {
        let (board, moves) = (&self.board, node.sensible_moves(&self.board));
        if !moves.has_two() || !moves.is_subset(node.safe_moves(board) - node.winning_moves(board))
        {
            return moves.iter().collect();
        }
        let (history, mut ranking) = (History::new(), Ranking::default());
        let ordering =
            Ordering::new(board, node, beta, &self.weights, &history, Approach::default());
        for cell in moves.iter() {
            ranking.push(cell, ordering.merit(cell, &board.quiet(node, cell, beta).0, false));
        }
        std::iter::from_fn(|| ranking.pop()).collect()
    }

    /// The least score of the mover with which it gets its way in `question`.
    fn beta(&self, position: &Position, question: Question) -> Score {
        let empty = position.empty_count() as i32;
        let attacks = position.side() == question.attacker;
        let plies = question.plies.map_or(empty, |plies| plies.min(empty as u32) as i32);
        let plies = plies - (plies + self.first_ending(attacks)) % 2;
        let needed = win_leaving(empty - plies).max(1);
        if attacks { needed } else { 1 - needed }
    }

    /// The first ply, 1 or 2, on which the mover or else the other side could win. It can win only on every second one.
    fn first_ending(&self, mover_wins: bool) -> i32 {
        if mover_wins == self.board.line_wins() { 1 } else { 2 }
    }
}

impl<const W: usize, const L: usize> Prover for GravityProver<W, L> {
    fn ask(&self, position: &Position, question: Question, context: Context) -> Result<Answer> {
        let (root, beta) = (Node::new(&self.board, position), self.beta(position, question));
        let cell = |number| self.board.cell(number);
        let checkpoint = || Checkpoint::new(position, question, context, &cell);
        let (score, cell) = self.probe(&root, beta, context, checkpoint())?;
        let wins = (score >= beta) == (position.side() == question.attacker);
        if let Some(checkpoint) = checkpoint() {
            checkpoint.record(&[], Fact::of(wins), 0);
        }
        Ok(Answer { wins, cell: self.cell(&root, cell) })
    }

    fn certify(&self, subproof: &Subproof, context: Context) -> Result<Steps> {
        certify::write(self, subproof, context.thread())
    }

    fn candidates(&self, position: &Position, question: Question) -> Vec<Cell> {
        let root = Node::new(&self.board, position);
        let moves = self.natural_moves(&root, self.beta(position, question));
        moves.into_iter().map(|cell| self.board.cell(cell)).collect()
    }

    /// Connect Four has 42 cells, and its first moves take a second or two.
    fn difficulty(&self, position: &Position) -> Difficulty {
        match position.empty_count() {
            ..=42 => Difficulty::Low,
            43..=48 => Difficulty::Medium,
            _ => Difficulty::High,
        }
    }

    fn distance(
        &self,
        position: &Position,
        winner: Player,
        context: Context,
        on_move: &mut dyn FnMut(Cell),
    ) -> Result<u32> {
        let (root, mover_wins) = (Node::new(&self.board, position), winner == position.side());
        let first_ending = self.first_ending(mover_wins);
        // The range of the winner's score.
        let (mut least, mut most) = (1, win_leaving(root.empty_count - first_ending));
        // Probes for a short game are cheap, so its length is found by bisection. For a long one they all cost about
        // the same, and the proof of the last usually shows more than was asked, so each asks for just one better.
        let short_game = win_leaving(root.empty_count - root.empty_count * 2 / 5);
        let mut has_move = false;
        while least < most || !has_move {
            let asked = match () {
                // The mover's last probe has to succeed, since only that names its best move.
                () if least == most => least + i32::from(!mover_wins),
                () if least >= short_game => (least + most + 1) / 2,
                () if most >= short_game => short_game,
                () => least + 1,
            };
            let beta = if mover_wins { asked } else { 1 - asked };
            let (score, cell) = self.probe(&root, beta, context, None)?;
            if score >= beta {
                on_move(self.cell(&root, cell));
                has_move = true;
            }
            match (mover_wins, score >= beta) {
                (true, true) | (false, false) => least = score.abs(),
                (true, false) => most = score,
                (false, true) => most = -score,
            }
        }
        let soonest = win_leaving(root.empty_count - first_ending);
        Ok((first_ending + 2 * (soonest - least)) as u32)
    }
}
