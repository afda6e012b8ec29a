//! Lessons, puzzles that follow the player's progress, hints and reviews.

use mnk_ai::Theme;
use mnk_play::view::{ListView, PuzzleStage, PuzzleView, Scene};
use mnk_play::{Results, Topic};
use mnk_rules::{Cell, Rules};

use super::*;

impl Host {
    pub(crate) fn at(game: &str) -> Self {
        let mut host = Self::new("3,3,3", Seating::BOTH);
        host.here(Action::Open {
            record: mnk_rules::Record::new(game.parse().unwrap()).into(),
            is_autosave: false,
        });
        host
    }

    fn puzzle(&mut self) -> PuzzleView {
        self.finish();
        let Scene::Puzzle(puzzle) = sent(self.controller.view()).scene else {
            panic!("no puzzle is on show")
        };
        *puzzle
    }

    pub(crate) fn list(&mut self) -> ListView {
        self.finish();
        let Scene::List(list) = sent(self.controller.view()).scene else {
            panic!("no list is on show")
        };
        list
    }

    /// The solution, found on a copy so that it does not count as help.
    fn peek(&self) -> Vec<Cell> {
        let mut copy = self.controller.clone();
        copy.act(Action::ShowLine).unwrap();
        let Scene::Puzzle(puzzle) = copy.view().scene else { panic!("no puzzle is on show") };
        puzzle.trial
    }

    fn solve(&mut self) {
        while self.puzzle().stage == PuzzleStage::Open {
            self.here(Action::Play(self.peek()[0]));
        }
        assert_eq!(self.puzzle().stage, PuzzleStage::Solved);
    }

    /// What a host would find in its file.
    fn kept_results(&self) -> Results {
        let mut results = Results::default();
        for save in &self.saves {
            if let Save::Result(achievement) = save {
                results.add(achievement);
            }
        }
        sent(results)
    }
}

/// Each lesson's right first moves, task by task, as worked out on the board.
const ANSWERS: [&[&str]; 8] = [
    &["c3", "c3"],
    &["b1", "a2", "b3"],
    &["b1 c1", "c1", "a2 b1 b3 c2"],
    &["b4 c6", "e4", "d3"],
    &["c5 g5", "c5 g5", "f5"],
    &["f5"],
    &["h9", "b9"],
    &["f5", "d4"],
];

#[test]
fn every_task_of_every_lesson_is_proved_and_answers_a_wrong_move() {
    let mut host = Host::new("3,3,3", Seating::X);
    host.here(Action::List(Topic::Lessons));
    assert_eq!(host.list().total, ANSWERS.len());
    for (lesson, answers) in ANSWERS.into_iter().enumerate() {
        host.here(Action::Pick(lesson));
        for task in 0.. {
            let puzzle = host.puzzle();
            if puzzle.stage == PuzzleStage::Finished {
                break;
            }
            assert_eq!(puzzle.stage, PuzzleStage::Open, "{lesson}.{task}: {}", puzzle.message);
            let (position, right) = (host.controller.view().board.position, host.peek()[0]);
            assert!(
                answers.get(task).is_none_or(|it| it.contains(&right.to_string())),
                "{lesson}.{task}: {right}"
            );
            let start = host.controller.clone();
            let is_refuted = |cell: Cell| {
                host.controller.restore(start.clone());
                host.carry_out();
                host.act(Action::Play(cell)).is_ok() && host.puzzle().trial.len() > 1
            };
            assert!(position.legal_moves().take(9).any(is_refuted), "{lesson}.{task}");
            host.here(Action::Undo);
            host.solve();
            host.here(Action::Next);
        }
        host.here(Action::Leave);
    }
    host.controller.set_results(host.kept_results());
    assert!(host.list().rows.iter().all(|row| row.detail.ends_with("; done")));
}

#[test]
fn puzzles_get_longer_and_a_missed_one_comes_back_on_another_day() {
    let puzzles =
        Action::Puzzles { rules: "4,4,3".parse().unwrap(), moves: None, theme: Theme::Mixed };
    let mut host = Host::new("3,3,3", Seating::X);
    host.here(puzzles.clone());
    assert!(host.puzzle().status.ends_with("win in 1"));
    let (missed, right) = (host.controller.view().board.position, host.peek()[0]);
    for hint in [
        (None, "Look for a move that wins at once.".into()),
        (Some(right), format!("The move is {right}.")),
    ] {
        host.here(Action::Hint);
        assert_eq!(host.puzzle().hint, Some(hint));
    }
    for _ in 0..3 {
        host.here(Action::Next);
        host.solve();
    }

    let mut later = Host::new("3,3,3", Seating::X);
    later.controller.set_results(host.kept_results());
    later.here(puzzles);
    assert!(later.puzzle().about.contains(&"Solved unaided: 3 of 4; 1 to come back.".into()));
    assert_eq!(later.controller.view().board.position, missed);
    later.solve();
    later.here(Action::Next);
    assert!(later.puzzle().status.ends_with("win in 2"));

    let (start, solution) = (later.controller.view().board.position, later.peek());
    later.here(Action::Explore);
    let saved = later.controller.game_to_save().unwrap().record;
    assert_eq!((saved.game().start(), saved.game().moves()), (&start, &solution[..]));
}

#[test]
fn a_sheet_has_different_puzzles_and_a_page_of_answers() {
    let mut host = Host::new("3,3,3", Seating::X);
    host.here(Action::List(Topic::Sheet(Rules::TIC_TAC_TOE, Theme::Mixed)));
    assert_eq!(host.list().total, 12);
    let [(name, page)] = &host.files[..] else { panic!("there is not one file") };
    let (tasks, answers) = page.split_once("<h1>Answers</h1>").unwrap();
    let boards = std::collections::HashSet::<&str>::from_iter(
        tasks.split("<figcaption>").filter_map(|it| it.split("<figure>").nth(1)),
    );
    assert_eq!(
        (name.as_str(), boards.len(), answers.matches("<svg").count()),
        ("mnk-puzzles-3-3-3.html", 12, 12)
    );
}

#[test]
fn a_hint_helps_in_a_lost_position_and_on_an_empty_board() {
    for (game, expected) in [
        ("renju", "Hint: h8 ("),
        ("3,3,3 a1 a2 b2 c3 c1", "x then wins on a3"),
        ("connect4 4 4 5 5 3", "red then wins on"),
    ] {
        let mut host = Host::at(game);
        host.here(Action::Hint);
        host.finish();
        let hint = host.game().hint.unwrap().1;
        assert!(hint.contains(expected), "{game}: {hint}");
    }
}

#[test]
fn a_review_marks_a_missed_block_in_a_lost_game_and_says_why() {
    let mut host = Host::at("connect4 a1 d1 a2 d2 g1 d3 g2 d4");
    host.here(Action::Review);
    host.finish();
    host.here(Action::GoTo(7));
    let Scene::Review(review) = host.controller.view().scene else {
        panic!("no review is on show")
    };
    assert_eq!(review.moves.cells[6].1, "?");
    let why = review.explanation.unwrap();
    assert!(why.contains("yellow") || why.contains("Yellow"), "{why}");
    assert!(why.contains("Better: d4 (blocks d4"), "{why}");
    host.here(Action::ShowLine);
    assert_eq!(host.controller.view().board.winning_line.len(), 4);
}

#[test]
fn the_rules_of_renju_show_each_foul() {
    let mut host = Host::new("3,3,3", Seating::X);
    for (_, rules) in mnk_play::words::phrases::presets() {
        host.here(Action::ShowRules(rules));
        let Scene::Rules(shown) = host.controller.view().scene else {
            panic!("no rules are on show")
        };
        let fouls = shown.figures.iter().filter(|it| it.rows.concat().contains('#')).count();
        assert_eq!(
            (fouls, shown.figures.is_empty()),
            (if rules == Rules::RENJU { 3 } else { 0 }, false),
            "{rules}"
        );
    }
}
