//! How rules, results and verdicts are put into words, the same on every screen and in plain text.

use mnk_ai::{Level, MoveValue, Puzzle, Score, Source, Theme, Value};
use mnk_rules::escape::truncate;
use mnk_rules::variant::{Goal, Placement};
use mnk_rules::{Cell, Foul, Outcome, Pieces, PlayError, Player, Position, Record, Rules};

/// The games that are offered by name.
pub fn presets() -> [(&'static str, Rules); 10] {
    let presets = [
        ("Tic-tac-toe", "3,3,3"),
        ("Connect Four", "connect4"),
        ("Avoid three", "3,3,3+misere"),
        ("Four on 4x4", "4,4,4"),
        ("Four on 5x5", "5,5,4"),
        ("Five on 9x9", "9,9,5"),
        ("Gomoku", "15,15,5"),
        ("Exact gomoku", "15,15,5+exact"),
        ("Renju", "renju"),
        ("Caro", "caro"),
    ];
    presets.map(|(name, game)| (name, game.parse().expect("a preset is a game")))
}

/// The name of a game that is one of the [`presets`].
pub fn preset_name(rules: Rules) -> Option<&'static str> {
    presets().into_iter().find(|&(_, preset)| preset == rules).map(|(name, _)| name)
}

/// A game by its name, or else by its board: "Renju", "7x7, 4 in a row".
pub fn game(rules: Rules) -> String {
    let plain = || self::rules(rules).trim_end_matches(" wins").to_owned();
    preset_name(rules).map_or_else(plain, String::from)
}

/// What a side is called on a board: "x", "black" or "red".
pub fn side(rules: Rules, player: Player) -> &'static str {
    Pieces::of(rules).name(player)
}

/// `text` as it starts a sentence. The letters x and o stay as they are.
pub fn capitalized(text: &str) -> String {
    let is_word = text.split([' ', '\'']).next().is_some_and(|word| word.len() > 1);
    let Some(first) = text.chars().next().filter(|_| is_word) else { return text.into() };
    format!("{}{}", first.to_uppercase(), &text[first.len_utf8()..])
}

/// "black wins" or "draw".
pub fn outcome(outcome: Outcome, pieces: Pieces) -> String {
    outcome.winner().map_or(outcome.to_string(), |winner| format!("{} wins", pieces.name(winner)))
}

/// Why a move cannot be played in `position`, as a sentence.
pub(crate) fn illegal(error: PlayError, position: &Position) -> String {
    let pieces = Pieces::of(position.rules());
    match error {
        PlayError::Taken { cell, by, .. } => {
            format!("{cell} is already taken by {}.", pieces.name(by))
        }
        PlayError::GameOver { cell, outcome: ending, .. } => {
            format!("{cell} comes after the end of the game ({}).", outcome(ending, pieces))
        }
        error => format!("{error}."),
    }
}

/// The name of a theme in a game, and a sentence on it.
pub fn theme(theme: Theme, rules: Rules) -> (&'static str, &'static str) {
    match theme {
        Theme::Fork => ("Forks", "End with two threats at once."),
        Theme::Forcing if rules.k() == 5 => ("Wins by fours", "Every move is a four."),
        Theme::Forcing => ("Chains of threats", "Every move forces the reply."),
        Theme::Quiet if rules.k() == 5 => ("Wins by threes", "The first move is not a four."),
        Theme::Quiet => ("Quiet moves", "The first move forces no block."),
        Theme::Stack => ("Stacked threats", "The block lets you win above it."),
        Theme::Foul => ("Forced fouls", "Make a four that may not be blocked."),
        _ => ("Mixed puzzles", "Any way to win by force."),
    }
}

/// The object of the game, and a sentence that tells its rule from the others.
pub fn rule(rules: Rules) -> (String, String) {
    let fouls = format!(
        "{} may not make a double three, a double four or a longer line.",
        capitalized(side(rules, Player::X))
    );
    let (kind, result, difference) = match rules.variant().goal {
        Goal::MakeLine => ("", "wins", "A longer line wins too."),
        Goal::MakeExactLine => ("exactly ", "wins", "A longer line does not count."),
        Goal::AvoidLine => ("", "loses", "Whoever makes a line loses."),
        Goal::MakeLineWithoutFoul => ("renju, ", "wins", &*fouls),
        Goal::MakeUnenclosedLine => {
            ("caro, exactly ", "wins", "A line that is blocked at both ends does not count.")
        }
        Goal::MakeUnenclosedOrLongLine => (
            "free caro, ",
            "wins",
            "A line that is blocked at both ends counts only if it is longer.",
        ),
    };
    (format!("{kind}{} in a row {result}", rules.k()), difference.into())
}

/// Where a stone may go: what follows the board's size, and a sentence that explains it.
pub fn placement(rules: Rules) -> (&'static str, &'static str) {
    match rules.variant().placement {
        Placement::Anywhere => ("", "A mark may go on any empty cell."),
        Placement::Gravity => {
            (" with gravity", "A disc falls to the lowest empty cell of its column.")
        }
    }
}

/// "15x15, exactly 5 in a row wins".
pub fn rules(rules: Rules) -> String {
    match rules {
        Rules::CONNECT_FOUR => format!("Connect Four, {}", rule(rules).0),
        _ => format!("{}{}, {}", rules.size(), placement(rules).0, rule(rules).0),
    }
}

/// "x may not play h8: it makes a double three.", if `cell` is forbidden.
pub(crate) fn foul(position: &Position, cell: Cell) -> Option<String> {
    let foul = position.foul_at(cell)?;
    let mover = capitalized(side(position.rules(), position.side()));
    Some(format!("{mover} may not play {cell}: it makes {foul}."))
}

/// A level by its name, if it has one: "easy", "level 3".
pub(crate) fn level(level: Level) -> String {
    level.name().map_or(format!("level {level}"), String::from)
}

/// A level by its number, and its name if it has one: "2, easy", "3".
pub fn numbered_level(level: Level) -> String {
    level.name().map_or(level.to_string(), |name| format!("{}, {name}", level.number()))
}

/// "x: Ann", if the record has a name, and short enough for a caption.
pub fn player(record: &Record, player: Player) -> Option<String> {
    record
        .name(player)
        .map(|name| format!("{}: {}", side(record.game().rules(), player), truncate(name, 80)))
}

/// People count a distance in one side's moves, as in "mate in 3".
pub fn moves_in(plies: u32) -> u32 {
    plies.div_ceil(2)
}

/// An expected result in hundredths of a win, but never 0 or 100, which would claim a proof.
pub(crate) fn percent(result: f64) -> u32 {
    ((100.0 * result).round() as u32).clamp(1, 99)
}

/// The result that a score stands for: "54%".
pub fn estimate(score: Score) -> String {
    format!("{}%", percent(score.expected_result()))
}

/// What a move is worth to the side that makes it: "win in 3", "win", "draw", "54%" or "unknown".
pub fn worth(entry: &MoveValue) -> String {
    match (entry.score(), entry.plies()) {
        (Some(score), _) => estimate(score),
        (None, Some(plies)) => format!("{} in {}", value_name(entry.value()), moves_in(plies)),
        (None, None) => value_name(entry.value()),
    }
}

/// A value as output names it.
pub fn value_name(value: Option<Value>) -> String {
    value.map_or_else(|| "unknown".into(), |value| value.to_string())
}

/// A value in words: `win in 5 plies`, `draw`, `unknown`.
pub fn describe(value: Option<Value>, plies: Option<u32>) -> String {
    match plies {
        Some(1) => format!("{} in 1 ply", value_name(value)),
        Some(plies) => format!("{} in {plies} plies", value_name(value)),
        None => value_name(value),
    }
}

/// A line to add to an answer that rests on more than its own search, and otherwise nothing.
pub fn source_line(source: Option<Source>) -> String {
    source.map_or_else(String::new, |source| format!("\nthis answer rests on the {source}"))
}

/// A proved `value` for `mover`: "x wins in 3", "o wins" or "a draw".
pub fn proved(mover: Player, value: Value, plies: Option<u32>, pieces: Pieces) -> String {
    match (winner(mover, value).map(|it| pieces.name(it)), plies) {
        (None, _) => "a draw".to_owned(),
        (Some(winner), Some(plies)) => format!("{winner} wins in {}", moves_in(plies)),
        (Some(winner), None) => format!("{winner} wins"),
    }
}

pub(crate) fn winner(mover: Player, value: Value) -> Option<Player> {
    match value {
        Value::Win => Some(mover),
        Value::Loss => Some(mover.opponent()),
        Value::Draw => None,
    }
}

/// "x wins in 3".
pub fn puzzle(puzzle: &Puzzle) -> String {
    let position = puzzle.position();
    format!("{} wins in {}", side(position.rules(), position.side()), puzzle.moves())
}

/// "1 move", "12 moves".
pub fn moves(count: usize) -> String {
    counted(count, "move")
}

/// "1 game", "1,200 games".
pub fn counted(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", count(number as u64), if number == 1 { "" } else { "s" })
}

/// "549,946".
pub fn count(count: u64) -> String {
    match count / 1000 {
        0 => count.to_string(),
        thousands => format!("{},{:03}", self::count(thousands), count % 1000),
    }
}

/// The letter that stands for a value on a board.
pub fn initial(value: Value) -> &'static str {
    match value {
        Value::Win => "W",
        Value::Draw => "D",
        Value::Loss => "L",
    }
}

/// How the game stands: `x to move`, `o wins: a1 b2 c3`, `draw`.
pub fn status(position: &Position, pieces: Pieces) -> String {
    let (line, mover) = (cells(position.winning_line()), pieces.name(position.side()));
    let owner = position.winning_line().next().and_then(|cell| position.get(cell));
    if let Some((cell, foul)) = position.foul() {
        return format!("{mover} wins: {cell} is {foul}");
    }
    match position.outcome() {
        None => format!("{mover} to move"),
        Some(Outcome::Draw) => "draw".into(),
        Some(Outcome::Win(winner)) if owner == Some(!winner) => {
            format!("{} wins: {} made the line {line}", pieces.name(winner), pieces.name(!winner))
        }
        Some(Outcome::Win(winner)) => format!("{} wins: {line}", pieces.name(winner)),
    }
}

/// The cells that the side to move may not play, each with its foul.
pub fn fouls(position: &Position) -> impl Iterator<Item = (Cell, Foul)> {
    position.rules().cells().filter_map(|cell| Some((cell, position.foul_at(cell)?)))
}

/// `forbidden to x: h8 (a double three)`, if any cell is.
pub fn forbidden(position: &Position, pieces: Pieces) -> Option<String> {
    let cells = Vec::from_iter(fouls(position).map(|(cell, foul)| format!("{cell} ({foul})")));
    (!cells.is_empty())
        .then(|| format!("forbidden to {}: {}", pieces.name(position.side()), cells.join(", ")))
}

/// Cells with spaces between them.
pub fn cells(cells: impl IntoIterator<Item = Cell>) -> String {
    cells.into_iter().map(|cell| cell.to_string()).collect::<Vec<_>>().join(" ")
}
