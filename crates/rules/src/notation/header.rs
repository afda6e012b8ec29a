//! The word that names a game: `4,4,3`, `gomoku+exact`, `4x4`, `5,4,4+gravity`.

use super::error::{ParseError, blame};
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

pub(super) const NOT_A_GAME: &str = "is not a game: \
    write WIDTH,HEIGHT,K such as 4,4,3, or tictactoe, connect4, gomoku, renju or caro";
const NOT_A_SUFFIX: &str = "is not a rule: the rules are freestyle, exact and misere, \
    each with or without gravity, and renju, caro and freecaro";

/// What the word states, not yet checked or completed.
pub(crate) struct Header<'a> {
    word: &'a str,
    offset: usize,
    stated: Stated,
    /// `4,4` and not `4x4`. It may be a game cut short, so nothing goes without saying.
    is_pair: bool,
}

impl<'a> Header<'a> {
    /// Reads a header if the text goes on with one.
    pub(crate) fn read(scanner: &mut Scanner<'a>) -> Result<Option<Self>, ParseError> {
        scanner.take_while(is_separator);
        let (start, preset) = (*scanner, preset(scanner));
        let board = preset.map(|it| ((it.width(), it.height()), Some(it.k()), false));
        let Some((size, k, is_pair)) = board.or_else(|| scanner.attempt(numbers)) else {
            return Ok(None);
        };
        let stated =
            Stated { size: Some(size), k, ..suffixes(scanner, preset.unwrap_or_default())? };
        let word = scanner.since(start);
        if !scanner.is_done() && scanner.next_if(|c| is_separator(c) || c == ':').is_none() {
            return Err(blame(&format!("{word}{}", scanner.word()), NOT_A_GAME).at(start.offset()));
        }
        Ok(Some(Self { word, offset: start.offset(), stated, is_pair }))
    }

    /// The game that the header names. A header without k has any gaps filled from `hints`.
    pub(crate) fn rules(&self, hints: Hints) -> Result<Rules, ParseError> {
        if self.is_pair && hints.gravity_game().is_some() {
            let cause =
                "may be a size or two columns: write a size as 7x6, or columns without the comma";
            return Err(blame(self.word, cause).at(self.offset));
        }
        let hints = if self.stated.k.is_some() { Hints::new() } else { hints };
        let rules = hints.complete_board(self.stated, !self.is_pair, &|| quote(self.word));
        rules.map_err(|error| error.at(self.offset))
    }
}

fn preset(scanner: &mut Scanner<'_>) -> Option<Rules> {
    PRESETS.iter().find_map(|&(name, rules)| {
        scanner.attempt(|ahead| {
            let spells = name.chars().all(|due| {
                ahead.take_while(|c| c == '-' || (due == ' ' && " _".contains(c)));
                due == ' ' || ahead.eat(due)
            });
            ahead.take_while(|c| c == '-');
            (spells && !ahead.peek().is_some_and(char::is_alphabetic)).then_some(rules)
        })
    })
}

/// The size, any k, and whether they are a bare pair.
fn numbers(scanner: &mut Scanner<'_>) -> Option<((usize, usize), Option<usize>, bool)> {
    let width = scanner.number()?;
    let (by, height) = number_after(scanner, "x,;\t")?;
    if (width, by, height) == (0, 'x', 0) {
        return None; // The start of a diagram, with 0 for o.
    }
    // In `4x4, 1. a1` the third number is that of a move.
    let k = scanner.attempt(|ahead| {
        number_after(ahead, ",;\t").filter(|_| !matches!(ahead.peek(), Some('.' | ')')))
    });
    Some(((width, height), k.map(|(_, k)| k), k.is_none() && by != 'x'))
}

fn number_after(scanner: &mut Scanner<'_>, separators: &str) -> Option<(char, usize)> {
    scanner.take_while(|c| c.is_whitespace() && !separators.contains(c));
    let separator = scanner.next_if(|c| separators.contains(c))?;
    scanner.skip_space();
    Some((separator, scanner.number()?))
}

/// Reads a rule and `+gravity`, in either order, and adds them to what a preset has.
fn suffixes(scanner: &mut Scanner<'_>, preset: Rules) -> Result<Stated, ParseError> {
    let plus = |ahead: &mut Scanner<'_>| {
        ahead.skip_space();
        ahead.eat('+').then(|| ahead.skip_space())
    };
    let mut rule = Some(preset.rule()).filter(|&rule| rule != Rule::default());
    let mut gravity = preset.has_gravity();
    while scanner.attempt(plus).is_some() {
        let offset = scanner.offset();
        let name = scanner.take_while(char::is_alphanumeric);
        if name.eq_ignore_ascii_case(GRAVITY) {
            gravity = true;
        } else {
            let named = name.parse().map_err(|_| blame(name, NOT_A_SUFFIX).at(offset))?;
            if let Some(first) = rule.replace(named).filter(|&first| first != named) {
                let cause =
                    format!("cannot go with {first}: a game has one rule, with or without gravity");
                return Err(blame(name, &cause).at(offset));
            }
        }
        if let Some(rule) = rule.filter(|rule| gravity && !rule.allows_gravity()) {
            let cause = format!("does not fit this game: {rule} is not played with gravity");
            return Err(blame(name, &cause).at(offset));
        }
    }
    Ok(Stated { rule, gravity: gravity.then_some(true), ..Stated::default() })
}
