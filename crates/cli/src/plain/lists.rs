//! Lists, rules, and files to hand out, in lines.

use anyhow::Result;
use mnk_play::view::{ListView, Row, RulesView, Scene};
use mnk_play::{Action, Stride};
use mnk_rules::escape::escape;

use super::{Plain, say};

impl Plain {
    /// Starts a study by these `actions`, and tells what it shows.
    pub(super) fn study(&mut self, actions: &[Action]) -> Result<()> {
        self.carry_out(actions)?;
        self.show_scene()
    }

    pub(super) fn show_scene(&mut self) -> Result<()> {
        match self.host.view().scene {
            Scene::Game(_) => self.advance(),
            Scene::Puzzle(_) => self.begin_puzzles(),
            Scene::List(list) => self.read_list(&list),
            Scene::Rules(rules) => read_rules(&rules),
            _ => Ok(()),
        }
    }

    fn read_list(&mut self, list: &ListView) -> Result<()> {
        say(escape(format!("{}. {}", list.heading, list.note).trim_end()))?;
        for (number, Row { text, detail }) in (list.first + 1..).zip(&list.rows) {
            say(format!("{number}. {text}. {detail}").trim_end())?;
        }
        self.tell_notices()?;
        if list.verb.is_none() && list.filter.is_none() {
            self.host.leave_studies();
            return Ok(());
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
            _ => {
                self.host.leave_studies();
                return self.execute(word, rest);
            }
        };
        self.study(&[action])
    }

    /// Does each of the `actions`, the last of which makes a file, and says where that went.
    pub(super) fn hand_out(&mut self, actions: &[Action]) -> Result<()> {
        self.carry_out(actions)?;
        self.tell_notices()
    }

    pub(super) fn tell_notices(&mut self) -> Result<()> {
        self.host.take_notices().into_iter().try_for_each(|notice| say(escape(notice)))
    }
}

fn read_rules(rules: &RulesView) -> Result<()> {
    say(format!("{}\n{}", rules.heading, rules.text))?;
    let spaced = |row: &String| String::from_iter(row.chars().flat_map(|sign| [' ', sign]));
    for figure in &rules.figures {
        say(&figure.caption)?;
        figure.rows.iter().map(spaced).try_for_each(say)?;
    }
    Ok(())
}
