//! The keys of the review, the puzzles, the lists, the search and the editor.

use mnk_play::view::{ListView, PuzzleStage, PuzzleView, ReplayView, ReviewView, Scene};
use mnk_play::{Action, Stride};
use mnk_rules::Game;

use super::cursor::Choice;
use super::{App, Cursor, Subject};
use crate::tui::command::{Arrow, Command};

/// The keys that go through a list of moves or steps.
fn stepping(command: Command) -> Option<Action> {
    Some(Action::Step(match command {
        Command::Go(Arrow::Left) | Command::Earlier | Command::Key('u') => Stride::Back,
        Command::Go(Arrow::Right) | Command::Later | Command::Key('r') => Stride::Forward,
        Command::Go(Arrow::Up) => Stride::SkipBack,
        Command::Go(Arrow::Down) => Stride::SkipForward,
        Command::GoTo(index) => return Some(Action::GoTo(index)),
        _ => return None,
    }))
}

impl App {
    pub(super) fn update_review(&mut self, review: &ReviewView, command: Command) {
        self.study_cursor = Cursor::new(self.view.board.position.rules());
        match command {
            Command::Confirm => self.act(Action::RetryFrom(review.moves.ply - 1)),
            Command::Key('z') => self.act(Action::PractiseMistakes),
            Command::Key('v') => self.act(Action::ShowLine),
            Command::Back | Command::Key('w') => self.act(Action::Leave),
            _ => stepping(command).into_iter().for_each(|action| self.act(action)),
        }
    }

    pub(super) fn update_replay(&mut self, replay: Option<&ReplayView>, command: Command) {
        let action = match (command, replay) {
            (Command::Back, Some(replay)) if replay.stack.is_empty() => Action::GoTo(replay.index),
            (Command::Back | Command::Key('*'), _) => Action::Leave,
            (Command::Confirm, _) => Action::Step(Stride::Forward),
            (Command::Key('+'), _) => Action::Deepen,
            (Command::Key('-'), _) => Action::Shorten,
            (Command::Type('a'), _) => Action::Next,
            (Command::Type('b'), _) => Action::Step(Stride::Out),
            (Command::Type('n'), _) => Action::Step(Stride::CutOff),
            (Command::Type('d'), _) => Action::NextPairing,
            (Command::Key('s'), _) => Action::BlankTree,
            _ => return stepping(command).into_iter().for_each(|action| self.act(action)),
        };
        self.act(action);
    }

    pub(super) fn update_puzzle(&mut self, puzzle: &PuzzleView, command: Command) {
        // A wrong move stays on show until the next key. Enter and Esc do nothing more than take it back.
        if !puzzle.trial.is_empty() && !matches!(command, Command::Point(_) | Command::Lull) {
            self.act(Action::Undo);
            if matches!(command, Command::Confirm | Command::Back) {
                return;
            }
        }
        let action = match (self.study_cursor.update(command, &self.view.board.position), command) {
            (Choice::Chosen(cell), _) if puzzle.stage == PuzzleStage::Open => Action::Play(cell),
            (Choice::Refused(reason), _) => return self.notices.push(reason),
            (Choice::Chosen(_), Command::Confirm) | (Choice::Other, Command::Key('z')) => {
                if puzzle.stage == PuzzleStage::Finished { Action::Leave } else { Action::Next }
            }
            (Choice::Other, Command::Key('t')) => Action::Hint,
            (Choice::Other, Command::Key('v')) => Action::ShowLine,
            (Choice::Other, Command::Key('x')) => {
                return self.begin(|host| host.act(Action::Explore));
            }
            (Choice::Other, Command::Key('+')) => Action::Deepen,
            (Choice::Other, Command::Key('-')) => Action::Shorten,
            (Choice::Other, Command::Back) => Action::Leave,
            _ => return,
        };
        self.act(action);
        if let (Command::Key('t'), Scene::Puzzle(puzzle)) = (command, &self.view.scene) {
            let told = puzzle.hint.as_ref().and_then(|hint| hint.0);
            told.into_iter().for_each(|cell| self.study_cursor.place(cell));
        }
    }

    pub(super) fn update_list(&mut self, list: &ListView, command: Command) {
        let action = match (command, &list.filter) {
            (Command::Go(Arrow::Up), _) => Action::Step(Stride::Back),
            (Command::Go(Arrow::Down), _) => Action::Step(Stride::Forward),
            (Command::Earlier | Command::Go(Arrow::Left), _) => Action::Step(Stride::SkipBack),
            (Command::Later | Command::Go(Arrow::Right), _) => Action::Step(Stride::SkipForward),
            (Command::GoTo(row) | Command::Choose(row), _) if row != list.selected => {
                Action::GoTo(row)
            }
            (Command::Choose(_) | Command::Confirm, _) if list.verb.is_some() => {
                return self.begin(|host| host.act(Action::Pick(list.selected)));
            }
            (Command::Key('/'), Some(filter)) => return self.prompt(Subject::Filter, filter),
            (Command::Back, _) => Action::Leave,
            _ => return,
        };
        self.act(action);
    }

    pub(super) fn update_editor(&mut self, command: Command) {
        let position = &self.view.board.position;
        match (self.study_cursor.update(command, position), command) {
            (Choice::Chosen(cell), _) => self.act(Action::Play(cell)),
            (Choice::Refused(reason), _) => self.notices.push(reason),
            (Choice::Other, Command::Erase) => self.act(Action::Remove(self.study_cursor.cell())),
            (Choice::Other, Command::Delete) => self.act(Action::Delete),
            (Choice::Other, Command::Key('t')) => self.act(Action::Pass),
            (Choice::Other, Command::Key('s')) => {
                let game = Game::from_position(position.clone());
                self.begin(|host| host.act(Action::StartFrom(game.into())));
            }
            (Choice::Other, Command::Back) => self.act(Action::Leave),
            _ => {}
        }
    }
}
