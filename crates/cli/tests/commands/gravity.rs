use crate::mnk;

#[test]
fn what_show_draws_reads_back() {
    let games = [
        "connect4 4453",
        "connect4 1212121",
        "1,3,2+gravity 1",
        "2,2,2+gravity 12",
        "3,3,3+gravity+misere 123",
        "12,11,4+gravity l l",
        "4,2,3+gravity ..../x... x 2",
    ];
    for game in games {
        let drawn = mnk(&format!("show {game}"), "").stdout;
        assert_eq!(mnk("show --file -", &drawn).stdout, drawn);
    }
    assert!(
        mnk("show connect4 4", "")
            .stdout
            .contains("1  . . . x . . .\n   a b c d e f g\n   1 2 3 4 5 6 7\n")
    );
    assert_eq!(mnk("show --as connect4 --json", "").json()[0]["position"], "7,6,4+gravity");
}

#[test]
fn values_stand_above_the_columns() {
    let drawn = mnk("analyze 3,2,2+gravity 22", "").stdout;
    assert!(drawn.starts_with("   W1    W1\n2   .  o  .\n1   .  x  .\n"), "{drawn}");
}

#[test]
fn a_table_does_not_take_a_board_for_its_transpose() {
    // In one column the sides alternate, and in one row of three x starts in the middle.
    let table = mnk("table --width 1-3 -k 2 --rule gravity --json", "").json();
    let value =
        |game: &str| &table.iter().find(|entry| entry["position"] == game).unwrap()["value"];
    assert_eq!([value("1,3,2+gravity"), value("3,1,2+gravity")], ["draw", "win"]);
    let table = mnk("table --width 2 -k 2 --rule misere+gravity --json", "").json();
    assert_eq!(table[0]["position"], "2,2,2+gravity+misere");
    mnk("table --rule gravty", "").assert_refused("`gravty` is not a rule");
}

#[test]
fn a_bad_column_is_reported_even_without_a_command() {
    mnk("connect4 48", "").assert_refused("there is no column 8");
    mnk("convert 9,9,5+gravity e --to psq", "").assert_refused("no gravity");
}
