//! What other programs call a rule.

use crate::Rule;
use crate::rules::GRAVITY;

/// How the words that name a rule begin. Where a name has several, the first here decides.
const WORDS: [(&[&str], Rule); 5] = [
    (&["renju", "rif", "soosyrv", "soosõrv", "taraguchi", "yamaguchi", "sakata"], Rule::Renju),
    (&["caro"], Rule::Caro),
    (&["misere", "misère"], Rule::Misere),
    (&["free", "fastgame"], Rule::Freestyle),
    (&["standard", "exact"], Rule::Exact),
];
/// Words that do not say what a line does.
const IDLE: [&str; 10] =
    ["gomoku", "rule", "rules", "opening", "style", "swap", "long", "pro", "with", GRAVITY];
/// An editor for Go writes one of these into any record.
const GO: [&str; 9] =
    ["japanese", "chinese", "korean", "aga", "goe", "ing", "nz", "new zealand", "tromp-taylor"];

/// What a file calls its rule.
pub(super) struct NamedRule<'a> {
    pub(super) name: &'a str,
    /// `None` if the name does not tell.
    pub(super) rule: Option<Rule>,
    /// Whether it has a word that means nothing to us, and so may be that of another game.
    pub(super) is_foreign: bool,
}

impl<'a> NamedRule<'a> {
    /// Understands the Gomocup protocol's numbers, Gomocup's leagues and renju's opening rules.
    pub(super) fn new(name: &'a str) -> Self {
        let lower = name.trim().to_lowercase();
        let words = lower.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        let rule_of = |word: &str| {
            WORDS.iter().position(|(starts, _)| starts.iter().any(|it| word.starts_with(it)))
        };
        let has = |start: &str| words.clone().any(|word| word.starts_with(start));
        let is_known = words.clone().next().is_some()
            && words.clone().all(|word| IDLE.contains(&word) || rule_of(word).is_some());
        let rule = match lower.as_str() {
            "0" | "gomoku" | "go-moku" | "gobang" | "five in a row" | "five-in-a-row" => {
                Some(Rule::Freestyle)
            }
            "1" => Some(Rule::Exact),
            "4" | "5" => Some(Rule::Renju),
            "8" | "freecaro" => Some(Rule::FreeCaro),
            "9" => Some(Rule::Caro),
            _ if !is_known => None,
            _ if has("free") && has("caro") => Some(Rule::FreeCaro),
            // Gomoku borrows renju's opening rules, but not its fouls.
            _ => (words.clone().filter_map(rule_of).min().map(|index| WORDS[index].1))
                .filter(|&rule| rule != Rule::Renju || has("renju") || !has("gomoku")),
        };
        Self { name: name.trim(), rule, is_foreign: rule.is_none() && !is_known && !is_of_go(name) }
    }
}

pub(super) fn is_of_go(name: &str) -> bool {
    GO.iter().any(|it| it.eq_ignore_ascii_case(name.trim()))
}
