//! Writes certificates, in the format that the `mnk-check` crate defines.
//!
//! A table of proofs forgets, and holds no children. So once a value is known, its prover walks the proof again and
//! writes each step, with the search as its guide.

pub(crate) mod steps;

use std::io::{self, BufWriter, Write};
use std::sync::{Mutex, PoisonError};

use mnk_rules::{Cell, Game, Player, Position};

pub(crate) use self::steps::{Branches, CellNumber, Lemma, Steps, SymmetryNumber};
use self::steps::{Bytes, push_number};
use crate::answer::{ClaimedValue, Value};
use crate::support::{Interrupted, Result, lock};

const CONCLUSION: usize = 0;
pub(crate) const LEMMA: usize = 1;
const PREMISE: usize = 2;

/// Steps of this many bytes become a lemma, which can be used again. Each nested step takes a byte, so this also keeps
/// them within the depth that the format allows.
pub(crate) const LEMMA_BYTES: usize = 48;

/// What a proof shows: that `prover` wins, or else that it does not lose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Goal {
    pub(crate) prover: Player,
    pub(crate) must_win: bool,
}

impl Goal {
    /// What it takes to prove a claim for `mover`, in the order of the conclusion.
    pub(crate) fn all_for(claim: ClaimedValue, mover: Player) -> Vec<Self> {
        let goal = |prover, must_win| Self { prover, must_win };
        match claim {
            ClaimedValue::Value(Value::Win) => vec![goal(mover, true)],
            ClaimedValue::Value(Value::Draw) => vec![goal(mover, false), goal(!mover, false)],
            ClaimedValue::Value(Value::Loss) => vec![goal(!mover, true)],
            ClaimedValue::NoWin => vec![goal(!mover, false)],
        }
    }

    /// The goal of the other side that holds exactly if this one does not.
    pub(crate) fn denied(self) -> Self {
        Self { prover: !self.prover, must_win: !self.must_win }
    }

    /// The side whose win is in question.
    pub(crate) fn attacker(self) -> Player {
        if self.must_win { self.prover } else { !self.prover }
    }
}

/// A certificate that is being written. Any thread may add to it.
pub(crate) struct Certificate<'a> {
    root: &'a Position,
    /// The bytes that a prover may use to remember its lemmas.
    pub(crate) memory: usize,
    output: Mutex<Output<'a>>,
}

struct Output<'a> {
    writer: BufWriter<&'a mut (dyn Write + Send)>,
    lemmas: u32,
    failure: Option<io::Error>,
}

impl<'a> Certificate<'a> {
    pub(crate) fn begin(
        game: &'a Game,
        claim: ClaimedValue,
        memory: usize,
        writer: &'a mut (dyn Write + Send),
    ) -> io::Result<Self> {
        let mut writer = BufWriter::with_capacity(1 << 16, writer);
        writeln!(writer, "mnk-proof 2 {claim} {game}")?;
        let output = Mutex::new(Output { writer, lemmas: 0, failure: None });
        Ok(Self { root: game.position(), memory, output })
    }

    /// Takes on trust what another certificate claims.
    pub(crate) fn premise(
        &self,
        game: &Game,
        claim: ClaimedValue,
        prover: Player,
    ) -> Result<Lemma> {
        let (claim, mut head) = (format!("{claim} {game}"), Bytes::new());
        let numbers = [PREMISE, prover as usize, claim.len()];
        numbers.into_iter().for_each(|number| push_number(&mut head, number));
        self.record(&head, claim.as_bytes())
    }

    /// Ends the file with the proofs of the goals. Returns whether it is whole: it is not if they were interrupted.
    pub(crate) fn conclude(self, proofs: Result<Vec<Steps>>) -> io::Result<bool> {
        let bytes =
            proofs.map(|proofs| proofs.into_iter().flat_map(|it| it.0).collect::<Vec<u8>>());
        let is_whole = bytes.and_then(|bytes| self.record(&[CONCLUSION as u8], &bytes)).is_ok();
        let mut output = self.output.into_inner().unwrap_or_else(PoisonError::into_inner);
        output.failure.map_or_else(|| output.writer.flush().map(|()| is_whole), Err)
    }

    /// Gives up, because the prover fails where it was said to succeed.
    pub(crate) fn contradiction(&self) -> Interrupted {
        let error = io::Error::new(io::ErrorKind::InvalidData, "the value does not hold up");
        lock(&self.output).failure.get_or_insert(error);
        Interrupted
    }

    fn record(&self, head: &[u8], body: &[u8]) -> Result<Lemma> {
        let output = &mut *lock(&self.output);
        if output.failure.is_none() {
            output.failure =
                [head, body].iter().try_for_each(|it| output.writer.write_all(it)).err();
        }
        output.lemmas += 1;
        output.failure.as_ref().map_or(Ok(Lemma(output.lemmas - 1)), |_| Err(Interrupted))
    }
}

/// The proof of one goal in one position, which is the certificate's or a later one.
pub(crate) struct Subproof<'a, 'w> {
    pub(crate) certificate: &'a Certificate<'w>,
    pub(crate) position: &'a Position,
    pub(crate) goal: Goal,
    /// The stones of the prover and of its opponent that the certificate's position does not have.
    stones: [Vec<CellNumber>; 2],
}

impl<'a, 'w> Subproof<'a, 'w> {
    pub(crate) fn new(
        certificate: &'a Certificate<'w>,
        position: &'a Position,
        goal: Goal,
    ) -> Self {
        let rules = position.rules();
        let stones = [goal.prover, !goal.prover].map(|player| {
            let is_new = |&cell: &Cell| {
                position.get(cell) == Some(player) && certificate.root.get(cell).is_none()
            };
            rules.cells().filter(is_new).map(|cell| CellNumber::new(cell, rules)).collect()
        });
        Self { certificate, position, goal, stones }
    }

    pub(crate) fn number(&self, cell: Cell) -> CellNumber {
        CellNumber::new(cell, self.position.rules())
    }

    /// A lemma about this position with more `stones` of the prover and of its opponent. With `granted`, it is about
    /// the blocking game of that position, in which the opponent has those cells too.
    pub(crate) fn lemma(
        &self,
        mover: Player,
        stones: [&[CellNumber]; 2],
        granted: Option<&[CellNumber]>,
        steps: &Steps,
    ) -> Result<Lemma> {
        let mut head = self.head(mover, granted.is_some());
        let lists = [[&self.stones[0], stones[0]], [&self.stones[1], stones[1]]];
        for parts in lists.into_iter().chain(granted.map(|granted| [granted, &[]])) {
            push_number(&mut head, parts[0].len() + parts[1].len());
            parts.into_iter().flatten().for_each(|cell| push_number(&mut head, cell.0.into()));
        }
        self.certificate.record(&head, &steps.0)
    }

    /// A lemma under gravity. `lines` are the bit sets of the prover's open lines and of its opponent's.
    pub(crate) fn gravity_lemma(
        &self,
        mover: Player,
        heights: impl Iterator<Item = usize>,
        lines: [&[u8]; 2],
        steps: &Steps,
    ) -> Result<Lemma> {
        let mut head = self.head(mover, false);
        heights.for_each(|height| push_number(&mut head, height));
        lines.into_iter().for_each(|lines| head.extend_from_slice(lines));
        self.certificate.record(&head, &steps.0)
    }

    fn head(&self, mover: Player, is_relaxed: bool) -> Bytes {
        let Goal { prover, must_win } = self.goal;
        let flags = [prover == Player::O, mover != prover, must_win, is_relaxed];
        let mut head = Bytes::new();
        head.extend([LEMMA as u8, flags.iter().rfold(0, |bits, &flag| 2 * bits + u8::from(flag))]);
        head
    }
}
