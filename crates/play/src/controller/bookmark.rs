//! What is on show, besides the game that is saved.

use mnk_ai::Theme;
use mnk_rules::{Cell, Position, Rules};
use serde::{Deserialize, Serialize};

use super::Controller;
use crate::action::{Action, Topic};
use crate::session::Score;
use crate::study::{Origin, Study};

/// Where the player is in a game, and how they are looking at it. With the game's
/// [`Snapshot`](crate::Snapshot), it lets a host that has lost its controller go on as before.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bookmark {
    /// The moves on show, unless that is the game itself.
    line: Option<Vec<Cell>>,
    is_exploring: bool,
    is_paused: bool,
    shows_values: bool,
    shows_verdicts: bool,
    shows_numbers: bool,
    score: Score,
    studies: Vec<StudyMark>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum StudyMark {
    Setup(Rules),
    Review { ply: usize },
    Puzzles { rules: Rules, seed: u64, moves: Option<u32>, theme: Theme },
    Lesson(usize),
    List(Topic, usize),
    Rules(Rules),
    Replay,
    Editor(Position),
}

/// No study lies over more than three others.
const MOST_STUDIES: usize = 4;

impl Controller {
    /// The number of studies that lie over the game.
    pub fn study_count(&self) -> usize {
        self.studies.len()
    }

    /// Notes what is on show.
    pub fn bookmark(&self) -> Bookmark {
        let (state, session) = (&self.state, self.session());
        let mark = |study: &Study| match study {
            &Study::Setup { rules, .. } => Some(StudyMark::Setup(rules)),
            Study::Review(review) => Some(StudyMark::Review { ply: review.index + 1 }),
            Study::Puzzles(puzzles) => match puzzles.origin {
                Origin::Seeded { seed, moves, theme } => {
                    Some(StudyMark::Puzzles { rules: puzzles.rules, seed, moves, theme })
                }
                Origin::Lesson { lesson, .. } => Some(StudyMark::Lesson(lesson)),
                // They come from a review, which has to be made again first.
                Origin::Mistakes { .. } => None,
            },
            // To make a sheet again would hand out another file.
            Study::List(list) => {
                list.sheet.is_none().then_some(StudyMark::List(list.topic, list.selected))
            }
            &Study::Rules(rules) => Some(StudyMark::Rules(rules)),
            Study::Replay(_) => Some(StudyMark::Replay),
            Study::Editor(position) => Some(StudyMark::Editor(position.clone())),
        };
        Bookmark {
            line: (!session.is_at_game()).then(|| session.game().moves().to_vec()),
            is_exploring: session.is_exploring,
            is_paused: state.paused,
            shows_values: state.shows_values,
            shows_verdicts: state.shows_verdicts,
            shows_numbers: state.shows_numbers,
            score: session.score(),
            studies: self.studies.iter().filter_map(mark).collect(),
        }
    }

    /// Shows the game in hand as `bookmark` says, as far as that is still possible and allowed.
    pub fn return_to(&mut self, bookmark: &Bookmark) {
        self.leave_studies(0);
        self.look(|session| session.show(bookmark.line.as_deref()));
        let may_help = self.state.allows(&Action::ToggleVerdicts);
        let state = &mut self.state;
        state.session.is_exploring = bookmark.is_exploring;
        state.session.carry_score(bookmark.score);
        state.paused = bookmark.is_paused && state.can_pause();
        state.shows_values = bookmark.shows_values && may_help;
        state.shows_verdicts = bookmark.shows_verdicts && may_help;
        state.shows_numbers = bookmark.shows_numbers;
        for mark in bookmark.studies.iter().take(MOST_STUDIES) {
            // A study that is refused is left out, and the game is there all the same.
            let _ = match *mark {
                StudyMark::Setup(rules) => self.act(Action::Consider(rules)),
                StudyMark::Review { ply } => {
                    self.act(Action::Review).and_then(|()| self.act(Action::GoTo(ply)))
                }
                StudyMark::Puzzles { rules, seed, moves, theme } => {
                    self.puzzle_seed = seed;
                    self.act(Action::Puzzles { rules, moves, theme })
                }
                StudyMark::Lesson(lesson) => self.act(Action::Lesson(lesson)),
                StudyMark::List(topic, selected) => {
                    self.act(Action::List(topic)).and_then(|()| self.act(Action::GoTo(selected)))
                }
                StudyMark::Rules(rules) => self.act(Action::ShowRules(rules)),
                StudyMark::Replay => self.act(Action::Replay),
                StudyMark::Editor(ref position) => {
                    self.studies.push(Study::Editor(position.clone()));
                    Ok(())
                }
            };
        }
    }
}
