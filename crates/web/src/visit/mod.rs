//! One open page: its game, and the answers to its messages. The server and the Web Worker are its two hosts.

mod files;
mod friends;
mod keeping;
mod writing;

use std::mem;
use std::time::Duration;

use mnk_ai::DataFile;
use mnk_play::protocol::{self, Hello, Site};
use mnk_play::{Action, Controller, Effect, Refusal, Report, Session, Setup, Task};
use mnk_rules::{Cell, Record, Rules};

use self::friends::Friends;
use crate::frame::{Context, Frame};
use crate::library::{Entry, Library};
use crate::reply::Reply;
use crate::request::{Request, Upload};

/// How often a running clock is saved in a browser, which cannot wait for that as the page closes.
const CLOCK_SAVE_INTERVAL: Duration = Duration::from_secs(1);

const MAX_FILTER: usize = 200;

/// What a [`Visit`] asks of its host.
#[derive(Debug)]
pub enum Output {
    /// Send this message to the page.
    Reply(String),
    /// Drop the [`Work`](crate::Work) in hand, and start on this task, if there is one.
    Search(Option<Box<Task>>),
    /// Have the work in hand answer with what it has.
    Hurry,
    /// The searches that follow will want this file, if it is not built in.
    Load(DataFile),
    /// [Check](crate::check) this certificate, and send the result to the page.
    Check(Vec<u8>),
    /// Leave any match, and join this one, if there is one. The visit then has to [hear](Visit::hear) the answer.
    Join(Option<Box<Hello>>),
    /// Pass this to that match. The visit has to hear the answer to it too.
    Send(protocol::Request),
}

/// One open page. Like the [`Controller`] within it, it touches no file, clock or thread.
pub struct Visit {
    controller: Controller,
    /// `None` if the browser keeps the games.
    library: Option<Box<dyn Library>>,
    /// The most bytes of a game, as a file or as SGF.
    max_game: usize,
    outputs: Vec<Output>,
    /// The time since the visit began, as its host last told it.
    now: Duration,
    /// When the search in hand may answer, and its last report if that came sooner.
    due: Duration,
    early_report: Option<Report>,
    loaded: Vec<DataFile>,
    today: String,
    /// Tells the game in hand from the others in the page's history.
    game_id: u32,
    /// Whether the game has changed since the page was sent it, and its size then.
    has_new_sgf: bool,
    sgf_bytes: usize,
    /// Whether nothing has been started since the first screen was shown, and the game that it offers to go on with.
    is_at_start: bool,
    offer: Option<Entry>,
    /// The choices for the next game.
    menu: Setup,
    preview: Option<(Cell, Option<usize>)>,
    upload: Upload,
    friends: Friends,
    /// The last frame that was sent, unless a request waits for one.
    last_frame: String,
}

impl Visit {
    /// Without a `library`, the page keeps the games. A game may have `max_game` bytes, and any file `max_upload`.
    pub fn new(library: Option<Box<dyn Library>>, max_game: usize, max_upload: usize) -> Self {
        let (version, has_library) = (env!("CARGO_PKG_VERSION"), library.is_some());
        let welcome = Reply::Welcome { version, has_library, max_upload };
        let puzzle_seed = fastrand::u64(1..100_000);
        Self {
            controller: Controller::new(Session::from_setup(Setup::first()), puzzle_seed),
            library,
            max_game: max_game.min(Record::MAX_BYTES),
            outputs: vec![Output::Reply(welcome.to_json())],
            now: Duration::ZERO,
            due: Duration::ZERO,
            early_report: None,
            loaded: Vec::new(),
            today: String::new(),
            game_id: fastrand::u32(..),
            has_new_sgf: true,
            sgf_bytes: 0,
            is_at_start: false,
            offer: None,
            menu: Setup::first(),
            preview: None,
            upload: Upload::default(),
            friends: Friends::default(),
            last_frame: String::new(),
        }
    }

    /// Its host carries matches, and other machines find it at `public`. Otherwise friends play by correspondence.
    #[must_use]
    pub fn on_server(mut self, public: Option<Site>) -> Self {
        (self.friends.has_server, self.friends.public) = (true, public);
        self
    }

    /// Takes the time since the visit began. A host tells it before anything else that it has, and at the [`alarm`](Self::alarm).
    pub fn set_time(&mut self, now: Duration) {
        let (before, has_clock) = (self.now, self.controller.running_clock().is_some());
        self.now = now.max(before);
        self.controller.elapse(self.now - before);
        let ticks = |time: Duration| time.as_millis() / CLOCK_SAVE_INTERVAL.as_millis();
        if has_clock && self.library.is_none() && ticks(now) > ticks(before) {
            self.controller.save_clock();
        }
        self.carry_out_effects();
        self.early_report.take().into_iter().for_each(|report| self.receive(report));
    }

    /// How long the visit can go without being told the time.
    pub fn alarm(&self) -> Option<Duration> {
        let clock = self.controller.running_clock().map(|left| left.min(CLOCK_SAVE_INTERVAL));
        let report = self.early_report.as_ref().map(|_| self.due.saturating_sub(self.now));
        let outputs = (!self.outputs.is_empty()).then_some(Duration::ZERO);
        clock.into_iter().chain(report).chain(outputs).min()
    }

    /// Takes a text message from the page.
    pub fn read(&mut self, message: &str) {
        self.last_frame.clear();
        let result = match serde_json::from_str(message) {
            Ok(request) => self.answer(request),
            Err(error) => Err(format!("The page's message was not understood: {error}.")),
        };
        result.err().into_iter().for_each(|sentence| self.tell(sentence));
    }

    /// Takes a report on the search in hand. The AI's move is held back until the eye can follow it.
    pub fn receive(&mut self, report: Report) {
        if report.is_last() && self.now < self.due {
            self.early_report = Some(report).filter(|it| self.controller.awaits(it));
        } else {
            self.controller.receive(report);
            self.carry_out_effects();
        }
    }

    /// What the host has to do, in order, for all that has happened since it last asked.
    pub fn outputs(&mut self) -> Vec<Output> {
        // The page is shown nothing between a request and the match's answer.
        if self.outputs.iter().any(|it| matches!(it, Output::Join(Some(_)) | Output::Send(_))) {
            return mem::take(&mut self.outputs);
        }
        let warnings = self.library.as_mut().map(|library| library.take_warnings());
        warnings.into_iter().flatten().for_each(|warning| self.tell(warning));
        if mem::take(&mut self.has_new_sgf) {
            let sgf = self.dated(self.controller.session().snapshot()).to_sgf();
            self.sgf_bytes = sgf.len();
            self.reply(Reply::Game(sgf));
        }
        let frame = Reply::Frame(self.frame().into()).to_json();
        if frame != self.last_frame {
            self.last_frame.clone_from(&frame);
            self.outputs.push(Output::Reply(frame));
        }
        mem::take(&mut self.outputs)
    }

    fn answer(&mut self, request: Request) -> Result<(), String> {
        match request {
            Request::Arrive(arrival) => self.arrive(*arrival)?,
            // Any other way to open a game holds it to the limit.
            Request::Act(Action::Open { .. }) => Err("A page opens a game as a file.")?,
            Request::Act(action) => self.act(action)?,
            Request::Write(subject, text) => self.write(subject, text)?,
            Request::Preview(line) => self.preview = line,
            Request::Choose(setup) => self.choose(setup)?,
            Request::Invite(setup, tokens) => self.invite(setup, tokens)?,
            Request::Today(day) => self.set_today(&day),
            Request::Upload(upload) => self.upload = upload,
            Request::List(from) => self.list(from),
            Request::OwnGames(games) => {
                self.controller.set_own_games(games.into_iter().map(|it| (it.0, it.1.into())));
            }
            Request::Open(stored) => self.open_alone(&stored)?,
            Request::Delete(place) => {
                self.library.iter_mut().try_for_each(|it| it.delete(&place))?
            }
            Request::Export => self.export(),
        }
        Ok(())
    }

    fn act(&mut self, action: Action) -> Result<(), String> {
        let size = match &action {
            Action::Paste(text) => text.len(),
            Action::Comment(text) | Action::Draw(text) if !text.is_empty() => {
                self.sgf_bytes + text.len()
            }
            // Each word of it is held against each game.
            Action::Filter(text) if text.len() > MAX_FILTER => Err("That filter is too long.")?,
            Action::Play(_) | Action::Annotate | Action::LetAiMove => self.sgf_bytes,
            _ => 0,
        };
        self.check_size(size)?;
        self.preview.take_if(|_| !matches!(action, Action::Hold(_)));
        let result = self.controller.act(action);
        self.carry_out_effects();
        // A key or a tap that means nothing here is passed over.
        result
            .or_else(|it| if matches!(it, Refusal::NotHere) { Ok(()) } else { Err(it.to_string()) })
    }

    fn check_size(&self, bytes: usize) -> Result<(), String> {
        let refusal = || format!("A game may take at most {} MiB here.", self.max_game >> 20);
        if bytes > self.max_game { Err(refusal()) } else { Ok(()) }
    }

    fn choose(&mut self, setup: Setup) -> Result<(), String> {
        let is_on_show = self.is_choosing() && self.menu.rules == setup.rules;
        self.menu = setup;
        if is_on_show { Ok(()) } else { self.act(Action::Consider(setup.rules)) }
    }

    fn is_choosing(&self) -> bool {
        matches!(self.controller.view().scene, mnk_play::view::Scene::Setup(_))
    }

    fn carry_out_effects(&mut self) {
        self.leave_stale_match();
        for effect in self.controller.effects() {
            match effect {
                Effect::Save(save) => self.keep(save),
                Effect::Search(task) => {
                    self.due = self.now + task.as_ref().map(Task::min_time).unwrap_or_default();
                    self.early_report = None;
                    task.iter().for_each(|task| self.load_files_of(task.rules()));
                    self.outputs.push(Output::Search(task.map(Box::new)));
                }
                Effect::Hurry => {
                    self.due = self.now;
                    self.outputs.push(Output::Hurry);
                }
                Effect::Notice(notice) => self.tell(notice),
                Effect::File { name, text } => self.reply(Reply::File { name, text }),
                Effect::OwnGames => match &self.library {
                    Some(library) => self.controller.set_own_games(library.files()),
                    None => self.reply(Reply::WantsGames),
                },
                Effect::Open(place) => self.reply(Reply::Open(place)),
                Effect::Send(request) => self.pass_on(request),
            }
        }
        self.load_files_of(self.controller.session().game().rules());
    }

    fn load_files_of(&mut self, rules: Rules) {
        for file in DataFile::of(rules) {
            if !self.loaded.contains(&file) {
                self.loaded.push(file);
                self.outputs.push(Output::Load(file));
            }
        }
    }

    fn frame(&self) -> Frame {
        let library = self.library.as_deref();
        let (place, name) = library.map(Library::current).unwrap_or_default();
        let view = self.controller.view();
        let is_at_start = self.is_at_start && self.controller.study_count() == 0;
        let context = Context {
            menu: self.menu,
            preview: self.preview,
            is_at_start,
            offer: self.offer.clone().filter(|_| is_at_start),
            friend: self.friend(&view),
            game_id: self.game_id,
            mark: self.mark(),
            place,
            name,
            failure: library.and_then(Library::failure),
        };
        Frame::new(&self.controller, view, context)
    }

    fn reply(&mut self, reply: Reply) {
        self.outputs.push(Output::Reply(reply.to_json()));
    }

    fn tell(&mut self, sentence: String) {
        self.reply(Reply::Notice(sentence));
    }
}

/// Leaving a game wins no time back.
impl Drop for Visit {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.controller.save_clock();
            self.carry_out_effects();
        }
    }
}
