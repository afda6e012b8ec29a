//! `mnk play`.

use std::env;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::Result;
use clap::ArgAction;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use mnk_ai::Level;
use mnk_play::{Action, Seating, Session, Setup, TimeControl, Topic};
use mnk_rules::OpeningRule;

use crate::exit::{bad_input, refuse, warn};
use crate::host::Host;
use crate::input::{PositionArgs, games};
use crate::plain::Plain;
use crate::search::{SearchArgs, Searcher};
use crate::store::Store;
use crate::tui::{self, App, Start, ThemeArgs};

const EXAMPLES: &str = "\
Examples:
  mnk play                              choose a game, or go on with the last one
  mnk play connect4
  mnk play gomoku --side o --level easy
  mnk play renju --swap2 --side o       the AI opens, and you choose a side
  mnk play renju --opening taraguchi    a tournament opening
  mnk play 4,4,3 b2 c3                  start here, with you to move
  mnk play 9,9,5 --side none            watch the AI play itself
  mnk play gomoku --names Ann,Bob --clock 5m+3s
  mnk play --file game.sgf              study a record, with its variations
  mnk play --games club/                list a collection, and explore its openings
  mnk play --open friday                a game that you saved by name
  mnk play --plain                      line by line, for a screen reader";

/// Play in the terminal; this is what `mnk` alone does
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Which side you play [default: the side to move; in a record, both]
    #[arg(long, ignore_case = true, value_parser = sides())]
    side: Option<Seating>,
    /// How well the AI plays: 1 to 10, or easy (2), medium (4), hard (6) or max (10) [default: max, or the set-up screen's]
    #[arg(long)]
    level: Option<Level>,
    /// The names of the people who play, x's first; two names make a game of two people
    #[arg(long, value_name = "NAME[,NAME]", value_delimiter = ',', action = ArgAction::Set)]
    names: Vec<String>,
    /// Give each person a clock: a time for the game and perhaps an increment, as in 5m+3s
    #[arg(long, value_name = "TIME[+INCREMENT]")]
    clock: Option<TimeControl>,
    #[command(flatten)]
    opening: OpeningArgs,
    /// Say what is proved about each position
    #[arg(long)]
    verdicts: bool,
    /// Make the AI's choice among equal moves, and the puzzles, repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Open a game that was saved by name
    #[arg(long, value_name = "NAME", conflicts_with_all = ["words", "file", "index", "ply", "assume", "k"])]
    open: Option<String>,
    /// List and explore the games of a file or a folder, in place of your own
    #[arg(long, value_name = "PATH")]
    games: Option<PathBuf>,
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

#[derive(clap::Args)]
pub(super) struct OpeningArgs {
    /// Open by a rule: swap2, or in renju taraguchi-10, soosyrv-8, yamaguchi or rif. x's seat opens
    #[arg(long, value_name = "RULE")]
    opening: Option<OpeningRule>,
    /// Short for --opening swap2: x's seat places three stones, and the other chooses a side or adds two more
    #[arg(long, conflicts_with = "opening")]
    swap2: bool,
}

impl OpeningArgs {
    pub(super) fn rule(&self) -> Option<OpeningRule> {
        self.opening.or(self.swap2.then_some(OpeningRule::Swap2))
    }
}

fn sides() -> impl TypedValueParser<Value = Seating> {
    let sides = [
        ("x", "You play x, which moves first"),
        ("o", "You play o"),
        ("both", "Two people share the keyboard"),
        ("none", "The AI plays itself"),
    ];
    PossibleValuesParser::new(sides.map(|(name, help)| PossibleValue::new(name).help(help)))
        .try_map(|name| name.parse::<Seating>())
}

/// A random seed for puzzles that is short enough to tell a friend.
pub(super) fn fresh_seed() -> u64 {
    fastrand::u64(1..100_000)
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
        // Any flag that is about one game needs `--index`.
        let is_for_one = self.asks_for_game()
            || !self.names.is_empty()
            || self.games.is_some()
            || self.position.ply().is_some();
        let collection = if is_for_one { None } else { self.position.collection() };
        let session = if collection.is_some() { None } else { self.session(&mut store)? };
        let hints = session
            .as_ref()
            .map_or(self.position.hints(), |it| self.position.hints_beside(it.game().rules()));
        let database = collection
            .or(self.games.as_ref())
            .map(|path| games::read(path, self.position.encoding, hints))
            .transpose()?;
        let setup = self.with_flags(store.load_settings());
        let searcher = Searcher::new(self.search, self.seed);
        let (is_plain, is_chosen) = (self.plain || !has_screen(), session.is_some());
        // A script gets the same game whatever was last chosen on the set-up screen.
        let fresh = if is_plain { self.with_flags(Setup::default()) } else { setup };
        let mut session = session.unwrap_or_else(|| Session::from_setup(fresh));
        if let Some(rule) = self.opening.rule().filter(|_| is_plain || is_chosen)
            && session.setup().opening != Some(rule)
        {
            let objection = Session::objection_to(rule, session.main_line());
            let other = format!("this game has opened by another rule than {rule}");
            return Err(bad_input(objection.unwrap_or(other)));
        }
        if self.names.len() > session.people().count() {
            refuse!("--names gives more names than there are people in the game");
        }
        session.name_people(&self.names);
        let opening = session.setup().opening.or(setup.opening.filter(|_| !is_chosen));
        let mut host = Host::new(session, store, self.seed.unwrap_or_else(fresh_seed));
        if self.verdicts {
            host.act(Action::ToggleVerdicts)?;
        }
        let list = (database.is_some() && !is_chosen).then_some(Action::List(Topic::Games));
        if let Some(database) = database {
            host.change(|game| game.open_collection(database));
        }
        if is_plain {
            list.map_or(Ok(()), |list| host.act(list))?;
            return Plain::new(host, searcher).run(!is_chosen);
        }
        let mut app = App::new(if is_chosen { Start::Game } else { Start::Menu(list) }, host);
        app.choose(opening, self.level);
        tui::run(app, &self.theme, searcher)
    }

    /// The game that the arguments name, if they name one.
    fn session(&self, store: &mut Store) -> Result<Option<Session>> {
        let mut session = if let Some(name) = &self.open {
            let opened = store.open_named(name, self.position.encoding).map_err(bad_input)?;
            store.go_on_in(opened.place);
            let session = Session::from_record(opened.record);
            session.warnings().for_each(warn);
            session
        } else if self.position.is_given() {
            let mut session = Session::from_record(self.position.whole_record()?);
            if let Some(ply) = self.position.ply().filter(|&ply| ply < session.ply()) {
                session.go_to(ply);
                if self.asks_for_game() {
                    session.end_game_here();
                }
            }
            // Moves in a file are a record, unless a level asks for an opponent.
            let is_studied = self.position.file().is_some()
                && session.tree().move_count() > 0
                && self.level.is_none();
            if session.is_record() && !is_studied {
                let seating = Seating::of(session.position().side());
                session.apply(Setup { seating, ..session.setup() });
            }
            session
        } else {
            return Ok(None);
        };
        session.apply(self.with_flags(session.setup()));
        Ok(Some(session))
    }

    /// Whether the position is one to play on from, and not only to look at.
    fn asks_for_game(&self) -> bool {
        self.position.file().is_none()
            || self.side.is_some_and(|side| side != Seating::BOTH)
            || self.level.is_some()
            || self.clock.is_some()
            || self.opening.rule().is_some()
    }

    fn with_flags(&self, setup: Setup) -> Setup {
        let implied = (self.names.len() == 2).then_some(Seating::BOTH);
        Setup {
            seating: self.side.or(implied).unwrap_or(setup.seating),
            level: self.level.unwrap_or(setup.level),
            clock: self.clock.or(setup.clock),
            opening: self.opening.rule().or(setup.opening),
            ..setup
        }
    }
}
