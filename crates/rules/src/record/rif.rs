//! The XML database of renju.net, in which a game is `<game black="7" …><move>h8 i9</move></game>`.

use std::collections::HashMap;
use std::iter;

use encoding_rs::Encoding;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use super::declared::{self, RESULT};
use super::error::Place;
use super::named_rule::NamedRule;
use super::part::Part;
use super::replay::Replay;
use super::{ReadError, Record, encoding};
use crate::escape::quote;
use crate::notation::Stated;
use crate::{Hints, Outcome, Player, Rule};

/// The `category` of the rules that are gomoku's. Its tournaments are played for exactly five.
const GOMOKU_CATEGORY: &str = "2";
/// The attributes of a game that a record keeps.
const KEPT: [&str; 6] = ["black", "white", "rule", "bresult", "tournament", "round"];
/// Those that say nothing of the game that its moves do not.
const IDLE: [&str; 3] = ["id", "publisher", "opening"];
/// Those that it keeps as tags, as they stand.
const TAGS: [&str; 4] = ["swap", "alt", "btime", "wtime"];
/// A message names so many of the others.
const MAX_NAMED: usize = 8;

pub(super) fn is_xml(bytes: &[u8]) -> bool {
    [&b"<?xml"[..], b"<database"].iter().any(|start| bytes.trim_ascii_start().starts_with(start))
}

pub(super) fn has_games(bytes: &[u8]) -> bool {
    let opens_game =
        |tag: &[u8]| tag.starts_with(b"<game") && (tag[5] == b'>' || tag[5].is_ascii_whitespace());
    bytes.trim_ascii_start().starts_with(b"<") && bytes.windows(6).any(opens_game)
}

/// The encoding that the XML declaration names.
pub(super) fn label(bytes: &[u8]) -> Option<&'static Encoding> {
    let mut reader = Reader::from_reader(bytes.trim_ascii_start());
    let Ok(Event::Decl(declaration)) = reader.read_event() else { return None };
    encoding::for_label(declaration.encoding()?.ok()?.as_bytes())
}

fn reader(text: &str) -> Reader<&[u8]> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().allow_dangling_amp = true;
    reader
}

fn damaged(place: Place) -> impl Fn(quick_xml::Error) -> ReadError {
    move |error| place.error(format!("the XML is damaged: {}", quote(&error.to_string())))
}

/// Finds each game, and adds to `index` what games refer to.
pub(super) fn split(
    text: &str,
    index: &mut Index,
) -> impl Iterator<Item = Result<Part, ReadError>> {
    let (mut reader, mut offset, mut place) = (reader(text), 0, Place::line(1));
    let (mut depth, mut has_games) = (0_usize, false);
    let mut next = move || {
        let mut open: Option<Part> = None;
        loop {
            let (start, start_place) = (offset, place);
            let event = reader.read_event().map_err(damaged(place))?;
            offset = reader.buffer_position() as usize;
            place = place.after(&text.as_bytes()[start..offset]);
            match (event, &open) {
                (Event::Start(tag), Some(game)) if name(&tag) == "game" => {
                    return Err(game.place.error("this game has no `</game>`"));
                }
                (Event::Start(tag), None) if name(&tag) == "game" => {
                    open = Some(Part::new(start..offset, start_place));
                }
                (Event::End(tag), Some(game)) if tag.name().as_ref() == "game" => {
                    has_games = true;
                    return Ok(Some(Part::new(game.span.start..offset, game.place)));
                }
                (Event::Start(tag), None) => {
                    depth += 1;
                    index.add(&tag);
                }
                (Event::End(_), None) => depth -= 1,
                (Event::Eof, Some(game)) => {
                    return Err(game.place.error("the file ends in this game"));
                }
                (Event::Eof, None) if depth > 0 => {
                    return Err(place.error("the file was cut short: its closing tags are missing"));
                }
                (Event::Eof, None) if !has_games => {
                    return Err(ReadError::new(format!("this XML has no `<game>`{OUR_SHAPE}")));
                }
                (Event::Eof, None) => return Ok(None),
                _ => {}
            }
        }
    };
    iter::from_fn(move || next().transpose())
}

const OUR_SHAPE: &str =
    ": mnk reads the XML of renju.net, in which a game is `<game><move>h8 i9</move></game>`";

fn name<'a>(tag: &'a BytesStart) -> &'a str {
    tag.name().into_inner()
}

/// The values of some attributes; empty for those that are missing.
fn attributes<const N: usize>(tag: &BytesStart, names: [&str; N]) -> [String; N] {
    let mut values = names.map(|_| None);
    for attribute in tag.attributes().with_checks(false).map_while(Result::ok) {
        if let Some(at) = names.iter().position(|&name| name == attribute.key.into_inner()) {
            let value = attribute.normalized_value(XmlVersion::Implicit1_0);
            values[at].get_or_insert(value.as_deref().unwrap_or(&attribute.value).trim().into());
        }
    }
    values.map(Option::unwrap_or_default)
}

/// What games refer to, by its `id`.
#[derive(Default)]
pub(super) struct Index {
    /// With the database's name for each.
    rules: HashMap<String, (Rule, String)>,
    players: HashMap<String, String>,
    /// The name and the first day.
    tournaments: HashMap<String, [String; 2]>,
}

impl Index {
    fn add(&mut self, tag: &BytesStart) {
        match name(tag) {
            "rule" => {
                let [id, name, category] = attributes(tag, ["id", "name", "category"]);
                let is_gomoku =
                    category == GOMOKU_CATEGORY || name.to_lowercase().contains("gomoku");
                let rule = if is_gomoku { Rule::Exact } else { Rule::Renju };
                self.rules.insert(id, (rule, shortened(name)));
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

    /// The empty board under the rule with this `id`. One that is not listed is renju, unless it is a name.
    fn replay(&self, id: &str, hints: Hints, place: Place) -> Result<Replay, ReadError> {
        let (rule, name) = match (self.rules.get(id), NamedRule::new(id).rule) {
            (Some((rule, name)), _) => (*rule, name.as_str()),
            (None, _) if is_id(id) => (Rule::Renju, ""),
            (None, Some(rule)) => (rule, id),
            (None, None) => return Err(place.error(format!("the rule {} is unknown", quote(id)))),
        };
        let stated =
            Stated { size: Some((15, 15)), k: Some(5), rule: Some(rule), gravity: Some(false) };
        let mut replay = Replay::new(stated, None, hints, place)?;
        // Other programs would take the name `Gomoku` for another rule.
        if NamedRule::new(name).rule.is_none_or(|named| named == rule) {
            replay.record.set_rule_name(name);
        }
        Ok(replay)
    }

    fn player<'a>(&'a self, id: &'a str) -> &'a str {
        self.players.get(id).map_or(if is_id(id) { "" } else { id }, String::as_str)
    }
}

fn is_id(value: &str) -> bool {
    value.bytes().all(|byte| byte.is_ascii_digit())
}

/// Every game may copy a name, so a name without a limit would make the output quadratic.
fn shortened(name: String) -> String {
    crate::escape::truncate(&name, 200)
}

/// A game as the file has it.
#[derive(Default)]
struct Entry {
    attributes: [String; KEPT.len()],
    tags: [String; TAGS.len()],
    moves: Option<String>,
    info: String,
    /// The attributes and elements that renju.net does not write.
    strangers: Vec<String>,
}

impl Entry {
    fn read(text: &str) -> Result<Self, quick_xml::Error> {
        let (mut reader, mut entry) = (reader(text), Self::default());
        loop {
            let tag = match reader.read_event()? {
                Event::Start(tag) => tag,
                Event::Eof => return Ok(entry),
                _ => continue,
            };
            if name(&tag) == "game" {
                (entry.attributes, entry.tags) = (attributes(&tag, KEPT), attributes(&tag, TAGS));
                for attribute in tag.attributes().with_checks(false) {
                    let attribute = attribute?;
                    let key = attribute.key.into_inner();
                    if !KEPT.contains(&key) && !TAGS.contains(&key) && !IDLE.contains(&key) {
                        entry.strangers.push(format!("{key}=\"{}\"", attribute.value));
                    }
                }
                continue;
            }
            let span = reader.read_to_end(tag.name())?;
            let content = content(&text[span.start as usize..span.end as usize]);
            let is_in_attributes = content.is_empty() && tag.attributes().next().is_some();
            match name(&tag) {
                "move" if !is_in_attributes => {
                    *entry.moves.get_or_insert_default() += &(content + "\n")
                }
                "info" => entry.info += &(content + "\n"),
                _ => entry.strangers.push(format!("<{}>", &*tag)),
            }
        }
    }
}

fn content(written: &str) -> String {
    let written = written.trim();
    match written.strip_prefix("<![CDATA[").and_then(|rest| rest.strip_suffix("]]>")) {
        Some(literal) => literal.into(),
        None => escape::unescape(written).unwrap_or(written.into()).into(),
    }
}

pub(super) fn read(
    text: &str,
    place: Place,
    index: &Index,
    hints: Hints,
) -> Result<Record, ReadError> {
    let entry = Entry::read(text).map_err(damaged(place))?;
    let named = Vec::from_iter(entry.strangers.iter().take(MAX_NAMED).map(|found| quote(found)));
    let more = if entry.strangers.len() > MAX_NAMED { " and more" } else { "" };
    let stranger = (!named.is_empty()).then(|| named.join(", ") + more);
    let Some(moves) = entry.moves else {
        let found = stranger.map(|found| format!(", but has {found}")).unwrap_or_default();
        return Err(place.error(format!("this game has no list of moves{found}{OUR_SHAPE}")));
    };
    let [black, white, rule, result, tournament, round] = &entry.attributes;
    let mut replay = index.replay(rule, hints, place)?;

    let record = &mut replay.record;
    record.set_detail("RO", round);
    record.tree.set_comment(&entry.info);
    for (player, id) in Player::ALL.into_iter().zip([black, white]) {
        record.set_name(player, index.player(id));
    }
    if let Some([name, start]) = index.tournaments.get(tournament) {
        record.set_detail("EV", name);
        record.set_detail("DT", start);
    }
    // The database gives x's score, and does not say how a game was won.
    let scores =
        [(1.0, Outcome::Win(Player::X)), (0.0, Outcome::Win(Player::O)), (0.5, Outcome::Draw)];
    let outcome = scores.into_iter().find(|&(score, _)| result.parse() == Ok(score));
    let result = outcome.map_or(result.clone(), |(_, outcome)| declared::to_sgf(outcome, ""));
    record.set_detail(RESULT, &result);
    TAGS.iter().zip(&entry.tags).for_each(|(key, value)| record.set_tag(key, value));
    record.describe_opening(index.rules.get(rule).map_or("", |(_, name)| name));
    let skipped = stranger.map(|found| place.says(&format!("skipped {found}")));
    record.warnings.extend(skipped);

    let mut words = moves.split_whitespace().peekable();
    while let Some(word) = words.next() {
        let played = match word {
            "-" => replay.pass(place),
            _ => replay.play_word(word, place, words.peek().is_none()),
        };
        played.map_err(|error| error.after(replay.record.clone()))?;
    }
    Ok(replay.finish())
}
