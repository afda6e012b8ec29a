//! Nothing that a player has made is lost, and no key or paste does what they did not mean.

use std::fs;

use tempfile::TempDir;

use super::*;
use crate::tui::command::Command;

fn at_home(home: &TempDir) -> Headless {
    let [config, data, state] = ["config", "data", "state"].map(|name| home.path().join(name));
    Headless::new(Start::Menu(None), Store::in_folders(&config, &data, &state), NODES)
}

fn shows(headless: &mut Headless, text: &str) -> bool {
    rows(&headless.draw(100, 30)).concat().contains(text)
}

#[test]
fn a_finished_game_is_listed_until_it_is_deleted() {
    let home = TempDir::new().unwrap();
    let mut first = at_home(&home);
    first.press("\n");
    first.app.paste("3,3,3 a1 b1 a2 b2");
    first.press(";mine\na3\n\x1bo");
    first.assert_shows("x wins");
    drop(first);

    let mut second = at_home(&home);
    assert!(!shows(&mut second, "Continue"));
    second.press("o");
    second.assert_shows("You - AI (max)");
    second.assert_shows(&chrono::Local::now().format("%Y-").to_string());
    second.press("\n,");
    second.assert_shows("mine");
    second.press("x\x1bo");
    second.key(KeyCode::Delete);
    second.key(KeyCode::Delete);
    second.assert_shows("Nothing is saved yet");
    assert_eq!(fs::read_dir(home.path().join("data/mnk/finished")).unwrap().count(), 0);
}

#[test]
fn a_failed_save_is_shown_until_one_succeeds() {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("state"), "").unwrap();
    let mut headless = at_home(&home);
    for keys in ["\n1", "9", "t", "\x1b"] {
        headless.press(keys);
        headless.assert_shows("This game is not being saved");
    }
    headless.press("\n");
    headless.assert_shows("An earlier game is not saved");
    fs::remove_file(home.path().join("state")).unwrap();
    headless.press("5");
    assert!(!shows(&mut headless, "saved"));
    assert_eq!(headless.app.host.store.list().len(), 2);
    headless.app.update(Command::Quit);
    assert!(headless.app.has_quit);
}

#[test]
fn quitting_offers_another_place_for_every_unsaved_game() {
    let home = TempDir::new().unwrap();
    let (taken, free) = (home.path().join("state"), home.path().join("rescue.sgf"));
    fs::write(&taken, "old").unwrap();
    let mut headless = at_home(&home);
    headless.press("\n1\x1b\n9q");
    headless.assert_shows("Quitting would lose a game");
    headless.app.paste(taken.to_str().unwrap());
    headless.app.update(Command::Confirm);
    assert!(!headless.app.has_quit);
    headless.assert_shows("exists already");
    headless.app.update(Command::Quit);
    assert!(headless.app.has_quit, "it asks once");

    headless.press("\x1bq");
    headless.app.paste(free.to_str().unwrap());
    headless.app.update(Command::Confirm);
    assert!(headless.app.has_quit);
    let rescued = fs::read_to_string(free).unwrap();
    assert!(rescued.contains("\n;B[aa];W[") && rescued.contains("\n;B[cc];W["), "{rescued}");
    assert_eq!(fs::read_to_string(taken).unwrap(), "old");
}

#[test]
fn a_review_is_written_into_the_game_only_by_a_save_that_succeeds() {
    let home = TempDir::new().unwrap();
    let mut headless = at_home(&home);
    headless.press("\n2ws\n");
    headless.assert_shows("Not saved");
    assert_eq!(headless.session().tree().comment(0), None);
    headless.press("a\n");
    assert!(headless.session().tree().comment(0).unwrap().starts_with("Review:"));
}

#[test]
fn a_move_typed_as_we_write_it_drops_one_disc() {
    for (keys, moves) in [
        (&["d1\n"][..], " d1"),
        (&["d", "1", "\n"], " d1"),
        (&["4\n"], " d1"),
        (&["dde"], " d1 d2 e1"),
        (&["du"], ""),
        (&["d5\n"], ""),
        (&["h1\n", "9\n"], ""),
    ] {
        let mut headless = weak_game("connect4", Seating::BOTH);
        keys.iter().for_each(|keys| headless.press(keys));
        assert_eq!(headless.game(), format!("7,6,4+gravity{moves}"), "{keys:?}");
    }
}

#[test]
fn a_slip_runs_no_command_and_plays_no_move() {
    for (game, keys) in [
        ("15,15,5 h8", "9j\n"),
        ("15,15,5 h8", "v9j\n"),
        ("15,15,5 h8", "9 j\n"),
        ("15,15,5 h8", "at\n"),
        ("15,15,5 h8", "au\n"),
        ("26,26,5 h8", "9u\n"),
    ] {
        let mut headless = weak_game(game, Seating::BOTH);
        headless.press(keys);
        headless.assert_shows("is not a cell of this board");
        assert_eq!(headless.game(), game);
    }
}

#[test]
fn a_pasted_position_or_record_opens() {
    for (text, game, is_record) in [
        ("connect4 4453\r", "7,6,4+gravity d1 d2 e1 c1", false),
        ("h8 i9", "15,15,5+renju h8 i9", false),
        ("b2 a1", "15,15,5+renju b2 a1", false),
        ("3,3,3 b2", "3,3,3 b2", false),
        ("xo.\r.x.\r..o", "3,3,3 xo./.x./..o x", false),
        ("(;CA[GBK]SZ[9]PB[天元];B[aa];W[bb])", "9,9,5 a9 b8", true),
    ] {
        let home = TempDir::new().unwrap();
        let store = Store::in_folders(home.path(), home.path(), home.path());
        let session = Session::new("renju".parse().unwrap(), Seating::BOTH, Level::Max);
        let mut headless = Headless::hosting(Start::Game, session, store, 50);
        headless.app.paste(text);
        assert_eq!((&*headless.game(), headless.session().is_record()), (game, is_record));
        assert_eq!(
            headless.session().given_name(mnk_rules::Player::X),
            is_record.then_some("天元")
        );
        assert!(
            headless.app.host.store.list().iter().any(|it| headless.app.host.store.is_current(it))
        );
    }
}

#[test]
fn other_pasted_text_is_no_command() {
    let mut headless = weak_game("gomoku h8", Seating::BOTH);
    headless.app.paste("undo quit\r");
    headless.assert_shows("The pasted text is not opened");
    headless.press("yr");
    headless.app.paste("y");
    headless.press("n;");
    headless.app.paste("one\rq two\x1b[2J\r");
    headless.press("\n");
    assert_eq!(headless.session().tree().comment(1), Some("one\nq two\u{fffd}[2J"));
    headless.app.paste("j10\r");
    assert_eq!((&*headless.game(), headless.session().outcome()), ("15,15,5 h8", None));
    headless.press("\n");
    assert_eq!(headless.game(), "15,15,5 h8 j10");
}
