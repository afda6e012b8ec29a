//! How far each level looks ahead.

use fastrand::Rng;

use super::root::MAX_DEPTH;
use super::score::Score;
use crate::Level;

#[derive(Clone, Copy)]
pub(super) struct Skill {
    /// The plies searched. With none, the move is chosen by its looks alone.
    pub(super) depth: u32,
    /// Whether it is noticed that the opponent could finish a line.
    pub(super) blocks: bool,
    /// The continuous fours that are seen without search. One is a fork.
    pub(super) vcf_depth: u32,
    /// By how much a move may be misjudged.
    pub(super) noise: Score,
}

impl Skill {
    pub(super) const FULL: Self = Self { depth: MAX_DEPTH, blocks: true, vcf_depth: 20, noise: 2 };
    const FEW_MOVES: Self = Self { depth: 3, vcf_depth: 3, noise: 100, ..Self::FULL };
    const ONE_MOVE: Self = Self { depth: 1, vcf_depth: 1, noise: 400, ..Self::FULL };
    const FORKS: Self = Self { depth: 0, vcf_depth: 1, noise: 1600, ..Self::FULL };
    const THREATS: Self = Self { vcf_depth: 0, ..Self::FORKS };
    const OWN_LINES: Self = Self { blocks: false, ..Self::THREATS };

    /// What `level` sees on one move. As with people, its attention lapses now and then, and it sees less than usual.
    pub(super) fn of(level: Level, area: usize, rng: &mut Rng) -> Self {
        let (usual, lapse, lapse_rate) = match level {
            Level::Easy => (Self::THREATS, Self::OWN_LINES, 0.5),
            Level::Medium => (Self::ONE_MOVE, Self::THREATS, 0.9),
            Level::Hard => (Self::FEW_MOVES, Self::FORKS, 0.15),
            Level::Max => return Self::FULL,
        };
        // The rates are for three by three. A longer game has more moves to go wrong in, so its lapses are rarer.
        if rng.f64() * (area as f64).sqrt() < 3.0 * lapse_rate { lapse } else { usual }
    }
}
