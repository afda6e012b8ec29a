//! The nodes of a tree of moves, in one vector so that no depth needs recursion.

use std::collections::{HashMap, HashSet};
use std::{iter, mem};

use smallvec::SmallVec;

use crate::Cell;

/// The place of a node in its [`Nodes`].
pub(crate) type NodeId = usize;

/// Most moves have one answer, which then needs no allocation.
type Children = SmallVec<[NodeId; 2]>;

/// The start of the game, which is the one node without a move.
pub(crate) const ROOT: NodeId = 0;

pub(crate) type Property = (String, Vec<String>);

/// The properties whose values are a set of points, lines or labels.
const LISTS: [&str; 12] = ["AR", "CR", "DD", "LB", "LN", "MA", "SL", "SQ", "TB", "TR", "TW", "VW"];

/// What is written about one position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Notes {
    pub(crate) comment: String,
    /// The SGF name and the values of each, sorted by name. A name comes twice if two of the
    /// file's nodes are about this position.
    pub(crate) properties: Vec<Property>,
    /// How the game went on from here, as SGF, if that cannot be replayed.
    pub(crate) sequel: String,
    /// Whether that is an illegal move, which a game may end in only if it has a result.
    pub(crate) is_forfeit: bool,
    /// Variations from here that cannot be replayed, as SGF.
    pub(crate) unplayable: Vec<String>,
}

static NO_NOTES: Notes = Notes {
    comment: String::new(),
    properties: Vec::new(),
    sequel: String::new(),
    is_forfeit: false,
    unplayable: Vec::new(),
};

#[derive(Clone, Debug, Default)]
struct Node {
    cell: Option<Cell>,
    children: Children,
    /// Boxed, since most moves have none.
    notes: Option<Box<Notes>>,
}

/// A deleted node keeps its place, and is only cut off from its parent.
#[derive(Clone, Debug)]
pub(crate) struct Nodes(Vec<Node>);

impl Nodes {
    pub(crate) fn new() -> Self {
        Self(vec![Node::default()])
    }

    /// The move that leads to `node`, which must not be the root.
    pub(crate) fn cell(&self, node: NodeId) -> Cell {
        self.0[node].cell.expect("only the root has no move")
    }

    pub(crate) fn children(&self, node: NodeId) -> &[NodeId] {
        &self.0[node].children
    }

    pub(crate) fn children_mut(&mut self, node: NodeId) -> &mut Children {
        &mut self.0[node].children
    }

    pub(crate) fn notes(&self, node: NodeId) -> &Notes {
        self.0[node].notes.as_deref().unwrap_or(&NO_NOTES)
    }

    pub(crate) fn notes_mut(&mut self, node: NodeId) -> &mut Notes {
        self.0[node].notes.get_or_insert_default()
    }

    /// Adds a move as the last child of `parent`.
    pub(crate) fn add(&mut self, parent: NodeId, cell: Cell) -> NodeId {
        let node = self.0.len();
        self.0.push(Node { cell: Some(cell), ..Node::default() });
        self.0[parent].children.push(node);
        node
    }

    /// `top` and every node below it, each before its children.
    pub(crate) fn subtree(&self, top: NodeId) -> impl Iterator<Item = NodeId> {
        let mut stack = vec![top];
        iter::from_fn(move || {
            let node = stack.pop()?;
            stack.extend(self.children(node).iter().rev());
            Some(node)
        })
    }

    /// Sorts the properties of each node by name, and joins its lists of one name.
    pub(crate) fn group_properties(&mut self) {
        for notes in self.0.iter_mut().filter_map(|node| node.notes.as_mut()) {
            let mut properties = mem::take(&mut notes.properties);
            properties.sort_by(|(a, _), (b, _)| a.cmp(b));
            for group in properties.chunk_by(|(a, _), (b, _)| a == b) {
                let is_list = LISTS.contains(&group[0].0.as_str());
                notes.properties.extend(if is_list { joined(group) } else { group.to_vec() });
            }
        }
    }

    fn contents(&self) -> impl Iterator<Item = (Option<Cell>, usize, &Notes)> {
        self.subtree(ROOT)
            .map(|node| (self.0[node].cell, self.children(node).len(), self.notes(node)))
    }
}

/// The values of `lists` in as few as can hold them. No list may name a point twice.
fn joined(lists: &[Property]) -> Vec<Property> {
    let (name, mut seen, mut uses) = (&lists[0].0, HashSet::new(), HashMap::new());
    let mut joined: Vec<Property> = Vec::new();
    for value in lists.iter().flat_map(|(_, values)| values).filter(|&value| seen.insert(value)) {
        let point = value.split(':').next().filter(|_| name == "LB").unwrap_or(value);
        let index = *uses.entry(point).and_modify(|index| *index += 1).or_insert(0);
        if index == joined.len() {
            joined.push((name.clone(), Vec::new()));
        }
        joined[index].1.push(value.clone());
    }
    joined
}

impl PartialEq for Nodes {
    fn eq(&self, other: &Self) -> bool {
        self.contents().eq(other.contents())
    }
}
