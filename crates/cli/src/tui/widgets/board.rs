//! The board with its coordinates: as large as the window allows, and scrolled if it must be.

use std::ops::Range;

use mnk_grid::Pos;
use mnk_rules::{Cell, Position, Rules};
use ratatui::layout::Rect;

use super::sprites::{SCALES, SMALLEST, Scale, UPRIGHT_SCALES};
use super::tile::{Label, Tile};
use super::upright::{SPELT_OUT_WIDTH, Upright};
use crate::tui::command::{Command, column_key};
use crate::tui::painter::{Painter, centred};
use crate::tui::theme::{Background, Tone};

/// Columns for the row numbers on the left, and for the scroll arrows on the right.
const GUTTER: u16 = 3;
const MARGIN: u16 = 1;
const PANEL_WIDTHS: Range<u16> = 26..36;
const PANEL_GAP: u16 = 2;
/// The rows that a panel needs, even beside a lower board.
const PANEL_HEIGHT: u16 = 17;
/// A narrower window has no room for a panel.
const PANEL_WINDOW: u16 = 56;

/// The largest scale at which the whole board fits, if it does at any.
fn fitting_scale(rules: Rules, width: u16, height: u16) -> Option<&'static Scale> {
    let scales = if rules.has_gravity() { UPRIGHT_SCALES } else { SCALES };
    scales.iter().find(|scale| {
        let (needed_width, needed_height) = extent(rules, scale);
        needed_width <= width && needed_height <= height
    })
}

/// The columns and rows that the whole board takes, coordinates included.
fn extent(rules: Rules, scale: &Scale) -> (u16, u16) {
    let (gutter, labels) = borders(rules);
    (
        gutter + rules.width() as u16 * scale.width + MARGIN,
        labels + rules.height() as u16 * scale.height + 1,
    )
}

/// The columns to the left of the cells, and the rows that must be free above them.
fn borders(rules: Rules) -> (u16, u16) {
    if rules.has_gravity() { (GUTTER + 1, 1) } else { (GUTTER, 0) }
}

/// The rows for the next disc above an upright board, if there are so many to `spare`.
fn hover_rows(rules: Rules, scale: &Scale, spare: u16) -> u16 {
    if rules.has_gravity() && spare >= scale.height { scale.height } else { 0 }
}

/// Where a board and the panel beside it go.
pub(in crate::tui) struct BoardLayout {
    pub(in crate::tui) board: Rect,
    pub(in crate::tui) panel: Option<Rect>,
    /// Whether the cells are too small to spell a value out.
    pub(in crate::tui) has_terse_labels: bool,
}

impl BoardLayout {
    pub(in crate::tui) fn new(rules: Rules, body: Rect) -> Self {
        let room = body.width.saturating_sub(PANEL_WIDTHS.start + PANEL_GAP + 1);
        let scale = fitting_scale(rules, room, body.height);
        let fits_only_alone =
            scale.is_none() && fitting_scale(rules, body.width, body.height).is_some();
        if body.width < PANEL_WINDOW || fits_only_alone {
            return Self { board: body, panel: None, has_terse_labels: true };
        }
        let (width, height) = extent(rules, scale.unwrap_or(SMALLEST));
        let width = width.min(room);
        let height = height
            + hover_rows(rules, scale.unwrap_or(SMALLEST), body.height.saturating_sub(height));
        let panel_width = (body.width - width - PANEL_GAP - 1).min(PANEL_WIDTHS.end);
        let both = centred(body, width + PANEL_GAP + panel_width, height.max(PANEL_HEIGHT));
        // The row below the body is mostly blank, so a spare row does more good above.
        let y = body.y + (body.height - both.height).div_ceil(2);
        let board = Rect { y, width, height: height.min(both.height), ..both };
        let panel = Rect::new(board.right() + PANEL_GAP, y, panel_width, body.bottom() - y);
        Self {
            board,
            panel: Some(panel),
            has_terse_labels: scale.is_none_or(|scale| {
                if rules.has_gravity() { scale.width < SPELT_OUT_WIDTH } else { scale.height < 4 }
            }),
        }
    }
}

pub(in crate::tui) struct Board<'a> {
    pub(in crate::tui) position: &'a Position,
    pub(in crate::tui) last_move: Option<Cell>,
    pub(in crate::tui) cursor: Option<Cell>,
    pub(in crate::tui) label: &'a dyn Fn(Cell) -> Option<Label>,
}

/// The part of `0..total` on show: `room` long, and starting at `first` unless `focus` has left it.
/// A step past the edge scrolls by one, and a jump puts `focus` in the middle.
fn visible(first: usize, focus: usize, room: usize, total: usize) -> Range<usize> {
    let room = room.clamp(1, total);
    let nearest = first.clamp((focus + 1).saturating_sub(room), focus);
    let first = if nearest.abs_diff(first) > 1 { focus.saturating_sub(room / 2) } else { nearest };
    let first = first.min(total - room);
    first..first + room
}

impl Board<'_> {
    pub(in crate::tui) fn draw(&self, painter: &mut Painter<'_>, area: Rect) {
        let rules = self.position.rules();
        let scale = fitting_scale(rules, area.width, area.height).unwrap_or(SMALLEST);
        let (gutter, labels) = borders(rules);
        let focus =
            self.cursor.or(self.last_move).and_then(|cell| rules.pos(cell)).unwrap_or_default();
        let room = area.width.saturating_sub(gutter + MARGIN) / scale.width;
        let columns = visible(painter.scroll.column, focus.col, room.into(), rules.width());
        let room = area.height.saturating_sub(labels + 1) / scale.height;
        let rows = visible(painter.scroll.row, focus.row, room.into(), rules.height());
        (painter.scroll.column, painter.scroll.row) = (columns.start, rows.start);

        let (width, height) =
            (columns.len() as u16 * scale.width, rows.len() as u16 * scale.height);
        let headroom =
            labels + hover_rows(rules, scale, area.height.saturating_sub(labels + height + 1));
        let frame = centred(area, gutter + width + MARGIN, headroom + height + 1);
        let cells = Rect::new(frame.x + gutter, frame.y + headroom, width, height);
        if rules.has_gravity() {
            let Self { position, last_move, cursor, label } = *self;
            let rows = rows.clone();
            Upright { position, last_move, cursor, label, scale, holes: cells, headroom, rows }
                .draw(painter, columns.clone());
        } else {
            self.draw_tiles(painter, cells, scale, &columns, &rows);
        }
        let middle = if rules.has_gravity() { scale.height / 2 } else { (scale.height - 1) / 2 };
        for (y, row) in (cells.y + middle..).step_by(scale.height.into()).zip(rows.clone()) {
            let number = rules.height() - row;
            let current = self.cursor.is_some_and(|cursor| cursor.row() + 1 == number);
            coordinate(
                painter,
                frame.x,
                y,
                &format!("{number:>2}"),
                current && !rules.has_gravity(),
            );
        }
        draw_scroll_arrows(painter, cells, rules, focus, &columns, &rows);
    }

    fn draw_tiles(
        &self,
        painter: &mut Painter<'_>,
        cells: Rect,
        scale: &Scale,
        columns: &Range<usize>,
        rows: &Range<usize>,
    ) {
        let rules = self.position.rules();
        let line: Vec<Cell> = self.position.winning_line().collect();
        for (pos, cell) in rules.size().positions().zip(rules.cells()) {
            if !columns.contains(&pos.col) || !rows.contains(&pos.row) {
                continue;
            }
            let x = cells.x + (pos.col - columns.start) as u16 * scale.width;
            let y = cells.y + (pos.row - rows.start) as u16 * scale.height;
            let spot = Rect::new(x, y, scale.width, scale.height);
            self.tile(cell, &line).draw(painter, spot, scale);
            if self.cursor.is_some() {
                painter.on_click(spot, Command::Pick(cell));
            }
            if pos.row == rows.start {
                let current = self.cursor.is_some_and(|cursor| cursor.column() == cell.column());
                let letter = column_key(cell.letter()).to_string();
                coordinate(painter, x + (scale.width - 1) / 2, cells.bottom(), &letter, current);
            }
        }
    }

    fn tile(&self, cell: Cell, line: &[Cell]) -> Tile {
        let background = if line.contains(&cell) {
            Background::Line
        } else if self.last_move == Some(cell) {
            Background::LastMove
        } else if (cell.column() + cell.row()).is_multiple_of(2) {
            Background::Dark
        } else {
            Background::Light
        };
        Tile {
            mark: self.position.get(cell),
            label: (self.label)(cell),
            background,
            has_cursor: self.cursor == Some(cell) && self.position.outcome().is_none(),
            neighbours: (cell.column() + 1 < self.position.rules().width(), cell.row() > 0),
        }
    }
}

fn coordinate(painter: &mut Painter<'_>, x: u16, y: u16, text: &str, current: bool) {
    let theme = painter.theme;
    let style = if current { theme.text(Tone::Accent).bold() } else { theme.text(Tone::Muted) };
    painter.put(x, y, text, style);
}

/// An arrow on each side where more of the board lies. A click moves the cursor past that edge.
fn draw_scroll_arrows(
    painter: &mut Painter<'_>,
    cells: Rect,
    rules: Rules,
    focus: Pos,
    columns: &Range<usize>,
    rows: &Range<usize>,
) {
    let glyphs = painter.theme.glyphs();
    let in_column = |col: Option<usize>| rules.cell(Pos { col: col?, ..focus });
    let in_row = |row: Option<usize>| rules.cell(Pos { row: row?, ..focus });
    let arrows = [
        (in_column(columns.start.checked_sub(1)), cells.x - 1, cells.bottom(), glyphs.left),
        (in_column(Some(columns.end)), cells.right(), cells.bottom(), glyphs.right),
        (in_row(rows.start.checked_sub(1)), cells.right(), cells.y, glyphs.up),
        (in_row(Some(rows.end)), cells.right(), cells.bottom() - 1, glyphs.down),
    ];
    for (hidden, x, y, glyph) in arrows {
        let Some(hidden) = hidden else { continue };
        let area = painter.put(x, y, glyph, painter.theme.text(Tone::Accent).bold());
        painter.on_click(area, Command::Point(hidden));
    }
}
