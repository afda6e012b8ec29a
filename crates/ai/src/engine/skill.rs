//! How far each level looks ahead.

use fastrand::Rng;
use mnk_rules::Rules;

use super::MAX_DEPTH;
use super::score::Score;
use crate::answer::Level;

/// What is seen on one move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Skill {
    /// The plies searched. With none, the move is chosen by its looks alone.
    pub(crate) depth: u32,
    /// Whether it is noticed that the opponent could finish a line.
    pub(crate) blocks: bool,
    /// The continuous fours that are seen without search, on an open board. One is a fork.
    pub(crate) vcf_depth: u32,
    /// By how much a move may be misjudged.
    pub(crate) noise: Score,
}

/// A level's usual skill, its skill in a lapse, and how often it lapses on three by three.
type Habit = (Skill, Skill, f64);

/// Levels 1 to 9. `cargo xtask levels` shows how well they are spaced.
#[rustfmt::skip]
const ON_OPEN_BOARDS: [Habit; 9] = [
    (sees(0, 0, 3000), careless(3000), 1.2),
    (sees(0, 0, 1600), careless(1600), 0.5),
    (sees(1, 0, 1200), sees(0, 0, 1600), 2.0),
    (sees(1, 1, 600), sees(0, 0, 1600), 1.5),
    (sees(2, 1, 330), sees(0, 0, 1600), 0.85),
    (sees(3, 2, 200), sees(0, 1, 1600), 0.8),
    (sees(5, 4, 80), sees(0, 1, 1600), 0.65),
    (sees(7, 8, 35), sees(0, 1, 1600), 0.55),
    (Skill::FULL, sees(0, 1, 1600), 0.45),
];

/// With a few columns a ply gains less, and the scores of the moves lie much closer together.
#[rustfmt::skip]
const WITH_GRAVITY: [Habit; 9] = [
    (sees(0, 0, 3000), careless(3000), 1.6),
    (sees(0, 0, 1600), careless(1600), 0.4),
    (sees(1, 0, 230), sees(0, 0, 1600), 1.4),
    (sees(1, 0, 110), sees(0, 0, 1600), 0.55),
    (sees(2, 0, 50), sees(0, 0, 1600), 0.33),
    (sees(4, 0, 25), sees(0, 0, 1600), 0.15),
    (sees(6, 0, 12), sees(1, 0, 100), 0.08),
    (sees(9, 0, 10), sees(2, 0, 50), 0.14),
    (Skill::FULL, sees(9, 0, 8), 0.7),
];

const fn sees(depth: u32, vcf_depth: u32, noise: Score) -> Skill {
    Skill { depth, blocks: true, vcf_depth, noise }
}

const fn careless(noise: Score) -> Skill {
    Skill { blocks: false, ..sees(0, 0, noise) }
}

impl Skill {
    /// Only this one uses proofs and books.
    pub(crate) const FULL: Self = sees(MAX_DEPTH, 20, 2);

    /// What `level` sees on one move. As with people, its attention lapses now and then, and it sees less than usual.
    pub(crate) fn of(level: Level, rules: Rules, rng: &mut Rng) -> Self {
        let habits = if rules.has_gravity() { &WITH_GRAVITY } else { &ON_OPEN_BOARDS };
        let Some(&(usual, lapse, rate)) = habits.get(usize::from(level.number()) - 1) else {
            return Self::FULL;
        };
        // A longer game has more moves to go wrong in, so its lapses are rarer.
        let side = (rules.size().area() as f64).sqrt();
        let skill = if rng.f64() * side < 3.0 * rate { lapse } else { usual };
        // On the smallest boards the policy alone is nearly perfect, and would outweigh the noise.
        let blur = if skill.depth == 0 { (5.0 / side).max(1.0) } else { 1.0 };
        Self { noise: (f64::from(skill.noise) * blur) as Score, ..skill }
    }
}

impl Default for Skill {
    fn default() -> Self {
        Self::FULL
    }
}
