//! Verdicts, names, clocks, resigning and draws.

use std::time::Duration;

use mnk_rules::{Player, Record};
use tempfile::TempDir;

use super::*;

fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

/// Ann and Bob on 3x3, with a minute each and five seconds a move.
fn friends() -> Headless {
    let session = Session::new("3,3,3".parse().unwrap(), Seating::BOTH, Level::Max);
    let mut headless = Headless::in_session(session, NODES);
    headless.press("yxAnn\nyoBob\nyt1+5\n");
    headless
}

fn clocks(session: &Session) -> [u64; 2] {
    Player::ALL.map(|player| session.time_left(player).unwrap().as_secs())
}

fn reopened(headless: &Headless) -> Session {
    let sgf = headless.session().snapshot().record.to_sgf();
    Session::from_record(Record::read(sgf.as_bytes()).unwrap())
}

#[test]
fn nothing_is_proved_to_the_players_until_they_ask() {
    for mut headless in [friends(), playing("3,3,3")] {
        headless.press("52");
        for (width, height) in [(100, 30), (40, 12)] {
            assert!(!rows(&headless.draw(width, height)).concat().contains("Proved"));
        }
        headless.press("yv");
        headless.assert_shows("Proved: ");
    }
}

#[test]
fn a_clock_starts_with_the_first_move_and_gains_its_increment() {
    let mut headless = friends();
    headless.app.elapse(seconds(100));
    headless.press("5");
    headless.app.elapse(seconds(20));
    headless.press("1");
    headless.app.elapse(seconds(7));
    assert_eq!(clocks(headless.session()), [58, 45]);
    headless.assert_shows("0:58");

    let again = reopened(&headless);
    assert_eq!((clocks(&again), again.name(Player::O)), ([58, 45], "Bob".to_owned()));
    assert_eq!(again.setup(), headless.session().setup());
}

#[test]
fn a_clock_runs_in_a_variation_but_not_in_a_pause() {
    let mut headless = friends();
    headless.press("5x1");
    headless.app.elapse(seconds(10));
    headless.press("xp");
    headless.app.elapse(seconds(1000));
    assert_eq!(clocks(headless.session()), [65, 50]);
    headless.press("p");
    assert!(headless.app.elapse(seconds(50)));
    headless.assert_shows("Ann wins as x on time.");
    assert_eq!(headless.session().snapshot().record.detail("RE"), Some("B+T"));
}

#[test]
fn a_column_that_is_a_command_too_wins_no_time() {
    let mut headless = weak_game("19,19,5 a1", Seating::BOTH);
    headless.press("yt1\nr");
    headless.app.elapse(seconds(20));
    headless.press("3\n");
    assert_eq!(clocks(headless.session()), [60, 40]);
}

#[test]
fn resigning_needs_a_yes_and_is_saved() {
    let mut headless = friends();
    headless.press("5yr\n");
    headless.assert_shows("Bob, do you resign as o?");
    headless.press("n");
    assert_eq!(headless.session().outcome(), None);
    headless.press("yry");
    headless.assert_shows("Ann wins as x by resignation.");
    assert_eq!(
        Headless::in_session(reopened(&headless), NODES).shown().status,
        "Ann wins as x by resignation."
    );

    headless.press("\n");
    headless.assert_shows("Bob to move");
    assert_eq!(clocks(headless.session()), [60, 60]);
}

#[test]
fn a_draw_needs_the_other_side() {
    let mut headless = friends();
    headless.press("5y=");
    headless.assert_shows("Bob offers a draw. Ann, do you accept?");
    headless.press("y");
    assert_eq!(
        Headless::in_session(reopened(&headless), NODES).shown().status,
        "A draw by agreement."
    );

    // After a1, only b2 holds the draw.
    for (reply, answer) in [("5", "A draw by agreement."), ("3", "The AI declines the draw.")] {
        let mut headless = playing("3,3,3 a1");
        headless.press(&format!("{reply}y="));
        headless.assert_shows(answer);
    }
}

#[test]
fn a_clock_that_cannot_be_read_is_refused_in_its_box() {
    let mut headless = playing("3,3,3");
    headless.press("ytsoon\n");
    headless.assert_shows("Not set: a clock is a time");
    assert_eq!(headless.session().setup().clock, None);
}

#[test]
fn the_set_up_screen_offers_two_people_a_clock_and_remembers_it() {
    let home = TempDir::new().unwrap();
    let store = || Store::in_folders(home.path(), home.path(), home.path());
    let mut headless = Headless::new(Start::Menu(None), store(), NODES);
    assert!(!rows(&headless.draw(80, 24)).concat().contains("Clock"));
    headless.press("kklljjll\n");
    assert_eq!(clocks(headless.session()), [180, 180]);
    assert_eq!(store().load_settings().clock, "3m+2s".parse().ok());
}
