//! `cargo xtask book gomoku` and `book replay`: a strategy for x from a certificate, and its test against every reply.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use mnk_ai::training::gomoku_book::{Replay, distil, replay, rule_count};
use rayon::prelude::*;

/// The rules between two reports of a replay.
const BATCH: usize = 500;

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
        let certificate = fs_err::read(&self.proof)?;
        mnk_check::check(&certificate[..]).with_context(|| name.to_string())?;
        let book = distil(&certificate, self.size)
            .with_context(|| format!("{name} is not a proof by threats of the empty 15,15,5"))?;
        super::save(&book, self.out, "gomoku")
    }
}

/// Replay the book of gomoku against every reply
///
/// After the move of each rule, every reply has to be answered by another rule or refuted by a
/// search. The rules come in a fixed random order, so the first of them are a fair sample.
#[derive(clap::Args)]
pub(crate) struct ReplayArgs {
    /// Leave out this many rules at the start, to go on after a stop
    #[arg(long, default_value_t = 0)]
    skip: usize,
    /// Replay no more rules than this [default: all]
    #[arg(long)]
    rules: Option<usize>,
    /// Nodes for each search
    #[arg(long, default_value_t = 600_000)]
    nodes: u64,
}

impl ReplayArgs {
    pub(crate) fn run(self) -> Result<()> {
        let mut order: Vec<usize> = (0..rule_count()).collect();
        fastrand::Rng::with_seed(1).shuffle(&mut order);
        order.drain(..self.skip.min(order.len()));
        order.truncate(self.rules.unwrap_or(usize::MAX));
        let (mut total, mut done) = (Replay::default(), self.skip);
        for batch in order.chunks(BATCH) {
            for rule in batch.par_iter().map(|&it| replay(it, self.nodes)).collect::<Vec<_>>() {
                rule.unproved.iter().for_each(|position| println!("unproved: {position}"));
                total.in_book += rule.in_book;
                total.nodes.extend(rule.nodes);
                total.unproved.extend(rule.unproved);
            }
            done += batch.len();
            total.nodes.sort_unstable();
            println!(
                "{done} of {} rules: {} replies in the book, and {} refuted in at most {} nodes, \
                 all but one in 10,000 within {}",
                rule_count(),
                total.in_book,
                total.nodes.len(),
                total.nodes.last().unwrap_or(&0),
                total.nodes.iter().nth_back(total.nodes.len() / 10_000).unwrap_or(&0),
            );
        }
        ensure!(total.unproved.is_empty(), "{} replies were not refuted", total.unproved.len());
        Ok(())
    }
}
