//! `cargo xtask book gomoku` and `book replay`: a strategy for x from a certificate, and its test against every reply.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use mnk_ai::training::strategy_book::{Book, NODES_FOR_A_REPLY, Replay, games};
use mnk_ai::{Ai, Limits};
use mnk_rules::{Game, Position, Rules};
use rayon::prelude::*;

/// The rules between two reports of a replay.
const BATCH: usize = 500;

/// A proof with no more turns of the defender than this is left to a search.
const SIZE: usize = 1_000;

/// Distil a book of five in a row from a certificate, after checking it
///
/// The book is for the certificate's rule. `book replay --mend` then closes its holes.
#[derive(clap::Args)]
#[command(after_help = "Example:
  mnk solve renju --memory 8GiB --proof renju.proof
  cargo xtask book gomoku renju.proof
  cargo xtask book replay renju --mend")]
pub(crate) struct Args {
    /// What `mnk solve --proof` has written
    proof: PathBuf,
    /// Where to write the book [default: over the built-in one]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Leave to search the positions whose proofs have at most this many turns of the defender
    #[arg(long, default_value_t = SIZE)]
    size: usize,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let book = distil(&fs_err::read(&self.proof)?, self.size);
        let book = book.with_context(|| self.proof.display().to_string())?;
        let is_first = |turn: &Position| turn.mark_count() == 1;
        ensure!(book.turns().iter().any(is_first), "{:?} is not about the empty board", self.proof);
        super::save(&book.to_bytes(), &self.out.map_or_else(|| built_in(book.game()), Ok)?)
    }
}

fn distil(certificate: &[u8], size: usize) -> Result<Book> {
    mnk_check::check(certificate)?;
    Book::distil(certificate, size)
        .context("it is no proof by threats that x wins a game that has a book")
}

fn built_in(game: Rules) -> Result<PathBuf> {
    let (_, file) =
        games().find(|it| it.0 == game).with_context(|| format!("{game} has no book"))?;
    Ok(super::folder().join("strategy").join(Path::new(file.name()).with_extension("bin")))
}

/// Replay a book of five in a row against every reply
///
/// After the move of each rule, every reply has to be answered by another rule or refuted by a
/// search. The rules come in a fixed random order, so the first of them are a fair sample.
#[derive(clap::Args)]
pub(crate) struct ReplayArgs {
    /// The game whose book to replay [default: each in turn]
    game: Option<Rules>,
    /// Prove each reply that is not refuted, and add its rules to the book. That changes their order
    #[arg(long, conflicts_with = "skip")]
    mend: bool,
    /// Leave out this many rules at the start, to go on after a stop
    #[arg(long, default_value_t = 0)]
    skip: usize,
    /// Replay no more rules than this [default: all]
    #[arg(long)]
    rules: Option<usize>,
    /// Nodes for each search
    #[arg(long, default_value_t = NODES_FOR_A_REPLY)]
    nodes: u64,
}

impl ReplayArgs {
    pub(crate) fn run(self) -> Result<()> {
        let games = self.game.map_or_else(|| games().map(|it| it.0).collect(), |game| vec![game]);
        games.into_iter().try_for_each(|game| self.replay(game))
    }

    fn replay(&self, game: Rules) -> Result<()> {
        let path = built_in(game)?;
        let book = Book::read(game, &fs_err::read(&path)?);
        let mut book = book.with_context(|| format!("{} is not a book", path.display()))?;
        let mut turns = book.turns();
        let mut known: HashSet<Position> = turns.iter().cloned().collect();
        fastrand::Rng::with_seed(1).shuffle(&mut turns);
        turns.truncate(self.skip.saturating_add(self.rules.unwrap_or(usize::MAX)));
        let (mut total, mut done) = (Replay::default(), self.skip);
        while done < turns.len() {
            let batch = turns[done..]
                .par_iter()
                .take(BATCH)
                .map(|it| (it.clone(), book.replay(it, self.nodes)));
            let (batch, mut holes): (Vec<_>, _) = (batch.collect(), vec![]);
            done += batch.len();
            for (turn, replay) in batch {
                if self.mend && !replay.unproved.is_empty() {
                    // The later searches of a turn build on the earlier ones, so it is replayed anew.
                    turns.push(turn);
                    holes.push(replay.unproved[0].clone());
                    continue;
                }
                replay.unproved.iter().for_each(|position| println!("unproved: {position}"));
                total.in_book += replay.in_book;
                total.nodes.extend(replay.nodes);
                total.unproved.extend(replay.unproved);
            }
            for patch in holes.into_par_iter().map(prove).collect::<Result<Vec<_>>>()? {
                turns.extend(patch.turns().into_iter().filter(|turn| known.insert(turn.clone())));
                book.merge(patch);
            }
            report(game, done, turns.len(), &mut total);
            if self.mend {
                super::save(&book.to_bytes(), &path)?;
            }
        }
        ensure!(total.unproved.is_empty(), "{} replies were not refuted", total.unproved.len());
        Ok(())
    }
}

/// The rules of a checked proof of one position.
fn prove(position: Position) -> Result<Book> {
    let (game, mut certificate) = (Game::from_position(position), vec![]);
    Ai::new().with_threads(1).certify(&game, &[], &Limits::none(), &mut certificate)?;
    distil(&certificate, SIZE).with_context(|| game.to_string())
}

fn report(game: Rules, done: usize, turns: usize, total: &mut Replay) {
    total.nodes.sort_unstable();
    println!(
        "{game}, {done} of {turns} rules: {} replies in the book, and {} refuted in at most {} nodes, \
         all but one in 10,000 within {}",
        total.in_book,
        total.nodes.len(),
        total.nodes.last().unwrap_or(&0),
        total.nodes.iter().nth_back(total.nodes.len() / 10_000).unwrap_or(&0),
    );
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_proof_of_a_later_position_replaces_no_book() {
        let folder = tempfile::tempdir().unwrap();
        let (proof, out) = (folder.path().join("late.proof"), folder.path().join("book"));
        let mut certificate = Vec::new();
        let game = "gomoku h8 a1 i8 a15 j10 o1 j9 o15".parse().unwrap();
        Ai::new().with_threads(1).certify(&game, &[], &Limits::none(), &mut certificate).unwrap();
        fs_err::write(&proof, certificate).unwrap();
        let error = Args { proof, out: Some(out.clone()), size: 0 }.run().unwrap_err();
        assert!(
            error.to_string().contains("is not about the empty board") && !out.exists(),
            "{error:#}"
        );
    }
}
