//! A proof journal that the user has named.

use std::io::ErrorKind::{FileTooLarge, OutOfMemory, QuotaExceeded, StorageFull};
use std::path::Path;

use anyhow::{Context, Result};
use mnk_ai::{Journal, JournalError};
use mnk_rules::Rules;

use crate::exit::{self, bad_input};

/// Opens or makes the journal. Warns of lines that it had to skip, and later of writes that fail.
pub(crate) fn open(path: &Path, rules: Rules) -> Result<Journal> {
    // Unless this signal is caught, a limit on the size of files ends the program instead of failing the write.
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default())?;
    let name = path.display().to_string();
    let journal = Journal::open(path, rules).map_err(blame).with_context(|| name.clone())?;
    if journal.damaged_lines() > 0 {
        let count = journal.damaged_lines();
        exit::warn(format_args!(
            "{name}: skipped {count} line(s) cut short or damaged; what they held is proved again"
        ));
    }
    Ok(journal.with_failure_listener(move |error| {
        exit::warn(format_args!(
            "cannot write {name}: {error}; the search goes on, and keeps its facts until they can be written"
        ));
    }))
}

/// Fails unless all that was proved is on the disk.
pub(crate) fn close(journal: &Journal, path: &Path) -> Result<()> {
    journal.sync().with_context(|| format!("cannot write {}", path.display()))
}

/// A lack of room is a failure of the machine. Anything else is wrong with the file that was named.
fn blame(error: JournalError) -> anyhow::Error {
    match error {
        JournalError::Io(error)
            if matches!(error.kind(), StorageFull | QuotaExceeded | FileTooLarge | OutOfMemory) =>
        {
            error.into()
        }
        error => bad_input(error),
    }
}
