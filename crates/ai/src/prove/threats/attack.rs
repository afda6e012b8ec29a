//! The attacker's turn: one winning move is enough, and any way of guessing it is sound.
//!
//! The guesses come cheapest first: a win by fours, a [stored proof](super::reuse) that holds here, the move of one that
//! nearly does, and only then the timed search. Each guess has an *allowance* of nodes, so that a bad one is given up
//! before its proof explodes. What it proved meanwhile stays in the table.

use super::draft::Draft;
use super::reuse::Hint;
use super::search::{Proof, ThreatSearch};
use super::table::Win;
use super::zone::Zone;
use crate::board::patterns::{Forced, Square, halves};
use crate::engine::patterns::cost;
use crate::engine::{Skill, score};
use crate::support::Result;

/// What the move of a similar position may take before the timed search is asked.
const NODES_FOR_A_HINT: u64 = 100;

/// A guess may take this many times the nodes that went into making it.
const STAKE: u64 = 24;

/// A position is given up if, after one part in `PATIENCE` of its allowance, its proof seems `HOPELESS` times too dear.
const PATIENCE: u64 = 64;
const HOPELESS: u64 = 2;

/// A winning move, and its proof. `None` means unknown.
pub(super) type Attack = Option<(Square, Proof)>;

impl ThreatSearch<'_> {
    /// The attacker is to move, and may spend about `allowance` nodes.
    pub(super) fn attack(&mut self, allowance: u64) -> Result<Attack> {
        self.count_node()?;
        let block = match self.board().forced() {
            Forced::Finish(five) => return Ok(Some((five, self.finish(five)))),
            Forced::Lost(_) => return Ok(None),
            Forced::Block(block) => Some(block),
            Forced::BlockEither(_) => None,
            Forced::Free => match self.board().find_vcf(Skill::FULL.vcf_depth) {
                Some(win) => return self.attack_with(win.first, u64::MAX),
                None => None,
            },
        };
        let (first_node, deadline) =
            (self.thread.nodes, self.thread.nodes.saturating_add(allowance));
        let hint = match self.look_up() {
            Ok(known) => return Ok(Some(known)),
            Err(hint) => hint,
        };
        let guess = match self.job.proofs.moves.get(&halves(self.board().key()), |&square| square) {
            Some(square) => Some((square, allowance)),
            None if allowance == 0 => return Ok(None),
            None => match self.recall() {
                Some(square) if self.believes_journal() => {
                    return Ok(Some((square, self.believed())));
                }
                Some(square) => Some((square, allowance)),
                None => hint
                    .filter(Hint::is_close)
                    .map(|it| (it.square, allowance.min(NODES_FOR_A_HINT))),
            },
        };
        let mut attack = match guess.filter(|_| block.is_none()) {
            Some((square, allowance)) => self.attack_with(square, allowance)?,
            None => None,
        };
        if attack.is_none() {
            attack = match block {
                Some(block) if !self.path.is_empty() => self.attack_with(block, allowance)?,
                _ => self.search(deadline, hint.map(|it| it.square))?,
            };
        }
        if let Some((square, proof)) = &mut attack {
            self.store(*square, proof, self.thread.nodes - first_node);
        }
        Ok(attack)
    }

    pub(super) fn attack_with(&mut self, square: Square, allowance: u64) -> Result<Attack> {
        if !self.board().is_legal(square) {
            return Ok(None);
        }
        let Some(mut proof) = self.after(Some(square), |prover| prover.defend(None, allowance))?
        else {
            return Ok(None);
        };
        proof.zone.take_back_attack(square, &self.needs);
        self.drafting(|| proof.draft.play_first(square));
        Ok(Some((square, proof)))
    }

    /// The attacker's proof after a move of the defender.
    pub(super) fn refute(&mut self, allowance: u64) -> Result<Option<Proof>> {
        Ok(self.attack(allowance)?.map(|(_, proof)| proof))
    }

    fn finish(&self, five: Square) -> Proof {
        let mut zone = Zone::of_won_game(&self.needs);
        zone.take_back_attack(five, &self.needs);
        Proof { zone, draft: self.drafting(|| Draft::finish(five)).unwrap_or_default() }
    }

    fn store(&mut self, square: Square, proof: &mut Proof, work: u64) {
        let (defenders, lemma) = (self.defenders[..].into(), self.make_lemma(proof));
        let win = Win { square, defenders, zone: proof.zone.clone(), lemma, work };
        self.job.proofs.insert(halves(self.attackers), win);
        self.job.proofs.moves.insert(halves(self.board().key()), square, work);
        self.teach(square, work);
        self.record(square, work);
    }

    /// Has the timed search think for longer and longer, and tries its move whenever a proof seems affordable.
    fn search(&mut self, deadline: u64, hint: Option<Square>) -> Result<Attack> {
        let left = |prover: &Self| deadline.saturating_sub(prover.thread.nodes);
        let (allowance, mut advice) = (left(self), self.first_advice(hint));
        loop {
            let (stake, cost) =
                (advice.nodes.saturating_mul(STAKE), cost::expected_nodes(advice.score));
            if let Some(square) = advice.best.filter(|_| cost <= stake) {
                let is_sure = score::is_win(advice.score) || advice.is_final || advice.is_only_move;
                let allowance = if is_sure { left(self) } else { left(self).min(stake) };
                if let Some(attack) = self.attack_with(square, allowance)? {
                    return Ok(Some(attack));
                }
                if is_sure {
                    advice.reject();
                }
            } else if advice.is_final
                || advice.nodes > allowance / PATIENCE && cost / HOPELESS > allowance
            {
                return Ok(None);
            }
            if left(self) == 0 {
                return Ok(None);
            }
            self.think(&mut advice, deadline)?;
        }
    }
}
