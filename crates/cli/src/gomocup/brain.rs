//! The answer to each command.

use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use mnk_ai::{Ai, Cancel, Limits, Score, Value};
use mnk_grid::Pos;
use mnk_play::words::phrases;
use mnk_rules::{Cell, OpeningRule, Player, Position, Rules};

use super::board::Board;
use super::command::{self, Command, Owner, coordinates, numbers, place, quoted, stone};
use super::commentary::{self, Say};
use super::settings::{MOST_THREADS, Resources, Settings};

const ABOUT: &str = concat!(
    r#"name="mnk", version=""#,
    env!("CARGO_PKG_VERSION"),
    r#"", author="the mnk project""#
);

/// The greatest table that Yixin-Board's dialog is to offer, as a power of two of KiB.
const MOST_HASH_SIZE: u32 = 25;

/// The stones on the board when the responder of swap2 chooses, and when the opener does.
const FIRST_CHOICE: usize = 3;
const SECOND_CHOICE: usize = 5;

/// When a command came, and what cuts its search short.
pub(super) struct Clock {
    pub(super) received: Instant,
    pub(super) cancel: Cancel,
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
    pub(super) fn execute(&mut self, command: &Command, clock: Clock) -> Result<Option<String>> {
        let (name, rest) = (command.name.as_str(), command.rest.as_str());
        let block = command.block.iter().map(String::as_str);
        Ok(Some(match name {
            "ABOUT" => ABOUT.into(),
            "START" | "RECTSTART" => match numbers(rest)[..] {
                // Only Yixin-Board sends this, and its cells are row first.
                [columns, rows] if name == "START" && !rest.contains(',') => {
                    self.for_yixin().start(rows, columns)?
                }
                [size] => self.start(size, size)?,
                [width, height] => self.start(width, height)?,
                _ => bail!("{} is not a board size", quoted(rest)),
            },
            "RESTART" => {
                let size = self.board()?.size();
                self.start(size.width(), size.height())?
            }
            "INFO" => {
                let (key, value) = command::first_word(rest);
                self.settings.set(&key.to_ascii_lowercase(), value.to_owned());
                return Ok(None);
            }
            "BEGIN" => self.answer(None, clock)?,
            "TURN" => {
                place(rest).and_then(|pos| self.board()?.add((pos, Owner::Opponent)))?;
                self.answer(None, clock)?
            }
            "BOARD" | "YXBOARD" => {
                let stones = block.map(stone).collect::<Result<Vec<_>>>()?;
                self.is_yixin |= name == "YXBOARD";
                self.board = Some(Board::new(self.board()?.size(), stones)?);
                return (name == "BOARD").then(|| self.answer(None, clock)).transpose();
            }
            "PLAY" => {
                let pos = place(rest)?;
                self.board()?.add((pos, Owner::Engine))?;
                coordinates(pos)
            }
            "TAKEBACK" => {
                place(rest).and_then(|pos| self.board()?.take_back(pos))?;
                "OK".into()
            }
            "SWAP2BOARD" => {
                self.swap2_board(&block.map(place).collect::<Result<Vec<_>>>()?, clock)?
            }
            "YXSWAP2STEP1" => self.for_yixin().swap2_step(0, clock)?,
            "YXSWAP2STEP2" => self.for_yixin().swap2_step(FIRST_CHOICE, clock)?,
            "YXSWAP2STEP3" => self.for_yixin().swap2_step(SECOND_CHOICE, clock)?,
            "YXNBEST" => match numbers(rest)[..] {
                [count] if count > 0 => self.for_yixin().answer(Some(count), clock)?,
                _ => bail!("{} is not a number of lines", quoted(rest)),
            },
            "YXSHOWFORBID" => self.for_yixin().forbidden()?,
            "YXSHOWINFO" => {
                self.for_yixin();
                format!(
                    "MESSAGE INFO MAX_THREAD_NUM {MOST_THREADS}\nMESSAGE INFO MAX_HASH_SIZE {MOST_HASH_SIZE}"
                )
            }
            "YXHASHCLEAR" => {
                self.for_yixin().ai = None;
                return Ok(None);
            }
            _ if command::is_for_database(name) => {
                self.for_yixin();
                return Ok(None);
            }
            _ => format!("UNKNOWN command {}", command.quoted),
        }))
    }

    /// Notes that only Yixin-Board, or a manager that speaks as it does, would send the command.
    fn for_yixin(&mut self) -> &mut Self {
        self.is_yixin = true;
        self
    }

    fn forbidden(&mut self) -> Result<String> {
        let position = self.position_for(Player::X)?;
        position.check_fouls()?;
        let cells = phrases::fouls(&position).flat_map(|it| position.rules().pos(it.0));
        let digits = cells.map(|pos| format!("{:02}{:02}", pos.col, pos.row));
        Ok(format!("FORBID {}.", String::from_iter(digits)))
    }

    fn start(&mut self, width: usize, height: usize) -> Result<String> {
        // The rule may still change, so only the size is checked here.
        let rules = Rules::new(width, height, 1)?;
        self.board = Some(Board::new(rules.size(), [])?);
        self.settings.restart_clock();
        Ok("OK".into())
    }

    fn board(&mut self) -> Result<&mut Board> {
        self.board.as_mut().context("START must come first")
    }

    fn position(&mut self) -> Result<Position> {
        let side = self.board()?.to_move();
        self.position_for(side)
    }

    /// The position as if `side` were to move.
    fn position_for(&mut self, side: Player) -> Result<Position> {
        let (k, rule) = (self.settings.win_length()?, self.settings.rule(self.is_yixin)?);
        let board = self.board()?;
        let rules = Rules::new(board.size().width(), board.size().height(), k)?;
        board.position(rules.with_rule(rule)?, side)
    }

    /// Runs a search for some cells of `position`, within the time for a move.
    fn search(
        &mut self,
        position: &Position,
        clock: Clock,
        search: impl FnOnce(&mut Ai, Limits) -> Vec<Cell>,
    ) -> Result<Vec<Pos>> {
        let resources = self.settings.resources()?;
        position.to_move().context("the game is over")?;
        self.ai.take_if(|(built_with, _)| *built_with != resources);
        let build =
            || (resources, Ai::new().with_threads(resources.threads).with_memory(resources.memory));
        let (_, ai) = self.ai.get_or_insert_with(build);
        let limits = self.settings.limits(position.empty_count(), clock.received.elapsed())?;
        let cells = search(ai, limits.with_cancel(clock.cancel));
        self.settings.charge(clock.received.elapsed());
        Ok(cells.into_iter().filter_map(|cell| position.rules().pos(cell)).collect())
    }

    /// Chooses a move, perhaps as the best of some `lines`, and plays it.
    fn answer(&mut self, lines: Option<usize>, clock: Clock) -> Result<String> {
        let (position, say) = (self.position()?, self.is_yixin.then(|| Arc::clone(&self.say)));
        let pv = self.search(&position, clock, |ai, limits| match say {
            Some(say) => commentary::search(ai, &position, limits, lines, say),
            None => ai.best(&position, &limits).pv().to_vec(),
        })?;
        self.board()?.play(pv[0])?;
        Ok(coordinates(pv[0]))
    }

    /// The answer to `count` stones of a swap2 opening: the first three, the next move as o, or none to take x.
    fn swap2(&mut self, count: usize, clock: Clock) -> Result<Vec<Pos>> {
        let position = self.position()?;
        let stones = position.mark_count();
        ensure!(
            OpeningRule::Swap2.suits(position.rules()),
            "swap2 {}",
            OpeningRule::Swap2.requirement()
        );
        let is_step = stones == count && [0, FIRST_CHOICE, SECOND_CHOICE].contains(&count);
        ensure!(is_step, "this step of swap2 is not made with {stones} stones");
        self.search(&position, clock, |ai, limits| {
            if count == 0 {
                return ai.balanced_opening(&position, FIRST_CHOICE, &limits);
            }
            let verdict = ai.best(&position, &limits);
            let is_behind = verdict
                .value()
                .map_or(verdict.score() < Some(Score::default()), |it| it == Value::Loss);
            Vec::from_iter(verdict.best().filter(|_| !is_behind))
        })
    }

    /// Answers `SWAP2BOARD`, and leaves the board as a `TURN` of the opponent would need it.
    fn swap2_board(&mut self, stones: &[Pos], clock: Clock) -> Result<String> {
        let size = self.board()?.size();
        self.board = Some(Board::after(size, stones, Player::O)?);
        let cells = self.swap2(stones.len(), clock)?;
        let engine = if cells.len() == 1 { Player::O } else { Player::X };
        self.board = Some(Board::after(size, &[stones, &cells].concat(), engine)?);
        let cells = Vec::from_iter(cells.into_iter().map(coordinates));
        Ok(if cells.is_empty() { "SWAP".into() } else { cells.join(" ") })
    }

    /// The same in Yixin-Board's words. It asks for the move as o afterwards.
    fn swap2_step(&mut self, count: usize, clock: Clock) -> Result<String> {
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
