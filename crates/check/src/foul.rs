//! The moves that renju forbids to x.

use std::slice;

use crate::error::Result;
use crate::position::Rule;
use crate::set::Set;
use crate::state::State;

/// The most stones that are looked at to judge one move, which bounds the time of a step.
const MOST_STONES: usize = if cfg!(test) { 40 } else { 1 << 16 };

/// The cost of showing what is false.
const IMPOSSIBLE: u32 = u32::MAX;

/// What the lines through a new stone of x say of it.
pub(crate) enum Sight {
    Five,
    Foul,
    Quiet,
    /// It is a foul if two of these are threes. Each is given by the cells that would make it a straight four.
    Candidates(Vec<Vec<Node>>),
}

/// A stone in the tree of those on which a double three depends. It is *quiet* if it is no foul and completes no line.
pub(crate) struct Node {
    pub(crate) cell: usize,
    /// The least number of stones still to be looked at, to show that it is quiet and that it is not.
    quiet: u32,
    unquiet: u32,
    /// For each candidate, the nodes of its cells. There are none until the stone has been looked at.
    candidates: Vec<Vec<Node>>,
}

impl<const C: usize, const L: usize> State<'_, C, L> {
    /// Whether the side to move would lose by a foul on the free `cell`.
    pub(crate) fn is_foul(&self, cell: usize) -> Result<bool> {
        if self.rule != Rule::Renju || self.turn != self.x {
            return Ok(false);
        }
        match { *self }.add_and_look(cell) {
            Sight::Five | Sight::Quiet => Ok(false),
            Sight::Foul => Ok(true),
            Sight::Candidates(_) => is_double_three(cell, &|above, cell| {
                let mut state = *self;
                above.iter().for_each(|&stone| state.place(self.x, stone));
                state.add_and_look(cell)
            }),
        }
    }

    /// Whether the game is drawn because the side to move has no move but fouls.
    pub(crate) fn is_stalemate(&self) -> Result<bool> {
        for cell in self.free.iter() {
            if !self.is_foul(cell)? {
                return Ok(false);
            }
        }
        Ok(self.rule == Rule::Renju)
    }

    /// Puts a stone of x on `cell`.
    pub(crate) fn add_and_look(&mut self, cell: usize) -> Sight {
        self.place(self.x, cell);
        let (through, k, own) = (self.board.through[cell], self.board.game.k, self.stones(self.x));
        let open = self.lines[self.x] & through;
        if self.has_complete(open) {
            return Sight::Five;
        }
        let stones = |line: usize| self.board.lines[line].cells & own;
        let lacking = |count| open.iter().filter(move |&line| stones(line).len() + count == k);
        let has_overline = through.iter().any(|line| self.board.lines[line].cells.is_subset(own));
        if has_overline || k >= 3 && are_several(lacking(1).map(stones)) {
            return Sight::Foul;
        }
        // Two neighbouring lines with the same stones become a straight four on the cell that both need.
        let has_twin = |&line: &usize| open.contains(line + 1) && stones(line + 1) == stones(line);
        if k < 4 || !are_several(lacking(2).filter(has_twin).map(stones)) {
            return Sight::Quiet;
        }
        let twins = Vec::from_iter(lacking(2).filter(has_twin));
        let shared =
            |&line: &usize| (self.needs(line) & self.needs(line + 1)).iter().map(Node::unseen);
        let candidates = twins.chunk_by(|&one, &other| stones(one) == stones(other));
        Sight::Candidates(candidates.map(|it| it.iter().flat_map(shared).collect()).collect())
    }
}

/// What is seen of a stone on a cell, once the stones above it in the tree are on the board.
type Look<'a> = &'a dyn Fn(&[usize], usize) -> Sight;

/// The tree can be vast where a small part of it settles the root. So this always looks at a stone that the cheaper
/// of the two answers needs, as proof-number search does.
fn is_double_three(cell: usize, look: Look) -> Result<bool> {
    let mut root = Node::unseen(cell);
    for _ in 0..MOST_STONES {
        root.grow(root.quiet < root.unquiet, &mut vec![], look);
        if root.quiet == 0 || root.unquiet == 0 {
            return Ok(root.unquiet == 0);
        }
    }
    Err("a foul depends on too many threes to be judged".into())
}

impl Node {
    fn unseen(cell: usize) -> Self {
        Self { cell, quiet: 1, unquiet: 1, candidates: vec![] }
    }

    /// Looks at the next stone on the cheapest way to showing that this one is quiet, or that it is not.
    fn grow(&mut self, seeks_quiet: bool, above: &mut Vec<usize>, look: Look) {
        let cost = if seeks_quiet { to_dismiss } else { to_confirm };
        let own_cost = |node: &&mut Self| cost(slice::from_ref(node));
        let cells = self.candidates.iter_mut().filter(|it| cost(it) > 0).min_by_key(|it| cost(it));
        let open = cells.into_iter().flatten().filter(|node| own_cost(node) > 0);
        if let Some(next) = open.min_by_key(own_cost) {
            above.push(self.cell);
            next.grow(!seeks_quiet, above, look);
        } else {
            match look(above, self.cell) {
                Sight::Five | Sight::Foul => return (self.quiet, self.unquiet) = (IMPOSSIBLE, 0),
                Sight::Quiet => return (self.quiet, self.unquiet) = (0, IMPOSSIBLE),
                Sight::Candidates(candidates) => self.candidates = candidates,
            }
        }
        // A stone is quiet if all its candidates but one are dismissed, and a foul if two are confirmed.
        self.quiet = self.cheapest(self.candidates.len() - 1, to_dismiss);
        self.unquiet = self.cheapest(2, to_confirm);
    }

    fn cheapest(&self, count: usize, cost: fn(&[Self]) -> u32) -> u32 {
        let mut costs = Vec::from_iter(self.candidates.iter().map(|it| cost(it)));
        costs.sort_unstable();
        costs[..count].iter().copied().fold(0, u32::saturating_add)
    }
}

/// The cost of showing that one of a candidate's cells is quiet, which makes it a three.
fn to_confirm(cells: &[Node]) -> u32 {
    cells.iter().map(|node| node.quiet).fold(IMPOSSIBLE, u32::min)
}

fn to_dismiss(cells: &[Node]) -> u32 {
    cells.iter().map(|node| node.unquiet).fold(0, u32::saturating_add)
}

fn are_several<const C: usize>(mut sets: impl Iterator<Item = Set<C>>) -> bool {
    sets.next().is_some_and(|first| sets.any(|other| other != first))
}
