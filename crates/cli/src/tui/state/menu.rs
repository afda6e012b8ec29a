//! The set-up screen: the choices for the next game.

use mnk_ai::Level;
use mnk_play::words::phrases;
use mnk_play::{Results, Seating, Setup, menu};
use mnk_rules::{Rule, Rules};

use crate::tui::command::{Arrow, Command};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::tui) enum Field {
    Preset,
    Width,
    Height,
    K,
    Rule,
    Gravity,
    Opening,
    Side,
    Level,
    Clock,
}

#[derive(Clone, Debug)]
pub(in crate::tui) struct Menu {
    pub(in crate::tui) setup: Setup,
    pub(in crate::tui) focus: Field,
    /// Whether the player has asked for this level, which a change of game then leaves alone.
    is_level_chosen: bool,
    /// A digit just typed, which a second one may follow.
    tens: Option<usize>,
}

/// The neighbour of `current` among `choices`, going round.
fn cycle<T: Copy + PartialEq>(choices: &[T], current: T, forward: bool) -> T {
    let step = if forward { 1 } else { choices.len() - 1 };
    let index = choices.iter().position(|&choice| choice == current);
    choices[index.map_or(0, |index| (index + step) % choices.len())]
}

impl Menu {
    pub(super) fn new(setup: Setup) -> Self {
        let setup = Setup { seating: setup.seating.local(), ..setup };
        Self { setup, focus: Field::Preset, is_level_chosen: false, tens: None }
    }

    /// The rows on show. Some appear only where they may be wanted.
    pub(in crate::tui) fn fields(&self) -> Vec<Field> {
        use Field::*;
        let Setup { rules, seating, clock, .. } = self.setup;
        let is_shown = |field: &Field| match field {
            Gravity => rules.rule().allows_gravity(),
            Opening => menu::openings(rules).len() > 1,
            Clock => seating == Seating::BOTH || clock.is_some() || self.focus == Clock,
            _ => true,
        };
        let all = [Preset, Width, Height, K, Rule, Gravity, Opening, Side, Level, Clock];
        all.into_iter().filter(is_shown).collect()
    }

    /// A change of game brings the level that the player's results in it suggest.
    pub(super) fn update(&mut self, command: Command, results: &Results) {
        let before = self.setup;
        self.edit(command);
        if self.setup.rules != before.rules && !self.is_level_chosen {
            self.setup.level = menu::level_in(self.setup.rules, before, results);
        }
    }

    pub(super) fn set_level(&mut self, level: Level) {
        (self.setup.level, self.is_level_chosen) = (level, true);
    }

    fn edit(&mut self, command: Command) {
        let tens = self.tens.take();
        match command {
            Command::Go(Arrow::Up) => self.focus = cycle(&self.fields(), self.focus, false),
            Command::Go(Arrow::Down) => self.focus = cycle(&self.fields(), self.focus, true),
            Command::Go(Arrow::Left) | Command::Key('-') => self.adjust(false),
            Command::Go(Arrow::Right) | Command::Key('+') => self.adjust(true),
            Command::Choose(row) => self.focus_on(row),
            Command::Level(level) => self.set_level(level),
            Command::Adjust(row, arrow) => {
                self.focus_on(row);
                self.adjust(arrow == Arrow::Right);
            }
            Command::Type(key) => {
                let Some(digit) = key.to_digit(10).map(|digit| digit as usize) else { return };
                if !tens.is_some_and(|tens| self.set_number(|_| 10 * tens + digit)) {
                    self.set_number(|_| digit);
                    self.tens = Some(digit);
                }
            }
            _ => {}
        }
    }

    fn focus_on(&mut self, row: usize) {
        self.focus = self.fields().get(row).copied().unwrap_or(self.focus);
    }

    fn adjust(&mut self, forward: bool) {
        let Setup { rules, seating, level, clock, .. } = self.setup;
        let (rule, has_gravity) = (rules.rule(), rules.has_gravity());
        match self.focus {
            Field::Preset => {
                self.setup.rules = cycle(&phrases::presets().map(|it| it.1), rules, forward)
            }
            Field::Rule => self.set_variant(rules, cycle(Rule::ALL, rule, forward), has_gravity),
            Field::Gravity => self.set_variant(rules, rule, !has_gravity),
            Field::Opening => {
                self.setup.opening =
                    cycle(&menu::openings(rules), menu::opening_of(self.setup), forward)
            }
            Field::Side => self.setup.seating = cycle(&Seating::LOCAL, seating, forward),
            Field::Level => self.set_level(cycle(Level::ALL, level, forward)),
            Field::Clock => self.setup.clock = cycle(&menu::clocks(), clock, forward),
            Field::Width | Field::Height | Field::K => {
                self.set_number(|number| if forward { number + 1 } else { number - 1 });
            }
        }
    }

    /// Changes the number in focus. False if there is none, or the rules do not allow the result.
    fn set_number(&mut self, change: impl Fn(usize) -> usize) -> bool {
        let old = self.setup.rules;
        let (width, height, k) = (old.width(), old.height(), old.k());
        let new = match self.focus {
            Field::Width => Rules::new(change(width), height, k),
            Field::Height => Rules::new(width, change(height), k),
            Field::K => Rules::new(width, height, change(k)),
            Field::Level => {
                let number = u8::try_from(change(self.setup.level.number().into())).ok();
                return number.and_then(Level::new).map(|level| self.set_level(level)).is_some();
            }
            _ => return false,
        };
        new.map(|new| self.set_variant(new, old.rule(), old.has_gravity())).is_ok()
    }

    fn set_variant(&mut self, board: Rules, rule: Rule, gravity: bool) {
        self.setup.rules = menu::variant(board, rule, gravity);
    }
}
