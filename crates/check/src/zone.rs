//! Relevance zones: where further stones of the opponent could spoil a proof.

use crate::set::Set;
use crate::state::{OPPONENT, PROVER, State};

/// Extra stones are *harmless* if none lies on `cells`, and each of the opponent's lines through one of them still
/// needs more cells than its margin. The prover still gets its way after the opponent is given harmless stones.
///
/// Steps pass zones on in boxes, since on the largest boards the deepest proof would otherwise overflow the stack.
#[derive(Clone, Copy)]
pub(crate) struct Zone<const C: usize, const L: usize> {
    cells: Set<C>,
    /// By line, how many of its cells the opponent may come to take in the course of the proof.
    margins: [[u8; 64]; L],
    /// If so, nothing is said of two stones or more.
    is_for_one_stone: bool,
}

impl<const C: usize, const L: usize> Zone<C, L> {
    pub(crate) fn everywhere() -> Box<Self> {
        Self::of(Set::ALL)
    }

    pub(crate) fn of(cells: Set<C>) -> Box<Self> {
        Box::new(Self { cells, margins: [[0; 64]; L], is_for_one_stone: false })
    }

    pub(crate) fn for_one_stone(cells: Set<C>) -> Box<Self> {
        Box::new(Self { cells, margins: [[0; 64]; L], is_for_one_stone: true })
    }

    fn margin(&self, line: usize) -> usize {
        self.margins.as_flattened()[line].into()
    }

    /// The cells on which a single stone is not harmless.
    pub(crate) fn critical(&self, state: &State<C, L>) -> Set<C> {
        let lines = state.lines[OPPONENT].iter().map(|line| (state.needs(line), self.margin(line)));
        let tight = lines.filter(|(needs, margin)| needs.len() <= margin + 1);
        tight.fold(self.cells, |cells, (needs, _)| cells | needs)
    }

    /// Whether the `extra` stones, which `state` already holds, are harmless.
    pub(crate) fn admits(&self, state: &State<C, L>, extra: Set<C>) -> bool {
        let lines = state.lines[OPPONENT] & state.board.through_any(extra);
        !extra.meets(self.cells)
            && (extra.is_empty() || !self.is_for_one_stone)
            && lines.iter().all(|line| state.needs(line).len() > self.margin(line))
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
    pub(crate) fn take_back_pass(&mut self, state: &State<C, L>) {
        for line in state.lines[OPPONENT].iter() {
            let margin = (self.margin(line) + 1).min(state.needs(line).len() - 1);
            self.margins.as_flattened_mut()[line] = margin as u8;
        }
        self.cells = if self.is_for_one_stone { Set::ALL } else { self.cells };
    }

    pub(crate) fn include(&mut self, other: &Self) {
        let margins = self.margins.as_flattened_mut().iter_mut().zip(other.margins.as_flattened());
        margins.for_each(|(margin, &other)| *margin = other.max(*margin));
        self.cells = self.cells | other.cells;
        self.is_for_one_stone |= other.is_for_one_stone;
    }
}
