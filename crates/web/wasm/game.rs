//! The static site's WebAssembly module. `page/app/link/worker.js` calls it, in one Web Worker for the game and another for searches.

use std::time::Duration;

use mnk_ai::{Ai, Cancel, DataFile, Level, Limits};
use mnk_play::Task;
use mnk_rules::{Record, Rules};
use mnk_web::{Output, Visit, Work};
use serde_json::{from_str, to_string};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

/// Memory is cleared as it is allocated here, and a phone has little.
const MEMORY: usize = 64 << 20;
const MOVE_TIME: Duration = Duration::from_secs(1);
/// Every position of Connect Four can be proved, and a search ends once it is. So a slow phone only takes longer.
const CONNECT_FOUR_TIME: Duration = Duration::from_secs(10);
/// A worker cannot be interrupted, so the next search may have to wait this long.
const LONGEST_SLICE: Duration = Duration::from_millis(400);

#[wasm_bindgen]
extern "C" {
    /// Sends a message to the page. The worker defines these.
    #[wasm_bindgen(js_name = postText)]
    fn post_text(kind: &str, text: &str);
    #[wasm_bindgen(js_name = postBytes)]
    fn post_bytes(kind: &str, bytes: Vec<u8>);
}

/// A [`Visit`]. Each call takes the time in milliseconds, and returns how many may pass before the next [`tick`](Self::tick).
#[wasm_bindgen]
pub struct Game(Visit);

#[wasm_bindgen]
impl Game {
    /// The browser keeps its games.
    pub fn start() -> Self {
        Self(Visit::new(None, Record::MAX_BYTES, Record::MAX_BYTES))
    }

    /// Takes a text message from the page.
    pub fn read(&mut self, now: f64, message: &str) -> Option<f64> {
        self.at(now, |visit| visit.read(message))
    }

    /// Takes a file from it.
    pub fn read_file(&mut self, now: f64, file: Vec<u8>) -> Option<f64> {
        self.at(now, |visit| visit.read_file(file))
    }

    /// Takes the engine's report.
    pub fn receive(&mut self, now: f64, report: &str) -> Result<Option<f64>, JsError> {
        let report = from_str(report)?;
        Ok(self.at(now, |visit| visit.receive(report)))
    }

    /// Takes nothing but the time.
    pub fn tick(&mut self, now: f64) -> Option<f64> {
        self.at(now, |_| ())
    }

    fn at(&mut self, now: f64, change: impl FnOnce(&mut Visit)) -> Option<f64> {
        self.0.set_time(Duration::from_secs_f64(now / 1000.0));
        change(&mut self.0);
        for output in self.0.outputs() {
            match output {
                Output::Reply(reply) => post_text("reply", &reply),
                Output::Search(task) => post_text("task", &to_string(&task).expect("it is JSON")),
                Output::Hurry => post_text("hurry", ""),
                Output::Load(file) => post_text("data", file.name()),
                Output::Check(certificate) => post_bytes("certificate", certificate),
                Output::Join(_) | Output::Send(_) => unreachable!("this visit has no server"),
            }
        }
        self.0.alarm().map(|time| 1000.0 * time.as_secs_f64())
    }
}

/// The AI, and the search in hand.
#[wasm_bindgen]
pub struct Engine(Ai, Option<Work>);

#[wasm_bindgen]
impl Engine {
    /// It has no search yet.
    pub fn idle() -> Self {
        Self(Ai::new().with_threads(1).with_memory(MEMORY), None)
    }

    /// Drops the search in hand for this task, which may be `null`.
    pub fn start(&mut self, task: &str) -> Result<(), JsError> {
        self.1 = from_str::<Option<Task>>(task)?.map(|task| {
            let is_perfect = (task.rules(), task.level()) == (Rules::CONNECT_FOUR, Level::Max);
            Work::new(task, if is_perfect { CONNECT_FOUR_TIME } else { MOVE_TIME })
        });
        Ok(())
    }

    /// Makes the next slice the last.
    pub fn hurry(&mut self) {
        self.1.iter_mut().for_each(Work::hurry);
    }

    /// Runs one slice of the search, and says whether there are more.
    pub fn work(&mut self) -> bool {
        let tell = |report| post_text("report", &to_string(&report).expect("it is JSON"));
        self.1.take_if(|work| work.run(&mut self.0, LONGEST_SLICE, Cancel::new(), tell));
        self.1.is_some()
    }
}

/// Takes the book or the weights of this name.
#[wasm_bindgen]
pub fn load(name: &str, bytes: Vec<u8>) -> Result<(), JsError> {
    let file = DataFile::ALL.iter().find(|file| file.name() == name);
    file.map(|file| file.load(bytes)).ok_or_else(|| JsError::new("there is no such file"))
}

/// For the benchmark: what `mnk solve` or else `mnk best` would search on one thread, as nodes and seconds.
#[wasm_bindgen]
pub fn measure(position: &str, solves: bool, nodes: u32) -> Result<Vec<f64>, JsError> {
    let mut ai = Ai::new().with_threads(1).with_memory(MEMORY).with_seed(1);
    let (position, limits) = (position.parse()?, Limits::none().with_nodes(nodes.into()));
    let verdict = if solves { ai.solve(&position, &limits) } else { ai.best(&position, &limits) };
    Ok(vec![verdict.nodes() as f64, verdict.elapsed().as_secs_f64()])
}
