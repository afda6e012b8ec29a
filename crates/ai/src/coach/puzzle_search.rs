//! The search for a puzzle.
//!
//! It plays at random until the solver finds one. Every decision rests on the seed, an exact answer
//! or a count of nodes on one thread, so no clock can change a puzzle.

use fastrand::Rng;
use mnk_rules::variant::Properties;
use mnk_rules::{Cell, Player, Position, Rules};

use super::puzzle::{Puzzle, PuzzleError};
use super::tactics::{safe_moves, threats};
use super::theme::Theme;
use crate::driver::Searches;
use crate::prove::{Context, Prover, Question};
use crate::support::{Budget, Limits, Result, after, distance};

const TABLE_BYTES: usize = 32 << 20;
/// Random games are tried until their boards add up to this many cells.
const TOTAL_CELLS: usize = 8000;
/// A theme gets so many times as many.
const THEME_RARITY: usize = 20;
/// The nodes that one game may take, and that all of them may.
const GAME_NODES: u64 = 1 << 20;
const TOTAL_NODES: u64 = 1 << 24;
/// The moves that are tried in one position before its game is given up.
const TRIES: usize = 12;

impl Puzzle {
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
        PuzzleSearch::new(rules, Some(moves), seed, limits).finish()
    }

    /// The shortest win for the side to move in `position`, if there is one in at most `moves`.
    ///
    /// # Errors
    ///
    /// If `moves` is out of range, or the limits end the search.
    pub fn set(
        position: &Position,
        moves: u32,
        limits: &Limits,
    ) -> Result<Option<Self>, PuzzleError> {
        Generator::on(position, moves, limits, |generator| {
            for moves in 1..=moves {
                let plies = plies(position.rules(), moves);
                if position.outcome().is_none()
                    && generator.wins(position.side(), position, plies)?
                {
                    let lines = generator.lines(position, plies)?;
                    return Ok(Some(Self { position: position.clone(), moves, lines }));
                }
            }
            Ok(None)
        })
    }

    /// The moves in `position` that are proved to leave the other side no win in at most `moves`.
    ///
    /// # Errors
    ///
    /// As for [`set`](Self::set).
    pub fn defences(
        position: &Position,
        moves: u32,
        limits: &Limits,
    ) -> Result<Vec<Cell>, PuzzleError> {
        Generator::on(position, moves, limits, |generator| {
            let (plies, mut defences) = (plies(position.rules(), moves), Vec::new());
            for cell in position.legal_moves() {
                if !generator.wins(!position.side(), &after(position, cell), plies)? {
                    defences.push(cell);
                }
            }
            Ok(defences)
        })
    }
}

/// The search for a [`Puzzle`], one random game at a time, for a caller that has other things to do.
///
/// The same arguments give the same puzzle on every machine. Limits can stop the search, but never change its result.
pub struct PuzzleSearch {
    rules: Rules,
    moves: u32,
    may_shorten: bool,
    theme: Theme,
    seed: u64,
    prover: Box<dyn Prover>,
    rng: Rng,
    budget: Budget,
    games: usize,
}

impl std::fmt::Debug for PuzzleSearch {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("PuzzleSearch").field("games", &self.games).finish_non_exhaustive()
    }
}

impl PuzzleSearch {
    /// Looks for a win in `moves`, or else for the longest that the board has, up to [`Puzzle::DEFAULT_MOVES`].
    pub fn new(rules: Rules, moves: Option<u32>, seed: u64, limits: &Limits) -> Self {
        Self::within(rules, moves, seed, Budget::new(limits))
    }

    fn within(rules: Rules, moves: Option<u32>, seed: u64, budget: Budget) -> Self {
        let (may_shorten, moves) = (moves.is_none(), moves.unwrap_or(Puzzle::DEFAULT_MOVES));
        let (prover, rng) =
            ((Searches::of(rules).prover)(rules, TABLE_BYTES), Rng::with_seed(seed));
        Self { rules, moves, may_shorten, theme: Theme::Mixed, seed, prover, rng, budget, games: 0 }
    }

    /// Takes only a puzzle of this `theme`.
    #[must_use]
    pub fn with_theme(self, theme: Theme) -> Self {
        Self { theme, ..self }
    }

    /// Settles for a shorter win if it finds none of the length asked for.
    #[must_use]
    pub fn or_shorter(self) -> Self {
        Self { may_shorten: true, ..self }
    }

    /// Plays all the games that it takes.
    ///
    /// # Errors
    ///
    /// As for [`Puzzle::generate`].
    pub fn finish(mut self) -> Result<Puzzle, PuzzleError> {
        loop {
            if let Some(puzzle) = self.advance()? {
                return Ok(puzzle);
            }
        }
    }

    /// Plays one game, of at most about a million nodes. There is no puzzle yet if this gives `None`.
    ///
    /// # Errors
    ///
    /// As for [`Puzzle::generate`]. An error ends the search.
    pub fn advance(&mut self) -> Result<Option<Puzzle>, PuzzleError> {
        let Self { rules, moves, theme, .. } = *self;
        if !(1..=Puzzle::MAX_MOVES).contains(&moves) {
            return Err(PuzzleError::Length(moves));
        }
        let (budget, rng) = (self.budget.at_most(GAME_NODES), self.rng.fork());
        let mut generator = Generator { prover: &*self.prover, budget, rng };
        if let Ok(Some((position, lines))) =
            generator.play_until_puzzle(rules, plies(rules, moves), theme)
        {
            return Ok(Some(Puzzle { position, moves, lines }));
        }
        self.budget.check().map_err(|_| PuzzleError::Stopped)?;
        self.games += 1;
        let cells = if theme == Theme::Mixed { TOTAL_CELLS } else { THEME_RARITY * TOTAL_CELLS };
        if self.games >= cells / rules.size().area() || self.budget.nodes() >= TOTAL_NODES {
            if !self.may_shorten || moves <= theme.least_moves() {
                return Err(PuzzleError::NotFound { rules, moves });
            }
            *self = Self::within(rules, None, self.seed, self.budget.share(1.0));
            (self.moves, self.theme) = (moves - 1, theme);
        }
        Ok(None)
    }
}

/// Where a line loses, the loser makes the last move.
fn plies(rules: Rules, moves: u32) -> u32 {
    2 * moves - u32::from(rules.variant().has(Properties::LINE_WINS))
}

type Lines = Vec<Vec<Cell>>;

/// Looks for a puzzle in one random game.
struct Generator<'a> {
    prover: &'a dyn Prover,
    budget: Budget,
    rng: Rng,
}

impl Generator<'_> {
    /// Does `work` on one position, about wins in at most `moves`.
    fn on<T>(
        position: &Position,
        moves: u32,
        limits: &Limits,
        work: impl FnOnce(&mut Generator) -> Result<T>,
    ) -> Result<T, PuzzleError> {
        if !(1..=Puzzle::MAX_MOVES).contains(&moves) {
            return Err(PuzzleError::Length(moves));
        }
        let PuzzleSearch { prover, budget, rng, .. } =
            PuzzleSearch::new(position.rules(), None, 0, limits);
        work(&mut Generator { prover: &*prover, budget, rng }).or(Err(PuzzleError::Stopped))
    }

    /// Plays moves that allow no win within `plies`, until one allows a win that makes a puzzle.
    fn play_until_puzzle(
        &mut self,
        rules: Rules,
        plies: u32,
        theme: Theme,
    ) -> Result<Option<(Position, Lines)>> {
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
                    if theme.fits(&next, &lines[0]) {
                        return Ok(Some((next, lines)));
                    }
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
