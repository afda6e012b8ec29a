//! The attacker's turn: one winning move is enough, and any way of guessing it is sound.
//!
//! The guesses come cheapest first: a win by fours, a [stored proof](super::reuse) that holds here, a move that is
//! known to win, a [plan](super::plan), and only then the timed search's. Each guess has an *allowance* of nodes, so
//! that a bad one is given up before its proof explodes. What it proved meanwhile stays in the table.

use super::draft::Draft;
use super::fours::Fours;
use super::plan::Planning;
use super::search::{Attack, Proof, ThreatSearch};
use super::table::Win;
use super::zone::Zone;
use crate::board::patterns::{Forced, Square, halves};
use crate::engine::patterns::cost;
use crate::engine::{Skill, score};
use crate::support::Result;

/// The complete search by fours gets this many nodes at the root, before any thought. Further on it gets a part of the
/// thought, once that is long.
const FIRST_FOURS: u64 = 30_000;
const LONG_THOUGHT: u64 = 2_000;
const THOUGHT_PER_FOUR: u64 = 4;

/// A guess may take this many times the nodes that went into making it. Long thought changes the guess less and less, so
/// past this many nodes each doubling adds as much again.
const STAKE: u64 = 8;
const LONGEST_USEFUL_THOUGHT: u64 = 1 << 14;

/// A position is given up if, after one part in `PATIENCE` of its allowance, its proof seems `HOPELESS` times too dear.
const PATIENCE: u64 = 64;
const HOPELESS: u64 = 2;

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
        if let Some(known) = self.look_up() {
            return Ok(Some(known));
        }
        let guess = match self.job.proofs.moves.get(&halves(self.board().key()), |&square| square) {
            None if allowance == 0 => return Ok(None),
            None => match self.recall() {
                Some(square) if self.believes_journal() => {
                    return Ok(Some((square, self.believed())));
                }
                recalled => recalled,
            },
            known => known,
        };
        let mut attack = match guess {
            _ if block.is_some() => None,
            Some(square) => self.attack_with(square, allowance)?,
            None => self.follow_plan(allowance)?,
        };
        if attack.is_none() {
            attack = match block {
                Some(block) if !self.path.is_empty() => self.attack_with(block, allowance)?,
                _ => self.search(deadline)?,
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
        proof.zone.rely_on_legal(self.board(), square);
        self.drafting(|| proof.draft.play_first(square));
        Ok(Some((square, proof)))
    }

    /// The attacker's proof after a move of the defender.
    pub(super) fn refute(&mut self, allowance: u64) -> Result<Option<Proof>> {
        Ok(self.attack(allowance)?.map(|(_, proof)| proof))
    }

    fn finish(&mut self, five: Square) -> Proof {
        let mut zone = Zone::of_won_game(&self.needs);
        zone.take_back_attack(five, &self.needs);
        zone.rely_on_five(self.board(), five);
        Proof { zone, draft: self.drafting(|| Draft::finish(five)).unwrap_or_default() }
    }

    pub(super) fn store(&mut self, square: Square, proof: &mut Proof, work: u64) {
        let ((key, mut frames), lemma) = (self.least(&self.attackers), self.make_lemma(proof));
        let (frame, zone) = (frames.next().unwrap_or(0) as u8, proof.zone.clone());
        let win = Win { square, defenders: self.defenders, frame, zone, lemma, work };
        self.job.proofs.insert(halves(key), win);
        self.job.proofs.moves.insert(halves(self.board().key()), square, work);
        self.teach(square, work);
        self.record(square, work);
    }

    /// Has the timed search think for longer and longer, and tries its move whenever a proof seems affordable.
    fn search(&mut self, deadline: u64) -> Result<Attack> {
        let left = |prover: &Self| deadline.saturating_sub(prover.thread.nodes);
        let (allowance, mut advice) = (left(self), self.first_advice());
        let mut fours = Fours::Unfinished;
        let mut planning = Planning::new(self.job.graph_bytes);
        loop {
            if fours == Fours::Unfinished && (self.path.is_empty() || advice.nodes >= LONG_THOUGHT)
            {
                let least = if self.path.is_empty() { FIRST_FOURS } else { 0 };
                let nodes = least.max(advice.nodes / THOUGHT_PER_FOUR).min(left(self) / 2);
                fours = self.fours(self.thread.nodes + nodes)?;
            }
            if let Fours::Win(four) = fours {
                return self.attack_with(four, u64::MAX);
            }
            if let Some(attack) = self.plan(&mut planning, &advice, left(self))? {
                return Ok(Some(attack));
            }
            let doublings = (advice.nodes / LONGEST_USEFUL_THOUGHT).checked_ilog2().unwrap_or(0);
            let stake = advice.nodes.saturating_mul(STAKE * u64::from(1 + doublings));
            let cost = cost::expected_nodes(advice.score);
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
