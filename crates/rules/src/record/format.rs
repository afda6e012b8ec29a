use std::fmt;

use super::declared::RESULT;
use super::{Record, WriteError, psq, sgf};
use crate::Rule;

/// A way to save games. Reading needs no format, since the content tells which it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Smart Game Format, which holds every game and all of a [`Record`].
    Sgf,
    /// The format of Piskvork and Gomocup: one game of five in a row, from an empty board.
    Psq,
    /// The position notation, one game a line. Diagrams over several lines are read too.
    Text,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Sgf, Self::Psq, Self::Text];

    /// `sgf`, `psq` or `text`, which is also how the format displays.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Sgf => "sgf",
            Self::Psq => "psq",
            Self::Text => "text",
        }
    }

    /// Writes `records` as one file.
    ///
    /// ```
    /// use mnk_rules::{Format, Record};
    ///
    /// let record = Record::read(b"(;SZ[15]PB[Black];B[hh](;W[ig])(;W[ih]))")?;
    /// let written = Format::Text.write(&[record])?;
    /// assert_eq!(written.text(), "15,15,5 h8 i9\n");
    /// assert!(written.dropped().eq(["variations", "player names"]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the file would hold other games than these, as `.psq` would for any k but 5, or
    /// would be past a limit of a [`Collection`](crate::Collection).
    pub fn write(self, records: &[Record]) -> Result<Written, WriteError> {
        let mut writer = Writer::new(self);
        let text = records.iter().map(|record| writer.write(record)).collect::<Result<_, _>>()?;
        Ok(Written { text, writer })
    }

    fn drops(self, record: &Record) -> Vec<String> {
        let (plain, rule) = (self != Self::Sgf, record.game().rules().rule());
        let is_markup = |(name, _): &(String, _)| !sgf::LAYOUT.contains(&name.as_str());
        let has_markup = || record.has_notes(|notes| notes.properties.iter().any(is_markup));
        let has_details =
            record.details.keys().any(|name| name != RESULT || record.declared().is_none())
                || record.rule_name.as_ref().is_some_and(|name| name.parse::<Rule>().is_err());
        let loses_result = record.declared().is_some_and(|declared| {
            Some(declared) != record.game().position().outcome()
                && !(self == Self::Psq && psq::holds_result(record))
        });
        let held = [
            (plain && has_markup(), "labels and other markup"),
            (plain && record.has_variations(), "variations"),
            (
                plain && record.has_notes(|notes| !notes.sequel.is_empty()),
                "passes and other moves that cannot be played",
            ),
            (self == Self::Text && record.has_names(), "player names"),
            (plain && record.has_notes(|notes| !notes.comment.is_empty()), "comments"),
            (plain && loses_result, "the declared result"),
            (plain && has_details, "game details"),
            (plain && !record.tags.is_empty(), "tags"),
        ];
        let held = held.into_iter().filter_map(|(dropped, kind)| dropped.then_some(kind));
        let rule = psq::dropped_rule(rule).filter(|_| self == Self::Psq);
        record.unread.iter().copied().chain(held).map(String::from).chain(rule).collect()
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Writes a file game by game, so that no more than one game need be in memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Writer {
    format: Format,
    games: usize,
    bytes: usize,
    dropped: Vec<String>,
}

impl Writer {
    /// A writer of a file that is empty so far.
    pub fn new(format: Format) -> Self {
        Self { format, games: 0, bytes: 0, dropped: Vec::new() }
    }

    /// The text that adds `record` to the file.
    ///
    /// # Errors
    ///
    /// As for [`Format::write`].
    pub fn write(&mut self, record: &Record) -> Result<String, WriteError> {
        let too_much = |what: String| {
            Err(WriteError(format!("the file would have {what}, and could not be read back")))
        };
        if self.games == Record::MAX_GAMES {
            return too_much(format!("more than {} games", Record::MAX_GAMES));
        }
        let text = match self.format {
            Format::Sgf if sgf::extra_values(record) > sgf::MAX_EXTRA_VALUES => {
                let most = sgf::MAX_EXTRA_VALUES;
                return too_much(format!("more than {most} tags and marks on a main line"));
            }
            Format::Sgf => sgf::write(record),
            Format::Psq if self.games > 0 => {
                return Err(WriteError("a .psq file holds one game".into()));
            }
            Format::Psq => psq::write(record)?,
            Format::Text => format!("{}\n", record.game()),
        };
        if self.bytes + text.len() > Record::MAX_BYTES {
            return too_much(format!("more than {} MiB", Record::MAX_BYTES >> 20));
        }
        (self.games, self.bytes) = (self.games + 1, self.bytes + text.len());
        for kind in self.format.drops(record) {
            if !self.dropped.contains(&kind) {
                self.dropped.push(kind);
            }
        }
        Ok(text)
    }

    /// Each kind of thing that the records or their sources held and the file does not, in words
    /// such as `variations` or `comments`.
    pub fn dropped(&self) -> impl Iterator<Item = &str> {
        self.dropped.iter().map(String::as_str)
    }
}

/// The contents of a file, and what could not go into it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Written {
    text: String,
    writer: Writer,
}

impl Written {
    /// The contents.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// What the file leaves out, as for [`Writer::dropped`].
    pub fn dropped(&self) -> impl Iterator<Item = &str> {
        self.writer.dropped()
    }
}

impl Record {
    /// The record as SGF, the one format that holds all of it.
    /// Unlike [`Format::write`], it does not check that the text is small enough to read back.
    pub fn to_sgf(&self) -> String {
        sgf::write(self)
    }
}
