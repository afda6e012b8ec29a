//! The follow-up strategy under gravity, in which the prover answers each move on top of it.

use crate::error::{Result, require};
use crate::position::Rule;
use crate::set::Set;
use crate::state::{OPPONENT, PROVER, State};

/// The prover aims at the top row and every second one below it, and at the other rows in the `changed` columns. A
/// playable cell in those rows is a *base* cell: a move there is answered on another, its partner if `pairs` names one.
pub(crate) fn check<const C: usize, const L: usize>(
    state: &State<C, L>,
    changed: Set<C>,
    pairs: &[Set<C>],
) -> Result<()> {
    let board = state.board;
    let applies = board.game.has_gravity && state.rule != Rule::Misere && state.turn == OPPONENT;
    require(applies, "there is no move to follow up here")?;
    let rows = (board.upper_cells - changed) | (changed - board.upper_cells);
    let base = state.moves() & rows;
    let are_paired = base.len().is_multiple_of(2) && pairs.iter().all(|pair| pair.is_subset(base));
    require(are_paired, "the base cells do not pair off")?;

    // The prover cannot choose its cells, so it counts on its own lines only if no overline spoils them.
    let lines = if state.rule == Rule::Freestyle { state.lines[PROVER] } else { Set::EMPTY };
    let mut answers = (state.free & rows) - base;
    let own_lines = lines.iter().map(|line| state.needs(line));
    let own_lines: Vec<_> = own_lines.filter(|needs| needs.is_subset(answers)).collect();
    let threats = own_lines.iter().filter(|it| it.len() == 1).fold(Set::EMPTY, |all, &it| all | it);

    // Play in a column ends at the prover's lowest threat. Without one, the top cell must be the prover's.
    let mut reach = state.free;
    for &column in &board.columns {
        match (column & threats).iter().next() {
            Some(lowest) => reach = reach - column.iter().filter(|&it| it > lowest).collect(),
            None => {
                require(!column.meets(changed & reach), "a column ends on the opponent's cell")?
            }
        }
    }
    answers = answers & reach;

    for line in state.lines[OPPONENT].iter() {
        let (needs, earlier) = (state.needs(line), answers & board.lines[line].beneath);
        let is_stopped = !needs.is_subset(reach - answers)
            || pairs.iter().any(|pair| pair.is_subset(needs))
            || own_lines.iter().any(|own| own.is_subset(earlier));
        require(is_stopped, "following up leaves the opponent a line")?;
    }
    let wins = own_lines.iter().any(|own| own.is_subset(answers));
    require(wins || !state.must_win, "following up does not win")
}
