//! Changes a match by the same rules as any other game.
//!
//! Each change starts afresh from the state, so a match that has been read back from a disk cannot behave otherwise.

use std::time::Duration;

use mnk_rules::Player;

use crate::action::{Action, Refusal, refuse};
use crate::controller::Controller;
use crate::protocol::{Deed, MatchState, Offer, Terms};
use crate::session::{Seat, Seating, Session, Setup, Shared};

pub(super) fn open(terms: &Terms) -> Result<MatchState, Refusal> {
    let &Terms { ref game, clock, opening, .. } = terms;
    if game.position().outcome().is_some() {
        return refuse("That game is over already.");
    }
    game.position().check_fouls().or_else(|error| refuse(format!("{error}.")))?;
    let mut session = Session::new(game.clone(), Seating::ELSEWHERE, Default::default());
    session.apply(Setup { clock, opening, ..session.setup() });
    if let Some(objection) = opening.and_then(|rule| Session::objection_to(rule, game)) {
        return refuse(format!("Not opened: {objection}."));
    }
    let (shared, acted_at, offered_at) = (session.shared(), [0; 2], [0; 2]);
    Ok(MatchState { shared, revision: 0, started_at: 0, moved_at: 0, acted_at, offered_at })
}

/// Does a `deed` that the match [admits](MatchState::admits), or changes nothing.
pub(super) fn apply(state: &mut MatchState, seat: Seat, deed: &Deed) -> Result<(), Refusal> {
    let mut controller = Controller::new(session(state), 0);
    let player = controller.session().player_in(seat);
    let action = action(deed, player, &state.shared);
    let is_offer = matches!(action, Action::OfferDraw | Action::Undo | Action::Rematch);
    // Or a player could pester the other, or change an offer just as it is accepted.
    if is_offer && state.offered_at[seat as usize] > state.moved_at {
        return refuse("You have made your one offer of this turn.");
    }
    controller.act_in_match(player, action)?;
    revise(state, controller.session().shared());
    state.acted_at[seat as usize] = state.revision;
    if is_offer && state.shared.offer.is_some() {
        state.offered_at[seat as usize] = state.revision;
    }
    Ok(())
}

fn action(deed: &Deed, player: Player, shared: &Shared) -> Action {
    match *deed {
        Deed::Play(cell) => Action::Play(cell),
        Deed::Choose(choice) => Action::Choose(choice),
        Deed::Resign => Action::Resign,
        Deed::Offer(offer) if shared.offer == Some((!player, offer)) => Action::Answer(true),
        Deed::Offer(Offer::Draw) => Action::OfferDraw,
        Deed::Offer(Offer::TakeBack) => Action::Undo,
        Deed::Offer(Offer::Rematch) => Action::Rematch,
        Deed::Decline => Action::Answer(false),
        Deed::Name(ref name) => Action::Name(player, name.clone()),
    }
}

/// The seat whose clock runs, and its time.
pub(super) fn timed_seat(state: &MatchState) -> Option<(Seat, Duration)> {
    let session = session(state);
    let player = session.timed_player()?;
    Some((session.seat_of(player), session.time_left(player)?))
}

/// Takes `time` off that clock.
pub(super) fn elapse(state: &mut MatchState, time: Duration) {
    let mut session = session(state);
    match session.elapse(time) {
        true => revise(state, session.shared()),
        false => state.shared = session.shared(),
    }
}

fn session(state: &MatchState) -> Session {
    Session::from_shared(&state.shared, None)
}

fn revise(state: &mut MatchState, next: Shared) {
    state.revision = state.revision.saturating_add(1);
    if !next.is_level_with(&state.shared) {
        state.moved_at = state.revision;
    }
    if state.shared.is_over() && !next.is_over() {
        state.started_at = state.revision;
    }
    state.shared = next;
}
