//! What is drawn on the cells of one position of a tree.

use std::collections::BTreeMap;
use std::fmt;

use super::GameTree;
use crate::escape::printable;
use crate::{Cell, point};

const LABEL: &str = "LB";

/// A label or a shape on a cell. It displays as the label, or as `circle`, `square`, `triangle` or `cross`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Markup {
    /// A letter, a number or a short word.
    Label(String),
    /// SGF's `CR`.
    Circle,
    /// SGF's `SQ`.
    Square,
    /// SGF's `TR`.
    Triangle,
    /// SGF's `MA`.
    Cross,
}

/// Each with its SGF name and its word.
const SHAPES: [(Markup, &str, &str); 4] = [
    (Markup::Circle, "CR", "circle"),
    (Markup::Square, "SQ", "square"),
    (Markup::Triangle, "TR", "triangle"),
    (Markup::Cross, "MA", "cross"),
];

impl Markup {
    /// The shape that `text` names, or else `text` as a label on one line. A blank text is no markup.
    pub fn new(text: &str) -> Option<Self> {
        let shape = SHAPES.into_iter().find(|it| text.trim().eq_ignore_ascii_case(it.2));
        shape.map(|it| it.0).or_else(|| Self::label(text))
    }

    /// Reads a cell and what is to be drawn on it, as in `h8 A` or `h8=circle`. A cell alone has nothing.
    pub fn on_cell(text: &str) -> Option<(Cell, Option<Self>)> {
        let (cell, rest) = text.trim().split_once([' ', '=', ':']).unwrap_or((text.trim(), ""));
        Some((cell.parse().ok()?, Self::new(rest)))
    }

    fn label(text: &str) -> Option<Self> {
        let text = printable(text).replace(['\n', '\t'], " ");
        Some(text.trim()).filter(|text| !text.is_empty()).map(|text| Self::Label(text.into()))
    }
}

impl fmt::Display for Markup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Label(text) => f.pad(text),
            shape => f.pad(SHAPES.iter().find(|it| it.0 == *shape).map_or("", |it| it.2)),
        }
    }
}

impl GameTree {
    /// The markup after `ply` moves, with at most one for each cell. A label hides a shape.
    pub fn markup(&self, ply: usize) -> Vec<(Cell, Markup)> {
        let (rules, mut found) = (self.cursor().rules(), BTreeMap::new());
        let values = |wanted| self.properties(ply).filter(move |it| it.0 == wanted).map(|it| it.1);
        for (shape, name, _) in SHAPES {
            let cells = point::union(values(name)).into_iter().filter_map(|pos| rules.cell(pos));
            found.extend(cells.map(|cell| (cell, shape.clone())));
        }
        for (place, text) in values(LABEL).filter_map(|value| value.split_once(':')) {
            found.extend(
                point::parse(place).and_then(|pos| rules.cell(pos)).zip(Markup::label(text)),
            );
        }
        found.into_iter().collect()
    }

    /// Replaces or removes what is drawn on `cell` at the cursor. A cell that is off the board is passed over.
    pub fn set_markup(&mut self, cell: Cell, markup: Option<&Markup>) {
        let Some(pos) = self.cursor().rules().pos(cell) else { return };
        let properties = &mut self.nodes.notes_mut(self.cursor.node()).properties;
        for (name, values) in properties.iter_mut() {
            if name == LABEL {
                values.retain(|value| value.split(':').next().and_then(point::parse) != Some(pos));
            } else if SHAPES.iter().any(|it| it.1 == name) {
                let all = point::union(values.iter().map(String::as_str));
                if all.contains(&pos) {
                    *values = all.into_iter().filter(|&it| it != pos).map(point::name).collect();
                }
            }
        }
        properties.retain(|(_, values)| !values.is_empty());
        let (name, value) = match (markup, SHAPES.iter().find(|it| Some(&it.0) == markup)) {
            (_, Some(shape)) => (shape.1, point::name(pos)),
            (Some(label), _) => {
                (LABEL, format!("{}:{}", point::name(pos), printable(&label.to_string())))
            }
            (None, _) => return,
        };
        let place = properties.partition_point(|(other, _)| other.as_str() < name);
        match properties.get_mut(place).filter(|(other, _)| other == name) {
            Some((_, values)) => values.push(value),
            None => properties.insert(place, (name.into(), vec![value])),
        }
    }
}
