use std::fs;

use serde_json::json;

use crate::run;

#[test]
fn each_game_of_a_batch_gets_the_answer_that_it_gets_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games");
    // One game names no rule, one is renju, and one is Hex.
    fs::write(&path, "(;B[hh];W[hg])(;RU[renju];B[hh];W[ig])(;GM[11]SZ[15];B[hh];W[aa])").unwrap();
    let arguments = ["openings", "-", "--json", "--games", path.to_str().unwrap()];
    let answers = run(&arguments, "gomoku h8\nrenju h8\ncaro h8\ngomoku h8\n").json();
    let cells = answers.iter().map(|answer| {
        json!(Vec::from_iter(answer["moves"].as_array().unwrap().iter().map(|it| &it["cell"])))
    });
    let expected = [json!(["h9"]), json!(["h9", "i9"]), json!(["h9"]), json!(["h9"])];
    assert_eq!(Vec::from_iter(cells), expected);
}

#[test]
fn a_game_that_is_left_out_of_a_folder_is_named_by_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let bad = folder.path().join("b.sgf");
    fs::write(folder.path().join("a.sgf"), "(;RU[renju];B[hh];W[hg])").unwrap();
    fs::write(&bad, "(;RU[renju];B[hh])(;RU[renju];B[hh];W[hh])").unwrap();
    let read = run(&["openings", "renju", "--games", folder.path().to_str().unwrap()], "");
    let expected = format!("games left out: 1; the first is game 2 of {}: ", bad.display());
    assert!(read.stderr.contains(&expected), "{}", read.stderr);
}
