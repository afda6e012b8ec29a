//! Everything that the game knows, and how commands and reports change it. No terminal is needed.

mod cursor;
mod effect;
mod files;
mod menu;
mod play;
mod puzzle;
mod review;

use mnk_rules::{Position, Rules};

pub(super) use self::cursor::Cursor;
use self::effect::Effect;
pub(super) use self::files::{NamePrompt, SavedGames};
pub(super) use self::menu::{Field, Menu};
use self::play::Play;
pub(super) use self::puzzle::{Attempt, Puzzles, Search};
pub(super) use self::review::GameReview;
use super::command::{Arrow, Command, Keymap};
use crate::play::job::{Job, Report};
use crate::play::session::{Session, Setup};
use crate::play::store::{Entry, Existing, Store, StoreError};
use crate::play::{Action, Controller, GameState, Refusal};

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
    Review(Box<GameReview>),
    Puzzles(Puzzles),
    SavedGames(SavedGames),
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
    MoveNow,
    Redraw,
    Suspend,
    Quit,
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
    before_letter: Option<(char, GameState, Cursor)>,
    puzzle_seed: u64,
}

impl App {
    pub(crate) fn new(start: Start, setup: Setup, mut store: Store, puzzle_seed: u64) -> Self {
        let offer = store.latest_unfinished();
        let session = match &start {
            Start::Game(session) => Session::clone(session),
            _ => Session::from_setup(setup),
        };
        let mut app = Self {
            screen: Screen::Menu,
            dialog: None,
            menu: Menu::new(setup),
            play: Play::new(Controller::new(session, store)),
            notices: Vec::new(),
            offer,
            started: false,
            before_letter: None,
            puzzle_seed,
        };
        match start {
            Start::Menu => {}
            Start::Game(_) => app.show_new_game(),
            Start::Puzzle { rules, moves } => app.start_puzzles(rules, moves),
        }
        app.collect_warnings();
        app
    }

    /// The game that `Continue` goes on with.
    pub(super) fn resumable(&self) -> Option<&Session> {
        if self.started {
            Some(&self.play.state().session)
        } else {
            self.offer.as_ref()?.session.as_ref().ok()
        }
    }

    /// The position of the game, the review or the puzzle on show.
    pub(super) fn position(&self) -> Option<&Position> {
        match &self.screen {
            Screen::Play => Some(self.play.state().position()),
            Screen::Review(game_review) => Some(game_review.game.position()),
            Screen::Puzzles(puzzles) => puzzles.position(),
            Screen::Menu | Screen::SavedGames(_) => None,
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
            Screen::Play => self.play.state().job().or_else(|| self.play.state().background_job()),
            Screen::Review(game_review) => game_review.job(),
            Screen::Puzzles(puzzles) => puzzles.job(),
            Screen::SavedGames(_) => None,
        }
    }

    /// Takes a report on [`Self::job`].
    pub(super) fn receive(&mut self, report: Report) {
        match (&mut self.screen, report) {
            (Screen::Menu, Report::Solve(proof)) => self.menu.board_value = Some(proof),
            (Screen::Review(game_review), Report::Review { review, complete }) => {
                game_review.receive(review, complete);
            }
            (Screen::Puzzles(puzzles), Report::Puzzle(found)) => puzzles.receive(found),
            (Screen::Play, report) => {
                let has_moved = self.play.receive(report);
                self.before_letter.take_if(|_| has_moved);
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

    /// Whether `letter` may start the name of a cell, on a board that is taking keys.
    pub(super) fn has_column(&self, letter: char) -> bool {
        match (&self.dialog, &self.screen) {
            (None, Screen::Play) => self.play.cursor.has_column(letter),
            (None, Screen::Puzzles(puzzles)) => puzzles.cursor.has_column(letter),
            _ => false,
        }
    }

    /// A digit shows that the command before it was meant as a column, so that is taken back.
    fn reread_letter(&mut self, command: Command) {
        if let Some((letter, state, cursor)) =
            self.before_letter.take().filter(|_| command.is_digit())
        {
            self.play.controller.restore(state);
            (self.play.cursor, self.screen, self.dialog) = (cursor, Screen::Play, None);
            self.play.update(Command::Type(letter));
        } else if matches!(self.screen, Screen::Play) {
            let letter = command.letter().filter(|&letter| self.has_column(letter));
            self.before_letter =
                letter.map(|letter| (letter, self.play.state().clone(), self.play.cursor.clone()));
        }
    }

    /// Whether Enter would start a rematch.
    pub(super) fn is_game_over(&self) -> bool {
        matches!((&self.dialog, &self.screen), (None, Screen::Play))
            && self.play.state().position().outcome().is_some()
    }

    fn update_screen(&mut self, command: Command) -> Option<Effect> {
        match (&mut self.screen, command) {
            (_, Command::Help) => self.dialog = Some(Dialog::Help(0)),
            (Screen::Menu, Command::Confirm) => self.begin(Action::Start(self.menu.setup)),
            (Screen::Menu, Command::Continue | Command::Back) if self.started => {
                self.screen = Screen::Play
            }
            (Screen::Menu, Command::Continue) => {
                return self.offer.clone().map(Box::new).map(Effect::Open);
            }
            (Screen::Menu, Command::Open) => {
                self.screen = Screen::SavedGames(SavedGames::new(self.play.controller.store.list()))
            }
            (Screen::Menu, Command::Puzzles) => self.start_puzzles(self.menu.setup.rules, None),
            (Screen::Menu, _) => self.menu.update(command),
            (Screen::Play, Command::Puzzles) => {
                self.start_puzzles(self.play.state().game().rules(), None)
            }
            (Screen::Play, Command::Save) => {
                self.dialog = Some(Dialog::Name(NamePrompt::new(self.play.controller.store.name())))
            }
            (Screen::Play, Command::Review) => {
                self.play.controller.take_back_rematch();
                match GameReview::new(self.play.state().session.whole_game()) {
                    Some(game_review) => self.screen = Screen::Review(Box::new(game_review)),
                    None => {
                        return Some(Effect::Notice("There are no moves to review yet.".into()));
                    }
                }
            }
            (Screen::Play, _) => return self.play.update(command),
            (Screen::Review(game_review), _) => return game_review.update(command),
            (Screen::Puzzles(puzzles), _) => return puzzles.update(command),
            (Screen::SavedGames(saved_games), _) => return saved_games.update(command),
        }
        None
    }

    fn update_dialog(&mut self, command: Command) {
        match (&mut self.dialog, command) {
            (_, Command::Point(_)) => {}
            (Some(Dialog::Help(rows)), Command::Go(Arrow::Up)) => *rows = rows.saturating_sub(1),
            (Some(Dialog::Help(rows)), Command::Go(Arrow::Down)) => {
                *rows = MAX_HELP_SCROLL.min(*rows + 1)
            }
            (Some(Dialog::Name(prompt)), Command::Confirm) => {
                let existing = if prompt.replacing { Existing::Replace } else { Existing::Keep };
                match self.play.controller.save(&prompt.name, existing) {
                    Ok(saved) => {
                        self.notices.push(saved);
                        self.dialog = None;
                    }
                    Err(Refusal::NotSaved(StoreError::Taken(_))) => {
                        prompt.replacing = true;
                        prompt.lost = self.play.controller.losses();
                    }
                    Err(refusal) => self.notices.push(refusal.to_string()),
                }
            }
            (Some(Dialog::Name(prompt)), _) if command != Command::Back => prompt.edit(command),
            _ => self.dialog = None,
        }
    }

    fn apply(&mut self, effect: Effect) -> Option<Request> {
        match effect {
            Effect::Notice(text) => self.notices.push(text),
            Effect::Retry(ply) => {
                self.play.perform(Action::RetryFrom(ply));
                self.screen = Screen::Play;
            }
            Effect::Open(entry) => self.begin(Action::Open(&entry)),
            Effect::Delete(entry) => {
                if let Err(error) = self.play.controller.store.delete(&entry) {
                    self.notices.push(format!("Not deleted: {error}."));
                }
                self.offer = self.offer.take().filter(|offer| offer.path != entry.path);
                self.screen =
                    Screen::SavedGames(SavedGames::new(self.play.controller.store.list()));
            }
            Effect::MoveNow => return Some(Request::MoveNow),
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

    /// Performs an action that replaces the game.
    fn begin(&mut self, action: Action<'_>) {
        match self.play.controller.perform(action) {
            Ok(()) => self.show_new_game(),
            Err(refusal) => self.notices.push(refusal.to_string()),
        }
    }

    fn show_new_game(&mut self) {
        self.menu = Menu::new(self.play.state().session.setup());
        self.play.cursor = Cursor::for_game(self.play.state().game());
        self.screen = Screen::Play;
        self.started = true;
    }

    fn start_puzzles(&mut self, rules: Rules, moves: Option<u32>) {
        self.screen = Screen::Puzzles(Puzzles::new(rules, moves, self.puzzle_seed));
    }

    fn collect_warnings(&mut self) {
        self.notices.extend(self.play.controller.store.take_warnings());
    }
}
