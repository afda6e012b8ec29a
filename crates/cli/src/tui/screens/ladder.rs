//! The ten levels beside the set-up form, with the player's results at each.

use mnk_ai::Level;
use mnk_play::{Results, Setup, Tally};
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use crate::tui::command::Command;
use crate::tui::painter::{Painter, centred, take_rows};
use crate::tui::theme::Tone;

const WIDTH: u16 = 37;
/// A heading, and a row for each level.
const HEIGHT: u16 = 11;

pub(super) fn fits(area: Rect) -> bool {
    area.width >= WIDTH && area.height >= HEIGHT
}

pub(super) fn draw(setup: Setup, results: &Results, painter: &mut Painter, area: Rect) {
    let (mut area, arrow) = (centred(area, WIDTH, HEIGHT), painter.theme.glyphs().left);
    painter.flow(&mut area, painter.span(" Level       won drawn  lost", Tone::Muted));
    for level in Level::ALL.iter().copied().rev() {
        let name = level.name().unwrap_or_default();
        let style = if level == setup.level { painter.theme.bar().bold() } else { Style::new() };
        let mut line =
            Line::from(Span::styled(format!(" {:>2} {name:<6} ", level.number()), style));
        let Tally { won, drawn, lost } = results.tally(setup.rules, level).unwrap_or_default();
        for (count, tone) in [(won, Tone::Good), (drawn, Tone::Level), (lost, Tone::Bad)] {
            line.push_span(match count {
                0 => painter.span(format!("{:>5} ", "-"), Tone::Muted),
                _ => painter.span(format!("{count:>5} "), tone).bold(),
            });
        }
        if results.suggestion(setup.rules) == Some(level) {
            line.push_span(painter.span(format!(" {arrow} next"), Tone::Accent));
        }
        let row = take_rows(&mut area, 1);
        painter.render(row, line);
        painter.on_click(row, Command::Level(level));
    }
}
