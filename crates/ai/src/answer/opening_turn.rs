use mnk_rules::{Cell, Choice};

/// What to do at one's turn in an [`Opening`](mnk_rules::Opening).
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum OpeningTurn {
    /// To place this stone, or to keep this offer.
    Play(Cell),
    /// To make these choices: all the offers that are due, or else one.
    Choose(Vec<Choice>),
}
