//! The move that the AI plays.

use fastrand::Rng;
use mnk_rules::Position;

use super::Mind;
use crate::budget::Budget;
use crate::engine::Request;
use crate::{Level, Verdict};

impl Mind {
    pub(crate) fn choose(
        &mut self,
        position: &Position,
        level: Level,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Verdict {
        if position.outcome().is_some() {
            return self.solve(position, budget);
        }
        if level == Level::Max && self.solver.is_within_reach(position) {
            let verdict = self.solve_distance(position, &budget.share(0.7));
            if verdict.value.is_some() {
                return verdict;
            }
        }
        let request = Request { moves: None, depth: None, level, seed: rng.u64(..) };
        let estimate = self.engine().search(position, &request, budget);
        Verdict {
            pv: estimate.pv,
            score: Some(estimate.score),
            depth: Some(estimate.depth),
            ..Verdict::default()
        }
    }
}
