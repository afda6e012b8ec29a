//! The defender's turn: every reply has to lose.
//!
//! The attacker first wins against a pass, which covers every reply outside that win's [`Zone`], and then against each
//! reply inside it: blocks and counter-threats alike.

use mnk_grid::Symmetry;
use mnk_rules::{Cell, Rules};

use super::draft::Draft;
use super::search::{Proof, ThreatSearch};
use super::zone::Zone;
use crate::board::patterns::{Square, SquareSet};
use crate::certificate::SymmetryNumber;
use crate::engine::Skill;
use crate::prove::{MoveList, root_minimax};
use crate::support::{Budget, Result, insertion_sort, symmetries_of};

/// Further from the root, hardly a position is its own mirror image.
const SYMMETRY_PLIES: usize = 7;

impl ThreatSearch<'_> {
    /// The defender is to move, and the attacker may spend about `allowance` nodes. `None` means unknown.
    ///
    /// A reply that is known to be `lost` needs no answer. Such a proof is not whole, and is not kept.
    pub(super) fn defend(&mut self, lost: Option<Square>, allowance: u64) -> Result<Option<Proof>> {
        let attacker = self.job.attacker;
        if !self.board().has_legal_move() || self.board().has_five(!attacker) {
            return Ok(None);
        }
        let is_quiet = !self.is_threatened();
        let mut replies = Replies::new(self, is_quiet, allowance);
        lost.inspect(|&lost| replies.open.set(lost, false));
        if is_quiet && !replies.open.is_empty() {
            // A pass nearly always loses, so a bad attack is found out sooner by its best answer.
            let ranked = self.ranked(&replies.open).into_iter();
            replies.queue = ranked.filter(|&it| self.board().is_legal(it)).take(1).collect();
            if !self.refute_all(&mut replies)? {
                return Ok(None);
            }
        }
        let first_node = self.thread.nodes;
        match self.after(None, |prover| prover.refute(replies.allowance))? {
            Some(proof) => replies.pass(proof, self),
            None if self.thread.nodes - first_node >= replies.allowance => return Ok(None),
            // Where a stone can spoil the defender's own line, or the board is nearly full, a pass may be best.
            None => replies.proof.zone.kept = SquareSet::ALL,
        }
        replies.allowance = replies.allowance.saturating_sub(self.thread.nodes - first_node);
        let legal = self.board().without_fouls(&replies.open);
        let fouls = std::mem::replace(&mut replies.open, legal) - legal;
        self.poll_fouls()?;
        replies.queue = self.in_order(&legal, is_quiet);
        Ok(self.refute_all(&mut replies)?.then(|| replies.finish(&fouls, self)))
    }

    /// Whether the defender faces a five, or a win by fours such as an open three threatens.
    fn is_threatened(&mut self) -> bool {
        let attacker = self.job.attacker;
        let board = self.board();
        if board.has_five(attacker) {
            return true;
        }
        board.pass();
        let wins = board.find_vcf(Skill::FULL.vcf_depth).is_some();
        board.undo();
        wins
    }

    /// The likeliest replies come first, so that a failure comes early. Fours come last: most only delay the end, and
    /// the proofs of the other replies then serve again.
    fn in_order(&mut self, replies: &SquareSet, is_quiet: bool) -> Vec<Square> {
        let mut order = match is_quiet && !replies.is_empty() {
            true => self.ranked(replies),
            false => replies.iter().collect(),
        };
        if order.len() > 1 {
            let (defender, expected) = (!self.job.attacker, self.expected_move());
            let fours: SquareSet = self.board().fours(defender).collect();
            insertion_sort(&mut order, |&it| (fours.contains(it), Some(it) != expected));
        }
        order
    }

    fn refute_all(&mut self, replies: &mut Replies) -> Result<bool> {
        replies.queue.reverse();
        let failure = root_minimax::search_moves(self, replies, |prover, reply: Reply| {
            let first_node = prover.thread.nodes;
            let answer = prover.after(Some(reply.square), |prover| prover.answer(&reply))?;
            Ok((answer, prover.thread.nodes - first_node))
        })?;
        Ok(failure.is_none())
    }

    /// The proof after a reply, as an answer to it and to its mirror images.
    fn answer(&mut self, reply: &Reply) -> Result<Option<(Square, Proof)>> {
        let Some(mut proof) = self.refute(reply.allowance)? else { return Ok(None) };
        let mut answers = Draft::default();
        if !reply.mirrors.is_empty() {
            proof.zone.cover_all();
            if let Some(lemma) = self.make_lemma(&mut proof) {
                for &(square, symmetry) in &reply.mirrors {
                    answers.answer(Some(square), Draft::adapt(&lemma, symmetry));
                }
            }
        }
        proof.zone.take_back_reply(reply.square, &self.needs);
        self.drafting(|| answers.answer(Some(reply.square), proof.draft));
        Ok(Some((reply.square, Proof { draft: answers, ..proof })))
    }

    /// The symmetries of the position, as where each takes a square from. A proof that uses one keeps no zone, so they
    /// are used only where no pass needs one.
    pub(super) fn symmetries(&self) -> Vec<(SymmetryNumber, Symmetry)> {
        if self.path.len() > SYMMETRY_PLIES || !self.is_main_line() {
            return vec![];
        }
        let position = self.position();
        let numbered = |it| (SymmetryNumber::new(it, position.rules()), it.inverse());
        symmetries_of(&position).skip(1).map(numbered).collect()
    }
}

/// The one that stands for a reply's mirror images among `open`. It is always the same, so that each attempt finds the
/// work of those before it.
pub(super) fn least_image(
    reply: Square,
    symmetries: &[(SymmetryNumber, Symmetry)],
    open: &SquareSet,
    rules: Rules,
) -> Square {
    let images = symmetries.iter().map(|&(_, symmetry)| reply.image(symmetry, rules));
    let images = images.filter(|&it| open.contains(it));
    images.fold(reply, |least, image| std::cmp::min_by_key(least, image, |it| it.index()))
}

struct Reply {
    square: Square,
    allowance: u64,
    /// Other replies, each with the symmetry that turns it into this one.
    mirrors: Vec<(Square, SymmetryNumber)>,
}

/// The defender's replies as the root minimax deals them out, and the proof that their answers add up to.
struct Replies {
    rules: Rules,
    symmetries: Vec<(SymmetryNumber, Symmetry)>,
    /// The replies that are neither dealt out nor covered, and those of them to deal out now, last first.
    open: SquareSet,
    queue: Vec<Square>,
    allowance: u64,
    proof: Proof,
    /// Only at the first choice of replies.
    report: Option<Report>,
}

/// The replies that are being searched and those that are done, and where to tell of them.
struct Report {
    attack: Option<Cell>,
    busy: SquareSet,
    refuted: Vec<Cell>,
    budget: Budget,
}

impl Replies {
    fn new(prover: &mut ThreatSearch, is_quiet: bool, allowance: u64) -> Self {
        let is_first = prover.path.len() <= 1 && prover.is_main_line();
        Self {
            rules: prover.job.root.rules(),
            symmetries: if is_quiet { prover.symmetries() } else { vec![] },
            open: *prover.board().empty(),
            queue: vec![],
            allowance,
            proof: Proof { zone: Zone::of_won_game(&prover.needs), draft: Draft::default() },
            report: is_first.then(|| Report {
                attack: prover.board().recent_move(0).map(Square::cell),
                busy: SquareSet::EMPTY,
                refuted: vec![],
                budget: prover.thread.budget.clone(),
            }),
        }
    }

    fn pass(&mut self, Proof { mut zone, draft }: Proof, prover: &ThreatSearch) {
        self.open &= zone.critical(&prover.needs);
        zone.take_back_pass(&prover.needs);
        self.proof.zone.include(&zone);
        prover.drafting(|| self.proof.draft.answer(None, draft));
    }

    /// The `fouls` are the replies that nothing else has answered.
    fn finish(mut self, fouls: &SquareSet, prover: &mut ThreatSearch) -> Proof {
        let (Proof { zone, draft }, windows) = (&mut self.proof, prover.needs.windows);
        for foul in fouls.iter() {
            zone.rely_on_foul(prover.board(), foul, windows);
            prover.drafting(|| draft.foul(foul));
        }
        zone.rely_on_a_move(prover.board());
        prover.drafting(|| draft.end_replies());
        self.proof
    }

    fn note_busy(&mut self, square: Square, is_busy: bool) {
        if let Some(Report { attack, busy, refuted, budget }) = &mut self.report {
            busy.set(square, is_busy);
            refuted.extend(Some(square.cell()).filter(|_| !is_busy));
            let waiting = self.queue.iter().rev().copied().filter(|&it| self.open.contains(it));
            budget.report_replies(*attack, refuted, busy.iter().chain(waiting).map(Square::cell));
        }
    }
}

impl MoveList for Replies {
    type Move = Reply;
    /// The answer if there is one, and the nodes that it took.
    type Result = (Option<(Square, Proof)>, u64);

    fn len(&self) -> usize {
        self.queue.len()
    }

    fn pop(&mut self) -> Option<Reply> {
        let square = std::iter::from_fn(|| self.queue.pop()).find(|&it| self.open.contains(it))?;
        let (rules, mut mirrors) = (self.rules, vec![]);
        let square = least_image(square, &self.symmetries, &self.open, rules);
        self.open.set(square, false);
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
        let Some((square, proof)) = answer else {
            return Some((None, nodes));
        };
        self.allowance = self.allowance.saturating_sub(nodes);
        self.proof.zone.include(&proof.zone);
        self.proof.draft.append(proof.draft);
        self.note_busy(square, false);
        None
    }
}
