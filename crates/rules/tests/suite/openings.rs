//! Opening rules, and the 26 openings.

use std::collections::BTreeSet;

use mnk_rules::{Choice, Game, NamedOpening, Opening, OpeningError, Player, Record, Step};

use crate::record;

/// Goes through `script`, in which a choice starts with `+`, and notes who acts: the opener `A`, or `B`.
fn open(rule: &str, script: &str) -> Result<(Opening, Game, String), OpeningError> {
    let (mut opening, mut game) = (Opening::new(rule.parse()?), "renju".parse::<Game>().unwrap());
    let mut actors = String::new();
    for word in script.split_whitespace() {
        let actor = opening.turn(game.moves().len()).map_or(game.position().side(), |it| it.0);
        actors.push(if (actor == Player::X) != opening.is_swapped() { 'A' } else { 'B' });
        match word.strip_prefix('+') {
            Some(choice) => opening.choose(choice.parse()?, game.position())?,
            None => {
                opening.check_move(word.parse().unwrap(), game.position())?;
                game.play(word.parse().unwrap()).unwrap();
            }
        }
    }
    Ok((opening, game, actors))
}

const TEN: &str = "+a1 +a2 +a3 +a4 +a5 +a6 +a7 +a8 +a9 +a10";

#[test]
fn each_rule_has_its_order_of_turns() {
    let ten = format!("h8 +o h9 +x i9 +o g6 +ten {TEN} a3 o15 o1");
    for (rule, script, actors) in [
        ("swap2", "a1 b2 c3 +x d4 e5", "AAABAB"),
        ("swap2", "a1 b2 c3 +add d4 e5 +o f6 g7", "AAABBBAAB"),
        ("taraguchi", "h8 +o h9 +x i9 +o g7 +x d4 +o a1", "ABBAABBAABB"),
        ("taraguchi", "h8 +x h9 +o i9 +x g7 +o l12 +x a1", "ABABABABABA"),
        ("taraguchi", &ten, "ABBAABBAAAAAAAAAAABBA"),
        ("soosyrv", "h8 h9 i9 +x a1 +2 +o +g7 +j10 j10 b1", "AAABAABAABB"),
        ("yamaguchi", "h8 i9 j10 +3 +o a1 +g7 +g8 +g9 g8 b1", "AAAABBAAABB"),
        ("rif", "h8 h9 h10 +x a1 +g7 +i7 i7 b1 c1", "AAABABBAAB"),
    ] {
        let (opening, game, found) = open(rule, script).unwrap();
        assert_eq!(found, actors, "{rule} {script}");
        assert_eq!(opening.turn(game.moves().len()), None, "{rule} {script}");
    }
}

#[test]
fn what_a_rule_does_not_allow_is_refused() {
    for (rule, script, expected) in [
        ("taraguchi", "h9", "h9 is not in the central 1x1"),
        ("taraguchi", "h8 h9", "a choice has to be made first"),
        ("taraguchi", "h8 +o h10", "h10 is not in the central 3x3"),
        ("taraguchi", "h8 +o h9 +x k8", "k8 is not in the central 5x5"),
        ("taraguchi", "h8 +o h9 +x i9 +o d8", "d8 is not in the central 7x7"),
        ("taraguchi", "h8 +o h9 +x i9 +o g7 +x m8", "m8 is not in the central 9x9"),
        ("taraguchi", "h8 +o h9 +x i9 +o g7 +o +ten", "there is no such choice now"),
        ("soosyrv", "h8 h9 i9 +o a1 +9", "there is no such choice now"),
        ("soosyrv", "h8 h9 i9 +o a1 +0", "there is no such choice now"),
        ("rif", "h8 h9 i9 +o a1 +h8", "h8 is not free to be offered"),
        ("rif", "h8 h9 i9 +o a1 +g7 +g7", "g7 is not free to be offered"),
        ("rif", "h8 h9 i9 +o a1 +g7 +g8 g9", "g9 is not among the offers"),
        ("rif", "h8 h9 h10 +o h7 +g8 +i8", "i8 is symmetric to g8, which is offered already"),
        // The axis of these four stones runs between the columns h and i.
        ("rif", "h8 h9 i8 +o i9 +g7 +j7", "j7 is symmetric to g7, which is offered already"),
    ] {
        assert_eq!(open(rule, script).unwrap_err().to_string(), expected, "{rule} {script}");
    }
}

#[test]
fn choices_go_with_the_stones_that_they_were_about() {
    let (mut opening, mut game, _) = open("soosyrv", "h8 h9 i9 +x a1 +2 +o +g7 +j10 j10").unwrap();
    game.truncate(3);
    opening.fit(&game);
    assert_eq!(opening.choices(), [Choice::Take(Player::X)]);
    assert_eq!(opening.turn(3), Some((Player::O, Step::Place { stones: 1, square: None })));
}

#[test]
fn a_record_of_version_3_has_its_swaps_and_offers() {
    let (opening, game, _) = open("soosyrv", "h8 h9 i9 +x g7 +2 +x +j10 +i7 i7 j6").unwrap();
    let read = Record::read(include_bytes!("version-3.sgf")).unwrap();
    assert_eq!((read.game(), read.opening()), (&game, Some(opening.clone())));
    assert_eq!(read.detail("ON"), Some("Soosyrv-8; swap after move 3; offered j10 i7"));
    let after_version = |sgf: &str| sgf[sgf.find("SZ").unwrap()..].to_owned();
    let written = Record::new(game).with_opening(Some(&opening)).to_sgf();
    assert_eq!(after_version(&written), after_version(include_str!("version-3.sgf")));
    assert!(
        record("renju h8")
            .with_opening(Some(&"swap2".parse().unwrap()))
            .to_sgf()
            .contains("MNK[1:")
    );
}

#[test]
fn the_swaps_and_offers_of_renju_net_outlast_a_save() {
    let file = r#"<games><game rule="1" swap="R--R-" alt="g8,j10"><move>h8 h9 i9 g7 i7</move></game></games>"#;
    let read = Record::read(file.as_bytes()).unwrap();
    for record in [Record::read(read.to_sgf().as_bytes()).unwrap(), read] {
        assert_eq!(record.offers(), ["g8", "j10"].map(|cell| cell.parse().unwrap()));
        assert_eq!(record.detail("ON"), Some("swap after move 1, 4; offered g8 j10"));
    }
}

#[test]
fn every_start_in_the_central_squares_is_one_of_the_26() {
    let code = |game: &str| NamedOpening::of(&game.parse().unwrap()).map(|it| it.to_string());
    let square = |reach: u8| {
        let columns = (b'h' - reach..=b'h' + reach).map(char::from);
        columns.flat_map(move |column| {
            (8 - reach..=8 + reach).map(move |row| format!("{column}{row}"))
        })
    };
    let starts = square(1)
        .flat_map(|second| square(2).map(move |third| format!("renju h8 {second} {third}")));
    let names =
        Vec::from_iter(starts.filter(|it| it.parse::<Game>().is_ok()).map(|it| code(&it).unwrap()));
    assert_eq!((names.len(), BTreeSet::from_iter(names).len()), (8 * 23, 26));
    assert_eq!(code("renju h8 g7 g9").unwrap(), "I7 Hogetsu");
    assert_eq!(code("renju h8 i8 f8 a1").unwrap(), "D11 Zuisei");
    assert_eq!(
        ["renju h8 h9", "renju h8 h10 h9", "renju g8 g9 g10", "gomoku h8 h9 i9"].map(code),
        [None, None, None, None]
    );
}
