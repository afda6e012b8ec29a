//! The textbook minimax: no pruning, no table, and a scan of the whole board at every node.

use mnk_ai::Value;
use mnk_grid::Grid;
use mnk_rules::{Outcome, Player, Rules, judge};

/// The value of the empty board, and the nodes visited.
pub(super) fn solve(rules: Rules) -> (Value, u64) {
    let mut nodes = 0;
    (value(rules, &mut Grid::new(rules.size(), None), Player::X, &mut nodes), nodes)
}

fn value(rules: Rules, marks: &mut Grid<Option<Player>>, mover: Player, nodes: &mut u64) -> Value {
    *nodes += 1;
    match judge(marks, rules.k(), rules.rule()).expect("play stops at the first line") {
        Some(Outcome::Win(winner)) if winner == mover => return Value::Win,
        Some(Outcome::Win(_)) => return Value::Loss,
        Some(Outcome::Draw) => return Value::Draw,
        None => {}
    }
    let mut best = Value::Loss;
    for pos in marks.size().positions() {
        if marks[pos].is_none() {
            marks[pos] = Some(mover);
            best = best.max(!value(rules, marks, mover.opponent(), nodes));
            marks[pos] = None;
        }
    }
    best
}
