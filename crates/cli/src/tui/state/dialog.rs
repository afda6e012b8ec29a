//! The boxes that lie over a screen, and take the keys while they are there.

use mnk_ai::Review;
use mnk_rules::Player;

use super::prompt::{Objection, Prompt, Subject};
use crate::play::session::{Choice, TimeControl};
use crate::play::store::{Existing, StoreError};
use crate::play::{Action, Controller, GameState, Refusal};
use crate::tui::command::{Arrow, Command};

/// Enough to reach the last key in the smallest window.
const MAX_HELP_SCROLL: u16 = 50;

#[derive(Debug)]
pub(in crate::tui) enum Dialog {
    /// The keys, scrolled down by so many rows.
    Help(u16),
    /// Commands that are needed too seldom to have a key of their own.
    List {
        title: &'static str,
        items: Vec<Item>,
        selected: usize,
    },
    Prompt(Prompt),
    /// Only `y` goes ahead, so that one Enter too many does no harm.
    Question(String, Action<'static>),
}

/// A key, what it does, and its command.
pub(in crate::tui) type Item = (char, String, Command);

/// What a command did to a dialog.
pub(super) enum Reply {
    Open,
    /// With something to tell the player.
    Closed(Option<String>),
    /// The dialog is closed, and the screen is to take this.
    Chosen(Command),
    Quit,
}

impl Dialog {
    /// The list of what else can be done in `state`.
    pub(super) fn more(state: &GameState) -> Self {
        let session = &state.session;
        let (goes_on, is_playing) =
            (state.position().outcome().is_none(), session.acting_person().is_some());
        let verdicts =
            if state.shows_verdicts { "Hide what is proved" } else { "Show what is proved" };
        let mut items = Vec::new();
        let mut offer = |applies: bool, key, text: &str, command| {
            items.extend(applies.then(|| (key, text.to_owned(), command)));
        };
        offer(true, 'c', "Comment on this position", Command::Comment);
        offer(session.is_in_variation(), 'p', "Make this variation the game", Command::Promote);
        offer(session.ply() > 0, 'd', "Delete this move and all after it", Command::Delete);
        offer(goes_on, 'a', "Have the AI make this move", Command::AiMove);
        let can_retry = goes_on && (session.is_record() || !session.is_live());
        offer(can_retry, 'g', "Play on from here", Command::Retry);
        offer(goes_on, 's', "Step through the search of this position", Command::Search);
        offer(true, 'e', "Set up a position", Command::SetUp);
        offer(true, 'v', verdicts, Command::Verdicts);
        offer(true, 'n', "Show or hide the move numbers", Command::Numbers);
        for player in session.people() {
            let key = player.symbol();
            offer(true, key, &format!("Name the player of {player}"), Command::Name(player));
        }
        offer(is_playing, 't', "Set the clocks", Command::Clock);
        offer(is_playing, '=', "Offer a draw", Command::Draw);
        offer(is_playing, 'r', "Resign", Command::Resign);
        Self::List { title: "More", items, selected: 0 }
    }

    /// The choices of a swap2 opening.
    pub(super) fn sides(may_add: bool) -> Self {
        let choices = [
            ('x', "Play x; your opponent moves next", Choice::Take(Player::X)),
            ('o', "Play o, and move next", Choice::Take(Player::O)),
            ('a', "Add an o and an x, and let your opponent choose", Choice::AddTwo),
        ];
        let offered =
            choices.into_iter().filter(|&(.., choice)| may_add || choice != Choice::AddTwo);
        let items = offered.map(|(key, text, it)| (key, text.into(), Command::Swap2(it))).collect();
        Self::List { title: "Choose a side", items, selected: 0 }
    }

    pub(super) fn is_rescue(&self) -> bool {
        matches!(self, Self::Prompt(Prompt { subject: Subject::Rescue, .. }))
    }

    /// A save holds the `review` on show, if there is one.
    pub(super) fn update(
        &mut self,
        command: Command,
        controller: &mut Controller,
        review: Option<&Review>,
    ) -> Reply {
        match (self, command) {
            (_, Command::Point(_)) => {}
            (Self::Help(rows), Command::Go(Arrow::Up)) => *rows = rows.saturating_sub(1),
            (Self::Help(rows), Command::Go(Arrow::Down)) => *rows = MAX_HELP_SCROLL.min(*rows + 1),
            (Self::Help(_), _) | (_, Command::Back) => return Reply::Closed(None),
            (Self::List { items, selected, .. }, _) => return choose(items, selected, command),
            (Self::Prompt(prompt), Command::Confirm) => match submit(prompt, controller, review) {
                Ok(_) if prompt.subject == Subject::Rescue => return Reply::Quit,
                Ok(notice) => return Reply::Closed(notice),
                Err(objection) => prompt.objection = Some(objection),
            },
            (Self::Prompt(prompt), _) => prompt.edit(command),
            (Self::Question(_, action), Command::Type('y' | 'Y')) => {
                return Reply::Closed(controller.perform(*action).err().map(|why| why.to_string()));
            }
            (Self::Question(..), Command::Type('n' | 'N')) => return Reply::Closed(None),
            (Self::Question(..), _) => {}
        }
        Reply::Open
    }
}

fn choose(items: &[Item], selected: &mut usize, command: Command) -> Reply {
    let chosen = match command {
        Command::Go(Arrow::Up) | Command::Type('k') => {
            *selected = (*selected + items.len() - 1) % items.len();
            None
        }
        Command::Go(Arrow::Down) | Command::Type('j') => {
            *selected = (*selected + 1) % items.len();
            None
        }
        Command::Confirm | Command::Type(' ') => items.get(*selected),
        Command::Type('y' | 'q') => return Reply::Closed(None),
        Command::Type(typed) => items.iter().find(|&&(key, ..)| key == typed),
        _ => None,
    };
    chosen.map_or(Reply::Open, |&(.., command)| Reply::Chosen(command))
}

/// Acts on what was typed, and returns anything that the player should be told.
fn submit(
    prompt: &Prompt,
    controller: &mut Controller,
    review: Option<&Review>,
) -> Result<Option<String>, Objection> {
    let (answer, invalid) = (prompt.answer(), |why: Refusal| Objection::Invalid(why.to_string()));
    let action = match prompt.subject {
        Subject::Comment => Action::Comment(&answer),
        Subject::Player(player) => Action::Name(player, &answer),
        Subject::Clock => Action::SetClock(
            TimeControl::parse_optional(&answer)
                .map_err(|cause| Objection::Invalid(format!("Not set: {cause}.")))?,
        ),
        Subject::Rescue => return controller.export(&answer).map(Some).map_err(invalid),
        Subject::Save => {
            let is_warned = matches!(prompt.objection, Some(Objection::Taken { .. }));
            let existing = if is_warned { Existing::Replace } else { Existing::Keep };
            return controller.save(&answer, existing, review).map(Some).map_err(|refusal| {
                match refusal {
                    Refusal::NotSaved(StoreError::Taken(_)) => {
                        Objection::Taken { lost: controller.losses() }
                    }
                    refusal => invalid(refusal),
                }
            });
        }
    };
    controller.perform(action).map(|()| None).map_err(invalid)
}
