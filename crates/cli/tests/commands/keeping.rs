//! What a player has made in plain mode is still there afterwards.

use std::fs;
use std::path::PathBuf;

use assert_cmd::Command;
use tempfile::TempDir;

use crate::Run;

/// Plays in `home`, with `;` between the lines that are typed.
fn play(home: &TempDir, arguments: &str, typed: &str) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mnk"));
    for variable in ["HOME", "APPDATA", "XDG_CONFIG_HOME", "XDG_DATA_HOME"] {
        command.env(variable, home.path());
    }
    command.env("XDG_STATE_HOME", home.path().join("state")).current_dir(home);
    Run::of(
        command
            .arg("play")
            .args(arguments.split_whitespace())
            .write_stdin(typed.replace(';', "\n")),
    )
}

fn named(home: &TempDir, contents: &[u8]) -> PathBuf {
    let path = home.path().join("mnk/games/g.sgf");
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, contents).unwrap();
    path
}

#[test]
fn a_game_outlasts_a_restart_and_its_end_with_its_whole_tree() {
    let home = TempDir::new().unwrap();
    play(
        &home,
        "3,3,3 --side both --names Ann,Bob",
        "a1;b1;back;c3;comment my analysis;return;quit",
    );
    play(&home, "", "continue;a2;b2;a3");
    let listed = play(&home, "", "continue;games;open #1;goto 1;c3;remove #1;no").stdout;
    for text in [
        "There is no unfinished game",
        "Ann - Bob, x wins; Tic-tac-toe, 5 moves",
        "Comment: my analysis",
    ] {
        assert!(listed.contains(text), "no {text:?} in {listed}");
    }
    assert!(!play(&home, "", "remove #1;yes;games").stdout.contains("#1"));
}

#[test]
fn ply_chooses_where_to_look_and_removes_nothing() {
    let home = TempDir::new().unwrap();
    let record = "(;SZ[15]RU[Soosyrv-8]RE[W+R];B[hh];W[ii]C[two];B[jj](;W[aa])(;W[bb]C[side]))";
    for (flags, result) in [("", "RE[W+R]"), ("--side o", "o wins by resignation")] {
        let path = named(&home, record.as_bytes());
        let run = play(
            &home,
            &format!("--file mnk/games/g.sgf --ply 1 {flags}"),
            "moves;comment new;replace g",
        );
        assert!(run.stdout.contains("\n15,15,5+renju h8\n"), "{}", run.stdout);
        let saved = fs::read_to_string(path).unwrap();
        for kept in ["RU[Soosyrv-8]", result, "B[hh]C[new]", "C[two]", "W[bb]C[side]"] {
            assert!(saved.contains(kept), "no {kept} in {saved}");
        }
    }
}

#[test]
fn text_that_was_not_clean_utf8_is_saved_only_under_another_name() {
    let (home, old) = (TempDir::new().unwrap(), b"(;PB[\xc8\xe2\xe0\xed];B[hh])");
    let path = named(&home, old);
    for flags in ["", "--encoding windows-1251"] {
        let run = play(&home, &format!("--open g {flags}"), "i9;replace;replace copy");
        assert!(run.stdout.contains("is not clean UTF-8"), "{}", run.stdout);
        assert_eq!(run.stderr.contains("--encoding"), flags.is_empty());
        assert_eq!(fs::read(&path).unwrap(), old);
    }
    assert!(fs::read_to_string(path.with_file_name("copy.sgf")).unwrap().contains("PB[Иван]"));
}

#[cfg(unix)]
#[test]
fn a_game_that_cannot_be_saved_is_offered_another_place_or_printed() {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("state"), "").unwrap();
    let run = play(&home, "3,3,3 --side both", "a1;b2;quit;export rescue.sgf;quit;c3");
    assert_eq!(run.stderr.matches("This game is not being saved").count(), 2, "{}", run.stderr);
    assert!(
        run.stdout.contains("Type export") && !run.stdout.contains("plays c3"),
        "{}",
        run.stdout
    );
    assert!(
        fs::read_to_string(home.path().join("rescue.sgf")).unwrap().ends_with(";B[ac];W[bb])\n")
    );
    assert!(play(&home, "3,3,3 --side both", "a1").stdout.ends_with(";B[ac])\n"));
    assert!(!play(&home, "3,3,3 --side both", "a1;quit;quit").stdout.contains(";B[ac]"));
}

#[test]
fn opening_the_game_in_hand_says_who_plays_it() {
    let said = play(&TempDir::new().unwrap(), "3,3,3 --names Ann,Bob", "a1;open #1").stdout;
    assert_eq!(said.matches("x: Ann. o: Bob.").count(), 2, "{said}");
}
