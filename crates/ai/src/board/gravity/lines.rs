//! The lines of a board, and which of them a set of cells meets.
//!
//! A *line* is k cells in a row. Lines are numbered without gaps, as in a certificate: rows, columns, rising and falling
//! diagonals, each by its first cell and then along it.

use mnk_rules::Rules;

use crate::support::{Bits, PerCell};

/// The cells of one line.
#[derive(Clone, Copy)]
pub(crate) struct Line<const W: usize> {
    pub(crate) cells: Bits<W>,
    /// These cells and all beneath them: what is filled once the line is.
    pub(crate) support: Bits<W>,
}

pub(super) struct Lines<const W: usize, const L: usize> {
    pub(super) list: Vec<Line<W>>,
    pub(super) all: Bits<L>,
    pub(super) across_columns: Bits<L>,
    /// By cell, the lines that hold it.
    pub(super) through: Box<PerCell<Bits<L>, W>>,
    /// By cell, the lines that it would lengthen.
    pub(super) beside: Vec<Bits<L>>,
    /// By chunk of cells and by the subset of it, the lines that hold one of those, and those that hold two.
    once: Box<[Bits<L>]>,
    twice: Box<[Bits<L>]>,
    /// The chunks that hold any cell of the board.
    chunks: usize,
}

impl<const W: usize, const L: usize> Lines<W, L> {
    /// Smaller chunks keep the tables of the largest boards at a megabyte.
    const CHUNK: usize = if W > 2 { 4 } else { 8 };
    const CHUNKS: usize = 64 * W / Self::CHUNK;

    pub(super) fn new(rules: Rules) -> Self {
        let (k, stride) = (rules.k(), rules.height() + 1);
        let is_cell = |cell: &usize| *cell < rules.width() * stride && cell % stride < stride - 1;
        let (mut list, mut across_columns) = (vec![], Bits::EMPTY);
        let mut through = Box::new(PerCell::filled(Bits::EMPTY));
        let mut beside = vec![Bits::EMPTY; 64 * W];
        for (direction, step) in [stride, 1, stride + 1, stride - 1].into_iter().enumerate() {
            let is_first = |cell: &usize| !cell.checked_sub(step).is_some_and(|it| is_cell(&it));
            for first in (0..rules.width() * stride).filter(is_cell).filter(is_first) {
                let row = Vec::from_iter((first..).step_by(step).take_while(is_cell));
                for (at, cells) in row.windows(k).enumerate() {
                    let ends = [at.checked_sub(1), Some(at + k)].map(|end| row.get(end?));
                    ends.into_iter().flatten().for_each(|&end| beside[end].set(list.len(), true));
                    cells.iter().for_each(|&cell| through[cell].set(list.len(), true));
                    across_columns.set(list.len(), direction != 1);
                    let support = cells.iter().flat_map(|&it| it - it % stride..=it).collect();
                    list.push(Line { cells: cells.iter().copied().collect(), support });
                }
            }
        }
        let [mut once, mut twice] =
            [(); 2].map(|()| vec![Bits::EMPTY; Self::CHUNKS << Self::CHUNK].into_boxed_slice());
        let chunks = (rules.width() * stride - 1).div_ceil(Self::CHUNK);
        for chunk in 0..chunks {
            for subset in 1..1_usize << Self::CHUNK {
                let lowest = through[chunk * Self::CHUNK + subset.trailing_zeros() as usize];
                let [all, rest] =
                    [subset, subset & (subset - 1)].map(|it| chunk << Self::CHUNK | it);
                (once[all], twice[all]) = (once[rest] | lowest, twice[rest] | once[rest] & lowest);
            }
        }
        Self {
            all: (0..list.len()).collect(),
            list,
            across_columns,
            through,
            beside,
            once,
            twice,
            chunks,
        }
    }

    #[inline(always)]
    pub(super) fn touching(&self, cells: Bits<W>) -> Bits<L> {
        let (once, mut lines) = (&self.once[..Self::CHUNKS << Self::CHUNK], Bits::EMPTY);
        self.for_each_chunk(
            cells,
            #[inline(always)]
            |at| lines |= once[at],
        );
        lines
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn touching_twice(&self, cells: Bits<W>) -> Bits<L> {
        let [once, twice] = [&self.once, &self.twice].map(|it| &it[..Self::CHUNKS << Self::CHUNK]);
        let (mut touched, mut lines) = (Bits::EMPTY, Bits::EMPTY);
        self.for_each_chunk(
            cells,
            #[inline(always)]
            |at| {
                lines |= twice[at] | touched & once[at];
                touched |= once[at];
            },
        );
        lines
    }

    /// Tells `visit` where the tables have each chunk of `cells`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn for_each_chunk(&self, cells: Bits<W>, mut visit: impl FnMut(usize)) {
        let words = cells.words();
        for chunk in 0..Self::CHUNKS {
            let first = chunk * Self::CHUNK;
            // The first word is not worth a test.
            if first >= 64 && chunk >= self.chunks {
                break;
            }
            let subset = (words[first / 64] >> (first % 64)) as usize % (1 << Self::CHUNK);
            if W <= 2 || subset != 0 {
                visit(chunk << Self::CHUNK | subset);
            }
        }
    }
}
