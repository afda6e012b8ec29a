//! Picks from the certificate of a proof by threats the positions whose proofs are too large to find again quickly.

use mnk_rules::{Cell, Position};

use super::zone::{Needs, Windows, Zone};
use crate::certificate::LEMMA;
use crate::certificate::steps::{CITE, END, EXPAND, EXTEND, MOVE, PASS, REPLY};
use crate::engine::square::Square;

/// Lemmas share their steps, so a proof's size is the size of a set. It is estimated from one step in this many.
const SAMPLING: usize = 32;

/// A position that the side to move wins.
pub(crate) struct HardWin {
    /// The stones that the certificate's position does not have: the attacker's, and the defender's.
    pub(crate) stones: [Vec<Cell>; 2],
    pub(crate) cell: Cell,
    /// `None` if no further stone is harmless.
    pub(crate) zone: Option<Room>,
}

/// Where further stones are harmless.
pub(crate) struct Room {
    /// They may not lie on these.
    pub(crate) played: Vec<Cell>,
    /// For each [window](crate::windows), how many it may hold. `None` is any number.
    pub(crate) windows: Vec<Option<u8>>,
}

/// The positions whose proofs hold more than `size` turns of the defender. `records` follow the first line of a checked
/// certificate that the side to move wins `root`. `None` if the threat prover did not write it.
pub(crate) fn hard_wins(root: &Position, records: &[u8], size: usize) -> Option<Vec<HardWin>> {
    let windows = Windows::new(root.rules());
    let mut reader = Reader {
        root,
        bytes: records.iter(),
        needs: Needs::new(&windows, root, root.side()),
        stones: [vec![], vec![]],
        lemmas: vec![],
        turns: 0,
        most_samples: size / SAMPLING,
        wins: vec![],
    };
    while reader.number()? == LEMMA {
        reader.lemma()?;
    }
    reader.attack().map(|_| reader.wins)
}

#[derive(Clone)]
struct Summary {
    zone: Zone,
    /// The numbers of the sampled turns within the proof, as far as it takes to tell that it is large.
    samples: Vec<usize>,
}

struct Reader<'a> {
    root: &'a Position,
    bytes: std::slice::Iter<'a, u8>,
    needs: Needs<'a>,
    stones: [Vec<Square>; 2],
    /// Each with the defender's stones.
    lemmas: Vec<(Summary, Vec<Square>)>,
    turns: usize,
    most_samples: usize,
    wins: Vec<HardWin>,
}

const ATTACKER: usize = 0;
const DEFENDER: usize = 1;

impl Reader<'_> {
    fn number(&mut self) -> Option<usize> {
        let mut number = 0;
        for (shift, byte) in (0..).step_by(7).zip(&mut self.bytes) {
            number |= usize::from(byte & 0x7f) << shift;
            if byte & 0x80 == 0 {
                return Some(number);
            }
        }
        None
    }

    fn square(&self, number: usize) -> Square {
        let height = self.root.rules().height();
        Square::new(number / height, number % height)
    }

    fn place(&mut self, side: usize, square: Square) {
        self.needs.change(square, side == ATTACKER, 1);
        self.stones[side].push(square);
    }

    fn take_back(&mut self, side: usize) -> Option<Square> {
        self.stones[side].pop().inspect(|&square| self.needs.change(square, side == ATTACKER, -1))
    }

    fn lemma(&mut self) -> Option<()> {
        let _flags = self.number()?;
        for side in [ATTACKER, DEFENDER] {
            for _ in 0..self.number()? {
                let number = self.number()?;
                self.place(side, self.square(number));
            }
        }
        let summary = self.attack()?;
        self.lemmas.push((summary, self.stones[DEFENDER].clone()));
        while self.take_back(ATTACKER).or_else(|| self.take_back(DEFENDER)).is_some() {}
        Some(())
    }

    fn attack(&mut self) -> Option<Summary> {
        match self.number()? {
            CITE => {
                let number = self.number()? / 8;
                let mut summary = self.lemmas.get(number)?.0.clone();
                summary.zone.cover_all();
                Some(summary)
            }
            EXTEND => {
                let number = self.number()?;
                let (mut summary, defenders) = self.lemmas.get(number)?.clone();
                let is_missing = |stone: &Square| !self.stones.iter().any(|it| it.contains(stone));
                for stone in defenders.into_iter().filter(is_missing) {
                    summary.zone.take_back_reply(stone, &self.needs);
                }
                Some(summary)
            }
            step => self.play(self.square(step.checked_sub(MOVE)?)),
        }
    }

    fn play(&mut self, square: Square) -> Option<Summary> {
        self.place(ATTACKER, square);
        let mut summary = Summary { zone: Zone::of_won_game(&self.needs), samples: vec![] };
        if !self.needs.has_line_through(square, self.root.rules().k()) {
            self.defend(&mut summary)?;
        }
        self.take_back(ATTACKER);
        summary.zone.take_back_attack(square, &self.needs);
        if summary.samples.len() > self.most_samples {
            self.keep(square, &summary.zone);
        }
        Some(summary)
    }

    fn defend(&mut self, summary: &mut Summary) -> Option<()> {
        self.number().filter(|&step| step == EXPAND)?;
        self.turns += 1;
        summary.samples.extend(Some(self.turns).filter(|it| it.is_multiple_of(SAMPLING)));
        loop {
            let mut branch;
            match self.number()? {
                END => return Some(()),
                PASS => {
                    branch = self.attack()?;
                    branch.zone.take_back_pass(&self.needs);
                }
                reply if reply.is_multiple_of(2) => {
                    self.place(DEFENDER, self.square((reply - REPLY) / 2));
                    branch = self.attack()?;
                    let square = self.take_back(DEFENDER)?;
                    branch.zone.take_back_reply(square, &self.needs);
                }
                _ => return None,
            }
            summary.zone.include(&branch.zone);
            if summary.samples.len() <= self.most_samples {
                summary.samples.extend(branch.samples);
                summary.samples.sort_unstable();
                summary.samples.dedup();
            }
        }
    }

    fn keep(&mut self, square: Square, zone: &Zone) {
        let (critical, cells) = (zone.critical(&self.needs), self.root.rules().cells());
        let is_harmless = |square: Square| {
            !critical.contains(square) && !self.stones.iter().any(|it| it.contains(&square))
        };
        let zone = self.root.legal_moves().any(|it| is_harmless(it.into())).then(|| Room {
            played: cells.filter(|&cell| zone.plays(cell.into())).collect(),
            windows: zone.room(&self.needs),
        });
        let stones = self.stones.each_ref().map(|own| own.iter().map(|it| it.cell()).collect());
        self.wins.push(HardWin { stones, cell: square.cell(), zone });
    }
}
