//! Answers a position with the stored proof of another one.
//!
//! The attacker has the same stones in both, or their mirror image. The defender may have further stones and lack some, as
//! far as the stored [zone](super::zone) allows. Where an extra stone never hurts its owner, the attacker may have some
//! more too.

use mnk_rules::variant::Properties;

use super::draft::Draft;
use super::search::{Attack, MIRRORS, Proof, ThreatSearch};
use super::table::Win;
use crate::board::patterns::{SquareSet, halves};

/// Each of the attacker's blocks that a stored proof may do without doubles the look-ups.
const MOST_BLOCKS: usize = 3;

impl ThreatSearch<'_> {
    /// A stored proof that holds here.
    pub(super) fn look_up(&self) -> Attack {
        let count = if self.is_monotone() { self.blocks.len().min(MOST_BLOCKS) } else { 0 };
        (0..1 << count).find_map(|subset| {
            let (mut keys, mut others) = (self.attackers, self.defenders);
            let latest = (0..count).zip(self.blocks.iter().rev());
            for (_, &spare) in latest.filter(|(at, _)| subset >> at & 1 == 1) {
                keys = self.job.toggled(keys, spare);
                others.set(spare, true);
            }
            let (key, frames) = self.least(&keys);
            self.job.proofs.with_wins(halves(key), |wins| self.find_among(wins, frames, &others))
        })
    }

    /// Tries the latest wins first, and makes the one that holds the latest. The `frames` are the mirrors that take the
    /// attacker's stones to those of the list, and `others` are all other stones.
    fn find_among(
        &self,
        wins: &mut [Win],
        frames: impl Iterator<Item = usize> + Clone,
        others: &SquareSet,
    ) -> Attack {
        let (mirrors, mut images) = (&self.job.proofs.windows.mirrors, [None; MIRRORS]);
        for at in (0..wins.len()).rev() {
            for frame in frames.clone() {
                let mirror = mirrors[frame].relative_to[usize::from(wins[at].frame)];
                let others = images[mirror].get_or_insert_with(|| mirrors[mirror].set(others));
                if let Some(found) = self.apply(&wins[at], mirror, others) {
                    wins[at..].rotate_left(1);
                    return Some(found);
                }
            }
        }
        None
    }

    /// The proof that `win` gives here. The `mirror` takes this position to that one's, and has given `others`.
    fn apply(&self, win: &Win, mirror: usize, others: &SquareSet) -> Attack {
        let extra = *others - win.defenders;
        if extra.meets(win.zone.squares) {
            return None;
        }
        let (windows, missing) = (&self.job.proofs.windows, win.defenders - *others);
        let (forth, back) = (&windows.mirrors[mirror], windows.inverse(mirror));
        let is_kept = self.is_monotone() || !missing.meets(win.zone.kept);
        if !is_kept || !win.zone.has_room(&self.needs, back, &extra, &missing) {
            return None;
        }
        let mut zone = win.zone.clone();
        zone.adapt(&self.needs, &extra, &missing);
        let zone = if mirror == 0 { zone } else { zone.image(back, forth) };
        let draft = win.lemma.as_ref().map(|lemma| Draft::adapt(lemma, forth.number));
        Some((back.square(win.square), Proof { zone, draft: draft.unwrap_or_default() }))
    }

    fn is_monotone(&self) -> bool {
        self.job.root.rules().variant().has(Properties::EXTRA_STONE_NEVER_HURTS)
    }
}
