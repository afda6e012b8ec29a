//! The engine plays itself from a random opening, with a few deliberate blunders.

use fastrand::Rng;
use mnk_rules::{Cell, Position, Rules};

use super::labelled_game::{Label, LabelledGame, Turn};
use super::settings::Settings;
use crate::budget::Budget;
use crate::engine::network::Weights;
use crate::engine::{PatternEngine, Request, Skill, score};
use crate::{Limits, Rung};

/// A longer game is drifting to a draw, and teaches little more.
const MOST_MOVES: usize = 100;
/// Openings that score further from level than this are dealt again, up to `DEALS` times.
const FAIR: i32 = 250;
const DEALS: usize = 20;
const MEMORY: usize = 16 << 20;

/// Plays one game with `nodes` for each move. The game depends on nothing but the arguments.
pub fn self_play(mut settings: Settings, weights: &Weights, nodes: u64, seed: u64) -> LabelledGame {
    let mut rng = Rng::with_seed(seed);
    let games: Vec<&str> =
        settings.games.iter().flat_map(|&(game, share)| std::iter::repeat_n(game, share)).collect();
    let rules: Rules = games[rng.usize(..games.len())].parse().expect("the games are well formed");
    let engine = PatternEngine::with_weights(rules, MEMORY, weights);
    settings.blunder_rates.rotate_left(seed as usize % 2);
    SelfPlay { settings, rules, engine, nodes, rng }.play()
}

struct SelfPlay {
    settings: Settings,
    rules: Rules,
    engine: PatternEngine,
    nodes: u64,
    rng: Rng,
}

impl SelfPlay {
    fn play(mut self) -> LabelledGame {
        let (mut position, opening) = self.fair_opening();
        let mut turns: Vec<Turn> =
            opening.into_iter().map(|played| Turn { played, label: None }).collect();
        while position.outcome().is_none() && turns.len() < MOST_MOVES {
            let label = self.label(&position, Skill::FULL, self.nodes);
            let blunders = !score::is_decisive(label.score)
                && self.rng.f64() < self.settings.blunder_rates[position.side() as usize];
            let played = if blunders {
                self.label(&position, self.settings.blunder, self.nodes).best
            } else {
                label.best
            };
            turns.push(Turn { played, label: Some(label) });
            if label.score >= score::win_in(5) {
                break;
            }
            position.play(played).expect("the engine's moves are legal");
        }
        LabelledGame { rules: self.rules, turns }
    }

    fn label(&mut self, position: &Position, skill: Skill, nodes: u64) -> Label {
        let request = Request { depth: None, rung: Rung::MAX, seed: self.rng.u64(..) };
        let budget = Budget::new(&Limits::none().with_nodes(nodes));
        let estimate = self.engine.search_with(skill, position, &request, &budget);
        Label { best: estimate.pv[0], score: estimate.score }
    }

    fn fair_opening(&mut self) -> (Position, Vec<Cell>) {
        let mut opening = random_opening(self.rules, &mut self.rng);
        for _ in 1..DEALS {
            if self.label(&opening.0, Skill::FULL, self.nodes / 8).score.abs() <= FAIR {
                break;
            }
            opening = random_opening(self.rules, &mut self.rng);
        }
        opening
    }
}

/// A few stones near one another, anywhere on the board, and too few to end the game.
fn random_opening(rules: Rules, rng: &mut Rng) -> (Position, Vec<Cell>) {
    let (column, row, reach) =
        (rng.usize(..rules.width()), rng.usize(..rules.height()), rng.usize(2..=5));
    let is_near =
        |cell: &Cell| cell.column().abs_diff(column).max(cell.row().abs_diff(row)) <= reach;
    let mut cells: Vec<Cell> = rules.cells().filter(is_near).collect();
    rng.shuffle(&mut cells);
    cells.truncate(rng.usize(1..=2 * (rules.k() - 1)));
    let mut position = Position::new(rules);
    cells.retain(|&cell| position.foul_at(cell).is_none() && position.play(cell).is_ok());
    (position, cells)
}
