//! Files that the page sends and is sent, and lists of games.

use std::fmt::Display;

use mnk_play::{Action, Topic};
use mnk_rules::database::Database;
use mnk_rules::escape::{escape, quote, truncate};
use mnk_rules::{Collection, Encoding, Hints};

use super::{Output, Visit};
use crate::reply::Reply;
use crate::request::Upload;

const CERTIFICATE_START: &[u8] = b"mnk-proof ";
/// The games of a list that are read and sent at a time.
const PAGE: usize = 30;

impl Visit {
    /// Takes a binary message from the page, which is a file: a certificate, a game, or a collection to pick from.
    pub fn read_file(&mut self, file: Vec<u8>) {
        self.last_frame.clear();
        if file.starts_with(CERTIFICATE_START) {
            self.reply(Reply::Checking);
            return self.outputs.push(Output::Check(file));
        }
        let doubt = self.check_size(file.len()).and_then(|()| {
            let games = collection(file, &self.upload, self.max_game)?;
            if games.game_count() == 1 { self.open_only(&games) } else { self.open_all(games) }
        });
        self.reply(Reply::Read(doubt.map(|doubt| doubt.as_deref().map(in_page_words))));
    }

    /// The game is kept from then on, as a pasted one is. Returns any doubt about its encoding.
    fn open_only(&mut self, games: &Collection) -> Result<Option<String>, String> {
        let read = games.get(0).expect("it was counted");
        let record = read.map_err(|error| not_opened(&self.upload, error))?;
        record.game().position().check_fouls().map_err(|error| not_opened(&self.upload, error))?;
        // SGF takes several times the room of RenLib, and the page has to send it back after a reload.
        self.check_size(record.to_sgf().len())?;
        let doubt = record.encoding_warning().map(String::from);
        self.open_and_keep(record).map(|()| doubt)
    }

    fn open_all(&mut self, games: Collection) -> Result<Option<String>, String> {
        let mut database = Database::default();
        database.add("the file", games);
        if let (Some((_, first)), []) = (database.unread(), database.entries()) {
            return Err(not_opened(&self.upload, first));
        }
        let doubt = database.encoding_warning().map(String::from);
        self.controller.open_collection(database);
        self.act(Action::List(Topic::Games)).map(|()| doubt)
    }

    pub(super) fn list(&mut self, from: usize) {
        let (entries, total) =
            self.library.as_ref().map(|library| library.list(from, PAGE)).unwrap_or_default();
        self.reply(Reply::List { from, total, entries });
    }

    pub(super) fn export(&mut self) {
        let session = self.controller.session();
        let rules = session.game().rules().to_string().replace([',', '+'], "-");
        let text =
            self.dated(self.controller.game_to_save().unwrap_or(session.snapshot())).to_sgf();
        self.reply(Reply::File { name: format!("mnk-{rules}-{}.sgf", self.today), text });
    }
}

fn collection(file: Vec<u8>, upload: &Upload, max_bytes: usize) -> Result<Collection, String> {
    let refuse = |cause: &dyn Display| not_opened(upload, cause);
    let (label, game) = (upload.encoding.trim(), upload.game.trim());
    let encoding = Encoding::for_label_no_replacement(label.as_bytes());
    if encoding.is_none() && !label.is_empty() {
        return Err(refuse(&format_args!("{} names no encoding", quote(label))));
    }
    let hints = match game {
        "" => Hints::new(),
        _ => Hints::new().with_rules(game.parse().map_err(|error| refuse(&error))?),
    };
    Collection::unpack(file, max_bytes)
        .and_then(|file| Collection::new(file, encoding, hints))
        .map_err(|error| refuse(&error))
}

fn not_opened(upload: &Upload, cause: impl Display) -> String {
    let name = escape(truncate(&upload.name, 80));
    format!("{name} is not opened: {}.", in_page_words(&cause.to_string()))
}

/// The readers name the flags of the command line, for which the page has fields.
fn in_page_words(message: &str) -> String {
    message.replace("--encoding", "the Encoding field").replace("--as", "the Game field with")
}
