//! The prover for games in which every empty cell is legal.
//!
//! A position becomes two sets of open lines ([`node`]), which [`search`] searches with the [`shortcuts`] that the
//! game's properties allow.

mod certify;
mod count;
mod endgame;
mod key;
pub(crate) mod layout;
mod moves;
pub(crate) mod node;
mod open_lines;
pub(crate) mod ordering;
mod paired_replies;
mod pairing;
pub(crate) mod proof_size;
pub(crate) mod search;
mod shortcuts;
pub(crate) mod static_proof;
mod table;

use std::cmp::Reverse;

use mnk_rules::{Cell, Player, Position, Rules};

use self::layout::Layout;
use self::node::{Node, Side};
pub(crate) use self::open_lines::Lines;
use self::search::{Search, Span, Worker};
use self::shortcuts::Shortcuts;
use self::table::Table;
use super::{Answer, Checkpoint, Context, Difficulty, HAS_LONG_PROOFS, Prover, Question, Thread};
use crate::answer::{TreeSize, Unfinished};
use crate::certificate::{Steps, Subproof};
use crate::support::{Bits, Budget, Result, insertion_sort, is_tiny};

/// The empty 8,8,5 has an Erdős–Selfridge potential of 3, and the empty 9,9,5, which nobody has solved, 4.4.
const LOW_POTENTIAL: f64 = 4.5;

/// Enough for a whole game of gomoku on one thread, however small the table.
const LEAST_STACK_BYTES: usize = 8 << 20;

/// The first moves after which [`pairs`] looks for a pairing. On the largest boards each try takes milliseconds.
const PAIRING_STONES: usize = 32;

const MOST_WORDS: usize = (Rules::MAX * Rules::MAX).div_ceil(64);

/// Evaluates an expression with `$W` as the fewest words that hold a layout's cells.
macro_rules! with_words {
    ($layout:expr, $W:ident => $body:expr) => {
        with_words!($layout, $W => $body; 1, 2, 4, MOST_WORDS)
    };
    ($layout:expr, $W:ident => $body:expr; $($words:expr),*) => {
        $(if const { HAS_LONG_PROOFS || matches!($words, 1 | MOST_WORDS) } && $layout.len() <= 64 * $words {
            const $W: usize = $words;
            $body
        } else)* {
            unreachable!("the widest set holds the largest board")
        }
    };
}

pub(crate) struct LinesProver {
    table: Table,
    /// The memory for the nodes on the lines of play being searched, which on the largest boards is much.
    stack_bytes: usize,
    pub(crate) shortcuts: Shortcuts,
}

impl LinesProver {
    pub(crate) fn new(rules: Rules, memory: usize) -> Self {
        Self {
            table: Table::new(memory - memory / 16),
            stack_bytes: LEAST_STACK_BYTES + memory / 16,
            shortcuts: Shortcuts::worthwhile_for(rules),
        }
    }

    fn answer<const W: usize>(
        &self,
        layout: &Layout,
        position: &Position,
        question: Question,
        context: Context,
    ) -> Result<Answer> {
        let mut root: Node<W> = layout.root(position, question, self.shortcuts).simplified();
        root.pairing.polish();
        let cell = |number| layout.cell(number);
        let checkpoint = Checkpoint::new(position, question, context, &cell);
        let (search, thread) = self.prepare(layout, &root, checkpoint, context);
        let proof = Worker::new(&search, thread, vec![]).search(&root, Span::WHOLE)?;
        Ok(Answer { wins: proof.winner == Side::Attacker, cell: layout.cell(root.move_of(proof)) })
    }

    fn write_proof<const W: usize>(
        &self,
        layout: &Layout,
        subproof: &Subproof,
        context: Context,
    ) -> Result<Steps> {
        // The checker knows peeling only as the defender's pairs.
        let unknown = if subproof.goal.must_win { Shortcuts::PEELING } else { Shortcuts::empty() };
        let question = Question::can_win(subproof.goal.attacker());
        let mut root: Node<W> = layout.root(subproof.position, question, self.shortcuts - unknown);
        let (search, thread) = self.prepare(layout, &root, None, context);
        certify::Job::new(subproof, layout).run(Worker::new(&search, thread, vec![]), &mut root)
    }

    /// A search from `root`, on as many of the threads as there is memory for.
    pub(crate) fn prepare<'a, const W: usize>(
        &'a self,
        layout: &'a Layout,
        root: &Node<W>,
        checkpoint: Option<Checkpoint<'a>>,
        context: Context,
    ) -> (Search<'a>, Thread) {
        let nodes_in_memory = self.stack_bytes / root.bytes();
        let threads = context.threads.min(nodes_in_memory / root.free.len() as usize).max(1);
        let deepest = nodes_in_memory / threads;
        let (table, is_certifying) = (&self.table, context.is_certifying);
        let search = Search { layout, table, network: None, checkpoint, deepest, is_certifying };
        (search, Thread::new(context.budget, threads))
    }
}

impl Prover for LinesProver {
    fn ask(&self, position: &Position, question: Question, context: Context) -> Result<Answer> {
        let layout = Layout::new(position);
        with_words!(layout, W => self.answer::<W>(&layout, position, question, context))
    }

    fn certify(&self, subproof: &Subproof, context: Context) -> Result<Steps> {
        let layout = Layout::new(subproof.position);
        with_words!(layout, W => self.write_proof::<W>(&layout, subproof, context))
    }

    fn candidates(&self, position: &Position, question: Question) -> Vec<Cell> {
        let layout = Layout::new(position);
        // A move on a peeled pair needs an answer too.
        let shortcuts = self.shortcuts - Shortcuts::PEELING;
        let cells = with_words!(layout, W => layout.root::<W>(position, question, shortcuts).simplified().candidates());
        cells.into_iter().map(|cell| layout.cell(cell)).collect()
    }

    /// With few open lines a draw is likely and quickly proved. With sets of one word, at least the nodes are cheap.
    fn difficulty(&self, position: &Position) -> Difficulty {
        let is_low = |player| has_low_potential(position, player);
        match position.empty_count() {
            _ if is_tiny(position) || Player::ALL.into_iter().all(is_low) => Difficulty::Low,
            ..=64 => Difficulty::Medium,
            _ => Difficulty::High,
        }
    }

    fn odds_against_random(&self, position: &Position, moves: &[Cell]) -> Option<Vec<f32>> {
        is_tiny(position).then(|| endgame::odds(position, moves))
    }
}

/// Counts the positions and games that can follow `start`.
pub(crate) fn count(
    start: &Position,
    memory: usize,
    budget: &Budget,
) -> Result<TreeSize, Unfinished> {
    let layout = Layout::new(start);
    // Hardly a tree with more cells than one word holds is small enough to count.
    with_words!(layout, W => count::count::<W>(&layout, start, memory, budget); 1, MOST_WORDS)
}

/// Whether `player` has so few open lines that they can probably all be blocked.
pub(crate) fn has_low_potential(position: &Position, player: Player) -> bool {
    let layout = Layout::new(position);
    with_words!(layout, W => layout.open_lines::<W>(position, player).potential()) < LOW_POTENTIAL
}

pub(crate) fn allows_pairing(rules: Rules) -> bool {
    Shortcuts::sound_for(rules.variant().properties()).contains(Shortcuts::PAIRING)
}

/// Disjoint pairs of empty cells, such that each open line of `attacker` holds one.
///
/// If there are none, it tries again after a defender's stone on each of the heaviest cells that it `may_play`.
pub(crate) fn pairs(
    position: &Position,
    attacker: Player,
    may_play: &dyn Fn(Cell) -> bool,
) -> Option<(Option<Cell>, Vec<[Cell; 2]>)> {
    let layout = Layout::new(position);
    with_words!(layout, W => {
        let (open, mut left) = (layout.open_lines::<W>(position, attacker), Lines::default());
        let weights = open.cell_weights();
        let mut stones = Vec::from_iter(open.cells().iter().filter(|&it| may_play(layout.cell(it))));
        // Positive floats are in the order of their bits.
        insertion_sort(&mut stones, |&stone| Reverse(weights[stone].to_bits()));
        [None].into_iter().chain(stones.into_iter().take(PAIRING_STONES).map(Some)).find_map(|stone| {
            left.copy_from(&open);
            left.block(stone.into_iter().collect());
            let cells = |pair: Bits<W>| Some([pair.first()?, pair.without_first().first()?]);
            let pairs = pairing::Pairing::of(&left).strategy(&left)?.pairs.into_iter().filter_map(cells);
            let cell = |number| layout.cell(number);
            Some((stone.map(cell), pairs.map(|pair| pair.map(cell)).collect()))
        })
    })
}

#[cfg(test)]
mod tests;
