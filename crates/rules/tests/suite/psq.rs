use mnk_rules::{Format, Player, Record};

use crate::{assert_refused, assume, read, read_with, record};

const HEADER: &str = "Piskvorky 15x15, 11:11, 0\r\n";
/// x makes five along the top row with the ninth move, and o moves again.
const PAST_FIVE: &str = "1,1\n1,2\n2,1\n2,2\n3,1\n3,2\n4,1\n4,2\n5,1\n9,9\n";

#[test]
fn shapes_that_programs_and_spreadsheets_write() {
    let files = [
        format!("{HEADER}8,8,120\r\n9,7,0\r\na.zip\r\nb.zip\r\n-1\r\n2,Freestyle15\r\n"),
        format!("{HEADER}8,8\r9,7"),
        format!("Round 3\n\n{HEADER} 8, 8, 0\n\n9, 7, 0\n0\n"),
        "\"Piskvorky 15x15\";\" 11:11\";\" 0\"\n\"8\";\"8\";\"0\"\n9\t7\t0\na;;\n-1;;\n1;Fastgame;\n".into(),
    ];
    for file in files {
        assert_eq!(read(&file), ["15,15,5 h8 i9"], "{file}");
    }
    assert_eq!(
        read(format!("{HEADER}1,1\n-1\nPiskvorky 9x6, 0:0, 1\n9,6")),
        ["15,15,5 a15", "9,6,5 i1"]
    );
}

#[test]
fn the_league_or_a_hint_gives_the_rule() {
    assert_eq!(read(format!("{HEADER}8,8\na\nb\n-1\n1,Standard1")), ["15,15,5+exact h8"]);
    assert_eq!(read_with(format!("{HEADER}8,8"), assume("20,20,6+exact")), ["15,15,6+exact h8"]);
    let renju = Record::read(format!("{HEADER}8,8\na\nb\n-1\n2,Renju").as_bytes()).unwrap();
    assert_eq!(renju.game().to_string(), "15,15,5+renju h8");
    assert_eq!(Player::ALL.map(|side| renju.name(side)), [Some("a"), Some("b")]);
    assert_eq!(read(format!("{HEADER}8,8\n-1\n1,Caro")), ["15,15,5+caro h8"]);
    assert_refused(format!("{HEADER}{PAST_FIVE}"), "when read as 15,15,5");
}

#[test]
fn names_and_the_error_code_may_be_missing() {
    let record = Record::read(format!("{HEADER}8,8,0\n\nengine.exe\n-1\n").as_bytes()).unwrap();
    assert_eq!(Player::ALL.map(|side| record.name(side)), [None, Some("engine.exe")]);
    let record = Record::read(format!("{HEADER}8,8,0\n2\n").as_bytes()).unwrap();
    assert!(record.warnings().eq(["line 3: `2` is read as an error code, not a move"]));
}

#[test]
fn a_damaged_move_is_never_taken_for_a_name() {
    for line in ["9,", "9", "9,x,0", "x,7,0", "9 7 0", "9.7", "9,7,0,0", "9,7.5", "oops"] {
        assert_refused(format!("{HEADER}8,8,0\n{line}\n1,1,0\n"), "line 3");
    }
    for line in ["9,", "9", "9,x,0", "9 7 0", "9，7，0", "9\u{fffd}7"] {
        assert_refused(format!("{HEADER}8,8,0\n{line}\na\nb\n-1"), "line 3");
    }
    assert_refused(format!("{HEADER}8,8,0\n9,"), "line 3");
    assert_refused(format!("{HEADER}16,1,0"), "`16,1,0` is not on a 15x15 board");
    assert_refused(format!("{HEADER}0,1,0"), "`0,1,0` is not on");
    assert_refused("Piskvorky 30x30, 0:0, 0", "the width must be from 1 to 26");
}

#[test]
fn writing_refuses_what_would_change_the_game() {
    let write = |game: &str| Format::Psq.write(&[record(game)]);
    assert_eq!(
        write("9,6,5 a6 i1").unwrap().text(),
        "Piskvorky 9x6, 11:11, 0\r\n1,1,0\r\n9,6,0\r\n-1\r\n"
    );
    let lost = "5,5,5+misere a1 a2 b1 b2 c1 c2 d1 d2 e1";
    for game in ["15,15,4", "4,9,5", "5,5,5 x..../...../...../...../.....", lost] {
        assert!(write(game).is_err(), "{game}");
    }
    assert!(write("5,5,5+misere a1").unwrap_err().to_string().contains("no misere rule"));
    assert!(Format::Psq.write(&[record("gomoku"), record("gomoku")]).is_err());
}

#[test]
fn a_name_cannot_add_to_the_game() {
    for name in ["1,1,0", "1,Standard", "7", "Piskvorky 9x9", "?", "#1", "\"q\"", "Doe, J.", ","] {
        let written = Format::Psq.write(&[record("gomoku h8").with_name(Player::O, name)]).unwrap();
        let again = Record::read(written.text().as_bytes()).unwrap();
        assert_eq!(again.game().to_string(), "15,15,5 h8", "{name}");
        assert_eq!(Player::ALL.map(|side| again.name(side)), [None, Some(name)]);
    }
}
