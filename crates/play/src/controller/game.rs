//! What the people here do with the game on show: moving, looking around, editing its tree and asking the AI.

use mnk_rules::{Cell, Choice, Markup, PlayError, Step};

use super::Controller;
use super::offers::NOBODY_PLAYING;
use crate::action::{Action, Refusal, Stride, refuse};
use crate::effect::{Effect, Save};
use crate::session::Session;
use crate::state::{Findings, GameState};
use crate::words::phrases;

pub(super) const FINISHED: &str = "No move can be made in that position.";

impl Controller {
    pub(super) fn act_on_game(&mut self, action: Action) -> Result<(), Refusal> {
        let state = &mut self.state;
        let (session, ply) = (&state.session, state.session.ply());
        match action {
            Action::Play(_) | Action::Choose(_) | Action::Hint if state.is_thinking() => {
                Err(Refusal::AiTurn)?
            }
            Action::Play(_) | Action::Choose(_) if session.is_ai_turn() => Err(Refusal::AiTurn)?,
            Action::Play(cell) if !session.is_live() => self.play_by_hand(cell)?,
            Action::Choose(choice) if !session.is_live() => self.choose(choice)?,
            Action::Undo if !session.is_at_game() => self.undo()?,
            action if action.is_of_match() && session.has_guest() => {
                let actor = state.person_here(&action);
                self.request(actor, action)?;
            }
            action if action.is_of_match() => match (state.person_here(&action), action) {
                (Some(actor), action) => self.act_in_match(actor, action)?,
                (None, Action::Undo) if state.is_watching() => self.undo()?,
                (None, Action::Rematch) if state.is_watching() => self.rematch()?,
                (None, _) => refuse(NOBODY_PLAYING)?,
            },
            Action::Redo => self.step(Session::redo, "redo")?,
            Action::Promote if !session.is_in_variation() => {
                refuse("This line is the game already.")?;
            }
            Action::Promote => self.edit(Session::promote)?,
            Action::Delete if ply == 0 => refuse("There is no move to delete.")?,
            Action::Delete => self.edit(Session::delete)?,
            Action::LetAiMove if session.position().outcome().is_some() => refuse(FINISHED)?,
            Action::LetAiMove => state.findings.move_wanted = true,
            Action::MoveNow if state.is_thinking() && !self.is_held => {
                self.effects.push(Effect::Hurry)
            }
            Action::PlayAt(level) => {
                if session.outcome().is_some() && !session.is_record() {
                    self.rematch()?;
                }
                self.state.session.set_level(level);
                self.autosave();
            }
            Action::SetClock(clock) => {
                state.paused &= state.is_watching();
                self.edit(|session| session.set_clock(clock))?;
            }
            Action::TogglePause if !state.can_pause() => refuse("There is no clock to pause.")?,
            Action::TogglePause => state.paused ^= true,
            Action::GoTo(ply) => self.look(|session| session.go_to(ply)),
            Action::Step(Stride::Back) => self.look(|it| it.go_to(ply.saturating_sub(1))),
            Action::Step(Stride::Forward) => self.look(|session| session.go_to(ply + 1)),
            Action::TakeBranch { ply, index } => self.look(|it| it.take_branch(ply, index)),
            Action::Next => {
                let (tree, Some(ply)) = (session.tree(), session.fork()) else {
                    return refuse("This line has no variations. Step back and move to start one.");
                };
                let index = tree.branch_taken(ply).map_or(0, |taken| taken + 1);
                let index = index % tree.branches(ply).len();
                self.look(|session| session.take_branch(ply, index));
            }
            Action::Explore => state.session.is_exploring = true,
            Action::ReturnToGame => self.look(Session::return_to_game),
            Action::Comment(text) => self.edit(|session| session.set_comment(&text))?,
            Action::Draw(text) => {
                let Some((cell, markup)) =
                    Markup::on_cell(&text).filter(|it| session.game().rules().contains(it.0))
                else {
                    return refuse("Start with a cell of this board, as in b2 A or b2 circle.");
                };
                self.edit(|session| session.set_markup(cell, markup.as_ref()))?;
            }
            Action::ToggleExplorer => {
                self.games.is_explored ^= true;
                if self.games.is_explored {
                    self.ask_for_games();
                }
            }
            Action::Hint => state.want_hint(),
            Action::Analyze => state.findings.want_analysis(4),
            Action::Deepen => state.findings.deepen(),
            Action::ShowValues(shown) => state.shows_values = shown,
            Action::ToggleVerdicts => state.shows_verdicts ^= true,
            _ => return Err(Refusal::NotHere),
        }
        Ok(())
    }

    /// A person is kept from a foul, which would lose the game.
    pub(super) fn play_by_hand(&mut self, cell: Cell) -> Result<(), Refusal> {
        let (session, position) = (self.session(), self.session().position());
        position.after(cell).or_else(|error| refuse(phrases::illegal(error, position)))?;
        if matches!(session.opening_step(), Some(Step::Offer(_))) {
            return self.choose(Choice::Offer(cell));
        }
        session.check_move(cell)?;
        phrases::foul(position, cell).map_or(Ok(()), refuse)?;
        Ok(self.play(cell)?)
    }

    pub(super) fn play(&mut self, cell: Cell) -> Result<(), PlayError> {
        let state = &mut self.state;
        let (by_person, is_live) = (!state.session.is_ai_turn(), state.session.is_live());
        state.session.play(cell)?;
        state.previous.take_if(|_| by_person);
        // A move starts a paused clock again.
        state.paused &= !is_live || state.is_watching();
        state.findings = Findings::default();
        self.save_with_result();
        Ok(())
    }

    pub(super) fn choose(&mut self, choice: Choice) -> Result<(), Refusal> {
        self.state.session.choose(choice)?;
        self.state.findings = Findings::default();
        self.autosave();
        Ok(())
    }

    pub(super) fn undo(&mut self) -> Result<(), Refusal> {
        if self.take_back_rematch() { Ok(()) } else { self.step(Session::undo, "undo") }
    }

    /// Returns to the game that this one followed from, if nothing in this one would be missed.
    pub(super) fn take_back_rematch(&mut self) -> bool {
        let state = &mut self.state;
        let under_way = state.is_watching() && state.session.has_moves();
        let is_missed = under_way || state.session.outcome().is_some();
        let may_return = state.session.is_at_game() && !is_missed;
        let Some(previous) = state.previous.take_if(|_| may_return) else { return false };
        (state.session, state.findings) = (previous, Findings::default());
        self.save(Save::PreviousGame);
        self.autosave();
        true
    }

    fn step(&mut self, step: fn(&mut Session) -> bool, verb: &str) -> Result<(), Refusal> {
        let state = &mut self.state;
        let changes_game = state.session.is_at_game() && !state.session.is_record();
        if !step(&mut state.session) {
            return refuse(format!("There is no move to {verb}."));
        }
        state.findings = Findings::default();
        if changes_game {
            state.paused |= state.is_watching();
            self.autosave();
        }
        Ok(())
    }

    /// Makes a change to what is on show, and to nothing that is saved.
    pub(super) fn look(&mut self, change: impl FnOnce(&mut Session)) {
        let before = self.session().position().clone();
        change(&mut self.state.session);
        if *self.session().position() != before {
            self.state.findings = Findings::default();
        }
    }

    pub(super) fn edit(&mut self, change: impl FnOnce(&mut Session)) -> Result<(), Refusal> {
        self.look(change);
        self.state.previous = None;
        self.autosave();
        Ok(())
    }

    /// Goes on to another game that follows from this one.
    pub(super) fn follow_with(&mut self, change: impl FnOnce(&mut Session)) {
        self.close_game();
        let state = &mut self.state;
        // There is no way back into a match with a person elsewhere.
        state.previous = state.contact.take().is_none().then(|| state.session.clone());
        change(&mut state.session);
        (state.findings, state.paused) = (Findings::default(), state.paused && state.is_watching());
    }

    /// Leaves the game in hand where it is saved, and ends its studies.
    pub(super) fn close_game(&mut self) {
        self.warn_of_leaving();
        self.save_clock();
        self.save(Save::NextGame);
        self.leave_studies(0);
    }

    pub(super) fn replace(&mut self, session: Session) {
        let GameState { shows_numbers, shows_verdicts, .. } = self.state;
        let shows_verdicts = shows_verdicts && !session.has_guest();
        self.state = GameState { shows_numbers, shows_verdicts, ..GameState::new(session) };
    }
}
