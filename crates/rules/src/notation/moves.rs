//! A list of moves: `b2 a1`, `b2a1`, `b2, a1`, `1. b2 a1 2. c3`, and under gravity `d d e` or `4453`.

use super::error::{Cause, ParseError};
use super::scanner::{Scanner, is_separator};
use crate::cell::letter;
use crate::escape::quote;
use crate::{Cell, Game, PlayError};

/// Scores that may close a list. They are skipped: the result is always found by replay.
const SCORES: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "½-½"];

/// On a wider board, `12` could be one column or two.
const MAX_DIGIT_COLUMNS: usize = 9;

/// Reads the moves of one game, which may come in several pieces of text.
#[derive(Default)]
pub(crate) struct MoveList {
    last_number: Option<usize>,
    /// Whether a digit has named a column, so that a bare number is no move number.
    has_digits: bool,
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
            let gap = scanner.take_while(parts_moves);
            // In `3-3-1-0` the last two are columns.
            let continues_columns = self.has_digits && gap == "-";
            if scanner.is_done() || (is_score(scanner.rest()) && !continues_columns) {
                return Ok(());
            }
            self.read_number(scanner, game)?;
            let start = *scanner;
            let played = if !game.rules().has_gravity() {
                play_cell(scanner, game)
            } else if gap.ends_with(" -") && start.peek().is_some_and(|c| c.is_ascii_digit()) {
                // Lists of solved positions give a score after the columns.
                Err(Cause::NotADrop(quote(&format!("-{}", start.word()))))
            } else {
                self.play_word(scanner, game)
            };
            played.map_err(|cause| cause.at(start.offset()))?;
        }
    }

    /// Reads a move number if one comes next.
    fn read_number(&mut self, scanner: &mut Scanner<'_>, game: &Game) -> Result<(), ParseError> {
        let (start, mut ahead) = (*scanner, *scanner);
        let Some(number) = ahead.number() else { return Ok(()) };
        let is_marked =
            ahead.take_while(|c| ".):".contains(c) || is_separator(c)).contains(['.', ')', ':']);
        let before_letter = ahead.peek().is_some_and(char::is_alphabetic);
        let fail = |cause: fn(String) -> Cause| Err(cause(quote(start.word())).at(start.offset()));
        if game.rules().has_gravity() {
            let is_closing_stop = ahead.is_done() && self.last_number.is_none();
            let takes_digits = game.rules().width() <= MAX_DIGIT_COLUMNS;
            if is_closing_stop || (!is_marked && (self.has_digits || !before_letter)) {
                return Ok(());
            } else if !is_marked && takes_digits {
                let is_ambiguous = number <= game.rules().size().area() && is_due(number, game);
                return if is_ambiguous { fail(Cause::ColumnOrNumber) } else { Ok(()) };
            } else if ahead.is_done() {
                return fail(Cause::NotADrop);
            }
        } else if !before_letter {
            return fail(Cause::NotAMove);
        }
        *scanner = ahead;
        if self.take_number(number, game) { Ok(()) } else { fail(Cause::Numbering) }
    }

    /// Under gravity, plays one word of cells, column letters and column digits.
    fn play_word(&mut self, scanner: &mut Scanner<'_>, game: &mut Game) -> Result<(), Cause> {
        let start = *scanner;
        let (word, width) = (|| quote(start.word()), game.rules().width());
        let mut names = scanner.split_off(|c| c.is_ascii_alphanumeric());
        if names.is_done() || !ends_move(scanner) {
            return Err(Cause::NotADrop(word()));
        }
        while !names.is_done() {
            if coordinates(&mut { names }).is_some() {
                play_cell(&mut names, game)?;
                continue;
            }
            let name = names.next_if(|_| true).expect("the word goes on");
            let (first, last) = match name {
                '0'..='9' if width > MAX_DIGIT_COLUMNS => {
                    return Err(Cause::TooWideForDigits(word()));
                }
                '0'..='9' => ('1', char::from(b'0' + width as u8)),
                _ => ('a', letter(width - 1)),
            };
            self.has_digits |= name.is_ascii_digit();
            let column = (first..=last).position(|c| c == name).ok_or_else(|| {
                Cause::NoSuchColumn { word: word(), name, range: format!("{first} to {last}") }
            })?;
            // Any cell of a full column gets the right error.
            let cell =
                game.position().landing(column).or(Cell::new(column, game.rules().height() - 1));
            let number = game.moves().len() + 1;
            game.play(cell.expect("the column is on the board"))
                .map_err(|error| Cause::IllegalDrop { word: word(), number, error })?;
        }
        Ok(())
    }

    /// Says whether `number` is in order. Numbers count moves or pairs of moves, and a gap in them
    /// means that moves are missing, which could give the later ones to the wrong side.
    fn take_number(&mut self, number: usize, game: &Game) -> bool {
        let last = self.last_number.replace(number);
        let follows = last.is_none_or(|last| matches!(number.checked_sub(last), Some(0 | 1)));
        follows && is_due(number, game)
    }
}

/// Whether the next move could have this number.
fn is_due(number: usize, game: &Game) -> bool {
    let played = game.moves().len();
    game.is_set_up() || number == played + 1 || number == played / 2 + 1
}

pub(crate) fn is_score(text: &str) -> bool {
    SCORES.contains(&text.trim())
}

fn play_cell(scanner: &mut Scanner<'_>, game: &mut Game) -> Result<(), Cause> {
    let start = *scanner;
    let (column, row) = coordinates(scanner)
        .filter(|_| ends_move(scanner))
        .ok_or_else(|| Cause::NotAMove(quote(start.word())))?;
    let cell = row.checked_sub(1).and_then(|row| Cell::new(column, row)).ok_or_else(|| {
        Cause::NoSuchRow { word: quote(scanner.since(start)), size: game.rules().size() }
    })?;
    let number = game.moves().len() + 1;
    game.play(cell).map_err(|error| match error {
        PlayError::ColumnFull { .. } => {
            Cause::IllegalDrop { word: quote(scanner.since(start)), number, error }
        }
        _ => Cause::Illegal { number, error },
    })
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
