//! Stepping through the search of one position.

use mnk_ai::textbook::{Algorithm, Request, TooLarge, Tree};
use mnk_rules::Position;

use crate::action::{Action, Refusal, Stride, refuse};
use crate::pictures::pairs::Pairings;
use crate::pictures::tree::steps::{Event, Step, steps};
use crate::search::Job;

/// The largest holds the whole of alpha-beta on tic-tac-toe.
const FIRST_REQUEST: Request =
    Request { algorithm: Algorithm::AlphaBeta, depth: None, usual_nodes: 300, most_nodes: 50_000 };

#[derive(Clone, Debug)]
pub(crate) struct Replay {
    pub(crate) position: Position,
    /// `None` until the search has run.
    pub(crate) recording: Option<Recording>,
    request: Request,
}

#[derive(Clone, Debug)]
pub(crate) struct Recording {
    pub(crate) tree: Tree,
    pub(crate) steps: Vec<Step>,
    /// The step on show.
    pub(crate) index: usize,
    pub(crate) pairings: Pairings,
    /// Which of the pairings to draw is on show, in place of the step.
    pub(crate) pairing: Option<usize>,
}

impl Replay {
    pub(crate) fn new(position: Position) -> Result<Self, Refusal> {
        if position.outcome().is_some() {
            return refuse("The game is over here. Step back to search a position.");
        }
        Ok(Self { position, recording: None, request: FIRST_REQUEST })
    }

    pub(super) fn job(&self) -> Option<Job> {
        self.recording.is_none().then(|| Job::Tree(self.position.clone(), self.request))
    }

    /// Takes the search's result, and returns anything that the player should be told.
    pub(super) fn receive(&mut self, found: Result<Tree, TooLarge>) -> Option<String> {
        match found {
            Ok(tree) => {
                let (steps, pairings) = (steps(&tree), Pairings::of(&self.position));
                self.recording = Some(Recording { tree, steps, index: 0, pairings, pairing: None });
                None
            }
            Err(TooLarge { fitting_depth: depth }) => {
                self.request.depth = Some(depth);
                Some(format!("Past depth {depth}, this search is too long to step through."))
            }
        }
    }

    pub(super) fn act(&mut self, action: Action) -> Result<(), Refusal> {
        let Some(recording) = &mut self.recording else { return Ok(()) };
        let Tree { mut algorithm, mut depth, .. } = recording.tree;
        match action {
            Action::Deepen if recording.tree.is_whole() => {
                return refuse("This search already goes to the end of the game.");
            }
            Action::Deepen => depth += 1,
            Action::Shorten if depth <= 1 => return Ok(()),
            Action::Shorten => depth -= 1,
            Action::Next => {
                let mut later = Algorithm::ALL.into_iter().skip_while(|&it| it != algorithm);
                algorithm = later.nth(1).unwrap_or(Algorithm::ALL[0]);
            }
            Action::NextPairing => return recording.show_next_pairing(),
            action => return recording.go(action),
        }
        (self.request, self.recording) =
            (Request { algorithm, depth: Some(depth), ..self.request }, None);
        Ok(())
    }
}

impl Recording {
    fn go(&mut self, action: Action) -> Result<(), Refusal> {
        let (steps, index, last) = (&self.steps, self.index, self.steps.len() - 1);
        let next =
            |is_wanted: &dyn Fn(Step) -> bool| (index + 1..=last).find(|&at| is_wanted(steps[at]));
        let depth = steps[index].depth;
        let target = match action {
            Action::GoTo(index) => Some(index),
            Action::Step(Stride::Forward) => Some(index + 1),
            Action::Step(Stride::Back) => Some(index.saturating_sub(1)),
            Action::Step(Stride::SkipForward) => next(&|step| step.depth <= depth),
            Action::Step(Stride::SkipBack) => {
                (0..index).rfind(|&at| steps[at].depth <= depth).or(Some(0))
            }
            Action::Step(Stride::Out) => next(&|step| step.depth < depth),
            Action::Step(Stride::CutOff) => match next(&|step| step.event == Event::CutOff) {
                None => return refuse("This search has no further cut-off."),
                cut_off => cut_off,
            },
            _ => return Err(Refusal::NotHere),
        };
        (self.index, self.pairing) = (target.unwrap_or(last).min(last), None);
        Ok(())
    }

    fn show_next_pairing(&mut self) -> Result<(), Refusal> {
        let count = self.pairings.to_draw().len();
        self.pairing = Some(self.pairing.map_or(0, |shown| shown + 1)).filter(|&next| next < count);
        if count == 0 { refuse(self.pairings.notes().join(" ")) } else { Ok(()) }
    }
}
