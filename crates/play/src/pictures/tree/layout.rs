//! Where each node goes in a picture, on a grid of equal slots.
//!
//! A tree is far wider than it is deep, so neighbouring leaves are stacked until it has about the shape of a slide.

use mnk_ai::textbook::Tree;

use super::runs;
use crate::pictures::svg::Point;

const SLIDE: Point = (16.0, 8.0);
const TALLEST_STACK: usize = 32;
/// Lower stacks look more like a tree, so they are taken if they fill the slide nearly as well.
const NEARLY: f32 = 0.85;

#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    /// A parent may lie between two columns.
    pub(super) column: f32,
    pub(super) depth: usize,
    /// How many leaves are above it, if it is in a stack.
    pub(super) in_stack: Option<usize>,
}

pub(super) struct Layout {
    pub(super) places: Vec<Place>,
    pub(super) columns: usize,
}

impl Layout {
    /// `size` gives the pixels that a layout would take.
    pub(super) fn for_slide(tree: &Tree, size: impl Fn(&Self) -> Point) -> Self {
        let scale = |layout: &Self| {
            let (width, height) = size(layout);
            (SLIDE.0 / width).min(SLIDE.1 / height)
        };
        let layouts = || (1..=TALLEST_STACK).map(|stack| Self::new(tree, stack));
        let best = layouts().map(|layout| scale(&layout)).fold(0.0, f32::max);
        layouts().find(|layout| scale(layout) >= NEARLY * best).expect("one of them is the best")
    }

    fn new(tree: &Tree, stack: usize) -> Self {
        let mut layout = Self { places: vec![Place::default(); tree.nodes.len()], columns: 0 };
        layout.place(tree, 0, 0, stack);
        layout
    }

    /// Puts the nodes below `index` in the next free columns, and `index` above their middle.
    fn place(&mut self, tree: &Tree, index: usize, depth: usize, stack: usize) {
        let node = &tree.nodes[index];
        for run in runs(tree, node) {
            let height = run.len().div_ceil(run.len().div_ceil(stack));
            for leaves in run.chunks(height) {
                if let [only] = *leaves {
                    self.place(tree, only, depth + 1, stack);
                    continue;
                }
                let column = self.take_column();
                for (above, &leaf) in leaves.iter().enumerate() {
                    self.places[leaf] = Place { column, depth: depth + 1, in_stack: Some(above) };
                }
            }
        }
        let column = match node.children.first().zip(node.children.last()) {
            Some((&first, &last)) => self.places[first].column.midpoint(self.places[last].column),
            None => self.take_column(),
        };
        self.places[index] = Place { column, depth, in_stack: None };
    }

    fn take_column(&mut self) -> f32 {
        self.columns += 1;
        (self.columns - 1) as f32
    }
}
