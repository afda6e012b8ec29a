//! One cell on the screen, as a square, a crossing or a hole has to show it.

use mnk_ai::Value;
use mnk_play::pictures::tree::Worth;
use mnk_play::view::Label;
use mnk_rules::{Cell, Markup, Player};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use crate::tui::painter::Painter;
use crate::tui::theme::{Emphasis, Tone};

#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub(super) cell: Cell,
    pub(super) area: Rect,
    pub(super) piece: Option<Player>,
    /// The piece's move number, if that is shown.
    pub(super) number: Option<usize>,
    pub(super) label: Option<Label>,
    pub(super) emphasis: Emphasis,
    /// Whether the cursor is here or, under gravity, the next disc would land here.
    pub(super) has_cursor: bool,
}

impl Spot {
    /// Where a round piece is centred. The gap between two of them is on the right.
    pub(super) fn centre(&self) -> (u16, u16) {
        (self.area.x + (self.area.width - 1) / 2, self.area.y + self.area.height / 2)
    }

    /// Writes a label or a shape over whatever the cell shows. On a piece it takes that side's colour.
    pub(super) fn draw_markup(&self, painter: &mut Painter, markup: &Markup) {
        let (theme, (x, y)) = (painter.theme, self.centre());
        let [plain, shaped] = match markup {
            Markup::Label(text) => [text.as_str(); 2],
            Markup::Circle => ["@", "◎"],
            Markup::Square => ["=", "□"],
            Markup::Triangle => ["^", "△"],
            Markup::Cross => ["*", "×"],
        };
        let style = match self.piece {
            Some(player) => theme.on_wood(Tone::Mark(player)).reversed(),
            None => theme.on_wood(Tone::Accent),
        };
        let text = Line::from(if theme.has_round_discs() { shaped } else { plain });
        let width = (text.width() as u16).min(self.area.width.saturating_sub(1).max(2));
        let area = Rect::new(x - width.saturating_sub(1) / 2, y, width, 1);
        painter.render(area, text.style(Style::reset().patch(style).not_dim().bold()));
    }

    /// The one emphasis that there is room for.
    pub(super) fn foremost(&self) -> Emphasis {
        if self.has_cursor { Emphasis::Cursor } else { self.emphasis }
    }

    /// Which colour it has on a chequered board.
    pub(super) fn is_odd(&self) -> bool {
        (self.cell.column() + self.cell.row()) % 2 == 1
    }
}

/// How what is written on a move stands out.
pub(super) fn label_style(label: Label, ink: impl Fn(Tone) -> Style) -> Style {
    match label {
        Label::Key(_) => ink(Tone::Muted),
        Label::Estimate(_) => ink(Tone::Level).italic(),
        Label::Advice | Label::Better | Label::Rank(1) => ink(Tone::Good).bold().reversed(),
        Label::Branch | Label::Offer(_) => ink(Tone::Accent).bold().reversed(),
        Label::BackedUp(Worth::Exactly(1)) => ink(Tone::Mark(Player::X)).bold(),
        Label::BackedUp(Worth::Exactly(-1)) => ink(Tone::Mark(Player::O)).bold(),
        Label::BackedUp(_) => ink(Tone::Level).bold(),
        Label::Pruned | Label::Proved(Value::Loss, _) => ink(Tone::Bad),
        Label::Forbidden => ink(Tone::Bad).bold(),
        Label::Pair(_) | Label::Played(_) => ink(Tone::Accent).bold(),
        Label::Rank(_) => ink(Tone::Level).bold().reversed(),
        Label::Proved(value, _) => ink(value.into()).bold(),
    }
}
