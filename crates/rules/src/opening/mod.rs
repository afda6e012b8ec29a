//! Opening rules. Each is a list of stages, and an opening is the choices that have been made at them.

mod named;
mod rule;
mod stages;

use std::fmt;
use std::str::FromStr;

use mnk_grid::{Pos, Symmetry};

pub use self::named::NamedOpening;
pub use self::rule::OpeningRule;
use self::stages::Stage;
use crate::{Cell, Game, Player, Position, Rules};

/// What an opening asks for next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Step {
    /// A move, for whichever side is to move.
    Place {
        /// How many the same player makes before anything else is done, this one included.
        stones: usize,
        /// The side of the square about the centre in which it has to lie.
        square: Option<usize>,
    },
    /// [`Choice::Take`], or the third choice if there is one.
    Choose(Option<Choice>),
    /// [`Choice::Declare`], with a number from 1 to this.
    Declare(u8),
    /// [`Choice::Offer`], so many more times.
    Offer(usize),
    /// A move that is one of the offers.
    Keep,
}

/// A decision in an opening that puts no stone on the board. Its text is `x`, `o`, `add`, `ten`, a number or a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// To play this side from now on. It is a *swap* if the other player had it.
    Take(Player),
    /// Under swap2, to place two more stones and let the opener choose.
    AddTwo,
    /// Under Taraguchi-10, to stay x and offer ten fifth moves.
    OfferTen,
    /// How many fifth moves x has to offer.
    Declare(u8),
    /// One of those moves.
    Offer(Cell),
}

/// Why an opening does not allow something, or cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OpeningError {
    /// The opening asks for something else.
    #[error("there is no such choice now")]
    NotNow,
    /// A move has to wait for a choice.
    #[error("a choice has to be made first")]
    ChoiceFirst,
    /// The move lies outside the central square of this side.
    #[error("{0} is not in the central {1}x{1}")]
    Outside(Cell, usize),
    /// The cell holds a stone, or has been offered already.
    #[error("{0} is not free to be offered")]
    NotFree(Cell),
    /// The offer is as good as this earlier one.
    #[error("{0} is symmetric to {1}, which is offered already")]
    Symmetric(Cell, Cell),
    /// The fifth move has to be one of the offers.
    #[error("{0} is not among the offers")]
    NotOffered(Cell),
    /// A text names no rule.
    #[error("the opening rules are swap2, taraguchi-10, soosyrv-8, yamaguchi and rif")]
    UnknownRule,
}

/// An opening rule, and the choices made under it so far. The stones are those of a [`Game`] from the empty board.
///
/// It names a player by the side that they have at the moment. Whoever has x at the start is the opener. Its text is
/// the rule and then each choice, such as `soosyrv-8 o 2 x g9 j7`.
///
/// ```
/// use mnk_rules::{Choice, Game, Opening, OpeningRule, Player, Step};
///
/// let (mut opening, game) = (Opening::new(OpeningRule::Rif), "renju h8 h9 i9".parse::<Game>()?);
/// assert_eq!(opening.turn(3), Some((Player::O, Step::Choose(None))));
/// opening.choose(Choice::Take(Player::X), game.position())?;
/// assert!(opening.is_swapped());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    rule: OpeningRule,
    choices: Vec<Choice>,
}

impl Opening {
    /// Nothing has been chosen yet.
    pub fn new(rule: OpeningRule) -> Self {
        Self { rule, choices: Vec::new() }
    }

    /// The rule.
    pub fn rule(&self) -> OpeningRule {
        self.rule
    }

    /// The choices, in order.
    pub fn choices(&self) -> &[Choice] {
        &self.choices
    }

    /// The fifth moves that have been offered.
    pub fn offers(&self) -> impl Iterator<Item = Cell> + Clone {
        self.choices
            .iter()
            .filter_map(|&it| if let Choice::Offer(cell) = it { Some(cell) } else { None })
    }

    /// Each choice, with the stage at which it was made.
    fn made(&self) -> impl Iterator<Item = (Stage, Choice)> {
        self.stages().into_iter().filter(|stage| !stage.is_move()).zip(self.choices.iter().copied())
    }

    /// For each swap, the number of stones that were on the board.
    pub fn swaps(&self) -> impl Iterator<Item = usize> {
        self.made()
            .filter(|&(stage, choice)| choice == Choice::Take(!stage.actor))
            .map(|it| it.0.ply)
    }

    /// Whether the opener has o now.
    pub fn is_swapped(&self) -> bool {
        self.swaps().count() % 2 == 1
    }

    /// The last choice, and the number of stones that were on the board.
    pub fn last_choice(&self) -> Option<(Choice, usize)> {
        self.made().last().map(|(stage, choice)| (choice, stage.ply))
    }

    /// Who acts after `played` moves, and how. `None` once the opening is over, or if the moves have passed a choice by.
    pub fn turn(&self, played: usize) -> Option<(Player, Step)> {
        let mut made = self.choices.iter();
        let is_due =
            |it: &Stage| if it.is_move() { it.ply >= played } else { made.next().is_none() };
        let due = self.stages().into_iter().find(is_due).filter(|stage| stage.ply == played)?;
        Some((due.actor, due.step))
    }

    /// Who made the move with this index, by the side that they have now. `None` for a move after the opening.
    pub fn mover(&self, ply: usize) -> Option<Player> {
        let stage = self.stages().into_iter().find(|stage| stage.is_move() && stage.ply == ply)?;
        let swaps_since = self.swaps().filter(|&stones| stones > ply).count();
        Some(if swaps_since % 2 == 0 { stage.actor } else { !stage.actor })
    }

    /// Makes sure that the opening allows a move on `cell` in `position`.
    ///
    /// # Errors
    ///
    /// If it asks for a choice, or for a move elsewhere.
    pub fn check_move(&self, cell: Cell, position: &Position) -> Result<(), OpeningError> {
        self.turn(position.mark_count())
            .map_or(Ok(()), |(_, step)| self.check_step(step, cell, position.rules()))
    }

    fn check_step(&self, step: Step, cell: Cell, rules: Rules) -> Result<(), OpeningError> {
        let reach =
            cell.column().abs_diff(rules.width() / 2).max(cell.row().abs_diff(rules.height() / 2));
        match step {
            Step::Place { square: Some(side), .. } if reach > side / 2 => {
                Err(OpeningError::Outside(cell, side))
            }
            Step::Keep if !self.offers().any(|offer| offer == cell) => {
                Err(OpeningError::NotOffered(cell))
            }
            Step::Place { .. } | Step::Keep => Ok(()),
            _ => Err(OpeningError::ChoiceFirst),
        }
    }

    /// Whether each move of `game` lies where the opening wants it.
    pub fn is_followed_by(&self, game: &Game) -> bool {
        let stages = self.stages().into_iter().filter(Stage::is_move);
        stages
            .zip(game.moves())
            .all(|(stage, &cell)| self.check_step(stage.step, cell, game.rules()).is_ok())
    }

    /// Makes a choice in `position`.
    ///
    /// # Errors
    ///
    /// If the opening does not allow it. Nothing has changed then.
    pub fn choose(&mut self, choice: Choice, position: &Position) -> Result<(), OpeningError> {
        match (self.turn(position.mark_count()).ok_or(OpeningError::NotNow)?.1, choice) {
            (Step::Choose(_), Choice::Take(_)) => {}
            (Step::Choose(Some(third)), _) if choice == third => {}
            (Step::Declare(most), Choice::Declare(count)) if (1..=most).contains(&count) => {}
            (Step::Offer(_), Choice::Offer(cell)) => {
                if position.after(cell).is_err() || self.choices.contains(&choice) {
                    return Err(OpeningError::NotFree(cell));
                }
                if let Some(twin) =
                    self.offers().find(|&it| Self::are_symmetric(position, cell, it))
                {
                    return Err(OpeningError::Symmetric(cell, twin));
                }
            }
            _ => return Err(OpeningError::NotNow),
        }
        self.choices.push(choice);
        Ok(())
    }

    /// Whether a symmetry of the stones' shape takes `one` to `other`, so that only one may be offered. Its axis need not be one of the board's.
    pub fn are_symmetric(position: &Position, one: Cell, other: Cell) -> bool {
        let rules = position.rules();
        let shape = |cell: Cell, symmetry: Symmetry| {
            let stones = position.marks().iter().filter(|(_, mark)| mark.is_some());
            let points = Vec::from_iter(
                stones.map(|(pos, &mark)| (pos, mark)).chain(rules.pos(cell).zip(Some(None))),
            );
            let image = |pos: Pos| symmetry.apply(pos, rules.size());
            let least =
                |of: fn(Pos) -> usize| points.iter().map(|it| of(image(it.0))).min().unwrap_or(0);
            let (top, left) = (least(|pos| pos.row), least(|pos| pos.col));
            let mut shape = Vec::from_iter(
                points
                    .iter()
                    .map(|&(pos, mark)| (image(pos).row - top, image(pos).col - left, mark)),
            );
            shape.sort_unstable();
            shape
        };
        rules.variant().symmetries().any(|it| shape(one, it) == shape(other, Symmetry::Identity))
    }

    /// Takes back the last choice.
    pub fn undo(&mut self) -> Option<Choice> {
        self.choices.pop()
    }

    /// Takes back the first choice that `game` does not lead to or allow, and all after it.
    pub fn fit(&mut self, game: &Game) {
        let made = Vec::from_iter(self.made());
        self.choices.clear();
        for (stage, choice) in made {
            let mut before = game.clone();
            before.truncate(stage.ply);
            if before.moves().len() < stage.ply || self.choose(choice, before.position()).is_err() {
                return;
            }
        }
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Take(side) => side.fmt(f),
            Self::AddTwo => f.pad("add"),
            Self::OfferTen => f.pad("ten"),
            Self::Declare(count) => count.fmt(f),
            Self::Offer(cell) => cell.fmt(f),
        }
    }
}

impl FromStr for Choice {
    type Err = OpeningError;

    fn from_str(word: &str) -> Result<Self, OpeningError> {
        let fixed = [Self::Take(Player::X), Self::Take(Player::O), Self::AddTwo, Self::OfferTen];
        let fixed = fixed.into_iter().find(|it| word.eq_ignore_ascii_case(&it.to_string()));
        let other =
            || word.parse().map(Self::Declare).or_else(|_| word.parse().map(Self::Offer)).ok();
        fixed.or_else(other).ok_or(OpeningError::NotNow)
    }
}

impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.rule)?;
        self.choices.iter().try_for_each(|choice| write!(f, " {choice}"))
    }
}

/// Only a game can show that the choices are allowed, so [`fit`](Opening::fit) what is read.
impl FromStr for Opening {
    type Err = OpeningError;

    fn from_str(text: &str) -> Result<Self, OpeningError> {
        let mut words = text.split_whitespace();
        let rule = words.next().unwrap_or_default().parse()?;
        Ok(Self { rule, choices: words.map(str::parse).collect::<Result<_, _>>()? })
    }
}
