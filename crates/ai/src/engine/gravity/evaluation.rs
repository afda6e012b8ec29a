//! The static evaluation: a weighted count of what each side has.
//!
//! A side's *own rows* are those whose cells it gets if the columns are filled one after another: on 7x6 the odd rows
//! for x and the even rows for o. Odd and even threats do different things for the two sides (see [`super::zugzwang`]), so the
//! leader and the follower each have weights of their own.

use mnk_rules::Rules;
use mnk_rules::variant::Properties;

use super::zugzwang::{FOLLOWER, LEADER};
use crate::board::gravity::{Bitboard, MOVER, Node, WAITER};
use crate::engine::{Score, score};
use crate::support::Bits;

/// The things that are counted, each as its place in a row of [`Terms`].
pub(crate) mod term {
    /// Threats, then lines across columns that lack two stones, then three: by how many of those lie on own rows.
    pub(crate) const THREAT: usize = 0;
    pub(crate) const TWO_SHORT: usize = THREAT + 2;
    pub(crate) const THREE_SHORT: usize = TWO_SHORT + 3;
    /// Lines across columns that lack more.
    pub(crate) const FAINT: usize = THREE_SHORT + 4;
    /// Those of the lines that lack two, and three, which have few empty cells beneath them.
    pub(crate) const LOW: usize = FAINT + 1;
    /// Vertical lines that lack two stones.
    pub(crate) const VERTICAL: usize = LOW + 2;
    /// Two threats on top of each other, with no enemy threat beneath them.
    pub(crate) const STACKED: usize = VERTICAL + 1;
    /// Being the side to move.
    pub(crate) const TEMPO: usize = STACKED + 1;
    /// Having a line that the other side cannot stop just by answering each move in the same column.
    pub(crate) const OWN_ROWS_LINE: usize = TEMPO + 1;
    /// Winning the zugzwang with the threats that there are.
    pub(crate) const ZUGZWANG: usize = OWN_ROWS_LINE + 1;
    pub(crate) const COUNT: usize = ZUGZWANG + 1;
}

/// A number for each term, for the leader and for the follower.
pub(crate) type Terms = [[i32; term::COUNT]; 2];

/// What each term adds to its side's score. `cargo xtask gravity` fits them to the results of self-play.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Weights(pub(crate) Terms);

impl Weights {
    const LINE_WINS: Self = Self([
        [71, 12, 5, -3, 45, -2, 6, 12, 23, 13, 61, 20, 13, 201, -46, 292, 249],
        [83, -12, 6, 13, 6, 9, 3, 7, 21, 13, 52, 20, 2, 105, 167, 278, 242],
    ]);
    const LINE_LOSES: Self = Self([
        [-161, -52, -30, -64, -91, -35, -18, -17, -38, -17, 26, 6, -24, -214, -384, -372, -128],
        [-55, -387, -43, -50, -67, -16, -36, -30, -35, -8, 12, 5, -16, -158, 292, -343, -12],
    ]);

    pub(crate) fn built_in(rules: Rules) -> Self {
        if rules.variant().has(Properties::LINE_WINS) { Self::LINE_WINS } else { Self::LINE_LOSES }
    }

    /// The score of a node in which no move is forced.
    pub(super) fn evaluate<const W: usize, const L: usize>(
        &self,
        board: &Bitboard<W, L>,
        node: &Node<W, L>,
    ) -> Score {
        let (terms, mover) = (board.terms(node), role_of(MOVER, node));
        let sum =
            |role: usize| self.0[role].iter().zip(terms[role]).map(|(a, b)| a * b).sum::<Score>();
        // A game is won only while the right side can still make a line.
        let most = |side: usize| {
            let maker = if board.line_wins() { side } else { 1 - side };
            if node.open[maker].is_empty() { score::DRAW } else { score::MOST_LIKELY }
        };
        (sum(mover) - sum(1 - mover)).clamp(-most(WAITER), most(MOVER))
    }
}

/// Whether the mover or the waiter is the leader or the follower. The same sum maps them back.
pub(crate) fn role_of<const W: usize, const L: usize>(side: usize, node: &Node<W, L>) -> usize {
    (side + node.empty_count as usize) % 2
}

impl<const W: usize, const L: usize> Bitboard<W, L> {
    /// How often each side has each term.
    pub(crate) fn terms(&self, node: &Node<W, L>) -> Terms {
        let (empty, roles) = (self.cells() - node.filled(), [LEADER, FOLLOWER]);
        let all_threats = roles.map(|role| node.threats[role_of(role, node)]);
        let useful = roles.map(|role| empty - self.useless_cells(all_threats, role));
        let threats = roles.map(|role| all_threats[role] & useful[role]);
        let rows = [empty - self.upper_cells(), self.upper_cells()];
        let (untouched, mut terms) = (self.lines_in(empty), Terms::default());
        for (role, terms) in terms.iter_mut().enumerate() {
            let (open, own, others) =
                (node.open[role_of(role, node)], threats[role], threats[1 - role]);
            self.count_lines(open - untouched, [empty, useful[role], rows[role]], terms);
            terms[term::STACKED] = (own & own << 1).meets(self.beneath(others)).into();
            // The leader may also get any cell that is playable now.
            let gets = rows[role] | node.playable(self).only_if(role == LEADER);
            let in_time = useful[role] & self.beneath(others & rows[1 - role]);
            terms[term::OWN_ROWS_LINE] =
                open.meets(self.lines_in(node.filled() | gets & in_time)).into();
            terms[term::THREAT] = (own - rows[role]).len() as i32;
            terms[term::THREAT + 1] = (own & rows[role]).len() as i32;
        }
        terms[role_of(MOVER, node)][term::TEMPO] = 1;
        if let Some(winner) = self.zugzwang_winner(threats) {
            terms[winner][term::ZUGZWANG] = 1;
        }
        terms
    }

    /// Counts those of one side's `lines` that lack two stones or more, all of them on useful cells.
    fn count_lines(
        &self,
        lines: Bits<L>,
        [empty, useful, own_rows]: [Bits<W>; 3],
        terms: &mut [i32; term::COUNT],
    ) {
        let across_columns = self.across_columns();
        for number in lines.iter() {
            let line = self.line(number);
            let lacking = line.cells & empty;
            let short = lacking.len() as usize;
            match short {
                _ if short < 2 || !lacking.is_subset(useful) => {}
                _ if !across_columns.contains(number) => {
                    terms[term::VERTICAL] += i32::from(short == 2)
                }
                2 | 3 => {
                    let kind = if short == 2 { term::TWO_SHORT } else { term::THREE_SHORT };
                    terms[kind + (lacking & own_rows).len() as usize] += 1;
                    terms[term::LOW + short - 2] +=
                        i32::from((line.support & empty).len() as usize <= 3 * short);
                }
                _ => terms[term::FAINT] += 1,
            }
        }
    }

    /// The cells on which the side with `role` cannot expect to finish a line.
    fn useless_cells(&self, threats: [Bits<W>; 2], role: usize) -> Bits<W> {
        let (own, others) = (threats[role], threats[1 - role]);
        // Play never gets past a shared threat, nor, where a line wins, past two that are stacked.
        let stacked = (own & own << 1 | others & others << 1).only_if(self.line_wins());
        let beyond = (self.cells() - self.beneath(own & others | stacked)) << 1;
        // Whoever blocks a threat lets the other side block the cell above it.
        beyond | (others << 1).only_if(self.line_wins())
    }
}
