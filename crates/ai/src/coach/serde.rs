//! Refuses to read a hint, a puzzle or a review that could not have been made.

use mnk_rules::{Cell, Outcome, Position};

use super::hint::Hint;
use super::puzzle::Puzzle;
use super::review::Review;
use crate::answer::serde::{Check, deserialize_checked, require};

deserialize_checked!(Hint { cell, reasons, source }, check_hint);
deserialize_checked!(Puzzle { position, moves, lines }, check_puzzle);
deserialize_checked!(Review { game, positions_left, moves, source }, check_review);

fn check_hint(hint: &Hint) -> Check {
    require(!hint.reasons.is_empty(), "a hint has at least one reason")
}

fn check_puzzle(Puzzle { position, moves, lines }: &Puzzle) -> Check {
    let wins_in_time = |line: &Vec<Cell>| {
        let outcome = end_of(position, line).and_then(|end| end.outcome());
        outcome == Some(Outcome::Win(position.side())) && line.len().div_ceil(2) == *moves as usize
    };
    require((1..=Puzzle::MAX_MOVES).contains(moves), "no puzzle has this many `moves`")?;
    require(!lines.is_empty() && lines.iter().all(wins_in_time), "`lines` do not win in `moves`")
}

fn check_review(Review { game, positions_left, moves, .. }: &Review) -> Check {
    require(*positions_left <= moves.len() + 1, "more positions are left than the game has")?;
    require(moves.iter().map(|it| &it.cell).eq(game.moves()), "`moves` are not the game's")?;
    let mut position = game.start().clone();
    moves.iter().try_for_each(|it| {
        let [reply, replies] =
            [it.reply.as_slice(), &it.replies].map(|rest| [&[it.cell], rest].concat());
        let is_legal = |line| end_of(&position, line).is_some();
        let fits = [it.choice.as_slice(), it.overlooked.as_slice(), &it.pv, &reply, &replies]
            .into_iter()
            .all(is_legal);
        let fits = fits && it.player == position.side() && position.play(it.cell).is_ok();
        require(fits, "a reviewed move does not fit its position")
    })
}

fn end_of(position: &Position, line: &[Cell]) -> Option<Position> {
    line.iter().try_fold(position.clone(), |end, &cell| end.after(cell)).ok()
}
