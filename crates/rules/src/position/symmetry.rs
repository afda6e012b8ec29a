//! Turns and flips of a position.

use mnk_grid::Symmetry;

use super::Position;
use crate::win::Ending;
use crate::{Cell, Rules};

impl Rules {
    /// Where `symmetry` takes `cell`. `None` if the cell is off the board, or the symmetry is not
    /// among [those of the game](crate::variant::Variant::symmetries).
    pub fn transform(self, cell: Cell, symmetry: Symmetry) -> Option<Cell> {
        self.variant().symmetries().find(|&kept| kept == symmetry)?;
        self.cell(symmetry.apply(self.pos(cell)?, self.size()))
    }
}

impl Position {
    /// The position turned or flipped. `None` if `symmetry` is not among
    /// [those of the game](crate::variant::Variant::symmetries): gravity keeps only the mirror.
    pub fn transformed(&self, symmetry: Symmetry) -> Option<Self> {
        self.rules.variant().symmetries().find(|&kept| kept == symmetry)?;
        let mut image = Self::from_marks(self.rules, self.marks.transformed(symmetry), self.side)
            .expect("a symmetry of the game keeps a position valid");
        if let Some((cell, foul)) = self.foul() {
            image.ending =
                Some(Ending::by_foul(!self.side, self.rules.transform(cell, symmetry)?, foul));
        }
        Some(image)
    }

    /// The one position that stands for all the images of this one, and a symmetry that leads to it.
    /// It has the least marks in reading order, where an empty cell comes before x, and x before o.
    ///
    /// ```
    /// use mnk_rules::Position;
    ///
    /// let position: Position = "3,3,3 a1".parse()?;
    /// let (canonical, symmetry) = position.canonical();
    /// assert_eq!(canonical.to_string(), "3,3,3 .../.../..x o");
    /// // The inverse takes a move in the canonical position back to this one.
    /// assert_eq!(position.rules().transform("c1".parse()?, symmetry.inverse()), "a1".parse().ok());
    /// # Ok::<(), mnk_rules::ParseError>(())
    /// ```
    pub fn canonical(&self) -> (Self, Symmetry) {
        let order = |&symmetry: &Symmetry| {
            let foul = self.foul().map(|(cell, _)| self.rules.transform(cell, symmetry));
            (self.marks.transformed(symmetry).into_vec(), foul)
        };
        let least = self.rules.variant().symmetries().min_by_key(order).unwrap_or_default();
        (self.transformed(least).expect("it is a symmetry of the game"), least)
    }
}
