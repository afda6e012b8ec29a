//! Everything that the game knows, and how commands and reports change it. No terminal is needed.

mod cursor;
mod files;
mod menu;
mod play;
mod puzzle;
mod review;

use mnk_rules::Rules;

pub(super) use self::files::{NamePrompt, Shelf};
pub(super) use self::menu::{Field, Menu};
pub(super) use self::play::Play;
pub(super) use self::puzzle::{Attempt, Puzzles, Search};
pub(super) use self::review::Walkthrough;
use super::command::{Command, Heading, Keymap};
use super::job::{Job, Report};
use crate::play::session::{Session, Setup};
use crate::play::store::{self, Entry, Existing, Store, StoreError};

/// Enough to reach the last key in the smallest window.
const MAX_HELP_SCROLL: u16 = 40;

/// The screen that the game opens on.
pub(crate) enum Start {
    Menu,
    Game(Box<Session>),
    Puzzle { rules: Rules, moves: Option<u32> },
}

#[derive(Debug)]
pub(super) enum Screen {
    Menu,
    Play,
    Review(Box<Walkthrough>),
    Puzzles(Puzzles),
    Shelf(Shelf),
}

/// A box over the screen, which takes the keys while it is there.
#[derive(Debug)]
pub(super) enum Dialog {
    /// The keys, scrolled down by so many rows.
    Help(u16),
    Name(NamePrompt),
}

/// What the state asks of the terminal or the worker.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Request {
    Hurry,
    Redraw,
    Suspend,
    Quit,
}

/// What one screen asks of the whole.
enum Effect {
    Notice(String),
    /// The real game has changed.
    Played,
    /// A trial move was made, which leaves the real game as it was.
    Tried,
    Rematch,
    Retry(usize),
    Open(Box<Entry>),
    Delete(Box<Entry>),
    Hurry,
    Leave,
}

impl Effect {
    fn notice(text: &str) -> Self {
        Self::Notice(text.to_owned())
    }
}

pub(crate) struct App {
    pub(super) screen: Screen,
    pub(super) dialog: Option<Dialog>,
    pub(super) menu: Menu,
    pub(super) play: Play,
    /// Shown until the next key or click.
    pub(super) notices: Vec<String>,
    /// The latest unfinished game on disk, on offer until a game starts.
    offer: Option<Entry>,
    started: bool,
    /// The last key, if it was a command that names a column too, and the game before it.
    before_letter: Option<(char, Play)>,
    store: Store,
    puzzle_seed: u64,
}

impl App {
    pub(crate) fn new(start: Start, setup: Setup, store: Store, puzzle_seed: u64) -> Self {
        let mut app = Self {
            screen: Screen::Menu,
            dialog: None,
            menu: Menu::new(setup),
            play: Play::new(Session::from_setup(setup)),
            notices: Vec::new(),
            offer: None,
            started: false,
            before_letter: None,
            store,
            puzzle_seed,
        };
        app.offer = app.store.latest_unfinished();
        match start {
            Start::Menu => {}
            Start::Game(session) => app.begin(*session),
            Start::Puzzle { rules, moves } => app.pose_puzzles(rules, moves),
        }
        app.collect_warnings();
        app
    }

    /// The game that `Continue` goes on with.
    pub(super) fn resumable(&self) -> Option<&Session> {
        if self.started {
            Some(&self.play.session)
        } else {
            self.offer.as_ref()?.session.as_ref().ok()
        }
    }

    pub(super) fn keymap(&self) -> Keymap {
        match (&self.dialog, &self.screen) {
            (Some(Dialog::Name(_)), _) => Keymap::Text,
            (None, Screen::Play) => self.play.cursor.keymap(),
            (None, Screen::Puzzles(puzzles)) => puzzles.cursor.keymap(),
            _ => Keymap::List,
        }
    }

    /// The search that should be running now.
    pub(super) fn job(&self) -> Option<Job> {
        match &self.screen {
            Screen::Menu => self.menu.job(),
            Screen::Play => self.play.job(),
            Screen::Review(walkthrough) => walkthrough.job(),
            Screen::Puzzles(puzzles) => puzzles.job(),
            Screen::Shelf(_) => None,
        }
    }

    /// Takes a report on [`Self::job`].
    pub(super) fn receive(&mut self, report: Report) {
        match (&mut self.screen, report) {
            (Screen::Menu, Report::Outlook(proof)) => self.menu.forecast = Some(proof),
            (Screen::Review(walkthrough), Report::Review { review, complete }) => {
                walkthrough.receive(review, complete);
            }
            (Screen::Puzzles(puzzles), Report::Puzzle(found)) => puzzles.receive(found),
            (Screen::Play, report) => {
                if let Some(effect) = self.play.receive(report) {
                    self.before_letter = None;
                    self.apply(effect);
                }
            }
            _ => {}
        }
        self.collect_warnings();
    }

    pub(super) fn update(&mut self, command: Command) -> Option<Request> {
        if !matches!(command, Command::Point(_)) {
            self.notices.clear();
            self.reread_letter(command);
        }
        let request = match command {
            Command::Quit => Some(Request::Quit),
            Command::Suspend => Some(Request::Suspend),
            Command::Redraw => Some(Request::Redraw),
            _ if self.dialog.is_some() => {
                self.update_dialog(command);
                None
            }
            _ => self.update_screen(command).and_then(|effect| self.apply(effect)),
        };
        self.collect_warnings();
        request
    }

    /// Whether `letter` names a column of a board that is taking keys.
    pub(super) fn has_column(&self, letter: char) -> bool {
        match (&self.dialog, &self.screen) {
            (None, Screen::Play) => self.play.cursor.has_column(letter),
            (None, Screen::Puzzles(puzzles)) => puzzles.cursor.has_column(letter),
            _ => false,
        }
    }

    /// A digit shows that the command before it was meant as a column, so that is taken back.
    fn reread_letter(&mut self, command: Command) {
        if let Some((letter, play)) = self.before_letter.take().filter(|_| command.is_digit()) {
            let changed = play.session.game() != self.play.session.game();
            (self.play, self.screen, self.dialog) = (play, Screen::Play, None);
            if changed {
                self.store.autosave(&self.play.session);
            }
            self.play.update(Command::Type(letter));
        } else if matches!(self.screen, Screen::Play) {
            let letter = command.letter().filter(|&letter| self.has_column(letter));
            self.before_letter = letter.map(|letter| (letter, self.play.clone()));
        }
    }

    /// Whether Enter would start a rematch.
    pub(super) fn is_game_over(&self) -> bool {
        matches!((&self.dialog, &self.screen), (None, Screen::Play))
            && self.play.position().outcome().is_some()
    }

    fn update_screen(&mut self, command: Command) -> Option<Effect> {
        match (&mut self.screen, command) {
            (_, Command::Help) => self.dialog = Some(Dialog::Help(0)),
            (Screen::Menu, Command::Confirm) => {
                self.store.remember(self.menu.setup);
                self.store.begin_game();
                self.begin(Session::from_setup(self.menu.setup));
            }
            (Screen::Menu, Command::Continue | Command::Back) if self.started => {
                self.screen = Screen::Play
            }
            (Screen::Menu, Command::Continue) => {
                return self.offer.clone().map(Box::new).map(Effect::Open);
            }
            (Screen::Menu, Command::Open) => {
                self.screen = Screen::Shelf(Shelf::new(self.store.list()))
            }
            (Screen::Menu, Command::Puzzles) => self.pose_puzzles(self.menu.setup.rules, None),
            (Screen::Menu, _) => self.menu.update(command),
            (Screen::Play, Command::Puzzles) => self.pose_puzzles(self.play.game().rules(), None),
            (Screen::Play, Command::Save) => {
                self.dialog = Some(Dialog::Name(NamePrompt::new(self.store.name())))
            }
            (Screen::Play, Command::Review) => {
                if self.play.take_back_rematch() {
                    self.store.autosave(&self.play.session);
                }
                match Walkthrough::new(self.play.session.whole_game()) {
                    Some(walkthrough) => self.screen = Screen::Review(Box::new(walkthrough)),
                    None => return Some(Effect::notice("There are no moves to review yet.")),
                }
            }
            (Screen::Play, _) => return self.play.update(command),
            (Screen::Review(walkthrough), _) => return walkthrough.update(command),
            (Screen::Puzzles(puzzles), _) => return puzzles.update(command),
            (Screen::Shelf(shelf), _) => return shelf.update(command),
        }
        None
    }

    fn update_dialog(&mut self, command: Command) {
        match (&mut self.dialog, command) {
            (_, Command::Point(_)) => {}
            (Some(Dialog::Help(rows)), Command::Go(Heading::Up)) => *rows = rows.saturating_sub(1),
            (Some(Dialog::Help(rows)), Command::Go(Heading::Down)) => {
                *rows = MAX_HELP_SCROLL.min(*rows + 1)
            }
            (Some(Dialog::Name(prompt)), Command::Confirm) => {
                let existing = if prompt.replacing { Existing::Replace } else { Existing::Keep };
                let lost = store::losses(&self.play.session);
                match self.store.save_as(&prompt.name, &self.play.session, existing) {
                    Ok(path) => {
                        let lost = lost.map(|lost| format!("Dropped {lost}. ")).unwrap_or_default();
                        self.notices.push(format!("{lost}Saved as {}", path.display()));
                        self.dialog = None;
                    }
                    Err(StoreError::Taken(_)) => {
                        prompt.replacing = true;
                        prompt.lost = lost;
                    }
                    Err(error) => self.notices.push(format!("Not saved: {error}.")),
                }
            }
            (Some(Dialog::Name(prompt)), _) if command != Command::Back => prompt.edit(command),
            _ => self.dialog = None,
        }
    }

    fn apply(&mut self, effect: Effect) -> Option<Request> {
        match effect {
            Effect::Notice(text) => self.notices.push(text),
            Effect::Played => self.store.autosave(&self.play.session),
            Effect::Tried => {}
            Effect::Rematch => self.store.begin_game(),
            Effect::Retry(ply) => {
                self.play.retry_from(ply);
                self.screen = Screen::Play;
            }
            Effect::Open(entry) => match self.store.open(&entry) {
                Ok(session) => self.begin(session),
                Err(error) => self.notices.push(format!("Not opened: {error}.")),
            },
            Effect::Delete(entry) => {
                if let Err(error) = self.store.delete(&entry) {
                    self.notices.push(format!("Not deleted: {error}."));
                }
                self.offer = self.offer.take().filter(|offer| offer.path != entry.path);
                self.screen = Screen::Shelf(Shelf::new(self.store.list()));
            }
            Effect::Hurry => return Some(Request::Hurry),
            Effect::Leave => {
                self.screen = match &self.screen {
                    Screen::Review(_) => Screen::Play,
                    Screen::Puzzles(puzzles) => {
                        self.puzzle_seed = puzzles.seed.wrapping_add(1);
                        Screen::Menu
                    }
                    _ => Screen::Menu,
                };
            }
        }
        None
    }

    fn begin(&mut self, session: Session) {
        self.menu = Menu::new(session.setup());
        self.play = Play::new(session);
        self.screen = Screen::Play;
        self.started = true;
    }

    fn pose_puzzles(&mut self, rules: Rules, moves: Option<u32>) {
        self.screen = Screen::Puzzles(Puzzles::new(rules, moves, self.puzzle_seed));
    }

    fn collect_warnings(&mut self) {
        self.notices.extend(self.store.take_warnings());
    }
}
