//! Whether the attacker wins within some plies.

use std::cmp::Reverse;

use mnk_rules::{Cell, Player, Position};

use super::ExhaustiveProver;
use crate::board::patterns::{Board, Forced, Pattern, Square, SquareSet, halves, stone_key};
use crate::journal::Fact;
use crate::prove::{Checkpoint, Context, MoveList, Question, Thread, lines, root_minimax};
use crate::support::Result;

const NODES_BETWEEN_POLLS: u64 = 64;

/// Looking for a pairing costs as much as hundreds of nodes, so it is done only this near the root.
const PAIRING_PLIES: usize = 5;

/// What is known of the plies that the attacker needs: more than `too_few`, and at most `enough`.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    too_few: u16,
    enough: u16,
}

/// What the threads of one search have in common.
pub(crate) struct Search<'a> {
    prover: &'a ExhaustiveProver,
    root: &'a Position,
    attacker: Player,
    checkpoint: Option<Checkpoint<'a>>,
    /// Whether the attacker has so few that a pairing is worth looking for.
    has_few_lines: bool,
}

pub(super) struct Worker<'a> {
    search: &'a Search<'a>,
    pub(super) thread: Thread,
    pub(super) board: Board,
    /// The indices of the moves from the root.
    pub(super) path: Vec<usize>,
    /// The stones' key under each symmetry.
    keys: Vec<u128>,
}

impl root_minimax::Worker for Worker<'_> {
    const NODES_BEFORE_SPLIT: u64 = if cfg!(test) { 16 } else { 20_000 };

    fn thread(&mut self) -> &mut Thread {
        &mut self.thread
    }

    fn fork(&mut self, thread: Thread) -> Self {
        let mut board = Board::new(self.search.root);
        self.path.iter().for_each(|&index| board.play(Square::from_index(index)));
        Self { thread, board, path: self.path.clone(), keys: self.keys.clone(), ..*self }
    }
}

impl ExhaustiveProver {
    /// Lets `work` search from `root`.
    pub(super) fn with_worker<T>(
        &self,
        root: &Position,
        question: Question,
        context: Context,
        work: impl FnOnce(&mut Worker) -> T,
    ) -> T {
        let (Question { attacker, plies }, cell) = (question, |it| Square::from_index(it).cell());
        let checkpoint = Checkpoint::new(root, question, context, &cell);
        let has_few_lines = plies.is_none() && lines::has_low_potential(root, attacker);
        let search = &Search { prover: self, root, attacker, checkpoint, has_few_lines };
        let (board, keys) = (Board::new(root), vec![0; self.images.len()]);
        let mut worker = Worker { search, thread: context.thread(), board, path: vec![], keys };
        for cell in root.rules().cells() {
            root.get(cell).inspect(|&owner| worker.toggle_keys(cell.into(), owner));
        }
        work(&mut worker)
    }
}

impl Worker<'_> {
    fn toggle_keys(&mut self, square: Square, owner: Player) {
        for (key, image) in self.keys.iter_mut().zip(&self.search.prover.images) {
            *key ^= stone_key(owner, image[square.index()]);
        }
    }

    /// Runs `step` after a move that does not finish a line.
    pub(super) fn after<T>(&mut self, square: Square, step: impl FnOnce(&mut Self) -> T) -> T {
        let side = self.board.side();
        self.toggle_keys(square, side);
        self.board.play(square);
        self.path.push(square.index());
        let result = step(self);
        self.path.pop();
        self.board.undo();
        self.toggle_keys(square, side);
        result
    }

    /// Whether the attacker wins within `plies`, and perhaps a move with which the side to move gets its way. With
    /// `needs_move` there is one, unless the first of the [`natural_moves`] will do.
    pub(super) fn decide(
        &mut self,
        plies: u32,
        needs_move: bool,
    ) -> Result<(bool, Option<Square>)> {
        self.thread.count_node();
        if self.thread.unreported >= NODES_BETWEEN_POLLS {
            self.thread.poll()?;
        }
        let Search { prover, attacker, ref checkpoint, .. } = *self.search;
        let (attacks, plies) = (self.board.side() == attacker, plies.min(self.board.empty().len()));
        let least = self.keys.iter().copied().min().unwrap_or_default();
        let key = halves(least ^ (self.board.side() as u128) << 1 ^ attacker as u128);
        match prover.table.get(&key, |&bounds| bounds) {
            Some(it) if plies >= it.enough.into() && !(needs_move && attacks) => {
                return Ok((true, None));
            }
            Some(it) if plies <= it.too_few.into() && (attacks || !needs_move) => {
                return Ok((false, None));
            }
            _ => {}
        }
        let choices = self.choices(plies);
        self.board.poll_fouls(&self.thread.budget)?;
        let moves = match choices {
            Ok(moves) => moves,
            Err(wins) => return Ok((wins, None)),
        };
        let (wins, indices) = (|fact| Some(fact == Fact::Wins), || moves.iter().map(Square::index));
        let recalled = checkpoint.as_ref().and_then(|it| it.recall(&self.path, wins, indices));
        if let Some((wins, index)) = recalled {
            return Ok((wins, index.map(Square::from_index)));
        }

        if let Some((first, _)) = self.pairing() {
            return Ok((false, first.map(Square::from)));
        }

        let first_node = self.thread.nodes;
        let mut moves = in_order(&self.board, &moves).into_iter();
        let success = root_minimax::search_moves(self, &mut moves, |worker, square| {
            let (wins, _) = worker.after(square, |worker| worker.decide(plies - 1, false))?;
            Ok((wins == attacks).then_some(square))
        })?;
        let (wins, nodes) = (success.is_some() == attacks, self.thread.nodes - first_node);
        prover.table.update(key, nodes, |known| {
            let Bounds { too_few, enough } =
                known.unwrap_or(Bounds { too_few: 0, enough: u16::MAX });
            match wins {
                true => Bounds { too_few, enough: enough.min(plies as u16) },
                false => Bounds { too_few: too_few.max(plies as u16), enough },
            }
        });
        if let Some(checkpoint) = checkpoint {
            checkpoint.record(&self.path, Fact::of(wins), nodes);
        }
        Ok((wins, success.flatten()))
    }

    /// At the defender's turn, perhaps a move and then pairs of cells such that each line of the attacker holds one.
    ///
    /// A defender without fouls can answer each cell with its partner. The attacker then fills no window, which it needs
    /// under any of these rules.
    pub(super) fn pairing(&self) -> Option<(Option<Cell>, Vec<[Cell; 2]>)> {
        let (Search { root, attacker, .. }, defender) = (self.search, self.board.side());
        let is_near = self.path.len() <= PAIRING_PLIES && self.search.has_few_lines;
        if defender == *attacker || self.board.has_fouls[defender as usize] || !is_near {
            return None;
        }
        let mut position = (*root).clone();
        self.path.iter().try_for_each(|&it| position.play(Square::from_index(it).cell())).ok()?;
        lines::pairs(&position, *attacker, &|_| true)
    }

    /// The moves that have to be searched, or as the error whether the attacker wins.
    ///
    /// A five ends the game, so one that can be made is made, and one that threatens is stopped. A window that has
    /// closed never opens again, so the attacker needs one that it can fill in the turns that it has left. With no turn
    /// to spare, it has to play in such a window.
    fn choices(&self, plies: u32) -> Result<SquareSet, bool> {
        let (board, attacker) = (&self.board, self.search.attacker);
        let attacks = board.side() == attacker;
        let turns = (plies + u32::from(attacks)) / 2;
        match board.forced() {
            _ if turns == 0 || !board.has_legal_move() => return Err(false),
            Forced::Finish(_) => return Err(attacks),
            Forced::Lost(_) => return Err(!attacks),
            _ => {}
        }
        let k = board.rules().k() as u32;
        let lacking = |square| match board.strongest_pattern(square, attacker) {
            Pattern::Dead => u32::MAX,
            Pattern::Five => 1,
            Pattern::Four | Pattern::OpenFour => 2,
            pattern if pattern >= Pattern::Three => 3,
            pattern if pattern >= Pattern::Two => 4,
            _ => k.min(5),
        };
        let least = board.empty().iter().map(lacking).min().unwrap_or(u32::MAX);
        if least > turns {
            return Err(false);
        }
        let moves = board.blocks().unwrap_or(*board.empty());
        let is_useful = |&square: &Square| !attacks || least < turns || lacking(square) == least;
        Ok(board.without_fouls(&moves.iter().filter(is_useful).collect()))
    }
}

/// The legal moves, less those that leave a five which could be stopped. The likeliest comes first.
pub(super) fn natural_moves(board: &Board) -> Vec<Square> {
    in_order(board, &board.blocks().unwrap_or_else(|| board.without_fouls(board.empty())))
}

/// A five comes first, and then the moves that make and take the strongest patterns.
fn in_order(board: &Board, moves: &SquareSet) -> Vec<Square> {
    let mut order: Vec<Square> = moves.iter().collect();
    order.sort_by_cached_key(|&square| {
        let patterns = Player::ALL.map(|side| board.patterns(square, side));
        let weight: u32 = patterns.as_flattened().iter().map(|&it| (1 << it as u32) - 1).sum();
        Reverse((patterns[board.side() as usize].contains(&Pattern::Five), weight))
    });
    order
}

impl MoveList for std::vec::IntoIter<Square> {
    type Move = Square;
    /// The move, if it succeeds.
    type Result = Option<Square>;

    fn len(&self) -> usize {
        self.as_slice().len()
    }

    fn pop(&mut self) -> Option<Square> {
        self.next()
    }

    fn collect(&mut self, success: Option<Square>) -> Option<Option<Square>> {
        success.map(Some)
    }
}
