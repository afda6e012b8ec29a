//! Boards, charts and game trees, as text and as SVG.

pub mod chart;
pub mod drawing;
pub mod pairs;
mod pieces;
mod svg;
pub mod tree;

pub use self::pieces::Pieces;
pub use self::svg::Diagram;
