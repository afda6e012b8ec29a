//! The record of a search down to a depth, where the solver supplies the values.

use std::iter::successors;

use foldhash::HashMap;
use mnk_rules::{Cell, Outcome, Position};

use super::bounds::{Bounds, Window};
use super::minimax::{self, Algorithm, Observer};
use crate::ai::Ai;
use crate::answer::{Source, Unfinished, Value};
use crate::book;
use crate::support::{Limits, after};

/// The solver's nodes for each position at the horizon, at first. Those that stay open get more in rounds, so that a
/// hard one does not starve the rest.
const FIRST_ALLOWANCE: u64 = 1 << 10;
const ALLOWANCE_GROWTH: u64 = 4;

/// Which tree is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Request {
    /// The search to record.
    pub algorithm: Algorithm,
    /// The plies from the root to the horizon. Without them, the most that keep within `usual_nodes`, and one at least.
    pub depth: Option<u32>,
    /// The size to aim for, pruned and repeated nodes included.
    pub usual_nodes: usize,
    /// A larger tree is refused.
    pub most_nodes: usize,
}

/// The tree has more nodes than were allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the tree has too many nodes below depth {fitting_depth}")]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct TooLarge {
    /// The greatest depth at which it has not.
    pub fitting_depth: u32,
}

/// How a node came by its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Kind {
    /// From its children.
    Searched,
    /// From the rules: the game is over.
    Finished,
    /// From the solver, if that proved one in time.
    Horizon,
    /// From this earlier node, which has the same position.
    Transposed(usize),
    /// From this earlier node, whose position is the same once it is turned or flipped.
    Mirrored(usize),
    /// It has none, since it comes after a cut-off.
    Pruned,
}

/// A position in a [`Tree`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Node {
    /// The node before it, and the move from there. The root has neither.
    pub edge: Option<(usize, Cell)>,
    /// The position after that move.
    pub position: Position,
    /// How it came by its value.
    pub kind: Kind,
    /// Alpha and beta when the search came to it.
    pub window: Window,
    /// What the search proved of it.
    pub value: Bounds,
    /// One for each legal move, if it was searched.
    pub children: Vec<usize>,
}

/// What a search did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Tree {
    /// The search.
    pub algorithm: Algorithm,
    /// The plies from the root to the deepest node.
    pub depth: u32,
    /// In the order in which the search came to them, so the root is first.
    pub nodes: Vec<Node>,
    /// What the values at the horizon rest on, besides the solver.
    pub source: Option<Source>,
}

impl Tree {
    /// The nodes that perfect play goes through, from the root on. It has the root alone if its value is not proved.
    pub fn best_line(&self) -> Vec<usize> {
        let next = |&index: &usize| {
            let node = &self.nodes[index];
            let is_best =
                |&child: &usize| node.value.is_exact() && self.nodes[child].value == node.value;
            let wins = Some(Outcome::Win(node.position.side()));
            // Of equal moves, one that wins at once, or else the first.
            let best = node.children.iter().copied().filter(is_best);
            best.min_by_key(|&child| self.nodes[child].position.outcome() != wins)
        };
        successors(Some(0), next).collect()
    }

    /// Whether every line that was searched goes to the end of the game.
    pub fn is_whole(&self) -> bool {
        self.nodes.iter().all(|node| node.kind != Kind::Horizon)
    }

    /// Whether the limits left a position at the horizon without its value.
    pub fn has_unknowns(&self) -> bool {
        self.nodes.iter().any(|node| node.kind == Kind::Horizon && !node.value.is_exact())
    }
}

#[cfg(feature = "serde")]
crate::answer::serde::deserialize_checked!(Tree { algorithm, depth, nodes, source }, check_tree);

/// A tree is read only if the search makes it again from the values at its horizon.
#[cfg(feature = "serde")]
fn check_tree(Tree { algorithm, depth, nodes, .. }: &Tree) -> crate::answer::serde::Check {
    let mut values = nodes.iter().filter(|node| node.kind == Kind::Horizon).map(|node| node.value);
    let horizon = &mut |position: &Position| Some((values.next()?.value(position.side())?, None));
    let again = |root: &Node| record(*algorithm, &root.position, *depth, nodes.len(), horizon);
    let is_same = nodes.first().and_then(again).is_some_and(|tree| tree.nodes == *nodes);
    crate::answer::serde::require(is_same, "the search does not make these `nodes`")
}

/// Searches `root` as `request` says. `limits` are for the solver of `ai`.
///
/// # Errors
///
/// If the tree has too many nodes.
pub fn tree(
    ai: &mut Ai,
    root: &Position,
    request: Request,
    limits: &Limits,
) -> Result<Tree, TooLarge> {
    ai.run(root, limits, |driver, budget| {
        let (mut proved, mut allowance) = (HashMap::default(), FIRST_ALLOWANCE);
        let Request { algorithm, depth, usual_nodes, most_nodes } = request;
        let mut record = |depth, room, allowance| {
            record(algorithm, root, depth, room, &mut |position| {
                if let Some(entry) = book::look_up(position) {
                    return Some((entry.value, Some(Source::Book)));
                }
                if !proved.contains_key(position) {
                    budget.check().ok()?;
                    let value = driver.prove(position, &budget.at_most(allowance)).ok()?.value?;
                    proved.insert(position.clone(), value);
                }
                Some((proved[position], None))
            })
        };
        let mut tree = record(0, 1, allowance).expect("the root alone fits");
        while !tree.is_whole() && depth.is_none_or(|depth| tree.depth < depth) {
            let is_needed = depth.is_some() || tree.depth == 0;
            let room = if is_needed { most_nodes } else { usual_nodes.min(most_nodes) };
            match record(tree.depth + 1, room, allowance) {
                Some(deeper) => tree = deeper,
                None if is_needed => return Err(TooLarge { fitting_depth: tree.depth }),
                None => break,
            }
        }
        while tree.has_unknowns() && budget.check().is_ok() {
            allowance = allowance.saturating_mul(ALLOWANCE_GROWTH);
            match record(tree.depth, most_nodes, allowance) {
                Some(surer) => tree = surer,
                None => break,
            }
        }
        Ok(tree)
    })
}

/// The tree down to `depth`, unless it has more than `room` nodes.
fn record(
    algorithm: Algorithm,
    root: &Position,
    depth: u32,
    room: usize,
    horizon: &mut Horizon<'_>,
) -> Option<Tree> {
    let mut recorder = Recorder { nodes: vec![], path: vec![], depth, room, horizon, source: None };
    recorder.add(None, root.clone(), Kind::Searched, Window::WHOLE);
    recorder.path.push(0);
    let value = minimax::search(algorithm, root, &mut recorder).ok()?;
    recorder.back_up(value);
    let Recorder { nodes, source, .. } = recorder;
    (nodes.len() <= room).then_some(Tree { algorithm, depth, nodes, source })
}

/// The value of a position at the horizon, if one is known, and what it rests on.
type Horizon<'a> = dyn FnMut(&Position) -> Option<(Value, Option<Source>)> + 'a;

struct Recorder<'a, 'b> {
    nodes: Vec<Node>,
    /// From the root to the current node.
    path: Vec<usize>,
    depth: u32,
    room: usize,
    horizon: &'a mut Horizon<'b>,
    source: Option<Source>,
}

impl Recorder<'_, '_> {
    fn add(&mut self, cell: Option<Cell>, position: Position, kind: Kind, window: Window) {
        let (index, edge) = (self.nodes.len(), self.path.last().copied().zip(cell));
        edge.into_iter().for_each(|(parent, _)| self.nodes[parent].children.push(index));
        let (value, children) = (Bounds::UNKNOWN, vec![]);
        self.nodes.push(Node { edge, position, kind, window, value, children });
    }

    fn current(&mut self) -> &mut Node {
        let index = self.node();
        &mut self.nodes[index]
    }
}

impl Observer for Recorder<'_, '_> {
    fn visit(&mut self, position: &Position) -> Result<(), Unfinished> {
        if position.outcome().is_some() {
            self.current().kind = Kind::Finished;
        }
        if self.nodes.len() > self.room { Err(Unfinished::TooLarge) } else { Ok(()) }
    }

    fn horizon(&mut self, position: &Position) -> Option<Bounds> {
        if self.path.len() <= self.depth as usize {
            return None;
        }
        self.current().kind = Kind::Horizon;
        let Some((value, source)) = (self.horizon)(position) else { return Some(Bounds::UNKNOWN) };
        self.source = source.or(self.source);
        Some(Bounds::exactly(value, position.side()))
    }

    fn descend(&mut self, cell: Cell, position: &Position, window: Window) {
        self.add(Some(cell), position.clone(), Kind::Searched, window);
        self.path.push(self.nodes.len() - 1);
    }

    fn back_up(&mut self, value: Bounds) {
        self.current().value = value;
        self.path.pop();
    }

    fn cut_off(&mut self, first: Cell) {
        let position = self.current().position.clone();
        for cell in position.legal_moves().skip_while(|&cell| cell != first) {
            self.add(Some(cell), after(&position, cell), Kind::Pruned, Window::WHOLE);
        }
    }

    fn node(&self) -> usize {
        *self.path.last().expect("the search is at a node")
    }

    fn repeat(&mut self, node: usize) {
        let is_same = self.nodes[node].position == self.nodes[self.node()].position;
        self.current().kind = if is_same { Kind::Transposed(node) } else { Kind::Mirrored(node) };
    }
}
