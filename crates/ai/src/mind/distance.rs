//! How long a decided game lasts when the winner hurries and the loser stalls.

use mnk_rules::{Position, Rule};

use super::Mind;
use crate::budget::{Budget, Interrupted};
use crate::solver::Question;
use crate::{Value, Verdict};

impl Mind {
    pub(crate) fn solve_distance(&mut self, position: &Position, budget: &Budget) -> Verdict {
        let Ok(mut verdict) = self.prove(position, budget) else {
            return self.unproved(position, budget);
        };
        if self.measure(position, &mut verdict, budget).is_ok() {
            self.extend_measured_line(position, &mut verdict, budget);
        }
        verdict
    }

    /// Gives a won or lost verdict its length, and the move that hurries or stalls.
    ///
    /// If it is interrupted, the verdict still holds, and a loser has the longest stall found so far.
    pub(super) fn measure(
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
        let mover_ends_the_game = mover_wins != (self.rules.rule() == Rule::Misere);
        let mut plies = if mover_ends_the_game { 1 } else { 2 };
        loop {
            let answer =
                self.solver.ask(position, Question::can_win(winner).within(plies), budget)?;
            if answer.wins == mover_wins {
                verdict.pv = vec![answer.cell];
            }
            if answer.wins {
                verdict.plies = Some(plies);
                return Ok(());
            }
            plies += 2;
        }
    }

    /// Continues the line of a verdict that `measure` has finished, with both sides playing for the distance.
    pub(super) fn extend_measured_line(
        &mut self,
        position: &Position,
        verdict: &mut Verdict,
        budget: &Budget,
    ) {
        let allowance = budget.at_most(1024 + budget.nodes() / 2);
        let (mover, Some(value)) = (position.side(), verdict.value) else { return };
        self.extend_line(position, verdict, &allowance, |mind, next, budget| {
            if value == Value::Draw || next.outcome().is_some() {
                return mind.prove(next, budget);
            }
            let value = if next.side() == mover { value } else { !value };
            let mut verdict = Verdict::proved(value, next.legal_moves().take(1).collect());
            mind.measure(next, &mut verdict, budget).map(|()| verdict)
        });
    }
}
