//! Relevance zones: where further defending stones could spoil a proved win.
//!
//! A zone has a set of squares for each *level* from 1 up, and every square lies in the levels past those stored.
//! Extra stones are *harmless* if, at each level r, fewer than r of them lie in its set. The promise that goes with a
//! zone is that the win stands after any harmless stones are added for the defender. It holds where the game has
//! [`NEEDS`], so that a defending stone can do just two things to the attacker: take a square, or help to finish a line.

use std::ops::BitOrAssign;

use mnk_rules::variant::Properties;

use super::board::Board;
use super::pattern::Pattern;
use super::square::{Square, SquareSet};

/// What zones, and so threat proofs, assume of a game.
pub(super) const NEEDS: Properties = Properties::LINE_WINS
    .union(Properties::EVERY_EMPTY_CELL_IS_LEGAL)
    .union(Properties::BLOCKS_ARE_DIRECT);

/// For each level r, the least pattern of a square in a window that lacks r stones.
const LEVELS: [Pattern; 4] = [Pattern::Five, Pattern::Four, Pattern::Three, Pattern::Two];

#[derive(Clone)]
pub(super) struct Zone([SquareSet; LEVELS.len()]);

impl Zone {
    pub(super) const EVERYWHERE: Self = Self([SquareSet::ALL; LEVELS.len()]);

    /// The zone of a win by finishing a line at `five`. Harmless stones leave that square alone, and have not finished
    /// a line already: that would take r stones in a window that lacks r.
    pub(super) fn of_finish(board: &Board, five: Square) -> Self {
        let mut zone = Self([SquareSet::EMPTY; LEVELS.len()]);
        for square in board.empty().iter() {
            let strongest = board.strongest_pattern(square, !board.side());
            for (level, least) in zone.0.iter_mut().zip(LEVELS) {
                level.set(square, strongest >= least);
            }
        }
        if board.rules().k() <= LEVELS.len() {
            // An empty window lacks no more than this, and its pattern does not show it.
            zone.0[LEVELS.len() - 1] = SquareSet::ALL;
        }
        zone.with(five)
    }

    /// The zone before the attacker played on `square`, which must stay empty for it.
    pub(super) fn with(mut self, square: Square) -> Self {
        self.0.iter_mut().for_each(|level| level.set(square, true));
        self
    }

    /// The squares where one stone might spoil the win.
    pub(super) fn critical(&self) -> &SquareSet {
        &self.0[0]
    }

    /// The zone before the defender passed. It may instead play any square that is not critical, which is one more
    /// extra stone, so each level must cover the next.
    pub(super) fn before_pass(mut self) -> Self {
        self.0.rotate_left(1);
        self.0[LEVELS.len() - 1] = SquareSet::ALL;
        self
    }
}

impl BitOrAssign<&Zone> for Zone {
    fn bitor_assign(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(level, other)| *level |= *other);
    }
}
