//! Which of a stone's threes are real, by proof-number search.
//!
//! A three is real if one of its extensions is allowed, and an extension may make threes of its own. On a lattice of
//! stones that tree is far too large to walk, but a small part of it proves the answer: some paths soon curl back into a
//! double four. So the search always grows the proof that lacks the fewest stones.

use mnk_grid::Pos;

use super::{Marks, OutOfTries, Shape};
use crate::{Player, Rules};

/// The two things that can be proved of an extension, and so of its three.
const REAL: usize = 0;
const FALSE: usize = 1;

/// For each of the two, the fewest stones that a proof has yet to try. It is 0 once proved, and `NEVER` once refuted.
type Lacking = [u32; 2];
const NEVER: u32 = u32::MAX;

/// Whether two threes of a stone on `pos` are real, given their `extensions`.
pub(super) fn are_two_real(
    marks: &dyn Marks,
    pos: Pos,
    k: usize,
    extensions: Vec<Extension>,
    tries: &mut u32,
) -> Result<bool, OutOfTries> {
    let mut board = Board { marks, k, added: [0; Rules::MAX] };
    let mut stone = Extension { next: extensions, ..Extension::new(pos, 0) };
    stone.add_up();
    while !stone.lacking.contains(&0) {
        *tries = tries.checked_sub(1).ok_or(OutOfTries)?;
        let cheaper = if stone.lacking[REAL] < stone.lacking[FALSE] { REAL } else { FALSE };
        stone.try_one(cheaper, &mut board);
    }
    Ok(stone.lacking[FALSE] == 0)
}

/// The marks, and the stones of x on the way to the one that is being tried, as a bit for each column of each row.
struct Board<'a> {
    marks: &'a dyn Marks,
    k: usize,
    added: [u32; Rules::MAX],
}

impl Board<'_> {
    fn toggle(&mut self, pos: Pos) {
        self.added[pos.row] ^= 1 << pos.col;
    }

    fn get(&self, pos: Pos) -> Option<Option<Player>> {
        let mark = (self.marks)(pos)?;
        Some(if self.added[pos.row] >> pos.col & 1 == 1 { Some(Player::X) } else { mark })
    }
}

/// A stone that makes a straight four of a three. It is *real* if it is allowed and makes no five.
pub(super) struct Extension {
    pos: Pos,
    /// The number of the three's direction. A line never holds two threes.
    three: usize,
    lacking: Lacking,
    /// The extensions of its own threes, once it has been tried and found to make two or more.
    next: Vec<Extension>,
}

impl Extension {
    pub(super) fn new(pos: Pos, three: usize) -> Self {
        Self { pos, three, lacking: [1, 1], next: vec![] }
    }

    /// Tries one more stone of the cheapest proof of `goal`, which has to be neither proved nor refuted.
    fn try_one(&mut self, goal: usize, board: &mut Board) {
        if self.next.is_empty() {
            match Shape::at(&|pos| board.get(pos), self.pos, board.k) {
                Shape::Five | Shape::Foul(_) => return self.lacking = [NEVER, 0],
                Shape::Allowed => return self.lacking = [0, NEVER],
                Shape::Threes(extensions) => self.next = extensions,
            }
        } else {
            // False threes make this stone real, and real ones make it false.
            let (goal, threes) = (1 - goal, self.threes());
            let is_open = |it: &&mut Self| threes[it.three][goal] > 0 && it.lacking[goal] > 0;
            let open = self.next.iter_mut().filter(is_open);
            let next = open.min_by_key(|it| (threes[it.three][goal], it.lacking[goal]));
            board.toggle(self.pos);
            next.expect("a proof that lacks stones has one to try").try_one(goal, board);
            board.toggle(self.pos);
        }
        self.add_up();
    }

    /// By direction. One real extension makes a three real, and it is false only if all of them are.
    fn threes(&self) -> [Lacking; 4] {
        let mut threes = [[NEVER, 0]; 4];
        for next in &self.next {
            let three = &mut threes[next.three];
            three[REAL] = three[REAL].min(next.lacking[REAL]);
            three[FALSE] = three[FALSE].saturating_add(next.lacking[FALSE]);
        }
        threes
    }

    /// The stone is allowed if three of its four lines hold no real three, and a foul if two hold one.
    fn add_up(&mut self) {
        let threes = self.threes();
        let cheapest = |count: usize, goal: usize| {
            let mut costs = threes.map(|three| three[goal]);
            costs.sort_unstable();
            costs.into_iter().take(count).fold(0, u32::saturating_add)
        };
        self.lacking = [cheapest(3, FALSE), cheapest(2, REAL)];
    }
}
