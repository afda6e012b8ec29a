//! The board as the manager has described it, and the answer to each command.

use std::time::Instant;

use mnk_ai::{Ai, Cancel};
use mnk_grid::{Grid, Pos};
use mnk_rules::{Player, Position, Rules};

use super::command::{Command, Owner, Refusal, Stone};
use super::settings::{Resources, Settings};

const ABOUT: &str = concat!(
    r#"name="mnk", version=""#,
    env!("CARGO_PKG_VERSION"),
    r#"", author="the mnk project""#
);

type Stones = Grid<Option<Owner>>;

#[derive(Default)]
pub(super) struct Brain {
    settings: Settings,
    /// `None` until a `START` succeeds.
    stones: Option<Stones>,
    ai: Option<(Resources, Ai)>,
}

impl Brain {
    /// Carries out a command that was `received` at some time, and gives the line to reply with, if there is one.
    pub(super) fn execute(
        &mut self,
        command: Command,
        received: Instant,
        cancel: &Cancel,
    ) -> Result<Option<String>, Refusal> {
        let ok = || Ok(Some("OK".into()));
        match command {
            Command::About => Ok(Some(ABOUT.into())),
            Command::Start { width, height } => self.start(width, height).and_then(|()| ok()),
            Command::Restart => {
                let size = self.stones()?.size();
                self.start(size.width(), size.height()).and_then(|()| ok())
            }
            Command::Info { key, value } => {
                self.settings.set(&key, value);
                Ok(None)
            }
            Command::Begin => self.answer(received, cancel),
            Command::Turn(pos) => {
                place(self.stones()?, (pos, Owner::Opponent))?;
                self.answer(received, cancel)
            }
            Command::Board { stones, then_move } => {
                let mut fresh = Grid::new(self.stones()?.size(), None);
                stones.into_iter().try_for_each(|stone| place(&mut fresh, stone))?;
                self.stones = Some(fresh);
                if then_move { self.answer(received, cancel) } else { Ok(None) }
            }
            Command::Play(pos) => {
                place(self.stones()?, (pos, Owner::Engine)).map(|()| Some(coordinates(pos)))
            }
            Command::Takeback(pos) => match cell(self.stones()?, pos)?.take() {
                Some(_) => ok(),
                None => Err(Refusal::Error(format!("{} is empty", coordinates(pos)))),
            },
            Command::Stop | Command::End => Ok(None),
        }
    }

    fn start(&mut self, width: usize, height: usize) -> Result<(), Refusal> {
        // The rule may still change, so only the size is checked here.
        let rules = Rules::new(width, height, 1).map_err(error)?;
        self.stones = Some(Grid::new(rules.size(), None));
        self.settings.restart_clock();
        Ok(())
    }

    fn stones(&mut self) -> Result<&mut Stones, Refusal> {
        self.stones.as_mut().ok_or_else(|| error("START must come first"))
    }

    /// The position with the engine to move. It is x unless the opponent has more stones.
    fn position(&mut self) -> Result<Position, Refusal> {
        let (k, rule) = (self.settings.win_length()?, self.settings.rule()?);
        let stones = self.stones()?;
        let rules = Rules::new(stones.width(), stones.height(), k).map_err(error)?.with_rule(rule);
        let count = |owner| stones.as_slice().iter().filter(|&&stone| stone == Some(owner)).count();
        let side =
            if count(Owner::Opponent) > count(Owner::Engine) { Player::O } else { Player::X };
        let marks = stones.map(|stone| {
            stone.map(|owner| if owner == Owner::Engine { side } else { side.opponent() })
        });
        Position::from_marks(rules, marks, side).map_err(error)
    }

    /// Chooses a move and plays it.
    fn answer(&mut self, received: Instant, cancel: &Cancel) -> Result<Option<String>, Refusal> {
        let (position, resources) = (self.position()?, self.settings.resources()?);
        self.ai.take_if(|(built_with, _)| *built_with != resources);
        let build =
            || (resources, Ai::new().with_threads(resources.threads).with_memory(resources.memory));
        let (_, ai) = self.ai.get_or_insert_with(build);
        let limits = self
            .settings
            .limits(position.empty_count(), received.elapsed())?
            .with_cancel(cancel.clone());
        let best = ai.best(&position, &limits).best().and_then(|cell| position.rules().pos(cell));
        let pos = best.ok_or_else(|| error("the game is over"))?;
        place(self.stones()?, (pos, Owner::Engine))?;
        self.settings.charge(received.elapsed());
        Ok(Some(coordinates(pos)))
    }
}

fn cell(stones: &mut Stones, pos: Pos) -> Result<&mut Option<Owner>, Refusal> {
    stones.get_mut(pos).ok_or_else(|| error(format!("{} is off the board", coordinates(pos))))
}

fn place(stones: &mut Stones, (pos, owner): Stone) -> Result<(), Refusal> {
    let cell = cell(stones, pos)?;
    if cell.is_some() {
        return Err(error(format!("{} is taken", coordinates(pos))));
    }
    *cell = Some(owner);
    Ok(())
}

fn coordinates(pos: Pos) -> String {
    format!("{},{}", pos.col, pos.row)
}

fn error(cause: impl ToString) -> Refusal {
    Refusal::Error(cause.to_string())
}
