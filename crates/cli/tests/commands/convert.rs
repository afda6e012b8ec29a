use std::fs;

use crate::{mnk, run};

#[test]
fn says_what_it_drops_and_refuses_to_change_the_game() {
    let converted = mnk("convert --file - --to text", "(;C[hi];B[hh](;W[ig])(;W[aa]))");
    assert_eq!(converted.stdout, "15,15,5 h8 i9\n");
    assert_eq!(converted.stderr, "warning: dropped variations; comments\n");
    assert_eq!(mnk("convert gomoku h8 --to psq", "").stderr, "");
    mnk("convert 4,4,3 --to psq", "").assert_refused("4,4,3 cannot be written as .psq");
    mnk("convert --file - --to psq", "(;)(;)").assert_refused("--index");
}

#[test]
fn the_output_file_is_replaced_whole_or_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game");
    let name = path.to_str().unwrap();
    let convert = |to| run(&["convert", "--file", name, "--to", to, "--output", name], "");
    fs::write(&path, "4x4,3 B2").unwrap();
    assert_eq!(convert("psq").status, 2);
    assert_eq!(fs::read_to_string(&path).unwrap(), "4x4,3 B2");
    assert_eq!((convert("sgf").status, convert("text").status), (0, 0));
    assert_eq!(fs::read_to_string(&path).unwrap(), "4,4,3 b2\n");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn the_input_is_never_replaced_by_less_than_it_holds() {
    let folder = tempfile::tempdir().unwrap();
    let (path, same) = (folder.path().join("games"), folder.path().join(".").join("games"));
    let games = "(;C[hi];B[hh];W[ig])(;B[oo])";
    fs::write(&path, games).unwrap();
    let in_place = ["convert", "--file", path.to_str().unwrap(), "-o", same.to_str().unwrap()];
    for lossy in ["--to text", "--to sgf --index 2", "--to sgf --ply 1"] {
        run(&Vec::from_iter(in_place.into_iter().chain(lossy.split(' '))), "")
            .assert_refused("would be lost");
        assert_eq!(fs::read_to_string(&path).unwrap(), games);
    }
    for file in [
        "Round 3 (;B[hh])",
        "(;B[hh]) by Ann (;B[aa])",
        "# Round 3\ngomoku h8",
        "gomoku h8\nWhat a game",
        "Round 3\nPiskvorky 15x15, 11:11, 0\n8,8,0\n",
        r#"<database><city id="1" name="Tartu"/><game><move>h8</move></game></database>"#,
    ] {
        fs::write(&path, file).unwrap();
        run(&[&in_place[..], &["--to", "sgf"]].concat(), "").assert_refused("would be lost");
        assert_eq!(fs::read_to_string(&path).unwrap(), file);
    }
}

#[test]
fn a_bad_game_spares_the_rest_but_replaces_no_file() {
    let games = "(;B[hh])(;B[aa];W[aa])(;B[oo])";
    let printed = mnk("convert --file - --to text", games);
    printed.assert_refused("game 2");
    assert_eq!(printed.stdout, "15,15,5 h8\n15,15,5 o1\n");

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games");
    let name = path.to_str().unwrap();
    fs::write(&path, games).unwrap();
    run(&["convert", "--file", name, "--to", "sgf", "-o", name], "")
        .assert_refused("is not written");
    assert_eq!(fs::read_to_string(&path).unwrap(), games);
}

#[test]
fn a_file_that_is_not_clean_utf8_is_never_written_over() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game");
    let name = path.to_str().unwrap();
    for old in [&b"(;PB[\xc8\xe2];B[hh])"[..], "(;CA[GBK]PB[天元];B[hh])".as_bytes()] {
        fs::write(&path, old).unwrap();
        run(&["convert", "--file", name, "--to", "sgf", "-o", name], "")
            .assert_refused("not clean UTF-8");
        assert_eq!(fs::read(&path).unwrap(), old);
    }
}

/// A limit on the size of files stands in for a full disk.
#[cfg(unix)]
#[test]
fn a_failed_write_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("game"), "old").unwrap();
    let script = r#"trap '' XFSZ; ulimit -f 0; exec "$0" convert gomoku --to sgf -o game"#;
    let mut shell = std::process::Command::new("sh");
    let output = shell
        .args(["-c", script, env!("CARGO_BIN_EXE_mnk")])
        .current_dir(&folder)
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8(output.stderr).unwrap().contains("cannot write game"));
    assert_eq!(fs::read_to_string(folder.path().join("game")).unwrap(), "old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_link_and_its_permissions_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("file"), folder.path().join("link"));
    fs::write(&file, "old").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&file, &link).unwrap();
    run(&["convert", "b2", "--to", "text", "-o", link.to_str().unwrap()], "");
    assert_eq!(fs::read_to_string(&file).unwrap(), "3,3,3 b2\n");
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
    assert!(link.is_symlink());
}
