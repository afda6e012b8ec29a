//! A board of numbers, as NumPy and Kaggle print one: 0 is empty, 1 is x, and 2 or -1 is o.

use mnk_grid::{Grid, Size};

use super::line::Line;
use crate::{Player, ReadError};

/// What NumPy and PyTorch put before the brackets.
const CONSTRUCTORS: [&str; 4] = ["array(", "np.array(", "matrix(", "tensor("];

/// `text` without the call that may surround its numbers.
fn numbers_of(text: &str) -> &str {
    let text = text.trim();
    let text = CONSTRUCTORS.iter().find_map(|name| text.strip_prefix(name)).unwrap_or(text);
    text.split_once("dtype=").map_or(text, |(numbers, _)| numbers).trim_end_matches(')')
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",;|│[]\"".contains(c))
        .filter(|word| !word.is_empty())
}

/// `1`, `1.`, `1.0` or `1.00e+00`.
fn value(word: &str) -> Option<i8> {
    let (whole, fraction) = word.split_once('.').unwrap_or((word, ""));
    let value = whole.parse().ok().filter(|_| ["-1", "-0", "0", "1", "2"].contains(&whole))?;
    ["", "e+00", "E+00"].contains(&fraction.trim_start_matches('0')).then_some(value)
}

/// How many numbers `text` holds, if it could be a row.
pub(super) fn width(text: &str) -> Option<usize> {
    let numbers = numbers_of(text);
    // In `1. 2 1`, the first is a move's number.
    let has_point = words(numbers).next().is_some_and(|first| first.contains('.'));
    let fits = |word: &str| value(word).is_some() && word.contains('.') == has_point;
    let count = words(numbers).try_fold(0, |count, word| fits(word).then_some(count + 1))?;
    // An empty field may be a cell, which the rows would close up over.
    let is_delimiter = |c: char| ",;\t".contains(c);
    let mut fields =
        numbers.trim_matches(|c: char| is_delimiter(c) || c == ' ').split(is_delimiter);
    if count > 1 && fields.any(|field| field.trim().is_empty()) {
        return None;
    }
    let is_bracketed = count == 1 && numbers.contains(']');
    let is_frame = ["[", "]", "],"].contains(&numbers) || (count == 0 && text.contains("dtype="));
    (count > 1 || is_bracketed || is_frame).then_some(count)
}

/// Whether a row can be nothing else. `1,2,2` may name a game, and `1 2` may be columns.
pub(super) fn is_unmistakable(row: &str) -> bool {
    row.contains(['[', ']', ')']) || words(row).any(|word| value(word).is_some_and(|it| it < 1))
}

/// Reads `rows`, which all have a [`width`]. One long row is folded to the `expected` size.
pub(super) fn read(
    rows: &[&Line<'_>],
    expected: Option<Size>,
) -> Result<Grid<Option<Player>>, ReadError> {
    // NumPy wraps a long row, so where there are brackets they end the rows.
    let has_brackets = rows.iter().any(|row| row.text.contains(']'));
    let end = if has_brackets { " " } else { "]" };
    let text = String::from_iter(rows.iter().flat_map(|row| [numbers_of(row.text), end]));
    if has_brackets && text.matches('[').count() != text.matches(']').count() {
        return Err(rows[rows.len() - 1].error("the brackets of this board do not close"));
    }
    let packed = String::from_iter(text.chars().filter(|&c| !c.is_whitespace() && c != ','));
    if has_brackets && packed.contains("]][") {
        return Err(rows[0].error(
            "here are several boards: put the game, such as `3,3,3`, on a line before each",
        ));
    }
    let numbers = text.split(']').map(|row| Vec::from_iter(words(row).filter_map(value)));
    let mut numbers = Vec::from_iter(numbers.filter(|row| !row.is_empty()));
    let all = numbers.concat();
    if all.contains(&2) && all.contains(&-1) {
        return Err(
            rows[0].error("this board has both 2 and -1: write 1 for x, and one of them for o")
        );
    }
    let is_flat = numbers.len() == 1 || numbers.len() == all.len();
    if let Some(size) = expected.filter(|size| is_flat && size.area() == all.len()) {
        numbers = all.chunks(size.width()).map(Vec::from).collect();
    } else if numbers.len() <= 1 && has_brackets {
        let cause = format!("a list of {} cells does not say how wide its board is", all.len());
        return Err(rows[0].error(cause).needing_hints(true));
    }
    let mark =
        |&number: &i8| (number != 0).then_some(if number == 1 { Player::X } else { Player::O });
    Grid::from_rows(numbers.iter().map(|row| row.iter().map(mark)))
        .map_err(|error| rows[0].error(format!("in this board, {error}")))
}
