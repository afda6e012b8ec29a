//! The boxes that lie over a screen, and take the keys while they are there.

use mnk_play::view::Button;
use mnk_play::{Action, Objection, TimeControl, Topic};
use mnk_rules::Choice;

use super::App;
use super::prompt::{Prompt, Subject};
use crate::host::Host;
use crate::store::Existing;
use crate::tui::command::{Arrow, Command};

/// Enough to reach the last key of the help in the smallest window.
const MAX_SCROLL: u16 = 50;

#[derive(Debug)]
pub(in crate::tui) enum Dialog {
    /// The keys, scrolled down by so many rows.
    Help(u16),
    /// Actions that are needed too seldom to have a key on the board, each with its key here.
    List {
        title: &'static str,
        items: Vec<(char, Button)>,
        selected: usize,
    },
    Prompt(Prompt),
    /// Only `y` goes ahead, so that one Enter too many does no harm.
    Question(String, Action),
    /// The link of a match with a friend elsewhere.
    Invitation,
}

impl Dialog {
    pub(super) fn list(title: &'static str, buttons: &[Button]) -> Self {
        let items = buttons.iter().map(|button| (key(&button.action), button.clone())).collect();
        Self::List { title, items, selected: 0 }
    }
}

fn key(action: &Action) -> char {
    match action {
        Action::Comment(_) => 'c',
        Action::Promote => 'p',
        Action::Delete => 'd',
        Action::LetAiMove | Action::Choose(Choice::AddTwo | Choice::OfferTen) => 'a',
        Action::RetryFrom(_) => 'g',
        Action::Replay => 's',
        Action::Edit => 'e',
        Action::ToggleVerdicts => 'v',
        Action::ToggleNumbers => 'n',
        Action::Name(player, _) | Action::Choose(Choice::Take(player)) => player.symbol(),
        Action::SetClock(_) => 't',
        Action::Undo => 'u',
        Action::OfferDraw => '=',
        Action::Resign => 'r',
        Action::Draw(_) => 'm',
        Action::List(Topic::Wins) => 'f',
        Action::ToggleExplorer => 'w',
        Action::List(Topic::Games) => 'b',
        Action::List(Topic::Openings) => 'i',
        Action::ShowRules(_) => 'h',
        Action::List(Topic::Lessons) => 'l',
        Action::Picture => 'z',
        Action::Choose(Choice::Declare(count @ 0..=9)) => char::from(b'0' + count),
        // The arrows still reach it.
        _ => ' ',
    }
}

impl App {
    pub(super) fn update_dialog(&mut self, command: Command) {
        let Some(mut dialog) = self.dialog.take() else { return };
        match (&mut dialog, command) {
            (_, Command::Point(_)) => {}
            (Dialog::Help(rows), Command::Go(Arrow::Up)) => *rows = rows.saturating_sub(1),
            (Dialog::Help(rows), Command::Go(Arrow::Down)) => *rows = MAX_SCROLL.min(*rows + 1),
            (Dialog::Question(_, yes), Command::Type('y' | 'Y')) => return self.act(yes.clone()),
            (Dialog::Question(_, Action::Answer(_)), Command::Type('n' | 'N') | Command::Back) => {
                return self.act(Action::Answer(false));
            }
            (Dialog::Question(..), Command::Type('n' | 'N')) => return,
            (Dialog::Help(_) | Dialog::Invitation, _) | (_, Command::Back) => return,
            (Dialog::Question(..), _) => {}
            (Dialog::List { .. }, Command::Type('y' | 'q')) => return,
            (Dialog::List { items, selected, .. }, _) => {
                if let Some(button) = choose(items, selected, command) {
                    return self.press(button);
                }
            }
            (Dialog::Prompt(prompt), Command::Confirm) => match submit(prompt, &mut self.host) {
                Ok(_) if prompt.subject == Subject::Rescue => self.has_quit = true,
                Ok(notice) => return self.notices.extend(notice),
                Err(objection) => prompt.objection = Some(objection),
            },
            (Dialog::Prompt(prompt), _) => prompt.edit(command),
        }
        self.dialog = Some(dialog);
    }
}

fn choose(items: &[(char, Button)], selected: &mut usize, command: Command) -> Option<Button> {
    let step = match command {
        Command::Go(Arrow::Up) | Command::Type('k') => items.len() - 1,
        Command::Go(Arrow::Down) | Command::Type('j') => 1,
        Command::Confirm | Command::Type(' ') => return Some(items[*selected].1.clone()),
        Command::Choose(row) => return Some(items.get(row)?.1.clone()),
        Command::Type(typed) => return Some(items.iter().find(|it| it.0 == typed)?.1.clone()),
        _ => 0,
    };
    *selected = (*selected + step) % items.len();
    None
}

/// Acts on what was typed, and returns anything that the player should be told.
fn submit(prompt: &Prompt, host: &mut Host) -> Result<Option<String>, Objection> {
    let answer = prompt.answer();
    let action = match prompt.subject {
        Subject::Comment => Ok(Action::Comment(answer)),
        Subject::Player(player) => Ok(Action::Name(player, answer)),
        Subject::Markup => Ok(Action::Draw(answer)),
        Subject::Filter => Ok(Action::Filter(answer)),
        Subject::Clock => TimeControl::parse_setting(&answer).map(Action::SetClock),
        Subject::Rescue => return host.export(&answer).map(Some).map_err(Objection::Failed),
        Subject::Save => {
            let is_warned = matches!(prompt.objection, Some(Objection::Taken(_)));
            let existing = if is_warned { Existing::Replace } else { Existing::Keep };
            return host.save(&answer, existing).map(Some);
        }
    };
    let done = action.and_then(|action| host.act(action).map_err(|refusal| refusal.to_string()));
    done.map(|()| None).map_err(Objection::Failed)
}
