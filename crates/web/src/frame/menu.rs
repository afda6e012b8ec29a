//! The choices for the next game. Each option carries the whole request that picks it.

use mnk_ai::Level;
use mnk_play::words::phrases;
use mnk_play::{Action, Results, Seating, Setup, Topic, menu};
use mnk_rules::{Rule, Rules};
use serde::Serialize;

use super::Control;
use crate::request::{Request, Subject};

/// A game that one tap starts.
#[derive(Debug, Serialize)]
pub(super) struct Tile {
    control: Control,
    is_on_show: bool,
}

#[derive(Debug, Serialize)]
pub(super) struct Field {
    label: &'static str,
    options: Vec<Control>,
    chosen: usize,
    note: String,
    /// Whether it takes a third of a row.
    is_narrow: bool,
}

impl Field {
    /// The option that leaves `setup` as it is, is the chosen one.
    fn new(
        label: &'static str,
        setup: Setup,
        options: impl IntoIterator<Item = (String, Setup)>,
        request: fn(Setup) -> Request,
    ) -> Self {
        let options = Vec::from_iter(options);
        let chosen = options.iter().position(|it| it.1 == setup).unwrap_or_default();
        let options =
            options.into_iter().map(|(text, it)| Control::new(text, request(it))).collect();
        Self { label, options, chosen, note: String::new(), is_narrow: false }
    }

    fn noting(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }
}

/// The choices of the game in hand, at the level that has been earned in it.
pub(super) fn next_setup(setup: Setup, results: &Results) -> Setup {
    let level = results.promoted(setup.rules, setup.level);
    Setup { level, seating: setup.seating.local(), ..setup }
}

pub(super) fn invitation(setup: Setup) -> Control {
    Control::new("Play a friend", Request::Invite(setup, None))
}

/// What a newcomer may want before a first game.
pub(super) fn primers(rules: Rules) -> Vec<Control> {
    vec![
        Control::new("How to play", Action::ShowRules(rules)),
        Control::new("Lessons", Action::List(Topic::Lessons)),
    ]
}

fn with_game(setup: Setup, rules: Rules, results: &Results) -> Setup {
    let level =
        if rules == setup.rules { setup.level } else { menu::level_in(rules, setup, results) };
    Setup { rules, level, ..setup }
}

pub(super) fn tiles(setup: Setup, results: &Results) -> Vec<Tile> {
    let games = [
        (Rules::TIC_TAC_TOE, "tictactoe"),
        (Rules::CONNECT_FOUR, "connect4"),
        (Rules::GOMOKU, "gomoku"),
        (Rules::RENJU, "renju"),
    ];
    let tile = |(rules, icon)| {
        let start = Action::Start(with_game(setup, rules, results));
        let control =
            Control::new(phrases::preset_name(rules).unwrap_or_default(), start).icon(icon);
        Tile { control, is_on_show: rules == setup.rules }
    };
    games.map(tile).into()
}

/// Starts the game on show again, against another level or beside a friend.
pub(super) fn opponent(setup: Setup) -> Field {
    let seating = if setup.seating == Seating::BOTH { Seating::X } else { setup.seating };
    let level = |&level: &Level| {
        (format!("AI, level {}", phrases::numbered_level(level)), Setup { level, seating, ..setup })
    };
    let friend = ("A friend beside you".into(), Setup { seating: Seating::BOTH, ..setup });
    let options = Level::ALL.iter().map(level).chain([friend]);
    Field::new("Opponent", setup, options, |setup| Action::Start(setup).into())
}

pub(super) fn fields(setup: Setup, results: &Results) -> Vec<Field> {
    let field = |label, options: Vec<_>| Field::new(label, setup, options, Request::Choose);
    let rules = setup.rules;
    let variant =
        |board, rule, gravity| Setup { rules: menu::variant(board, rule, gravity), ..setup };

    let presets = phrases::presets().map(|(name, it)| (name.into(), with_game(setup, it, results)));
    let own = phrases::preset_name(rules).is_none().then(|| ("Your own".into(), setup));
    let mut fields = vec![field("Game", presets.into_iter().chain(own).collect())];

    for (index, label) in ["Width", "Height", "In a row"].into_iter().enumerate() {
        let option = |number: usize| {
            let mut numbers = [rules.width(), rules.height(), rules.k()];
            numbers[index] = number;
            let board = Rules::new(numbers[0], numbers[1], numbers[2]).ok()?;
            Some((number.to_string(), variant(board, rules.rule(), rules.has_gravity())))
        };
        let options = (1..=Rules::MAX).filter_map(option).collect();
        fields.push(Field { is_narrow: true, ..field(label, options) });
    }

    let rule = |&rule: &Rule| (rule.name().into(), variant(rules, rule, rules.has_gravity()));
    fields.push(field("Rule", Rule::ALL.iter().map(rule).collect()).noting(phrases::rule(rules).1));
    if rules.rule().allows_gravity() {
        let options = [("off", false), ("on", true)];
        let options = options.map(|(text, on)| (text.into(), variant(rules, rules.rule(), on)));
        fields.push(field("Gravity", options.into()).noting(phrases::placement(rules).1));
    }
    if menu::openings(rules).len() > 1 {
        let chosen = Setup { opening: menu::opening_of(setup), ..setup };
        let options = menu::openings(rules)
            .into_iter()
            .map(|opening| (menu::opening(opening).0.into(), Setup { opening, ..setup }));
        let note = menu::opening(chosen.opening).1;
        fields.push(Field::new("Opening", chosen, options, Request::Choose).noting(note));
    }

    let sides = Seating::LOCAL.map(|seating| Setup { seating, ..setup });
    fields.push(field("You play", sides.map(|it| (menu::side(it), it)).into()));
    if setup.seating != Seating::BOTH {
        let level = |&level: &Level| {
            let tally = results.tally(rules, level).map(|tally| format!(" ({tally})"));
            (phrases::numbered_level(level) + &tally.unwrap_or_default(), Setup { level, ..setup })
        };
        let options = Level::ALL.iter().map(level).collect();
        fields.push(field("AI level", options).noting(menu::level_note(setup.level)));
    }

    let unusual = Some(setup.clock).filter(|clock| !menu::clocks().contains(clock));
    let clocks = menu::clocks().into_iter().chain(unusual);
    let clocks =
        clocks.map(|clock| (clock.map_or("off".into(), String::from), Setup { clock, ..setup }));
    let mut clock = field("Clock", clocks.collect());
    clock.options.push(Control::prompt(Subject::Clock, String::new()));
    fields.push(clock);
    fields
}
