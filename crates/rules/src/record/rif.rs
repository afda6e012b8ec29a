//! The XML database of renju.net, in which a game is `<game black="7" …><move>h8 i9</move></game>`.
//!
//! One pass gathers the text of each game, and a game is replayed only when it is asked for. So a database takes
//! little more memory than its file.

use std::collections::HashMap;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use super::error::Place;
use super::replay::{Ending, NamedRule, Replay};
use super::{ReadError, Record};
use crate::escape::quote;
use crate::notation::Stated;
use crate::{Cell, Hints, Outcome, Player, Rule};

/// The `category` of the rules that are gomoku's. Its tournaments are played for exactly five.
const GOMOKU_CATEGORY: &str = "2";

pub(super) fn is_database(bytes: &[u8]) -> bool {
    let opens_game =
        |tag: &[u8]| tag.starts_with(b"<game") && (tag[5] == b'>' || tag[5].is_ascii_whitespace());
    bytes.trim_ascii_start().starts_with(b"<") && bytes.windows(6).any(opens_game)
}

/// The first `limit` games.
pub(super) fn read(text: &str, hints: Hints, limit: usize) -> Games {
    let (mut index, mut games) = (Index::default(), Vec::new());
    if let Err(damage) = gather(text, limit, &mut index, &mut games) {
        games.push(Err(damage));
    }
    Games { entries: games.into_iter(), index, hints }
}

pub(super) struct Games {
    entries: std::vec::IntoIter<Result<Entry, ReadError>>,
    index: Index,
    hints: Hints,
}

impl Iterator for Games {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.nth(0)
    }

    /// The games that are skipped are not replayed.
    fn nth(&mut self, skipped: usize) -> Option<Self::Item> {
        Some(self.entries.nth(skipped)?.and_then(|entry| entry.replay(&self.index, self.hints)))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.entries.size_hint()
    }
}

impl ExactSizeIterator for Games {}

/// What games refer to, by its `id`.
#[derive(Default)]
struct Index {
    rules: HashMap<String, Rule>,
    players: HashMap<String, String>,
    /// The name and the first day.
    tournaments: HashMap<String, [String; 2]>,
}

/// A game as the file has it.
struct Entry {
    place: Place,
    attributes: [String; 6],
    moves: String,
    info: String,
}

fn gather(
    text: &str,
    limit: usize,
    index: &mut Index,
    games: &mut Vec<Result<Entry, ReadError>>,
) -> Result<(), ReadError> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().allow_dangling_amp = true;
    let (mut counted, mut line) = (0, 1);
    let mut place_of = |offset: u64| {
        let passed = text.as_bytes().get(counted..offset as usize).unwrap_or_default();
        line += passed.iter().filter(|&&byte| byte == b'\n').count();
        counted += passed.len();
        Place::line(line)
    };
    let mut open: Option<Entry> = None;
    while games.len() < limit {
        let place = place_of(reader.buffer_position());
        let damaged = |error: quick_xml::Error| {
            place.error(format!("the XML is damaged: {}", quote(&error.to_string())))
        };
        match (reader.read_event().map_err(damaged)?, &mut open) {
            (Event::Start(tag), Some(game)) if ["move", "info"].contains(&name(&tag)) => {
                let span = reader.read_to_end(tag.name()).map_err(damaged)?;
                let content = &text[span.start as usize..span.end as usize];
                let field = if name(&tag) == "move" { &mut game.moves } else { &mut game.info };
                *field += &escape::unescape(content).unwrap_or(content.into());
                field.push('\n');
            }
            (Event::Start(tag), None) if name(&tag) == "game" => {
                let names = ["black", "white", "rule", "bresult", "tournament", "round"];
                let (moves, info) = Default::default();
                open = Some(Entry { place, attributes: attributes(&tag, names), moves, info });
            }
            (Event::Start(tag), None) => index.add(&tag),
            (Event::Start(tag), Some(game)) if name(&tag) == "game" => {
                return Err(game.place.error("this game has no `</game>`"));
            }
            (Event::End(tag), _) if tag.name().as_ref() == "game" => {
                games.extend(open.take().map(Ok))
            }
            (Event::Eof, Some(game)) => return Err(game.place.error("the file ends in this game")),
            (Event::Eof, None) => break,
            _ => {}
        }
    }
    Ok(())
}

fn name<'a>(tag: &'a BytesStart) -> &'a str {
    tag.name().into_inner()
}

/// The values of some attributes; empty for those that are missing.
fn attributes<const N: usize>(tag: &BytesStart, names: [&str; N]) -> [String; N] {
    names.map(|name| {
        let Ok(Some(attribute)) = tag.try_get_attribute(name) else { return String::new() };
        let value = attribute.normalized_value(XmlVersion::Implicit1_0);
        value.as_deref().unwrap_or(&attribute.value).trim().into()
    })
}

impl Index {
    fn add(&mut self, tag: &BytesStart) {
        match name(tag) {
            "rule" => {
                let [id, name, category] = attributes(tag, ["id", "name", "category"]);
                let is_gomoku =
                    category == GOMOKU_CATEGORY || name.to_lowercase().contains("gomoku");
                self.rules.insert(id, if is_gomoku { Rule::Exact } else { Rule::Renju });
            }
            "player" => {
                let [id, name, surname] = attributes(tag, ["id", "name", "surname"]);
                self.players.insert(id, shortened(format!("{name} {surname}")));
            }
            "tournament" => {
                let [id, name, start] = attributes(tag, ["id", "name", "start"]);
                self.tournaments.insert(id, [name, start].map(shortened));
            }
            _ => {}
        }
    }
}

/// Every game may copy a name, so a name without a limit would make the memory quadratic.
fn shortened(name: String) -> String {
    crate::escape::truncate(&name, 200)
}

impl Entry {
    fn replay(self, index: &Index, hints: Hints) -> Result<Record, ReadError> {
        let [black, white, rule, result, tournament, round] = &self.attributes;
        let rule = NamedRule::Ours(index.rules.get(rule).copied().unwrap_or(Rule::Renju));
        let stated = Stated { size: Some((15, 15)), k: Some(5), rule: None, gravity: Some(false) };
        let mut replay = Replay::new(stated, Some(rule), hints).map_err(ReadError::new)?;
        let played = self.play(&mut replay);

        let mut record = replay.record.with_detail("RO", round).with_comment(0, self.info.trim());
        for (player, id) in Player::ALL.into_iter().zip([black, white]) {
            record = record.with_name(player, index.players.get(id).map_or("", String::as_str));
        }
        if let Some([name, start]) = index.tournaments.get(tournament) {
            record = record.with_detail("EV", name).with_detail("DT", start);
        }
        // The database does not say how a game was won.
        record = match result.as_str() {
            "1" => record.with_detail("RE", "B+"),
            "0" => record.with_detail("RE", "W+"),
            "0.5" => record.with_result(Outcome::Draw),
            _ => record,
        };
        match played {
            Ok(()) => Ok(record),
            Err(error) => Err(error.after(record)),
        }
    }

    fn play(&self, replay: &mut Replay) -> Result<(), ReadError> {
        let mut words = self.moves.split_whitespace().peekable();
        while let Some(word) = words.next() {
            if ["pass", "-", "--"].iter().any(|pass| word.eq_ignore_ascii_case(pass)) {
                let cause = "mnk has no passes, so the game is read up to its first";
                replay.record.warnings.push(self.place.error(cause).to_string());
                replay.record.note_unread("passes, and the moves after them");
                break;
            }
            let cell: Cell = word.parse().map_err(|error| self.place.error(error))?;
            let ending = if words.peek().is_some() { Ending::None } else { Ending::Implied };
            replay.play(replay.rules().pos(cell), word, self.place, ending)?;
        }
        Ok(())
    }
}
