//! How rules, results and verdicts are put into words, the same on every screen and in plain text.

use std::time::Duration;

use mnk_ai::{Judgement, Puzzle, Review, ReviewedMove, Source, Value};
use mnk_rules::variant::{Goal, Placement};
use mnk_rules::{Player, Rules};

/// The object of the game, and a sentence that tells its rule from the others.
pub(crate) fn rule(rules: Rules) -> (String, &'static str) {
    let k = rules.k();
    match rules.variant().goal {
        Goal::MakeLine => (format!("{k} in a row wins"), "A longer line wins too."),
        Goal::MakeExactLine => {
            (format!("exactly {k} in a row wins"), "A longer line does not count.")
        }
        Goal::AvoidLine => (format!("{k} in a row loses"), "Whoever makes a line loses."),
    }
}

/// Where a stone may go: what follows the board's size, and a sentence that explains it.
pub(crate) fn placement(rules: Rules) -> (&'static str, &'static str) {
    match rules.variant().placement {
        Placement::Anywhere => ("", "A mark may go on any empty cell."),
        Placement::Gravity => {
            (" with gravity", "A disc falls to the lowest empty cell of its column.")
        }
    }
}

/// "15x15, exactly 5 in a row wins".
pub(crate) fn rules(rules: Rules) -> String {
    match rules {
        Rules::CONNECT_FOUR => format!("Connect Four, {}", rule(rules).0),
        _ => format!("{}{}, {}", rules.size(), placement(rules).0, rule(rules).0),
    }
}

/// People count a distance in one side's moves, as in "mate in 3".
pub(crate) fn moves_in(plies: u32) -> u32 {
    plies.div_ceil(2)
}

/// An expected result in hundredths of a win, but never 0 or 100, which would claim a proof.
pub(crate) fn percent(result: f64) -> u32 {
    ((100.0 * result).round() as u32).clamp(1, 99)
}

/// A value as output names it.
pub(crate) fn value_name(value: Option<Value>) -> String {
    value.map_or_else(|| "unknown".into(), |value| value.to_string())
}

/// A value in words: `win in 5 plies`, `draw`, `unknown`.
pub(crate) fn describe(value: Option<Value>, plies: Option<u32>) -> String {
    match plies {
        Some(1) => format!("{} in 1 ply", value_name(value)),
        Some(plies) => format!("{} in {plies} plies", value_name(value)),
        None => value_name(value),
    }
}

/// A line to add to an answer that rests on more than its own search, and otherwise nothing.
pub(crate) fn source_line(source: Option<Source>) -> String {
    source.map_or_else(String::new, |source| format!("\nthis answer rests on the {source}"))
}

/// A proved `value` for `mover`: "x wins in 3", "o wins" or "a draw".
pub(crate) fn proved(mover: Player, value: Value, plies: Option<u32>) -> String {
    match (winner(mover, value), plies) {
        (None, _) => "a draw".to_owned(),
        (Some(winner), Some(plies)) => format!("{winner} wins in {}", moves_in(plies)),
        (Some(winner), None) => format!("{winner} wins"),
    }
}

pub(crate) fn winner(mover: Player, value: Value) -> Option<Player> {
    match value {
        Value::Win => Some(mover),
        Value::Loss => Some(mover.opponent()),
        Value::Draw => None,
    }
}

/// The sign that chess books would put after the move.
pub(crate) fn annotation(reviewed: &ReviewedMove) -> &'static str {
    match reviewed.judgement() {
        Judgement::Mistake => "??",
        Judgement::Doubtful => "?!",
        _ => "",
    }
}

/// What a move did, as the rest of a sentence that starts with its cell.
pub(crate) fn judgement(reviewed: &ReviewedMove) -> String {
    let verdict = match (reviewed.judgement(), reviewed.before(), reviewed.after()) {
        (Judgement::Mistake, Some(before), Some(after)) => {
            format!("turns a {before} into a {after}")
        }
        (Judgement::Doubtful, _, Some(Value::Loss)) => "leads to a forced loss".to_owned(),
        (Judgement::Doubtful, Some(Value::Win), _) => "may let a forced win slip".to_owned(),
        (Judgement::Doubtful, ..) => "looks weak".to_owned(),
        (_, Some(Value::Loss), _) => "comes when the game is lost".to_owned(),
        (_, Some(_), Some(after)) => format!("keeps the {after}"),
        (_, None, Some(after)) => format!("leads to a {after}"),
        (.., None) => match reviewed.expectation() {
            Some(result) => format!("is not proved; it may score {}%", percent(result)),
            None => "is not proved".to_owned(),
        },
    };
    match (reviewed.better(), reviewed.judgement(), reviewed.before()) {
        (None, ..) => verdict,
        (Some(better), _, Some(Value::Win)) => format!("{verdict}; {better} wins"),
        (Some(better), Judgement::Mistake, _) => format!("{verdict}; {better} holds the draw"),
        (Some(better), ..) => format!("{verdict}; the AI prefers {better} (an estimate)"),
    }
}

/// The one sentence that sums a game up.
pub(crate) fn review(review: &Review) -> String {
    let all_proved = review.moves().iter().all(|m| m.before().is_some() && m.after().is_some());
    let summary = match review.turning_point() {
        Some(index) => {
            let turn = &review.moves()[index];
            let (player, cell) = (turn.player(), turn.cell());
            let turned =
                if turn.judgement() == Judgement::Mistake { "turned" } else { "seems to turn" };
            format!(
                "The game {turned} on move {}: {player}'s {cell} {}.",
                index + 1,
                judgement(turn)
            )
        }
        None if review.moves().is_empty() => "There are no moves to review.".to_owned(),
        None if all_proved => "No move changed the result: both sides played perfectly.".to_owned(),
        None => "No mistake was found, though not every position was proved.".to_owned(),
    };
    let source = review.source().map(|source| format!(" Some values come from the {source}."));
    summary + &source.unwrap_or_default()
}

/// "x wins in 3".
pub(crate) fn puzzle(puzzle: &Puzzle) -> String {
    format!("{} wins in {}", puzzle.position().side(), puzzle.moves())
}

/// "1 move", "12 moves".
pub(crate) fn moves(count: usize) -> String {
    format!("{count} move{}", if count == 1 { "" } else { "s" })
}

/// "just now", "5m ago", "3h ago", "2d ago".
pub(crate) fn age(age: Duration) -> String {
    match age.as_secs() / 60 {
        0 => "just now".to_owned(),
        minutes @ ..60 => format!("{minutes}m ago"),
        minutes @ ..1440 => format!("{}h ago", minutes / 60),
        minutes => format!("{}d ago", minutes / 1440),
    }
}
