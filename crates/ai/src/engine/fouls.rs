//! The squares that renju forbids. The patterns rule out nearly all, and the rules judge the rest.
//!
//! Nothing is remembered, because a stone can forbid or free a square that is on none of its lines.

use mnk_grid::Pos;
use mnk_rules::Player;

use super::board::{Board, DIRECTIONS};
use super::pattern::Pattern;
use super::square::{Square, SquareSet};

impl Board {
    /// Whether a stone of `side` on the empty `square` would be a foul.
    #[inline]
    pub(super) fn is_foul(&self, square: Square, side: Player) -> bool {
        self.may_be_foul(square, side) && self.is_judged_foul(square, side)
    }

    /// Whether the square's own lines allow a foul. A stone of the other side never makes this true.
    #[inline]
    pub(super) fn may_be_foul(&self, square: Square, side: Player) -> bool {
        self.has_fouls[side as usize] && {
            let patterns = self.patterns(square, side);
            let count = |least: Pattern| patterns.iter().filter(|&&it| it >= least).count();
            let (fours, k) = (count(Pattern::Four), self.rules().k());
            fours + count(Pattern::OpenFour) >= 2
                || count(Pattern::OpenThree) - fours >= 2
                || (0..DIRECTIONS).any(|direction| self.run(square, side, direction).0 > k)
        }
    }

    fn is_judged_foul(&self, square: Square, side: Player) -> bool {
        let rules = self.rules();
        let marks = |pos: Pos| {
            rules.size().contains(pos).then(|| self.owner(Square::new(pos.col, pos.row)))
        };
        rules.variant().foul(&marks, Pos::new(square.row(), square.column()), side).is_some()
    }

    /// Whether the side to move may play on `square`.
    pub(super) fn is_legal(&self, square: Square) -> bool {
        self.empty().contains(square) && !self.is_foul(square, self.side())
    }

    /// Those of the empty `squares` that the side to move may play.
    pub(super) fn without_fouls(&self, squares: &SquareSet) -> SquareSet {
        if !self.has_fouls[self.side() as usize] {
            return *squares;
        }
        squares.iter().filter(|&square| !self.is_foul(square, self.side())).collect()
    }

    /// Without one, the game is drawn.
    pub(super) fn has_legal_move(&self) -> bool {
        self.empty().iter().any(|square| !self.is_foul(square, self.side()))
    }
}
