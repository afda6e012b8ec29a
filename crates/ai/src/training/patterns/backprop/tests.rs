//! The slopes against differences of the loss, and the floats against the engine's integers.

use mnk_rules::{Position, Rules};

use super::*;
use crate::engine::patterns::{Network, PatternEngine, Searcher, Worker};
use crate::engine::score;
use crate::support::{Budget, Limits};
use crate::training::patterns::{LabelledGame, Purpose, samples, self_play};

fn games(game: &str) -> Vec<LabelledGame> {
    self_play(Purpose::Play, Weights::built_in(), game.parse().unwrap(), 3, 200, 1)
}

#[test]
fn each_part_of_the_gradient_tells_how_the_loss_changes() {
    let mut samples = samples::of(&games("renju"), Purpose::Play);
    let inputs = samples[0].inputs;
    samples.retain(|sample| sample.inputs == inputs);
    // The loss has jumps where the shortlist changes, so these weights put every move on it.
    let mut weights = Weights::untrained(1);
    for query in &mut weights.by_input[0].head.queries {
        query.bias.fill(0.02);
    }
    samples.iter_mut().for_each(|sample| sample.target = Target::Cost(1.0));
    let (mut slopes, _) = gradient(&weights, inputs, &samples);
    let mut parts_with_slopes = 0;
    for (part, slopes) in slopes.parts().enumerate() {
        let length = slopes.iter().map(|slope| slope * slope).sum::<f32>().sqrt();
        if length == 0.0 {
            continue;
        }
        let loss_after = |step: f32| {
            let mut moved = weights.clone();
            let along = moved.parts().nth(part).unwrap().iter_mut().zip(&*slopes);
            along.for_each(|(weight, slope)| *weight += step * slope / length);
            let (_, loss) = gradient(&moved, inputs, &samples);
            // The slope of a cost is an eighth of its miss, and `value` has the square of that.
            4.0 * loss.value + loss.policy
        };
        let measured = (loss_after(0.002) - loss_after(-0.002)) as f32 / 0.004;
        assert!(
            (measured - length).abs() < 0.03 * length + 0.002,
            "part {part}: {measured}, {length}"
        );
        parts_with_slopes += 1;
    }
    assert!(parts_with_slopes > 30, "{parts_with_slopes}");
}

/// The engine's score for the position before the last move of `game`, and the odds that it gives to the best move.
fn in_integers(game: &LabelledGame, sample: &Sample) -> (f32, f32) {
    let (rules, budget): (Rules, _) = (game.rules, Budget::new(&Limits::none()));
    let mut engine =
        PatternEngine::with_network(Network::new(Weights::built_in(), rules, None), 1 << 20);
    engine.prepare(&Position::new(rules), &budget, 1);
    let Worker { board, evaluator, .. } = &mut engine.workers[0];
    game.turns[..game.turns.len() - 1].iter().for_each(|turn| board.play(turn.played.into()));
    evaluator.load(board, &engine.network);
    let moves = sample.cells[..sample.choices].iter().map(|cell| cell.square).collect();
    let root =
        Searcher::new(&mut engine.workers[0], &engine.network, &engine.table, &budget).root(&moves);
    let best = root.moves.iter().find(|it| it.square == sample.cells[0].square).unwrap();
    let all: f32 = root.moves.iter().map(|it| (-it.logit_gap).exp()).sum();
    (best.score as f32, (-best.logit_gap).exp() / all)
}

#[test]
fn the_engine_computes_what_was_learnt() {
    let mut errors = vec![];
    for mut game in ["gomoku", "renju", "caro", "9,9,4", "15,15,6"].into_iter().flat_map(games) {
        while game.turns.pop().is_some() && errors.len() < 1_000 {
            // Without their labels, the earlier turns give no sample.
            let mut last = game.clone();
            last.turns.iter_mut().rev().skip(1).for_each(|turn| turn.label = None);
            let samples = samples::of(std::slice::from_ref(&last), Purpose::Play);
            let Some(sample) = samples.first().filter(|it| it.choices > 0) else { continue };
            let mut pass = Pass::new(Weights::built_in(), sample.inputs);
            let hidden = pass.judge(sample).hidden;
            pass.learn_best_move(sample, &hidden);
            let score = dot(&hidden, &pass.weights.mover.head.value) * score::SCALE;
            let odds = 1.0 + pass.logits[1][0] / POLICY_WEIGHT;
            let (engine_score, engine_odds) = in_integers(&last, sample);
            errors.push([(score - engine_score).abs(), (odds - engine_odds).abs()]);
        }
    }
    let mean = |at: usize| errors.iter().map(|it| it[at]).sum::<f32>() / errors.len() as f32;
    assert!(
        errors.len() > 200 && mean(0) < 4.0 && mean(1) < 0.01,
        "{} {} {}",
        errors.len(),
        mean(0),
        mean(1)
    );
}
