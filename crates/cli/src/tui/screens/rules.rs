//! The rules of a game: a paragraph, and below it the pictures side by side.

use mnk_play::view::{Figure, RulesView, View};
use mnk_rules::Player;
use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use crate::tui::painter::{Painter, centred, take_rows, wrapped};
use crate::tui::theme::Tone;
use crate::tui::widgets::Page;

const WIDTH: u16 = 80;
const HEIGHT: u16 = 20;
/// The longest row of a picture, and a gap.
const FIGURE_WIDTH: u16 = 19;
const CAPTION_HEIGHT: u16 = 3;

pub(super) fn draw(view: &View, rules: &RulesView, painter: &mut Painter, body: Rect) -> Page {
    let mut area =
        centred(body, WIDTH, HEIGHT).inner(Margin::new(1, u16::from(body.height >= HEIGHT)));
    painter.flow(&mut area, rules.text.as_str());
    take_rows(&mut area, 1);
    for figures in rules.figures.chunks((area.width / FIGURE_WIDTH).max(1).into()) {
        let height = figures.iter().map(|figure| figure.rows.len()).max().unwrap_or(0) as u16;
        let rows = take_rows(&mut area, height + CAPTION_HEIGHT);
        for (figure, x) in figures.iter().zip((rows.x..).step_by(FIGURE_WIDTH.into())) {
            draw_figure(figure, painter, Rect { x, width: FIGURE_WIDTH - 2, ..rows });
        }
    }
    let page = Page::of(view, Line::default(), vec![("esc", "back")]);
    Page { title: rules.heading.clone(), ..page }
}

fn draw_figure(figure: &Figure, painter: &mut Painter, mut area: Rect) {
    let theme = painter.theme;
    painter.render(take_rows(&mut area, CAPTION_HEIGHT - 1), wrapped(figure.caption.as_str()));
    for (row, signs) in area.rows().zip(&figure.rows) {
        let paper = Rect { width: 2 * signs.len() as u16 + 1, ..row };
        if theme.has_wood() {
            painter.buffer.set_style(paper, theme.grid());
        }
        for (x, sign) in (row.x + 1..).step_by(2).zip(signs.chars()) {
            let (glyph, tone) = match sign {
                'x' => (theme.piece(Player::X), Tone::Mark(Player::X)),
                'o' => (theme.piece(Player::O), Tone::Mark(Player::O)),
                '#' => ("#", Tone::Bad),
                _ => (theme.glyphs().dot, Tone::Muted),
            };
            painter.put(x, row.y, glyph, theme.on_wood(tone));
        }
    }
}
