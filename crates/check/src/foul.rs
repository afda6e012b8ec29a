//! The moves that renju forbids to x.

use std::ops::Range;

use crate::error::{Result, require};
use crate::position::Rule;
use crate::set::Set;
use crate::state::State;

/// The most stones that are looked at to judge one move, which bounds the time of a step.
const MOST_STONES: usize = if cfg!(test) { 40 } else { 1 << 16 };

/// The cost of showing what is false.
const IMPOSSIBLE: u32 = u32::MAX;

/// What the lines through a new stone of x say of it.
enum Sight {
    Five,
    Foul,
    Quiet,
    /// It is a foul if two of these are threes. Each is given by the cells that would make it a straight four.
    Candidates(Vec<Vec<usize>>),
}

/// A stone in the tree of those on which a double three depends. It is *quiet* if it is no foul and completes no line.
struct Node {
    cell: usize,
    /// The least number of stones still to be looked at, to show that it is quiet and that it is not.
    quiet: u32,
    unquiet: u32,
    /// For each candidate, the nodes of its cells.
    candidates: Vec<Range<usize>>,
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
            Sight::Candidates(_) => self.is_double_three(cell),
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
    fn add_and_look(&mut self, cell: usize) -> Sight {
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
        let shared = |&line: &usize| (self.needs(line) & self.needs(line + 1)).iter();
        let candidates = twins.chunk_by(|&one, &other| stones(one) == stones(other));
        Sight::Candidates(candidates.map(|it| it.iter().flat_map(shared).collect()).collect())
    }

    /// The tree can be vast where a small part of it settles the root. So this always looks at a stone that the cheaper
    /// of the two answers needs, as proof-number search does.
    fn is_double_three(&self, cell: usize) -> Result<bool> {
        let unseen = |cell| Node { cell, quiet: 1, unquiet: 1, candidates: vec![] };
        let mut tree = vec![unseen(cell)];
        for looked_at in 0.. {
            if tree[0].quiet == 0 || tree[0].unquiet == 0 {
                break;
            }
            require(looked_at < MOST_STONES, "a foul depends on too many threes to be judged")?;
            let (mut state, mut at, mut above) = (*self, 0, vec![]);
            let mut seeks_quiet = tree[0].quiet < tree[0].unquiet;
            while let Some(next) = cheapest_below(&tree, at, seeks_quiet) {
                state.place(self.x, tree[at].cell);
                above.push(at);
                (at, seeks_quiet) = (next, !seeks_quiet);
            }
            match state.add_and_look(tree[at].cell) {
                Sight::Five | Sight::Foul => (tree[at].quiet, tree[at].unquiet) = (IMPOSSIBLE, 0),
                Sight::Quiet => (tree[at].quiet, tree[at].unquiet) = (0, IMPOSSIBLE),
                Sight::Candidates(candidates) => {
                    for cells in candidates {
                        let nodes = tree.len()..tree.len() + cells.len();
                        tree[at].candidates.push(nodes);
                        tree.extend(cells.into_iter().map(unseen));
                    }
                    above.push(at);
                }
            }
            above.into_iter().rev().for_each(|at| recount(&mut tree, at));
        }
        Ok(tree[0].unquiet == 0)
    }
}

/// The cost of showing that one of a candidate's cells is quiet, which makes it a three.
fn to_confirm(cells: &[Node]) -> u32 {
    cells.iter().map(|node| node.quiet).fold(IMPOSSIBLE, u32::min)
}

fn to_dismiss(cells: &[Node]) -> u32 {
    cells.iter().map(|node| node.unquiet).fold(0, u32::saturating_add)
}

/// A stone is quiet if all its candidates but one are dismissed, and a foul if two are confirmed.
fn recount(tree: &mut [Node], at: usize) {
    let candidates = &tree[at].candidates;
    let cheapest = |count: usize, cost: fn(&[Node]) -> u32| {
        let mut costs = Vec::from_iter(candidates.iter().map(|it| cost(&tree[it.clone()])));
        costs.sort_unstable();
        costs[..count].iter().copied().fold(0, u32::saturating_add)
    };
    (tree[at].quiet, tree[at].unquiet) =
        (cheapest(candidates.len() - 1, to_dismiss), cheapest(2, to_confirm));
}

/// The next node on the way to showing that `at` is quiet, or that it is not. `None` if it has not been looked at.
fn cheapest_below(tree: &[Node], at: usize, seeks_quiet: bool) -> Option<usize> {
    let cost = if seeks_quiet { to_dismiss } else { to_confirm };
    let cost = |nodes: &Range<usize>| cost(&tree[nodes.clone()]);
    let nodes = tree[at].candidates.iter().filter(|it| cost(it) > 0).min_by_key(|it| cost(it))?;
    nodes.clone().filter(|&it| cost(&(it..it + 1)) > 0).min_by_key(|&it| cost(&(it..it + 1)))
}

fn are_several<const C: usize>(mut sets: impl Iterator<Item = Set<C>>) -> bool {
    sets.next().is_some_and(|first| sets.any(|other| other != first))
}
