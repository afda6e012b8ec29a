//! Replays the moves of a file as far as they can be played.

use mnk_grid::Pos;

use super::error::Place;
use super::named_rule::NamedRule;
use super::{ReadError, Record, sgf};
use crate::escape::quote;
use crate::notation::{Stated, is_pass};
use crate::{Cell, Game, Hints, Outcome, PlayError, Rule, Rules};

/// More than a game has cells, with a pass after each.
const MAX_UNPLAYED: usize = 2 * Rules::MAX * Rules::MAX;

/// What shows that the game ended with a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    None,
    /// It is the last, in a format that keeps the move that forfeited a game.
    Implied,
    /// It is the last, and the file gives a result or goes on to name the players.
    Declared,
}

/// Builds a record move by move.
pub(super) struct Replay {
    pub(super) record: Record,
    /// Whether anything says under which rule the game was played.
    rule_known: bool,
    size_known: bool,
    /// The moves from the first that cannot be played on, where `None` is a pass.
    unplayed: Vec<Option<Cell>>,
    /// Why that one cannot be played.
    stop: Option<String>,
    /// Whether the last move is off the board, and so not among them.
    is_off_board: bool,
}

impl Replay {
    /// An empty board. What neither the file nor `hints` give is as in gomoku, or on 3x3 as in
    /// tic-tac-toe. A `stated` rule is in our own terms, and prevails over the `named` one.
    pub(super) fn new(
        stated: Stated,
        named: Option<NamedRule<'_>>,
        hints: Hints,
        place: Place,
    ) -> Result<Self, ReadError> {
        let Stated { size, k, rule, .. } = stated;
        let rule = rule.or(named.as_ref().and_then(|named| named.rule));
        let usual = if size == Some((3, 3)) { Rules::TIC_TAC_TOE } else { Rules::GOMOKU };
        let rules = hints.complete(Stated { rule, ..stated }, usual).map_err(|e| place.error(e))?;
        let (mut record, rule_used) = (Record::new(Game::new(rules)), rules.rule());
        if let Some(NamedRule { name, rule: named, is_foreign }) = named {
            record.set_rule_name(name);
            let unknown = || format!("the rule {} is unknown", quote(name));
            record.warnings.extend(match named {
                // Release 0.1.0 saved a renju or caro game as freestyle, and kept the rule's name.
                Some(named) if named != rule_used && !named.allows_gravity() => {
                    Some(format!("this {named} game was saved as {rule_used}, and is read so"))
                }
                _ if rule.is_some() => None,
                _ if is_foreign && !hints.name_the_game() => {
                    return Err(place.error(unknown()).needing_hints(true));
                }
                _ => Some(format!("{}, so it is read as {rule_used}", unknown())),
            });
        }
        let hinted = hints != Hints::new();
        let fits = rules.k() <= rules.width().max(rules.height());
        if k.is_none() && !hinted && (!fits || rules.has_gravity()) {
            let cause = format!("the file does not say how many in a row win on {}", rules.size());
            return Err(place.error(cause).needing_hints(true));
        }
        Ok(Self {
            size_known: size.is_some() || hinted,
            ..Self::resume(record, rule.is_some() || hinted)
        })
    }

    /// Goes on from the moves that `record` has.
    pub(super) fn resume(record: Record, rule_known: bool) -> Self {
        Self {
            record,
            rule_known,
            size_known: true,
            unplayed: Vec::new(),
            stop: None,
            is_off_board: false,
        }
    }

    pub(super) fn rules(&self) -> Rules {
        self.record.game().rules()
    }

    /// Whether a move has come that cannot be played, so that all later ones are only kept.
    pub(super) fn has_stopped(&self) -> bool {
        self.stop.is_some()
    }

    /// Plays the move at `pos`, which the file spells `written` at `place`. Players go on if nobody
    /// notices a foul or a five, so a move after the end is kept. So is an illegal one, if `ending`
    /// lets it be a forfeit.
    pub(super) fn play(
        &mut self,
        pos: Option<Pos>,
        written: &str,
        place: Place,
        ending: Ending,
    ) -> Result<(), ReadError> {
        const FORFEIT: &str = "this last move is read as a forfeit, and is not played";
        const KEPT: &str = "the moves from here on are kept, but not played";
        let (number, rules) = (self.record.game().moves().len() + 1, self.rules());
        let Some(cell) = pos.and_then(|pos| rules.cell(pos)) else {
            let cause = format!("{} is not on a {} board", quote(written), rules.size());
            if ending != Ending::Declared || !self.size_known {
                return Err(place.error(cause).needing_hints(pos.is_some() && !self.size_known));
            }
            self.stop.get_or_insert_with(|| place.says(&format!("{cause}; {FORFEIT}")));
            self.is_off_board = true;
            return Ok(());
        };
        if !self.has_stopped() {
            let Err(error) = self.record.tree.push(cell) else { return Ok(()) };
            let position = self.record.game().position();
            let is_over = position.outcome().is_some();
            let illegal = format!("move {number}: {error}");
            let cause = match position.foul() {
                Some((cell, foul)) => format!("{cell} is {foul} and loses; {KEPT}"),
                None if is_over && self.rule_known => format!("{illegal}; {KEPT}"),
                None if is_over => {
                    let cause = format!("{illegal} when read as {rules}");
                    if self.record.declared().is_none() {
                        return Err(place.error(cause).needing_hints(true));
                    }
                    format!("{cause}; {KEPT}")
                }
                None if ending == Ending::None || matches!(error, PlayError::Undecided(_)) => {
                    return Err(place.error(illegal));
                }
                None => format!("{illegal}; {FORFEIT}"),
            };
            self.stop = Some(place.says(&cause));
        }
        self.keep(Some(cell), place)
    }

    /// Plays a `word` of a list that keeps the move that forfeited a game, if that `is_last`.
    pub(super) fn play_word(
        &mut self,
        word: &str,
        place: Place,
        is_last: bool,
    ) -> Result<(), ReadError> {
        if is_pass(word) {
            return self.pass(place);
        }
        let cell: Cell = word.parse().map_err(|error| place.error(error))?;
        let ending = if is_last { Ending::Implied } else { Ending::None };
        self.play(self.rules().pos(cell), word, place, ending)
    }

    pub(super) fn pass(&mut self, place: Place) -> Result<(), ReadError> {
        if self.record.game().moves().is_empty() && !self.has_stopped() {
            return Err(place.error("the game opens with a pass, and mnk has no passes"));
        }
        let cause = "mnk has no passes, so the moves from this one on are kept, but not played";
        self.stop.get_or_insert_with(|| place.says(&cause));
        self.keep(None, place)
    }

    fn keep(&mut self, cell: Option<Cell>, place: Place) -> Result<(), ReadError> {
        if self.unplayed.len() == MAX_UNPLAYED {
            let cause = format!("more than {MAX_UNPLAYED} moves that cannot be played");
            return Err(place.error(cause));
        }
        self.unplayed.push(cell);
        Ok(())
    }

    /// The record, with the moves that were not played and a warning for all that is amiss.
    pub(super) fn finish(mut self) -> Record {
        if self.has_stopped() {
            self.add_sequel();
        }
        // Passes at the very end change nothing.
        let only_passes = !self.unplayed.is_empty() && self.unplayed.iter().all(Option::is_none);
        self.record.warnings.extend(self.stop.take().filter(|_| !only_passes));
        if let Some((declared, board)) = self.record.disagreement() {
            let [said, shown] = [declared, board].map(|outcome| match outcome {
                Outcome::Draw => "it is a draw".into(),
                Outcome::Win(_) => outcome.to_string(),
            });
            let (rule, why) = (self.rules().rule(), self.explain(declared));
            self.record.warnings.push(format!(
                "the file says that {said}, but on the board, under {rule}, {shown}: {why}"
            ));
            self.record.is_rule_in_doubt = !self.rule_known;
        }
        self.record
    }

    /// Puts the unplayed moves after the last that was played, unless the reader has kept its own text of them.
    fn add_sequel(&mut self) {
        let position = self.record.game().position();
        let moves = sgf::moves(position, &self.unplayed);
        let is_forfeit = position.outcome().is_none() && self.unplayed.first() != Some(&None);
        let end = self.record.tree.main.node();
        let notes = self.record.tree.nodes.notes_mut(end);
        notes.is_forfeit = is_forfeit;
        if notes.sequel.is_empty() {
            notes.sequel = moves;
            if self.is_off_board {
                self.record.note_unread("the last move, which is off the board");
            }
        }
    }

    /// Which rule would give the `declared` result.
    fn explain(&self, declared: Outcome) -> String {
        let unplayed = Vec::from_iter(self.unplayed.iter().map_while(|&cell| cell));
        match self.record.explaining_rules(declared, &unplayed) {
            other
                if self.rules().rule() == Rule::Renju
                    && (!unplayed.is_empty()
                        || other.is_none_or(|it| it.rule() == Rule::Misere)) =>
            {
                "in renju, a foul or a five that nobody claims does not end the game".into()
            }
            Some(other) if self.rule_known => format!("the {} rule would explain it", other.rule()),
            Some(other) => {
                format!("the {} rule would explain it, so try --as {other}", other.rule())
            }
            None => "no other rule would explain it".into(),
        }
    }
}
