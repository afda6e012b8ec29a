//! A list of moves: `b2 a1`, `b2a1`, `b2, a1`, `1. b2 a1 2. c3`, and under gravity `d d e` or `4453`.

use super::error::{ParseError, blame, within};
use super::scanner::{Scanner, fold, is_separator, words};
use crate::cell::letter;
use crate::escape::quote;
use crate::{Cell, Game, PlayError};

/// Words that may close a list. They are no part of the game.
const RESULTS: [&str; 12] = [
    "1-0", "0-1", "1/2-1/2", "½-½", "0.5-0.5", "1:0", "0:1", "*", "resign", "resigns", "timeout",
    "forfeit",
];
/// On a wider board, `12` could be one column or two.
const MAX_DIGIT_COLUMNS: usize = 9;
/// In swap2 the colours are chosen after three stones or five.
const MAX_STONES_BEFORE_CHOICE: usize = 5;

const PASS: &str = "is a pass, and mnk has no passes";
const NOT_A_MOVE: &str = "is not a move: write a column letter and a row number, such as b2";
const NOT_A_DROP: &str = "is not a move: write a column, such as d or 4, or a cell, such as d1";
const TOO_WIDE: &str =
    "digits name columns only on boards of up to nine: write each column's letter";
const AMBIGUOUS: &str = "may be a column or a move number: put a full stop after a move number";

/// Plays the moves of one game, which may come in several pieces of text.
#[derive(Default)]
pub(crate) struct MoveList {
    pub(crate) game: Game,
    /// Whether nothing names the game, so that a move may be off the board for want of a hint.
    pub(super) is_default: bool,
    last_number: Option<usize>,
    /// Whether a digit has named a column, so that a bare number is no move number.
    has_digits: bool,
    /// Turns that placed no stone: a choice of colour, and the `--` that goes with one.
    empty_turns: usize,
    /// Whether another piece follows, so that this one may end in a move number.
    continues: bool,
}

impl MoveList {
    pub(crate) fn new(game: Game) -> Self {
        Self { game, ..Self::default() }
    }

    /// Plays all the moves of a piece, and is told whether the list `continues` after it.
    pub(crate) fn play(
        mut self,
        mut scanner: Scanner<'_>,
        continues: bool,
    ) -> Result<Self, ParseError> {
        self.continues = continues;
        loop {
            let gap = scanner.take_while(parts_moves);
            // Only a choice of colour makes a player skip a turn. To skip any other is to pass.
            let skip = gap.find(" --").map(|at| at + 1).or(gap.starts_with("-- ").then_some(0));
            let offset = scanner.offset();
            if let Some(at) = skip.filter(|_| !self.may_skip(scanner)) {
                return Err(blame("--", PASS).at(offset - gap.len() + at).after(&self.game));
            }
            self.empty_turns += gap.matches("--").count();
            // In `3-3-1-0` the last two are columns.
            let continues_columns = self.has_digits && gap == "-";
            if scanner.is_done() || (is_result(scanner.rest()) && !continues_columns) {
                return Ok(self);
            }
            self.read_item(&mut scanner, gap)
                .map_err(|error| error.at(offset).after(&self.game))?;
        }
    }

    /// Whether a `--` before `rest` goes with a choice of colour, or is followed by no move.
    fn may_skip(&self, rest: Scanner<'_>) -> bool {
        let mut words =
            rest.rest().split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        let is_early = self.game.moves().len() <= MAX_STONES_BEFORE_CHOICE;
        match words.next().filter(|_| !is_result(rest.rest())) {
            None => is_early || !self.continues,
            Some(word) => is_early && (self.empty_turns > 0 || is_choice(word)),
        }
    }

    /// Reads a move number, a choice of colour or a word of moves, which follows `gap`.
    fn read_item(&mut self, scanner: &mut Scanner<'_>, gap: &str) -> Result<(), ParseError> {
        let word = scanner.word();
        if self.read_number(scanner)? {
            Ok(())
        } else if self.game.rules().has_gravity() {
            // Lists of solved positions give a score after the columns.
            if gap.ends_with(" -") && word.starts_with(char::is_numeric) {
                return Err(blame(&format!("-{word}"), NOT_A_DROP));
            }
            self.play_word(scanner)
        } else if is_pass(word) {
            Err(blame(word, PASS))
        } else if is_choice(word)
            && (1..=MAX_STONES_BEFORE_CHOICE).contains(&self.game.moves().len())
        {
            scanner.take_while(char::is_alphabetic);
            self.empty_turns += 1;
            Ok(())
        } else {
            self.play_cell(scanner)
        }
    }

    /// Reads a move number if one comes next, and says whether it did.
    fn read_number(&mut self, scanner: &mut Scanner<'_>) -> Result<bool, ParseError> {
        let (word, mut ahead) = (scanner.word(), *scanner);
        let Some(number) = ahead.number() else { return Ok(false) };
        let rules = self.game.rules();
        let is_marked =
            ahead.take_while(|c| ".):".contains(c) || is_separator(c)).contains(['.', ')', ':']);
        let before_letter = ahead.peek().is_some_and(char::is_alphabetic);
        if rules.has_gravity() && ahead.is_done() && self.last_number.is_none() {
            return Ok(false); // Columns, and perhaps a closing full stop.
        }
        if rules.has_gravity()
            && !is_marked
            && (rules.width() <= MAX_DIGIT_COLUMNS || !before_letter)
        {
            let could_number = before_letter && !self.has_digits && number <= rules.size().area();
            let is_ambiguous = could_number && self.is_due(number);
            return if is_ambiguous { Err(blame(word, AMBIGUOUS)) } else { Ok(false) };
        }
        let has_turn = match ahead.peek() {
            None => self.continues,
            Some(_) => {
                rules.has_gravity() || ahead.rest().starts_with("--") || is_result(ahead.rest())
            }
        };
        if !(before_letter || (is_marked && has_turn)) {
            return Err(blame(word, NOT_A_MOVE));
        }
        *scanner = ahead;
        // A gap in the numbers means that moves are missing, which could give the later ones to
        // the wrong side.
        let last = self.last_number.replace(number);
        let follows = last.is_none_or(|last| matches!(number.checked_sub(last), Some(0 | 1)));
        if !(follows && self.is_due(number)) {
            let cause = "is out of order: is a move missing or repeated?";
            return Err(ParseError::new(format!("the move number {} {cause}", quote(word))));
        }
        Ok(true)
    }

    /// Whether the next move could have this number, which counts moves or pairs of moves.
    fn is_due(&self, number: usize) -> bool {
        let played = self.game.moves().len();
        let fits = |turns: usize| number == turns + 1 || number == turns / 2 + 1;
        self.game.is_set_up() || fits(played) || fits(played + self.empty_turns)
    }

    /// Under gravity, plays one word of cells, column letters and column digits.
    fn play_word(&mut self, scanner: &mut Scanner<'_>) -> Result<(), ParseError> {
        let start = *scanner;
        let (fail, width) =
            (|cause: &str| within(&quote(start.word()), cause), self.game.rules().width());
        let mut names = scanner.split_off(|c| c.is_ascii_alphanumeric());
        if names.is_done() || !ends_move(scanner) {
            return Err(blame(start.word(), NOT_A_DROP));
        }
        while !names.is_done() {
            if coordinates(&mut { names }).is_some() {
                self.play_cell(&mut names)?;
                continue;
            }
            let name = names.next_if(|_| true).expect("the word goes on");
            let (first, last) = match name {
                '0'..='9' if width > MAX_DIGIT_COLUMNS => return Err(fail(TOO_WIDE)),
                '0'..='9' => ('1', char::from(b'0' + width as u8)),
                _ => ('a', letter(width - 1)),
            };
            self.has_digits |= name.is_ascii_digit();
            let column = (first..=last).position(|c| c == name).ok_or_else(|| {
                fail(&format!("there is no column {name}: columns run {first} to {last}"))
            })?;
            // Any cell of a full column gets the right error.
            let top = Cell::new(column, self.game.rules().height() - 1);
            let cell = self.game.position().landing(column).or(top).expect("it is on the board");
            self.game.play(cell).map_err(|error| fail(&self.illegal(error)))?;
        }
        Ok(())
    }

    fn play_cell(&mut self, scanner: &mut Scanner<'_>) -> Result<(), ParseError> {
        let (start, size) = (*scanner, self.game.rules().size());
        let place = coordinates(scanner).filter(|_| ends_move(scanner));
        let (column, row) = place.ok_or_else(|| blame(start.word(), NOT_A_MOVE))?;
        let word = scanner.since(start);
        let cell = row.checked_sub(1).and_then(|row| Cell::new(column, row)).ok_or_else(|| {
            blame(word, &format!("is off a {size} board: rows run 1 to {}", size.height()))
        })?;
        self.game.play(cell).map_err(|error| match error {
            PlayError::ColumnFull { .. } => within(&quote(word), self.illegal(error)),
            _ => ParseError::new(self.illegal(error))
                .needing_hints(self.is_default && !self.game.rules().contains(cell)),
        })
    }

    fn illegal(&self, error: PlayError) -> String {
        format!("move {}: {error}", self.game.moves().len() + 1)
    }
}

pub(crate) fn is_choice(word: &str) -> bool {
    ["black", "white"].iter().any(|colour| word.eq_ignore_ascii_case(colour))
}

pub(crate) fn is_pass(word: &str) -> bool {
    word == "--" || word.eq_ignore_ascii_case("pass")
}

/// Whether `text` says how a game ended and no more, as `1-0` or `resign 0-1` does.
pub(crate) fn is_result(text: &str) -> bool {
    let mut words = words(text).peekable();
    let is_known =
        |word: &str| RESULTS.iter().any(|result| word.chars().map(fold).eq(result.chars()));
    words.peek().is_some() && words.all(is_known)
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
