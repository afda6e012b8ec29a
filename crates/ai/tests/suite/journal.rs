//! Proofs that stop, resume and spread over several journals.

use std::fs;
use std::path::Path;

use mnk_ai::{Ai, Journal, JournalError, Limits, Source, Value, Verdict};
use mnk_rules::Position;
use tempfile::tempdir;

use crate::{ai, position};

/// A journal as the first release writes it. Every later release has to read it.
const VERSION_1: &str = include_str!("version-1.journal");

fn open(path: &Path, game: &str) -> Result<Journal, JournalError> {
    Journal::open(path, game.parse().unwrap())
}

fn solve(path: &Path, start: &Position, limits: &Limits) -> Verdict {
    let journal = Journal::open(path, start.rules()).unwrap();
    let verdict = ai(0).with_journal(journal.clone()).solve(start, limits);
    journal.sync().unwrap();
    verdict
}

#[test]
fn a_journal_of_version_1_is_read_whole() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("old");
    fs::write(&path, VERSION_1).unwrap();
    let journal = open(&path, "6,6,5").unwrap();
    assert_eq!((journal.facts_read(), journal.damaged_lines()), (3, 0));
    assert_eq!(fs::read_to_string(&path).unwrap(), VERSION_1);
}

#[test]
fn a_proof_too_long_for_one_run_finishes_over_several() {
    for (game, value) in [
        ("7,4,4", Value::Draw),
        ("6,6,4+gravity", Value::Loss),
        ("5,5,4+gravity+misere", Value::Win),
    ] {
        let (folder, start, limits) =
            (tempdir().unwrap(), position(game), Limits::none().with_nodes(20_000));
        let path = folder.path().join("journal");
        assert_eq!(solve(&path, &start, &limits).value(), None, "{game}");
        assert_eq!(
            (0..200).find_map(|_| solve(&path, &start, &limits).value()),
            Some(value),
            "{game}"
        );
        assert!(solve(&path, &start, &Limits::none()).nodes() < 1_500, "{game}");
    }
}

#[test]
fn under_gravity_a_fact_holds_for_the_mirror_image_and_no_other() {
    let (folder, none) = (tempdir().unwrap(), Limits::none());
    let path = folder.path().join("journal");
    // With two full columns, the stones may also stand on their heads.
    solve(&path, &position("5,4,4+gravity x...o/o...o/o...x/x...x x"), &none);
    let source =
        |diagram| solve(&path, &position(&format!("5,4,4+gravity {diagram} x")), &none).source();
    assert_eq!(source("o...x/o...o/x...o/x...x"), Some(Source::Journal));
    assert_eq!(source("x...x/o...x/o...o/x...o"), None);
}

#[test]
fn a_journal_cut_at_any_byte_opens_and_can_be_joined_to_another() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("journal");
    for length in 0..VERSION_1.len() {
        let cut = &VERSION_1[..length];
        let whole_facts = VERSION_1.lines().skip(1).filter(|line| cut.contains(line)).count();
        fs::write(&path, cut).unwrap();
        for _ in 0..2 {
            assert_eq!(open(&path, "6,6,5").unwrap().facts_read(), whole_facts, "{cut:?}");
        }
        fs::write(&path, format!("{cut}{VERSION_1}")).unwrap();
        assert_eq!(open(&path, "6,6,5").unwrap().facts_read(), 3, "{cut:?}");
    }
}

#[test]
fn a_changed_line_is_skipped_and_windows_line_ends_are_not() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("journal");
    fs::write(&path, VERSION_1.replacen("blocked", "wins", 1).replace('\n', "\r\n")).unwrap();
    let journal = open(&path, "6,6,5").unwrap();
    assert_eq!((journal.facts_read(), journal.damaged_lines()), (2, 1));
}

#[test]
fn other_files_are_refused_and_left_alone() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("journal");
    let cases = [
        (VERSION_1.to_owned(), "6,6,4", "line 1: the journal is about 6,6,5, not 6,6,4"),
        (
            VERSION_1.to_owned(),
            "6,6,5+exact",
            "line 1: the journal is about 6,6,5, not 6,6,5+exact",
        ),
        (
            format!("mnk-journal 1 3,3,3;\n{VERSION_1}"),
            "3,3,3",
            "line 2: the journal is about 6,6,5, not 3,3,3",
        ),
        (
            "mnk-journal 2 whatever\n".into(),
            "3,3,3",
            "line 1: the journal has format version 2, and this release reads only 1",
        ),
        ("my notes\n".into(), "3,3,3", "line 1: this is not a proof journal"),
    ];
    for (text, game, message) in cases {
        fs::write(&path, &text).unwrap();
        assert_eq!(open(&path, game).unwrap_err().to_string(), message);
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn open_positions_solved_apart_finish_the_proof() {
    for (game, value) in [
        ("7,4,4", Value::Draw),
        ("10,5,5", Value::Draw),
        ("7,4,4 a1", Value::Draw),
        ("7,4,4 e3 f1", Value::Win),
        ("7,4,4+gravity", Value::Draw),
        ("6,4,4+gravity+exact", Value::Draw),
        ("6,6,4+gravity", Value::Loss),
        ("5,5,4+gravity+misere", Value::Win),
    ] {
        let (folder, start) = (tempdir().unwrap(), position(game));
        let (whole, part) = (folder.path().join("whole"), folder.path().join("part"));
        let open_positions = || {
            ai(0)
                .with_journal(Journal::open(&whole, start.rules()).unwrap())
                .open_positions(&start, 1, &Limits::none())
                .unwrap()
        };
        assert!(!open_positions().is_empty(), "{game}");
        for round in 0.. {
            let lines = open_positions();
            if lines.is_empty() {
                break;
            }
            assert!(round < 40, "{game} makes no progress");
            for moves in lines {
                solve(
                    &part,
                    &moves.iter().fold(start.clone(), |end, &cell| end.after(cell).unwrap()),
                    &Limits::none(),
                );
                fs::write(&whole, [fs::read(&whole).unwrap(), fs::read(&part).unwrap()].concat())
                    .unwrap();
                fs::remove_file(&part).unwrap();
            }
        }
        let verdict = solve(&whole, &start, &Limits::none());
        assert_eq!(verdict.value(), Some(value), "{game}");
        assert!(
            game == "7,4,4 e3 f1"
                || verdict.nodes() * 2 < ai(0).solve(&start, &Limits::none()).nodes(),
            "{game}"
        );
    }
}

#[test]
fn every_kind_of_proof_of_the_root_is_recorded() {
    // By threats on an open board, at a glance, and after a forced move.
    for game in [
        "9,9,5 e5 a1 e6 i1",
        "9,9,4 e5",
        "3,3,3 a1 b1 a2 b2",
        "3,3,3 a1 b2 a2",
        "connect4 a b a b a b",
        "connect4 d d e e",
        "4,4,3+gravity+misere",
    ] {
        let (folder, start) = (tempdir().unwrap(), position(game));
        let path = folder.path().join("journal");
        assert!(solve(&path, &start, &Limits::none()).value().is_some());
        assert!(fs::read_to_string(&path).unwrap().contains(&format!("{start}\t")), "{game}");
        let mut resumed = ai(0).with_journal(Journal::open(&path, start.rules()).unwrap());
        assert_eq!(resumed.open_positions(&start, 1, &Limits::none()), Ok(vec![]), "{game}");
    }
}

#[test]
fn a_large_board_with_gravity_has_parts_however_good_one_side_looks() {
    let start = position("9,7,4+gravity e1 d1 e2 a1");
    let parts = ai(0).open_positions(&start, 1, &Limits::none()).unwrap();
    assert!(parts.iter().any(|moves| moves.len() == 2), "{parts:?}");
}

#[test]
fn a_recorded_win_by_a_spare_threat_does_not_become_a_pass() {
    let start = position("7,7,4 ..oxox./.oox.x./oxxoo.x/xxxoxo./o.xoxx./..ox.o./..x.o.x x");
    let folder = tempdir().unwrap();
    let path = folder.path().join("journal");
    solve(&path, &start.after("b3".parse().unwrap()).unwrap(), &Limits::none());
    let best = solve(&path, &start, &Limits::none()).best().unwrap();
    assert_eq!(
        ai(0).solve(&start.after(best).unwrap(), &Limits::none()).value(),
        Some(Value::Loss)
    );
}

#[test]
fn an_answer_names_the_journal_once_it_may_rest_on_its_facts() {
    let (folder, start, none) = (tempdir().unwrap(), position("5,4,4"), Limits::none());
    let path = folder.path().join("journal");
    assert_eq!(solve(&path, &start, &none).source(), None);

    let mut resumed = ai(0).with_journal(open(&path, "5,4,4").unwrap());
    let late = position("5,4,4 a1 b1 c1 d1 a2 b2 c2 d2");
    assert_eq!(resumed.solve(&late, &none).source(), None);
    assert_eq!(resumed.solve(&start, &none).source(), Some(Source::Journal));
    // The table now holds what follows from the facts, until another game replaces it.
    assert_eq!(resumed.best(&late, &none).source(), Some(Source::Journal));
    assert_eq!(resumed.analyze(&late, &none).source(), Some(Source::Journal));
    assert_eq!(resumed.solve(&position("3,3,3"), &none).source(), None);
    assert_eq!(resumed.solve(&late, &none).source(), None);
}

#[test]
fn a_win_by_threats_is_split_into_the_replies_to_one_move() {
    let folder = tempdir().unwrap();
    let (path, start) = (folder.path().join("journal"), position("gomoku h8 a1"));
    let ai =
        || Ai::new().with_threads(1).with_journal(Journal::open(&path, start.rules()).unwrap());
    let after =
        |moves: &[_]| moves.iter().fold(start.clone(), |end, &cell| end.after(cell).unwrap());
    let parts = ai().open_positions(&start, 1, &Limits::none()).unwrap();
    let first_move = parts[0][0];
    assert!(
        parts.len() > 10 && parts.iter().all(|moves| moves.len() == 2 && moves[0] == first_move)
    );
    let solved = &parts[parts.len() - 2..];
    for moves in solved {
        assert_eq!(ai().solve(&after(moves), &Limits::none()).value(), Some(Value::Win));
    }
    let left = ai().open_positions(&start, 1, &Limits::none()).unwrap();
    assert!(left.len() < parts.len());
    assert!(left.iter().all(|moves| moves[0] == first_move && !solved.contains(moves)));
}

#[test]
fn each_game_keeps_its_own_journal() {
    let (folder, games) = (tempdir().unwrap(), ["4,3,3", "4,4,3"]);
    let journal = |game: &str| open(&folder.path().join(game), game).unwrap();
    let mut both = games.map(journal).into_iter().fold(ai(0), Ai::with_journal);
    for game in games {
        both.solve(&position(game), &Limits::none());
        assert!(journal(game).facts_read() > 0, "{game}");
    }
}
