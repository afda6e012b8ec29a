//! `cargo xtask book replay`: the built-in book of gomoku against every reply.

use anyhow::{Result, ensure};
use mnk_ai::training::gomoku_book::{Replay, replay, rule_count};
use rayon::prelude::*;

/// The rules between two reports.
const BATCH: usize = 500;

/// Replay the book of gomoku against every reply
///
/// After the move of each rule, every reply has to be answered by another rule or refuted by a
/// search. The rules come in a fixed random order, so the first of them are a fair sample.
#[derive(clap::Args)]
pub(crate) struct Args {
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

impl Args {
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
