//! `cargo xtask calibration`: the percentages that are shown, against how such games end.

use anyhow::Result;
use mnk_ai::{Ai, Limits};
use mnk_rules::{Game, Player, Rules};
use rayon::prelude::*;

use crate::arena::openings;
use crate::arena::statistics::half_points;

/// The bands of percentages for the side that is ahead, each a tenth wide.
const BANDS: usize = 5;

/// Have the AI play itself, and compare the percentages that it shows with how those games end
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The game
    game: Rules,
    /// Games, each from an opening of its own
    #[arg(long, default_value_t = 200)]
    games: usize,
    /// The most nodes for a move
    #[arg(long, default_value_t = 100_000)]
    nodes: u64,
    /// Fixes the openings and the choice among moves
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// What was shown for the side that was ahead, and what that side scored.
type Forecast = [f64; 2];

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let openings = openings::generate(self.game, self.games, self.seed);
        let games: Vec<_> = openings.par_iter().map(|opening| self.forecasts(opening)).collect();
        println!("| Band | Games | Shown | Scored |\n| --- | ---: | ---: | ---: |");
        for band in 0..BANDS {
            let forecasts = Vec::from_iter(games.iter().filter_map(|game| game[band]));
            let (games, least) = (forecasts.len(), 50 + 10 * band);
            let [shown, scored] = [0, 1]
                .map(|at| 100.0 * forecasts.iter().map(|it| it[at]).sum::<f64>() / games as f64);
            if games > 0 {
                println!("| {least} to {}% | {games} | {shown:.0}% | {scored:.0}% |", least + 10);
            }
        }
        Ok(())
    }

    /// The first forecast of a game in each band. The later ones would count a long game many times.
    fn forecasts(&self, opening: &Game) -> [Option<Forecast>; BANDS] {
        let (mut position, limits) =
            (opening.position().clone(), Limits::none().with_nodes(self.nodes));
        let mut players = [(); 2].map(|()| Ai::new().with_threads(1).with_seed(self.seed));
        let mut leads: [Option<(Player, f64)>; BANDS] = [None; _];
        while let Some(side) = position.to_move() {
            let verdict = players[side as usize].best(&position, &limits);
            if let Some(score) = verdict.score().filter(|_| verdict.value().is_none()) {
                let own = score.expected_result();
                let lead = if own >= 0.5 { (side, own) } else { (!side, 1.0 - own) };
                leads[(((lead.1 - 0.5) * 10.0) as usize).min(BANDS - 1)].get_or_insert(lead);
            }
            position
                .play(verdict.best().expect("the game goes on"))
                .expect("the AI's move is legal");
        }
        let outcome = position.outcome().expect("nobody is to move");
        leads.map(|lead| lead.map(|(side, shown)| [shown, half_points(outcome, side) as f64 / 2.0]))
    }
}
