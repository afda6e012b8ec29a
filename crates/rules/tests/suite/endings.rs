//! Games that end off the board, and what is known of a game before a fault.

use mnk_rules::{Format, Game, Record};

use crate::{assert_refused, read, warnings};

const PSQ: &str = "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,0\n";
const GAME: &str = "15,15,5 h8 i9";

#[test]
fn a_game_opens_up_to_its_resignation_or_result() {
    let files = [
        "(;B[hh];W[ig];B[resign])",
        "(;B[hh];W[ig];W[Resigns]C[enough];B[pass])",
        "(;B[hh];W[ig];B[timeout])",
        "gomoku\n1. h8 i9\n0-1\n",
        "gomoku\nh8 i9\n\n1/2-1/2\n",
        "gomoku h8 i9\n*",
        "gomoku 1. h8 i9 2. resign 0-1",
        "gomoku 1. h8 i9 2. 0–1",
    ];
    for file in files {
        assert_eq!(read(file), [GAME], "{file}");
    }
    assert_eq!(Record::read(files[3].as_bytes()).unwrap().detail("RE"), Some("W+"));
    assert!(Record::read(files[0].as_bytes()).unwrap().to_sgf().contains("RE[W+R]"));
    assert_refused("(;B[hh];W[resign];W[ig])", "`W[resign]`: the game goes on after this");
}

#[test]
fn an_illegal_last_move_is_a_forfeit_if_the_game_ends_there() {
    let files = [
        format!("{PSQ}9,7,0\n"),
        format!("{PSQ}9,7,0\na\nb\n-1\n2,Freestyle\n"),
        format!("{PSQ}16,1,0\na\nb\n-1\n"),
        "(;RE[W+F];B[hh];W[ig];B[ig])".into(),
        "(;SZ[15]RE[W+F];B[hh];W[ig];B[zz]C[oops])".into(),
        "gomoku h8 i9 i9 0-1".into(),
        "gomoku\n1. h8 i9\n2. i9\n0-1".into(),
    ];
    for file in files {
        assert_eq!(read(&file), [GAME], "{file}");
        assert!(warnings(&file).contains("read as a forfeit, and is not played"), "{file}");
        let record = Record::read(file.as_bytes()).unwrap();
        for sgf in [record.to_sgf(), record.with_detail("RE", "").unwrap().to_sgf()] {
            assert_eq!(read(&sgf), [GAME], "{sgf}");
            assert!(sgf.matches(";B[").count() == 2 || file.contains("16,1"), "{sgf}");
        }
    }
    assert_refused(format!("{PSQ}9,7,0\n1,1,0\n"), "i9 is already taken");
    assert_refused("(;RE[W+F];B[hh];W[hh];B[ig])", "h8 is already taken");
    assert_refused("(;RE[W+F];B[hh];W[tu])", "is not on a 15x15 board");
    assert_refused("gomoku h8 i9 i9", "i9 is already taken");
    assert_refused("gomoku h8 i9 i9j10 0-1", "i9 is already taken");
}

#[test]
fn an_error_holds_the_game_up_to_the_fault() {
    let files = [
        format!("{PSQ}9,7,0\n1,1,0\n"),
        format!("{PSQ}9,x,0\n"),
        "(;B[hh];W[ig];W[aa]C[later])".into(),
        "(;B[hh];W[ig];B[a".into(),
        "gomoku h8 i9 oops".into(),
        "gomoku\n1. h8 i9\n3. a1".into(),
    ];
    for file in files {
        let error = Record::read(file.as_bytes()).unwrap_err();
        let so_far = error.record_so_far().unwrap().clone();
        assert_eq!((&*so_far.game().to_string(), so_far.comment(2)), (GAME, None), "{file}");
        assert!(Format::Sgf.write(&[so_far]).unwrap().dropped().any(|it| it.contains("the fault")));
    }
    let error = "gomoku h8 i9 h8".parse::<Game>().unwrap_err();
    assert_eq!(error.game_so_far().unwrap().to_string(), GAME);
    assert_eq!(Record::read(b"(;SZ[99];B[hh])").unwrap_err().record_so_far(), None);
}
