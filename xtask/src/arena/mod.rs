//! `cargo xtask arena`: a match between two engines that speak the Gomocup protocol.

pub(crate) mod contestant;
pub(crate) mod openings;
pub(crate) mod process;
mod referee;
pub(crate) mod statistics;

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use fs_err::File;
use mnk_rules::{Game, Player, Rules};

use contestant::{Conduct, Contestant};
use statistics::{Results, Sprt};

/// Play two Gomocup engines against each other, each opening with both colours
///
/// Options that take A,B give the first engine A and the second B; one value serves both.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask arena new/pbrain-mnk old/pbrain-mnk --nodes 20000 --time 5000 --pairs 2000 --sprt 0,10
  cargo xtask arena target/release/pbrain-mnk target/release/pbrain-mnk --threads 2,1 --sgf games.sgf")]
pub(crate) struct Args {
    /// The engine whose score is reported
    first: PathBuf,
    /// Its opponent
    second: PathBuf,
    /// The game: freestyle, +exact, renju or caro. Only pbrain-mnk plays another length than five
    #[arg(long, default_value = "15,15,5")]
    game: Rules,
    /// How many openings to play
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    pairs: u32,
    /// Take the openings from this file, one position a line, instead of generating them
    #[arg(long, value_name = "FILE", conflicts_with_all = ["game", "seed"])]
    openings: Option<PathBuf>,
    /// The seed for generated openings
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Write the openings to this file
    #[arg(long, value_name = "FILE")]
    save_openings: Option<PathBuf>,
    /// Milliseconds for each move
    #[arg(long, value_name = "A,B", default_value = "200")]
    time: Both,
    /// Nodes for each move as well, or 0 for no limit
    #[arg(long, value_name = "A,B", default_value = "0")]
    nodes: Both,
    /// Threads
    #[arg(long, value_name = "A,B", default_value = "1")]
    threads: Both,
    /// Mebibytes of memory, or 0 for no limit. On Linux an engine that takes more forfeits
    #[arg(long, value_name = "A,B", default_value = "64")]
    memory: Both,
    /// Milliseconds by which a move may be late before it forfeits
    #[arg(long, value_name = "A,B", default_value = "25")]
    tolerance: Both,
    /// Mebibytes by which an engine may pass its memory limit before it forfeits
    #[arg(long, value_name = "A,B", default_value = "0")]
    memory_tolerance: Both,
    /// Stop when the games show that the first engine leads by ELO0, or by ELO1, with 5% error
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Save the games in this file
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
}

/// A number for each engine.
#[derive(Clone, Copy)]
struct Both([u32; 2]);

impl std::str::FromStr for Both {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (first, second) = text.split_once(',').unwrap_or((text, text));
        Ok(Self([first.parse()?, second.parse()?]))
    }
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let contestants = [self.contestant(0)?, self.contestant(1)?];
        let openings = self.openings()?;
        let mut sgf = self.sgf.as_ref().map(File::create).transpose()?;
        let (mut results, mut conduct) =
            (Results::default(), [Conduct::default(), Conduct::default()]);
        for (number, opening) in (1..).zip(&openings) {
            let mut half_points = [0; 2];
            for (points, first_plays) in half_points.iter_mut().zip(Player::ALL) {
                let played = referee::play(opening, &contestants, first_plays, &mut conduct)?;
                *points = statistics::half_points(played.outcome, first_plays);
                played.forfeit.inspect(|forfeit| eprintln!("pair {number}: {forfeit}"));
                sgf.iter_mut()
                    .try_for_each(|it| it.write_all(played.record.to_sgf().as_bytes()))?;
            }
            results.add(half_points);
            eprintln!("pair {number} of {}: {results}", openings.len());
            if self.sprt.is_some_and(|sprt| sprt.is_over(&results)) {
                break;
            }
        }
        println!("{} against {}\n{results}", contestants[0].name, contestants[1].name);
        println!("{}", self.sprt.unwrap_or_default().report(&results));
        for (contestant, conduct) in contestants.iter().zip(conduct) {
            println!("{}: {conduct}", contestant.name);
        }
        Ok(())
    }

    fn contestant(&self, index: usize) -> Result<Contestant> {
        let path = [&self.first, &self.second][index];
        let file = path.file_stem().unwrap_or_default().to_string_lossy();
        Ok(Contestant {
            name: format!("{} ({})", file.escape_debug(), ["first", "second"][index]),
            path: fs_err::canonicalize(path).context("cannot find the engine")?,
            time: Duration::from_millis(self.time.0[index].into()),
            tolerance: Duration::from_millis(self.tolerance.0[index].into()),
            nodes: self.nodes.0[index],
            threads: self.threads.0[index],
            memory: u64::from(self.memory.0[index]) << 20,
            memory_tolerance: u64::from(self.memory_tolerance.0[index]) << 20,
        })
    }

    fn openings(&self) -> Result<Vec<Game>> {
        let openings = match &self.openings {
            Some(path) => openings::read(path, self.pairs as usize)?,
            None => openings::generate(self.game, self.pairs as usize, self.seed),
        };
        let is_playable = |opening: &Game| referee::rule_number(opening.rules()).is_some();
        ensure!(openings.iter().all(is_playable), "the protocol has no gravity and no misere");
        if let Some(path) = &self.save_openings {
            let text: String = openings.iter().map(|opening| format!("{opening}\n")).collect();
            fs_err::write(path, text)?;
        }
        Ok(openings)
    }
}
