//! Tells what a line of text holds.

use super::line::{Kind, Line};
use super::{goban, matrix, numbered, tags};
use crate::cell::letter;
use crate::escape::quote;
use crate::notation::{NOT_A_MARK, fold, is_pass, is_result, mark, names_game, split_game};
use crate::record::error::Place;
use crate::rules::GRAVITY;
use crate::{Cell, Hints, Outcome, Player, ReadError, Rule, Rules};

pub(super) const MAX_LINE_BYTES: usize = 64 << 10;

/// What may stand between the cells of a row.
pub(super) const SEPARATORS: [char; 4] = ['|', ',', ';', '\t'];

/// `text` in plain characters, with upright box lines as `|` and an empty box, `[ ]`, as `.`.
pub(super) fn plain(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for c in text.chars().map(|c| if "│┃║".contains(c) { '|' } else { fold(c) }) {
        let before_box = match c {
            ']' => plain.trim_end().strip_suffix('['),
            ')' => plain.trim_end().strip_suffix('('),
            _ => None,
        };
        if let Some(len) = before_box.map(str::len) {
            plain.truncate(len);
            plain.push('.');
        } else {
            plain.push(c);
        }
    }
    plain
}

pub(super) fn classify(text: &str) -> Kind {
    if text.len() > MAX_LINE_BYTES {
        // `mnk show` prints a name of any length as a comment.
        return if text.starts_with('#') { Kind::Comment } else { Kind::TooLong };
    }
    let plain = plain(text);
    let is_padding = |c: char| c.is_whitespace() || ",;".contains(c);
    let line = plain.trim_matches(is_padding);
    let words = alphanumeric_words(line);
    if line.is_empty() {
        Kind::Blank
    } else if ["#", "```", "sep="].iter().any(|start| line.starts_with(start)) {
        Kind::Comment
    } else if tags::split(text).is_some() {
        Kind::Tag
    } else if is_result(text) {
        Kind::Result
    } else if goban::is_row(split_labels(line)) {
        Kind::Row
    } else if is_ruling(line) {
        Kind::Ruling
    } else if is_title(line, &words) {
        Kind::Prose
    } else if (names_game(text) && !line.starts_with('0') && numbered::cells(line).is_none())
        || is_whole_diagram(line)
    {
        Kind::Opening
    } else if is_column_labels(line, &words) {
        Kind::Letters(words.len())
    } else if is_row(&plain) || numbered::cells(line).is_some() {
        Kind::Row
    } else if let Some(status) = status(&words) {
        status
    } else if is_prose(line, &words) {
        Kind::Prose
    } else {
        Kind::Moves
    }
}

fn alphanumeric_words(text: &str) -> Vec<&str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect()
}

/// What a line is in a game with gravity, where letters and digits alone are moves.
pub(super) fn with_gravity(line: &Line<'_>, rules: Rules) -> Kind {
    let plain = plain(line.text);
    let words = alphanumeric_words(&plain);
    let digits = words.concat();
    let counts = |first: char| digits.chars().eq((first..='9').take(rules.width()));
    let is_numbers = !digits.is_empty() && digits.chars().all(|c| c.is_ascii_digit());
    match line.kind {
        Kind::Row
            if line.is_matrix
                && (matrix::is_unmistakable(line.text) || words.len() == rules.width()) =>
        {
            Kind::Row
        }
        Kind::Letters(1) if digits.len() != rules.width() => Kind::Moves,
        Kind::Row | Kind::Moves | Kind::Opening
            if (4..=9).contains(&rules.width()) && (counts('1') || counts('0')) =>
        {
            Kind::Letters(rules.width())
        }
        Kind::Opening if is_numbers && words.len() != 3 && !plain.contains('/') => Kind::Moves,
        // `1. 4` and `4 4 5` are no rows with labels.
        Kind::Row
            if is_numbers
                && digits.contains(|c| c != '0')
                && !plain.contains('|')
                && split_labels(&plain).1.chars().filter_map(mark).count()
                    < rules.width().min(2) =>
        {
            Kind::Moves
        }
        Kind::Prose if is_columns(&plain, rules) => Kind::Moves,
        kind => kind,
    }
}

/// Whether every letter names a column. On a board past `i`, so do those of too many words.
fn is_columns(text: &str, rules: Rules) -> bool {
    let last = letter(rules.width() - 1);
    last <= 'i' && text.chars().all(|c| !c.is_alphabetic() || c <= last)
}

fn is_ruling(line: &str) -> bool {
    let is_joint = |c: char| "+=".contains(c) || matches!(c, '\u{2500}'..='\u{257f}');
    let is_rule = |c: char| is_joint(c) || "-|: ".contains(c);
    let joins_dashes = line.contains('|')
        && line.split('|').all(|part| part.is_empty() || part.contains("--") || part.contains(':'));
    line.chars().all(is_rule) && (line.contains(is_joint) || (joins_dashes && line.contains('-')))
}

/// A title that only begins like a game, as `Gomoku final` does.
fn is_title(line: &str, words: &[&str]) -> bool {
    let is_rule = |word: &&str| ["renju", "caro", "standard"].contains(word);
    let (name, after_name) = line.split_once(char::is_whitespace).unwrap_or_default();
    let after_name = match split_game(line, Hints::new()) {
        Some((rules, rest)) if rules.has_gravity() && is_columns(rest, rules) => return false,
        Some((_, rest)) => rest,
        None => after_name,
    };
    names_game(line)
        && name.matches(',').count() < 2
        && !line.contains(['+', '/'])
        && !words.iter().skip(1).any(is_rule)
        && is_prose(after_name, words)
}

fn is_whole_diagram(line: &str) -> bool {
    let word = line.split_whitespace().next().unwrap_or_default();
    word.contains('/') && word.chars().all(|c| c == '/' || mark(c).is_some())
}

/// `a b c`, `abc` or `1 2 3`.
fn is_column_labels(line: &str, words: &[&str]) -> bool {
    let letters = words.iter().flat_map(|word| word.chars());
    let is_lettered = letters.clone().eq(('a'..='z').take(letters.count()));
    let is_numbered =
        words.len() > 1 && (1..).zip(words).all(|(number, word)| word.parse() == Ok(number));
    let is_bare = line.chars().all(|c| c.is_alphanumeric() || c == ' ' || SEPARATORS.contains(&c));
    !words.is_empty() && is_bare && (is_lettered || is_numbered)
}

pub(super) fn is_row(line: &str) -> bool {
    let cells = split_labels(line).1;
    cells.contains(|c| SEPARATORS.contains(&c) || mark(c).is_some())
        && cells.chars().all(|c| is_spacing(c) || mark(c).is_some())
}

fn is_spacing(c: char) -> bool {
    c.is_whitespace() || SEPARATORS.contains(&c) || "()[]".contains(c)
}

/// Whether `line` is shaped like the `row` beside it, with a slip or two among its marks.
pub(super) fn is_mistyped_row(line: &Line<'_>, row: &Line<'_>) -> bool {
    let (line, row) = (plain(line.text), plain(row.text));
    let (cells, model) = (split_labels(&line).1, split_labels(&row).1);
    let marks = cells.chars().filter_map(mark).count();
    let symbols = |cells: &str| cells.chars().filter(|&c| !is_spacing(c)).count();
    let separators = |cells: &str| cells.matches(SEPARATORS).count();
    let is_alike = match separators(model) {
        0 => symbols(cells) == symbols(model) && marks > 0,
        count => separators(cells) == count,
    };
    is_alike && (1..=marks.max(1)).contains(&(symbols(cells) - marks))
}

/// The error for a row that holds something other than marks and numbered cells.
pub(super) fn mistyped_mark(line: &Line<'_>) -> Option<ReadError> {
    let text = plain(line.text);
    let cells = split_labels(&text).1;
    let slip = cells.chars().find(|&c| !is_spacing(c) && mark(c).is_none());
    let slip = slip.filter(|_| {
        line.kind == Kind::Row && numbered::cells(&text).is_none() && goban::points(cells).is_none()
    })?;
    let (column, written) = (1..).zip(line.text.chars()).find(|&(_, c)| fold(c) == slip)?;
    let cause = format!("{} {NOT_A_MARK}", quote(&written.to_string()));
    Some(Place { line: line.number, column: Some(column) }.error(cause))
}

/// Splits a row into its number, on the left or the right or both, and its cells.
pub(super) fn split_labels(row: &str) -> (Option<usize>, &str) {
    // A zero alone is an o. A number right after a letter is a move, such as `x12`.
    let number = |digits: &str| digits.parse().ok().filter(|&number| number > 0);
    let start = row.trim_start_matches(|c: char| c.is_whitespace() || c == '|');
    let after = start.trim_start_matches(|c: char| c.is_ascii_digit());
    let left = number(&start[..start.len() - after.len()]);
    let row = if left.is_some() { after } else { row };
    let end = row.trim_end();
    let before = end.trim_end_matches(|c: char| c.is_ascii_digit());
    let right = number(&end[before.len()..]).filter(|&right| {
        !before.ends_with(char::is_alphabetic) && left.is_none_or(|left| left == right)
    });
    (left.or(right), if right.is_some() { before } else { row })
}

/// `x to move`, `White's turn`, `next: o`, `o wins`, `draw`.
fn status(words: &[&str]) -> Option<Kind> {
    let player = |word: &&str| match *word {
        "x" | "black" => Some(Player::X),
        "o" | "0" | "white" => Some(Player::O),
        _ => None,
    };
    // Nothing but these, so that `x made a fine move` is only a remark.
    let turn = ["move", "moves", "play", "plays", "turn", "next"];
    let filler =
        ["to", "s", "is", "it", "the", "player", "side", "and", "win", "wins", "draw", "in"];
    let fits = |word: &&str| {
        turn.contains(word)
            || filler.contains(word)
            || player(word).is_some()
            || word.parse::<u8>().is_ok()
    };
    match words {
        ["draw"] => Some(Kind::Ended(Outcome::Draw)),
        [side, "wins" | "won", ..] => player(side).map(|winner| Kind::Ended(Outcome::Win(winner))),
        _ if words.iter().any(|word| turn.contains(word)) && words.iter().all(fits) => {
            let mut named = words.iter().filter_map(player);
            named.next().filter(|&side| named.all(|other| other == side)).map(Kind::ToMove)
        }
        _ => None,
    }
}

/// Words with no move and no rule among them. A row or a move with a slip in it has too few letters to pass.
fn is_prose(line: &str, words: &[&str]) -> bool {
    let letters =
        |word: &str| word.chars().filter(|&c| c.is_alphabetic() && mark(c).is_none()).count();
    let has_word = line
        .split(|c: char| !c.is_alphabetic())
        .any(|word| letters(word) > 2 || (!word.is_ascii() && letters(word) > 1));
    // Titles often speak of renju or caro.
    let changes_rule =
        |word: &str| word == GRAVITY || matches!(word.parse(), Ok(Rule::Exact | Rule::Misere));
    let is_turn = |word: &&str| is_pass(word) || word.parse::<usize>().is_ok();
    has_word
        && !words.iter().all(is_turn)
        && !words.iter().any(|word| holds_moves(word) || changes_rule(word))
}

fn holds_moves(word: &str) -> bool {
    let end = word.char_indices().skip(1).find(|(_, c)| !c.is_ascii_digit());
    word[..end.map_or(word.len(), |(end, _)| end)].parse::<Cell>().is_ok()
}
