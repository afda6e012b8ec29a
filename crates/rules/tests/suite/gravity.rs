//! Gravity in the notation and in files.

use mnk_rules::{Format, Game, Record, Rules};

use crate::{assert_refused, assume, read, read_with, record};

const OPENING: &str = "7,6,4+gravity d1 d2 e1 c1";

#[test]
fn games_and_columns_as_people_type_them() {
    let same: &[(&str, &[&str])] = &[
        (
            "7,6,4+gravity",
            &[
                "connect4",
                "Connect-4",
                "Connect 4",
                "Connect Four",
                "connect4+gravity",
                "connect4.gamesolver.org",
            ],
        ),
        (
            "7,6,4+gravity+misere",
            &["connect4+misere", "7,6,4+misere+gravity", "7,6,4 + GRAVITY + misère"],
        ),
        (
            OPENING,
            &[
                "connect4 4453",
                "connect4 4 4 5 3",
                "connect4,4,4,5,3",
                "connect4: 4-4-5-3",
                "connect 4 4453.",
                "connect4 4453 1-0",
                "connect4 445 c1",
                "connect4 4 4 5 c",
                "Connect4 D d e c",
                "connect4 ddec",
                "connect4 d1d2ec1",
                "connect4 1. d1 d2 2. e1 c1",
                "connect4 1.4 2.4 3.5 4.3",
                "connect4 1) 4 4 2) 5 3!",
                "7,6,4+gravity ４４５３",
                "https://connect4.gamesolver.org/en/?pos=4453",
                "http://connect4.gamesolver.org/solve?pos=4453",
                "connect4.gamesolver.org/?lang=fr&pos=4453&x=1#top",
                "<https://connect4.gamesolver.org?pos=44> 5 3",
            ],
        ),
        (
            "26,2,4+gravity x1 o1 x2",
            &["26,2,4+gravity x o x", "26,2,4+gravity xox", "26,2,4+gravity 1 x o 2 x"],
        ),
        ("15,1,4+gravity x.............. o o1", &["15,1,4+gravity x.............. o o"]),
        ("2,2,3+gravity xo/ox x", &["2,2,3+gravity xo ox", "2,2,3+gravity x o / o x"]),
        ("3,2,3+gravity .../x.. o a2", &["3,2,3+gravity .../x.. 1", "3,2,3+gravity ... x.. o a"]),
    ];
    for &(canonical, spellings) in same {
        for spelling in spellings {
            let game = spelling.parse::<Game>().map(|game| game.to_string());
            assert_eq!(game.as_deref(), Ok(canonical), "{spelling}");
            assert_eq!(read(spelling), [canonical], "{spelling}");
        }
    }
    assert_eq!("connect four".parse(), Ok(Rules::CONNECT_FOUR));
}

#[test]
fn hints_bring_gravity_and_override_nothing() {
    let parse = |text| Game::parse_with(text, assume("connect4")).map(|game| game.to_string());
    for moves in ["4453", "4,4,5,3", "4 4 5 3", "ddec", "7x6 d d e c"] {
        assert_eq!(parse(moves).unwrap(), OPENING);
        assert_eq!(read_with(moves, assume("connect4")), [OPENING]);
    }
    assert_eq!(parse("5x4+misere 3").unwrap(), "5,4,4+gravity+misere c1");
    assert_eq!(parse("7,6,4 d4").unwrap(), "7,6,4 d4");
    assert!(parse("4,4").unwrap_err().to_string().contains("`4,4` may be a size or two columns"));
    assert_eq!(read_with(record("7,6,4 d4").to_sgf(), assume("connect4")), ["7,6,4 d4"]);
    assert_eq!(read_with("(;B[df];W[de])", assume("connect4")), ["7,6,4+gravity d1 d2"]);
    assert!(read_with("4453\n4454", assume("connect4"))[0].contains("or be another game"));
}

#[test]
fn errors_name_the_word_and_the_cause() {
    let cases = [
        ("connect4 48", "`48`: there is no column 8: columns run 1 to 7"),
        ("connect4 330", "`330`: there is no column 0"),
        ("connect4 0", "`0`: there is no column 0"),
        ("connect4 3-3-1-0", "there is no column 0"),
        ("connect4 d h", "`h`: there is no column h: columns run a to g"),
        ("connect4 4444444", "`4444444`: move 7: column d is full"),
        ("connect4 444444 d6", "`d6`: move 7: column d is full"),
        ("connect4 d2", "d2 would float: a stone in column d falls to d1"),
        ("connect4 12121212", "move 8: b4 comes after the end"),
        ("connect4 1 d1 2 d2", "`1` may be a column or a move number"),
        ("connect4 1. 4 4 3. 5", "`3.` is out of order"),
        ("connect4 1. 4 4 2.", "`2.` is not a move"),
        ("connect4 4453 -2", "`-2` is not a move"),
        ("connect4 4é", "`4é` is not a move"),
        ("10,6,4+gravity 10", "`10`: digits name columns only on boards of up to nine"),
        ("connect4+exact+misere", "`misere` cannot go with exact"),
        ("connect4+gravty", "`gravty` is not a rule"),
        ("connect5", "`connect5` is not"),
        ("connect4.gamesolver.org/?pos=48", "there is no column 8"),
        ("3,3,3+gravity x../.../... o", "the stone on a3 floats"),
    ];
    for (text, expected) in cases {
        let message = text.parse::<Game>().unwrap_err().to_string();
        assert!(message.contains(expected), "{text}: {message}");
    }
}

#[test]
fn moves_may_follow_on_other_lines() {
    let lists = [
        "4453",
        "4 4 5 3",
        "4,4,5,3",
        "44\n53",
        "4\n4\n5\n3",
        "4,4\n5,3",
        "ddec",
        "d d\ne c",
        "1. 4 4\n2. 5 3",
        "1. 4\n2. 4\n3. 5\n4. 3",
        "1. d1 d2\n2. e1 c1",
    ];
    for moves in lists {
        assert_eq!(read(format!("Connect Four\n{moves}\n")), [OPENING], "{moves}");
    }
    assert_eq!(read("connect4\n1 2 3\na\nb"), ["7,6,4+gravity a1 b1 c1 a2 b2"]);
    assert_eq!(read("Connect Four final\nconnect4 4\n3,3,3\nb2"), ["7,6,4+gravity d1", "3,3,3 b2"]);
    assert_refused("7,6,4\nplayed with gravity\nd1", "line 2");
}

#[test]
fn pasted_boards_may_have_column_numbers() {
    let rows = [".......", ".......", ".......", ".......", "...o...", "..oxx.."];
    let draw = |gap: &str, edge: &str, empty: &str| {
        let cells = |row: &str| row.chars().map(String::from).collect::<Vec<_>>().join(gap);
        rows.map(|row| format!("{edge}{}{edge}\n", cells(row).replace('.', empty))).concat()
    };
    let boards = [
        draw("", "", ".") + "1234567",
        draw(" ", "", ".") + "1 2 3 4 5 6 7",
        draw(" ", "", ".") + "0 1 2 3 4 5 6",
        draw(" ", "|", ".") + "+-------------+\n 1 2 3 4 5 6 7",
        draw("|", "|", " ") + "---------------\n 1 2 3 4 5 6 7",
        format!("|1|2|3|4|5|6|7|\n{}", draw("|", "|", "_")),
        format!("1,2,3,4,5,6,7\n{}", draw(",", "", "")),
        format!("a b c d e f g\n{}x to move", draw(" ", "", "-")),
    ];
    let expected = [format!("7,6,4+gravity {} x", rows.join("/"))];
    for board in boards {
        assert_eq!(read(format!("connect4\n{board}")), expected, "{board}");
        assert_eq!(read_with(&board, assume("connect4")), expected, "{board}");
    }
    assert_refused("3,2,3+gravity\n.x.\n...", "the stone on b2 floats");
}

#[test]
fn each_version_of_our_sgf_opens() {
    let files = [
        (&include_bytes!("version-1.sgf")[..], "7,6,4+misere d4 a1"),
        (&include_bytes!("version-2.sgf")[..], "7,6,4+gravity+misere d1 d2"),
    ];
    for (file, game) in files {
        assert_eq!(read(file), [game]);
        assert_eq!(Record::read(file).unwrap().warnings().count(), 0);
    }
}

#[test]
fn only_gravity_needs_version_2_and_psq_cannot_hold_it() {
    assert!(record("7,6,4 d1").to_sgf().contains("MNK[1:4:freestyle]"));
    assert!(record(OPENING).to_sgf().contains("MNK[2:4:freestyle:gravity]"));
    assert_refused("(;SZ[7:6]MNK[1:4:freestyle:gravity])", "expected MNK[1:K:RULE] or");
    assert_refused("(;SZ[7:6]MNK[2:4:freestyle:gravity];B[aa])", "a6 would float");
    let error = Format::Psq.write(&[record("9,9,5+gravity e")]).unwrap_err();
    assert!(error.to_string().contains("the format has no gravity"));
}
