//! The entry point: settings, threads, and one method for each question.

use std::fmt;
use std::io::{self, Write};
use std::num::NonZero;

use mnk_rules::{Cell, Game, Opening, Player, Position};
use rayon_core::{ThreadPool, ThreadPoolBuilder};

use crate::answer::{
    Analysis, ClaimedValue, Level, OpeningTurn, Source, TreeSize, Unfinished, Verdict,
};
use crate::book;
use crate::driver::{Chooser, Driver, Opener, Searches};
use crate::engine::Skill;
use crate::journal::Journal;
use crate::support::{Budget, Limits, is_tiny, memory};

/// The least stack of a thread. Only the largest boards need more.
const LEAST_STACK_BYTES: usize = 16 << 20;

type Search<'a> = Box<dyn FnOnce(&mut Driver, &Budget) + Send + 'a>;

/// A solver and player for any m,n,k game.
///
/// It owns its threads and tables. Both are made when a search first needs them and are kept, so later questions about
/// the same game are answered faster.
pub struct Ai {
    level: Level,
    threads: Option<usize>,
    pub(crate) memory: usize,
    rng: fastrand::Rng,
    journals: Vec<Journal>,
    pool: Option<ThreadPool>,
    stack_bytes: usize,
    pub(crate) driver: Option<Driver>,
    /// Whether the driver's tables hold results that follow from a journal's facts.
    tables_rest_on_journal: bool,
}

impl Ai {
    /// The bytes that the tables may grow to unless [`with_memory`](Self::with_memory) says otherwise.
    pub const DEFAULT_MEMORY: usize = 512 << 20;

    /// An AI at its best level, on all cores, that varies its play.
    pub fn new() -> Self {
        Self {
            level: Level::Max,
            threads: None,
            memory: Self::DEFAULT_MEMORY,
            rng: fastrand::Rng::new(),
            journals: vec![],
            pool: None,
            stack_bytes: LEAST_STACK_BYTES,
            driver: None,
            tables_rest_on_journal: false,
        }
    }

    /// Sets how well [`best`](Self::best) plays, which is what [`verify`](Self::verify) checks. Every other answer is
    /// the best that the AI can give.
    #[must_use]
    pub fn with_level(self, level: Level) -> Self {
        Self { level, ..self }
    }

    /// Fixes the choice among equally good moves.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { rng: fastrand::Rng::with_seed(seed), ..self }
    }

    /// Searches on this many threads, and at least one. A proved value never depends on the number.
    /// If the system gives no threads, as in a browser, the caller's own thread searches.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: Some(threads.max(1)), pool: None, ..self }
    }

    /// Lets the tables grow to this many bytes in all. Less memory is slower, never wrong.
    /// If the system will not give that much, they make do with what it gives.
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Self {
        Self { memory: bytes, driver: None, ..self }
    }

    /// Resumes proofs about the journal's game from it, and adds to it what is proved near their roots.
    ///
    /// Each game has a journal of its own, so this replaces only an earlier one of the same game.
    #[must_use]
    pub fn with_journal(mut self, journal: Journal) -> Self {
        self.journals.retain(|earlier| earlier.rules() != journal.rules());
        self.journals.push(journal);
        self
    }

    /// Proves the value of `position` and finds a move that keeps it.
    pub fn solve(&mut self, position: &Position, limits: &Limits) -> Verdict {
        self.run(position, limits, |driver, budget| {
            budget.charge(driver.solve(position, None, budget))
        })
    }

    /// Like [`solve`](Self::solve), but stops once a win of the side to move is [ruled out](Verdict::is_win_ruled_out).
    /// That is all that a proof needs of its [open positions](Self::open_positions).
    pub fn solve_win(&mut self, position: &Position, limits: &Limits) -> Verdict {
        self.run(position, limits, |driver, budget| {
            budget.charge(driver.solve(position, Some(position.side()), budget))
        })
    }

    /// Like [`solve`](Self::solve), and also finds how long a won or lost game lasts. The best move then hurries or
    /// stalls.
    pub fn solve_distance(&mut self, position: &Position, limits: &Limits) -> Verdict {
        self.run(position, limits, |driver, budget| {
            budget.charge(driver.solve_distance(position, budget))
        })
    }

    /// Like [`solve`](Self::solve), and also writes a certificate of the value, which the `mnk-check` crate checks.
    ///
    /// `parts` are later positions, each with the claim of a certificate of its own. This one rests on those that it can
    /// use, and is checked together with them. A journal only guides it.
    ///
    /// If the limits run out, the verdict has no [claim](Verdict::claim) and what was written is of no use.
    ///
    /// # Errors
    ///
    /// If `writer` fails.
    pub fn certify(
        &mut self,
        game: &Game,
        parts: &[(Game, ClaimedValue)],
        limits: &Limits,
        mut writer: impl Write + Send,
    ) -> io::Result<Verdict> {
        self.write_certificate(game, None, parts, limits, &mut writer)
    }

    /// Like [`certify`](Self::certify), for the question of [`solve_win`](Self::solve_win).
    ///
    /// # Errors
    ///
    /// If `writer` fails.
    pub fn certify_win(
        &mut self,
        game: &Game,
        parts: &[(Game, ClaimedValue)],
        limits: &Limits,
        mut writer: impl Write + Send,
    ) -> io::Result<Verdict> {
        self.write_certificate(game, Some(game.position().side()), parts, limits, &mut writer)
    }

    fn write_certificate(
        &mut self,
        game: &Game,
        attacker: Option<Player>,
        parts: &[(Game, ClaimedValue)],
        limits: &Limits,
        writer: &mut (dyn Write + Send),
    ) -> io::Result<Verdict> {
        // The lemmas get a quarter of the memory, and the tables must not rest on a journal.
        self.driver = None;
        let (whole, quarter) = (self.memory, memory::available(self.memory) / 4);
        self.memory = 3 * quarter;
        let verdict = self.run(game.position(), limits, |driver, budget| {
            let verdict = driver.certify(game, attacker, parts, quarter, budget, writer)?;
            Ok(budget.charge(verdict))
        });
        self.memory = whole;
        verdict
    }

    /// What the opening books know of `position`, without any search. The verdict has a move only if they name one.
    ///
    /// ```
    /// use mnk_ai::{Ai, Source, Value};
    ///
    /// let known = Ai::look_up(&"gomoku h8".parse()?).unwrap();
    /// assert_eq!((known.value(), known.source()), (Some(Value::Loss), Some(Source::Book)));
    /// assert!(Ai::look_up(&"13,13,5".parse()?).is_none());
    /// # Ok::<(), mnk_rules::ParseError>(())
    /// ```
    pub fn look_up(position: &Position) -> Option<Verdict> {
        book::verdict(position)
    }

    /// Chooses a move. There is one whenever the game is not over, however tight the limits.
    pub fn best(&mut self, position: &Position, limits: &Limits) -> Verdict {
        self.best_at(self.level, position, limits)
    }

    /// Like [`best`](Self::best), at a level for this move alone.
    pub fn best_at(&mut self, level: Level, position: &Position, limits: &Limits) -> Verdict {
        let mut rng = self.rng.fork();
        let skill = Skill::of(level, position.rules(), &mut rng);
        self.run(position, limits, |driver, budget| {
            budget.charge(Chooser { driver, position, skill, rng: &mut rng }.choose(budget))
        })
    }

    /// The next `stones` moves of a random opening that favours neither side, as the opener of swap2 wants. There are
    /// fewer only if every further move would end the game.
    ///
    /// ```
    /// use mnk_ai::{Ai, Limits};
    ///
    /// let opening = Ai::new().balanced_opening(&"gomoku".parse()?, 3, &Limits::none().with_nodes(50_000));
    /// assert_eq!(opening.len(), 3);
    /// # Ok::<(), mnk_rules::ParseError>(())
    /// ```
    pub fn balanced_opening(
        &mut self,
        start: &Position,
        stones: usize,
        limits: &Limits,
    ) -> Vec<Cell> {
        let mut rng = self.rng.fork();
        self.run(start, limits, |driver, budget| {
            driver.balanced_opening(start, stones, &mut rng, budget)
        })
    }

    /// What the AI would do at the next turn of `opening`, whose stones are those of `position`. `None` once it is over,
    /// or if its rule does not [suit](mnk_rules::OpeningRule::suits) the game.
    ///
    /// Before a swap it aims at a level game, and at a swap it takes the side that seems better.
    pub fn open(
        &mut self,
        opening: &Opening,
        position: &Position,
        limits: &Limits,
    ) -> Option<OpeningTurn> {
        let mut rng = self.rng.fork();
        self.run(position, limits, |driver, budget| {
            Opener { driver, opening, rng: &mut rng }.turn(position, budget)
        })
    }

    /// Proves the value of each legal move, and estimates those that the limits leave open.
    ///
    /// [`Limits::with_lines`] narrows it to the best few moves, and it then ends once those are proved. With more than
    /// [`Analysis::FEW_MOVES`] legal moves, there are fewer lines if the rest ignore a threat or pass over a win in one.
    /// The limits' listener hears of each new depth and proof.
    ///
    /// ```
    /// use mnk_ai::{Ai, Limits};
    ///
    /// let limits = Limits::none().with_depth(6).with_lines(3).with_progress(|progress| {
    ///     if let Some(so_far) = progress.analysis() {
    ///         println!("depth {:?}: {:?}", so_far.depth(), so_far.pv());
    ///     }
    /// });
    /// let analysis = Ai::new().analyze(&"gomoku h8 i9".parse()?, &limits);
    /// assert_eq!((analysis.lines().len(), analysis.depth()), (3, Some(6)));
    /// # Ok::<(), mnk_rules::ParseError>(())
    /// ```
    pub fn analyze(&mut self, position: &Position, limits: &Limits) -> Analysis {
        self.run(position, limits, |driver, budget| driver.analyze(position, limits.lines, budget))
    }

    /// The positions that a proof of `position` still needs, each as the moves that lead to it.
    ///
    /// They lie `depth` moves of the attacking side ahead, and it is that side's turn, so only
    /// [its win](Self::solve_win) is in question. What the [journal](Self::with_journal) knows is left out, so
    /// solving them anywhere and joining the journals finishes the proof, or shows which to solve next.
    ///
    /// # Errors
    ///
    /// If there are more than 100,000, or the limits run out.
    pub fn open_positions(
        &mut self,
        position: &Position,
        depth: u32,
        limits: &Limits,
    ) -> Result<Vec<Vec<Cell>>, Unfinished> {
        self.run(position, limits, |driver, budget| driver.open_positions(position, depth, budget))
    }

    /// Counts the positions and games that can follow `start`.
    ///
    /// # Errors
    ///
    /// If the tree is too large for the memory or the limits.
    pub fn count(&self, start: &Position, limits: &Limits) -> Result<TreeSize, Unfinished> {
        let count = Searches::of(start.rules()).count;
        count(start, memory::available(self.memory), &Budget::new(limits))
    }

    /// Runs `search` on this AI's threads, with the tables of `position`'s game.
    pub(crate) fn run<T: Send>(
        &mut self,
        position: &Position,
        limits: &Limits,
        search: impl FnOnce(&mut Driver, &Budget) -> T + Send,
    ) -> T {
        let mut answer = None;
        let search = Box::new(|driver: &mut _, budget: &_| answer = Some(search(driver, budget)));
        self.run_boxed(position, limits, search);
        answer.expect("the search has run")
    }

    /// This is compiled once, and not for each question.
    fn run_boxed(&mut self, position: &Position, limits: &Limits, search: Search) {
        let budget = Budget::new(limits);
        self.driver.take_if(|driver| driver.rules != position.rules());
        self.tables_rest_on_journal &= self.driver.is_some();
        if self.tables_rest_on_journal && position.outcome().is_none() {
            budget.note_source(Source::Journal);
        }
        let stack_bytes = Searches::of(position.rules()).ply_bytes * position.empty_count();
        if stack_bytes > self.stack_bytes {
            (self.stack_bytes, self.pool) = (stack_bytes, None);
        }
        // Starting threads takes longer than settling a tiny position.
        if self.pool.is_none() && !is_tiny(position) {
            self.pool = start_pool(self.threads, self.stack_bytes);
        }
        // The threads' stacks are there by now, so the tables can have what is left.
        let new = || Driver::new(position.rules(), memory::available(self.memory));
        let driver = self.driver.get_or_insert_with(new);
        let threads = self.pool.as_ref().map_or(1, ThreadPool::current_num_threads);
        driver.configure(threads, self.journals.iter().find(|it| it.rules() == position.rules()));
        match &self.pool {
            Some(pool) => pool.install(|| search(driver, &budget)),
            None => search(driver, &budget),
        }
        self.tables_rest_on_journal |= budget.source() == Some(Source::Journal);
    }
}

/// `None` if the system refuses the threads; the caller's own thread then does the work.
fn start_pool(threads: Option<usize>, stack_bytes: usize) -> Option<ThreadPool> {
    let threads =
        threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, NonZero::get));
    ThreadPoolBuilder::new().num_threads(threads).stack_size(stack_bytes).build().ok()
}

impl Default for Ai {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Ai {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ai")
            .field("level", &self.level)
            .field("threads", &self.threads)
            .field("memory", &self.memory)
            .finish_non_exhaustive()
    }
}
