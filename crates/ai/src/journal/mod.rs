//! Proof journals: what has been proved near the root, kept in a file that only grows.

mod format;
mod writer;

use std::cmp::Reverse;
use std::collections::HashMap;
use std::fmt;
use std::fs::{File, OpenOptions};
use std::io::{self, BufReader, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard};

use mnk_rules::{Cell, Player, Position, Rules};

pub use self::format::JournalError;
use self::format::{Contents, fact_line, header};
use self::writer::Writer;
use crate::support::{least_marks, lock};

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
    marks: Vec<Option<Player>>,
    side: Player,
    attacker: Player,
}

impl Subject {
    pub(crate) fn new(position: &Position, attacker: Player) -> Self {
        Self { marks: least_marks(position), side: position.side(), attacker }
    }
}

/// What this run has added to the file.
struct Additions {
    facts: HashMap<Subject, Fact>,
    writer: Writer<File>,
}

/// A file of proved facts about one game, from which a proof resumes. Clones share the file.
///
/// Give it to [`Ai::with_journal`](crate::Ai::with_journal). The facts in it are believed.
#[derive(Clone)]
pub struct Journal {
    rules: Rules,
    contents: Arc<Contents>,
    additions: Arc<Mutex<Additions>>,
}

impl Journal {
    /// Opens the journal at `path` for appending, and makes it if there is none.
    ///
    /// # Errors
    ///
    /// If the file cannot be read and written, is not a journal of `rules`, or has more facts than fit in memory.
    /// It is then left unchanged.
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
        let additions = Additions { facts: HashMap::new(), writer: Writer::new(file) };
        Ok(Self { rules, contents: Arc::new(contents), additions: Arc::new(Mutex::new(additions)) })
    }

    /// Calls `listener`, from a searching thread, whenever writes begin to fail. It must not use the journal.
    ///
    /// The search goes on. Its facts are kept, and are written with the next one for which there is room.
    #[must_use]
    pub fn with_failure_listener(self, listener: impl Fn(&io::Error) + Send + 'static) -> Self {
        self.additions().writer.on_failure = Some(Box::new(listener));
        self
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
    /// If it cannot be written. The facts are still kept, so a later call may succeed.
    pub fn sync(&self) -> Result<(), JournalError> {
        let writer = &mut self.additions().writer;
        writer.flush()?;
        Ok(writer.file.sync_data()?)
    }

    pub(crate) fn has_facts_with(&self, empty_cells: usize) -> bool {
        self.contents.empty_cells.contains(&empty_cells)
    }

    /// What the file said when it was opened. What has been proved since is in the solver's table.
    pub(crate) fn fact(&self, position: &Position, attacker: Player) -> Option<Fact> {
        self.contents.facts.get(&Subject::new(position, attacker)).copied()
    }

    /// The move of the side to move after which the file has most replies that lose. Of mirror images it is the first.
    pub(crate) fn most_proved_move(&self, position: &Position) -> Option<Cell> {
        let (size, mover, marks) = (self.rules.size(), position.side(), position.marks());
        let is_won_two_plies_on = |&(subject, &fact): &(&Subject, &Fact)| {
            (fact, subject.side, subject.attacker) == (Fact::Wins, mover, mover)
                && subject.marks.iter().filter(|mark| mark.is_none()).count() + 2
                    == position.empty_count()
        };
        let mut counts = vec![0; size.area()];
        for (subject, _) in self.contents.facts.iter().filter(is_won_two_plies_on) {
            for symmetry in self.rules.variant().symmetries() {
                let later = |pos| subject.marks[size.index(symmetry.apply(pos, size))];
                let mut changes = size.positions().filter(|&pos| later(pos) != marks[pos]);
                if changes.clone().count() == 2
                    && let Some(pos) = changes.find(|&pos| later(pos) == Some(mover))
                {
                    counts[size.index(pos)] += 1;
                }
            }
        }
        let count = |&cell: &Cell| self.rules.pos(cell).map_or(0, |pos| counts[size.index(pos)]);
        let proved = self.rules.cells().filter(|cell| count(cell) > 0);
        proved.min_by_key(|cell| (Reverse(count(cell)), cell.row(), cell.column()))
    }

    pub(crate) fn record(&self, position: &Position, attacker: Player, fact: Fact) {
        let (subject, mut additions) = (Subject::new(position, attacker), self.additions());
        if self.contents.facts.get(&subject).max(additions.facts.get(&subject)) < Some(&fact) {
            additions.writer.append(position.empty_count(), fact_line(position, attacker, fact));
            if additions.facts.len() == MOST_REMEMBERED {
                additions.facts.clear();
            }
            additions.facts.insert(subject, fact);
        }
    }

    fn additions(&self) -> MutexGuard<'_, Additions> {
        lock(&self.additions)
    }
}

impl fmt::Debug for Journal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Journal").field("rules", &self.rules).finish_non_exhaustive()
    }
}
