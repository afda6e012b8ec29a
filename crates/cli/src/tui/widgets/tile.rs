//! One cell of the board, at any scale.

use mnk_ai::{MoveValue, Value};
use mnk_rules::{Cell, Player, Rules};
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::sprites::{self, Scale};
use crate::output::drawing::column_digit;
use crate::output::phrases;
use crate::play::session::numbered_cells;
use crate::tui::painter::Painter;
use crate::tui::theme::{Background, Tone};

/// What an empty cell says or, under gravity, its column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::tui) enum Label {
    /// The key that plays it.
    Key(char),
    Proved {
        value: Value,
        plies: Option<u32>,
    },
    /// The estimated result in hundredths of a win.
    Estimate(u32),
    /// A move to look at.
    Advice,
    /// What should have been played.
    Better,
}

impl Label {
    pub(in crate::tui) fn key(rules: Rules, cell: Cell) -> Option<Self> {
        let key = numbered_cells(rules).find(|&(_, numbered)| numbered == cell).map(|(key, _)| key);
        key.or(column_digit(rules, cell.column())).map(Self::Key)
    }

    pub(in crate::tui) fn of(entry: &MoveValue) -> Option<Self> {
        let proved = entry.value().map(|value| Self::Proved { value, plies: entry.plies() });
        let estimate = |score| Self::Estimate(phrases::percent(mnk_ai::expected_result(score)));
        proved.or(entry.score().map(estimate))
    }

    /// The fullest wording that fits in `width` columns.
    pub(super) fn text(self, width: usize) -> String {
        let wordings = match self {
            Self::Key(key) => vec![key.to_string()],
            Self::Advice => vec![" hint ".to_owned(), " ! ".to_owned()],
            Self::Better => [" better ", "better", " ! "].map(String::from).into(),
            Self::Estimate(percent) => vec![format!("~{percent}%"), format!("{percent:02}")],
            Self::Proved { value, plies } => {
                let initial = value.to_string()[..1].to_uppercase();
                match plies.map(phrases::moves_in) {
                    Some(moves) => vec![
                        format!("{value} in {moves}"),
                        format!("{value} {moves}"),
                        format!("{initial}{moves}"),
                        initial,
                    ],
                    None => vec![value.to_string(), initial],
                }
            }
        };
        wordings.into_iter().find(|text| text.len() <= width).unwrap_or_default()
    }

    pub(super) fn style(self, ink: impl Fn(Tone) -> Style) -> Style {
        match self {
            Self::Key(_) => ink(Tone::Muted),
            Self::Estimate(_) => ink(Tone::Muted).italic(),
            Self::Advice | Self::Better => ink(Tone::Good).bold().reversed(),
            Self::Proved { value: Value::Loss, .. } => ink(Tone::Bad),
            Self::Proved { value, .. } => ink(value.into()).bold(),
        }
    }
}

pub(super) struct Tile {
    pub(super) mark: Option<Player>,
    pub(super) label: Option<Label>,
    pub(super) background: Background,
    pub(super) has_cursor: bool,
    /// Whether a cell lies to the right, and below.
    pub(super) neighbours: (bool, bool),
}

impl Tile {
    pub(super) fn draw(&self, painter: &mut Painter<'_>, area: Rect, scale: &Scale) {
        let (theme, glyphs) = (painter.theme, painter.theme.glyphs());
        if let Some(player) = self.mark.filter(|_| scale.height == 1 && theme.paints_board()) {
            return self.draw_stone(painter, area, player);
        }
        painter.buffer.set_style(area, theme.background(self.background));
        let is_ruled = !theme.paints_board() && scale.height > 2;
        if is_ruled {
            self.draw_rulings(painter, area);
        }
        let middle = area.y + (area.height - 1) / 2;
        if let Some(player) = self.mark {
            draw_mark(painter, area, scale, player);
        } else if let Some(label) = self.label {
            let margins = if area.width > 3 { 2 } else { 0 };
            let text = label.text(usize::from(area.width - margins));
            painter.put(
                area.x + (area.width - text.len() as u16) / 2,
                middle,
                &text,
                label.style(|tone| theme.ink(tone)),
            );
        } else if !is_ruled && !theme.paints_board() {
            painter.put(area.x + area.width / 2, middle, glyphs.dot, theme.ink(Tone::Muted));
        }
        match self.background {
            Background::LastMove if area.height == 1 => {
                flank(painter, area, ["(", ")"], Tone::Level)
            }
            Background::LastMove => flank(painter, area, [glyphs.right, glyphs.left], Tone::Level),
            Background::Line => flank(painter, area, ["*", "*"], Tone::Good),
            Background::Dark | Background::Light => {}
        }
        if self.has_cursor {
            self.draw_cursor(painter, area);
        }
    }

    /// A mark at the smallest scale, as a patch of colour that stands out from any labels.
    fn draw_stone(&self, painter: &mut Painter<'_>, area: Rect, player: Player) {
        let (theme, own) = (painter.theme, Tone::Mark(player));
        let background =
            if self.background == Background::Light { Background::Light } else { Background::Dark };
        let ink = |tone| theme.background(background).patch(theme.ink(tone));
        let patch = |tone| ink(tone).reversed().bold();
        let (left, middle, right) = match self.background {
            _ if self.has_cursor => (("[", patch(Tone::Accent)), own, ("]", patch(Tone::Accent))),
            Background::Line => (("*", patch(Tone::Good)), Tone::Good, ("*", patch(Tone::Good))),
            Background::LastMove => (("(", patch(Tone::Level)), own, (")", patch(Tone::Level))),
            _ if theme.ascii => ((" ", patch(own)), own, (" ", patch(own))),
            _ => (("▐", ink(own)), own, ("▐", ink(own).reversed())),
        };
        let letter = player.symbol().to_ascii_uppercase().to_string();
        for (x, (glyph, style)) in (area.x..).zip([left, (&letter, patch(middle)), right]) {
            painter.put(x, area.y, glyph, style);
        }
    }

    fn draw_rulings(&self, painter: &mut Painter<'_>, area: Rect) {
        let [bottom, right, both] = painter.theme.glyphs().rulings;
        let style = painter.theme.ink(Tone::Muted);
        for spot in area.positions() {
            let on_right = self.neighbours.0 && spot.x == area.right() - 1;
            let on_bottom = self.neighbours.1 && spot.y == area.bottom() - 1;
            match (on_right, on_bottom) {
                (true, true) => painter.put(spot.x, spot.y, both, style),
                (true, false) => painter.put(spot.x, spot.y, right, style),
                (false, true) => painter.put(spot.x, spot.y, bottom, style),
                (false, false) => continue,
            };
        }
    }

    fn draw_cursor(&self, painter: &mut Painter<'_>, area: Rect) {
        let style = painter.theme.ink(Tone::Accent).not_dim().not_italic();
        let (left, right, top, bottom) = (area.x, area.right() - 1, area.y, area.bottom() - 1);
        if area.height > 1 {
            let spots = [(left, top), (right, top), (left, bottom), (right, bottom)];
            for ((x, y), corner) in spots.into_iter().zip(painter.theme.glyphs().corners) {
                painter.put(x, y, corner, style);
            }
        } else if self.mark.is_none() && self.label.is_some_and(|label| label.text(3).len() > 1) {
            // Brackets would hide the label.
            painter.buffer.set_style(area, style.reversed());
        } else {
            flank(painter, area, ["[", "]"], Tone::Accent);
        }
    }
}

/// Puts a sign on each side of the cell's middle row.
fn flank(painter: &mut Painter<'_>, area: Rect, [left, right]: [&str; 2], tone: Tone) {
    let style = painter.theme.ink(tone).bold().not_dim().not_reversed();
    let y = area.y + (area.height - 1) / 2;
    painter.put(area.x, y, left, style);
    painter.put(area.right() - 1, y, right, style);
}

fn draw_mark(painter: &mut Painter<'_>, area: Rect, scale: &Scale, player: Player) {
    let theme = painter.theme;
    let ink = theme.ink(Tone::Mark(player)).not_dim();
    let sprite = scale.sprite(player);
    let letter = player.symbol().to_ascii_uppercase();
    let middle = area.y + (area.height - 1) / 2;
    // Letters cannot draw the smaller shapes.
    if sprite.is_empty() || (theme.ascii && scale.height < 6) {
        painter.put(area.x + (area.width - 1) / 2, middle, &letter.to_string(), ink.bold());
        return;
    }
    let top = area.y + (area.height - sprite.len() as u16) / 2;
    for (y, row) in (top..).zip(sprite) {
        let left = area.x + (area.width - row.chars().count() as u16) / 2;
        for (x, code) in (left..).zip(row.chars()).filter(|&(_, code)| code != ' ') {
            let (glyph, style) = sprites::pixel(code, player, theme.ascii);
            let glyph = sprites::overprint(painter.buffer[(x, y)].symbol(), glyph);
            painter.put(x, y, glyph.encode_utf8(&mut [0; 4]), ink.patch(style));
        }
    }
}
