//! Picks from the certificate of a proof by threats the positions whose proofs are too large to find again quickly.

use mnk_rules::variant::Properties;
use mnk_rules::{Player, Position};

use crate::board::patterns::{Board, Pattern, Square, SquareSet};
use crate::book::strategy::{CELL_BYTES, Cells, ROOM_BYTES, Rule, cell, number};
use crate::certificate::LEMMA;
use crate::certificate::steps::{ADAPT, END, FORCE, MOVE, PASS, REPLY};
use crate::prove::threats::windows::{Needs, Windows};
use crate::prove::threats::zone::Zone;

/// Lemmas share their steps, so a proof's size is the size of a set. It is estimated from one step in this many.
const SAMPLING: usize = 32;

/// A rule for `root`, and for each later position whose proof holds more than `size` turns of the defender.
///
/// `records` follow the first line of a checked certificate that x wins there. `None` unless its proof is by threats.
pub(super) fn distil(root: &Position, records: &[u8], size: usize) -> Option<Vec<Rule>> {
    let windows = Windows::new(root.rules());
    let mut reader = Reader {
        bytes: records.iter(),
        board: Board::new(root),
        needs: Needs::new(&windows, root, Player::X),
        root_len: root.empty_count(),
        lemmas: vec![],
        turns: 0,
        most_samples: size / SAMPLING,
        rules: vec![],
    };
    while reader.number()? == LEMMA {
        let _flags = reader.number()?;
        let mut stones = vec![];
        for side in Player::ALL {
            for _ in 0..reader.number()? {
                stones.push((square(reader.number()?), side));
            }
        }
        let lemma = reader.with_stones(&stones, |it| Some((it.attack()?, it.stones())))?;
        reader.lemmas.push(lemma);
    }
    reader.attack()?;
    Some(reader.rules)
}

#[derive(Clone)]
struct Summary {
    zone: Zone,
    /// The numbers of the sampled turns within the proof, as far as it takes to tell that it is large.
    samples: Vec<usize>,
}

struct Reader<'a> {
    bytes: std::slice::Iter<'a, u8>,
    board: Board,
    needs: Needs<'a>,
    /// The empty cells of the root.
    root_len: usize,
    /// Each with the stones of x and of o.
    lemmas: Vec<(Summary, [SquareSet; 2])>,
    turns: usize,
    most_samples: usize,
    rules: Vec<Rule>,
}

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

    fn stones(&self) -> [SquareSet; 2] {
        Player::ALL.map(|side| self.board.stones(side).collect())
    }

    /// Does `work` with more stones on the board, and with x to move, as it is in between too.
    fn with_stones<T>(
        &mut self,
        stones: &[(Square, Player)],
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        for &(square, owner) in stones {
            for side in Player::ALL {
                self.board.play_or_pass((side == owner).then_some(square));
            }
            self.needs.change(square, owner == Player::X, 1);
        }
        let result = work(self);
        for &(square, owner) in stones {
            self.board.undo();
            self.board.undo();
            self.needs.change(square, owner == Player::X, -1);
        }
        result
    }

    fn attack(&mut self) -> Option<Summary> {
        let square = match self.number()? {
            ADAPT => return self.adapt(),
            step => square(step.checked_sub(MOVE)?),
        };
        let mut summary = Summary { zone: Zone::of_won_game(&self.needs), samples: vec![] };
        if self.board.strongest_pattern(square, Player::X) == Pattern::Five {
            summary.zone.rely_on_five(&self.board, square);
        } else {
            self.with_stones(&[(square, Player::X)], |reader| reader.defend(&mut summary))?;
            summary.zone.rely_on_legal(&mut self.board, square);
        }
        summary.zone.take_back_attack(square, &self.needs);
        if summary.samples.len() > self.most_samples
            || self.board.empty().len() as usize == self.root_len
        {
            self.keep(square, &summary.zone);
        }
        Some(summary)
    }

    fn adapt(&mut self) -> Option<Summary> {
        let (number, windows) = (self.number()?, self.needs.windows);
        let mirror =
            windows.mirrors.iter().position(|it| usize::from(it.number.0) == number % 8)?;
        let (summary, [attackers, defenders]) = self.lemmas.get(number / 8)?;
        let ([own, others], forth) = (self.stones(), &windows.mirrors[mirror]);
        let (others, mut zone) = (forth.set(&(own | others)) - *attackers, summary.zone.clone());
        zone.adapt(&self.needs, &(others - *defenders), &(*defenders - others));
        Some(Summary {
            zone: zone.image(windows.inverse(mirror), forth),
            samples: summary.samples.clone(),
        })
    }

    fn defend(&mut self, summary: &mut Summary) -> Option<()> {
        self.number().filter(|&step| step == FORCE)?;
        self.turns += 1;
        summary.samples.extend(Some(self.turns).filter(|it| it.is_multiple_of(SAMPLING)));
        let mut has_pass = false;
        loop {
            let branch = match self.number()? {
                END => break,
                PASS => {
                    let mut branch = self.attack()?;
                    branch.zone.take_back_pass(&self.needs);
                    has_pass = true;
                    branch
                }
                reply => {
                    let square = square((reply - REPLY) / 2);
                    self.with_stones(&[(square, Player::O)], |reader| {
                        let mut branch = reader.attack()?;
                        branch.zone.take_back_reply(square, &reader.needs);
                        Some(branch)
                    })?
                }
            };
            summary.zone.include(&branch.zone);
            if summary.samples.len() <= self.most_samples {
                summary.samples.extend(branch.samples);
                summary.samples.sort_unstable();
                summary.samples.dedup();
            }
        }
        summary.zone.kept = if has_pass { summary.zone.kept } else { SquareSet::ALL };
        Some(())
    }

    /// Makes a rule of the winning move on `square`. It has a zone if any further stone is harmless.
    fn keep(&mut self, square: Square, zone: &Zone) {
        let cells =
            |squares: SquareSet| squares.iter().map(|it| number(it.cell())).collect::<Cells>();
        let ([attackers, defenders], empty) = (self.stones(), *self.board.empty());
        let kept = match self.board.rules().variant().has(Properties::EXTRA_STONE_NEVER_HURTS) {
            true => SquareSet::EMPTY,
            false if self.needs.has_full_window() => defenders,
            false => defenders & zone.kept,
        };
        let (mut squares, mut rooms) = ([0; CELL_BYTES], [0; ROOM_BYTES]);
        cells(zone.squares & empty).iter().for_each(|at| squares[at / 8] |= 1 << (at % 8));
        for (at, room) in zone.room(&self.needs).enumerate() {
            rooms[at / 4] |= room.min(3) << (at % 4 * 2);
        }
        let has_zone = !empty.is_subset(zone.critical(&self.needs));
        let zone = squares.into_iter().chain(rooms).filter(|_| has_zone).collect();
        let [attackers, defenders, kept] = [attackers, defenders, kept].map(cells);
        self.rules.push(Rule { attackers, defenders, kept, cell: square.cell(), zone });
    }
}

/// A book numbers the cells as a certificate does.
fn square(number: usize) -> Square {
    cell(number).into()
}
