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
        self.replies.by_ref().map(Result::unwrap).find(|line| !line.starts_with("MESSAGE")).unwrap()
    }

    /// The messages before the next reply, and the reply.
    fn hear(&mut self, commands: &str) -> (Vec<String>, String) {
        self.send(commands);
        let mut messages = vec![];
        loop {
            let line = self.replies.next().unwrap().unwrap();
            let Some(message) = line.strip_prefix("MESSAGE ") else { return (messages, line) };
            messages.push(message.to_owned());
        }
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
    for rule in [2, 3, 12, 16] {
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
    engine.send("YXBLOCK\n7,7\n7,8\n8,8\nDONE");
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

#[test]
fn renju_and_both_kinds_of_caro_are_played() {
    let mut engine = Engine::started(15);
    let threat = row(5, &[0, 1, 2, 3], 2);
    let overline = format!("BOARD\n{}{threat}9,9,2\nDONE", row(0, &[0, 1, 2, 4, 5], 1));
    let enclosed = format!("BOARD\n{}{}{threat}DONE", row(0, &[1, 2, 3, 4], 1), row(0, &[0, 6], 2));
    for (rule, after_overline, after_enclosed) in
        [(4, "4,5", "5,0"), (8, "3,0", "4,5"), (9, "4,5", "4,5")]
    {
        assert_eq!(engine.ask(&format!("INFO rule {rule}\n{overline}")), after_overline, "{rule}");
        assert_eq!(engine.ask(&enclosed), after_enclosed, "{rule}");
    }
    // With a stone fewer the engine is o, whose overline wins.
    let as_o = overline.replace("DONE", "11,11,2\nDONE");
    assert_eq!(engine.ask(&format!("INFO rule 4\n{as_o}")), "3,0");
    engine.finish();
}

#[test]
fn swap2_is_opened_and_the_better_side_is_taken() {
    let mut engine = Engine::started(15);
    let opening = engine.ask("SWAP2BOARD\nDONE");
    assert_eq!(
        std::collections::HashSet::<&str>::from_iter(opening.split(' ')).len(),
        3,
        "{opening}"
    );
    assert_eq!(engine.ask("SWAP2BOARD\n7,7\n0,0\n8,8\nDONE"), "SWAP");
    assert_eq!(engine.ask("SWAP2BOARD\n7,7\n0,0\n8,8\n14,0\n8,6\nDONE"), "SWAP");
    // It is x now, and makes its three an open four if o lets it.
    assert_eq!(engine.ask("SWAP2BOARD\n7,7\n0,0\n8,7\n14,0\n9,7\nDONE"), "SWAP");
    assert!([(6, 7), (10, 7)].contains(&engine.ask_move("TURN 0,14")));
    engine.ask_move("SWAP2BOARD\n0,0\n7,7\n14,14\nDONE");
    engine.refuses("SWAP2BOARD\n0,0\n7,7\nDONE", "2 stones");
    engine.refuses("SWAP2BOARD\n0,0\n7,7\n0,0\nDONE", "taken");
    engine.refuses("INFO win_length 3\nSWAP2BOARD\nDONE", "swap2 needs");
    let (messages, _) =
        engine.hear("INFO win_length 5\nYXBOARD\n7,7,2\n0,0,1\n8,8,2\nDONE\nYXSWAP2STEP2\nABOUT");
    assert_eq!(messages, ["SWAP2 SWAP1 YES"]);
    engine.finish();
}

/// `BOARD` lines for stones that make 7,7 a double three.
fn cross(owner: u8) -> String {
    row(7, &[6, 8], owner) + &row(6, &[7], owner) + &row(8, &[7], owner)
}

#[test]
fn the_forbidden_cells_are_blacks_whoever_has_black_and_whoever_is_to_move() {
    let mut engine = Engine::started(15);
    let mut expect = |commands: &str, reply: &str, forbidden: &str| {
        assert_eq!(engine.ask(commands), reply, "{commands}");
        assert_eq!(engine.ask("YXSHOWFORBID"), format!("FORBID {forbidden}."), "{commands}");
    };
    // The opponent's four on the top row forces each answer.
    let (four, three) = (row(0, &[0, 1, 2, 3], 2), row(0, &[0, 1, 2], 2));
    let scattered = |count: usize, owner| row(14, &[0, 2, 4, 6, 8, 10, 12][..count], owner);
    let board = |name, lines: &[&str]| format!("INFO rule 4\n{name}\n{}DONE", lines.concat());

    // The engine is white.
    expect(&board("BOARD", &[&cross(2), &four, &scattered(7, 1)]), "4,0", "0707");
    expect("TAKEBACK 4,0", "OK", "0707");
    expect("TAKEBACK 3,0", "OK", "0707");
    expect("TURN 3,0", "4,0", "0707");
    expect("TAKEBACK 3,0", "OK", "0707");
    expect("TAKEBACK 4,0", "OK", "0707");
    expect(
        &(board("YXBOARD", &[&cross(2), &three, &scattered(6, 1)]) + "\nPLAY 0,9"),
        "0,9",
        "0707",
    );
    expect(&board("BOARD", &[&cross(1), &four, &scattered(1, 2)]), "4,0", "");
    expect("TAKEBACK 4,0", "OK", "");
    expect("TAKEBACK 3,0", "OK", "");

    // The engine is black.
    expect(&board("BOARD", &[&cross(1), &four]), "4,0", "0707");
    let far_apart = row(14, &[0, 3, 6, 9, 12], 1) + &row(11, &[0, 3, 6], 1);
    expect(&board("BOARD", &[&cross(2), &four, &far_apart]), "4,0", "");
    engine.finish();
}

#[test]
fn the_stones_keep_their_colours_after_swap2() {
    let mut engine = Engine::started(15);
    // x's stones are all on the edge, so the engine stays o.
    let (x, y) = engine
        .ask_move("INFO rule 4\nINFO win_length 4\nSWAP2BOARD\n0,3\n7,7\n3,0\n8,7\n14,14\nDONE");
    assert_eq!(engine.ask(&format!("TAKEBACK {x},{y}")), "OK");
    assert_eq!(engine.ask("PLAY 7,9"), "7,9");
    // 8,9 makes two threes of o's stones, and x's are too far apart for any.
    assert_eq!(engine.ask("YXSHOWFORBID"), "FORBID .");
    engine.finish();
}

#[test]
fn asked_again_the_engine_moves_for_the_other_side() {
    let mut engine = Engine::started(15);
    // White has to block black's four, and cannot block the second as well.
    let black = row(0, &[0, 1, 2, 3], 2) + &row(5, &[0, 1, 2, 3], 2);
    let white = row(14, &[0, 2, 4, 6, 8, 10, 12], 1);
    let (_, blocked) = engine.ask_move(&format!("BOARD\n{black}{white}DONE"));
    let (messages, reply) = engine.hear("YXNBEST 1");
    assert_eq!(reply, format!("4,{}", 5 - blocked));
    assert!(messages.contains(&"REALTIME VAL 29999".to_owned()), "{messages:?}");
    engine.finish();
}

#[test]
fn yixin_board_is_told_of_the_search_and_no_other_manager_is() {
    let mut engine = Engine::started(15);
    assert_eq!(engine.hear("TURN 7,7").0, [""; 0]);
    let database =
        "yxquerydatabaseallt\n7,7\ndone\nyxsetdatabase\nbegin\nyxsavedatabase\nyxhashclear";
    let (messages, best) =
        engine.hear(&format!("{database}\nINFO max_node 30000\nyxboard\n7,7,2\ndone\nyxnbest 3"));
    assert!(messages.contains(&format!("REALTIME BEST {best}")), "{messages:?}");
    assert!(messages.last().unwrap().starts_with("(3) depth "), "{messages:?}");

    // Its cells are row first, and its rows are numbered from the bottom.
    assert_eq!(engine.ask("START 9 6"), "OK");
    let four: String = (4..8).map(|column| format!("1,{column},1\n")).collect();
    let (messages, best) = engine.hear(&format!("BOARD\n{four}1,3,2\nDONE"));
    assert_eq!(
        (best.as_str(), &messages[2..]),
        (
            "1,8",
            &["REALTIME VAL 29999", "REALTIME PV i5", "(1) win in 1 ply: i5"].map(String::from)[..]
        )
    );

    let overline = format!("{}{}", row(2, &[0, 1, 2, 4, 5], 1), row(7, &[0, 2, 4, 6, 9], 2));
    assert_eq!(engine.ask("START 15"), "OK");
    assert_eq!(
        engine.ask(&format!("INFO rule 2\nYXBOARD\n{overline}DONE\nYXSHOWFORBID")),
        "FORBID 0302."
    );
    assert_eq!(engine.ask("INFO rule 0\nYXSHOWFORBID"), "FORBID .");
    assert_eq!(engine.finish(), [""; 0]);
}
