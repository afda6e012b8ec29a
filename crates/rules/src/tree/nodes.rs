//! The nodes of a tree of moves, in one vector so that no depth needs recursion.

use std::iter;

use crate::Cell;

/// The place of a node in its [`Nodes`].
pub(crate) type NodeId = usize;

/// The start of the game, which is the one node without a move.
pub(crate) const ROOT: NodeId = 0;

/// What is written about one position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Notes {
    pub(crate) comment: String,
    /// One entry for each value, by its SGF name. Those of one name stand together.
    pub(crate) properties: Vec<(String, String)>,
    /// Variations from here that cannot be replayed, as SGF.
    pub(crate) unplayable: Vec<String>,
}

static NO_NOTES: Notes =
    Notes { comment: String::new(), properties: Vec::new(), unplayable: Vec::new() };

#[derive(Clone, Debug, Default)]
struct Node {
    cell: Option<Cell>,
    children: Vec<NodeId>,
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

    pub(crate) fn children_mut(&mut self, node: NodeId) -> &mut Vec<NodeId> {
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

    /// Brings the values of each property together, in the order that they had.
    pub(crate) fn group_properties(&mut self) {
        for notes in self.0.iter_mut().filter_map(|node| node.notes.as_mut()) {
            notes.properties.sort_by(|(a, _), (b, _)| a.cmp(b));
        }
    }

    fn contents(&self) -> impl Iterator<Item = (Option<Cell>, usize, &Notes)> {
        self.subtree(ROOT)
            .map(|node| (self.0[node].cell, self.children(node).len(), self.notes(node)))
    }
}

impl PartialEq for Nodes {
    fn eq(&self, other: &Self) -> bool {
        self.contents().eq(other.contents())
    }
}
