//! Whether a side wins by force from here, and which moves stop that.

use mnk_rules::variant::Properties;
use mnk_rules::{Cell, Outcome, Player, Position, Rules};

use super::tactics::{threats, turn_of};
use crate::ai::Ai;
use crate::driver::Driver;
use crate::support::{Budget, Limits, Result, after, are_in_line, insertion_sort};

/// What each defence against threats gets in the first round, and in the last. Each round has four times as much.
const FIRST_NODES: u64 = 1 << 10;
const LAST_NODES: u64 = 1 << 22;

/// What the winner's moves have to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Means {
    /// Each threatens to finish a line: a *VCF*.
    Fours,
    /// Each threatens to win in any way, as an open three does: a *VCT*.
    Threats,
}

impl Means {
    /// Whether a game has such wins. A line has to win, and every empty cell has to be open.
    pub fn apply_to(rules: Rules) -> bool {
        !rules.has_gravity() && rules.variant().has(Properties::LINE_WINS)
    }
}

/// The answer of [`Ai::forcing_win`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Forcing {
    /// There is a proved win.
    Win {
        /// It starts with the attacker's move.
        line: Vec<Cell>,
        /// The defender's moves, were it to move first, after which no such win was found.
        defences: Vec<Cell>,
        /// Whether each of those is proved to leave none. If not, or if there is none, every other move is proved to lose.
        are_proved: bool,
    },
    /// It is proved that there is no such win.
    NoWin,
    /// None was found within the limits.
    Unknown,
}

impl Ai {
    /// Whether `attacker`, given the move, wins by these `means`, and which moves would stop that.
    ///
    /// A four that only puts the win off does not stop it. Where the means do not [apply](Means::apply_to), the answer
    /// is unknown.
    ///
    /// ```
    /// use mnk_ai::{Ai, Forcing, Limits, Means};
    /// use mnk_rules::Player;
    ///
    /// let three = "gomoku g8 a1 h8 a3 i8".parse()?;
    /// let found = Ai::new().forcing_win(&three, Player::X, Means::Fours, &Limits::none());
    /// assert!(matches!(found, Forcing::Win { defences, .. } if defences == ["f8".parse()?, "j8".parse()?]));
    /// # Ok::<(), mnk_rules::ParseError>(())
    /// ```
    pub fn forcing_win(
        &mut self,
        position: &Position,
        attacker: Player,
        means: Means,
        limits: &Limits,
    ) -> Forcing {
        if position.outcome().is_some() || !Means::apply_to(position.rules()) {
            return Forcing::Unknown;
        }
        let [attack, defence] = [attacker, !attacker].map(|side| turn_of(side, position));
        self.run(position, limits, |driver, budget| {
            let line = match (driver.line_of_fours(&attack, &budget.share(0.5)), means) {
                (Ok(Some(line)), _) => line,
                (Ok(None), Means::Fours) => return Forcing::NoWin,
                (Err(_), Means::Fours) => return Forcing::Unknown,
                (_, Means::Threats) => match driver.line_of_threats(&attack, &budget.share(0.5)) {
                    Some(line) => line,
                    None => return Forcing::Unknown,
                },
            };
            let (mut defences, mut delays, mut is_settled) = (Vec::new(), Vec::new(), true);
            for cell in defence.legal_moves() {
                match effect_on_fours(driver, &after(&defence, cell), cell, budget) {
                    Ok(Effect::Stops) => defences.push(cell),
                    Ok(Effect::Delays) => delays.push(cell),
                    Ok(Effect::Loses) => {}
                    Err(_) => {
                        defences.push(cell);
                        is_settled = false;
                    }
                }
            }
            // Any other answer says that all the other moves lose, and a four that delays is not known to.
            let mut are_proved = means == Means::Fours && is_settled && !defences.is_empty();
            if !are_proved {
                defences.append(&mut delays);
                refute_by_threats(driver, &defence, &mut defences, budget);
                are_proved = defences.is_empty();
            }
            insertion_sort(&mut defences, |&cell| cell);
            Forcing::Win { line, defences, are_proved }
        })
    }
}

/// What a move of the defender does to a win by fours.
enum Effect {
    Stops,
    /// It is a four, and after the block the win is threatened as before.
    Delays,
    Loses,
}

/// For the defender's move on `cell`, which has led to `next`.
fn effect_on_fours(
    driver: &mut Driver,
    next: &Position,
    cell: Cell,
    budget: &Budget,
) -> Result<Effect> {
    let attacker = next.side();
    if let Some(outcome) = next.outcome() {
        return Ok(if outcome == Outcome::Win(attacker) { Effect::Loses } else { Effect::Stops });
    } else if driver.line_of_fours(next, budget)?.is_some() {
        return Ok(Effect::Loses);
    } else if threats(!attacker, next).is_empty() {
        return Ok(Effect::Stops);
    }
    for block in next.legal_moves().filter(|&it| are_in_line(cell, it, next.rules().k())) {
        let blocked = after(next, block);
        if threats(!attacker, &blocked).is_empty()
            && driver.line_of_fours(&blocked, budget)?.is_none()
            && driver.line_of_fours(&turn_of(attacker, &blocked), budget)?.is_some()
        {
            return Ok(Effect::Delays);
        }
    }
    Ok(Effect::Stops)
}

/// Drops the `defences` that are proved to lose. One proof serves for most of them, so the rounds start small.
fn refute_by_threats(
    driver: &mut Driver,
    position: &Position,
    defences: &mut Vec<Cell>,
    budget: &Budget,
) {
    let mut nodes = FIRST_NODES;
    while nodes <= LAST_NODES && budget.check().is_ok() {
        defences.retain(|&cell| {
            !driver.wins_by_threats(&after(position, cell), &budget.at_most(nodes))
        });
        nodes *= 4;
    }
}
