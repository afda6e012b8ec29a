//! The squares that renju forbids. The patterns rule out nearly all, and the rules judge the rest.
//!
//! Nothing is remembered, because a stone can forbid or free a square that is on none of its lines.

use std::sync::atomic::Ordering::Relaxed;

use mnk_grid::Pos;
use mnk_rules::Player;
use mnk_rules::variant::FOUL_TRIES;

use super::pattern::Pattern;
use super::square::{Square, SquareSet};
use super::{Board, DIRECTIONS};
use crate::support::{Budget, Result};

/// The tests have fewer, so that a lattice uses them up.
const TRIES: u32 = if cfg!(test) { 40 } else { FOUL_TRIES };

/// About a millisecond's worth. On a lattice of threes one node can take more, and in a game hundreds take less.
const TRIES_BETWEEN_POLLS: u32 = 4096;

/// What the count of tries stays at once a square could not be judged.
const UNDECIDED: u32 = u32::MAX;

impl Board {
    /// Fails if judging fouls has used up the time. If one could not be judged, it ends the whole search.
    ///
    /// A proof has to call this between leaving out the fouls and drawing a conclusion from the other moves.
    #[inline]
    pub(crate) fn poll_fouls(&self, budget: &Budget) -> Result<()> {
        match self.foul_tries.load(Relaxed) {
            ..TRIES_BETWEEN_POLLS => return Ok(()),
            UNDECIDED => budget.give_up(),
            _ => self.foul_tries.store(0, Relaxed),
        }
        budget.check()
    }

    /// Whether a stone of `side` on the empty `square` would be a foul, or [cannot be judged](Self::poll_fouls).
    #[inline]
    pub(crate) fn is_foul(&self, square: Square, side: Player) -> bool {
        self.may_be_foul(square, side) && self.is_judged_foul(square, side)
    }

    /// Whether the square's own lines allow a foul. A stone of the other side never makes this true.
    #[inline]
    pub(crate) fn may_be_foul(&self, square: Square, side: Player) -> bool {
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
        // With the top row first, as in a position, the rules judge the very same squares here as there.
        let (rules, mut left) = (self.rules(), TRIES);
        let flipped = |row: usize| rules.height() - 1 - row;
        let marks = |pos: Pos| {
            rules.size().contains(pos).then(|| self.owner(Square::new(pos.col, flipped(pos.row))))
        };
        let pos = Pos::new(flipped(square.row()), square.column());
        let foul = rules.variant().foul(&marks, pos, side, &mut left);
        let tries = foul.map_or(UNDECIDED, |_| TRIES - left);
        self.foul_tries.store(self.foul_tries.load(Relaxed).saturating_add(tries), Relaxed);
        foul != Ok(None)
    }

    /// Whether the side to move may play on `square`.
    pub(crate) fn is_legal(&self, square: Square) -> bool {
        self.empty().contains(square) && !self.is_foul(square, self.side())
    }

    /// Those of the empty `squares` that the side to move may play.
    pub(crate) fn without_fouls(&self, squares: &SquareSet) -> SquareSet {
        if !self.has_fouls[self.side() as usize] {
            return *squares;
        }
        squares.iter().filter(|&square| !self.is_foul(square, self.side())).collect()
    }

    /// Without one, the game is drawn.
    pub(crate) fn has_legal_move(&self) -> bool {
        self.empty().iter().any(|square| !self.is_foul(square, self.side()))
    }
}
