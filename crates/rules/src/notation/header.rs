//! The word that names a game: `4,4,3`, `gomoku+exact`, `4x4`.

use super::Hints;
use super::error::{Cause, ParseError};
use super::scanner::{Scanner, fold, is_separator};
use crate::escape::quote;
use crate::{Rule, Rules};

const PRESETS: [(&str, Rules); 2] = [("tictactoe", Rules::TIC_TAC_TOE), ("gomoku", Rules::GOMOKU)];

/// What the word states, not yet checked or completed.
#[derive(Clone, Copy)]
pub(crate) struct Header<'a> {
    word: &'a str,
    offset: usize,
    board: Board,
    rule: Option<Rule>,
}

#[derive(Clone, Copy)]
enum Board {
    /// `4,4,3` or a preset.
    Full { width: usize, height: usize, k: usize },
    /// `4x4`.
    Size { width: usize, height: usize },
    /// `4,4`, which may be a game cut short, so nothing goes without saying.
    Pair { width: usize, height: usize },
}

impl<'a> Header<'a> {
    /// Reads a header if the text goes on with one.
    pub(crate) fn read(scanner: &mut Scanner<'a>) -> Result<Option<Self>, ParseError> {
        scanner.take_while(is_separator);
        let start = *scanner;
        let Some(board) = attempt(scanner, preset).or_else(|| attempt(scanner, numbers)) else {
            return Ok(None);
        };
        let rule = rule(scanner)?;
        let word = scanner.since(start);
        if !scanner.is_done() && scanner.next_if(|c| is_separator(c) || c == ':').is_none() {
            let whole = format!("{word}{}", scanner.word());
            return Err(Cause::NotAGame(quote(&whole)).at(start.offset()));
        }
        Ok(Some(Self { word, offset: start.offset(), board, rule }))
    }

    /// The game that the header names, with any gaps filled from `hints`.
    pub(crate) fn rules(&self, hints: Hints) -> Result<Rules, ParseError> {
        let word = || quote(self.word);
        let out_of_range = |error| Cause::Range { word: word(), error }.at(self.offset);
        match self.board {
            Board::Full { width, height, k } => {
                let rules = Rules::new(width, height, k).map_err(out_of_range)?;
                Ok(rules.with_rule(self.rule.unwrap_or_default()))
            }
            Board::Size { width, height } | Board::Pair { width, height } => {
                let size = Rules::new(width, height, 1).map_err(out_of_range)?.size();
                let cut_short = matches!(self.board, Board::Pair { .. }) && hints == Hints::new();
                let k = hints.k_for(size).filter(|_| !cut_short);
                let k = k.ok_or_else(|| Cause::NoK { word: word(), size }.at(self.offset))?;
                hints
                    .complete(Some((width, height)), Some(k), self.rule, Rules::default())
                    .map_err(out_of_range)
            }
        }
    }
}

/// Runs `read`, and leaves the scanner where it was if that finds nothing.
fn attempt<'a, T>(
    scanner: &mut Scanner<'a>,
    read: impl FnOnce(&mut Scanner<'a>) -> Option<T>,
) -> Option<T> {
    let mut ahead = *scanner;
    let found = read(&mut ahead)?;
    *scanner = ahead;
    Some(found)
}

fn preset(scanner: &mut Scanner<'_>) -> Option<Board> {
    let word = scanner.take_while(|c| c.is_ascii_lowercase() || c == '-');
    let letters = word.chars().map(fold).filter(|&c| c != '-');
    let (_, rules) = PRESETS.iter().find(|(name, _)| name.chars().eq(letters.clone()))?;
    Some(Board::Full { width: rules.width(), height: rules.height(), k: rules.k() })
}

fn numbers(scanner: &mut Scanner<'_>) -> Option<Board> {
    let width = scanner.number()?;
    let (by, height) = number_after(scanner, "x,;\t")?;
    if (width, by, height) == (0, 'x', 0) {
        return None; // The start of a diagram, with 0 for o.
    }
    // In `4x4, 1. a1` the third number is that of a move.
    let k = attempt(scanner, |ahead| {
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

fn rule(scanner: &mut Scanner<'_>) -> Result<Option<Rule>, ParseError> {
    let plus = attempt(scanner, |ahead| {
        ahead.skip_space();
        ahead.eat('+').then(|| ahead.skip_space())
    });
    if plus.is_none() {
        return Ok(None);
    }
    let offset = scanner.offset();
    let name = scanner.take_while(char::is_alphanumeric);
    name.parse().map(Some).map_err(|_| Cause::UnknownRule(quote(name)).at(offset))
}
