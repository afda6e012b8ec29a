//! `pbrain-mnk`, driven as a manager drives it.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

/// A move limit that no test would sit out.
const AN_HOUR: &str = "INFO max_node 0\nINFO timeout_turn 3600000";

struct Engine {
    child: Child,
    replies: Lines<BufReader<ChildStdout>>,
}

impl Engine {
    fn new() -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pbrain-mnk"));
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let replies = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut engine = Self { child, replies };
        engine.send("INFO max_node 2000");
        engine
    }

    fn started(size: usize) -> Self {
        let mut engine = Self::new();
        assert_eq!(engine.ask(&format!("START {size}")), "OK");
        engine
    }

    fn send(&mut self, commands: impl AsRef<[u8]>) {
        self.child
            .stdin
            .as_mut()
            .unwrap()
            .write_all(&[commands.as_ref(), b"\r\n"].concat())
            .unwrap();
    }

    fn ask(&mut self, commands: &str) -> String {
        self.send(commands);
        self.replies.next().unwrap().unwrap()
    }

    fn ask_move(&mut self, commands: &str) -> (usize, usize) {
        let reply = self.ask(commands);
        let (x, y) = reply.split_once(',').expect(&reply);
        (x.parse().expect(&reply), y.parse().expect(&reply))
    }

    fn refuses(&mut self, commands: &str, cause: &str) {
        let reply = self.ask(commands);
        assert!(reply.starts_with("ERROR ") && reply.contains(cause), "{commands}: {reply}");
    }

    /// Closes the input and waits for a clean exit. Returns the lines not yet read.
    fn finish(self) -> Vec<String> {
        let output = self.child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
        self.replies.map(Result::unwrap).collect()
    }
}

/// `BOARD` lines for stones in one row.
fn row(y: usize, xs: &[usize], owner: u8) -> String {
    xs.iter().map(|x| format!("{x},{y},{owner}\n")).collect()
}

#[test]
fn the_first_line_out_answers_the_first_command() {
    let mut engine = Engine::new();
    assert!(engine.ask("\nabout").starts_with("name=\"mnk\", version=\""));
    engine.refuses("BEGIN", "START");
    assert_eq!(engine.ask("INFO folder C:\\a b\nstart 15 15"), "OK");
    assert!(engine.finish().is_empty());
}

#[test]
fn owners_come_from_the_third_field_and_board_starts_afresh() {
    let mut engine = Engine::started(20);
    let (own, theirs) = (row(0, &[0, 1, 2, 3], 1), row(19, &[16, 17, 18, 19], 2));
    assert_eq!(engine.ask(&format!("BOARD\n{theirs}{own}DONE")), "4,0");
    assert_eq!(engine.ask(&format!("board\n{theirs}done")), "15,19");
    engine.finish();
}

#[test]
fn the_rule_may_come_after_start_and_is_refused_only_with_a_move() {
    let mut engine = Engine::started(15);
    let overline =
        format!("BOARD\n{}{}DONE", row(0, &[0, 1, 2, 3, 5], 1), row(5, &[0, 1, 2, 3, 9], 2));
    assert_eq!(engine.ask(&overline), "4,0");
    assert_eq!(engine.ask(&format!("INFO rule 1\n{overline}")), "4,5");
    for rule in [2, 4, 8, 9] {
        assert_eq!(engine.ask(&format!("INFO RULE {rule}\nRESTART")), "OK");
        engine.refuses("BEGIN", &format!("rule {rule}"));
    }
    engine.ask_move("INFO rule 0\nBEGIN");
    engine.finish();
}

#[test]
fn x_runs_along_the_width_of_a_rectangle() {
    let mut engine = Engine::new();
    assert_eq!(engine.ask("RECTSTART 12,3"), "OK");
    assert_eq!(engine.ask(&format!("BOARD\n{}DONE", row(2, &[8, 9, 10, 11], 2))), "7,2");
    engine.refuses("TURN 2,8", "2,8 is off the board");
    assert_eq!(engine.ask(&format!("INFO win_length 3\nBOARD\n{}DONE", row(1, &[0, 2], 1))), "1,1");
    engine.finish();
}

#[test]
fn takebacks_and_restarts_free_their_cells() {
    let mut engine = Engine::started(15);
    let (x, y) = engine.ask_move("TURN 7,7");
    engine.refuses(&format!("TURN {x},{y}"), "taken");
    assert_eq!(engine.ask(&format!("TAKEBACK {x},{y}")), "OK");
    assert_eq!(engine.ask("TAKEBACK 7,7"), "OK");
    engine.refuses("TAKEBACK 7,7", "empty");
    for fresh_start in ["RESTART", "START 15"] {
        engine.ask_move("TURN 7,7");
        assert_eq!(engine.ask(fresh_start), "OK");
    }
    engine.ask_move("YXBOARD\n0,0,1\nDONE\nINFO timeout_turn 0\nTURN 7,7");
    engine.refuses("TURN 0,0", "taken");
    engine.finish();
}

#[test]
fn each_bad_command_gets_one_safe_line() {
    let mut engine = Engine::started(15);
    engine.refuses("START 27", "26");
    engine.refuses("TURN -1,99999999999999999999", "not a cell");
    engine.refuses("BOARD\n1,1,1\n1,1,2\nDONE", "1,1 is taken");
    engine.refuses("BOARD\nnonsense\n1,1,1\nDONE", "nonsense");
    engine.refuses("BOARD\n1,1,3\nDONE", "continuous");
    engine.refuses(&format!("BOARD\n{}DONE", row(0, &[0, 1, 2, 3, 4], 2)), "over");
    engine.refuses("INFO timeout_turn soon\nBOARD\nDONE", "timeout_turn");
    engine.send(b"\x1b[2J\xff");
    engine.send("A".repeat(100_000));
    engine.send("SWAP2BOARD\n7,7\n7,8\n8,8\nDONE");
    let replies = engine.finish();
    assert_eq!(replies.len(), 3, "{replies:?}");
    assert!(
        replies
            .iter()
            .all(|line| line.starts_with("UNKNOWN ") && line.len() < 100 && !line.contains('\x1b'))
    );
}

#[test]
fn a_depth_or_a_time_left_sent_before_start_ends_the_search() {
    for limit in ["INFO max_depth 2", "INFO timeout_match 3600000\nINFO time_left 100"] {
        let mut engine = Engine::new();
        assert_eq!(engine.ask(&format!("{AN_HOUR}\n{limit}\nSTART 15 15")), "OK");
        engine.ask_move("TURN 7,7");
        engine.finish();
    }
}

#[test]
fn a_search_ends_with_yxstop_or_with_the_input() {
    let mut engine = Engine::started(15);
    engine.ask_move(&format!("{AN_HOUR}\nINFO max_memory 20000000\nTURN 0,0\nYXSTOP"));
    engine.send("RESTART\nTURN 0,0");
    assert_eq!(engine.finish().len(), 2);
}

#[test]
fn end_ends_a_search_while_the_input_stays_open() {
    let mut engine = Engine::started(15);
    engine.send(format!("{AN_HOUR}\nINFO max_memory 20000000\nTURN 0,0\nEND"));
    let _input = engine.child.stdin.take();
    engine.finish();
}
