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
pub(crate) struct Header<'a> {
    word: &'a str,
    offset: usize,
    board: Board,
    rule: Option<Rule>,
    gravity: bool,
}

#[derive(Clone, Copy)]
struct Board {
    size: (usize, usize),
    k: Option<usize>,
    /// `4,4` and not `4x4`. It may be a game cut short, so nothing goes without saying.
    is_pair: bool,
}

impl<'a> Header<'a> {
    /// Reads a header if the text goes on with one.
    pub(crate) fn read(scanner: &mut Scanner<'a>) -> Result<Option<Self>, ParseError> {
        scanner.take_while(is_separator);
        let (start, preset) = (*scanner, preset(scanner));
        let of_preset =
            |it: Rules| Board { size: (it.width(), it.height()), k: Some(it.k()), is_pair: false };
        let Some(board) = preset.map(of_preset).or_else(|| scanner.attempt(numbers)) else {
            return Ok(None);
        };
        let (rule, gravity) = suffixes(scanner, preset.unwrap_or_default())?;
        let word = scanner.since(start);
        if !scanner.is_done() && scanner.next_if(|c| is_separator(c) || c == ':').is_none() {
            let whole = format!("{word}{}", scanner.word());
            return Err(Cause::NotAGame(quote(&whole)).at(start.offset()));
        }
        Ok(Some(Self { word, offset: start.offset(), board, rule, gravity }))
    }

    /// The game that the header names. A header without k has any gaps filled from `hints`.
    pub(crate) fn rules(&self, hints: Hints) -> Result<Rules, ParseError> {
        let (word, Board { size, k, is_pair }) = (|| quote(self.word), self.board);
        if is_pair && hints.gravity_game().is_some() {
            return Err(Cause::SizeOrColumns(word()).at(self.offset));
        }
        let out_of_range = |error| Cause::within(word(), error).at(self.offset);
        let hints = if k.is_some() { Hints::new() } else { hints };
        let board = Rules::new(size.0, size.1, 1).map_err(out_of_range)?.size();
        let k = k.or(hints.k_for(board).filter(|_| !is_pair || hints != Hints::new()));
        k.ok_or_else(|| Cause::NoK { word: word(), size: board }.at(self.offset))?;
        let stated =
            Stated { size: Some(size), k, rule: self.rule, gravity: self.gravity.then_some(true) };
        hints.complete(stated, Rules::default()).map_err(out_of_range)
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
    Some(Board { size: (width, height), k: k.map(|(_, k)| k), is_pair: k.is_none() && by != 'x' })
}

fn number_after(scanner: &mut Scanner<'_>, separators: &str) -> Option<(char, usize)> {
    scanner.take_while(|c| c.is_whitespace() && !separators.contains(c));
    let separator = scanner.next_if(|c| separators.contains(c))?;
    scanner.skip_space();
    Some((separator, scanner.number()?))
}

/// Reads a rule and `+gravity`, in either order, and adds them to what a preset has.
fn suffixes(scanner: &mut Scanner<'_>, preset: Rules) -> Result<(Option<Rule>, bool), ParseError> {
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
