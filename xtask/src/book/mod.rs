//! `cargo xtask book`: the opening books, from our own provers.

mod connect4;
mod gomoku;

use std::path::{Path, PathBuf};

use anyhow::Result;

/// Compute an opening book, or replay those of five in a row
#[derive(clap::Subcommand)]
pub(crate) enum Args {
    Connect4(connect4::Args),
    Gomoku(gomoku::Args),
    Replay(gomoku::ReplayArgs),
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        match self {
            Self::Connect4(args) => args.run(),
            Self::Gomoku(args) => args.run(),
            Self::Replay(args) => args.run(),
        }
    }
}

/// Where the built-in books are.
fn folder() -> PathBuf {
    crate::workspace::root().join("crates/ai/src/book")
}

fn save(book: &[u8], path: &Path) -> Result<()> {
    println!("{} bytes in {}", book.len(), path.display());
    crate::workspace::save(path, book)
}
