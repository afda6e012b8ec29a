//! The exact solver: can this player force a win?
//!
//! A position becomes two sets of open lines ([`node`]). [`root_minimax`] and [`minimax`] search them, with the
//! [`shortcuts`] that the rule allows.

mod bits;
mod count;
mod glance;
mod key;
mod layout;
mod lines;
mod logbook;
mod minimax;
mod moves;
mod node;
mod ordering;
mod pairing;
mod root_minimax;
mod shortcuts;
mod span;
mod table;

use mnk_rules::{Cell, Player, Position, Rules};

use self::bits::Bits;
pub use self::count::TreeSize;
use self::layout::Layout;
use self::logbook::Logbook;
use self::node::{Node, Side};
use self::root_minimax::RootMinimax;
use self::shortcuts::Shortcuts;
use self::table::Table;
use crate::budget::{Budget, Interrupted};
use crate::{Journal, Unfinished};

/// Enough for a whole game of gomoku on one thread, however small the table.
const LEAST_STACK_BYTES: usize = 8 << 20;

/// Can `attacker` force a win, within `plies` moves by both sides?
#[derive(Clone, Copy, Debug)]
pub(crate) struct Question {
    attacker: Player,
    plies: Option<u32>,
}

impl Question {
    pub(crate) fn can_win(attacker: Player) -> Self {
        Self { attacker, plies: None }
    }

    pub(crate) fn within(self, plies: u32) -> Self {
        Self { plies: Some(plies), ..self }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Answer {
    pub(crate) wins: bool,
    /// A move with which the side to move gets its way, or else its most natural try.
    pub(crate) cell: Cell,
}

/// Evaluates an expression with `$W` as the fewest words that hold a layout's cells.
macro_rules! with_words {
    ($layout:expr, $W:ident => $body:expr) => {
        with_words!($layout, $W => $body; 1, 2, 4, (Rules::MAX * Rules::MAX).div_ceil(64))
    };
    ($layout:expr, $W:ident => $body:expr; $($words:expr),*) => {
        $(if $layout.len() <= 64 * $words {
            const $W: usize = $words;
            $body
        } else)* {
            unreachable!("the widest set holds the largest board")
        }
    };
}

/// The solver for one game. What it has proved stays in its table.
pub(crate) struct Solver {
    table: Table,
    /// The memory for the nodes on the lines of play being searched, which on the largest boards is much.
    stack_bytes: usize,
    shortcuts: Shortcuts,
    pub(crate) threads: usize,
    pub(crate) journal: Option<Journal>,
}

impl Solver {
    pub(crate) fn new(rules: Rules, memory: usize) -> Self {
        Self {
            table: Table::new(memory - memory / 16),
            stack_bytes: LEAST_STACK_BYTES + memory / 16,
            shortcuts: Shortcuts::worthwhile_for(rules),
            threads: 1,
            journal: None,
        }
    }

    /// Answers a question about a game that is not over.
    pub(crate) fn ask(
        &self,
        position: &Position,
        question: Question,
        budget: &Budget,
    ) -> Result<Answer, Interrupted> {
        let layout = Layout::new(position);
        with_words!(layout, W => self.answer::<W>(&layout, position, question, budget))
    }

    /// The moves that a proof has to consider in a game that is not over, in the order that it would try them.
    pub(crate) fn candidates(&self, position: &Position, question: Question) -> Vec<Cell> {
        let layout = Layout::new(position);
        let cells = with_words!(layout, W => layout.root::<W>(position, question, self.shortcuts).candidates());
        cells.into_iter().map(|cell| layout.cell(cell)).collect()
    }

    fn answer<const W: usize>(
        &self,
        layout: &Layout,
        position: &Position,
        question: Question,
        budget: &Budget,
    ) -> Result<Answer, Interrupted> {
        let root: Node<W> = layout.root(position, question, self.shortcuts);
        let journal = self.journal.as_ref().filter(|_| question.plies.is_none());
        let logbook = journal.map(|journal| Logbook {
            journal,
            layout,
            root: position,
            attacker: question.attacker,
        });
        let nodes_in_memory = self.stack_bytes / root.bytes();
        let threads = self.threads.min(nodes_in_memory / root.free.len() as usize).max(1);
        let deepest = nodes_in_memory / threads;
        let proof = RootMinimax { layout, table: &self.table, budget, logbook, threads, deepest }
            .run(&root)?;
        // A stored move may come from another position with the same lines, whose idle cells lie elsewhere.
        let (live, idle) = (root.live(), root.free - root.live());
        let proved =
            proof.cell.and_then(|cell| if live.contains(cell) { Some(cell) } else { idle.first() });
        let natural = || root.sensible_moves().next().or(root.free.first());
        let cell = proved.or_else(natural).expect("a game that is not over has an empty cell");
        Ok(Answer { wins: proof.winner == Side::Attacker, cell: layout.cell(cell) })
    }
}

/// The Erdős–Selfridge potential of the side with more of it: a measure of how open a position is.
pub(crate) fn potential(position: &Position) -> f64 {
    let layout = Layout::new(position);
    let of =
        |player| with_words!(layout, W => layout.open_lines::<W>(position, player).potential());
    of(Player::X).max(of(Player::O))
}

/// Each line that `player` can still complete, as the cells that it needs and the cells that spoil it. Bit i stands
/// for `cells[i]`, and `cells` are the position's empty cells, of which there are few.
pub(crate) fn open_lines(
    position: &Position,
    player: Player,
    cells: &[Cell],
) -> Vec<(usize, usize)> {
    let layout = Layout::new(position);
    let lines = layout.open_lines::<1>(position, player);
    let bit = |number| {
        cells.iter().position(|&cell| cell == layout.cell(number)).map_or(0, |index| 1 << index)
    };
    let mask = |set: Bits<1>| set.iter().map(bit).sum();
    lines.with_flanks().map(|(needs, flanks)| (mask(needs), mask(flanks))).collect()
}

/// Counts the positions and games that can follow `start`.
pub(crate) fn count(
    start: &Position,
    memory: usize,
    budget: &Budget,
) -> Result<TreeSize, Unfinished> {
    let layout = Layout::new(start);
    with_words!(layout, W => count::count::<W>(&layout, start, memory, budget))
}

#[cfg(test)]
mod tests;
