//! `mnk convert`.

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result};
use mnk_rules::{Collection, Format, Record, WriteError, Writer};

use crate::atomic::{Draft, Folder, would_replace};
use crate::exit::{bad_input, refuse, warn};
use crate::flag_values::one_of;
use crate::input::{NO_POSITION, PositionArgs, Source};
use crate::output::{self, Output};

const EXAMPLES: &str = "\
Examples:
  mnk convert --file game.psq --to sgf --output game.sgf
  mnk convert --file games.sgf --to text
  mnk convert gomoku h8 i9 j10 --to psq

What the new format cannot hold is named on standard error. A conversion that would
change the game is refused. A bad game of a collection is reported, and the others are
printed; --output then writes nothing.";

/// Write games in another format
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The format to write
    #[arg(long, value_name = "FORMAT", value_parser = one_of(Format::ALL, Format::name), ignore_case = true)]
    to: Format,

    /// Write to this file, all at once or not at all, instead of standard output
    #[arg(long, short, value_name = "PATH")]
    output: Option<PathBuf>,

    #[command(flatten)]
    position: PositionArgs,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let Some(path) = self.output.as_ref().filter(|path| path.as_os_str() != "-") else {
            return self.convert(None, |text| Ok(output::print(text)?));
        };
        refuse_other_encodings(path)?;
        let failure = || format!("cannot write {}", path.display());
        let draft = Draft::create(path, Folder::Shared).with_context(failure)?;
        let mut file = BufWriter::new(draft.file());
        self.convert(Some(path), |text| file.write_all(text.as_bytes()).with_context(failure))
            .inspect_err(|_| warn(format_args!("{} is not written", path.display())))?;
        file.flush().with_context(failure)?;
        drop(file);
        draft.commit().with_context(failure)
    }

    /// Gives `write` the text of each game in turn, for the file at `path` if there is one.
    fn convert(
        &self,
        path: Option<&Path>,
        mut write: impl FnMut(&str) -> Result<()>,
    ) -> Result<()> {
        let (mut writer, mut is_empty) = (Writer::new(self.to), true);
        let mut add = |record: &Record| {
            is_empty = false;
            // Unlike a bad game, a file that is full ends the run.
            writer.write(record).map_err(Error::from).and_then(|text| write(&text))
        };
        let converted = match self.to {
            Format::Psq => self.position.record().and_then(|record| add(&record)),
            _ => self.position.for_each(Output { json: false }, add),
        };
        let dropped = Vec::from_iter(writer.dropped());
        if !dropped.is_empty() {
            warn(format_args!("dropped {}", dropped.join("; ")));
        }
        converted
            .map_err(|error| if error.is::<WriteError>() { bad_input(error) } else { error })?;
        let files = path.filter(|path| path.is_file()).zip(self.position.file());
        let is_in_place = files.is_some_and(|(path, input)| would_replace(path, input));
        if is_in_place && (!dropped.is_empty() || self.position.takes_a_part()) {
            refuse!("part of the input would be lost, so give --output another name");
        }
        if is_empty { Err(bad_input(NO_POSITION)) } else { Ok(()) }
    }
}

/// A wrong reading of a file's text must not replace the only copy of it.
fn refuse_other_encodings(path: &Path) -> Result<()> {
    let old = path.is_file().then(|| Source::open(path)?.read_up_to(Record::MAX_BYTES));
    if !old.and_then(Result::ok).is_none_or(Collection::is_clean_utf8) {
        let name = path.display();
        refuse!("{name} is not clean UTF-8, so it is not written over: give --output another name");
    }
    Ok(())
}
