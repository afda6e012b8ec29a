//! A good move, and why it is good.

use std::fmt;

use mnk_rules::{Cell, Pieces, Position};

use super::forcing::Means;
use super::reason::{Reason, on_the_board, punishment};
use crate::ai::Ai;
use crate::answer::{Analysis, Level, MoveValue, Source, Value, Verdict};
use crate::support::{Limits, after, is_empty_board};

/// A move with its reasons. It displays as `c3 (blocks c3; the only move that holds the draw)`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Hint {
    pub(super) cell: Cell,
    pub(super) reasons: Vec<Reason>,
    pub(super) source: Option<Source>,
}

impl Hint {
    /// The first move of the best line in `analysis` of `position`, and why. `None` when the game is over.
    ///
    /// It makes no search, so it agrees with the analysis, but for preferring the centre of an empty board to any estimate.
    pub fn from_analysis(position: &Position, analysis: &Analysis) -> Option<Self> {
        let best = analysis.moves().first()?;
        let is_lost = best.value == Some(Value::Loss);
        // That a loss lasts longest is known only when the others are measured too.
        let is_longest = || analysis.moves().iter().all(|other| other.plies.is_some());
        let claim = MoveValue {
            value: if is_lost { analysis.value() } else { best.value },
            plies: best.plies.filter(|_| !is_lost || is_longest()),
            ..*best
        };
        Self::new(
            position,
            &claim,
            analysis.pv(),
            is_only_move(analysis, &claim),
            analysis.source(),
        )
    }

    /// The hint for a move of which `claim` is known, and which starts the line `pv`.
    fn new(
        position: &Position,
        claim: &MoveValue,
        pv: &[Cell],
        is_only: bool,
        source: Option<Source>,
    ) -> Option<Self> {
        let rules = position.rules();
        if claim.value.is_none() && is_empty_board(position) && Means::apply_to(rules) {
            let cell = Cell::new(rules.width() / 2, rules.height() / 2)?;
            return Some(Self { cell, reasons: vec![Reason::Centre], source });
        }
        let mut hint = Self::on_the_board(position, claim.cell)?;
        if hint.reasons == [Reason::WinsNow] {
            return Some(hint);
        }
        let only_move = claim.value.filter(|_| is_only);
        hint.reasons.extend(only_move.map(Reason::OnlyMove));
        if only_move != Some(Value::Draw) {
            hint.reasons.extend(proved_reason(claim));
        }
        if claim.value == Some(Value::Loss) {
            let next = after(position, claim.cell);
            // Of a line that starts with another move, nothing follows this one.
            let replies = pv.strip_prefix(&[claim.cell]).unwrap_or_default();
            hint.reasons.extend(punishment(&next, replies));
        }
        if claim.value.is_none() && !hint.reasons.contains(&Reason::Blocks(claim.cell)) {
            hint.reasons.push(Reason::Estimate);
        }
        Some(Self { source, ..hint })
    }

    /// A legal move with what the board shows of it, which may be nothing.
    fn on_the_board(position: &Position, cell: Cell) -> Option<Self> {
        Some(Self { cell, reasons: on_the_board(position, cell)?, source: None })
    }

    /// A legal move with what the board shows of it or, if that is nothing, with the reason `otherwise`.
    pub fn of_move(position: &Position, cell: Cell, otherwise: Reason) -> Option<Self> {
        let mut hint = Self::on_the_board(position, cell)?;
        if hint.reasons.is_empty() {
            hint.reasons.push(otherwise);
        }
        Some(hint)
    }

    /// As it displays, with the sides called after their `pieces`.
    pub fn in_words(&self, pieces: Pieces) -> String {
        let source = self.source.map(|source| format!("from the {source}"));
        let reasons =
            Vec::from_iter(self.reasons.iter().map(|it| it.in_words(pieces)).chain(source));
        format!("{} ({})", self.cell, reasons.join("; "))
    }

    /// The move.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// At least one reason: first what the board shows, then what the search proved.
    pub fn reasons(&self) -> &[Reason] {
        &self.reasons
    }

    /// What the hint rests on besides its own searches, if anything.
    pub fn source(&self) -> Option<Source> {
        self.source
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.in_words(Pieces::Marks))
    }
}

impl Ai {
    /// The move that [`best`](Self::best) would play, and why. `None` when the game is over.
    ///
    /// `limits` hold for each of up to three searches: for the move, for a proof, and for whether
    /// another move is as good.
    ///
    /// ```
    /// use mnk_ai::{Ai, Limits};
    ///
    /// let hint = Ai::new().hint(&"3,3,3 a1".parse()?, &Limits::none()).unwrap();
    /// assert_eq!(hint.to_string(), "b2 (the only move that holds the draw)");
    /// # Ok::<(), mnk_rules::ParseError>(())
    /// ```
    pub fn hint(&mut self, position: &Position, limits: &Limits) -> Option<Hint> {
        let verdict = self.best_at(Level::Max, position, limits);
        let verdict = self.prove_if_lopsided(verdict, position, limits);
        let Verdict { value, plies, .. } = verdict;
        let claim = MoveValue { cell: verdict.best()?, value, plies, score: None };
        let may_be_alone = claim.value > Some(Value::Loss) && claim.plies != Some(1);
        // Only proofs of all the others show that.
        let whole = Limits { depth: None, lines: None, ..limits.clone() };
        let analysis = may_be_alone.then(|| self.analyze(position, &whole));
        let shows_only = analysis.filter(|analysis| is_only_move(analysis, &claim));
        let source =
            Source::of_both(verdict.source(), shows_only.as_ref().and_then(Analysis::source));
        Hint::new(position, &claim, verdict.pv(), shows_only.is_some(), source)
    }
}

/// Whether there are other moves than the claim's, and all are proved to be worse.
fn is_only_move(analysis: &Analysis, claim: &MoveValue) -> bool {
    let mut others = analysis.moves().iter().filter(|other| other.cell != claim.cell).peekable();
    others.peek().is_some()
        && others.all(|other| other.value.is_some() && other.value < claim.value)
}

fn proved_reason(claim: &MoveValue) -> Option<Reason> {
    Some(match (claim.value?, claim.plies) {
        (Value::Win, Some(plies)) => Reason::WinsIn(plies.div_ceil(2)),
        (Value::Loss, Some(_)) => Reason::Stalls,
        (value, _) => Reason::Keeps(value),
    })
}
