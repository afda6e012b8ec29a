//! The actions that have an actor: turns, resigning, and what needs the other side's consent.

use mnk_rules::Player;

use super::Controller;
use crate::action::{Action, Refusal, refuse};
use crate::session::{Ending, Holder, Offer, Session};
use crate::state::Findings;

pub(super) const NOBODY_PLAYING: &str = "No person has a game in progress.";

impl Controller {
    /// Does what the person who plays `actor` asks of the game itself.
    pub(crate) fn act_in_match(&mut self, actor: Player, action: Action) -> Result<(), Refusal> {
        let session = self.session();
        let (opponent, is_over) = (session.holder(!actor), session.outcome().is_some());
        match action {
            Action::Play(_) | Action::Choose(_) | Action::Resign | Action::OfferDraw if is_over => {
                refuse(NOBODY_PLAYING)
            }
            Action::Play(_) | Action::Choose(_) if session.actor() != actor => {
                Err(if opponent == Holder::Ai { Refusal::AiTurn } else { Refusal::NotYourTurn })
            }
            Action::Play(cell) => self.play_by_hand(cell),
            Action::Choose(choice) => self.choose(choice),
            Action::Resign => self.declare(Ending::Resignation(actor)),
            Action::OfferDraw if opponent != Holder::Ai => self.offer(actor, Offer::Draw),
            Action::OfferDraw if self.state.is_ai_unable_to_win() => self.grant(actor, Offer::Draw),
            Action::OfferDraw => refuse("The AI declines the draw."),
            // The AI agrees to both, and so does whoever shares a keyboard.
            Action::Undo if !session.has_guest() => self.undo(),
            Action::Rematch if !session.has_guest() => self.rematch(),
            Action::Undo if is_over || session.move_count(actor) == 0 => {
                refuse("There is no move to undo.")
            }
            Action::Undo => self.offer(actor, Offer::TakeBack),
            Action::Rematch if !is_over => refuse("The game is not over yet."),
            Action::Rematch => self.offer(actor, Offer::Rematch),
            Action::Answer(accepts) => {
                let Some((_, offer)) = session.offer.filter(|&(by, _)| by != actor) else {
                    return refuse("Nothing is on offer.");
                };
                self.state.session.offer = None;
                if accepts { self.grant(!actor, offer) } else { Ok(()) }
            }
            Action::Name(player, name) if player == actor || !session.has_guest() => {
                self.edit(|session| session.set_name(player, &name))
            }
            _ => Err(Refusal::NotAllowed),
        }
    }

    /// Two offers of the same thing are an agreement.
    fn offer(&mut self, by: Player, offer: Offer) -> Result<(), Refusal> {
        if self.session().offer == Some((!by, offer)) {
            return self.act_in_match(by, Action::Answer(true));
        }
        self.state.session.offer = Some((by, offer));
        Ok(())
    }

    fn grant(&mut self, to: Player, offer: Offer) -> Result<(), Refusal> {
        match offer {
            Offer::Draw => self.declare(Ending::AgreedDraw),
            Offer::TakeBack => self.edit(|session| session.take_back_move_of(to)),
            Offer::Rematch => self.rematch(),
        }
    }

    pub(super) fn rematch(&mut self) -> Result<(), Refusal> {
        self.follow_with(Session::rematch);
        Ok(())
    }

    fn declare(&mut self, ending: Ending) -> Result<(), Refusal> {
        let state = &mut self.state;
        state.session.declare(ending);
        (state.findings, state.paused, state.previous) = (Findings::default(), false, None);
        self.save_with_result();
        Ok(())
    }
}
