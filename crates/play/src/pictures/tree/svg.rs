//! The tree as a picture for a slide.

use mnk_rules::Rules;

use super::layout::{Layout, Place};
use super::{Branch, TreeView, last_move, typeset};
use crate::pictures::svg::{Board, Font, GREY, INK, PAPER, Pen, Point, Svg};

const MARGIN: f32 = 24.0;
const LEADING: f32 = 22.0;
/// The height of a label below a board, and of the space that edges cross.
const LABEL: f32 = 15.0;
const EDGES: f32 = 44.0;
/// From a board to the edge that runs down beside its stack.
const SPINE: f32 = 9.0;
const TITLE: Font = Font::new(20.0, INK).bold();
const BODY: Font = Font::new(14.0, INK);

/// The sizes that all nodes share.
struct Slots {
    /// The side of a cell.
    step: f32,
    board: Point,
    width: f32,
    /// The height of a board and its labels, for a leaf and for any other node.
    leaf: f32,
    inner: f32,
}

impl Slots {
    fn new(rules: Rules, has_windows: bool) -> Self {
        let step = (80.0 / rules.width().max(rules.height()) as f32).round().clamp(9.0, 20.0);
        let board = (step * rules.width() as f32, step * rules.height() as f32);
        let leaf = board.1 + 2.0 * LABEL + 6.0;
        let inner = leaf + if has_windows { LABEL } else { 0.0 };
        Self { step, board, width: board.0.max(60.0) + 3.0 * SPINE, leaf, inner }
    }

    /// The middle of the top of a node's board, from the tree's top left corner.
    fn top(&self, place: Place) -> Point {
        let stacked = place.in_stack.unwrap_or(0) as f32 * (self.leaf + 10.0);
        ((place.column + 0.5) * self.width, place.depth as f32 * (self.inner + EDGES) + stacked)
    }

    fn size(&self, layout: &Layout) -> Point {
        let lowest = layout.places.iter().map(|&place| self.top(place).1).fold(0.0, f32::max);
        (layout.columns as f32 * self.width, lowest + self.leaf)
    }
}

impl Branch {
    fn pen(self) -> Pen {
        let (width, dashes) = match self {
            Self::Best => (3.5, "none"),
            Self::Searched => (1.3, "none"),
            Self::Pruned => (1.2, "5 5"),
            Self::Transposed => (1.5, "9 4 1 4"),
            Self::Mirrored => (1.8, "0.5 4"),
        };
        Pen { color: self.color(), width, dashes }
    }
}

impl TreeView {
    /// `players` are lines for below the title.
    pub fn to_svg(&self, players: &[String]) -> String {
        let slots = Slots::new(self.root().position.rules(), self.tree.algorithm.prunes());
        let layout = Layout::for_slide(&self.tree, |layout| slots.size(layout));
        let (title, size) = (self.title(), slots.size(&layout));
        let notes = Vec::from_iter(self.notes().iter().map(|note| typeset(note)));
        let widest = |texts: &[String]| texts.iter().map(|it| BODY.width(it)).fold(0.0, f32::max);
        let legend = Vec::from_iter(self.legend().map(|branch| branch.meaning().to_owned()));
        let legend_width = if legend.is_empty() { 0.0 } else { 2.0 * MARGIN + widest(&legend) };
        let widths = [size.0, TITLE.width(&title), widest(players), widest(&notes) + legend_width];
        let width = widths.into_iter().fold(0.0, f32::max);

        let (mut svg, mut y) = (Svg::default(), MARGIN + 4.0);
        svg.text((MARGIN, y), TITLE, &title);
        for player in players {
            y += LEADING;
            svg.text((MARGIN, y), BODY, player);
        }
        let origin = (MARGIN + (width - size.0) / 2.0, y + 1.5 * LEADING);
        self.draw_nodes(&mut svg, &slots, &layout, origin);

        let row = |index: usize| origin.1 + size.1 + (index + 1) as f32 * LEADING;
        for (index, note) in notes.iter().enumerate() {
            svg.text((MARGIN, row(index)), BODY, note);
        }
        let x = MARGIN + width - legend_width;
        for (index, branch) in self.legend().enumerate() {
            svg.line(&[(x, row(index)), (x + 1.5 * MARGIN, row(index))], branch.pen());
            svg.text((x + 2.0 * MARGIN, row(index)), BODY, branch.meaning());
        }
        svg.finish((width + 2.0 * MARGIN, row(notes.len().max(legend.len())) + 4.0), title)
    }

    fn draw_nodes(&self, svg: &mut Svg, slots: &Slots, layout: &Layout, origin: Point) {
        let top = |place: Place| {
            let (x, y) = slots.top(place);
            (origin.0 + x, origin.1 + y)
        };
        // In a stack the edges overlap. The shorter ones lie on top, and the best line above all.
        let order = (0..self.tree.nodes.len()).rev().chain(self.best_line.iter().copied());
        for index in order {
            let Some((parent, _)) = self.tree.nodes[index].edge else { continue };
            let (place, (from_x, from_y)) = (layout.places[index], top(layout.places[parent]));
            let (from, (x, y)) = ((from_x, from_y + slots.inner + 3.0), top(place));
            let (left, middle) = (x - slots.board.0 / 2.0, y + slots.board.1 / 2.0);
            let head = top(Place { in_stack: None, ..place }).1 - SPINE;
            let points = match place.in_stack {
                None => vec![from, (x, head), (x, y)],
                Some(_) => vec![from, (left - SPINE, head), (left - SPINE, middle), (left, middle)],
            };
            if place.in_stack.is_some() {
                svg.line(&points[1..], Pen::solid(PAPER, 3.0));
            }
            let is_shared = place.in_stack.is_some_and(|above| above > 0) && !self.is_best(index);
            svg.line(&points[usize::from(is_shared)..], self.branch(index).pen());
        }
        for (index, &place) in layout.places.iter().enumerate() {
            self.draw_node(svg, slots, index, top(place));
        }
    }

    fn draw_node(&self, svg: &mut Svg, slots: &Slots, index: usize, (x, y): Point) {
        let (node, branch) = (&self.tree.nodes[index], self.branch(index));
        let (position, corner, color) =
            (&node.position, (x - slots.board.0 / 2.0, y), branch.color());
        let board =
            Board { position, corner, step: slots.step, last_move: last_move(node), numbered: &[] };
        match branch {
            Branch::Best | Branch::Searched => board.draw(svg),
            Branch::Transposed | Branch::Mirrored => svg.with_opacity(0.6, |svg| board.draw(svg)),
            Branch::Pruned => svg.with_opacity(0.3, |svg| board.draw(svg)),
        }
        svg.rect(corner, slots.board, 2.0, "none", branch.pen());

        let ink = if branch == Branch::Searched { INK } else { color };
        let labels = [
            (self.heading(index), Font::new(14.0, ink).bold()),
            (self.remark(index), Font::new(11.5, color)),
            (self.window(index), Font::new(11.5, GREY)),
        ];
        for (row, (label, font)) in (0..).zip(labels).filter(|(_, it)| !it.0.is_empty()) {
            let middle = y + slots.board.1 + (row as f32 + 0.8) * LABEL;
            svg.text((x, middle), font.centred(), typeset(&label));
        }
        if let Some(tag) = self.tag(index) {
            let (font, right) = (Font::new(10.0, PAPER).centred().bold(), corner.0 + slots.board.0);
            let width = font.width(&tag) + 4.0;
            svg.rect((right + 9.0 - width, y - 10.0), (width, 13.0), 6.5, INK, Pen::NONE);
            svg.text((right + 9.0 - width / 2.0, y - 3.5), font, tag);
        }
    }
}
