//! Piskvork's `.psq`: a header, one move a line, then perhaps names, an error code and a league.

use std::iter;

use mnk_grid::Pos;

use super::declared::{self, RESULT};
use super::error::Place;
use super::named_rule::NamedRule;
use super::part::{self, Part};
use super::replay::{Ending, Replay};
use super::{ReadError, Record, WriteError};
use crate::escape::quote;
use crate::notation::Stated;
use crate::{Game, Hints, Outcome, Player, Rule};

const MAGIC: &str = "Piskvorky";
const K: usize = 5;
const MIN_SIDE: usize = 5;
/// Holds the place of a missing name, so that the other stays with its side.
const NO_NAME: &str = "?";
/// Not `"`, which a spreadsheet may put round a move.
const NAME_QUOTE: char = '\'';
/// Commas, or what a spreadsheet makes of them.
const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// A line that is not blank, and where it is.
type Line<'a> = (Place, &'a str);

#[derive(Clone, Copy)]
enum Entry<'a> {
    Move {
        pos: Option<Pos>,
        time: Option<&'a str>,
    },
    ErrorCode {
        could_be_column: bool,
    },
    /// The winner is 1 or 2, or 0 in a draw.
    League {
        winner: &'a str,
        name: &'a str,
    },
    Name(&'a str),
    Damaged,
}

pub(super) fn is_header(line: &str) -> bool {
    after_magic(line).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

fn after_magic(line: &str) -> Option<&str> {
    let line = line.trim_start_matches(|c: char| c.is_whitespace() || "\"\u{feff}".contains(c));
    let (word, rest) = line.split_at_checked(MAGIC.len())?;
    word.eq_ignore_ascii_case(MAGIC).then(|| rest.trim_start())
}

/// Finds each game: files that were joined end to end hold several.
pub(super) fn split(text: &str) -> impl Iterator<Item = Part> {
    let is_start = |&(.., line): &(_, _, &str)| is_header(line.trim_matches(is_padding));
    let mut starts = part::lines(text, 1).filter(is_start).peekable();
    iter::from_fn(move || {
        let (number, offset, _) = starts.next()?;
        let end = starts.peek().map_or(text.len(), |&(_, next, _)| next);
        Some(Part::new(offset..end, Place::line(number)))
    })
}

fn is_padding(c: char) -> bool {
    c.is_whitespace() || SEPARATORS.contains(&c) || c == '\u{feff}'
}

/// Reads one game, whose header is at `place`.
pub(super) fn read(text: &str, place: Place, hints: Hints) -> Result<Record, ReadError> {
    let lines = part::lines(text, place.line);
    let lines = lines.map(|(number, _, line)| (Place::line(number), line.trim_matches(is_padding)));
    let mut body = lines.filter(|(_, line)| !line.is_empty());
    let (_, header) = body.next().expect("a game starts with its header");
    let entries =
        body.filter(|(_, line)| !line.starts_with(['#', '`'])).map(|line| (line, entry(line.1)));
    let league = entries.clone().find_map(|(_, entry)| match entry {
        Entry::League { winner, name } => Some((winner, name)),
        _ => None,
    });
    let Some(size) = size(header) else {
        let cause = format!("the size is not WIDTHxHEIGHT, as in `{MAGIC} 15x15`");
        return Err(place.error(format!("{}: {cause}", quote(header))));
    };
    let stated = Stated { size: Some(size), ..Stated::default() };
    let mut replay = Replay::new(stated, league.map(|it| NamedRule::new(it.1)), hints, place)?;
    // A league is no name for a rule in any other format.
    replay.record.rule_name = None;
    let (mut entries, mut last_line) = (entries.peekable(), place.line);
    let (mut is_timed, mut has_only_zeros) = (false, true);
    while let Some(((place, line), Entry::Move { pos, time })) =
        entries.next_if(|(_, entry)| matches!(entry, Entry::Move { .. }))
    {
        let ending = match entries.peek() {
            None => Ending::Implied,
            Some((_, Entry::Move { .. } | Entry::Damaged)) => Ending::None,
            Some(_) => Ending::Declared,
        };
        replay
            .play(pos, line, place, ending)
            .map_err(|error| error.after(replay.record.clone()))?;
        last_line = place.line;
        is_timed |= time.is_some_and(|time| time != "0");
        has_only_zeros &= time == Some("0");
    }
    if is_timed {
        replay.record.note_unread("move times");
    }
    // Release 0.2.0 wrote 0 for every time, and for the winner of every game.
    let league = league.filter(|&(winner, _)| !(winner == "0" && has_only_zeros));
    let result = league.and_then(|(winner, _)| result(winner, replay.record.game(), is_timed));
    let winner = replay.record.game().position().outcome().and_then(Outcome::winner);
    if let (Some((number @ "1", _)), Some(Player::O), false)
    | (Some((number @ "2", _)), Some(Player::X), false) = (league, winner, is_timed)
    {
        replay.record.warnings.push(format!(
            "the league line says that player {number} won, which fits the board only if o moved first after an opening"
        ));
    }
    trailer(entries, last_line, !text.ends_with('\n'), &mut replay.record)
        .map_err(|error| error.after(replay.record.clone()))?;
    let result = result.map(|outcome| declared::to_sgf(outcome, ""));
    replay.record.set_detail(RESULT, &result.unwrap_or_default());
    Ok(replay.finish())
}

/// What the league line's number declares. Winner 1 is whoever moved first after the opening, and
/// the file does not say how long that was. But a judge, who times the moves, ends an open game
/// only when the side to move fails, and a game that no judge timed had no opening.
fn result(winner: &str, game: &Game, is_timed: bool) -> Option<Outcome> {
    match (winner, game.position().to_move()) {
        ("0", _) => Some(Outcome::Draw),
        ("1" | "2", Some(loser)) if is_timed => Some(Outcome::Win(!loser)),
        ("1", Some(_)) => Some(Outcome::Win(Player::X)),
        ("2", Some(_)) => Some(Outcome::Win(Player::O)),
        _ => None,
    }
}

/// Reads what follows the last move, which is on `last_line`. Anything here might be a damaged
/// move, and is reported as one unless it fits the pattern of names, error code and league.
fn trailer<'a>(
    entries: impl Iterator<Item = (Line<'a>, Entry<'a>)> + Clone,
    last_line: usize,
    is_cut: bool,
    record: &mut Record,
) -> Result<(), ReadError> {
    let damaged = |(place, line): Line<'_>| {
        place.error(format!("{} is not a move: expected COLUMN,ROW,TIME", quote(line)))
    };
    let Some((first, first_entry)) = entries.clone().next() else { return Ok(()) };
    let mut names = Vec::new();
    for (line, entry) in entries {
        match entry {
            Entry::Move { .. } => return Err(damaged(first)),
            Entry::Damaged => return Err(damaged(line)),
            Entry::Name(name) => names.extend((names.len() <= Player::ALL.len()).then_some(name)),
            Entry::ErrorCode { .. } | Entry::League { .. } => {}
        }
    }
    if let Entry::ErrorCode { could_be_column: true } = first_entry {
        if is_cut || !names.is_empty() {
            return Err(damaged(first));
        }
        let (line, code) = (first.0.line, quote(first.1));
        record.warnings.push(format!("line {line}: {code} is read as an error code, not a move"));
    }
    if names.len() > Player::ALL.len() {
        record.note_unread("text after the names");
    } else if names.len() == 1 && first.0.line == last_line + 2 {
        names.insert(0, NO_NAME); // A blank line holds the place of the first name.
    }
    let named = iter::zip(Player::ALL, names).filter(|&(_, name)| name != NO_NAME);
    named.for_each(|(player, name)| record.set_name(player, unquote(name)));
    Ok(())
}

fn size(header: &str) -> Option<(usize, usize)> {
    let size = after_magic(header)?.split(SEPARATORS).next()?.trim_matches('"');
    let (width, height) = size.split_once(['x', 'X'])?;
    Some((width.trim().parse().ok()?, height.trim().parse().ok()?))
}

fn entry(line: &str) -> Entry<'_> {
    // Four fields are one too many for any kind of line, so no more need splitting off.
    let fields: Vec<&str> =
        line.splitn(4, SEPARATORS).map(|field| field.trim().trim_matches('"')).collect();
    let is_number = |field: &str| {
        let digits = field.strip_prefix('-').unwrap_or(field);
        !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
    };
    let from_one = |field: &str| field.parse::<usize>().ok()?.checked_sub(1);
    let numbers = line.split(|c: char| !c.is_numeric()).filter(|digits| !digits.is_empty());
    match fields[..] {
        _ if line.starts_with(NAME_QUOTE) && line.ends_with(NAME_QUOTE) => Entry::Name(line),
        [code] if is_number(code) => Entry::ErrorCode { could_be_column: from_one(code).is_some() },
        [column, row, ref time @ ..] if is_number(column) && is_number(row) && time.len() < 2 => {
            Entry::Move {
                pos: from_one(row).zip(from_one(column)).map(|(row, col)| Pos::new(row, col)),
                time: time.first().copied(),
            }
        }
        [winner, name] if is_number(winner) && name.starts_with(char::is_alphabetic) => {
            Entry::League { winner, name }
        }
        [first, second, ..] if is_number(first) || is_number(second) => Entry::Damaged,
        _ if line.chars().all(|c| c.is_ascii_digit() || " .".contains(c)) => Entry::Damaged,
        // Numbers with some other sign between them, such as a comma that did not decode.
        _ if !line.contains(char::is_alphabetic) && numbers.count() > 1 => Entry::Damaged,
        _ => Entry::Name(line),
    }
}

fn unquote(name: &str) -> &str {
    let within = |quote| name.strip_prefix(quote)?.strip_suffix(quote);
    within(NAME_QUOTE).or_else(|| within('"')).unwrap_or(name)
}

pub(super) fn write(record: &Record) -> Result<String, WriteError> {
    let (game, rules) = (record.game(), record.game().rules());
    check(game)
        .map_err(|cause| WriteError(format!("{rules} cannot be written as .psq: {cause}")))?;
    let mut lines = vec![format!("{MAGIC} {}, 11:11, 0", rules.size())];
    let moves = game.moves().iter().filter_map(|&cell| rules.pos(cell));
    let result = record.declared().or(game.position().outcome());
    // The times may be left out, and a draw is not believed if they are all 0.
    let time = if result == Some(Outcome::Draw) { "" } else { ",0" };
    lines.extend(moves.map(|pos| format!("{},{}{time}", pos.col + 1, pos.row + 1)));
    if record.has_names() {
        lines.extend(Player::ALL.map(|player| record.name(player).map_or(NO_NAME.into(), escape)));
    }
    lines.push("-1".into());
    let winner = match result {
        None => -1,
        Some(Outcome::Draw) => 0,
        Some(Outcome::Win(Player::X)) => 1,
        Some(Outcome::Win(Player::O)) => 2,
    };
    let league = league(rules.rule()).or(holds_result(record).then_some("Freestyle"));
    lines.extend(league.map(|name| format!("{winner},{name}")));
    Ok(lines.join("\r\n") + "\r\n")
}

/// Whether there is a declared result that would be read back.
pub(super) fn holds_result(record: &Record) -> bool {
    let game = record.game();
    record.declared().is_some() && game.position().outcome().is_none() && !game.moves().is_empty()
}

/// Why a reader of the file would see another game, if it would.
fn check(game: &Game) -> Result<(), String> {
    let rules = game.rules();
    if rules.has_gravity() {
        Err("the format has no gravity".into())
    } else if rules.k() != K {
        Err(format!("the format is for {K} in a row"))
    } else if rules.width().min(rules.height()) < MIN_SIDE {
        Err(format!("Piskvork takes boards from {MIN_SIDE}x{MIN_SIDE}"))
    } else if game.is_set_up() {
        Err("the format has no set-up positions".into())
    } else if rules.rule() == Rule::Misere {
        Err("the format has no misere rule".into())
    } else {
        Ok(())
    }
}

/// The name for a rule on the last line, which Gomocup writes and Piskvork does not read.
fn league(rule: Rule) -> Option<&'static str> {
    match rule {
        Rule::Freestyle | Rule::Misere => None,
        Rule::Exact => Some("Standard"),
        Rule::Renju => Some("Renju"),
        Rule::Caro => Some("Caro"),
        Rule::FreeCaro => Some("FreeCaro"),
    }
}

pub(super) fn dropped_rule(rule: Rule) -> Option<String> {
    league(rule).map(|name| format!("the {rule} rule, except as Gomocup's league `{name}`"))
}

/// The format has no escapes, so a name that could be read as anything else goes in quotes.
fn escape(name: &str) -> String {
    let is_plain = matches!(entry(name), Entry::Name(_))
        && !is_header(name)
        && !name.starts_with(['#', '"', '`', NAME_QUOTE])
        && !name.contains(SEPARATORS)
        && name != NO_NAME;
    if is_plain { name.into() } else { format!("{NAME_QUOTE}{name}{NAME_QUOTE}") }
}
