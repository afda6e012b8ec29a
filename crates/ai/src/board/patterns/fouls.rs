//! The squares that renju forbids. The patterns rule out nearly all, and the rules judge the rest.
//!
//! Nothing is remembered, because a stone can forbid or free a square that is on none of its lines.

use std::sync::atomic::Ordering::Relaxed;

use mnk_grid::Pos;
use mnk_rules::Player;
use mnk_rules::variant::FOUL_TRIES;

use super::pattern::Pattern;
use super::square::{STRIDE, Square, SquareSet};
use super::{Board, DIRECTIONS, locate, square_at};
use crate::support::{Budget, Ones, Result};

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
            let k = self.rules().k();
            may_be_double(self.patterns(square, side))
                || (0..DIRECTIONS).any(|direction| self.run(square, side, direction).0 > k)
        }
    }

    /// Whether the legal move on `square` might be a foul, were the other side's stones taken off the board.
    pub(crate) fn may_be_foul_unopposed(&mut self, square: Square) -> bool {
        let side = self.side();
        self.has_fouls[side as usize]
            && may_be_double(std::array::from_fn(|direction| {
                let (line, offset) = locate(square, direction);
                let stones = self.lines[direction][line].stones.without(!side);
                Pattern::of(self.cache.get(stones).cells[offset], side)
            }))
    }

    /// Whether the side to move would make no five on `square`, and two threes, which may be false.
    pub(crate) fn may_make_two_threes(&self, square: Square) -> bool {
        let patterns = self.patterns(square, self.side());
        let is_three = |it: &&Pattern| matches!(it, Pattern::OpenThree | Pattern::WideThree);
        !patterns.contains(&Pattern::Five) && patterns.iter().filter(is_three).count() >= 2
    }

    /// The squares that decide which fours and threes the side to move would make on `square`.
    pub(crate) fn support(&self, square: Square) -> SquareSet {
        let along = |direction| {
            let (line, offset) = locate(square, direction);
            let cells =
                self.lines[direction][line].stones.support(self.side(), offset, self.rules().k());
            Ones(cells).map(move |offset| square_at(direction, line, offset))
        };
        (0..DIRECTIONS).flat_map(along).collect()
    }

    /// The squares near the stone on `square` where the side to move would make an open four along one of its lines.
    pub(crate) fn open_fours_at(&self, square: Square) -> SquareSet {
        let along = |direction: usize| {
            let ((index, offset), side) = (locate(square, direction), self.side());
            let line = &self.lines[direction][index];
            let is_open = move |&at: &usize| {
                at.abs_diff(offset) + 2 <= self.rules().k()
                    && Pattern::of(line.cells[at], side) == Pattern::OpenFour
            };
            Ones(line.fours[side as usize].into())
                .filter(is_open)
                .map(move |at| square_at(direction, index, at))
        };
        (0..DIRECTIONS).flat_map(along).collect()
    }

    /// The empty squares that have no stone of `side` within two steps along a line.
    pub(crate) fn far_from(&self, side: Player) -> SquareSet {
        let stones: SquareSet = self.stones(side).collect();
        // The rows are longer than those of any board by more than two squares, so nothing wraps around.
        let steps = [1, STRIDE - 1, STRIDE, STRIDE + 1];
        steps.into_iter().fold(*self.empty(), |far, step| {
            let [up, down] = [stones << step, stones >> step];
            far - (up | down | up << step | down >> step)
        })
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

/// Whether a stone with these patterns may make two fours or two threes.
#[inline]
fn may_be_double(patterns: [Pattern; DIRECTIONS]) -> bool {
    let count = |least: Pattern| patterns.iter().filter(|&&it| it >= least).count();
    let fours = count(Pattern::Four);
    fours + count(Pattern::OpenFour) >= 2 || count(Pattern::OpenThree) - fours >= 2
}
