//! Files that the page sends and is sent, and lists of games.

use std::fmt::Display;

use mnk_play::pictures::Diagram;
use mnk_play::{Session, Summary};
use mnk_rules::escape::{escape, quote, truncate};
use mnk_rules::{Collection, Encoding, Hints, Record};

use super::{Output, Visit};
use crate::frame::shown_game;
use crate::library::Entry;
use crate::reply::Reply;
use crate::request::{Export, Source, Upload};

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
        self.collection = None;
        match self.check_size(file.len()).and_then(|()| collection(file, &self.upload)) {
            Ok(games) => {
                let count = self.collection.insert(games).game_count();
                if count == 1 { self.pick(0) } else { self.list(Source::File, 0) }
            }
            Err(cause) => self.reply(Reply::Read(Err(cause))),
        }
    }

    /// Opens a game of the last file. It is kept from then on, as a pasted one is.
    pub(super) fn pick(&mut self, index: usize) {
        let Some(read) = self.collection.as_ref().and_then(|games| games.get(index)) else {
            return self.reply(Reply::Read(Err("Choose the file again.".into())));
        };
        let record = read.map_err(|error| not_opened(&self.upload, error)).and_then(|record| {
            let fouls = record.game().position().check_fouls();
            fouls.map(|()| record).map_err(|error| not_opened(&self.upload, error))
        });
        let opened = record.and_then(|record| {
            let doubt = record.encoding_warning().map(in_page_words);
            self.open_and_keep(record).map(|()| doubt)
        });
        self.reply(Reply::Read(opened));
    }

    pub(super) fn list(&mut self, source: Source, from: usize) {
        let (entries, total) = match (source, &self.library, &self.collection) {
            (Source::Library, Some(library), _) => library.list(from, PAGE),
            (Source::File, _, Some(games)) => {
                let entry = |index: usize| {
                    let session = games.get(index)?.ok().map(Session::from_record);
                    let summary = Summary::new(session.as_ref(), "");
                    Some(Entry { place: index.to_string(), name: None, summary })
                };
                ((from..usize::MAX).take(PAGE).map_while(entry).collect(), games.game_count())
            }
            _ => Default::default(),
        };
        self.reply(Reply::List { source, from, total, entries });
    }

    pub(super) fn export(&mut self, kind: Export) {
        let (view, snapshot) = (self.controller.view(), self.controller.session().snapshot());
        let rules = view.board.position.rules().to_string().replace([',', '+'], "-");
        let (extension, text) = match kind {
            Export::Sgf => {
                ("sgf", self.dated(self.controller.game_to_save().unwrap_or(snapshot)).to_sgf())
            }
            Export::Picture => {
                let mut record = Record::new(shown_game(self.controller.session(), &view));
                for player in self.controller.session().people().filter(|_| view.game().is_some()) {
                    let name = self.controller.session().given_name(player);
                    record = record.with_name(player, name.unwrap_or_default());
                }
                let shows_numbers = view.board.numbered.is_some();
                ("svg", Diagram { record: &record, shows_numbers, pairings: None }.to_svg())
            }
        };
        self.reply(Reply::File { name: format!("mnk-{rules}-{}.{extension}", self.today), text });
    }
}

fn collection(file: Vec<u8>, upload: &Upload) -> Result<Collection, String> {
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
    Collection::new(file, encoding, hints).map_err(|error| refuse(&error))
}

fn not_opened(upload: &Upload, cause: impl Display) -> String {
    let name = escape(truncate(&upload.name, 80));
    format!("{name} is not opened: {}.", in_page_words(&cause.to_string()))
}

/// The readers name the flags of the command line, for which the page has fields.
fn in_page_words(message: &str) -> String {
    let message = message.replace("--encoding", "the Encoding field");
    message.replace("-k or --as", "the Game field").replace("--as", "the Game field with")
}
