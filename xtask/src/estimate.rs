//! `cargo xtask estimate`: what a proof that is out of reach would cost, from a random sample of its parts.
//!
//! This is Knuth's estimate of a tree's size, with several parts kept at each level. A part that is drawn with probability
//! p stands for 1/p parts, so the mean is the cost of solving all parts apart, however the probabilities are chosen.

use std::collections::HashSet;
use std::time::Instant;

use anyhow::{Result, ensure};
use fastrand::Rng;
use mnk_ai::{Ai, Limits, MoveValue, Value};
use mnk_rules::{Cell, Player, Position};

/// The thought that goes into ranking the moves of one position of a win.
const NODES_FOR_A_MOVE: u64 = 100_000;

/// The other side's later moves have smaller proofs. The move at place n is drawn in proportion to 1 / (n + this).
const PLACE_OFFSET: f64 = 3.0;

/// Estimate the processor time of a proof
///
/// Splits the game into parts, draws some of them, and solves each on one thread from an empty
/// table. Those that take too long are split and drawn from in turn.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  cargo xtask estimate 9,9,5\n  cargo xtask estimate 13,4,4+gravity --winner o\n  cargo xtask estimate '10,7,4+gravity e1 e2' --winner x"
)]
pub(crate) struct Args {
    /// A game, with any moves that are already played
    position: Position,
    /// Price a win for this side, by the engine's moves [default: a proof that the side to move cannot win]
    #[arg(long, value_name = "SIDE")]
    winner: Option<Side>,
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

#[derive(Clone, Copy, clap::ValueEnum)]
enum Side {
    X,
    O,
}

/// A position in which the side whose win is in question is to move, and how many like it it stands for.
struct Part {
    position: Position,
    weight: f64,
    /// In proportion to this, it is drawn.
    importance: f64,
}

#[derive(Default)]
struct Tally {
    solved: usize,
    /// The parts that turn out otherwise, so that the proof needs another move before them.
    upsets: usize,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        ensure!(self.position.outcome().is_none(), "{} is over", self.position);
        let (mut rng, mut tally, mut hours) = (Rng::with_seed(self.seed), Tally::default(), vec![]);
        for run in 1..=self.runs {
            hours.push(self.seconds(&mut rng, &mut tally)? / 3600.0);
            let (latest, Tally { solved, upsets }) = (hours[hours.len() - 1], &tally);
            println!(
                "run {run}: {latest:.4} core-hours; {upsets} of the {solved} parts so far turn out otherwise"
            );
        }
        ensure!(tally.solved > 0, "{} has no parts: `mnk solve` settles it at once", self.position);
        let runs = f64::from(self.runs);
        let mean = hours.iter().sum::<f64>() / runs;
        let variance = hours.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / (runs - 1.0);
        println!("mean {mean:.4} core-hours, standard error {:.4}", (variance / runs).sqrt());
        Ok(())
    }

    fn seconds(&self, rng: &mut Rng, tally: &mut Tally) -> Result<f64> {
        let (mut parts, mut seconds) = (self.split(&self.position, 1.0)?, 0.0);
        let limits = Limits::none().with_nodes(self.nodes);
        while !parts.is_empty() {
            for Part { position, weight, .. } in draw(std::mem::take(&mut parts), self.parts, rng) {
                let start = Instant::now();
                let verdict = new_ai().solve_win(&position, &limits);
                if verdict.claim().is_none() {
                    parts.extend(self.split(&position, weight)?);
                    continue;
                }
                seconds += weight * start.elapsed().as_secs_f64();
                tally.solved += 1;
                let is_won = verdict.value() == Some(Value::Win);
                tally.upsets += usize::from(is_won != self.winner.is_some());
            }
        }
        Ok(seconds)
    }

    /// The parts of `position`, the hardest first. Those of a draw are the ones that `mnk split` prints.
    fn split(&self, position: &Position, weight: f64) -> Result<Vec<Part>> {
        let lines = match self.winner {
            Some(Side::X) => lines_of_a_win(position, Player::X)?,
            Some(Side::O) => lines_of_a_win(position, Player::O)?,
            None => {
                let lines = new_ai().open_positions(position, 1, &Limits::none())?;
                lines.into_iter().filter(|moves| moves.len() == 2).collect()
            }
        };
        let part = |(moves, place): (Vec<_>, u32)| {
            let position =
                moves.into_iter().try_fold(position.clone(), |it, cell| it.after(cell))?;
            Ok(Part { position, weight, importance: weight / (f64::from(place) + PLACE_OFFSET) })
        };
        lines.into_iter().zip(0..).map(part).collect()
    }
}

fn new_ai() -> Ai {
    Ai::new().with_threads(1).with_seed(1)
}

/// The winner's best move, if it is to move, and then each reply that goes on to a position of its own, the best first.
fn lines_of_a_win(position: &Position, winner: Player) -> Result<Vec<Vec<Cell>>> {
    let ranked = |position: &Position| {
        let analysis = new_ai().analyze(position, &Limits::none().with_nodes(NODES_FOR_A_MOVE));
        Vec::from_iter(analysis.moves().iter().map(MoveValue::cell))
    };
    let own = (position.side() == winner).then(|| ranked(position)[0]);
    let after = own.map_or(Ok(position.clone()), |cell| position.after(cell))?;
    let (mut seen, mut lines) = (HashSet::new(), vec![]);
    for reply in ranked(&after) {
        let next = after.after(reply)?;
        if next.outcome().is_none() && seen.insert(next.canonical().0) {
            lines.push(own.into_iter().chain([reply]).collect());
        }
    }
    Ok(lines)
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
    fn a_win_has_one_move_of_the_winner_and_every_distinct_reply() {
        let start: Position = "9,6,4+gravity".parse().unwrap();
        let for_o = lines_of_a_win(&start, Player::O).unwrap();
        assert_eq!(Vec::from_iter(for_o.iter().map(Vec::len)), [1; 5]);
        // x has to block on a4, and then o has nine moves.
        let threatened: Position = "9,6,4+gravity e1 a1 e2 a2 i1 a3".parse().unwrap();
        let for_x = lines_of_a_win(&threatened, Player::X).unwrap();
        assert_eq!(Vec::from_iter(for_x.iter().map(|line| line[0].to_string())), ["a4"; 9]);
    }

    #[test]
    fn on_average_the_parts_drawn_stand_for_all() {
        let (mut rng, position) = (Rng::with_seed(1), Position::new(mnk_rules::Rules::default()));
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
