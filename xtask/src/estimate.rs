//! `cargo xtask estimate`: what a proof that is out of reach would cost, from a random sample of its parts.
//!
//! This is Knuth's estimate of a tree's size, with several parts kept at each level. A part that is drawn with probability
//! p stands for 1/p parts, so the mean is the cost of solving all parts apart, however the probabilities are chosen.

use std::time::Instant;

use anyhow::{Result, ensure};
use fastrand::Rng;
use mnk_ai::{Ai, Limits, Value};
use mnk_rules::{Position, Rules};

/// The attacker's later moves have smaller proofs. The move at place n is drawn in proportion to 1 / (n + this).
const PLACE_OFFSET: f64 = 3.0;

/// Estimate the processor time of a proof that the side to move cannot win
///
/// Splits the game as `mnk split` does, draws some of the parts, and solves each on one thread from
/// an empty table. Those that take too long are split and drawn from in turn.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cargo xtask estimate 9,9,5")]
pub(crate) struct Args {
    game: Rules,
    /// Independent estimates, whose spread gives the error
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u16).range(2..))]
    runs: u16,
    /// The parts that each run draws at each level
    #[arg(long, default_value_t = 12, value_parser = clap::value_parser!(u16).range(1..))]
    parts: u16,
    /// A part that needs more nodes is split again
    #[arg(long, default_value_t = 100_000)]
    nodes: u64,
    /// Fixes the parts that are drawn
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// A position, and how many like it it stands for.
struct Part {
    position: Position,
    weight: f64,
    /// In proportion to this, it is drawn.
    importance: f64,
}

#[derive(Default)]
struct Tally {
    solved: usize,
    /// The parts in which the attacker wins, so that the proof needs another reply before them.
    won: usize,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let (mut rng, mut tally, mut hours) = (Rng::with_seed(self.seed), Tally::default(), vec![]);
        for run in 1..=self.runs {
            hours.push(self.seconds(&mut rng, &mut tally)? / 3600.0);
            let (latest, Tally { solved, won }) = (hours[hours.len() - 1], &tally);
            println!(
                "run {run}: {latest:.4} core-hours; the attacker wins {won} of the {solved} parts so far"
            );
        }
        ensure!(tally.solved > 0, "{} has no parts: `mnk solve` settles it at once", self.game);
        let runs = f64::from(self.runs);
        let mean = hours.iter().sum::<f64>() / runs;
        let variance = hours.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / (runs - 1.0);
        println!("mean {mean:.4} core-hours, standard error {:.4}", (variance / runs).sqrt());
        Ok(())
    }

    fn seconds(&self, rng: &mut Rng, tally: &mut Tally) -> Result<f64> {
        let (mut parts, mut seconds) = (split(&Position::new(self.game), 1.0)?, 0.0);
        let limits = Limits::none().with_nodes(self.nodes);
        while !parts.is_empty() {
            for Part { position, weight, .. } in draw(std::mem::take(&mut parts), self.parts, rng) {
                let start = Instant::now();
                let verdict = Ai::new().with_threads(1).solve_win(&position, &limits);
                if verdict.claim().is_none() {
                    parts.extend(split(&position, weight)?);
                    continue;
                }
                seconds += weight * start.elapsed().as_secs_f64();
                tally.solved += 1;
                tally.won += usize::from(verdict.value() == Some(Value::Win));
            }
        }
        Ok(seconds)
    }
}

/// The parts one move of each side later in which the side to move is still the attacker.
fn split(position: &Position, weight: f64) -> Result<Vec<Part>> {
    let lines = Ai::new().with_threads(1).open_positions(position, 1, &Limits::none())?;
    let part = |(moves, place): (Vec<_>, u32)| {
        let position = moves.into_iter().try_fold(position.clone(), |it, cell| it.after(cell))?;
        Ok(Part { position, weight, importance: weight / (f64::from(place) + PLACE_OFFSET) })
    };
    lines.into_iter().filter(|moves| moves.len() == 2).zip(0..).map(part).collect()
}

/// Systematic sampling: `count` evenly spaced points fall on the parts, each of which is as wide as its importance.
fn draw(parts: Vec<Part>, count: u16, rng: &mut Rng) -> Vec<Part> {
    let spacing = parts.iter().map(|part| part.importance).sum::<f64>() / f64::from(count);
    let mut point = rng.f64();
    let drawn = parts.into_iter().filter_map(|part| {
        let chance = (part.importance / spacing).min(1.0);
        point += chance;
        (point >= 1.0).then(|| {
            point -= 1.0;
            Part { weight: part.weight / chance, ..part }
        })
    });
    drawn.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_average_the_parts_drawn_stand_for_all() {
        let (mut rng, position) = (Rng::with_seed(1), Position::new(Rules::default()));
        let part = |at| Part {
            position: position.clone(),
            weight: 2.0,
            importance: f64::from(at).powi(2),
        };
        let weights = (0..4000).flat_map(|_| draw((2..12).map(part).collect(), 5, &mut rng));
        let mean = weights.map(|part| part.weight).sum::<f64>() / 4000.0;
        assert!((mean - 20.0).abs() < 1.0, "{mean}");
    }
}
