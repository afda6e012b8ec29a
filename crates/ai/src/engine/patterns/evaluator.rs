//! Keeps the [network]'s features in step with a board, and runs the rest of it on demand.

use mnk_rules::{Player, Rules};
use multiversion::multiversion;

use super::network::{
    self, FEATURE_ONE, FEATURES, Features, HIDDEN, LOGIT_ONE, Neighbours, Network, POOLED, POOLING,
};
use crate::board::patterns::{Board, SQUARES, Square, SquareSet};
use crate::engine::{Score, score};
use crate::support::{dot, rectify};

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
        self.0 as f32 / (SQUARES as f32 * LOGIT_ONE)
    }
}

/// The network's view of one position.
pub(super) struct Evaluation {
    pub(super) score: Score,
    /// How far off the score is expected to be: 0 as usual, -1 not at all, and 1 twice as far.
    pub(super) uncertainty: f32,
    hidden: [f32; HIDDEN],
}

/// The features of a whole position.
#[derive(Clone)]
#[repr(C, align(64))]
struct Frame {
    sums: [i32; 2 * FEATURES],
    active: SquareSet,
    hot: SquareSet,
    slots_used: usize,
    /// The stone that led here.
    stone: Option<(Square, Player)>,
}

/// Whose features a slot holds, and where that square's former ones are.
#[derive(Clone, Copy)]
struct Link {
    square: Square,
    former_slot: u16,
}

impl Link {
    const UNUSED: Self = Self { square: Square::from_index(0), former_slot: 0 };
}

/// Features by square. A move stacks up those that it changes, so taking it back only restores their slots.
pub(crate) struct Evaluator {
    frames: Vec<Frame>,
    /// By slot. Slot 0 holds zeros, and those from the latest frame's `slots_used` on are free.
    features: Vec<Features>,
    links: Vec<Link>,
    slots: Box<[u16; SQUARES]>,
    neighbours: Box<Neighbours>,
}

impl Evaluator {
    pub(super) fn new(rules: Rules) -> Self {
        Self {
            frames: Vec::new(),
            features: vec![Features::ZERO],
            links: vec![Link::UNUSED],
            slots: Box::new([0; SQUARES]),
            neighbours: Neighbours::new(rules),
        }
    }

    /// Starts afresh from the position on `board`.
    pub(crate) fn load(&mut self, board: &Board, network: &Network) {
        self.slots.fill(0);
        self.neighbours.clone_from(&network.empty_board);
        self.neighbours.add_stones(board);
        self.frames.clear();
        self.frames.push(Frame {
            sums: [0; 2 * FEATURES],
            active: SquareSet::EMPTY,
            hot: SquareSet::EMPTY,
            slots_used: 1,
            stone: None,
        });
        let active: Vec<Square> =
            board.empty().iter().filter(|&it| network::is_active(board.shapes(it))).collect();
        // No more at a time than a move changes, so that their 16-bit sum cannot overflow.
        active.chunks(32).for_each(|squares| refresh(self, squares, board, network));
    }

    /// Follows the latest move or pass on `board`.
    pub(super) fn push(&mut self, board: &Board, network: &Network) {
        let stone = board.recent_move(0).map(|square| (square, !board.side()));
        stone.inspect(|&(square, side)| self.neighbours.toggle(square, side));
        self.frames.extend_from_within(self.frames.len() - 1..);
        self.frames.last_mut().expect("a position is loaded").stone = stone;
        refresh(self, &board.changed(), board, network);
    }

    /// Undoes the latest [`Evaluator::push`].
    pub(super) fn pop(&mut self) {
        let [.., before, after] = &self.frames[..] else {
            unreachable!("each retreat follows an advance")
        };
        for link in &self.links[before.slots_used..after.slots_used] {
            self.slots[link.square.index()] = link.former_slot;
        }
        after.stone.inspect(|&(square, side)| self.neighbours.toggle(square, side));
        self.frames.pop();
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
        evaluate(self, board, network)
    }

    #[inline(always)]
    fn frame(&self) -> &Frame {
        self.frames.last().expect("a position is loaded")
    }
}

// The three hot paths are compiled for each vector width, and chosen when the program runs.

/// Computes the features of `squares` anew, in the latest frame.
#[multiversion(targets(
    "x86_64+avx512f+avx512bw+avx512vl+bmi1+bmi2+popcnt",
    "x86_64+avx2+bmi1+bmi2+popcnt"
))]
fn refresh(evaluator: &mut Evaluator, squares: &[Square], board: &Board, network: &Network) {
    let Evaluator { frames, features, links, slots, neighbours } = evaluator;
    let frame = frames.last_mut().expect("a position is loaded");
    let (first, end) = (frame.slots_used, frame.slots_used + squares.len());
    if features.len() < end {
        features.resize(end, Features::ZERO);
        links.resize(end, Link::UNUSED);
    }
    let (former, fresh) = features.split_at_mut(first);
    let (slots, mut change) = (&mut **slots, [0_i16; 2 * FEATURES]);
    for (((&square, fresh), link), slot) in
        squares.iter().zip(fresh).zip(&mut links[first..]).zip(first..)
    {
        let former_slot = std::mem::replace(&mut slots[square.index()], slot as u16);
        *link = Link { square, former_slot };
        let shapes = board.shapes(square);
        let is_active = network::is_active(shapes);
        let mask = if is_active { -1 } else { 0 };
        let embedding = |direction: usize| &network.embeddings[usize::from(shapes[direction])].0;
        let (a, b, c, d) = (embedding(0), embedding(1), embedding(2), embedding(3));
        let around = neighbours.at(square);
        let surrounding =
            |direction: usize| &network.surroundings[usize::from(around[direction])].0;
        let (e, f, g, h) = (surrounding(0), surrounding(1), surrounding(2), surrounding(3));
        let (old, mut new) = (&former[usize::from(link.former_slot)].0, [0; 2 * FEATURES]);
        for at in 0..2 * FEATURES {
            let patterns = a[at].wrapping_add(b[at]).wrapping_add(c[at].wrapping_add(d[at]));
            let stones = e[at].wrapping_add(f[at]).wrapping_add(g[at].wrapping_add(h[at]));
            new[at] = patterns.wrapping_add(stones).max(0) & mask;
            change[at] = change[at].wrapping_add(new[at].wrapping_sub(old[at]));
        }
        *fresh = Features(new);
        frame.active.set(square, is_active);
        frame.hot.set(square, network::is_hot(shapes));
    }
    for (sum, change) in frame.sums.iter_mut().zip(change) {
        *sum += i32::from(change);
    }
    frame.slots_used = end;
}

#[multiversion(targets(
    "x86_64+avx512f+avx512bw+avx512vl+bmi1+bmi2+popcnt",
    "x86_64+avx2+bmi1+bmi2+popcnt"
))]
fn evaluate(evaluator: &Evaluator, board: &Board, network: &Network) -> Evaluation {
    let (frame, side) = (evaluator.frame(), board.side() as usize);
    let mut greatest = [0; 2 * FEATURES];
    for square in frame.hot.iter() {
        let features = &evaluator.features[usize::from(evaluator.slots[square.index()])].0;
        for at in 0..2 * FEATURES {
            greatest[at] = greatest[at].max(features[at]);
        }
    }
    let (mut sums, mut peaks) = ([0.0; 2 * FEATURES], [0.0; 2 * FEATURES]);
    for at in 0..2 * FEATURES {
        sums[at] = frame.sums[at] as f32 * (POOLING / FEATURE_ONE);
        peaks[at] = f32::from(greatest[at]) / FEATURE_ONE;
    }
    let (sums, peaks) = (sums.as_chunks::<FEATURES>().0, peaks.as_chunks().0);
    let pooled = [sums[side], sums[1 - side], peaks[side], peaks[1 - side]];
    let pooled: &[f32; POOLED] = pooled.as_flattened().try_into().expect("the sizes agree");
    let head = &network.judge(board.side()).head;
    let hidden = rectify(head.second.apply(&rectify(head.first.apply(pooled))));
    let score = (dot(&hidden, &head.value) * score::SCALE) as Score;
    let score = score.clamp(-score::MOST_LIKELY, score::MOST_LIKELY);
    Evaluation { score, uncertainty: dot(&hidden, &head.uncertainty), hidden }
}

/// Appends `moves` to `ranked`, each with its logit.
#[multiversion(targets(
    "x86_64+avx512f+avx512bw+avx512vl+bmi1+bmi2+popcnt",
    "x86_64+avx2+bmi1+bmi2+popcnt"
))]
pub(super) fn rank(
    evaluator: &Evaluator,
    board: &Board,
    bonuses: &[i16; SQUARES],
    moves: &SquareSet,
    eval: &Evaluation,
    network: &Network,
    ranked: &mut Vec<Ranked>,
) {
    let (mut query, judge) = ([0; FEATURES], network.judge(board.side()));
    for (fixed, weight) in query.iter_mut().zip(judge.head.query.apply(&eval.hidden)) {
        *fixed = network::to_fixed(weight * LOGIT_ONE);
    }
    let nearness = [0, 1].map(|ago| judge.nearness(ago, board.recent_move(ago)));
    let (start, side, features, slots) =
        (ranked.len(), board.side() as usize, &*evaluator.features, &*evaluator.slots);
    ranked.resize(start + moves.len() as usize, Ranked(0));
    for (square, ranked) in moves.iter().zip(&mut ranked[start..]) {
        let features =
            &features[usize::from(slots[square.index()])].0.as_chunks::<FEATURES>().0[side];
        // The compiler would widen a query that it knows not to change, and then miss the 16-bit multiply-and-add.
        let pairs = features.iter().zip(std::hint::black_box(&query));
        let products: i32 =
            pairs.map(|(&a, &b)| i32::from(a) * i32::from(b)).fold(0, i32::wrapping_add);
        let bonus = nearness.iter().map(|logits| i32::from(logits.at(square))).sum::<i32>()
            + i32::from(bonuses[square.index()]);
        let logit = products >> (FEATURE_ONE as u32).ilog2();
        *ranked = Ranked::new(square, logit + bonus);
    }
}
