//! A grid of integers, as people and spreadsheets save one.

use std::cmp::Ordering;

use anyhow::{Context, Error, Result};
use mnk_grid::{Grid, Size};
use mnk_rules::Encoding;
use mnk_rules::escape::quote;

use super::field::{self, Grouping};
use crate::exit::{bad_input, refuse};
use crate::input::{Lines, Source, is_comment};

const MAX_CELLS: usize = 50_000_000;
pub(super) const MAX_LINE_BYTES: usize = 16 << 20;
const MAX_BYTES: usize = 1 << 30;
/// Lines of titles and headers above the numbers.
const MAX_HEADINGS: usize = 100;
const EMPTY: &str = "the cell is empty";

/// Reads the grid below the first `skip` lines, and says what else it passed over.
pub(super) fn read(
    source: Source,
    encoding: Option<&'static Encoding>,
    skip: usize,
) -> Result<(Grid<i64>, Vec<String>)> {
    let (mut table, mut bytes) = (Table::default(), 0);
    for (number, line) in (1..).zip(Lines::new(source, encoding, MAX_LINE_BYTES)?) {
        let line = line.with_context(|| format!("line {number}"))?;
        bytes += line.len() + 1;
        if bytes > MAX_BYTES {
            refuse!("larger than the limit of {} GiB", MAX_BYTES >> 30);
        }
        table.is_ungrouped |= line.trim_start_matches('"').starts_with("sep=");
        if number > skip && (!is_comment(&line) || field::starts_with_error(&line)) {
            table.add(number, &line)?;
        }
    }
    table.finish()
}

/// Where in its line a row's values are, counted in fields.
#[derive(Clone, Copy)]
struct Span {
    line: usize,
    /// The empty fields before the first value.
    margin: usize,
    /// The margin, the values and any gaps among them.
    end: usize,
    /// All fields, with the empty ones at the end.
    fields: usize,
}

impl Span {
    fn width(self) -> usize {
        self.end - self.margin
    }

    fn fault(self, column: usize, fault: &str) -> Error {
        bad_input(format_args!("line {}, column {}: {fault}", self.line, column + 1))
    }

    /// Why a row cannot stand below `first`. Whichever lacks a value is the one at fault.
    fn mismatch(self, first: Self) -> Option<Error> {
        let narrower = if self.end < first.end { self } else { first };
        Some(match self.margin.cmp(&first.margin) {
            Ordering::Greater => self.fault(first.margin, EMPTY),
            Ordering::Less => first.fault(self.margin, EMPTY),
            Ordering::Equal if self.end == first.end => return None,
            Ordering::Equal if narrower.fields > narrower.end => {
                narrower.fault(narrower.end, EMPTY)
            }
            Ordering::Equal => {
                let (own, line, usual) = (self.width(), first.line, first.width());
                let fault =
                    format!("the row's length is {own}, but that of line {line} is {usual}");
                self.fault(narrower.end, &fault)
            }
        })
    }
}

/// A line above the numbers that is not all integers.
struct Heading {
    span: Span,
    numeric_fields: usize,
    quoted: String,
    /// What is wrong with it as a row.
    fault: Error,
}

impl Heading {
    /// A title may hold a number or two. A line with more, or with half its fields numeric and as
    /// many fields as a row, is a row with a bad cell, and skipping it would change the answer.
    fn is_damaged_row(&self, first: Span) -> bool {
        let (numeric, width) = (self.numeric_fields, self.span.width());
        if width == first.width() {
            2 * numeric >= width
        } else {
            numeric > 1 && 2 * numeric > width
        }
    }
}

#[derive(Default)]
struct Table {
    cells: Vec<i64>,
    first: Option<Span>,
    headings: Vec<Heading>,
    /// The line of the first row of empty cells below the numbers, which is padding unless more follow.
    gap: Option<usize>,
    /// Whether some line rules out that the separators group digits.
    is_ungrouped: bool,
    /// The first row that looks as if they do, and its text.
    grouped: Option<(usize, String)>,
}

impl Table {
    fn add(&mut self, number: usize, line: &str) -> Result<()> {
        let fields: Vec<&str> = field::split(line).collect();
        let Some(margin) = fields.iter().position(|field| !field.is_empty()) else {
            if self.first.is_some() && !fields.is_empty() {
                self.gap.get_or_insert(number);
            }
            return Ok(());
        };
        let end = fields.len() - fields.iter().rev().take_while(|field| field.is_empty()).count();
        let span = Span { line: number, margin, end, fields: fields.len() };
        if self.cells.len() + span.width() > MAX_CELLS {
            refuse!("more numbers than the limit of {MAX_CELLS}");
        }
        let pushed = self.push_row(span, &fields);
        if pushed.is_ok() {
            if let Some(gap) = self.gap {
                refuse!("line {gap}: this row's cells are all empty: fill them or remove the row");
            }
            self.note_grouping(number, line);
        }
        match (pushed, self.first) {
            (Ok(()), Some(first)) => span.mismatch(first).map_or(Ok(()), Err),
            (Ok(()), None) => {
                self.first = Some(span);
                let damaged = self.headings.iter().find(|heading| heading.is_damaged_row(span));
                let Some(Heading { fault, span, .. }) = damaged else { return Ok(()) };
                refuse!("{fault}; if that line is a title, pass --skip {}", span.line)
            }
            (Err(fault), None) if self.headings.len() < MAX_HEADINGS => {
                self.cells.clear();
                let numeric_fields = fields.iter().filter(|field| field::is_numeric(field)).count();
                let quoted = quote(line.trim());
                self.headings.push(Heading { span, numeric_fields, quoted, fault });
                Ok(())
            }
            (Err(_), None) => Err(self.no_numbers()),
            (Err(fault), Some(_)) => Err(fault),
        }
    }

    fn note_grouping(&mut self, number: usize, row: &str) {
        match (!self.is_ungrouped).then(|| field::grouping(row)) {
            Some(Grouping::Impossible) => self.is_ungrouped = true,
            Some(Grouping::Likely) if self.grouped.is_none() => {
                self.grouped = Some((number, quote(row.trim())));
            }
            _ => {}
        }
    }

    fn push_row(&mut self, span: Span, fields: &[&str]) -> Result<()> {
        for (column, field) in fields.iter().enumerate().take(span.end).skip(span.margin) {
            match field::integer(field) {
                Ok(number) => self.cells.push(number),
                Err(_) if field.is_empty() => return Err(span.fault(column, EMPTY)),
                Err(fault) => return Err(span.fault(column, &format!("{} {fault}", quote(field)))),
            }
        }
        Ok(())
    }

    /// Blames the first line that looks meant as a row.
    fn no_numbers(&self) -> Error {
        let row = self.headings.iter().find(|line| 2 * line.numeric_fields >= line.span.width());
        row.map_or_else(|| bad_input("no row of integers found"), |row| bad_input(&row.fault))
    }

    fn finish(self) -> Result<(Grid<i64>, Vec<String>)> {
        let first = self.first.ok_or_else(|| self.no_numbers())?;
        let is_header = |it: &Heading| it.span.width() == first.width() && it.quoted.contains(',');
        let has_header = self.headings.last().is_some_and(is_header);
        if let Some((line, text)) = self.grouped.filter(|_| !self.is_ungrouped && !has_header) {
            refuse!(
                "line {line}: {text} may have thousands separators: save the numbers without them, \
                 or part its {} columns with `;`",
                first.width()
            );
        }
        let skipped =
            |heading: &Heading| format!("line {}: skipped {}", heading.span.line, heading.quoted);
        let margin =
            (first.margin > 0).then(|| format!("the numbers start in column {}", first.margin + 1));
        let remarks = self.headings.iter().map(skipped).chain(margin).collect();
        let size = Size::new(first.width(), self.cells.len() / first.width());
        Ok((Grid::from_vec(size, self.cells)?, remarks))
    }
}
