//! A board of any size, with the pieces that the game shows it with.

use mnk_rules::escape::truncate;
use mnk_rules::{Cell, Markup, Pieces, Player, Position};

use super::{Font, GREEN, GREY, INK, PAPER, Pen, Point, Svg};

const FORBIDDEN: &str = "#b91c1c";
const RULING: &str = "#c5cbd6";
const WOOD: &str = "#e6c48a";
const WOOD_RULING: &str = "#7a5c2e";
const FRAME: &str = "#2557b8";
const LAST_MOVE: &str = "#fdf0b8";
const LINE: &str = "#c9f0d4";
/// More letters on a cell could not be read.
const MAX_LABEL: usize = 6;

pub(crate) struct Board<'a> {
    pub(crate) position: &'a Position,
    /// The top left corner.
    pub(crate) corner: Point,
    /// The side of a cell.
    pub(crate) step: f32,
    pub(crate) last_move: Option<Cell>,
    /// The moves that show their numbers, from 1.
    pub(crate) numbered: &'a [Cell],
}

impl Board<'_> {
    pub(crate) fn size(&self) -> Point {
        let rules = self.position.rules();
        (self.step * rules.width() as f32, self.step * rules.height() as f32)
    }

    pub(super) fn centre(&self, cell: Cell) -> Point {
        let (x, y) = (cell.column() as f32 + 0.5, cell.row() as f32 + 0.5);
        (self.corner.0 + self.step * x, self.corner.1 + self.size().1 - self.step * y)
    }

    pub(crate) fn draw(&self, svg: &mut Svg) {
        let (rules, step) = (self.position.rules(), self.step);
        let (pieces, line) = (Pieces::of(rules), Vec::from_iter(self.position.winning_line()));
        self.draw_ground(svg, pieces, &line);
        for cell in rules.cells() {
            let centre @ (x, y) = self.centre(cell);
            let Some(player) = self.position.get(cell) else {
                if pieces == Pieces::Discs {
                    svg.circle(centre, 0.4 * step, PAPER, Pen::NONE);
                } else if self.position.foul_at(cell).is_some() {
                    cross(svg, centre, 0.2 * step, Pen::solid(FORBIDDEN, 0.08 * step));
                }
                continue;
            };
            piece(svg, pieces, player, centre, step);
            let number = self.numbered.iter().position(|&it| it == cell).map(|index| index + 1);
            let ink = if (pieces, player) == (Pieces::Stones, Player::X) { PAPER } else { INK };
            match (pieces, number) {
                (Pieces::Marks, Some(number)) => {
                    let font = Font::new(0.19 * step, GREY).bold();
                    svg.text((x - 0.46 * step, y - 0.37 * step), font, number);
                }
                (_, Some(number)) => {
                    svg.text(centre, Font::new(0.42 * step, ink).centred().bold(), number);
                }
                (Pieces::Stones | Pieces::Discs, None) if self.last_move == Some(cell) => {
                    svg.circle(centre, 0.13 * step, ink, Pen::NONE);
                }
                (_, None) => {}
            }
            if pieces != Pieces::Marks && line.contains(&cell) {
                let color = if pieces == Pieces::Discs { PAPER } else { GREEN };
                svg.circle(centre, 0.44 * step, "none", Pen::solid(color, 0.11 * step));
            }
        }
    }

    /// Draws on a cell. It covers the number of a piece there.
    pub(super) fn draw_markup(&self, svg: &mut Svg, cell: Cell, markup: &Markup) {
        let (pieces, step, centre @ (x, y)) =
            (Pieces::of(self.position.rules()), self.step, self.centre(cell));
        let owner = self.position.get(cell);
        match (pieces, owner) {
            (Pieces::Stones | Pieces::Discs, Some(owner)) => {
                piece(svg, pieces, owner, centre, step)
            }
            (Pieces::Stones, None) => svg.circle(centre, 0.4 * step, WOOD, Pen::NONE),
            _ => {}
        }
        let ink = if (pieces, owner) == (Pieces::Stones, Some(Player::X)) { PAPER } else { INK };
        let (pen, arm) = (Pen::solid(ink, 0.06 * step), 0.22 * step);
        match markup {
            Markup::Label(text) => {
                let (text, font) =
                    (truncate(text, MAX_LABEL), |size| Font::new(size, ink).centred().bold());
                svg.text(
                    centre,
                    font((0.95 * step / font(1.0).width(&text)).min(0.55 * step)),
                    text,
                );
            }
            Markup::Circle => svg.circle(centre, arm, "none", pen),
            Markup::Square => {
                svg.rect((x - arm, y - arm), (2.0 * arm, 2.0 * arm), 0.0, "none", pen)
            }
            Markup::Triangle => {
                let (top, base) = ((x, y - 1.3 * arm), y + 0.8 * arm);
                svg.line(&[top, (x + 1.2 * arm, base), (x - 1.2 * arm, base), top], pen);
            }
            Markup::Cross => cross(svg, centre, arm, pen),
        }
    }

    /// What lies under the pieces.
    fn draw_ground(&self, svg: &mut Svg, pieces: Pieces, line: &[Cell]) {
        let (rules, step, (left, top)) = (self.position.rules(), self.step, self.corner);
        let (size @ (width, height), thin) = (self.size(), (step / 40.0).max(0.5));
        let (fill, inset, pen) = match pieces {
            Pieces::Discs => return svg.rect(self.corner, size, step / 5.0, FRAME, Pen::NONE),
            Pieces::Stones => (WOOD, 0.5, Pen::solid(WOOD_RULING, thin)),
            Pieces::Marks => (PAPER, 0.0, Pen::solid(RULING, 2.0 * thin)),
        };
        svg.rect(self.corner, size, 0.0, fill, Pen::NONE);
        if pieces == Pieces::Marks {
            let last = self.last_move.map(|cell| (cell, LAST_MOVE));
            for (cell, tint) in last.into_iter().chain(line.iter().map(|&cell| (cell, LINE))) {
                let (x, y) = self.centre(cell);
                svg.rect((x - step / 2.0, y - step / 2.0), (step, step), 0.0, tint, Pen::NONE);
            }
        }
        // Marks lie between the rulings, and stones on them.
        let offsets = |cells: usize| {
            (0..cells + usize::from(pieces == Pieces::Marks))
                .map(move |at| (at as f32 + inset) * step)
        };
        let margin = inset * step;
        for x in offsets(rules.width()) {
            svg.line(&[(left + x, top + margin), (left + x, top + height - margin)], pen);
        }
        for y in offsets(rules.height()) {
            svg.line(&[(left + margin, top + y), (left + width - margin, top + y)], pen);
        }
    }

    /// The rows' numbers on the left, and the columns' letters below.
    pub(crate) fn draw_coordinates(&self, svg: &mut Svg) {
        let font = Font::new(14.0, GREY).centred();
        for cell in self.position.rules().cells() {
            let (x, y) = self.centre(cell);
            if cell.column() == 0 {
                svg.text((self.corner.0 - font.size, y), font, cell.row() + 1);
            }
            if cell.row() == 0 {
                svg.text((x, self.corner.1 + self.size().1 + font.size), font, cell.letter());
            }
        }
    }
}

/// One piece, in a cell whose side is `step`.
pub(super) fn piece(svg: &mut Svg, pieces: Pieces, player: Player, centre: Point, step: f32) {
    let (rim, mark) = (Pen::solid(INK, step / 40.0), |color| Pen::solid(color, 0.11 * step));
    match (pieces, player) {
        (Pieces::Marks, Player::X) => cross(svg, centre, 0.22 * step, mark("#e0452f")),
        (Pieces::Marks, Player::O) => svg.circle(centre, 0.25 * step, "none", mark("#1d6fd6")),
        (Pieces::Stones, Player::X) => svg.circle(centre, 0.45 * step, INK, rim),
        (Pieces::Stones, Player::O) => svg.circle(centre, 0.45 * step, PAPER, rim),
        (Pieces::Discs, Player::X) => svg.circle(centre, 0.4 * step, "#f0524a", Pen::NONE),
        (Pieces::Discs, Player::O) => svg.circle(centre, 0.4 * step, "#fcd21c", Pen::NONE),
    }
}

fn cross(svg: &mut Svg, (x, y): Point, arm: f32, pen: Pen) {
    svg.line(&[(x - arm, y - arm), (x + arm, y + arm)], pen);
    svg.line(&[(x - arm, y + arm), (x + arm, y - arm)], pen);
}
