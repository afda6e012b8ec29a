//! Answers many of the attacker's moves at once, with a reply that leaves a pairing.
//!
//! Suppose that the defender could move twice, and that a stone on some cell completed a pairing. Then that stone answers
//! every move outside the pairing's zone. It also answers any other move after which the pairing can be mended. This holds
//! in the blocking game, where the defender has nothing else to fear, and it settles most moves without making a node.

use super::moves::Moves;
use super::node::{Node, Side};
use super::open_lines::Summary;
use super::ordering;
use super::pairing::Pairing;
use super::shortcuts::Shortcuts;
use crate::support::Bits;

/// One stone seldom makes up for more missing cells.
const MOST_MISSING: u32 = 4;

/// How many replies are tried, and how many of them may fail.
const REPLIES: usize = 8;
const FAILURES: usize = 4;

/// A move of the attacker or a pass, the reply, and the whole pairing that they leave.
pub(crate) struct PairedReply<'a, const W: usize> {
    pub(crate) attack: Option<usize>,
    pub(crate) reply: usize,
    pub(crate) pairing: &'a Pairing<W>,
}

impl<const W: usize> Node<W> {
    /// Those of the moves `open` that are left to search. `zone_of` hears of each answer, and gives the pairing's zone.
    #[inline(never)] // Its scratch space must not be part of every frame of the recursion.
    pub(crate) fn without_paired_replies(
        &self,
        mut open: Bits<W>,
        summaries: &[Summary<W>; 2],
        mut zone_of: impl FnMut(PairedReply<W>) -> Bits<W>,
    ) -> Bits<W> {
        let applies = self.mover == Side::Attacker && self.is_blocking_game();
        let applies = applies && self.allows(Shortcuts::PAIRED_REPLIES);
        if !applies || self.pairing.shortfall() > MOST_MISSING {
            return open;
        }
        open -= self.dominated(open);
        let live = summaries[Side::Attacker].live;
        let (mut after_pass, mut after_move, mut failures) =
            (Pairing::default(), Pairing::default(), 0);
        for reply in Moves::new(live, ordering::blocking(self.attack(), live)).take(REPLIES) {
            if open.is_empty() || failures == FAILURES {
                break;
            }
            after_pass.copy_from(&self.pairing);
            after_pass.block(reply);
            after_pass.regroup(0);
            if after_pass.shortfall() > 0 {
                failures += 1;
                continue;
            }
            let stone = Bits::single(reply);
            open &= stone | zone_of(PairedReply { attack: None, reply, pairing: &after_pass });
            let mut untried = open - stone;
            while let Some(cell) = (untried & open).first() {
                untried -= Bits::single(cell);
                after_move.copy_from(&after_pass);
                after_move.claim(cell);
                after_move.regroup(0);
                if after_move.shortfall() == 0 {
                    open -= Bits::single(cell);
                    open &= stone
                        | zone_of(PairedReply { attack: Some(cell), reply, pairing: &after_move });
                }
            }
        }
        open
    }
}
