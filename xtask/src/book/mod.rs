//! `cargo xtask book`: the opening books, from our own provers.

mod connect4;
mod gomoku;
mod replay;

use anyhow::Result;

/// Compute an opening book, or replay the one of gomoku
#[derive(clap::Subcommand)]
pub(crate) enum Args {
    Connect4(connect4::Args),
    Gomoku(gomoku::Args),
    Replay(replay::Args),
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
