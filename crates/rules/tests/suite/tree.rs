use std::collections::BTreeSet;
use std::time::Duration;

use fastrand::Rng;
use mnk_rules::{Cell, Format, Game, GameTree, Player, Record};

use crate::{random_rules, warnings};

/// What a 15x15 record with this body is written as, without its header and its line breaks.
fn rewritten(body: &str) -> String {
    let record = Record::read(format!("(;SZ[15]{body})").as_bytes()).unwrap();
    let sgf = record.to_sgf();
    assert_eq!(Record::read(sgf.as_bytes()).unwrap().tree(), record.tree(), "{sgf}");
    let rest = sgf.replace('\n', "").split_once("MNK[1:5:freestyle]").unwrap().1.to_owned();
    rest.strip_suffix(')').unwrap().to_owned()
}

#[test]
fn variations_comments_and_markup_are_written_as_they_were_read() {
    for body in [
        ";B[hh]C[start](;W[ig]C[main](;B[gg])(;B[ii]C[inner]))(;W[ih]C[side];B[jj])",
        r"C[a\]b]KM[0];B[hh]BL[9.5]DO[]LB[aa:A][bb:\]](;W[ig]TR[hh])(;W[ig]XY[who knows])",
        "(;B[hh])(;B[aa])",
        ";B[hh](;)(;W[ig];B[gg])",
        ";B[hh](;W[ig])(;C[only a remark])",
        ";B[hh](;W[ig])(;N[one];N[two])",
        ";B[hh]N[one]V[1]XY[a][b];N[two]V[2]XY[c](;W[ig])(;W[aa]N[three];N[four])",
        ";B[hh]LB[aa:1];LB[aa:2];W[ig]",
    ] {
        assert_eq!(rewritten(body), body);
    }
}

#[test]
fn a_node_without_a_move_joins_a_move_of_its_own_line() {
    assert_eq!(
        rewritten(";B[hh]LB[aa:1];C[one]LB[bb:2](;W[ig])(;C[two](;W[aa];C[three])(;W[bb]B[cc]))"),
        ";B[hh]C[one]LB[aa:1][bb:2](;W[ig])(;W[aa]C[twothree])(;W[bb];B[cc])"
    );
    assert_eq!(rewritten(";B[hh]TR[aa];TR[aa][bb]"), ";B[hh]TR[aa][bb]");
}

#[test]
fn moves_in_one_node_each_keep_their_own_notes() {
    assert_eq!(
        rewritten("C[game]B[hh]C[a]N[one]W[ig]C[b]N[two]"),
        "C[game];B[hh]C[a]N[one];W[ig]C[b]N[two]"
    );
}

#[test]
fn an_illegal_variation_is_kept_and_named_and_spares_the_game() {
    for (line, cause) in [
        ("(;W[hh]C[taken](;B[aa])(;B[bb]))", "line 1, column 25: `W[hh]`: h8 is already taken"),
        ("(;B[aa])", "it is o's turn"),
        ("(;W[zz])", "not on a 15x15 board"),
        ("(;C[first];W[];B[aa])", "this places no stone"),
        ("(;AB[aa][bb];W[cc])", "set up only before the first move"),
        ("(;SZ[9];W[cc])", "has the rules of its game"),
        ("(;W[aa];B[bb](;W[bb]))", "b14 is already taken"),
    ] {
        let body = format!(";B[hh](;W[ig]){line}");
        assert_eq!(rewritten(&body), body);
        let file = format!("(;SZ[15]{body})");
        assert!(warnings(&file).contains(cause), "{}", warnings(&file));
        let record = Record::read(file.as_bytes()).unwrap();
        assert_eq!(record.game().to_string(), "15,15,5 h8 i9");
        assert!(Format::Psq.write(&[record]).unwrap().dropped().any(|kind| kind == "variations"));
    }
    assert_eq!(rewritten(";B[hh](;W[ig])(;W[hh])(;W[aa])"), ";B[hh](;W[ig])(;W[aa])(;W[hh])");
    assert!(Record::read(b"(;B[hh];W[\x0ctt])").unwrap().to_sgf().ends_with(";W[tt])\n"));
    assert!(rewritten(";B[hh](;W[ig])(;W[hh]C[\x1b])").contains("C[\u{fffd}]"));
}

#[test]
fn a_variation_from_another_start_is_named_as_dropped() {
    let record = Record::read(b"(;SZ[15](;AB[hh];W[ig])(;W[bb]))").unwrap();
    let written = Format::Sgf.write(&[record]).unwrap();
    assert!(written.dropped().eq(["variations from outside the game's own positions"]));
}

#[test]
fn a_record_speaks_of_its_main_line() {
    let record = Record::read(b"(;RE[W+R];B[hh](;W[ig]C[a](;)(;B[aa]C[b]))(;W[ih]C[c]))").unwrap();
    assert_eq!([1, 2, 3].map(|ply| record.comment(ply)), [None, Some("a"), None]);
    assert!(crate::commented(record.clone(), 2, "d").to_sgf().contains("W[ig]C[d]"));
    assert!(record.clone().up_to(1).to_sgf().ends_with("\n;B[hh])\n"));

    let mut tree = record.tree().clone();
    tree.take_branch(1, 1);
    assert_eq!(record.clone().with_tree(tree.clone()), record);
    tree.promote();
    let promoted = record.with_tree(tree);
    assert_eq!((promoted.comment(2), promoted.detail("RE")), (Some("c"), None));
}

#[test]
fn only_a_known_detail_can_be_set() {
    assert_eq!(Record::default().with_detail("EV", " Cup ").unwrap().detail("EV"), Some("Cup"));
    let error = Record::default().with_detail("SZ", "9").unwrap_err();
    assert!(error.to_string().starts_with("`SZ` is not a detail of a game"), "{error}");
}

#[test]
fn a_clock_is_read_from_the_last_move_that_notes_it() {
    let mut tree = Record::read(b"(;B[hh]BL[59.5];W[ig]WL[soon];B[aa])").unwrap().tree().clone();
    assert_eq!(tree.time_left(3, Player::X), Some(Duration::from_millis(59_500)));
    assert_eq!([tree.time_left(0, Player::X), tree.time_left(3, Player::O)], [None, None]);
    tree.seek(2);
    tree.set_time_left(Player::O, Duration::from_millis(1250));
    assert!(tree.properties(2).eq([("WL", "1.25")]));
}

#[test]
fn wide_and_deep_trees_are_read_written_and_dropped() {
    let wide = format!("(;B[hh]{})", "(;W[aa];B[bb])(;W[hh])".repeat(30_000));
    let nested = |inner| format!("(;B[hh](;W[ig]){}{})", inner, ")".repeat(4000));
    for (file, moves) in [
        (wide, 60_001),
        (nested("(;".repeat(3999) + "(;W[aa]"), 3),
        (nested("(;W[hh]".repeat(4000)), 2),
    ] {
        let record = Record::read(file.as_bytes()).unwrap();
        assert_eq!(record.tree().move_count(), moves);
        assert!(record.warnings().count() <= 1);
        assert!(Record::read(record.to_sgf().as_bytes()).unwrap().tree() == record.tree());
    }
}

/// Each node as the moves that lead to it.
fn nodes(tree: &GameTree) -> BTreeSet<Vec<Cell>> {
    fn visit(tree: &mut GameTree, ply: usize, found: &mut BTreeSet<Vec<Cell>>) {
        let count = tree.branches(ply).len();
        for index in 0..count {
            tree.take_branch(ply, index);
            found.insert(tree.cursor().moves().to_vec());
            visit(tree, ply + 1, found);
        }
    }
    let mut found = BTreeSet::new();
    visit(&mut tree.clone(), 0, &mut found);
    found
}

#[test]
fn edits_agree_with_a_set_of_lines_and_survive_sgf() {
    for seed in 0..200 {
        let mut rng = Rng::with_seed(seed);
        let mut tree = GameTree::from(Game::new(random_rules(&mut rng)));
        let (mut expected, mut main) = (BTreeSet::new(), Vec::new());
        for _ in 0..60 {
            let mut here = tree.cursor().moves().to_vec();
            match rng.u8(..12) {
                0 | 1 => tree.seek(rng.usize(..=here.len() + 2)),
                2 => {
                    tree.promote();
                    main = here;
                }
                3 if tree.delete().is_some() => {
                    expected.retain(|line: &Vec<Cell>| !line.starts_with(&here));
                    if main.starts_with(&here) {
                        main.truncate(here.len() - 1);
                    }
                }
                4 => _ = tree.take_branch(rng.usize(..=here.len()), rng.usize(..3)),
                5 => tree.set_comment("a [note]"),
                6 => {
                    tree.seek_main_line();
                    assert_eq!(tree.cursor().moves(), main);
                }
                _ => {
                    let moves = Vec::from_iter(tree.cursor().position().legal_moves().take(4));
                    let Some(cell) = rng.choice(moves) else { continue };
                    tree.play(cell).unwrap();
                    here.push(cell);
                    expected.insert(here);
                }
            }
            assert_eq!(tree.main_line().moves(), main, "seed {seed}");
        }
        assert_eq!((tree.move_count(), nodes(&tree)), (expected.len(), expected), "seed {seed}");
        let sgf = Record::default().with_tree(tree.clone()).to_sgf();
        assert_eq!(Record::read(sgf.as_bytes()).unwrap().tree(), &tree, "{sgf}");
    }
}
