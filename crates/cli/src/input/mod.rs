//! Where positions come from: arguments, a file, or a batch on standard input.

mod batch;
pub(crate) mod certificate;
mod lines;
mod source;

use std::collections::HashSet;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::builder::RangedU64ValueParser;
use mnk_rules::{Collection, Encoding, Game, Hints, ParseError, ReadError, Record, Rules};
use serde::Serialize;

use self::batch::Item;
pub(crate) use self::lines::{Lines, is_comment};
pub(crate) use self::source::Source;
use crate::exit::{self, Exit, bad_input};
use crate::output::{self, Output};
use crate::search::CtrlC;

pub(crate) const NO_POSITION: &str = "standard input holds no position";
const HINT: &str = "--as GAME or -k K supplies what the input leaves out";

/// Reads the value of `--encoding`.
pub(crate) fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or(
        "this names no encoding: try utf-8, utf-16le, gbk, big5, shift_jis, euc-kr, windows-1251 or windows-1252",
    )
}

/// The arguments of every command that takes a position.
#[derive(clap::Args, Default)]
pub(crate) struct PositionArgs {
    /// A game, then moves or a diagram: `4,4,3 b2 c3`, `connect4 4453`, `3,3,3 xo./.x./..o`.
    /// A lone `-` reads positions from standard input, one a line [default: tictactoe]
    #[arg(value_name = "POSITION")]
    words: Vec<String>,

    /// Read a saved game (SGF, .psq, text, renju.net XML) or a diagram; `-` is standard input
    #[arg(long, short, value_name = "PATH", conflicts_with = "words", help_heading = "Position")]
    file: Option<PathBuf>,

    /// Take only game N of the file, from 1
    #[arg(
        long,
        value_name = "N",
        requires = "file",
        conflicts_with = "words",
        help_heading = "Position"
    )]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=Record::MAX_GAMES as u64))]
    index: Option<usize>,

    /// How the text of the file or the batch is encoded, as in `gbk` or `windows-1251` [default: what the file says, or UTF-8]
    #[arg(long, value_name = "LABEL", value_parser = encoding, help_heading = "Position")]
    pub(crate) encoding: Option<&'static Encoding>,

    /// Stop after the first N moves; in `play`, show the position there
    #[arg(long, value_name = "N", help_heading = "Position")]
    ply: Option<usize>,

    /// The game to assume where the input leaves it out, as in `connect4` or `15,15,5+exact`
    #[arg(long = "as", value_name = "GAME", help_heading = "Position")]
    assume: Option<Rules>,

    /// How many in a row win, where the input gives only a size, as in `4x4 -k 3`
    #[arg(short, value_name = "K", help_heading = "Position")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=Rules::MAX as u64))]
    k: Option<usize>,
}

impl PositionArgs {
    /// Whether the user named any game or position, as opposed to taking the default.
    pub(crate) fn is_given(&self) -> bool {
        !self.words.is_empty() || self.file.is_some() || self.assume.is_some() || self.k.is_some()
    }

    pub(crate) fn file(&self) -> Option<&PathBuf> {
        self.file.as_ref()
    }

    pub(crate) fn ply(&self) -> Option<usize> {
        self.ply
    }

    /// Prints what `answer` says of each game, as soon as it says it, until `ctrl_c` is pressed.
    pub(crate) fn answer_each<A: Serialize + Display>(
        &self,
        output: Output,
        ctrl_c: Option<&CtrlC>,
        mut answer: impl FnMut(&Record) -> Result<A>,
    ) -> Result<()> {
        let mut answered = false;
        self.for_each(output, |record| {
            let answer = answer(record)?;
            if std::mem::replace(&mut answered, true) && !output.json {
                output::print_line("")?;
            }
            output.print_for(record.game(), &answer)?;
            Ok(ctrl_c.and_then(CtrlC::exit).map_or(Ok(()), Err)?)
        })
    }

    /// Gives each game to `take`, and holds no more than one at a time.
    ///
    /// A bad line of a batch or a bad game of a collection is reported and the rest still taken;
    /// so is one for which `take` returns [`bad_input`].
    pub(crate) fn for_each(
        &self,
        output: Output,
        mut take: impl FnMut(&Record) -> Result<()>,
    ) -> Result<()> {
        let mut refused = false;
        for Item { record, line } in self.items()? {
            match record.and_then(|record| take(&self.up_to_ply(record))) {
                Err(error) if exit::is_bad_input(&error) => {
                    batch::refuse(error, line, output)?;
                    refused = true;
                }
                taken => taken?,
            }
        }
        if refused { Err(Exit::BadInput.into()) } else { Ok(()) }
    }

    /// The one game of the input; several are refused.
    pub(crate) fn record(&self) -> Result<Record> {
        Ok(self.up_to_ply(self.whole_record()?))
    }

    /// The same, with all that follows `--ply`.
    pub(crate) fn whole_record(&self) -> Result<Record> {
        let mut items = self.items()?.map(Item::into_record);
        match (items.next(), items.next().transpose()?) {
            (Some(only), None) => only,
            (None, _) => Err(bad_input(NO_POSITION)),
            _ => Err(bad_input("the input holds several games: pick one with --file and --index")),
        }
    }

    fn up_to_ply(&self, record: Record) -> Record {
        self.ply.into_iter().fold(record, Record::up_to)
    }

    fn items(&self) -> Result<Box<dyn Iterator<Item = Item> + '_>> {
        Ok(match (&self.file, &self.words[..]) {
            (Some(path), _) => Box::new(self.read_file(path)?),
            (None, [dash]) if dash == "-" => {
                Box::new(batch::read(self.encoding, |line| self.parse(line))?)
            }
            (None, []) => {
                let rules = self.assume.unwrap_or_default();
                let record = self.parse(&rules.size().to_string());
                Box::new([Item { record, line: None }].into_iter())
            }
            (None, words) => {
                Box::new([Item { record: self.parse(&words.join(" ")), line: None }].into_iter())
            }
        })
    }

    fn hints(&self) -> Hints {
        let hints = self.assume.map_or(Hints::new(), |rules| Hints::new().with_rules(rules));
        self.k.map_or(hints, |k| hints.with_k(k))
    }

    fn parse(&self, text: &str) -> Result<Record> {
        let advise = |error: ParseError| {
            if error.needs_hints() {
                bad_input(format_args!("{error}; {HINT}"))
            } else if Path::new(text).is_file() {
                bad_input(format_args!("{error}; to read that file, put --file before it"))
            } else {
                bad_input(error)
            }
        };
        let game = Game::parse_with(text, self.hints()).or_else(|error| {
            let so_far = error.game_so_far().filter(|game| self.stops_within(game, &error));
            so_far.cloned().ok_or(error)
        });
        self.check(game.map_err(advise)?.into(), "")
    }

    fn read_file(&self, path: &Path) -> Result<impl Iterator<Item = Item> + use<'_>> {
        let source = Source::open(path)?;
        let name = source.name().to_owned();
        let explain = |error: ReadError| match error.needs_hints() {
            true => bad_input(format_args!("{error}; {HINT}")),
            false => bad_input(error),
        };
        let games =
            Collection::new(source.read_up_to(Record::MAX_BYTES)?, self.encoding, self.hints());
        let games = games.map_err(explain).with_context(|| name.clone())?;
        let count = games.game_count();
        let numbers = match (self.index, games.damage().cloned()) {
            // A file that is damaged before the game asked for should say so, not that it is short.
            (Some(index), Some(damage)) if index > count => {
                return Err(explain(damage).context(name));
            }
            (Some(index), None) if index > count => {
                return Err(bad_input(format_args!(
                    "{name} has no game {index}: its last is game {count}"
                )));
            }
            (Some(index), Some(damage)) if index < count => {
                exit::warn(format_args!("{name}: {damage}"));
                index..=index
            }
            (Some(index), _) => index..=index,
            (None, _) => 1..=count,
        };
        let mut told = HashSet::new();
        Ok(numbers.map(move |number| {
            let origin = if count > 1 { format!("{name}, game {number}") } else { name.clone() };
            let record = games.get(number - 1).expect("the game was counted").or_else(|error| {
                let fault = format!("{origin}: {error}");
                let so_far =
                    error.record_so_far().filter(|so_far| self.stops_within(so_far.game(), &fault));
                so_far.cloned().ok_or(error)
            });
            let record =
                record.map_err(explain).with_context(|| origin.clone()).and_then(|record| {
                    // The games of a file share their encoding, and one word on it is enough.
                    let is_news = |&warning: &&str| {
                        record.encoding_warning() != Some(warning)
                            || told.insert(warning.to_owned())
                    };
                    record
                        .warnings()
                        .filter(is_news)
                        .for_each(|it| exit::warn(format_args!("{origin}: {it}")));
                    self.check(record, &format!("{origin}: "))
                });
            Item { record, line: None }
        }))
    }

    /// Whether `--ply` asks for no more than the game before `fault`, which is then only a warning.
    fn stops_within(&self, so_far: &Game, fault: &dyn Display) -> bool {
        let Some(ply) = self.ply.filter(|&ply| ply <= so_far.moves().len()) else { return false };
        exit::warn(format_args!("{fault}; --ply {ply} stops before this"));
        true
    }

    /// Holds the record against `-k`, `--as` and `--ply`, and refuses a position whose fouls cannot be judged.
    fn check(&self, record: Record, origin: &str) -> Result<Record> {
        let (rules, played) = (record.game().rules(), record.game().moves().len());
        if let Some(k) = self.k.filter(|&k| k != rules.k()) {
            return Err(bad_input(format_args!(
                "{origin}the game is {rules}, which contradicts -k {k}"
            )));
        }
        if let Some(assumed) = self.assume.filter(|&assumed| self.k.is_none() && assumed != rules) {
            exit::warn(format_args!(
                "{origin}read as {rules}: --as {assumed} supplies only what the input leaves out"
            ));
        }
        let judged = match self.ply {
            Some(ply) if ply > played => {
                return Err(bad_input(format_args!(
                    "{origin}--ply {ply} is past the last move, number {played}"
                )));
            }
            Some(ply) => {
                let mut game = record.game().clone();
                game.truncate(ply);
                game.position().check_fouls()
            }
            None => record.game().position().check_fouls(),
        };
        judged.map(|()| record).map_err(|error| bad_input(format_args!("{origin}{error}")))
    }
}
