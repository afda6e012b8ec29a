//! The meaning of a main line's properties.

use encoding_rs::Encoding;
use mnk_grid::{Grid, Pos};

use super::properties::{GAME, TAG, VERSION, is_of_whole_game};
use super::syntax::{Tree, Value};
use super::variations;
use crate::escape::quote;
use crate::notation::{Stated, side_by_count};
use crate::record::declared::RESULT;
use crate::record::error::Place;
use crate::record::model::DETAILS;
use crate::record::named_rule::{NamedRule, is_of_go};
use crate::record::replay::{Ending, Replay};
use crate::rules::GRAVITY;
use crate::{Game, Hints, Player, Position, ReadError, Record, Rule, Rules, point};

/// The values of `GM` that gomoku files have.
const GOMOKU_NUMBERS: [&str; 4] = ["", "1", "4", "5"];
const GO_SIZES: [&str; 3] = ["9", "13", "19"];

/// Reads the one game of `text`, which starts at `place`. It may have been wrong to decode it as `doubted`.
pub(crate) fn read(
    text: &str,
    place: Place,
    doubted: Option<&'static Encoding>,
    hints: Hints,
) -> Result<Record, ReadError> {
    let tree = Tree::new(text, place, doubted);
    match (record(&tree, hints), tree.damage) {
        (read, None) => read,
        (Ok(so_far), Some(damage)) if !so_far.game().moves().is_empty() => {
            Err(damage.after(so_far))
        }
        (_, Some(damage)) => Err(damage),
    }
}

fn record(tree: &Tree<'_>, hints: Hints) -> Result<Record, ReadError> {
    let values = &tree.main_line[..];
    refuse_unclosed(values)?;
    let mut warnings = Vec::from_iter(other_game(values, hints)?);
    let mut replay = empty_board(values, hints, &mut warnings)?;
    replay.record.tree = Game::from_position(start(values, replay.rules(), &mut warnings)?).into();
    values.iter().for_each(|value| add_detail(&mut replay.record, value));
    let played = play(values, &mut replay);
    // All of a node that cannot be played is kept as text.
    let stop = played.as_ref().ok().copied().flatten();
    let stop = stop.map(|node| values.partition_point(|value| value.node < node));
    let record = &mut replay.record;
    annotate(&values[..stop.unwrap_or(values.len())], record);
    warnings.extend(white_starts(values, record.game()));
    record.warnings.extend(warnings);
    variations::add(tree, stop, record);
    record.tree.nodes.group_properties();
    played.map_err(|error| error.after(replay.record.clone()))?;
    Ok(replay.finish())
}

/// Refuses the file of another game, or only warns of it if something else names the game.
fn other_game(values: &[Value], hints: Hints) -> Result<Option<String>, ReadError> {
    let is_other = |value: &&Value| value.name == "GM" && !GOMOKU_NUMBERS.contains(&value.text());
    let error = if let Some(value) = values.iter().find(is_other) {
        let game = match value.text().parse() {
            Ok(2) => "Othello",
            Ok(11) => "Hex",
            Ok(3_u32..) => "another game",
            _ => return Ok(Some(value.error("this names no game, and is ignored").to_string())),
        };
        value.error(format!("this is a record of {game}, not of k in a row"))
    } else if let Some(value) = sign_of_go(values) {
        value.error("this may be a record of Go")
    } else {
        return Ok(None);
    };
    let is_named = hints.name_the_game() || values.iter().any(|value| value.name == GAME);
    if is_named { Ok(Some(error.to_string())) } else { Err(error.needing_hints(true)) }
}

/// Go's rules or a komi, on one of Go's boards. `GM[1]` is Go's too, but many gomoku files have it.
fn sign_of_go(values: &[Value]) -> Option<&Value> {
    let is_against = |value: &Value| match value.name.as_str() {
        "GM" => ["4", "5"].contains(&value.text()),
        "SZ" => !GO_SIZES.contains(&value.text()),
        "RU" => NamedRule::new(value.text()).rule.is_some(),
        _ => false,
    };
    let sign = values.iter().find(|value| match value.name.as_str() {
        "RU" => is_of_go(value.text()),
        "KM" => value.text().parse().is_ok_and(|komi: f64| komi != 0.0),
        _ => false,
    });
    sign.filter(|_| !values.iter().any(is_against))
}

/// A fault in a detail that is not `needed` is only a warning.
fn excuse<T>(
    detail: Result<Option<T>, ReadError>,
    needed: bool,
    warnings: &mut Vec<String>,
) -> Result<Option<T>, ReadError> {
    detail.or_else(|error| {
        if needed {
            return Err(error);
        }
        warnings.push(format!("{error}; the game does not need it"));
        Ok(None)
    })
}

/// A value that has lost its `]` takes the next move or setting with it, which leaves another game.
fn refuse_unclosed(values: &[Value]) -> Result<(), ReadError> {
    let found = values.iter().find_map(|value| Some((value, quote(&value.swallowed()?))));
    let Some((Value { name, place, .. }, swallowed)) = found else { return Ok(()) };
    Err(place.error(format!(
        "{name} may lack its closing `]`: add one before {swallowed}, or write `\\[` if that is text"
    )))
}

/// A game that o opens unannounced has probably lost its first move.
fn white_starts(values: &[Value], game: &Game) -> Option<String> {
    let sets_up = |value: &Value| {
        ["AB", "AW", "PL"].contains(&value.name.as_str()) && !value.text().is_empty()
    };
    let first = values.iter().find(|value| value.places_stone(game.rules()))?;
    let cause = "W moves first, with no PL or set-up: a move by B may be missing";
    (first.mover() == Some(Player::O) && !values.iter().any(sets_up))
        .then(|| first.place.says(&cause))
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

fn empty_board(
    values: &[Value],
    hints: Hints,
    warnings: &mut Vec<String>,
) -> Result<Replay, ReadError> {
    let board = only(values, "SZ")?;
    let size = board.map(size).transpose()?;
    let private = only(values, GAME)?;
    let rule = excuse(only(values, "RU"), private.is_none(), warnings)?;
    let rule_name = rule.map(Value::text);
    let stated = match private {
        Some(value) => ours(value)?,
        None => {
            let gravity = rule_name.is_some_and(|name| name.to_lowercase().contains(GRAVITY));
            Stated { gravity: gravity.then_some(true), ..Stated::default() }
        }
    };
    let place = rule.or(board).map_or(Place::line(1), |value| value.place);
    Replay::new(Stated { size, ..stated }, rule_name.map(NamedRule::new), hints, place)
}

fn size(value: &Value) -> Result<(usize, usize), ReadError> {
    let text = value.text();
    let (width, height) = text.split_once([':', 'x', 'X']).unwrap_or((text, text));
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
        (Ok(1 | 3), &[k, rule]) => (k, rule, false),
        (Ok(2), &[k, rule, placement]) if placement.eq_ignore_ascii_case(GRAVITY) => {
            (k, rule, true)
        }
        _ => return Err(malformed()),
    };
    let k = k.parse().map_err(|_| malformed())?;
    Rules::new(1, 1, k).map_err(|error| value.error(error))?;
    let rule = rule.parse::<Rule>().map_err(|error| value.error(error))?;
    if gravity && !rule.allows_gravity() {
        return Err(value.error(format!("{rule} is not played with {GRAVITY}")));
    }
    Ok(Stated { size: None, k: Some(k), rule: Some(rule), gravity: Some(gravity) })
}

/// The position that `AB`, `AW`, `AE` and `PL` set up before the first move.
fn start(
    values: &[Value],
    rules: Rules,
    warnings: &mut Vec<String>,
) -> Result<Position, ReadError> {
    let first_move = values.iter().find(|value| value.places_stone(rules));
    let (mut marks, mut side, mut last_setup) = (Grid::new(rules.size(), None), None, None);
    for value in values.iter().filter(|value| !value.text().is_empty()) {
        let too_late = first_move.is_some_and(|first| value.node > first.node);
        let mark = match value.name.as_str() {
            "AB" => Some(Player::X),
            "AW" => Some(Player::O),
            "AE" => None,
            "PL" => {
                side = excuse(player(value).map(Some), first_move.is_none(), warnings)?;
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

fn rectangle(value: &Value, rules: Rules) -> Result<impl Iterator<Item = Pos> + use<>, ReadError> {
    point::rectangle(value.text())
        .filter(|all| all.clone().all(|pos| rules.size().contains(pos)))
        .ok_or_else(|| value.error(format!("this is not on a {} board", rules.size())))
}

/// Plays the main line, and returns the node of the first move that is only kept.
fn play(values: &[Value], replay: &mut Replay) -> Result<Option<usize>, ReadError> {
    let rules = replay.rules();
    let last = values.iter().rposition(|value| value.places_stone(rules));
    let has_result = replay.record.detail(RESULT).is_some();
    let (mut concession, mut stop): (Option<&Value>, _) = (None, None);
    for (index, value) in values.iter().enumerate() {
        let Some(mover) = value.mover() else { continue };
        let (game, pos) = (replay.record.game(), point::parse(value.text()));
        let goes_on = stop.is_none() && game.position().outcome().is_none();
        if value.is_further {
            return Err(value.error("a move is one cell"));
        } else if let Some(result) = value.concession() {
            replay.record.warnings.push(value.error(format!("{mover} gives up here")).to_string());
            if replay.record.detail(RESULT).is_none() {
                replay.record.set_detail(RESULT, &result);
            }
            concession = concession.or(Some(value));
        } else if value.is_pass(rules) && game.moves().is_empty() && stop.is_none() {
            replay.record.note_unread("passes before the first move");
        } else if value.is_pass(rules) {
            replay.pass(value.place)?;
        } else if let Some(concession) = concession {
            return Err(concession.error("the game goes on after this"));
        } else if goes_on && mover != game.position().side() {
            return Err(value.error(format!("{mover} moves twice in a row")));
        } else {
            let is_last = Some(index) == last && pos.is_some();
            let ending = if is_last && has_result { Ending::Declared } else { Ending::None };
            replay.play(pos, &value.written(), value.place, ending)?;
        }
        stop = stop.or(replay.has_stopped().then_some(value.node));
    }
    Ok(stop)
}

/// Adds a name, a tag or a detail of the game. Of two that differ, the first is kept.
fn add_detail(record: &mut Record, value: &Value) {
    let (name, text) = (value.name.as_str(), value.text());
    let player = Player::ALL.into_iter().zip(["PB", "PW"]).find(|&(_, it)| it == name);
    match (player, player.map_or_else(|| record.detail(name), |(player, _)| record.name(player))) {
        _ if text.is_empty() => {}
        (_, Some(first)) if first != text => record.note_unread("repeated game details"),
        (Some((player, _)), _) => record.set_name(player, text),
        _ if DETAILS.contains(&name) => record.set_detail(name, text),
        _ if name == TAG => {
            let (key, rest) = value.content.split_at(value.colon.unwrap_or(value.content.len()));
            record.set_tag(key, rest.get(1..).unwrap_or_default());
        }
        _ => {}
    }
}

/// Adds the comments and the markup.
fn annotate(values: &[Value], record: &mut Record) {
    let (rules, mut ply) = (record.game().rules(), 0);
    for values in values.chunk_by(|a, b| a.node == b.node) {
        ply += values.iter().filter(|value| value.places_stone(rules)).count();
        // There is no place for the notes after a fault.
        let Some(&node) = record.tree.main.path.get(ply) else { return };
        for value in values.iter().filter(|value| value.mover().is_none()) {
            if value.name != "PL" && !is_of_whole_game(&value.name) {
                value.add_to(record.tree.nodes.notes_mut(node));
            }
        }
    }
}
