//! The XML database of renju.net.

use mnk_rules::{Hints, Player, Record};

use crate::{assert_refused, read};

const DATABASE: &str = r#"<?xml version="1.0" encoding="utf-8"?>
<database>
<rules>
<rule id="1" name="RIF" category="1"><info>Black & white (; both play.</info></rule>
<rule id="7" name="Swap 2" category="2" />
</rules>
<games>
<game id="1" tournament="3" round="2" rule="1" black="10" white="11" bresult="0">
<move>h8 i9
 g7</move>
<info>Lost &lt;on time&gt; &#27;[2J</info>
</game>
<game id="2" rule="7" black="11" white="99" bresult="0.5"><move>H8</move></game>
<game id="3"><move/></game>
</games>
<players><player id="10" name="Opener" surname="&amp; Co" /><player id="11" name="Chooser" /></players>
<tournaments><tournament id="3" name="Cup" start="2020-01-02" /></tournaments>
</database>
"#;

#[test]
fn each_game_has_its_rule_its_players_and_its_result() {
    let games = ["15,15,5+renju h8 i9 g7", "15,15,5+exact h8", "15,15,5+renju"];
    for file in [
        DATABASE.into(),
        format!("\u{feff}{}", DATABASE.replace('\n', "\r\n")),
        DATABASE.replace('\n', " "),
    ] {
        assert_eq!(read(file), games);
    }
    let records = Vec::from_iter(Record::read_all(DATABASE.as_bytes(), Hints::new()).flatten());
    assert_eq!(
        Player::ALL.map(|side| records[0].name(side)),
        [Some("Opener & Co"), Some("Chooser")]
    );
    let details = ["EV", "DT", "RO", "RE"].map(|name| records[0].detail(name).unwrap());
    assert_eq!(details, ["Cup", "2020-01-02", "2", "W+"]);
    assert_eq!(records[0].comment(0), Some("Lost <on time> \u{fffd}[2J"));
    assert_eq!((records[1].name(Player::O), records[1].detail("RE")), (None, Some("0")));
}

#[test]
fn a_bad_game_is_named_by_its_line_and_the_others_are_read() {
    let file = "<games>\n<game><move>h8 h8 a1</move></game>\n<game><move>h8 zz</move></game>\n\
        <game><move>h8 i9 -- a1</move></game>\n<game><move>a1</move>";
    let games = read(file);
    assert!(games[0].starts_with("error: line 2: move 2: h8 is already taken"), "{games:?}");
    assert!(games[1].starts_with("error: line 3: `zz` is not a cell"), "{games:?}");
    assert_eq!(games[2..], ["15,15,5+renju h8 i9", "error: line 5: the file ends in this game"]);
    assert_refused("<games><game><move>h8</game></games>", "the XML is damaged");
    assert_refused("<games><game><move>h8 p1</move><game>", "has no `</game>`");
}

#[test]
fn xml_of_another_shape_is_never_an_empty_board() {
    for (game, found) in [
        ("<game><id>1</id><board>h8 i9</board></game>", "no list of moves, but has `<id>`"),
        (r#"<game moves="h8 i9"/>"#, r#"but has `moves="h8 i9"`"#),
        (r#"<game><move x="7" y="7"/></game>"#, r#"but has `<move x="7" y="7">`"#),
        ("<game><moves><move>h8</move></moves></game>", "but has `<moves>`"),
        (r#"<game rule="pente"><move>h8</move></game>"#, "the rule `pente` is unknown"),
        ("<Match>h8 i9</Match>", "this XML has no `<game>`"),
    ] {
        assert_refused(format!(r#"<?xml version="1.0"?><all>{game}</all>"#), found);
    }
    let file = r#"<game rule="gomoku" black="Ann" size="19" winner="o"><move><![CDATA[h8]]></move></game>"#;
    let record = Record::read(file.as_bytes()).unwrap();
    assert_eq!((&*record.game().to_string(), record.name(Player::X)), ("15,15,5 h8", Some("Ann")));
    assert!(record.warnings().eq([r#"line 1: skipped `size="19"`, `winner="o"`"#]));
}

#[test]
fn a_file_that_is_cut_anywhere_says_so() {
    for end in "<?xml".len()..DATABASE.trim_end().len() {
        let last = read(&DATABASE[..end]).pop().unwrap();
        assert!(last.starts_with("error: "), "{end}: {last}");
    }
    assert_refused(DATABASE.split_once("</games>").unwrap().0, "line 15: the file was cut short");
}
