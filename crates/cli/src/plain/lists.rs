//! Lists, rules, and files to hand out, in lines.

use anyhow::Result;
use mnk_play::view::{ListView, Row, Scene};
use mnk_play::{Action, Stride, Topic};
use mnk_rules::escape::escape;

use super::{Plain, say};

impl Plain {
    /// Reads the first page of a list, which then takes the commands.
    pub(super) fn open_list(&mut self, topic: Topic) -> Result<()> {
        if self.attempt(|host| host.act(Action::List(topic)))? { self.show_scene() } else { Ok(()) }
    }

    /// Lists the games that pass `filter`.
    pub(super) fn find_games(&mut self, filter: &str) -> Result<()> {
        if self.attempt(|host| host.act(Action::Filter(filter.into())))? {
            self.open_list(Topic::Games)
        } else {
            Ok(())
        }
    }

    /// Tells whatever is on show, and goes back to the game if that takes no commands.
    pub(super) fn show_scene(&mut self) -> Result<()> {
        if matches!(self.host.view().scene, Scene::List(_)) {
            self.search()?;
        }
        match self.host.view().scene {
            Scene::Game(_) => self.advance(),
            Scene::Puzzle(_) => self.begin_puzzles(),
            Scene::List(list) => self.read_list(&list),
            Scene::Rules(rules) => {
                say(format!("{}\n{}", rules.heading, rules.text))?;
                for figure in rules.figures {
                    let spaced =
                        |row: &String| String::from_iter(row.chars().flat_map(|sign| [' ', sign]));
                    say(format!(
                        "{}\n{}",
                        figure.caption,
                        Vec::from_iter(figure.rows.iter().map(spaced)).join("\n")
                    ))?;
                }
                self.leave_studies()
            }
            _ => self.leave_studies(),
        }
    }

    fn read_list(&mut self, list: &ListView) -> Result<()> {
        say(escape(format!("{}. {}", list.heading, list.note).trim_end()))?;
        for (number, Row { text, detail }) in (list.first + 1..).zip(&list.rows) {
            say(format!("{number}. {text}. {detail}").trim_end())?;
        }
        self.tell_notices()?;
        if list.verb.is_none() && list.filter.is_none() {
            return self.leave_studies();
        }
        let more =
            if list.first + list.rows.len() < list.total { " more for the next ten," } else { "" };
        let find = list.filter.as_ref().map_or("", |_| " find and some words to narrow the list,");
        say(format!("Type a number to choose it,{more}{find} or return."))
    }

    /// Takes a command while a list is on show. Any that is not about the list leaves it, and is one for the game.
    pub(super) fn browse(&mut self, word: &str, rest: &str) -> Result<()> {
        let action = match (word, word.parse::<usize>()) {
            ("", _) => return Ok(()),
            (_, Ok(number)) => Action::Pick(number.wrapping_sub(1)),
            ("more", _) => Action::Step(Stride::SkipForward),
            ("back", _) => Action::Step(Stride::SkipBack),
            _ => return self.leave_studies().and_then(|()| self.execute(word, rest)),
        };
        if self.attempt(|host| host.act(action))? { self.show_scene() } else { Ok(()) }
    }

    /// Does each of the `actions`, the last of which makes a file, and says where that went.
    pub(super) fn hand_out(&mut self, actions: &[Action]) -> Result<()> {
        for action in actions {
            if !self.attempt(|host| host.act(action.clone()))? {
                break;
            }
            self.search()?;
        }
        self.leave_studies().and_then(|()| self.tell_notices())
    }

    pub(super) fn tell_notices(&mut self) -> Result<()> {
        self.host.take_notices().into_iter().try_for_each(|notice| say(escape(notice)))
    }
}
