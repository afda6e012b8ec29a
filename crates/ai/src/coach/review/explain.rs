//! Why a move was poor: what it allowed, and what a better one does.

use mnk_rules::{Cell, Outcome, Position};

use super::{Review, ReviewedMove};
use crate::coach::reason::{Reason, on_the_board, punishment};
use crate::coach::tactics::{loses_at_once, threats};
use crate::coach::threat::Threat;
use crate::support::{after, are_in_line};

impl Review {
    pub(super) fn explain(&mut self) {
        let mut position = self.game.start().clone();
        for reviewed in &mut self.moves {
            let next = after(&position, reviewed.cell);
            reviewed.explain(&position, &next);
            position = next;
        }
    }
}

impl ReviewedMove {
    fn explain(&mut self, position: &Position, next: &Position) {
        self.overlooked = overlooked(position, self.cell, next, self.choice);
        let Some(instead) = self.instead() else { return };
        self.merits = on_the_board(position, instead).unwrap_or_default();
        // What the search expected may put off a win that is there at once.
        if let Some(&win) = threats(next.side(), next).first().filter(|_| next.outcome().is_none())
        {
            self.expect(&[win]);
        }
        // A move that only passes a win by allows nothing.
        if self.merits != [Reason::WinsNow] || self.after() != self.before() {
            self.allows = punishment(next, &self.replies);
        }
    }
}

/// The move that anyone could have seen in place of `played`: a win at once, or else an answer to a threat to win at once
/// or to an open three. The AI's `choice` comes first.
fn overlooked(
    position: &Position,
    played: Cell,
    next: &Position,
    choice: Option<Cell>,
) -> Option<Cell> {
    let (mover, opponent) = (position.side(), next.side());
    let (wins, loses) = (threats(mover, position), loses_at_once(position));
    let mut moves = choice.into_iter().chain(position.legal_moves());
    if next.outcome() == Some(Outcome::Win(mover)) {
        return None;
    } else if !wins.is_empty() {
        return moves.find(|cell| wins.contains(cell));
    } else if loses(played) {
        return moves.find(|&cell| !loses(cell));
    }
    let open_four = |position: &Position| {
        Threat::all(opponent, position)
            .into_iter()
            .find(|it| it.0 == Threat::OpenFour)
            .map(|it| it.1)
    };
    let is_forced = !threats(opponent, position).is_empty() || !threats(mover, next).is_empty();
    let end = (!is_forced).then(|| open_four(position).and(open_four(next)))??;
    moves.find(|&cell| are_in_line(cell, end, 5) && open_four(&after(position, cell)).is_none())
}
