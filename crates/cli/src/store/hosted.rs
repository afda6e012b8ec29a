//! The matches that this machine serves, each in a file of its own.
//!
//! A change adds a line with the whole match, and the last whole line counts. That takes one wait for the disk, where
//! replacing the file takes two and a new file.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use mnk_play::protocol::Token;
use mnk_web::server::{Archive, MatchFile};

use super::Store;
use super::file::{self, StoreError};
use super::lock::{self, Lock};

const EXTENSION: &str = "jsonl";
/// Past this size, a file starts afresh.
const MAX_BYTES: usize = 32 << 10;

impl Store {
    pub(crate) fn archive(&self) -> Box<dyn Archive> {
        Box::new(Hosted(self.paths.as_ref().map(|paths| paths.hosted.clone())))
    }
}

struct Hosted(Option<PathBuf>);

struct Held {
    path: PathBuf,
    /// The bytes that may still be added. None may while the file could end in half a line.
    room: AtomicUsize,
    _lock: Lock,
}

/// A client is told what is wrong, and not where.
fn cause(error: StoreError) -> String {
    match error {
        StoreError::Io { cause, .. } => cause.kind().to_string(),
        StoreError::Damaged(_, cause) => cause,
        StoreError::InUse => "another mnk on its machine has it".into(),
        _ => error.to_string(),
    }
}

impl Archive for Hosted {
    fn claim(&self, game: &Token) -> Result<Box<dyn MatchFile>, String> {
        let folder = self.0.as_ref().ok_or(StoreError::NoHome).map_err(cause)?;
        let path = folder.join(game.as_str()).with_extension(EXTENSION);
        let _lock = file::create_folder(folder).and_then(|()| Lock::claim(&path)).map_err(cause)?;
        Ok(Box::new(Held { path, room: 0.into(), _lock }))
    }

    fn sweep(&self, age: Duration) -> usize {
        self.0.as_ref().map_or(0, |folder| lock::expire(folder, EXTENSION, age).len())
    }
}

impl MatchFile for Held {
    fn read(&self) -> Result<Option<Vec<u8>>, String> {
        let text = self.path.exists().then(|| file::read(&self.path)).transpose();
        let text = text.map_err(cause)?.unwrap_or_default();
        // A crash can leave a line unfinished, or a new file empty. Nobody has been told of either.
        let mut lines = text.split_inclusive(|&byte| byte == b'\n');
        let last = lines.rfind(|line| line.ends_with(b"\n") && !line.contains(&0));
        Ok(last.or((!text.is_empty()).then_some(&text)).map(<[u8]>::to_vec))
    }

    fn write(&self, text: &str) -> Result<(), String> {
        let line = format!("{text}\n");
        let room = self.room.swap(0, Relaxed).checked_sub(line.len());
        // If the file has gone or the disk is full, a new one may still do.
        let room = room.filter(|_| self.append(&line).is_ok());
        if room.is_none() {
            file::write_secret(&self.path, &line).map_err(cause)?;
        }
        self.room.store(room.unwrap_or(MAX_BYTES), Relaxed);
        Ok(())
    }
}

impl Held {
    fn append(&self, line: &str) -> std::io::Result<()> {
        let mut file = File::options().append(true).open(&self.path)?;
        file.write_all(line.as_bytes())?;
        file.sync_data()
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_served_match_of_version_1_is_read() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(
            folder.path().join("aaaaaaaaaaaa.jsonl"),
            include_str!("fixtures/hosted-1.jsonl"),
        )
        .unwrap();
        let file = Hosted(Some(folder.path().into())).claim(&Token::new([0; 12])).unwrap();
        let table = mnk_play::Table::from_json(&file.read().unwrap().unwrap()).unwrap();
        assert_eq!(table.state().game().to_string(), "15,15,5 h8 i9 j10");
        assert_eq!(table.state().revision(), 97);
    }

    #[test]
    fn the_last_whole_line_counts_and_a_file_stays_small() {
        let folder = tempfile::tempdir().unwrap();
        let (archive, game) = (Hosted(Some(folder.path().into())), Token::new([0; 12]));
        let path = folder.path().join("aaaaaaaaaaaa.jsonl");
        for torn in ["", "thi", "\0\0ird\n"] {
            fs::write(&path, format!("first\nsecond\n{torn}")).unwrap();
            let file = archive.claim(&game).unwrap();
            assert!(archive.claim(&game).is_err(), "a second server has it too");
            assert_eq!(file.read(), Ok(Some(b"second\n".into())));
            for number in 0..12 {
                let text = format!("{number:9999}");
                file.write(&text).unwrap();
                assert_eq!(file.read(), Ok(Some(format!("{text}\n").into())));
            }
            assert_eq!(path.metadata().unwrap().len(), 40_000);
        }
    }
}
