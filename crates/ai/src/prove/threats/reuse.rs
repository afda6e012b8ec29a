//! Answers a position with the stored proof of another one.
//!
//! The two have the same stones of the attacker. The defender may have further stones, if the stored [zone](super::zone)
//! shows them to be harmless. Where an extra stone never hurts its owner, the defender may also lack some, and the
//! attacker may have some more.

use mnk_rules::variant::Properties;
use smallvec::SmallVec;

use super::draft::Draft;
use super::search::{Proof, ThreatSearch};
use super::table::Win;
use crate::board::patterns::{Square, halves, stone_key};

/// Each of the attacker's blocks that a stored proof may do without doubles the look-ups.
const MOST_BLOCKS: usize = 3;

/// The move of a stored proof that does not quite hold.
#[derive(Clone, Copy)]
pub(super) struct Hint {
    pub(super) square: Square,
    /// The lower, the more alike the positions are.
    distance: usize,
}

impl Hint {
    /// Whether hardly more than one stone stands in the proof's way.
    pub(super) fn is_close(&self) -> bool {
        self.distance <= 4
    }
}

impl ThreatSearch<'_> {
    /// A stored proof that holds here, or else the move of the one that comes nearest.
    pub(super) fn look_up(&mut self) -> Result<(Square, Proof), Option<Hint>> {
        let (attacker, mut hint) = (self.job.attacker, None);
        let count = if self.is_monotone() { self.blocks.len().min(MOST_BLOCKS) } else { 0 };
        for subset in 0..1 << count {
            let latest = self.blocks.iter().rev().take(count).enumerate();
            let spare: SmallVec<[Square; MOST_BLOCKS]> =
                latest.filter(|(at, _)| subset >> at & 1 == 1).map(|(_, &it)| it).collect();
            let key = spare.iter().fold(self.attackers, |key, &it| key ^ stone_key(attacker, it));
            let found = self.job.proofs.with_wins(halves(key), |wins| {
                for at in (0..wins.len()).rev() {
                    match self.apply(&wins[at], &spare) {
                        Ok(found) => {
                            wins[at..].rotate_left(1);
                            return Some(found);
                        }
                        Err(near) => {
                            hint = hint.into_iter().chain(near).min_by_key(|it| it.distance)
                        }
                    }
                }
                None
            });
            if let Some(found) = found {
                return Ok(found);
            }
        }
        Err(hint)
    }

    /// The proof that `win` gives here, where the attacker has the `spare` stones besides.
    fn apply(&self, win: &Win, spare: &[Square]) -> Result<(Square, Proof), Option<Hint>> {
        let is_new = |square: &Square| !win.defenders.contains(square);
        let others = self.defenders.iter().chain(spare).copied();
        if others.clone().any(|stone| stone == win.square) {
            return Err(None);
        }
        let extra: SmallVec<[Square; 16]> = others.filter(is_new).collect();
        let is_free = |square: &Square| !self.defenders.contains(square) && !spare.contains(square);
        let missing: SmallVec<[Square; 16]> =
            win.defenders.iter().copied().filter(is_free).collect();
        if (missing.is_empty() || self.is_monotone())
            && win.zone.admits(&self.needs, &extra, &missing)
        {
            let mut zone = win.zone.clone();
            missing.iter().for_each(|&stone| zone.take_back_reply(stone, &self.needs));
            let draft = win.lemma.as_ref().map(Draft::extend).unwrap_or_default();
            return Ok((win.square, Proof { zone, draft }));
        }
        let hits = extra.iter().filter(|&&it| win.zone.plays(it)).count();
        Err(Some(Hint { square: win.square, distance: 2 * (extra.len() + hits) + missing.len() }))
    }

    fn is_monotone(&self) -> bool {
        self.job.proofs.windows.allow_zones
            && self.job.root.rules().variant().has(Properties::EXTRA_STONE_NEVER_HURTS)
    }
}
