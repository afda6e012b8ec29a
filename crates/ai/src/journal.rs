//! Proof journals: what has been proved near the root, kept in a file that only grows.
//!
//! The format is described in `docs/solver.md`. Each line carries its own game and checksum, so a line cut short by a
//! crash is skipped, and journals joined end to end are a journal.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::fs::{File, OpenOptions};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use mnk_grid::Symmetry;
use mnk_rules::{Player, Position, Rules};

const MAGIC: &str = "mnk-journal ";
const VERSION: u32 = 1;

/// A fact on the largest board takes under a kilobyte. The rest is room for the zeros that a power cut leaves.
const LONGEST_LINE: u64 = 1 << 20;

/// What is proved of one player's chances in one position, the strongest claim of two that agree last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fact {
    Wins,
    CannotWin,
    /// The player cannot complete a line even if the other side only blocks.
    Blocked,
}

impl Fact {
    const NAMES: [(Fact, &str); 3] =
        [(Fact::Wins, "wins"), (Fact::CannotWin, "cannot-win"), (Fact::Blocked, "blocked")];
}

/// Why a journal cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum JournalError {
    /// The file cannot be read or written.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file is something else, and is left as it is.
    #[error("line {line}: this is not a proof journal")]
    #[non_exhaustive]
    NotAJournal {
        /// The line at fault, from 1.
        line: usize,
    },
    /// A later release wrote the file.
    #[error(
        "line {line}: the journal has format version {version}, and this release reads only {VERSION}"
    )]
    #[non_exhaustive]
    Version {
        /// The line at fault, from 1.
        line: usize,
        /// The version that it names.
        version: u32,
    },
    /// The file is about another game.
    #[error("line {line}: the journal is about {found}, not {wanted}")]
    #[non_exhaustive]
    OtherGame {
        /// The line at fault, from 1.
        line: usize,
        /// The journal's game.
        found: Rules,
        /// The game being solved.
        wanted: Rules,
    },
    /// Two lines say opposite things, so one of them was not proved.
    #[error("line {line} contradicts an earlier line")]
    #[non_exhaustive]
    Contradiction {
        /// The later of the two lines, from 1.
        line: usize,
    },
}

/// A position up to symmetry, and the player whom a fact is about.
#[derive(PartialEq, Eq, Hash)]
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
            marks: size.symmetries().map(image).min().unwrap_or_default(),
            side: position.side(),
            attacker,
        }
    }
}

/// What a file held when it was opened.
#[derive(Default)]
struct Contents {
    facts: HashMap<Subject, Fact>,
    /// The numbers of empty cells that the facts have, to spare the search most look-ups.
    empty_cells: HashSet<usize>,
    damaged_lines: usize,
    has_header: bool,
    ends_in_mid_line: bool,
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

impl Contents {
    fn read(mut reader: impl BufRead, rules: Rules) -> Result<Self, JournalError> {
        let (mut contents, mut bytes) = (Self::default(), vec![]);
        for line in 1.. {
            bytes.clear();
            match reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)? as u64 {
                0 => break,
                LONGEST_LINE => return Err(JournalError::NotAJournal { line }),
                _ => contents.ends_in_mid_line = !bytes.ends_with(b"\n"),
            }
            contents.read_line(
                String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim(),
                line,
                rules,
            )?;
        }
        Ok(contents)
    }

    fn read_line(&mut self, text: &str, line: usize, wanted: Rules) -> Result<(), JournalError> {
        let check_game = |found| {
            if found == wanted {
                Ok(())
            } else {
                Err(JournalError::OtherGame { line, found, wanted })
            }
        };
        // A header follows on the same line where the journal before it was cut short.
        let (text, header_text) = text.split_at(text.rfind(MAGIC).unwrap_or(text.len()));
        if let Some((position, attacker, fact)) = parse_fact(text).filter(|_| self.has_header) {
            check_game(position.rules())?;
            let known = self.facts.entry(Subject::new(&position, attacker)).or_insert(fact);
            if (*known == Fact::Wins) != (fact == Fact::Wins) {
                return Err(JournalError::Contradiction { line });
            }
            *known = fact.max(*known);
            self.empty_cells.insert(position.empty_cells());
        } else if !self.has_header && !header(wanted).starts_with(text) {
            return Err(JournalError::NotAJournal { line });
        } else {
            self.damaged_lines += usize::from(!text.is_empty());
        }
        if header_text.is_empty() {
            return Ok(());
        }
        let mut words = header_text[MAGIC.len()..].split(' ');
        let version = words.next().and_then(|word| word.parse().ok());
        if let Some(version) = version.filter(|&version| version != VERSION) {
            return Err(JournalError::Version { line, version });
        }
        match words.next().and_then(|word| word.strip_suffix(';')?.parse().ok()) {
            Some(found) => check_game(found).map(|()| self.has_header = true)?,
            None => self.damaged_lines += 1,
        }
        Ok(())
    }
}

/// The semicolon tells a whole header from one that was cut short inside its game.
fn header(rules: Rules) -> String {
    format!("{MAGIC}{VERSION} {rules};\n")
}

fn fact_line(position: &Position, attacker: Player, fact: Fact) -> String {
    let name = Fact::NAMES.iter().find(|(named, _)| *named == fact).map_or("", |(_, name)| name);
    let claim = format!("{position}\t{attacker} {name}");
    format!("{claim}\t{:08x}\n", crc32fast::hash(claim.as_bytes()))
}

fn parse_fact(text: &str) -> Option<(Position, Player, Fact)> {
    let (claim, checksum) = text.rsplit_once('\t')?;
    if checksum != format!("{:08x}", crc32fast::hash(claim.as_bytes())) {
        return None;
    }
    let (position, verdict) = claim.split_once('\t')?;
    let (attacker, name) = verdict.split_once(' ')?;
    let attacker =
        [Player::X, Player::O].into_iter().find(|player| player.to_string() == attacker)?;
    let (fact, _) = Fact::NAMES.into_iter().find(|(_, known)| *known == name)?;
    Some((position.parse().ok()?, attacker, fact))
}
