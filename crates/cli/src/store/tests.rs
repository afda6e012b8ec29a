use std::fs;

use mnk_ai::{Level, Value};
use mnk_play::{Seating, Session};
use mnk_rules::Record;
use tempfile::TempDir;

use super::*;

fn store(home: &TempDir) -> Store {
    Store::in_folders(home.path(), home.path(), home.path())
}

fn session(game: &str) -> Session {
    Session::new(game.parse().unwrap(), Seating::O, Level::Easy)
}

fn opened(game: Result<Opened, StoreError>) -> Session {
    Session::from_record(game.unwrap().record)
}

impl Store {
    fn keep_game(&mut self, game: &str) {
        self.keep(Save::Game(Some(session(game).snapshot().into())));
    }

    fn add_result(&mut self, setup: Setup, result: Value) {
        self.keep(Save::Result(Achievement::Game(setup.rules, setup.level.number(), result)));
    }
}

fn offered(home: &TempDir) -> Option<String> {
    Some(store(home).latest_unfinished()?.session().unwrap().game().to_string())
}

#[test]
fn a_game_is_offered_once_its_window_is_gone() {
    let home = TempDir::new().unwrap();
    let mut first = store(&home);
    first.keep_game("7,6,4+exact d3 d4");
    assert_eq!(offered(&home), None);
    drop(first);
    assert_eq!(offered(&home).unwrap(), "7,6,4+exact d3 d4");

    let (mut second, third) = (store(&home), store(&home));
    let entry = second.latest_unfinished().unwrap();
    let Opened { record, place, .. } = second.open(&entry).unwrap();
    second.go_on_in(place);
    assert_eq!(Session::from_record(record).setup(), session("7,6,4+exact").setup());
    assert!(matches!(third.open(&entry), Err(StoreError::InUse)));
}

#[test]
fn a_game_that_ends_is_kept_but_no_longer_offered() {
    let home = TempDir::new().unwrap();
    let (mut first, mut second) = (store(&home), store(&home));
    second.keep_game("4,4,4 b2");
    first.keep_game("3,3,3 a1 b1 a2 b2");
    second.keep(Save::NextGame);
    first.keep_game("3,3,3 a1 b1 a2 b2 a3");
    drop(first);
    let mut listed =
        Vec::from_iter(second.list().iter().map(|it| it.session().unwrap().game().to_string()));
    listed.sort();
    assert_eq!(listed, ["3,3,3 a1 b1 a2 b2 a3", "4,4,4 b2"]);
    assert_eq!(offered(&home).unwrap(), "4,4,4 b2");
}

#[test]
fn going_back_to_a_game_spares_what_another_window_made_of_it() {
    let home = TempDir::new().unwrap();
    let (mut first, mut second) = (store(&home), store(&home));
    first.keep_game("3,3,3 a1");
    first.keep(Save::NextGame);
    let entry = second.latest_unfinished().unwrap();
    second.go_on_in(second.open(&entry).unwrap().place);
    second.keep_game("3,3,3 a1 b2");
    drop(second);
    // Two writes in one tick of the file system's clock would have the same time.
    fs::File::open(&entry.path).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    first.keep(Save::PreviousGame);
    first.keep_game("3,3,3 a1");
    assert_eq!(first.list().len(), 2);
}

#[test]
fn a_taken_name_is_replaced_only_on_request() {
    let home = TempDir::new().unwrap();
    let mut store = store(&home);
    store.save_as("my game", session("3,3,3 a1").snapshot(), Existing::Keep).unwrap();
    let again = store.save_as("my game", session("3,3,3 b2").snapshot(), Existing::Keep);
    assert!(matches!(again, Err(StoreError::Taken(_))));
    assert_eq!(opened(store.open_named("my game", None)).game().to_string(), "3,3,3 a1");
    store.save_as("my game", session("3,3,3 b2").snapshot(), Existing::Replace).unwrap();
    assert_eq!(opened(store.open_named("my game", None)).game().to_string(), "3,3,3 b2");
    assert!(matches!(store.open_named("../up", None), Err(StoreError::Name(_))));
}

#[test]
fn a_damaged_save_is_reported_and_kept() {
    let home = TempDir::new().unwrap();
    let mut store = store(&home);
    let named = store.save_as("cut", session("3,3,3 a1").snapshot(), Existing::Keep).unwrap();
    let unfinished = home.path().join("mnk/unfinished/old.sgf");
    for path in [&named, &unfinished] {
        write(path, "(;SZ[3];B[a").unwrap();
    }
    assert!(store.save_as("cut", session("3,3,3 b2").snapshot(), Existing::Replace).is_err());
    assert!(store.latest_unfinished().is_none());
    assert!(store.take_warnings()[0].contains("old.sgf"));
    store.keep_game("3,3,3 b2");
    for path in [&named, &unfinished] {
        assert_eq!(fs::read_to_string(path).unwrap(), "(;SZ[3];B[a");
    }
}

#[test]
fn the_last_choices_are_remembered() {
    let home = TempDir::new().unwrap();
    let setup = Setup { clock: "90s+2s".parse().ok(), ..session("9,4,4+misere").setup() };
    store(&home).save_settings(setup);
    assert_eq!(store(&home).load_settings(), setup);
}

#[test]
fn damaged_or_newer_settings_are_reported_and_kept() {
    let home = TempDir::new().unwrap();
    let path = home.path().join("mnk/settings.toml");
    for (text, cause) in [
        ("version = 1\ngame = ", "line 2"),
        ("version = 4\ntheme = 3", "version 4"),
        ("version = 1\ngame = \"99,3,3\"", "99"),
        ("version = 1\nlevle = \"easy\"", "levle"),
    ] {
        write(&path, text).unwrap();
        let mut store = store(&home);
        assert_eq!(store.load_settings(), Setup::first());
        store.save_settings(session("4,4,4").setup());
        let warnings = store.take_warnings();
        assert!(warnings.len() == 1 && warnings[0].contains(cause), "{warnings:?}");
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn what_could_not_be_saved_is_saved_once_it_can_be() {
    // Permissions would not stop root, but a file in the folder's place stops anyone.
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("mnk"), "").unwrap();
    let mut first = store(&home);
    for game in ["3,3,3 a1", "3,3,3 b2"] {
        first.keep(Save::NextGame);
        first.keep_game(game);
        first.add_result(Setup::first(), Value::Win);
        assert!(first.failure().unwrap().starts_with("This game is not being saved"));
    }
    fs::remove_file(home.path().join("mnk")).unwrap();
    first.keep_game("3,3,3 b2 a1");
    assert_eq!((first.failure(), first.list().len()), (None, 2));
    let Setup { rules, level, .. } = Setup::first();
    assert_eq!(store(&home).results().tally(rules, level).unwrap().won, 2);
}

#[test]
fn each_version_of_the_settings_is_read_and_written() {
    let (level, clock) = (Level::new(7).unwrap(), "5m+2s".parse().ok());
    let files = [
        (include_str!("fixtures/settings-1.toml"), session("9,4,4+misere").setup()),
        (
            include_str!("fixtures/settings-2.toml"),
            Setup {
                level,
                clock,
                opening: Some(mnk_rules::OpeningRule::Swap2),
                ..session("connect4").setup()
            },
        ),
        (
            include_str!("fixtures/settings-3.toml"),
            Setup { opening: Some(mnk_rules::OpeningRule::Soosyrv), ..session("renju").setup() },
        ),
    ];
    assert!(settings::to_toml(session("connect4").setup()).starts_with("version = 2"));
    for (text, setup) in files {
        let home = TempDir::new().unwrap();
        write(&home.path().join("mnk/settings.toml"), text).unwrap();
        assert_eq!(store(&home).load_settings(), setup);
        assert_eq!(settings::to_toml(setup), text);
    }
}

#[test]
fn each_version_of_a_saved_game_opens_whole_from_each_folder() {
    let both = Seating::BOTH;
    for (text, game, side, level, clock) in [
        (include_str!("fixtures/game-1.sgf"), "4,4,3+misere b2 a1", Seating::X, "easy", ""),
        (
            include_str!("fixtures/game-1-clock.sgf"),
            "15,15,5+renju h8 i9 j8",
            Seating::O,
            "3",
            "5m+2s",
        ),
        (include_str!("fixtures/game-2.sgf"), "7,6,4+gravity d1 d2 e1", both, "max", ""),
        (include_str!("fixtures/game-3.sgf"), "15,15,5+renju h8 h9 i9 g7 i7 j6", both, "max", ""),
    ] {
        let home = TempDir::new().unwrap();
        for folder in ["games", "unfinished", "finished"] {
            write(&home.path().join(format!("mnk/{folder}/old.sgf")), text).unwrap();
        }
        let store = store(&home);
        let listed = store.list().into_iter().map(|entry| store.open(&entry));
        let all = Vec::from_iter(listed.chain([store.open_named("old", None)]).map(opened));
        assert_eq!(all.len(), 4);
        for read in all {
            let after_version = |sgf: &str| sgf[sgf.find("SZ").unwrap()..].to_owned();
            let setup = read.setup();
            assert_eq!(read.game().to_string(), game);
            assert_eq!(
                (setup.seating, setup.level, setup.clock),
                (side, level.parse().unwrap(), clock.parse().ok())
            );
            assert_eq!(after_version(&read.snapshot().record.to_sgf()), after_version(text));
        }
    }
}

#[test]
fn each_version_of_the_results_is_read_whole() {
    for (text, game, won) in [
        (include_str!("fixtures/results-1.toml"), "gomoku", 2),
        (include_str!("fixtures/results-2.toml"), "3,3,3", 1),
    ] {
        let home = TempDir::new().unwrap();
        write(&home.path().join("mnk/results.toml"), text).unwrap();
        let results = store(&home).results();
        assert_eq!(results.tally(game.parse().unwrap(), Level::Easy).unwrap().won, won);
        assert_eq!(toml::to_string(&results).unwrap(), text);
    }
}

#[test]
fn settings_are_read_as_an_editor_saves_them() {
    let home = TempDir::new().unwrap();
    let path = home.path().join("mnk/settings.toml");
    let text = "\u{feff}version = 2\r\ngame = 'gomoku'\r\nside = 'o'\r\nlevel = 7\r\n";
    let expected = Setup { level: Level::new(7).unwrap(), ..session("gomoku").setup() };
    write(&path, "").unwrap();
    for bytes in [text.into(), Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes))] {
        fs::write(&path, bytes).unwrap();
        assert_eq!(store(&home).load_settings(), expected);
    }
}

#[test]
fn one_window_at_a_time_has_a_game_however_fast_they_come_and_go() {
    let home = TempDir::new().unwrap();
    let (game, holder) = (home.path().join("game.sgf"), std::sync::Mutex::new(()));
    let come_and_go = || {
        for _lock in (0..5000).flat_map(|_| Lock::claim(&game)) {
            let _alone = holder.try_lock().expect("no other window has it");
            std::thread::yield_now();
        }
    };
    std::thread::scope(|scope| (0..4).for_each(|_| _ = scope.spawn(come_and_go)));
}

#[test]
fn a_window_that_only_looks_at_a_game_keeps_no_other_from_it() {
    let home = TempDir::new().unwrap();
    let game = home.path().join("game.sgf");
    let look = fs::File::create(game.with_extension("lock")).unwrap();
    look.lock_shared().unwrap();
    let claim = std::thread::spawn(move || Lock::claim(&game).is_ok());
    std::thread::sleep(std::time::Duration::from_millis(2));
    look.unlock().unwrap();
    assert!(claim.join().unwrap());
}

#[test]
fn an_export_holds_the_game_in_hand_beside_any_that_is_not_saved() {
    let home = TempDir::new().unwrap();
    let (mut store, path) = (store(&home), home.path().join("all.sgf"));
    write(&home.path().join("mnk/finished"), "").unwrap();
    store.keep_game("3,3,3 a1 b1 a2 b2 a3");
    store.keep(Save::NextGame);
    store.keep_game("4,4,4 b2");
    store.export(path.to_str().unwrap(), session("4,4,4 b2").snapshot()).unwrap();
    let text = fs::read_to_string(path).unwrap();
    assert!(text.contains("SZ[3]") && text.contains("SZ[4]"), "{text}");
}

#[test]
fn a_numbered_level_is_saved_so_that_the_first_release_cannot_misread_it() {
    let (home, mut session) = (TempDir::new().unwrap(), session("3,3,3 a1"));
    for (number, name, version) in [(1, "easy", 2), (7, "hard", 2), (4, "medium", 1)] {
        session.apply(Setup { level: Level::new(number).unwrap(), ..session.setup() });
        assert_eq!(session.snapshot().record.tag("level"), Some(name));
        assert!(settings::to_toml(session.setup()).starts_with(&format!("version = {version}")));
        store(&home).save_as("game", session.snapshot(), Existing::Replace).unwrap();
        session = opened(store(&home).open_named("game", None));
        assert_eq!(session.setup().level.number(), number);
    }
}

#[test]
fn two_windows_add_to_the_same_results() {
    let (home, setup) = (TempDir::new().unwrap(), session("gomoku").setup());
    let (mut first, mut second) = (store(&home), store(&home));
    first.add_result(setup, Value::Win);
    second.add_result(setup, Value::Loss);
    first.add_result(setup, Value::Win);
    let text = fs::read_to_string(home.path().join("mnk/results.toml")).unwrap();
    assert_eq!(text, include_str!("fixtures/results-1.toml"));
    assert_eq!(store(&home).results().suggestion(setup.rules), Level::new(3));
}

#[test]
fn windows_that_finish_at_once_lose_no_result() {
    let (home, setup) = (TempDir::new().unwrap(), Setup::first());
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| (0..25).for_each(|_| store(&home).add_result(setup, Value::Draw)));
        }
    });
    assert_eq!(store(&home).results().tally(setup.rules, setup.level).unwrap().drawn, 100);
}

#[test]
fn damaged_or_newer_results_are_reported_and_kept() {
    let home = TempDir::new().unwrap();
    let path = home.path().join("mnk/results.toml");
    let misspelt = include_str!("fixtures/results-1.toml").replace("won", "wno");
    for (text, cause) in [("version = 3", "version 3"), (&*misspelt, "line 7")] {
        write(&path, text).unwrap();
        let mut store = store(&home);
        store.add_result(Setup::first(), Value::Win);
        assert!(store.failure().unwrap().contains(cause), "{:?}", store.failure());
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn a_long_comment_is_saved_and_opens_again() {
    let home = TempDir::new().unwrap();
    let commented = |bytes| {
        let mut tree = mnk_rules::GameTree::from("3,3,3 b2".parse::<mnk_rules::Game>().unwrap());
        tree.set_comment(&"c".repeat(bytes));
        let record = Record::default().with_tree(tree);
        Session::from_record(record)
    };
    store(&home).save_as("long", commented(1_100_000).snapshot(), Existing::Keep).unwrap();
    let too_long =
        store(&home).save_as("long", commented(Record::MAX_BYTES).snapshot(), Existing::Replace);
    assert!(matches!(too_long, Err(StoreError::TooLarge(_))));
    let read = opened(store(&home).open_named("long", None));
    assert_eq!(read.tree().comment(1).unwrap().len(), 1_100_000);
}

#[cfg(unix)]
#[test]
fn new_folders_are_private_and_dead_drafts_go_at_the_next_start() {
    use std::os::unix::fs::PermissionsExt;

    let home = TempDir::new().unwrap();
    let mut first = store(&home);
    first.keep_game("3,3,3 a1");
    first.save_as("one", session("3,3,3 a1").snapshot(), Existing::Keep).unwrap();
    for folder in ["mnk", "mnk/games", "mnk/unfinished"].map(|name| home.path().join(name)) {
        assert_eq!(folder.metadata().unwrap().permissions().mode() & 0o777, 0o700);
        let drafts = [".mnk-a1B2c3", ".mnk-d4E5f6.draft"].map(|name| folder.join(name));
        drafts.iter().for_each(|draft| fs::write(draft, "(;").unwrap());
        assert_eq!(store(&home).list().len(), 2);
        assert!(!drafts.iter().any(|draft| draft.exists()));
    }
}

#[test]
fn results_of_version_2_have_puzzles_and_lessons() {
    let home = TempDir::new().unwrap();
    let (path, mut first) = (home.path().join("mnk/results.toml"), store(&home));
    first.add_result(Setup::first(), Value::Win);
    assert!(fs::read_to_string(&path).unwrap().starts_with("version = 1"));
    let (theme, position) = (mnk_ai::Theme::Fork, "3,3,3 a1 a2 b2 c3".parse().unwrap());
    first.keep(Save::Result(Achievement::Puzzle { theme, position, moves: 2, is_solved: false }));
    first.keep(Save::Result(Achievement::Lesson { lesson: "fork".into() }));
    assert_eq!(fs::read_to_string(&path).unwrap(), include_str!("fixtures/results-2.toml"));
    assert_eq!(
        toml::to_string(&store(&home).results()).unwrap(),
        include_str!("fixtures/results-2.toml")
    );
}

#[test]
fn a_handout_never_replaces_a_file() {
    let folder = TempDir::new().unwrap();
    let store = Store { handouts: Some(folder.path().into()), ..Store::default() };
    for text in ["first", "second"] {
        assert!(store.hand_out("board.svg", text).unwrap().starts_with("Saved as"));
    }
    assert_eq!(
        ["board.svg", "board-2.svg"].map(|it| fs::read_to_string(folder.path().join(it)).unwrap()),
        ["first", "second"]
    );
}
