//! What a step of a proof is about, how moves change it, and when one state follows from another.

use crate::board::{Board, Symmetry};
use crate::error::Result;
use crate::position::Rule;
use crate::set::Set;

/// The two sides: the one whose strategy is being proved, and the one that tries everything against it.
pub(crate) const PROVER: usize = 0;
pub(crate) const OPPONENT: usize = 1;

/// A game that no line has ended. Every line in it therefore has a free cell.
#[derive(Clone, Copy)]
pub(crate) struct State<'a, const C: usize, const L: usize> {
    pub(crate) board: &'a Board<C, L>,
    pub(crate) rule: Rule,
    pub(crate) free: Set<C>,
    /// For each side, the lines that are open to it: it completes one by taking all of its free cells.
    pub(crate) lines: [Set<L>; 2],
    /// The prover's stones. A statement under gravity does not give them.
    pub(crate) provers: Set<C>,
    /// The side that plays x.
    pub(crate) x: usize,
    pub(crate) turn: usize,
    /// Otherwise the prover is content with a draw.
    pub(crate) must_win: bool,
}

impl<'a, const C: usize, const L: usize> State<'a, C, L> {
    /// The empty board, where `prover` is the prover and `first` moves. Player 0 is x.
    pub(crate) fn empty(board: &'a Board<C, L>, prover: usize, first: usize) -> Self {
        let (rule, free, lines) = (board.game.rule, board.cells, [board.all_lines; 2]);
        let (x, turn) = (prover, first ^ prover);
        Self { board, rule, free, lines, provers: Set::EMPTY, x, turn, must_win: false }
    }

    /// Whether any cell can be played and a line wins, so that a stone more never hurts the opponent's lines.
    pub(crate) fn is_race(&self) -> bool {
        !self.board.game.has_gravity && matches!(self.rule, Rule::Freestyle | Rule::Exact)
    }

    /// Whether the open lines do not tell how the game goes on. No argument about lines alone then applies.
    pub(crate) fn needs_stones(&self) -> bool {
        matches!(self.rule, Rule::Renju | Rule::Caro | Rule::FreeCaro)
    }

    pub(crate) fn stones(&self, side: usize) -> Set<C> {
        if side == PROVER { self.provers } else { self.board.cells - self.free - self.provers }
    }

    /// Whether the free cells and the lines are all that [`outline`](Self::outline) needs to decide the game.
    pub(crate) fn has_outline(&self) -> bool {
        !self.board.game.has_gravity && !self.needs_stones()
    }

    /// Whether a stone more never hurts either side.
    pub(crate) fn is_monotone(&self) -> bool {
        self.is_race() && self.rule == Rule::Freestyle
    }

    /// The lines that hold no stone of the prover, whether or not they are open to the opponent.
    pub(crate) fn unblocked(&self) -> Set<L> {
        match self.is_monotone() {
            true => self.lines[OPPONENT],
            false => self.board.all_lines - self.board.through_any(self.provers),
        }
    }

    /// The free cells of a line.
    pub(crate) fn needs(&self, line: usize) -> Set<C> {
        self.board.lines[line].cells & self.free
    }

    /// The sum over `lines` of 2^-n, for a line that needs n cells. It is exact, since n is at most 26.
    pub(crate) fn weight(&self, lines: Set<L>) -> f64 {
        lines.iter().map(|line| f64::from(1 << self.needs(line).len()).recip()).sum()
    }

    pub(crate) fn moves(&self) -> Set<C> {
        let lowest = |&column: &Set<C>| (column & self.free).iter().next();
        match self.board.game.has_gravity {
            true => self.board.columns.iter().filter_map(lowest).collect(),
            false => self.free,
        }
    }

    pub(crate) fn place(&mut self, side: usize, cell: usize) {
        self.free = self.free - Set::of(cell);
        self.lines[1 - side] = self.lines[1 - side] - self.board.through[cell];
        if matches!(self.rule, Rule::Exact | Rule::Caro)
            || self.rule == Rule::Renju && side == self.x
        {
            self.lines[side] = self.lines[side] - self.board.beside[cell];
        }
        if side == PROVER {
            self.provers = self.provers | Set::of(cell);
        }
        if matches!(self.rule, Rule::Caro | Rule::FreeCaro) {
            let is_enclosed =
                |&line: &usize| (self.board.lines[line].flanks & self.stones(side)).len() == 2;
            let enclosed = self.board.beside[cell].iter().filter(is_enclosed).collect();
            self.lines[1 - side] = self.lines[1 - side] - enclosed;
        }
    }

    /// Makes a move, and returns the winner if it completes a line or is a foul.
    pub(crate) fn play(&mut self, cell: usize) -> Result<Option<usize>> {
        let (side, is_foul) = (self.turn, self.is_foul(cell)?);
        self.place(side, cell);
        self.turn = 1 - side;
        if is_foul {
            return Ok(Some(1 - side));
        }
        let is_over = self.has_complete(self.lines[side] & self.board.through[cell]);
        Ok(is_over.then(|| self.winner(side)))
    }

    pub(crate) fn has_complete(&self, lines: Set<L>) -> bool {
        lines.iter().any(|line| self.needs(line).is_empty())
    }

    /// Who wins if `side` completes a line.
    pub(crate) fn winner(&self, side: usize) -> usize {
        if self.rule == Rule::Misere { 1 - side } else { side }
    }

    /// Becomes the blocking game, in which the prover has no lines and the opponent's overlines count.
    pub(crate) fn relax(&mut self) {
        (self.rule, self.lines[PROVER]) = (Rule::Freestyle, Set::EMPTY);
    }

    /// A side's lines, less those that cannot be the first to end the game: those that need more moves than the side
    /// has left and, unless an overline can spoil the shorter one, those that need all that another needs.
    pub(crate) fn essential_lines(&self, side: usize, moves_left: usize) -> Set<L> {
        let (mut kept, mut previous, mut singles) = (Set::EMPTY, None, vec![]);
        for line in self.lines[side].iter().filter(|&line| self.needs(line).len() <= moves_left) {
            let needs = self.needs(line);
            // Two lines that share two cells are neighbours in one row.
            match previous.filter(|_| self.rule != Rule::Exact) {
                Some(other) if self.needs(other).is_subset(needs) => continue,
                Some(other) if needs.is_subset(self.needs(other)) => kept = kept - Set::of(other),
                _ => {}
            }
            (kept, previous) = (kept | Set::of(line), Some(line));
            singles.extend(needs.iter().take(1).map(|it| (it, line)).filter(|_| needs.len() == 1));
        }
        for (cell, line) in singles.into_iter().filter(|_| self.rule != Rule::Exact) {
            kept = (kept - self.board.through[cell]) | Set::of(line);
        }
        kept
    }

    /// For each side, the free cells and flanks of its essential lines, in order. Without gravity, these and the
    /// number of free cells decide the game.
    pub(crate) fn outline(&self) -> [Vec<[Set<C>; 2]>; 2] {
        let flanks = if self.rule == Rule::Exact { self.free } else { Set::EMPTY };
        [PROVER, OPPONENT].map(|side| {
            let moves_left = (self.free.len() + usize::from(side == self.turn)) / 2;
            let parts = |line| [self.needs(line), self.board.lines[line].flanks & flanks];
            let mut lines: Vec<_> =
                self.essential_lines(side, moves_left).iter().map(parts).collect();
            lines.sort_unstable();
            lines.dedup();
            lines
        })
    }

    pub(crate) fn image(&self, symmetry: &Symmetry) -> Self {
        let [free, provers] =
            [self.free, self.provers].map(|set| set.iter().map(|it| symmetry.cells[it]).collect());
        let lines = self.lines.map(|lines| lines.iter().map(|line| symmetry.lines[line]).collect());
        Self { free, lines, provers, ..*self }
    }

    /// Whether the prover can follow its strategy for `other` here, move for move.
    pub(crate) fn is_as_good_as(&self, other: &Self) -> bool {
        if self.needs_stones() {
            let parts = |state: &Self| (state.free, state.provers, state.lines, state.x);
            return parts(self) == parts(other);
        }
        let (wanted, feared) = (self.winner(PROVER), self.winner(OPPONENT));
        let has_better_lines = self.free == other.free
            && other.lines[wanted].is_subset(self.lines[wanted])
            && self.lines[feared].is_subset(other.lines[feared]);
        has_better_lines
            || self.is_monotone()
                && self.is_sooner_than(other, PROVER)
                && other.is_sooner_than(self, OPPONENT)
    }

    /// Whether each of `side`'s lines in `other` needs all the cells of one of its lines here.
    fn is_sooner_than(&self, other: &Self, side: usize) -> bool {
        other.lines[side].iter().all(|line| {
            let lies_within = |own: usize| self.needs(own).is_subset(other.needs(line));
            let crossing = |cell: usize| (self.lines[side] & self.board.through[cell]).iter();
            self.lines[side].contains(line) && lies_within(line)
                || other.needs(line).iter().flat_map(crossing).any(lies_within)
        })
    }

    /// Those of the opponent's `moves` that lose at once or to the very next move.
    pub(crate) fn blunders(&self, moves: Set<C>) -> Result<Set<C>> {
        let needs = self.lines[PROVER].iter().map(|line| self.needs(line));
        let threats = needs.filter(|it| it.len() == 1).fold(Set::EMPTY, |all, it| all | it);
        let mut blunders = Set::EMPTY;
        for cell in moves.iter() {
            let mut next = *self;
            let loses = match next.play(cell)? {
                Some(winner) => winner == PROVER,
                None => {
                    let wins = |it| matches!({ next }.play(it), Ok(Some(PROVER)));
                    (next.moves() & threats).iter().any(wins)
                }
            };
            blunders = if loses { blunders | Set::of(cell) } else { blunders };
        }
        Ok(blunders)
    }

    /// Whether each of `moves` is no better for the opponent than one of `refuted`.
    pub(crate) fn are_dominated(&self, moves: Set<C>, refuted: Set<C>) -> bool {
        if self.is_monotone() {
            let lines = [PROVER, OPPONENT].map(|side| self.essential_lines(side, usize::MAX));
            moves.iter().all(|cell| {
                let through = (lines[PROVER] | lines[OPPONENT]) & self.board.through[cell];
                !through.iter().fold(refuted, |better, line| better & self.needs(line)).is_empty()
            })
        } else {
            let parts = self.outline().into_iter().flatten().flatten();
            let idle = parts.fold(self.free, |idle, cells| idle - cells);
            self.has_outline() && moves.is_subset(idle) && refuted.meets(idle)
        }
    }
}
