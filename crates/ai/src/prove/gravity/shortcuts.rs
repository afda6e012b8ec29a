//! The shortcuts of the gravity prover, and the properties of a game that their arguments use.

use mnk_rules::variant::{Properties, Variant};

bitflags::bitflags! {
    /// The shortcuts that a search may take. Each one's argument stands beside its code.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(super) struct Shortcuts: u16 {
        /// Block a threat, and never play just beneath one.
        const FORCED_MOVES = 1 << 0;
        /// The follow-up strategy: Allis's claimeven.
        const FOLLOW_UP = 1 << 1;
        /// The follow-up strategy may pair off playable cells: Allis's baseinverse.
        const BASE_PAIRS = 1 << 2;
        /// The follow-up strategy counts the lines that its user completes: Allis's aftereven.
        const OWN_LINES = 1 << 3;
        /// The follow-up strategy may change rows in a column where its user has a threat.
        const ODD_THREATS = 1 << 4;
        /// A defender that has lost the zugzwang still holds out until its spare moves are gone.
        const VERTICAL_PAIRS = 1 << 5;
        /// A stored bound also holds where its winner has the better lines.
        const DOMINANCE = 1 << 6;
        /// A stored bound depends only on the lines that its proof used.
        const ZONES = 1 << 7;
        /// A position that is its own mirror image needs only the moves on one side.
        const SYMMETRY = 1 << 8;
        /// The waiting side may set columns aside, by following up in them.
        const PEELING = 1 << 9;
        /// Narrow searches guess what to try first, and keep their guesses in the table.
        const SCOUTS = 1 << 10;
    }
}

impl Shortcuts {
    /// Those of these shortcuts that are sound in a game, given the others that are there.
    pub(super) fn sound_in(self, variant: Variant) -> Self {
        use Properties as P;
        let race = P::LINE_WINS | P::BLOCKS_ARE_DIRECT;
        let plain_race = race | P::OVERLINE_COUNTS;
        let needs = |shortcut| match shortcut {
            Self::FORCED_MOVES => (race, Self::empty()),
            Self::FOLLOW_UP | Self::VERTICAL_PAIRS => (race, Self::FORCED_MOVES),
            Self::BASE_PAIRS => (race, Self::empty()),
            Self::OWN_LINES | Self::ODD_THREATS => (plain_race, Self::empty()),
            Self::DOMINANCE => (P::BLOCKS_ARE_DIRECT, Self::empty()),
            Self::ZONES => (plain_race, Self::FORCED_MOVES | Self::DOMINANCE),
            Self::PEELING => (plain_race, Self::FORCED_MOVES),
            Self::SYMMETRY | Self::SCOUTS => (P::empty(), Self::empty()),
            _ => (P::all(), Self::all()),
        };
        let is_sound = |&shortcut: &Self| {
            let (properties, others) = needs(shortcut);
            variant.has(properties) && self.contains(others)
        };
        self.iter().filter(is_sound).collect()
    }
}
