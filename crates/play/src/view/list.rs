//! A list: one page of its rows, and a board for the row in focus.

use mnk_ai::Forcing;
use mnk_rules::database::Entry;
use mnk_rules::escape::{escape, truncate};
use mnk_rules::{Game, NamedOpening, Pieces, Position, Rules};
use serde::{Deserialize, Serialize};

use super::{Board, Label, Parts, Scene};
use crate::action::Topic;
use crate::games::Games;
use crate::menu;
use crate::results::Results;
use crate::study::{LESSONS, List, PAGE};
use crate::words::{forcing, phrases};

const MAX_TEXT: usize = 40;

/// What goes with the board of a list. [`GoTo`](crate::Action::GoTo) puts a row in focus, and
/// [`Pick`](crate::Action::Pick) opens it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ListView {
    /// "Lessons".
    pub heading: String,
    /// A sentence on the list, which may be empty.
    pub note: String,
    /// The [filter](crate::Action::Filter), if the list takes one.
    pub filter: Option<String>,
    /// The page that the focus is on.
    pub rows: Vec<Row>,
    /// The index of the first of those.
    pub first: usize,
    /// The index of the row in focus.
    pub selected: usize,
    /// The number of all rows.
    pub total: usize,
    /// Whether a search is still adding rows.
    pub is_busy: bool,
    /// Whether a row's board is worth a look before the row is picked.
    pub has_previews: bool,
    /// What picking a row does, such as "Open", if it does anything for any of them.
    pub verb: Option<String>,
}

/// One row of a list.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Row {
    /// Its name.
    pub text: String,
    /// What else there is to say, which may be empty.
    pub detail: String,
}

impl ListView {
    /// How to write a filter, in a sentence.
    pub const FILTER_ADVICE: &str = "Any words, or player:ann black:ann white:ann event:cup date:2019..2021 opening:D4 result:draw.";
}

pub(super) fn view(list: &List, games: &Games, results: &Results) -> Parts {
    let total = list.len(games);
    let selected = list.selected.min(total.saturating_sub(1));
    let first = selected / PAGE * PAGE;
    let (mode, heading, note, verb) = match list.topic {
        Topic::Lessons => ("lessons", "Lessons".into(), String::new(), Some("Start")),
        Topic::Themes(rules) => {
            let note = "They get longer as you solve them, and those that you miss come back.";
            ("puzzles", format!("Puzzles: {}", phrases::game(rules)), note.into(), Some("Start"))
        }
        Topic::Sheet(..) => ("sheet", "A sheet to print".into(), String::new(), None),
        Topic::Games => {
            let heading = if games.is_collection { "The collection" } else { "Your games" };
            ("games", heading.into(), games_note(games), Some("Open"))
        }
        Topic::Openings => ("openings", "The 26 openings".into(), String::new(), Some("Study")),
        Topic::Wins => {
            let is_playable =
                list.wins.iter().step_by(2).any(|it| matches!(it, Forcing::Win { .. }));
            (
                "forced wins",
                "Wins by fours and by threats".into(),
                String::new(),
                is_playable.then_some("Add the line"),
            )
        }
    };
    let view = ListView {
        heading,
        note,
        filter: (list.topic == Topic::Games).then(|| games.filter.clone()),
        rows: (first..total).take(PAGE).map(|index| row(list, index, games, results)).collect(),
        verb: verb.filter(|_| total > 0).map(String::from),
        first,
        selected,
        total,
        is_busy: list.job().is_some(),
        has_previews: !matches!(list.topic, Topic::Lessons | Topic::Themes(_)),
    };
    let board = (total > 0).then(|| board(list, selected, games)).flatten();
    (mode, board.unwrap_or_else(|| Board::new(&list.position, None)), Scene::List(view))
}

fn games_note(games: &Games) -> String {
    let all = phrases::counted(games.database.entries().len(), "game");
    let count = if games.filter.is_empty() {
        all
    } else {
        format!("{} of {all}", phrases::count(games.selection.len() as u64))
    };
    let unread = games
        .database
        .unread()
        .map(|(count, first)| format!(" {count} more cannot be read, such as {first}."));
    format!("{count}.{}", unread.unwrap_or_default())
}

fn row(list: &List, index: usize, games: &Games, results: &Results) -> Row {
    let (text, detail) = match list.topic {
        Topic::Lessons => {
            let lesson = &LESSONS[index];
            let done = if results.has_finished(lesson.key) { "; done" } else { "" };
            let game = phrases::game(lesson.tasks[0].position().rules());
            let tasks = phrases::counted(lesson.tasks.len(), "task");
            (lesson.title.into(), format!("{game}, {tasks}{done}"))
        }
        Topic::Themes(rules) => match List::themes(rules).get(index) {
            Some(&theme) => {
                let (name, meaning) = phrases::theme(theme, rules);
                (name.into(), results.describe_course(rules, theme).unwrap_or(meaning.into()))
            }
            None => ("A sheet to print".into(), "Twelve puzzles, with a page of answers.".into()),
        },
        Topic::Sheet(..) => {
            let puzzle = list.sheet.as_ref().map(|sheet| phrases::puzzle(&sheet.puzzles()[index]));
            (format!("Puzzle {}", index + 1), puzzle.unwrap_or_default())
        }
        Topic::Games => game_row(&games.database.entries()[games.selection[index]]),
        Topic::Openings => {
            let opening = NamedOpening::all().nth(index).expect("the row is of the list");
            (opening.to_string(), phrases::cells(opening.moves()))
        }
        Topic::Wins => {
            let (attacker, means) = list.questions()[index];
            forcing::answer(&list.position, attacker, means, &list.wins[index])
        }
    };
    Row { text, detail }
}

fn game_row(entry: &Entry) -> (String, String) {
    let short = |text: &str| escape(truncate(text, MAX_TEXT));
    let names =
        entry.names.each_ref().map(|name| if name.is_empty() { "?".into() } else { short(name) });
    let details = [
        entry.result.map_or("no result".into(), |it| phrases::outcome(it, Pieces::of(entry.rules))),
        short(&entry.date),
        entry.opening.map_or(phrases::game(entry.rules), |it| it.to_string()),
        short(&entry.event),
    ];
    (names.join(" - "), Vec::from_iter(details.into_iter().filter(|it| !it.is_empty())).join(", "))
}

fn board(list: &List, index: usize, games: &Games) -> Option<Board> {
    Some(match list.topic {
        Topic::Lessons => Board::new(&LESSONS[index].tasks[0].position(), None),
        Topic::Themes(rules) => Board::new(&menu::sample(rules), None),
        Topic::Sheet(..) => Board::new(list.sheet.as_ref()?.puzzles()[index].position(), None),
        Topic::Games => Board::of_game(&games.database.game(games.selection[index])?, false),
        Topic::Openings => Board::new(&Position::new(Rules::RENJU), None)
            .after(&NamedOpening::all().nth(index)?.moves()),
        Topic::Wins => {
            let Forcing::Win { line, defences, .. } = &list.wins[index] else { return None };
            let (position, (attacker, _)) = (&list.position, list.questions()[index]);
            let mut game = Game::from_position(
                Position::from_marks(position.rules(), position.marks().clone(), attacker).ok()?,
            );
            line.iter().try_for_each(|&cell| game.play(cell)).ok()?;
            let board = Board { forbidden: vec![], ..Board::of_game(&game, true) };
            board.with_labels(|cell| defences.contains(&cell).then_some(Label::Advice))
        }
    })
}
