//! The result that a file declares, and games that go on where we cannot follow.

use mnk_rules::{Format, Outcome, Player, Record};

use crate::{assert_refused, assume, read_with, record, warnings};

const X_WINS: Option<Outcome> = Some(Outcome::Win(Player::X));
const O_WINS: Option<Outcome> = Some(Outcome::Win(Player::O));
const DRAW: Option<Outcome> = Some(Outcome::Draw);

/// x's last move makes six in a row.
const OVERLINE: &str = ";B[ah];W[aa];B[bh];W[ca];B[ch];W[ea];B[eh];W[ga];B[fh];W[ia];B[dh]";
const FIVE: &str = "h8 a1 i8 a3 j8 a5 k8 a7 l8";
/// x's last move is a double three.
const FOUL: &str = "g8 a1 i8 a3 h7 a5 h9 a7 h8";

fn open(file: &str) -> Record {
    Record::read(file.as_bytes()).unwrap()
}

fn xml(score: &str, moves: &str) -> String {
    format!(r#"<games><game bresult="{score}"><move>{moves}</move></game></games>"#)
}

#[test]
fn results_are_read_as_programs_write_them_and_kept_to_the_letter() {
    let results = [
        (X_WINS, &["B+", "B+R", "b+Resign", "B", "Black wins", "1-0", "黑胜"][..]),
        (O_WINS, &["W+1", "W", "White+T", "0-1 (foul)", "白胜", "白中盘胜", "白の勝ち"]),
        (DRAW, &["0", "Draw", "Jigo", "1/2-1/2", "和棋"]),
        (None, &["?", "Void", "Bob", "Black resigned", "0:0"]),
    ];
    for (outcome, texts) in results {
        for text in texts {
            let record = open(&format!("(;RU[Soosyrv-8]RE[{text}];B[hh])"));
            assert_eq!(record.declared(), outcome, "{text}");
            assert!(record.to_sgf().contains(&format!("RU[Soosyrv-8]MNK[1:5:renju]RE[{text}]")));
        }
    }
    let agreeing = format!("(;RU[0]RE[B+R]{OVERLINE})");
    assert!(open(&agreeing).to_sgf().contains("RE[B+R]") && warnings(&agreeing).is_empty());
}

#[test]
fn a_result_against_the_board_is_kept_and_its_rule_is_named() {
    let file = format!("(;RE[W+F]{OVERLINE})");
    let record = open(&file);
    assert_eq!((record.declared(), record.game().position().outcome()), (O_WINS, X_WINS));
    assert!(
        warnings(&file).ends_with("the renju rule would explain it, so try --as 15,15,5+renju")
    );
    let copy = record.to_sgf();
    assert_eq!((copy.matches("RE[").count(), open(&copy).declared()), (1, O_WINS));
    assert!(read_with(&copy, assume("renju"))[0].starts_with("15,15,5+renju"), "{copy}");
    assert!(Format::Text.write(&[record]).unwrap().dropped().eq(["the declared result"]));

    assert!(
        warnings(&format!("(;RU[0]RE[0]{OVERLINE})")).ends_with("the exact rule would explain it")
    );
    assert!(warnings("3,3,3 a1 b1 a2 b2 a3 0-1").contains("the misere rule would explain it"));
}

#[test]
fn a_game_that_goes_on_keeps_its_result_and_its_moves() {
    let after_foul = ";B[hh];W[ag];B[jh];W[];B[kh])";
    let games = [
        (xml("1", &format!("{FOUL} a9 j8 pass k8")), FOUL, X_WINS, after_foul),
        (format!("renju {FOUL} a9\nj8\npass\nk8\n1-0"), FOUL, X_WINS, after_foul),
        (xml("0", &format!("{FIVE} a9")), FIVE, O_WINS, ";B[lh];W[ag])"),
        (xml("0.5", "h8 h9 -- h7"), "h8 h9", DRAW, ";W[hg];B[];W[hi])"),
        ("renju 1. h8 h9 2. -- h7 1/2-1/2".into(), "h8 h9", DRAW, ";W[hg];B[];W[hi])"),
        ("(;RU[RIF]B[hh]W[hg]B[tt]W[hi]RE[W+R])".into(), "h8 h9", O_WINS, ";W[hg];B[tt];W[hi])"),
    ];
    for (file, moves, result, end) in games {
        let record = open(&file);
        assert_eq!(record.game().to_string(), format!("15,15,5+renju {moves}"));
        assert!(warnings(&file).contains("kept, but not played"), "{file}");
        let sgf = record.to_sgf();
        assert!(sgf.trim_end().ends_with(end), "{sgf}");
        assert_eq!((record.declared(), open(&sgf).to_sgf()), (result, sgf));
        assert!(
            Format::Text
                .write(&[record])
                .unwrap()
                .dropped()
                .any(|it| it.contains("cannot be played"))
        );
    }
    for moves in [FIVE.into(), format!("{FIVE} a9")] {
        assert!(warnings(&xml("0", &moves)).contains("a five that nobody claims"));
    }
    assert!(!open(&format!("renju {FOUL} a9 *")).to_sgf().contains("RE["));
    assert_refused("renju h8 h9 -- h7", "`--` is a pass");
    assert_refused("renju 1. h8 h9 3. h7 pass 1-0", "`3.` is out of order");
}

#[test]
fn the_moves_after_a_pass_keep_their_notes_and_outlast_a_new_main_line() {
    let body = ";B[hh](;C[why]W[];B[aa]C[on](;W[bb])(;W[cc]))(;W[ig])";
    let record = open(&format!("(;RU[4]{body})"));
    assert!(record.to_sgf().replace('\n', "").ends_with(&format!("{body})")));
    let mut tree = record.tree().clone();
    tree.take_branch(1, 0);
    tree.promote();
    let promoted = record.with_tree(tree).to_sgf().replace('\n', "");
    assert!(promoted.ends_with(";B[hh](;W[ig])(;C[why]W[];B[aa]C[on](;W[bb])(;W[cc])))"));
}

#[test]
fn the_league_line_of_a_psq_file_is_0_only_for_a_draw() {
    let open_game = || record("renju h8");
    let games = [
        (record(&format!("renju {FIVE}")), "1", None),
        (record(&format!("renju {FOUL}")), "2", None),
        (open_game(), "-1", None),
        (open_game().with_result(Outcome::Draw), "0", DRAW),
        (open_game().with_result(Outcome::Win(Player::O)), "2", O_WINS),
    ];
    for (record, number, declared) in games {
        let written = Format::Psq.write(std::slice::from_ref(&record)).unwrap();
        assert!(written.text().ends_with(&format!("\n{number},Renju\r\n")), "{}", written.text());
        let again = open(written.text());
        assert_eq!((again.game(), again.declared()), (record.game(), declared));
    }
    let won = Format::Psq.write(&[record(&format!("renju {FIVE}"))]).unwrap();
    assert_eq!(
        open(&won.text().replace("1,Renju", "0,Renju")).declared(),
        None,
        "as 0.2.0 wrote it"
    );
    let unfinished = "Piskvorky 15x15, 11:11, 0\r\n8,8,0\r\n-1\r\n0,Renju\r\n";
    assert_eq!(open(unfinished).declared(), None, "as 0.2.0 wrote it");
    assert_eq!(open(&unfinished.replace("8,8,0", "8,8,250")).declared(), DRAW);
    for result in [X_WINS, DRAW, O_WINS] {
        let given_up = record("gomoku h8").with_result(result.unwrap());
        let written = Format::Psq.write(&[given_up]).unwrap();
        assert_eq!((open(written.text()).declared(), written.dropped().count()), (result, 0));
    }
    assert!(warnings(&won.text().replace("1,Renju", "2,Renju")).contains("player 2 won"));
    // After an opening of one stone, player 1 is o. It won, since x did not move.
    let judged = "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,250\na\nb\n-1\n1,Renju\n";
    assert_eq!(open(judged).declared(), O_WINS);
}

#[test]
fn playok_speaks_of_the_opener_as_black_whichever_colour_they_take() {
    let tags = "[Black \"opener\"]\n[White \"chooser\"]\n[Result \"1-0\"]\n[GameType \"61,15\"]\n";
    for (moves, x, result) in [
        ("1. h8 h9 2. j10 white 3. -- g7 1-0", "opener", X_WINS),
        ("1. h8 h9 2. j10 black 3. g7 1-0", "chooser", O_WINS),
        ("1. h8 h9 2. j10 g7", "opener", X_WINS),
    ] {
        let record = open(&format!("{tags}{moves}"));
        assert_eq!(record.game().to_string(), "15,15,5 h8 h9 j10 g7");
        assert_eq!((record.name(Player::X), record.declared()), (Some(x), result), "{moves}");
    }
    assert_eq!(open("gomoku h8 i9 resign").detail("RE"), Some("W+R"));
}
