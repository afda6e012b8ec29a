//! Upper bounds from the follow-up strategy, in which the waiting side answers each move on top of it.
//!
//! The waiting side, the *follower*, then gets every second cell of each column, and the mover gets the rest. The
//! follower never runs out of answers if every column ends on a cell of its own, or has a threat of its own on one.
//! That covers either player on any height: on 7x6 the second player follows up on the even rows, and the first player
//! can too if it has an odd threat to stop one column with.
//!
//! A column whose playable cell is the follower's has nothing to answer on top of. There is an even number of these
//! *base* cells, and the follower answers one with another. The mover may then get any of them, but only one of a pair.
//!
//! The mover gains nothing from a line that it cannot make under this strategy. Its remaining lines bound its score by
//! the moves that they take. With none left it does not win, and it loses if the follower's cells hold a line.
//! The arguments need a line to win and only a stone on it to block it. The follower's own lines count only where an
//! overline does, since it cannot choose its cells.

use super::board::Board;
use super::bound::{Bound, Score, Zone, win_leaving};
use super::shortcuts::Shortcuts;
use crate::board::gravity::{MOVER, Node, WAITER};
use crate::support::Bits;

impl<const W: usize, const L: usize> Board<W, L> {
    /// A bound below `beta`, if following up gives one. Neither side may have a playable threat.
    #[inline(always)]
    pub(super) fn follow_up_bound(&self, node: &Node<W, L>, beta: Score) -> Option<Bound<L>> {
        self.find_follow_up(
            node,
            #[inline(always)]
            |strategy, _| strategy.bound(beta, &mut BasePairs::default(), true),
        )
    }

    /// Like [`follow_up_bound`](Self::follow_up_bound), for a strategy that leaves the mover no line at all.
    pub(super) fn follow_up_plan(&self, node: &Node<W, L>, beta: Score) -> Option<Plan<W, L>> {
        self.find_follow_up(node, |strategy, changed| {
            let mut pairs = BasePairs::default();
            let zone = strategy.bound(beta, &mut pairs, false)?.zone;
            Some(Plan { changed, pairs: pairs.pairs, zone })
        })
    }

    /// The first thing that `attempt` makes of a strategy and the columns that it changes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn find_follow_up<T>(
        &self,
        node: &Node<W, L>,
        attempt: impl Fn(FollowUp<W, L>, Bits<W>) -> Option<T>,
    ) -> Option<T> {
        let mut odd_threats =
            (node.threats[WAITER] - self.upper_cells()).only_if(self.may(Shortcuts::ODD_THREATS));
        let mut next_odd_column = || {
            let column = self.column(odd_threats.first()?);
            odd_threats -= column;
            Some(column)
        };
        // The number of columns that change rows has to be as odd or even as that of the empty cells.
        let is_odd = node.empty_count % 2 == 1;
        let mut changed = if is_odd { next_odd_column()? } else { Bits::EMPTY };
        loop {
            let rows = (self.upper_cells() - changed) | (changed - self.upper_cells());
            if let Some(found) = attempt(FollowUp::new(self, node, rows), changed) {
                return Some(found);
            }
            changed = next_odd_column()? | if is_odd { Bits::EMPTY } else { next_odd_column()? };
        }
    }
}

/// A strategy as a certificate names it.
pub(super) struct Plan<const W: usize, const L: usize> {
    /// The cells of the columns that change rows.
    pub(super) changed: Bits<W>,
    pub(super) pairs: Pairs,
    pub(super) zone: Zone<L>,
}

/// How one follow-up strategy shares out the empty cells.
struct FollowUp<'a, const W: usize, const L: usize> {
    board: &'a Board<W, L>,
    node: &'a Node<W, L>,
    /// The cells that the follower gets, and those that the mover may get, as far as play can reach.
    followers: Bits<W>,
    movers: Bits<W>,
    /// Those of the mover's that are base cells.
    base: Bits<W>,
    /// The cells beneath the follower's threats on cells of its own. Play ends at such a threat.
    reach: Bits<W>,
}

impl<'a, const W: usize, const L: usize> FollowUp<'a, W, L> {
    #[inline(always)]
    fn new(board: &'a Board<W, L>, node: &'a Node<W, L>, rows: Bits<W>) -> Self {
        let base = node.playable(board) & rows;
        let stoppers = (node.threats[WAITER] & rows).only_if(board.overline_counts());
        let reach = board.beneath(stoppers);
        let empty = reach - node.filled();
        let followers = (empty & rows) - base;
        Self { board, node, followers, movers: empty - followers, base, reach }
    }

    /// With `counts_moves`, the mover may keep lines that take too long for it to score `beta`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn bound(&self, beta: Score, pairs: &mut BasePairs<W>, counts_moves: bool) -> Option<Bound<L>> {
        let Self { board, node, .. } = *self;
        let unblocked = board.lines_in(node.filled() | self.movers);
        let own_lines = self.lines_of_follower(self.followers);
        let (mut open, mut quickest_win) = (Bits::EMPTY, None);
        for line in (unblocked & node.open[MOVER]).iter().map(|number| board.line(number)) {
            // The cells beneath a line are filled before it is, so a line of the follower's among them comes first.
            if !own_lines.is_empty() {
                let earlier = self.lines_of_follower(self.followers & line.support);
                if !earlier.is_empty() {
                    open |= Bits::single(earlier.lowest()).only_if(!earlier.meets(open));
                    continue;
                }
            }
            if board.may(Shortcuts::BASE_PAIRS) && pairs.block(line.cells & self.base) {
                continue;
            }
            // The follower might be the one to fill a base cell beneath the line, but no other cell of the mover's.
            let moves = ((line.support & self.movers) - (self.base - line.cells)).len() as i32;
            let score = win_leaving(node.empty_count + 1 - 2 * moves);
            if score >= beta || !counts_moves {
                return None;
            }
            quickest_win = quickest_win.max(Some(score));
        }
        let stoppers = board.resting_on(self.reach);
        let mut score = quickest_win.unwrap_or_else(|| -self.score_of_stoppers(stoppers));
        if score >= beta && quickest_win.is_none() && !own_lines.is_empty() {
            let (line, empty_left) = self.lowest_line(own_lines);
            score = -win_leaving(empty_left);
            open |= Bits::single(line);
        }
        (score < beta).then(|| {
            let open = open | board.threat_lines(node, stoppers);
            Bound::proved(score, Zone { open, closed: unblocked - node.open[MOVER] })
        })
    }

    #[inline(always)]
    fn lines_of_follower(&self, added: Bits<W>) -> Bits<L> {
        let lines = self.board.lines_in(self.node.filled() | added) & self.node.open[WAITER];
        lines.only_if(self.board.may(Shortcuts::OWN_LINES))
    }

    /// The follower wins on one stopper. The cells above them all stay empty, and so do the other stoppers and the
    /// cells just beneath those.
    #[inline(always)]
    fn score_of_stoppers(&self, stoppers: Bits<W>) -> Score {
        let beyond_reach = (self.board.cells() - self.reach).len() as i32;
        win_leaving(beyond_reach + stoppers.len() as i32 - 2)
    }

    /// The one of the follower's `lines` that is sure to leave most cells empty. The mover puts it off as long as it can
    /// by leaving the line's highest empty cell for last, and the cells above that one stay empty.
    fn lowest_line(&self, lines: Bits<L>) -> (usize, i32) {
        let board = self.board;
        let cells_above = |number| {
            let empty = board.line(number).cells & self.followers;
            empty
                .iter()
                .map(|cell| (board.height() - 1 - board.row_of(cell)) as i32)
                .min()
                .unwrap_or(0)
        };
        let lines = lines.iter().map(|number| (number, cells_above(number)));
        lines.max_by_key(|&(_, cells)| cells).expect("the follower has a line")
    }
}

/// Pairs of base cells, each as its two cell numbers.
type Pairs = arrayvec::ArrayVec<[u16; 2], 13>;

/// The pairs chosen so far.
#[derive(Default)]
struct BasePairs<const W: usize> {
    paired: Bits<W>,
    pairs: Pairs,
}

impl<const W: usize> BasePairs<W> {
    /// Whether `cells` hold a pair, after making one of them if they can.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn block(&mut self, cells: Bits<W>) -> bool {
        if !cells.has_two() {
            return false;
        }
        let holds = |pair: &[u16; 2]| pair.iter().all(|&cell| cells.contains(cell.into()));
        if self.pairs.iter().any(holds) {
            return true;
        }
        let pair = (cells - self.paired).first_two();
        if pair.has_two() {
            self.pairs.push([pair, pair.without_first()].map(|cells| cells.lowest() as u16));
            self.paired |= pair;
        }
        pair.has_two()
    }
}
