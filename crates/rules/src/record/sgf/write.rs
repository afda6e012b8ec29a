use mnk_grid::Pos;

use super::properties::{GAME, TAG, colour, result};
use super::syntax::MAX_VALUES;
use crate::cell::letter;
use crate::record::model::RESULT;
use crate::rules::GRAVITY;
use crate::{Outcome, Player, Position, Record, Rule, Rules};

/// Moves on each line of the file.
const MOVES_PER_LINE: usize = 12;
/// As many as are read back, with room for a move and a comment on every cell, and for the header.
pub(crate) const MAX_TAGS: usize = MAX_VALUES - 3 * Rules::MAX * Rules::MAX;

pub(crate) fn write(record: &Record) -> String {
    let game = &record.game;
    let mut sgf = format!("(;{}{}", header(record), details(record));
    if game.is_set_up() {
        sgf += &setup(game.start());
    }
    let comment = |ply| property("C", record.comment(ply).map(escape));
    sgf += &comment(0);
    let mut side = game.start().side();
    for (played, &cell) in game.moves().iter().enumerate() {
        sgf += if played % MOVES_PER_LINE == 0 { "\n;" } else { ";" };
        sgf += &property(colour(side), game.rules().pos(cell).map(point));
        sgf += &comment(played + 1);
        side = side.opponent();
    }
    sgf + ")\n"
}

fn header(record: &Record) -> String {
    let rules = record.game.rules();
    let size = match (rules.width(), rules.height()) {
        (width, height) if width == height => width.to_string(),
        (width, height) => format!("{width}:{height}"),
    };
    // `RU` is for other programs, in the numbers of the Gomocup protocol where it has them.
    let rule = record.foreign_rule.unwrap_or(match rules.rule() {
        Rule::Freestyle => "0",
        Rule::Exact => "1",
        Rule::Misere => Rule::Misere.name(),
    });
    let (program, k, name) = (env!("CARGO_PKG_VERSION"), rules.k(), rules.rule());
    let game = if rules.has_gravity() {
        let rule = record.foreign_rule.unwrap_or(name.name());
        format!("RU[{rule} with {GRAVITY}]{GAME}[2:{k}:{name}:{GRAVITY}]")
    } else {
        format!("RU[{rule}]{GAME}[1:{k}:{name}]")
    };
    format!("FF[4]GM[4]CA[UTF-8]AP[mnk:{program}]SZ[{size}]{game}")
}

fn details(record: &Record) -> String {
    let names =
        record.names.iter().map(|(&side, name)| (format!("P{}", colour(side)), escape(name)));
    let details = record.details.iter().map(|(&name, value)| (name.into(), escape(value)));
    let outcome = record.game.position().outcome().map(|end| (RESULT.into(), result(end, "")));
    let tags = record.tags.iter().map(|(key, value)| {
        format!("{}:{}", escape(key).replace(':', "\\:"), escape(value).replace(':', "\\:"))
    });
    let single = names.chain(details).chain(outcome);
    single.map(|(name, value)| property(&name, [value])).collect::<String>() + &property(TAG, tags)
}

fn setup(start: &Position) -> String {
    let stones = Player::ALL.map(|player| {
        let marks = start.marks().iter().filter(|&(_, &mark)| mark == Some(player));
        property(&format!("A{}", colour(player)), marks.map(|(pos, _)| point(pos)))
    });
    format!("\n{}PL[{}]", stones.concat(), colour(start.side()))
}

/// `NAME[value][value]`, or nothing if there are no values.
fn property(name: &str, values: impl IntoIterator<Item = String>) -> String {
    let values: String = values.into_iter().map(|value| format!("[{value}]")).collect();
    if values.is_empty() { values } else { format!("{name}{values}") }
}

fn point(pos: Pos) -> String {
    String::from_iter([letter(pos.col), letter(pos.row)])
}

fn escape(text: &str) -> String {
    let escaped = text.replace('\\', "\\\\").replace(']', "\\]");
    // Text that ends inside a bracket would look like a value that has lost its `]`.
    if text.rfind('[') > text.rfind(']') { escaped.replace('[', "\\[") } else { escaped }
}

impl Record {
    /// Declares the result of a game that did not end on the board: a win by forfeit, or an agreed
    /// draw. It is written to SGF for other programs; a finished game's own outcome prevails.
    #[must_use]
    pub fn with_result(mut self, outcome: Outcome) -> Self {
        if self.game.position().outcome().is_none() {
            self.details.insert(RESULT, result(outcome, "F"));
        }
        self
    }
}
