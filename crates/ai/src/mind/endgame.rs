//! Exact odds against a random player, in positions small enough to walk whole.

use mnk_rules::{Cell, Player, Position, Rule};

use crate::Value;

/// What a position is worth to the hunter against perfect play, and its odds of winning against random play if it
/// never gives up that value.
type Prospect = (Value, f32);

/// The whole game tree of a tiny position. Sets of its empty cells are bit masks.
pub(super) struct Endgame {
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
    pub(super) fn new(position: &Position) -> Self {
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

    pub(super) fn odds_after(&mut self, cell: Cell) -> f32 {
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
