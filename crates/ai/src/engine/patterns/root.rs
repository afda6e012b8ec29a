//! Iterative deepening at the root.

use fastrand::Rng;
use mnk_rules::variant::Properties;
use mnk_rules::{Cell, Position, Rules};

use super::abdada::Deferred;
use super::evaluator::Ranked;
use super::node::Node;
use super::pruning::{self, Depth, MoveContext, Pick};
use super::search::Searcher;
use crate::board::patterns::{Forced, Pattern, Square, SquareSet};
use crate::engine::{Score, score};
use crate::support::{Result, distance, insertion_sort};

/// The least logit gap of a square far from the stones, of which the network knows nothing.
const REMOTE_GAP: f32 = 8.0;

/// The rounds that are searched after the move seems settled. They find a quicker win or a longer defence.
const SPARE_ROUNDS: u32 = 8;

#[derive(Clone, Copy)]
pub(crate) struct RootMove {
    pub(crate) square: Square,
    /// From the latest search that gave one; exact for the best move.
    pub(crate) score: Score,
    /// Added to the score when moves are compared, for variety.
    pub(crate) noise: Score,
    pub(crate) logit_gap: f32,
}

/// The moves of the position being searched, best first.
#[derive(Clone)]
pub(crate) struct Root {
    pub(crate) moves: Vec<RootMove>,
    /// The deepest finished iteration.
    pub(crate) depth: u32,
}

impl Root {
    pub(crate) fn best(&self) -> RootMove {
        self.moves[0]
    }

    fn picks(&self) -> Vec<Pick> {
        let pick =
            |(&RootMove { square, logit_gap, .. }, number)| Pick { square, number, logit_gap };
        self.moves.iter().zip(0..).map(pick).collect()
    }

    fn place_of(&self, square: Square) -> usize {
        self.moves.iter().position(|it| it.square == square).expect("the root has this move")
    }

    /// Orders the moves without a search, by the policy and the noise.
    pub(super) fn sort_by_policy(&mut self) {
        insertion_sort(&mut self.moves, |candidate| {
            (candidate.logit_gap * score::SCALE) as Score - candidate.noise
        });
    }

    /// Makes each move seem better by a random amount of at most `most`.
    pub(super) fn add_noise(&mut self, most: Score, rng: &mut Rng) {
        self.moves.iter_mut().for_each(|candidate| candidate.noise = rng.i32(0..=most));
    }
}

impl Searcher<'_> {
    /// Orders `allowed`, which is not empty: a move known to be good, then the rest by the policy.
    pub(crate) fn root(&mut self, allowed: &SquareSet) -> Root {
        let worker = &mut *self.worker;
        let eval = worker.evaluator.evaluate(&worker.board, self.network);
        worker.ranked.clear();
        worker.rank(allowed, &eval, self.network);
        let ranked: Vec<Ranked> = worker.ranked.drain(..).collect();
        let top = ranked.iter().copied().max().map_or(0.0, Ranked::logit);
        let has_stones = !worker.board.has_no_stones();
        let root_move = |ranked: &Ranked| {
            let is_remote = has_stones && !worker.evaluator.active().contains(ranked.square());
            let logit_gap = (top - ranked.logit()).max(if is_remote { REMOTE_GAP } else { 0.0 });
            RootMove { square: ranked.square(), score: eval.score, noise: 0, logit_gap }
        };
        let mut moves: Vec<RootMove> = ranked.iter().map(root_move).collect();
        if self.worker.board.line_loses {
            moves.iter_mut().for_each(|it| (it.score, it.logit_gap) = (score::DRAW, 0.0));
            insertion_sort(&mut moves, |it| self.worker.board.move_cost(it.square));
        } else {
            let is_free = self.worker.board.forced() == Forced::Free;
            moves.sort_by(|a, b| a.logit_gap.total_cmp(&b.logit_gap));
            let tt_move = self.table.get(self.worker.board.key(), 0).and_then(|entry| entry.best);
            let fours = is_free.then(|| self.worker.board.find_vcf(self.vcf_depth)).flatten();
            let first = fours.map(|win| win.first).or(tt_move);
            insertion_sort(&mut moves, |it| Some(it.square) != first);
        }
        Root { moves, depth: 0 }
    }

    /// Those of `allowed` that are worth searching: the middle of an empty board, and otherwise all of them,
    /// unless the rest lose or win less quickly.
    pub(crate) fn sensible_moves(&mut self, allowed: &SquareSet, blocks: bool) -> SquareSet {
        let board = &mut self.worker.board;
        // With nothing but fouls the game is over, and the caller plays none of them.
        let allowed =
            &Some(board.without_fouls(allowed)).filter(|it| !it.is_empty()).unwrap_or(*allowed);
        let mut sensible = match board.forced() {
            _ if board.line_loses => board.safe_moves(),
            Forced::Finish(_) => board.fives(board.side()).collect(),
            Forced::Free if board.has_no_stones() => middle(board.rules()),
            Forced::Free => board.defences(self.vcf_depth).unwrap_or(*allowed),
            _ if !blocks => *allowed,
            _ => board.blocks().unwrap_or_else(|| board.fives(!board.side()).collect()),
        };
        sensible &= *allowed;
        if sensible.is_empty() { *allowed } else { sensible }
    }

    /// Deepens until `deepest` or `enough_nodes`, or until more depth would not change the move.
    pub(super) fn deepen_to(
        &mut self,
        root: &mut Root,
        deepest: u32,
        enough_nodes: u64,
    ) -> Result<()> {
        let mut spare_rounds = SPARE_ROUNDS;
        while root.depth < deepest && self.nodes <= enough_nodes && spare_rounds > 0 {
            self.deepen(root)?;
            if self.thread == 0 {
                let (RootMove { square, score, .. }, budget) = (root.best(), self.budget);
                budget.report_line(root.depth, score, || self.principal_variation(square));
            }
            if score::is_decisive(root.best().score) || root.moves.len() == 1 {
                spare_rounds -= 1;
            }
            // A winner keeps half its time, in which the win may be proved.
            let is_halfway =
                || self.budget.time().is_some_and(|time| self.budget.elapsed() > time / 2);
            let score = root.best().score;
            if score >= score::win_in(3) || score::is_win(score) && is_halfway() {
                break;
            }
        }
        Ok(())
    }

    /// Searches one ply deeper, in a window around the last score that widens until the score falls inside.
    /// When interrupted, `root` still has the best move found so far in front.
    pub(crate) fn deepen(&mut self, root: &mut Root) -> Result<()> {
        let (depth, expected) = ((root.depth + 1) as Depth, root.best().score);
        let mut margin = if root.depth < 3 || score::is_decisive(expected) {
            2 * score::INFINITE
        } else {
            pruning::aspiration_margin(expected)
        };
        let (mut alpha, mut beta) = (expected - margin, expected + margin);
        loop {
            (alpha, beta) = (alpha.max(-score::INFINITE), beta.min(score::INFINITE));
            let score = self.search_root(root, Node::root(alpha, beta, depth))?;
            margin *= 2;
            match score {
                _ if score <= alpha => alpha = score - margin,
                _ if score >= beta => beta = score + margin,
                _ => break,
            }
        }
        root.depth += 1;
        Ok(())
    }

    fn search_root(&mut self, root: &mut Root, mut node: Node) -> Result<Score> {
        let context =
            MoveContext { depth: node.depth, kind: node.kind, threatened: false, extra_gap: 0.0 };
        let mut best = -score::INFINITE;
        let (mut picks, mut deferred) = (root.picks().into_iter(), Deferred::default());
        while best < node.beta {
            let is_wanted = |&pick: &Pick| score::is_loss(best) || !context.skips_at_root(pick);
            let check = |pick| (pick, self.team.busy.defers(&self.worker.board, node, pick));
            let Some(pick) = deferred.next(|| picks.find(is_wanted).map(check)) else { break };
            let (square, place) = (pick.square, root.place_of(pick.square));
            let noise = root.moves[place].noise;
            let window = node.shifted(-noise);
            let score = match self.score_of_finishing(square) {
                Some(score) => score,
                None => self.pvs(pick, window, context)?,
            };
            best = best.max(score::shift(score, noise));
            if score::shift(score, noise) > node.alpha {
                node.alpha = best;
                root.moves[place].score = score;
                root.moves[place].logit_gap = 0.0;
                root.moves[..=place].rotate_right(1);
            }
        }
        Ok(best)
    }

    /// The score of a move that finishes a line.
    pub(super) fn score_of_finishing(&self, square: Square) -> Option<Score> {
        let board = &self.worker.board;
        let score = if board.line_loses { score::loss_in(1) } else { score::win_in(1) };
        (board.strongest_pattern(square, board.side()) == Pattern::Five).then_some(score)
    }

    /// The line that the search expects after `first`, from forced moves and the table.
    pub(super) fn principal_variation(&mut self, first: Square) -> Vec<Cell> {
        self.line_from(first, |_, _| None)
    }

    /// The same, but where they give no move, `fill` is asked for one and told the length so far.
    pub(super) fn line_from(
        &mut self,
        first: Square,
        mut fill: impl FnMut(&mut Self, usize) -> Option<Square>,
    ) -> Vec<Cell> {
        let (mut line, mut next, mut played) = (Vec::new(), Some(first), 0);
        while let Some(square) = next.filter(|&square| self.worker.board.is_legal(square)) {
            line.push(square.cell());
            if self.score_of_finishing(square).is_some() {
                break;
            }
            self.worker.board.play(square);
            played += 1;
            next = self.expected_move().or_else(|| fill(self, played));
        }
        (0..played).for_each(|_| self.worker.board.undo());
        line
    }

    fn expected_move(&mut self) -> Option<Square> {
        let board = &mut self.worker.board;
        let tt_move = self.table.get(board.key(), 0).and_then(|entry| entry.best);
        let expected = match board.forced() {
            _ if board.line_loses => tt_move,
            Forced::Finish(square) | Forced::Block(square) | Forced::Lost(square) => Some(square),
            Forced::BlockEither([square, _]) => Some(square),
            Forced::Free => board.find_vcf(self.vcf_depth).map(|win| win.first).or(tt_move),
        };
        expected.filter(|&square| board.is_legal(square))
    }
}

/// The moves that play chooses from: beside a lone stone in the middle, and otherwise any.
///
/// A short search finds all replies to such a stone about equally bad, but one that is further off loses much sooner.
pub(super) fn candidate_moves(position: &Position) -> SquareSet {
    let rules = position.rules();
    let is_first_reply = position.empty_count() + 1 == rules.size().area();
    let stone = (is_first_reply && rules.variant().has(Properties::LINE_WINS))
        .then(|| middle(rules).iter().map(Square::cell).find(|&it| position.get(it).is_some()))
        .flatten();
    let is_near = |&cell: &Cell| stone.is_none_or(|stone| distance(cell, stone) == 1);
    position.legal_moves().filter(is_near).map(Square::from).collect()
}

/// The squares that lie within a fourteenth of the board from its centre.
fn middle(rules: Rules) -> SquareSet {
    let is_central =
        |at: usize, length: usize| (2 * at + 1).abs_diff(length) <= (length / 7).max(1);
    let is_in_middle = |cell: &Cell| {
        is_central(cell.column(), rules.width()) && is_central(cell.row(), rules.height())
    };
    rules.cells().filter(is_in_middle).map(Square::from).collect()
}
