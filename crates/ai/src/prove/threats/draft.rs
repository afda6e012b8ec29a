//! A threat proof as it is held in memory, until it is whole and can be written.
//!
//! Many of the wins that a search proves come to nothing, because the attack that led to them fails. Counted references
//! free those, and what the root still holds at the end is the certificate.

use std::sync::{Arc, OnceLock};

use mnk_rules::{Player, Position};
use smallvec::SmallVec;

use crate::board::patterns::Square;
use crate::certificate::{Branches, CellNumber, Lemma, Steps, Subproof, SymmetryNumber};
use crate::support::Result;

/// A line of more moves than this is cut into lemmas, which keeps its steps within the depth that the format allows.
const MOST_PLIES: usize = 100;

/// So are steps of more bytes than this, which would otherwise be copied at each move before them.
const MOST_BYTES: usize = 1 << 14;

/// The steps of a proof, each before those within it.
#[derive(Clone, Copy)]
enum Token {
    /// A move that finishes a line.
    Finish(Square),
    /// A move of the attacker, before the answers to the defender's.
    Play(Square),
    /// A move of the defender or a pass, before the proof that answers it.
    Reply(Square),
    Pass,
    /// A move of the defender that loses at once.
    Foul(Square),
    EndOfReplies,
    /// The next of the lemmas, which is about this very position.
    Same,
    /// The next of the lemmas, which is about a mirror image, perhaps with other stones that make no difference.
    Adapt(SymmetryNumber),
}

/// The steps of a proof, or of some answers to the defender's moves.
#[derive(Default)]
pub(super) struct Draft {
    tokens: SmallVec<[Token; 8]>,
    lemmas: Vec<Arc<DraftLemma>>,
}

/// A win for the side to move that other proofs can cite.
pub(super) struct DraftLemma {
    /// From the root; `None` is a pass.
    path: Box<[Option<Square>]>,
    proof: Draft,
    written: OnceLock<Lemma>,
}

impl DraftLemma {
    /// Takes the steps out of `proof`, and leaves its citation there.
    pub(super) fn new(path: &[Option<Square>], proof: &mut Draft) -> Arc<Self> {
        if let ([Token::Same], [lemma]) = (&proof.tokens[..], &proof.lemmas[..]) {
            return Arc::clone(lemma);
        }
        proof.tokens.shrink_to_fit();
        proof.lemmas.shrink_to_fit();
        let (path, written) = (path.into(), OnceLock::new());
        let lemma = Arc::new(Self { path, proof: std::mem::take(proof), written });
        *proof = Draft::citing(Token::Same, &lemma);
        lemma
    }
}

impl Draft {
    pub(super) fn finish(five: Square) -> Self {
        Self { tokens: [Token::Finish(five)].into_iter().collect(), lemmas: vec![] }
    }

    pub(super) fn adapt(lemma: &Arc<DraftLemma>, symmetry: SymmetryNumber) -> Self {
        Self::citing(Token::Adapt(symmetry), lemma)
    }

    fn citing(token: Token, lemma: &Arc<DraftLemma>) -> Self {
        Self { tokens: [token].into_iter().collect(), lemmas: vec![Arc::clone(lemma)] }
    }

    /// Adds the answer to a reply, or to a pass.
    pub(super) fn answer(&mut self, reply: Option<Square>, proof: Self) {
        self.tokens.push(reply.map_or(Token::Pass, Token::Reply));
        self.append(proof);
    }

    pub(super) fn foul(&mut self, square: Square) {
        self.tokens.push(Token::Foul(square));
    }

    pub(super) fn append(&mut self, more: Self) {
        self.tokens.extend_from_slice(&more.tokens);
        self.lemmas.extend(more.lemmas);
    }

    pub(super) fn end_replies(&mut self) {
        self.tokens.push(Token::EndOfReplies);
    }

    /// Puts the attacker's move before the answers.
    pub(super) fn play_first(&mut self, square: Square) {
        self.tokens.insert(0, Token::Play(square));
    }

    /// Writes the lemmas of a proof of the subproof's position, and returns its steps.
    pub(super) fn write(&self, subproof: &Subproof) -> Result<Steps> {
        let mut writer = Writer { subproof, path: vec![], start: 0 };
        match subproof.position.side() == subproof.goal.prover {
            true => writer.attack(&mut self.reader()),
            false => writer.defence(&mut self.reader()),
        }
    }

    fn reader(&self) -> Reader<'_> {
        Reader { tokens: self.tokens.iter(), lemmas: self.lemmas.iter() }
    }
}

struct Reader<'a> {
    tokens: std::slice::Iter<'a, Token>,
    lemmas: std::slice::Iter<'a, Arc<DraftLemma>>,
}

impl<'a> Reader<'a> {
    fn token(&mut self) -> Token {
        *self.tokens.next().expect("a draft is whole")
    }

    fn lemma(&mut self) -> &'a Arc<DraftLemma> {
        self.lemmas.next().expect("a citation has its lemma")
    }
}

struct Writer<'a, 'w> {
    subproof: &'a Subproof<'a, 'w>,
    path: Vec<Option<Square>>,
    /// How much of the path lies before the lemma that is being written.
    start: usize,
}

impl Writer<'_, '_> {
    fn attack(&mut self, reader: &mut Reader) -> Result<Steps> {
        if self.path.len() - self.start > MOST_PLIES {
            return self.write_lemma(self.path.clone(), reader).map(same);
        }
        Ok(match reader.token() {
            Token::Finish(five) => Steps::finish(self.number(five)),
            Token::Play(square) => {
                let rest = self.after(Some(square), |writer| writer.defence(reader))?;
                match Steps::play(self.number(square), &rest) {
                    steps if steps.len() > MOST_BYTES => same(self.lemma(&steps)?),
                    steps => steps,
                }
            }
            // A lemma takes much of a checker's memory, so one that is cited only here is written out in place.
            Token::Same => match reader.lemma() {
                only if Arc::strong_count(only) == 1 => self.attack(&mut only.proof.reader())?,
                shared => same(self.cite(shared)?),
            },
            Token::Adapt(symmetry) => Steps::adapt(self.cite(reader.lemma())?, symmetry),
            Token::Reply(_) | Token::Pass | Token::Foul(_) | Token::EndOfReplies => {
                unreachable!("the attacker is to move")
            }
        })
    }

    fn defence(&mut self, reader: &mut Reader) -> Result<Steps> {
        let mut branches = Branches::forcing();
        loop {
            let mut answer = |reply, reader: &mut _| self.after(reply, |it| it.attack(reader));
            match reader.token() {
                Token::Pass => branches.pass(&answer(None, reader)?),
                Token::Reply(square) => {
                    let steps = answer(Some(square), reader)?;
                    branches.reply(self.number(square), &steps);
                }
                Token::Foul(square) => branches.reply(self.number(square), &Steps::default()),
                _ => return Ok(branches.finish()),
            }
        }
    }

    fn after<T>(&mut self, square: Option<Square>, step: impl FnOnce(&mut Self) -> T) -> T {
        self.path.push(square);
        let result = step(self);
        self.path.pop();
        result
    }

    fn cite(&self, lemma: &DraftLemma) -> Result<Lemma> {
        if let Some(&written) = lemma.written.get() {
            return Ok(written);
        }
        let written = self.write_lemma(lemma.path.to_vec(), &mut lemma.proof.reader())?;
        Ok(*lemma.written.get_or_init(|| written))
    }

    fn write_lemma(&self, path: Vec<Option<Square>>, reader: &mut Reader) -> Result<Lemma> {
        let mut writer = Writer { subproof: self.subproof, start: path.len(), path };
        let steps = writer.attack(reader)?;
        writer.lemma(&steps)
    }

    /// A lemma about the position at the end of the path.
    fn lemma(&self, steps: &Steps) -> Result<Lemma> {
        let (root, attacker) = (self.subproof.position, self.subproof.goal.prover);
        let stones = [attacker, !attacker].map(|owner| {
            let own = stones_of(&self.path, root).filter(|&(_, player)| player == owner);
            own.map(|(square, _)| self.number(square)).collect::<Vec<_>>()
        });
        self.subproof.lemma(attacker, [&stones[0], &stones[1]], None, steps)
    }

    fn number(&self, square: Square) -> CellNumber {
        self.subproof.number(square.cell())
    }
}

/// The step that cites a lemma about this very position.
fn same(lemma: Lemma) -> Steps {
    Steps::adapt(lemma, SymmetryNumber::default())
}

/// The stones that a path from `root` adds.
pub(super) fn stones_of(
    path: &[Option<Square>],
    root: &Position,
) -> impl Iterator<Item = (Square, Player)> {
    let players = [root.side(), !root.side()].into_iter().cycle();
    path.iter().zip(players).filter_map(|(&square, player)| Some((square?, player)))
}
