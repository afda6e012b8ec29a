//! The libraries of RenLib. One is a tree of moves as a game of SGF is, so it is read as the SGF that says the same.
//!
//! After the header, each node is a cell, a byte of flags and the texts that those announce, depth first.

use encoding_rs::Encoding;
use mnk_grid::Pos;

use super::error::Place;
use super::{ReadError, Record, encoding, sgf};
use crate::{Hints, Rules, point};

const SIGNATURE: &[u8] = b"\xffRenLib\xff";
const HEADER_BYTES: usize = 20;
/// Its SGF is up to eight times as large.
const MAX_BYTES: usize = Record::MAX_BYTES / 8;

/// Two more bytes of flags follow, of which the lowest bit announces a label.
const EXTENDED: u8 = 0x01;
/// The node only bears a label.
const NO_MOVE: u8 = 0x02;
/// In today's form, or in an older one.
const COMMENT: u8 = 0x08 | 0x20;
const MARKED: u8 = 0x10;
const ENDS_LINE: u8 = 0x40;
const HAS_SIBLING: u8 = 0x80;
/// It parts a comment's first line from the rest.
const HEADING_END: char = '\u{8}';

pub(super) fn is_library(file: &[u8]) -> bool {
    file.starts_with(SIGNATURE)
}

/// The file does not name its rule, which is renju unless `hints` give another.
pub(super) fn read(
    file: &[u8],
    encoding: &'static Encoding,
    hints: Hints,
) -> Result<Record, ReadError> {
    if file.len() > MAX_BYTES {
        return Err(ReadError::new(format!("a library may have at most {} MiB", MAX_BYTES >> 20)));
    }
    let rest = file.get(HEADER_BYTES..).unwrap_or_default();
    let mut reader = Reader { rest, encoding, warning: None };
    let (nodes, is_whole) = reader.nodes();
    let hints = hints.or_rules(Rules::RENJU);
    // The text has a line for each node.
    let by_node = |message: &str| message.replacen("line ", "node ", 1);
    let read = sgf::read(&to_sgf(&nodes), Place::line(0), None, hints);
    let mut record = read.map_err(|error| ReadError::new(by_node(&error.to_string())))?;
    record.warnings.iter_mut().for_each(|warning| *warning = by_node(warning));
    record.encoding_warning = reader.warning;
    match is_whole {
        true => Ok(record),
        false => Err(ReadError::new(format!(
            "the library is damaged or cut short after node {}",
            nodes.len() - 1
        ))
        .after(record)),
    }
}

#[derive(Default)]
struct Node {
    /// `None` for the root, and for a pass.
    pos: Option<Pos>,
    /// The number of moves from the root, this one included.
    ply: usize,
    has_branches: bool,
    is_branch: bool,
    comment: String,
    /// A label or a mark is shown before its move is made, so these are the children's, as values of SGF.
    labels: String,
    marks: String,
}

struct Reader<'a> {
    rest: &'a [u8],
    encoding: &'static Encoding,
    warning: Option<String>,
}

impl Reader<'_> {
    /// The root and then every move, and whether the file ends where the tree does.
    fn nodes(&mut self) -> (Vec<Node>, bool) {
        let mut nodes = vec![Node::default()];
        // The parent of the next node, and the parents of the siblings that are still to come.
        let (mut parent, mut forks) = (self.rest.first().map(|_| 0), Vec::new());
        while let Some(at) = parent {
            let Some(is_last) = self.node(&mut nodes, at, &mut forks) else {
                return (nodes, false);
            };
            parent = if is_last { forks.pop() } else { Some(nodes.len() - 1) };
        }
        (nodes, self.rest.is_empty())
    }

    /// Reads one child of `parent`, and says whether its line ends there.
    fn node(
        &mut self,
        nodes: &mut Vec<Node>,
        parent: usize,
        forks: &mut Vec<usize>,
    ) -> Option<bool> {
        let [cell, flags] = self.pair()?;
        let has_label = flags & EXTENDED != 0 && self.pair()?[1] & 1 != 0;
        let comment = if flags & COMMENT != 0 {
            self.text()?.replace(HEADING_END, "\n")
        } else {
            String::new()
        };
        let label = if has_label { self.text()? } else { String::new() };
        let pos = usize::from(cell).checked_sub(1).map(|cell| Pos::new(cell / 16, cell % 16));
        let is_last = flags & ENDS_LINE != 0;
        forks.extend((flags & HAS_SIBLING != 0).then_some(parent));

        let is_first = nodes.len() == parent + 1;
        let above = &mut nodes[parent];
        if let Some(place) = pos.map(point::name) {
            if !label.trim().is_empty() {
                above.labels += &format!("[{place}:{}]", sgf::escape(label.trim()));
            }
            if flags & MARKED != 0 {
                above.marks += &format!("[{place}]");
            }
        }
        if pos.is_none() && parent == 0 && is_first {
            above.comment += &comment;
        } else if flags & NO_MOVE == 0 || !is_last || !comment.is_empty() {
            above.has_branches |= !is_first;
            let ply = above.ply + 1;
            nodes.push(Node { pos, ply, comment, is_branch: !is_first, ..Node::default() });
        }
        Some(is_last)
    }

    fn pair(&mut self) -> Option<[u8; 2]> {
        let (&pair, rest) = self.rest.split_first_chunk()?;
        self.rest = rest;
        Some(pair)
    }

    /// A text ends in a zero, and is padded to a whole number of pairs.
    fn text(&mut self) -> Option<String> {
        let length = self.rest.iter().position(|&byte| byte == 0)?;
        let (text, warning) = encoding::decode(&self.rest[..length], self.encoding);
        self.rest = self.rest.get((length | 1) + 1..)?;
        self.warning = self.warning.take().or(warning);
        Some(text.replace("\r\n", "\n"))
    }
}

fn to_sgf(nodes: &[Node]) -> String {
    // The plies of the moves whose brackets are open.
    let (mut sgf, mut open) = (String::from("(;SZ[15]"), Vec::new());
    for (index, node) in nodes.iter().enumerate() {
        if let Some(before) = index.checked_sub(1) {
            while open.pop_if(|ply| *ply >= node.ply).is_some() {
                sgf.push(')');
            }
            sgf.push('\n');
            if node.is_branch || nodes[before].has_branches {
                open.push(node.ply);
                sgf.push('(');
            }
            let colour = if node.ply % 2 == 1 { 'B' } else { 'W' };
            sgf += &format!(";{colour}[{}]", node.pos.map(point::name).unwrap_or_default());
        }
        let comment =
            (!node.comment.is_empty()).then(|| format!("[{}]", sgf::escape(&node.comment)));
        for (name, values) in
            [("C", &comment.unwrap_or_default()), ("LB", &node.labels), ("MA", &node.marks)]
        {
            sgf.extend((!values.is_empty()).then(|| format!("{name}{values}")));
        }
    }
    sgf + &")".repeat(open.len() + 1)
}
