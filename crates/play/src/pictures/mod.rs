//! Boards, charts, game trees and links, as text and as SVG.

pub mod chart;
pub mod drawing;
pub mod pairs;
mod pieces;
pub mod qr;
mod svg;
pub mod tree;

pub use self::pieces::Pieces;
pub use self::svg::Diagram;
