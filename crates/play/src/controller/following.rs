//! Following a match that is decided elsewhere. What a person here does in it is only a request.

use mnk_rules::Player;
use mnk_rules::escape::{escape, truncate};

use super::Controller;
use crate::action::{Action, Refusal, refuse};
use crate::contact::Contact;
use crate::effect::Effect;
use crate::protocol::{Deed, News, Offer, Request, Update};
use crate::session::Session;
use crate::state::Findings;

const MAX_REASON: usize = 300;

impl Controller {
    /// Takes the game in hand to be a copy of a match on a server, or with `has_server` false of a
    /// [`Letter`](crate::Letter). It follows what it [hears](Self::hear) until another game is started or opened.
    pub fn follow(&mut self, has_server: bool) {
        let mut session = self.session().clone();
        session.vacate();
        self.leave_studies(0);
        self.replace(session);
        self.state.contact = Some(Contact::new(has_server));
    }

    /// What tells the games of that match apart, once it has been heard of.
    pub fn game_of_match(&self) -> Option<u64> {
        Some(self.state.contact.as_ref()?.heard?.1)
    }

    /// Whether it follows a match.
    pub fn is_following(&self) -> bool {
        self.state.contact.is_some()
    }

    /// Whether a request is on its way over a connection that is not known to be lost.
    pub fn is_sending(&self) -> bool {
        self.state.contact.as_ref().is_some_and(|it| it.pending.is_some() && it.trouble.is_none())
    }

    /// Takes news of that match. A host tells of a connection that it has lost as of an interruption.
    pub fn hear(&mut self, news: News) {
        let Some(contact) = &mut self.state.contact else { return };
        let harmless = |sentence: &str| escape(truncate(sentence, MAX_REASON));
        match news {
            News::Update(update) => self.catch_up(&update),
            News::Refusal { revision, reason } => {
                let refused = contact.pending.take_if(|pending| pending.revision == revision);
                self.effects.extend(refused.map(|_| Effect::Notice(harmless(&reason))));
            }
            News::Interruption(reason) => {
                contact.trouble = Some(format!("{} Trying again.", harmless(&reason)));
            }
            News::Farewell(reason) => contact.trouble = Some(harmless(&reason)),
        }
    }

    /// Another game is taking the place of this one, which a server may go on with.
    pub(super) fn warn_of_leaving(&mut self) {
        let is_served = |it: &Contact| it.presence.is_some() && it.trouble.is_none();
        let is_playing = self.session().own_side().is_some() && self.session().outcome().is_none();
        if is_playing && self.state.contact.as_ref().is_some_and(is_served) {
            let sentence = "You have left the game with your friend, and any clock runs on. \
                To go back, open it among your unfinished games.";
            self.effects.push(Effect::Notice(sentence.into()));
        }
    }

    fn catch_up(&mut self, update: &Update) {
        let (state, seat) = (&update.state, update.seat);
        let is_new = |it: &mut Contact| it.heard.is_none_or(|heard| heard.0 <= state.revision);
        let Some(mut contact) = self.state.contact.take_if(is_new) else { return };
        let heard = contact.heard.replace((state.revision, state.started_at));
        let (before, shown) = (self.session().shared(), self.session().position().clone());

        if heard.is_none_or(|it| it.1 == state.started_at) && self.session().leads_to(&state.shared)
        {
            self.state.session.adopt(&state.shared, seat);
            if *self.session().position() != shown {
                self.state.findings = Findings::default();
            }
            let is_unseen = !self.session().is_at_game() || !self.studies.is_empty();
            if heard.is_some() && is_unseen && !before.is_level_with(&state.shared) {
                self.effects.push(Effect::Notice("The game has gone on.".into()));
            }
        } else {
            self.open(Session::from_shared(&state.shared, seat));
        }
        if heard.is_none_or(|heard| heard.0 < state.revision) {
            self.autosave();
        }

        if let Some((seat, request)) = seat.zip(contact.pending.take()) {
            if state.admits(seat, &request) {
                // It may have gone down with the last connection.
                self.effects
                    .extend(contact.trouble.as_ref().map(|_| Effect::Send(request.clone())));
                contact.pending = Some(request);
            } else if state.acted_at[seat as usize] <= request.revision {
                let sentence = "That was not done, because the game changed first.";
                self.effects.push(Effect::Notice(sentence.into()));
            }
        }
        contact.presence = contact.presence.and(Some(update.presence));
        (contact.is_clock_running, contact.trouble) = (update.is_clock_running, None);
        self.state.contact = Some(contact);
    }

    /// Asks the match's authority for `action`, on behalf of the person here, if there is one.
    pub(super) fn request(&mut self, actor: Option<Player>, action: Action) -> Result<(), Refusal> {
        let session = &self.state.session;
        let contact = self.state.contact.as_mut().ok_or(Refusal::NotAllowed)?;
        let (actor, revision) = match (actor, contact.heard, &contact.trouble) {
            (.., Some(trouble)) => return refuse(format!("Not sent. {trouble}")),
            (Some(actor), Some((revision, _)), _) => (actor, revision),
            _ => return refuse("You are only watching this game."),
        };
        if contact.pending.is_some() {
            return refuse("Not sent. The server has not answered yet.");
        }
        // What the authority would refuse is refused at once, and in the same words.
        let mut trial = Self::new(Session::from_shared(&session.shared(), None), 0);
        trial.act_in_match(actor, action.clone())?;
        let deed = match (action, session.offer) {
            (Action::Play(cell), _) => Deed::Play(cell),
            (Action::Choose(choice), _) => Deed::Choose(choice),
            (Action::Resign, _) => Deed::Resign,
            (Action::OfferDraw, _) => Deed::Offer(Offer::Draw),
            (Action::Undo, _) => Deed::Offer(Offer::TakeBack),
            (Action::Rematch, _) => Deed::Offer(Offer::Rematch),
            (Action::Answer(true), Some((_, offer))) => Deed::Offer(offer),
            (Action::Answer(_), _) => Deed::Decline,
            (Action::Name(..), _) => {
                Deed::Name(trial.session().given_name(actor).unwrap_or_default().into())
            }
            _ => return Err(Refusal::NotAllowed),
        };
        let request = contact.pending.insert(Request { revision, deed }).clone();
        self.effects.push(Effect::Send(request));
        Ok(())
    }
}
