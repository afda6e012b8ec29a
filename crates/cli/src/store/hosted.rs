//! The matches that this machine serves, each in a file of its own.

use std::path::PathBuf;
use std::time::Duration;

use mnk_play::protocol::Token;
use mnk_web::server::{Archive, MatchFile};

use super::Store;
use super::file::{self, StoreError};
use super::lock::{self, Lock};

const EXTENSION: &str = "json";

impl Store {
    pub(crate) fn archive(&self) -> Box<dyn Archive> {
        Box::new(Hosted(self.paths.as_ref().map(|paths| paths.hosted.clone())))
    }
}

struct Hosted(Option<PathBuf>);

struct Held {
    path: PathBuf,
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
        Ok(Box::new(Held { path, _lock }))
    }

    fn sweep(&self, age: Duration) -> usize {
        self.0.as_ref().map_or(0, |folder| lock::expire(folder, EXTENSION, age).len())
    }
}

impl MatchFile for Held {
    fn read(&self) -> Result<Option<Vec<u8>>, String> {
        let text = self.path.exists().then(|| file::read(&self.path)).transpose();
        // A crash leaves an empty file only of a match that nobody has been told of.
        Ok(text.map_err(cause)?.filter(|text| !text.is_empty()))
    }

    fn write(&self, text: &str) -> Result<(), String> {
        file::write_secret(&self.path, text).map_err(cause)
    }
}
