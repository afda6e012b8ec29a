//! Proof journals: what has been proved near the root, kept in a file that only grows.

mod error;
mod format;

use std::collections::HashMap;
use std::fmt;
use std::fs::{File, OpenOptions};
use std::io::{self, BufReader, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use mnk_grid::Symmetry;
use mnk_rules::{Player, Position, Rules};

pub use self::error::JournalError;
use self::format::{Contents, fact_line, header};

/// Facts written in this run are remembered only to spare the file repeats, so they may be forgotten.
const MOST_REMEMBERED: usize = 10_000;

/// What is proved of one player's chances in one position. Of two facts that agree, the stronger is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fact {
    Wins,
    CannotWin,
    /// The player cannot complete a line even if the other side only blocks.
    Blocked,
}

/// A position up to symmetry, and the player whom a fact is about.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Subject {
    marks: Vec<u8>,
    side: Player,
    attacker: Player,
}

impl Subject {
    pub(crate) fn new(position: &Position, attacker: Player) -> Self {
        let (marks, size) = (position.marks(), position.rules().size());
        let code =
            |mark: Option<Player>| mark.map_or(0, |player| 1 + u8::from(player == Player::O));
        let image = |symmetry: Symmetry| {
            size.positions().map(|pos| code(marks[symmetry.apply(pos, size)])).collect()
        };
        Self {
            marks: position.rules().variant().symmetries().map(image).min().unwrap_or_default(),
            side: position.side(),
            attacker,
        }
    }
}

struct Writer {
    file: File,
    written: HashMap<Subject, Fact>,
    failure: Option<io::Error>,
}

/// A file of proved facts about one game, from which a proof resumes. Clones share the file.
///
/// Give it to [`Ai::with_journal`](crate::Ai::with_journal). The facts in it are believed.
#[derive(Clone)]
pub struct Journal {
    rules: Rules,
    contents: Arc<Contents>,
    writer: Arc<Mutex<Writer>>,
}

impl Journal {
    /// Opens the journal at `path` for appending, and makes it if there is none.
    ///
    /// # Errors
    ///
    /// If the file cannot be read and written, or is not a journal of `rules`. It is then left unchanged.
    pub fn open(path: impl AsRef<Path>, rules: Rules) -> Result<Self, JournalError> {
        let mut file = OpenOptions::new().read(true).append(true).create(true).open(path)?;
        if !file.metadata()?.is_file() {
            return Err(JournalError::NotAJournal { line: 1 });
        }
        let contents = Contents::read(BufReader::new(&file), rules)?;
        if contents.ends_in_mid_line {
            file.write_all(b"\n")?;
        }
        if !contents.has_header {
            file.write_all(header(rules).as_bytes())?;
        }
        let writer = Writer { file, written: HashMap::new(), failure: None };
        Ok(Self { rules, contents: Arc::new(contents), writer: Arc::new(Mutex::new(writer)) })
    }

    /// The game that the journal is about.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// How many facts the file held when it was opened.
    pub fn facts_read(&self) -> usize {
        self.contents.facts.len()
    }

    /// How many lines were skipped because they were cut short or failed their checksum.
    pub fn damaged_lines(&self) -> usize {
        self.contents.damaged_lines
    }

    /// Makes sure that everything recorded so far is on the disk.
    ///
    /// # Errors
    ///
    /// If that fails, or an earlier write did. A search goes on without a journal that it cannot write.
    pub fn sync(&self) -> Result<(), JournalError> {
        let mut writer = self.writer();
        Ok(writer.failure.take().map_or_else(|| writer.file.sync_data(), Err)?)
    }

    pub(crate) fn has_facts_with(&self, empty_cells: usize) -> bool {
        self.contents.empty_cells.contains(&empty_cells)
    }

    /// What the file said when it was opened. What has been proved since is in the solver's table.
    pub(crate) fn fact(&self, position: &Position, attacker: Player) -> Option<Fact> {
        self.contents.facts.get(&Subject::new(position, attacker)).copied()
    }

    pub(crate) fn record(&self, position: &Position, attacker: Player, fact: Fact) {
        let (subject, mut writer) = (Subject::new(position, attacker), self.writer());
        let known = self.contents.facts.get(&subject).max(writer.written.get(&subject));
        if known < Some(&fact) && writer.failure.is_none() {
            // One write a line, so that processes which share a file do not interleave.
            writer.failure =
                writer.file.write_all(fact_line(position, attacker, fact).as_bytes()).err();
            if writer.written.len() == MOST_REMEMBERED {
                writer.written.clear();
            }
            writer.written.insert(subject, fact);
        }
    }

    fn writer(&self) -> MutexGuard<'_, Writer> {
        self.writer.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for Journal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Journal").field("rules", &self.rules).finish_non_exhaustive()
    }
}
