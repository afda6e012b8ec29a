//! What happens in a match with a friend elsewhere, in lines.

use anyhow::Result;
use mnk_play::pictures::qr;
use mnk_play::protocol::Presence;
use mnk_play::view::GameView;
use mnk_play::words::phrases;
use mnk_rules::Cell;

use super::{Plain, say};
use crate::host::Host;

const NO_LINK: &str = "This game has no link. mnk host starts one that has.";

impl Plain {
    /// Lets `listen` take news of the match, and tells what has changed.
    pub(super) fn follow(&mut self, listen: fn(&mut Host)) -> Result<()> {
        let before = self.host.view().game().cloned();
        let moves = self.session().main_line().moves().to_vec();
        listen(&mut self.host);
        if let Some((before, game)) = before.zip(self.host.view().game().cloned()) {
            self.tell_changes(&before, &moves, &game)?;
        } else if self.host.has_new_game && self.host.view().game().is_some() {
            self.begin()?;
        }
        self.tell_notices()
    }

    fn tell_changes(&mut self, before: &GameView, moves: &[Cell], game: &GameView) -> Result<()> {
        self.question.take_if(|_| self.host.has_new_game);
        if self.host.has_new_game || before.is_spectated() != game.is_spectated() {
            return self.begin();
        }
        // Players who have changed sides have not come or gone.
        let are_same_seats = before.setup.seating == game.setup.seating;
        for (was, is) in before.players.iter().zip(&game.players).filter(|_| are_same_seats) {
            let player = &is.side;
            let is_here = is.presence == Some(Presence::Connected);
            if is_here && was.presence != is.presence {
                say(format!("{} is connected, and plays {player}.", is.name))?;
            } else if was.name != is.name {
                say(format!("{}: {}.", phrases::capitalized(player), is.name))?;
            }
        }
        let line = self.session().main_line();
        let stage =
            |it: &GameView| (it.has_result, it.phase.clone(), it.setup.seating, it.offers.len());
        if line.moves() != moves || stage(before) != stage(game) {
            let shared = line.moves().iter().zip(moves).take_while(|(a, b)| a == b).count();
            if shared < moves.len() {
                say("The move is taken back.")?;
            }
            let first = line.start().side();
            for (ply, cell) in line.moves().iter().enumerate().skip(shared) {
                self.tell_move(if ply % 2 == 0 { first } else { !first }, *cell)?;
            }
            return self.advance();
        }
        match (&game.question, &game.note) {
            offer if offer == (&before.question, &before.note) => {}
            (Some(question), _) => self.ask(question, None)?,
            (_, Some(note)) if game.has_offer => say(note)?,
            _ if before.has_offer && !game.has_offer => say("The offer is declined.")?,
            _ => {}
        }
        game.absence.iter().filter(|_| game.absence != before.absence).try_for_each(say)
    }

    pub(super) fn tell_links(&self) -> Result<()> {
        let Some(friend) = self.host.friend() else { return say(NO_LINK) };
        if self.host.awaits_friend() {
            say(format!("For your friend: {}", friend.link()))?;
        }
        say(format!("For spectators: {}", friend.link().for_spectators()))
    }

    /// It is the one drawing that is not ASCII, since a camera needs solid squares.
    pub(super) fn draw_qr_code(&self) -> Result<()> {
        let Some(link) = self.host.link_to_share() else { return say(NO_LINK) };
        say(qr::in_blocks(&link).join("\n"))
    }
}
