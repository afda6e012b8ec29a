//! Opening a proof journal that the user has named.

use std::path::Path;

use anyhow::{Context, Result};
use mnk_ai::Journal;
use mnk_rules::Rules;

use crate::exit::{self, bad_input};

/// Opens or makes the journal, and warns of lines that it had to skip.
pub(crate) fn open(path: &Path, rules: Rules) -> Result<Journal> {
    let journal = Journal::open(path, rules)
        .map_err(bad_input)
        .with_context(|| path.display().to_string())?;
    if journal.damaged_lines() > 0 {
        let (path, count) = (path.display(), journal.damaged_lines());
        exit::warn(format_args!(
            "{path}: skipped {count} line(s) cut short or damaged; what they held is proved again"
        ));
    }
    Ok(journal)
}
