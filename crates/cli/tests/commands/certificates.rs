//! `solve --proof` and `check`.

use std::fs;

use super::{mnk, run};

#[test]
fn a_certificate_is_checked_and_a_relabelled_or_foreign_file_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof");
    let name = path.to_str().unwrap();
    let solved = run(&["solve", "3,3,3", "B2", "b1", "--distance", "--json", "--proof", name], "");
    assert_eq!(solved.json()[0]["plies"], 5);
    let checked = &run(&["check", name, "--json"], "").json()[0];
    assert_eq!([&checked["position"], &checked["value"]], ["3,3,3 b2 b1", "win"]);

    let bytes = fs::read(&path).unwrap();
    let body = bytes.strip_prefix(b"mnk-proof 2 win 3,3,3 b2 b1\n").unwrap();
    let forged = mnk("check -", [b"mnk-proof 2 win 3,3,3 b2 a1\n", body].concat());
    assert_eq!(forged.status, 1);
    assert!(forged.stderr.contains("standard input: the proof fails at byte"), "{}", forged.stderr);
    mnk("check -", "(;FF[4]\x1b[2J)").assert_refused("not a certificate");
    mnk("check no-such.proof", "").assert_refused("no-such.proof");
}

#[test]
fn a_proof_that_does_not_finish_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof");
    fs::write(&path, "old").unwrap();
    let name = path.to_str().unwrap();
    let cut = run(&["solve", "8,8,5", "--nodes", "100", "--json", "--proof", name], "");
    assert_eq!((cut.status, cut.json()[0]["value"].as_str()), (0, Some("unknown")));
    assert!(cut.stderr.contains("is not written"), "{}", cut.stderr);
    run(&["solve", "-", "--proof", name], "3,3,3\n4,3,3\n").assert_refused("several games");
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    mnk("solve 8,8,5 --proof no/such/folder", "").assert_refused("no/such/folder");
}

#[test]
fn a_whole_is_checked_only_with_its_parts() {
    let folder = tempfile::tempdir().unwrap();
    let name = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let (whole, open) = (name("whole"), mnk("split 8,7,5", "").stdout);
    let parts: Vec<String> = (0..open.lines().count()).map(|it| name(&it.to_string())).collect();
    for (position, part) in open.lines().zip(&parts) {
        assert_eq!(run(&["solve", position, "--win-only", "--proof", part], "").status, 0);
    }
    assert!(run(&["check", &parts[0]], "").stdout.contains("is not a win for the side to move"));
    let with_parts = |words: &[&str]| {
        run(&words.iter().copied().chain(parts.iter().map(String::as_str)).collect::<Vec<_>>(), "")
    };
    assert_eq!(with_parts(&["solve", "8,7,5", "--proof", &whole, "--parts"]).status, 0);
    with_parts(&["solve", "6,6,5", "--proof", &whole, "--parts"]).assert_refused("not of the game");
    assert!(with_parts(&["check", &whole]).stdout.contains("8,7,5 is a draw"));
    let alone = run(&["check", &whole], "");
    assert!(alone.status == 1 && alone.stderr.contains("was not given"), "{}", alone.stderr);

    let bytes = fs::read(&parts[0]).unwrap();
    fs::write(&parts[0], &bytes[..bytes.len() - 1]).unwrap();
    assert_eq!(with_parts(&["check", &whole]).status, 1);
    assert!(with_parts(&["check", &whole, "--assume"]).stdout.contains("did not check"));
}

#[test]
fn a_certificate_never_replaces_an_input() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.txt");
    std::fs::write(&path, "3,3,3 b2").unwrap();
    let name = path.to_str().unwrap();
    for flag in ["--file", "--journal", "--parts"] {
        run(&["solve", "--proof", name, flag, name], "").assert_refused("would replace");
    }
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "3,3,3 b2");
    mnk("solve --proof -", "").assert_refused("name of a file");
}

#[test]
fn ruling_out_a_win_is_a_whole_answer_if_no_more_is_asked() {
    let answer = mnk("solve 4,4,4 --win-only", "").stdout;
    assert!(
        answer.starts_with("x to move: cannot force a win\n") && !answer.contains("so far"),
        "{answer}"
    );
}
