//! The meaning of a main line's properties.

use std::borrow::Cow;

use encoding_rs::Encoding;
use mnk_grid::{Grid, Pos};

use super::properties::{DETAILS, GAME, TAG, VERSION, colour};
use super::syntax::{Tree, Trees, Value};
use crate::encoding::decode;
use crate::escape::quote;
use crate::notation::{Stated, side_by_count};
use crate::record::model::{RESULT, printable, set};
use crate::record::replay::{NamedRule, Replay};
use crate::rules::GRAVITY;
use crate::{Game, Hints, Player, Position, ReadError, Record, Rule, Rules};

/// Up to this size `tt` is a pass; on larger boards it is a cell.
const LARGEST_WITH_TT_PASS: usize = 19;
/// Properties that say how the file was written or is shown, and whose loss nobody needs told.
const HOUSEKEEPING: [&str; 7] = ["FF", "GM", "CA", "AP", "ST", "FG", "PM"];

pub(crate) fn read(bytes: &[u8], hints: Hints) -> impl Iterator<Item = Result<Record, ReadError>> {
    Trees::new(bytes).map(move |tree| record(&tree?, hints))
}

fn record(tree: &Tree, hints: Hints) -> Result<Record, ReadError> {
    let values = &tree.main_line[..];
    let mut replay = empty_board(values, hints)?;
    replay.record.game = Game::from_position(start(values, &replay)?);
    play(values, &mut replay)?;
    let mut record = annotate(values, replay.record);
    record.warnings.extend(unclosed(values).into_iter().chain(white_starts(values, &record.game)));
    if tree.has_variations {
        record.note_unread("variations");
    }
    Ok(record)
}

impl Value {
    fn text(&self) -> Cow<'_, str> {
        decode(self.bytes.trim_ascii(), None)
    }

    /// The value as it stands in the file, for messages.
    fn written(&self) -> String {
        format!("{}[{}]", self.name, self.text())
    }

    fn error(&self, cause: impl AsRef<str>) -> ReadError {
        self.place.error(format!("{}: {}", quote(&self.written()), cause.as_ref()))
    }

    /// Who moves, if this is a move.
    fn mover(&self) -> Option<Player> {
        Player::ALL.into_iter().find(|&player| self.name == colour(player))
    }

    /// The move or other property of the game whose `]` ends this value, if it seems to lack its own.
    fn swallowed(&self) -> Option<String> {
        let (before, inside) = self.bytes.split_at(self.bracket?);
        let (before, inside) = (before.trim_ascii_end(), decode(&inside[1..], None));
        let ends_in = |name: &&str| before.ends_with(name.as_bytes());
        let is_lower_move =
            |name: &&str| before.ends_with(format!(";{}", name.to_lowercase()).as_bytes());
        let is_move = inside.is_empty() || point(&inside).is_some();
        let setting = [GAME, "SZ", "RU", "PL", "AB", "AW", "AE"].into_iter().find(ends_in);
        let mover =
            ["B", "W"].into_iter().find(|name| is_move && (ends_in(name) || is_lower_move(name)));
        setting.or(mover).filter(|_| !inside.contains(']')).map(|name| format!("{name}[{inside}]"))
    }

    fn is_pass(&self, rules: Rules) -> bool {
        let tt_is_pass = rules.width().min(rules.height()) <= LARGEST_WITH_TT_PASS;
        let text = self.text();
        self.mover().is_some() && (text.is_empty() || (tt_is_pass && text == "tt"))
    }
}

/// Names the first value that seems to have lost its `]`, and counts the others.
fn unclosed(values: &[Value]) -> Option<String> {
    let mut found = values.iter().filter_map(|value| Some((value, value.swallowed()?)));
    let (value, swallowed) = found.next()?;
    let others = match found.count() {
        0 => String::new(),
        count => format!(" (and {count} more like it)"),
    };
    let (name, swallowed) = (&value.name, quote(&swallowed));
    let cause =
        format!("{name} may lack its closing `]`: {swallowed} is read as part of its text{others}");
    Some(value.place.error(cause).to_string())
}

/// A game that o opens unannounced has probably lost its first move.
fn white_starts(values: &[Value], game: &Game) -> Option<String> {
    let sets_up = |value: &Value| {
        ["AB", "AW", "PL"].contains(&value.name.as_str()) && !value.text().is_empty()
    };
    let first =
        values.iter().find(|value| value.mover().is_some() && !value.is_pass(game.rules()))?;
    let cause = "W moves first, with no PL or set-up: a move by B may be missing";
    (first.mover() == Some(Player::O) && !values.iter().any(sets_up))
        .then(|| first.place.error(cause).to_string())
}

/// The value of a property that a game has once. Repeats must agree.
fn only<'a>(values: &'a [Value], name: &str) -> Result<Option<&'a Value>, ReadError> {
    let mut found = values.iter().filter(|value| value.name == name && !value.text().is_empty());
    let Some(first) = found.next() else { return Ok(None) };
    match found.find(|other| other.text() != first.text()) {
        Some(other) => Err(other.error(format!("this contradicts {}", quote(&first.written())))),
        None => Ok(Some(first)),
    }
}

fn empty_board(values: &[Value], hints: Hints) -> Result<Replay, ReadError> {
    let size = only(values, "SZ")?.map(size).transpose()?;
    let rule_name = only(values, "RU")?.map(Value::text);
    let stated = match only(values, GAME)? {
        Some(value) => ours(value)?,
        None => {
            let gravity =
                rule_name.as_ref().is_some_and(|name| name.to_lowercase().contains(GRAVITY));
            Stated { gravity: gravity.then_some(true), ..Stated::default() }
        }
    };
    let named = rule_name.map(|name| NamedRule::new(&name));
    Replay::new(Stated { size, ..stated }, named, hints).map_err(ReadError::new)
}

fn size(value: &Value) -> Result<(usize, usize), ReadError> {
    let text = value.text();
    let (width, height) = text.split_once([':', 'x', 'X']).unwrap_or((&text, &text));
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=Rules::MAX).contains(side));
    side(width).zip(side(height)).ok_or_else(|| {
        value.error(format!("a size is N or COLUMNS:ROWS, each from 1 to {}", Rules::MAX))
    })
}

/// What our private property says.
fn ours(value: &Value) -> Result<Stated, ReadError> {
    let text = value.text();
    let fields: Vec<&str> = text.splitn(5, ':').map(str::trim).collect();
    let malformed =
        || value.error(format!("expected {GAME}[1:K:RULE] or {GAME}[2:K:RULE:{GRAVITY}]"));
    let (k, rule, gravity) = match (fields[0].parse::<usize>(), &fields[1..]) {
        (Ok(version), _) if version > VERSION => {
            return Err(value.error("a newer version of mnk saved this game"));
        }
        (Ok(1), &[k, rule]) => (k, rule, false),
        (Ok(2), &[k, rule, placement]) if placement.eq_ignore_ascii_case(GRAVITY) => {
            (k, rule, true)
        }
        _ => return Err(malformed()),
    };
    let k = k.parse().map_err(|_| malformed())?;
    Rules::new(1, 1, k).map_err(|error| value.error(error.to_string()))?;
    let rule = rule.parse::<Rule>().map_err(|error| value.error(error.to_string()))?;
    Ok(Stated { size: None, k: Some(k), rule: Some(rule), gravity: Some(gravity) })
}

fn point(text: &str) -> Option<Pos> {
    let coordinate = |letter: u8| {
        letter.is_ascii_alphabetic().then(|| usize::from(letter.to_ascii_lowercase() - b'a'))
    };
    let &[column, row] = text.trim().as_bytes() else { return None };
    Some(Pos::new(coordinate(row)?, coordinate(column)?))
}

/// The position that `AB`, `AW`, `AE` and `PL` set up before the first move.
fn start(values: &[Value], replay: &Replay) -> Result<Position, ReadError> {
    let rules = replay.rules();
    let first_move = values.iter().find(|value| value.mover().is_some() && !value.is_pass(rules));
    let (mut marks, mut side, mut last_setup) = (Grid::new(rules.size(), None), None, None);
    for value in values.iter().filter(|value| !value.text().is_empty()) {
        let too_late = first_move.is_some_and(|first| value.node > first.node);
        let mark = match value.name.as_str() {
            "AB" => Some(Player::X),
            "AW" => Some(Player::O),
            "AE" => None,
            "PL" => {
                side = Some(player(value)?);
                continue;
            }
            _ => continue,
        };
        if too_late {
            return Err(value.error("stones can be set up only before the first move"));
        }
        for pos in rectangle(value, rules)? {
            if mark.is_some() && marks[pos] == mark.map(Player::opponent) {
                return Err(value.error("a cell is set up for both sides"));
            }
            marks[pos] = mark;
        }
        last_setup = Some(value);
    }
    let fail = |cause: String| match last_setup {
        Some(value) => value.place.error(format!("in the set-up position, {cause}")),
        None => ReadError::new(cause),
    };
    let side = first_move.and_then(Value::mover).or(side).or(side_by_count(&marks));
    let side =
        side.ok_or_else(|| fail("nothing tells whose turn it is: add PL[B] or PL[W]".into()))?;
    Position::from_marks(rules, marks, side).map_err(|error| fail(error.to_string()))
}

fn player(value: &Value) -> Result<Player, ReadError> {
    match value.text().to_ascii_uppercase().as_str() {
        "B" | "1" => Ok(Player::X),
        "W" | "2" => Ok(Player::O),
        _ => Err(value.error("the side to move is B or W")),
    }
}

/// The cells of `aa`, or of `aa:cc` from corner to corner.
fn rectangle(value: &Value, rules: Rules) -> Result<impl Iterator<Item = Pos> + use<>, ReadError> {
    let text = value.text();
    let (from, to) = text.split_once(':').unwrap_or((&text, &text));
    let corner = |text| point(text).filter(|&pos| rules.size().contains(pos));
    let (a, b) = corner(from)
        .zip(corner(to))
        .ok_or_else(|| value.error(format!("this is not on a {} board", rules.size())))?;
    let columns = a.col.min(b.col)..=a.col.max(b.col);
    let rows = a.row.min(b.row)..=a.row.max(b.row);
    Ok(rows.flat_map(move |row| columns.clone().map(move |col| Pos::new(row, col))))
}

fn play(values: &[Value], replay: &mut Replay) -> Result<(), ReadError> {
    let mut pass = None;
    for (value, mover) in values.iter().filter_map(|value| Some((value, value.mover()?))) {
        if value.is_pass(replay.rules()) {
            replay.record.note_unread("passes");
            pass = pass.or(Some(value)).filter(|_| !replay.record.game.moves().is_empty());
            continue;
        }
        if let Some(pass) = pass {
            return Err(pass.error("the game goes on after this pass, and mnk has no passes"));
        }
        if mover != replay.record.game.position().side() {
            let cause = unclosed(values).map(|cause| format!("; at {cause}")).unwrap_or_default();
            return Err(value.error(format!("{mover} moves twice in a row{cause}")));
        }
        replay.play(point(&value.text()), &value.written(), value.place)?;
    }
    Ok(())
}

/// Adds everything that does not bear on the moves.
fn annotate(values: &[Value], mut record: Record) -> Record {
    let label = values.iter().find(|value| value.name == "CA");
    let label =
        label.and_then(|value| Encoding::for_label(&value.bytes)).map(Encoding::output_encoding);
    let rules = record.game.rules();
    let is_move = |value: &&Value| value.mover().is_some() && !value.is_pass(rules);
    let move_nodes: Vec<usize> = values.iter().filter(is_move).map(|value| value.node).collect();
    for value in values {
        let text = decode(&value.bytes, label);
        match value.name.as_str() {
            _ if text.trim().is_empty() => {}
            "PB" => record = record.with_name(Player::X, &text),
            "PW" => record = record.with_name(Player::O, &text),
            "C" => {
                let ply = move_nodes.partition_point(|&node| node <= value.node);
                let comment = record.comments.entry(ply).or_default();
                *comment += if comment.is_empty() { "" } else { "\n" };
                *comment += &printable(text.trim());
            }
            TAG => {
                let (key, rest) = value.bytes.split_at(value.colon.unwrap_or(value.bytes.len()));
                let tag = rest.get(1..).unwrap_or_default();
                record = record.with_tag(&decode(key, label), &decode(tag, label));
            }
            RESULT if record.game.position().outcome().is_some() => {}
            "B" | "W" | "AB" | "AW" | "AE" | "PL" | "SZ" | "RU" | GAME => {}
            name if HOUSEKEEPING.contains(&name) => {}
            name => match DETAILS.iter().find(|&&detail| detail == name) {
                Some(detail) => set(&mut record.details, detail, printable(text.trim())),
                None => record.note_unread("labels and other markup"),
            },
        }
    }
    record
}
