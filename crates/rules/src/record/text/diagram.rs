//! A board drawn over several lines.

use mnk_grid::{Grid, Size};

use super::classify::{SEPARATORS, is_row, mistyped_mark, plain, split_labels};
use super::line::{Kind, Line};
use super::{goban, matrix, numbered};
use crate::notation::{MIXED_MARKS, mark, mixes_marks};
use crate::{Player, ReadError, Rules};

type Mark = Option<Player>;

#[derive(Clone)]
struct Row<'a> {
    line: &'a Line<'a>,
    label: Option<usize>,
    /// Without the label, in plain characters.
    cells: String,
}

impl<'a> Row<'a> {
    fn new(line: &'a Line<'a>) -> Self {
        let text = plain(line.text);
        let (label, cells) = split_labels(&text);
        Self { line, label, cells: cells.into() }
    }

    /// Whether this may be a ruling or padding rather than an empty row.
    fn is_ambiguous(&self) -> bool {
        let is_dashes = self.label.is_none() && self.cells.chars().all(|c| "-_ ".contains(c));
        is_dashes || self.line.kind == Kind::Blank
    }

    /// `---` or `|-|-|-|`.
    fn is_dashes(&self) -> bool {
        self.label.is_none()
            && self.cells.contains('-')
            && self.cells.chars().all(|c| "-| ".contains(c))
    }

    /// Whether this is drawn as `model` is. A ruling is wider, by the gaps between the cells; a row
    /// that is one cell out stays, to be reported.
    fn could_be_beside(&self, model: &Self) -> bool {
        let marks = |row: &Self| unseparated(&row.cells).len();
        model.label.is_none()
            && match separator(&model.cells) {
                Some(c) => self.cells.matches(c).count() == model.cells.matches(c).count(),
                None => self.line.kind == Kind::Row && marks(self).abs_diff(marks(model)) < 2,
            }
    }
}

const AMBIGUOUS_ROWS: &str = "this row may continue the diagram above or start another: \
    put the game, such as `3,3,3`, on a line before each";

const AMBIGUOUS_DASHES: &str = "these dashes may be a ruling or a row of empty cells: \
    write `.` for each empty cell and leave rulings out, or put the game, such as `3,3,3`, above";

const AMBIGUOUS_HEADER: &str = "this may be the table's blank header or a row of empty cells: \
    put the game, such as `3,3,3`, above";

/// Reads the marks of `lines`, at least one of which is a row. `expected` is the size that the
/// board should have, if anything tells, and `has_moves` whether cells are named beside it.
pub(super) fn read(
    lines: &[Line<'_>],
    expected: Option<Size>,
    has_moves: bool,
) -> Result<Grid<Mark>, ReadError> {
    let row_lines = Vec::from_iter(lines.iter().filter(|line| line.kind == Kind::Row));
    let is_frame = |line: &&Line<'_>| line.text.trim().chars().all(|c| c == '-');
    let (frames, numbers): (Vec<&Line<'_>>, Vec<_>) = row_lines.iter().copied().partition(is_frame);
    // Among zeros alone, which may be o's, dashes may be empty cells.
    let has_stones = || numbers.iter().any(|line| line.text.contains(['1', '2']));
    if numbers.iter().all(|line| line.is_matrix) && (frames.is_empty() || has_stones()) {
        return matrix::read(&numbers, expected);
    }
    if let Some(error) = lines.iter().find_map(mistyped_mark) {
        return Err(error);
    }
    if mixes_marks(&String::from_iter(row_lines.iter().map(|line| line.text))) {
        return Err(row_lines[0].error(format!("the diagram {MIXED_MARKS}")));
    }
    let mut rows = match rows_of_goban(lines) {
        Some(rows) => rows,
        None => match read_numbered(lines)? {
            Some(marks) => return Ok(marks),
            None => without_rulings(rows(lines, expected), lines, expected)?,
        },
    };
    if let Some(row) = rows.get(Rules::MAX) {
        return Err(row.line.error(format!("a board has at most {} rows", Rules::MAX)));
    }
    if has_moves && rows.len() > 1 && rows[0].label == Some(1) {
        let cause = "rows count from the top here, but from the bottom in moves";
        return Err(rows[0].line.error(cause));
    }
    let mut marks = split(&rows, lines, expected)
        .unwrap_or_else(|| rows.iter().map(|row| unseparated(&row.cells)).collect());
    if has_spare_header(&marks, lines, expected) {
        expected.ok_or_else(|| rows[0].line.error(AMBIGUOUS_HEADER))?;
        rows.remove(0);
        marks.remove(0);
    }
    let width = marks[0].len();
    if let Some((row, marks)) = rows.iter().zip(&marks).find(|(_, marks)| marks.len() != width) {
        let cause = format!("has length {}, but the first row has {width}", marks.len());
        return Err(row.line.blame(cause));
    }
    let marks = Grid::from_rows(marks).expect("the rows are of one length");
    check_labels(&rows, lines, marks.size())?;
    if expected != Some(marks.size()) && marks.width() != marks.height() {
        check_gaps(&rows, lines)?;
        check_spaces(&rows)?;
    }
    Ok(marks)
}

/// The rows of a board that is drawn as a grid, if this is one. A line of crossings alone is a row
/// if it has as many as one, and otherwise a frame.
fn rows_of_goban<'a>(lines: &'a [Line<'a>]) -> Option<Vec<Row<'a>>> {
    let drawn =
        lines.iter().filter(|line| matches!(line.kind, Kind::Row | Kind::Ruling)).map(Row::new);
    let model = drawn.clone().find(|row| goban::is_row((row.label, &row.cells)))?;
    let width = goban::points(&model.cells)?.len();
    let with_points = |row: Row<'a>| {
        let marks = || row.cells.replace('-', "").chars().filter(|&c| mark(c).is_some()).collect();
        let cells: String = goban::points(&row.cells).unwrap_or_else(marks);
        let is_row =
            if row.line.kind == Kind::Row { !cells.is_empty() } else { cells.len() == width };
        is_row.then_some(Row { cells, ..row })
    };
    Some(drawn.filter_map(with_points).collect())
}

/// The lines that are rows. A line of dashes or of bare separators that is as wide as a row is an
/// empty row, unless only leaving out all such lines gives the `expected` height.
fn rows<'a>(lines: &'a [Line<'a>], expected: Option<Size>) -> Vec<Row<'a>> {
    let candidates = lines.iter().filter(|line| matches!(line.kind, Kind::Row | Kind::Blank));
    let mut rows: Vec<Row<'_>> = candidates.map(Row::new).collect();
    let Some(model) = rows.iter().find(|row| !row.is_ambiguous()).cloned() else {
        rows.retain(|row| row.line.kind == Kind::Row);
        return rows;
    };
    rows.retain(|row| !row.is_ambiguous() || row.could_be_beside(&model));
    let certain = rows.iter().filter(|row| !row.is_ambiguous()).count();
    let dashes_are_cells =
        rows.iter().any(|row| !row.is_ambiguous() && row.cells.contains(['-', '_']));
    if !dashes_are_cells && expected.is_some_and(|size| size.height() == certain) {
        rows.retain(|row| !row.is_ambiguous());
    }
    rows
}

/// Tells rulings with one dash to a cell, such as Markdown's `|-|-|-|`, from empty rows: by how the
/// other empty cells are written, then by the `expected` height or else that of a square.
fn without_rulings<'a>(
    mut rows: Vec<Row<'a>>,
    lines: &[Line<'_>],
    expected: Option<Size>,
) -> Result<Vec<Row<'a>>, ReadError> {
    let (dashes, others): (Vec<_>, Vec<_>) = rows.iter().cloned().partition(Row::is_dashes);
    let Some(first) = dashes.first().filter(|_| !others.is_empty()) else { return Ok(rows) };
    let (width, is_barred) = (unseparated(&first.cells).len(), first.cells.contains('|'));
    let known = expected.filter(|size| size.width() == width).map(|size| size.height());
    let height = known.unwrap_or(width);
    let is_under_header = |row: &&Row<'_>| {
        let second = lines.iter().filter(|line| line.kind != Kind::Blank).nth(1);
        is_barred && rows.len() > 2 && second.is_some_and(|line| line.number == row.line.number)
    };
    let markdown = dashes.iter().find(is_under_header);
    let dashes_are_cells = others.iter().any(|row| row.cells.contains('-'));
    let empty_otherwise = others.iter().any(|row| {
        row.cells.contains(['.', '_']) || (is_barred && unseparated(&row.cells).len() < width)
    });
    let alternate = rows.iter().enumerate().all(|(index, row)| row.is_dashes() == (index % 2 == 1));

    if is_barred && (others[0].label.is_some() || (empty_otherwise && !dashes_are_cells)) {
        return Ok(others);
    }
    if known == Some(rows.len()) {
        return Ok(rows);
    }
    if dashes_are_cells {
        if let Some(ruling) = markdown.filter(|_| rows.len() == height + 1) {
            known.ok_or_else(|| ruling.line.error(AMBIGUOUS_DASHES))?;
            rows.retain(|row| row.line.number != ruling.line.number);
        }
        Ok(rows)
    } else if others.len() == height && (markdown.is_some() || alternate) {
        Ok(others)
    } else if markdown.is_some() || (empty_otherwise && rows.len() != height) {
        Err(first.line.error(AMBIGUOUS_DASHES))
    } else {
        Ok(rows)
    }
}

/// Whether a Markdown table has a blank header, and one row too many with it.
fn has_spare_header(marks: &[Vec<Mark>], lines: &[Line<'_>], expected: Option<Size>) -> bool {
    let mut table =
        lines.iter().filter(|line| line.kind != Kind::Blank).map(|line| line.text.trim());
    let is_made_of =
        |text: &str, set: &str| text.starts_with('|') && text.chars().all(|c| set.contains(c));
    marks.len() == expected.map_or(marks[0].len(), |size| size.height()) + 1
        && table.next().is_some_and(|header| is_made_of(header, "| "))
        && table.next().is_some_and(|ruling| is_made_of(ruling, "|-: ") && ruling.contains('-'))
}

fn separator(row: &str) -> Option<char> {
    SEPARATORS.into_iter().find(|&separator| row.contains(separator))
}

fn unseparated(row: &str) -> Vec<Mark> {
    row.chars().filter_map(mark).collect()
}

/// The cells of each row, if there is one between each two separators. It may be blank. With several
/// marks between two separators, those are only a frame, as in `| x o . |`.
fn split(rows: &[Row<'_>], lines: &[Line<'_>], expected: Option<Size>) -> Option<Vec<Vec<Mark>>> {
    let separator = rows.iter().find_map(|row| separator(&row.cells))?;
    let fields: Vec<Vec<&str>> =
        rows.iter().map(|row| row.cells.split(separator).map(str::trim).collect()).collect();
    let count = fields[0].len();
    let left_blank = fields.iter().all(|row| row.first() == Some(&""));
    let right_blank = fields.iter().all(|row| row.last() == Some(&""));
    let is_framed =
        separator == '|' && left_blank && right_blank && is_framed(count, lines, expected);

    // A blank outer column is not part of the board if it is outside a frame, follows the rows'
    // numbers, is one too many, or is not how the other empty cells are shown.
    let is_outside = is_framed || rows.iter().any(|row| row.cells.contains(['.', '-']));
    let left = usize::from(left_blank && (is_outside || rows[0].label.is_some()));
    let one_too_many = expected.is_some_and(|size| left + size.width() + 1 == count);
    let right = usize::from(right_blank && (is_outside || one_too_many));

    // Underscores may be the ruling itself: `_x_|_o_|___`.
    let padding: &[char] = if !is_framed && count > 2 { &['_'] } else { &[] };
    let cell = |field: &&str| {
        let marks = unseparated(field.trim_matches(padding));
        (marks.len() <= 1).then(|| marks.first().copied().flatten())
    };
    fields.iter().map(|row| row.get(left..row.len() - right)?.iter().map(cell).collect()).collect()
}

/// Whether rows that all begin and end with `|` have a frame, or else blank outer columns.
fn is_framed(fields: usize, lines: &[Line<'_>], expected: Option<Size>) -> bool {
    let ruling = lines.iter().find(|line| line.kind == Kind::Ruling).map(|line| line.text.trim());
    match (expected, ruling) {
        (Some(size), _) if size.width() + 2 == fields => true,
        (Some(size), _) if size.width() == fields => false,
        (_, Some(ruling)) if ruling.contains(['+', '|', '┼']) => !ruling.starts_with(['-', '─']),
        _ => fields > 3 || lines.iter().any(|line| line.text.contains('.')),
    }
}

/// Labels tell of a row or a column that was lost in pasting.
fn check_labels(rows: &[Row<'_>], lines: &[Line<'_>], size: Size) -> Result<(), ReadError> {
    let from_top = rows[0].label == Some(1);
    let due = |index: usize| if from_top { index + 1 } else { size.height() - index };
    let is_labelled = rows.iter().any(|row| row.label.is_some());
    let misnumbered = rows.iter().enumerate().find(|&(index, row)| row.label != Some(due(index)));
    if let Some((index, row)) = misnumbered.filter(|_| is_labelled) {
        let (due, height) = (due(index), size.height());
        return Err(row.line.blame(format!("should be row {due} of these {height}")));
    }
    let miscounts =
        |line: &&Line<'_>| matches!(line.kind, Kind::Letters(n) if n > 1 && n != size.width());
    let cause = format!("does not label {} columns", size.width());
    lines.iter().find(miscounts).map_or(Ok(()), |line| Err(line.blame(cause)))
}

/// Blank lines between some rows and not others may part two diagrams.
fn check_gaps(rows: &[Row<'_>], lines: &[Line<'_>]) -> Result<(), ReadError> {
    let is_gap = |pair: &&[Row<'_>]| {
        let between = pair[0].line.number + 1..pair[1].line.number;
        lines.iter().any(|line| line.kind == Kind::Blank && between.contains(&line.number))
    };
    match rows.windows(2).find(is_gap) {
        Some(pair) if !rows.windows(2).all(|pair| is_gap(&pair)) => {
            Err(pair[1].line.error(AMBIGUOUS_ROWS))
        }
        _ => Ok(()),
    }
}

/// Marks that do not line up, on a board with no empty cell, may have spaces for empty cells.
fn check_spaces(rows: &[Row<'_>]) -> Result<(), ReadError> {
    let is_bare =
        |row: &Row<'_>| row.label.is_none() && row.cells.chars().all(|c| "xo0 ".contains(c));
    let shape = |row: &Row<'_>| row.cells.trim_end().replace(['o', '0'], "x");
    match rows.iter().find(|row| shape(row) != shape(&rows[0])) {
        Some(row) if rows.iter().all(is_bare) => {
            Err(row.line.error("spaces here may be empty cells: write `.` for each empty cell"))
        }
        _ => Ok(()),
    }
}

/// The marks of `lines` if their empty cells are numbered, or `None` if they can be a usual diagram.
fn read_numbered(lines: &[Line<'_>]) -> Result<Option<Grid<Mark>>, ReadError> {
    let rows = lines.iter().filter(|line| matches!(line.kind, Kind::Row | Kind::Letters(_)));
    let rows =
        rows.map(|line| plain(line.text)).filter(|row| !row.chars().all(|c| "-_| ".contains(c)));
    let rows: Option<Vec<_>> = rows.map(|row| numbered::cells(&row)).collect();
    let marks = rows.as_deref().and_then(numbered::marks);
    match lines.iter().find(|line| line.kind == Kind::Row && !is_row(&plain(line.text))) {
        Some(line) if marks.is_none() => Err(line.blame(
            "has numbers for cells, but the board is not numbered row by row from 1: \
             write `.` for each empty cell",
        )),
        Some(_) => Ok(marks),
        // Each number could also label a row or a column.
        None => Ok(marks.filter(|marks| marks.width() == marks.height())),
    }
}
