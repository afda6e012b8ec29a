//! The board with its coordinates: as large as the window allows, and scrolled if it must be.

use std::ops::Range;

use mnk_grid::Pos;
use mnk_play::view;
use mnk_rules::{Cell, Rules};
use ratatui::layout::Rect;

use super::spot::Spot;
use super::sprites::{Scale, scales};
use super::upright::{SPELT_OUT_WIDTH, Upright};
use super::{stones, tile};
use crate::tui::command::{Command, column_key};
use crate::tui::painter::{Painter, centred};
use crate::tui::theme::{Emphasis, Pieces, Tone};

/// Columns for the row numbers on the left, and for the scroll arrows on the right.
const GUTTER: u16 = 3;
const MARGIN: u16 = 1;
const PANEL_WIDTHS: Range<u16> = 26..42;
const PANEL_GAP: u16 = 2;
/// The rows that a panel needs, even beside a lower board.
const PANEL_HEIGHT: u16 = 18;
/// A narrower window has no room for a panel.
const PANEL_WINDOW: u16 = 56;

/// The largest scale at which the whole board fits, if it does at any.
fn fitting_scale(board: &view::Board, width: u16, height: u16) -> Option<&'static Scale> {
    let rules = board.position.rules();
    scales(rules, board.numbered.is_some()).iter().find(|scale| {
        let (needed_width, needed_height) = extent(rules, scale);
        needed_width <= width && needed_height <= height
    })
}

fn smallest_scale(rules: Rules) -> &'static Scale {
    scales(rules, false).last().expect("every game has scales")
}

/// The columns and rows that the whole board takes, coordinates included.
fn extent(rules: Rules, scale: &Scale) -> (u16, u16) {
    let (gutter, labels) = borders(rules);
    let (width, height) =
        (rules.width() as u16 * scale.width, rules.height() as u16 * scale.height);
    (gutter + width + MARGIN, labels + height + 1)
}

/// The columns to the left of the cells, and the rows that must be free above them.
fn borders(rules: Rules) -> (u16, u16) {
    match Pieces::of(rules) {
        Pieces::Marks => (GUTTER, 0),
        Pieces::Stones => (GUTTER + 1, 0),
        Pieces::Discs => (GUTTER + 1, 1),
    }
}

/// The rows above the cells that are taken if there are so many to `spare`: for the next disc, or for a wooden rim.
fn optional_rows(rules: Rules, scale: &Scale, spare: u16) -> u16 {
    let wanted = match Pieces::of(rules) {
        Pieces::Marks => 0,
        Pieces::Stones => u16::from(scale.height == 1),
        Pieces::Discs => scale.height,
    };
    if spare >= wanted { wanted } else { 0 }
}

/// Where a board and the panel beside it go.
pub(in crate::tui) struct BoardLayout {
    pub(in crate::tui) board: Rect,
    pub(in crate::tui) panel: Option<Rect>,
    /// Whether the cells are too small to spell a value out.
    pub(in crate::tui) has_terse_labels: bool,
}

impl BoardLayout {
    /// The rows that the whole board takes at its smallest.
    pub(in crate::tui) fn least_height(rules: Rules) -> u16 {
        extent(rules, smallest_scale(rules)).1
    }

    /// Stones that bear their numbers may take more room.
    pub(in crate::tui) fn new(board: &view::Board, body: Rect) -> Self {
        let rules = board.position.rules();
        let room = body.width.saturating_sub(PANEL_WIDTHS.start + PANEL_GAP + 1);
        let scale = fitting_scale(board, room, body.height);
        let fits_only_alone =
            scale.is_none() && fitting_scale(board, body.width, body.height).is_some();
        if body.width < PANEL_WINDOW || fits_only_alone {
            return Self { board: body, panel: None, has_terse_labels: true };
        }
        let scale = scale.unwrap_or(smallest_scale(rules));
        let (width, height) = extent(rules, scale);
        let width = width.min(room);
        let height = height + optional_rows(rules, scale, body.height.saturating_sub(height));
        // A margin on the left is kept while the panel can spare it.
        let rest = body.width - width - PANEL_GAP - 1;
        let panel_width = (rest - u16::from(rest > PANEL_WIDTHS.start)).min(PANEL_WIDTHS.end);
        let both = centred(body, width + PANEL_GAP + panel_width, height.max(PANEL_HEIGHT));
        // The row below the body is mostly blank, so a spare row does more good above.
        let y = body.y + (body.height - both.height).div_ceil(2);
        let board = Rect { y, width, height: height.min(both.height), ..both };
        let panel = Rect::new(board.right() + PANEL_GAP, y, panel_width, body.bottom() - y);
        let has_terse_labels =
            if rules.has_gravity() { scale.width < SPELT_OUT_WIDTH } else { scale.height < 4 };
        Self { board, panel: Some(panel), has_terse_labels }
    }
}

pub(in crate::tui) struct Board<'a> {
    pub(in crate::tui) view: &'a view::Board,
    pub(in crate::tui) cursor: Option<Cell>,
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
    pub(in crate::tui) fn draw(&self, painter: &mut Painter, area: Rect) {
        let Self { view, cursor } = *self;
        let rules = view.position.rules();
        // A list of games shows boards of any kind.
        painter.theme.pieces = Pieces::of(rules);
        let scale = fitting_scale(view, area.width, area.height).unwrap_or(smallest_scale(rules));
        let (gutter, labels) = borders(rules);
        let focus = cursor.or(view.last_move);
        let focus = focus.and_then(|cell| rules.pos(cell)).unwrap_or_default();
        let room = area.width.saturating_sub(gutter + MARGIN) / scale.width;
        let columns = visible(painter.scroll.col, focus.col, room.into(), rules.width());
        let room = area.height.saturating_sub(labels + 1) / scale.height;
        let rows = visible(painter.scroll.row, focus.row, room.into(), rules.height());
        painter.scroll = Pos { row: rows.start, col: columns.start };

        let (width, height) =
            (columns.len() as u16 * scale.width, rows.len() as u16 * scale.height);
        let headroom =
            labels + optional_rows(rules, scale, area.height.saturating_sub(labels + height + 1));
        let frame = centred(area, gutter + width + MARGIN, headroom + height + 1);
        let cells = Rect::new(frame.x + gutter, frame.y + headroom, width, height);
        let mut spots = Vec::new();
        for (y, row) in (cells.y..).step_by(scale.height.into()).zip(rows.clone()) {
            for (x, col) in (cells.x..).step_by(scale.width.into()).zip(columns.clone()) {
                let area = Rect::new(x, y, scale.width, scale.height);
                spots.extend(rules.cell(Pos { row, col }).map(|cell| self.spot(cell, area)));
            }
        }
        if painter.theme.has_wood() {
            painter.buffer.set_style(frame, painter.theme.grid());
        }
        match Pieces::of(rules) {
            Pieces::Marks => spots.iter().for_each(|spot| tile::draw(painter, rules, spot, scale)),
            Pieces::Stones => stones::draw(painter, rules, &spots),
            Pieces::Discs => Upright { view, cursor, scale, cells, headroom }.draw(painter, &spots),
        }
        for (cell, markup) in &view.markup {
            let marked = spots.iter().filter(|spot| spot.cell == *cell);
            marked.for_each(|spot| spot.draw_markup(painter, markup));
        }
        for spot in spots.iter().filter(|_| cursor.is_some()) {
            painter.on_click(spot.area, Command::Pick(spot.cell));
        }
        for spot in spots[..columns.len()].iter().filter(|_| !rules.has_gravity()) {
            let current = cursor.is_some_and(|cursor| cursor.column() == spot.cell.column());
            let letter = column_key(spot.cell.letter()).to_string();
            coordinate(painter, spot.centre().0, cells.bottom(), &letter, current);
        }
        let middle = (scale.height - u16::from(Pieces::of(rules) == Pieces::Marks)) / 2;
        for (y, row) in (cells.y + middle..).step_by(scale.height.into()).zip(rows.clone()) {
            let number = rules.height() - row;
            let current = cursor.is_some_and(|cursor| cursor.row() + 1 == number);
            let x = frame.x + u16::from(Pieces::of(rules) == Pieces::Stones);
            coordinate(painter, x, y, &format!("{number:>2}"), current && !rules.has_gravity());
        }
        draw_scroll_arrows(painter, cells, rules, focus, Pos { row: rows.end, col: columns.end });
    }

    /// Draws the position at the end of `line`, with numbers on those moves and no labels.
    pub(in crate::tui) fn draw_with_line(&self, line: &[Cell], painter: &mut Painter, area: Rect) {
        // The board keeps its size, though the numbers would like more room.
        let rules = self.view.position.rules();
        let scale = fitting_scale(self.view, area.width, area.height);
        let area = centred(area, scale.map_or(area.width, |it| extent(rules, it).0), area.height);
        // The first move stands out, and a board that scrolls keeps it in view.
        let view = &view::Board { last_move: line.first().copied(), ..self.view.after(line) };
        Board { view, cursor: None }.draw(painter, area);
    }

    fn spot(&self, cell: Cell, area: Rect) -> Spot {
        let view = self.view;
        let emphasis = match cell {
            _ if view.winning_line.contains(&cell) => Emphasis::Line,
            _ if view.last_move == Some(cell) => Emphasis::LastMove,
            _ => Emphasis::None,
        };
        let number = view.numbered.iter().flatten().position(|&it| it == cell).map(|it| it + 1);
        let has_cursor = self.cursor == Some(cell) && view.position.outcome().is_none();
        let (piece, label) = (view.position.get(cell), view.label(cell));
        Spot { cell, area, piece, number, label, emphasis, has_cursor }
    }
}

fn coordinate(painter: &mut Painter, x: u16, y: u16, text: &str, current: bool) {
    let theme = painter.theme;
    let style =
        if current { theme.on_wood(Tone::Accent).bold() } else { theme.on_wood(Tone::Muted) };
    painter.put(x, y, text, style);
}

/// An arrow on each side where more of the board lies. A click moves the cursor past that edge.
/// `end` is the first row and column past those on show.
fn draw_scroll_arrows(painter: &mut Painter, cells: Rect, rules: Rules, focus: Pos, end: Pos) {
    let (glyphs, start) = (painter.theme.glyphs(), painter.scroll);
    let in_column = |col: Option<usize>| rules.cell(Pos { col: col?, ..focus });
    let in_row = |row: Option<usize>| rules.cell(Pos { row: row?, ..focus });
    let arrows = [
        (in_column(start.col.checked_sub(1)), cells.x - 1, cells.bottom(), glyphs.left),
        (in_column(Some(end.col)), cells.right(), cells.bottom(), glyphs.right),
        (in_row(start.row.checked_sub(1)), cells.right(), cells.y, glyphs.up),
        (in_row(Some(end.row)), cells.right(), cells.bottom() - 1, glyphs.down),
    ];
    for (hidden, x, y, glyph) in arrows {
        let Some(hidden) = hidden else { continue };
        let area = painter.put(x, y, glyph, painter.theme.on_wood(Tone::Accent).bold());
        painter.on_click(area, Command::Point(hidden));
    }
}
