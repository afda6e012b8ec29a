//! A person's results against each level of the AI, in puzzles and in lessons, and what they should try next.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use mnk_ai::{Level, Theme, Value};
use mnk_rules::{Position, Rules};
use serde::{Deserialize, Serialize};

use crate::progress::Course;

/// A level is too strong once its losses outnumber its wins by this many.
const LOSSES_TO_STEP_DOWN: u32 = 2;

/// The games at one level. It displays as `2 won, 0 drawn, 1 lost`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tally {
    /// By the person.
    pub won: u32,
    /// By both.
    pub drawn: u32,
    /// By the person.
    pub lost: u32,
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} won, {} drawn, {} lost", self.won, self.drawn, self.lost)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct GameResults {
    /// The number of the level that is suggested.
    next: u8,
    levels: BTreeMap<String, Tally>,
}

/// Something that counts in the [`Results`]. A browser keeps these, so later versions have to read their form.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Achievement {
    /// A game, the number of the AI's level, and how it ended for the person.
    Game(Rules, u8, Value),
    /// A puzzle.
    Puzzle {
        /// The theme that it was set under.
        theme: Theme,
        /// Its position.
        position: Position,
        /// Its length.
        moves: u32,
        /// Whether it was solved without help, or else missed.
        is_solved: bool,
    },
    /// A lesson, all of whose tasks are solved.
    Lesson {
        /// Which one.
        lesson: String,
    },
}

/// A person's results in every game, as they are kept on disk. Games, levels, themes and lessons are kept by name, so
/// those of a later version stay as they are. An unknown key is refused, because the next write would drop it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Results {
    version: u32,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    lessons: BTreeSet<String>,
    games: BTreeMap<String, GameResults>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    puzzles: BTreeMap<String, BTreeMap<String, Course>>,
}

impl Results {
    /// The newest version of that form. Version 2 adds puzzles and lessons, and is written only for those.
    pub const VERSION: u32 = 2;

    /// The level of someone's first game, which a beginner can beat.
    pub const FIRST_LEVEL: Level = Level::Easy;

    /// `None` if no game has been played at this level.
    pub fn tally(&self, rules: Rules, level: Level) -> Option<Tally> {
        self.games.get(&rules.to_string())?.levels.get(&level.number().to_string()).copied()
    }

    /// The level to try next, once a game has been played.
    pub fn suggestion(&self, rules: Rules) -> Option<Level> {
        Level::new(self.games.get(&rules.to_string())?.next)
    }

    /// The suggested level if the player has beaten their way up to it from `level`, and otherwise `level`.
    pub fn promoted(&self, rules: Rules, level: Level) -> Level {
        let is_beaten = |strength| self.tally(rules, strength).is_some_and(|tally| tally.won > 0);
        let next = self.suggestion(rules).map_or(level, |next| next.max(level));
        let mut passed = Level::ALL.iter().copied().filter(|it| (level..next).contains(it));
        if passed.all(is_beaten) { next } else { level }
    }

    pub(crate) fn course(&self, rules: Rules, theme: Theme) -> Course {
        let courses = self.puzzles.get(&rules.to_string());
        courses.and_then(|it| it.get(theme.name())).cloned().unwrap_or_default()
    }

    /// "Solved unaided: 4 of 6; 1 to come back.", once a puzzle has been tried.
    pub(crate) fn describe_course(&self, rules: Rules, theme: Theme) -> Option<String> {
        let Course { solved, tried, missed, .. } = self.course(rules, theme);
        let missed = if missed.is_empty() {
            String::new()
        } else {
            format!("; {} to come back", missed.len())
        };
        (tried > 0).then(|| format!("Solved unaided: {solved} of {tried}{missed}."))
    }

    pub(crate) fn has_finished(&self, lesson: &str) -> bool {
        self.lessons.contains(lesson)
    }

    /// Counts one more.
    pub fn add(&mut self, achievement: &Achievement) {
        match *achievement {
            Achievement::Game(rules, level, result) => {
                Level::new(level).into_iter().for_each(|level| self.add_game(rules, level, result));
            }
            Achievement::Puzzle { theme, ref position, moves, is_solved } => {
                let courses = self.puzzles.entry(position.rules().to_string()).or_default();
                courses.entry(theme.name().into()).or_default().add(position, moves, is_solved);
            }
            Achievement::Lesson { ref lesson } => _ = self.lessons.insert(lesson.clone()),
        }
        self.version = if self.puzzles.is_empty() && self.lessons.is_empty() { 1 } else { 2 };
    }

    fn add_game(&mut self, rules: Rules, level: Level, result: Value) {
        let game = self.games.entry(rules.to_string()).or_default();
        let tally = game.levels.entry(level.number().to_string()).or_default();
        let count = match result {
            Value::Win => &mut tally.won,
            Value::Draw => &mut tally.drawn,
            Value::Loss => &mut tally.lost,
        };
        *count = count.saturating_add(1);
        let next = match result {
            Value::Win => level.above(),
            Value::Loss if tally.lost.saturating_sub(tally.won) >= LOSSES_TO_STEP_DOWN => {
                level.below()
            }
            _ => None,
        };
        game.next = next.unwrap_or(level).number();
    }

    /// "At level 2: 1 won, 0 drawn, 0 lost."
    pub fn describe(&self, rules: Rules, level: Level) -> Option<String> {
        Some(format!("At level {}: {}.", level.number(), self.tally(rules, level)?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_win_leads_up_and_two_more_losses_than_wins_lead_down() {
        use Value::{Draw, Loss, Win};
        let games =
            [(2, Win, 3), (3, Loss, 3), (3, Draw, 3), (3, Loss, 2), (2, Loss, 2), (2, Loss, 2)];
        let ends = [(2, Loss, 1), (1, Loss, 1), (1, Loss, 1), (10, Win, 10)];
        let (mut results, rules) = (Results::default(), Rules::CONNECT_FOUR);
        for (level, result, next) in games.into_iter().chain(ends) {
            results.add(&Achievement::Game(rules, level, result));
            assert_eq!(results.suggestion(rules), Level::new(next), "{result} at {level}");
        }
        assert_eq!(
            results.tally(rules, Results::FIRST_LEVEL),
            Some(Tally { won: 1, drawn: 0, lost: 3 })
        );
        assert_eq!(results.suggestion(Rules::default()), None);
    }
}
