//! How what is written on a move stands out.

use mnk_ai::Value;
use mnk_play::pictures::tree::Worth;
use mnk_play::view::Label;
use mnk_rules::Player;
use ratatui::style::Style;

use crate::tui::theme::Tone;

pub(super) fn style(label: Label, ink: impl Fn(Tone) -> Style) -> Style {
    match label {
        Label::Key(_) => ink(Tone::Muted),
        Label::Estimate(_) => ink(Tone::Level).italic(),
        Label::Advice | Label::Better | Label::Rank(1) => ink(Tone::Good).bold().reversed(),
        Label::Branch => ink(Tone::Accent).bold().reversed(),
        Label::BackedUp(Worth::Exactly(1)) => ink(Tone::Mark(Player::X)).bold(),
        Label::BackedUp(Worth::Exactly(-1)) => ink(Tone::Mark(Player::O)).bold(),
        Label::BackedUp(_) => ink(Tone::Level).bold(),
        Label::Pruned => ink(Tone::Bad),
        Label::Forbidden => ink(Tone::Bad).bold(),
        Label::Pair(_) => ink(Tone::Accent).bold(),
        Label::Rank(_) => ink(Tone::Level).bold().reversed(),
        Label::Proved(Value::Loss, _) => ink(Tone::Bad),
        Label::Proved(value, _) => ink(value.into()).bold(),
    }
}
