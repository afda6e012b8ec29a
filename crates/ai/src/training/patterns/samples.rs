//! Positions from self-play, as the network sees them, with what it should answer.

use mnk_rules::{Player, Position};

use super::Settings;
use super::self_play::{Label, LabelledGame};
use crate::board::patterns::{Board, Forced, Pattern, Square, SquareSet};
use crate::engine::patterns::cost;
use crate::engine::patterns::network::{self, Neighbours, as_seen_by};
use crate::engine::{Score, Skill, score};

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
    pub(super) target: Target,
}

/// What the network should make of a position, for the side to move.
#[derive(Clone, Copy)]
pub(super) enum Target {
    /// The expected result, from 0 to 1.
    Result(f32),
    /// The score for [the cost of a proof](cost), as a logit.
    Cost(f32),
}

/// The scores that the proof network learns for x: below the first there is no proof to speak of, and the second is for a
/// win by fours.
const HOPELESS: Score = -400;
const TRIVIAL: Score = cost::SCORE_OF_NO_COST - 3 * cost::SCORE_PER_DOUBLING;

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
        let targets = if settings.is_for_proofs { costs } else { results }(game, settings);
        for (turn, target) in game.turns.iter().zip(targets) {
            if let Some((label, mut target)) = turn.label.zip(target)
                && board.forced() == Forced::Free
                && board.find_vcf(Skill::FULL.vcf_depth).is_none()
            {
                if let (Target::Result(result), false) =
                    (&mut target, score::is_decisive(label.score))
                {
                    *result +=
                        settings.pattern_weight * (sigmoid(lead_in_patterns(&board)) - *result);
                }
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
fn results(game: &LabelledGame, settings: Settings) -> Vec<Option<Target>> {
    let (mut targets, mut next) = (vec![None; game.turns.len()], None);
    for (target, turn) in targets.iter_mut().zip(&game.turns).rev() {
        let Some(label) = turn.label else { continue };
        let own = sigmoid(label.score as f32 / score::SCALE);
        let later = next.filter(|_| turn.played == label.best && !score::is_decisive(label.score));
        next = Some(later.map_or(own, |later: f32| own + settings.td_lambda * (1.0 - later - own)));
        *target = next.map(Target::Result);
    }
    targets
}

/// The same for the cost of a proof that x wins. Where a search has seen the win, the moves that follow tell its cost.
fn costs(game: &LabelledGame, settings: Settings) -> Vec<Option<Target>> {
    let (mut board, mut steps) = (Board::new(&Position::new(game.rules)), vec![]);
    for turn in &game.turns {
        let (square, is_free) = (Square::from(turn.played), board.forced() == Forced::Free);
        let is_threatened = is_free && board.defences(Skill::FULL.vcf_depth).is_some();
        let gain = if is_free { cost::gain(&board, Player::X, square, is_threatened) } else { 0 };
        steps.push((if board.side() == Player::X { 1.0 } else { -1.0 }, gain as f32));
        board.play(square);
    }
    let (mut targets, mut next) = (vec![None; game.turns.len()], None);
    for ((target, turn), (sign, gain)) in targets.iter_mut().zip(&game.turns).zip(steps).rev() {
        let Some(label) = turn.label else { continue };
        let score = label.score * sign as Score;
        let own = score.clamp(HOPELESS, TRIVIAL) as f32;
        let later = next.filter(|_| turn.played == label.best).map(|it: f32| it + sign * gain);
        let lambda = if score::is_win(score) { 1.0 } else { settings.td_lambda };
        let for_x = later.map_or(own, |later| own + lambda * (later - own)).max(HOPELESS as f32);
        next = Some(for_x);
        *target = Some(Target::Cost(sign * for_x / score::SCALE));
    }
    targets
}

fn sample(board: &mut Board, neighbours: &Neighbours, label: Label, target: Target) -> Sample {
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
    // A proof has to know the most stubborn defence of a lost position.
    let has_best_move = !score::is_loss(label.score) || matches!(target, Target::Cost(_));
    Sample {
        cells: squares.into_iter().map(describe).collect(),
        choices: if moves.contains(best) && has_best_move { moves.len() as usize } else { 0 },
        length_class: network::length_class(board.rules().k()),
        mover: board.side(),
        target,
    }
}
