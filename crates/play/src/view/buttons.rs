//! What can be done in a game besides moving, in words.

use mnk_ai::Means;
use mnk_rules::{Choice, Player, Rules};
use serde::{Deserialize, Serialize};

use crate::action::{Action, Topic};
use crate::annotate;
use crate::games::Games;
use crate::session::{Holder, Session};
use crate::state::GameState;
use crate::words::phrases;

/// An action with its words. One that carries a text or a clock has the present one, for the player to change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Button {
    /// "Offer a draw".
    pub text: String,
    /// What it does.
    pub action: Action,
    /// What to ask before doing that.
    pub question: Option<String>,
}

fn choice(text: String, choice: Choice) -> Button {
    Button { text, action: Action::Choose(choice), question: None }
}

pub(super) fn sides(session: &Session, third: Option<Choice>) -> Vec<Button> {
    let [x, o] = Player::ALL.map(|player| session.side(player));
    let take = |side| {
        let next = if side == session.position().side() { ", which moves next" } else { "" };
        choice(format!("Play {}{next}", session.side(side)), Choice::Take(side))
    };
    let third = third.map(|third| match third {
        Choice::AddTwo => {
            choice(format!("Add one {o} and one {x}, and let the opener choose"), third)
        }
        _ => choice(format!("Play {x}, and offer ten moves"), third),
    });
    Player::ALL.map(take).into_iter().chain(third).collect()
}

pub(super) fn numbers(most: u8) -> Vec<Button> {
    (1..=most)
        .map(|count| choice(phrases::counted(count.into(), "offer"), Choice::Declare(count)))
        .collect()
}

pub(super) fn of_game(state: &GameState, games: &Games) -> Vec<Button> {
    let (session, ply) = (&state.session, state.session.ply());
    let (goes_on, rules) = (session.position().outcome().is_none(), session.game().rules());
    let resigner = state.person_here(&Action::Resign).filter(|_| session.outcome().is_none());
    let mut buttons = Vec::new();
    let mut add = |applies: bool, text: &str, action: Action| {
        let question = match action {
            Action::Delete => session.deletion_question(),
            Action::Resign => resigner.map(|loser| session.resignation_question(loser)),
            Action::Undo => Some("Ask to take your last move back?".into()),
            _ => None,
        };
        if applies && state.allows(&action) {
            buttons.push(Button { text: text.into(), action, question });
        }
    };
    let comment = annotate::for_editing(session.tree().comment(ply).unwrap_or_default());
    add(true, "Comment on this position", Action::Comment(comment));
    add(true, "Label or mark a cell", Action::Draw(String::new()));
    add(session.is_in_variation(), "Make this variation the game", Action::Promote);
    add(ply > 0, "Delete this move and all after it", Action::Delete);
    add(goes_on, "Have the AI make this move", Action::LetAiMove);
    let can_retry = goes_on && (session.is_record() || !session.is_live());
    add(can_retry, "Play on from here", Action::RetryFrom(ply));
    add(goes_on, "Step through the search of this position", Action::Replay);
    add(
        goes_on && Means::apply_to(rules) && rules.k() >= 5,
        "Look for wins by fours or threats",
        Action::List(Topic::Wins),
    );
    add(true, "Set up a position", Action::Edit);
    let verb = if games.is_explored { "Hide" } else { "Show" };
    add(true, &format!("{verb} what other games played here"), Action::ToggleExplorer);
    add(
        true,
        if games.is_collection { "List the collection" } else { "Search your games" },
        Action::List(Topic::Games),
    );
    add(rules == Rules::RENJU, "List the 26 openings", Action::List(Topic::Openings));
    add(true, "Read the rules", Action::ShowRules(rules));
    add(true, "Take a lesson", Action::List(Topic::Lessons));
    add(true, "Save the board as a picture", Action::Picture);
    let verb = if state.shows_verdicts { "Hide" } else { "Show" };
    add(true, &format!("{verb} what is proved"), Action::ToggleVerdicts);
    add(true, "Show or hide the move numbers", Action::ToggleNumbers);
    for player in Player::ALL {
        let name = Action::Name(player, session.given_name(player).unwrap_or_default().into());
        add(
            session.holder(player) == Holder::Here,
            &format!("Name the player of {}", session.side(player)),
            name,
        );
    }
    add(resigner.is_some(), "Set the clocks", Action::SetClock(session.setup().clock));
    let has_moved = resigner.is_some_and(|player| session.move_count(player) > 0);
    let may_ask = has_moved && session.has_guest() && session.is_at_game();
    add(may_ask, "Ask to take a move back", Action::Undo);
    add(resigner.is_some(), "Offer a draw", Action::OfferDraw);
    add(resigner.is_some(), "Resign", Action::Resign);
    buttons
}
