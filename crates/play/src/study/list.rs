//! A list to choose from, and what its searches have found.

use mnk_ai::{Forcing, Means, Theme};
use mnk_rules::{NamedOpening, Player, Position, Rules};

use super::lessons::LESSONS;
use crate::action::{Action, Refusal, Stride, Topic};
use crate::effect::Effect;
use crate::games::Games;
use crate::pictures::Sheet;
use crate::search::{Finding, Job};
use crate::words::forcing;

/// The rows that are on show at a time.
pub(crate) const PAGE: usize = 10;

#[derive(Clone, Debug)]
pub(crate) struct List {
    pub(crate) topic: Topic,
    pub(crate) selected: usize,
    /// The position that was on show.
    pub(crate) position: Position,
    /// The answers to the first of the [`questions`](Self::questions).
    pub(crate) wins: Vec<Forcing>,
    pub(crate) sheet: Option<Sheet>,
}

impl List {
    pub(crate) fn new(topic: Topic, position: Position, seed: u64) -> Self {
        let sheet = match topic {
            Topic::Sheet(rules, theme) => {
                Some(Sheet::new(rules, theme, None, Sheet::USUAL_COUNT, seed))
            }
            _ => None,
        };
        Self { topic, selected: 0, position, wins: Vec::new(), sheet }
    }

    pub(crate) fn questions(&self) -> [(Player, Means); 4] {
        forcing::questions(&self.position)
    }

    pub(crate) fn themes(rules: Rules) -> Vec<Theme> {
        Theme::ALL.iter().copied().filter(|theme| theme.suits(rules)).collect()
    }

    pub(crate) fn len(&self, games: &Games) -> usize {
        match self.topic {
            Topic::Lessons => LESSONS.len(),
            // The last row is for a sheet.
            Topic::Themes(rules) => Self::themes(rules).len() + 1,
            Topic::Sheet(..) => self.sheet.as_ref().map_or(0, |sheet| sheet.puzzles().len()),
            Topic::Games => games.selection.len(),
            Topic::Openings => NamedOpening::all().len(),
            Topic::Wins => self.wins.len(),
        }
    }

    pub(crate) fn job(&self) -> Option<Job> {
        if let Some(sheet) = &self.sheet {
            let (&Sheet { rules, theme, .. }, (moves, seed)) = (sheet, sheet.wanted()?);
            return Some(Job::Puzzle { rules, theme, moves, may_shorten: true, seed });
        }
        let &(attacker, means) =
            self.questions().get(self.wins.len()).filter(|_| self.topic == Topic::Wins)?;
        Some(Job::Forcing { position: self.position.clone(), attacker, means })
    }

    pub(super) fn receive(&mut self, finding: Finding) -> Option<Effect> {
        match (finding, &mut self.sheet) {
            (Finding::Forcing(found), _) => self.wins.push(found),
            (Finding::Puzzle(found), Some(sheet)) => {
                sheet.add(found.ok());
                return sheet.wanted().is_none().then(|| match sheet.puzzles() {
                    [] => Effect::Notice("No such puzzle was found on this board.".into()),
                    _ => Effect::file("puzzles", sheet.rules, "html", sheet.to_html()),
                });
            }
            _ => {}
        }
        None
    }

    pub(super) fn act(&mut self, action: Action, games: &Games) -> Result<(), Refusal> {
        let wanted = match action {
            Action::GoTo(index) => index,
            Action::Step(Stride::Back) => self.selected.saturating_sub(1),
            Action::Step(Stride::Forward) => self.selected + 1,
            Action::Step(Stride::SkipBack) => self.selected.saturating_sub(PAGE),
            Action::Step(Stride::SkipForward) => self.selected + PAGE,
            _ => return Err(Refusal::NotHere),
        };
        self.selected = wanted.min(self.len(games).saturating_sub(1));
        Ok(())
    }
}
