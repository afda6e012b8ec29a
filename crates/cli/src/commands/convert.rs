//! `mnk convert`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use mnk_rules::Format;

use crate::atomic::write_atomically;
use crate::exit::{bad_input, warn};
use crate::input::PositionArgs;
use crate::output;

const EXAMPLES: &str = "\
Examples:
  mnk convert --file game.psq --to sgf --output game.sgf
  mnk convert --file games.sgf --to text
  mnk convert gomoku h8 i9 j10 --to psq

What the new format cannot hold is named on standard error. A conversion that would
change the game is refused.";

/// Write games in another format
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The format to write
    #[arg(long, value_name = "FORMAT", value_parser = format(), ignore_case = true)]
    to: Format,

    /// Write to this file, all at once or not at all, instead of standard output
    #[arg(long, short, value_name = "PATH")]
    output: Option<PathBuf>,

    #[command(flatten)]
    position: PositionArgs,
}

fn format() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::ALL.iter().map(|format| format.name())).try_map(|name| {
        let named = Format::ALL.iter().find(|format| format.name().eq_ignore_ascii_case(&name));
        named.copied().ok_or("unknown format")
    })
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let records = self.position.records()?;
        if records.is_empty() {
            return Err(bad_input("standard input holds no position"));
        }
        let advice = if records.len() > 1 { ": pick one with --index" } else { "" };
        let written =
            self.to.write(&records).map_err(|error| bad_input(format_args!("{error}{advice}")))?;
        match self.output.filter(|path| path.as_os_str() != "-") {
            Some(path) => write_atomically(&path, written.text().as_bytes())
                .with_context(|| format!("cannot write {}", path.display()))?,
            None => output::print(written.text())?,
        }
        let dropped: Vec<&str> = written.dropped().collect();
        if !dropped.is_empty() {
            warn(format_args!("dropped {}", dropped.join("; ")));
        }
        Ok(())
    }
}
