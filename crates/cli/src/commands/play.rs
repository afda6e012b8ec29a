//! `mnk play`.

use std::env;
use std::io::{self, IsTerminal};

use anyhow::Result;
use mnk_ai::Level;

use crate::exit::bad_input;
use crate::input::PositionArgs;
use crate::plain::Plain;
use crate::play::searcher::Searcher;
use crate::play::session::{Session, Setup, Side};
use crate::play::store::Store;
use crate::play::{Controller, puzzles};
use crate::search::SearchArgs;
use crate::tui::{self, App, Start, ThemeArgs};

const EXAMPLES: &str = "\
Examples:
  mnk play                              choose a game, or go on with the last one
  mnk play connect4
  mnk play gomoku --side o --level easy
  mnk play 4,4,3 b2 c3                  start here, with you to move
  mnk play 9,9,5 --side none            watch the AI play itself
  mnk play --open friday                a game that you saved by name
  mnk play --plain                      line by line, for a screen reader";

/// Play in the terminal; this is what `mnk` alone does
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Which side you play [default: the side to move]
    #[arg(long, ignore_case = true)]
    side: Option<Side>,
    /// How well the AI plays: easy, medium, hard or max [default: max, or the set-up screen's]
    #[arg(long)]
    level: Option<Level>,
    /// Make the AI's choice among equal moves, and the puzzles, repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Open a game that was saved by name
    #[arg(long, value_name = "NAME", conflicts_with = "PositionArgs")]
    open: Option<String>,
    /// Play line by line; the default when input or output is not a terminal
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    theme: ThemeArgs,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    search: SearchArgs,
}

/// Whether the full-screen game can run here.
pub(super) fn has_screen() -> bool {
    io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && env::var_os("TERM") != Some("dumb".into())
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let mut store = Store::locate();
        let session = self.session(&mut store)?;
        let setup = self.with_flags(store.load_settings());
        let searcher = Searcher::new(self.search, self.seed);
        if self.plain || !has_screen() {
            // A script gets the same game whatever was last chosen on the set-up screen.
            let offer_unfinished = session.is_none();
            let session = session.unwrap_or(Session::from_setup(self.with_flags(Setup::default())));
            let controller = Controller::new(session, store);
            return Plain { controller, searcher }.run(offer_unfinished);
        }
        let start = session.map_or(Start::Menu, |session| Start::Game(Box::new(session)));
        let app = App::new(start, setup, store, self.seed.unwrap_or_else(puzzles::fresh_seed));
        tui::run(app, &self.theme, searcher)
    }

    /// The game that the arguments name, if they name one.
    fn session(&self, store: &mut Store) -> Result<Option<Session>> {
        let named = if let Some(name) = &self.open {
            store.open_named(name).map_err(bad_input)?
        } else if self.position.is_given() {
            let record = self.position.record()?;
            let to_move = Side::of(record.game().position().side());
            Session::from_record(record, to_move, Level::Max)
        } else {
            return Ok(None);
        };
        let Setup { side, level, .. } = self.with_flags(named.setup());
        Ok(Some(named.with_players(side, level)))
    }

    fn with_flags(&self, setup: Setup) -> Setup {
        Setup {
            side: self.side.unwrap_or(setup.side),
            level: self.level.unwrap_or(setup.level),
            ..setup
        }
    }
}
