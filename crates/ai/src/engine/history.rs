//! How each move has fared elsewhere in the search. It corrects the network, which cannot see the tactics at hand.

use mnk_rules::Player;

use super::network::LOGIT_ONE;
use super::pruning::{self, Depth};
use super::square::{SQUARES, Square};

pub(super) struct History(Box<[[i16; SQUARES]; 2]>);

impl History {
    pub(super) fn new() -> Self {
        Self(Box::new([[0; SQUARES]; 2]))
    }

    /// What to add to the logit of each square, in fixed point.
    pub(super) fn bonuses(&self, side: Player) -> &[i16; SQUARES] {
        &self.0[side as usize]
    }

    pub(super) fn note(&mut self, side: Player, square: Square, raised_score: bool, depth: Depth) {
        let (target, rate) = pruning::history_update(raised_score, depth);
        let bonus = &mut self.0[side as usize][square.index()];
        *bonus += ((target * LOGIT_ONE - f32::from(*bonus)) * rate) as i16;
    }
}
