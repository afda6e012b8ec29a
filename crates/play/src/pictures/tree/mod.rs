//! A search's tree as text, DOT, JSON and SVG, and what they all say of it.

mod dot;
mod json;
mod layout;
pub(crate) mod steps;
mod svg;
mod text;
mod worth;

use mnk_ai::textbook::{Algorithm, Bounds, Kind, Node, Request, Tree};
use mnk_rules::{Cell, Pieces, Player};

pub use self::worth::Worth;
pub(crate) use self::worth::score;
use super::pairs::Pairings;
use crate::words::phrases;

/// What `mnk tree` draws unless it is told otherwise.
pub const DEFAULT_REQUEST: Request =
    Request { algorithm: Algorithm::Combined, depth: None, usual_nodes: 60, most_nodes: 150 };

/// A tree, with what a reader needs to find a way through it.
pub struct TreeView {
    tree: Tree,
    best_line: Vec<usize>,
    /// The nodes that others repeat, in order. Each is tagged with its place here.
    originals: Vec<usize>,
    pairings: Option<Pairings>,
    is_blank: bool,
}

/// The kinds of branch that are told apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Branch {
    Best,
    Searched,
    Pruned,
    Transposed,
    Mirrored,
}

impl Branch {
    fn of(node: &Node) -> Self {
        match node.kind {
            Kind::Pruned => Self::Pruned,
            Kind::Transposed(_) => Self::Transposed,
            Kind::Mirrored(_) => Self::Mirrored,
            Kind::Searched | Kind::Finished | Kind::Horizon => Self::Searched,
        }
    }

    fn color(self) -> &'static str {
        match self {
            Self::Best => super::svg::GREEN,
            Self::Searched => super::svg::GREY,
            Self::Pruned => "#d12f2f",
            Self::Transposed => "#7e22ce",
            Self::Mirrored => "#0e7f99",
        }
    }

    fn meaning(self) -> &'static str {
        match self {
            Self::Best => "best line",
            Self::Searched => "searched",
            Self::Pruned => "pruned: never tried, because of a cut-off",
            Self::Transposed => "transposed: met before, in another order of moves",
            Self::Mirrored => "mirrored: met before, turned or flipped",
        }
    }
}

impl TreeView {
    /// It displays as text, and serialises as `mnk tree --json` gives it.
    pub fn new(tree: Tree) -> Self {
        let mut originals = Vec::from_iter(tree.nodes.iter().filter_map(original));
        originals.sort_unstable();
        originals.dedup();
        Self { best_line: tree.best_line(), originals, tree, pairings: None, is_blank: false }
    }

    /// Leaves out what a pupil is to work out: every value but those of the leaves, alpha and beta, and the best line.
    #[must_use]
    pub fn blank(self) -> Self {
        Self { is_blank: true, best_line: vec![], pairings: None, ..self }
    }

    /// Adds the root's pairings to the text and the JSON, if they show that it is a draw.
    pub fn with_pairings(self, find: impl FnOnce() -> Pairings) -> Self {
        let is_draw = Worth::of(self.root()) == Worth::Exactly(0);
        Self { pairings: is_draw.then(find).filter(Pairings::show_a_draw), ..self }
    }

    fn root(&self) -> &Node {
        &self.tree.nodes[0]
    }

    fn is_best(&self, index: usize) -> bool {
        self.best_line.len() > 1 && self.best_line.contains(&index)
    }

    fn branch(&self, index: usize) -> Branch {
        if self.is_best(index) { Branch::Best } else { Branch::of(&self.tree.nodes[index]) }
    }

    /// The kinds of branch that this tree has, but for the ordinary one.
    fn legend(&self) -> impl Iterator<Item = Branch> {
        let occurs = |&kind: &Branch| (0..self.tree.nodes.len()).any(|at| self.branch(at) == kind);
        [Branch::Best, Branch::Pruned, Branch::Transposed, Branch::Mirrored]
            .into_iter()
            .filter(occurs)
    }

    /// `#2`, if a later node repeats this one.
    fn tag(&self, index: usize) -> Option<String> {
        self.originals.binary_search(&index).ok().map(|place| format!("#{}", place + 1))
    }

    /// The move to a node and its value: `b2: 0`.
    fn heading(&self, index: usize) -> String {
        let node = &self.tree.nodes[index];
        let is_given = !self.is_blank || matches!(node.kind, Kind::Finished | Kind::Horizon);
        let value = if is_given { Worth::of(node).in_signs() } else { BLANK.into() };
        match (last_move(node), node.kind) {
            (None, _) => value,
            (Some(cell), Kind::Pruned) => cell.to_string(),
            (Some(cell), _) => format!("{cell}: {value}"),
        }
    }

    fn tagged_heading(&self, index: usize) -> String {
        self.heading(index) + &self.tag(index).map(|tag| format!(" {tag}")).unwrap_or_default()
    }

    /// How a node came by its value, in a word or two.
    fn remark(&self, index: usize) -> String {
        let node = &self.tree.nodes[index];
        let tag = original(node).and_then(|first| self.tag(first)).unwrap_or_default();
        match (node.kind, node.position.outcome()) {
            (Kind::Pruned, _) => "pruned".into(),
            (Kind::Transposed(_), _) => format!("same as {tag}"),
            (Kind::Mirrored(_), _) => format!("mirrors {tag}"),
            (_, Some(outcome)) => outcome.to_string(),
            (Kind::Searched, _) => {
                format!("{}: {}", node.position.side(), role(node.position.side()))
            }
            (Kind::Horizon | Kind::Finished, None) => String::new(),
        }
    }

    /// Alpha and beta as a node received them, if they bear on its search.
    fn window(&self, index: usize) -> String {
        let Node { kind, window, .. } = self.tree.nodes[index];
        let applies = kind == Kind::Searched && self.tree.algorithm.prunes();
        let [alpha, beta] =
            [window.alpha, window.beta].map(|it| if self.is_blank { BLANK } else { score(it) });
        if applies { format!("alpha {alpha}, beta {beta}") } else { String::new() }
    }

    /// "3x3, 3 in a row wins. Alpha-beta to depth 2".
    fn title(&self) -> String {
        format!("{}. {}", phrases::rules(self.root().position.rules()), method(&self.tree))
    }

    /// How to read the values, and what the search found, in sentences.
    fn notes(&self) -> Vec<String> {
        let Tree { depth, nodes, source, .. } = &self.tree;
        let mut notes = vec![SCALE.to_owned()];
        if self.is_blank {
            notes.push("Fill in the values from the leaves up, and mark the best line.".into());
            return notes;
        }
        if nodes.iter().map(Worth::of).any(|it| matches!(it, Worth::AtLeast(_) | Worth::AtMost(_)))
        {
            notes.push(BOUNDS.into());
        }
        if !self.tree.is_whole() {
            let book = source.map(|source| format!(" and the {source}")).unwrap_or_default();
            notes.push(format!("At depth {depth}, the values come from the solver{book}."));
        }
        if self.tree.has_unknowns() {
            notes.push("? marks a value that was not proved within the limits.".into());
        }
        let kinds = [Branch::Searched, Branch::Pruned, Branch::Transposed, Branch::Mirrored];
        let names = ["searched", "pruned", "transposed", "mirrored"];
        let counts = kinds.map(|kind| count(nodes, kind) as u64).into_iter().zip(names);
        let counts = counts.filter(|&(count, _)| count > 0);
        let counts = counts.map(|(count, name)| format!("{} {name}", phrases::count(count)));
        notes.push(format!("Nodes: {}.", Vec::from_iter(counts).join(", ")));
        notes.push(conclusion(&self.tree));
        notes
    }
}

const BLANK: &str = "___";
const BOUNDS: &str = "<= and >= give a bound: the exact value was not needed or not proved.";
pub(crate) const SCALE: &str = "+1: x wins. 0: a draw. -1: o wins. So x maximises and o minimises.";

/// What the search of the root came to, as a sentence.
pub(crate) fn conclusion(tree: &Tree) -> String {
    let root = &tree.nodes[0];
    let line = phrases::cells(pv(tree));
    let line = if line.is_empty() { line } else { format!(" The best line is {line}.") };
    match (root.value.value(Player::X), root.value) {
        (Some(value), _) => {
            let result = phrases::proved(Player::X, value, None, Pieces::Marks);
            format!("The value is {}: {result}.{line}", score(root.value.lower))
        }
        (None, Bounds { lower: 0, .. }) => "The value is not proved, but o cannot win.".into(),
        (None, Bounds { upper: 0, .. }) => "The value is not proved, but x cannot win.".into(),
        (None, _) => "The value is not proved.".into(),
    }
}

fn pv(tree: &Tree) -> Vec<Cell> {
    tree.best_line().iter().filter_map(|&at| last_move(&tree.nodes[at])).collect()
}

pub(crate) fn count(nodes: &[Node], kind: Branch) -> usize {
    nodes.iter().filter(|node| Branch::of(node) == kind).count()
}

pub(crate) fn last_move(node: &Node) -> Option<Cell> {
    node.edge.map(|(_, cell)| cell)
}

/// The earlier node from which this one has its value.
pub(crate) fn original(node: &Node) -> Option<usize> {
    match node.kind {
        Kind::Transposed(first) | Kind::Mirrored(first) => Some(first),
        Kind::Searched | Kind::Finished | Kind::Horizon | Kind::Pruned => None,
    }
}

/// "Alpha-beta to depth 2".
pub(crate) fn method(tree: &Tree) -> String {
    let algorithm = match tree.algorithm {
        Algorithm::Minimax => "Minimax",
        Algorithm::AlphaBeta => "Alpha-beta",
        Algorithm::Table => "Minimax with a table",
        Algorithm::Symmetry => "Minimax with symmetry",
        Algorithm::Combined => "Alpha-beta with a table and symmetry",
    };
    match tree.is_whole() {
        true => format!("{algorithm} to the end"),
        false => format!("{algorithm} to depth {}", tree.depth),
    }
}

pub(crate) fn role(player: Player) -> &'static str {
    if player == Player::X { "max" } else { "min" }
}

/// Our own words with the signs that ASCII lacks, for pictures.
fn typeset(text: &str) -> String {
    let signs = [("<=", "≤"), (">=", "≥"), ("-inf", "−∞"), ("+inf", "+∞"), ("-1", "−1")];
    let signs = signs.iter().chain(&[("alpha", "α"), ("beta", "β")]);
    signs.fold(text.to_owned(), |text, (plain, sign)| text.replace(plain, sign))
}

/// A node's children in order, with those that are drawn side by side or stacked kept together.
fn runs<'a>(tree: &'a Tree, node: &'a Node) -> impl Iterator<Item = &'a [usize]> {
    let is_leaf = |index: usize| tree.nodes[index].children.is_empty();
    node.children.chunk_by(move |&first, &second| is_leaf(first) && is_leaf(second))
}
