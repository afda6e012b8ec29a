//! Placing, swapping, declaring and offering under an opening rule.
//!
//! Whoever acts before a swap aims at a level game. Where x has to offer n fifth moves, o keeps the worst of them, so
//! the game is worth what the nth best is.

use fastrand::Rng;
use mnk_rules::{Cell, Choice, Opening, OpeningRule, Player, Position, Step};

use super::{Chooser, Driver};
use crate::answer::{OpeningTurn, Score, Value};
use crate::engine::Skill;
use crate::support::{Budget, after, are_in_line};

/// The stones on the board when the fifth moves are offered.
const BEFORE_OFFERS: usize = 4;
/// So many third moves are weighed, and so many fifth moves where one has to be level.
const THIRD_MOVES: usize = 4;
const FIFTH_MOVES: usize = 14;
/// What the whole may take if nothing else limits it.
const MOST_NODES: u64 = 20_000_000;

/// A level game, as an expected result.
const LEVEL: f64 = 0.5;

pub(crate) struct Opener<'a> {
    pub(crate) driver: &'a mut Driver,
    pub(crate) opening: &'a Opening,
    pub(crate) rng: &'a mut Rng,
}

impl Opener<'_> {
    pub(crate) fn turn(&mut self, position: &Position, budget: &Budget) -> Option<OpeningTurn> {
        position.to_move().filter(|_| self.opening.rule().suits(position.rules()))?;
        let stones = position.mark_count();
        let ((actor, step), budget) = (self.opening.turn(stones)?, &budget.at_most(MOST_NODES));
        let (rule, most) = (self.opening.rule(), self.opening.most_offers());
        let choose = |choice| Some(OpeningTurn::Choose(vec![choice]));
        let better_side =
            |for_x: f64| Choice::Take(if for_x > LEVEL { Player::X } else { Player::O });
        let cell = match step {
            Step::Place { stones, .. } if rule == OpeningRule::Swap2 => {
                let level = self.driver.balanced_opening(position, stones, self.rng, budget);
                level.first().copied().or(position.legal_moves().next())
            }
            Step::Place { .. } => self.place(position, stones, budget),
            // One of the two sides is no worse than level, which is all that two more stones could give.
            Step::Choose(_) if most == 0 => {
                return choose(better_side(self.for_x(position, budget).1));
            }
            // A later swap makes up for whatever is chosen now.
            Step::Choose(_) if stones < BEFORE_OFFERS - 1 => return choose(Choice::Take(actor)),
            Step::Choose(third) => {
                let worth = self.worth_of_offers(position, most, budget).pop()?;
                return choose(match third {
                    // With one move, x can make the game level.
                    Some(offer_ten) if worth > LEVEL => offer_ten,
                    Some(_) => Choice::Take(actor),
                    None => better_side(worth),
                });
            }
            Step::Declare(_) => {
                let worths = self.worth_of_offers(position, most, budget);
                return choose(Choice::Declare(
                    least((1..).zip(worths), |it| (it.1 - LEVEL).abs())?.0,
                ));
            }
            Step::Offer(left) => {
                let mut opening = self.opening.clone();
                let best = self.fifth_moves(position, left + self.opening.offers().count(), budget);
                let offers = best.into_iter().map(|(cell, _)| Choice::Offer(cell));
                let allowed = offers.filter(|&offer| opening.choose(offer, position).is_ok());
                return Some(OpeningTurn::Choose(allowed.collect()));
            }
            Step::Keep => {
                self.cheapest(self.opening.offers().collect(), budget, |opener, cell, budget| {
                    opener.for_x(&after(position, cell), budget).1
                })
            }
        };
        cell.map(OpeningTurn::Play)
    }

    /// One of the first five moves of renju.
    fn place(&mut self, position: &Position, stones: usize, budget: &Budget) -> Option<Cell> {
        let (opening, most) = (self.opening, self.opening.most_offers());
        let is_allowed = |&cell: &Cell| opening.check_move(cell, position).is_ok();
        let mut allowed = Vec::from_iter(position.legal_moves().filter(is_allowed));
        self.rng.shuffle(&mut allowed);
        match stones {
            0 | 1 => allowed.pop(),
            2 => {
                allowed.truncate(THIRD_MOVES);
                self.cheapest(allowed, budget, |opener, cell, budget| {
                    let worth = opener.worth_of_offers(&after(position, cell), most, budget).pop();
                    let lead = worth.map_or(0.0, |worth| worth - LEVEL);
                    // Where the number is still open, a smaller one makes up for a lead of o.
                    if opening.rule() == OpeningRule::Rif { lead.abs() } else { lead.max(0.0) }
                })
            }
            // x is ahead in every opening, so the strongest defence is also the most level.
            3 => {
                let best = self.driver.analyze(position, Some(3), budget).moves;
                best.iter().map(|it| it.cell).find(is_allowed).or(allowed.pop())
            }
            _ => {
                let best = self.fifth_moves(position, FIFTH_MOVES, budget).into_iter();
                Some(least(best.filter(|it| is_allowed(&it.0)), |it| (it.1 - LEVEL).abs())?.0)
            }
        }
    }

    /// The one of `cells` for which `cost` is least. They share the budget.
    fn cheapest(
        &mut self,
        cells: Vec<Cell>,
        budget: &Budget,
        cost: impl Fn(&mut Self, Cell, &Budget) -> f64,
    ) -> Option<Cell> {
        let shares = (1..=cells.len()).rev().map(|left| budget.share(1.0 / left as f64));
        let costs =
            cells.into_iter().zip(shares).map(|(cell, share)| (cell, cost(self, cell, &share)));
        Some(least(costs, |it| it.1)?.0)
    }

    /// What x can expect with each number of offers up to `most`, after o's best fourth move if that is still to come.
    fn worth_of_offers(&mut self, position: &Position, most: usize, budget: &Budget) -> Vec<f64> {
        let fourth =
            (position.side() == Player::O).then(|| self.for_x(position, &budget.share(0.3)).0);
        let position = fourth.flatten().map_or(position.clone(), |cell| after(position, cell));
        self.fifth_moves(&position, most, budget).into_iter().take(most).map(|it| it.1).collect()
    }

    /// The moves of x that are not symmetric, each with what x can expect. The best `count` come first.
    fn fifth_moves(
        &mut self,
        position: &Position,
        count: usize,
        budget: &Budget,
    ) -> Vec<(Cell, f64)> {
        let mut stones = position.rules().cells().filter(|&cell| position.get(cell).is_some());
        let (stone, free) = (stones.next(), position.legal_moves());
        let near = free.clone().filter(|&cell| stone.is_some_and(|it| are_in_line(it, cell, 2)));
        let has_twin =
            |one| free.clone().any(|it| it != one && Opening::are_symmetric(position, one, it));
        let lines = if near.take(4).any(has_twin) { 2 * count } else { count };
        let mut distinct: Vec<(Cell, f64)> = Vec::new();
        for entry in self.driver.analyze(position, Some(lines), budget).moves {
            let is_new =
                || !distinct.iter().any(|it| Opening::are_symmetric(position, it.0, entry.cell));
            if distinct.len() < 2 * FIFTH_MOVES && is_new() {
                distinct.push((entry.cell, expectation(entry.value, entry.score()).unwrap_or(0.0)));
            }
        }
        distinct
    }

    /// The best move, and what x can expect.
    fn for_x(&mut self, position: &Position, budget: &Budget) -> (Option<Cell>, f64) {
        let Self { driver, rng, .. } = self;
        let verdict = Chooser { driver, position, skill: Skill::FULL, rng }.choose(budget);
        let for_mover = expectation(verdict.value, verdict.score()).unwrap_or(LEVEL);
        (verdict.best(), if position.side() == Player::X { for_mover } else { 1.0 - for_mover })
    }
}

fn expectation(value: Option<Value>, score: Option<Score>) -> Option<f64> {
    value.map(Value::result).or(score.map(Score::expected_result))
}

fn least<T>(items: impl Iterator<Item = T>, key: impl Fn(&T) -> f64) -> Option<T> {
    items.min_by(|a, b| key(a).total_cmp(&key(b)))
}

#[cfg(test)]
mod tests {
    use mnk_rules::Opening;

    use crate::{Ai, Limits};

    /// Three by three has no ten fifth moves to offer, and neither has a game that o's fourth move ends.
    #[test]
    fn there_is_no_turn_where_the_rule_cannot_be_followed() {
        let opening: Opening = "taraguchi-10 o x o".parse().unwrap();
        let turn = |position: &str| {
            let limits = Limits::none().with_nodes(1_000);
            Ai::new().with_threads(1).open(&opening, &position.parse().unwrap(), &limits)
        };
        assert!(turn("renju h8 h9 i9 g7").is_some());
        assert_eq!(turn("3,3,3 b2 a1 c3 a3"), None);
        let rows = ["..............."; 14].join("/");
        assert_eq!(turn(&format!("renju {rows}/oooo........... o")), None);
    }
}
