//! Text is read as it is told to be, and never by a guess.

use encoding_rs::{BIG5, EUC_KR, GBK, SHIFT_JIS, UTF_8, UTF_16LE, WINDOWS_1251, WINDOWS_1252};
use mnk_rules::{Collection, Encoding, Hints, Player, ReadError, Record};

use crate::assert_refused;

const GAME: &str = "15,15,5 h8 i9 j10";

fn games(file: &[u8], encoding: Option<&'static Encoding>) -> Vec<Result<Record, ReadError>> {
    let games = Collection::new(file.to_vec(), encoding, Hints::new()).unwrap();
    (0..).map_while(|index| games.get(index)).collect()
}

fn only(file: &[u8], encoding: Option<&'static Encoding>) -> Record {
    let [game] = games(file, encoding).try_into().unwrap();
    game.unwrap()
}

fn sgf(root: &str, encoding: &'static Encoding) -> Vec<u8> {
    encoding.encode(&format!("(;{root};B[hh];W[ig];B[jf])")).0.into()
}

/// The second byte of 表 and of 功 is that of `\`, and that of 乚 and of ゾ is that of `]`.
const NAMES: [(&Encoding, &str); 8] = [
    (SHIFT_JIS, "表"),
    (SHIFT_JIS, "ゾ)"),
    (BIG5, "功"),
    (GBK, "乚"),
    (GBK, "陆伟"),
    (EUC_KR, "오목"),
    (WINDOWS_1251, "Иван"),
    (WINDOWS_1252, "José"),
];

#[test]
fn a_label_holds_wherever_it_stands_in_the_root_and_is_reported() {
    for (encoding, name) in NAMES {
        let label = encoding.name();
        for root in [format!("CA[{label}]PB[{name}]"), format!("PB[{name}] ca [{label}]")] {
            let record = only(&sgf(&root, encoding), None);
            assert_eq!((record.name(Player::X), &*record.game().to_string()), (Some(name), GAME));
            assert!(record.encoding_warning().unwrap().contains(label));
            assert_eq!(record.warnings().count(), 1);
        }
    }
    assert_eq!(only(&sgf("CA[gb2312]PB[Ann]", GBK), None).warnings().count(), 0);
}

#[test]
fn a_label_holds_for_its_own_game_only() {
    let parts = [
        sgf("PB[天]", UTF_8),
        sgf("PB[表]CA[Shift_JIS]", SHIFT_JIS),
        sgf(r"PB[Jüri]C[;CA[GBK\]]", UTF_8),
        sgf("CA[windows-1251]PB[Иван]", WINDOWS_1251),
    ];
    let records = Vec::from_iter(games(&parts.concat(), None).into_iter().flatten());
    assert!(records.iter().map(|it| it.name(Player::X).unwrap()).eq(["天", "表", "Jüri", "Иван"]));
    assert!(
        records.iter().map(|it| it.encoding_warning().is_some()).eq([false, true, false, true])
    );
}

#[test]
fn the_caller_outranks_the_mark_and_the_mark_the_label() {
    let mislabelled = sgf("CA[gb2312]PB[天元]", UTF_8);
    let marked = [b"\xef\xbb\xbf", &mislabelled[..]].concat();
    for record in [only(&marked, None), only(&mislabelled, Some(UTF_8)), only(&marked, Some(UTF_8))]
    {
        assert_eq!((record.name(Player::X), record.warnings().count()), (Some("天元"), 0));
    }
    assert_eq!(only(&marked, Some(WINDOWS_1252)).name(Player::X), Some("å¤©å…ƒ"));
    for (encoding, name) in NAMES {
        let record = only(&sgf(&format!("CA[UTF-8]PB[{name}]"), encoding), Some(encoding));
        assert_eq!((record.name(Player::X), record.warnings().count()), (Some(name), 0));
    }
    let unmarked = Vec::from_iter(GAME.encode_utf16().flat_map(u16::to_le_bytes));
    assert_refused(&unmarked, "--encoding utf-16le");
    assert_eq!(only(&unmarked, Some(UTF_16LE)).game().to_string(), GAME);
}

#[test]
fn bytes_that_do_not_decode_cost_no_move() {
    for (encoding, name) in [(WINDOWS_1251, "Иван"), (WINDOWS_1252, "José"), (GBK, "天元")] {
        let record = only(&sgf(&format!("PB[{name}]"), encoding), None);
        assert_eq!(record.game().to_string(), GAME);
        assert!(record.name(Player::X).unwrap().contains('\u{fffd}'));
        assert!(
            record
                .warnings()
                .eq(["some text is not valid UTF-8: name its encoding with --encoding"])
        );
    }
}

#[test]
fn a_wrong_encoding_gives_every_move_or_names_the_flag() {
    let texts = ["表", "表 b", r"表\]", "ゾ", "ゾ)", "ゾ;", "天", "天元", r"天\]", "a"];
    let places = [
        "PB[?]PW[b];B[hh];W[ig];B[jf]",
        ";B[hh]C[?];W[ig]C[?];B[jf]",
        ";B[hh];W[ig]C[?](;B[jf])(;B[aa])",
        ";B[hh];W[ig](;B[jf]C[?])(;B[aa])",
        ";B[hh];W[ig];B[jf]C[?]",
    ];
    let lies = [
        (SHIFT_JIS, ""),
        (SHIFT_JIS, "CA[UTF-8]"),
        (GBK, ""),
        (UTF_8, "CA[GBK]"),
        (UTF_8, "CA[sjis]"),
    ];
    for ((encoding, label), place) in
        lies.into_iter().flat_map(|lie| places.map(|place| (lie, place)))
    {
        for file in texts.map(|text| format!("(;{label}{})", place.replace('?', text))) {
            match &games(&encoding.encode(&file).0, None)[0] {
                Ok(record) => assert_eq!(record.game().to_string(), GAME, "{file}"),
                Err(error) => assert!(error.to_string().contains("--encoding"), "{file}: {error}"),
            }
        }
    }
}

#[test]
fn a_wrong_encoding_from_the_caller_costs_no_move_and_no_result() {
    for file in ["(;B[hh]C[陆];W[ii])", "(;PW[陆]RE[B+R];B[hh])"] {
        for encoding in [GBK, BIG5, SHIFT_JIS] {
            match &games(file.as_bytes(), Some(encoding))[0] {
                Ok(record) => {
                    assert!(record.game().moves().len() == 2 || record.declared().is_some())
                }
                Err(error) => assert!(error.to_string().contains("--encoding"), "{error}"),
            }
        }
    }
}

#[test]
fn a_game_that_does_not_decode_spares_its_neighbours() {
    for damaged in
        ["(;B[hh]C[表])", "(;B[hh];W[aa]C[表]\n(;B[ii])(;B[jj]))", "(;B[hh](;W[aa]C[表])(;W[bb]))"]
    {
        let file = format!("(;B[aa]){damaged}(;B[bb])");
        let read = crate::read(SHIFT_JIS.encode(&file).0);
        assert_eq!((read.len(), &*read[0], &*read[2]), (3, "15,15,5 a15", "15,15,5 b14"), "{file}");
        assert!(read[1].contains("--encoding"), "{}", read[1]);
    }
}

#[test]
fn brackets_that_no_encoding_could_have_hidden_are_no_damage() {
    for (encoding, root) in [
        (WINDOWS_1251, "CA[windows-1251]PB[Иван]PW[Иван Ivan[RU]"),
        (WINDOWS_1251, "C[smile (;]CA[windows-1251]PB[Иван]"),
        (GBK, "CA[GBK]PB[Иван]C[见A[1]"),
    ] {
        let record = only(&[&sgf(root, encoding)[..], b"\n[1] From the club."].concat(), None);
        assert_eq!((record.name(Player::X), &*record.game().to_string()), (Some("Иван"), GAME));
    }
}

#[test]
fn xml_goes_by_its_declaration_and_a_bad_byte_spoils_one_name() {
    let body = r#"<database><player id="1" name="Иван"/><player id="2" name="Bo?"/>
        <game black="1" white="2"><move>h8</move></game></database>"#;
    let declared = format!(r#"<?xml version="1.0" encoding="windows-1251"?>{body}"#);
    assert_eq!(only(&WINDOWS_1251.encode(&declared).0, None).name(Player::X), Some("Иван"));
    let damaged = Vec::from_iter(body.bytes().map(|byte| if byte == b'?' { 0xf6 } else { byte }));
    let record = only(&damaged, None);
    assert_eq!(Player::ALL.map(|side| record.name(side).unwrap()), ["Иван", "Bo\u{fffd}"]);
    assert!(record.encoding_warning().unwrap().contains("--encoding"));
}

#[test]
fn a_diagram_in_a_code_page_needs_its_name() {
    let boxed = "x│o│ \n─┼─┼─\n │x│ \n─┼─┼─\n │ │o\n";
    for (encoding, text) in [(GBK, boxed), (WINDOWS_1252, "×o·\n·×·\n··o")] {
        let file = encoding.encode(text).0;
        assert_eq!(only(&file, Some(encoding)).game().to_string(), "3,3,3 xo./.x./..o x");
        assert_refused(file, "--encoding");
    }
}

#[test]
fn only_utf8_that_claims_to_be_nothing_else_is_clean() {
    let marked = [b"\xef\xbb\xbf", &sgf("CA[GBK]PB[天元]", UTF_8)[..]].concat();
    for clean in
        [sgf("PB[天]", UTF_8), sgf("CA[GBK]PB[Ann]", GBK), marked, b"any text".into(), vec![]]
    {
        assert!(Collection::is_clean_utf8(clean));
    }
    for other in
        [sgf("PB[天]", GBK), sgf("CA[GBK]PB[天元]", UTF_8), b"h\08\0".into(), b"\xff\xfeh\0".into()]
    {
        assert!(!Collection::is_clean_utf8(other));
    }
}
