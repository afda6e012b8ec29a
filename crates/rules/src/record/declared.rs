//! The result that a file declares, which need not be the board's.

use super::Record;
use crate::{Cell, Outcome, Player, Position, Rule, Rules};

/// The detail that holds it.
pub(super) const RESULT: &str = "RE";

/// What other programs write for a win by x, a win by o and a draw, in lower case.
const WORDS: [(&[&str], Outcome); 3] = [
    (&["b", "black", "1-0", "1:0", "黑", "黒"], Outcome::Win(Player::X)),
    (&["w", "white", "0-1", "0:1", "白"], Outcome::Win(Player::O)),
    (&["0", "d", "draw", "jigo", "1/2", "1/2-1/2", "½-½", "0.5-0.5", "和"], Outcome::Draw),
];

/// What may follow a side's name in a result that it won.
const WON: [&str; 9] = ["+", "(", "win", "won", "胜", "勝", "中盘胜", "方胜", "の勝"];

/// How the words for giving a game up begin, and how SGF's `RE` says the same.
const CONCESSIONS: [(&str, &str); 3] = [("resign", "R"), ("time", "T"), ("forfeit", "F")];

/// How SGF says that a game was given up, if one of these lower-case `words` says so.
pub(super) fn concession(words: &[String]) -> Option<&'static str> {
    let is_said = |start| words.iter().any(|word| word.starts_with(start));
    CONCESSIONS.iter().find(|(start, _)| is_said(start)).map(|&(_, how)| how)
}

/// Reads a result as SGF or a list of moves gives it: `W+R`, `Black wins` or `1-0`.
pub(super) fn parse(text: &str) -> Option<Outcome> {
    let text = text.trim().to_lowercase();
    let says = |word: &&str| {
        let rest = text.strip_prefix(word).map(str::trim_start);
        rest.is_some_and(|rest| {
            ["", "棋", "局"].contains(&rest) || WON.iter().any(|won| rest.starts_with(won))
        })
    };
    WORDS.iter().find(|(words, _)| words.iter().any(says)).map(|&(_, outcome)| outcome)
}

/// A result as SGF writes it; `how` says how a win came about.
pub(super) fn to_sgf(outcome: Outcome, how: &str) -> String {
    match outcome {
        Outcome::Win(Player::X) => format!("B+{how}"),
        Outcome::Win(Player::O) => format!("W+{how}"),
        Outcome::Draw => "0".into(),
    }
}

impl Record {
    /// The result that the record declares, whether or not the board shows the same.
    pub fn declared(&self) -> Option<Outcome> {
        self.detail(RESULT).and_then(parse)
    }

    /// Declares a win by forfeit, or an agreed draw. A game that ended on the board needs neither.
    #[must_use]
    pub fn with_result(mut self, outcome: Outcome) -> Self {
        self.set_detail(RESULT, &to_sgf(outcome, "F"));
        self
    }

    /// The declared result and the board's, if both are known and they differ.
    pub(super) fn disagreement(&self) -> Option<(Outcome, Outcome)> {
        let results = self.declared().zip(self.game().position().outcome());
        results.filter(|(declared, board)| declared != board)
    }

    /// The same game under another rule, by which the moves, and then those that are `unplayed`, fit the `declared` result.
    pub(super) fn explaining_rules(&self, declared: Outcome, unplayed: &[Cell]) -> Option<Rules> {
        let (game, rules) = (self.game(), self.game().rules());
        let ending = |rule: Rule| {
            let (other, start) = (rules.with_rule(rule).ok()?, game.start());
            let mut position =
                Position::from_marks(other, start.marks().clone(), start.side()).ok()?;
            game.moves().iter().chain(unplayed).try_for_each(|&cell| position.play(cell)).ok()?;
            Some((other, position.outcome()))
        };
        // Misere turns any win round, so it is the last resort. A game that is still open may have
        // been given up.
        let usual = [Rule::Renju, Rule::Freestyle, Rule::Exact, Rule::Caro, Rule::FreeCaro];
        let find = |rules: &[Rule], due| {
            let mut endings = rules.iter().filter_map(|&rule| ending(rule));
            endings.find(|&(_, outcome)| outcome == due).map(|(rules, _)| rules)
        };
        find(&usual, Some(declared))
            .or_else(|| find(&usual, None))
            .or_else(|| find(&[Rule::Misere], Some(declared)))
    }
}
