//! Wins by fours and by threats.

use mnk_ai::{Forcing, Means};
use mnk_rules::{Player, Position};

use super::phrases;

/// Who is asked about, and by which means, in the order of the answers. The side to move comes first.
pub fn questions(position: &Position) -> [(Player, Means); 4] {
    let side = position.side();
    [(side, Means::Fours), (!side, Means::Fours), (side, Means::Threats), (!side, Means::Threats)]
}

/// The answer in a sentence, and then its line and the moves that stop it, if it is a win.
pub fn answer(
    position: &Position,
    attacker: Player,
    means: Means,
    found: &Forcing,
) -> (String, String) {
    let [name, defender] = [attacker, !attacker].map(|it| phrases::side(position.rules(), it));
    let means = if means == Means::Fours { "fours" } else { "threats" };
    let (subject, has_turn) = (phrases::capitalized(name), attacker == position.side());
    match found {
        Forcing::NoWin => (format!("{subject} has no win by {means}"), String::new()),
        Forcing::Unknown => (format!("No win by {means} was found for {name}"), String::new()),
        Forcing::Win { line, defences, are_proved } => {
            let cells = phrases::cells(defences.iter().copied());
            let stops = match (defences.len(), are_proved) {
                (0, _) => format!("No move of {defender} stops it"),
                (_, true) => format!("It is stopped by {cells}"),
                (_, false) => format!("Every move of {defender} is proved to lose but {cells}"),
            };
            let (verb, proviso) = if has_turn {
                ("wins", format!(", if {defender} moves first"))
            } else {
                ("threatens to win", String::new())
            };
            let line = phrases::cells(line.iter().copied());
            (
                format!("{subject} {verb} by {means}"),
                format!("The line is {line}. {stops}{proviso}."),
            )
        }
    }
}
