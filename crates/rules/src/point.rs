//! SGF's name for a place on the board: a letter for its column, and one for its row from the top.

use std::ops::RangeInclusive;

use mnk_grid::Pos;

use crate::Rules;
use crate::cell::letter;

pub(crate) fn parse(text: &str) -> Option<Pos> {
    let coordinate = |letter: u8| {
        letter.is_ascii_alphabetic().then(|| usize::from(letter.to_ascii_lowercase() - b'a'))
    };
    let &[column, row] = text.trim().as_bytes() else { return None };
    Some(Pos::new(coordinate(row)?, coordinate(column)?))
}

pub(crate) fn name(pos: Pos) -> String {
    String::from_iter([letter(pos.col), letter(pos.row)])
}

/// The rows and the columns of `aa`, or of `aa:cc` from corner to corner.
fn spans(text: &str) -> Option<[RangeInclusive<usize>; 2]> {
    let (from, to) = text.split_once(':').unwrap_or((text, text));
    let (a, b) = (parse(from)?, parse(to)?);
    Some([a.row.min(b.row)..=a.row.max(b.row), a.col.min(b.col)..=a.col.max(b.col)])
}

/// The places of those.
pub(crate) fn rectangle(text: &str) -> Option<impl Iterator<Item = Pos> + Clone + use<>> {
    let [rows, columns] = spans(text)?;
    Some(rows.flat_map(move |row| columns.clone().map(move |col| Pos::new(row, col))))
}

/// The places of any of some rectangles, each once. A file may have thousands that overlap, so a row is marked at once.
pub(crate) fn union<'a>(texts: impl Iterator<Item = &'a str>) -> Vec<Pos> {
    let mut covered = [0_u32; Rules::MAX];
    for [rows, columns] in texts.filter_map(spans) {
        covered[rows]
            .iter_mut()
            .for_each(|row| *row |= (2 << columns.end()) - (1 << columns.start()));
    }
    let all = (0..Rules::MAX).flat_map(|row| (0..Rules::MAX).map(move |col| Pos::new(row, col)));
    all.filter(|pos| covered[pos.row] >> pos.col & 1 == 1).collect()
}
