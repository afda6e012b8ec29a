//! The defender's turn: every reply has to lose.
//!
//! The attacker first wins against a pass, which covers every reply outside that win's [`Zone`], and then against each
//! reply inside it: blocks and counter-threats alike. A game without zones has every legal reply answered, except those
//! that leave a five, and the win against a pass only suggests the moves.

use mnk_grid::Symmetry;
use mnk_rules::Rules;
use mnk_rules::variant::Properties;

use super::prover::{Aside, Proof, ThreatProver};
use super::zone::Zone;
use crate::budget::{Budget, Result};
use crate::certificate::{Branches, CellNumber, Steps, SymmetryNumber};
use crate::engine::board::stone_key;
use crate::engine::skill::Skill;
use crate::engine::square::{Square, SquareSet};
use crate::engine::threats::Forced;
use crate::prove::root_minimax::{self, MoveList};

/// Further from the root, hardly a position is its own mirror image.
const SYMMETRY_PLIES: usize = 7;

/// What the defender faces.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Threat {
    Five,
    /// A win by fours, which an open three threatens.
    Fours,
    Nothing,
}

impl ThreatProver<'_, '_> {
    /// The defender is to move, and the attacker may spend about `allowance` nodes. `None` means unknown.
    pub(super) fn defend(&mut self, allowance: u64) -> Result<Option<Proof>> {
        let (attacker, has_zones) = (self.job.attacker, self.job.proofs.windows.allow_zones);
        if !self.board().has_legal_move() || self.board().has_five(!attacker) {
            return Ok(None);
        }
        let threat = self.threat();
        let mut replies = Replies::new(self, threat, allowance);
        if threat == Threat::Nothing {
            // A pass nearly always loses, so a bad attack is found out sooner by its best answer.
            replies.queue = self.ranked(&replies.open);
            replies.queue.truncate(1);
            if !self.refute_all(&mut replies)? {
                return Ok(None);
            }
        }
        let first_node = self.thread.nodes;
        if has_zones || threat == Threat::Nothing {
            match self.after(None, |prover| prover.refute(replies.allowance))? {
                Some(proof) if has_zones => replies.pass(proof, self),
                // Where a stone can spoil the attacker's own line, or the board is nearly full, a pass may be best.
                None if self.thread.nodes - first_node >= replies.allowance => return Ok(None),
                _ => {}
            }
        }
        replies.allowance = replies.allowance.saturating_sub(self.thread.nodes - first_node);
        replies.queue = self.in_order(&replies.open, threat);
        Ok(self.refute_all(&mut replies)?.then(|| replies.finish()))
    }

    pub(super) fn threat(&mut self) -> Threat {
        let attacker = self.job.attacker;
        let board = self.board();
        if board.has_five(attacker) {
            return Threat::Five;
        }
        board.pass();
        let wins = board.find_vcf(Skill::FULL.vcf_depth).is_some();
        board.undo();
        if wins { Threat::Fours } else { Threat::Nothing }
    }

    /// The likeliest replies come first, so that a failure comes early. Fours come last: most only delay the end, and
    /// the proofs of the other replies then serve again.
    pub(super) fn in_order(&mut self, replies: &SquareSet, threat: Threat) -> Vec<Square> {
        let mut order = match threat {
            Threat::Nothing if !replies.is_empty() => self.ranked(replies),
            _ => replies.iter().collect(),
        };
        if order.len() > 1 {
            let (defender, expected) = (!self.job.attacker, self.expected_move());
            let fours: SquareSet = self.board().fours(defender).collect();
            // Without a zone most replies ignore the threat, and only the others can hold.
            let is_guessed = threat == Threat::Fours && !self.job.proofs.windows.allow_zones;
            let defences =
                is_guessed.then(|| self.board().defences(Skill::FULL.vcf_depth)).flatten();
            let ignores = |square| defences.is_some_and(|defences| !defences.contains(square));
            order.sort_by_key(|&it| (ignores(it), fours.contains(it), Some(it) != expected));
        }
        order
    }

    fn refute_all(&mut self, replies: &mut Replies) -> Result<bool> {
        let threat = replies.threat;
        replies.queue.reverse();
        let failure = root_minimax::search_moves(self, replies, |prover, reply: Reply| {
            let first_node = prover.thread.nodes;
            let answer =
                prover.after_reply(reply.square, threat, |prover| prover.answer(&reply))?;
            let answer = answer.map(|(mut proof, mirrored)| {
                proof.zone.take_back_reply(reply.square, &prover.needs);
                Answer {
                    square: reply.square,
                    number: prover.number(reply.square),
                    proof,
                    mirrored,
                }
            });
            Ok((answer, prover.thread.nodes - first_node))
        })?;
        Ok(failure.is_none())
    }

    /// The proof after a reply, and the steps for its mirror images.
    fn answer(&mut self, reply: &Reply) -> Result<Option<(Proof, Mirrored)>> {
        let Some(mut proof) = self.refute(reply.allowance)? else { return Ok(None) };
        let mut mirrored = vec![];
        if !reply.mirrors.is_empty() {
            proof.zone.cover_all();
            if let Some(lemma) = self.make_lemma(&mut proof)? {
                let cite =
                    |&(square, symmetry)| (self.number(square), Steps::cite(lemma, symmetry));
                mirrored.extend(reply.mirrors.iter().map(cite));
            }
        }
        Ok(Some((proof, mirrored)))
    }

    /// Runs `step` after a reply to `threat`.
    pub(super) fn after_reply<T>(
        &mut self,
        reply: Square,
        threat: Threat,
        step: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let (attacker, asides) = (self.job.attacker, self.asides.len());
        let blocks_are_harmless =
            self.job.root.rules().variant().has(Properties::EXTRA_STONE_NEVER_HURTS);
        self.after(Some(reply), |prover| {
            let key = stone_key(!attacker, reply);
            let aside = match prover.board().forced() {
                Forced::Block(block) if threat != Threat::Five && blocks_are_harmless => {
                    Some(Aside { key: key ^ stone_key(attacker, block), reply, block: Some(block) })
                }
                Forced::Free if threat == Threat::Nothing => {
                    Some(Aside { key, reply, block: None })
                }
                _ => None,
            };
            prover.asides.extend(aside);
            let result = step(prover);
            prover.asides.truncate(asides);
            result
        })
    }

    /// The symmetries of the position, as where each takes a square from. A proof that uses one keeps no zone, so they
    /// are used only where no pass needs one.
    pub(super) fn symmetries(&self) -> Vec<(SymmetryNumber, Symmetry)> {
        if self.path.len() > SYMMETRY_PLIES || !self.is_main_line() {
            return vec![];
        }
        let (position, rules) = (self.position(), self.job.root.rules());
        let (marks, size) = (position.marks(), rules.size());
        let keeps = |symmetry: &Symmetry| {
            size.positions().all(|pos| marks[pos] == marks[symmetry.apply(pos, size)])
        };
        let symmetries = rules.variant().symmetries().skip(1).filter(keeps);
        symmetries.map(|it| (SymmetryNumber::new(it, rules), it.inverse())).collect()
    }
}

struct Reply {
    square: Square,
    allowance: u64,
    /// Other replies, each with the symmetry that turns it into this one.
    mirrors: Vec<(Square, SymmetryNumber)>,
}

/// The steps for each of a reply's mirror images.
type Mirrored = Vec<(CellNumber, Steps)>;

struct Answer {
    square: Square,
    number: CellNumber,
    proof: Proof,
    mirrored: Mirrored,
}

/// The defender's replies as the root minimax deals them out, and the proof that their answers add up to.
struct Replies {
    rules: Rules,
    threat: Threat,
    symmetries: Vec<(SymmetryNumber, Symmetry)>,
    /// The replies that are neither dealt out nor covered, and those of them to deal out now, last first.
    open: SquareSet,
    queue: Vec<Square>,
    allowance: u64,
    zone: Zone,
    branches: Option<Branches>,
    /// At the first choice of replies, those that are being searched, and where to report them.
    report: Option<(SquareSet, Budget)>,
}

impl Replies {
    fn new(prover: &mut ThreatProver, threat: Threat, allowance: u64) -> Self {
        let is_first = prover.path.len() <= 1 && prover.is_main_line();
        let has_zones = prover.job.proofs.windows.allow_zones;
        let board = prover.board();
        let open = match threat {
            Threat::Five if !has_zones => board.blocks().unwrap_or(SquareSet::EMPTY),
            _ => board.without_fouls(board.empty()),
        };
        Self {
            rules: prover.job.root.rules(),
            threat,
            symmetries: if threat == Threat::Nothing { prover.symmetries() } else { vec![] },
            open,
            queue: vec![],
            allowance,
            zone: Zone::of_won_game(&prover.needs),
            branches: prover.job.subproof.map(|_| Branches::new()),
            report: is_first.then(|| (SquareSet::EMPTY, prover.thread.budget.clone())),
        }
    }

    fn pass(&mut self, Proof { mut zone, steps }: Proof, prover: &ThreatProver) {
        self.open &= zone.critical(&prover.needs);
        zone.take_back_pass(&prover.needs);
        self.zone.include(&zone);
        self.branches.iter_mut().for_each(|branches| branches.pass(&steps));
    }

    fn finish(self) -> Proof {
        Proof { zone: self.zone, steps: self.branches.map(Branches::finish).unwrap_or_default() }
    }

    fn note_busy(&mut self, square: Square, is_busy: bool) {
        if let Some((busy, budget)) = &mut self.report {
            busy.set(square, is_busy);
            let waiting = self.queue.iter().rev().copied().filter(|&it| self.open.contains(it));
            budget.report_open_replies(busy.iter().chain(waiting).map(Square::cell));
        }
    }
}

impl MoveList for Replies {
    type Move = Reply;
    /// The answer if there is one, and the nodes that it took.
    type Result = (Option<Answer>, u64);

    fn len(&self) -> usize {
        self.queue.len()
    }

    fn pop(&mut self) -> Option<Reply> {
        let square = std::iter::from_fn(|| self.queue.pop()).find(|&it| self.open.contains(it))?;
        self.open.set(square, false);
        let (rules, mut mirrors) = (self.rules, vec![]);
        for &(number, inverse) in &self.symmetries {
            let mirror = square.image(inverse, rules);
            if self.open.contains(mirror) {
                self.open.set(mirror, false);
                mirrors.push((mirror, number));
            }
        }
        self.note_busy(square, true);
        Some(Reply { square, allowance: self.allowance, mirrors })
    }

    fn collect(&mut self, (answer, nodes): Self::Result) -> Option<Self::Result> {
        let Some(Answer { square, number, proof, mirrored }) = answer else {
            return Some((None, nodes));
        };
        self.allowance = self.allowance.saturating_sub(nodes);
        self.zone.include(&proof.zone);
        if let Some(branches) = &mut self.branches {
            branches.reply(number, &proof.steps);
            mirrored.iter().for_each(|(number, steps)| branches.reply(*number, steps));
        }
        self.note_busy(square, false);
        None
    }
}
