//! Openings that favour neither side, as swap2 and matches between engines need.

use fastrand::Rng;
use mnk_rules::{Cell, Position};

use super::Driver;
use super::choose::Chooser;
use crate::answer::Value;
use crate::engine::Skill;
use crate::support::{Budget, after, distance, insertion_sort};

/// Each round has the same share of the budget, and keeps the more level half of the deals.
const ROUNDS: u32 = 5;

/// What a round may take if nothing else limits it.
const MOST_NODES: u64 = 4_000_000;

impl Driver {
    pub(crate) fn balanced_opening(
        &mut self,
        start: &Position,
        stones: usize,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Vec<Cell> {
        let mut deals = Vec::from_iter((0..1 << ROUNDS).map(|_| deal(start, stones, rng)));
        for rounds_left in (1..=ROUNDS).rev() {
            let round = budget.share(1.0 / f64::from(rounds_left)).at_most(MOST_NODES);
            let mut searches_left = deals.len() + 1;
            deals.sort_by_cached_key(|(_, position)| {
                searches_left -= 1;
                if budget.check().is_err() {
                    return i32::MAX;
                }
                let search = round.share(1.0 / searches_left as f64);
                let verdict =
                    Chooser { driver: self, position, skill: Skill::FULL, rng }.choose(&search);
                match verdict.value {
                    Some(Value::Draw) => 0,
                    Some(_) => i32::MAX,
                    None => verdict.score.map_or(i32::MAX, i32::abs),
                }
            });
            deals.truncate(deals.len() / 2);
        }
        deals.swap_remove(0).0
    }
}

/// Random moves that leave the game open, close to a stone or else to one another.
fn deal(start: &Position, stones: usize, rng: &mut Rng) -> (Vec<Cell>, Position) {
    let cells = Vec::from_iter(start.rules().cells());
    let taken = Vec::from_iter(cells.iter().filter(|&&cell| start.get(cell).is_some()));
    let centre = *rng.choice(taken).unwrap_or_else(|| &cells[rng.usize(..cells.len())]);
    let (mut moves, mut position, reach) = (vec![], start.clone(), rng.usize(2..=4));
    while moves.len() < stones {
        let mut choices = Vec::from_iter(position.legal_moves());
        rng.shuffle(&mut choices);
        insertion_sort(&mut choices, |&cell| distance(cell, centre).max(reach));
        let Some(cell) = choices.into_iter().find(|&it| after(&position, it).outcome().is_none())
        else {
            break;
        };
        position = after(&position, cell);
        moves.push(cell);
    }
    (moves, position)
}
