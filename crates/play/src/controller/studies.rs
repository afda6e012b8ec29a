//! What can be done whatever is on show: starting and leaving a study, and going on to another game.

use mnk_ai::Puzzle;
use mnk_rules::{Collection, Encoding, Game, Hints, Record, Rules};

use super::Controller;
use super::game::FINISHED;
use crate::action::{Action, Refusal, refuse};
use crate::effect::{Effect, Save};
use crate::session::{Session, Setup};
use crate::study::{GameReview, LESSONS, Origin, Puzzles, Replay, Stage, Study};

impl Controller {
    /// Does what a person here asks for.
    ///
    /// # Errors
    ///
    /// If that is not possible, or not theirs to do. Nothing has changed then.
    pub fn act(&mut self, action: Action) -> Result<(), Refusal> {
        self.state.check(&action, self.studies.is_empty())?;
        let session = &self.state.session;
        match action {
            Action::Hold(is_held) => self.is_held = is_held,
            Action::ToggleNumbers => self.state.shows_numbers ^= true,
            Action::Leave => self.leave_studies(self.studies.len().saturating_sub(1)),
            Action::Consider(rules) => {
                self.leave_studies(0);
                self.studies.push(Study::Setup { rules, value: None });
            }
            Action::Review if self.studies.is_empty() => {
                if self.state.previous.as_ref().is_some_and(Session::has_moves) {
                    self.take_back_rematch();
                }
                self.studies.push(Study::Review(GameReview::new(self.session())?.into()));
            }
            Action::Annotate => {
                let review = self.game_review()?.finished()?.clone();
                self.edit(|session| session.annotate(&review))?;
            }
            Action::PractiseMistakes => {
                self.pose(session.game().rules(), self.game_review()?.mistakes()?)
            }
            Action::Puzzles { moves: Some(moves), .. }
                if !(1..=Puzzle::MAX_MOVES).contains(&moves) =>
            {
                refuse(format!("A puzzle takes 1 to {} moves.", Puzzle::MAX_MOVES))?;
            }
            Action::Puzzles { rules, theme, .. } if !theme.suits(rules) => {
                refuse("This game has no such puzzles.")?
            }
            Action::Puzzles { rules, moves, theme } => {
                self.leave_for_puzzles();
                self.pose(rules, Origin::Seeded { seed: self.puzzle_seed, moves, theme });
            }
            Action::Lesson(lesson) => {
                let rules =
                    LESSONS.get(lesson).ok_or(Refusal::NotHere)?.tasks[0].position().rules();
                self.leave_for_puzzles();
                self.pose(rules, Origin::Lesson { lesson, index: 0 });
            }
            Action::Explore if matches!(self.studies.last(), Some(Study::Puzzles(_))) => {
                self.explore_puzzle()?
            }
            Action::ShowRules(rules) => {
                self.studies.pop_if(|study| matches!(study, Study::Rules(_)));
                self.studies.push(Study::Rules(rules));
            }
            Action::List(topic) => self.list(topic)?,
            Action::Pick(index) => self.pick(index)?,
            Action::Filter(text) => self.filter(&text)?,
            Action::Picture => self.draw_board(),
            Action::BlankTree => self.draw_blank_tree()?,
            Action::Replay if matches!(self.studies[..], [] | [Study::Review(_)]) => {
                self.studies.push(Study::Replay(Replay::new(self.view().board.position)?.into()));
            }
            Action::Edit if self.studies.is_empty() => {
                self.studies.push(Study::Editor(session.position().clone()));
            }
            Action::RetryFrom(ply) => self.retry_from(ply)?,
            Action::Start(setup) => {
                let setup = Setup { seating: setup.seating.local(), ..setup };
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
                if self.game_review().is_ok() {
                    self.act(Action::Annotate)?;
                }
                self.state.session.mark_saved();
                self.autosave();
            }
            action => match self.studies.last_mut() {
                Some(study) => {
                    study.act(action, &self.games, &self.results)?;
                    self.keep_progress();
                }
                None => self.act_on_game(action)?,
            },
        }
        Ok(())
    }

    /// Puzzles lead back to the choice of a game, or to the list that they were picked from.
    fn leave_for_puzzles(&mut self) {
        let is_kept = |study: &&Study| matches!(study, Study::Setup { .. } | Study::List(_));
        self.leave_studies(self.studies.iter().take_while(is_kept).count());
    }

    fn pose(&mut self, rules: Rules, origin: Origin) {
        self.studies.push(Study::Puzzles(Puzzles::new(rules, origin, &self.results).into()));
    }

    fn explore_puzzle(&mut self) -> Result<(), Refusal> {
        let Some(Study::Puzzles(puzzles)) = self.studies.last() else {
            return Err(Refusal::NotHere);
        };
        let Stage::Posed(attempt) = puzzles.stage.clone() else { return Err(Refusal::NotHere) };
        if self.session().has_guest() && self.session().outcome().is_none() {
            return Err(Refusal::NoHelp);
        } else if !attempt.is_solved {
            // It counts as missed.
            self.act(Action::ShowLine)?;
        }
        let played = attempt.game.moves();
        self.study_line(attempt.game.start().clone(), &[played, &attempt.solution()].concat(), 0)
    }

    pub(super) fn game_review(&self) -> Result<&GameReview, Refusal> {
        match self.studies.last() {
            // A seat may have changed the game since.
            Some(Study::Review(review)) if review.game == self.session().whole_line() => Ok(review),
            _ => Err(Refusal::NotHere),
        }
    }

    /// Ends all but the first `kept` studies. The next made-up puzzle is one that has not been seen.
    pub(super) fn leave_studies(&mut self, kept: usize) {
        for study in self.studies.drain(kept..) {
            if let Study::Puzzles(puzzles) = &study
                && let Origin::Seeded { seed, .. } = puzzles.origin
            {
                self.puzzle_seed = seed.wrapping_add(1);
            } else if let Study::List(list) = &study
                && let Some(sheet) = &list.sheet
            {
                self.puzzle_seed = sheet.next_seed();
            }
        }
    }

    fn retry_from(&mut self, ply: usize) -> Result<(), Refusal> {
        let line = self.session().whole_line();
        if ply >= line.moves().len() && line.position().outcome().is_some() {
            return refuse(FINISHED);
        }
        if self.session().is_record() || self.is_following() {
            self.follow_with(|session| session.retry_from(ply));
            return Ok(());
        }
        self.leave_studies(0);
        (self.state.paused, self.state.shows_values) = (false, false);
        self.edit(|session| session.retry_from(ply))
    }

    /// A bare position is played on from, and anything more is a record to study.
    fn paste(&mut self, text: &str) -> Result<(), Refusal> {
        // The text has been decoded already, whatever label is in it.
        let utf8 = Encoding::for_label(b"utf-8");
        let read = |hints| Collection::new(text.into(), utf8, hints).and_then(Record::try_from);
        let rules = self.view().board.position.rules();
        let (alone, hints) = (read(Hints::new()), Hints::new().with_rules(rules));
        let is_by_default = alone.as_ref().map_or(true, |it| it.game().rules() == Rules::default());
        let record = match is_by_default.then(|| read(hints)) {
            Some(Ok(here)) if here.game().rules() == rules => here,
            _ => alone?,
        };
        let game = record.game();
        let is_bare = record == Record::new(game.clone())
            && (game.moves().is_empty() || Game::parse_with(text, hints).is_ok());
        if !is_bare || game.position().outcome().is_some() {
            self.open(Session::from_record(record));
            return self.edit(Session::mark_changed);
        }
        match self.studies.last_mut() {
            Some(Study::Editor(position)) => *position = game.position().clone(),
            _ => self.act(Action::StartFrom(record.into_game().into()))?,
        }
        Ok(())
    }

    pub(super) fn open(&mut self, session: Session) {
        self.close_game();
        self.effects.extend(session.warnings().map(String::from).map(Effect::Notice));
        self.replace(session);
    }
}
