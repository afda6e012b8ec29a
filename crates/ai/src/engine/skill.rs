//! How far each level looks ahead.

use fastrand::Rng;

use super::MAX_DEPTH;
use super::score::Score;
use crate::answer::Level;

#[derive(Clone, Copy)]
pub(crate) struct Skill {
    /// The plies searched. With none, the move is chosen by its looks alone.
    pub(crate) depth: u32,
    /// Whether it is noticed that the opponent could finish a line.
    pub(crate) blocks: bool,
    /// The continuous fours that are seen without search. One is a fork.
    pub(crate) vcf_depth: u32,
    /// By how much a move may be misjudged.
    pub(crate) noise: Score,
}

impl Skill {
    pub(crate) const FULL: Self = Self { depth: MAX_DEPTH, blocks: true, vcf_depth: 20, noise: 2 };
    const FAR: Self = Self { depth: 10, noise: 10, ..Self::FULL };
    const MANY_MOVES: Self = Self { depth: 7, vcf_depth: 8, noise: 35, ..Self::FULL };
    const SOME_MOVES: Self = Self { depth: 5, vcf_depth: 4, noise: 50, ..Self::FULL };
    const FEW_MOVES: Self = Self { depth: 3, vcf_depth: 3, noise: 100, ..Self::FULL };
    const TWO_MOVES: Self = Self { depth: 2, vcf_depth: 1, noise: 200, ..Self::FULL };
    const ONE_MOVE: Self = Self { depth: 1, vcf_depth: 1, noise: 400, ..Self::FULL };
    const ROUGH_MOVE: Self = Self { vcf_depth: 0, noise: 850, ..Self::ONE_MOVE };
    const FORKS: Self = Self { depth: 0, vcf_depth: 1, noise: 1600, ..Self::FULL };
    const THREATS: Self = Self { vcf_depth: 0, ..Self::FORKS };
    const OWN_LINES: Self = Self { blocks: false, ..Self::THREATS };
    const AIMLESS: Self = Self { noise: 3000, ..Self::THREATS };
    const CARELESS: Self = Self { blocks: false, ..Self::AIMLESS };

    /// What `level` sees on one move. As with people, its attention lapses now and then, and it sees less than usual.
    pub(super) fn of(level: Level, area: usize, rng: &mut Rng) -> Self {
        let (usual, lapse, lapse_rate) = match level.number() {
            1 => (Self::AIMLESS, Self::CARELESS, 1.2),
            2 => (Self::THREATS, Self::OWN_LINES, 0.5),
            3 => (Self::ROUGH_MOVE, Self::THREATS, 1.3),
            4 => (Self::ONE_MOVE, Self::THREATS, 0.9),
            5 => (Self::TWO_MOVES, Self::FORKS, 0.35),
            6 => (Self::FEW_MOVES, Self::FORKS, 0.15),
            7 => (Self::SOME_MOVES, Self::ONE_MOVE, 0.1),
            8 => (Self::MANY_MOVES, Self::ONE_MOVE, 0.05),
            9 => (Self::FAR, Self::TWO_MOVES, 0.03),
            _ => return Self::FULL,
        };
        // The rates are for three by three. A longer game has more moves to go wrong in, so its lapses are rarer.
        if rng.f64() * (area as f64).sqrt() < 3.0 * lapse_rate { lapse } else { usual }
    }
}
