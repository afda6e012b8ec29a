//! Among moves of equal value, the one that gives the other side most ways to go wrong.

use mnk_rules::{Cell, Player, Position, Rule};

use super::{Mind, after, is_tiny};
use crate::Value;
use crate::budget::{Budget, Interrupted};
use crate::solver::Question;

/// A reply falls into a trap if it loses within this many plies.
const TRAP_PLIES: u32 = 7;

/// Odds that differ by less than this differ only by rounding.
const SAME_ODDS: f32 = 1e-5;

impl Mind {
    /// The first of the best among `moves`, which are all of one value.
    pub(super) fn best_trap(
        &self,
        position: &Position,
        moves: &[Cell],
        budget: &Budget,
    ) -> Option<Cell> {
        if let [only] = moves {
            return Some(*only);
        }
        let mut endgame = is_tiny(position).then(|| Endgame::new(position));
        let odds = |&cell: &Cell| match &mut endgame {
            Some(endgame) => Some((cell, endgame.odds_after(cell))),
            None => {
                self.share_of_losing_replies(position, cell, budget).ok().map(|share| (cell, share))
            }
        };
        let best = moves
            .iter()
            .map_while(odds)
            .reduce(|best, other| if other.1 > best.1 + SAME_ODDS { other } else { best });
        best.map(|(cell, _)| cell)
    }

    fn share_of_losing_replies(
        &self,
        position: &Position,
        cell: Cell,
        budget: &Budget,
    ) -> Result<f32, Interrupted> {
        let (mover, next) = (position.side(), after(position, cell));
        let mut share = 0.0;
        for reply in next.legal_moves() {
            budget.check()?;
            let sequel = after(&next, reply);
            let loses_within = |plies| match sequel.outcome() {
                Some(outcome) => Ok(Value::of(outcome, mover) == Value::Win),
                None => Ok(self
                    .solver
                    .ask(&sequel, Question::can_win(mover).within(plies), budget)?
                    .wins),
            };
            // Few people overlook a bare threat, so it is half a trap.
            let weight =
                if loses_within(1)? { 0.5 } else { f32::from(u8::from(loses_within(TRAP_PLIES)?)) };
            share += weight / next.empty_cells() as f32;
        }
        Ok(share)
    }
}

/// What a position is worth to the hunter against perfect play, and its odds of winning against random play if it
/// never gives up that value.
type Prospect = (Value, f32);

/// The whole game tree of a tiny position. Sets of its empty cells are bit masks.
struct Endgame {
    cells: Vec<Cell>,
    /// For the hunter and for its prey, whether adding each set of stones makes a line.
    makes_line: [Vec<bool>; 2],
    /// What a line is worth to the side that makes it.
    line_value: Value,
    /// Each set read as a number in base three, so that two disjoint sets index `known`.
    ternary: Vec<usize>,
    known: Vec<Option<Prospect>>,
}

impl Endgame {
    fn new(position: &Position) -> Self {
        let cells: Vec<Cell> = position.legal_moves().collect();
        let makes_line = [position.side(), position.side().opponent()]
            .map(|player| lines_by_set(position, &cells, player));
        let line_value =
            if position.rules().rule() == Rule::Misere { Value::Loss } else { Value::Win };
        let mut ternary = vec![0; 1 << cells.len()];
        (1..ternary.len()).for_each(|set| ternary[set] = 3 * ternary[set >> 1] + (set & 1));
        Self {
            known: vec![None; 3usize.pow(cells.len() as u32)],
            cells,
            makes_line,
            line_value,
            ternary,
        }
    }

    fn odds_after(&mut self, cell: Cell) -> f32 {
        let stone =
            self.cells.iter().position(|&empty| empty == cell).map_or(0, |index| 1 << index);
        self.prospect(stone, 0).1
    }

    fn prospect(&mut self, hunter: usize, prey: usize) -> Prospect {
        let finished = |value| (value, f32::from(u8::from(value == Value::Win)));
        let free = (self.ternary.len() - 1) & !(hunter | prey);
        let index = self.ternary[hunter] + 2 * self.ternary[prey];
        match (self.makes_line[0][hunter], self.makes_line[1][prey], self.known[index]) {
            (true, ..) => return finished(self.line_value),
            (_, true, _) => return finished(!self.line_value),
            (.., Some(prospect)) => return prospect,
            _ if free == 0 => return finished(Value::Draw),
            _ => {}
        }
        let stones =
            (0..self.cells.len()).map(|index| 1 << index).filter(|stone| free & stone != 0);
        let prospect = if hunter.count_ones() == prey.count_ones() {
            let sequels = stones.map(|stone| self.prospect(hunter | stone, prey));
            sequels.fold((Value::Loss, 0.0), |best, other| if other > best { other } else { best })
        } else {
            let (sequels, chance) = (
                stones.map(|stone| self.prospect(hunter, prey | stone)),
                (free.count_ones() as f32).recip(),
            );
            sequels.fold((Value::Win, 0.0), |(worst, odds), other| {
                (worst.min(other.0), odds + chance * other.1)
            })
        };
        *self.known[index].insert(prospect)
    }
}

/// For each set of `cells`, whether `player` has a line once it has them.
fn lines_by_set(position: &Position, cells: &[Cell], player: Player) -> Vec<bool> {
    let lines = crate::solver::open_lines(position, player, cells);
    (0..1 << cells.len())
        .map(|set| lines.iter().any(|&(needs, flanks)| needs & !set == 0 && flanks & set == 0))
        .collect()
}
