use std::time::Duration;

use mnk_ai::{Ai, Cancel};
use mnk_web::{Output, Visit, Work};
use serde_json::{Value, json};

const MAX_GAME: usize = 1 << 20;

/// A page, and a host whose time passes only when it is told to.
struct Page {
    visit: Visit,
    work: Option<Work>,
    ai: Ai,
    frame: Value,
    sgf: Value,
    notices: Vec<String>,
}

impl Page {
    fn at(address: &str) -> Self {
        Self::arriving(&json!({ "address": address }))
    }

    fn arriving(arrival: &Value) -> Self {
        let (visit, ai) = (Visit::new(None, MAX_GAME, MAX_GAME), Ai::new().with_threads(1));
        let (work, frame, sgf, notices) = Default::default();
        let mut page = Self { visit, work, ai: ai.with_memory(8 << 20), frame, sgf, notices };
        page.send(&json!({ "arrive": arrival }));
        page
    }

    /// The page that a reload gives.
    fn reloaded(&self) -> Self {
        let (address, mark) = (&self.frame["address"], &self.frame["mark"]);
        Self::arriving(&json!({ "address": address, "mark": mark, "stored": { "sgf": self.sgf } }))
    }

    fn send(&mut self, request: &Value) {
        self.visit.read(&request.to_string());
        self.listen();
    }

    fn act(&mut self, action: Value) {
        self.send(&json!({ "act": action }));
    }

    fn listen(&mut self) {
        for output in self.visit.outputs() {
            match output {
                Output::Reply(text) => {
                    let reply: Value = serde_json::from_str(&text).unwrap();
                    reply.get("frame").into_iter().for_each(|it| self.frame = it.clone());
                    reply.get("game").into_iter().for_each(|it| self.sgf = it.clone());
                    let notice = reply["notice"].as_str().or(reply["read"]["Err"].as_str());
                    self.notices.extend(notice.map(String::from));
                }
                Output::Search(task) => {
                    self.work = task.map(|task| Work::new(*task, Duration::from_millis(20)));
                }
                _ => {}
            }
        }
    }

    fn search_a_slice(&mut self) {
        let (sender, reports) = std::sync::mpsc::channel();
        let tell = move |report| sender.send(report).unwrap();
        self.work
            .take_if(|it| it.run(&mut self.ai, Duration::from_millis(10), Cancel::new(), tell));
        reports.try_iter().for_each(|report| self.visit.receive(report));
        self.listen();
    }

    fn set_time(&mut self, milliseconds: u64) {
        self.visit.set_time(Duration::from_millis(milliseconds));
        self.listen();
    }

    /// Every request that the frame offers.
    fn requests(&self) -> Vec<Value> {
        fn gather(value: &Value, found: &mut Vec<Value>) {
            found.extend(value.get("request").filter(|it| !it.is_null()).cloned());
            found.extend(value.get("action").map(|action| json!({ "act": action })));
            value.as_array().into_iter().flatten().for_each(|it| gather(it, found));
            value.as_object().into_iter().flatten().for_each(|(_, it)| gather(it, found));
        }
        let mut found = vec![self.frame["new_game"].clone()];
        for part in ["grid", "calls", "tools", "steps", "more"] {
            gather(&self.frame[part], &mut found);
        }
        found
    }
}

#[test]
fn a_tap_anywhere_in_a_column_drops_a_disc() {
    let page = Page::at("connect4_d_d");
    let spots = page.frame["grid"]["spots"].as_array().unwrap();
    let column = spots.iter().filter(|spot| spot["cell"].as_str().unwrap().starts_with('d'));
    assert_eq!(Vec::from_iter(column.map(|spot| &spot["action"]["play"])), [&json!("d3"); 6]);
}

#[test]
fn the_reply_waits_a_quarter_of_a_second_and_an_undo_drops_it() {
    let mut page = Page::at("3,3,3_a1_a3_b1_b3");
    page.act(json!({ "play_at": "max" }));
    page.act(json!({ "play": "a2" }));
    while page.work.is_some() {
        page.search_a_slice();
    }
    assert_eq!(page.visit.alarm(), Some(Duration::from_millis(250)));
    page.set_time(249);
    assert_eq!(page.frame["status"], "AI is thinking");
    page.set_time(250);
    assert_eq!(page.frame["address"], "3,3,3_a1_a3_b1_b3_a2_c3");

    page.act(json!("undo"));
    page.act(json!({ "play": "b2" }));
    page.search_a_slice();
    page.act(json!("undo"));
    page.set_time(1000);
    assert_eq!(page.frame["address"], "3,3,3_a1_a3_b1_b3");
}

#[test]
fn a_reload_wins_no_time_back() {
    let mut page = Page::at("3,3,3_b2_a1");
    page.send(&json!({ "write": ["clock", "1m"] }));
    page.set_time(20_000);
    assert_eq!(page.reloaded().frame["scene"]["game"]["players"][0]["clock"][0]["secs"], 40);
}

#[test]
fn a_game_has_the_day_on_which_it_is_played() {
    let mut page = Page::arriving(&json!({ "today": "2026-12-30" }));
    page.send(&json!({ "today": "2027-01-02" }));
    page.act(json!({ "play": "b2" }));
    assert!(page.sgf.as_str().unwrap().contains("DT[2027-01-02]"), "{}", page.sgf);
}

#[test]
fn a_game_cannot_grow_past_its_limit_and_still_reloads() {
    let mut page = Page::at("3,3,3_b2_a1");
    let comment = "x".repeat(MAX_GAME * 2 / 3);
    page.act(json!({ "comment": comment }));
    page.act(json!({ "step": "back" }));
    page.act(json!({ "comment": comment }));
    assert_eq!(page.notices, ["A game may take at most 1 MiB here."]);
    assert_eq!(page.reloaded().sgf, page.sgf);
}

#[test]
fn no_game_opens_that_is_past_the_limit_as_sgf() {
    let mut page = Page::at("3,3,3_b2_a1");
    let record = format!("(;SZ[15]C[{}];B[hh])", "x".repeat(MAX_GAME));
    page.act(json!({ "open": { "record": record, "is_autosave": false } }));
    // Each of these letters takes three bytes in UTF-8.
    let file = [b"(;SZ[15]CA[windows-1252]C[", &vec![0x80; MAX_GAME - 99][..], b"];B[hh])"];
    page.visit.read_file(file.concat());
    page.listen();
    assert_eq!(page.frame["address"], "3,3,3_b2_a1");
    assert_eq!(
        page.notices,
        ["A page opens a game as a file.", "A game may take at most 1 MiB here."]
    );
}

#[test]
fn the_games_in_a_browser_are_listed_though_together_they_pass_the_limit_of_one() {
    let mut page = Page::at("3,3,3");
    let sgf = format!("(;SZ[15]C[{}];B[hh])", "x".repeat(MAX_GAME / 2));
    page.act(json!({ "list": "games" }));
    page.send(&json!({ "own_games": [["game.a", sgf], ["game.b", sgf], ["game.c", sgf]] }));
    assert_eq!(page.frame["scene"]["list"]["total"], 3);
}

#[test]
fn what_cannot_be_read_is_told_or_passed_over() {
    let mut page = Page::at("3,3,3_b2_b2");
    assert!(page.notices[0].starts_with("The link is not opened"), "{:?}", page.notices);
    assert_eq!(page.frame["address"], "");
    page.visit.read("{\"act\":");
    page.listen();
    assert!(page.notices[1].contains("not understood"), "{:?}", page.notices);

    let later = json!({
        "address": "4,4,3_b2", "mark": "{\"other\":1}", "stored": { "sgf": "(;" },
        "choices": { "game": "chess" }, "results": [["chess", 1, "win"], 7],
    });
    assert_eq!(Page::arriving(&later).frame["address"], "4,4,3_b2");
}

#[test]
fn whatever_is_pressed_a_reload_shows_the_same_board() {
    let games =
        ["3,3,3", "4,4,3+gravity", "5,5,4+renju", "4,3,3+misere", "3,3,3_b2_a2_a1_c3_c1_b1_a3"];
    for (seed, game) in (0..).zip(games) {
        let (mut rng, mut page) = (fastrand::Rng::with_seed(seed), Page::at(game));
        for step in 1..=120 {
            let request = rng.choice(page.requests()).unwrap();
            page.send(&request);
            page.search_a_slice();
            page.set_time(1000 * step);
            assert!(!page.notices.iter().any(|it| it.contains("not understood")), "{request}");
            // These two start again from a search.
            if ["puzzle", "replay"].iter().all(|it| page.frame["scene"].get(it).is_none()) {
                let again = page.reloaded();
                for part in ["address", "study_count", "title"] {
                    assert_eq!(
                        again.frame[part], page.frame[part],
                        "{game}, step {step}: {request}"
                    );
                }
            }
        }
    }
}

#[test]
fn without_a_server_friends_exchange_links() {
    let site = "https://files.example/mnk/";
    let open = |link: &Value, letter: &Value| {
        let address = link.as_str().unwrap().strip_prefix(site).unwrap().trim_start_matches('#');
        Page::arriving(&json!({ "address": address, "site": site, "letter": letter }))
    };
    let to_send = |page: &Page| page.frame["friend"]["to_send"]["link"].clone();
    let mut ann = open(&json!(site), &Value::Null);
    let mut invite = ann.frame["invitation"]["request"].clone();
    invite["invite"][1] = json!(["abcdefghijkm", "mkjihgfedcba"]);
    ann.send(&invite);
    assert!(to_send(&ann).is_null(), "the first move is hers");
    ann.act(json!({ "play": "b2" }));
    assert_eq!(to_send(&ann), format!("{site}#mail-abcdefghijkm-1-2-free-3,3,3-1b2-end"));

    let mut bob = open(&to_send(&ann), &Value::Null);
    bob.act(json!("hint"));
    assert_eq!(bob.notices, ["The AI helps nobody until this game is over."]);
    assert!(bob.work.is_none());
    bob.act(json!({ "play": "a1" }));
    let ann = open(&to_send(&bob), &ann.frame["address"]);
    assert_eq!([&ann.frame["position"], &ann.frame["status"]], ["3,3,3_b2_a1", "Your move"]);
}
