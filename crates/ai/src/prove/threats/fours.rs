//! The complete search for a win by fours, of any length.
//!
//! The [quick one](crate::board::patterns::Board::find_vcf) follows only short chains in which each four prepares the next.
//! This one also tries the fours that seem idle, since they may serve much later, or make a block of x a foul.

use mnk_rules::Cell;
use smallvec::SmallVec;

use super::search::ThreatSearch;
use crate::board::patterns::{Forced, Square, SquareSet, halves};
use crate::engine::Skill;
use crate::support::Result;

/// How a search by fours has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fours {
    /// The table has the later moves.
    Win(Square),
    NoWin,
    /// The next search goes on from the dead ends that this one has found.
    Unfinished,
}

impl ThreatSearch<'_> {
    /// The attacker is to move. The search stops once the thread has counted to `deadline`.
    pub(super) fn fours(&mut self, deadline: u64) -> Result<Fours> {
        let (attacker, first_node) = (self.job.attacker, self.thread.nodes);
        let board = self.board();
        let key = halves(board.key());
        let allowed = match board.forced() {
            Forced::Finish(five) => return Ok(Fours::Win(five)),
            Forced::Lost(_) => return Ok(Fours::NoWin),
            Forced::Block(_) | Forced::BlockEither(_) => board.blocks(),
            Forced::Free => None,
        };
        // The fours in line with the latest come first, since most wins go on there.
        let mut left: SquareSet = board.fours(attacker).collect();
        left &= allowed.unwrap_or(left);
        let near = board.recent_move(1).into_iter().flat_map(|it| board.fours_at(it, attacker));
        let mut fours = SmallVec::<[Square; 32]>::new();
        for four in near {
            fours.extend(left.contains(four).then_some(four));
            left.set(four, false);
        }
        fours.extend(left.iter());
        fours.retain(|&mut four| !board.is_foul(four, attacker));
        if fours.is_empty() || self.job.proofs.dead_ends.get(&key, |()| ()).is_some() {
            return Ok(Fours::NoWin);
        }
        if first_node >= deadline {
            return Ok(Fours::Unfinished);
        }
        for four in fours {
            match self.four(four, deadline)? {
                Fours::NoWin => {}
                Fours::Unfinished => return Ok(Fours::Unfinished),
                Fours::Win(_) => {
                    self.job.proofs.moves.insert(key, four, u64::MAX);
                    return Ok(Fours::Win(four));
                }
            }
        }
        self.job.proofs.dead_ends.insert(key, (), self.thread.nodes - first_node);
        Ok(Fours::NoWin)
    }

    /// The fours and the blocks of a win, up to the four that cannot be blocked. A short win comes before any other.
    pub(super) fn line_of_fours(&mut self) -> Result<Option<Vec<Cell>>> {
        let short = match self.board().forced() {
            Forced::Finish(five) => return Ok(Some(vec![five.cell()])),
            Forced::Free => self.board().find_vcf(Skill::FULL.vcf_depth),
            _ => None,
        };
        if let Some(win) = short
            && let Some(line) = self.line_after(win.first)?
        {
            return Ok(Some(line));
        }
        let found = self.fours(u64::MAX)?;
        self.poll_fouls()?;
        let Fours::Win(four) = found else { return Ok(None) };
        self.line_after(four)
    }

    /// The same from `four` on, if that wins. A defender who is left with nothing but fouls has drawn.
    fn line_after(&mut self, four: Square) -> Result<Option<Vec<Cell>>> {
        let rest = self.after(Some(four), |search| match search.board().forced() {
            Forced::Block(block) | Forced::BlockEither([block, _]) => {
                let rest = search.after(Some(block), Self::line_of_fours)?;
                Ok(rest.map(|rest| [vec![block.cell()], rest].concat()))
            }
            _ => Ok(search.board().has_legal_move().then(Vec::new)),
        })?;
        self.poll_fouls()?;
        Ok(rest.map(|rest| [vec![four.cell()], rest].concat()))
    }

    /// Plays a four, and each block of it.
    fn four(&mut self, four: Square, deadline: u64) -> Result<Fours> {
        self.count_node()?;
        self.board().play(four);
        let after_block = |search: &mut Self, block| {
            search.board().play(block);
            let result = search.fours(deadline);
            search.board().undo();
            result
        };
        let result = match self.board().forced() {
            Forced::Lost(_) if self.board().has_legal_move() => Ok(Fours::Win(four)),
            Forced::Block(block) => after_block(self, block),
            Forced::BlockEither([one, other]) => match after_block(self, one) {
                Ok(Fours::Win(_)) => after_block(self, other),
                failure => failure,
            },
            _ => Ok(Fours::NoWin),
        };
        self.board().undo();
        result
    }
}
