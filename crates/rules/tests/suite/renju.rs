//! Renju's fouls, on positions that were worked out from the rules.

use mnk_rules::{Cell, Format, Foul, Game, Grid, Outcome, Player, Position, Record, Rule, Rules};

use crate::{assert_refused, read, record, warnings};

/// The rows in the middle of a 15x15 board with x to move, and the cell marked `*`.
fn set_up(rows: &[&str]) -> (Position, Cell) {
    let rules: Rules = "renju".parse().unwrap();
    let symbol = |cell: Cell| {
        rows.get(10_usize.checked_sub(cell.row())?)?.chars().nth(cell.column().checked_sub(2)?)
    };
    let mark = |pos| {
        Player::ALL.into_iter().find(|it| Some(it.symbol()) == symbol(rules.cell(pos).unwrap()))
    };
    let position = Position::from_marks(rules, Grid::from_fn(rules.size(), mark), Player::X);
    (position.unwrap(), rules.cells().find(|&cell| symbol(cell) == Some('*')).unwrap())
}

fn foul(rows: &[&str]) -> Option<Foul> {
    let (position, cell) = set_up(rows);
    assert_eq!(position.legal_moves().any(|it| it == cell), position.foul_at(cell).is_none());
    position.foul_at(cell)
}

#[test]
fn fours_are_counted_by_their_stones() {
    for row in ["x.x*x.x", "xx.*x.xx", "xxx.*.xxx"] {
        assert_eq!(foul(&[row]), Some(Foul::DoubleFour), "{row}");
    }
    assert_eq!(foul(&[".xxx*."]), None);
    assert_eq!(foul(&["oxxx*", "....x", "....x", "....x"]), Some(Foul::DoubleFour));
    // The row could only become six.
    assert_eq!(foul(&["oxxx*.x", "....x", "....x", "....x"]), None);
}

#[test]
fn a_five_wins_whatever_else_it_makes() {
    assert_eq!(foul(&["xxx*xx"]), Some(Foul::Overline));
    let (position, cell) = set_up(&["xxx*xx", "...x", "...x", "...x", "...x"]);
    assert_eq!(position.after(cell).unwrap().outcome(), Some(Outcome::Win(Player::X)));
    let overline: Position = "7,1,5+renju ooo.oo. o d1".parse().unwrap();
    assert_eq!(overline.outcome(), Some(Outcome::Win(Player::O)));
}

#[test]
fn only_real_threes_count() {
    let with_column = |row| foul(&[row, ".....x", ".....x"]);
    assert_eq!(with_column("...xx*"), Some(Foul::DoubleThree));
    assert_eq!(with_column("..xx.*"), Some(Foul::DoubleThree));
    assert_eq!(with_column("..xxx*"), None, "a four and a three");
    assert_eq!(with_column(".o.xx*.o"), None, "no room");
    assert_eq!(with_column("x..xx*..x"), None, "each extension has one end");
    let four_three_three = ["..xxx*", "....xx", "...x.x"];
    assert_eq!(foul(&four_three_three), Some(Foul::DoubleThree));
}

#[test]
fn a_three_is_false_if_its_extension_is_a_foul_or_a_five() {
    // The row becomes a straight four only in its gap, and so does the column below the gap.
    let with_gap_column = |length: usize| {
        let mut rows = vec!["..x.x*", ".....x", ".....x", "", "", ""];
        for (row, text) in
            rows[1..=length].iter_mut().zip(["...x.x", "...x.x", "...x", "...x", "...x"])
        {
            *row = text;
        }
        foul(&rows)
    };
    assert_eq!(with_gap_column(2), Some(Foul::DoubleThree));
    for length in 3..=4 {
        assert_eq!(with_gap_column(length), None, "a column of {length}");
    }
}

#[test]
fn the_judgement_recurses() {
    // The row's only extension would make threes down its column and along a diagonal.
    let rows = ["..x.x*", "..xx.x", ".x.x.x"];
    assert_eq!(foul(&rows), None);
    // A stone on none of the move's lines spoils that column, which frees the extension and so forbids the move.
    assert_eq!(foul(&[rows[0], rows[1], rows[2], "...o"]), Some(Foul::DoubleThree));
}

#[test]
fn a_foul_loses_and_belongs_to_its_move() {
    let mut game: Game = "renju g8 a1 i8 a3 h7 a5 h9 a7 h8".parse().unwrap();
    let lost = game.position().clone();
    assert_eq!(lost.outcome(), Some(Outcome::Win(Player::O)));
    assert_eq!(
        (lost.foul(), lost.winning_line().count()),
        (Some(("h8".parse().unwrap(), Foul::DoubleThree)), 0)
    );
    assert_eq!(lost.to_string().parse(), Ok(lost.clone()));
    let diagram = Position::from_marks(lost.rules(), lost.marks().clone(), Player::O).unwrap();
    assert!(diagram.outcome().is_none() && diagram != lost);
    game.undo();
    assert_eq!(game.position().outcome(), None);
    let by_o: Position = "renju a1 g8 a3 i8 a5 h7 a7 h9 o15 h8".parse().unwrap();
    assert_eq!(by_o.outcome(), None);
}

#[test]
fn the_game_is_drawn_when_x_has_only_fouls() {
    for game in ["6,1,5+renju xxx.xx x", "7,1,5+renju xxx.xx. o g1"] {
        assert_eq!(game.parse::<Position>().unwrap().outcome(), Some(Outcome::Draw), "{game}");
    }
}

#[test]
fn the_fouls_count_down_from_k_and_a_lone_stone_is_none() {
    for (game, cell, expected) in [
        ("3,3,2+renju", "b2", None),
        ("7,7,3+renju", "d4", None),
        ("3,3,3+renju a1 b1 c3 b2", "a3", Some(Foul::DoubleFour)),
        ("9,9,4+renju d5 a1 e4 a9", "e5", Some(Foul::DoubleThree)),
        ("15,15,6+renju g8 a1 i8 a3 h7 a5 h9 a7", "h8", None),
        ("3,1,2+renju x.x x", "b1", None),
        ("4,1,2+renju x.x. x", "b1", Some(Foul::Overline)),
    ] {
        let position: Position = game.parse().unwrap();
        assert_eq!(position.foul_at(cell.parse().unwrap()), expected, "{game}");
    }
}

#[test]
fn there_is_no_gravity() {
    let error = Rules::CONNECT_FOUR.with_rule(Rule::Renju).unwrap_err();
    assert_eq!(error.to_string(), "renju has no gravity");
    assert_eq!(Rules::CARO.with_gravity(true), Err(mnk_rules::RulesError::NoGravity(Rule::Caro)));
    for game in ["renju+gravity", "connect4+caro", "9,9,5+gravity+renju", "9,9,5+caro+gravity"] {
        assert_refused(game, "is not played with gravity");
    }
    assert_refused("(;MNK[2:5:renju:gravity])", "is not played with gravity");
    assert_refused("renju+exact", "cannot go with renju");
}

#[test]
fn records_keep_their_rule_and_their_foul() {
    for game in ["renju g8 a1 i8 a3 h7 a5 h9 a7 h8", "caro h8 i9", "gomoku+freecaro h8"] {
        for format in Format::ALL {
            let written = format.write(&[record(game)]).unwrap();
            assert_eq!(read(written.text()), [record(game).game().to_string()], "{format}");
        }
    }
    for name in ["4", "Renju", "RIF", "Taraguchi-10", "Soosyrv-8"] {
        assert_eq!(read(format!("(;RU[{name}];B[hh])")), ["15,15,5+renju h8"]);
    }
}

#[test]
fn moves_after_a_foul_that_nobody_noticed_are_dropped_with_a_warning() {
    let moves = "B[gh];W[ao];B[ih];W[am];B[hi];W[ak];B[hg];W[ai];B[hh];W[aa];B[ab]C[late]";
    let sgf = format!("(;RU[4];{moves})");
    let psq =
        "Piskvorky 15x15\n7,8\n1,15\n9,8\n1,13\n8,9\n1,11\n8,7\n1,9\n8,8\n1,1\n1,2\n-1\n1,Renju\n";
    for file in [&sgf, psq] {
        assert_eq!(read(file), ["15,15,5+renju g8 a1 i8 a3 h7 a5 h9 a7 h8"]);
        assert_eq!(warnings(file).matches("h8 is a double three and loses").count(), 1);
    }
    // Release 0.1.0 read such a game as freestyle, and saved it so.
    let saved = Record::read(format!("(;RU[renju]MNK[1:5:freestyle];{moves})").as_bytes()).unwrap();
    assert_eq!((saved.game().rules(), saved.game().moves().len()), (Rules::GOMOKU, 11));
}

#[test]
fn a_title_may_speak_of_renju() {
    for title in ["Renju final", "World Renju Championship", "Caro night"] {
        assert_eq!(read(format!("{title}\nrenju h8")), ["15,15,5+renju h8"]);
    }
}
