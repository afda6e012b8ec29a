//! The swap2 opening, which the game and the protocol share.
//!
//! The opener places x, o and x. The responder then chooses a side, or places o and x and leaves the choice to the
//! opener. o moves next. So the opener gains nothing from an opening that is not level.

use mnk_ai::{Score, Value, Verdict};
use mnk_rules::variant::Properties;
use mnk_rules::{Player, Rules};

/// The stones on the board when the responder chooses.
pub const FIRST_CHOICE: usize = 3;
/// The same when the opener does.
pub const SECOND_CHOICE: usize = 5;

/// Why a game that it does not [suit](suits) cannot have it.
pub const UNSUITED: &str =
    "swap2 needs a game without gravity, on more than five cells, that a line of four or more wins";

/// Why a game of these `rules` has not been given this opening.
pub fn objection(rules: Rules) -> &'static str {
    match suits(rules) {
        true => "swap2 starts from the empty board, or from at most three moves",
        false => UNSUITED,
    }
}

/// Whether the game goes on after any five stones, and whoever has the move may use it anywhere to attack.
pub fn suits(rules: Rules) -> bool {
    let is_race = !rules.has_gravity() && rules.variant().has(Properties::LINE_WINS);
    is_race && rules.k() > SECOND_CHOICE.div_ceil(2) && rules.size().area() > SECOND_CHOICE
}

/// The side to take, given the AI's verdict for o. One of the two is no worse than level, which is all that two more
/// stones could give, so the AI never adds them.
pub fn better_side(verdict: &Verdict) -> Player {
    let is_behind = verdict
        .value()
        .map_or(verdict.score() < Some(Score::default()), |value| value == Value::Loss);
    if is_behind { Player::X } else { Player::O }
}
