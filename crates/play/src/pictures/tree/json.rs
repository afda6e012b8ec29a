//! The tree for programs: a flat list, since a deep nest is more than some readers take.

use mnk_ai::textbook::{Kind, Node};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{Branch, TreeView, count, last_move, original, pv};
use crate::words::phrases::value_name;

impl Serialize for TreeView {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (tree, pv, mut map) = (&self.tree, pv(&self.tree), serializer.serialize_map(None)?);
        map.serialize_entry("search", tree.algorithm.name())?;
        map.serialize_entry("depth", &tree.depth)?;
        map.serialize_entry("value", &value(self.root()))?;
        map.serialize_entry("best", &pv.first())?;
        map.serialize_entry("pv", &pv)?;
        map.serialize_entry("nodes", &count(&tree.nodes, Branch::Searched))?;
        tree.source.iter().try_for_each(|source| map.serialize_entry("source", source))?;
        self.pairings.iter().try_for_each(|pairings| map.serialize_entry("pairings", pairings))?;
        let nodes = Vec::from_iter((0..tree.nodes.len()).map(|id| NodeOf(self, id)));
        map.serialize_entry("tree", &nodes)?;
        map.end()
    }
}

/// The node with this index.
struct NodeOf<'a>(&'a TreeView, usize);

impl Serialize for NodeOf<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(view, id) = *self;
        let (node, mut map) = (&view.tree.nodes[id], serializer.serialize_map(None)?);
        let finite = |bound: i8| (-1..=1).contains(&bound).then_some(bound);
        let kind = match node.kind {
            Kind::Searched => "searched",
            Kind::Finished => "finished",
            Kind::Horizon => "horizon",
            Kind::Transposed(_) => "transposed",
            Kind::Mirrored(_) => "mirrored",
            Kind::Pruned => "pruned",
        };
        map.serialize_entry("id", &id)?;
        map.serialize_entry("parent", &node.edge.map(|(parent, _)| parent))?;
        map.serialize_entry("cell", &last_move(node))?;
        map.serialize_entry("position", &node.position)?;
        map.serialize_entry("kind", kind)?;
        map.serialize_entry("value", &value(node))?;
        map.serialize_entry("lower", &node.value.lower)?;
        map.serialize_entry("upper", &node.value.upper)?;
        map.serialize_entry("alpha", &finite(node.window.alpha))?;
        map.serialize_entry("beta", &finite(node.window.beta))?;
        map.serialize_entry("same_as", &original(node))?;
        map.serialize_entry("on_best_line", &view.is_best(id))?;
        map.serialize_entry("children", &node.children)?;
        map.end()
    }
}

/// For the side to move.
fn value(node: &Node) -> String {
    value_name(node.value.value(node.position.side()))
}
