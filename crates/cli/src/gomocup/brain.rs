//! The answer to each command.

use std::sync::Arc;
use std::time::Instant;

use mnk_ai::{Ai, Cancel, Limits, Progress};
use mnk_grid::Pos;
use mnk_play::swap2::{self, FIRST_CHOICE, SECOND_CHOICE};
use mnk_play::words::phrases;
use mnk_rules::{Cell, Player, Position, Rules};

use super::board::Board;
use super::command::{Command, Owner, Refusal, coordinates, error};
use super::commentary::{Commentary, Line, Say};
use super::settings::{MOST_THREADS, Resources, Settings};

const ABOUT: &str = concat!(
    r#"name="mnk", version=""#,
    env!("CARGO_PKG_VERSION"),
    r#"", author="the mnk project""#
);

/// The greatest table that Yixin-Board's dialog is to offer, as a power of two of KiB.
const MOST_HASH_SIZE: u32 = 25;

/// When a command came, and what cuts its search short.
#[derive(Clone, Copy)]
pub(super) struct Clock<'a> {
    pub(super) received: Instant,
    pub(super) cancel: &'a Cancel,
}

pub(super) struct Brain {
    settings: Settings,
    /// `None` until a `START` succeeds.
    board: Option<Board>,
    ai: Option<(Resources, Ai)>,
    /// Whether the manager has spoken as Yixin-Board does. Only then is a search reported as it runs.
    is_yixin: bool,
    say: Say,
}

impl Brain {
    pub(super) fn new(say: Say) -> Self {
        Self { settings: Settings::default(), board: None, ai: None, is_yixin: false, say }
    }

    /// Carries out a command, and gives the line to reply with, if there is one.
    pub(super) fn execute(
        &mut self,
        command: Command,
        clock: Clock,
    ) -> Result<Option<String>, Refusal> {
        self.is_yixin |= command.is_yixins();
        let ok = || Ok(Some("OK".into()));
        match command {
            Command::About => Ok(Some(ABOUT.into())),
            Command::Start { width, height }
            | Command::YixinStart { rows: width, columns: height } => {
                self.start(width, height).and_then(|()| ok())
            }
            Command::Restart => {
                let size = self.board()?.size();
                self.start(size.width(), size.height()).and_then(|()| ok())
            }
            Command::Info { key, value } => {
                self.settings.set(&key, value);
                Ok(None)
            }
            Command::Begin => self.answer(None, clock),
            Command::Turn(pos) => {
                self.board()?.add((pos, Owner::Opponent))?;
                self.answer(None, clock)
            }
            Command::Board { stones, then_move } => {
                self.board = Some(Board::new(self.board()?.size(), stones)?);
                if then_move { self.answer(None, clock) } else { Ok(None) }
            }
            Command::Play(pos) => {
                self.board()?.add((pos, Owner::Engine)).map(|()| Some(coordinates(pos)))
            }
            Command::Takeback(pos) => self.board()?.take_back(pos).and_then(|()| ok()),
            Command::Swap2Board(stones) => self.swap2_board(&stones, clock).map(Some),
            Command::Swap2Step(count) => self.swap2_step(count, clock).map(Some),
            Command::BestLines(count) => self.answer(Some(count), clock),
            Command::ShowForbidden => {
                let position = self.position_for(Player::X)?;
                position.check_fouls().map_err(error)?;
                let cells = phrases::fouls(&position).flat_map(|it| position.rules().pos(it.0));
                let digits = cells.map(|pos| format!("{:02}{:02}", pos.col, pos.row));
                Ok(Some(format!("FORBID {}.", String::from_iter(digits))))
            }
            Command::ShowInfo => Ok(Some(format!(
                "MESSAGE INFO MAX_THREAD_NUM {MOST_THREADS}\nMESSAGE INFO MAX_HASH_SIZE {MOST_HASH_SIZE}"
            ))),
            Command::ClearTables => {
                self.ai = None;
                Ok(None)
            }
            Command::Database | Command::Stop | Command::End => Ok(None),
        }
    }

    fn start(&mut self, width: usize, height: usize) -> Result<(), Refusal> {
        // The rule may still change, so only the size is checked here.
        let rules = Rules::new(width, height, 1).map_err(error)?;
        self.board = Some(Board::new(rules.size(), [])?);
        self.settings.restart_clock();
        Ok(())
    }

    fn board(&mut self) -> Result<&mut Board, Refusal> {
        self.board.as_mut().ok_or_else(|| error("START must come first"))
    }

    fn position(&mut self) -> Result<Position, Refusal> {
        let side = self.board()?.to_move();
        self.position_for(side)
    }

    /// The position as if `side` were to move.
    fn position_for(&mut self, side: Player) -> Result<Position, Refusal> {
        let (k, rule) = (self.settings.win_length()?, self.settings.rule(self.is_yixin)?);
        let board = self.board()?;
        let rules = Rules::new(board.size().width(), board.size().height(), k).map_err(error)?;
        board.position(rules.with_rule(rule).map_err(error)?, side)
    }

    /// Runs a search for some cells of `position`, within the time for a move.
    fn search(
        &mut self,
        position: &Position,
        clock: Clock,
        search: impl FnOnce(&mut Ai, Limits) -> Vec<Cell>,
    ) -> Result<Vec<Pos>, Refusal> {
        let resources = self.settings.resources()?;
        position.to_move().ok_or_else(|| error("the game is over"))?;
        self.ai.take_if(|(built_with, _)| *built_with != resources);
        let build =
            || (resources, Ai::new().with_threads(resources.threads).with_memory(resources.memory));
        let (_, ai) = self.ai.get_or_insert_with(build);
        let limits = self.settings.limits(position.empty_count(), clock.received.elapsed())?;
        let cells = search(ai, limits.with_cancel(clock.cancel.clone()));
        self.settings.charge(clock.received.elapsed());
        Ok(cells.into_iter().filter_map(|cell| position.rules().pos(cell)).collect())
    }

    /// Chooses a move, perhaps as the best of some `lines`, and plays it.
    fn answer(&mut self, lines: Option<usize>, clock: Clock) -> Result<Option<String>, Refusal> {
        let (position, say) = (self.position()?, self.is_yixin.then(|| Arc::clone(&self.say)));
        let pv = self.search(&position, clock, |ai, limits| {
            match (say.map(|say| Commentary::begin(position.rules(), say)), lines) {
                (None, _) => ai.best(&position, &limits).pv().to_vec(),
                (Some(commentary), None) => best_with(commentary, ai, &position, limits),
                (Some(commentary), Some(lines)) => {
                    let commentary = Arc::new(commentary);
                    let live = Arc::clone(&commentary);
                    let limits = limits.with_lines(lines).with_progress(move |progress| {
                        progress.analysis().inspect(|analysis| live.report_analysis(analysis));
                    });
                    let analysis = ai.analyze(&position, &limits);
                    commentary.report_analysis(&analysis);
                    analysis.pv().to_vec()
                }
            }
        })?;
        self.board()?.play(pv[0])?;
        Ok(Some(coordinates(pv[0])))
    }

    /// The answer to `count` stones of a swap2 opening: the first three, the next move as o, or none to take x.
    fn swap2(&mut self, count: usize, clock: Clock) -> Result<Vec<Pos>, Refusal> {
        let position = self.position()?;
        let stones = position.rules().size().area() - position.empty_count();
        if !swap2::suits(position.rules()) {
            return Err(error(swap2::UNSUITED));
        } else if stones != count || ![0, FIRST_CHOICE, SECOND_CHOICE].contains(&count) {
            return Err(error(format!("this step of swap2 is not made with {stones} stones")));
        }
        self.search(&position, clock, |ai, limits| {
            if count == 0 {
                return ai.balanced_opening(&position, FIRST_CHOICE, &limits);
            }
            let verdict = ai.best(&position, &limits);
            Vec::from_iter(verdict.best().filter(|_| swap2::better_side(&verdict) == Player::O))
        })
    }

    /// Answers `SWAP2BOARD`, and leaves the board as a `TURN` of the opponent would need it.
    fn swap2_board(&mut self, stones: &[Pos], clock: Clock) -> Result<String, Refusal> {
        let size = self.board()?.size();
        self.board = Some(Board::after(size, stones, Player::O)?);
        let cells = self.swap2(stones.len(), clock)?;
        let engine = if cells.len() == 1 { Player::O } else { Player::X };
        self.board = Some(Board::after(size, &[stones, &cells].concat(), engine)?);
        let cells = Vec::from_iter(cells.into_iter().map(coordinates));
        Ok(if cells.is_empty() { "SWAP".into() } else { cells.join(" ") })
    }

    /// The same in Yixin-Board's words. It asks for the move as o afterwards.
    fn swap2_step(&mut self, count: usize, clock: Clock) -> Result<String, Refusal> {
        let cells = self.swap2(count, clock)?;
        let swaps = if cells.is_empty() { "YES" } else { "NO" };
        let stone = |(number, pos): (u8, Pos)| {
            format!("MESSAGE SWAP2 MOVE{number} {} {}", pos.col, pos.row)
        };
        Ok(match count {
            0 => Vec::from_iter((1..).zip(cells).map(stone)).join("\n"),
            FIRST_CHOICE => format!("MESSAGE SWAP2 SWAP1 {swaps}"),
            _ => format!("MESSAGE SWAP2 SWAP2 {swaps}"),
        })
    }
}

/// The line of the move that the AI chooses, which is reported as it changes.
fn best_with(
    commentary: Commentary,
    ai: &mut Ai,
    position: &Position,
    limits: Limits,
) -> Vec<Cell> {
    let commentary = Arc::new(commentary);
    let live = Arc::clone(&commentary);
    let listener = move |progress: &Progress| {
        let line = Line { value: None, plies: None, score: progress.score(), pv: progress.pv() };
        live.report(progress.depth(), &[line]);
    };
    let verdict = ai.best(position, &limits.with_progress(listener));
    let (value, plies, score) = (verdict.value(), verdict.plies(), verdict.score());
    commentary.report(verdict.depth(), &[Line { value, plies, score, pv: verdict.pv() }]);
    verdict.pv().to_vec()
}
