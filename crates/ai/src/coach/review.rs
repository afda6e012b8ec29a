//! Every move of a game, judged by the values before and after it.

mod explain;
#[cfg(test)]
mod tests;

use std::ops::{Neg, Not};

use mnk_rules::{Cell, Game, Player, Position};

use super::LOPSIDED;
use super::reason::Reason;
use super::tactics::is_forced;
use crate::ai::Ai;
use crate::answer::{Level, Score, Source, Value, Verdict};
use crate::support::Limits;

/// A move that gives away this much of a win, by estimate, is doubtful.
const DOUBTFUL_DROP: f64 = 0.25;
/// One that gives away this much is weak.
const WEAK_DROP: f64 = 0.1;

/// What can be said of one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Judgement {
    /// It is proved to keep the value.
    Sound,
    /// It is proved to give up a win or a draw.
    Mistake,
    /// It seems to give away much, but one of the two values is not proved.
    Doubtful,
    /// One of the two values is not proved, and nothing speaks against it.
    Unclear,
}

impl Judgement {
    /// Whether the move is proved or thought to be bad.
    pub fn is_fault(self) -> bool {
        matches!(self, Self::Mistake | Self::Doubtful)
    }
}

/// One move of a [`Review`]. Values are for the side that made it, and `None` unless proved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ReviewedMove {
    pub(super) cell: Cell,
    pub(super) player: Player,
    before: Standing,
    after: Standing,
    /// Whether no other move is better, so that the two values are the same, even if neither is known.
    is_best: bool,
    /// What the AI would have played.
    pub(super) choice: Option<Cell>,
    /// Whether the search that chose it proved the value too.
    is_choice_proved: bool,
    /// How it expected the game to go on from there.
    pub(super) pv: Vec<Cell>,
    /// How the AI would have answered the move, and how it expected the game to go on from there.
    pub(super) reply: Option<Cell>,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(super) replies: Vec<Cell>,
    pub(super) overlooked: Option<Cell>,
    allows: Option<Reason>,
    #[cfg_attr(feature = "serde", serde(default))]
    merits: Vec<Reason>,
}

impl ReviewedMove {
    fn unjudged(cell: Cell, player: Player) -> Self {
        Self {
            cell,
            player,
            before: Standing::UNKNOWN,
            after: Standing::UNKNOWN,
            is_best: false,
            choice: None,
            is_choice_proved: false,
            pv: Vec::new(),
            reply: None,
            replies: Vec::new(),
            overlooked: None,
            allows: None,
            merits: Vec::new(),
        }
    }

    /// The move.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// Who made it.
    pub fn player(&self) -> Player {
        self.player
    }

    /// The value of the position before the move.
    pub fn before(&self) -> Option<Value> {
        self.before.value()
    }

    /// The value of the position after the move.
    pub fn after(&self) -> Option<Value> {
        self.after.value()
    }

    /// The result to expect after the move, from 0 to 1: an estimate unless
    /// [`after`](Self::after) is proved.
    pub fn expectation(&self) -> Option<f64> {
        self.after.expectation()
    }

    /// The result that was to be expected before the move, on the same scale.
    pub fn expectation_before(&self) -> Option<f64> {
        self.before.expectation()
    }

    /// What the AI would have played, which may be the move itself.
    pub fn choice(&self) -> Option<Cell> {
        self.choice
    }

    /// How the AI would have answered the move.
    pub fn reply(&self) -> Option<Cell> {
        self.reply
    }

    /// That answer, and the play that the AI expects after it.
    pub fn replies(&self) -> &[Cell] {
        &self.replies
    }

    /// A move that anyone could have seen instead, whatever the game was worth: a win at once, or an answer to a threat
    /// to win at once or to an open three. This and the next three are known once the review is complete.
    pub fn overlooked(&self) -> Option<Cell> {
        self.overlooked
    }

    /// The move to show in place of one that is poor, or that seems to give away a tenth of a win.
    pub fn instead(&self) -> Option<Cell> {
        let is_weak = self.judgement() == Judgement::Unclear && self.drop() >= WEAK_DROP;
        let choice = self.choice.filter(|&choice| is_weak && choice != self.cell);
        self.better().or(self.overlooked).or(choice)
    }

    /// What the board shows of that move.
    pub fn merits(&self) -> &[Reason] {
        &self.merits
    }

    /// How a poor move is punished.
    pub fn allows(&self) -> Option<&Reason> {
        self.allows.as_ref()
    }

    /// What the two values say of the move.
    pub fn judgement(&self) -> Judgement {
        match (self.before(), self.after()) {
            (Some(before), Some(after)) if after < before => Judgement::Mistake,
            (Some(_), Some(_)) => Judgement::Sound,
            (None, Some(Value::Loss)) if self.choice.is_some() => Judgement::Doubtful,
            _ if self.choice != Some(self.cell) && self.drop() >= DOUBTFUL_DROP => {
                Judgement::Doubtful
            }
            _ => Judgement::Unclear,
        }
    }

    /// For a mistake, a move that keeps the value, if one was found. For a doubtful move, the AI's own choice, if
    /// that is another.
    pub fn better(&self) -> Option<Cell> {
        self.choice.filter(|&choice| self.judgement().is_fault() && choice != self.cell)
    }

    /// The [`better`](Self::better) move and the play that the AI expects after it, or nothing if
    /// there is no such move.
    pub fn better_line(&self) -> &[Cell] {
        match self.better() {
            None => &[],
            better if better == self.pv.first().copied() => &self.pv,
            _ => self.choice.as_slice(),
        }
    }

    fn expect(&mut self, replies: &[Cell]) {
        (self.reply, self.replies) = (replies.first().copied(), replies.to_vec());
    }

    fn drop(&self) -> f64 {
        let both = self.before.expectation().zip(self.after.expectation());
        both.map_or(0.0, |(before, after)| before - after)
    }
}

/// The moves of a game, each with what it did to the result.
///
/// [`Ai::review`] makes one at a stroke. To show results as they come, or to search in slices, advance it yourself:
///
/// ```
/// use mnk_ai::{Ai, Limits, Review};
///
/// let (mut ai, mut review) = (Ai::new(), Review::new(&"3,3,3 a1 c3 a3".parse()?));
/// while !review.is_complete() {
///     review.advance(&mut ai, &Limits::none());
/// }
/// assert_eq!(review.turning_point(), Some(1));
/// # Ok::<(), mnk_rules::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Review {
    pub(super) game: Box<Game>,
    /// The game's first positions, which are still to be judged.
    pub(super) positions_left: usize,
    pub(super) moves: Vec<ReviewedMove>,
    pub(super) source: Option<Source>,
}

impl Review {
    /// The moves of `game`, none of them judged yet.
    pub fn new(game: &Game) -> Self {
        let first = game.start().side();
        let players = [first, first.opponent()].into_iter().cycle();
        let unjudged = |(&cell, player)| ReviewedMove::unjudged(cell, player);
        let moves: Vec<_> = game.moves().iter().zip(players).map(unjudged).collect();
        let positions_left = if moves.is_empty() { 0 } else { moves.len() + 1 };
        Self { game: game.clone().into(), positions_left, moves, source: None }
    }

    /// Judges one more position, if one is left, as well as `limits` allow. They hold for its search, and again for a
    /// proof where that search finds one side far ahead, or where the value of the move played is known.
    ///
    /// It works from the last move back, so that each proof helps the one before it.
    pub fn advance(&mut self, ai: &mut Ai, limits: &Limits) {
        let Some(ply) = self.positions_left.checked_sub(1) else { return };
        let mut game = Game::clone(&self.game);
        game.truncate(ply);
        ai.review_position(game.position(), ply, self, limits);
        self.infer();
        self.positions_left = ply;
        if self.is_complete() {
            self.explain();
        }
    }

    /// Whether every position has been judged.
    pub fn is_complete(&self) -> bool {
        self.positions_left == 0
    }

    /// The game that it is of.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Every move, in the order played.
    pub fn moves(&self) -> &[ReviewedMove] {
        &self.moves
    }

    /// What any of the values rests on besides the review's own searches, if anything.
    pub fn source(&self) -> Option<Source> {
        self.source
    }

    /// The index of the move that decided the game: the last mistake, unless doubtful moves follow
    /// it, and then the worst of those.
    pub fn turning_point(&self) -> Option<usize> {
        let last_mistake = self.moves.iter().rposition(|m| m.judgement() == Judgement::Mistake);
        let later = last_mistake.unwrap_or(0)..self.moves.len();
        let doubtful = later.filter(|&index| self.moves[index].judgement() == Judgement::Doubtful);
        let drop = |index: usize| self.moves[index].drop();
        doubtful.max_by(|&a, &b| drop(a).total_cmp(&drop(b))).or(last_mistake)
    }

    /// Adds to what is known of the position after `ply` moves, for the side to move there.
    fn learn(&mut self, ply: usize, standing: Standing) {
        if let Some(next) = self.moves.get_mut(ply) {
            next.before = next.before.and(standing);
        }
        if let Some(previous) = ply.checked_sub(1).map(|ply| &mut self.moves[ply]) {
            previous.after = previous.after.and(!standing);
        }
    }

    fn learn_from(&mut self, ply: usize, standing: Standing, source: Option<Source>) {
        self.learn(ply, standing);
        self.source = Source::of_both(self.source, source);
    }

    /// Takes in the verdict on the position after `ply` moves.
    fn take(&mut self, ply: usize, verdict: &Verdict) {
        self.learn_from(ply, Standing::of(verdict), verdict.source());
        if let Some(next) = self.moves.get_mut(ply) {
            (next.choice, next.pv) = (verdict.best(), verdict.pv().to_vec());
            next.is_choice_proved = verdict.value().is_some();
            next.is_best |= next.is_choice_proved && next.choice == Some(next.cell);
        }
        if let Some(previous) = ply.checked_sub(1) {
            self.moves[previous].expect(verdict.pv());
        }
    }

    /// Carries the bounds along the game: a position is worth at least what its move gets, and just that if no other
    /// move is better. Each position touches only its two neighbours, so one pass each way finds all that follows.
    fn infer(&mut self) {
        for ply in (0..self.moves.len()).rev() {
            let ReviewedMove { after, is_best, .. } = self.moves[ply];
            self.learn(ply, if is_best { after.without_score() } else { after.or_better() });
        }
        for ply in 0..self.moves.len() {
            let ReviewedMove { before, is_best, .. } = self.moves[ply];
            self.learn(ply + 1, !if is_best { before.without_score() } else { before.or_worse() });
            self.vouch_for_choice(ply);
        }
    }

    /// A choice that was only an estimate is not known to keep a win or a draw that was inferred. The game's move may be.
    fn vouch_for_choice(&mut self, ply: usize) {
        let reviewed = &mut self.moves[ply];
        if reviewed.is_choice_proved || reviewed.before().is_none_or(|value| value == Value::Loss) {
            return;
        }
        let choice = Some(reviewed.cell).filter(|_| reviewed.after() == reviewed.before());
        (reviewed.choice, reviewed.pv) = (choice, Vec::from_iter(choice));
        if let Some(previous) = ply.checked_sub(1) {
            self.moves[previous].expect(choice.as_slice());
        }
    }
}

impl Ai {
    /// Judges every move of `game`, with `limits` for [each position](Review::advance). If they are cancelled, the
    /// review may not be [complete](Review::is_complete).
    ///
    /// ```
    /// use mnk_ai::{Ai, Limits, Value};
    ///
    /// let review = Ai::new().review(&"3,3,3 a1 c3 a3".parse()?, &Limits::none());
    /// let blunder = &review.moves()[review.turning_point().unwrap()];
    /// assert_eq!((blunder.before(), blunder.after()), (Some(Value::Draw), Some(Value::Loss)));
    /// assert_eq!(blunder.better(), Some("b2".parse()?));
    /// # Ok::<(), mnk_rules::ParseError>(())
    /// ```
    pub fn review(&mut self, game: &Game, limits: &Limits) -> Review {
        let mut review = Review::new(game);
        while !review.is_complete() && !limits.is_cancelled() {
            review.advance(self, limits);
        }
        review
    }

    /// Finds out what it can of the position after `ply` moves, starting from what is known of the next.
    fn review_position(
        &mut self,
        position: &Position,
        ply: usize,
        review: &mut Review,
        limits: &Limits,
    ) {
        let verdict = self.best_at(Level::Max, position, limits);
        review.take(ply, &verdict);
        if let Some(played) = review.moves.get_mut(ply) {
            played.is_best = played.is_best || is_forced(position, played.cell);
        }
        review.infer();
        let played = review.moves.get(ply);
        if verdict.value().is_some() || played.is_some_and(|played| played.before().is_some()) {
            return;
        }
        if let Some(known) = Self::look_up(position) {
            return review.learn_from(ply, Standing::of(&known), known.source());
        }
        // A limit on the depth would not end these proofs.
        let known =
            played.filter(|_| limits.depth.is_none()).and_then(|it| Some((it.cell, it.after()?)));
        let seems_won = verdict.score.is_some_and(|score| score >= LOPSIDED as i32);
        let proof = match known {
            Some((cell, Value::Loss)) if !seems_won => {
                let (is_lost, source) = self.run(position, limits, |driver, budget| {
                    (driver.is_lost_after_all(position, cell, budget), budget.source())
                });
                if is_lost {
                    review.learn_from(ply, Standing::proved(Value::Loss), source);
                }
                return;
            }
            // The draw is in hand, so only a win is in question.
            Some((_, Value::Draw)) => self.solve_win(position, limits),
            _ => self.prove_if_lopsided(verdict, position, limits),
        };
        match proof.best() {
            Some(_) => review.take(ply, &proof),
            None => review.learn_from(ply, Standing::of(&proof), proof.source()),
        }
    }
}

/// Proved bounds on a value, and an estimate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Standing {
    least: Value,
    most: Value,
    score: Option<Score>,
}

impl Standing {
    const UNKNOWN: Self = Self { least: Value::Loss, most: Value::Win, score: None };

    fn proved(value: Value) -> Self {
        Self { least: value, most: value, score: None }
    }

    fn of(verdict: &Verdict) -> Self {
        let most = if verdict.is_win_ruled_out() { Value::Draw } else { Value::Win };
        let bounds = verdict.value().map_or(Self { most, ..Self::UNKNOWN }, Self::proved);
        Self { score: verdict.score(), ..bounds }
    }

    fn value(self) -> Option<Value> {
        (self.least == self.most).then_some(self.least)
    }

    /// What is known of a value that is no worse than this one.
    fn or_better(self) -> Self {
        Self { least: self.least, ..Self::UNKNOWN }
    }

    fn or_worse(self) -> Self {
        Self { most: self.most, ..Self::UNKNOWN }
    }

    /// The bounds alone.
    fn without_score(self) -> Self {
        Self { score: None, ..self }
    }

    /// All that the two say of the same value.
    fn and(self, other: Self) -> Self {
        let (least, most) = (self.least.max(other.least), self.most.min(other.most));
        Self { least, most, score: other.score.or(self.score) }
    }

    /// The result to expect, from 0 to 1, within the bounds.
    fn expectation(self) -> Option<f64> {
        let estimate =
            |score: Score| score.expected_result().max(self.least.result()).min(self.most.result());
        self.value().map(Value::result).or(self.score.map(estimate))
    }
}

/// The same for the other side.
impl Not for Standing {
    type Output = Self;

    fn not(self) -> Self {
        Self { least: !self.most, most: !self.least, score: self.score.map(Score::neg) }
    }
}
