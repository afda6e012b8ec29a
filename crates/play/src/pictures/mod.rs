//! Boards, charts, game trees and links, as text and as SVG.

pub mod chart;
pub mod drawing;
pub mod pairs;
pub mod qr;
mod sheet;
mod svg;
pub mod tree;

pub use self::sheet::Sheet;
pub use self::svg::Diagram;
