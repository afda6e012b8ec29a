//! A game of self-play with the search's opinions, and its one-line text form.

use std::fmt;

use mnk_rules::{Cell, Position, Rules};

/// What a search made of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Label {
    pub(super) best: Cell,
    pub(super) score: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Turn {
    pub(super) played: Cell,
    /// For the position before the move; `None` in the opening and for a forced move.
    pub(super) label: Option<Label>,
}

/// One game of self-play. As text it is the game and then a word for each turn: `PLAYED` or `PLAYED:BEST:SCORE`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LabelledGame {
    pub(super) rules: Rules,
    pub(super) turns: Vec<Turn>,
}

impl LabelledGame {
    /// Reads the text form; `None` unless it is a legal game.
    pub fn parse(line: &str) -> Option<Self> {
        let mut words = line.split_whitespace();
        let rules = words.next()?.parse().ok()?;
        let mut position = Position::new(rules);
        let turn = |word: &str| {
            let turn = match *word.split(':').collect::<Vec<_>>() {
                [played] => Turn { played: played.parse().ok()?, label: None },
                [played, best, score] => {
                    let (best, score) = (best.parse().ok()?, score.parse::<i16>().ok()?.into());
                    Turn { played: played.parse().ok()?, label: Some(Label { best, score }) }
                }
                _ => return None,
            };
            position.play(turn.played).ok().map(|()| turn)
        };
        Some(Self { rules, turns: words.map(turn).collect::<Option<_>>()? })
    }
}

impl fmt::Display for LabelledGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.rules)?;
        self.turns.iter().try_for_each(|Turn { played, label }| match label {
            Some(Label { best, score }) => write!(f, " {played}:{best}:{score}"),
            None => write!(f, " {played}"),
        })
    }
}
