//! Positions from self-play, as the network sees them, with what it should answer.

use mnk_rules::{Player, Position};

use super::labelled_game::{Label, LabelledGame};
use super::settings::Settings;
use crate::engine::board::Board;
use crate::engine::neighbours::{Neighbours, as_seen_by};
use crate::engine::pattern::Pattern;
use crate::engine::square::{Square, SquareSet};
use crate::engine::threats::Forced;
use crate::engine::{Skill, network, score};

/// An empty cell near the stones.
#[derive(Clone, Copy)]
pub(super) struct ActiveCell {
    /// As the side to move sees them.
    pub(super) shapes: [u8; 4],
    /// As the side to move sees them, and as its opponent does.
    pub(super) neighbours: [[u8; 4]; 2],
    /// From the latest move and from the one before.
    pub(super) distances: [u8; 2],
}

pub(super) struct Sample {
    /// The moves to choose from come first, and the best of them is the very first.
    pub(super) cells: Box<[ActiveCell]>,
    /// How many moves there are to choose from; 0 if there is no best one to learn.
    pub(super) choices: usize,
    pub(super) length_class: usize,
    pub(super) mover: Player,
    /// The mover's expected result, from 0 to 1.
    pub(super) target: f32,
}

/// What the network learns from.
#[derive(Default)]
pub struct Samples(pub(super) Vec<Sample>);

impl Samples {
    /// How many positions there are.
    pub fn positions(&self) -> usize {
        self.0.len()
    }

    /// Adds the positions of a game that a search would ask the network about.
    pub fn add(&mut self, game: &LabelledGame, settings: Settings) {
        let mut board = Board::new(&Position::new(game.rules));
        let mut neighbours = Neighbours::new(game.rules);
        for (turn, target) in game.turns.iter().zip(targets(game, settings)) {
            if let Some(label) = turn.label
                && board.forced() == Forced::Free
                && board.find_vcf(Skill::FULL.vcf_depth).is_none()
            {
                let pattern_weight =
                    if score::is_decisive(label.score) { 0.0 } else { settings.pattern_weight };
                let target = target + pattern_weight * (sigmoid(lead_in_patterns(&board)) - target);
                self.0.push(sample(&mut board, &neighbours, label, target));
            }
            neighbours.toggle(turn.played.into(), board.side());
            board.play(turn.played.into());
        }
    }
}

pub(super) fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// The mover's patterns less the opponent's, as a logit. Each pattern is worth nearly half as much again as the last.
fn lead_in_patterns(board: &Board) -> f32 {
    let worth = |pattern: Pattern| match (pattern as u8).checked_sub(Pattern::Faint as u8) {
        Some(steps) => (0..steps).fold(0.005, |worth, _| worth * 1.4),
        None => 0.0,
    };
    let sum = |side| {
        board.empty().iter().flat_map(|square| board.patterns(square, side)).map(worth).sum::<f32>()
    };
    sum(board.side()) - sum(board.side().opponent())
}

/// For each turn, its search's expected result blended with those that followed, as far as the best moves were played.
fn targets(game: &LabelledGame, settings: Settings) -> Vec<f32> {
    let mut targets = vec![0.5; game.turns.len()];
    let mut next = None;
    for (target, turn) in targets.iter_mut().zip(&game.turns).rev() {
        let Some(label) = turn.label else { continue };
        let own = sigmoid(label.score as f32 / score::SCALE);
        let later = next.filter(|_| turn.played == label.best && !score::is_decisive(label.score));
        *target = later.map_or(own, |later: f32| own + settings.td_lambda * (1.0 - later - own));
        next = Some(*target);
    }
    targets
}

fn sample(board: &mut Board, neighbours: &Neighbours, label: Label, target: f32) -> Sample {
    let active: SquareSet =
        board.empty().iter().filter(|&square| network::is_active(board.shapes(square))).collect();
    let (mut moves, best) =
        (board.defences(Skill::FULL.vcf_depth).unwrap_or(active), Square::from(label.best));
    moves = board.without_fouls(&(moves & active));
    let mut squares: Vec<Square> = active.iter().collect();
    squares.sort_by_key(|&square| (square != best, !moves.contains(square)));
    let describe = |square: Square| ActiveCell {
        shapes: board
            .shapes(square)
            .map(|both| if board.side() == Player::X { both } else { network::mirrored(both) }),
        neighbours: [board.side(), !board.side()]
            .map(|viewer| neighbours.at(square).map(|it| as_seen_by(viewer, it))),
        distances: [0, 1].map(|ago| {
            board.recent_move(ago).map_or(0, |from| network::distance_class(square, from) as u8)
        }),
    };
    Sample {
        cells: squares.into_iter().map(describe).collect(),
        choices: if moves.contains(best) && !score::is_loss(label.score) {
            moves.len() as usize
        } else {
            0
        },
        length_class: network::length_class(board.rules().k()),
        mover: board.side(),
        target,
    }
}
