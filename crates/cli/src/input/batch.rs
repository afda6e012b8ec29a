//! Positions on standard input, one a line.

use std::path::Path;

use anyhow::{Error, Result};
use mnk_rules::escape::escape;
use mnk_rules::{Encoding, Record};
use serde_json::json;

use super::{Lines, Source, is_comment};
use crate::exit;
use crate::output::{self, Output};

/// The longest game, numbered and spaced generously, takes under 10 KiB.
const MAX_LINE_BYTES: usize = 64 << 10;

/// One game of the input, or why it could not be read.
pub(super) struct Item {
    pub(super) record: Result<Record>,
    /// Its line, if the input is a batch.
    pub(super) line: Option<usize>,
}

impl Item {
    pub(super) fn into_record(self) -> Result<Record> {
        self.record.map_err(|error| locate(error, self.line))
    }
}

/// Reads a line only when its item is asked for, so each answer can go out before the next comes in.
pub(super) fn read(
    encoding: Option<&'static Encoding>,
    parse: impl Fn(&str) -> Result<Record>,
) -> Result<impl Iterator<Item = Item>> {
    let lines = Lines::new(Source::open(Path::new("-"))?, encoding, MAX_LINE_BYTES)?;
    let wanted = (1..).zip(lines).filter(|(_, line)| !line.as_deref().is_ok_and(is_skipped));
    Ok(wanted.map(move |(number, line)| Item {
        record: line.and_then(|line| parse(&line)),
        line: Some(number),
    }))
}

/// Blank lines and comments, also as a spreadsheet pads and quotes them.
fn is_skipped(line: &str) -> bool {
    let line = line.trim_start_matches(|c: char| c.is_whitespace() || ",;\"\u{feff}".contains(c));
    line.is_empty() || is_comment(line)
}

/// Reports a bad item, which in a JSON batch is the answer to its line.
pub(super) fn refuse(error: Error, line: Option<usize>, output: Output) -> Result<()> {
    if let Some(line) = line.filter(|_| output.json) {
        output::print_line(json!({ "error": escape(format_args!("{error:#}")), "line": line }))?;
    }
    exit::print_error(&locate(error, line));
    Ok(())
}

fn locate(error: Error, line: Option<usize>) -> Error {
    match line {
        Some(line) => error.context(format!("line {line}")),
        None => error,
    }
}
