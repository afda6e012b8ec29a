//! Where positions come from: arguments, a file, or a batch on standard input.

pub(crate) mod certificate;
pub(crate) mod games;
mod lines;
mod source;

use std::collections::HashSet;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result};
use mnk_rules::escape::escape;
use mnk_rules::{Encoding, Game, Hints, ParseError, ReadError, Record, Rules};
use serde::Serialize;

pub(crate) use self::lines::{Lines, is_comment};
pub(crate) use self::source::Source;
use crate::exit::{self, Exit, bad_input, refuse, warn};
use crate::flag_values::up_to;
use crate::output::{self, Answer, Output};
use crate::search::CtrlC;

pub(crate) const NO_POSITION: &str = "standard input holds no position";
/// The longest game, numbered and spaced generously, takes under 10 KiB.
const MAX_LINE_BYTES: usize = 64 << 10;

/// One game of the input or why it could not be read, and its line if the input is a batch.
type Item = (Result<Record>, Option<usize>);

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

    /// Read a saved game (SGF, .psq, text, renju.net XML, RenLib) or a diagram; `-` is standard input
    #[arg(long, short, value_name = "PATH", conflicts_with = "words", help_heading = "Position")]
    file: Option<PathBuf>,

    /// Take only game N of the file, from 1
    #[arg(long, value_name = "N", value_parser = up_to(Record::MAX_GAMES))]
    #[arg(requires = "file", conflicts_with = "words", help_heading = "Position")]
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
    #[arg(short, value_name = "K", value_parser = up_to(Rules::MAX), help_heading = "Position")]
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

    /// The file, if it holds several games and none of them is asked for. A pipe could not be read again.
    pub(crate) fn collection(&self) -> Option<&PathBuf> {
        let has_several = |path| {
            games::open(path, self.encoding, self.hints()).is_ok_and(|it| it.0.game_count() > 1)
        };
        self.file().filter(|path| self.index.is_none() && path.is_file() && has_several(path))
    }

    /// Whether the file holds more than is taken from it: other games, later moves, or text around the games.
    pub(crate) fn takes_a_part(&self) -> bool {
        let has_text = |path: &PathBuf| {
            games::open(path, self.encoding, self.hints()).is_ok_and(|it| it.0.has_other_text())
        };
        self.index.is_some() || self.ply.is_some() || self.file().is_some_and(has_text)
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
            ctrl_c.map_or(Ok(()), CtrlC::check)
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
        for (record, line) in self.items()? {
            match record.and_then(|record| take(&self.up_to_ply(record))) {
                Err(error) if exit::is_bad_input(&error) => {
                    // In a JSON batch, the error is the answer to its line.
                    if line.is_some() && output.json {
                        let message = escape(format_args!("{error:#}"));
                        output
                            .print(&Answer::default().with("error", message).with("line", line))?;
                    }
                    exit::print_error(&locate(error, line));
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
        let mut items = self.items()?.map(|(record, line)| record.map_err(|it| locate(it, line)));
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
        let text = match (&self.file, &self.words[..]) {
            (Some(path), _) => return Ok(Box::new(self.read_file(path)?)),
            (None, [dash]) if dash == "-" => return Ok(Box::new(self.read_batch()?)),
            (None, []) => self.assume.unwrap_or_default().size().to_string(),
            (None, words) => words.join(" "),
        };
        Ok(Box::new([(self.parse(&text), None)].into_iter()))
    }

    /// Reads a line only when its item is asked for, so each answer can go out before the next comes in.
    fn read_batch(&self) -> Result<impl Iterator<Item = Item>> {
        let lines = Lines::new(Source::open(Path::new("-"))?, self.encoding, MAX_LINE_BYTES)?;
        let wanted = (1..).zip(lines).filter(|(_, line)| !line.as_deref().is_ok_and(is_skipped));
        Ok(wanted.map(|(number, line)| (line.and_then(|line| self.parse(&line)), Some(number))))
    }

    pub(crate) fn hints(&self) -> Hints {
        let hints = self.assume.map_or(Hints::new(), |rules| Hints::new().with_rules(rules));
        self.k.map_or(hints, |k| hints.with_k(k))
    }

    /// For other files than the position's, which are taken to hold its game unless they say otherwise.
    pub(crate) fn hints_beside(&self, rules: Rules) -> Hints {
        match self.hints() == Hints::new() {
            true => Hints::new().with_likely_rules(rules),
            false => Hints::new().with_rules(rules),
        }
    }

    fn parse(&self, text: &str) -> Result<Record> {
        let advise = |error: ParseError| {
            if !error.needs_hints() && Path::new(text).is_file() {
                return bad_input(format_args!("{error}; to read that file, put --file before it"));
            }
            explain(&error, error.needs_hints())
        };
        let game = Game::parse_with(text, self.hints()).or_else(|error| {
            let so_far = error.game_so_far().filter(|game| self.stops_within(game, &error));
            so_far.cloned().ok_or(error)
        });
        self.check(game.map_err(advise)?.into(), "")
    }

    fn read_file(&self, path: &Path) -> Result<impl Iterator<Item = Item> + use<'_>> {
        let (name, (games, _)) =
            (Source::name_of(path), games::open(path, self.encoding, self.hints())?);
        let explain = |error: ReadError| explain(&error, error.needs_hints());
        let count = games.game_count();
        match (self.index, games.damage().cloned()) {
            // A file that is damaged before the game asked for should say so, not that it is short.
            (Some(index), Some(damage)) if index > count => {
                return Err(explain(damage).context(name));
            }
            (Some(index), Some(damage)) if index < count => warn(format_args!("{name}: {damage}")),
            (Some(index), None) if index > count => {
                refuse!("{name} has no game {index}: its last is game {count}")
            }
            _ => {}
        }
        let mut told = HashSet::new();
        let mut read = move |number: usize| {
            let origin = if count > 1 { format!("{name}, game {number}") } else { name.clone() };
            let record = games.get(number - 1).expect("the game was counted").or_else(|error| {
                let fault = format!("{origin}: {error}");
                let so_far =
                    error.record_so_far().filter(|so_far| self.stops_within(so_far.game(), &fault));
                so_far.cloned().ok_or(error)
            });
            let record = record.map_err(explain).with_context(|| origin.clone())?;
            for warning in record.warnings() {
                // The games of a file share their encoding, and one word on it is enough.
                if record.encoding_warning() != Some(warning) || told.insert(warning.to_owned()) {
                    warn(format_args!("{origin}: {warning}"));
                }
            }
            self.check(record, &format!("{origin}: "))
        };
        let numbers = self.index.map_or(1..=count, |index| index..=index);
        Ok(numbers.map(move |number| (read(number), None)))
    }

    /// Whether `--ply` asks for no more than the game before `fault`, which is then only a warning.
    fn stops_within(&self, so_far: &Game, fault: &dyn Display) -> bool {
        let Some(ply) = self.ply.filter(|&ply| ply <= so_far.moves().len()) else { return false };
        warn(format_args!("{fault}; --ply {ply} stops before this"));
        true
    }

    /// Holds the record against `-k`, `--as` and `--ply`, and refuses a position whose fouls cannot be judged.
    fn check(&self, record: Record, origin: &str) -> Result<Record> {
        let (rules, played) = (record.game().rules(), record.game().moves().len());
        if let Some(k) = self.k.filter(|&k| k != rules.k()) {
            refuse!("{origin}the game is {rules}, which contradicts -k {k}");
        }
        if let Some(assumed) = self.assume.filter(|&assumed| self.k.is_none() && assumed != rules) {
            warn(format_args!(
                "{origin}read as {rules}: --as {assumed} supplies only what the input leaves out"
            ));
        }
        let judged = match self.ply {
            Some(ply) if ply > played => {
                refuse!("{origin}--ply {ply} is past the last move, number {played}")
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

fn explain(error: &dyn Display, needs_hints: bool) -> Error {
    let hint = "; --as GAME or -k K supplies what the input leaves out";
    bad_input(format_args!("{error}{}", if needs_hints { hint } else { "" }))
}

fn locate(error: Error, line: Option<usize>) -> Error {
    line.into_iter().fold(error, |error, line| error.context(format!("line {line}")))
}

/// Blank lines and comments, also as a spreadsheet pads and quotes them.
fn is_skipped(line: &str) -> bool {
    let line = line.trim_start_matches(|c: char| c.is_whitespace() || ",;\"\u{feff}".contains(c));
    line.is_empty() || is_comment(line)
}
