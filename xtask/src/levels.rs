//! `cargo xtask levels`: each level of the AI against the one below it.

use anyhow::Result;
use mnk_ai::{Ai, Level, Limits};
use mnk_rules::{Game, Player, Position, Rules};
use rayon::prelude::*;

use crate::arena::openings;
use crate::arena::statistics::{Results, half_points};

/// Play each level against the one below, each game on one thread and by nodes, so that the results repeat
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The game
    game: Rules,
    /// The levels that play the one below them [default: 2 to 10]
    #[arg(value_name = "LEVEL")]
    levels: Vec<Level>,
    /// Pairs of games, one with each colour
    #[arg(long, default_value_t = 50)]
    pairs: usize,
    /// The most nodes for a move
    #[arg(long, default_value_t = 100_000)]
    nodes: u64,
    /// Fixes the openings and the choice among moves
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        // On an open board the first move is worth more than a level, so those games start balanced.
        let openings = match self.game.has_gravity() {
            true => vec![Game::new(self.game); self.pairs],
            false => openings::generate(self.game, self.pairs, self.seed),
        };
        for &level in if self.levels.is_empty() { Level::ALL } else { &self.levels } {
            let Some(below) = level.below() else { continue };
            let mut seeds = fastrand::Rng::with_seed(self.seed);
            let pairs = Vec::from_iter(openings.iter().map(|opening| (opening, seeds.fork())));
            let play = |(opening, mut seeds): (&Game, fastrand::Rng)| {
                Player::ALL.map(|side| {
                    let mut ai = |level| {
                        Ai::new().with_threads(1).with_seed(seeds.u64(..)).with_level(level)
                    };
                    self.half_points(opening.position().clone(), side, [ai(level), ai(below)])
                })
            };
            let (pairs, mut results): (Vec<_>, _) =
                (pairs.into_par_iter().map(play).collect(), Results::default());
            pairs.into_iter().for_each(|pair| results.add(pair));
            println!("{:>2} against {}: {results}", level.number(), below.number());
        }
        Ok(())
    }

    /// What the first of `players` scores as `side`.
    fn half_points(&self, mut position: Position, side: Player, mut players: [Ai; 2]) -> usize {
        let limits = Limits::none().with_nodes(self.nodes);
        while let Some(cell) =
            players[usize::from(position.side() != side)].best(&position, &limits).best()
        {
            position.play(cell).expect("the AI's move is legal");
        }
        half_points(position.outcome().expect("there is no move left"), side)
    }
}
