//! Everything that the game knows, and how commands and reports change it. No terminal is needed.

mod cursor;
mod dialog;
mod editor;
mod effect;
mod menu;
mod paste;
mod play;
mod prompt;
mod puzzle;
mod review;
mod saved_games;
mod search;

use std::path;
use std::time::Duration;

use mnk_ai::Level;
use mnk_rules::{Position, Rules};

pub(super) use self::cursor::Cursor;
use self::dialog::Reply;
pub(super) use self::dialog::{Dialog, Item};
pub(super) use self::editor::Editor;
use self::effect::Effect;
pub(super) use self::menu::{Field, Menu};
pub(super) use self::play::Play;
pub(super) use self::prompt::{Objection, Prompt, Subject};
pub(super) use self::puzzle::Practice;
pub(super) use self::review::GameReview;
pub(super) use self::saved_games::SavedGames;
pub(super) use self::search::{Recording, SearchReplay};
use super::command::{Command, Keymap};
use crate::play::job::{Job, Report};
use crate::play::practice::{NO_MISTAKES, Puzzles};
use crate::play::session::{Session, Setup};
use crate::play::store::Entry;
use crate::play::{Action, Controller, GameState};

/// The file that is offered, in the working folder, for games that the store cannot keep.
const RESCUE_FILE: &str = "mnk-unsaved.sgf";

/// The screen that the game opens on.
pub(crate) enum Start {
    Menu,
    Game,
    Puzzle { rules: Rules, moves: Option<u32> },
}

#[derive(Debug)]
pub(super) enum Screen {
    Menu,
    Play,
    Review(Box<GameReview>),
    Search(Box<SearchReplay>),
    Editor(Box<Editor>),
    Puzzles(Practice),
    SavedGames(SavedGames),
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
    /// Whether the pieces on the board bear the numbers of their moves.
    pub(super) shows_numbers: bool,
    /// The latest unfinished game on disk, on offer until a game starts.
    offer: Option<Entry>,
    started: bool,
    /// The last key, if it was a command that names a column too, and the game before it.
    before_letter: Option<(char, GameState, Cursor)>,
    puzzle_seed: u64,
}

impl App {
    /// The menu starts with the choices of the controller's game.
    pub(crate) fn new(start: Start, mut controller: Controller, puzzle_seed: u64) -> Self {
        let mut app = Self {
            screen: Screen::Menu,
            dialog: None,
            menu: Menu::new(controller.state().session.setup()),
            offer: controller.store.latest_unfinished(),
            play: Play::new(controller),
            notices: Vec::new(),
            shows_numbers: false,
            started: false,
            before_letter: None,
            puzzle_seed,
        };
        match start {
            Start::Menu => {}
            Start::Game => app.show_new_game(),
            Start::Puzzle { rules, moves } => app.start_puzzles(rules, moves),
        }
        app.collect_warnings();
        app
    }

    /// Has the set-up screen keep this level, whichever game is chosen.
    pub(crate) fn choose_level(&mut self, level: Level) {
        self.menu.set_level(level);
    }

    /// Has the set-up screen open by swap2 the games that suit it.
    pub(crate) fn choose_swap2(&mut self, swap2: bool) {
        self.menu.setup.swap2 = swap2;
    }

    /// The game that `Continue` goes on with.
    pub(super) fn resumable(&self) -> Option<&Session> {
        if self.started {
            Some(&self.play.state().session)
        } else {
            self.offer.as_ref()?.session().ok()
        }
    }

    /// The position of the game, the review or the puzzle on show.
    pub(super) fn position(&self) -> Option<&Position> {
        match &self.screen {
            Screen::Play => Some(self.play.state().position()),
            Screen::Review(game_review) => Some(game_review.tree.cursor().position()),
            Screen::Search(replay) => Some(&replay.position),
            Screen::Editor(editor) => Some(&editor.position),
            Screen::Puzzles(practice) => practice.puzzles.position(),
            Screen::Menu | Screen::SavedGames(_) => None,
        }
    }

    /// The cursor of the board that is taking keys, if one is.
    fn cursor(&self) -> Option<&Cursor> {
        match (&self.dialog, &self.screen) {
            (None, Screen::Play) => Some(&self.play.cursor),
            (None, Screen::Editor(editor)) => Some(&editor.cursor),
            (None, Screen::Puzzles(practice)) => Some(&practice.cursor),
            _ => None,
        }
    }

    pub(super) fn keymap(&self) -> Keymap {
        match &self.dialog {
            None | Some(Dialog::Help(_)) => self.cursor().map_or(Keymap::List, Cursor::keymap),
            Some(_) => Keymap::Text,
        }
    }

    /// Whether a [`Command::Lull`] is due if no key comes.
    pub(super) fn is_waiting_for_key(&self) -> bool {
        self.cursor().is_some_and(Cursor::is_waiting)
    }

    /// Whether the AI may move and a clock may run. Both wait while a box asks about the position.
    fn is_game_running(&self) -> bool {
        matches!((&self.dialog, &self.screen), (None | Some(Dialog::Help(_)), Screen::Play))
    }

    /// The time left on the clock that is running, if one is.
    pub(super) fn running_clock(&self) -> Option<Duration> {
        self.play.state().running_clock().filter(|_| self.is_game_running())
    }

    /// Takes `time` off the running clock, and says whether that ends the game.
    pub(super) fn elapse(&mut self, time: Duration) -> bool {
        if self.running_clock().is_none() {
            return false;
        }
        let is_up = self.play.controller.elapse(time);
        self.before_letter.take_if(|(_, earlier, _)| is_up || earlier.session.elapse(time));
        self.collect_warnings();
        is_up
    }

    /// The search that should be running now.
    pub(super) fn job(&self) -> Option<Job> {
        match &self.screen {
            Screen::Menu => self.menu.job(),
            Screen::Play if !self.is_game_running() => None,
            Screen::Play => self.play.state().job().or_else(|| self.play.state().background_job()),
            Screen::Review(game_review) => game_review.job(),
            Screen::Search(replay) => replay.job(),
            Screen::Puzzles(practice) => practice.puzzles.job(),
            Screen::Editor(_) | Screen::SavedGames(_) => None,
        }
    }

    /// Takes a report on [`Self::job`].
    pub(super) fn receive(&mut self, report: Report) {
        match (&mut self.screen, report) {
            (Screen::Menu, Report::Solve(proof)) => self.menu.board_value = Some(proof),
            (Screen::Review(game_review), Report::Review { review, complete }) => {
                game_review.receive(review, complete);
            }
            (Screen::Search(replay), Report::Tree(found, pairings)) => {
                self.notices.extend(replay.receive(found, pairings));
            }
            (Screen::Puzzles(practice), report) => practice.puzzles.receive(report),
            (Screen::Play, report) => {
                let has_moved = self.play.receive(report);
                self.before_letter.take_if(|_| has_moved);
            }
            _ => {}
        }
        self.collect_warnings();
    }

    pub(super) fn update(&mut self, command: Command) -> Option<Request> {
        if !matches!(command, Command::Point(_) | Command::Lull) {
            self.notices.clear();
            self.reread_letter(command);
            if self.cursor().is_some_and(|cursor| cursor.is_ended_by(command)) {
                self.update(Command::Lull);
            }
        }
        let request = match command {
            Command::Lull if !self.is_waiting_for_key() => None,
            Command::Quit => self.quit(),
            Command::Suspend => Some(Request::Suspend),
            Command::Redraw => Some(Request::Redraw),
            _ if self.dialog.is_some() => self.update_dialog(command),
            _ => self.update_screen(command).and_then(|effect| self.apply(effect)),
        };
        self.collect_warnings();
        request
    }

    /// Quits, unless that would lose a game. The player is then offered another place for it, once.
    fn quit(&mut self) -> Option<Request> {
        if self.dialog.as_ref().is_some_and(Dialog::is_rescue)
            || self.play.controller.save_before_leaving()
        {
            return Some(Request::Quit);
        }
        let path = path::absolute(RESCUE_FILE).unwrap_or(RESCUE_FILE.into());
        self.dialog =
            Some(Dialog::Prompt(Prompt::new(Subject::Rescue, Some(&path.to_string_lossy()))));
        self.before_letter = None;
        None
    }

    /// Whether `letter` may start the name of a cell, on a board that is taking keys.
    pub(super) fn has_column(&self, letter: char) -> bool {
        self.cursor().is_some_and(|cursor| cursor.has_column(letter))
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
            && self.play.state().session.offers_rematch()
    }

    fn update_screen(&mut self, command: Command) -> Option<Effect> {
        match (&mut self.screen, command) {
            (_, Command::Help) => self.dialog = Some(Dialog::Help(0)),
            (Screen::Menu, Command::Confirm) => self.begin(Action::Start(self.menu.setup)),
            (Screen::Menu, Command::Strongest) => {
                self.begin(Action::Start(Setup { level: Level::Max, ..self.menu.setup }));
            }
            (Screen::Menu, Command::Continue | Command::Back) if self.started => {
                self.screen = Screen::Play
            }
            (Screen::Menu, Command::Continue) => {
                return self.offer.clone().map(Effect::Open);
            }
            (Screen::Menu, Command::Open) => {
                self.screen = Screen::SavedGames(SavedGames::new(self.play.controller.store.list()))
            }
            (Screen::Menu, Command::Puzzles) => self.start_puzzles(self.menu.setup.rules, None),
            (Screen::Menu, _) => self.menu.update(command, self.play.controller.store.results()),
            (Screen::Play | Screen::Review(_), Command::Numbers) => self.shows_numbers ^= true,
            (Screen::Play, Command::Puzzles) => {
                self.start_puzzles(self.play.state().game().rules(), None)
            }
            (Screen::Review(game_review), Command::Save | Command::Puzzles)
                if !game_review.complete =>
            {
                return Some(Effect::Notice("The review is not finished yet.".into()));
            }
            (Screen::Review(game_review), Command::Puzzles) => {
                let Some(puzzles) = game_review.mistakes() else {
                    return Some(Effect::Notice(NO_MISTAKES.into()));
                };
                self.screen = Screen::Puzzles(Practice::new(puzzles, Some(game_review.clone())));
            }
            (Screen::Play | Screen::Review(_), Command::Save) => {
                let prompt = Prompt::new(Subject::Save, self.play.controller.store.name());
                self.dialog = Some(Dialog::Prompt(prompt));
            }
            (Screen::Play, Command::SetUp) => {
                let (position, cursor) = (self.play.state().position(), &self.play.cursor);
                self.screen =
                    Screen::Editor(Box::new(Editor::new(position.clone(), cursor.clone())));
            }
            (Screen::Play, Command::Review) => {
                if self.play.state().session.is_at_game() {
                    self.play.controller.take_back_rematch();
                }
                let session = &self.play.state().session;
                match GameReview::new(session.whole_line(), session.lone_human()) {
                    Some(game_review) => self.screen = Screen::Review(Box::new(game_review)),
                    None => {
                        return Some(Effect::Notice("There are no moves to review yet.".into()));
                    }
                }
            }
            (Screen::Play | Screen::Review(_), Command::Search) => return self.start_search(),
            (Screen::Play, _) => return self.play.update(command),
            (Screen::Review(game_review), _) => return game_review.update(command),
            (Screen::Search(replay), _) => return replay.update(command),
            (Screen::Editor(editor), _) => return editor.update(command),
            (Screen::Puzzles(practice), _) => return practice.update(command),
            (Screen::SavedGames(saved_games), _) => return saved_games.update(command),
        }
        None
    }

    fn update_dialog(&mut self, command: Command) -> Option<Request> {
        let review = match &self.screen {
            Screen::Review(game_review) => game_review.review.as_ref(),
            _ => None,
        };
        match self.dialog.as_mut()?.update(command, &mut self.play.controller, review) {
            Reply::Quit => Some(Request::Quit),
            Reply::Open => None,
            Reply::Closed(notice) => {
                self.dialog = None;
                self.apply(Effect::Notice(notice?))
            }
            Reply::Chosen(command) => {
                self.dialog = None;
                self.update_screen(command).and_then(|effect| self.apply(effect))
            }
        }
    }

    fn apply(&mut self, effect: Effect) -> Option<Request> {
        match effect {
            Effect::Notice(text) => self.notices.push(text),
            Effect::Retry(ply) => {
                self.play.perform(Action::RetryFrom(ply));
                self.screen = Screen::Play;
            }
            Effect::Show(dialog) => self.dialog = Some(dialog),
            Effect::StartFrom(game) => self.begin(Action::StartFrom(&game)),
            Effect::Open(entry) => self.begin(Action::Open(&entry)),
            Effect::Delete(entry) => {
                match (self.play.controller.store.delete(&entry), &mut self.screen) {
                    (Err(error), _) => self.notices.push(format!("Not deleted: {error}.")),
                    (Ok(()), screen) => {
                        self.offer.take_if(|offer| offer.path == entry.path);
                        if let Screen::SavedGames(saved_games) = screen {
                            saved_games.forget(&entry);
                        }
                    }
                }
            }
            Effect::MoveNow => return Some(Request::MoveNow),
            Effect::Leave => {
                self.screen = match &self.screen {
                    Screen::Review(_) | Screen::Editor(_) => Screen::Play,
                    Screen::Search(replay) => {
                        replay.review.clone().map_or(Screen::Play, Screen::Review)
                    }
                    Screen::Puzzles(practice) => {
                        self.puzzle_seed = practice.puzzles.next_seed().unwrap_or(self.puzzle_seed);
                        practice.review.clone().map_or(Screen::Menu, Screen::Review)
                    }
                    Screen::Play => {
                        let Setup { rules, level, .. } = self.play.state().session.setup();
                        if rules == self.menu.setup.rules {
                            let results = self.play.controller.store.results();
                            self.menu.setup.level = results.promoted(rules, level);
                        }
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
        self.notices.extend(self.play.state().session.warnings().map(String::from));
    }

    fn start_puzzles(&mut self, rules: Rules, moves: Option<u32>) {
        self.screen =
            Screen::Puzzles(Practice::new(Puzzles::seeded(rules, moves, self.puzzle_seed), None));
    }

    fn start_search(&mut self) -> Option<Effect> {
        let position = self.position()?.clone();
        if position.outcome().is_some() {
            return Some(Effect::Notice(
                "The game is over here. Step back to search a position.".into(),
            ));
        }
        let review =
            if let Screen::Review(review) = &self.screen { Some(review.clone()) } else { None };
        self.screen = Screen::Search(Box::new(SearchReplay::new(position, review)));
        None
    }

    fn collect_warnings(&mut self) {
        self.notices.extend(self.play.controller.store.take_warnings());
    }
}
