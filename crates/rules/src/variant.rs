//! What each rule means: which moves are legal, what ends the game, and what a search may assume.
//!
//! The enums here are exhaustive on purpose: a new rule stops a search that matches on them from
//! compiling, where a wildcard would let it give wrong answers. So a new rule is a breaking release.
//!
//! ```
//! use mnk_rules::{Rules, variant::Properties};
//!
//! // Strategy stealing needs this, and gravity takes it away.
//! assert!(Rules::GOMOKU.variant().has(Properties::EXTRA_STONE_NEVER_HURTS));
//! assert!(!Rules::CONNECT_FOUR.variant().has(Properties::EXTRA_STONE_NEVER_HURTS));
//! ```

use mnk_grid::{Grid, Pos, Symmetry};

use crate::foul::{self, Foul};
pub use crate::foul::{FOUL_TRIES, Marks, OutOfTries};
use crate::{Player, Rule, Rules};

bitflags::bitflags! {
    /// Facts about a game that a search may rely on. Each is false until a variant claims it.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Properties: u8 {
        /// Either side may play on any empty cell.
        const EVERY_EMPTY_CELL_IS_LEGAL = 1 << 0;
        /// Legal moves win a game by making a line, and in no other way.
        const LINE_WINS = 1 << 1;
        /// A game is lost by making a line, and in no other way.
        const LINE_LOSES = 1 << 2;
        /// A run of more than k counts as a line, for both sides.
        const OVERLINE_COUNTS = 1 << 3;
        /// An opposing stone matters to a line only if it stands on one of the line's k cells.
        const BLOCKS_ARE_DIRECT = 1 << 4;
        /// Both sides play by the same rule.
        const SAME_FOR_BOTH_SIDES = 1 << 5;
        /// A side that is given one more stone is never worse off.
        const EXTRA_STONE_NEVER_HURTS = 1 << 6;
    }
}

/// Where a stone may go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    /// On any empty cell.
    Anywhere,
    /// On the lowest empty cell of a column.
    Gravity,
}

/// What the players aim for: the exhaustive twin of [`Rule`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// To make k or more in a row.
    MakeLine,
    /// To make exactly k in a row.
    MakeExactLine,
    /// To have the other side make k or more in a row.
    AvoidLine,
    /// For x, to make exactly k in a row without a foul, and for o, k or more.
    MakeLineWithoutFoul,
    /// To make exactly k in a row that is not enclosed by the other side's stones.
    MakeUnenclosedLine,
    /// The same, or more than k in a row.
    MakeUnenclosedOrLongLine,
}

/// What a game's [`Rules`] mean.
#[derive(Clone, Copy, Debug)]
pub struct Variant {
    /// Where a stone may go.
    pub placement: Placement,
    /// What the players aim for.
    pub goal: Goal,
    rules: Rules,
}

impl Rules {
    /// What these rules mean.
    #[inline]
    pub const fn variant(self) -> Variant {
        let goal = match self.rule() {
            Rule::Freestyle => Goal::MakeLine,
            Rule::Exact => Goal::MakeExactLine,
            Rule::Misere => Goal::AvoidLine,
            Rule::Renju => Goal::MakeLineWithoutFoul,
            Rule::Caro => Goal::MakeUnenclosedLine,
            Rule::FreeCaro => Goal::MakeUnenclosedOrLongLine,
        };
        let placement = if self.has_gravity() { Placement::Gravity } else { Placement::Anywhere };
        Variant { placement, goal, rules: self }
    }
}

impl Variant {
    /// The properties that the goal claims and the placement preserves.
    #[inline]
    pub fn properties(self) -> Properties {
        use Properties as P;
        let plain = P::EVERY_EMPTY_CELL_IS_LEGAL | P::BLOCKS_ARE_DIRECT | P::SAME_FOR_BOTH_SIDES;
        let caro = P::EVERY_EMPTY_CELL_IS_LEGAL | P::SAME_FOR_BOTH_SIDES | P::LINE_WINS;
        let claimed = match self.goal {
            Goal::MakeLine => {
                plain | P::LINE_WINS | P::OVERLINE_COUNTS | P::EXTRA_STONE_NEVER_HURTS
            }
            Goal::MakeExactLine => plain | P::LINE_WINS,
            Goal::AvoidLine => plain | P::LINE_LOSES | P::OVERLINE_COUNTS,
            // x is never forced to foul, since the game is drawn first.
            Goal::MakeLineWithoutFoul => P::LINE_WINS | P::BLOCKS_ARE_DIRECT,
            Goal::MakeUnenclosedLine => caro,
            Goal::MakeUnenclosedOrLongLine => caro | P::OVERLINE_COUNTS,
        };
        let preserved = match self.placement {
            Placement::Anywhere => P::all(),
            // A stone opens the cell above it to the other side, so one more can hurt.
            Placement::Gravity => {
                P::LINE_WINS
                    | P::LINE_LOSES
                    | P::OVERLINE_COUNTS
                    | P::BLOCKS_ARE_DIRECT
                    | P::SAME_FOR_BOTH_SIDES
            }
        };
        claimed & preserved
    }

    /// Whether the game has all of `properties`.
    #[inline]
    pub fn has(self, properties: Properties) -> bool {
        self.properties().contains(properties)
    }

    /// The symmetries that turn every position into an equivalent one, the identity first.
    pub fn symmetries(self) -> impl Iterator<Item = Symmetry> + Clone {
        self.rules.size().symmetries().filter(move |symmetry| match self.placement {
            Placement::Anywhere => true,
            Placement::Gravity => matches!(symmetry, Symmetry::Identity | Symmetry::FlipLeftRight),
        })
    }

    /// Whether a whole run of `len` stones of `owner` ends the game. It is enclosed if the other side's stones touch
    /// both its ends.
    #[inline]
    pub fn is_line(self, owner: Player, len: usize, is_enclosed: bool) -> bool {
        self.rules.rule().ends_game(owner, len, self.rules.k(), is_enclosed)
    }

    /// Whether some moves of `player` are fouls.
    #[inline]
    pub fn has_fouls(self, player: Player) -> bool {
        self.goal == Goal::MakeLineWithoutFoul && player == Player::X
    }

    /// The foul that a stone of `player` on the empty `pos` would be. Each further stone that it takes to
    /// tell uses up one of `tries`, and how many that is depends on which way up the board is given.
    #[inline]
    pub fn foul(
        self,
        marks: &impl Marks,
        pos: Pos,
        player: Player,
        tries: &mut u32,
    ) -> Result<Option<Foul>, OutOfTries> {
        if self.has_fouls(player) {
            foul::foul(marks, pos, self.rules.k(), tries)
        } else {
            Ok(None)
        }
    }

    /// Whether a stone can go on `pos`, in a game that is not over. A foul can.
    #[inline]
    pub(crate) fn is_open(self, marks: &Grid<Option<Player>>, pos: Pos) -> bool {
        marks[pos].is_none() && !self.leaves_floating(marks, pos)
    }

    /// Whether a stone on `pos` would lack the support that it needs.
    #[inline]
    pub(crate) fn leaves_floating(self, marks: &Grid<Option<Player>>, pos: Pos) -> bool {
        match self.placement {
            Placement::Anywhere => false,
            Placement::Gravity => marks.get(Pos::new(pos.row + 1, pos.col)) == Some(&None),
        }
    }
}

impl Rule {
    /// Whether a whole run of `len` equal marks ends the game.
    #[inline]
    pub(crate) fn ends_game(self, owner: Player, len: usize, k: usize, is_enclosed: bool) -> bool {
        match self {
            Self::Freestyle | Self::Misere => len >= k,
            Self::Exact => len == k,
            Self::Renju => len == k || (len > k && owner == Player::O),
            Self::Caro => len == k && !is_enclosed,
            Self::FreeCaro => len > k || (len == k && !is_enclosed),
        }
    }

    /// Whether the rule can be played with gravity. Renju and the caros cannot.
    pub const fn allows_gravity(self) -> bool {
        match self {
            Self::Freestyle | Self::Exact | Self::Misere => true,
            Self::Renju | Self::Caro | Self::FreeCaro => false,
        }
    }

    /// Who wins when a run of `owner` ends the game.
    pub(crate) const fn winner(self, owner: Player) -> Player {
        match self {
            Self::Freestyle | Self::Exact | Self::Renju | Self::Caro | Self::FreeCaro => owner,
            Self::Misere => owner.opponent(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The searches work out from this who makes the last move of a decided game.
    #[test]
    fn each_rule_claims_what_its_lines_do() {
        for &rule in Rule::ALL {
            let variant = Rules::GOMOKU.with_rule(rule).unwrap().variant();
            assert_eq!(variant.has(Properties::LINE_WINS), rule.winner(Player::X) == Player::X);
            assert_eq!(variant.has(Properties::LINE_LOSES), rule.winner(Player::X) == Player::O);
            let overline_counts = Player::ALL.iter().all(|&owner| variant.is_line(owner, 6, true));
            assert_eq!(variant.has(Properties::OVERLINE_COUNTS), overline_counts);
            let blocks_are_direct = variant.is_line(Player::X, 5, true);
            assert_eq!(variant.has(Properties::BLOCKS_ARE_DIRECT), blocks_are_direct);
        }
    }
}
