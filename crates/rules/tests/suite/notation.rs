use mnk_rules::{Cell, Game, Hints, Rules};

use crate::assume;

#[test]
fn positions_as_people_type_them() {
    let same: &[(&str, &[&str])] = &[
        (
            "3,3,3",
            &[
                "TicTacToe",
                "tic-tac-toe",
                " 3, 3, 3 ",
                "3x3",
                "3,3,3+freestyle",
                "3,3,3 .../.../...",
            ],
        ),
        ("15,15,5+exact", &["gomoku+exact", "15,15,5 + EXACT", "15x15,5+exact"]),
        ("3,3,3+misere b2", &["3,3,3+Misère b2"]),
        (
            "3,3,3 b2 a1",
            &["b2a1", "\"3,3,3 b2 a1\",,", "3;3;3;b2;a1", "3\t3\t3\tb2\ta1", "3,3,3: b2-a1."],
        ),
        (
            "15,15,5 h8 i9 j10",
            &[
                "gomoku h8i9j10",
                "GOMOKU H8,I9, J10",
                "gomoku 1. h8 i9 2. j10",
                "gomoku 1.h8 2.i9 3.j10",
                "gomoku 1) h8 2) i9 3) j10! 1-0",
                "gomoku 1 h8 1... i9 2 j10",
                "gomoku\u{a0}ｈ８、ｉ９，ｊ１０",
            ],
        ),
        (
            "3,3,3 xo./.x./..o x",
            &[
                "3,3,3 XO./.X./..O",
                "x0-/_x_/--0",
                "3,3,3 xo. / .x. / ..o X",
                "3,3,3 xo. .x. ..o",
                "3,3,3 x o . / . x . / . . o",
                "3,3,3,xo./.x./..o,x,",
            ],
        ),
        ("3,3,3 ox./.../... x", &["0x./.../..."]),
        ("3,3,3 xx./.../... o c3", &["3,3,3 xx./.../... o c3", "3,3,3 xx./.../... o 7. c3"]),
        ("3,3,3 .../.../... o b2", &["3,3,3 .../.../... o b2"]),
        ("1,1,1 x o", &["1,1,1 x", "1,1,1 x o"]),
        ("1,3,3 x/./o x", &["1,3,3 x/./o", "1,3,3 x / . / o", "1,3,3 x/./o x"]),
        ("26,26,5 x1 o10 z26", &["26,26,5 x1 o10 z26"]),
    ];
    for &(canonical, spellings) in same {
        for spelling in spellings {
            let game = spelling.parse::<Game>().map(|game| game.to_string());
            assert_eq!(game.as_deref(), Ok(canonical), "{spelling}");
        }
    }
}

#[test]
fn hints_fill_gaps_and_override_nothing() {
    let parse = |text, hints| Game::parse_with(text, hints).unwrap().to_string();
    assert_eq!(parse("4x5 b2", Hints::new().with_k(3)), "4,5,3 b2");
    assert_eq!(parse("4×4+misere, 1. b2", Hints::new().with_k(3)), "4,4,3+misere b2");
    assert_eq!(parse("x.../....", assume("9,9,4+exact")), "4,2,4+exact x.../.... o");
    assert_eq!(parse("h8i9", assume("gomoku")), "15,15,5 h8 i9");
    assert_eq!(parse("3,3,3 b2", assume("gomoku+exact").with_k(2)), "3,3,3 b2");
}

#[test]
fn errors_name_the_word_and_the_cause() {
    let cases = [
        ("", "the position is empty"),
        ("0,3,3", "`0,3,3`: the width must be from 1 to 26"),
        ("3,27,3", "`3,27,3`: the height must be"),
        ("3,3,99999999999999999999999", "k must be from 1 to 26"),
        ("3,3", "`3,3` does not say how many in a row"),
        ("4x4 b2", "`4x4` does not say how many in a row"),
        ("4x4x4", "`4x4x4` is not a game"),
        ("gomok h8", "`gomok` is not a game"),
        ("3,3,3+nope", "`nope` is not a rule"),
        ("3,3,3 d1", "d1 is off a 3x3 board: columns run a to c"),
        ("3,3,3 a4", "a4 is off a 3x3 board: rows run 1 to 3"),
        ("3,3,3 a0", "`a0` is off a 3x3 board"),
        ("3,3,3 b2 b2", "move 2: b2 is already taken by x"),
        ("3,3,3 a1 a2 b1 b2 c1 c2", "c2 comes after the end"),
        ("3,3,3 é1", "`é1` is not a move"),
        ("3,3,3 \x1b[2J", r"`\u{1b}[2J` is not a move"),
        ("3,3,3 5 1 9", "`5` is not a move"),
        ("3,3,3 b2 2", "`2` is not a move"),
        ("gomoku 1. h8 i9 3. j10", "`3.` is out of order"),
        ("gomoku 1. h8 2. i9 2. j10 2. a1 3. a2 3. a3 9. a4", "is out of order"),
        ("gomoku 1.h8a12.j10", "`a12.j10` is not a move"),
        ("3,3,3 xx/oo", "`xx/oo`: its size is 2x2, but the board's is 3x3"),
        ("3,3,3 xx./.../.. o", "row 3 has length 2"),
        ("3,3,3 xq./.../...", "`q` is not a mark"),
        ("3,3,3 xxx/ooo/...", "both sides have a line"),
        ("3,3,3 xxo/x../...", "`xxo/x../...` has 3 x and 1 o"),
    ];
    for (text, expected) in cases {
        let message = text.parse::<Game>().unwrap_err().to_string();
        assert!(message.contains(expected), "{text}: {message}");
    }
    assert_eq!("3,3,3  b2 d1".parse::<Game>().unwrap_err().offset(), 10);
    assert!("q".repeat(100_000).parse::<Game>().unwrap_err().to_string().len() < 200);
}

#[test]
fn a_cell_or_a_game_is_nothing_more() {
    assert_eq!(" Z26 ".parse().ok(), Cell::new(25, 25));
    assert!(["", "a", "a0", "a27", "1a", "a1b2"].iter().all(|text| text.parse::<Cell>().is_err()));
    assert!(["", "b2", "3,3,3 b2"].iter().all(|text| text.parse::<Rules>().is_err()));
}
