//! The moves that renju forbids to x.

use crate::position::Rule;
use crate::set::Set;
use crate::state::State;

impl<const C: usize, const L: usize> State<'_, C, L> {
    /// Whether the side to move would lose by a foul on the free `cell`.
    pub(crate) fn is_foul(&self, cell: usize) -> bool {
        self.rule == Rule::Renju && self.turn == self.x && self.makes_five(cell).is_none()
    }

    /// Whether the game is drawn because the side to move has no move but fouls.
    pub(crate) fn is_stalemate(&self) -> bool {
        self.rule == Rule::Renju && self.free.iter().all(|cell| self.is_foul(cell))
    }

    /// Whether a stone of x on `cell` completes a line. `None` is a foul.
    fn makes_five(&self, cell: usize) -> Option<bool> {
        let (mut next, through, k) = (*self, self.board.through[cell], self.board.game.k);
        next.place(self.x, cell);
        let open = next.lines[self.x] & through;
        if next.has_complete(open) {
            return Some(true);
        }
        let stones = |line: usize| self.board.lines[line].cells & next.stones(self.x);
        let has_overline = through.iter().any(|line| stones(line).len() == k);
        let lacking = |count| open.iter().filter(move |&line| next.needs(line).len() == count);
        let has_two_fours = k >= 3 && are_several(lacking(1).map(stones));
        // Two neighbouring lines with the same stones become a straight four on the cell that both need.
        let extension = |line: usize| {
            let has_twin = open.contains(line + 1) && stones(line + 1) == stones(line);
            has_twin.then(|| (next.needs(line) & next.needs(line + 1)).iter().next())?
        };
        let threes = || lacking(2).filter_map(|line| Some((line, extension(line)?)));
        let real_threes = threes().filter(|&(_, cell)| next.makes_five(cell) == Some(false));
        let is_foul = has_overline
            || has_two_fours
            || k >= 4
                && are_several(threes().map(|(line, _)| stones(line)))
                && are_several(real_threes.map(|(line, _)| stones(line)));
        (!is_foul).then_some(false)
    }
}

fn are_several<const C: usize>(mut sets: impl Iterator<Item = Set<C>>) -> bool {
    sets.next().is_some_and(|first| sets.any(|other| other != first))
}
