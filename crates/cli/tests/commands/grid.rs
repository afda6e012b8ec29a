use serde_json::json;

use crate::{mnk, savings};

const NINE: &str = "0 1 2\n3 4 5\n6 7 8\n";

#[test]
fn products_handle_signs_zeros_and_any_size() {
    let product =
        |k: u8, grid: &str| mnk(&format!("grid product - --json -k {k}"), grid).json().remove(0);
    let best = product(2, "1 0 -9\n2 -8 3\n");
    assert_eq!((&best["product"], &best["cells"]), (&json!("72"), &json!([[2, 2], [1, 3]])));
    assert_eq!(product(2, "-1 5 0")["product"], "0");
    assert_eq!(product(3, "-1 5 2 -3")["product"], "-10");
    assert_eq!(
        product(3, &"1000000000000000000 ".repeat(3))["product"],
        format!("1{}", "0".repeat(54))
    );
    mnk("grid product - -k 4", NINE).assert_refused("no line of 4 numbers fits in a 3x3 grid");
}

#[test]
fn lines_turns_and_flips() {
    let text = |action: &str| mnk(&format!("grid {action}"), NINE).stdout;
    assert_eq!(text("columns -"), "0 3 6\n1 4 7\n2 5 8\n");
    assert_eq!(text("transpose -"), text("columns -"));
    assert_eq!(text("diagonals - --rising"), "0\n3 1\n6 4 2\n7 5\n8\n");
    assert_eq!(text("turn - anticlockwise"), "2 5 8\n1 4 7\n0 3 6\n");
    assert_eq!(text("flip - top-bottom"), "6 7 8\n3 4 5\n0 1 2\n");
    let both = json!({"rising": [[1], [3, 2], [4]], "falling": [[3], [1, 4], [2]]});
    assert_eq!(mnk("grid diagonals - --json", "1 2\n3 4").json(), [both]);
}

#[test]
fn grids_as_people_save_them() {
    let files = [
        "08 -2  30\n\n 4\u{a0}0 +1200 \n",
        "8\t-2\t30\t\n4\t0\t1200\t\n\t\t\t\n",
        "8,\t-2,\t30\n4, 0, 1200",
        "sep=;\n\"8\";\"-2\";\"30\"\n4;0;1200\n;;",
        "Project Euler 11\n20 x 20 grid\n\n8 -2 30\n4 0 1200",
        "Report for 2024,,\nExported,2024-01-05,\nQ1,Q2,Q3\n8,-2,30\n4,0,1200",
        "```\n| a | b | c |\n|---|---|---|\n| 8 | -2 | 30 |\n| 4 | 0 | 1200 |\n```",
        "# note\n８.0 −2.00 3e1\n4.000000e+00 0 1.2E+03",
    ];
    let files = files.map(Vec::from).into_iter().chain(savings("Größe\n8,-2,30\n4,0,1200\n"));
    for file in files.chain([b"Gr\xf6\xdfe\n8 -2 30\n4 0 1200\x1a".to_vec()]) {
        let run = mnk("grid rows -", &file);
        assert_eq!(run.stdout, "8 -2 30\n4 0 1200\n", "{}: {}", file.escape_ascii(), run.stderr);
    }
    assert!(mnk("grid rows -", "a,b\n1,2").stderr.contains("line 1: skipped `a,b`"));
    assert_eq!(mnk("grid rows - --skip 1", "2023,2024\n1,2").stdout, "1 2\n");
}

#[test]
fn a_bad_cell_is_named_even_in_the_first_row() {
    let cases = [
        ("1 2 3\n4 5\n", "line 2, column 3: the row's length is 2"),
        ("1 2\n\n3 4 5\n", "line 3, column 3: the row's length is 3"),
        ("1,2,3\n4,,6", "line 2, column 2: the cell is empty"),
        ("1,,3\n4,5,6", "line 1, column 2: the cell is empty"),
        (",2,3\n4,5,6", "line 1, column 1: the cell is empty"),
        ("1,2,\n4,5,6", "line 1, column 3: the cell is empty"),
        ("1\t2\n\t4", "line 2, column 1: the cell is empty"),
        ("1 2\n3 4.5", "line 2, column 2: `4.5` is not an integer"),
        ("1.5 2.5\n3 4", "line 1, column 1: `1.5` is not an integer"),
        ("1.5 2.5\n3.5 4.5", "line 1, column 1: `1.5` is not an integer"),
        ("x 2\n3 4", "line 1, column 1: `x` is not an integer"),
        ("NaN\n3", "line 1, column 1: `NaN`"),
        ("#DIV/0!,2\n3,4", "line 1, column 1: `#DIV/0!`"),
        ("1,2\n#N/A,4", "line 2, column 1: `#N/A`"),
        ("1;2\n#NV;4", "line 2, column 1: `#NV`"),
        ("1,2\n#####,4", "line 2, column 1: `#####`"),
        ("1 2\n3 4\nTotal 10", "line 3, column 1: `Total`"),
        ("1;1.000", "`1.000` may have a decimal mark or a thousands separator"),
        ("1,\"1,200\"", "`1,200` may have"),
        ("1 1\u{a0}200\n1 2 3", "may have"),
        ("1 1.23457E+11", "may have been rounded"),
        ("1 9223372036854775808", "outside the 64-bit integers"),
        ("1 2\n3 \x1b[2J", "[2J"),
        ("Title\n", "no row of integers"),
        ("1 2 3\0", "binary data"),
    ];
    for (file, expected) in cases {
        mnk("grid rows -", file).assert_refused(expected);
    }
}

#[test]
fn empty_rows_and_possible_thousands_are_refused() {
    let rows = |file: &str| mnk("grid rows -", file);
    for file in ["1,2,3\n,,\n4,5,6\n", "1\t2\n\t\n3\t4\n\t\n5\t6", "sep=;\n;;\n4;0\n;;\n1;2"] {
        rows(file).assert_refused("this row's cells are all empty");
    }
    rows("1,2,3\n,,\n4,5,6\n").assert_refused("line 2:");
    for file in
        ["1,000\n2,500\n", "2,500\n-1,050", "Net sum\n1 000\n2 500", "1,200, 3,400", "1,234"]
    {
        rows(file).assert_refused("thousands separators");
    }
    for (file, expected) in [
        (",,\n1,2,3\n\n4,5,6\n,,\n", "1 2 3\n4 5 6\n"),
        ("08,02\n49,09", "8 2\n49 9\n"),
        ("001,002\n100,020", "1 2\n100 20\n"),
        ("1,000\n2,50", "1 0\n2 50\n"),
        ("123,456", "123 456\n"),
        ("1 234", "1 234\n"),
        ("sep=,\n1,234", "1 234\n"),
        ("#1,2\n# 3,4\n## 2024\n5,6", "5 6\n"),
    ] {
        let run = rows(file);
        assert_eq!((&*run.stdout, &*run.stderr), (expected, ""), "{file}");
    }
    assert_eq!(rows("day,sum\n1,234").stdout, "1 234\n");
}

#[test]
fn rows_too_long_to_read_back_come_with_a_warning() {
    let column = format!("{}\n{}", i64::MIN, "1\n".repeat(800_000));
    assert!(mnk("grid transpose -", column).stderr.contains("longer than the 16 MiB"));
}
