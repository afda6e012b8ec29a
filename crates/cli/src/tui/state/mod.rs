//! What the terminal adds to a game: a cursor, boxes and two screens of its own. Commands become actions here.

mod cursor;
mod dialog;
mod game;
mod menu;
mod preview;
mod prompt;
mod saved_games;
mod studies;

use std::time::Duration;
use std::{mem, path};

use mnk_ai::Level;
use mnk_play::view::{GameView, Phase, Scene, View};
use mnk_play::{Action, Controller, Refusal, Report, Session, Setup, Topic};
use mnk_rules::{Cell, OpeningRule, Position};

pub(super) use self::cursor::Cursor;
pub(super) use self::dialog::Dialog;
pub(super) use self::menu::{Field, Menu};
pub(super) use self::preview::Preview;
pub(super) use self::prompt::{Prompt, Subject};
pub(super) use self::saved_games::SavedGames;
use super::command::{Command, Keymap};
use crate::host::Host;
use crate::store::Entry;

/// The file that is offered, in the working folder, for games that the store cannot keep.
const RESCUE_FILE: &str = "mnk-unsaved.sgf";

/// The screen that the game opens on.
pub(crate) enum Start {
    /// With any study that lies over it.
    Menu(Option<Action>),
    Game,
}

pub(crate) struct App {
    pub(super) host: Host,
    /// As of the last change.
    pub(super) view: View,
    pub(super) dialog: Option<Dialog>,
    pub(super) menu: Menu,
    /// The list that covers the menu, if it does.
    pub(super) saved_games: Option<SavedGames>,
    pub(super) game_cursor: Cursor,
    /// The cursor of the editor or a puzzle, which leaves the game's where it is.
    pub(super) study_cursor: Cursor,
    pub(super) preview: Preview,
    /// Shown until the next key or click.
    pub(super) notices: Vec<String>,
    /// The latest unfinished game on disk, on offer until a game starts.
    offer: Option<Entry>,
    started: bool,
    pub(super) has_quit: bool,
    /// The last key, if it was a command that names a column too, and the game before it.
    before_letter: Option<(char, Controller, Cursor)>,
}

impl App {
    /// The menu starts with the choices of the host's game.
    pub(crate) fn new(start: Start, mut host: Host) -> Self {
        let (view, setup) = (host.view(), host.session().setup());
        let mut app = Self {
            dialog: host.awaits_friend().then_some(Dialog::Invitation),
            menu: Menu::new(setup),
            saved_games: None,
            game_cursor: Cursor::on(&view.board),
            study_cursor: Cursor::new(setup.rules),
            preview: Preview::default(),
            notices: Vec::new(),
            offer: host.store.latest_unfinished(),
            started: matches!(start, Start::Game),
            has_quit: false,
            before_letter: None,
            host,
            view,
        };
        match start {
            Start::Menu(None) => app.act(Action::Consider(setup.rules)),
            Start::Menu(Some(study)) => app.study(study),
            Start::Game => app.notices.extend(app.host.session().warnings().map(String::from)),
        }
        app.refresh();
        app
    }

    /// Has the menu open by a rule the games that it suits, and keep any `level` whichever game is chosen.
    pub(crate) fn choose(&mut self, opening: Option<OpeningRule>, level: Option<Level>) {
        self.menu.setup.opening = opening;
        level.into_iter().for_each(|level| self.menu.set_level(level));
    }

    /// The game that the menu offers to go on with.
    pub(super) fn resumable(&self) -> Option<&Session> {
        match self.started {
            true => Some(self.host.session()),
            false => self.offer.as_ref()?.session().ok(),
        }
    }

    /// The position of the game or the study on show.
    pub(super) fn position(&self) -> Option<&Position> {
        Some(&self.view.board.position).filter(|_| !matches!(self.view.scene, Scene::Setup(_)))
    }

    /// The cursor of the board that is taking keys, if one is.
    fn cursor(&self) -> Option<&Cursor> {
        match (&self.dialog, &self.view.scene) {
            (None, Scene::Game(_)) => Some(&self.game_cursor),
            (None, Scene::Editor | Scene::Puzzle(_)) => Some(&self.study_cursor),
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

    /// Whether `letter` may start the name of a cell, on a board that is taking keys.
    pub(super) fn has_column(&self, letter: char) -> bool {
        self.cursor().is_some_and(|cursor| cursor.has_column(letter))
    }

    /// Whether Enter would start a rematch.
    pub(super) fn is_game_over(&self) -> bool {
        self.dialog.is_none() && self.view.game().is_some_and(|game| game.phase == Phase::Over)
    }

    /// Takes `time` off the running clock, and says whether that ends the game.
    pub(super) fn elapse(&mut self, time: Duration) -> bool {
        if self.host.controller().running_clock().is_none() {
            return false;
        }
        let is_up = self.host.change(|game| game.elapse(time));
        self.before_letter.take_if(|(_, earlier, _)| is_up || earlier.elapse(time));
        self.refresh();
        is_up
    }

    pub(super) fn receive(&mut self, report: Report) {
        let thinks = |app: &Self| app.view.game().is_some_and(|it| it.phase == Phase::Thinking);
        let (was_thinking, played) = (thinks(self), self.host.change(|game| game.receive(report)));
        self.refresh();
        // What the AI has done since cannot be taken back with a letter.
        if played.is_some() || was_thinking && !thinks(self) {
            (self.before_letter, self.preview) = Default::default();
        }
        if let Some(cell) = played.filter(|_| self.view.game().is_some_and(GameView::is_watched)) {
            self.game_cursor.place(cell);
        }
    }

    pub(super) fn shows_link(&self) -> bool {
        matches!(self.dialog, Some(Dialog::Invitation))
    }

    /// Takes any news of a match with a friend elsewhere.
    pub(super) fn listen(&mut self) {
        let gist = |view: &View| {
            view.game().map(|it| (it.awaits_friend(), it.has_result, it.question.clone()))
        };
        let (before, shown) = (gist(&self.view), self.view.board.position.clone());
        self.host.has_new_game = false;
        self.host.listen();
        self.view = self.host.view();
        if self.host.has_new_game {
            self.game_cursor = Cursor::on(&self.view.board);
        }
        // What a box asks about may be gone, and a key must not answer for something else.
        if gist(&self.view) != before {
            self.dialog.take_if(|it| !matches!(it, Dialog::Help(_) | Dialog::Prompt(_)));
        }
        if self.view.board.position != shown {
            self.notices.clear();
        }
        self.before_letter = None;
        self.refresh();
    }

    pub(super) fn update(&mut self, command: Command) {
        if !matches!(command, Command::Point(_) | Command::Lull) {
            self.notices.clear();
            self.reread_letter(command);
            if self.cursor().is_some_and(|cursor| cursor.is_ended_by(command)) {
                self.update(Command::Lull);
            }
        }
        match command {
            Command::Lull if !self.is_waiting_for_key() => {}
            Command::Quit => self.quit(),
            Command::Suspend | Command::Redraw => {}
            _ if self.dialog.is_some() => self.update_dialog(command),
            _ => self.update_screen(command),
        }
        self.refresh();
    }

    /// Takes text that arrives all at once. It is never taken as keys.
    pub(super) fn paste(&mut self, text: &str) {
        (self.notices, self.before_letter) = Default::default();
        let is_typing = self.cursor().map(|cursor| cursor.typed().is_some());
        match (&mut self.dialog, text.parse::<Cell>().ok().zip(is_typing)) {
            (Some(Dialog::Prompt(prompt)), _) => prompt.insert(text),
            (Some(_), _) => {}
            // One cell is a move, which Enter then plays.
            (None, Some((cell, is_typing))) => {
                if is_typing {
                    self.update(Command::Back);
                }
                format!(":{cell}").chars().for_each(|key| self.update_screen(Command::Type(key)));
            }
            (None, _) => self.begin(|host| host.act(Action::Paste(text.into()))),
        }
        self.refresh();
    }

    /// Asks the game for `action`, and shows why if it is refused. A key that means nothing here is passed over.
    fn act(&mut self, action: Action) {
        self.preview = Preview::default();
        let refusal = self.host.act(action).err().filter(|it| !matches!(it, Refusal::NotHere));
        self.notices.extend(refusal.as_ref().map(Refusal::to_string));
        self.refresh();
    }

    /// Catches up with the game, which waits while a box asks about the position.
    fn refresh(&mut self) {
        let hint = |view: &View| view.game()?.hint.as_ref()?.0;
        let earlier = mem::replace(&mut self.view, self.host.view());
        if let Some(cell) =
            hint(&self.view).filter(|_| earlier.game().is_some() && hint(&earlier).is_none())
        {
            self.game_cursor.place(cell);
        }
        if self.view.board.position.rules() != earlier.board.position.rules() {
            self.study_cursor = Cursor::new(self.view.board.position.rules());
        }
        // A friend's offer may come at any moment, so it does not take the keys.
        let local = self.view.game().filter(|game| !game.is_remote());
        if let Some(question) = local.and_then(|game| game.question.clone()) {
            self.dialog.get_or_insert(Dialog::Question(question, Action::Answer(true)));
        }
        let is_held = !matches!(self.dialog, None | Some(Dialog::Help(_)));
        self.host.act(Action::Hold(is_held)).expect("a game can always be held");
        self.notices.extend(self.host.take_notices());
    }

    /// Quits, unless that would lose a game. The player is then offered another place for it, once.
    fn quit(&mut self) {
        let is_warned =
            matches!(&self.dialog, Some(Dialog::Prompt(it)) if it.subject == Subject::Rescue);
        self.has_quit = is_warned || self.host.save_before_leaving();
        if !self.has_quit {
            let path = path::absolute(RESCUE_FILE).unwrap_or(RESCUE_FILE.into());
            self.prompt(Subject::Rescue, &path.to_string_lossy());
            self.before_letter = None;
        }
    }

    fn prompt(&mut self, subject: Subject, text: &str) {
        self.dialog = Some(Dialog::Prompt(Prompt::new(subject, text)));
    }

    /// A digit shows that the command before it was meant as a column, so that is taken back.
    fn reread_letter(&mut self, command: Command) {
        let before = self.before_letter.take();
        if let Some((letter, earlier, cursor)) = before.filter(|_| command.is_digit()) {
            self.host.change(|controller| controller.restore(earlier));
            (self.game_cursor, self.dialog, self.view) = (cursor, None, self.host.view());
            self.update_screen(Command::Type(letter));
        } else if self.view.game().is_some() {
            let letter = command.letter().filter(|&letter| self.has_column(letter));
            self.before_letter = letter
                .map(|letter| (letter, self.host.controller().clone(), self.game_cursor.clone()));
        }
    }

    fn update_screen(&mut self, command: Command) {
        let has_moves = matches!(self.view.scene, Scene::Game(_) | Scene::Review(_));
        match (self.view.scene.clone(), command) {
            (_, Command::Key('?')) => self.dialog = Some(Dialog::Help(0)),
            (Scene::Setup(_), _) if self.saved_games.is_some() => self.update_saved_games(command),
            (Scene::Setup(_), _) => self.update_menu(command),
            (_, Command::Key('#')) if has_moves => self.act(Action::ToggleNumbers),
            (_, Command::Key('*')) if has_moves => self.act(Action::Replay),
            // The game says why it cannot be written in yet.
            (Scene::Review(review), Command::Key('s')) if review.summary.is_none() => {
                self.act(Action::Annotate)
            }
            (_, Command::Key('s')) if has_moves => {
                let name = self.host.store.name().unwrap_or_default().to_owned();
                self.prompt(Subject::Save, &name);
            }
            (Scene::Game(game), _) => self.update_game(&game, command),
            (Scene::Review(review), _) => self.update_review(&review, command),
            (Scene::Puzzle(puzzle), _) => self.update_puzzle(&puzzle, command),
            (Scene::Replay(replay), _) => self.update_replay(replay.as_ref(), command),
            (Scene::List(list), _) => self.update_list(&list, command),
            (Scene::Rules(_), Command::Back | Command::Confirm | Command::Key('r')) => {
                self.act(Action::Leave)
            }
            (Scene::Rules(_), _) => {}
            (Scene::Editor, _) => self.update_editor(command),
        }
    }

    fn update_menu(&mut self, command: Command) {
        let setup = self.menu.setup;
        let start =
            |level| move |host: &mut Host| host.act(Action::Start(Setup { level, ..setup }));
        match command {
            Command::Confirm => self.begin(start(setup.level)),
            Command::Key('m') => self.begin(start(Level::Max)),
            Command::Key('c') | Command::Back if self.started => self.act(Action::Leave),
            Command::Key('c') => {
                if let Some(entry) = self.offer.clone() {
                    self.begin(|host| host.open(&entry))
                }
            }
            Command::Key('o') => self.list_saved_games(),
            Command::Key('z') => self.act(Action::List(Topic::Themes(setup.rules))),
            Command::Key('r') => self.act(Action::ShowRules(setup.rules)),
            Command::Key('t') => self.act(Action::List(Topic::Lessons)),
            _ => {
                self.menu.update(command, self.host.controller().results());
                if self.menu.setup.rules != setup.rules {
                    self.act(Action::Consider(self.menu.setup.rules));
                }
            }
        }
    }

    /// Leaves the game for the menu, at the level that has been earned in it.
    fn show_menu(&mut self, Setup { rules, level, .. }: Setup) {
        if rules == self.menu.setup.rules {
            self.menu.setup.level = self.host.controller().results().promoted(rules, level);
        }
        self.act(Action::Consider(self.menu.setup.rules));
    }

    /// Has `replace` put another game on show or, in the editor, another position.
    fn begin(&mut self, replace: impl FnOnce(&mut Host) -> Result<(), Refusal>) {
        if let Err(refusal) = replace(&mut self.host) {
            return self.notices.push(refusal.to_string());
        }
        self.view = self.host.view();
        self.study_cursor = Cursor::on(&self.view.board);
        if let Some(game) = self.view.game() {
            (self.menu, self.game_cursor) = (Menu::new(game.setup), self.study_cursor.clone());
            (self.saved_games, self.started) = (None, true);
        }
    }

    /// Starts a study that lies over the menu, to which it leads back.
    fn study(&mut self, action: Action) {
        self.act(Action::Consider(self.menu.setup.rules));
        self.act(action);
    }
}
