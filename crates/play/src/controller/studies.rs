//! What can be done whatever is on show: starting and leaving a study, and going on to another game.

use mnk_ai::Puzzle;

use super::Controller;
use super::game::FINISHED;
use crate::action::{Action, Refusal, refuse};
use crate::effect::{Effect, Save};
use crate::pasted::Pasted;
use crate::session::Session;
use crate::study::{GameReview, Puzzles, Replay, Study};

impl Controller {
    pub(super) fn act_here(&mut self, action: Action) -> Result<(), Refusal> {
        let session = &self.state.session;
        match action {
            _ if !self.state.allows(&action, self.studies.is_empty()) => Err(Refusal::NotAllowed)?,
            Action::Hold(is_held) => self.is_held = is_held,
            Action::ToggleNumbers => self.state.shows_numbers ^= true,
            Action::Leave => self.leave_studies(self.studies.len().saturating_sub(1)),
            Action::Consider(rules) => {
                self.leave_studies(0);
                self.studies.push(Study::Setup { rules, value: None });
            }
            Action::Review if self.studies.is_empty() => {
                if self.state.previous.as_ref().is_some_and(|it| !it.main_line().moves().is_empty())
                {
                    self.take_back_rematch();
                }
                let review =
                    GameReview::new(self.session().whole_line(), self.session().lone_human())?;
                self.studies.push(Study::Review(review.into()));
            }
            Action::Annotate => {
                let review = self.game_review()?.finished()?.clone();
                self.edit(|session| session.annotate(&review))?;
            }
            Action::PractiseMistakes => {
                let puzzles = self.game_review()?.mistakes()?;
                self.studies.push(Study::Puzzles(puzzles.into()));
            }
            Action::Puzzles { moves: Some(moves), .. }
                if !(1..=Puzzle::MAX_MOVES).contains(&moves) =>
            {
                refuse(format!("A puzzle takes 1 to {} moves.", Puzzle::MAX_MOVES))?;
            }
            Action::Puzzles { rules, moves } => {
                let is_choosing = matches!(self.studies.first(), Some(Study::Setup { .. }));
                self.leave_studies(is_choosing.into());
                let puzzles = Puzzles::seeded(rules, moves, self.puzzle_seed);
                self.studies.push(Study::Puzzles(puzzles.into()));
            }
            Action::Replay if matches!(self.studies[..], [] | [Study::Review(_)]) => {
                self.studies.push(Study::Replay(Replay::new(self.view().board.position)?.into()));
            }
            Action::Edit if self.studies.is_empty() => {
                self.studies.push(Study::Editor(session.position().clone()));
            }
            Action::RetryFrom(ply) => self.retry_from(ply)?,
            Action::Start(setup) => {
                let mut next = Session::from_setup(setup);
                next.name_people(&session.names_of_people());
                self.save(Save::Setup(setup));
                self.open(next);
            }
            Action::StartFrom(game) if game.position().outcome().is_some() => refuse(FINISHED)?,
            Action::StartFrom(game) => {
                self.follow_with(|session| session.start_from(*game));
                // A position is work of its own, which is saved and which undo does not drop.
                self.edit(|_| {})?;
            }
            Action::Paste(text) => self.paste(&text)?,
            Action::Open { record, is_autosave } => {
                self.open(Session::from_record(*record));
                if is_autosave {
                    self.state.session.mark_autosaved();
                }
            }
            Action::MarkSaved => {
                self.state.session.mark_saved();
                self.autosave();
            }
            action => match self.studies.last_mut() {
                Some(study) => study.act(action)?,
                None => self.act_on_game(action)?,
            },
        }
        Ok(())
    }

    fn game_review(&self) -> Result<&GameReview, Refusal> {
        match self.studies.last() {
            // A seat may have changed the game since.
            Some(Study::Review(review)) if review.game == self.session().whole_line() => Ok(review),
            _ => Err(Refusal::NotHere),
        }
    }

    /// Ends all but the first `kept` studies. The next made-up puzzle is one that has not been seen.
    pub(super) fn leave_studies(&mut self, kept: usize) {
        for study in self.studies.drain(kept..) {
            if let Study::Puzzles(puzzles) = study {
                self.puzzle_seed = puzzles.next_seed().unwrap_or(self.puzzle_seed);
            }
        }
    }

    fn retry_from(&mut self, ply: usize) -> Result<(), Refusal> {
        let line = self.session().whole_line();
        if ply >= line.moves().len() && line.position().outcome().is_some() {
            return refuse(FINISHED);
        }
        if self.session().is_record() {
            self.follow_with(|session| session.retry_from(ply));
            return Ok(());
        }
        self.leave_studies(0);
        (self.state.paused, self.state.shows_values) = (false, false);
        self.edit(|session| session.retry_from(ply))
    }

    fn paste(&mut self, text: &str) -> Result<(), Refusal> {
        let rules = self.view().board.position.rules();
        match (Pasted::read(text, rules)?, self.studies.last_mut()) {
            (Pasted::Position(game), Some(Study::Editor(position))) => {
                *position = game.position().clone();
                Ok(())
            }
            (Pasted::Position(game), _) => self.act_here(Action::StartFrom(game)),
            (Pasted::Record(record), _) => {
                self.open(Session::from_record(*record));
                self.edit(Session::mark_changed)
            }
        }
    }

    fn open(&mut self, session: Session) {
        self.close_game();
        self.effects.extend(session.warnings().map(String::from).map(Effect::Notice));
        self.replace(session);
    }
}
