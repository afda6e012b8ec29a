//! Records, variations, comments and set-up positions.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use fastrand::Rng;
use mnk_play::{Action, Objection};
use mnk_rules::{Cell, GameTree, Record};
use tempfile::TempDir;

use super::*;
use crate::tui::state::{Dialog, Prompt};

/// a1 c3 a3 a2, with b2 c3 and b1 as other second moves.
const RECORD: &str = "(;GM[4]SZ[3]MNK[1:3:freestyle]PB[Ann]PW[Bob];B[ac]
    (;W[ca];B[aa];W[ab]C[Forced.])(;W[bb]C[The only move that draws.];B[ca])(;W[bc]))";
/// Letters that are commands name columns here too.
const WIDE_RECORD: &str =
    "(;GM[4]SZ[26]RE[W+R];B[mm];W[nn](;B[mn];W[ml](;B[oo])(;B[pp];W[qq]))(;B[aa];W[bb]))";
const GRAVITY_RECORD: &str =
    "(;GM[4]SZ[4]MNK[2:3:freestyle:gravity];B[ad];W[bd](;B[ac];W[bc];B[ab])(;B[bc];W[cd]))";

pub(super) fn studying() -> Headless {
    let record = Record::read(RECORD.as_bytes()).unwrap();
    Headless::in_session(Session::from_record(record), NODES)
}

/// `sgf`, opened from the saved games under the name "a".
fn opened(sgf: &str, home: &TempDir, nodes: u64) -> (Headless, PathBuf) {
    let path = home.path().join("mnk/games/a.sgf");
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, sgf).unwrap();
    let store = Store::in_folders(home.path(), home.path(), home.path());
    let mut headless = Headless::new(Start::Menu(None), store, nodes);
    headless.press("o\n");
    (headless, path)
}

/// Every move of `tree`, as the line that leads to it.
fn moves(tree: &GameTree) -> BTreeSet<Vec<Cell>> {
    let (mut tree, mut found, mut lines) = (tree.clone(), BTreeSet::new(), vec![Vec::new()]);
    while let Some(line) = lines.pop() {
        tree.seek(0);
        line.iter().for_each(|&cell| tree.play(cell).unwrap());
        lines.extend(tree.branches(line.len()).map(|cell| [&line[..], &[cell]].concat()));
        found.insert(line);
    }
    found
}

fn read(path: &Path) -> Record {
    Record::read(&fs::read(path).unwrap()).unwrap()
}

#[test]
fn a_record_has_its_names_and_comments_and_no_ai() {
    let mut headless = studying();
    headless.assert_shows("X Ann");
    headless.assert_shows("Forced.");
    headless.press("9");
    assert_eq!(headless.game(), "3,3,3 a1 c3 a3 a2 c1");
    headless.press("ya");
    assert_eq!(headless.session().ply(), 6, "the AI moves once when it is asked");
}

#[test]
fn a_move_in_the_past_is_a_variation_and_is_saved_as_one() {
    let home = TempDir::new().unwrap();
    let (mut headless, path) = opened(RECORD, &home, NODES);
    headless.press(",,5");
    headless.assert_shows("Variation from move 3");
    headless.press(",,");
    headless.assert_shows("Variation from move 3");
    headless.press("s\n\n");
    let saved = read(&path);
    assert_eq!(saved.game().to_string(), "3,3,3 a1 c3 a3 a2");
    assert_eq!((saved.tree().move_count(), saved.comment(4)), (8, Some("Forced.")));
}

#[test]
fn branches_are_taken_in_turn_and_one_can_become_the_game() {
    let mut headless = studying();
    for line in ["a1 b2", "a1 b1", "a1 c3", "a1 b2"] {
        headless.press("/");
        assert_eq!(headless.game(), format!("3,3,3 {line}"));
    }
    headless.press("!");
    assert_eq!(headless.session().main_line().to_string(), "3,3,3 a1 b2 c3");
    assert_eq!(headless.session().tree().move_count(), 7);
}

#[test]
fn a_deletion_says_what_goes_and_needs_a_yes() {
    let mut headless = studying();
    headless.press("/");
    for (answer, left) in [("\n\x1b", 7), ("n", 7), ("y", 5)] {
        headless.key(KeyCode::Delete);
        headless.assert_shows("Delete move 2 of this variation, b2, and the 1 move");
        headless.press(answer);
        assert_eq!(headless.session().tree().move_count(), left);
    }
}

#[test]
fn the_ai_waits_while_a_box_asks_about_the_position() {
    let mut headless = playing("3,3,3");
    headless.key(KeyCode::Char('7'));
    headless.key(KeyCode::Char(';'));
    headless.press("A corner.\n");
    assert_eq!(headless.game(), "3,3,3 a1 b2");
    assert_eq!(headless.session().tree().comment(1), Some("A corner."));
}

#[test]
fn a_comment_is_edited_where_the_caret_is() {
    let mut headless = studying();
    headless.press(";");
    headless.key(KeyCode::Left);
    headless.press(", quite [sic]");
    headless.key(KeyCode::Home);
    headless.key(KeyCode::Delete);
    headless.press("Unf\n");
    assert_eq!(headless.session().tree().comment(4), Some("Unforced, quite [sic]."));
}

#[test]
fn a_save_from_a_review_holds_the_judgements_and_the_better_line() {
    let home = TempDir::new().unwrap();
    let (mut headless, path) =
        opened("(;GM[4]SZ[3]MNK[1:3:freestyle];B[ac];W[ca]C[Mine.];B[aa])", &home, NODES);
    headless.press("ws\n\n");
    let saved = read(&path);
    let comment = saved.comment(2).unwrap();
    assert!(
        comment.starts_with("Mine.\nReview: c3??") && comment.lines().count() == 2,
        "{comment}"
    );
    assert!(saved.tree().branches(1).map(|cell| cell.to_string()).eq(["c3", "b2"]));
}

#[test]
fn words_added_after_a_review_outlast_the_next_one() {
    let home = TempDir::new().unwrap();
    let (mut headless, path) = opened(RECORD, &home, NODES);
    headless.press("ws\n\n\x1b;Too late.\nws\n\n");
    assert!(read(&path).comment(4).unwrap().starts_with("Forced.\nToo late.\nReview: "));
}

#[test]
fn work_on_a_record_is_offered_once_at_the_next_start() {
    let home = TempDir::new().unwrap();
    let (mut headless, _) = opened(RECORD, &home, NODES);
    // Playing on is another game, and undo returns from it to the record.
    headless.press(",,5ygus");
    headless.assert_shows("Name: a_");
    drop(headless);
    let mut store = Store::in_folders(home.path(), home.path(), home.path());
    assert_eq!(store.list().len(), 2);
    assert_eq!(store.latest_unfinished().unwrap().session().unwrap().tree().move_count(), 8);
}

#[test]
fn a_position_is_set_up_with_its_side_to_move() {
    let mut headless = playing("3,3,3 b2 a1");
    headless.press("ye");
    headless.key(KeyCode::Delete);
    headless.press("1233t59s");
    assert_eq!(headless.game(), "3,3,3 xx./.o./..o o");
    headless.assert_shows("O Your move");

    headless.press("ye4t3t6");
    headless.assert_shows("Not placed: ");
    headless.press("s");
    headless.assert_shows("No move can be made in that position.");
    headless.press("\x1b");
    assert_eq!(headless.game(), "3,3,3 xx./.o./..o o");
}

#[test]
fn under_gravity_discs_are_set_up_from_the_bottom() {
    let mut headless = weak_game("3,3,3+gravity", Seating::BOTH);
    headless.press("ye1t11");
    headless.key(KeyCode::Backspace);
    headless.press("s");
    assert_eq!(headless.game(), "3,3,3+gravity .../o../x.. o");
}

/// The keys that change a tree or save it are likelier than the rest.
fn random_keys(rng: &mut Rng) -> Vec<KeyCode> {
    use KeyCode::{Backspace, Char, Delete, Down, End, Enter, Esc, Home, Left, Right, Tab, Up};

    let special = [Enter, Enter, Esc, Up, Down, Left, Right, Home, End, Backspace, Delete, Tab];
    let typed =
        |keys: &str| keys.chars().map(|key| if key == '\n' { Enter } else { Char(key) }).collect();
    match rng.u8(..10) {
        0..=2 => vec![rng.choice(special).unwrap()],
        3..=5 => vec![Char(rng.choice(b",,,.//!uurxy123456789").map(|&key| key.into()).unwrap())],
        6 if rng.bool() => typed(rng.choice(["wz5", "v1\n", "yry+"]).unwrap()),
        6..=8 => vec![Char(rng.char(' '..='~'))],
        _ => {
            typed(rng.choice(["s\n\n", "ws\n\n", "yg", "ya", "yry", "y=y", "ydy", "u3\n"]).unwrap())
        }
    }
}

/// A record may lose moves in two ways, and each asks first: a deletion, and saving another game
/// over it. Otherwise its file, and the tree of any game that would be saved to that file without
/// a name being typed, have every move that they ever had.
#[test]
fn no_keys_lose_a_move_of_a_record_without_a_confirmed_deletion() {
    let has_record = |headless: &Headless| headless.app.host.store.name() == Some("a");
    let is_in_list = |headless: &Headless| headless.app.saved_games.is_some();
    let (mut saves, mut deletions) = (0, 0);
    for (seed, sgf) in (0..45).zip([RECORD, WIDE_RECORD, GRAVITY_RECORD].into_iter().cycle()) {
        let (mut rng, home) = (Rng::with_seed(seed), TempDir::new().unwrap());
        let (mut headless, path) = opened(sgf, &home, 50);
        let mut on_disk = moves(read(&path).tree());
        let mut in_hand = on_disk.clone();
        for key in (0..150).flat_map(|_| random_keys(&mut rng)).collect::<Vec<_>>() {
            let (deletes, replaces) = match (&headless.app.dialog, key) {
                (Some(Dialog::Question(_, Action::Delete)), KeyCode::Char('y' | 'Y')) => {
                    (true, false)
                }
                (Some(Dialog::Prompt(Prompt { objection, .. })), KeyCode::Enter) => {
                    (false, matches!(objection, Some(Objection::Taken(_))))
                }
                _ => (false, false),
            };
            let (doomed, was_in_hand) =
                (headless.session().game().moves().to_vec(), has_record(&headless));
            let was_in_list = is_in_list(&headless);
            headless.key(key);
            if rng.u8(..4) > 0 {
                headless.work();
            }
            if deletes && was_in_hand {
                deletions += 1;
                in_hand.retain(|line| !line.starts_with(&doomed));
                on_disk.retain(|line| !line.starts_with(&doomed));
            }
            if !path.exists() {
                assert!(was_in_list, "seed {seed}: only the list of games deletes a file");
                break;
            }
            let (tree, file) = (moves(headless.session().tree()), moves(read(&path).tree()));
            let is_reopened =
                was_in_list && !is_in_list(&headless) && headless.app.position().is_some();
            if has_record(&headless) && (is_reopened || (replaces && !was_in_hand)) {
                (in_hand, on_disk) = (file.clone(), file.clone());
            }
            assert!(file.is_superset(&on_disk), "seed {seed}: {key} lost a move on disk");
            if has_record(&headless) {
                assert!(tree.is_superset(&in_hand), "seed {seed}: {key} lost a move");
                in_hand = tree;
            }
            if replaces && was_in_hand {
                saves += 1;
                on_disk = file;
            }
        }
    }
    assert!(saves > 20 && deletions > 20, "{saves} saves and {deletions} deletions");
}
