//! Where a node lies in its root's work, for progress reports.

use super::node::Side;

/// A part of the interval from 0 to 1.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub(crate) start: f32,
    width: f32,
}

impl Span {
    pub(crate) const WHOLE: Self = Self { start: 0.0, width: 1.0 };

    /// The part for the next move, with `moves_after` still to come.
    ///
    /// Long proofs are mostly of draws, where all the attacker's moves are searched and the defender's first one holds.
    pub(crate) fn take(&mut self, mover: Side, moves_after: u32) -> Self {
        if mover == Side::Defender {
            return *self;
        }
        let part = Self { start: self.start, width: self.width / (moves_after + 1) as f32 };
        *self = Self { start: self.start + part.width, width: self.width - part.width };
        part
    }
}
