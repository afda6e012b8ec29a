//! The ladder: a first game, the results that are kept, and the level that comes next.

use mnk_play::Tally;
use mnk_rules::Rules;
use tempfile::TempDir;

use super::*;

/// The game as `mnk` alone starts it.
fn launch(home: &TempDir) -> Headless {
    let mut store = Store::in_folders(home.path(), home.path(), home.path());
    let session = Session::from_setup(store.load_settings());
    Headless::hosting(Start::Menu(None), session, store, NODES)
}

fn level(headless: &Headless) -> u8 {
    headless.session().setup().level.number()
}

fn tally(home: &TempDir, level: u8) -> Tally {
    let store = Store::in_folders(home.path(), home.path(), home.path());
    store.results().tally(Rules::default(), Level::new(level).unwrap()).unwrap_or_default()
}

/// Follows the hints, in rematches if need be, and returns the number of draws before the win.
fn win(headless: &mut Headless) -> u32 {
    for draws in 0..20 {
        while headless.session().outcome().is_none() {
            headless.press("t\n");
        }
        if headless.shown().status == "You win!" {
            return draws;
        }
        headless.press("\n");
    }
    panic!("level {} was not beaten", level(headless));
}

#[test]
fn a_first_game_can_be_won_and_leads_to_the_next_level() {
    let home = TempDir::new().unwrap();
    let mut headless = launch(&home);
    headless.press("\n");
    assert_eq!(level(&headless), 2);
    let drawn = win(&mut headless);
    headless.assert_shows(&format!(
        "At level 2: 1 won, {drawn} drawn, 0 lost. Press + to try level 3."
    ));
    headless.press("+");
    headless.assert_shows("AI (level 3)");
    win(&mut headless);
    assert_eq!((tally(&home, 2), tally(&home, 3).won), (Tally { won: 1, drawn, lost: 0 }, 1));
    headless.press("\x1b");
    assert_eq!(headless.app.menu.setup.level.number(), 4);

    let mut next_day = launch(&home);
    next_day.press("k");
    next_day.assert_shows("4 medium     -     -     -  ◂ next");
    next_day.press("\n");
    assert_eq!(level(&next_day), 4);
}

#[test]
fn the_unbeatable_level_is_one_key_away() {
    let mut headless = launch(&TempDir::new().unwrap());
    headless.assert_shows("m  Play the unbeatable AI");
    headless.press("m");
    assert_eq!(level(&headless), 10);
}

#[test]
fn a_game_counts_once_and_only_from_the_empty_board_against_the_ai() {
    let home = TempDir::new().unwrap();
    let mut headless = launch(&home);
    headless.press("\n5yryuyry");
    assert_eq!(tally(&home, 2), Tally { won: 0, drawn: 0, lost: 1 });
    headless.press("\nyry");
    headless.assert_shows("Press - to try level 1.");

    for (game, side) in [("3,3,3 a1 b1 a2 b2", Seating::X), ("3,3,3", Seating::BOTH)] {
        let mut headless = weak_game(game, side);
        headless.press("yry");
        assert!(headless.session().outcome().is_some());
        assert_eq!(headless.app.host.store.results().suggestion(Rules::default()), None);
    }
}

#[test]
fn another_game_has_its_own_suggestion_unless_a_level_was_chosen() {
    let home = TempDir::new().unwrap();
    let mut headless = launch(&home);
    headless.press("\n");
    win(&mut headless);
    let levels = ["l", "lh", "k7jlh", "k10jlh"].map(|keys| {
        let mut headless = launch(&home);
        headless.press(keys);
        headless.app.menu.setup.level.number()
    });
    assert_eq!(levels, [2, 3, 7, 10]);
}
