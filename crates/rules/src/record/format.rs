use std::fmt;

use super::{ReadError, Record, WriteError, encoding, psq, sgf, text};
use crate::Hints;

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
    /// If the file would hold other games than these, as `.psq` would for any k but 5.
    pub fn write(self, records: &[Record]) -> Result<Written, WriteError> {
        let mut written = Written { text: String::new(), dropped: Vec::new() };
        if self == Self::Psq && records.len() > 1 {
            let cause = format!("a .psq file holds one game, and there are {}", records.len());
            return Err(WriteError::new(cause));
        }
        for record in records {
            written.text += &match self {
                Self::Sgf => sgf::write(record),
                Self::Psq => psq::write(record)?,
                Self::Text => format!("{}\n", record.game),
            };
            for kind in self.drops(record) {
                if !written.dropped.contains(&kind) {
                    written.dropped.push(kind);
                }
            }
        }
        Ok(written)
    }

    fn drops(self, record: &Record) -> Vec<String> {
        let (plain, rule) = (self != Self::Sgf, record.game.rules().rule());
        let held = [
            (self == Self::Text && !record.names.is_empty(), "player names"),
            (plain && !record.comments.is_empty(), "comments"),
            (plain && !record.details.is_empty(), "game details"),
            (plain && !record.tags.is_empty(), "tags"),
        ];
        let held = held.into_iter().filter_map(|(dropped, kind)| dropped.then_some(kind));
        let rule = match self {
            Self::Sgf => None,
            Self::Psq => psq::dropped_rule(rule),
            Self::Text => record.foreign_rule.map(|name| format!("the {name} rule")),
        };
        record.unread.iter().copied().chain(held).map(String::from).chain(rule).collect()
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The contents of a file, and what could not go into it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Written {
    text: String,
    dropped: Vec<String>,
}

impl Written {
    /// The contents.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Each kind of thing that the records or their sources held and the file does not, in words
    /// such as `variations` or `comments`.
    pub fn dropped(&self) -> impl Iterator<Item = &str> {
        self.dropped.iter().map(String::as_str)
    }
}

pub(super) fn read(bytes: &[u8], hints: Hints) -> Vec<Result<Record, ReadError>> {
    let refuse = |cause: String| vec![Err(ReadError::new(cause))];
    if bytes.len() > Record::MAX_BYTES {
        return refuse(format!("larger than the limit of {} MiB", Record::MAX_BYTES >> 20));
    }
    let bytes = match encoding::normalize(bytes) {
        Ok(bytes) => bytes,
        Err(error) => return vec![Err(error)],
    };
    let limit = Record::MAX_GAMES + 1;
    let games: Vec<_> = match detect(&bytes) {
        Format::Sgf => sgf::read(&bytes, hints).take(limit).collect(),
        Format::Psq => psq::read(&encoding::decode(&bytes, None), hints).take(limit).collect(),
        Format::Text => text::read(&encoding::decode(&bytes, None), hints).take(limit).collect(),
    };
    match games.len() {
        0 => refuse("no game found: expected SGF, .psq, a position or a diagram".into()),
        1..=Record::MAX_GAMES => games,
        _ => refuse(format!("more games than the limit of {}", Record::MAX_GAMES)),
    }
}

/// Whichever opening comes first decides, since a title may precede it and a name or a comment may
/// quote another format.
fn detect(bytes: &[u8]) -> Format {
    let mut offset = 0;
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        if psq::is_header(&String::from_utf8_lossy(line)) {
            return Format::Psq;
        }
        let is_comment = line.trim_ascii_start().starts_with(b"#");
        if !is_comment && (offset..offset + line.len()).any(|at| sgf::opens_game(&bytes[at..])) {
            return Format::Sgf;
        }
        offset += line.len();
    }
    Format::Text
}
