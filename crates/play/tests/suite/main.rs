//! The game as a host sees it. Every message goes through JSON on its way in or out.

mod clubs;
mod learning;
mod letters;
mod network;
mod random;
mod seats;
mod slices;

use mnk_ai::{Ai, Limits};
use mnk_play::protocol::Request;
use mnk_play::view::GameView;
use mnk_play::{
    Action, Controller, Effect, Effort, Refusal, Save, Search, Seating, Session, Setup, Task,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// What arrives when `message` is sent, which must be the same message.
fn sent<T: Serialize + DeserializeOwned>(message: T) -> T {
    let text = serde_json::to_string(&message).unwrap();
    let read = serde_json::from_str(&text).unwrap_or_else(|error| panic!("{error}: {text}"));
    // SGF's properties may come back in another order.
    let [mut before, mut after] =
        [&text, &serde_json::to_string(&read).unwrap()].map(|it| it.clone().into_bytes());
    before.sort_unstable();
    after.sort_unstable();
    assert!(before == after, "{text}");
    read
}

struct Host {
    controller: Controller,
    ai: Ai,
    per_move: Effort,
    slice: Effort,
    task: Option<Task>,
    search: Option<Search>,
    saves: Vec<Save>,
    requests: Vec<Request>,
    notices: Vec<String>,
    files: Vec<(String, String)>,
}

impl Host {
    fn new(game: &str, seating: Seating) -> Self {
        Self::with_setup(Setup { rules: game.parse().unwrap(), seating, ..Setup::default() })
    }

    fn with_setup(setup: Setup) -> Self {
        let mut host = Self {
            controller: Controller::new(Session::from_setup(setup), 1),
            ai: Ai::new().with_threads(1).with_seed(1).with_memory(16 << 20),
            per_move: Effort::of_nodes(20_000),
            slice: Effort::of_nodes(2_000),
            task: None,
            search: None,
            saves: vec![],
            requests: vec![],
            notices: vec![],
            files: vec![],
        };
        host.carry_out();
        host
    }

    fn carry_out(&mut self) {
        for effect in self.controller.effects().into_iter().map(sent) {
            match effect {
                Effect::Save(save) => self.saves.push(save),
                Effect::Search(task) => {
                    self.search = task.clone().map(|it| Search::new(it, self.per_move, self.slice));
                    self.task = task;
                }
                Effect::Hurry => self.search.as_mut().unwrap().hurry(),
                Effect::Send(request) => self.requests.push(request),
                Effect::File { name, text } => self.files.push((name, text)),
                Effect::OwnGames | Effect::Open(_) => {}
                Effect::Notice(notice) => self.notices.push(notice),
            }
        }
    }

    fn act(&mut self, action: Action) -> Result<(), Refusal> {
        let result = self.controller.act(sent(action));
        self.carry_out();
        result
    }

    fn here(&mut self, action: Action) {
        self.act(action).unwrap();
    }

    /// Runs one slice, and says whether there was a search.
    fn work(&mut self) -> bool {
        let Some(search) = &mut self.search else { return false };
        self.controller.receive(sent(search.run(&mut self.ai, &Limits::none())));
        self.carry_out();
        true
    }

    /// Runs every search to its end, and counts the slices.
    fn finish(&mut self) -> usize {
        std::iter::from_fn(|| self.work().then_some(())).count()
    }

    fn game(&self) -> GameView {
        sent(self.controller.view()).game().unwrap().clone()
    }

    fn moves(&self) -> String {
        mnk_play::words::phrases::cells(
            self.controller.session().main_line().moves().iter().copied(),
        )
    }
}

fn play(cell: &str) -> Action {
    Action::Play(cell.parse().unwrap())
}
