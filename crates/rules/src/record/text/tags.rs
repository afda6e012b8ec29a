//! The tags above a game from PlayOK, written as in PGN: `[Black "Ann"]`.

use crate::record::model::one_line;
use crate::{Player, Record};

/// The SGF names of the tags that a record keeps as details.
const DETAILS: [(&str, &str); 6] = [
    ("Event", "EV"),
    ("Site", "PC"),
    ("Date", "DT"),
    ("Round", "RO"),
    ("BlackElo", "BR"),
    ("WhiteElo", "WR"),
];

/// The name and the value of a tag.
pub(super) fn split(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.trim().strip_prefix('[')?.strip_suffix("\"]")?.split_once('"')?;
    let name = name.trim_end();
    (!name.is_empty() && name.chars().all(char::is_alphanumeric)).then_some((name, value))
}

/// The side of the board, if this is `GameType`, which gives it last.
pub(super) fn board_side((name, value): (&str, &str)) -> Option<usize> {
    value.rsplit_once(',').filter(|_| name == "GameType")?.1.trim().parse().ok()
}

/// `Black` is the player who opened, even one who then `plays_o`.
pub(super) fn annotate(record: &mut Record, (name, value): (&str, &str), plays_o: bool) {
    let swaps = [["Black", "White"], ["BlackElo", "WhiteElo"]];
    let swap = swaps.into_iter().find(|pair| plays_o && pair.contains(&name));
    let name = swap.map_or(name, |[black, white]| if name == black { white } else { black });
    match (name, DETAILS.iter().find(|&&(tag, _)| tag == name)) {
        _ if ["", "?", "-"].contains(&value) => {}
        ("Black", _) => record.set_name(Player::X, value),
        ("White", _) => record.set_name(Player::O, value),
        ("GameType" | "Result", _) => {}
        (_, Some((_, detail))) => record.set_detail(detail, &one_line(value)),
        (_, None) => record.note_unread("other tags"),
    }
}
