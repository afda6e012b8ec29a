//! What the fives and fours on the board decide, and the moves that they leave. Nothing here holds under misère.

use mnk_rules::Player;

use super::pattern::Pattern;
use super::square::{Square, SquareSet};
use super::{Board, DIRECTIONS};
use crate::support::are_in_line;

/// A victory by continuous fours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Vcf {
    pub(crate) first: Square,
    pub(crate) plies: u32,
}

/// What the cells that finish a line demand of the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Forced {
    Finish(Square),
    Block(Square),
    /// Under caro, a four with one end closed is stopped on its gap and at its other end.
    BlockEither([Square; 2]),
    /// The opponent can finish here, and no legal move stops all its fives.
    Lost(Square),
    Free,
}

impl Board {
    #[inline]
    pub(crate) fn forced(&self) -> Forced {
        let (side, opponent) = (self.side(), self.side().opponent());
        if !self.has_five(side) && !self.has_five(opponent) {
            return Forced::Free;
        }
        let mut threats = self.fives(opponent);
        match (self.fives(side).next(), threats.next()) {
            (Some(five), _) => Forced::Finish(five),
            (None, Some(threat)) if self.lines_can_be_enclosed => self.enclosing_blocks(threat),
            (None, Some(threat)) if threats.any(|other| other != threat) => Forced::Lost(threat),
            (None, Some(threat)) if self.is_foul(threat, side) => Forced::Lost(threat),
            (None, Some(threat)) => Forced::Block(threat),
            (None, None) => Forced::Free,
        }
    }

    /// The moves that stop every five of the opponent, on its square or by closing its second end.
    fn enclosing_blocks(&self, threat: Square) -> Forced {
        let (side, variant, mut blocks) = (self.side(), self.rules().variant(), *self.empty());
        for five in self.fives(!side) {
            for (len, flanks) in self.runs_of_five(five, !side) {
                let is_half_closed = flanks.clone().any(|flank| self.owner(flank) == Some(side));
                let can_be_closed = is_half_closed && !variant.is_line(!side, len, true);
                blocks &= flanks.filter(|_| can_be_closed).chain([five]).collect();
            }
        }
        let mut blocks = blocks.iter();
        match (blocks.next(), blocks.next()) {
            (Some(one), Some(other)) => Forced::BlockEither([one, other]),
            (Some(only), None) => Forced::Block(only),
            (None, _) => Forced::Lost(threat),
        }
    }

    /// The [runs](Board::run) with which `side` would finish on `five`.
    pub(crate) fn runs_of_five(
        &self,
        five: Square,
        side: Player,
    ) -> impl Iterator<Item = (usize, impl Iterator<Item = Square> + Clone)> {
        let patterns = self.patterns(five, side);
        let directions = (0..DIRECTIONS).filter(move |&it| patterns[it] == Pattern::Five);
        directions.map(move |direction| self.run(five, side, direction))
    }

    /// The moves that stop the opponent's fives, if it has some and they can be stopped.
    pub(crate) fn blocks(&self) -> Option<SquareSet> {
        match self.forced() {
            Forced::Block(block) => Some(SquareSet::single(block)),
            Forced::BlockEither(blocks) => Some(blocks.into_iter().collect()),
            Forced::Finish(_) | Forced::Lost(_) | Forced::Free => None,
        }
    }

    /// Whether the mover would make a four or an open three at a square.
    #[inline]
    pub(crate) fn makes_threat(&self, square: Square) -> bool {
        self.strongest_pattern(square, self.side()) >= Pattern::OpenThree
    }

    #[inline]
    pub(crate) fn strongest_pattern(&self, square: Square, side: Player) -> Pattern {
        self.patterns(square, side).into_iter().fold(Pattern::Dead, Ord::max)
    }

    /// What `side` would gain at a square where it makes a four.
    #[inline]
    fn worth_of_four(&self, square: Square, side: Player) -> Four {
        let patterns = self.patterns(square, side);
        let count = |least: Pattern| patterns.iter().filter(|&&pattern| pattern >= least).count();
        match (count(Pattern::Four) + count(Pattern::OpenFour), count(Pattern::Three)) {
            _ if self.is_foul(square, side) => Four::Idle,
            (2.., _) if self.lines_can_be_enclosed => Four::Doubtful,
            (2.., _) => Four::Fork,
            (1, 2..) => Four::WithThree,
            _ => Four::Idle,
        }
    }

    /// Looks for a win in which each of the mover's stones, `most` of them before the last, makes a four.
    ///
    /// Neither side may have a five. Only chains in which each four prepares the next are tried, so finding none
    /// proves nothing. A win is real unless it leaves the defender nothing but fouls, which is a draw.
    #[inline]
    pub(crate) fn find_vcf(&mut self, most: u32) -> Option<Vcf> {
        VcfSearch::<false>::new(self).start(most)
    }

    /// If the opponent threatens a win by at most `most` fours, the only moves that may hold. Neither side may have a
    /// five.
    ///
    /// A stone elsewhere takes no square of the opponent's chain, and makes no four now or with a forced reply, so the
    /// chain still wins. Under renju and caro a stone does more than that, and the moves are a good guess.
    pub(crate) fn defences(&mut self, most: u32) -> Option<SquareSet> {
        if most == 0 {
            return None;
        }
        let mut defences = self.fork_defences().or_else(|| {
            self.pass();
            let mut search = VcfSearch::<true>::new(self);
            let zone = search.start(most).map(|_| search.zone);
            self.undo();
            zone
        })?;
        defences.extend(self.fours(self.side()));
        defences &= *self.empty();
        Some(defences)
    }

    /// The squares that spoil all the opponent's forks, if it has any: a fork is spoilt on its own square, or on one
    /// of its fives if it has only two.
    fn fork_defences(&mut self) -> Option<SquareSet> {
        let opponent = self.side().opponent();
        let is_fork = |&four: &Square| self.worth_of_four(four, opponent) == Four::Fork;
        let mut forks = self.fours(opponent).filter(is_fork).peekable();
        forks.peek()?;
        let mut defences = SquareSet::ALL;
        for fork in forks.collect::<SquareSet>().iter() {
            let mut spoilers = SquareSet::single(fork);
            let mut fives = self.fives_after(fork, opponent);
            if let (Some(one), Some(other), None) = (fives.next(), fives.next(), fives.next()) {
                spoilers.extend([one, other]);
            }
            defences &= spoilers;
        }
        Some(defences)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Four {
    /// Leaves two fives, of which one reply blocks only one.
    Fork,
    /// Leaves two fives, which under caro one reply may still stop.
    Doubtful,
    /// Also makes a three, so another four can follow.
    WithThree,
    Idle,
}

/// A search of continuous fours. With `ZONE` it collects the squares where a defending stone might break the win.
struct VcfSearch<'a, const ZONE: bool> {
    board: &'a mut Board,
    zone: SquareSet,
    /// The fours that may still be tried, which bounds the work on crowded boards.
    tries: u32,
}

impl<'a, const ZONE: bool> VcfSearch<'a, ZONE> {
    const TRIES: u32 = 64;

    #[inline]
    fn new(board: &'a mut Board) -> Self {
        Self { board, zone: SquareSet::EMPTY, tries: Self::TRIES }
    }

    #[inline]
    fn start(&mut self, most: u32) -> Option<Vcf> {
        let branches = Self::promising(self.board, self.board.fours(self.board.side()));
        self.attack(branches, most)
    }

    /// A fork among `fours` as the error, or else those that prepare another four or may leave no legal reply.
    #[inline]
    fn promising(board: &Board, fours: impl Iterator<Item = Square>) -> Result<Branches, Square> {
        let (mut branches, side) = (Branches::new(), board.side());
        for four in fours {
            match board.worth_of_four(four, side) {
                Four::Fork => return Err(four),
                _ if branches.is_full() => {}
                Four::Doubtful => branches.insert(0, four),
                Four::WithThree => branches.push(four),
                Four::Idle if board.has_fouls[!side as usize] && Self::may_trap(board, four) => {
                    branches.insert(0, four);
                }
                Four::Idle => {}
            }
        }
        Ok(branches)
    }

    /// Whether the gap of the four on `square`, where a four could be made too, may be a foul for the defender.
    fn may_trap(board: &Board, square: Square) -> bool {
        let side = board.side();
        board.fours_at(square, side).any(|gap| gap != square && board.may_be_foul(gap, !side))
    }

    fn attack(&mut self, branches: Result<Branches, Square>, most: u32) -> Option<Vcf> {
        // Where only a fork leaves no reply, any other four needs one more to follow.
        let defender = !self.board.side() as usize;
        let least =
            if self.board.lines_can_be_enclosed || self.board.has_fouls[defender] { 1 } else { 2 };
        match branches {
            Err(fork) if most > 0 => {
                if ZONE {
                    self.zone.set(fork, true);
                    self.zone.extend(self.board.fives_after(fork, self.board.side()));
                    self.zone.extend(self.board.fours(self.board.side().opponent()));
                }
                Some(Vcf { first: fork, plies: 3 })
            }
            Ok(fours) if most >= least => fours.into_iter().find_map(|four| self.force(four, most)),
            _ => None,
        }
    }

    /// Plays a four and each reply, and goes on from there.
    fn force(&mut self, four: Square, most: u32) -> Option<Vcf> {
        self.tries = self.tries.checked_sub(1)?;
        let defender = self.board.side().opponent();
        self.board.play(four);
        let plies = match self.board.forced() {
            Forced::Lost(_) => Some(1),
            Forced::Block(reply) => self.plies_after(reply, four, most),
            Forced::BlockEither(replies) => replies.into_iter().try_fold(0, |longest, reply| {
                Some(self.plies_after(reply, four, most)?.max(longest))
            }),
            Forced::Finish(_) | Forced::Free => None,
        };
        if ZONE && plies.is_some() {
            self.add_replies(four);
        }
        self.board.undo();
        let plies = plies? + 2;
        if ZONE {
            self.zone.extend(self.board.fours(defender));
        }
        Some(Vcf { first: four, plies })
    }

    /// The length of the win that follows the `reply` to a `four`.
    fn plies_after(&mut self, reply: Square, four: Square, most: u32) -> Option<u32> {
        self.board.play(reply);
        let attacker = self.board.side();
        let branches = match self.board.forced() {
            Forced::Free => Self::promising(self.board, self.board.fours_at(four, attacker)),
            Forced::Block(block)
                if self.board.strongest_pattern(block, attacker) >= Pattern::Four =>
            {
                Self::promising(self.board, std::iter::once(block))
            }
            _ => Ok(Branches::new()),
        };
        let win = self.attack(branches, most - 1);
        self.board.undo();
        win.map(|win| win.plies)
    }

    /// Adds the `four` just played, and the squares on which an earlier stone would change the answer to it.
    fn add_replies(&mut self, four: Square) {
        let (board, defender) = (&*self.board, self.board.side());
        self.zone.set(four, true);
        for five in board.fives(!defender) {
            self.zone.set(five, true);
            if board.lines_can_be_enclosed {
                self.zone.extend(board.runs_of_five(five, !defender).flat_map(|(_, ends)| ends));
            } else if board.is_foul(five, defender) {
                let is_near = |it: &Square| are_in_line(it.cell(), five.cell(), board.rules().k());
                self.zone.extend(board.empty().iter().filter(is_near));
            }
        }
    }
}

type Branches = arrayvec::ArrayVec<Square, 12>;
