//! The tree for Graphviz.

use mnk_ai::textbook::Node;
use mnk_rules::escape::escape;

use super::{Branch, TreeView, last_move, typeset};
use crate::pictures::svg::{GREY, INK, xml_text};

impl TreeView {
    /// `players` are lines for the caption.
    pub fn to_dot(&self, players: &[String]) -> String {
        let legend =
            self.legend().map(|branch| format!("{} {}", style(branch).0, branch.meaning()));
        let notes = legend.chain(self.notes()).map(|note| typeset(&note));
        let lines = [self.title()].into_iter().chain(players.iter().cloned()).chain(notes);
        let caption = String::from_iter(lines.map(|line| quoted_text(&line) + "\\l"));
        let nodes =
            String::from_iter((0..self.tree.nodes.len()).map(|index| self.statements(index)));
        format!(
            r#"digraph search {{
  graph [label="{caption}", labeljust=l, fontname=Helvetica, ordering=out, nodesep=0.12]
  node [shape=plain, fontname=Helvetica, fontsize=11]
  edge [arrowhead=none]
{nodes}}}
"#
        )
    }

    /// A node, and the edge that leads to it.
    fn statements(&self, index: usize) -> String {
        let (node, branch) = (&self.tree.nodes[index], self.branch(index));
        let (color, (_, style)) = (branch.color(), style(branch));
        let heading = self.tagged_heading(index);
        let labels = [heading, self.remark(index), self.window(index)].map(|it| typeset(&it));
        let labels = labels.iter().filter(|label| !label.is_empty()).map(xml_text);
        let (labels, board) = (Vec::from_iter(labels).join("<br/>"), board(node, branch));
        let edge = |(parent, _)| format!("  n{parent} -> n{index} [color=\"{color}\", {style}]\n");
        let edge = node.edge.map(edge).unwrap_or_default();
        format!(
            r#"  n{index} [label=<<table border="0" cellpadding="1"><tr><td>{board}</td></tr><tr><td><font color="{color}">{labels}</font></td></tr></table>>]
{edge}"#
        )
    }
}

/// How an edge looks, in words and in attributes.
fn style(branch: Branch) -> (&'static str, &'static str) {
    match branch {
        Branch::Best => ("Thick green is the", "penwidth=3"),
        Branch::Searched => ("Grey is", "style=solid"),
        Branch::Pruned => ("Dashed red is", "style=dashed"),
        Branch::Transposed => ("Dashed purple is", "style=dashed, penwidth=2"),
        Branch::Mirrored => ("Dotted blue is", "style=dotted, penwidth=2"),
    }
}

fn board(node: &Node, branch: Branch) -> String {
    let (rules, ink) = (node.position.rules(), if branch == Branch::Pruned { GREY } else { INK });
    let cells = Vec::from_iter(rules.cells().map(|cell| {
        let tint = if last_move(node) == Some(cell) { r##" bgcolor="#fdf0b8""## } else { "" };
        let mark =
            node.position.get(cell).map(|player| format!(r#"<font color="{ink}">{player}</font>"#));
        format!(r#"<td width="18" height="18"{tint}>{}</td>"#, mark.unwrap_or_default())
    }));
    let row = |cells: &[String]| format!("<tr>{}</tr>", cells.concat());
    let (rows, color) = (String::from_iter(cells.chunks(rules.width()).map(row)), branch.color());
    let (width, height) = (18 * rules.width(), 18 * rules.height());
    format!(
        r#"<table border="0" cellborder="1" cellspacing="0" cellpadding="0" fixedsize="true" width="{width}" height="{height}" color="{color}">{rows}</table>"#
    )
}

/// `text` for a quoted label, in which Graphviz gives a meaning to backslashes and to entities.
fn quoted_text(text: &str) -> String {
    escape(text).replace('\\', r"\\").replace('"', r#"\""#).replace('&', "&amp;")
}
