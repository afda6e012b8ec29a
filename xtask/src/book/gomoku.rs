//! `cargo xtask book gomoku`: a strategy for x, from a certificate.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::workspace;

/// Distil the book of gomoku from a certificate, after checking it
#[derive(clap::Args)]
#[command(after_help = "Example:
  mnk solve gomoku --memory 4GiB --proof gomoku.proof
  cargo xtask book gomoku gomoku.proof")]
pub(crate) struct Args {
    /// What `mnk solve gomoku --proof` has written
    proof: PathBuf,
    /// Where to write the book [default: over the built-in one]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Leave to search the positions whose proofs have at most this many turns of the defender
    #[arg(long, default_value_t = 1_000)]
    size: usize,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let name = self.proof.display();
        let certificate = fs::read(&self.proof).with_context(|| format!("cannot read {name}"))?;
        mnk_check::check(&certificate[..]).with_context(|| name.to_string())?;
        let book = mnk_ai::training::gomoku_book::distil(&certificate, self.size)
            .with_context(|| format!("{name} is not a proof by threats of the empty 15,15,5"))?;
        let built_in = || workspace::root().join("crates/ai/src/book/gomoku/book.bin");
        let out = self.out.unwrap_or_else(built_in);
        println!("{} bytes in {}", book.len(), out.display());
        fs::write(&out, book).with_context(|| format!("cannot write {}", out.display()))
    }
}
