//! The attacker's turn: one winning move is enough, and any way of guessing it is sound.
//!
//! The guesses come cheapest first: a win by fours, a proof of the same position or of one with fewer stones, that
//! proof's move, and only then the timed search. Each guess has an *allowance* of nodes, so that a bad one is given up
//! before its proof explodes. What it proved meanwhile stays in the table.

use super::prover::{Proof, ThreatProver};
use super::zone::Zone;
use crate::budget::Result;
use crate::certificate::{LEMMA_BYTES, Steps};
use crate::engine::board::halves;
use crate::engine::score;
use crate::engine::skill::Skill;
use crate::engine::square::Square;
use crate::engine::threats::Forced;

/// What the move of a similar position may take before the timed search is asked.
const NODES_FOR_A_HINT: u64 = 400;

/// Each one doubles the look-ups.
const MOST_ASIDES: usize = 4;

/// A guess may take this many times the nodes that went into making it.
const STAKE: u64 = 32;

/// A position is given up if, after one part in `PATIENCE` of its allowance, its proof seems `HOPELESS` times too dear.
const PATIENCE: u64 = 16;
const HOPELESS: u64 = 8;

/// A winning move, and its proof. `None` means unknown.
pub(super) type Attack = Option<(Square, Proof)>;

impl ThreatProver<'_, '_> {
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
        let hint = match self.look_up(block.is_none()) {
            Ok(known) => return Ok(Some(known)),
            Err(hint) => hint,
        };
        let hint = match hint {
            Some(Hint { square, is_exact: true }) => Some((square, allowance)),
            _ if allowance == 0 => return Ok(None),
            _ => match self.recall() {
                Some(square) if self.believes_journal() => {
                    return Ok(Some((square, self.believed())));
                }
                Some(square) => Some((square, allowance)),
                None => hint.map(|it| (it.square, allowance.min(NODES_FOR_A_HINT))),
            },
        };
        let mut attack = match hint.filter(|_| block.is_none()) {
            Some((square, allowance)) => self.attack_with(square, allowance)?,
            None => None,
        };
        if attack.is_none() {
            attack = match block {
                Some(block) if !self.path.is_empty() => self.attack_with(block, allowance)?,
                _ => self.search(deadline)?,
            };
        }
        if let Some((square, proof)) = &mut attack {
            self.store(*square, proof, self.thread.nodes - first_node)?;
        }
        Ok(attack)
    }

    pub(super) fn attack_with(&mut self, square: Square, allowance: u64) -> Result<Attack> {
        if !self.board().is_legal(square) {
            return Ok(None);
        }
        let Some(mut proof) = self.after(Some(square), |prover| prover.defend(allowance))? else {
            return Ok(None);
        };
        proof.zone.take_back_attack(square, &self.needs);
        proof.steps = self.steps(|| Steps::play(self.number(square), &proof.steps));
        Ok(Some((square, proof)))
    }

    /// The attacker's proof after a move of the defender, with steps that are short enough to nest.
    pub(super) fn refute(&mut self, allowance: u64) -> Result<Option<Proof>> {
        let Some((_, mut proof)) = self.attack(allowance)? else { return Ok(None) };
        if proof.steps.len() >= 2 * LEMMA_BYTES {
            self.make_lemma(&mut proof)?;
        }
        Ok(Some(proof))
    }

    fn finish(&self, five: Square) -> Proof {
        let mut zone = Zone::of_won_game(&self.needs);
        zone.take_back_attack(five, &self.needs);
        Proof { zone, steps: self.steps(|| Steps::play(self.number(five), &Steps::default())) }
    }

    /// A stored proof that holds here, or else the move of the most similar one. With `sets_aside`, the positions that
    /// lack some of the latest [asides](super::prover::Aside) count too.
    fn look_up(&mut self, sets_aside: bool) -> Result<(Square, Proof), Option<Hint>> {
        let (whole_key, proofs, mut hint) = (self.board().key(), self.job.proofs, None);
        let count = if sets_aside { self.asides.len().min(MOST_ASIDES) } else { 0 };
        for subset in 0..1 << count {
            let latest = self.asides.iter().rev().take(count).enumerate();
            let extra = latest.filter(|(at, _)| subset >> at & 1 == 1).map(|(_, aside)| aside);
            let key = halves(extra.clone().fold(whole_key, |key, aside| key ^ aside.key));
            let Some(square) = proofs.moves.get(&key, |&square| square) else { continue };
            let stones = extra.flat_map(|aside| aside.block.into_iter().chain([aside.reply]));
            let proof = proofs.zones.get(&key, |(zone, lemma)| {
                let steps = || lemma.map(Steps::extend).unwrap_or_default();
                let holds = zone.admits(&self.needs, stones.clone());
                holds.then(|| Proof { zone: zone.clone(), steps: steps() })
            });
            if let Some(proof) = proof.flatten() {
                return Ok((square, proof));
            }
            if stones.clone().all(|stone| stone != square) {
                hint = hint.or(Some(Hint { square, is_exact: subset == 0 }));
            }
        }
        Err(hint)
    }

    fn store(&mut self, square: Square, proof: &mut Proof, nodes: u64) -> Result<()> {
        let (key, proofs) = (halves(self.board().key()), self.job.proofs);
        let extent = (proof.zone.clone(), self.make_lemma(proof)?);
        proofs.zones.insert(key, extent, nodes);
        proofs.moves.insert(key, square, nodes);
        self.teach(square, nodes);
        self.record(square, nodes);
        Ok(())
    }

    /// Has the timed search think for longer and longer, and tries its move whenever a proof seems affordable.
    fn search(&mut self, deadline: u64) -> Result<Attack> {
        let left = |prover: &Self| deadline.saturating_sub(prover.thread.nodes);
        let (allowance, mut advice) = (left(self), self.first_advice());
        loop {
            let (stake, cost) = (advice.nodes.saturating_mul(STAKE), advice.expected_cost());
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

/// A move that is proved to win in this position, or in a similar one.
#[derive(Clone, Copy)]
struct Hint {
    square: Square,
    is_exact: bool,
}
