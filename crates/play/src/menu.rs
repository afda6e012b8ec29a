//! What a set-up screen offers, and how it words the choices for the next game.

use mnk_ai::{Level, Value};
use mnk_grid::{Direction, Grid, Pos};
use mnk_rules::{Player, Position, Rule, Rules};

use crate::results::Results;
use crate::session::{Seating, Setup, TimeControl};
use crate::swap2;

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

/// No clock, and the usual ones.
pub fn clocks() -> [Option<TimeControl>; 6] {
    ["off", "1+1", "3+2", "5+3", "10+5", "30+30"].map(|clock| clock.parse().ok())
}

/// A game on the size and k of `board`. A rule that has no gravity turns it off.
pub fn variant(board: Rules, rule: Rule, gravity: bool) -> Rules {
    let rules = board.with_gravity(false).and_then(|it| it.with_rule(rule));
    rules.and_then(|it| it.with_gravity(gravity && rule.allows_gravity())).expect("it is allowed")
}

/// Whether a game with these choices opens by swap2.
pub fn has_swap2(setup: Setup) -> bool {
    setup.swap2 && swap2::suits(setup.rules)
}

/// The level that a change of game from `setup` to `rules` brings: the one that the player's results there suggest.
pub fn level_in(rules: Rules, setup: Setup, results: &Results) -> Level {
    // A level that was earned in one game says nothing about a new one.
    let was_earned =
        results.suggestion(setup.rules) == Some(setup.level) && setup.level != Level::Max;
    let fresh = if was_earned { Results::FIRST_LEVEL } else { setup.level };
    results.suggestion(rules).unwrap_or(fresh)
}

/// What follows "You play".
pub fn side(setup: Setup) -> &'static str {
    match setup.seating {
        Seating::X if has_swap2(setup) => "the opener",
        Seating::O if has_swap2(setup) => "the chooser",
        Seating::X => "x, first",
        Seating::O => "o, second",
        Seating::BOTH => "both sides",
        _ => "neither",
    }
}

/// A sentence on opening with swap2, or without.
pub fn opening(has_swap2: bool) -> &'static str {
    match has_swap2 {
        true => "One places three stones, and the other chooses a side.",
        false => "x moves first, which in most games is a great advantage.",
    }
}

/// A sentence on how a level plays.
pub fn level_note(level: Level) -> &'static str {
    match level {
        Level::Max => "Perfect wherever it has a proof.",
        _ => "The lower the level, the less it looks ahead and the more it overlooks.",
    }
}

/// What comes before the value of the empty board.
pub fn perfect_play(setup: Setup) -> &'static str {
    if has_swap2(setup) { "Perfect play without swap2: " } else { "Perfect play: " }
}

/// The offer of the highest level. It is called unbeatable only where the board's `value` proves that for its side.
pub fn strongest(setup: Setup, value: Option<Value>) -> &'static str {
    let is_unbeatable = matches!(
        (value, setup.seating),
        (Some(Value::Draw), _) | (Some(Value::Win), Seating::O) | (Some(Value::Loss), Seating::X)
    );
    if is_unbeatable && !has_swap2(setup) {
        "Play the unbeatable AI"
    } else {
        "Play the strongest AI"
    }
}

/// The board with one line of k on it, as near the centre and as slanted as it can be. Under
/// gravity it starts on the bottom row, and rests on too few stones to make another line.
pub fn sample(rules: Rules) -> Position {
    let size = rules.size();
    let line = size.windows(rules.k()).min_by_key(|line| {
        let (start, end) = (line.start(), line.end());
        let off_centre = (start.row + end.row + 1).abs_diff(size.height())
            + (start.col + end.col + 1).abs_diff(size.width());
        let lift = if rules.has_gravity() { size.height() - start.row.max(end.row) } else { 0 };
        (line.direction() != Direction::Rising, lift, off_centre)
    });
    let mut marks = Grid::new(size, None);
    for pos in line.into_iter().flatten() {
        marks[pos] = Some(Player::X);
        for row in (pos.row + 1..size.height()).filter(|_| rules.has_gravity()) {
            marks[Pos { row, ..pos }].get_or_insert(Player::O);
        }
    }
    Position::from_marks(rules, marks, Player::O).expect("only x has a line, and nothing floats")
}
