//! Searches on a machine that is short of disk or memory.

use std::fs;

use assert_cmd::Command;

use crate::{Run, run};

/// Runs `mnk` with `arguments` under the shell's `ulimit` with `limit`.
fn limited(limit: &str, arguments: &[&str]) -> Run {
    let script = format!(r#"ulimit {limit} && exec "$0" "$@""#);
    Run::of(Command::new("sh").args(["-c", &script, env!("CARGO_BIN_EXE_mnk")]).args(arguments))
}

#[test]
fn a_full_disk_is_told_at_once_and_fails_the_run_but_not_the_proof() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof.journal");
    let solve = ["solve", "7,4,4", "--threads", "1", "--journal", path.to_str().unwrap()];

    let no_header = limited("-f 0", &solve);
    assert!(
        no_header.status == 1 && no_header.stderr.contains("proof.journal"),
        "{}",
        no_header.stderr
    );

    let cut_short = limited("-f 1", &solve);
    let labels = Vec::from_iter(
        cut_short
            .stderr
            .lines()
            .filter_map(|line| line.split_once(": cannot write"))
            .map(|it| it.0),
    );
    assert_eq!((cut_short.status, labels), (1, vec!["warning", "error"]), "{}", cut_short.stderr);
    assert!(cut_short.stdout.starts_with("x to move: draw"));

    let split = ["split", "7,4,4", "--journal", solve[5]];
    assert_eq!(limited("-f 1", &split).status, 1);

    let resumed = run(&solve, "");
    assert!(
        resumed.status == 0 && resumed.stdout.ends_with("this answer rests on the journal\n"),
        "{}",
        resumed.stdout
    );
    assert_eq!(run(&[&solve[..], &["--json"]].concat(), "").json()[0]["source"], "journal");
}

#[cfg(target_os = "linux")]
#[test]
fn tables_keep_within_the_memory_that_the_system_gives() {
    for game in ["5,5,4", "5,4,4", "6,4,4+gravity"] {
        limited("-v 100000", &["count", game]).assert_refused("too large");
    }
    limited("-v 60000", &["verify", "5,5,4", "--level", "easy", "--threads", "1"])
        .assert_refused("too large");
    for game in ["7,4,4", "connect4 4453", "gomoku h8 a1 h9 o1"] {
        let solve = limited("-v 100000", &["solve", game, "--nodes", "100000", "--threads", "2"]);
        assert_eq!(solve.status, 0, "{game}: {}", solve.stderr);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_journal_too_large_for_the_memory_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof.journal");
    let arguments = ["solve", "26,26,26", "--journal", path.to_str().unwrap()];
    let mut text = String::from("mnk-journal 1 26,26,26;\n");
    for number in 0..5_000 {
        let cells = format!("{number:026b}").replace('0', ".").replace('1', "x");
        let claim =
            format!("26,26,26 {cells}{} o\to cannot-win", "/..........................".repeat(25));
        text += &format!("{claim}\t{:08x}\n", crc32fast::hash(claim.as_bytes()));
    }
    fs::write(&path, &text).unwrap();
    let refused = limited("-v 50000", &arguments);
    assert!(refused.status == 1 && refused.stderr.contains("out of memory"), "{}", refused.stderr);
    assert_eq!(fs::read_to_string(&path).unwrap(), text);
}
