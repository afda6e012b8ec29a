//! The keys of the game screen.

use mnk_play::view::{Button, GameView, Phase};
use mnk_play::{Action, Stride, Topic};

use super::cursor::Choice;
use super::{App, Dialog, Subject};
use crate::tui::command::Command;

impl App {
    pub(super) fn update_game(&mut self, game: &GameView, command: Command) {
        if command == Command::NextLine && game.values.is_none() {
            return self.act(Action::ShowValues(true));
        } else if self.preview.take(command, game, &mut self.game_cursor) {
            return;
        }
        if command == Command::Confirm && !self.game_cursor.expects_enter() {
            match game.phase {
                Phase::Thinking => return self.act(Action::MoveNow),
                Phase::AiWaiting => return self.act(Action::LetAiMove),
                Phase::Over => return self.act(Action::Rematch),
                _ => {}
            }
        }
        match (self.game_cursor.update(command, &self.view.board.position), &game.phase) {
            (Choice::Chosen(_), Phase::Choosing(sides)) => {
                self.dialog = Some(Dialog::list("Choose", sides));
            }
            (Choice::Chosen(cell), _) => self.act(Action::Play(cell)),
            (Choice::Refused(reason), _) => self.notices.push(reason),
            (Choice::Pending, _) => {}
            (Choice::Other, _) => match command {
                Command::Key('y') => {
                    self.dialog = Some(match game.question.clone() {
                        Some(question) => Dialog::Question(question, Action::Answer(true)),
                        None => Dialog::list("More", &game.buttons),
                    });
                }
                Command::Key('@') if game.is_remote() => self.dialog = Some(Dialog::Invitation),
                Command::Key('z') => self.study(Action::List(Topic::Themes(game.setup.rules))),
                Command::Back if game.is_at_game => self.show_menu(game.setup),
                _ => {
                    action(game, command).into_iter().for_each(|action| self.ask_for(game, action))
                }
            },
        }
    }

    /// A key does what the button for its action does, if there is one.
    fn ask_for(&mut self, game: &GameView, action: Action) {
        match game.button(&action) {
            Some(button) => self.press(button.clone()),
            None => self.act(action),
        }
    }

    /// Opens the box that `button` needs, or else does what it says.
    pub(super) fn press(&mut self, Button { action, question, .. }: Button) {
        match (action, question) {
            (action, Some(question)) => self.dialog = Some(Dialog::Question(question, action)),
            (Action::Comment(text), _) => self.prompt(Subject::Comment, &text),
            (Action::Draw(_), _) => {
                self.prompt(Subject::Markup, &format!("{} ", self.game_cursor.cell()))
            }
            (Action::Name(player, name), _) => self.prompt(Subject::Player(player), &name),
            (Action::SetClock(clock), _) => {
                self.prompt(Subject::Clock, &clock.map(|it| it.to_string()).unwrap_or_default());
            }
            (action, _) => {
                self.study_cursor = self.game_cursor.clone();
                self.act(action);
            }
        }
    }
}

fn action(game: &GameView, command: Command) -> Option<Action> {
    Some(match command {
        Command::Key('u') | Command::Erase => Action::Undo,
        Command::Key('r') => Action::Redo,
        Command::Earlier => Action::Step(Stride::Back),
        Command::Later => Action::Step(Stride::Forward),
        Command::GoTo(ply) => Action::GoTo(ply),
        Command::Key('/') => Action::Next,
        Command::Branch(ply, index) => Action::TakeBranch { ply, index },
        Command::Key('!') => Action::Promote,
        Command::Delete => Action::Delete,
        Command::Key(';') => Action::Comment(String::new()),
        Command::Key('t') => Action::Hint,
        Command::Key('v') => Action::ShowValues(game.values.is_none()),
        Command::Key('w') => Action::Review,
        Command::Key('+') if game.phase == Phase::Over => Action::PlayAt(game.setup.level.above()?),
        Command::Key('-') if game.phase == Phase::Over => Action::PlayAt(game.setup.level.below()?),
        Command::Key('p') => Action::TogglePause,
        Command::Key('x') if game.is_at_game => Action::Explore,
        Command::Key('x') | Command::Back => Action::ReturnToGame,
        _ => return None,
    })
}
