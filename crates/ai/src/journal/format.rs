//! The lines of a journal.
//!
//! The format is described in `docs/solver.md`. Each line carries its own game and checksum, so a line cut short by a
//! crash is skipped, and journals joined end to end are a journal.

use std::collections::{HashMap, HashSet};
use std::io::{self, BufRead, Read};

use mnk_rules::{Player, Position, Rules};

use super::{Fact, Subject};
use crate::support::memory;

const MAGIC: &str = "mnk-journal ";
pub(super) const VERSION: u32 = 1;

/// A fact on the largest board takes under a kilobyte. The rest is room for the zeros that a power cut leaves.
const LONGEST_LINE: u64 = 1 << 20;

impl Fact {
    pub(crate) fn of(wins: bool) -> Self {
        if wins { Self::Wins } else { Self::CannotWin }
    }

    const NAMES: [(Fact, &str); 3] =
        [(Fact::Wins, "wins"), (Fact::CannotWin, "cannot-win"), (Fact::Blocked, "blocked")];
}

/// What a file held when it was opened.
#[derive(Default)]
pub(super) struct Contents {
    pub(super) facts: HashMap<Subject, Fact>,
    /// The numbers of empty cells that the facts have, to spare the search most look-ups.
    pub(super) empty_cells: HashSet<usize>,
    pub(super) damaged_lines: usize,
    pub(super) has_header: bool,
    pub(super) ends_in_mid_line: bool,
}

impl Contents {
    pub(super) fn read(mut reader: impl BufRead, rules: Rules) -> Result<Self, JournalError> {
        let (mut contents, mut bytes) = (Self::default(), vec![]);
        for line in 1.. {
            bytes.clear();
            match reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)? as u64 {
                0 => break,
                LONGEST_LINE => return Err(JournalError::NotAJournal { line }),
                _ => contents.ends_in_mid_line = !bytes.ends_with(b"\n"),
            }
            let text = String::from_utf8_lossy(&bytes);
            contents.read_line(text.trim_start_matches('\u{feff}').trim(), line, rules)?;
        }
        Ok(contents)
    }

    /// A full map is about to double, and then to be filled. Fails if there is no memory for that.
    fn check_room(&self, rules: Rules) -> io::Result<()> {
        let bytes = self.facts.len() * (rules.size().area() + 4 * size_of::<(Subject, Fact)>());
        let has_room =
            self.facts.len() < self.facts.capacity().max(1_000) || memory::has_room_for(bytes);
        has_room.then_some(()).ok_or_else(|| io::ErrorKind::OutOfMemory.into())
    }

    fn read_line(&mut self, text: &str, line: usize, wanted: Rules) -> Result<(), JournalError> {
        let other_game = |found| JournalError::OtherGame { line, found, wanted };
        let check_game = |found| if found == wanted { Ok(()) } else { Err(other_game(found)) };
        // A header follows on the same line where the journal before it was cut short.
        let (text, header_text) = text.split_at(text.rfind(MAGIC).unwrap_or(text.len()));
        if let Some((position, attacker, fact)) = parse_fact(text).filter(|_| self.has_header) {
            check_game(position.rules())?;
            self.check_room(wanted)?;
            let known = self.facts.entry(Subject::new(&position, attacker)).or_insert(fact);
            if (*known == Fact::Wins) != (fact == Fact::Wins) {
                return Err(JournalError::Contradiction { line });
            }
            *known = fact.max(*known);
            self.empty_cells.insert(position.empty_count());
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
pub(super) fn header(rules: Rules) -> String {
    format!("{MAGIC}{VERSION} {rules};\n")
}

pub(super) fn fact_line(position: &Position, attacker: Player, fact: Fact) -> String {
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
    let attacker = Player::ALL.into_iter().find(|player| player.to_string() == attacker)?;
    let (fact, _) = Fact::NAMES.into_iter().find(|(_, known)| *known == name)?;
    Some((position.parse().ok()?, attacker, fact))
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
