//! A board on one line, and the side that moves on it: `xo./.x./..o x`.

use mnk_grid::Grid;

use super::error::{ParseError, within};
use super::hints::{Hints, Stated};
use super::scanner::{Scanner, fold, is_separator, words};
use crate::escape::quote;
use crate::{Player, Position, Rules};

pub(crate) const NOT_A_MARK: &str = "is not a mark: a diagram holds x, o and . for an empty cell";
pub(crate) const MIXED_MARKS: &str =
    "has both x and ●, and ● is read as x: write x and o, or ● and ○";

/// What a folded character says of a cell; `None` if it is no mark.
pub(crate) fn mark(c: char) -> Option<Option<Player>> {
    match c {
        'x' => Some(Some(Player::X)),
        'o' | '0' => Some(Some(Player::O)),
        '.' | '-' | '_' => Some(None),
        _ => None,
    }
}

fn is_symbol(c: char) -> bool {
    c == '/' || mark(c).is_some()
}

/// Reads a diagram if the text goes on with one. `stated` is the game named before it.
pub(crate) fn read(
    scanner: &mut Scanner<'_>,
    stated: Option<Rules>,
    hints: Hints,
) -> Result<Option<Position>, ParseError> {
    scanner.take_while(is_separator);
    let start = *scanner;
    let mut words = Vec::from_iter(words(scanner.rest()).take_while(|word| is_diagram_word(word)));
    // Under gravity x and o may be columns, and 0 is a mistake for one.
    if let Some(rules) = stated.or(hints.gravity_game()).filter(|rules| rules.has_gravity()) {
        words.truncate(without_columns(&words, rules));
    }
    for _ in &words {
        scanner.take_while(|c| !is_separator(c));
        scanner.take_while(is_separator);
    }
    if words.is_empty() {
        return Ok(None);
    }
    let text = words.join(" ");
    let (board, side) = split_side(&text);
    let word = quote(board);
    let position = marks(board, &word).and_then(|marks| set_up(marks, side, stated, hints, &word));
    position.map(Some).map_err(|error| error.at(start.offset()))
}

/// How many of `words` are a diagram and its side to move, rather than columns.
fn without_columns(words: &[&str], rules: Rules) -> usize {
    let is_stones = |word: &&str| word.chars().all(|c| mark(fold(c)).flatten().is_some());
    let mut cells = 0;
    let last_row = words.iter().position(|word| {
        cells += word.chars().map(fold).filter_map(mark).count();
        cells == rules.size().area()
    });
    match last_row.map(|last| words.split_at(last + 1)) {
        Some((rows, rest)) if rest.iter().all(is_stones) => {
            rows.len() + usize::from(rest.first().is_some_and(|side| side.chars().count() == 1))
        }
        _ if words.iter().all(is_stones) => 0,
        _ => words.len(),
    }
}

/// Makes a position of a diagram, which `word` names in messages.
pub(crate) fn set_up(
    marks: Grid<Option<Player>>,
    side: Option<Player>,
    stated: Option<Rules>,
    hints: Hints,
    word: &str,
) -> Result<Position, ParseError> {
    let board = Stated { size: Some((marks.width(), marks.height())), ..Stated::default() };
    let rules = stated.map_or_else(|| hints.complete_board(board, true, &|| word.into()), Ok)?;
    let ([x, o], side) = (count(&marks), side.or(side_by_count(&marks)));
    // A fault in the marks is reported first, since naming a side would not mend it.
    match Position::from_marks(rules, marks, side.unwrap_or(Player::X)) {
        Err(error) => Err(within(word, error)),
        Ok(_) if side.is_none() => Err(ParseError::new(format!(
            "{word} has {x} x and {o} o, which does not tell whose turn it is: add x or o after it"
        ))),
        Ok(position) => Ok(position),
    }
}

/// Whose turn it is if x began and the sides alternated.
pub(crate) fn side_by_count(marks: &Grid<Option<Player>>) -> Option<Player> {
    let [x, o] = count(marks);
    match x.checked_sub(o)? {
        0 => Some(Player::X),
        1 => Some(Player::O),
        _ => None,
    }
}

fn count(marks: &Grid<Option<Player>>) -> [usize; 2] {
    Player::ALL.map(|player| marks.as_slice().iter().filter(|&&mark| mark == Some(player)).count())
}

fn is_diagram_word(word: &str) -> bool {
    let mut chars = word.chars().map(fold);
    let holds_moves = chars.clone().any(|c| matches!(c, '1'..='9'));
    !holds_moves && (word.contains('/') || chars.all(is_symbol))
}

/// Splits off a last word that names the side to move.
fn split_side(text: &str) -> (&str, Option<Player>) {
    let Some((board, last)) = text.rsplit_once(' ') else {
        return (text, None);
    };
    let mut chars = last.chars().map(fold);
    let side = chars.next().and_then(mark).flatten().filter(|_| chars.next().is_none());
    // Where cells stand apart, a lone x or o may be the last of them: the last row is then short
    // without it.
    let cells = |row: &str| row.chars().filter(|c| !c.is_whitespace()).count();
    let is_cell =
        board.split_once('/').zip(board.rsplit_once('/')).is_some_and(|((top, _), (_, end))| {
            top.split_whitespace().count() == cells(top) && cells(end) + 1 == cells(top)
        });
    if side.is_some() && !is_cell { (board, side) } else { (text, None) }
}

/// Whether `board` has black stones beside crosses, so that the stones may be meant as o.
pub(crate) fn mixes_marks(board: &str) -> bool {
    let is_stone = |c: char| "●⚫".contains(c);
    board.contains(is_stone) && board.contains(|c| fold(c) == 'x' && !is_stone(c))
}

fn marks(board: &str, word: &str) -> Result<Grid<Option<Player>>, ParseError> {
    if mixes_marks(board) {
        return Err(ParseError::new(format!("{word} {MIXED_MARKS}")));
    }
    let folded: String = board.chars().map(fold).collect();
    if let Some(c) = folded.chars().find(|&c| !is_symbol(c) && !c.is_whitespace()) {
        return Err(within(word, format!("{} {NOT_A_MARK}", quote(&c.to_string()))));
    }
    let rows: Vec<&str> = if folded.contains('/') {
        folded.split_terminator('/').collect()
    } else {
        folded.split_whitespace().collect()
    };
    Grid::from_rows(rows.iter().map(|row| row.chars().filter_map(mark)))
        .map_err(|error| within(word, error))
}
