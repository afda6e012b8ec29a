//! Proves a value and writes its certificate, leaving to other certificates the parts that they cover.

use std::collections::HashMap;
use std::io::{self, Write};
use std::rc::Rc;

use mnk_rules::{Cell, Game, Outcome, Player, Position};

use super::Driver;
use super::solve::{Method, second_player_cannot_win};
use crate::answer::{ClaimedValue, Value, Verdict};
use crate::certificate::{Branches, Certificate, Goal, Lemma, Steps, Subproof, SymmetryNumber};
use crate::prove::Question;
use crate::support::{Budget, Result, after, insertion_sort};

impl Driver {
    /// The verdict has a claim only if the whole certificate was written. With an `attacker`, only that player's win is
    /// in question. `memory` is for remembering lemmas.
    pub(crate) fn certify(
        &mut self,
        game: &Game,
        attacker: Option<Player>,
        parts: &[(Game, ClaimedValue)],
        memory: usize,
        budget: &Budget,
        writer: &mut (dyn Write + Send),
    ) -> io::Result<Verdict> {
        self.is_certifying = true;
        let position = game.position();
        let mut walk =
            Walk { driver: self, budget, solved: HashMap::new(), premises: HashMap::new() };
        let verdict = walk.verdict(position, attacker, parts).unwrap_or_default();
        let Some(claim) = verdict.claim() else { return Ok(verdict) };
        budget.report_writing();
        let certificate = Certificate::begin(game, claim, memory, writer)?;
        let goals = match position.outcome() {
            Some(Outcome::Win(_)) => vec![],
            _ => Goal::all_for(claim, position.side()),
        };
        let prove = |goal| {
            let parts = Parts::new(position, parts, goal);
            walk.write(&Subproof::new(&certificate, position, goal), &parts)
        };
        let proofs = goals.into_iter().map(prove).collect();
        if !certificate.conclude(proofs)? {
            return Ok(Verdict::default());
        }
        Ok(self.with_line(position, verdict, budget))
    }
}

/// A minimax from the root to the parts. It hands to the provers each position from which no part can be reached.
struct Walk<'a> {
    driver: &'a mut Driver,
    budget: &'a Budget,
    /// By position and attacker.
    solved: HashMap<(Position, Player), (Verdict, Method)>,
    /// By part and prover.
    premises: HashMap<(usize, Player), Lemma>,
}

impl Walk<'_> {
    fn verdict(
        &mut self,
        position: &Position,
        attacker: Option<Player>,
        parts: &[(Game, ClaimedValue)],
    ) -> Result<Verdict> {
        if parts.is_empty() || position.outcome().is_some() {
            let solved = self.driver.prove_somehow(position, attacker, self.budget)?;
            self.solved.extend(Player::ALL.map(|it| ((position.clone(), it), solved.clone())));
            return Ok(solved.0);
        }
        let [win, draw] = [true, false].map(|must_win| Goal { prover: position.side(), must_win });
        let parts_for = |goal| Parts::new(position, parts, goal);
        if let Some(cell) = self.successful_move(position, win, &parts_for(win))? {
            return Ok(Verdict::proved(Value::Win, vec![cell]));
        }
        if attacker.is_some() {
            return Ok(Verdict { win_ruled_out: true, ..Verdict::default() });
        }
        let natural = self.candidates(position, draw).first().copied();
        let drawing = match second_player_cannot_win(position) {
            true => natural,
            false => self.successful_move(position, draw, &parts_for(draw))?,
        };
        let value = if drawing.is_some() { Value::Draw } else { Value::Loss };
        Ok(Verdict::proved(value, Vec::from_iter(drawing.or(natural))))
    }

    /// Has the provers answer the one question that `goal` asks.
    fn solve(&mut self, position: &Position, goal: Goal) -> Result<(Verdict, Method)> {
        let key = (position.clone(), goal.attacker());
        if let Some(known) = self.solved.get(&key) {
            return Ok(known.clone());
        }
        let solved = self.driver.prove_somehow(position, Some(goal.attacker()), self.budget)?;
        self.solved.insert(key, solved.clone());
        Ok(solved)
    }

    fn succeeds(&mut self, position: &Position, goal: Goal, parts: &Parts) -> Result<bool> {
        self.budget.check()?;
        Ok(match parts.at(position) {
            Some(part) => proves(part.game, part.claim, goal),
            None if parts.is_empty() || position.outcome().is_some() => {
                let won = if position.side() == goal.attacker() { Value::Win } else { Value::Loss };
                (self.solve(position, goal)?.0.value == Some(won)) == goal.must_win
            }
            None if position.side() == goal.prover => {
                self.successful_move(position, goal, parts)?.is_some()
            }
            None => self.successful_move(position, goal.denied(), parts)?.is_none(),
        })
    }

    /// A move with which the prover reaches its goal. The moves that lead to most parts are tried first.
    fn successful_move(
        &mut self,
        position: &Position,
        goal: Goal,
        parts: &Parts,
    ) -> Result<Option<Cell>> {
        if parts.is_empty() {
            let succeeds = self.succeeds(position, goal, parts)?;
            return Ok(self.solve(position, goal)?.0.best().filter(|_| succeeds));
        }
        let candidates = self.candidates(position, goal);
        let with_parts = |cell| (cell, parts.after(position, cell));
        let mut moves: Vec<_> = position.legal_moves().map(with_parts).collect();
        let rank = |cell: &Cell| candidates.iter().position(|it| it == cell);
        moves.retain(|(cell, parts)| {
            rank(cell).is_some() || parts.at(&after(position, *cell)).is_some()
        });
        insertion_sort(&mut moves, |(cell, parts)| (!parts.len(), rank(cell)));
        for (cell, parts) in moves {
            if self.succeeds(&after(position, cell), goal, &parts)? {
                return Ok(Some(cell));
            }
        }
        Ok(None)
    }

    fn candidates(&self, position: &Position, goal: Goal) -> Vec<Cell> {
        match winning_move(position) {
            Some(cell) => vec![cell],
            None => self.driver.prover.candidates(position, Question::can_win(goal.attacker())),
        }
    }

    fn write(&mut self, subproof: &Subproof, parts: &Parts) -> Result<Steps> {
        let Subproof { position, goal, certificate, .. } = *subproof;
        let is_provers = position.side() == goal.prover;
        match position.outcome() {
            Some(Outcome::Draw) => return Ok(Steps::no_lines()),
            Some(_) => return Ok(Steps::default()),
            None if is_provers && !goal.must_win && second_player_cannot_win(position) => {
                return Ok(Steps::steal());
            }
            None => {}
        }
        if let Some(part) = parts.at(position) {
            return self.cite(part, subproof);
        }
        if parts.is_empty() {
            let (_, method) = self.solve(position, goal)?;
            return self.driver.write_proof(subproof, method, self.budget);
        }
        let write_after = |walk: &mut Self, cell| {
            let next = after(position, cell);
            walk.write(&Subproof::new(certificate, &next, goal), &parts.after(position, cell))
        };
        if is_provers {
            let cell = self.successful_move(position, goal, parts)?;
            let cell = cell.ok_or_else(|| certificate.contradiction())?;
            return Ok(Steps::play(subproof.number(cell), &write_after(self, cell)?));
        }
        // The checker sees for itself that the other moves are no better than the candidates.
        let (candidates, mut branches) = (self.candidates(position, goal), Branches::new());
        for cell in position.legal_moves() {
            if let Some(win) = winning_move(&after(position, cell)) {
                let steps = Steps::finish(subproof.number(win));
                branches.reply(subproof.number(cell), &steps);
            } else if candidates.contains(&cell) {
                branches.reply(subproof.number(cell), &write_after(self, cell)?);
            }
        }
        Ok(branches.finish())
    }

    fn cite(&mut self, part: &Part, subproof: &Subproof) -> Result<Steps> {
        let key = (part.index, subproof.goal.prover);
        let lemma = match self.premises.get(&key) {
            Some(&lemma) => lemma,
            None => subproof.certificate.premise(part.game, part.claim, key.1)?,
        };
        self.premises.insert(key, lemma);
        Ok(Steps::cite_image(lemma, part.symmetry))
    }
}

impl Driver {
    fn write_proof(
        &mut self,
        subproof: &Subproof,
        method: Method,
        budget: &Budget,
    ) -> Result<Steps> {
        match method {
            Method::Threats if subproof.goal.must_win => {
                let steps = self.with_threats(budget, |it, context| it.certify(subproof, context));
                steps.expect("only the threat prover proves by threats")
            }
            // A win is more than enough, and by threats it is all that can be had.
            Method::Threats => {
                let goal = Goal { must_win: true, ..subproof.goal };
                let win = Subproof::new(subproof.certificate, subproof.position, goal);
                let steps = self.write_proof(&win, method, budget)?;
                let lemma = win.lemma(win.position.side(), [&[], &[]], None, &steps)?;
                Ok(Steps::extend(lemma))
            }
            Method::Search => self.prover.certify(subproof, self.context(budget)),
        }
    }
}

/// A move with which the side to move wins at once.
fn winning_move(position: &Position) -> Option<Cell> {
    let wins = Some(Outcome::Win(position.side()));
    position.legal_moves().find(|&cell| after(position, cell).outcome() == wins)
}

/// One mirror image of a *part*: a later position of which another certificate proves whether a side wins.
struct Part<'a> {
    index: usize,
    game: &'a Game,
    claim: ClaimedValue,
    /// It takes this image to the part.
    symmetry: SymmetryNumber,
    /// The stones that the root does not have.
    stones: Vec<(Cell, Player)>,
}

/// Whether a claim about `game` gives the prover what `goal` asks.
fn proves(game: &Game, claim: ClaimedValue, goal: Goal) -> bool {
    let implies = |it: Goal| it.prover == goal.prover && it.must_win >= goal.must_win;
    Goal::all_for(claim, game.position().side()).into_iter().any(implies)
}

/// The images of parts that have all the stones of some position.
struct Parts<'a>(Vec<Rc<Part<'a>>>);

impl<'a> Parts<'a> {
    /// Leaves out those that play from `root` cannot reach, those whose game is over, and those that neither prove nor
    /// disprove `goal`.
    fn new(root: &Position, parts: &'a [(Game, ClaimedValue)], goal: Goal) -> Self {
        let (rules, size, mut images) = (root.rules(), root.rules().size(), vec![]);
        let is_later = |part: &Position| {
            let plies = root.empty_count().saturating_sub(part.empty_count());
            let is_in_turn = (part.side() == root.side()) == plies.is_multiple_of(2);
            part.rules() == rules && plies > 0 && is_in_turn && part.outcome().is_none()
        };
        let is_of_use = |&(_, &(ref game, claim)): &(usize, &(Game, ClaimedValue))| {
            is_later(game.position())
                && [goal, goal.denied()].iter().any(|&it| proves(game, claim, it))
        };
        for mapping in rules.variant().symmetries() {
            let symmetry = SymmetryNumber::new(mapping, rules);
            for (index, &(ref game, claim)) in parts.iter().enumerate().filter(is_of_use) {
                let mark = |cell| game.position().marks()[mapping.apply(rules.pos(cell)?, size)];
                let is_kept = |cell| root.get(cell).is_none_or(|own| mark(cell) == Some(own));
                if rules.cells().all(is_kept) {
                    let stones = rules.cells().filter(|&cell| root.get(cell).is_none());
                    let stones = stones.filter_map(|cell| Some((cell, mark(cell)?))).collect();
                    images.push(Rc::new(Part { index, game, claim, symmetry, stones }));
                }
            }
        }
        Self(images)
    }

    /// Those that are left after a move in the position that these belong to.
    fn after(&self, position: &Position, cell: Cell) -> Self {
        let stone = (cell, position.side());
        Self(self.0.iter().filter(|part| part.stones.contains(&stone)).cloned().collect())
    }

    /// The part that is the very position that these belong to.
    fn at(&self, position: &Position) -> Option<&Part<'a>> {
        let is_here =
            |part: &&Rc<Part>| part.game.position().empty_count() == position.empty_count();
        self.0.iter().find(is_here).map(Rc::as_ref)
    }

    fn len(&self) -> usize {
        self.0.len()
    }

    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
