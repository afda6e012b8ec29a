//! The tree for programs: a flat list, since a deep nest is more than some readers take.

use mnk_ai::Source;
use mnk_ai::textbook::Kind;
use mnk_rules::{Cell, Position};
use serde::{Serialize, Serializer};

use super::{TreeView, last_move, original};
use crate::pictures::pairs::Pairings;
use crate::words::phrases::value_name;

#[derive(Serialize)]
struct TreeFields<'a> {
    search: &'static str,
    depth: u32,
    value: String,
    best: Option<Cell>,
    pv: Vec<Cell>,
    nodes: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<Source>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pairings: Option<&'a Pairings>,
    tree: Vec<NodeFields<'a>>,
}

#[derive(Serialize)]
struct NodeFields<'a> {
    id: usize,
    parent: Option<usize>,
    cell: Option<Cell>,
    position: &'a Position,
    kind: &'static str,
    value: String,
    lower: i8,
    upper: i8,
    alpha: Option<i8>,
    beta: Option<i8>,
    same_as: Option<usize>,
    on_best_line: bool,
    children: &'a [usize],
}

impl Serialize for TreeView {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (tree, pv) = (&self.tree, self.pv());
        let finite = |bound: i8| (-1..=1).contains(&bound).then_some(bound);
        let nodes = tree.nodes.iter().enumerate().map(|(id, node)| NodeFields {
            id,
            parent: node.edge.map(|(parent, _)| parent),
            cell: last_move(node),
            position: &node.position,
            kind: match node.kind {
                Kind::Searched => "searched",
                Kind::Finished => "finished",
                Kind::Horizon => "horizon",
                Kind::Transposed(_) => "transposed",
                Kind::Mirrored(_) => "mirrored",
                Kind::Pruned => "pruned",
            },
            value: value_name(node.value.value(node.position.side())),
            lower: node.value.lower,
            upper: node.value.upper,
            alpha: finite(node.window.alpha),
            beta: finite(node.window.beta),
            same_as: original(node),
            on_best_line: self.is_best(id),
            children: &node.children,
        });
        let fields = TreeFields {
            search: tree.algorithm.name(),
            depth: tree.depth,
            value: value_name(self.root().value.value(self.root().position.side())),
            best: pv.first().copied(),
            pv,
            nodes: self.counts()[0],
            source: tree.source,
            pairings: self.pairings.as_ref(),
            tree: nodes.collect(),
        };
        fields.serialize(serializer)
    }
}
