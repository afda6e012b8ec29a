//! `mnk tree`, and the pictures of `mnk show`.

use roxmltree::Document;
use serde_json::{Value, json};

use super::mnk;

/// Debug builds on a busy machine need more than the default second.
const TIME: &str = "--time 10m";

/// Names that mean something in XML, in DOT or to a terminal.
const RECORD: &str =
    "(;GM[4]SZ[15]PB[<b>Ann & \"Bob\"</b> \\]\\]>]PW[José \\\\N \u{1b}c\u{ffff}\\\\];B[hh];W[ii])";

fn texts(svg: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    let shapes = ["svg", "title", "g", "rect", "circle", "polyline", "text"];
    let mut elements = document.descendants().filter(|node| node.is_element());
    assert!(elements.all(|node| shapes.contains(&node.tag_name().name())), "{svg}");
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.map(|node| node.text().unwrap().to_owned()).collect()
}

fn column(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

#[test]
fn the_comparison_has_the_published_counts_and_the_solvers_own() {
    let answers = mnk(&format!("tree - --compare --json {TIME}"), "3,3,3\n3,3,3").json();
    let solved = &mnk("solve 3,3,3 --json", "").json()[0];
    assert_eq!(answers.len(), 2);
    for searches in answers.iter().map(|answer| &answer["searches"]) {
        let names = ["minimax", "alpha-beta", "table", "symmetry", "combined", "solver"];
        assert_eq!(column(searches, "search"), json!(names));
        assert_eq!(column(searches, "value"), json!(vec!["draw"; 6]));
        let nodes = column(searches, "nodes");
        assert_eq!(nodes.as_array().unwrap()[..4], [549_946, 18_297, 5_478, 765]);
        assert_eq!(nodes[5], solved["nodes"]);
    }
}

#[test]
fn a_search_that_does_not_finish_says_so() {
    let searches = &mnk("tree 4,4,4 --compare --nodes 6000 --json", "").json()[0]["searches"];
    assert_eq!(column(searches, "finished"), json!([false, false, false, false, false, true]));
    assert_eq!(searches[0]["value"], "unknown");
    let text = mnk("tree 4,4,4 --compare --nodes 6000", "").stdout;
    assert_eq!(text.matches("not finished within the limits").count(), 5, "{text}");
    assert!(
        mnk("tree 4,4,4 --compare --nodes 6000 --memory 1KiB", "").stdout.contains("out of memory")
    );
}

#[test]
fn a_tree_is_drawn_with_its_boards_values_and_cut_offs() {
    let text =
        mnk(&format!("tree 3,3,3 xoo/.../xxo x --search alpha-beta --depth 2 {TIME}"), "").stdout;
    let expected = "\
x o o   value +1
. . .   x: max
x x o   alpha -inf, beta +inf
|
+== x o o
|   X . .
|   x x o
|   *a2: +1
|   x wins
|
+-- x o o   b2: <=0
|   . X .   o: min
|   x x o   alpha +1, beta +inf
|   |
|   +-- x o o        x o o
|       O x .        . x O
|       x x o        x x o
|       a2: 0        c2
|                    pruned
|
+-- x o o   c2: <=0
";
    assert!(text.contains(expected), "{text}");
}

#[test]
fn json_tells_the_kinds_of_branch_apart() {
    let answer = &mnk(&format!("tree 3,3,3 --depth 1 --json {TIME}"), "").json()[0];
    let (own, copy) = ("horizon", "mirrored");
    let kinds = json!(["searched", own, own, copy, copy, own, copy, copy, copy, copy]);
    assert_eq!(column(&answer["tree"], "kind"), kinds);
    assert_eq!(
        column(&answer["tree"], "same_as"),
        json!([null, null, null, 1, 2, null, 2, 1, 2, 1])
    );
    assert_eq!((&answer["value"], &answer["nodes"]), (&json!("draw"), &json!(4)));

    // Three moves on four cells come in 24 orders, and make 12 positions.
    let answer = &mnk(&format!("tree 4,1,4 --depth 3 --search table --json {TIME}"), "").json()[0];
    let nodes = answer["tree"].as_array().unwrap();
    assert_eq!(nodes.iter().filter(|node| node["kind"] == "transposed").count(), 12);

    let answer = &mnk("tree 3,3,3 xx./oo./... o --depth 1 --json", "").json()[0];
    assert_eq!((&answer["value"], &answer["best"]), (&json!("win"), &json!("c2")));
    assert_eq!(answer["tree"][0]["upper"], -1);
}

#[test]
fn a_tree_too_large_to_read_is_refused_with_the_depth_that_fits() {
    mnk("tree 3,3,3 --search minimax --depth 9", "").assert_refused("--depth 2 would fit");
    assert_eq!(mnk("tree 3,3,3 --search minimax --depth 2", "").status, 0);
    assert_eq!(mnk("tree 3,3,3 --search minimax --depth 3 --boards 586", "").status, 0);
    mnk("tree 26,26,5 --depth 4000000000 --nodes 1", "").assert_refused("--depth 0 would fit");
}

#[test]
fn every_format_takes_boards_of_any_shape() {
    for game in [
        "1,1,1",
        "1,26,3+gravity",
        "26,1,26",
        "3,3,3 a1 b1 a2 b2 a3",
        "connect4 44",
        "2,2,2+misere",
    ] {
        for command in ["tree", "show --numbers", "show --pairs"] {
            let limit = if command == "tree" { "--nodes 1000" } else { "" };
            assert_eq!(mnk(&format!("{command} {game} {limit}"), "").status, 0, "{command} {game}");
            let svg = mnk(&format!("{command} {game} {limit} --svg"), "").stdout;
            assert!(!texts(&svg).is_empty() && !svg.contains("NaN"), "{command} {game}");
        }
    }
}

#[test]
fn pictures_have_a_node_for_each_board() {
    let labels =
        texts(&mnk(&format!("tree 3,3,3 --search minimax --depth 2 --svg {TIME}"), "").stdout);
    // Of the 72 openings of two moves, 24 are drawn, and so are the 9 of one.
    let count =
        |value| labels.iter().filter(|label| label.ends_with(value) && label.len() < 7).count();
    assert_eq!((count(": 0"), count(": +1")), (9 + 24, 48));
    let dot = mnk(&format!("tree 3,3,3 --search minimax --depth 2 --dot {TIME}"), "").stdout;
    assert_eq!((dot.matches(" -> ").count(), dot.matches("penwidth=3").count()), (81, 2));
}

#[test]
fn names_stay_text() {
    for command in ["show --svg", "tree --svg --depth 0 --nodes 1"] {
        let svg = mnk(&format!("{command} --file -"), RECORD).stdout;
        assert!(texts(&svg).contains(&"black: <b>Ann & \"Bob\"</b> ]]>".to_owned()), "{svg}");
        assert!(svg.contains("white: José \\N") && !svg.contains('\u{1b}'), "{svg}");
    }
    let dot = mnk("tree --dot --depth 0 --nodes 1 --file -", RECORD).stdout;
    assert!(dot.contains(r#"\lblack: <b>Ann &amp; \"Bob\"</b> ]]>\lwhite: José \\N "#), "{dot}");
    assert!(dot.contains(r"c\\u{ffff}\\\l") && !dot.contains('\u{1b}'), "{dot}");
}

#[test]
fn a_picture_is_of_one_game() {
    for command in ["show --svg", "tree --svg", "tree --dot"] {
        let run = mnk(&format!("{command} -"), "3,3,3\n4,4,3");
        run.assert_refused("several games");
        assert_eq!(run.stdout, "");
    }
}

#[test]
fn moves_are_numbered_on_request() {
    // Beyond the coordinates, which go up to 3.
    let has_number = |flag| {
        texts(&mnk(&format!("show 3,3,3 b2 a1 c3 a3 --svg {flag}"), "").stdout)
            .contains(&"4".into())
    };
    assert_eq!([has_number(""), has_number("--numbers")], [false, true]);
    assert!(mnk("show 3,3,3 b2 a1 --numbers", "").stdout.contains("2   . x1  .\n1  o2  .  ."));
}

#[test]
fn pairs_are_drawn_where_a_draw_rests_on_them() {
    let text = mnk("show 3,3,3 .ox/.x./oxo --pairs", "").stdout;
    assert!(text.contains("o stops x with 1 pair:\n\n3  . o x\n2  1 x 1\n1  o x o\n"), "{text}");
    let pairings = &mnk("show 3,3,3 .ox/.x./oxo --pairs --json", "").json()[0]["pairings"];
    assert_eq!(pairings[0], json!({"against": "x", "first_move": null, "pairs": [["a2", "c2"]]}));
    assert!(mnk(&format!("tree 5,5,5 {TIME}"), "").stdout.contains("o stops x with 12 pairs"));
    assert!(!mnk("tree 3,3,3", "").stdout.contains("pair"));
    assert!(mnk("show 4,3,3 --pairs", "").stdout.contains("No pairing was found."));
    assert!(mnk("show connect4 --pairs", "").stdout.contains("under these rules"));
}

#[test]
fn the_plain_game_draws_the_tree_too() {
    let home = tempfile::tempdir().unwrap();
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_mnk"));
    for variable in ["HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CONFIG_HOME", "APPDATA"] {
        command.env(variable, home.path());
    }
    command
        .args(["play", "3,3,3", "--plain", "--nodes", "100000"])
        .write_stdin("tree 1\ntree 9\ntree x\n");
    let text = super::Run::of(&mut command).stdout;
    for expected in
        ["c3: 0", "mirrors #1", "too large to read. Depth 3 would fit", "Type tree, and"]
    {
        assert!(text.contains(expected), "no {expected:?} in {text}");
    }
}
