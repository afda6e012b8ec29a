//! Keeps the [network]'s features in step with a board, and runs the rest of it on demand.

use arrayvec::ArrayVec;
use mnk_rules::{Player, Rules};

use super::network::grid::Grid;
use super::network::neighbours::Neighbours;
use super::network::quantized::{FEATURE_ONE, LOGIT_ONE, MIXED_ONE, POOLED_ONE, Views};
use super::network::simd::{Lanes, Simd};
use super::network::{self, FEATURES, HIDDEN, Network, POOLED, POOLING, SHORTLIST};
use crate::board::patterns::{Board, SQUARES, Square, SquareSet};
use crate::engine::{Score, score};
use crate::support::{dot, rectify};

/// The most moves whose logits the mixing layer corrects.
const LONGEST_SHORTLIST: usize = 64;

/// A move and its rank in one number, so that the greatest is the best move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ranked(i32);

impl Ranked {
    #[inline(always)]
    fn new(square: Square, logit: i32) -> Self {
        Self(logit.wrapping_mul(SQUARES as i32) | square.index() as i32)
    }

    pub(super) fn square(self) -> Square {
        Square::from_index(self.0 as usize)
    }

    /// The logarithm of the odds that the move is best, up to a term that all moves share.
    pub(super) fn logit(self) -> f32 {
        self.0 as f32 / (SQUARES as f32 * LOGIT_ONE as f32)
    }
}

/// The network's view of one position.
pub(super) struct Evaluation {
    pub(super) score: Score,
    /// How far off the score is expected to be: 0 as usual, -1 not at all, and 1 twice as far.
    pub(super) uncertainty: f32,
    hidden: [f32; HIDDEN],
}

/// What is known of a whole position.
#[derive(Clone)]
#[repr(C, align(64))]
struct Frame {
    /// Of all the features, in each view.
    sums: [[i32; FEATURES]; 2],
    active: SquareSet,
    hot: SquareSet,
    /// How many features had been replaced when this position was reached.
    replaced: usize,
    /// The stone that led here.
    stone: Option<(Square, Player)>,
}

/// The features of each square, and those that the moves so far have replaced.
pub(crate) struct Evaluator {
    /// Up to the one at `ply`. Those beyond are kept for their memory.
    frames: Vec<Frame>,
    ply: usize,
    /// Zero where a square is not active.
    features: Grid<Views>,
    /// A stack, of which the latest frame tells the height.
    replaced_features: Vec<Views>,
    replaced_squares: Vec<Square>,
    neighbours: Box<Neighbours>,
}

impl Evaluator {
    pub(super) fn new(rules: Rules) -> Self {
        let (active, hot) = (SquareSet::EMPTY, SquareSet::EMPTY);
        Self {
            frames: vec![Frame { sums: [[0; _]; _], active, hot, replaced: 0, stone: None }],
            ply: 0,
            features: Grid::filled_with(Views::ZERO),
            replaced_features: Vec::new(),
            replaced_squares: Vec::new(),
            neighbours: Neighbours::new(rules),
        }
    }

    /// Starts afresh from the position on `board`.
    pub(crate) fn load(&mut self, board: &Board, network: &Network) {
        self.neighbours.clone_from(&network.empty_board);
        self.neighbours.add_stones(board);
        self.frames.swap(0, std::mem::take(&mut self.ply));
        self.frames[0].replaced = 0;
        let stale = Vec::from_iter((self.frames[0].active | network::active_squares(board)).iter());
        network.simd.run(
            #[inline(always)]
            |simd| self.refresh(simd, &stale, board, network),
        );
    }

    /// Follows the latest move or pass on `board`.
    pub(super) fn push(&mut self, board: &Board, network: &Network) {
        self.ply += 1;
        if self.frames.len() == self.ply {
            self.frames.extend_from_within(..1);
        }
        network.simd.run(
            #[inline(always)]
            |simd| {
                let stone = board.recent_move(0).map(|square| (square, !board.side()));
                if let Some((square, side)) = stone {
                    self.neighbours.toggle(square, side);
                }
                let [before, frame] =
                    self.frames.get_disjoint_mut([self.ply - 1, self.ply]).expect("both are there");
                (frame.sums, frame.active, frame.hot) = (before.sums, before.active, before.hot);
                (frame.replaced, frame.stone) = (before.replaced, stone);
                let mut changed = ArrayVec::new();
                board.list_changes(&mut changed);
                self.refresh(simd, &changed, board, network);
            },
        );
    }

    /// Undoes the latest [`Evaluator::push`].
    pub(super) fn pop(&mut self, network: &Network) {
        network.simd.run(
            #[inline(always)]
            |_| self.restore(),
        );
        self.frame().stone.inspect(|&(square, side)| self.neighbours.toggle(square, side));
        self.ply -= 1;
    }

    /// The empty squares that share a window with a stone.
    pub(super) fn active(&self) -> &SquareSet {
        &self.frame().active
    }

    /// What stands within two cells of `square`, along its four lines.
    pub(super) fn surroundings(&self, square: Square) -> u32 {
        u32::from_le_bytes(self.neighbours.at(square))
    }

    pub(super) fn evaluate(&self, board: &Board, network: &Network) -> Evaluation {
        network.simd.run(
            #[inline(always)]
            |simd| self.evaluate_with(simd, board, network),
        )
    }

    /// Appends `moves` to `ranked`, each with its logit.
    pub(super) fn rank(
        &self,
        board: &Board,
        bonuses: &[i16; SQUARES],
        moves: &SquareSet,
        eval: &Evaluation,
        network: &Network,
        ranked: &mut Vec<Ranked>,
    ) {
        let (side, start) = (board.side() as usize, ranked.len());
        ranked.resize(start + moves.len() as usize, Ranked(0));
        let (ranked, judge) = (&mut ranked[start..], &network.judges[side]);
        let nearness = [0, 1].map(|ago| judge.nearness(ago, board.recent_move(ago)));
        network.simd.run(
            #[inline(always)]
            |simd| {
                let query = judge.query(0, &eval.hidden);
                for (square, ranked) in moves.iter().zip(&mut *ranked) {
                    let bonus =
                        nearness.iter().map(|logits| i32::from(logits.at(square))).sum::<i32>()
                            + i32::from(bonuses[square.index()]);
                    let product = product(simd, self.features.at(square).0[side], query);
                    *ranked = Ranked::new(square, (product >> FEATURE_ONE.ilog2()) + bonus);
                }
                self.correct_shortlist(simd, ranked, &judge.query(1, &eval.hidden), board, network);
            },
        );
    }

    #[inline(always)]
    fn frame(&self) -> &Frame {
        &self.frames[self.ply]
    }

    /// Computes the features of `squares` anew, in the latest frame.
    #[inline(always)]
    fn refresh(&mut self, simd: Simd, squares: &[Square], board: &Board, network: &Network) {
        let Self { frames, ply, features, replaced_features, replaced_squares, neighbours } = self;
        let frame = &mut frames[*ply];
        let (first, end) = (frame.replaced, frame.replaced + squares.len());
        if replaced_features.len() < end {
            replaced_features.resize(end, Views::ZERO);
            replaced_squares.resize(end, Square::from_index(0));
        }
        let stack = replaced_squares[first..].iter_mut().zip(&mut replaced_features[first..]);
        let mut sums = frame.sums;
        for (&square, (replaced_square, replaced)) in squares.iter().zip(stack) {
            let shapes = board.shapes(square);
            let (old, new) =
                (*features.at(square), network.features(simd, shapes, neighbours.at(square)));
            let changes = new.0.as_flattened().iter().zip(old.0.as_flattened());
            for (sum, (new, old)) in sums.as_flattened_mut().iter_mut().zip(changes) {
                *sum = sum.wrapping_add(new.wrapping_sub(*old).into());
            }
            (*replaced_square, *replaced, *features.at_mut(square)) = (square, old, new);
            frame.active.set(square, network::is_active(shapes));
            frame.hot.set(square, network::is_hot(shapes));
        }
        (frame.sums, frame.replaced) = (sums, end);
    }

    /// Puts back the features that the latest frame replaced.
    #[inline(always)]
    fn restore(&mut self) {
        let (before, after) = (&self.frames[self.ply - 1], &self.frames[self.ply]);
        let squares = &self.replaced_squares[before.replaced..after.replaced];
        for (&square, &old) in squares.iter().zip(&self.replaced_features[before.replaced..]) {
            *self.features.at_mut(square) = old;
        }
    }

    /// What the dense layers are told of the whole position, with [`POOLED_ONE`] for one.
    #[inline(always)]
    fn pooled(&self, simd: Simd, board: &Board, network: &Network) -> [Lanes; POOLED / FEATURES] {
        const _: () = assert!(POOLING * MIXED_ONE == 2 * POOLED_ONE && 4 * MIXED_ONE == POOLED_ONE);
        const SHIFT: u32 = (POOLING * FEATURE_ONE / POOLED_ONE).ilog2();
        let (frame, mover) = (self.frame(), board.side() as usize);
        let (mut sums, mut peaks) = ([[0; FEATURES]; 2], [[0; FEATURES]; 2]);
        for square in frame.hot.iter() {
            let (around, shapes) = (self.features.around(square), board.shapes(square));
            for side in 0..2 {
                let mixed = network.mixed(simd, around, shapes, side);
                sums[side] = simd.saturating_add(sums[side], mixed);
                peaks[side] = simd.max(peaks[side], mixed);
            }
        }
        let mut pooled = [[0; _]; _];
        for (view, side) in [mover, 1 - mover].into_iter().enumerate() {
            for (pooled, sum) in pooled[view].iter_mut().zip(frame.sums[side]) {
                *pooled = (sum >> SHIFT).min(i16::MAX.into()) as i16;
            }
            let doubled = simd.saturating_add(peaks[side], peaks[side]);
            pooled[2 + view] = simd.scale(sums[side], [1 << 14; _]);
            pooled[4 + view] = simd.saturating_add(doubled, doubled);
        }
        pooled
    }

    #[inline(always)]
    fn evaluate_with(&self, simd: Simd, board: &Board, network: &Network) -> Evaluation {
        let head = &network.judges[board.side() as usize].head;
        let mut first = network.first.apply(simd, &self.pooled(simd, board, network));
        (0..HIDDEN).for_each(|at| first[at] += head.first_bias[at]);
        let hidden = rectify(head.second.apply(&rectify(first)));
        let score = (dot(&hidden, &head.value) * score::SCALE) as Score;
        let score = score.clamp(-score::MOST_LIKELY, score::MOST_LIKELY);
        Evaluation { score, uncertainty: dot(&hidden, &head.uncertainty), hidden }
    }

    /// Adds to the logits of the likeliest moves what the mixing layer makes of them.
    #[inline(always)]
    fn correct_shortlist(
        &self,
        simd: Simd,
        ranked: &mut [Ranked],
        query: &Lanes,
        board: &Board,
        network: &Network,
    ) {
        let best = ranked.iter().fold(i32::MIN, |best, it| best.max(it.0));
        let least = best.saturating_sub(SHORTLIST as i32 * LOGIT_ONE * SQUARES as i32);
        // The list is made first, because a branch on each move would often be mispredicted.
        let (mut shortlist, mut count) = ([0_u16; LONGEST_SHORTLIST + 1], 0);
        for (ranked, place) in ranked.iter().zip(0..) {
            shortlist[count.min(LONGEST_SHORTLIST)] = place;
            count += usize::from(ranked.0 >= least);
        }
        for &place in &shortlist[..count.min(LONGEST_SHORTLIST)] {
            let ranked = &mut ranked[usize::from(place)];
            let (square, side) = (ranked.square(), board.side() as usize);
            let mixed =
                network.mixed(simd, self.features.around(square), board.shapes(square), side);
            let correction = product(simd, mixed, *query) >> MIXED_ONE.ilog2();
            ranked.0 = ranked.0.wrapping_add(correction.wrapping_mul(SQUARES as i32));
        }
    }
}

#[inline(always)]
fn product(simd: Simd, features: Lanes, query: Lanes) -> i32 {
    simd.multiply_pairs(features, query).into_iter().fold(0, i32::wrapping_add)
}
