//! Peeling under gravity, in which the prover sets columns aside by following up in them.

use crate::error::{Result, require};
use crate::position::Rule;
use crate::set::Set;
use crate::state::{OPPONENT, PROVER, State};

/// The state that is left without the free cells of `columns`. If the prover gets its way there, it does in `state`.
pub(crate) fn rest<'a, const C: usize, const L: usize>(
    state: &State<'a, C, L>,
    columns: Set<C>,
) -> Result<State<'a, C, L>> {
    let (board, cells) = (state.board, columns & state.free);
    let applies = board.game.has_gravity && state.rule == Rule::Freestyle && state.turn == OPPONENT;
    require(applies, "no column can be peeled off here")?;
    require(cells.len().is_multiple_of(2), "the cells that are peeled off do not pair up")?;
    let answers = (cells & board.upper_cells) - state.moves();
    // A prover that is left with no other move has to go first in the columns, and then gets the other cell of a pair.
    let may_go_first = !state.must_win && !state.free.len().is_multiple_of(2);
    let blocked = |answer: usize| match may_go_first {
        true => board.through[answer] & board.through[answer - 1],
        false => board.through[answer],
    };
    let mut rest = State { free: state.free - cells, ..*state };
    rest.lines[PROVER] = rest.lines[PROVER] - board.through_any(cells);
    rest.lines[OPPONENT] = answers.iter().fold(rest.lines[OPPONENT], |open, it| open - blocked(it));
    require(!rest.has_complete(rest.lines[OPPONENT]), "peeling gives the opponent a line")?;
    Ok(rest)
}
