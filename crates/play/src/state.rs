//! A game in progress, and what the AI has found out about the position on show.

use std::time::Duration;

use mnk_ai::{Analysis, Hint, OpeningTurn, Value};
use mnk_rules::{Player, Position};

use crate::action::{Action, Refusal, Topic};
use crate::contact::Contact;
use crate::search::{Finding, Job, ProvedValue, has_caught_up};
use crate::session::{Holder, Seating, Session};

/// The least time that the AI takes to answer a person, and to answer itself.
const MIN_REPLY_TIME: Duration = Duration::from_millis(250);
const MIN_SELF_PLAY_TIME: Duration = Duration::from_millis(600);

/// An analysis that cannot be interrupted takes at most the time of so many moves.
const MOST_TURNS: u32 = 64;

/// What is known and asked about one position. Any change of position discards it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Findings {
    pub(crate) proof: Option<ProvedValue>,
    pub(crate) analysis: Option<Analysis>,
    pub(crate) hint_wanted: bool,
    /// The hint, while an opening rule is under way.
    pub(crate) opening_turn: Option<OpeningTurn>,
    /// Whether the analysis that is watched has stopped deepening.
    analysis_complete: bool,
    pub(crate) solve_complete: bool,
    /// How many moves' time the last analysis that was asked for has, and whether it is still to come.
    turns: u32,
    analysis_wanted: bool,
    /// The AI was told to move, though the game is paused or the move is not its own.
    pub(crate) move_wanted: bool,
}

impl Findings {
    /// Asks for an analysis of `turns` moves' time, unless there is one.
    pub(crate) fn want_analysis(&mut self, turns: u32) {
        if self.analysis.is_none() {
            (self.turns, self.analysis_wanted) = (turns, true);
        }
    }

    /// Asks for a longer analysis than the last.
    pub(crate) fn deepen(&mut self) {
        (self.turns, self.analysis_wanted) = ((4 * self.turns).clamp(4, MOST_TURNS), true);
    }

    /// It is taken from the analysis, so that the two agree.
    pub(crate) fn hint(&self, position: &Position) -> Option<Hint> {
        Hint::from_analysis(position, self.analysis.as_ref().filter(|_| self.hint_wanted)?)
    }

    /// Of two proofs, one with a distance says more.
    fn take_proof(&mut self, proof: Option<ProvedValue>) {
        if self.proof.is_none() || proof.is_some_and(|proof| proof.plies.is_some()) {
            self.proof = proof;
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct GameState {
    pub(crate) session: Session,
    pub(crate) findings: Findings,
    pub(crate) paused: bool,
    /// Whether every position on show is analysed.
    pub(crate) shows_values: bool,
    /// Whether what is proved is told without the values. Nobody is told unasked.
    pub(crate) shows_verdicts: bool,
    pub(crate) shows_numbers: bool,
    /// The game that this one followed from, until a person moves in this one.
    pub(crate) previous: Option<Session>,
    /// Present while the game is a copy of a match that is decided elsewhere.
    pub(crate) contact: Option<Contact>,
}

impl GameState {
    pub(crate) fn new(session: Session) -> Self {
        Self { session, ..Self::default() }
    }

    pub(crate) fn is_watching(&self) -> bool {
        self.session.setup().seating == Seating::NONE
    }

    pub(crate) fn is_thinking(&self) -> bool {
        (self.session.is_ai_turn() && !self.paused) || self.findings.move_wanted
    }

    pub(crate) fn can_pause(&self) -> bool {
        (self.is_watching() || self.session.setup().clock.is_some()) && !self.session.has_guest()
    }

    /// Whether the clock of the side to act is stopped, by a pause or by the match's authority.
    pub(crate) fn is_clock_stopped(&self) -> bool {
        let is_stopped = |contact: &Contact| !contact.is_clock_running || contact.trouble.is_some();
        self.paused || self.contact.as_ref().is_some_and(is_stopped)
    }

    /// The person here who is taken to ask for `action`: the one whom it concerns, or else the other.
    pub(crate) fn person_here(&self, action: &Action) -> Option<Player> {
        let concerned = match (action, self.session.offer) {
            (Action::Answer(_), Some((by, _))) => !by,
            (&Action::Name(player, _), _) => player,
            _ => self.session.actor(),
        };
        [concerned, !concerned].into_iter().find(|&it| self.session.holder(it) == Holder::Here)
    }

    /// With a person elsewhere, nobody here changes the match alone, or has the AI's help before it is over.
    pub(crate) fn check(&self, action: &Action, is_game_on_show: bool) -> Result<(), Refusal> {
        use Action::*;
        let is_under_way = self.session.outcome().is_none();
        Err(match action {
            _ if !self.session.has_guest() => return Ok(()),
            Promote | Edit | StartFrom(_) | SetClock(_) => Refusal::NotAllowed,
            LetAiMove | MoveNow | PlayAt(_) | TogglePause => Refusal::NotAllowed,
            Redo if self.session.is_live() => Refusal::NotAllowed,
            Delete if is_game_on_show && !self.session.is_in_variation() => Refusal::NotAllowed,
            RetryFrom(_) if is_under_way => Refusal::NotAllowed,
            Hint | Analyze | Deepen if is_game_on_show && is_under_way => Refusal::NoHelp,
            ShowValues(true) | ToggleVerdicts | Review | Replay if is_under_way => Refusal::NoHelp,
            ToggleExplorer | List(Topic::Wins | Topic::Games | Topic::Openings) if is_under_way => {
                Refusal::NoHelp
            }
            _ => return Ok(()),
        })
    }

    pub(crate) fn allows(&self, action: &Action) -> bool {
        self.check(action, true).is_ok()
    }

    /// Whether it is proved that the AI, with a person to move in the game, cannot force a win.
    pub(crate) fn is_ai_unable_to_win(&self) -> bool {
        let session = &self.session;
        let is_persons_turn =
            session.is_live() && !session.is_ai_turn() && session.opening_step().is_none();
        is_persons_turn && self.findings.proof.is_some_and(|proof| proof.value != Value::Loss)
    }

    pub(crate) fn want_hint(&mut self) {
        self.findings.hint_wanted = true;
        if self.session.opening_step().is_none() {
            self.findings.want_analysis(1);
        }
    }

    /// Whether the players have asked what is proved.
    pub(crate) fn is_verdict_wanted(&self) -> bool {
        self.shows_verdicts || self.shows_values
    }

    /// Whether the values on show are still being improved.
    pub(crate) fn is_deepening(&self) -> bool {
        self.shows_values && !self.findings.analysis_complete
    }

    /// The search that the game or the player is waiting for, or else one for the verdict.
    pub(crate) fn job(&self) -> Option<Job> {
        let (position, findings) = (self.session.position().clone(), &self.findings);
        position.to_move()?;
        let wants_turn =
            self.is_thinking() || findings.hint_wanted && findings.opening_turn.is_none();
        if let Some(opening) =
            self.session.opening_step().and(self.session.opening()).filter(|_| wants_turn)
        {
            Some(Job::Open { position, opening: opening.clone() })
        } else if self.is_thinking() {
            let min_time = match (findings.move_wanted, self.is_watching()) {
                (true, _) => Duration::ZERO,
                (false, true) => MIN_SELF_PLAY_TIME,
                (false, false) => MIN_REPLY_TIME,
            };
            Some(Job::Move { position, level: self.session.setup().level, min_time })
        } else if self.is_deepening() {
            Some(Job::Analyze { position, turns: None })
        } else if findings.analysis_wanted {
            Some(Job::Analyze { position, turns: Some(findings.turns) })
        } else {
            (self.is_verdict_wanted() && !findings.solve_complete).then_some(Job::Solve(position))
        }
    }

    /// Takes what a search has found out about the position on show.
    pub(crate) fn learn(&mut self, finding: Finding, is_last: bool) {
        let findings = &mut self.findings;
        match finding {
            Finding::Value(proof) => {
                findings.take_proof(proof);
                findings.solve_complete = true;
            }
            Finding::Analysis(analysis) => {
                let proved = |value| ProvedValue { value, plies: None, source: analysis.source() };
                findings.take_proof(analysis.value().map(proved));
                if is_last || has_caught_up(&analysis, findings.analysis.as_ref()) {
                    findings.analysis = Some(analysis);
                }
                findings.analysis_complete = is_last && self.shows_values;
                findings.analysis_wanted = false;
            }
            Finding::Opening(turn) => findings.opening_turn = Some(turn),
            _ => {}
        }
    }
}
