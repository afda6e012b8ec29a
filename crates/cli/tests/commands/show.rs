use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use serde_json::json;

use crate::{mnk, run, savings};

const TWO_GAMES: &str = "(;SZ[9]PB[Ann];B[aa];W[bb])\n(;RU[4];B[hh];W[ig];B[ii])";

fn positions(arguments: &str, input: impl AsRef<[u8]>) -> Vec<String> {
    let run = mnk(&format!("show --json {arguments}"), input);
    assert_eq!(run.status, 0, "{}", run.stderr);
    run.json().iter().map(|answer| answer["position"].as_str().unwrap().into()).collect()
}

fn start_batch() -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mnk"));
    command.args(["show", "-", "--json"]);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn draws_the_board_and_reports_the_result() {
    let game = "3,3,3 a1 a2 b1 b2 c1";
    let drawn = format!("{game}\n\n3  . . .\n2  o o .\n1  X X X\n   a b c\n\nx wins: a1 b1 c1\n");
    assert_eq!(mnk(&format!("show {game}"), "").stdout, drawn);
    let won = json!({"position": game, "to_move": null, "result": "x", "declared": null, "line": ["a1", "b1", "c1"], "forbidden": [], "opening": null});
    assert_eq!(mnk(&format!("show {game} --json"), "").json(), [won]);
    let open = json!({"position": "3,3,3", "to_move": "x", "result": null, "declared": null, "line": [], "forbidden": [], "opening": null});
    assert_eq!(mnk("show --json", "").json(), [open]);
}

#[test]
fn reads_back_what_it_draws() {
    let games = [
        "3,3,3",
        "1,1,1 a1",
        "1,3,2 a2 a1",
        "2,2,3 a1 a2 b1 b2",
        "3,3,3+misere a1 a2 b1 b2 c1",
        "3,3,3 xx./.../... o c3",
        "3,3,3 xxx/.../... x",
        "26,26,5+exact x26 o10 a1 z20",
    ];
    assert_eq!(positions("--file -", mnk("show -", games.join("\n")).stdout), games);
    let named = mnk("show --file -", TWO_GAMES).stdout;
    assert_eq!(positions("--file -", named), ["9,9,5 a9 b8", "15,15,5+renju h8 i9 i7"]);
}

#[test]
fn flags_pick_from_a_file_and_fill_its_gaps() {
    assert_eq!(positions("--file - --index 2 --ply 1", TWO_GAMES), ["15,15,5+renju h8"]);
    assert_eq!(positions("--file - --index 1 --as 9,9,4+exact", TWO_GAMES), ["9,9,4+exact a9 b8"]);
    assert_eq!(positions("4x4 -k 3 b2", ""), ["4,4,3 b2"]);
    assert_eq!(positions("--as 5,4,4+misere", ""), ["5,4,4+misere"]);
    mnk("show --file -", "(;)(;RU[go])")
        .assert_refused("game 2: line 1, column 6: the rule `go` is unknown; --as GAME");
    assert!(mnk("show 3,3,3 --as gomoku", "").stderr.contains("read as 3,3,3"));
    mnk("show --file - --index 3", TWO_GAMES).assert_refused("has no game 3");
    mnk("show --file - --ply 3 --index 1", TWO_GAMES).assert_refused("--ply 3 is past");
    mnk("show 4x4", "").assert_refused("-k K");
    for lacking in ["h8i9", "x...\n....", "(;B[ss])"] {
        mnk("show --file -", lacking).assert_refused("--as GAME");
    }
    mnk("show 4,4,3 -k 4", "").assert_refused("contradicts -k 4");
}

#[test]
fn batches_as_windows_and_spreadsheets_save_them() {
    for batch in savings("# games\n\"3,3,3 b2\",,\n\n,,\ngomoku h8") {
        assert_eq!(positions("-", batch), ["3,3,3 b2", "15,15,5 h8"]);
    }
}

#[test]
fn a_batch_answers_each_line_before_the_next_and_survives_a_bad_one() {
    let mut batch = start_batch();
    let (mut input, output) = (batch.stdin.take().unwrap(), batch.stdout.take().unwrap());
    let mut answers = BufReader::new(output).lines();
    for (line, expected) in
        [("b2\r\n", "3,3,3 b2"), ("\n3,3,3 z9\n", r#""line":3"#), ("a1\r", "3,3,3 a1")]
    {
        input.write_all(line.as_bytes()).unwrap();
        assert!(answers.next().unwrap().unwrap().contains(expected));
    }
    drop(input);
    assert_eq!(batch.wait().unwrap().code(), Some(2));
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let mut batch = start_batch();
    drop(batch.stdout.take());
    batch.stdin.take().unwrap().write_all(b"3,3,3\n").unwrap();
    let output = batch.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn no_escape_sequence_is_echoed() {
    let escape = "\x1b[2J";
    for arguments in
        [&["show", escape][..], &["show", "--file", escape], &["show", "--ply", escape], &[escape]]
    {
        run(arguments, "").assert_refused("[2J");
    }
    assert!(!mnk("show --file -", format!("(;PB[{escape}])")).stdout.contains('\x1b'));
}

#[test]
fn input_past_a_limit_is_refused() {
    mnk("show -", " ".repeat(70_000)).assert_refused("line 1: longer than the limit");
    #[cfg(unix)]
    mnk("show --file /dev/zero", "").assert_refused("/dev/zero: larger than the limit");
}

#[test]
fn completions_know_the_commands() {
    assert!(mnk("completions fish", "").stdout.contains("convert"));
}

#[test]
fn ply_does_not_fail_on_what_comes_after_it() {
    for file in ["(;B[hh];W[ig];B[ig];W[aa])", "(;B[hh];W[ig];B[", "gomoku h8 i9 oops"] {
        let run = mnk("show --file - --ply 2 --json", file);
        assert_eq!(run.json()[0]["position"], "15,15,5 h8 i9", "{file}");
        assert!(run.stderr.contains("--ply 2 stops before this"), "{}", run.stderr);
        assert_eq!(mnk("show --file - --ply 3", file).status, 2);
    }
    assert_eq!(mnk("show b2 b2 --ply 1 --json", "").json()[0]["position"], "3,3,3 b2");
}

#[test]
fn forbidden_cells_and_fouls_are_shown_and_read_back() {
    let game = "15,15,5+renju g8 a1 i8 a3 h7 a5 h9 a7";
    assert_eq!(
        mnk(&format!("show --json {game}"), "").json()[0]["forbidden"],
        serde_json::json!(["h8"])
    );
    let lost = &mnk(&format!("show --json {game} h8"), "").json()[0];
    assert_eq!((&lost["result"], &lost["forbidden"]), (&"o".into(), &serde_json::json!([])));
    for (game, words) in [
        (game.to_owned(), "forbidden to x: h8 (a double three)"),
        (format!("{game} h8"), "o wins: h8 is a double three"),
    ] {
        let shown = mnk(&format!("show {game}"), "").stdout;
        assert!(shown.contains(words), "{shown}");
        assert_eq!(positions("--file -", shown), [game]);
    }
}

#[test]
fn the_declared_result_stands_beside_that_of_the_board() {
    let file = "(;SZ[3]MNK[1:3:freestyle]RE[W+R];B[aa];W[ab];B[ba];W[bb];B[ca])";
    let run = mnk("show --file - --json", file);
    assert_eq!((&run.json()[0]["result"], &run.json()[0]["declared"]), (&json!("x"), &json!("o")));
    assert!(run.stderr.contains("the misere rule would explain it"), "{}", run.stderr);
    assert!(mnk("show --file -", file).stdout.ends_with("# declared: o wins\n"));
    assert_eq!(mnk("show --file - --json --ply 4", file).json()[0]["declared"], json!(null));
}

#[test]
fn a_file_or_a_batch_in_another_encoding_gets_one_message_that_names_the_flag() {
    let games = b"(;PB[\xc8\xe2\xe0\xed];B[hh])".repeat(3);
    for (arguments, input) in [("--file -", &games[..]), ("-", b"# \xc8\nb2\n# \xe2\n")] {
        let run = mnk(&format!("show --json {arguments}"), input);
        assert_eq!((run.status, run.stderr.lines().count()), (0, 1), "{}", run.stderr);
        assert!(run.stderr.contains("--encoding"), "{}", run.stderr);
        assert_eq!(mnk(&format!("show {arguments} --encoding windows-1251"), input).stderr, "");
    }
    assert_eq!(mnk("show --json --file - --encoding cp1251", &games).json()[2]["x_name"], "Иван");
    mnk("show -", b"b\x002\0").assert_refused("--encoding utf-16le");
    assert_eq!(positions("- --encoding utf-16le", b"b\x002\0"), ["3,3,3 b2"]);
    mnk("show - --encoding klingon", "").assert_refused("klingon");
}

#[test]
fn a_game_that_is_picked_from_a_cut_file_says_that_it_is_cut() {
    let cut = "<games><game><move>h8</move></game>";
    assert!(mnk("show --file - --index 1", cut).stderr.contains("cut short"));
    mnk("show --file - --index 7", cut).assert_refused("cut short");
}
