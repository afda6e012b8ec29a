//! A list of moves: `b2 a1`, `b2a1`, `b2, a1`, `1. b2 a1 2. c3`.

use super::error::{Cause, ParseError};
use super::scanner::{Scanner, is_separator};
use crate::escape::quote;
use crate::{Cell, Game};

/// Scores that may close a list. They are skipped: the result is always found by replay.
const SCORES: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "½-½"];

/// Reads the moves of one game, which may come in several pieces of text.
#[derive(Default)]
pub(crate) struct MoveList {
    last_number: Option<usize>,
}

impl MoveList {
    /// Plays all the moves of `text`.
    pub(crate) fn play(&mut self, text: &str, game: &mut Game) -> Result<(), ParseError> {
        self.play_from(&mut Scanner::new(text), game)
    }

    pub(super) fn play_from(
        &mut self,
        scanner: &mut Scanner<'_>,
        game: &mut Game,
    ) -> Result<(), ParseError> {
        loop {
            scanner.take_while(parts_moves);
            if scanner.is_done() || SCORES.contains(&scanner.rest().trim_end()) {
                return Ok(());
            }
            let start = *scanner;
            if let Some(number) = scanner.number() {
                scanner.take_while(|c| ".):".contains(c) || is_separator(c));
                let word = || quote(start.word());
                if !scanner.peek().is_some_and(char::is_alphabetic) {
                    return Err(Cause::NotAMove(word()).at(start.offset()));
                }
                if !self.take_number(number, game) {
                    return Err(Cause::Numbering(word()).at(start.offset()));
                }
            }
            let offset = scanner.offset();
            play_one(scanner, game).map_err(|cause| cause.at(offset))?;
        }
    }

    /// Says whether `number` is in order. Numbers count moves or pairs of moves, and a gap in them
    /// means that moves are missing, which could give the later ones to the wrong side.
    fn take_number(&mut self, number: usize, game: &Game) -> bool {
        let played = game.moves().len();
        let last = self.last_number.replace(number);
        let follows = last.is_none_or(|last| matches!(number.checked_sub(last), Some(0 | 1)));
        follows && (game.is_set_up() || number == played + 1 || number == played / 2 + 1)
    }
}

fn play_one(scanner: &mut Scanner<'_>, game: &mut Game) -> Result<(), Cause> {
    let start = *scanner;
    let (column, row) = coordinates(scanner)
        .filter(|_| ends_move(scanner))
        .ok_or_else(|| Cause::NotAMove(quote(start.word())))?;
    let cell = row.checked_sub(1).and_then(|row| Cell::new(column, row)).ok_or_else(|| {
        Cause::NoSuchRow { word: quote(scanner.since(start)), size: game.rules().size() }
    })?;
    let number = game.moves().len() + 1;
    game.play(cell).map_err(|error| Cause::Illegal { number, error })
}

/// Reads a letter and a number, as a column from 0 and a row from 1.
pub(crate) fn coordinates(scanner: &mut Scanner<'_>) -> Option<(usize, usize)> {
    let letter = scanner.next_if(|c| c.is_ascii_lowercase())?;
    Some((letter as usize - 'a' as usize, scanner.number()?))
}

fn parts_moves(c: char) -> bool {
    is_separator(c) || c == '-'
}

/// Reads any `!`, `?` or closing full stop, and says whether the move is then at its end. In
/// `a12.c3` it is not: that may as well be `a1 2.c3`.
fn ends_move(scanner: &mut Scanner<'_>) -> bool {
    scanner.take_while(|c| "!?".contains(c));
    if scanner.rest().trim_end() == "." {
        scanner.eat('.');
    }
    scanner.peek().is_none_or(|c| parts_moves(c) || c.is_ascii_lowercase())
}
