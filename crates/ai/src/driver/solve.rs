//! A position's value, from at most two yes-or-no questions, and how long a decided game lasts.

use mnk_rules::variant::Properties;
use mnk_rules::{Cell, Outcome, Player, Position};

use super::Driver;
use crate::answer::{Value, Verdict};
use crate::book;
use crate::engine::Request;
use crate::journal::Fact;
use crate::prove::{Answer, Difficulty, Question};
use crate::support::{Budget, Interrupted, Result, after, end_of, is_empty_board};

/// The nodes of the threat search's first turn, and of its last where the prover is likely to finish.
const FIRST_TURN: u64 = 1 << 12;
const LAST_EASY_TURN: u64 = 1 << 18;

/// Under gravity the turns serve only to guess the winner again, and a longer search keeps more than its table.
const LAST_GRAVITY_TURN: u64 = 1 << 25;

/// A hard position with so many stones may be a *problem*, whose win is hidden from the timed search.
const STONES_OF_A_PROBLEM: usize = 8;

/// The search for such a win gains little from longer turns.
const LAST_HIDDEN_TURN: u64 = 1 << 21;

const NODES_FOR_A_QUICK_WIN: u64 = 1_000;

/// After so many nodes it is worth an eighth as many more, up to a limit, to guess which side's win to ask about first.
const NODES_BEFORE_A_GUESS: u64 = 100_000;
const MOST_NODES_FOR_A_GUESS: u64 = 200_000;

/// Many moves may hold out, and a short search finds one that a player would choose.
const CHOICE_NODES: u64 = 20_000;

/// What a value was proved by.
#[derive(Clone, Copy)]
pub(super) enum Method {
    Search,
    Threats,
}

impl Driver {
    /// With an `attacker`, only that player's win is in question.
    pub(crate) fn solve(
        &mut self,
        position: &Position,
        attacker: Option<Player>,
        budget: &Budget,
    ) -> Verdict {
        match self.prove_somehow(position, attacker, budget) {
            Ok((verdict, _)) => self.with_line(position, verdict, budget),
            Err(_) => self.unproved(position, budget),
        }
    }

    /// A verdict that has just been proved, with the line of play that follows its move. Without a value it has neither.
    pub(super) fn with_line(
        &mut self,
        position: &Position,
        mut verdict: Verdict,
        budget: &Budget,
    ) -> Verdict {
        if verdict.value.is_none() {
            return Verdict { pv: vec![], ..verdict };
        }
        // The proof has left most of the line in the table; the rest is not worth much more.
        let allowance = budget.at_most(64 + budget.nodes() / 64);
        self.extend_pv(position, &mut verdict, &allowance, Self::prove);
        verdict
    }

    /// What the table holds of a proof that `budget` has cut short.
    fn unproved(&self, position: &Position, budget: &Budget) -> Verdict {
        let attack = self.ask(position, Question::can_win(position.side()), budget);
        Verdict { win_ruled_out: attack.is_ok_and(|answer| !answer.wins), ..Verdict::default() }
    }

    /// The value and a move that keeps it.
    pub(crate) fn prove(&mut self, position: &Position, budget: &Budget) -> Result<Verdict> {
        Ok(self.prove_somehow(position, None, budget)?.0)
    }

    /// With an `attacker`, a verdict without a value says that this player cannot win.
    pub(super) fn prove_somehow(
        &mut self,
        position: &Position,
        attacker: Option<Player>,
        budget: &Budget,
    ) -> Result<(Verdict, Method)> {
        if let Some(outcome) = position.outcome() {
            let value = Value::of(outcome, position.side());
            let plies = (value != Value::Draw).then_some(0);
            return Ok((Verdict { plies, ..Verdict::proved(value, vec![]) }, Method::Search));
        }
        // Threats find most wins sooner, and only the prover proves a draw. Both keep their tables between turns.
        let (difficulty, mut turn) = (self.prover.difficulty(position), FIRST_TURN);
        let stones = position.mark_count();
        let is_problem = difficulty == Difficulty::High && stones >= STONES_OF_A_PROBLEM;
        let (sides, so_far) = ([position.side(), !position.side()], budget.share(1.0));
        loop {
            let prover_turn = match difficulty {
                Difficulty::Low if turn > LAST_EASY_TURN => u64::MAX,
                Difficulty::Low => turn * 32,
                Difficulty::Medium => turn,
                // Its nodes cost more the larger the board, and are less likely to pay.
                Difficulty::High => turn / (position.empty_count().pow(2) as u64 / 16),
            };
            let is_last = position.rules().has_gravity() && prover_turn > LAST_GRAVITY_TURN;
            let allowance = budget.at_most(if is_last { u64::MAX } else { prover_turn });
            let searched = match attacker {
                // Setting the prover up takes longer than most wins by fours do.
                _ if is_problem && turn == FIRST_TURN => Err(Interrupted),
                Some(attacker) => self.decide_win(position, attacker, &allowance),
                None => {
                    let first = self.likelier_winner(position, &so_far);
                    self.prove_exactly(position, first, &allowance)
                }
            };
            if let Ok(verdict) = searched {
                return Ok((verdict, Method::Search));
            }
            budget.check()?;
            if let Some(verdict) = self.prove_by_threats(position, &sides, is_problem, turn, budget)
            {
                return Ok((verdict, Method::Threats));
            }
            turn = turn.saturating_mul(4);
        }
    }

    /// The line of a win by threats for the side to move, with no attempt at anything else.
    pub(crate) fn line_of_threats(
        &mut self,
        position: &Position,
        budget: &Budget,
    ) -> Option<Vec<Cell>> {
        let turns = (0..).map_while(|round| FIRST_TURN.checked_mul(4_u64.checked_pow(round)?));
        let mut turns = turns.take_while(|_| budget.check().is_ok());
        let found = turns.find_map(|turn| {
            self.prove_by_threats(position, &[position.side()], true, turn, budget)
        });
        Some(found?.pv)
    }

    /// One turn of `nodes` for each of the `sides`. In what `is_problem`, the side to move then gets one for a hidden win.
    fn prove_by_threats(
        &mut self,
        position: &Position,
        sides: &[Player],
        is_problem: bool,
        nodes: u64,
        budget: &Budget,
    ) -> Option<Verdict> {
        let (mover, turn) = (position.side(), budget.share(1.0));
        let mut seems_lost = false;
        let line_of = |&side: &Player| {
            let allowance = budget.at_most(nodes);
            let line = self.threat_line(position, side, &allowance);
            // A side that has used up its nodes is probably on its way to a proof.
            seems_lost = side != mover && allowance.check().is_err();
            Some((side, line?))
        };
        let (winner, line) = sides.iter().find_map(line_of).or_else(|| {
            // A win is likeliest to be hidden in the game that problems are composed for. In the others, more thought pays.
            let is_hidden = !seems_lost && position.rules().variant().has_fouls(Player::X);
            let more = if is_hidden { turn.nodes() * 4 } else { turn.nodes() / 4 };
            let budget = is_problem.then(|| budget.at_most(more.min(LAST_HIDDEN_TURN)))?;
            Some((
                mover,
                self.with_threats(&budget, |it, context| it.prove_hidden(position, context))??,
            ))
        })?;
        if let Some(journal) = &self.journal {
            // The position after the first move lets a later run name that move.
            for decided in [position, &after(position, line[0])] {
                journal.record(decided, winner, Fact::Wins);
                journal.record(decided, winner.opponent(), Fact::CannotWin);
            }
        }
        Some(Verdict::proved(Value::of(Outcome::Win(winner), mover), line))
    }

    /// The line of a quick win in a position of a strategy, which takes no notice of the stones that it does not need.
    pub(super) fn win_before_the_book(
        &mut self,
        position: &Position,
        budget: &Budget,
    ) -> Option<Vec<Cell>> {
        book::look_up(position).filter(|entry| !entry.moves.is_empty())?;
        self.threat_line(position, position.side(), &budget.at_most(NODES_FOR_A_QUICK_WIN))
    }

    /// A move after which the opponent cannot win within `plies`, this one included, if there is one.
    pub(crate) fn refute(
        &mut self,
        position: &Position,
        plies: u32,
        budget: &Budget,
    ) -> Result<Option<Cell>> {
        let attacker = Question::can_win(!position.side());
        let natural =
            self.engine().search(position, &Request::default(), &budget.at_most(CHOICE_NODES)).pv
                [0];
        let next = after(position, natural);
        let is_too_late = plies == 0 || (plies == 1 && next.outcome().is_none());
        if is_too_late
            || !self.prover.wins(&next, attacker.within(plies - 1), self.context(budget))?
        {
            return Ok(Some(natural));
        }
        let answer = self.ask(position, attacker.within(plies), budget)?;
        Ok((!answer.wins).then_some(answer.cell))
    }

    /// Whether `position` is proved to be lost, given that the move `lost` loses.
    pub(crate) fn is_lost_after_all(
        &mut self,
        position: &Position,
        lost: Cell,
        budget: &Budget,
    ) -> bool {
        let is_hard = self.prover.difficulty(position) == Difficulty::High;
        let share = budget.share(if is_hard { 1.0 } else { 0.5 });
        let loses = Question::can_win(!position.side());
        self.with_threats(&share, |it, context| it.refutes_all_but(position, lost, context))
            == Some(true)
            || !is_hard && self.ask(position, loses, budget).is_ok_and(|answer| answer.wins)
    }

    /// Under gravity the side to move often loses, and it is a waste to prove first that it does not win.
    fn likelier_winner(&mut self, position: &Position, so_far: &Budget) -> Player {
        if !position.rules().has_gravity() || so_far.nodes() < NODES_BEFORE_A_GUESS {
            return position.side();
        }
        let budget = so_far.at_most((so_far.nodes() / 8).min(MOST_NODES_FOR_A_GUESS));
        let score = self.engine().search(position, &Request::default(), &budget).score;
        if score < 0 { !position.side() } else { position.side() }
    }

    /// Asks whether `first` wins, and then whether the other side does.
    fn prove_exactly(
        &self,
        position: &Position,
        first: Player,
        budget: &Budget,
    ) -> Result<Verdict> {
        let mut verdict = self.decide_win(position, first, budget)?;
        if verdict.value.is_none() && !second_player_cannot_win(position) {
            let other = self.decide_win(position, !first, budget)?;
            // The move that holds a draw is the one that stops the other side's win.
            if other.value.is_some() || first == position.side() {
                verdict = other;
            }
        } else if let Some(journal) = self.journal.as_ref().filter(|_| first != position.side()) {
            journal.record(position, position.side(), Fact::CannotWin);
        }
        Ok(Verdict::proved(verdict.value.unwrap_or(Value::Draw), verdict.pv))
    }

    /// The verdict has a value only if `attacker` wins.
    fn decide_win(
        &self,
        position: &Position,
        attacker: Player,
        budget: &Budget,
    ) -> Result<Verdict> {
        let Answer { wins, cell } = self.ask(position, Question::can_win(attacker), budget)?;
        let value = wins.then(|| Value::of(Outcome::Win(attacker), position.side()));
        let win_ruled_out = attacker == position.side() && !wins;
        Ok(Verdict { value, win_ruled_out, pv: vec![cell], ..Verdict::default() })
    }

    /// Continues a verdict's line with the best moves that `next` finds within `budget`.
    fn extend_pv(
        &mut self,
        position: &Position,
        verdict: &mut Verdict,
        budget: &Budget,
        mut next: impl FnMut(&mut Self, &Position, &Budget) -> Result<Verdict>,
    ) {
        // The line is for show, and its small proofs would only swell a journal.
        let journal = self.journal.take();
        let mut end = end_of(position, &verdict.pv);
        while let Some(cell) =
            budget.check().and_then(|()| next(self, &end, budget)).ok().and_then(|next| next.best())
        {
            verdict.pv.push(cell);
            end = after(&end, cell);
        }
        self.journal = journal;
    }

    pub(crate) fn solve_distance(&mut self, position: &Position, budget: &Budget) -> Verdict {
        let Ok(mut verdict) = self.prove(position, budget) else {
            return self.unproved(position, budget);
        };
        if self.find_distance(position, &mut verdict, budget).is_ok() {
            self.extend_pv_by_distance(position, &mut verdict, budget);
        }
        verdict
    }

    /// Gives a won or lost verdict its length, and the move that hurries or stalls.
    ///
    /// If it is interrupted, the verdict still holds, and a loser has the longest stall found so far.
    pub(super) fn find_distance(
        &mut self,
        position: &Position,
        verdict: &mut Verdict,
        budget: &Budget,
    ) -> Result<()> {
        let (mover, mover_wins) = (position.side(), verdict.value == Some(Value::Win));
        if verdict.plies.is_some() || !matches!(verdict.value, Some(Value::Win | Value::Loss)) {
            return Ok(());
        }
        let winner = if mover_wins { mover } else { mover.opponent() };
        let mut on_move = |cell| verdict.pv = vec![cell];
        verdict.plies =
            Some(self.prover.distance(position, winner, self.context(budget), &mut on_move)?);
        Ok(())
    }

    /// Continues the line of a verdict that `find_distance` has finished, with both sides playing for the distance.
    pub(super) fn extend_pv_by_distance(
        &mut self,
        position: &Position,
        verdict: &mut Verdict,
        budget: &Budget,
    ) {
        let allowance = budget.at_most(1024 + budget.nodes() / 2);
        let (Some(value), length) = (verdict.value, verdict.plies) else { return };
        self.extend_pv(position, verdict, &allowance, |driver, next, budget| {
            if next.outcome().is_some() {
                return Ok(Verdict::default());
            }
            let played = (position.empty_count() - next.empty_count()) as u32;
            let value = if played.is_multiple_of(2) { value } else { !value };
            let cell =
                driver.keeping_move(next, value, length.map(|plies| plies - played), budget)?;
            Ok(Verdict::proved(value, vec![cell]))
        });
    }

    /// A move that keeps a value which is known, and the length of the game if that is known too.
    pub(super) fn keeping_move(
        &self,
        position: &Position,
        value: Value,
        plies: Option<u32>,
        budget: &Budget,
    ) -> Result<Cell> {
        let (wins, loses) =
            (Question::can_win(position.side()), Question::can_win(!position.side()));
        let question = match (value, plies) {
            (Value::Win, Some(plies)) => wins.within(plies),
            (Value::Win, None) => wins,
            // The loser must not let the end come any sooner.
            (_, Some(plies)) => loses.within(plies.saturating_sub(2)),
            (_, None) => loses,
        };
        Ok(self.ask(position, question, budget)?.cell)
    }
}

/// Strategy stealing, on the empty board: a strategy that won for the second player, after any first move, would win
/// for the first, who could follow it with a stone to spare.
pub(super) fn second_player_cannot_win(position: &Position) -> bool {
    let needs = Properties::SAME_FOR_BOTH_SIDES | Properties::EXTRA_STONE_NEVER_HURTS;
    position.rules().variant().has(needs) && is_empty_board(position)
}
