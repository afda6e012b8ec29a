//! Writes a proof out move by move, with the search as its guide.

use super::search::{Worker, natural_moves};
use crate::board::patterns::{Forced, Pattern, Square, halves};
use crate::certificate::{Branches, LEMMA_BYTES, Lemma, Steps, Subproof};
use crate::support::{Result, SharedMap};

pub(super) fn write(worker: &mut Worker, subproof: &Subproof) -> Result<Steps> {
    let lemmas = SharedMap::new(subproof.certificate.memory, 0);
    Writer { subproof, lemmas }.proof(worker)
}

struct Writer<'a, 'w> {
    subproof: &'a Subproof<'a, 'w>,
    lemmas: SharedMap<[u64; 2], Lemma>,
}

impl Writer<'_, '_> {
    /// The steps for the worker's position, as a lemma if they are long.
    fn proof(&self, worker: &mut Worker) -> Result<Steps> {
        let key = halves(worker.board.key());
        if let Some(steps) = self.lemmas.get(&key, |&lemma| Steps::cite(lemma)) {
            return Ok(steps);
        }
        worker.thread.count_node();
        worker.thread.poll()?;
        let first_node = worker.thread.nodes;
        let steps = self.steps(worker)?;
        if steps.len() < LEMMA_BYTES {
            return Ok(steps);
        }
        let Subproof { position, goal, .. } = *self.subproof;
        let [own, other] = [goal.prover, !goal.prover].map(|owner| {
            let moves = worker.path.iter().skip(usize::from(position.side() != owner)).step_by(2);
            Vec::from_iter(moves.map(|&it| self.subproof.number(Square::from_index(it).cell())))
        });
        let lemma = self.subproof.lemma(worker.board.side(), [&own, &other], None, &steps)?;
        self.lemmas.insert(key, lemma, worker.thread.nodes - first_node);
        Ok(Steps::cite(lemma))
    }

    fn steps(&self, worker: &mut Worker) -> Result<Steps> {
        let (&Subproof { goal, certificate, .. }, board) = (self.subproof, &worker.board);
        let number = |square: Square| self.subproof.number(square.cell());
        let is_dead = |square| board.strongest_pattern(square, goal.attacker()) == Pattern::Dead;
        if !board.has_legal_move() || board.empty().iter().all(is_dead) {
            return (!goal.must_win)
                .then(Steps::no_lines)
                .ok_or_else(|| certificate.contradiction());
        }
        match (board.forced(), board.side() == goal.prover) {
            (Forced::Finish(five), true) => Ok(Steps::finish(number(five))),
            (Forced::Finish(_), false) => Err(certificate.contradiction()),
            (_, true) => {
                if let Some((first, pairs)) = worker.pairing().filter(|_| !goal.must_win) {
                    let number = |cell| self.subproof.number(cell);
                    let pairs = Vec::from_iter(pairs.into_iter().map(|pair| pair.map(number)));
                    let steps = Steps::pairs(&pairs, &Steps::no_lines());
                    let play_first = |steps, cell| Steps::play(number(cell), &steps);
                    return Ok(first.into_iter().fold(steps, play_first));
                }
                let (wins, square) = worker.decide(u32::MAX, true)?;
                if wins != goal.must_win {
                    return Err(certificate.contradiction());
                }
                let square = square.unwrap_or_else(|| natural_moves(&worker.board)[0]);
                Ok(Steps::play(number(square), &worker.after(square, |it| self.proof(it))?))
            }
            // The checker sees for itself that the other moves are fouls, or leave a five.
            (Forced::Lost(_), false) => Ok(Branches::new().finish()),
            (_, false) => {
                let mut branches = Branches::new();
                for square in natural_moves(board) {
                    branches.reply(number(square), &worker.after(square, |it| self.proof(it))?);
                }
                Ok(branches.finish())
            }
        }
    }
}
