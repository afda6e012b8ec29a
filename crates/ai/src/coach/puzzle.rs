//! Puzzles: positions with exactly one move that wins in a given number of moves.
//!
//! They are found by playing at random until the solver finds such a position. Every decision rests
//! on the seed, an exact answer or a count of nodes on one thread, so no clock can change a puzzle.

use fastrand::Rng;
use mnk_rules::variant::Properties;
use mnk_rules::{Cell, Player, Position, Rules};

use super::hint::Hint;
use super::tactics::{safe_moves, threats};
use crate::ai::Ai;
use crate::driver::Searches;
use crate::prove::{Context, Prover, Question};
use crate::support::{Budget, Interrupted, Limits, Result, after, distance};

const TABLE_BYTES: usize = 32 << 20;
/// Random games are tried until their boards add up to this many cells.
const TOTAL_CELLS: usize = 8000;
/// The nodes that one game may take, and that all of them may.
const GAME_NODES: u64 = 1 << 20;
const TOTAL_NODES: u64 = 1 << 24;
/// The moves that are tried in one position before its game is given up.
const TRIES: usize = 12;

/// A position in which the side to move wins in [`moves`](Self::moves) moves. No move wins faster,
/// and only one first move wins as fast.
///
/// ```
/// use mnk_ai::{Limits, Puzzle};
///
/// let puzzle = Puzzle::generate("3,3,3".parse()?, 2, 7, &Limits::none())?;
/// assert_eq!(puzzle.continuations(&[]).count(), 1);
/// assert_eq!(puzzle.solution().len(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Puzzle {
    pub(super) position: Position,
    pub(super) moves: u32,
    /// Every way to win in time against the one defence that the puzzle plays.
    pub(super) lines: Vec<Vec<Cell>>,
}

/// Why there is no puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum PuzzleError {
    /// The number of moves is 0 or above [`Puzzle::MAX_MOVES`].
    #[error("a puzzle takes 1 to {max} moves, not {0}", max = Puzzle::MAX_MOVES)]
    Length(u32),
    /// The search for one ran its course. There may be none on this board.
    #[error("no win in {moves} with one right first move was found on {rules}")]
    #[non_exhaustive]
    NotFound {
        /// The game.
        rules: Rules,
        /// The length asked for.
        moves: u32,
    },
    /// The caller's limits ended the search first.
    #[error("the search for a puzzle was stopped")]
    Stopped,
}

impl Puzzle {
    /// The length of the longest puzzles.
    pub const MAX_MOVES: u32 = 6;

    /// Makes a win in `moves` for the game `rules`. The same arguments give the same puzzle on
    /// every machine; `limits` can stop the search, but never change its result.
    ///
    /// # Errors
    ///
    /// If `moves` is out of range, no puzzle is found, or the limits end the search.
    pub fn generate(
        rules: Rules,
        moves: u32,
        seed: u64,
        limits: &Limits,
    ) -> Result<Self, PuzzleError> {
        if !(1..=Self::MAX_MOVES).contains(&moves) {
            return Err(PuzzleError::Length(moves));
        }
        // Where a line loses, the loser makes the last move.
        let plies = 2 * moves - u32::from(rules.variant().has(Properties::LINE_WINS));
        let whole = Budget::new(limits);
        let prover = (Searches::of(rules).prover)(rules, TABLE_BYTES);
        let mut rng = Rng::with_seed(seed);
        for _ in 0..TOTAL_CELLS / rules.size().area() {
            let mut generator =
                Generator { prover: &*prover, budget: whole.at_most(GAME_NODES), rng: rng.fork() };
            if let Ok(Some((position, lines))) = generator.play_until_puzzle(rules, plies) {
                return Ok(Self { position, moves, lines });
            }
            whole.check().map_err(|Interrupted| PuzzleError::Stopped)?;
            if whole.nodes() >= TOTAL_NODES {
                break;
            }
        }
        Err(PuzzleError::NotFound { rules, moves })
    }

    /// The position to solve.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// How many moves the winner makes.
    pub fn moves(&self) -> u32 {
        self.moves
    }

    /// One whole solution, with the longest defence.
    pub fn solution(&self) -> &[Cell] {
        &self.lines[0]
    }

    /// What may follow the moves `played` from the puzzle's position: on the winner's turn every
    /// move that still wins in time, and on the loser's the defence. Nothing follows a wrong move.
    pub fn continuations(&self, played: &[Cell]) -> impl Iterator<Item = Cell> + use<> {
        let next = |line: &Vec<Cell>| line.strip_prefix(played)?.first().copied();
        let mut cells: Vec<Cell> = self.lines.iter().filter_map(next).collect();
        cells.dedup();
        cells.into_iter()
    }
}

type Lines = Vec<Vec<Cell>>;

/// Looks for a puzzle in one random game.
struct Generator<'a> {
    prover: &'a dyn Prover,
    budget: Budget,
    rng: Rng,
}

impl Generator<'_> {
    /// Plays moves that allow no win within `plies`, until one allows a win that makes a puzzle.
    fn play_until_puzzle(&mut self, rules: Rules, plies: u32) -> Result<Option<(Position, Lines)>> {
        let mut position = Position::new(rules);
        'game: loop {
            for cell in self.natural_moves(&position) {
                let next = after(&position, cell);
                let mover = next.side();
                if is_too_open(&next, plies) || !self.wins(mover, &next, plies)? {
                    position = next;
                    continue 'game;
                }
                // A move that the board forces is no puzzle.
                let has_choice = next.legal_moves().nth(1).is_some()
                    && (plies == 1 || threats(mover.opponent(), &next).is_empty());
                if has_choice
                    && !self.wins(mover, &next, plies.saturating_sub(2))?
                    && self.winning_moves(&next, plies, 2)?.len() == 1
                {
                    let lines = self.lines(&next, plies)?;
                    return Ok(Some((next, lines)));
                }
            }
            return Ok(None);
        }
    }

    /// A few random moves that do not end the game, mostly beside the mover's own marks, so that the game looks played.
    fn natural_moves(&mut self, position: &Position) -> Vec<Cell> {
        let rules = position.rules();
        let centre =
            Cell::new(rules.width() / 2, rules.height() / 2).expect("the centre is a cell");
        let own = rules.cells().filter(|&cell| position.get(cell) == Some(position.side()));
        let anchors: Vec<Cell> = own.chain([centre]).collect();
        let goes_on = |&cell: &Cell| after(position, cell).outcome().is_none();
        let mut cells: Vec<Cell> = position.legal_moves().filter(goes_on).collect();
        cells.sort_by_cached_key(|&cell| {
            let nearest = anchors.iter().map(|&anchor| distance(cell, anchor)).min().unwrap_or(0);
            40 * nearest + 4 * distance(cell, centre) + self.rng.u32(..100) as usize
        });
        cells.truncate(TRIES);
        cells
    }

    fn wins(&self, winner: Player, position: &Position, plies: u32) -> Result<bool> {
        self.budget.spend(1)?;
        let (question, context) = (Question::can_win(winner), Context::new(&self.budget));
        Ok((plies > 0 || position.outcome().is_some())
            && self.prover.wins(position, question.within(plies), context)?)
    }

    /// The first `most` moves that win within `plies`.
    fn winning_moves(&self, position: &Position, plies: u32, most: usize) -> Result<Vec<Cell>> {
        let mut winning = Vec::new();
        for cell in position.legal_moves() {
            if winning.len() < most
                && self.wins(position.side(), &after(position, cell), plies - 1)?
            {
                winning.push(cell);
            }
        }
        Ok(winning)
    }

    /// Every way to win a position that takes exactly `plies`.
    fn lines(&mut self, position: &Position, plies: u32) -> Result<Lines> {
        if position.outcome().is_some() {
            return Ok(vec![vec![]]);
        }
        let mut lines = Lines::new();
        for cell in self.winning_moves(position, plies, usize::MAX)? {
            let next = after(position, cell);
            if next.outcome().is_some() {
                lines.push(vec![cell]);
                continue;
            }
            let defence = self.longest_defence(&next, plies - 1)?;
            let endings = self.lines(&after(&next, defence), plies - 2)?;
            lines.extend(endings.iter().map(|ending| [&[cell, defence], &ending[..]].concat()));
        }
        Ok(lines)
    }

    /// A move that makes a lost position last its full `plies`: a block, where one does.
    fn longest_defence(&mut self, position: &Position, plies: u32) -> Result<Cell> {
        let winner = position.side().opponent();
        let blocks =
            threats(winner, position).into_iter().filter(|&it| position.foul_at(it).is_none());
        for cell in blocks.chain(self.natural_moves(position)).chain(position.legal_moves()) {
            if plies <= 2 || !self.wins(winner, &after(position, cell), plies - 3)? {
                return Ok(cell);
            }
        }
        unreachable!("the win would be shorter than {plies} plies")
    }
}

/// Misère is won by running the opponent out of safe moves, which is not worth asking about while
/// they have many. Passing over a puzzle only costs the puzzle.
fn is_too_open(position: &Position, plies: u32) -> bool {
    position.rules().variant().has(Properties::LINE_LOSES)
        && safe_moves(position.side().opponent(), position) > 2 * plies as usize
}

impl Ai {
    /// The defender's answer to `played`: moves from the puzzle's position, of which the solver's last is wrong.
    ///
    /// It is proved to leave no win in the moves that remain. There is none if the move was right or illegal or ended
    /// the game, or if the limits end the search.
    ///
    /// ```
    /// use mnk_ai::{Ai, Limits, Puzzle};
    ///
    /// let puzzle = Puzzle::generate("3,3,3".parse()?, 2, 7, &Limits::none())?;
    /// let wrong = puzzle.position().legal_moves().find(|&cell| cell != puzzle.solution()[0]).unwrap();
    /// assert!(Ai::new().refute(&puzzle, &[wrong], &Limits::none()).is_some());
    /// assert!(Ai::new().refute(&puzzle, &puzzle.solution()[..1], &Limits::none()).is_none());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn refute(&mut self, puzzle: &Puzzle, played: &[Cell], limits: &Limits) -> Option<Hint> {
        let start = puzzle.position().clone();
        let position =
            played.iter().try_fold(start, |position, &cell| position.after(cell)).ok()?;
        position.to_move().filter(|&side| side != puzzle.position().side())?;
        let plies = puzzle.solution().len().checked_sub(played.len())? as u32;
        let found =
            self.run(&position, limits, |driver, budget| driver.refute(&position, plies, budget));
        Hint::refuting(&position, found.ok()??, puzzle.moves() - played.len() as u32 / 2)
    }
}
