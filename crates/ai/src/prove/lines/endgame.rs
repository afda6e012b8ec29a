//! Exact odds against a random player, by expectimax over the whole tree of a tiny position.
//!
//! A position is two sets of added stones, in whatever order they came, which takes `EVERY_EMPTY_CELL_IS_LEGAL`.

use mnk_rules::variant::Properties;
use mnk_rules::{Cell, Position};

use super::layout::Layout;
use crate::answer::Value;

/// What a position is worth to the root's mover against perfect play, and its odds of winning against random play if
/// it never gives up that value.
type Evaluation = (Value, f32);

/// The odds after each of `moves`.
pub(super) fn odds(position: &Position, moves: &[Cell]) -> Vec<f32> {
    let layout = Layout::new(position);
    let cells: Vec<usize> = layout.empty_cells::<1>(position).iter().collect();
    let members = |set: usize| (0..cells.len()).filter(move |index| set >> index & 1 == 1);
    let sets = 0..1 << cells.len();
    let makes_line = [position.side(), !position.side()].map(|player| {
        let lines = layout.open_lines::<1>(position, player);
        let stones = sets.clone().map(|set| members(set).map(|at| cells[at]).collect());
        stones.map(|stones| lines.is_completed_by(stones)).collect()
    });
    let line_wins = position.rules().variant().has(Properties::LINE_WINS);
    let mut endgame = Endgame {
        makes_line,
        line_value: if line_wins { Value::Win } else { Value::Loss },
        ternary: sets.map(|set| members(set).map(|at| 3usize.pow(at as u32)).sum()).collect(),
        known: vec![None; 3usize.pow(cells.len() as u32)],
    };
    let stone = |cell| cells.iter().position(|&it| layout.cell(it) == cell).map_or(0, |at| 1 << at);
    moves.iter().map(|&cell| endgame.evaluate(stone(cell), 0).1).collect()
}

/// Sets of empty cells are bit masks.
struct Endgame {
    /// For the root's mover and for the random player, whether adding each set of stones makes a line.
    makes_line: [Vec<bool>; 2],
    /// What a line is worth to the side that makes it.
    line_value: Value,
    /// Each set read as a number in base three, so that two disjoint sets index `known`.
    ternary: Vec<usize>,
    known: Vec<Option<Evaluation>>,
}

impl Endgame {
    fn evaluate(&mut self, own: usize, other: usize) -> Evaluation {
        let finished = |value| (value, f32::from(u8::from(value == Value::Win)));
        let free = (self.ternary.len() - 1) & !(own | other);
        let index = self.ternary[own] + 2 * self.ternary[other];
        match (self.makes_line[0][own], self.makes_line[1][other], self.known[index]) {
            (true, ..) => return finished(self.line_value),
            (_, true, _) => return finished(!self.line_value),
            (.., Some(known)) => return known,
            _ if free == 0 => return finished(Value::Draw),
            _ => {}
        }
        let stones = (0..=free.ilog2()).map(|at| 1 << at).filter(|stone| free & stone != 0);
        let result = if own.count_ones() == other.count_ones() {
            let children = stones.map(|stone| self.evaluate(own | stone, other));
            children.fold((Value::Loss, 0.0), |best, child| if child > best { child } else { best })
        } else {
            let chance = (free.count_ones() as f32).recip();
            let children = stones.map(|stone| self.evaluate(own, other | stone));
            children.fold((Value::Win, 0.0), |(worst, odds), child| {
                (worst.min(child.0), odds + chance * child.1)
            })
        };
        *self.known[index].insert(result)
    }
}
