//! What the players are told while an opening rule is under way.

use mnk_rules::{Cell, Choice, Opening, OpeningRule, Player, Step};

use super::{Holder, Session};
use crate::words::phrases;

impl Session {
    /// What has just been chosen in the opening, and what a person here has to do.
    pub(crate) fn opening_note(&self) -> Option<String> {
        let Some(opening) = self.opening().filter(|_| self.is_live()) else {
            let told = self.source.as_ref()?.detail("ON").filter(|_| (1..=6).contains(&self.ply()));
            return told.map(|told| format!("Opening: {}.", told.replace(['\n', '\t'], " ")));
        };
        let step = self.opening_step().filter(|_| self.holder(self.actor()) == Holder::Here);
        let addressee = match step.is_some() && self.own_side().is_none() {
            true => format!(", {}", self.name(self.actor())),
            false => String::new(),
        };
        let sentences =
            [self.last_swap(opening), self.declared(opening), step.map(|it| self.instruction(it))];
        let mut sentences = sentences.into_iter().flatten();
        let note = format!("{}{addressee}: {}", opening.rule().title(), sentences.next()?);
        Some(sentences.fold(note, |note, next| format!("{note} {}", phrases::capitalized(&next))))
    }

    /// Who has just taken which side.
    fn last_swap(&self, opening: &Opening) -> Option<String> {
        let (Choice::Take(side), stones) = opening.last_choice()? else { return None };
        let chose = |chooser: &str| format!("{chooser} chose {}.", self.side(side));
        (self.ply() <= stones + 1).then(|| match self.own_side() {
            Some(own) if own == side => format!("you play {}.", self.side(own)),
            Some(own) => {
                let chooser =
                    if self.has_guest() { self.name_in_sentence(side) } else { "the AI".into() };
                format!("{} You play {}.", chose(&chooser), self.side(own))
            }
            None => chose(&self.name(side)),
        })
    }

    /// The number of offers, while they are still to come.
    fn declared(&self, opening: &Opening) -> Option<String> {
        let is_ahead = matches!(self.opening_step()?, Step::Place { .. } | Step::Choose(_));
        let is_fixed = opening.choices().iter().any(|it| matches!(it, Choice::Declare(_)));
        let offers = phrases::counted(opening.most_offers(), "fifth move");
        (is_ahead && is_fixed).then(|| format!("{} has to offer {offers}.", self.side(Player::X)))
    }

    fn instruction(&self, step: Step) -> String {
        let (other, rules) = (self.name_in_sentence(!self.actor()), self.game().rules());
        let [x, o, mover] = [Player::X, Player::O, self.position().side()].map(|it| self.side(it));
        match step {
            Step::Place { square: Some(side), .. } => {
                let corner = |sign: isize| {
                    let [column, row] = [rules.width(), rules.height()].map(|length| {
                        (length / 2).saturating_add_signed(sign * (side / 2) as isize)
                    });
                    Cell::new(column, row).map(|cell| cell.to_string()).unwrap_or_default()
                };
                let (first, last) = (corner(-1), corner(1));
                match side {
                    1 => format!("place a {mover} stone in the centre, on {first}."),
                    _ => format!(
                        "place a {mover} stone in the central {side}x{side}, {first} to {last}."
                    ),
                }
            }
            Step::Place { .. } if self.setup().opening != Some(OpeningRule::Swap2) => {
                format!("place a {mover} stone anywhere.")
            }
            Step::Place { stones, .. } => {
                let stones = phrases::counted(stones, "stone");
                format!("place {stones}, and then {other} chooses a side.")
            }
            Step::Choose(third) => {
                let or_else = match third {
                    Some(Choice::AddTwo) => ", or add two stones",
                    Some(_) => ", or offer ten moves",
                    None => "",
                };
                format!("take {x} or {o}{or_else}. The next move is {mover}'s.")
            }
            Step::Declare(most) => {
                format!("say how many fifth moves {x} has to offer, from 1 to {most}.")
            }
            Step::Offer(left) => {
                let moves = if self.offers().is_empty() { "fifth move" } else { "more move" };
                let moves = phrases::counted(left, moves);
                format!("offer {moves}, no two symmetric, and {other} keeps one.")
            }
            Step::Keep => "keep one of the offered fifth moves, and then make the sixth.".into(),
        }
    }
}
