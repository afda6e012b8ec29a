//! `cargo xtask book`: the opening books, from our own provers.

mod connect4;
mod gomoku;

use std::path::PathBuf;

use anyhow::Result;

/// Compute an opening book, or replay the one of gomoku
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

/// Writes a book to `out`, or else over the built-in one of `game`.
fn save(book: &[u8], out: Option<PathBuf>, game: &str) -> Result<()> {
    let built_in = crate::workspace::root().join(format!("crates/ai/src/book/{game}/book.bin"));
    let out = out.unwrap_or(built_in);
    println!("{} bytes in {}", book.len(), out.display());
    Ok(fs_err::write(out, book)?)
}
