//! Positions from self-play, as the network sees them, with what it should answer.

use mnk_rules::{Player, Position};

use super::Purpose;
use super::purpose::Style;
use super::self_play::{Label, LabelledGame};
use crate::board::patterns::{Board, DIRECTIONS, Forced, Pattern, Square, SquareSet};
use crate::engine::patterns::cost;
use crate::engine::patterns::network::neighbours::{self, Neighbours};
use crate::engine::patterns::network::{self, Inputs};
use crate::engine::{Score, Skill, score};

/// An empty cell near the stones, with the mover in the place of x.
#[derive(Clone, Copy)]
pub(super) struct ActiveCell {
    pub(super) square: Square,
    pub(super) shapes: [u8; DIRECTIONS],
    pub(super) neighbours: [u8; DIRECTIONS],
    /// From the latest move and from the one before.
    pub(super) distances: [u8; 2],
    pub(super) is_hot: bool,
}

pub(super) struct Sample {
    /// The moves to choose from come first, and the best of them is the very first.
    pub(super) cells: Box<[ActiveCell]>,
    /// How many moves there are to choose from; 0 if there is no best one to learn.
    pub(super) choices: usize,
    /// The mover's, and its opponent's.
    pub(super) inputs: [Inputs; 2],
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

/// The positions that a search would ask the network about, in games that all have the same rules.
pub(super) fn of(games: &[LabelledGame], purpose: Purpose) -> Vec<Sample> {
    let Some(&LabelledGame { rules, .. }) = games.first() else { return vec![] };
    let (start, style) = (Position::new(rules), purpose.style(rules));
    let (mut board, mut samples) = (Board::new(&start), vec![]);
    for game in games {
        let targets = match purpose {
            Purpose::Play => results(game, style),
            Purpose::Proofs => costs(game, style, &mut board),
        };
        let mut neighbours = Neighbours::new(rules);
        for (turn, target) in game.turns.iter().zip(targets) {
            if let Some((label, mut target)) = turn.label.zip(target)
                && board.forced() == Forced::Free
                && board.find_vcf(Skill::FULL.vcf_depth).is_none()
            {
                if let Target::Result(result) = &mut target
                    && style.pattern_weight > 0.0
                    && !score::is_decisive(label.score)
                {
                    *result += style.pattern_weight * (sigmoid(lead_in_patterns(&board)) - *result);
                }
                samples.push(sample(&mut board, &neighbours, purpose, label, target));
            }
            neighbours.toggle(turn.played.into(), board.side());
            board.play(turn.played.into());
        }
        game.turns.iter().for_each(|_| board.undo());
    }
    samples
}

/// With `libm`, which rounds alike on every platform.
pub(super) fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-logit))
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
fn results(game: &LabelledGame, style: Style) -> Vec<Option<Target>> {
    let (mut targets, mut next) = (vec![None; game.turns.len()], None);
    for (target, turn) in targets.iter_mut().zip(&game.turns).rev() {
        let Some(label) = turn.label else { continue };
        let own = sigmoid(label.score as f32 / score::SCALE);
        let later = next.filter(|_| turn.played == label.best && !score::is_decisive(label.score));
        next = Some(later.map_or(own, |later: f32| own + style.td_lambda * (1.0 - later - own)));
        *target = next.map(Target::Result);
    }
    targets
}

/// The same for the cost of a proof that x wins. Where a search has seen the win, the moves that follow tell its cost.
fn costs(game: &LabelledGame, style: Style, board: &mut Board) -> Vec<Option<Target>> {
    let mut steps = vec![];
    for turn in &game.turns {
        let (square, is_free) = (Square::from(turn.played), board.forced() == Forced::Free);
        let is_threatened = is_free && board.defences(Skill::FULL.vcf_depth).is_some();
        let gain = if is_free { cost::gain(board, Player::X, square, is_threatened) } else { 0 };
        steps.push((if board.side() == Player::X { 1.0 } else { -1.0 }, gain as f32));
        board.play(square);
    }
    game.turns.iter().for_each(|_| board.undo());
    let (mut targets, mut next) = (vec![None; game.turns.len()], None);
    for ((target, turn), (sign, gain)) in targets.iter_mut().zip(&game.turns).zip(steps).rev() {
        let Some(label) = turn.label else { continue };
        let score = label.score * sign as Score;
        let own = score.clamp(HOPELESS, TRIVIAL) as f32;
        let later = next.filter(|_| turn.played == label.best).map(|it: f32| it + sign * gain);
        let lambda = if score::is_win(score) { 1.0 } else { style.td_lambda };
        let for_x = later.map_or(own, |later| own + lambda * (later - own)).max(HOPELESS as f32);
        next = Some(for_x);
        *target = Some(Target::Cost(sign * for_x / score::SCALE));
    }
    targets
}

fn sample(
    board: &mut Board,
    neighbours: &Neighbours,
    purpose: Purpose,
    label: Label,
    target: Target,
) -> Sample {
    let active = network::active_squares(board);
    let moves = board.defences(Skill::FULL.vcf_depth).unwrap_or(active);
    let (moves, best) =
        (board.without_fouls(&(moves & active)), SquareSet::single(label.best.into()));
    let (mover, recent) = (board.side(), [0, 1].map(|ago| board.recent_move(ago)));
    let describe = |square: Square| {
        let (shapes, around) = (board.shapes(square), neighbours.at(square));
        ActiveCell {
            square,
            shapes: if mover == Player::X { shapes } else { shapes.map(network::mirrored) },
            neighbours: if mover == Player::X { around } else { around.map(neighbours::exchanged) },
            distances: recent
                .map(|it| it.map_or(0, |it| network::distance_class(square, it) as u8)),
            is_hot: network::is_hot(shapes),
        }
    };
    let mut cells = Vec::with_capacity(active.len() as usize);
    for squares in [best & moves, moves - best, active - moves] {
        cells.extend(squares.iter().map(describe));
    }
    // A proof has to know the most stubborn defence of a lost position.
    let has_best_move = !score::is_loss(label.score) || purpose == Purpose::Proofs;
    Sample {
        cells: cells.into(),
        choices: if moves.meets(best) && has_best_move { moves.len() as usize } else { 0 },
        inputs: [mover, !mover].map(|side| Inputs::of(side, board.rules(), purpose.attacker())),
        target,
    }
}
