//! The tree for a terminal: indented, with neighbouring leaves side by side.

use std::fmt::{self, Write};
use std::iter::repeat;

use mnk_ai::textbook::Node;

use super::{Branch, TreeView, last_move, runs};
use crate::pictures::drawing;

/// Leaves wrap so as to keep within this, unless the indent alone fills it.
const COLUMNS: usize = 80;
const GAP: usize = 2;

impl fmt::Display for TreeView {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n", self.title())?;
        write_block(f, &self.inner_block(0), "", "")?;
        self.write_children(f, self.root(), "")?;
        if self.tree.nodes.len() > 1 {
            f.write_str("\nA capital is the move just made.")?;
        }
        for branch in self.legend() {
            let label = match branch {
                Branch::Best => "* marks the ",
                Branch::Transposed => "\"same as #1\" means ",
                Branch::Mirrored => "\"mirrors #1\" means ",
                Branch::Searched | Branch::Pruned => "A move without a value is ",
            };
            write!(f, "\n{label}{}.", branch.meaning())?;
        }
        self.notes().iter().try_for_each(|note| write!(f, "\n{note}"))?;
        self.pairings.iter().try_for_each(|pairings| write!(f, "\n\n{}", pairings.to_text()))
    }
}

impl TreeView {
    fn write_children(&self, f: &mut impl Write, node: &Node, indent: &str) -> fmt::Result {
        let width = self.leaf_width() + GAP;
        let across = ((COLUMNS + GAP).saturating_sub(indent.len() + "+-- ".len()) / width).max(1);
        let rows = Vec::from_iter(runs(&self.tree, node).flat_map(|run| run.chunks(across)));
        for (place, &row) in rows.iter().enumerate() {
            let first = &self.tree.nodes[row[0]];
            let block = match first.children.is_empty() {
                true => self.leaf_block(row, width),
                false => self.inner_block(row[0]),
            };
            let is_best = row.iter().any(|&index| self.is_best(index));
            let fork = format!("{indent}{}", if is_best { "+== " } else { "+-- " });
            let below = format!("{indent}{}", if place + 1 < rows.len() { "|   " } else { "    " });
            writeln!(f, "{indent}|")?;
            write_block(f, &block, &fork, &below)?;
            self.write_children(f, first, &below)?;
        }
        Ok(())
    }

    /// A board with its labels beside it.
    fn inner_block(&self, index: usize) -> Vec<String> {
        let lead = if index == 0 { "value " } else { "" }.to_owned();
        let labels = [lead + &self.marked_heading(index), self.remark(index), self.window(index)];
        let board = board(&self.tree.nodes[index]);
        let line = |row: usize| {
            let [cells, label] =
                [&board[..], &labels].map(|it| it.get(row).map_or("", String::as_str));
            format!("{cells:width$}   {label}", width = board[0].len())
        };
        (0..board.len().max(labels.len())).map(line).filter(|it| !it.trim().is_empty()).collect()
    }

    /// Boards in a row, with their labels below them.
    fn leaf_block(&self, leaves: &[usize], width: usize) -> Vec<String> {
        let labels = |index| vec![self.marked_heading(index), self.remark(index)];
        let card = |&index: &usize| [board(&self.tree.nodes[index]), labels(index)].concat();
        let cards = Vec::from_iter(leaves.iter().map(card));
        let line =
            |row: usize| String::from_iter(cards.iter().map(|it| format!("{:width$}", it[row])));
        (0..cards[0].len()).map(line).filter(|line| !line.trim().is_empty()).collect()
    }

    /// Room for a board, and for the longest label that a leaf can have.
    fn leaf_width(&self) -> usize {
        let tag = self.originals.len().to_string().len();
        let cell = self.root().position.rules().height().to_string().len();
        (2 * self.root().position.rules().width() - 1).max("a: <=+1 #".len() + cell + tag)
    }

    fn marked_heading(&self, index: usize) -> String {
        let star = if self.is_best(index) && index > 0 { "*" } else { "" };
        format!("{star}{}", self.tagged_heading(index))
    }
}

fn write_block(f: &mut impl Write, block: &[String], fork: &str, below: &str) -> fmt::Result {
    let mut rows = [fork].into_iter().chain(repeat(below)).zip(block);
    rows.try_for_each(|(indent, line)| writeln!(f, "{}", format!("{indent}{line}").trim_end()))
}

fn board(node: &Node) -> Vec<String> {
    let symbol = |cell| match drawing::symbol(&node.position, cell) {
        symbol if last_move(node) == Some(cell) => symbol.to_uppercase(),
        symbol => symbol,
    };
    let rules = node.position.rules();
    let symbols = Vec::from_iter(rules.cells().map(symbol));
    symbols.chunks(rules.width()).map(|row| row.join(" ")).collect()
}
