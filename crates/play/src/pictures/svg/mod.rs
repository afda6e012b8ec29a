//! Pictures as SVG that needs no other file.
//!
//! They use plain shapes and attributes, without style sheets, because programs for slides read little else.

mod board;
mod position;

use std::fmt::{self, Display};

use mnk_rules::escape::escape;

pub(crate) use self::board::Board;
pub use self::position::Diagram;

pub(crate) const INK: &str = "#1f2430";
pub(crate) const GREY: &str = "#667085";
pub(crate) const PAPER: &str = "#ffffff";
pub(crate) const GREEN: &str = "#15803d";
const FONTS: &str = "Helvetica, Arial, DejaVu Sans, sans-serif";

/// Across and down, in pixels.
pub(crate) type Point = (f32, f32);

#[derive(Clone, Copy)]
pub(crate) struct Pen {
    pub(crate) color: &'static str,
    pub(crate) width: f32,
    /// The lengths of dashes and gaps, or `none`.
    pub(crate) dashes: &'static str,
}

impl Pen {
    pub(crate) const NONE: Self = Self::solid("none", 0.0);

    pub(crate) const fn solid(color: &'static str, width: f32) -> Self {
        Self { color, width, dashes: "none" }
    }
}

/// As the attributes of a shape.
impl Display for Pen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { color, width, dashes } = *self;
        if color == "none" {
            return Ok(());
        }
        write!(f, r#" stroke="{color}" stroke-width="{width:.1}""#)?;
        if dashes == "none" { Ok(()) } else { write!(f, r#" stroke-dasharray="{dashes}""#) }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Font {
    size: f32,
    color: &'static str,
    anchor: &'static str,
    weight: &'static str,
}

impl Font {
    pub(crate) const fn new(size: f32, color: &'static str) -> Self {
        Self { size, color, anchor: "start", weight: "normal" }
    }

    pub(crate) const fn centred(self) -> Self {
        Self { anchor: "middle", ..self }
    }

    pub(crate) const fn bold(self) -> Self {
        Self { weight: "bold", ..self }
    }

    /// A generous guess, since the reader's font is not known.
    pub(crate) fn width(self, text: &str) -> f32 {
        let ems = |letter: char| match letter {
            ' ' | ',' | '.' | ':' | ';' | 'i' | 'l' | 'j' | 't' | 'f' | 'r' => 0.42,
            _ if letter.is_ascii() && !"mwMW@%".contains(letter) => 0.68,
            _ => 1.05,
        };
        self.size * text.chars().map(ems).sum::<f32>()
    }
}

/// A picture being drawn. Later shapes lie on top.
#[derive(Default)]
pub(crate) struct Svg {
    shapes: String,
}

impl Svg {
    fn add(&mut self, shape: impl Display) {
        self.shapes += &format!("{shape}\n");
    }

    pub(crate) fn rect(&mut self, corner: Point, size: Point, radius: f32, fill: &str, pen: Pen) {
        let ((x, y), (width, height)) = (corner, size);
        self.add(format!(
            r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" rx="{radius:.1}" fill="{fill}"{pen}/>"#
        ));
    }

    pub(crate) fn circle(&mut self, (x, y): Point, radius: f32, fill: &str, pen: Pen) {
        self.add(format!(
            r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{fill}"{pen}/>"#
        ));
    }

    pub(crate) fn line(&mut self, points: &[Point], pen: Pen) {
        let points = Vec::from_iter(points.iter().map(|(x, y)| format!("{x:.1},{y:.1}"))).join(" ");
        self.add(format!(r#"<polyline points="{points}" fill="none"{pen}/>"#));
    }

    /// One line of text, with its middle at the height of `y`.
    pub(crate) fn text(&mut self, (x, y): Point, font: Font, text: impl Display) {
        let (Font { size, color, anchor, weight }, text) = (font, xml_text(text));
        let y = y + 0.35 * size;
        self.add(format!(
            r#"<text x="{x:.1}" y="{y:.1}" font-size="{size:.1}" font-weight="{weight}" text-anchor="{anchor}" fill="{color}">{text}</text>"#
        ));
    }

    pub(crate) fn with_opacity(&mut self, opacity: f32, draw: impl FnOnce(&mut Self)) {
        self.add(format!(r#"<g opacity="{opacity}">"#));
        draw(self);
        self.add("</g>");
    }

    /// The whole file. `title` is what a screen reader says of it.
    pub(crate) fn finish(self, (width, height): Point, title: impl Display) -> String {
        let (title, shapes) = (xml_text(title), self.shapes);
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0}" height="{height:.0}" viewBox="0 0 {width:.0} {height:.0}" role="img" font-family="{FONTS}" stroke-linecap="round" stroke-linejoin="round">
<title>{title}</title>
<rect width="{width:.0}" height="{height:.0}" fill="{PAPER}"/>
{shapes}</svg>
"#
        )
    }
}

/// `text` as the content of an element, without the characters that XML forbids or a terminal obeys.
pub(crate) fn xml_text(text: impl Display) -> String {
    escape(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
