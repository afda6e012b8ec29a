//! What the fives and fours on the board decide, and the moves that they leave. Nothing here holds under misère.

use mnk_rules::Player;

use super::board::Board;
use super::pattern::Pattern;
use super::square::{Square, SquareSet};

/// A victory by continuous fours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Vcf {
    pub(super) first: Square,
    pub(super) plies: u32,
}

/// What the cells that finish a line demand of the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Forced {
    Finish(Square),
    Block(Square),
    /// The opponent can finish here and elsewhere too.
    Lost(Square),
    Free,
}

impl Board {
    #[inline]
    pub(super) fn forced(&self) -> Forced {
        let (side, opponent) = (self.side(), self.side().opponent());
        if !self.has_five(side) && !self.has_five(opponent) {
            return Forced::Free;
        }
        let mut threats = self.fives(opponent);
        match (self.fives(side).next(), threats.next()) {
            (Some(five), _) => Forced::Finish(five),
            (None, Some(threat)) if threats.any(|other| other != threat) => Forced::Lost(threat),
            (None, Some(threat)) => Forced::Block(threat),
            (None, None) => Forced::Free,
        }
    }

    /// Whether the mover would make a four or an open three at a square.
    #[inline]
    pub(super) fn makes_threat(&self, square: Square) -> bool {
        self.strongest_pattern(square, self.side()) >= Pattern::OpenThree
    }

    #[inline]
    pub(super) fn strongest_pattern(&self, square: Square, side: Player) -> Pattern {
        self.patterns(square, side).into_iter().fold(Pattern::Dead, Ord::max)
    }

    /// What `side` would gain at a square where it makes a four.
    #[inline]
    fn worth_of_four(&self, square: Square, side: Player) -> Four {
        let patterns = self.patterns(square, side);
        let count = |least: Pattern| patterns.iter().filter(|&&pattern| pattern >= least).count();
        match (count(Pattern::Four) + count(Pattern::OpenFour), count(Pattern::Three)) {
            (2.., _) => Four::Fork,
            (1, 2..) => Four::WithThree,
            _ => Four::Idle,
        }
    }

    /// Looks for a win in which each of the mover's stones, `most` of them before the last, makes a four.
    ///
    /// Neither side may have a five. Only chains in which each four prepares the next are tried, so a win is real
    /// but finding none proves nothing.
    #[inline]
    pub(super) fn find_vcf(&mut self, most: u32) -> Option<Vcf> {
        VcfSearch::<false>::new(self).start(most)
    }

    /// If the opponent threatens a win by at most `most` fours, the only moves that may hold. Neither side may have a
    /// five.
    ///
    /// A stone elsewhere takes no square of the opponent's chain, and makes no four now or with a forced reply, so the
    /// chain still wins.
    pub(super) fn defences(&mut self, most: u32) -> Option<SquareSet> {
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

    /// A fork among `fours` as the error, or else those that prepare another four.
    #[inline]
    fn promising(board: &Board, fours: impl Iterator<Item = Square>) -> Result<Branches, Square> {
        let mut branches = Branches::new();
        for four in fours {
            match board.worth_of_four(four, board.side()) {
                Four::Fork => return Err(four),
                Four::WithThree if !branches.is_full() => branches.push(four),
                _ => {}
            }
        }
        Ok(branches)
    }

    fn attack(&mut self, branches: Result<Branches, Square>, most: u32) -> Option<Vcf> {
        match branches {
            Err(fork) if most > 0 => {
                if ZONE {
                    self.zone.set(fork, true);
                    self.zone.extend(self.board.fives_after(fork, self.board.side()));
                    self.zone.extend(self.board.fours(self.board.side().opponent()));
                }
                Some(Vcf { first: fork, plies: 3 })
            }
            Ok(fours) if most > 1 => fours.into_iter().find_map(|four| self.force(four, most)),
            _ => None,
        }
    }

    /// Plays a four and its reply, and goes on from there.
    fn force(&mut self, four: Square, most: u32) -> Option<Vcf> {
        self.tries = self.tries.checked_sub(1)?;
        let (attacker, defender) = (self.board.side(), self.board.side().opponent());
        let reply = self.board.fives_after(four, attacker).next()?;
        self.board.play(four);
        self.board.play(reply);
        let branches = match self.board.forced() {
            Forced::Free => Self::promising(self.board, self.board.fours_at(four, attacker)),
            Forced::Block(block) => Self::promising(self.board, std::iter::once(block)),
            Forced::Finish(_) | Forced::Lost(_) => Ok(Branches::new()),
        };
        let win = self.attack(branches, most - 1);
        self.board.undo();
        self.board.undo();
        let plies = win?.plies + 2;
        if ZONE {
            self.zone.extend([four, reply]);
            self.zone.extend(self.board.fours(defender));
        }
        Some(Vcf { first: four, plies })
    }
}

type Branches = arrayvec::ArrayVec<Square, 12>;
