//! Picks from the certificate of a proof by threats the positions whose proofs are too large to find again quickly.

use mnk_rules::{Player, Position};

use crate::board::patterns::Square;
use crate::book::gomoku::{HEADER, PLAYED_BYTES, ROOM_BYTES, RULES, cell, number};
use crate::certificate::LEMMA;
use crate::certificate::steps::{CITE, END, EXPAND, EXTEND, MOVE, PASS, REPLY};
use crate::prove::threats::zone::{Needs, Windows, Zone};

/// Lemmas share their steps, so a proof's size is the size of a set. It is estimated from one step in this many.
const SAMPLING: usize = 32;

/// The file of a book with a rule for each position whose proof holds more than `size` turns of the defender.
///
/// `certificate` has to have been checked. `None` unless it is the threat prover's proof that x wins gomoku.
pub fn distil(certificate: &[u8], size: usize) -> Option<Vec<u8>> {
    let records = certificate.strip_prefix(b"mnk-proof 1 win 15,15,5\n")?;
    let windows = Windows::new(RULES);
    let mut reader = Reader {
        bytes: records.iter(),
        needs: Needs::new(&windows, &Position::new(RULES), Player::X),
        stones: [vec![], vec![]],
        lemmas: vec![],
        turns: 0,
        most_samples: size / SAMPLING,
        rules: vec![],
    };
    while reader.number()? == LEMMA {
        reader.lemma()?;
    }
    reader.attack()?;
    // Rules that are alike compress better side by side.
    reader.rules.sort_unstable();
    reader.rules.dedup();
    Some([HEADER, &miniz_oxide::deflate::compress_to_vec(&reader.rules.concat(), 10)].concat())
}

#[derive(Clone)]
struct Summary {
    zone: Zone,
    /// The numbers of the sampled turns within the proof, as far as it takes to tell that it is large.
    samples: Vec<usize>,
}

struct Reader<'a> {
    bytes: std::slice::Iter<'a, u8>,
    needs: Needs<'a>,
    stones: [Vec<Square>; 2],
    /// Each with the defender's stones.
    lemmas: Vec<(Summary, Vec<Square>)>,
    turns: usize,
    most_samples: usize,
    /// Each as the book's file has it.
    rules: Vec<Vec<u8>>,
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
                self.place(side, square(number));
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
            step => self.play(square(step.checked_sub(MOVE)?)),
        }
    }

    fn play(&mut self, square: Square) -> Option<Summary> {
        self.place(ATTACKER, square);
        let mut summary = Summary { zone: Zone::of_won_game(&self.needs), samples: vec![] };
        if !self.needs.has_line_through(square, RULES.k()) {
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
                    self.place(DEFENDER, square((reply - REPLY) / 2));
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

    /// Makes a rule of the winning move on `square`. It has a zone if any further stone is harmless.
    fn keep(&mut self, square: Square, zone: &Zone) {
        let (mut bytes, byte) = (vec![], |square: &Square| number(square.cell()) as u8);
        for stones in &self.stones {
            let mut stones = Vec::from_iter(stones.iter().map(byte));
            stones.sort_unstable();
            bytes.extend([stones.len() as u8].into_iter().chain(stones));
        }
        let (critical, squares) = (zone.critical(&self.needs), || RULES.cells().map(Square::from));
        let is_taken = |square| self.stones.iter().any(|it| it.contains(&square));
        let has_zone = squares().any(|it| !critical.contains(it) && !is_taken(it));
        bytes.extend([byte(&square), has_zone.into()]);
        if has_zone {
            let (mut played, mut rooms) = ([0; PLAYED_BYTES], [0; ROOM_BYTES]);
            for at in squares().filter(|&it| zone.plays(it)).map(|it| number(it.cell())) {
                played[at / 8] |= 1 << (at % 8);
            }
            for (at, room) in zone.room(&self.needs).enumerate() {
                rooms[at / 4] |= room.min(3) << (at % 4 * 2);
            }
            bytes.extend(played.into_iter().chain(rooms));
        }
        self.rules.push(bytes);
    }
}

/// The book numbers the cells as a certificate does.
fn square(number: usize) -> Square {
    cell(number).into()
}
