//! The word that names a game: `4,4,3`, `gomoku+exact`, `4x4`, `5,4,4+gravity`.

use super::error::{Cause, ParseError};
use super::hints::{Hints, Stated};
use super::scanner::{Scanner, is_separator};
use crate::escape::quote;
use crate::rules::GRAVITY;
use crate::{Rule, Rules};

/// A space in a name may be left out, and a hyphen may stand anywhere.
const PRESETS: [(&str, Rules); 6] = [
    ("tictactoe", Rules::TIC_TAC_TOE),
    ("gomoku", Rules::GOMOKU),
    ("renju", Rules::RENJU),
    ("caro", Rules::CARO),
    ("connect 4", Rules::CONNECT_FOUR),
    ("connect four", Rules::CONNECT_FOUR),
];

/// What the word states, not yet checked or completed.
#[derive(Clone, Copy)]
pub(crate) struct Header<'a> {
    word: &'a str,
    offset: usize,
    board: Board,
    rule: Option<Rule>,
    gravity: bool,
}

#[derive(Clone, Copy)]
enum Board {
    Preset(Rules),
    /// `4,4,3`.
    Full {
        width: usize,
        height: usize,
        k: usize,
    },
    /// `4x4`.
    Size {
        width: usize,
        height: usize,
    },
    /// `4,4`, which may be a game cut short, so nothing goes without saying.
    Pair {
        width: usize,
        height: usize,
    },
}

impl<'a> Header<'a> {
    /// Reads a header if the text goes on with one.
    pub(crate) fn read(scanner: &mut Scanner<'a>) -> Result<Option<Self>, ParseError> {
        scanner.take_while(is_separator);
        let start = *scanner;
        let Some(board) = preset(scanner).or_else(|| scanner.attempt(numbers)) else {
            return Ok(None);
        };
        let (rule, gravity) = suffixes(scanner, board)?;
        let word = scanner.since(start);
        if !scanner.is_done() && scanner.next_if(|c| is_separator(c) || c == ':').is_none() {
            let whole = format!("{word}{}", scanner.word());
            return Err(Cause::NotAGame(quote(&whole)).at(start.offset()));
        }
        Ok(Some(Self { word, offset: start.offset(), board, rule, gravity }))
    }

    /// The game that the header names, with any gaps filled from `hints`.
    pub(crate) fn rules(&self, hints: Hints) -> Result<Rules, ParseError> {
        let word = || quote(self.word);
        let out_of_range = |error| Cause::Range { word: word(), error }.at(self.offset);
        let (rule, gravity) = (self.rule.unwrap_or_default(), self.gravity);
        let with_suffixes = |rules: Rules| rules.with_rule(rule)?.with_gravity(gravity);
        match self.board {
            Board::Preset(rules) => with_suffixes(rules).map_err(out_of_range),
            Board::Full { width, height, k } => {
                Rules::new(width, height, k).and_then(with_suffixes).map_err(out_of_range)
            }
            Board::Pair { .. } if hints.gravity_game().is_some() => {
                Err(Cause::SizeOrColumns(word()).at(self.offset))
            }
            Board::Size { width, height } | Board::Pair { width, height } => {
                let size = Rules::new(width, height, 1).map_err(out_of_range)?.size();
                let cut_short = matches!(self.board, Board::Pair { .. }) && hints == Hints::new();
                let k = hints.k_for(size).filter(|_| !cut_short);
                let k = k.ok_or_else(|| Cause::NoK { word: word(), size }.at(self.offset))?;
                let stated = Stated {
                    size: Some((width, height)),
                    k: Some(k),
                    rule: self.rule,
                    gravity: gravity.then_some(true),
                };
                hints.complete(stated, Rules::default()).map_err(out_of_range)
            }
        }
    }
}

fn preset(scanner: &mut Scanner<'_>) -> Option<Board> {
    PRESETS.iter().find_map(|&(name, rules)| {
        scanner.attempt(|ahead| {
            let spells = name.chars().all(|due| {
                ahead.take_while(|c| c == '-' || (due == ' ' && " _".contains(c)));
                due == ' ' || ahead.eat(due)
            });
            ahead.take_while(|c| c == '-');
            (spells && !ahead.peek().is_some_and(char::is_alphabetic))
                .then_some(Board::Preset(rules))
        })
    })
}

fn numbers(scanner: &mut Scanner<'_>) -> Option<Board> {
    let width = scanner.number()?;
    let (by, height) = number_after(scanner, "x,;\t")?;
    if (width, by, height) == (0, 'x', 0) {
        return None; // The start of a diagram, with 0 for o.
    }
    // In `4x4, 1. a1` the third number is that of a move.
    let k = scanner.attempt(|ahead| {
        number_after(ahead, ",;\t").filter(|_| !matches!(ahead.peek(), Some('.' | ')')))
    });
    Some(match (k, by) {
        (Some((_, k)), _) => Board::Full { width, height, k },
        (None, 'x') => Board::Size { width, height },
        (None, _) => Board::Pair { width, height },
    })
}

fn number_after(scanner: &mut Scanner<'_>, separators: &str) -> Option<(char, usize)> {
    scanner.take_while(|c| c.is_whitespace() && !separators.contains(c));
    let separator = scanner.next_if(|c| separators.contains(c))?;
    scanner.skip_space();
    Some((separator, scanner.number()?))
}

/// Reads a rule and `+gravity`, in either order, and adds them to what a preset has.
fn suffixes(scanner: &mut Scanner<'_>, board: Board) -> Result<(Option<Rule>, bool), ParseError> {
    let plus = |ahead: &mut Scanner<'_>| {
        ahead.skip_space();
        ahead.eat('+').then(|| ahead.skip_space())
    };
    let preset = if let Board::Preset(rules) = board { rules } else { Rules::default() };
    let mut rule = Some(preset.rule()).filter(|&rule| rule != Rule::default());
    let mut gravity = preset.has_gravity();
    while scanner.attempt(plus).is_some() {
        let offset = scanner.offset();
        let name = scanner.take_while(char::is_alphanumeric);
        if name.eq_ignore_ascii_case(GRAVITY) {
            gravity = true;
        } else {
            let named = name.parse().map_err(|_| Cause::UnknownSuffix(quote(name)).at(offset))?;
            if let Some(first) = rule.replace(named).filter(|&first| first != named) {
                return Err(Cause::TwoRules { word: quote(name), first }.at(offset));
            }
        }
        if let Some(rule) = rule.filter(|rule| gravity && !rule.allows_gravity()) {
            return Err(Cause::NoGravity { word: quote(name), rule }.at(offset));
        }
    }
    Ok((rule, gravity))
}
