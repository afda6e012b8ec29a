//! A board of stones on the crossings of a grid.

use mnk_play::view::Label;
use mnk_rules::{Cell, Player, Rules};
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::disc;
use super::spot::{Spot, label_style};
use crate::tui::painter::Painter;
use crate::tui::theme::{Emphasis, Part, Theme, Tone};

/// The crossings at the top, inside and at the bottom, each on the left, inside and on the right.
const CROSSINGS: [[&str; 3]; 3] = [["┌", "┬", "┐"], ["├", "┼", "┤"], ["└", "┴", "┘"]];
const STAR_POINT: &str = "╋";

/// A smaller board has no star points.
const LEAST_STARRED: usize = 13;

/// Draws in layers, because the signs of the smallest crossings lie on the lines between them.
pub(super) fn draw(painter: &mut Painter, rules: Rules, crossings: &[Spot]) {
    crossings.iter().for_each(|crossing| crossing.draw_lines(painter, rules));
    let (cursor, others): (Vec<&Spot>, Vec<_>) = crossings.iter().partition(|it| it.has_cursor);
    others.iter().chain(&cursor).for_each(|crossing| crossing.draw_signs(painter));
    crossings.iter().for_each(|crossing| crossing.draw_contents(painter));
    crossings.iter().for_each(|crossing| crossing.light_up(painter));
}

/// The centre, and the fourth crossing from each corner.
fn is_star_point(rules: Rules, cell: Cell) -> bool {
    let axes = [(cell.column(), rules.width()), (cell.row(), rules.height())];
    let both = |holds: fn(usize, usize) -> bool| {
        axes.iter().all(|&(index, length)| length >= LEAST_STARRED && holds(index, length))
    };
    both(|index, length| 2 * index + 1 == length)
        || both(|index, length| index == 3 || index + 4 == length)
}

/// A spot as a crossing.
impl Spot {
    fn draw_lines(&self, painter: &mut Painter, rules: Rules) {
        let (theme, area, (x, y)) = (painter.theme, self.area, self.centre());
        let is_star = is_star_point(rules, self.cell);
        if !theme.has_round_discs() {
            painter.put(x, y, if is_star { "+" } else { "." }, theme.on_wood(Tone::Muted));
            return;
        }
        let (left, right) = (self.cell.column() > 0, self.cell.column() + 1 < rules.width());
        let (below, above) = (self.cell.row() > 0, self.cell.row() + 1 < rules.height());
        for column in (area.x..area.right()).filter(|&it| if it < x { left } else { right }) {
            painter.put(column, y, "─", theme.grid());
        }
        for row in (area.y..area.bottom()).filter(|&it| if it < y { above } else { below }) {
            painter.put(x, row, "│", theme.grid());
        }
        let place = |before: bool, after: bool| usize::from(before) + usize::from(before && !after);
        let crossing = CROSSINGS[place(above, below)][place(left, right)];
        painter.put(x, y, if is_star { STAR_POINT } else { crossing }, theme.grid());
    }

    /// What stands on either side of a crossing that is too small to bear it.
    fn draw_signs(&self, painter: &mut Painter) {
        let (theme, (x, y)) = (painter.theme, self.centre());
        // A number shows its emphasis by its colour, and may cover the right side.
        let is_coloured =
            self.number.is_some() || self.emphasis == Emphasis::Line && theme.has_wood();
        let is_signed = self.area.height == 1 && (self.has_cursor || !is_coloured);
        let Some(([left, right], tone)) = self.foremost().signs().filter(|_| is_signed) else {
            return;
        };
        let style = theme.on_wood(tone).bold().not_dim();
        painter.put(x - 1, y, left, style);
        painter.put(x + 1, y, right, style);
    }

    /// Tints the wood around a small cursor and around the line that ended the game.
    fn light_up(&self, painter: &mut Painter) {
        let (theme, (x, y)) = (painter.theme, self.centre());
        // Text may have hidden the cursor's brackets.
        if self.has_cursor && (self.number.is_some() || self.label.is_some()) {
            painter.buffer.set_style(Rect::new(x, y, 1, 1), Style::new().underlined());
        }
        let part = match self.emphasis {
            Emphasis::Line => Part::Line,
            _ if self.has_cursor && self.area.height == 1 => Part::Cursor,
            _ => return,
        };
        if let Some((wood, tint)) = theme.paint(Part::Frame).zip(theme.paint(part)) {
            let reach = self.area.width / 2;
            painter.recolor(Rect { x: x - reach, width: 2 * reach + 1, ..self.area }, wood, tint);
        }
    }

    fn draw_contents(&self, painter: &mut Painter) {
        let theme = painter.theme;
        match (self.piece, self.label) {
            (Some(player), _) if self.area.height == 1 => self.draw_small_stone(painter, player),
            (Some(player), _) if theme.has_wood() && theme.has_round_discs() => {
                self.draw_round(painter, Part::Disc(player));
                let (text, part) = self.inscription(player);
                self.write(painter, &text, colors(theme, part, Part::Disc(player)));
            }
            (Some(_), _) => disc::draw(painter, self, None),
            (None, Some(label)) => self.draw_label(painter, label),
            (None, None) if self.has_cursor && self.area.height > 1 => {
                let mut style = theme.on_wood(Tone::Accent).not_dim().bold();
                if theme.has_wood() && theme.has_round_discs() {
                    self.draw_round(painter, Part::Cursor);
                    style.bg = theme.paint(Part::Cursor);
                }
                self.write(painter, "", style);
            }
            (None, None) => {}
        }
    }

    /// What is written on a large stone, and in which colour.
    fn inscription(&self, player: Player) -> (String, Part) {
        let (sign, part) = match self.emphasis {
            Emphasis::LastMove => ("●", Part::Highlight(player)),
            Emphasis::Line => ("*", Part::Highlight(player)),
            _ if self.has_cursor => ("", Part::Highlight(player)),
            _ if self.number.is_some() => ("", Part::Letter(player)),
            // In the stone's own colour, the letter shows only when the screen is copied as text.
            _ => (if player == Player::X { "X" } else { "O" }, Part::Disc(player)),
        };
        (self.number.map_or(sign.to_owned(), |number| number.to_string()), part)
    }

    fn draw_small_stone(&self, painter: &mut Painter, player: Player) {
        let (theme, (x, y)) = (painter.theme, self.centre());
        let ink = theme.on_wood(Tone::Mark(player)).not_dim().bold();
        let Some(number) = self.number else {
            painter.put(x, y, theme.piece(player), ink);
            return;
        };
        // Numbered stones touch, so neighbours take different shades.
        let shade = if self.is_odd() { Part::Faded(player) } else { Part::Disc(player) };
        let style = match player {
            _ if theme.has_wood() => colors(theme, self.inscription(player).1, shade),
            Player::X => ink.reversed(),
            Player::O => ink,
        };
        let digits = if number < 100 { number.to_string() } else { format!("{:02}", number % 100) };
        painter.put(x, y, &digits, style);
    }

    fn draw_label(&self, painter: &mut Painter, label: Label) {
        let theme = painter.theme;
        let part = match label {
            Label::Rank(1) | Label::Advice | Label::Better => Some(Part::Best),
            Label::Rank(_) | Label::Branch | Label::Offer(_) => Some(Part::Ranked),
            _ => None,
        };
        let room = usize::from(self.area.width - 1);
        let Some(part) = part.filter(|_| theme.has_wood()) else {
            let style = label_style(label, |tone| theme.on_wood(tone)).not_dim();
            return self.write(painter, &label.text(room), style);
        };
        if self.area.height > 1 && theme.has_round_discs() {
            self.draw_round(painter, part);
        }
        let text = label.text(if self.area.height > 2 { room - 1 } else { 1 });
        self.write(painter, &text, colors(theme, Part::Label, part));
    }

    fn draw_round(&self, painter: &mut Painter, part: Part) {
        let [paint, wood] = [part, Part::Frame].map(|part| painter.theme.paint(part));
        disc::draw_circle(painter, self, paint, wood);
    }

    fn write(&self, painter: &mut Painter, text: &str, style: Style) {
        let (x, y) = self.centre();
        let has_brackets = self.has_cursor && self.area.height > 1 && text.chars().count() <= 1;
        let text = &if has_brackets { format!("[{text:1}]") } else { text.to_owned() };
        painter.put(x - (text.chars().count() as u16).saturating_sub(1) / 2, y, text, style);
    }
}

fn colors(theme: Theme, ink: Part, paper: Part) -> Style {
    let [ink, paper] = [ink, paper].map(|part| theme.paint(part).unwrap_or_default());
    Style::reset().fg(ink).bg(paper).bold()
}
