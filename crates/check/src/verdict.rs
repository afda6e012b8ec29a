//! What a zone holds under renju and caro, so that no harmless change alters a verdict that the proof relied on.

use crate::foul::Sight;
use crate::position::Rule;
use crate::set::Set;
use crate::state::{OPPONENT, PROVER, State};
use crate::zone::Zone;

/// A verdict that hangs on more stones than these, one upon another, is taken to depend on everything.
const MOST_STONES_ABOVE: usize = 3;

/// A stone takes one cell, and lies near sixteen others, of which a foul needs two stones near it.
const CELLS_A_STONE_FORBIDS: usize = 1 + 16 / 2;

impl<const C: usize, const L: usize> Zone<C, L> {
    /// Adds what the outcome of a move on `cell` depends on. `is_won` says whether it won the game for the prover.
    pub(crate) fn rely_on_move(&mut self, state: &State<C, L>, cell: usize, is_won: bool) {
        match (state.rule, state.turn, is_won) {
            (Rule::Caro | Rule::FreeCaro, PROVER, true) => {
                for line in (state.lines[PROVER] & state.board.through[cell]).iter() {
                    if state.needs(line).len() == 1 {
                        self.cells = self.cells | (state.board.lines[line].flanks & state.free);
                    }
                }
            }
            (Rule::Renju, OPPONENT, true) => self.pin(state, cell, Set::EMPTY),
            (Rule::Renju, PROVER, false) if state.x == PROVER => {
                let mut alone = State::empty(state.board, PROVER, PROVER);
                state.provers.iter().for_each(|stone| alone.place(PROVER, stone));
                match (alone.add_and_look(cell), { *state }.add_and_look(cell)) {
                    (Sight::Quiet, _) => {}
                    (_, Sight::Quiet) => self.kept = self.kept | support(state, cell),
                    _ => self.pin(state, cell, Set::EMPTY),
                }
            }
            _ => {}
        }
    }

    /// Allows no more stones than leave x, if it is the opponent, a move that is no foul.
    pub(crate) fn rely_on_a_move(&mut self, state: &State<C, L>) {
        if state.rule == Rule::Renju && state.x == OPPONENT {
            let far = state
                .stones(OPPONENT)
                .iter()
                .fold(state.free, |far, it| far - state.board.near[it]);
            match far.len().checked_sub(1) {
                Some(spare) => self.limit = self.limit.min(spare / CELLS_A_STONE_FORBIDS),
                None => *self = *Self::everywhere(),
            }
        }
    }

    /// Fixes what is seen of a stone of x on `cell`, and of each stone on which it depends whether a three is real.
    fn pin(&mut self, state: &State<C, L>, cell: usize, above: Set<C>) {
        let (support, mut next) = (support(state, cell), *state);
        (self.cells, self.kept) = (self.cells | (support & state.free), self.kept | support);
        for line in
            state.board.through[cell].iter().filter(|_| state.x == OPPONENT && !above.is_empty())
        {
            self.widen_to(line, 3 + (state.board.lines[line].cells & above).len());
        }
        let Sight::Candidates(candidates) = next.add_and_look(cell) else { return };
        if above.len() == MOST_STONES_ABOVE {
            return *self = *Self::everywhere();
        }
        candidates.iter().flatten().for_each(|it| self.pin(&next, it.cell, above | Set::of(cell)));
    }
}

/// Of each line that would lack at most two stones of x with one on `cell`, its stones of o, or else its cells and flanks.
fn support<const C: usize, const L: usize>(state: &State<C, L>, cell: usize) -> Set<C> {
    let (own, others) = (state.stones(state.x) | Set::of(cell), state.stones(1 - state.x));
    let lines = state.board.through[cell].iter().map(|line| &state.board.lines[line]);
    lines.filter(|line| (line.cells - own).len() <= 2).fold(Set::EMPTY, |all, line| {
        all | if line.cells.meets(others) { line.cells & others } else { line.cells | line.flanks }
    })
}
