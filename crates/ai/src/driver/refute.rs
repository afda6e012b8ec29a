//! The defence that shows why an attack comes too late.

use mnk_rules::{Cell, Position};

use super::Driver;
use crate::engine::Request;
use crate::prove::Question;
use crate::support::{Budget, Result, after};

/// Many moves may hold out, and a short search finds one that a player would choose.
const CHOICE_NODES: u64 = 20_000;

impl Driver {
    /// A move after which the opponent cannot win within `plies`, this one included, if there is one.
    pub(crate) fn refute(
        &mut self,
        position: &Position,
        plies: u32,
        budget: &Budget,
    ) -> Result<Option<Cell>> {
        let attacker = Question::can_win(!position.side());
        let request = Request::default();
        let natural = self.engine().search(position, &request, &budget.at_most(CHOICE_NODES)).pv[0];
        let next = after(position, natural);
        let is_too_late = plies == 0 || (plies == 1 && next.outcome().is_none());
        if is_too_late
            || !self.prover.wins(&next, attacker.within(plies - 1), self.context(budget))?
        {
            return Ok(Some(natural));
        }
        let answer = self.ask(position, attacker.within(plies), budget)?;
        Ok((!answer.wins).then_some(answer.cell))
    }
}
