use mnk_rules::{Format, Hints, Outcome, Player, Record};

use crate::{assert_refused, assume, read, read_with, record, warnings};

#[test]
fn shapes_that_editors_write() {
    let files: &[&[u8]] = &[
        b"(;FF[4]GM[4]SZ[15];B[hh];W[ig])",
        b"(;GM[1];B[hh];W[ig];)",
        b"\xef\xbb\xbf(\r\n ;SZ[15:15]5A[x]B[hh]W[ig]RE[B+R])\r\n\x1a",
        b"A title (with brackets)\n```\n(SZ [15] ;B[hh] ;W[ig]) and a signature\n```",
        b"(;SZ[15];B[hh](;W[ig])(;W[hh];W[zz](;B[aa])))",
        b"(;SiZe[15];Black[hh];w[IG])",
        b"(;SZ[15]C[ \\] ;B[aa\\] \\\\];B[hh];W[ig];B[tt];W[])",
        b"(;C[\nPiskvorky 20x20, 7:7, 0\n];B[hh];W[ig])",
    ];
    for file in files {
        assert_eq!(read(file), ["15,15,5 h8 i9"], "{}", file.escape_ascii());
    }
    assert_eq!(read("(;SZ[20];B[tt])(;SZ[9:6]RU[1];B[ia])"), ["20,20,5 t1", "9,6,5+exact i6"]);
}

#[test]
fn set_up_positions() {
    let game = |body: &str| read(format!("(;SZ[3]MNK[1:3:freestyle]{body})")).concat();
    assert_eq!(game("AB[aa:ba]AW[cc]"), "3,3,3 xx./.../..o o");
    assert_eq!(game("AB[aa][ba];AE[ba]AW[cc]PL[W]"), "3,3,3 x../.../..o o");
    assert_eq!(game("AB[aa][ba];B[bb]"), "3,3,3 xx./.../... x b2");
    assert_eq!(game(";W[bb];B[aa]"), "3,3,3 .../.../... o b2 a3");
}

#[test]
fn hints_supply_only_what_is_missing() {
    let hints = assume("9,9,4+exact");
    assert_eq!(read_with("(;B[aa])", hints), ["9,9,4+exact a9"]);
    assert_eq!(read_with("(;SZ[7]RU[0];B[aa])", hints), ["7,7,4 a7"]);
    assert_eq!(read_with("(;SZ[7]MNK[1:3:misere];B[aa])", hints), ["7,7,3+misere a7"]);
}

#[test]
fn what_might_be_misread_is_refused() {
    assert_refused("(;SZ[15];B[hh];W[i", "line 1, column 17: the file ends before the `]`");
    assert_refused("(;SZ[15];B[hh]", "ends before the game's closing `)`");
    assert_refused("(;SZ[15];B[hh]\n(;SZ[15];W[ig])", "ends before the game's closing");
    assert_refused("(;B[hh]);W[ig])", "a move stands outside any game");
    assert_refused("(;B[hh](;W[aa]);W[ig])", "goes on after a variation");
    assert_refused("(;B[hh;W[ig])", "B may lack its closing `]`: add one before `W[ig]`");
    assert_refused("(;SZ[4000000000])", "`SZ[4000000000]`: a size is");
    assert_refused("(;SZ[15]SZ[19])", "contradicts `SZ[15]`");
    assert_refused("(;\r\nB[pa])", "line 2, column 1: `B[pa]` is not on a 15x15 board");
    assert_refused("(;B[hh];B[ig])", "x moves twice in a row");
    assert_refused("(;B[hh][])", "a move is one cell");
    assert_refused("(;B[hh];AW[ig])", "only before the first move");
    assert_refused("(;AB[hh]AW[hh])", "set up for both sides");
    assert_refused("(;AB[hh][ii])", "add PL[B] or PL[W]");
    assert_refused("(;MNK[4:anything])", "a newer version");
    assert_refused("(;MNK[1:0:exact])", "k must be from 1 to 26");
}

#[test]
fn a_bad_game_spares_the_rest_of_a_collection() {
    let games = read("(;B[hh];W[hh])(;B[aa])");
    assert!(games[0].contains("h8 is already taken"));
    assert_eq!(games[1], "15,15,5 a15");
    assert_eq!(read("(;B[hh]oops)\n(;B[hh]);W[ig])\n(;B[aa])")[2], "15,15,5 a15");
    assert_refused("(;B[hh])\n (;C[é])(;B[pa])", "line 2, column 11: `B[pa]`");
}

#[test]
fn an_error_gives_its_place_as_numbers() {
    let place = |file: &str| {
        let error = Record::read(file.as_bytes()).unwrap_err();
        (error.line(), error.column())
    };
    assert_eq!(place("(;SZ[15]\nC[é];B[pa])"), (Some(2), Some(6)));
    assert_eq!(place("3,3,3\n\nb2 b2"), (Some(3), Some(4)));
    assert_eq!(place("Piskvorky 15x15, 11:11, 0\n8,8,0\n8,8,0\n9,9,0\n"), (Some(3), None));
    assert_eq!(place(""), (None, None));
}

#[test]
fn limits() {
    assert_refused(format!("(;{}", "(".repeat(2_000_000)), "nest deeper than the limit");
    assert_refused(format!("(;C{})", "[]".repeat(100_001)), "more values than the limit");
    assert_refused("(;)".repeat(Record::MAX_GAMES + 1), "more games than the limit");
    assert_refused(vec![b' '; Record::MAX_BYTES + 1], "larger than the limit of 192 MiB");
    assert_refused(Vec::from_iter(0..=255), "binary data");
    assert_refused("", "no game found");
}

#[test]
fn the_saved_form_is_fixed() {
    let record = crate::commented(record("4,3,3+misere x.../..../.... o b2"), 1, "hm")
        .with_name(Player::O, r"a]b\")
        .with_tag("a:b", "c")
        .with_result(Outcome::Win(Player::O));
    let head = format!("(;FF[4]GM[4]CA[UTF-8]AP[mnk:{}]", env!("CARGO_PKG_VERSION"));
    let rest = "SZ[4:3]RU[misere]MNK[1:3:misere]PW[a\\]b\\\\]RE[W+F]MNKT[a\\:b:c]\n\
                AB[aa]PL[W]\n;W[bb]C[hm])\n";
    assert_eq!(record.to_sgf(), head + rest);
}

#[test]
fn details_and_the_rule_survive_and_losses_are_named() {
    let file = b"(;RU[Renju]EV[Cup]PB[\x1b[2JA];B[hh]C[good]LB[aa:1](;W[ig])(;W[aa]))";
    let record = Record::read(file).unwrap();
    assert_eq!(record.name(Player::X), Some("\u{fffd}[2JA"));
    assert_eq!(record.warnings().count(), 0);
    let records = [record];
    let sgf = Format::Sgf.write(&records).unwrap();
    assert!(["RU[Renju]", "EV[Cup]", ";B[hh]C[good]"].iter().all(|kept| sgf.text().contains(kept)));
    assert_eq!(sgf.dropped().count(), 0);
    let text = Format::Text.write(&records).unwrap();
    assert!(text.dropped().eq([
        "labels and other markup",
        "variations",
        "player names",
        "comments",
        "game details",
    ]));
}

#[test]
fn a_value_that_swallows_a_move_is_refused() {
    let cases = [
        (
            r"(;SZ[5]C[path C:\];B[cc];W[aa];B[bb])",
            "C may lack its closing `]`: add one before `B[cc]`",
        ),
        ("(;SZ[5]PB[Ann;B[cc];W[aa];B[bb])", "line 1, column 8: PB may lack"),
        ("(;SZ[5];B[cc];W[aa]C[nice;B[bb])", "add one before `B[bb]`"),
        ("(;PB[Ann SZ[9];B[cc])", "add one before `SZ[9]`"),
    ];
    for (file, expected) in cases {
        assert_refused(file, expected);
    }
    assert!(warnings("(;SZ[5];W[aa];B[bb])").contains("W moves first"));
    assert_refused("(;B[cc]C[hm;W[aa];B[bb])", "C may lack its closing `]`");
    assert_eq!(warnings(r"(;PL[W]C[try ;B[aa\]];W[aa])"), "");
    assert_eq!(warnings("(;AB[hh];W[aa])"), "");
    let saved = crate::commented(record("gomoku h8"), 1, "try ;W[aa");
    assert_eq!(Record::read(saved.to_sgf().as_bytes()), Ok(saved));
}

#[test]
fn only_doubtful_rules_are_reported() {
    assert_eq!(read("(;SZ[3];B[bb];W[aa])"), ["3,3,3 b2 a3"]);
    assert_refused("(;SZ[4];B[bb])", "does not say how many in a row win on 4x4");
    assert_refused("(;SZ[7:6]RU[freestyle with gravity])", "does not say how many in a row");
    assert_eq!(read_with("(;SZ[4];B[bb])", Hints::new().with_k(3)), ["4,4,3 b3"]);
    for file in ["(;SZ[3:5];B[bb])", "(;SZ[3]MNK[1:5:freestyle])", "(;RU[Gomoku])"] {
        assert_eq!(warnings(file), "", "{file}");
    }
    assert_eq!(read_with("(;RU[Gomoku])", assume("15,15,5+exact")), ["15,15,5"]);
    assert_eq!(read("(;RU[Standard Gomoku])"), ["15,15,5+exact"]);
}

#[test]
fn another_game_is_refused_unless_the_reader_names_ours() {
    assert_refused("(;GM[11]SZ[11];B[ff])", "`GM[11]`: this is a record of Hex");
    assert_refused("(;GM[2]SZ[8];B[zz])", "`GM[2]`: this is a record of Othello");
    assert_refused("(;GM[6];B[ff])", "another game");
    assert_eq!(read_with("(;GM[11]SZ[11];B[ff])", assume("gomoku")), ["11,11,5 f6"]);
    assert!(warnings("(;GM[11]MNK[1:5:freestyle];B[ff])").contains("`GM[11]`"));
}

#[test]
fn a_rule_that_may_be_another_games_is_refused() {
    for name in ["Pente", "Standard Pente", "Connect6", "non-standard", "Renju without fouls", "2"]
    {
        let file = format!("(;RU[{name}];B[hh])");
        assert_refused(&file, &format!("the rule `{name}` is unknown"));
        assert_eq!(read_with(&file, assume("caro")), ["15,15,5+caro h8"]);
    }
    assert_refused("Piskvorky 15x15, 11:11, 0\n8,8,0\n-1\n1,Pente", "the rule `Pente` is unknown");
    assert_refused("(;GM[511];B[hh])", "another game");
    for name in ["Japanese", "Swap2", "Gomoku (RIF)"] {
        let file = format!("(;GM[1]SZ[15]KM[6.5]RU[{name}];B[hh])");
        assert!(warnings(&file).ends_with("so it is read as freestyle"), "{name}");
    }
    assert_eq!(read("(;RU[Free caro])"), ["15,15,5+freecaro"]);
}

#[test]
fn a_record_of_go_is_not_taken_for_gomoku() {
    for head in ["GM[1]SZ[19]KM[6.5]", "SZ[9]RU[Japanese]", "KM[7.5]"] {
        let file = format!("(;{head};B[dd])");
        assert_refused(&file, "may be a record of Go");
        assert!(read_with(&file, assume("gomoku"))[0].contains(",5 d"), "{head}");
        let likely = Hints::new().with_likely_rules("gomoku".parse().unwrap());
        assert!(read_with(&file, likely)[0].contains("may be a record of Go"), "{head}");
    }
    for head in ["GM[1]KM[0.00]", "GM[4]KM[6.5]", "GM[1]KM[6.5]RU[0]"] {
        assert_eq!(read(format!("(;SZ[19]{head};B[dd])")), ["19,19,5 d16"]);
    }
}

#[test]
fn a_bad_detail_that_is_not_needed_is_a_warning() {
    assert!(warnings("(;PL[black];B[hh])").contains("`PL[black]`: the side to move is B or W"));
    assert!(warnings("(;GM[gomoku];B[hh])").contains("`GM[gomoku]`"));
    assert!(warnings("(;RU[0]RU[1]MNK[1:5:exact];B[hh])").contains("contradicts `RU[0]`"));
    assert_refused("(;AB[hh]PL[black])", "the side to move is B or W");
    assert_refused("(;RU[0]RU[1];B[hh])", "contradicts `RU[0]`");
}

#[test]
fn what_could_not_be_read_back_is_not_written() {
    let refusal =
        |format: Format, records: &[Record]| format.write(records).unwrap_err().to_string();
    let long = crate::commented(record("3,3,3"), 0, &"]".repeat(Record::MAX_BYTES / 2));
    assert!(refusal(Format::Sgf, &[long]).contains("more than 192 MiB"));
    let many = vec![record("3,3,3"); Record::MAX_GAMES + 1];
    assert!(refusal(Format::Text, &many).contains("more than 400000 games"));
    let tagged =
        (0..100_000).fold(record("3,3,3"), |record, n| record.with_tag(&n.to_string(), "v"));
    assert!(refusal(Format::Sgf, &[tagged]).contains("tags"));
}

#[test]
fn the_longest_game_is_written_on_a_small_stack() {
    let mut game = mnk_rules::Game::new("26,26,26".parse().unwrap());
    crate::play_randomly(&mut game, 676, &mut fastrand::Rng::with_seed(1));
    assert_eq!(game.moves().len(), 676);
    let record = Record::new(game.clone());
    let thread = std::thread::Builder::new().stack_size(1 << 20);
    let sgf = thread.spawn(move || record.to_sgf()).unwrap().join().unwrap();
    assert_eq!(Record::read(sgf.as_bytes()).unwrap().game(), &game);
}
