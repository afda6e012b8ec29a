//! What a puzzle is about, which its solution shows.

use mnk_rules::variant::Properties;
use mnk_rules::{Cell, Player, Position, Rules};

use super::tactics::{beneath, threats};
use crate::support::after;

/// A kind of [`Puzzle`](crate::Puzzle).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Theme {
    /// Any forced win.
    #[default]
    Mixed,
    /// It ends in two threats at once.
    Fork,
    /// Every move threatens to win at once. In five in a row that is a win by fours.
    Forcing,
    /// The first move does not threaten to win at once.
    Quiet,
    /// Under gravity, the last block lets the winner in above it.
    Stack,
    /// Under renju, the last block would be a foul.
    Foul,
}

impl Theme {
    /// Every theme.
    pub const ALL: &[Self] =
        &[Self::Mixed, Self::Fork, Self::Forcing, Self::Quiet, Self::Stack, Self::Foul];

    /// `mixed`, `fork`, `forcing`, `quiet`, `stack` or `foul`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Mixed => "mixed",
            Self::Fork => "fork",
            Self::Forcing => "forcing",
            Self::Quiet => "quiet",
            Self::Stack => "stack",
            Self::Foul => "foul",
        }
    }

    /// Whether it has a meaning in a game. A small board may still have no such puzzle.
    pub fn suits(self, rules: Rules) -> bool {
        match self {
            Self::Mixed => true,
            _ if !rules.variant().has(Properties::LINE_WINS) => false,
            Self::Stack => rules.has_gravity(),
            Self::Foul => rules.variant().has_fouls(Player::X),
            Self::Fork | Self::Forcing | Self::Quiet => true,
        }
    }

    /// The moves of its shortest puzzles.
    pub const fn least_moves(self) -> u32 {
        match self {
            Self::Mixed => 1,
            Self::Fork | Self::Stack | Self::Foul => 2,
            Self::Forcing | Self::Quiet => 3,
        }
    }

    /// Whether the `solution` of `start` is of this kind.
    pub(super) fn fits(self, start: &Position, solution: &[Cell]) -> bool {
        // The position after each of the winner's moves but the last, and the threats in it.
        let (mut position, mut attacks) = (start.clone(), Vec::new());
        for pair in solution.chunks_exact(2) {
            let next = after(&position, pair[0]);
            position = after(&next, pair[1]);
            attacks.push((threats(start.side(), &next), next));
        }
        let (Some((first, _)), Some((last, before_the_end))) = (attacks.first(), attacks.last())
        else {
            return self == Self::Mixed;
        };
        match self {
            Self::Mixed => true,
            Self::Fork => last.len() > 1,
            Self::Forcing => attacks.iter().all(|(threats, _)| !threats.is_empty()),
            Self::Quiet => first.is_empty(),
            Self::Stack => {
                last.len() == 1 && beneath(solution[solution.len() - 1]) == Some(last[0])
            }
            Self::Foul => last.len() == 1 && before_the_end.foul_at(last[0]).is_some(),
        }
    }
}
