//! Who wins when the board fills up and nobody makes another threat.
//!
//! Nobody plays beneath an enemy threat while there is another move, so a threat keeps the cell beneath it and those
//! above it empty. The side that would make the board's last move is the *follower*, and the other the *leader*; on 7x6
//! they are o and x. Left to itself, the leader runs out of moves first.
//!
//! Rows are counted here from the top, which is *even*, as on 7x6. An even threat keeps an even number of cells empty and
//! changes nothing. An *odd* threat passes the zugzwang to the other side, and so does giving one up by playing beneath
//! it. So the two sides give up their own odd threats in turn, and the first that has none loses to any threat that is
//! left. Nobody can give up a threat that both sides share.

use std::cmp::Ordering;

use crate::board::gravity::Bitboard;
use crate::support::Bits;

/// Indices of the two sides.
pub(crate) const LEADER: usize = 0;
pub(crate) const FOLLOWER: usize = 1;

impl<const W: usize, const L: usize> Bitboard<W, L> {
    /// The winner, given each side's threats that can still be carried out.
    pub(super) fn zugzwang_winner(&self, threats: [Bits<W>; 2]) -> Option<usize> {
        let even = threats.map(|own| own & self.upper_cells());
        // Only a column's lowest odd threat counts, and not above an even one of the other side.
        let odd = [LEADER, FOLLOWER]
            .map(|side| (threats[side] - even[side]) & self.beneath(even[1 - side]));
        let lowest = self.resting_on(self.beneath(odd[LEADER] | odd[FOLLOWER]));
        let [leaders, followers] = odd.map(|own| (own & lowest).len());
        let shared = (odd[LEADER] & odd[FOLLOWER] & lowest).len();
        match leaders.cmp(&followers) {
            Ordering::Greater => Some(LEADER),
            Ordering::Equal if shared % 2 == 1 => Some(LEADER),
            _ if shared > 0 || followers >= leaders + 2 || !even[FOLLOWER].is_empty() => {
                Some(FOLLOWER)
            }
            _ => None,
        }
    }
}
