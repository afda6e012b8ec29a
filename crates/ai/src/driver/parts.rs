//! The later positions of which other certificates prove whether a side wins.

use std::rc::Rc;

use mnk_rules::{Cell, Game, Player, Position};

use crate::answer::ClaimedValue;
use crate::certificate::{Goal, SymmetryNumber};

/// One mirror image of a part.
pub(super) struct Part<'a> {
    pub(super) index: usize,
    pub(super) game: &'a Game,
    pub(super) claim: ClaimedValue,
    /// It takes this image to the part.
    pub(super) symmetry: SymmetryNumber,
    /// The stones that the root does not have.
    stones: Vec<(Cell, Player)>,
}

impl Part<'_> {
    /// Whether its claim gives the prover what `goal` asks.
    pub(super) fn proves(&self, goal: Goal) -> bool {
        proves(self.game, self.claim, goal)
    }
}

fn proves(game: &Game, claim: ClaimedValue, goal: Goal) -> bool {
    let implies = |it: Goal| it.prover == goal.prover && it.must_win >= goal.must_win;
    Goal::all_for(claim, game.position().side()).into_iter().any(implies)
}

/// The images of parts that have all the stones of some position.
pub(super) struct Parts<'a>(Vec<Rc<Part<'a>>>);

impl<'a> Parts<'a> {
    /// Leaves out those that play from `root` cannot reach, those whose game is over, and those that neither prove nor
    /// disprove `goal`.
    pub(super) fn new(root: &Position, parts: &'a [(Game, ClaimedValue)], goal: Goal) -> Self {
        let (rules, size, mut images) = (root.rules(), root.rules().size(), vec![]);
        let is_later = |part: &Position| {
            let plies = root.empty_count().saturating_sub(part.empty_count());
            let is_in_turn = (part.side() == root.side()) == plies.is_multiple_of(2);
            part.rules() == rules && plies > 0 && is_in_turn && part.outcome().is_none()
        };
        let is_of_use = |&(_, &(ref game, claim)): &(usize, &(Game, ClaimedValue))| {
            is_later(game.position())
                && [goal, goal.denied()].iter().any(|&it| proves(game, claim, it))
        };
        for mapping in rules.variant().symmetries() {
            let symmetry = SymmetryNumber::new(mapping, rules);
            for (index, &(ref game, claim)) in parts.iter().enumerate().filter(is_of_use) {
                let mark = |cell| game.position().marks()[mapping.apply(rules.pos(cell)?, size)];
                if rules
                    .cells()
                    .all(|cell| root.get(cell).is_none_or(|own| mark(cell) == Some(own)))
                {
                    let stones = rules.cells().filter(|&cell| root.get(cell).is_none());
                    let stones = stones.filter_map(|cell| Some((cell, mark(cell)?))).collect();
                    images.push(Rc::new(Part { index, game, claim, symmetry, stones }));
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
