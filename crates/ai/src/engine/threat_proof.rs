//! The threat-space search, which proves wins on boards too large to solve.
//!
//! The timed search only suggests the attacker's moves; nothing that it says is believed. At each of the defender's
//! turns the prover first wins against a pass, which shows the threat, and then against every reply in that win's
//! [`Zone`]: blocks and counter-threats alike. Where a pass cannot be beaten, every legal reply is tried.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::root::MAX_DEPTH;
use super::score::{self, Score};
use super::search::Searcher;
use super::square::Square;
use super::table::Bound;
use super::threats::Forced;
use super::zone::Zone;
use crate::budget::Result;

/// The nodes spent on finding a threat before all replies are tried instead.
const THREAT_EFFORT: u64 = 20_000;
const NO_LIMIT: u64 = u64::MAX;

/// A proved win for the attacker.
#[derive(Clone)]
pub(super) struct ThreatProof {
    /// The longest line of the proof, last move first.
    line: Vec<Square>,
    pub(super) zone: Zone,
}

impl ThreatProof {
    pub(super) fn line(&self) -> impl Iterator<Item = Square> {
        self.line.iter().rev().copied()
    }
}

/// Positions proved won for the side to move, by their whole 128-bit keys.
pub(super) struct ProofTable {
    known: Mutex<HashMap<u128, Arc<ThreatProof>>>,
    capacity: usize,
}

impl ProofTable {
    pub(super) fn new(bytes: usize) -> Self {
        // The line and the map's own entry take about half as much again.
        Self { known: Mutex::default(), capacity: bytes / (size_of::<ThreatProof>() * 3 / 2) }
    }

    fn known(&self) -> MutexGuard<'_, HashMap<u128, Arc<ThreatProof>>> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn get(&self, key: u128) -> Option<ThreatProof> {
        self.known().get(&key).map(|proof| ThreatProof::clone(proof))
    }

    fn put(&self, key: u128, proof: &ThreatProof) {
        let mut known = self.known();
        if known.len() >= self.capacity {
            known.clear();
        }
        known.insert(key, Arc::new(proof.clone()));
    }
}

/// One thread's part in a proof. `Ok(None)` from any method means unknown.
pub(super) struct ThreatProver<'a, 'b> {
    pub(super) searcher: &'a mut Searcher<'b>,
    pub(super) proofs: &'a ProofTable,
}

impl ThreatProver<'_, '_> {
    /// Proves that the side to move wins.
    pub(super) fn win(&mut self) -> Result<Option<ThreatProof>> {
        self.attack(NO_LIMIT)
    }

    /// Proves that the side to move loses.
    pub(super) fn loss(&mut self) -> Result<Option<ThreatProof>> {
        if self.search_for_a_result(NO_LIMIT)?.is_some_and(|(_, score)| score::is_loss(score)) {
            return self.defend();
        }
        Ok(None)
    }

    /// The attacker is to move, and `effort` nodes may go into choosing the move.
    fn attack(&mut self, effort: u64) -> Result<Option<ThreatProof>> {
        self.searcher.count_node()?;
        let board = &mut self.searcher.worker.board;
        match board.forced() {
            Forced::Finish(five) => {
                return Ok(Some(ThreatProof {
                    line: vec![five],
                    zone: Zone::of_finish(board, five),
                }));
            }
            Forced::Lost(_) => return Ok(None),
            // In mid-proof a win is expected. At the start, the search must first say that there is one.
            Forced::Block(block) if board.recent_move(0).is_some() => {
                return self.attack_with(block);
            }
            Forced::Block(_) => {}
            Forced::Free => {
                if let Some(win) = board.find_vcf(self.searcher.vcf_depth) {
                    return self.attack_with(win.first);
                }
            }
        }
        let key = board.key();
        if let Some(proof) = self.proofs.get(key) {
            return Ok(Some(proof));
        }
        let Some(square) = self.suggestion(effort)? else { return Ok(None) };
        Ok(self.attack_with(square)?.inspect(|proof| self.proofs.put(key, proof)))
    }

    pub(super) fn attack_with(&mut self, square: Square) -> Result<Option<ThreatProof>> {
        let proof = self.after(Some(square), Self::defend)?;
        Ok(proof.map(|ThreatProof { mut line, zone }| {
            line.push(square);
            ThreatProof { line, zone: zone.with(square) }
        }))
    }

    /// The defender is to move.
    fn defend(&mut self) -> Result<Option<ThreatProof>> {
        let board = &self.searcher.worker.board;
        let mut replies = *board.empty();
        if replies.is_empty() || board.has_five(board.side()) {
            return Ok(None);
        }
        let threat = self.after(None, |prover| prover.attack(THREAT_EFFORT))?;
        let threat = threat.map_or(Zone::EVERYWHERE, |threat| threat.zone);
        replies &= *threat.critical();
        let mut replies: Vec<Square> = replies.iter().collect();
        // Threads start at different replies, and find the rest already proved.
        let start = replies.len() * self.searcher.thread / self.searcher.threads;
        replies.rotate_left(start);
        let mut whole = ThreatProof { line: Vec::new(), zone: threat.before_pass() };
        for reply in replies {
            let Some(mut proof) = self.after(Some(reply), Self::win)? else { return Ok(None) };
            whole.zone |= &proof.zone;
            if proof.line.len() >= whole.line.len() {
                proof.line.push(reply);
                whole.line = proof.line;
            }
        }
        Ok(Some(whole))
    }

    /// Runs `step` after a move, or after a pass.
    fn after<T>(&mut self, square: Option<Square>, step: impl FnOnce(&mut Self) -> T) -> T {
        match square {
            Some(square) => self.searcher.worker.board.play(square),
            None => self.searcher.worker.board.pass(),
        }
        let result = step(self);
        self.searcher.worker.board.undo();
        result
    }

    /// A move that the timed search believes to win.
    fn suggestion(&mut self, effort: u64) -> Result<Option<Square>> {
        let board = &self.searcher.worker.board;
        let known = self.searcher.table.get(board.key(), 0);
        let tt_move =
            known.filter(|entry| score::is_win(entry.score) && entry.bound != Bound::Upper);
        if let Some(square) =
            tt_move.and_then(|entry| entry.best).filter(|&square| board.empty().contains(square))
        {
            return Ok(Some(square));
        }
        let result = self.search_for_a_result(effort)?;
        Ok(result.and_then(|(square, score)| score::is_win(score).then_some(square)))
    }

    /// Deepens the timed search until it sees the game decided.
    fn search_for_a_result(&mut self, effort: u64) -> Result<Option<(Square, Score)>> {
        let searcher = &mut *self.searcher;
        let empty = *searcher.worker.board.empty();
        if empty.is_empty() {
            return Ok(None);
        }
        searcher.worker.evaluator.load(&searcher.worker.board, searcher.network);
        let (moves, first_node) = (searcher.sensible_moves(&empty, true), searcher.nodes);
        let mut root = searcher.root(&moves);
        let deepest = MAX_DEPTH.min(2 * empty.len());
        while root.depth < deepest && searcher.nodes - first_node < effort {
            searcher.deepen(&mut root)?;
            if score::is_decisive(root.best().score) {
                return Ok(Some((root.best().square, root.best().score)));
            }
        }
        Ok(None)
    }
}
