//! Stepping through the search of one position.

use mnk_ai::textbook::{Algorithm, Request, TooLarge, Tree};
use mnk_rules::Position;

use super::effect::Effect;
use super::review::GameReview;
use crate::output::pairs::Pairings;
use crate::output::tree::steps::{Event, Step, steps};
use crate::play::job::Job;
use crate::tui::command::{Arrow, Command};

/// The largest holds the whole of alpha-beta on tic-tac-toe.
const FIRST_REQUEST: Request =
    Request { algorithm: Algorithm::AlphaBeta, depth: None, usual_nodes: 300, most_nodes: 50_000 };

#[derive(Debug)]
pub(in crate::tui) struct SearchReplay {
    pub(in crate::tui) position: Position,
    /// `None` until the search has run.
    pub(in crate::tui) recording: Option<Recording>,
    /// The review to go back to, if it was opened from one.
    pub(super) review: Option<Box<GameReview>>,
    request: Request,
}

#[derive(Debug)]
pub(in crate::tui) struct Recording {
    pub(in crate::tui) tree: Tree,
    pub(in crate::tui) steps: Vec<Step>,
    /// The step on show.
    pub(in crate::tui) index: usize,
    pub(in crate::tui) pairings: Pairings,
    /// Which of the pairings to draw is on show, in place of the step.
    pub(in crate::tui) pairing: Option<usize>,
}

impl SearchReplay {
    pub(super) fn new(position: Position, review: Option<Box<GameReview>>) -> Self {
        Self { position, recording: None, review, request: FIRST_REQUEST }
    }

    pub(super) fn job(&self) -> Option<Job> {
        self.recording.is_none().then(|| Job::Tree(self.position.clone(), self.request))
    }

    /// Takes the search's result, and returns anything that the player should be told.
    pub(super) fn receive(
        &mut self,
        found: Result<Tree, TooLarge>,
        pairings: Pairings,
    ) -> Option<String> {
        match found {
            Ok(tree) => {
                let steps = steps(&tree);
                self.recording = Some(Recording { tree, steps, index: 0, pairings, pairing: None });
                None
            }
            Err(TooLarge { fitting_depth }) => {
                self.request.depth = Some(fitting_depth);
                Some(format!(
                    "Past depth {fitting_depth}, this search is too long to step through."
                ))
            }
        }
    }

    pub(super) fn update(&mut self, command: Command) -> Option<Effect> {
        let is_at_pairs = self.recording.as_ref().is_some_and(|it| it.pairing.is_some());
        if command == Command::Search || (command == Command::Back && !is_at_pairs) {
            return Some(Effect::Leave);
        }
        let recording = self.recording.as_mut()?;
        let Tree { mut algorithm, mut depth, .. } = recording.tree;
        match command {
            Command::Plus if recording.tree.is_whole() => {
                return Some(Effect::Notice(
                    "This search already goes to the end of the game.".into(),
                ));
            }
            Command::Plus => depth += 1,
            Command::Minus if depth > 1 => depth -= 1,
            Command::Type('a') => {
                algorithm =
                    *Algorithm::ALL.iter().cycle().skip_while(|&&it| it != algorithm).nth(1)?;
            }
            _ => return recording.update(command),
        }
        (self.request, self.recording) =
            (Request { algorithm, depth: Some(depth), ..self.request }, None);
        None
    }
}

impl Recording {
    fn update(&mut self, command: Command) -> Option<Effect> {
        let (steps, index, last) = (&self.steps, self.index, self.steps.len() - 1);
        let next =
            |is_wanted: &dyn Fn(Step) -> bool| (index + 1..=last).find(|&at| is_wanted(steps[at]));
        let depth = steps[index].depth;
        self.index = match command {
            Command::Go(Arrow::Right) | Command::Confirm | Command::Later | Command::Redo => {
                index + 1
            }
            Command::Go(Arrow::Left) | Command::Earlier | Command::Undo => index.saturating_sub(1),
            Command::Go(Arrow::Down) => next(&|step| step.depth <= depth).unwrap_or(last),
            Command::Go(Arrow::Up) => (0..index).rfind(|&at| steps[at].depth <= depth).unwrap_or(0),
            Command::GoTo(index) => index,
            Command::Type('b') => next(&|step| step.depth < depth).unwrap_or(last),
            Command::Type('n') => match next(&|step| step.event == Event::CutOff) {
                Some(cut_off) => cut_off,
                None => return Some(Effect::Notice("This search has no further cut-off.".into())),
            },
            Command::Type('d') => return self.show_next_pairing(),
            Command::Back => index,
            _ => return None,
        }
        .min(last);
        self.pairing = None;
        None
    }

    fn show_next_pairing(&mut self) -> Option<Effect> {
        let count = self.pairings.to_draw().len();
        self.pairing = Some(self.pairing.map_or(0, |shown| shown + 1)).filter(|&next| next < count);
        (count == 0).then(|| Effect::Notice(self.pairings.notes().join(" ")))
    }
}
