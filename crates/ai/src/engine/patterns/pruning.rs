//! The guesses by which the search spends less on some moves and more on others.
//!
//! None of them is sound, and no proof rests on them. Even so, a node skips no move until it has found one that does
//! not lose, so a win that the search sees is nearly always real.

use crate::board::patterns::Square;
use crate::engine::Score;

/// Plies still to search, with fractions.
pub(crate) type Depth = f32;

// Margins, in score.
const FUTILITY_BASE: f32 = 30.0;
const FUTILITY_PER_PLY: f32 = 50.0;
const FUTILITY_WHEN_DEFENDING: f32 = 150.0;
const RAZOR_BASE: f32 = 80.0;
const RAZOR_PER_PLY: f32 = 45.0;
const RAZOR_WHEN_ATTACKING: f32 = 200.0;
const ASPIRATION: f32 = 25.0;

// How many moves are tried, and how far below the best they may lie, in logits.
const MOVES_BASE: f32 = 2.3;
const MOVES_PER_PLY: f32 = 0.8;
const GAP_BASE: f32 = 1.3;
const GAP_PER_PLY: f32 = 0.7;
const ROOT_GAP: f32 = 4.0;

// Changes of depth.
const REDUCTION_WHEN_QUIET: Depth = -0.2;
const REDUCTION_WHEN_THREATENING: Depth = -0.5;
const REDUCTION_WHEN_ATTACKING: Depth = -0.9;
const REDUCTION_WHEN_STALLING: Depth = -0.3;
const REDUCTION_FOR_LATENESS: Depth = 0.25;
const REDUCTION_FOR_GAP: Depth = 0.45;
const REDUCTION_AT_CUT: Depth = 1.0;
const REDUCTION_AT_PV: Depth = -1.0;
const REDUCTION_UNKNOWN: Depth = 0.5;
const REDUCTION_ONCE_RAISED: Depth = 0.4;

const COST_OF_DEFENCE: Depth = 0.7;
const COST_OF_BLOCK: Depth = -0.15;

const SINGULAR_DEPTH: Depth = 6.0;
const SINGULAR_MARGIN: f32 = 4.0;
const SINGULAR_EXTENSION: Depth = 1.0;

// For a search that adapts: the effects of a position's uncertainty, of a hundred points by which it lies below the window,
// and of a hundred that the move before it lost.
const MARGIN_SCALE: f32 = 1.2;
const MARGIN_PER_UNCERTAINTY: f32 = 1.45;
const GAP_PER_UNCERTAINTY: f32 = 0.9;
const EXTENSION_PER_UNCERTAINTY: Depth = 0.4;
const GREATEST_EXTENSION: Depth = 0.6;
const REDUCTION_FOR_DEFICIT: Depth = 0.25;
const REDUCTION_FOR_SWING: Depth = 0.22;
pub(super) const COUNTER_MOVE_BONUS: f32 = 0.45;

const HISTORY_REWARD: f32 = 1.5;
const HISTORY_PENALTY: f32 = -0.5;
const HISTORY_RATE: f32 = 0.05;

/// A move, and how little is expected of it.
#[derive(Clone, Copy)]
pub(super) struct Pick {
    pub(super) square: Square,
    /// The moves handed out before this one.
    pub(super) number: u32,
    /// How far its logit lies below the best one.
    pub(super) logit_gap: f32,
}

/// What is expected of a node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NodeType {
    /// It lies on the principal variation, and its exact score is wanted.
    Pv,
    /// One of its moves will refute the move before.
    Cut,
    /// All its moves will fail.
    All,
}

impl NodeType {
    /// What is expected of the child that is searched first.
    pub(super) fn of_first_child(self) -> Self {
        match self {
            Self::Pv => Self::Pv,
            Self::Cut => Self::All,
            Self::All => Self::Cut,
        }
    }
}

/// Who is making the threats. While they last, an evaluation is less to be trusted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Initiative {
    Calm,
    /// The opponent has just answered a threat.
    Attacking,
    /// The opponent has just made one.
    Defending,
}

/// The circumstances in which a node's moves are searched.
#[derive(Clone, Copy)]
pub(super) struct MoveContext {
    pub(super) depth: Depth,
    pub(super) kind: NodeType,
    /// Whether the mover must answer a threat.
    pub(super) threatened: bool,
    /// By how much more than usual a move's logit may lie below the best one.
    pub(super) extra_gap: f32,
}

impl MoveContext {
    /// Late move pruning: whether a move comes so late, or is so unlikely, that it and all after it are skipped.
    pub(super) fn skips(self, pick: Pick) -> bool {
        pick.number as f32 >= MOVES_BASE + MOVES_PER_PLY * self.depth * log2(self.depth + 1.0)
            || pick.logit_gap > GAP_BASE + GAP_PER_PLY * self.depth + self.extra_gap
    }

    /// Whether a move is too unlikely even for the root, where every move gets its turn in time.
    pub(super) fn skips_at_root(self, pick: Pick) -> bool {
        pick.logit_gap > ROOT_GAP + self.depth
    }

    /// The depth that is left after a move. Answers to a threat are few, so they cost less.
    pub(super) fn full_depth(self) -> Depth {
        self.depth - if self.threatened { COST_OF_DEFENCE } else { 1.0 }
    }

    /// Late move reduction: the depth to which a move that is not the first is searched until it shows promise.
    pub(super) fn reduced_depth(
        self,
        pick: Pick,
        is_threat: bool,
        initiative: Initiative,
    ) -> Depth {
        let lateness = log2(self.depth.max(1.0)) * log2(pick.number as f32 + 1.0);
        let standing = match self.kind {
            NodeType::Pv => REDUCTION_AT_PV,
            NodeType::Cut => REDUCTION_AT_CUT,
            NodeType::All => 0.0,
        };
        let force = match (is_threat, initiative) {
            (false, _) => REDUCTION_WHEN_QUIET,
            (true, Initiative::Attacking) => REDUCTION_WHEN_ATTACKING,
            (true, _) if self.threatened => REDUCTION_WHEN_STALLING,
            (true, _) => REDUCTION_WHEN_THREATENING,
        };
        let reduction = force
            + REDUCTION_FOR_LATENESS * lateness
            + REDUCTION_FOR_GAP * pick.logit_gap
            + standing;
        (self.full_depth() - reduction).max(0.0).min(self.full_depth())
    }

    /// Internal iterative reduction: a node that lacks a best move from an earlier round is unlikely to matter.
    pub(super) fn depth_without_tt_move(self) -> Depth {
        let is_reduced = self.depth > 3.0 && self.kind != NodeType::All;
        if is_reduced { self.depth - REDUCTION_UNKNOWN } else { self.depth }
    }

    /// Once a move has raised the score, the rest are less likely to.
    pub(super) fn once_raised(self) -> Self {
        let reduction = if self.depth > 2.0 { REDUCTION_ONCE_RAISED } else { 0.0 };
        Self { depth: self.depth - reduction, ..self }
    }

    /// By how much a move must beat all others to be singular, if the node is deep enough to ask.
    pub(super) fn singular_margin(self) -> Option<Score> {
        (self.depth >= SINGULAR_DEPTH).then_some((SINGULAR_MARGIN * self.depth) as Score)
    }

    /// A line that hangs on one move is searched more deeply.
    pub(super) fn singular(self) -> Self {
        Self { depth: self.depth + SINGULAR_EXTENSION, ..self }
    }
}

/// How a node's search departs from the usual.
#[derive(Clone, Copy)]
pub(super) struct Adjustment {
    pub(super) extension: Depth,
    /// The factor on the margins of futility and razoring.
    pub(super) margin_scale: f32,
    pub(super) extra_gap: f32,
}

impl Adjustment {
    pub(super) const NONE: Self = Self { extension: 0.0, margin_scale: 1.0, extra_gap: 0.0 };

    /// A position of which the network is unsure is searched more deeply and widely, and one that it is sure of less so.
    pub(super) fn for_uncertainty(uncertainty: f32) -> Self {
        let uncertainty = uncertainty.clamp(-0.8, 1.5);
        Self {
            extension: EXTENSION_PER_UNCERTAINTY * uncertainty,
            margin_scale: (MARGIN_SCALE + MARGIN_PER_UNCERTAINTY * uncertainty).max(0.25),
            extra_gap: GAP_PER_UNCERTAINTY * uncertainty,
        }
    }

    /// A position far below the window is unlikely to matter, and so is one after a move that threw away much.
    pub(super) fn reduced(self, deficit: Score, swing: Score) -> Self {
        let reduction = REDUCTION_FOR_DEFICIT * deficit.clamp(0, 600) as f32
            + REDUCTION_FOR_SWING * swing.clamp(-300, 300) as f32;
        Self { extension: (self.extension - reduction / 100.0).min(GREATEST_EXTENSION), ..self }
    }
}

/// Futility: a lead this great is not expected to vanish in the plies that remain.
pub(super) fn futility_margin(depth: Depth, initiative: Initiative) -> Score {
    let caution = if initiative == Initiative::Defending { FUTILITY_WHEN_DEFENDING } else { 0.0 };
    (FUTILITY_BASE + caution + FUTILITY_PER_PLY * depth.max(0.0)) as Score
}

/// Razoring: with no win by fours, a deficit this great is not expected to be made up.
pub(super) fn razor_margin(depth: Depth, initiative: Initiative) -> Score {
    let hope = if initiative == Initiative::Attacking { RAZOR_WHEN_ATTACKING } else { 0.0 };
    (RAZOR_BASE + hope + RAZOR_PER_PLY * depth * depth) as Score
}

/// How much a search of this depth changes a move's history: towards what bonus, in logits, and by what fraction.
pub(super) fn history_update(raised_score: bool, depth: Depth) -> (f32, f32) {
    (if raised_score { HISTORY_REWARD } else { HISTORY_PENALTY }, (HISTORY_RATE * depth).min(0.5))
}

/// The depth that is left after the only move that blocks a five.
pub(super) fn depth_after_block(depth: Depth) -> Depth {
    depth - COST_OF_BLOCK
}

/// How far from the last round's score the next one's is expected to lie.
pub(super) fn aspiration_margin(expected: Score) -> Score {
    ASPIRATION as Score + expected.abs() / 16
}

/// A logarithm that is linear between powers of two, and so the same on every platform.
fn log2(value: f32) -> f32 {
    value.to_bits() as f32 / (1 << 23) as f32 - 127.0
}
