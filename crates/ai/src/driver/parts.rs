//! The later positions whose values other certificates prove.

use std::rc::Rc;

use mnk_rules::{Cell, Game, Player, Position};

use crate::Value;
use crate::certificate::SymmetryNumber;

/// One mirror image of a part.
pub(super) struct Part<'a> {
    pub(super) index: usize,
    pub(super) game: &'a Game,
    pub(super) value: Value,
    /// It takes this image to the part.
    pub(super) symmetry: SymmetryNumber,
    /// The stones that the root does not have.
    stones: Vec<(Cell, Player)>,
}

/// The images of parts that have all the stones of some position.
pub(super) struct Parts<'a>(Vec<Rc<Part<'a>>>);

impl<'a> Parts<'a> {
    /// Leaves out those that play from `root` cannot reach, and those whose game is over.
    pub(super) fn new(root: &Position, parts: &'a [(Game, Value)]) -> Self {
        let (rules, size, mut images) = (root.rules(), root.rules().size(), vec![]);
        let is_later = |part: &Position| {
            let plies = root.empty_count().saturating_sub(part.empty_count());
            let is_in_turn = (part.side() == root.side()) == plies.is_multiple_of(2);
            part.rules() == rules && plies > 0 && is_in_turn && part.outcome().is_none()
        };
        for mapping in rules.variant().symmetries() {
            let symmetry = SymmetryNumber::new(mapping, rules);
            for (index, (game, value)) in
                parts.iter().enumerate().filter(|it| is_later(it.1.0.position()))
            {
                let mark = |cell| game.position().marks()[mapping.apply(rules.pos(cell)?, size)];
                if rules
                    .cells()
                    .all(|cell| root.get(cell).is_none_or(|own| mark(cell) == Some(own)))
                {
                    let stones = rules.cells().filter(|&cell| root.get(cell).is_none());
                    let stones = stones.filter_map(|cell| Some((cell, mark(cell)?))).collect();
                    images.push(Rc::new(Part { index, game, value: *value, symmetry, stones }));
                }
            }
        }
        Self(images)
    }

    /// Those that are left after a move in the position that these belong to.
    pub(super) fn after(&self, position: &Position, cell: Cell) -> Self {
        let stone = (cell, position.side());
        Self(self.0.iter().filter(|part| part.stones.contains(&stone)).cloned().collect())
    }

    /// The part that is the very position that these belong to.
    pub(super) fn at(&self, position: &Position) -> Option<&Part<'a>> {
        let is_here =
            |part: &&Rc<Part>| part.game.position().empty_count() == position.empty_count();
        self.0.iter().find(is_here).map(Rc::as_ref)
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
