//! How long a decided game lasts when the winner hurries and the loser stalls.

use mnk_rules::Position;

use super::Driver;
use crate::budget::{Budget, Interrupted};
use crate::{Value, Verdict};

impl Driver {
    pub(crate) fn solve_distance(&mut self, position: &Position, budget: &Budget) -> Verdict {
        let Ok(mut verdict) = self.prove(position, budget) else {
            return self.unproved(position, budget);
        };
        if self.find_distance(position, &mut verdict, budget).is_ok() {
            self.extend_pv_by_distance(position, &mut verdict, budget);
        }
        verdict
    }

    /// Gives a won or lost verdict its length, and the move that hurries or stalls.
    ///
    /// If it is interrupted, the verdict still holds, and a loser has the longest stall found so far.
    pub(super) fn find_distance(
        &mut self,
        position: &Position,
        verdict: &mut Verdict,
        budget: &Budget,
    ) -> Result<(), Interrupted> {
        let (mover, mover_wins) = (position.side(), verdict.value == Some(Value::Win));
        if verdict.plies.is_some() || !matches!(verdict.value, Some(Value::Win | Value::Loss)) {
            return Ok(());
        }
        let winner = if mover_wins { mover } else { mover.opponent() };
        let mut on_move = |cell| verdict.pv = vec![cell];
        verdict.plies =
            Some(self.prover.distance(position, winner, self.context(budget), &mut on_move)?);
        Ok(())
    }

    /// Continues the line of a verdict that `find_distance` has finished, with both sides playing for the distance.
    pub(super) fn extend_pv_by_distance(
        &mut self,
        position: &Position,
        verdict: &mut Verdict,
        budget: &Budget,
    ) {
        let allowance = budget.at_most(1024 + budget.nodes() / 2);
        let (mover, Some(value)) = (position.side(), verdict.value) else { return };
        self.extend_pv(position, verdict, &allowance, |driver, next, budget| {
            if value == Value::Draw || next.outcome().is_some() {
                return driver.prove(next, budget);
            }
            let value = if next.side() == mover { value } else { !value };
            let mut verdict = Verdict::proved(value, next.legal_moves().take(1).collect());
            driver.find_distance(next, &mut verdict, budget).map(|()| verdict)
        });
    }
}
