//! A list of moves: `b2 a1`, `b2a1`, `b2, a1`, `1. b2 a1 2. c3`.

use super::error::{Cause, ParseError};
use super::scanner::Scanner;
use crate::quote::quote;
use crate::{Cell, Game};

/// Scores that may close a list. They are skipped: the result is always found by replay.
const SCORES: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "½-½"];

/// Plays all the moves up to the end of the text.
pub(crate) fn play(scanner: &mut Scanner<'_>, game: &mut Game) -> Result<(), ParseError> {
    let mut last_number = None;
    loop {
        scanner.take_while(is_separator);
        if scanner.is_done() || SCORES.contains(&scanner.rest().trim_end()) {
            return Ok(());
        }
        let start = *scanner;
        let fail = |cause: Cause| cause.at(start.offset());
        let number = scanner.number();
        scanner.take_while(|c| number.is_some() && (".):".contains(c) || c.is_whitespace()));
        let cell_start = *scanner;
        let Some((column, row)) = coordinates(scanner).filter(|_| ends_move(scanner)) else {
            let word = if cell_start.peek().is_none_or(|c| !c.is_alphabetic()) {
                start
            } else {
                cell_start
            };
            return Err(Cause::NotAMove(quote(word.word())).at(word.offset()));
        };
        if let Some(number) = number {
            check_number(number, last_number, game).map_err(|expected| {
                fail(Cause::Numbering { word: quote(start.word()), expected })
            })?;
            last_number = Some(number);
        }
        let fail = |cause: Cause| cause.at(cell_start.offset());
        let cell = row.checked_sub(1).and_then(|row| Cell::new(column, row)).ok_or_else(|| {
            let word = quote(scanner.since(cell_start));
            fail(Cause::NoSuchRow { word, size: game.rules().size() })
        })?;
        let number = game.moves().len() + 1;
        game.play(cell).map_err(|error| fail(Cause::Illegal { number, error }))?;
    }
}

/// Reads a letter and a number, as a column from 0 and a row from 1.
pub(crate) fn coordinates(scanner: &mut Scanner<'_>) -> Option<(usize, usize)> {
    let letter = scanner.next_if(|c| c.is_ascii_lowercase())?;
    Some((letter as usize - 'a' as usize, scanner.number()?))
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;-".contains(c)
}

/// Reads any `!`, `?` or closing full stop, and says whether the move is then at its end. In
/// `a12.c3` it is not: that may as well be `a1 2.c3`.
fn ends_move(scanner: &mut Scanner<'_>) -> bool {
    scanner.take_while(|c| "!?".contains(c));
    if scanner.rest().trim_end() == "." {
        scanner.eat('.');
    }
    scanner.peek().is_none_or(|c| is_separator(c) || c.is_ascii_lowercase())
}

/// Numbers count moves or pairs of moves. A gap in them means that moves are missing, which would
/// give the later ones to the wrong side. Returns the number that was due.
fn check_number(number: usize, last: Option<usize>, game: &Game) -> Result<(), usize> {
    let played = game.moves().len();
    let due = last.map_or(played + 1, |last| last.saturating_add(1));
    let in_order = if game.is_set_up() {
        last.is_none_or(|last| number == last || number == due)
    } else {
        number == played + 1 || number == played / 2 + 1
    };
    if in_order { Ok(()) } else { Err(due) }
}
