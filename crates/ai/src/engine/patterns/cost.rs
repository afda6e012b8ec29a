//! Scores that estimate what a proof by threats would cost.
//!
//! A network that has learnt the results of games rates nearly every position of a proof as won, and has little to say
//! about which win is the simplest. The *proof network* has learnt the logarithm of the proof's nodes instead. A search
//! with it adds to that estimate what the moves on the way cost, so a score stays about the same as the search deepens.

use mnk_rules::Player;

use crate::board::patterns::{Board, Pattern, Square};
use crate::engine::Score;

/// A proof is expected to take twice the nodes for each step that the attacker's score falls short of this.
pub(crate) const SCORE_OF_NO_COST: Score = 3_400;
pub(crate) const SCORE_PER_DOUBLING: Score = 110;

/// What the attacker's score falls by for a four of either side, for a reply to a threat, and for a free reply.
const FOUR: Score = 20;
const FORCED_REPLY: Score = 130;
const FREE_REPLY: Score = 280;

/// About how many nodes a proof takes, for the attacker's score.
pub(crate) fn expected_nodes(score: Score) -> u64 {
    // Powers of two are the same on every platform.
    let doublings = (SCORE_OF_NO_COST - score).div_euclid(SCORE_PER_DOUBLING);
    u32::try_from(doublings).map_or(0, |doublings| 2_u64.saturating_pow(doublings))
}

/// What the mover's score gains, beyond that of the next position, by a move that is not the block of a five.
pub(crate) fn gain(board: &Board, attacker: Player, square: Square, is_threatened: bool) -> Score {
    let is_four = board.strongest_pattern(square, board.side()) >= Pattern::Four;
    match (board.side() == attacker, is_four) {
        (true, true) => -FOUR,
        (true, false) => 0,
        (false, true) => FOUR,
        (false, false) if is_threatened => FORCED_REPLY,
        (false, false) => FREE_REPLY,
    }
}
