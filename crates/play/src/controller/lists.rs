//! Lists, the games that they and the explorer draw on, and what a row leads to.

use mnk_ai::{Forcing, Means, Theme};
use mnk_rules::database::Database;
use mnk_rules::{Cell, Collection, Game, Hints, NamedOpening, Position, Record, Rules};

use super::Controller;
use super::game::FINISHED;
use crate::action::{Action, Refusal, Topic, refuse};
use crate::effect::Effect;
use crate::games::Games;
use crate::session::Session;
use crate::study::{List, Study};

impl Controller {
    /// Has the list of games and the explorer draw on a collection from now on, and turns the explorer on.
    pub fn open_collection(&mut self, database: Database) {
        self.games = Games { is_collection: true, is_explored: true, ..Games::default() };
        self.games.set_database(database);
    }

    /// Takes the games that [`Effect::OwnGames`] has asked for: the place of each, and its file.
    pub fn set_own_games(&mut self, files: impl IntoIterator<Item = (String, Vec<u8>)>) {
        let (mut database, mut places) = (Database::default(), Vec::new());
        for (place, file) in files {
            if let Ok(games) = Collection::new(file, None, Hints::new()) {
                database.add(&place, games);
            }
            places.resize(database.entries().len(), place.into());
        }
        if !self.games.is_collection {
            self.games.places = places.into();
            self.games.set_database(database);
        }
    }

    pub(super) fn ask_for_games(&mut self) {
        self.effects.extend((!self.games.is_collection).then_some(Effect::OwnGames));
    }

    pub(super) fn list(&mut self, topic: Topic) -> Result<(), Refusal> {
        let position = self.view().board.position;
        match topic {
            Topic::Wins if position.outcome().is_some() => refuse(FINISHED)?,
            Topic::Wins if !Means::apply_to(position.rules()) => {
                refuse("This game has no wins by fours.")?
            }
            Topic::Sheet(rules, theme) if !theme.suits(rules) => {
                refuse("This game has no such puzzles.")?
            }
            Topic::Games => self.ask_for_games(),
            _ => {}
        }
        // A sheet leads back to the themes, and any other list to the game or to the choice of one.
        let is_kept = |study: &&Study| match study {
            Study::List(list) => {
                matches!((list.topic, topic), (Topic::Themes(_), Topic::Sheet(..)))
            }
            study => matches!(study, Study::Setup { .. }),
        };
        self.leave_studies(self.studies.iter().take_while(is_kept).count());
        let selected = if topic == Topic::Games { self.games.opened } else { 0 };
        let list = List { selected, ..List::new(topic, position, self.puzzle_seed) };
        self.studies.push(Study::List(list.into()));
        Ok(())
    }

    pub(super) fn filter(&mut self, text: &str) -> Result<(), Refusal> {
        self.games.set_filter(text).or_else(|error| refuse(format!("Not filtered: {error}.")))?;
        if let Some(Study::List(list)) = self.studies.last_mut() {
            list.selected = 0;
        }
        Ok(())
    }

    pub(super) fn pick(&mut self, index: usize) -> Result<(), Refusal> {
        let Some(Study::List(list)) = self.studies.last_mut() else { return Err(Refusal::NotHere) };
        if index >= list.len(&self.games) {
            return refuse("The list has no such row.");
        }
        if matches!(list.topic, Topic::Lessons | Topic::Themes(_)) {
            // These stay under what they lead to.
            list.selected = index;
        }
        match list.topic {
            Topic::Lessons => self.act(Action::Lesson(index))?,
            Topic::Themes(rules) => self.act(match List::themes(rules).get(index) {
                Some(&theme) => Action::Puzzles { rules, moves: None, theme },
                None => Action::List(Topic::Sheet(rules, Theme::Mixed)),
            })?,
            Topic::Sheet(..) => {}
            Topic::Games if !self.games.is_collection => {
                self.effects
                    .push(Effect::Open(self.games.places[self.games.selection[index]].to_string()));
            }
            Topic::Games => {
                let read = self.games.database.record(self.games.selection[index]);
                let record = read.ok_or(Refusal::NotHere)??;
                let position = record.game().position();
                position.check_fouls().or_else(|it| refuse(format!("Not opened: {it}.")))?;
                self.games.opened = index;
                self.open(Session::from_record(record));
            }
            Topic::Openings => {
                let opening = NamedOpening::all().nth(index).ok_or(Refusal::NotHere)?;
                self.study_line(Position::new(Rules::RENJU), &opening.moves(), usize::MAX)?;
            }
            Topic::Wins => {
                let (Forcing::Win { line, .. }, (attacker, _)) =
                    (list.wins[index].clone(), list.questions()[index])
                else {
                    return refuse("That row has no line.");
                };
                if attacker != list.position.side()
                    || list.position != *self.state.session.position()
                {
                    return refuse(
                        "It is not that side's turn in the game, so the line cannot be played.",
                    );
                }
                self.leave_studies(0);
                self.edit(|session| session.add_line(&line))?;
            }
        }
        Ok(())
    }

    /// Opens `line` from `start` as a record, with the position after `ply` moves on show.
    pub(super) fn study_line(
        &mut self,
        start: Position,
        line: &[Cell],
        ply: usize,
    ) -> Result<(), Refusal> {
        let mut game = Game::from_position(start);
        line.iter().try_for_each(|&cell| game.play(cell))?;
        self.open(Session::from_record(Record::new(game)));
        self.look(|session| session.go_to(ply));
        Ok(())
    }
}
