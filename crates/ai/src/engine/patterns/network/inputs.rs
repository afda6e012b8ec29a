//! What the network is told of the rules.

use mnk_rules::{Player, Rules};

bitflags::bitflags! {
    /// What holds for one side of a game. Each input has weights of its own, and those of a side's inputs are added up.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub(crate) struct Inputs: u8 {
        const ALWAYS = 1 << 0;
        const FEWER_THAN_FIVE = 1 << 1;
        const MORE_THAN_FIVE = 1 << 2;
        const NO_OVERLINES = 1 << 3;
        const NO_ENCLOSED_LINES = 1 << 4;
        const HAS_FOULS = 1 << 5;
        const OPPONENT_HAS_FOULS = 1 << 6;
        /// Only the [proof network](super::super::cost) knows this one.
        const ATTACKS = 1 << 7;
    }
}

impl Inputs {
    pub(crate) const COUNT: usize = Self::all().bits().count_ones() as usize;

    pub(crate) fn of(side: Player, rules: Rules, attacker: Option<Player>) -> Self {
        let (variant, k, mut inputs) = (rules.variant(), rules.k(), Self::ALWAYS);
        inputs.set(Self::FEWER_THAN_FIVE, k < 5);
        inputs.set(Self::MORE_THAN_FIVE, k > 5);
        inputs.set(Self::NO_OVERLINES, !variant.is_line(side, k + 1, false));
        inputs.set(Self::NO_ENCLOSED_LINES, !variant.is_line(side, k, true));
        inputs.set(Self::HAS_FOULS, variant.has_fouls(side));
        inputs.set(Self::OPPONENT_HAS_FOULS, variant.has_fouls(!side));
        inputs.set(Self::ATTACKS, attacker == Some(side));
        inputs
    }

    /// The number of each input that holds.
    pub(crate) fn places(self) -> impl Iterator<Item = usize> {
        self.iter().map(|input| input.bits().trailing_zeros() as usize)
    }
}
