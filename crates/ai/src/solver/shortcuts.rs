//! Which shortcuts are sound under which rule.
//!
//! Each one's argument stands beside its code. Most rest on "an extra stone never hurts", which only freestyle grants,
//! so a new rule starts with none and gains one by an argument and a test against the naive search.

use mnk_rules::{Rule, Rules};

bitflags::bitflags! {
    /// The shortcuts that a search may take.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Shortcuts: u16 {
        /// Block a threat; two threats or a fork decide the game.
        const FORCED_MOVES = 1 << 0;
        /// Cells on no open line are never played.
        const DEAD_CELLS = 1 << 1;
        /// Cells on no open line are all alike, so one stands for the rest.
        const IDLE_CELLS = 1 << 2;
        /// A cell is skipped if another lies on all its lines.
        const DOMINATION = 1 << 3;
        /// A line is dropped if it contains another.
        const SUBSUMPTION = 1 << 4;
        /// Lines are dropped if they share two cells that matter nowhere else.
        const PEELING = 1 << 5;
        /// A line is dropped if it needs more moves than are left.
        const HORIZON = 1 << 6;
        /// The Erdős–Selfridge bound.
        const POTENTIAL = 1 << 7;
        /// Pairing strategies.
        const PAIRING = 1 << 8;
        /// A move's refutation also refutes the moves outside its relevance zone.
        const ZONES = 1 << 9;
        /// Try first whether the defender holds by blocking alone.
        const RELAXATION = 1 << 10;
        /// In the blocking game, threats that cost the attacker nothing are played at once.
        const FREE_THREATS = 1 << 11;
        /// Mirror images are searched once.
        const SYMMETRY = 1 << 12;
    }
}

impl Shortcuts {
    /// All that are sound under `rule`.
    pub(crate) fn sound_for(rule: Rule) -> Self {
        let under_any_known_rule = Self::IDLE_CELLS | Self::HORIZON | Self::SYMMETRY;
        match rule {
            Rule::Freestyle => Self::all(),
            Rule::Exact => {
                under_any_known_rule
                    | Self::FORCED_MOVES
                    | Self::POTENTIAL
                    | Self::PAIRING
                    | Self::RELAXATION
            }
            Rule::Misere => under_any_known_rule | Self::SUBSUMPTION,
            _ => Self::empty(),
        }
    }

    /// All that repay their cost. With short lines the defender lives on its own threats, so blocking alone fails.
    pub(crate) fn worthwhile_for(rules: Rules) -> Self {
        if rules.rule() == Rule::Freestyle && rules.k() < 5 {
            Self::all() - Self::RELAXATION
        } else {
            Self::all()
        }
    }
}
