//! The two steps of a win by threats, whose zones hold under every rule without gravity by which a line wins.

use super::{Checker, END, PASS, REPLY};
use crate::error::{Result, require};
use crate::position::Rule;
use crate::set::Set;
use crate::state::{OPPONENT, PROVER, State};
use crate::zone::Zone;

impl<'a, const C: usize, const L: usize> Checker<'a, '_, C, L> {
    /// Refutes each move of the opponent by a proof of its own, or by the proof after a pass.
    pub(super) fn force(
        &mut self,
        state: &State<'a, C, L>,
        depth: usize,
    ) -> Result<Box<Zone<C, L>>> {
        require(is_attack(state), "only a win by a line without gravity can be forced")?;
        let has_move = !state.free.is_empty() && !state.is_stalemate()?;
        require(state.turn == OPPONENT && has_move, "the opponent has no move here")?;
        let (mut open, mut zone, lines) = (state.free, Zone::won(), state.unblocked());
        let (mut has_pass, mut fills_a_line) = (false, false);
        loop {
            let branch = match self.reader.number()? {
                END => break,
                PASS => {
                    let mut branch = self.proof(State { turn: PROVER, ..*state }, depth + 1)?;
                    (open, has_pass) = (open & branch.critical_among(lines, state), true);
                    branch.take_back_pass(lines, state);
                    branch
                }
                reply => {
                    require(reply % 2 == 0, "a move stands for no other here")?;
                    let cell = (reply - REPLY) / 2;
                    let branch = self.after_move(state, cell, depth)?;
                    let mut through = (lines & self.board.through[cell]).iter();
                    fills_a_line |=
                        through.any(|line| state.needs(line).len() == 1) && !state.is_foul(cell)?;
                    open = open - Set::of(cell);
                    branch
                }
            };
            zone.include(&branch);
        }
        require(open.is_empty(), "a move of the opponent is not answered")?;
        zone.kept = if has_pass && !fills_a_line { zone.kept } else { Set::ALL };
        zone.rely_on_a_move(state);
        Ok(zone)
    }

    /// Applies a lemma to a state whose image under a symmetry differs from it as its zone allows.
    pub(super) fn adapt(&mut self, state: &State<'a, C, L>) -> Result<Box<Zone<C, L>>> {
        let number = self.reader.number()?;
        let (lemma, zone) = self.lemma(number / 8, state)?;
        let symmetry = self.board.symmetry(number % 8)?;
        let mut image = if number % 8 == 0 { *state } else { state.image(symmetry) };
        let (extra, missing) = (lemma.free - image.free, image.free - lemma.free);
        let has_the_stones = match state.is_monotone() {
            true => lemma.provers.is_subset(image.provers),
            false => lemma.provers == image.provers && !missing.meets(zone.kept),
        };
        let has_the_side = state.rule != Rule::Renju || state.x == lemma.x;
        require(is_attack(state) && has_the_stones && has_the_side, "the lemma does not apply")?;
        let mut taken_back = Box::new(*zone);
        for cell in missing.iter() {
            image.place(OPPONENT, cell);
            taken_back.take_back(&State { turn: OPPONENT, ..image }, cell);
        }
        let lines = image.unblocked();
        let fills_a_line = image.has_complete(lines & self.board.through_any(missing));
        require(!fills_a_line, "the missing stones fill a line")?;
        require(
            zone.admits(lines, &image, extra),
            "the stones beyond the lemma's are not harmless",
        )?;
        taken_back.limit -= extra.len();
        Ok(if number % 8 == 0 { taken_back } else { taken_back.before(symmetry) })
    }
}

/// Whether the prover must win by a line, on any free cell. The stones then tell all of the state.
fn is_attack<const C: usize, const L: usize>(state: &State<C, L>) -> bool {
    state.must_win && (state.is_race() || state.needs_stones())
}

#[cfg(test)]
mod tests;
