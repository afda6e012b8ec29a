use mnk_grid::Size;

use crate::{Rule, Rules, RulesError};

/// What to assume where a text or a file does not give the size, k or rule.
///
/// A hint never overrides what the input states.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hints {
    rules: Option<Rules>,
    k: Option<usize>,
}

impl Hints {
    /// No hints.
    pub const fn new() -> Self {
        Self { rules: None, k: None }
    }

    /// Takes any missing size, k or rule from `rules`.
    #[must_use]
    pub const fn with_rules(self, rules: Rules) -> Self {
        Self { rules: Some(rules), ..self }
    }

    /// Takes a missing k from `k`, in preference to [`with_rules`](Self::with_rules).
    #[must_use]
    pub const fn with_k(self, k: usize) -> Self {
        Self { k: Some(k), ..self }
    }

    /// The k for a board that names none. Only 3x3 goes without saying.
    pub(crate) fn k_for(self, size: Size) -> Option<usize> {
        self.k().or((size == Rules::TIC_TAC_TOE.size()).then_some(3))
    }

    /// The size that a diagram without a game is likely to have.
    pub(crate) fn likely_size(self) -> Option<Size> {
        self.rules.or(self.k.is_none().then(Rules::default)).map(Rules::size)
    }

    /// Takes each part from what is stated, else from the hints, else from `usual`.
    pub(crate) fn complete(
        self,
        size: Option<(usize, usize)>,
        k: Option<usize>,
        rule: Option<Rule>,
        usual: Rules,
    ) -> Result<Rules, RulesError> {
        let base = self.rules.unwrap_or(usual);
        let (width, height) = size.unwrap_or((base.width(), base.height()));
        let rules = Rules::new(width, height, k.or(self.k).unwrap_or(base.k()))?;
        Ok(rules.with_rule(rule.unwrap_or(base.rule())))
    }

    fn k(self) -> Option<usize> {
        self.k.or(self.rules.map(Rules::k))
    }
}
