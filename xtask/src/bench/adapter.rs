//! The `minimax` crate, given what a careful user would give it: bitboards, Zobrist keys, forced moves, early wins and
//! draws, no dead cells, no mirrored first moves, and moves ordered by the lines through them.

use std::cell::Cell;
use std::cmp::Reverse;

use minimax::{Evaluation, Evaluator, Game, IterativeOptions, IterativeSearch, Strategy, Winner};
use mnk_ai::Value;
use mnk_rules::{Rule, Rules};

pub(super) fn can_play(rules: Rules) -> bool {
    rules.rule() == Rule::Freestyle
        && !rules.has_gravity()
        && rules.size().area() <= 64
        && rules.k() > 1
}

/// The value of the empty board, and the nodes visited.
pub(super) fn solve(rules: Rules) -> (Value, u64) {
    let (size, mut rng) = (rules.size(), fastrand::Rng::with_seed(1));
    let windows = size
        .windows(rules.k())
        .map(|window| window.positions().map(|pos| 1 << size.index(pos)).sum());
    let keys = [(); 2].map(|()| [(); 64].map(|()| rng.u64(..)));
    let least_image =
        |pos| size.symmetries().map(|symmetry| size.index(symmetry.apply(pos, size))).min();
    let openings = size.positions().filter_map(least_image).fold(0, |set, cell| set | 1 << cell);
    let board = Board { windows: windows.collect(), openings, keys, nodes: Cell::new(0) };
    // Of the crate's options these were the fastest here. A larger table loses more to the cache than it saves.
    let options = IterativeOptions::new()
        .with_table_byte_size(4 << 20)
        .with_double_step_increment()
        .with_mtdf();
    let mut search = IterativeSearch::new(NoEstimate(&board), options);
    search.set_max_depth(size.area() as u8);
    search.choose_move(&State { board: &board, stones: [0; 2], ply: 0, key: 0 });
    let value = match search.root_value() {
        ..0 => Value::Loss,
        0 => Value::Draw,
        1.. => Value::Win,
    };
    (value, board.nodes.get())
}

struct Board {
    windows: Vec<u64>,
    openings: u64,
    keys: [[u64; 64]; 2],
    nodes: Cell<u64>,
}

#[derive(Clone, Copy)]
struct State<'a> {
    board: &'a Board,
    /// The stones of the side to move, and of the other side.
    stones: [u64; 2],
    ply: usize,
    key: u64,
}

impl State<'_> {
    /// The empty cells of each window that one side can still complete.
    fn open_lines(&self, side: usize) -> impl Iterator<Item = u64> {
        let (own, other) = (self.stones[side], self.stones[1 - side]);
        self.board
            .windows
            .iter()
            .filter(move |&window| window & other == 0)
            .map(move |window| window & !own)
    }

    /// The cells that complete a line for each side, and whether any line is open at all.
    fn threats(&self) -> ([u64; 2], bool) {
        let (mut finishers, mut is_open) = ([0; 2], false);
        for (side, finishers) in finishers.iter_mut().enumerate() {
            for line in self.open_lines(side) {
                *finishers |= if line.is_power_of_two() { line } else { 0 };
                is_open = true;
            }
        }
        (finishers, is_open)
    }
}

fn winner((finishers, is_open): ([u64; 2], bool)) -> Option<Winner> {
    match finishers {
        [own, _] if own != 0 => Some(Winner::PlayerToMove),
        [_, other] if other.count_ones() > 1 => Some(Winner::PlayerJustMoved),
        _ => (!is_open).then_some(Winner::Draw),
    }
}

fn cells(mut set: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| set.trailing_zeros() as u8);
        set &= set.wrapping_sub(1);
        cell
    })
}

impl Game for State<'_> {
    type S = Self;
    type M = u8;

    fn generate_moves(state: &Self, moves: &mut Vec<u8>) -> Option<Winner> {
        let threats @ ([_, must_block], _) = state.threats();
        if let Some(winner) = winner(threats) {
            return Some(winner);
        }
        if must_block != 0 {
            moves.extend(cells(must_block));
            return None;
        }
        let (mut weights, mut live) = ([0u32; 64], 0);
        for line in state.open_lines(0).chain(state.open_lines(1)) {
            live |= line;
            cells(line).for_each(|cell| weights[usize::from(cell)] += 1 << 26 >> line.count_ones());
        }
        moves.extend(cells(if state.ply == 0 { live & state.board.openings } else { live }));
        moves.sort_unstable_by_key(|&cell| Reverse(weights[usize::from(cell)]));
        None
    }

    fn apply(state: &mut Self, cell: u8) -> Option<Self> {
        let (board, [own, other]) = (state.board, state.stones);
        board.nodes.set(board.nodes.get() + 1);
        let key = state.key ^ board.keys[state.ply % 2][usize::from(cell)];
        Some(Self { board, stones: [other, own | 1 << cell], ply: state.ply + 1, key })
    }

    fn get_winner(state: &Self) -> Option<Winner> {
        winner(state.threats())
    }

    fn zobrist_hash(state: &Self) -> u64 {
        state.key
    }
}

/// A proof needs only wins and losses, and equal scores cut off soonest.
struct NoEstimate<'a>(
    #[expect(dead_code, reason = "it ties the game's lifetime to the evaluator")] &'a Board,
);

impl<'a> Evaluator for NoEstimate<'a> {
    type G = State<'a>;

    fn evaluate(&self, _: &State<'a>) -> Evaluation {
        0
    }
}
