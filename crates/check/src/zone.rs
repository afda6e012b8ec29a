//! Relevance zones: where further stones of the opponent could spoil a proof.

use crate::board::Symmetry;
use crate::set::Set;
use crate::state::{OPPONENT, PROVER, State};

/// Extra stones are *harmless* if none lies on `cells`, and each of the opponent's lines through one of them still
/// needs more cells than its margin. The prover still gets its way after the opponent is given harmless stones.
///
/// Steps pass zones on in boxes, since on the largest boards the deepest proof would otherwise overflow the stack.
#[derive(Clone, Copy)]
pub(crate) struct Zone<const C: usize, const L: usize> {
    pub(crate) cells: Set<C>,
    /// The opponent's stones that have to stay, where a stone can hurt its owner.
    pub(crate) kept: Set<C>,
    /// By line, how many of its cells the opponent may come to take in the course of the proof.
    margins: [[u8; 64]; L],
    /// Nothing is said of more extra stones than these.
    pub(crate) limit: usize,
}

impl<const C: usize, const L: usize> Zone<C, L> {
    pub(crate) fn everywhere() -> Box<Self> {
        Self::of(Set::ALL)
    }

    #[inline(never)] // A zone is built on the stack, which must not be that of a recursive step.
    pub(crate) fn of(cells: Set<C>) -> Box<Self> {
        Box::new(Self { cells, kept: Set::ALL, margins: [[0; 64]; L], limit: usize::MAX })
    }

    pub(crate) fn for_one_stone(cells: Set<C>) -> Box<Self> {
        let mut zone = Self::of(cells);
        zone.limit = 1;
        zone
    }

    /// That of a game that the prover has won.
    pub(crate) fn won() -> Box<Self> {
        let mut zone = Self::of(Set::EMPTY);
        zone.kept = Set::EMPTY;
        zone
    }

    fn margin(&self, line: usize) -> usize {
        self.margins.as_flattened()[line].into()
    }

    pub(crate) fn widen_to(&mut self, line: usize, margin: usize) {
        self.margins.as_flattened_mut()[line] = margin.max(self.margin(line)) as u8;
    }

    /// The cells on which a single stone is not harmless.
    pub(crate) fn critical(&self, state: &State<C, L>) -> Set<C> {
        self.critical_among(state.lines[OPPONENT], state)
    }

    /// The same, where `lines` are those that the opponent is taken to have.
    pub(crate) fn critical_among(&self, lines: Set<L>, state: &State<C, L>) -> Set<C> {
        let lines = lines.iter().map(|line| (state.needs(line), self.margin(line)));
        let tight = lines.filter(|(needs, margin)| needs.len() <= margin + 1);
        tight.fold(if self.limit == 0 { Set::ALL } else { self.cells }, |cells, (needs, _)| {
            cells | needs
        })
    }

    /// Whether the `extra` stones, which `state` already holds, are harmless.
    pub(crate) fn admits(&self, lines: Set<L>, state: &State<C, L>, extra: Set<C>) -> bool {
        let lines = lines & state.board.through_any(extra);
        !extra.meets(self.cells)
            && extra.len() <= self.limit
            && lines.iter().all(|line| state.needs(line).len() > self.margin(line))
    }

    /// The zone of the state that `symmetry` takes to this one's.
    pub(crate) fn before(&self, symmetry: &Symmetry) -> Box<Self> {
        let sources = |set: Set<C>| {
            (0..symmetry.cells.len()).filter(|&it| set.contains(symmetry.cells[it])).collect()
        };
        let mut zone =
            Box::new(Self { cells: sources(self.cells), kept: sources(self.kept), ..*self });
        let margins = zone.margins.as_flattened_mut().iter_mut().zip(&symmetry.lines);
        margins.for_each(|(margin, &image)| *margin = self.margin(image) as u8);
        zone
    }

    /// Becomes the zone of `state`, whose move on `cell` led to this one's.
    pub(crate) fn take_back(&mut self, state: &State<C, L>, cell: usize) {
        let is_provers = state.turn == PROVER;
        for line in state.board.through[cell].iter() {
            let margin = &mut self.margins.as_flattened_mut()[line];
            *margin = if is_provers { 0 } else { margin.saturating_add(1) };
        }
        self.cells = self.cells | if is_provers { Set::of(cell) } else { Set::EMPTY };
    }

    /// Becomes the zone before a pass, which stands for a stone on any cell that is not critical.
    #[inline(never)] // Its loop is tighter on its own than within the large function that calls it.
    pub(crate) fn take_back_pass(&mut self, lines: Set<L>, state: &State<C, L>) {
        for line in lines.iter() {
            let margin = (self.margin(line) + 1).min(state.needs(line).len().saturating_sub(1));
            self.margins.as_flattened_mut()[line] = margin as u8;
        }
        self.limit = self.limit.saturating_sub(1);
    }

    pub(crate) fn include(&mut self, other: &Self) {
        let margins = self.margins.as_flattened_mut().iter_mut().zip(other.margins.as_flattened());
        margins.for_each(|(margin, &other)| *margin = other.max(*margin));
        (self.cells, self.kept) = (self.cells | other.cells, self.kept | other.kept);
        self.limit = self.limit.min(other.limit);
    }
}
