use mnk_grid::Size;

use super::error::{ParseError, within};
use crate::{Rule, Rules, RulesError};

/// What a text or a file says of its game.
#[derive(Clone, Copy, Default)]
pub(crate) struct Stated {
    pub(crate) size: Option<(usize, usize)>,
    pub(crate) k: Option<usize>,
    pub(crate) rule: Option<Rule>,
    pub(crate) gravity: Option<bool>,
}

/// What to assume where a text or a file does not give the size, k, rule or gravity.
///
/// A hint never overrides what the input states.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hints {
    rules: Option<Rules>,
    k: Option<usize>,
    is_likely: bool,
}

impl Hints {
    /// No hints.
    pub const fn new() -> Self {
        Self { rules: None, k: None, is_likely: false }
    }

    /// Takes any missing size, k, rule or gravity from `rules`.
    #[must_use]
    pub const fn with_rules(self, rules: Rules) -> Self {
        Self { rules: Some(rules), is_likely: false, ..self }
    }

    /// The same, where nobody has said that the input holds this game. A file that seems to hold
    /// another, such as Go, is then still refused.
    #[must_use]
    pub const fn with_likely_rules(self, rules: Rules) -> Self {
        Self { rules: Some(rules), is_likely: true, ..self }
    }

    /// Takes a missing k from `k`, in preference to [`with_rules`](Self::with_rules).
    #[must_use]
    pub const fn with_k(self, k: usize) -> Self {
        Self { k: Some(k), ..self }
    }

    /// Whether somebody has said which game the input holds.
    pub(crate) fn name_the_game(self) -> bool {
        self != Self::new() && !self.is_likely
    }

    /// Takes from `usual` what these leave out.
    pub(crate) fn or_rules(self, usual: Rules) -> Self {
        Self { rules: self.rules.or(Some(usual)), ..self }
    }

    /// The size that a diagram without a game is likely to have.
    pub(crate) fn likely_size(self) -> Option<Size> {
        self.rules.or(self.k.is_none().then(Rules::default)).map(Rules::size)
    }

    /// The game to assume, if it has gravity.
    pub(crate) fn gravity_game(self) -> Option<Rules> {
        self.rules.filter(|rules| rules.has_gravity())
    }

    /// Takes each part from what is stated, else from the hints, else from `usual`. A rule that has no
    /// gravity prevails over gravity.
    pub(crate) fn complete(self, stated: Stated, usual: Rules) -> Result<Rules, RulesError> {
        let base = self.rules.unwrap_or(usual);
        let (width, height) = stated.size.unwrap_or((base.width(), base.height()));
        let rule = stated.rule.unwrap_or(base.rule());
        let gravity = stated.gravity.unwrap_or(base.has_gravity()) && rule.allows_gravity();
        Rules::new(width, height, stated.k.or(self.k).unwrap_or(base.k()))?
            .with_rule(rule)?
            .with_gravity(gravity)
    }

    /// The same for a board in the notation, which messages call `name`. Its k has to come from
    /// somewhere, unless it `may_be_usual` and is 3x3.
    pub(super) fn complete_board(
        self,
        stated: Stated,
        may_be_usual: bool,
        name: &dyn Fn() -> String,
    ) -> Result<Rules, ParseError> {
        let rules = self.complete(stated, Rules::TIC_TAC_TOE).map_err(|e| within(&name(), e))?;
        let (width, height) = (rules.width(), rules.height());
        if stated.k.is_some() || self != Self::new() || (may_be_usual && (width, height) == (3, 3))
        {
            return Ok(rules);
        }
        let cause = "does not say how many in a row win: name the game as";
        Err(ParseError::new(format!("{} {cause} {width},{height},K", name())).needing_hints(true))
    }
}
