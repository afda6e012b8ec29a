//! Follows a certificate's steps, one at a time and with no search.

mod threats;

use std::collections::HashSet;
use std::io;

use crate::board::Board;
use crate::claim::LONGEST_CLAIM;
use crate::error::{Fault, Result, require};
use crate::pairing::{self, Pair};
use crate::position::{Position, Rule};
use crate::reader::Reader;
use crate::set::Set;
use crate::state::{OPPONENT, PROVER, State};
use crate::zone::Zone;
use crate::{Claim, Error, Value, follow_up, misere, peel};

/// What comes next in the file.
const CONCLUSION: usize = 0;
const LEMMA: usize = 1;
const PREMISE: usize = 2;

/// The steps of a proof. A move is `MOVE` plus its cell.
const NO_LINES: usize = 0;
const EXPAND: usize = 1;
const CITE: usize = 2;
const PAIRS: usize = 3;
const POTENTIAL: usize = 4;
const FOLLOW_UP: usize = 5;
const STEAL: usize = 6;
const EXTEND: usize = 7;
const MIRROR: usize = 8;
const CYCLE: usize = 9;
const FORCE: usize = 10;
const ADAPT: usize = 11;
const PEEL: usize = 12;
const MOVE: usize = 16;

/// The branches of `EXPAND`. A reply is `REPLY` plus twice its cell, and one more if it also stands for other cells.
const END: usize = 0;
const PASS: usize = 1;
const REPLY: usize = 2;

/// Steps nest no deeper than this, which bounds the stack. A longer line of play is cut into lemmas.
const DEEPEST: usize = 128;

/// Each lemma past these has to be paid for with one byte for every 16 cells, which bounds the memory.
const FREE_LEMMAS: u64 = 100_000;

pub(crate) struct Checker<'a, 'r, const C: usize, const L: usize> {
    board: &'a Board<C, L>,
    reader: Reader<'r>,
    /// The states in which the prover is known to get its way.
    lemmas: Vec<(State<'a, C, L>, Zone<C, L>)>,
}

impl<'a, const C: usize, const L: usize> Checker<'a, '_, C, L> {
    pub(crate) fn run(
        position: &Position,
        value: Value,
        premises: &HashSet<Claim>,
        reader: Reader,
    ) -> std::result::Result<(), Error> {
        let board = Board::<C, L>::new(position.game);
        let mut checker = Checker { board: &board, reader, lemmas: vec![] };
        checker.certificate(position, value, premises).map_err(|fault| match fault {
            Fault::Step(reason) => {
                let (offset, lemmas) = (checker.reader.offset(), checker.lemmas.len());
                Error::Refused { offset, lemmas, reason }
            }
            Fault::Other(error) => *error,
        })
    }

    fn certificate(&mut self, root: &Position, value: Value, given: &HashSet<Claim>) -> Result<()> {
        let (for_x, winner) = self.set_up(root, 0)?;
        let roots = [for_x, self.set_up(root, 1)?.0];
        loop {
            let (state, zone) = match self.reader.number()? {
                CONCLUSION => break,
                LEMMA => {
                    let state = self.statement(&roots)?;
                    (state, self.proof(state, 0)?)
                }
                PREMISE => (self.premise(root, given)?, Zone::everywhere()),
                _ => return Err("there is no such kind of record".into()),
            };
            let allowed = FREE_LEMMAS + 16 * self.reader.offset() / root.game.area() as u64;
            require((self.lemmas.len() as u64) < allowed, "too many lemmas for the file's size")?;
            self.lemmas.try_reserve(1).map_err(io::Error::from)?;
            self.lemmas.push((state, *zone));
        }
        for (player, must_win) in goals(root, value) {
            match winner {
                // In `for_x`, the prover is x, so a side's number is its player's.
                Some(winner) => require(winner == player, "the game has already ended otherwise")?,
                None => drop(self.proof(State { must_win, ..roots[player] }, 0)?),
            }
        }
        require(self.reader.is_at_end()?, "the file goes on after the proof")
    }

    /// `position` with `prover` as the prover, and the winner if a line or a foul has ended the game.
    fn set_up(
        &self,
        position: &Position,
        prover: usize,
    ) -> Result<(State<'a, C, L>, Option<usize>)> {
        let mut state = State::empty(self.board, prover, position.first);
        for (player, cells) in position.stones.iter().enumerate() {
            cells.iter().for_each(|&cell| state.place(player ^ prover, cell));
        }
        let is_floating = |cell: usize| {
            !cell.is_multiple_of(position.game.height) && state.free.contains(cell - 1)
        };
        let floats =
            position.game.has_gravity && (self.board.cells - state.free).iter().any(is_floating);
        let mut ended = (0..2).filter(|&side| state.has_complete(state.lines[side]));
        let mut winner = ended.next().map(|side| state.winner(side));
        require(!floats && ended.next().is_none(), "the diagram is not a legal position")?;
        for &cell in &position.moves {
            let goes_on = winner.is_none() && !state.is_stalemate()?;
            require(goes_on && state.moves().contains(cell), "a move is not legal")?;
            winner = state.play(cell)?;
        }
        Ok((state, winner))
    }

    /// The state that a lemma is about. It need not be one that play can reach.
    fn statement(&mut self, roots: &[State<'a, C, L>; 2]) -> Result<State<'a, C, L>> {
        let (flags, board) = (self.reader.number()?, self.board);
        let (turn, must_win, is_relaxed) = (flags >> 1 & 1, flags & 4 != 0, flags & 8 != 0);
        let mut state = State { turn, must_win, ..roots[flags & 1] };
        let can_be_relaxed = state.is_race() && !must_win;
        require(flags < 16 && (!is_relaxed || can_be_relaxed), "a lemma has unknown flags")?;
        if board.game.has_gravity {
            state.free = Set::EMPTY;
            for &column in &board.columns {
                let filled = self.reader.number()?;
                state.free = state.free | column.iter().skip(filled).collect();
            }
            for lines in &mut state.lines {
                *lines = self.reader.bits(board.lines.len())? & board.all_lines;
            }
        } else {
            self.add_stones(&mut state, PROVER)?;
            self.add_stones(&mut state, OPPONENT)?;
            if is_relaxed {
                state.relax();
                self.add_stones(&mut state, OPPONENT)?;
            }
        }
        let lines = state.lines[PROVER] | state.lines[OPPONENT];
        require(!state.has_complete(lines), "a lemma is about a game that has ended")?;
        Ok(state)
    }

    fn add_stones(&mut self, state: &mut State<C, L>, side: usize) -> Result<()> {
        for _ in 0..self.reader.number()? {
            let cell = self.reader.cell(&mut state.free)?;
            state.place(side, cell);
        }
        Ok(())
    }

    /// The state in which a claim of another certificate says that the prover gets its way.
    fn premise(&mut self, root: &Position, given: &HashSet<Claim>) -> Result<State<'a, C, L>> {
        let (prover, length) = (self.reader.number()?, self.reader.number()?);
        require(length < LONGEST_CLAIM, "a premise is too long")?;
        let text = (0..length).map(|_| self.reader.byte()).collect::<Result<Vec<u8>>>()?;
        let claim = Claim::parse(&text).ok_or("a premise is not a claim")?;
        let position = &claim.position;
        let is_later = position.game == root.game && position.stone_count() > root.stone_count();
        require(is_later, "a premise is not about a later position of the same game")?;
        let goal = goals(position, claim.value()).into_iter().find(|goal| goal.0 == prover);
        let (_, must_win) = goal.ok_or("a premise does not favour the prover")?;
        let (state, winner) = self.set_up(position, prover)?;
        require(winner.is_none(), "a premise is about a game that has ended")?;
        if !given.contains(&claim) {
            return Err(Fault::Other(Box::new(Error::MissingPremise(claim))));
        }
        Ok(State { must_win, ..state })
    }

    /// Reads a proof that the prover gets its way in `state`.
    fn proof(&mut self, state: State<'a, C, L>, depth: usize) -> Result<Box<Zone<C, L>>> {
        require(depth < DEEPEST, "the steps nest too deeply")?;
        match self.reader.number()? {
            NO_LINES => {
                let is_safe = state.lines[state.winner(OPPONENT)].is_empty()
                    || state.is_stalemate()?
                    || !state.is_race()
                        && state.has_outline()
                        && state.outline()[PROVER].is_empty();
                require(is_safe && !state.must_win, "the game is not settled yet")?;
                Ok(Zone::of(Set::EMPTY))
            }
            EXPAND => self.expand(&state, depth),
            FORCE => self.force(&state, depth),
            ADAPT => self.adapt(&state),
            CITE => self.cite(&state),
            EXTEND => self.extend(&state),
            PAIRS => self.pairs(state, depth),
            CYCLE => self.cycle(state, depth),
            POTENTIAL if state.rule == Rule::Misere => {
                misere::potential(&state).map(|()| Zone::everywhere())
            }
            POTENTIAL => pairing::potential(state),
            MIRROR => {
                let symmetry = self.board.symmetry(self.reader.number()?)?;
                misere::mirror(&state, symmetry).map(|()| Zone::everywhere())
            }
            FOLLOW_UP => self.follow_up(&state),
            PEEL => {
                let rest = peel::rest(&state, self.columns()?)?;
                self.proof(rest, depth + 1).map(|_| Zone::everywhere())
            }
            STEAL => {
                let is_empty =
                    state.free == self.board.cells && state.lines == [self.board.all_lines; 2];
                let applies = is_empty && state.is_monotone() && state.turn == PROVER;
                require(applies && !state.must_win, "no strategy can be stolen here")?;
                Ok(Zone::everywhere())
            }
            step => {
                let cell = step.checked_sub(MOVE).ok_or("there is no such step")?;
                require(state.turn == PROVER, "the prover moves out of turn")?;
                self.after_move(&state, cell, depth)
            }
        }
    }

    /// Reads the proof after a move. Returns the zone before the move.
    fn after_move(
        &mut self,
        state: &State<'a, C, L>,
        cell: usize,
        depth: usize,
    ) -> Result<Box<Zone<C, L>>> {
        require(state.moves().contains(cell), "a move is not legal")?;
        let mut next = *state;
        let winner = next.play(cell)?;
        let mut zone = match winner {
            None => self.proof(next, depth + 1)?,
            Some(PROVER) => Zone::won(),
            Some(_) => return Err("the prover loses".into()),
        };
        zone.take_back(state, cell);
        if state.needs_stones() && state.must_win {
            zone.rely_on_move(state, cell, winner.is_some());
        }
        Ok(zone)
    }

    /// Refutes every move of the opponent.
    fn expand(&mut self, state: &State<'a, C, L>, depth: usize) -> Result<Box<Zone<C, L>>> {
        let (mut open, mut zone) = (state.moves(), Zone::of(Set::EMPTY));
        let has_move = !open.is_empty() && !state.is_stalemate()?;
        require(state.turn == OPPONENT && has_move, "the opponent has no move here")?;
        loop {
            match self.reader.number()? {
                END => break,
                PASS => {
                    require(state.is_race(), "a pass stands for no move here")?;
                    let mut branch = self.proof(State { turn: PROVER, ..*state }, depth + 1)?;
                    open = open & branch.critical(state);
                    branch.take_back_pass(state.lines[OPPONENT], state);
                    zone.include(&branch);
                }
                reply => {
                    let (cell, stands_for_others) = ((reply - REPLY) / 2, reply % 2 == 1);
                    let branch = self.after_move(state, cell, depth)?;
                    open = open - Set::of(cell);
                    zone.include(&branch);
                    if stands_for_others {
                        require(state.is_monotone(), "a move stands for no other here")?;
                        (open, zone) = (open & branch.critical(state), Zone::everywhere());
                    }
                }
            }
        }
        if open.is_empty() && state.is_race() {
            return Ok(zone);
        }
        if !state.is_race() {
            open = open - state.blunders(open)?;
        }
        let is_covered = open.is_empty() || state.are_dominated(open, state.free - open);
        require(is_covered, "a move of the opponent is not answered")?;
        Ok(Zone::everywhere())
    }

    /// An earlier lemma with the rule and the turn of `state`, and no lesser goal.
    fn lemma(&self, number: usize, state: &State<C, L>) -> Result<&(State<'a, C, L>, Zone<C, L>)> {
        let found @ (lemma, _) = self.lemmas.get(number).ok_or("there is no such earlier lemma")?;
        let is_alike = (state.rule, state.turn) == (lemma.rule, lemma.turn);
        require(is_alike && state.must_win <= lemma.must_win, "the lemma is of another kind")?;
        Ok(found)
    }

    /// Applies a lemma to a state whose image under a symmetry is as good.
    fn cite(&mut self, state: &State<'a, C, L>) -> Result<Box<Zone<C, L>>> {
        let number = self.reader.number()?;
        let (lemma, zone) = self.lemma(number / 8, state)?;
        let symmetry = self.board.symmetry(number % 8)?;
        let image = if number % 8 == 0 { *state } else { state.image(symmetry) };
        if image.is_as_good_as(lemma) {
            // Only a race has a use for zones.
            if !state.is_race() {
                return Ok(Zone::everywhere());
            }
            let critical = zone.critical(lemma);
            let is_critical = |&cell: &usize| critical.contains(symmetry.cells[cell]);
            return Ok(Zone::for_one_stone(state.free.iter().filter(is_critical).collect()));
        }
        let is_same_game = state.has_outline()
            && image.free.len() == lemma.free.len()
            && image.outline() == lemma.outline();
        require(is_same_game, "the lemma does not apply")?;
        Ok(Zone::everywhere())
    }

    /// Applies a lemma to a state that has harmless stones besides, and may lack some of the opponent's.
    fn extend(&mut self, state: &State<'a, C, L>) -> Result<Box<Zone<C, L>>> {
        let number = self.reader.number()?;
        let (lemma, zone) = self.lemma(number, state)?;
        if state.needs_stones() && state.is_as_good_as(lemma) {
            return Ok(Zone::everywhere());
        }
        let (extra, missing) = (lemma.free - state.free, state.free - lemma.free);
        let (mut state, mut taken_back) = (*state, Box::new(*zone));
        for cell in missing.iter() {
            state.place(OPPONENT, cell);
            taken_back.take_back(&State { turn: OPPONENT, ..state }, cell);
        }
        let applies = state.is_race()
            && (missing.is_empty() || state.is_monotone())
            && lemma.lines[PROVER].is_subset(state.lines[PROVER] | self.board.through_any(extra))
            && state.lines[OPPONENT].is_subset(lemma.lines[OPPONENT]);
        require(applies, "the lemma does not apply")?;
        let are_harmless = zone.admits(state.lines[OPPONENT], &state, extra)
            && (extra.is_empty() || zone.limit > 1);
        require(are_harmless, "the stones beyond the lemma's are not harmless")?;
        taken_back.kept = Set::ALL;
        Ok(taken_back)
    }

    /// Sets some cells aside in pairs, and goes on with the blocking game in which the opponent has all of those.
    fn pairs(&mut self, state: State<'a, C, L>, depth: usize) -> Result<Box<Zone<C, L>>> {
        let mut state = pairing::blocking_game(state)?;
        let (count, mut unpaired) = (self.reader.number()?, state.free);
        let mut pairs = Vec::with_capacity(count.min(32 * C));
        for _ in 0..count {
            let cells = [self.reader.cell(&mut unpaired)?, self.reader.cell(&mut unpaired)?];
            pairs.push(Pair::block(&mut state, cells));
        }
        state.free = unpaired;
        require(!state.has_complete(state.lines[OPPONENT]), "the pairs give the opponent a line")?;
        Ok(Pair::zone(&pairs, self.proof(state, depth + 1)?.critical(&state)))
    }

    /// Like [`pairs`](Self::pairs), for the cells of one cycle.
    fn cycle(&mut self, state: State<'a, C, L>, depth: usize) -> Result<Box<Zone<C, L>>> {
        let (count, mut others) = (self.reader.number()?, self.board.cells);
        let cells: Vec<_> =
            (0..count).map(|_| self.reader.cell(&mut others)).collect::<Result<_>>()?;
        let state = pairing::without_cycle(state, &cells)?;
        let critical = self.proof(state, depth + 1)?.critical(&state);
        Ok(Zone::for_one_stone(critical | (self.board.cells - others)))
    }

    /// The cells of the columns whose bits are set in the next number.
    fn columns(&mut self) -> Result<Set<C>> {
        let (mask, columns) = (self.reader.number()?, self.board.columns.iter().enumerate());
        Ok(columns.filter(|(at, _)| mask >> at & 1 == 1).fold(Set::EMPTY, |all, it| all | *it.1))
    }

    fn follow_up(&mut self, state: &State<C, L>) -> Result<Box<Zone<C, L>>> {
        let changed = self.columns()?;
        let (mut pairs, mut unpaired) = (vec![], state.free);
        for _ in 0..self.reader.number()? {
            pairs.push(
                Set::of(self.reader.cell(&mut unpaired)?)
                    | Set::of(self.reader.cell(&mut unpaired)?),
            );
        }
        follow_up::check(state, changed, &pairs)?;
        Ok(Zone::everywhere())
    }
}

/// What a value says of each player that it favours: that it wins, or else that it does not lose.
fn goals(position: &Position, value: Value) -> Vec<(usize, bool)> {
    let mover = position.mover();
    match value {
        Value::Win => vec![(mover, true)],
        Value::Draw => vec![(mover, false), (1 - mover, false)],
        Value::Loss => vec![(1 - mover, true)],
        Value::NoWin => vec![(1 - mover, false)],
    }
}

#[cfg(test)]
mod tests;
