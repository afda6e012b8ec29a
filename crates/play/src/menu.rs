//! What a set-up screen offers, and how it words the choices for the next game.

use mnk_ai::{Level, Value};
use mnk_grid::{Direction, Grid, Pos};
use mnk_rules::{OpeningRule, Player, Position, Rule, Rules};

use crate::results::Results;
use crate::session::{Seating, Setup, TimeControl};
use crate::words::phrases;

/// No clock, and the usual ones.
pub fn clocks() -> [Option<TimeControl>; 6] {
    ["off", "1+1", "3+2", "5+3", "10+5", "30+30"].map(|clock| clock.parse().ok())
}

/// A game on the size and k of `board`. A rule that has no gravity turns it off.
pub fn variant(board: Rules, rule: Rule, gravity: bool) -> Rules {
    let rules = board.with_gravity(false).and_then(|it| it.with_rule(rule));
    rules.and_then(|it| it.with_gravity(gravity && rule.allows_gravity())).expect("it is allowed")
}

/// The opening rule that a game with these choices has. One that does not suit it waits for a game that it does.
pub fn opening_of(setup: Setup) -> Option<OpeningRule> {
    setup.opening.filter(|rule| rule.suits(setup.rules))
}

/// No opening rule, and those that suit a game.
pub fn openings(rules: Rules) -> Vec<Option<OpeningRule>> {
    let suited = OpeningRule::ALL.iter().copied().filter(|rule| rule.suits(rules));
    [None].into_iter().chain(suited.map(Some)).collect()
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
pub fn side(setup: Setup) -> String {
    match setup.seating {
        Seating::X if opening_of(setup).is_some() => "the opener".into(),
        Seating::O if opening_of(setup).is_some() => "the chooser".into(),
        Seating::X => format!("{}, first", phrases::side(setup.rules, Player::X)),
        Seating::O => format!("{}, second", phrases::side(setup.rules, Player::O)),
        Seating::BOTH => "both sides".into(),
        _ => "neither".into(),
    }
}

/// The name of an opening rule or of none, and a sentence on it.
pub fn opening(rule: Option<OpeningRule>) -> (&'static str, &'static str) {
    let sentence = match rule {
        None => "Anyone may play anywhere, and moving first is a great advantage.",
        Some(OpeningRule::Swap2) => "One places three stones, and the other chooses a side.",
        Some(OpeningRule::Taraguchi) => {
            "A swap may follow each of five moves, or black offers ten fifth moves."
        }
        Some(OpeningRule::Soosyrv) => {
            "Three stones and a swap; white sets up to eight offers, and a swap."
        }
        Some(OpeningRule::Yamaguchi) => {
            "One places three stones and sets the offers, and the other may swap."
        }
        Some(_) => "One places three stones, the other may swap, and black offers two.",
    };
    (rule.map_or("free", OpeningRule::title), sentence)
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
    if opening_of(setup).is_some() {
        "Perfect play with a free opening: "
    } else {
        "Perfect play: "
    }
}

/// The offer of the highest level. It is called unbeatable only where the board's `value` proves that for its side.
pub fn strongest(setup: Setup, value: Option<Value>) -> &'static str {
    let is_unbeatable = matches!(
        (value, setup.seating),
        (Some(Value::Draw), _) | (Some(Value::Win), Seating::O) | (Some(Value::Loss), Seating::X)
    );
    if is_unbeatable && opening_of(setup).is_none() {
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
