//! What is written on a move that has not been played.

use mnk_ai::{MoveValue, Score, Value};
use mnk_rules::{Cell, Player, Rules};
use ratatui::style::Style;

use crate::output::drawing::column_digit;
use crate::output::phrases;
use crate::output::tree::Worth;
use crate::play::session::numbered_cells;
use crate::tui::theme::Tone;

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
    /// One of the moves at a fork.
    Branch,
    /// Its place among the best moves, from 1.
    Rank(usize),
    /// A move to look at.
    Advice,
    /// What should have been played.
    Better,
    /// The value that a textbook search has found for it.
    BackedUp(Worth),
    /// A cut-off has spared that search the move.
    Pruned,
    /// The number of its pair in a pairing, from 1.
    Pair(usize),
    /// A stone there would be a foul.
    Forbidden,
}

impl Label {
    pub(in crate::tui) fn key(rules: Rules, cell: Cell) -> Option<Self> {
        let key = numbered_cells(rules).find(|&(_, numbered)| numbered == cell).map(|(key, _)| key);
        key.or(column_digit(rules, cell.column())).map(Self::Key)
    }

    pub(in crate::tui) fn of(entry: &MoveValue) -> Option<Self> {
        let proved = entry.value().map(|value| Self::Proved { value, plies: entry.plies() });
        let estimate = |score: Score| Self::Estimate(phrases::percent(score.expected_result()));
        proved.or(entry.score().map(estimate))
    }

    /// The fullest wording that fits in `width` columns.
    pub(super) fn text(self, width: usize) -> String {
        let wordings = match self {
            Self::Key(key) => vec![key.to_string()],
            Self::Advice => [" hint ", " ! ", "!"].map(String::from).into(),
            Self::Branch => [" + ", "+"].map(String::from).into(),
            Self::Rank(rank) => vec![format!(" {rank} "), rank.to_string()],
            Self::Better => [" better ", "better", " ! ", "!"].map(String::from).into(),
            Self::BackedUp(worth) => vec![worth.in_signs(), worth.in_signs()[..1].to_owned()],
            Self::Forbidden => ["foul", "#"].map(String::from).into(),
            Self::Pruned => ["pruned", "cut", "/"].map(String::from).into(),
            Self::Pair(number) => {
                let initial = ('1'..='9').chain('a'..='n').chain('A'..='N').cycle().nth(number - 1);
                vec![number.to_string(), initial.into_iter().collect()]
            }
            Self::Estimate(percent) => vec![format!("{percent}%"), format!("{percent:02}")],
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
            Self::Estimate(_) => ink(Tone::Level).italic(),
            Self::Advice | Self::Better | Self::Rank(1) => ink(Tone::Good).bold().reversed(),
            Self::Branch => ink(Tone::Accent).bold().reversed(),
            Self::BackedUp(Worth::Exactly(1)) => ink(Tone::Mark(Player::X)).bold(),
            Self::BackedUp(Worth::Exactly(-1)) => ink(Tone::Mark(Player::O)).bold(),
            Self::BackedUp(_) => ink(Tone::Level).bold(),
            Self::Pruned => ink(Tone::Bad),
            Self::Forbidden => ink(Tone::Bad).bold(),
            Self::Pair(_) => ink(Tone::Accent).bold(),
            Self::Rank(_) => ink(Tone::Level).bold().reversed(),
            Self::Proved { value: Value::Loss, .. } => ink(Tone::Bad),
            Self::Proved { value, .. } => ink(value.into()).bold(),
        }
    }
}
