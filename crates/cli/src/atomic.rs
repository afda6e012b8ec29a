//! Writes files so that a crash or a full disk leaves the old one whole.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

/// Replaces the file at `path` with `contents`, all at once or not at all.
///
/// A link is followed, and an existing file keeps its permissions. The folder must exist.
pub(crate) fn write_atomically(path: &Path, contents: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    match &old {
        // A device or a pipe has no contents to lose, and must not be replaced by a file.
        Some(old) if !old.is_file() => return fs::write(path, contents),
        Some(old) if old.permissions().readonly() => {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        _ => {}
    }
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let folder = folder.unwrap_or(Path::new("."));
    // Opened by hand, the draft gets the permissions of any new file, not a temporary file's.
    let mut draft = tempfile::Builder::new()
        .prefix(".mnk-")
        .make_in(folder, |draft| fs::File::create_new(draft))?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file_mut().write_all(contents)?;
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    Ok(())
}
