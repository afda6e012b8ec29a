//! Where a server keeps its matches.

use std::time::Duration;

use mnk_play::protocol::Token;

/// The matches on a server's disk. An error is told to a client, so it names no path and quotes no file.
pub trait Archive: Send + Sync {
    /// Takes hold of a match's file, whether or not it exists yet. No other server can until that is dropped.
    fn claim(&self, game: &Token) -> Result<Box<dyn MatchFile>, String>;
    /// Deletes the matches that have not changed for `age`, and counts the others.
    fn sweep(&self, age: Duration) -> usize;
}

/// The file of one match.
pub trait MatchFile: Send + Sync {
    /// What was last written, if anything has been.
    fn read(&self) -> Result<Option<Vec<u8>>, String>;
    /// Replaces that by one line of `text`, all at once. When this returns, no crash or power cut can undo it.
    fn write(&self, text: &str) -> Result<(), String>;
}
