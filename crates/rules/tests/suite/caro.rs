use mnk_rules::{Outcome, Player, Position};

#[test]
fn a_five_wins_unless_both_its_neighbours_are_enemies() {
    for (row, wins, wins_if_free) in [
        ("oxxxx*.", true, true),
        ("oxxxx*o", false, false),
        ("o.xxx*xo", true, true),
        ("xxxx*o", true, true),
        (".xxx*xx.", false, true),
        ("oxxx*xxo", false, true),
    ] {
        for (rule, wins) in [("caro", wins), ("freecaro", wins_if_free)] {
            let column = char::from(b'a' + row.find('*').unwrap() as u8);
            let game = format!("{},1,5+{rule} {} x {column}1", row.len(), row.replace('*', "."));
            let outcome = game.parse::<Position>().unwrap().outcome();
            assert_eq!(outcome == Some(Outcome::Win(Player::X)), wins, "{game}");
        }
    }
}
