use mnk_rules::{Hints, Player, Record};

use crate::{assert_refused, assume, read, read_with, warnings};

#[test]
fn diagrams_as_people_paste_them() {
    let files = [
        "xo.\n.x.\n..o",
        "X 0 -\r\n- X -\r\n- - 0\r\n",
        "x o _\n\n_ x _\n\n_ _ o\n",
        " x | o |   \n---+---+---\n   | x |   \n---+---+---\n   |   | o ",
        " x | o |\n-----------\n   | x |\n-----------\n   |   | o",
        "x|o|\n-----\n |x|\n-----\n | |o",
        "_x_|_o_|___\n___|_x_|___\n   |   | o",
        "+---+---+---+\n| x | o |   |\n+---+---+---+\n|   | x |   |\n+---+---+---+\n|   |   | o |\n+---+---+---+",
        "┌───┬───┬───┐\n│ × │ ○ │   │\n├───┼───┼───┤\n│   │ × │   │\n│   │   │ ○ │\n└───┴───┴───┘",
        "|   | a | b | c |\n|---|---|---|---|\n| 3 | x | o |   |\n| 2 |   | x |   |\n| 1 |   |   | o |",
        "---------\n| x o . |\n| . x . |\n| . . o |\n---------",
        "x o .\n-----\n. x .\n-----\n. . o",
        "   a b c\n3  x o . 3\n2  . x . 2\n1  . .(o) 1\n   a b c",
        "  1 2 3\n1 x o .\n2 . x .\n3 . . o",
        "x,o,\n,x,\n,,o\n",
        "x,o,,\n,x,,\n,,o,\n",
        "x,o,\n,x,\n,,o\n,,\n,,\n",
        "\"x\";\"o\";\".\";\n\".\";\"x\";\".\";\n\".\";\".\";\"o\";\n",
        "x\to\t\n\tx\t\n\t\to\n",
        "Puzzle of the day\n\n```\nxo.\n.x.\n..o\n```\nX to play",
        "# a comment\n3,3,3\nxo.\n.x.\n..o\nx",
        "Tic-tac-toe puzzle\nxo./.x./..o",
    ];
    for file in files {
        assert_eq!(read(file), ["3,3,3 xo./.x./..o x"], "{file}");
    }
}

#[test]
fn dashes_and_blanks_can_be_whole_rows_and_columns() {
    assert_eq!(read("x--\n---\n--o"), ["3,3,3 x../.../..o x"]);
    assert_eq!(read("---\n---\n---"), ["3,3,3"]);
    assert_eq!(read("x..\n---\n..o"), ["3,3,3 x../.../..o x"]);
    assert_eq!(read("x..\n---\n...\n---\n..o"), ["3,3,3 x../.../..o x"]);
    assert_eq!(read(",,\n,x,\n,,"), ["3,3,3 .../.x./... o"]);
    assert_eq!(
        read("   |   |\n---+---+---\n   | x |\n---+---+---\n   |   |"),
        ["3,3,3 .../.x./... o"]
    );
    assert_eq!(read("0 0 .\nx x .\n. . ."), ["3,3,3 oo./xx./... x"]);
    assert_eq!(read("0,0,x\nx,,\n,,"), ["3,3,3 oox/x../... x"]);
    assert_eq!(read("0\t0\t0\nx\tx\t\n\t\tx"), ["3,3,3 ooo/xx./..x x"]);
}

#[test]
fn the_game_the_side_and_moves_may_stand_around_a_diagram() {
    assert_eq!(
        read("4,2,3+misere\nxx..\n....\nWhite's turn\nc2 d1"),
        ["4,2,3+misere xx../.... o c2 d1"]
    );
    assert_eq!(read("xx.\n...\n...\no"), ["3,3,3 xx./.../... o"]);
    assert_eq!(read("o to move\nxo.\n...\n..."), ["3,3,3 xo./.../... o"]);
    assert_eq!(read("3,3,3 b2\n\n3 . . .\n2 . x .\n1 . . .\n  a b c\n\no to move"), ["3,3,3 b2"]);
    assert_eq!(read("White made a poor move\nxo.\n...\n..."), ["3,3,3 xo./.../... x"]);
    assert_eq!(read("XXX\no..\n...\nx wins: a3 b3 c3"), ["3,3,3 xxx/o../... o"]);
    assert_eq!(read_with("x...\n....", Hints::new().with_k(3)), ["4,2,3 x.../.... o"]);
}

#[test]
fn lists_of_moves_and_of_games() {
    assert_eq!(read("gomoku\n1. h8 i9\n2. j10\n"), ["15,15,5 h8 i9 j10"]);
    assert_eq!(read_with("h8\ni9\nj10", assume("gomoku")), ["15,15,5 h8 i9 j10"]);
    assert_eq!(
        read("3,3,3 b2\n\ngomoku h8\nx../.../..."),
        ["3,3,3 b2", "15,15,5 h8", "3,3,3 x../.../... o"]
    );
    assert_eq!(read("First\nx..\n...\n...\nSecond\n...\n.x.\n...").len(), 2);
    let record = Record::read(b"Gomoku final\ngomoku h8").unwrap();
    assert!(record.warnings().eq(["line 1: skipped `Gomoku final`"]));
}

#[test]
fn what_might_be_misread_is_refused() {
    assert_refused("xo.\n.x\n..o", "line 2: `.x` has length 2");
    assert_refused("x...\n....", "does not say how many in a row");
    assert_refused("4,4,3\nxo.\n.x.\n..o", "its size is 3x3, but the board's is 4x4");
    assert_refused("xx.\n...\n...", "whose turn");
    assert_refused("4 x . .\n3 . . .\n2 . . .", "should be row 3");
    assert_refused("a b c d\nx . .\n. . .\n. . .", "does not label 3 columns");
    assert_refused("3,3,3 b2\nx..\n...\n...", "line 2: the diagram is not the position");
    assert_refused("3,3,3 b2\nx to move", "contradicts the position: o to move");
    assert_refused("x..\n...\n...\n\n...\n.x.\n...", "line 5: this row may continue");
    assert_refused("x..\n.o.\n...\n\no to move\n...\n.x.\n..o", "line 5: this may speak of");
    assert_refused("x--\n---\n--o\n---", "name the game as 3,4,K");
    assert_refused("3,3,3\nplayed as misere\nb2", "line 2");
    assert_refused("1 x . .\n2 . . .\n3 . . .\na1", "rows count from the top");
    assert_refused("x.\n".repeat(27), "line 27: a board has at most 26 rows");
    assert_refused("3,3,3 b2\n3,3,3 centre", "line 2, column 7: `centre` is not a move");
    assert_refused("a1 b1 c1\na2 b2 c2", "line 2: these moves may continue");
    assert_refused("gomoku\nh8 i9\nand then j10", "line 3, column 1: `and` is not a move");
    assert_refused("gomoku renju\nh8", "`renju` is not a move");
    assert_refused("gomoku h8 ".to_owned() + &" ".repeat(1 << 16), "longer than the limit");
}

#[test]
fn tables_boxes_and_numbered_cells_need_no_size() {
    let files = [
        "|x|o| |\n|-|-|-|\n| |x| |\n| | |o|\n",
        "|x|o|.|\n|:-:|:-:|:-:|\n|.|x|.|\n|.|.|o|",
        "| |a|b|c|\n|-|-|-|-|\n|3|x|o| |\n|2| |x| |\n|1| | |o|",
        "x|o| \n-|-|-\n |x| \n-|-|-\n | |o",
        "xo.\n---\n.x.\n---\n..o",
        "[x][o][ ]\n[ ][x][ ]\n[ ][ ][o]\n",
        "X,O,3\n4,X,6\n7,8,O",
        "(x) (o) ()\n() (x) ()\n() () (o)",
        "X | O | 3\n4 | X | 6\n7 | 8 | O",
        " X | O | 3\n---+---+---\n 4 | X | 6\n---+---+---\n 7 | 8 | O",
        "X | O | 9\n---------\n4 | X | 6\n---------\n1 | 2 | O",
    ];
    for (file, hints) in
        files.iter().flat_map(|file| [(file, Hints::new()), (file, Hints::new().with_k(3))])
    {
        assert_eq!(read_with(file, hints), ["3,3,3 xo./.x./..o x"], "{file}");
    }
    assert_eq!(read("[ ][ ][ ]\n[ ][x][ ]\n[ ][ ][ ]"), ["3,3,3 .../.x./... o"]);
    assert_eq!(read("1 2 3\n4 x 6\n7 8 9"), ["3,3,3 .../.x./... o"]);
    assert_eq!(read("1 2 3\nx o x\no x o\no x x"), ["3,3,3 xox/oxo/oxx o"]);
    assert_refused("0 | X | 2\n3 | 4 | 5\n6 | 7 | 8", "not numbered row by row from 1");
}

#[test]
fn dashes_and_spaces_with_two_readings_are_refused() {
    let with_k = |file: &str| read_with(file, Hints::new().with_k(3)).concat();
    let table = "|x|o|-|\n|-|-|-|\n|-|x|-|\n|-|-|o|";
    assert!(with_k(table).contains("line 2: these dashes may be a ruling"));
    assert_eq!(with_k(&format!("3,3,3\n{table}")), "3,3,3 xo./.x./..o x");
    assert_eq!(with_k(&format!("3,4,3\n{table}")), "3,4,3 xo./.../.x./..o x");
    assert_eq!(with_k("|x|-|-|\n|-|-|-|\n|-|-|o|"), "3,3,3 x../.../..o x");
    let headed = "| | | |\n|---|---|---|\n|x|o| |\n| |x| |\n| | |o|";
    assert!(with_k(headed).contains("line 1: this may be the table's blank header"));
    assert_eq!(with_k(&format!("3,3,3\n{headed}")), "3,3,3 xo./.x./..o x");
    assert_eq!(with_k(&format!("3,4,3\n{headed}")), "3,4,3 .../xo./.x./..o x");
    assert!(with_k("x  \n o \n  x").contains("line 2: spaces here may be empty cells"));
}

#[test]
fn a_result_that_the_board_does_not_show_is_reported() {
    assert_eq!(warnings("xo.\n...\n...\nO wins in 2\n"), "line 4: skipped `O wins in 2`");
    assert_eq!(warnings("3,3,3 b2\nDraw"), "line 2: skipped `Draw`");
    assert_eq!(warnings("xxx\noo.\n...\nx wins"), "");
    assert_refused("xx.\n...\n...\nx wins in 1", "whose turn");
}

#[test]
fn black_and_white_stones_on_a_grid() {
    let files = [
        "●○·\n·●·\n··○",
        "⚫ ⚪ .\n. ⚫ .\n. . ⚪",
        "3●○┐\n2├●┤\n1└┴○\n　ＡＢＣ",
        "●─○─┐\n│ │ │\n├─●─┤\n│ │ │\n└─┴─○",
        "+-------+\n| ● ○ + |\n| + ● + |\n| + + ○ |\n+-------+",
        "┌───┬───┬───┐\n│ ● │ ○ │   │\n├───┼───┼───┤\n│   │ ● │   │\n│   │   │ ○ │\n└───┴───┴───┘",
        "3,3,3 ●○./.●./..○",
    ];
    for file in files {
        assert_eq!(read(file), ["3,3,3 xo./.x./..o x"], "{file}");
    }
    for file in
        ["┏┯┓\n┠●┨\n┗┷┛", "+ + +\n+ ● +\n+ + +", "3 + + +\n2 + ● +\n1 + + +", ". . .\n. x +\n. . ."]
    {
        assert_eq!(read(file), ["3,3,3 .../.x./... o"], "{file}");
    }
    assert_refused("x●.\n...\n...\nx to move", "both x and ●");
    assert_refused("3┌┬┐\n1└●┘", "should be row 2");
}

#[test]
fn numbers_as_numpy_and_kaggle_print_them() {
    let files = [
        "[[1 2 1]\n [0 1 0]\n [0 2 2]]",
        "[[ 1. -1.  1.]\n [-0.  1.  0.]\n [ 0. -1. -1.]]",
        "array([[1, 2, 1],\n       [0, 1, 0],\n       [0, 2, 2]], dtype=int8)",
        "[[1 2\n  1]\n [0 1\n  0]\n [0 2\n  2]]",
        "[\n [1, 2, 1],\n [0, 1, 0],\n [0, 2, 2]\n]",
        "[[1,2,1],[0,1,0],[0,2,2]]",
        "[1, 2, 1, 0, 1, 0, 0, 2, 2]",
        "1,2,1\n0,1,0\n0,2,2",
        "1 2 1\n0 1 0\n0 2 2\nx to move",
        "+---+---+---+\n| 1 | 2 | 1 |\n+---+---+---+\n| 0 | 1 | 0 |\n+---+---+---+\n| 0 | 2 | 2 |",
    ];
    for file in files {
        assert_eq!(read(file), ["3,3,3 xox/.x./.oo x"], "{file}");
    }
    assert_eq!(read("[[0 0 0]\n [0 0 0]\n [0 0 0]]"), ["3,3,3"]);
    assert_eq!(read("1 2 1\n1 2 2\n2 1 1"), ["3,3,3 xox/xoo/oxx o"]);
    for file in ["0 0 0 0\n1 2 1 0", "[0, 0, 0, 0, 1, 2, 1, 0]"] {
        assert_eq!(read_with(file, assume("4,2,3+gravity")), ["4,2,3+gravity ..../xox. o"]);
    }
    assert_eq!(read("1,1,1\n2,2,2"), ["1,1,1", "2,2,2"]);
    assert_eq!(read("connect4\n1. 1 2\n2. 2 1\n"), ["7,6,4+gravity a1 b1 b2 a2"]);
    assert_refused("[0, 0, 0, 0, 1, 2, 1, 0]", "does not say how wide");
    assert!(read_with("1,,0\n0,,0\n0,,2", Hints::new().with_k(2))[0].starts_with("error"));
    assert_refused("[[0 0 0]\n [0 1 0]\n", "do not close");
    assert_refused("[[0 1]\n [0 0]]\n[[2 1]\n [0 0]]", "several boards");
    assert_refused("1 2 0\n0 -1 0\n0 0 1", "both 2 and -1");
    assert_refused("[[1 2 0]\n [0 0]\n [0 0 1]]", "line 1: in this board");
}

#[test]
fn a_mistyped_mark_is_one_error_at_its_place() {
    let slips = [
        ("X O _\n_ Y _\n_ _ O", "line 2, column 3: `Y`"),
        ("xq.\n.x.\n..o", "line 1, column 2: `q`"),
        ("3,3,3\nxo.\n.x.\n..*\no to move", "line 4, column 3: `*`"),
        ("x o .\n\n. 5 .\n\n. . o", "line 3, column 3: `5`"),
        (" x | o |\n---+---+---\n   | z |\n---+---+---\n   |   | o", "line 3, column 6: `z`"),
        ("3 x o .\n2 . é .\n1 . . o\n  a b c", "line 2, column 5: `é`"),
        ("x,o,\n,k,\n,,o", "line 2, column 2: `k`"),
    ];
    for (file, place) in slips {
        let found = read(file);
        assert!(
            found.len() == 1 && found[0].contains(&format!("{place} is not a mark")),
            "{found:?}"
        );
    }
    assert_eq!(read("xo.\n...\n...\n1. c3"), ["3,3,3 xo./.../... x c3"]);
}

#[test]
fn a_game_from_playok_has_tags_and_a_choice_of_colour() {
    let tags = "[Event \"?\"]\n[Black \"a1\"]\n[White \"(;two\"]\n[GameType \"61,13\"]\n\n";
    let lists = [
        "1. h8 h9 2. j10 white 3. -- g7 4. i9 k11 1-0",
        "1. h8 h9 2. j10 black 3. g7 i9 4. k11 0-1",
        "1. h8 h9 2. j10 g7 3. i9 -- 4. white k11\n1/2-1/2",
        "1. h8 h9 2. j10 g7 3. i9 white 4.\n-- k11 *",
    ];
    let file = lists.map(|moves| format!("{tags}{moves}\n\n")).concat();
    assert_eq!(read(&file), ["13,13,5 h8 h9 j10 g7 i9 k11"; 4]);
    let first = Record::read_all(file.as_bytes(), Hints::new()).next().unwrap().unwrap();
    assert_eq!(Player::ALL.map(|side| first.name(side)), [Some("a1"), Some("(;two")]);
    assert_refused(format!("{tags}1. h8 h9 2. j10 white 4. i9"), "`4.` is out of order");
}

#[test]
fn a_comment_may_be_of_any_length() {
    assert_eq!(read(format!("# x: {}\n3,3,3 b2", "n".repeat(1 << 17))), ["3,3,3 b2"]);
}
