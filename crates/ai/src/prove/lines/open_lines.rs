//! The lines that one side can still complete.

use crate::support::{Bits, PerCell};

/// One side's open lines, each as the empty cells that it still needs.
///
/// The windows of one row, column or diagonal stay next to each other and in order. Lines of different rows share one
/// cell at most, so two lines that share more are neighbours here, or have only such lines between them.
#[derive(Default)]
pub(crate) struct Lines<const W: usize> {
    needs: Vec<Bits<W>>,
    /// Where an overline does not count: for each line, the empty cells at its ends, where an own stone spoils it. Otherwise empty.
    flanks: Vec<Bits<W>>,
}

/// What one pass over a side's lines shows.
#[derive(Clone, Copy, Default)]
pub(crate) struct Summary<const W: usize> {
    /// The cells on any line.
    pub(crate) live: Bits<W>,
    /// The cells on more than one line.
    pub(crate) shared: Bits<W>,
    /// The cells that complete a line.
    pub(crate) wins: Bits<W>,
    /// The cells that leave a line one cell short.
    pub(crate) threats: Bits<W>,
    /// The cells that leave two different winning cells.
    pub(crate) forks: Bits<W>,
}

impl<const W: usize> Lines<W> {
    pub(crate) fn push(&mut self, needs: Bits<W>, flanks: Option<Bits<W>>) {
        self.needs.push(needs);
        self.flanks.extend(flanks);
    }

    /// Becomes a copy of `other` without allocating.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.needs.clone_from(&other.needs);
        self.flanks.clone_from(&other.flanks);
    }

    pub(crate) fn clear(&mut self) {
        self.needs.clear();
        self.flanks.clear();
    }

    pub(crate) fn forget_flanks(&mut self) {
        self.flanks.clear();
    }

    pub(crate) fn needs(&self) -> &[Bits<W>] {
        &self.needs
    }

    pub(crate) fn flanks(&self) -> &[Bits<W>] {
        &self.flanks
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.needs.is_empty()
    }

    /// The cells on a line or on a flank.
    pub(crate) fn cells(&self) -> Bits<W> {
        union(&self.needs) | union(&self.flanks)
    }

    /// Whether a side that adds `stones` has a line.
    pub(crate) fn is_completed_by(&self, stones: Bits<W>) -> bool {
        let is_spoilt = |at: usize| self.flanks.get(at).is_some_and(|&flanks| stones.meets(flanks));
        (0..self.needs.len()).any(|index| self.needs[index].is_subset(stones) && !is_spoilt(index))
    }

    /// The sum of [`weight`] over the lines: how many a random half of the cells would complete.
    pub(crate) fn potential(&self) -> f64 {
        self.needs.iter().copied().map(weight).sum()
    }

    /// For each cell, the potential of the lines through it.
    pub(crate) fn cell_weights(&self) -> PerCell<f64, W> {
        let mut weights = PerCell::filled(0.0);
        self.needs.iter().for_each(|&line| weights.add(line, weight(line)));
        weights
    }

    pub(crate) fn summary(&self) -> Summary<W> {
        let (mut summary, mut last_threat) = (Summary::default(), Bits::EMPTY);
        for &line in &self.needs {
            let rest = line.without_first();
            // Two windows of a row may need the same two cells, and that is no fork.
            let is_new_threat = !rest.is_empty() & !rest.has_two() & (line != last_threat);
            let threat = line.only_if(is_new_threat);
            summary.shared |= summary.live & line;
            summary.live |= line;
            summary.wins |= line.only_if(rest.is_empty());
            summary.forks |= summary.threats & threat;
            summary.threats |= threat;
            last_threat = if is_new_threat { line } else { last_threat };
        }
        summary
    }

    /// This side takes `stone`.
    pub(crate) fn claim(&mut self, stone: Bits<W>) {
        if !self.flanks.is_empty() {
            self.retain_flanked(|_, flanks| !flanks.meets(stone));
        }
        self.needs.iter_mut().for_each(|line| *line -= stone);
    }

    /// The other side takes `stones`.
    pub(crate) fn block(&mut self, stones: Bits<W>) {
        self.retain(|line| !line.meets(stones));
        self.flanks.iter_mut().for_each(|flanks| *flanks -= stones);
    }

    /// Drops the lines that need more than `moves` cells, and returns their cells. They cannot be completed in time.
    pub(crate) fn drop_longer_than(&mut self, moves: u32) -> Bits<W> {
        let mut dropped = Bits::EMPTY;
        self.retain(|line| {
            let fits = line.len() <= moves;
            dropped |= line.only_if(!fits);
            fits
        });
        dropped
    }

    /// Drops each line that contains its neighbour.
    ///
    /// The smaller line is complete no later, and ends the game. Where an overline does not count,
    /// the smaller one may be spoilt while the larger one lives.
    pub(crate) fn drop_supersets(&mut self) {
        let mut kept = 0;
        for index in 0..self.needs.len() {
            let line = self.needs[index];
            if kept > 0 && self.needs[kept - 1].is_subset(line) {
                continue;
            }
            while kept > 0 && line.is_subset(self.needs[kept - 1]) {
                kept -= 1;
            }
            self.needs[kept] = line;
            kept += 1;
        }
        self.needs.truncate(kept);
    }

    /// Drops the lines that share two cells which lie on no other line. Returns those pairs.
    ///
    /// Sound for the attacker's lines in the blocking game: the defender answers one cell of the pair with the other, and
    /// the exchange touches nothing else.
    pub(crate) fn peel(&mut self, mut on_pair: impl FnMut(Bits<W>)) -> Bits<W> {
        let mut all_pairs = Bits::EMPTY;
        loop {
            let (mut once, mut twice) = (Bits::EMPTY, Bits::EMPTY);
            self.for_each_bundle(|bundle| {
                twice |= once & bundle.cells;
                once |= bundle.cells;
            });
            let mut pairs = Bits::EMPTY;
            self.for_each_bundle(|bundle| {
                let private = bundle.common - twice;
                pairs |= private.first_two().only_if(private.has_two());
                if private.has_two() {
                    on_pair(private.first_two());
                }
            });
            if pairs.is_empty() {
                return all_pairs;
            }
            all_pairs |= pairs;
            self.block(pairs);
        }
    }

    /// Visits the lines in runs, each as long as its lines have two cells in common.
    pub(crate) fn for_each_bundle(&self, mut visit: impl FnMut(Bundle<W>)) {
        let Some(&first) = self.needs.first() else { return };
        let mut bundle = Bundle { common: first, cells: first, start: 0, end: 1 };
        for (index, &line) in self.needs.iter().enumerate().skip(1) {
            if (bundle.common & line).has_two() {
                bundle.common &= line;
                bundle.cells |= line;
                bundle.end = index + 1;
            } else {
                visit(bundle);
                bundle = Bundle { common: line, cells: line, start: index, end: index + 1 };
            }
        }
        visit(bundle);
    }

    /// Like `Vec::retain`, without a branch that the processor would have to guess.
    fn retain(&mut self, mut keep: impl FnMut(Bits<W>) -> bool) {
        if !self.flanks.is_empty() {
            return self.retain_flanked(|line, _| keep(line));
        }
        let (lines, mut kept) = (&mut self.needs[..], 0);
        for index in 0..lines.len() {
            let line = lines[index];
            lines[kept] = line;
            kept += usize::from(keep(line));
        }
        self.needs.truncate(kept);
    }

    fn retain_flanked(&mut self, mut keep: impl FnMut(Bits<W>, Bits<W>) -> bool) {
        let mut kept = 0;
        for index in 0..self.needs.len() {
            let (line, flanks) = (self.needs[index], self.flanks[index]);
            (self.needs[kept], self.flanks[kept]) = (line, flanks);
            kept += usize::from(keep(line, flanks));
        }
        self.needs.truncate(kept);
        self.flanks.truncate(kept);
    }
}

/// The neighbouring lines `start..end`, which one pair of cells can block together.
#[derive(Clone, Copy)]
pub(crate) struct Bundle<const W: usize> {
    /// The cells on all of the lines.
    pub(crate) common: Bits<W>,
    /// The cells on any of them.
    pub(crate) cells: Bits<W>,
    pub(crate) start: usize,
    pub(crate) end: usize,
}

/// 2^-n for a line that needs n cells. Sums of these are exact in an `f64`.
fn weight<const W: usize>(line: Bits<W>) -> f64 {
    f64::from(1 << 30 >> line.len()) / f64::from(1 << 30)
}

fn union<const W: usize>(sets: &[Bits<W>]) -> Bits<W> {
    sets.iter().fold(Bits::EMPTY, |all, &set| all | set)
}
